//! Names for objects and copies of values that mean the same in a VM and in its replicas.

use crate::error::{Result, ScriptError};
use crate::heap::{Heap, Identity, ObjectRef, Stamp, StoredObject, ValueRef};
use crate::package::{Base, ClassId, Shape};
use crate::schema::Traits;
use crate::vm::exec::Machine;
use crate::vm::frames::FrameValue;
use crate::vm::parts::{Object, Parts, Term, object_from_bits, object_to_bits};
use crate::vm::world::Progress;
use rustc_hash::{FxHashMap, FxHashSet};

/// An object with a name of its own can be made at any time, so the search for one is repeated after so many points.
const POINTS_BETWEEN_SEARCHES: u64 = 10_000;

/// An object, by its class and its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectKey {
    class: ClassId,
    name: KeyName,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum KeyName {
    Numbered(u32),
    Defaults,
    Class(ClassId),
    Path(Box<str>),
}

/// What searches have given since the last collection, each with the clock at that time.
#[derive(Default)]
pub(super) struct Found {
    stamp: Stamp,
    objects: FxHashMap<ObjectKey, (Option<StoredObject>, u64)>,
}

impl Found {
    fn fresh(&mut self, heap: &Heap) -> &mut FxHashMap<ObjectKey, (Option<StoredObject>, u64)> {
        if std::mem::replace(&mut self.stamp, heap.stamp()) != heap.stamp() {
            self.objects.clear();
        }
        &mut self.objects
    }
}

impl ObjectKey {
    pub(super) fn of(parts: &Parts, object: ObjectRef) -> ObjectKey {
        let name = match object.identity() {
            Identity::Numbered(number) => KeyName::Numbered(number),
            Identity::Defaults => KeyName::Defaults,
            Identity::Class(class) => KeyName::Class(class),
            Identity::Named(_) | Identity::Enum(_) => KeyName::Path(parts.names.path_of(object).into()),
        };
        ObjectKey { class: object.class(), name }
    }

    /// As `of`, and saves the search for the object.
    pub(super) fn remembered(parts: &mut Parts, object: ObjectRef) -> ObjectKey {
        let key = ObjectKey::of(parts, object);
        parts.debugging.tracer_mut().found.fresh(object.heap()).insert(key.clone(), (Some(object.store()), 0));
        key
    }

    /// `None` if the object is not made yet, or is gone.
    pub(super) fn find(&self, machine: &mut Machine) -> Option<StoredObject> {
        let (heap, parts) = machine.split();
        match self.name {
            KeyName::Defaults => return heap.defaults(self.class).map(ObjectRef::store),
            KeyName::Class(class) => return heap.class_object(class).map(ObjectRef::store),
            KeyName::Numbered(number) if number >= heap.next_number(self.class) => return None,
            KeyName::Numbered(_) | KeyName::Path(_) => {}
        }
        let clock = parts.debugging.clock();
        match parts.debugging.tracer_mut().found.fresh(heap).get(self) {
            Some((Some(object), _)) => return Some(object.get(heap).store()),
            Some(&(None, searched_at)) if clock < searched_at + POINTS_BETWEEN_SEARCHES => return None,
            _ => {}
        }
        // A replay asks for one object after another, so all that the search comes by are noted.
        let parts = machine.parts();
        let all = Vec::from_iter(reachable(machine).into_iter().map(|it| (ObjectKey::of(parts, it), it.store())));
        let (heap, parts) = machine.split();
        let found = parts.debugging.tracer_mut().found.fresh(heap);
        found.extend(all.into_iter().map(|(key, object)| (key, (Some(object), 0))));
        let (object, searched_at) = found.entry(self.clone()).or_insert((None, clock));
        *searched_at = clock;
        object.as_ref().map(|object| object.get(heap).store())
    }

    /// As `find`, for a replay, which also makes the objects that are made at their first use.
    pub(super) fn hold(&self, machine: &mut Machine) -> Result<Object> {
        if self.name == KeyName::Defaults {
            machine.defaults_of(self.class)?;
        } else if let KeyName::Class(class) = self.name {
            let (heap, parts) = machine.split();
            parts.statics.class_object(heap, class)?;
        }
        let object = self.find(machine).ok_or_else(|| ScriptError::new("an object of the game's is missing"))?;
        let (heap, parts) = machine.split();
        Ok(parts.handles.hold(Some(object.get(heap))))
    }
}

