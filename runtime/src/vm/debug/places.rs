//! The variables of a halted VM as trees. A place holds no pointer, so it is also good at another moment.

use super::display::{Printer, fingerprint};
use super::keys::{ObjectKey, add_objects};
use super::{Call, CodePlace, Halt};
use crate::bytecode::{Op, Operation, decode};
use crate::error::{Result, ScriptError};
use crate::heap::{ObjectRef, ValueMut, ValueRef};
use crate::package::{Base, FieldId, NameId, Owner, PackageTables, Shape, Type};
use crate::vm::exec::Loose;
use crate::vm::frames::FrameValue;
use crate::vm::host::Context;
use crate::vm::parts::{Parts, Term};
use crate::vm::values::{store_term, term_of, to_text};
use crate::vm::world::Progress;
use std::ops::Range;

/// A variable, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    root: Root,
    path: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Root {
    /// A parameter or a local, by its index. The call's offset does not count.
    Local(Call, usize),
    Field(ObjectKey, FieldId),
    /// A variable of one of the calls that an actor waits in, which count from the innermost.
    Waiting {
        actor: ObjectKey,
        call: usize,
        index: usize,
    },
    /// The value of a watch. It is only good in the halt that made it.
    Result(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Member(usize),
    Element(u32),
    /// The value in a map whose key has this fingerprint.
    Entry(u64),
}

/// A value as a debugger shows it.
#[derive(Clone, Debug)]
pub struct Shown {
    /// Of the variable or the member, or an index or a key in brackets.
    pub name: String,
    /// The value on one line.
    pub text: String,
    /// As a script writes it.
    pub type_name: String,
    /// Where the value is.
    pub place: Place,
    /// The value's own type.
    pub ty: Type,
    /// How many members or variables it has.
    pub members: usize,
    /// How many elements or entries it has.
    pub elements: usize,
}

impl From<Root> for Place {
    fn from(root: Root) -> Place {
        Place { root, path: Vec::new() }
    }
}

impl Place {
    fn then(&self, step: Step) -> Place {
        Place { root: self.root.clone(), path: [&self.path[..], &[step]].concat() }
    }

    /// Whether it is a variable of an object or of an open call, or a part of one.
    pub fn is_variable(&self) -> bool {
        matches!(self.root, Root::Local(..) | Root::Field(..))
    }

    /// The call whose parameter or local it is.
    pub fn call(&self) -> Option<&Call> {
        if let Root::Local(call, _) = &self.root { Some(call) } else { None }
    }
}

fn position_of(parts: &Parts, map: ValueRef, key: u64) -> Option<usize> {
    map.entries().position(|(own, _)| fingerprint(parts, own) == key)
}

/// The step fits the value's type, since that of a root is fixed.
fn read<'h>(parts: &Parts, value: ValueRef<'h>, step: Step) -> Option<ValueRef<'h>> {
    match step {
        Step::Member(index) => Some(value.members().at(index)),
        Step::Element(index) => value.elements().get(index),
        Step::Entry(key) => value.entries().nth(position_of(parts, value, key)?).map(|(_, value)| value),
    }
}

fn write<'h>(parts: &Parts, value: ValueMut<'h>, step: Step) -> Option<ValueMut<'h>> {
    match step {
        Step::Member(index) => Some(value.members().at(index)),
        Step::Element(index) => value.elements_mut().ok()?.get(index),
        Step::Entry(key) => {
            let position = position_of(parts, value.read_only(), key)?;
            value.entries_mut().ok()?.nth(position).map(|(_, value)| value)
        }
    }
}

fn shown(printer: &Printer, parts: &Parts, name: String, place: Place, value: ValueRef) -> Shown {
    let ty = value.ty();
    let (members, elements) = match (ty.shape, ty.base) {
        (Shape::Dynamic | Shape::Fixed(_), _) => (0, value.elements().len() as usize),
        (_, Base::Map(_)) => (0, value.length() as usize),
        (_, Base::Struct(_)) => (value.members().len(), 0),
        (_, Base::Object(_)) => (value.object().map_or(0, |object| object.variables().len()), 0),
        _ => (0, 0),
    };
    let type_name = value.heap().schema().package.type_name(ty);
    Shown { name, text: printer.text(parts, value), type_name, place, ty, members, elements }
}

/// Those of the object's own class come first.
fn variables_of(printer: &Printer, parts: &mut Parts, object: ObjectRef) -> Vec<Shown> {
    let package = &object.heap().schema().package;
    let key = ObjectKey::remembered(parts, object);
    // With no memory for that, the list still has those that have left.
    _ = parts.world.update_children(object);
    let mut fields = Vec::from_iter(object.variables().fields());
    let owners = Vec::from_iter(package.lineage(object.class()).map(Owner::Class));
    fields.sort_by_cached_key(|&(field, _)| owners.iter().position(|&owner| owner == package[field].owner));
    let show = |(field, value): (FieldId, ValueMut)| {
        let name = package[package[field].name].to_owned();
        shown(printer, parts, name, Root::Field(key.clone(), field).into(), value.read_only())
    };
    fields.into_iter().map(show).collect()
}

