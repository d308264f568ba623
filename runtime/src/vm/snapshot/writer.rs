//! Writes a save: every object that can be reached, with its variables, its place in the world and its host value.

use super::declarations::{Declarations, Numbered, number};
use crate::container;
use crate::error::{Result, ScriptError};
use crate::heap::{Address, Array, Identity, ObjectFlags, ObjectPtr};
use crate::package::{Base, FieldFlags, FieldId, NameId, Owner, Shape, StructId};
use crate::save::{Origin, SavedObject, Tables};
use crate::vm::Machine;
use crate::vm::host::catch_panic;
use crate::vm::statics::Symbol;
use crate::wire::{Wire, put_bytes};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct FrameForm {
    pub number: u32,
    pub parts: Range<u32>,
    /// The other bits of a frame's mask may be left from an earlier call.
    pub optional_parameters: u32,
}

pub(super) enum Task {
    Parts(Address, Range<u32>),
    Structs(Address, StructId, u32),
}

pub(in crate::vm) struct Writer<'a> {
    pub machine: &'a Machine,
    pub out: Vec<u8>,
    pub(super) tables: Tables,
    pub(super) declarations: Declarations,
    objects: Numbered<ObjectPtr>,
    symbols: FxHashMap<ObjectPtr, Symbol>,
    /// By the instruction that a frame resumes at, and whether the frame is the innermost.
    pub(super) frames: FxHashMap<(u64, bool), FrameForm>,
    /// The positions of the arrays that may turn up again.
    pub(super) shared_arrays: FxHashMap<(Address, u32, Base), u32>,
    pub(super) shared_texts: Numbered<[u32; 4]>,
    pub(super) tasks: Vec<Task>,
    /// A reload moves the host's values, and so does not write them.
    uses_hooks: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn new(machine: &'a Machine, uses_hooks: bool) -> Writer<'a> {
        Writer {
            machine,
            out: Vec::new(),
            tables: Tables::default(),
            declarations: Declarations::default(),
            objects: Numbered::with_capacity_and_hasher(machine.world.actor_count(), Default::default()),
            symbols: machine.statics.symbols.iter().map(|(&symbol, &object)| (object, symbol)).collect(),
            frames: FxHashMap::default(),
            shared_arrays: FxHashMap::default(),
            shared_texts: Numbered::default(),
            tasks: Vec::new(),
            uses_hooks,
        }
    }

    /// The file, and the objects in it.
    pub(super) fn write(mut self, note: &[u8]) -> Result<(Vec<u8>, Numbered<ObjectPtr>)> {
        let machine = self.machine;
        self.tables.kept = machine.handles.kept().into_iter().map(|(_, object)| self.object_number(object)).collect();
        for object in machine.world.actors().chain(machine.statics.objects()) {
            self.object_number(object);
        }
        let mut written = 0;
        while let Some(&object) = self.objects.get_index(written) {
            self.object_contents(object, self.tables.objects[written].origin)?;
            written += 1;
        }
        let state = machine.host.state.as_deref().filter(|_| self.uses_hooks);
        self.host_value(state.map(|state| self.through_hook(state)).transpose()?.flatten());
        if u32::try_from(self.out.len() + note.len()).is_err() {
            return Err(ScriptError::new("a save cannot be larger than 4 GiB"));
        }

        let Writer { mut tables, mut declarations, out, objects, .. } = self;
        declarations.describe(&machine.schema, |class| machine.statics.classes[class.index()].next_number, &mut tables);
        tables.names = declarations.names.iter().map(|&name| machine.name_text(name).to_owned()).collect();
        tables.settings = machine.settings.changes();
        (tables.clock, tables.random_state) = (machine.world.clock(), machine.random_state);
        let file = container::SAVE.seal(|file| {
            put_bytes(note, file);
            tables.put(file);
            file.extend(out);
        });
        Ok((file, objects))
    }

    pub fn put(&mut self, value: impl Wire) {
        value.put(&mut self.out);
    }

    pub fn name(&mut self, name: NameId) {
        number(&mut self.declarations.names, name).put(&mut self.out);
    }

    pub fn object(&mut self, object: Option<ObjectPtr>) {
        object.map_or(0, |object| self.object_number(object)).put(&mut self.out);
    }

    /// Counted from 1. An object's outers get their numbers before it does.
    fn object_number(&mut self, object: ObjectPtr) -> u32 {
        if let Some(index) = self.objects.get_index_of(&object) {
            return index as u32 + 1;
        }
        let outers = std::iter::successors(object.outer(), |outer| outer.outer());
        let unlisted = Vec::from_iter(outers.take_while(|outer| !self.objects.contains(outer)));
        for object in unlisted.into_iter().rev().chain([object]) {
            let outer = object.outer().and_then(|outer| self.objects.get_index_of(&outer));
            let saved = SavedObject {
                class: number(&mut self.declarations.classes, object.class()),
                origin: self.origin(object),
                outer: outer.map_or(0, |index| index as u32 + 1),
                is_destroyed: object.is(ObjectFlags::DESTROYED),
            };
            self.tables.objects.push(saved);
            self.objects.insert(object);
        }
        self.objects.len() as u32
    }

    fn origin(&mut self, object: ObjectPtr) -> Origin {
        let Declarations { names, classes, enums, .. } = &mut self.declarations;
        match object.identity() {
            Identity::Numbered(number) => Origin::Numbered(number),
            Identity::Defaults => Origin::Defaults,
            Identity::Class(class) => Origin::Class(number(classes, class)),
            Identity::Enum(id) => Origin::Enum(number(enums, id)),
            Identity::Named(name) => match self.symbols.get(&object) {
                Some(Symbol::Package(_)) => Origin::Package(number(names, name)),
                Some(&Symbol::Asset(_, path)) => Origin::Asset(number(names, path)),
                Some(Symbol::Subobject(..)) => Origin::Subobject(number(names, name)),
                Some(Symbol::Enum(_)) | None => Origin::Named(number(names, name)),
            },
        }
    }

    fn object_contents(&mut self, object: ObjectPtr, origin: Origin) -> Result<()> {
        let machine = self.machine;
        let (schema, owner) = (&*machine.schema, Owner::Class(object.class()));
        let fields = self.declarations.fields(schema, owner);
        if origin.is_static() {
            for (part, field) in fields.zip(schema.all_fields(owner)) {
                let is_changed = self.is_changed(object, origin, field);
                self.put(is_changed);
                self.values(object.address(), part..part + u32::from(is_changed))?;
            }
        } else {
            self.values(object.address(), fields)?;
        }
        self.record(object)?;
        let attached = machine.host.attached.get(&object).filter(|_| self.uses_hooks);
        let saved = attached.map(|value| {
            let refuse = |why: &str| ScriptError::new(format!("{} cannot be saved: {why}", machine.path_name(object)));
            let saved = self.through_hook(&**value).map_err(|error| refuse(error.message()))?;
            saved.ok_or_else(|| refuse("the host's value behind it has no save hook"))
        });
        self.host_value(saved.transpose()?);
        Ok(())
    }

    /// What a package gave an object is left out, so that a patch can change it.
    fn is_changed(&self, object: ObjectPtr, origin: Origin, field: FieldId) -> bool {
        let schema = &self.machine.schema;
        let (offset, field) = (schema.layouts.offset(field), &schema.package[field]);
        // The first may come from settings that are no longer there, and the second may hold a copy that has changed.
        let is_config = field.flags.intersects(FieldFlags::CONFIG | FieldFlags::GLOBAL_CONFIG);
        if is_config && self.machine.settings.is_changed()
            || matches!(origin, Origin::Subobject(_)) && field.flags.contains(FieldFlags::INSTANCED)
        {
            return true;
        }
        let (now, first) = (object.address().add(offset), self.machine.statics.pristine.get(&object));
        let first = first.map(|first| first.address().add(offset));
        if field.ty.shape == Shape::Dynamic && now.get::<Array>().length == 0 {
            return first.is_some_and(|first| first.get::<Array>().length != 0);
        }
        // Writing to a shared array gives it a new buffer, so comparing words is enough.
        (0..schema.layouts.words(field.ty)).any(|at| now.add(at).get::<u32>() != first.map_or(0, |it| it.add(at).get()))
    }

    fn through_hook(&self, value: &(dyn Any + Send)) -> Result<Option<(&'a str, Vec<u8>)>> {
        let hook = self.machine.program.hooks.saved.iter().rfind(|hook| hook.ty == value.type_id());
        hook.map(|hook| Ok((hook.name.as_str(), catch_panic(|| (hook.save)(value))?))).transpose()
    }

    fn host_value(&mut self, saved: Option<(&str, Vec<u8>)>) {
        self.put(saved.is_some());
        if let Some((name, bytes)) = saved {
            [name.as_bytes(), &bytes].into_iter().for_each(|part| put_bytes(part, &mut self.out));
        }
    }
}