/// Adds the objects that a value refers to.
pub(super) fn add_objects<'h>(value: ValueRef<'h>, objects: &mut Vec<ObjectRef<'h>>) {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match (value.ty().shape, value.ty().base) {
            _ if !value.heap().schema().layouts.has(value.ty(), Traits::POINTERS) => {}
            (Shape::Dynamic | Shape::Fixed(_), _) => pending.extend(value.elements().iter()),
            (_, Base::Struct(_)) => pending.extend(value.members().iter()),
            (_, Base::Map(_)) => pending.extend(value.entries().flat_map(<[_; 2]>::from)),
            (_, Base::Object(_) | Base::Class(_)) => objects.extend(value.object()),
            (_, Base::Delegate(_)) => objects.extend(value.delegate().map(|delegate| delegate.object)),
            _ => {}
        }
    }
}

/// The objects that scripts or the host can still come to.
fn reachable<'m>(machine: &'m Machine) -> Vec<ObjectRef<'m>> {
    let (heap, parts) = (machine.heap(), machine.parts());
    let (mut pending, values) = machine.stack_roots();
    for value in values {
        add_objects(value, &mut pending);
    }
    pending.extend(parts.world.actors(heap));
    pending.extend(parts.handles.all().map(|object| object.get(heap)));
    pending.extend(parts.statics.symbols(heap, 0).map(|(_, object)| object));
    pending.extend(heap.schema().package.class_ids().filter_map(|class| heap.defaults(class)));
    let (mut seen, mut objects) = (FxHashSet::default(), Vec::new());
    while let Some(object) = pending.pop() {
        if !seen.insert(object.id()) {
            continue;
        }
        objects.push(object);
        pending.extend(object.outer());
        for variable in object.variables().iter() {
            add_objects(variable.read_only(), &mut pending);
        }
        let Some(record) = parts.world.record_of(object) else { continue };
        pending.extend(record.timers.iter().map(|timer| timer.target.get(heap)));
        let waiting = record.activities().filter(|it| matches!(it.progress, Progress::Suspended { .. }));
        for call in waiting.flat_map(|activity| activity.frames.calls(heap)) {
            pending.push(call.this());
            let function = &heap.schema().package[call.code().function()];
            let count = call.code().waits().variables.len();
            for index in (0..count).filter(|&index| function.parameters.get(index).is_none_or(|it| !it.is_out())) {
                add_objects(call.value(FrameValue::Variable(index as u32)), &mut pending);
            }
        }
    }
    objects
}

/// A value whose objects are named by their keys.
#[derive(Debug)]
pub(super) struct Portable {
    /// In place of each handle, it has an index into `objects`.
    term: Term,
    objects: Vec<ObjectKey>,
}

impl Portable {
    pub fn of(parts: &mut Parts, value: ValueRef) -> Result<Portable> {
        let held = parts.handles.count();
        let copy =
            crate::vm::values::term_of(parts, value).and_then(|term| Portable::of_term(value.heap(), parts, term));
        parts.handles.release_from(held);
        copy
    }

    pub fn of_term(heap: &Heap, parts: &Parts, mut term: Term) -> Result<Portable> {
        let mut objects = Vec::new();
        replace_handles(&mut term, &mut |handle| {
            objects.push(ObjectKey::of(parts, parts.handles.require(heap, handle)?));
            Ok(object_from_bits(objects.len() as u64 - 1))
        })?;
        Ok(Portable { term, objects })
    }

    /// Its objects are held for the caller.
    pub fn term(&self, machine: &mut Machine) -> Result<Term> {
        let mut term = self.term.clone();
        replace_handles(&mut term, &mut |index| self.objects[object_to_bits(index) as usize].hold(machine))?;
        Ok(term)
    }

    pub fn bytes(&self) -> usize {
        self.term.bytes() + size_of::<ObjectKey>() * (self.objects.capacity() + 1)
    }
}

fn replace_handles(term: &mut Term, replace: &mut impl FnMut(Object) -> Result<Object>) -> Result<()> {
    match term {
        Term::Object(handle) | Term::Delegate(handle, _) => *handle = replace(*handle)?,
        Term::Struct(members) => members.iter_mut().try_for_each(|(_, member)| replace_handles(member, replace))?,
        Term::Array(parts) | Term::Map(parts) | Term::Literal(_, parts) => {
            parts.iter_mut().try_for_each(|part| replace_handles(part, replace))?
        }
        Term::Zero | Term::Scalar(_) | Term::Class(_) | Term::Asset(..) => {}
    }
    Ok(())
}
