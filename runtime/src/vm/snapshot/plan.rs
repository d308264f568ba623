//! Matches a save's variables and enum values with this build's, by name. Each list is matched once.

use super::reader::{Outcome, Reader, damaged, entry};
use crate::package::{Base, EnumId, Owner, Shape, Type};
use crate::save::{SavedBase, SavedVariable};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::Range;

/// How to read one saved variable.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub base: SavedBase,
    pub shape: Shape,
    /// The offset and the type of the variable that gets it.
    pub target: Option<(u32, Type)>,
    /// The size of one element there.
    pub stride: u32,
    /// Whether something is lost, and that is yet to be said.
    pub has_remark: bool,
}

/// A variable of this build.
pub(super) struct Target {
    pub name: String,
    pub offset: u32,
    pub ty: Type,
}

#[derive(Default)]
pub(super) struct Plans {
    pub steps: Vec<Step>,
    /// For each step: `Owner.Variable`, and what became of it.
    texts: Vec<(String, String)>,
    /// By the step that holds the struct.
    structs: Vec<Option<Range<u32>>>,
    struct_plans: FxHashMap<(u32, Option<Owner>), Range<u32>>,
    enum_values: FxHashMap<(u32, EnumId, u8), Option<u8>>,
}

impl Plans {
    pub fn path(&self, step: u32) -> &str {
        &self.texts[step as usize].0
    }

    pub fn take_remark(&mut self, step: u32) -> String {
        self.steps[step as usize].has_remark = false;
        let (path, fate) = &self.texts[step as usize];
        format!("{path} {fate}")
    }
}

impl Reader<'_> {
    /// The steps, and whether a target is left without a value.
    pub(super) fn plan_fields(
        &mut self,
        name: &str,
        saved: &[SavedVariable],
        owner: Option<Owner>,
    ) -> Outcome<(Range<u32>, bool)> {
        let schema = self.machine.schema;
        let targets = owner.into_iter().flat_map(|owner| schema.all_fields(owner)).map(|id| Target {
            name: schema.package[schema.package[id].name].to_owned(),
            offset: schema.layouts.offset(id),
            ty: schema.package[id].ty,
        });
        let (steps, unfilled) = self.plan(name, saved, targets.collect())?;
        Ok((steps, !unfilled.is_empty()))
    }

    /// The steps, and the targets that get no value. Equal names pair up in order.
    pub(super) fn plan(
        &mut self,
        owner: &str,
        saved: &[SavedVariable],
        targets: Vec<Target>,
    ) -> Outcome<(Range<u32>, Vec<Target>)> {
        let schema = self.machine.schema;
        let mut by_name = FxHashMap::<String, VecDeque<Target>>::default();
        for target in targets {
            by_name.entry(target.name.to_ascii_lowercase()).or_default().push_back(target);
        }
        let (start, mut unfilled) = (self.values.plans.steps.len() as u32, Vec::new());
        for variable in saved {
            if variable.shape == Shape::Fixed(0) {
                return Err(damaged("an array has no elements"));
            }
            let found = by_name.get_mut(&variable.name.to_ascii_lowercase()).and_then(VecDeque::pop_front);
            let (target, fate) = match found {
                None => (None, "is gone".to_owned()),
                Some(target) if !self.is_same_type(variable, target.ty)? => {
                    let ty = schema.package.type_name(target.ty);
                    unfilled.push(target);
                    (None, format!("is now {ty}, so it has its default"))
                }
                Some(Target { offset, ty, .. }) => match (variable.shape, ty.shape) {
                    (Shape::Fixed(old), Shape::Fixed(new)) if new < old => {
                        (Some((offset, ty)), format!("keeps {new} of its {old} elements"))
                    }
                    _ => (Some((offset, ty)), String::new()),
                },
            };
            let stride = target.map_or(0, |(_, ty)| schema.layouts.of(ty.base).words);
            let has_remark = !fate.is_empty() && !variable.name.starts_with('#');
            let plans = &mut self.values.plans;
            plans.steps.push(Step { base: variable.base, shape: variable.shape, target, stride, has_remark });
            plans.texts.push((format!("{owner}.{}", variable.name), fate));
            plans.structs.push(None);
        }
        unfilled.extend(by_name.into_values().flatten());
        Ok((start..self.values.plans.steps.len() as u32, unfilled))
    }

    fn is_same_type(&self, saved: &SavedVariable, ty: Type) -> Outcome<bool> {
        let package = &self.machine.schema.package;
        let is_same_base = match (saved.base, ty.base) {
            (SavedBase::Enum(index), Base::Enum(id)) => {
                entry(&self.tables.enums, index)?.name.eq_ignore_ascii_case(&package[package[id].name])
            }
            (SavedBase::Struct(index), Base::Struct(id)) => {
                entry(&self.tables.structs, index)?.name.eq_ignore_ascii_case(&package[package[id].name])
            }
            (SavedBase::Bool, Base::Bool) | (SavedBase::Byte, Base::Byte) | (SavedBase::Int, Base::Int) => true,
            (SavedBase::Float, Base::Float) | (SavedBase::String, Base::String) | (SavedBase::Name, Base::Name) => true,
            (SavedBase::Object, Base::Object(_) | Base::Class(_)) | (SavedBase::Delegate, Base::Delegate(_)) => true,
            _ => false,
        };
        Ok(is_same_base && std::mem::discriminant(&saved.shape) == std::mem::discriminant(&ty.shape))
    }

    /// The steps for the members of the struct that this step reads.
    pub(super) fn struct_plan(&mut self, step: u32) -> Outcome<Range<u32>> {
        let plans = &self.values.plans;
        if let Some(steps) = &plans.structs[step as usize] {
            return Ok(steps.clone());
        }
        let Step { base: SavedBase::Struct(index), target, .. } = plans.steps[step as usize] else {
            unreachable!("the step reads structs")
        };
        let owner =
            target.and_then(|(_, ty)| if let Base::Struct(id) = ty.base { Some(Owner::Struct(id)) } else { None });
        let steps = match plans.struct_plans.get(&(index, owner)) {
            Some(steps) => steps.clone(),
            None => {
                let saved = entry(&self.tables.structs, index)?;
                self.plan_fields(&saved.name, &saved.members, owner)?.0
            }
        };
        self.values.plans.struct_plans.insert((index, owner), steps.clone());
        Ok(self.values.plans.structs[step as usize].insert(steps).clone())
    }

    /// `None` if the value is gone. A byte that had no name stays as it is.
    pub(super) fn enum_value(&mut self, index: u32, id: EnumId, value: u8) -> Outcome<Option<u8>> {
        if let Some(&known) = self.values.plans.enum_values.get(&(index, id, value)) {
            return Ok(known);
        }
        let (saved, schema) = (entry(&self.tables.enums, index)?, self.machine.schema);
        let found = saved.values.get(usize::from(value)).map_or(Some(value), |name| {
            let mut values = schema.package[id].values.iter();
            let found = values.position(|&it| schema.package[it].eq_ignore_ascii_case(name));
            if found.is_none() {
                self.remark(format!("{}.{name} is gone, so what held it has its default", saved.name));
            }
            found.map(|value| value as u8)
        });
        self.values.plans.enum_values.insert((index, id, value), found);
        Ok(found)
    }
}
