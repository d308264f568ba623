//! Reads a save into an empty machine. The save is untrusted: each value is checked against the variable that gets it.

use super::read_frames::FramePlan;
use super::read_values::Values;
use super::{Fit, Restored};
use crate::container;
use crate::error::{LoadError, ScriptError, format_error, load_error};
use crate::heap::{Identity, ObjectFlags, ObjectPtr};
use crate::package::{ClassId, EnumId, FunctionId, FunctionKind, NameId, Owner};
use crate::save::{Origin, SavedObject, Tables};
use crate::vm::Machine;
use crate::vm::host::{HostValue, catch_panic};
use crate::vm::statics::Symbol;
use crate::wire::{Wire, get_bytes};
use indexmap::IndexSet;
use std::ops::Range;
use std::rc::Rc;

pub(in crate::vm) type Outcome<T> = Result<T, LoadError>;

pub(in crate::vm) fn damaged(cause: &str) -> LoadError {
    format_error(cause).into()
}

/// The machine ran into a limit, or defaults failed.
pub(super) fn failed(error: ScriptError) -> LoadError {
    load_error(error.message())
}

pub(super) fn entry<T>(table: &[T], index: u32) -> Outcome<&T> {
    table.get(index as usize).ok_or_else(|| damaged("it refers to something that it does not have"))
}

pub(in crate::vm) struct Reader<'a> {
    pub machine: &'a mut Machine,
    pub(super) tables: &'a Tables,
    /// All that follows the tables, and what is left of that.
    pub(super) body: &'a [u8],
    pub(super) input: &'a [u8],
    // What each entry of the save's tables is in this build.
    names: Vec<NameId>,
    classes: Vec<Option<ClassId>>,
    pub(super) functions: Vec<Option<FunctionId>>,
    pub(super) objects: Vec<Option<ObjectPtr>>,
    pub(super) frames: Vec<Option<Rc<FramePlan>>>,
    /// How to read each class's variables, and whether this build has any that the save does not fill.
    class_plans: Vec<Option<(Range<u32>, bool)>>,
    pub(super) values: Values,
    pub(super) fit: Fit,
    remarks: IndexSet<String>,
    /// Whether any code that was waiting goes on, and a class whose objects' code cannot.
    pub(super) resumes_code: bool,
    pub(super) lost_code: Option<u32>,
    /// The class of the object that is being read.
    pub(super) class: u32,
}