impl Halt<'_> {
    /// `None` if there is no such variable at this moment.
    fn value_at(&mut self, place: &Place) -> Option<(ValueRef<'_>, &mut Parts)> {
        let (value, parts) = match &place.root {
            Root::Local(call, index) => {
                self.find_call(call)?;
                self.machine.variable_of_call(call.depth, *index)?
            }
            Root::Field(object, field) => {
                let object = object.find(&mut self.machine)?;
                let (heap, parts) = self.machine.split();
                parts.world.update_children(object.get(heap)).ok()?;
                (object.get(heap).variable(*field).read_only(), parts)
            }
            Root::Waiting { actor, call, index } => {
                let actor = actor.find(&mut self.machine)?;
                let (heap, parts) = self.machine.split();
                let activity = &parts.world.record_of(actor.get(heap))?.current;
                let is_waiting = matches!(activity.progress, Progress::Suspended { .. });
                let call = is_waiting.then(|| activity.frames.calls(heap).nth(*call))??;
                // The frames are part of the world, which the caller may change.
                (heap.copy_of(call.value(FrameValue::Variable(*index as u32))).ok()?, parts)
            }
            Root::Result(index) => {
                let (heap, parts) = self.machine.split();
                (self.results.get(*index).map(|result| Loose::view(result, heap))?, parts)
            }
        };
        Some((place.path.iter().try_fold(value, |value, &step| read(parts, value, step))?, parts))
    }

    fn find_call(&self, wanted: &Call) -> Option<Call> {
        let calls = self.machine.open_calls().map(|call| Call::new(&self.machine, call));
        calls
            .take_while(|call| call.depth >= wanted.depth)
            .find(|call| call.is_at_level_of(wanted) && call.function == wanted.function)
    }

    /// The value under this name.
    pub fn show(&mut self, name: &str, place: &Place) -> Option<Shown> {
        let printer = Printer::new(&self.machine);
        let (value, parts) = self.value_at(place)?;
        Some(shown(&printer, parts, name.to_owned(), place.clone(), value))
    }

    /// A number that differs for different values, at any moment and in any replica. It does not look into objects.
    pub fn fingerprint(&mut self, place: &Place) -> Option<u64> {
        self.value_at(place).map(|(value, parts)| fingerprint(parts, value))
    }

    /// Whether the value is a bool that is true.
    pub fn is_true(&mut self, place: &Place) -> bool {
        self.value_at(place).is_some_and(|(value, _)| value.ty() == Type::BOOL && value.bool())
    }

    /// As a value is shown, but a string or a name is whole and has no quotes.
    pub fn plain_text(&mut self, place: &Place) -> Option<String> {
        match self.value_at(place)? {
            (value, parts) if [Type::STRING, Type::NAME].contains(&value.ty()) => Some(to_text(&parts.names, value)),
            _ => Some(self.show("", place)?.text),
        }
    }

    /// Such as `Guard_3.Path[2].X`.
    pub fn name_of(&mut self, place: &Place) -> Option<String> {
        let package = &self.machine.schema().package;
        let mut name = match &place.root {
            Root::Local(call, index) => package[package[call.function].variable(*index)?.0].to_owned(),
            Root::Field(object, field) => {
                let object = object.find(&mut self.machine)?.get(self.machine.heap());
                format!("{}.{}", self.machine.parts().names.of_object(object), &package[package[*field].name])
            }
            Root::Waiting { .. } | Root::Result(_) => return None,
        };
        let mut whole = Place::from(place.root.clone());
        for &step in &place.path {
            let range =
                if let Step::Element(index) = step { index as usize..index as usize + 1 } else { 0..usize::MAX };
            let part = self.parts_of(&whole, range).into_iter().find(|part| part.place.path.last() == Some(&step))?;
            name.extend([if part.name.starts_with('[') { "" } else { "." }, &part.name]);
            whole = part.place;
        }
        Some(name)
    }

    /// The members of a struct, the variables of an object, or those elements or entries that are in the range.
    pub fn parts_of(&mut self, place: &Place, range: Range<usize>) -> Vec<Shown> {
        let printer = &Printer::new(&self.machine);
        let Some((value, parts)) = self.value_at(place) else { return Vec::new() };
        let package = &value.heap().schema().package;
        let all: Box<dyn Iterator<Item = (String, Step, ValueRef)>> = match (value.ty().shape, value.ty().base) {
            (Shape::Dynamic | Shape::Fixed(_), _) => {
                let elements = (0..).zip(value.elements().iter()).skip(range.start);
                Box::new(elements.map(|(index, element)| (format!("[{index}]"), Step::Element(index), element)))
            }
            (_, Base::Map(_)) => Box::new(value.entries().skip(range.start).map(|(key, value)| {
                (format!("[{}]", printer.text(parts, key)), Step::Entry(fingerprint(parts, key)), value)
            })),
            (_, Base::Struct(_)) => {
                Box::new(value.members().fields().enumerate().skip(range.start).map(|(index, (field, member))| {
                    (package[package[field].name].to_owned(), Step::Member(index), member)
                }))
            }
            (_, Base::Object(_)) if let Some(object) = value.object() => {
                return variables_of(printer, parts, object).into_iter().skip(range.start).take(range.len()).collect();
            }
            _ => return Vec::new(),
        };
        all.take(range.len()).map(|(name, step, part)| shown(printer, parts, name, place.then(step), part)).collect()
    }

    /// The variables of an object.
    pub fn variables_of(&mut self, object: &ObjectKey) -> Vec<Shown> {
        let printer = Printer::new(&self.machine);
        let Some(object) = object.find(&mut self.machine) else { return Vec::new() };
        let (heap, parts) = self.machine.split();
        variables_of(&printer, parts, object.get(heap))
    }

    /// A call's parameters and locals.
    pub fn locals(&mut self, call: &Call) -> Vec<Shown> {
        let package = &self.machine.schema().package;
        let named = named_variables(package, (call.function, call.offset));
        let show = |index| {
            let (name, _) = package[call.function].variable(index)?;
            self.show(&package[name], &Root::Local(Call { offset: 0, ..*call }, index).into())
        };
        named.into_iter().filter_map(show).collect()
    }

    /// Gives a variable the value at another place, which must have its type.
    pub fn assign(&mut self, place: &Place, source: &Place) -> Result<()> {
        self.prepare_change(Some(place))?;
        let held = self.machine.parts().handles.count();
        let outcome = self.value_at(source).ok_or_else(gone).and_then(|(value, parts)| term_of(parts, value));
        let outcome = outcome.and_then(|term| self.store(place, &term));
        self.machine.parts_mut().handles.release_from(held);
        outcome
    }

    fn store(&mut self, place: &Place, term: &Term) -> Result<()> {
        let store = |value, parts: &mut Parts| {
            let part = place.path.iter().try_fold(value, |value, &step| write(parts, value, step));
            store_term(parts, part.ok_or_else(gone)?, term)
        };
        match &place.root {
            Root::Local(call, index) => {
                self.find_call(call).ok_or_else(gone)?;
                let variable = self.machine.variable_of_call_mut(call.depth, *index);
                let (value, parts) =
                    variable.ok_or_else(|| ScriptError::new("a `const out` argument cannot be set"))?;
                store(value, parts)
            }
            Root::Field(object, field) => {
                let object = object.hold(&mut self.machine)?;
                let mut context = Context::of(self.machine.reborrow());
                let (value, parts) = context.variable(object, *field)?;
                store(value, parts)
            }
            Root::Waiting { .. } | Root::Result(_) => Err(gone()),
        }
    }

    /// Says why this variable cannot be set now, or with no place, why nothing can.
    pub fn check_change(&self, place: Option<&Place>) -> Result<()> {
        Err(ScriptError::new(match place.map(|place| &place.root) {
            _ if !self.is_between_lines => "nothing can be changed in the middle of a line; step back to its start",
            Some(Root::Waiting { .. }) => "the locals of waiting code can be set once it goes on",
            Some(Root::Result(_)) => "this is a copy, so setting it would change nothing",
            Some(Root::Local(..) | Root::Field(..)) | None => return Ok(()),
        }))
    }

    /// Comes before anything that may change a variable.
    pub(super) fn prepare_change(&mut self, place: Option<&Place>) -> Result<()> {
        self.check_change(place)?;
        let (mut objects, values) = self.machine.stack_roots();
        for value in values.into_iter().filter(|value| !value.ty().is_container()) {
            add_objects(value, &mut objects);
        }
        let objects = Vec::from_iter(objects.into_iter().map(ObjectRef::store));
        self.machine.parts_mut().debugging.tracer_mut().retained.extend(objects);
        Ok(())
    }
}

