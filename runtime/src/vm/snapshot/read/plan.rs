//! Matches a save's variables and enum values with this build's, by name. Each list is matched once.

use super::input::{Outcome, damaged, listed};
use super::renames;
use super::report::Report;
use crate::package::{Base, EnumId, Owner, Shape, Type};
use crate::save::{SavedBase, SavedVariable, Tables};
use crate::schema::{Declared, Schema};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::Range;

/// How to read one saved variable.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub base: SavedBase,
    pub shape: Shape,
    /// The index of the variable that gets it, among the targets of its plan.
    pub target: Option<u32>,
    /// Whether something is lost, and that is yet to be said.
    pub has_remark: bool,
}

/// The rest of what is known of a step, which is seldom needed.
struct Details {
    /// `Owner.Variable`, and what became of it.
    path: String,
    fate: String,
    target_base: Option<Base>,
    /// For a struct, once it has been read: the steps of its members.
    members: Option<Range<u32>>,
}

/// A variable of this build.
pub(super) struct Target<'a> {
    pub name: &'a str,
    pub ty: Type,
}

pub(super) struct Plan {
    pub steps: Range<u32>,
    /// The indexes of the targets that get no value.
    pub unfilled: Vec<u32>,
}

pub(super) struct Planner<'a> {
    schema: &'a Schema,
    tables: &'a Tables,
    steps: Vec<Step>,
    details: Vec<Details>,
    struct_plans: FxHashMap<(u32, Option<Owner>), Range<u32>>,
    enum_values: FxHashMap<(u32, EnumId, u8), Option<u8>>,
}

impl<'a> Planner<'a> {
    pub fn new(schema: &'a Schema, tables: &'a Tables) -> Planner<'a> {
        Planner {
            schema,
            tables,
            steps: Vec::new(),
            details: Vec::new(),
            struct_plans: FxHashMap::default(),
            enum_values: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn step(&self, step: u32) -> Step {
        self.steps[step as usize]
    }

    pub fn path(&self, step: u32) -> &str {
        &self.details[step as usize].path
    }

    pub fn take_remark(&mut self, step: u32) -> String {
        self.drop_remarks(step..step + 1);
        let Details { path, fate, .. } = &self.details[step as usize];
        format!("{path} {fate}")
    }

    pub fn drop_remarks(&mut self, steps: Range<u32>) {
        for step in steps {
            self.steps[step as usize].has_remark = false;
        }
    }

    /// The targets are the fields of `owner`. With none, the plan passes over the values.
    pub fn plan_fields(&mut self, name: &str, saved: &[SavedVariable], owner: Option<Owner>) -> Outcome<Plan> {
        let package = &self.schema.package;
        let fields = Vec::from_iter(owner.into_iter().flat_map(|owner| self.schema.all_fields(owner)));
        let mut targets =
            Vec::from_iter(fields.iter().map(|&id| Target { name: &package[package[id].name], ty: package[id].ty }));
        // A variable that the save lacks stands in for its former name, even if another has that name now.
        let saved_names = FxHashSet::from_iter(saved.iter().map(|variable| variable.name.to_ascii_lowercase()));
        let is_saved = |name: &str| saved_names.contains(&name.to_ascii_lowercase());
        let mut heirs = FxHashMap::default();
        for (index, &id) in fields.iter().enumerate().filter(|&(index, _)| !is_saved(targets[index].name)) {
            if let Some(former) = self.schema.former_names(Declared::Field(id)).find(|former| is_saved(former)) {
                heirs.entry(former.to_ascii_lowercase()).or_insert((index, former));
            }
        }
        for target in targets.iter_mut().filter(|target| heirs.contains_key(&target.name.to_ascii_lowercase())) {
            target.name = "";
        }
        for (index, former) in heirs.into_values() {
            targets[index].name = former;
        }
        self.plan(name, saved, &targets)
    }

    /// Equal names pair up in order.
    pub fn plan(&mut self, owner: &str, saved: &[SavedVariable], targets: &[Target]) -> Outcome<Plan> {
        let mut by_name = FxHashMap::<String, VecDeque<u32>>::default();
        for (index, target) in (0..).zip(targets) {
            by_name.entry(target.name.to_ascii_lowercase()).or_default().push_back(index);
        }
        let start = self.steps.len() as u32;
        let mut unfilled = Vec::new();
        for variable in saved {
            if variable.shape == Shape::Fixed(0) {
                return Err(damaged("an array has no elements"));
            }
            let found = by_name.get_mut(&variable.name.to_ascii_lowercase()).and_then(VecDeque::pop_front);
            let (target, fate) = match found.map(|index| (index, targets[index as usize].ty)) {
                None => (None, "is gone".to_owned()),
                Some((index, ty)) if !self.is_same_type(variable, ty)? => {
                    unfilled.push(index);
                    (None, format!("is now {}, so it has its default", self.schema.package.type_name(ty)))
                }
                Some((index, ty)) => match (variable.shape, ty.shape) {
                    (Shape::Fixed(old), Shape::Fixed(new)) if new < old => {
                        (Some(index), format!("keeps {new} of its {old} elements"))
                    }
                    _ => (Some(index), String::new()),
                },
            };
            let has_remark = !fate.is_empty() && !variable.name.starts_with('#');
            self.steps.push(Step { base: variable.base, shape: variable.shape, target, has_remark });
            let target_base = target.map(|index| targets[index as usize].ty.base);
            self.details.push(Details { path: format!("{owner}.{}", variable.name), fate, target_base, members: None });
        }
        unfilled.extend(by_name.into_values().flatten());
        Ok(Plan { steps: start..self.steps.len() as u32, unfilled })
    }

    fn is_same_type(&self, saved: &SavedVariable, ty: Type) -> Outcome<bool> {
        let is_same_base = match (saved.base, ty.base) {
            (SavedBase::Entry(_), Base::Map(map)) if ty.shape == Shape::Single => {
                let parts = self.parts(saved.base)?;
                return Ok(saved.shape == Shape::Dynamic
                    && self.is_same_type(&parts[0], map.key())?
                    && self.is_same_type(&parts[1], map.value())?);
            }
            (SavedBase::Nested(_), Base::Array(_) | Base::Map(_)) if ty.shape != Shape::Single => {
                self.is_same_type(&self.parts(saved.base)?[0], Type::of(ty.base))?
            }
            (SavedBase::Enum(index), Base::Enum(id)) => {
                self.schema.answers_to(Declared::Enum(id), &listed(&self.tables.enums, index)?.name)
            }
            (SavedBase::Struct(index), Base::Struct(id)) => {
                self.schema.answers_to(Declared::Struct(id), &listed(&self.tables.structs, index)?.name)
            }
            (SavedBase::Bool, Base::Bool) | (SavedBase::Byte, Base::Byte) | (SavedBase::Int, Base::Int) => true,
            (SavedBase::Float, Base::Float) | (SavedBase::String, Base::String) | (SavedBase::Name, Base::Name) => true,
            (SavedBase::Object, Base::Object(_) | Base::Class(_)) | (SavedBase::Delegate, Base::Delegate(_)) => true,
            // A number can gain bits, and lose them again.
            (SavedBase::Byte | SavedBase::Int | SavedBase::Int64, Base::Int64) | (SavedBase::Int64, Base::Int) => true,
            (SavedBase::Byte | SavedBase::Int | SavedBase::Float | SavedBase::Double, Base::Double)
            | (SavedBase::Double, Base::Float) => true,
            _ => false,
        };
        Ok(is_same_base && std::mem::discriminant(&saved.shape) == std::mem::discriminant(&ty.shape))
    }

    /// The members of the struct that stands for a nested element or for a map's entry.
    fn parts(&self, base: SavedBase) -> Outcome<&'a [SavedVariable]> {
        let members = &listed(&self.tables.structs, base.as_struct().expect("the type has parts"))?.members;
        let fits = members.iter().map(|member| &member.name).eq(names_of_parts(base));
        if fits { Ok(members) } else { Err(damaged("an array or a map has the wrong parts")) }
    }