impl Reader<'_> {
    pub(super) fn read<T>(
        machine: &mut Machine,
        file: &[u8],
        inspect: impl FnOnce(&Reader) -> Outcome<T>,
    ) -> Outcome<(Restored, T)> {
        let mut input = container::SAVE.open(file).map_err(|cause| load_error(cause.to_string()))?;
        let (note, tables) = (get_bytes(&mut input)?.to_vec(), &Tables::get(&mut input)?);
        machine.heap.postpone_collection();
        machine.make_struct_templates().map_err(failed)?;
        let find_class = |package: &str, name: &str| {
            machine.program.find_class(&format!("{package}.{name}")).or_else(|| machine.program.find_class(name))
        };
        let mut reader = Reader {
            classes: tables.classes.iter().map(|class| find_class(&class.package, &class.name)).collect(),
            names: tables.names.iter().map(|name| machine.intern(name)).collect(),
            machine,
            tables,
            body: input,
            input,
            functions: Vec::new(),
            objects: Vec::with_capacity(tables.objects.len()),
            frames: vec![None; tables.frames.len()],
            class_plans: vec![None; tables.classes.len()],
            values: Values::default(),
            fit: Fit::Exact,
            remarks: IndexSet::new(),
            resumes_code: false,
            lost_code: None,
            class: 0,
        };
        let state = reader.contents()?;
        let found = inspect(&reader)?;
        let Reader { machine, fit, remarks, .. } = reader;
        machine.host.state = state.or(machine.host.state.take());
        Ok((Restored { fit, remarks: remarks.into_iter().collect(), note, kept: Vec::new() }, found))
    }

    /// Gives the game's state, if the save has it.
    fn contents(&mut self) -> Outcome<Option<HostValue>> {
        let tables = self.tables;
        self.functions = (0..tables.functions.len()).map(|index| self.find_function(index)).collect::<Outcome<_>>()?;
        for saved in &tables.objects {
            let object = self.make_object(saved)?;
            self.objects.push(object);
        }
        self.machine.world.set_clock(tables.clock);
        self.machine.random_state = tables.random_state;
        for (index, saved) in tables.objects.iter().enumerate() {
            self.object_contents(saved, self.objects[index])?;
        }
        for (saved, class) in tables.classes.iter().zip(&self.classes) {
            class.inspect(|class| self.machine.statics.classes[class.index()].next_number = saved.next_number);
        }
        for change in &tables.settings {
            let bytes = self.machine.settings.apply(change.clone());
            self.machine.heap.charge(bytes);
        }
        let state = self.host_value("the game's state")?;
        if !self.input.is_empty() {
            return Err(damaged("bytes follow its end"));
        }
        if let Some(class) = self.lost_code.filter(|_| !self.resumes_code) {
            let name = &tables.classes[class as usize].name;
            return Err(load_error(format!("the class {name} is gone, and nothing else in the save was running")));
        }
        self.machine.heap.check_growth().map_err(failed)?;
        self.machine.heap.allow_collection();
        Ok(state)
    }

    pub(super) fn kept(&self) -> Outcome<Vec<Option<ObjectPtr>>> {
        self.tables.kept.iter().map(|&number| self.numbered_object(number)).collect()
    }

    pub fn remark(&mut self, sentence: String) {
        self.remarks.insert(sentence);
    }

    #[inline]
    pub fn get<T: Wire>(&mut self) -> Outcome<T> {
        Ok(T::get(&mut self.input)?)
    }

    #[inline]
    pub fn name(&mut self) -> Outcome<NameId> {
        let number = self.get()?;
        entry(&self.names, number).copied()
    }

    #[inline]
    pub fn object(&mut self) -> Outcome<Option<ObjectPtr>> {
        let number = self.get()?;
        self.numbered_object(number)
    }

    #[inline]
    pub(super) fn numbered_object(&self, number: u32) -> Outcome<Option<ObjectPtr>> {
        number.checked_sub(1).map_or(Ok(None), |index| entry(&self.objects, index).copied())
    }

    /// A function may have moved to an ancestor.
    fn find_function(&self, index: usize) -> Outcome<Option<FunctionId>> {
        let (saved, schema) = (&self.tables.functions[index], &*self.machine.schema);
        let package = &schema.package;
        let is = |name: Option<NameId>, text: &Option<String>| match (name, text) {
            (Some(name), Some(text)) => package[name].eq_ignore_ascii_case(text),
            (name, text) => name.is_none() && text.is_none(),
        };
        let mut lineage = entry(&self.classes, saved.class)?.iter().flat_map(|&class| package.lineage(class));
        Ok(lineage.find_map(|class| {
            let state_code = schema.members.states(class).iter().filter_map(|&state| package[state].code);
            schema.members.functions(class).iter().copied().chain(state_code).find(|&id| {
                let function = &package[id];
                is(function.state.map(|state| package[state].name), &saved.state)
                    && is((function.kind != FunctionKind::StateCode).then_some(function.name), &saved.name)
            })
        }))
    }

    fn find_enum(&self, index: u32) -> Outcome<Option<EnumId>> {
        let saved = entry(&self.tables.enums, index)?;
        let wanted = entry(&self.classes, saved.class)?.zip(self.machine.find_name(&saved.name));
        let found = self.machine.schema.package.enums.iter().position(|it| Some((it.class, it.name)) == wanted);
        Ok(found.map(|id| EnumId(id as u32)))
    }

    /// A new object starts from this build's defaults.
    fn make_object(&mut self, saved: &SavedObject) -> Outcome<Option<ObjectPtr>> {
        let (class, outer) = (*entry(&self.classes, saved.class)?, self.numbered_object(saved.outer)?);
        let name = |number| entry(&self.names, number).copied();
        let made = match (saved.origin, class) {
            (Origin::Class(index), _) => entry(&self.classes, index)?.map(|class| self.machine.class_object(class)),
            (Origin::Enum(index), _) => self.find_enum(index)?.map(|id| self.machine.enum_object(id)),
            (Origin::Package(number), _) => Some(self.machine.package_object(name(number)?)),
            (_, None) => None,
            (Origin::Defaults, Some(class)) => Some(self.machine.defaults_of(class)),
            (Origin::Asset(path), Some(class)) => Some(self.machine.asset(class, name(path)?)),
            (Origin::Subobject(number), _) => {
                let name = name(number)?;
                outer
                    .and_then(|outer| self.machine.statics.symbols.get(&Symbol::Subobject(outer, name)))
                    .copied()
                    .map(Ok)
            }
            (Origin::Numbered(number), Some(class)) => Some(self.instance(class, Identity::Numbered(number), outer)),
            (Origin::Named(number), Some(class)) => Some(self.instance(class, Identity::Named(name(number)?), outer)),
        };
        let object = made.transpose().map_err(failed)?;
        if object.is_none() && !saved.origin.is_static() {
            let name = &self.tables.classes[saved.class as usize].name;
            self.remark(format!("the class {name} is gone, and its objects with it"));
        }
        object.inspect(|object| object.set_flag(ObjectFlags::DESTROYED, saved.is_destroyed));
        Ok(object)
    }

    fn instance(
        &mut self,
        class: ClassId,
        identity: Identity,
        outer: Option<ObjectPtr>,
    ) -> Result<ObjectPtr, ScriptError> {
        let defaults = self.machine.defaults_of(class)?;
        self.machine.heap.new_object(defaults.dispatch(), identity, outer, Some(defaults))
    }

    /// Why a saved reference is now `None`, if that has not been said of its whole class.
    pub(super) fn lost_object(&self, number: u32) -> Outcome<Option<String>> {
        let Some(index) = number.checked_sub(1) else { return Ok(None) };
        let saved = entry(&self.tables.objects, index)?;
        Ok(match saved.origin {
            Origin::Numbered(_) | Origin::Named(_) => None,
            Origin::Class(class) => Some(format!("the class {}", entry(&self.tables.classes, class)?.name)),
            Origin::Enum(id) => Some(format!("the enum {}", entry(&self.tables.enums, id)?.name)),
            Origin::Defaults => Some(format!("the class {}", entry(&self.tables.classes, saved.class)?.name)),
            Origin::Package(name) | Origin::Asset(name) | Origin::Subobject(name) => {
                Some(format!("the object {}", entry(&self.tables.names, name)?))
            }
        })
    }

    fn object_contents(&mut self, saved: &SavedObject, object: Option<ObjectPtr>) -> Outcome<()> {
        self.class = saved.class;
        // A subobject may be of another class now, and its variables then lie elsewhere.
        let target = object.filter(|object| Some(object.class()) == self.classes[saved.class as usize]);
        let (steps, has_new_variables) = self.class_plan(saved.class)?;
        let start = target.map(ObjectPtr::address);
        if saved.origin.is_static() {
            for step in steps {
                let is_changed = self.get::<bool>()?;
                self.values(start, step..step + u32::from(is_changed))?;
            }
        } else {
            if let Some(object) = target.filter(|_| has_new_variables) {
                let defaults = self.machine.defaults_of(object.class()).map_err(failed)?;
                self.machine.bind_to_owner(object, [Some(defaults), None]).map_err(failed)?;
            }
            self.values(start, steps)?;
        }
        self.record(object)?;
        let value = self.host_value(&self.tables.classes[saved.class as usize].name)?;
        self.machine.host.attached.extend(object.zip(value));
        Ok(())
    }

    fn class_plan(&mut self, index: u32) -> Outcome<(Range<u32>, bool)> {
        if let Some(plan) = &self.class_plans[index as usize] {
            return Ok(plan.clone());
        }
        let saved = &self.tables.classes[index as usize];
        let plan = self.plan_fields(&saved.name, &saved.variables, self.classes[index as usize].map(Owner::Class))?;
        Ok(self.class_plans[index as usize].insert(plan).clone())
    }

    fn host_value(&mut self, owner: &str) -> Outcome<Option<HostValue>> {
        if !self.get::<bool>()? {
            return Ok(None);
        }
        let (name, bytes, program) = (self.get::<String>()?, get_bytes(&mut self.input)?, self.machine.program);
        let refuse = |why: &str| load_error(format!("the host's {name} in {owner} cannot be loaded: {why}"));
        let hook = program.hooks.saved.iter().rfind(|hook| hook.name == name);
        let hook = hook.ok_or_else(|| refuse("this host has no hook for it"))?;
        catch_panic(|| (hook.load)(bytes)).map(Some).map_err(|error| refuse(error.message()))
    }
}