fn gone() -> ScriptError {
    ScriptError::new("that variable is gone")
}

/// The indexes of the parameters and locals that a script can name there. Locals of different blocks can have one
/// name, which then means the one that came into use last.
pub fn named_variables(package: &PackageTables, (function, offset): CodePlace) -> Vec<usize> {
    let function = &package[function];
    let name_of = |index: usize| function.variable(index).map_or(NameId::NONE, |(name, _)| name);
    let mut named = Vec::from_iter(0..function.parameters.len() + function.body.locals.len());
    named.retain(|&index| name_of(index) != NameId::NONE && !package[name_of(index)].contains(' '));
    let namesakes = |index| named.iter().copied().filter(move |&other| name_of(other) == name_of(index));
    if named.iter().all(|&index| namesakes(index).count() == 1) {
        return named;
    }
    let code = decode(&function.body, &package.kinds).unwrap_or_default();
    let last_use = |index: usize| {
        let is_it = |op| matches!(op, Op::Local(variable) if variable.0 as usize == index);
        let uses =
            code.iter().filter(|it| it.offset <= offset && matches!(it.operation, Operation::Op(op) if is_it(op)));
        (uses.map(|it| it.offset).next_back(), std::cmp::Reverse(index))
    };
    named.iter().copied().filter(|&index| namesakes(index).max_by_key(|&it| last_use(it)) == Some(index)).collect()
}