    fn plan_parts(&mut self, step: u32) -> Outcome<Range<u32>> {
        let saved = self.step(step).base;
        let types = match (saved, self.details[step as usize].target_base) {
            (SavedBase::Entry(_), Some(Base::Map(map))) => vec![map.key(), map.value()],
            (_, element) => Vec::from_iter(element.map(Type::of)),
        };
        let targets = Vec::from_iter(names_of_parts(saved).iter().zip(types).map(|(name, ty)| Target { name, ty }));
        // Only a variable that is kept is named in a remark, and the path of any other could grow without end.
        let path = if targets.is_empty() { String::new() } else { self.path(step).to_owned() };
        let steps = self.plan(&path, self.parts(saved)?, &targets)?.steps;
        self.details[step as usize].members = Some(steps.clone());
        Ok(steps)
    }

    /// The steps for the members of the struct that this step reads.
    #[inline]
    pub fn member_steps(&mut self, step: u32) -> Outcome<Range<u32>> {
        match &self.details[step as usize].members {
            Some(steps) => Ok(steps.clone()),
            None => self.plan_members(step),
        }
    }

    fn plan_members(&mut self, step: u32) -> Outcome<Range<u32>> {
        let SavedBase::Struct(index) = self.step(step).base else { return self.plan_parts(step) };
        let owner = match self.details[step as usize].target_base {
            Some(Base::Struct(id)) => Some(Owner::Struct(id)),
            _ => None,
        };
        let steps = match self.struct_plans.get(&(index, owner)) {
            Some(steps) => steps.clone(),
            None => {
                let saved = listed(&self.tables.structs, index)?;
                self.plan_fields(&saved.name, &saved.members, owner)?.steps
            }
        };
        self.struct_plans.insert((index, owner), steps.clone());
        self.details[step as usize].members = Some(steps.clone());
        Ok(steps)
    }

    /// `None` if the value is gone. A byte that had no name stays as it is.
    pub fn enum_value(&mut self, index: u32, id: EnumId, value: u8, report: &mut Report) -> Outcome<Option<u8>> {
        if let Some(&known) = self.enum_values.get(&(index, id, value)) {
            return Ok(known);
        }
        let package = &self.schema.package;
        let saved = listed(&self.tables.enums, index)?;
        let mut found = Some(value);
        // A number between numbered values has no name, and stays as it is.
        let is_gap = |name: &&String| package.conventions.is_usc() && *name == "None";
        if let Some(name) = saved.values.get(usize::from(value)).filter(|name| !is_gap(name)) {
            found = package.enum_value_named(id, name).or_else(|| renames::enum_value(self.schema, id, name));
            if found.is_none() {
                report.remark(format!("{}.{name} is gone, so what held it has its default", saved.name));
            }
        }
        self.enum_values.insert((index, id, value), found);
        Ok(found)
    }
}

fn names_of_parts(base: SavedBase) -> &'static [&'static str] {
    if let SavedBase::Entry(_) = base { &SavedBase::ENTRY } else { &SavedBase::ELEMENT }
}
