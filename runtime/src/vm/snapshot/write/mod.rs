//! Writes a save: every object that can be reached, with its variables, its place in the world and its host value.

mod declarations;
mod frames;
mod output;
mod texts;
mod values;
mod world;

use crate::container;
use crate::error::{Result, ScriptError};
use crate::heap::{Heap, ObjectId, ObjectRef, ValueRef};
use crate::package::{Field, FieldFlags, NameId, Shape};
use crate::save::{Clock, Origin, Tallies};
use crate::vm::host::{Hooks, Loaded, Program};
use crate::vm::parts::{NameTable, Parts, catch_panic};
use crate::wire::{Wire, put_bytes};
use declarations::Numbered;
use frames::FrameWriter;
use output::{Output, check_file_size};
use std::any::Any;
use values::ValueWriter;

/// Where the game's state and the values behind objects go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HostValuesIn {
    /// Through their hooks.
    Save,
    /// A reload moves them, and so does not write them.
    Memory,
    /// A debugger's replica gets only those of libraries, since it runs none of the game's own natives.
    Replica,
}

pub(super) struct Written {
    pub file: Vec<u8>,
    /// In the order of the file.
    pub objects: Vec<ObjectId>,
}

pub(super) fn write(heap: &Heap, parts: &Parts, note: &[u8], host_values: HostValuesIn) -> Result<Written> {
    let program = &Program::of(parts).expect("a VM that can be saved has a game").0;
    parts.world.update_all_children(heap)?;
    let out = Output::new(heap, &parts.statics, parts.world.actors(heap).len());
    let mut writer =
        Writer { program, heap, parts, values: ValueWriter::new(out), frames: FrameWriter::new(program), host_values };
    writer.body()?;
    let buffers = writer.values.texts.buffers();
    check_file_size(writer.values.out.body.len() + buffers.len() + note.len())?;

    let Output { body, mut tables, mut declarations, objects, .. } = writer.values.out;
    declarations.describe(heap.schema(), |class| heap.next_number(class), &mut tables);
    tables.names = declarations.names.iter().map(|&name| parts.names.text(name).to_owned()).collect();
    tables.names.extend(unmentioned_names(&parts.names, &declarations.names));
    tables.settings = parts.settings.changes();
    tables.clock = Clock { now: parts.world.now, last_serial: parts.world.last_serial };
    tables.random_state = parts.random.state;
    let file = container::SAVE.seal(|file| {
        put_bytes(note, file);
        tables.put(file);
        Tallies { real_time: parts.world.real_now, destroyed: parts.world.destroyed }.put(file);
        put_bytes(&buffers, file);
        file.extend(body);
    });
    Ok(Written { file, objects: objects.into_keys().collect() })
}

/// A name that was made at run time keeps its first spelling, even while no variable holds it. Once names are being
/// forgotten, which of those are left is chance.
fn unmentioned_names(names: &NameTable, mentioned: &Numbered<NameId>) -> Vec<String> {
    if names.made.has_been_swept {
        return Vec::new();
    }
    let unmentioned = names.made.texts().filter(|text| names.find(text).is_some_and(|name| !mentioned.contains(&name)));
    let mut texts = Vec::from_iter(unmentioned.map(str::to_owned));
    // A load makes them in another order, and equal states must give equal bytes.
    texts.sort_unstable();
    texts
}

struct Writer<'h> {
    program: &'h Loaded,
    heap: &'h Heap,
    parts: &'h Parts,
    values: ValueWriter<'h>,
    frames: FrameWriter<'h>,
    host_values: HostValuesIn,
}

impl<'h> Writer<'h> {
    fn body(&mut self) -> Result<()> {
        let Writer { heap, parts, .. } = *self;
        let out = &mut self.values.out;
        let kept = match self.host_values {
            HostValuesIn::Save | HostValuesIn::Memory => parts.handles.kept().into_iter().map(|it| it.1).collect(),
            HostValuesIn::Replica => Vec::from_iter(parts.handles.all()),
        };
        out.tables.kept = kept.into_iter().map(|object| out.object_number(object.get(heap))).collect();
        let of_classes = heap.schema().package.class_ids().flat_map(|id| [heap.class_object(id), heap.defaults(id)]);
        let of_symbols = parts.statics.symbols(heap, 0).map(|(_, object)| object);
        for object in parts.world.actors(heap).chain(of_classes.flatten()).chain(of_symbols) {
            out.object_number(object);
        }
        // Writing an object numbers those that it refers to.
        let mut written = 0;
        while let Some((_, &object)) = self.values.out.objects.get_index(written) {
            self.object(object, self.values.out.tables.objects[written].origin)?;
            written += 1;
        }
        let state = match parts.host.state.as_deref() {
            Some(state) if self.host_values == HostValuesIn::Save => self.through_hook(state)?,
            _ => None,
        };
        self.host_value(state);
        Ok(())
    }

    fn object(&mut self, object: ObjectRef<'h>, origin: Origin) -> Result<()> {
        self.values.out.declarations.classes_with_objects.insert(object.class());
        if origin.is_static() {
            self.changed_variables(object, origin)?;
        } else {
            for variable in object.variables().iter() {
                self.values.value(variable.read_only())?;
            }
        }
        world::record(&mut self.values, &mut self.frames, self.heap, self.parts.world.record_of(object))?;

        let mut saved = None;
        if let Some(value) = self.parts.host.behind(object).filter(|_| self.host_values != HostValuesIn::Memory) {
            let path = || self.parts.names.path_of(object);
            let refuse = |why: &str| ScriptError::new(format!("{} cannot be saved: {why}", path()));
            saved = self.through_hook(value).map_err(|error| refuse(error.message()))?;
            if saved.is_none() && self.host_values == HostValuesIn::Save {
                return Err(refuse("the host's value behind it has no save hook"));
            }
        }
        self.host_value(saved);
        Ok(())
    }

    /// What a package gave an object is left out, so that a patch can change it.
    fn changed_variables(&mut self, object: ObjectRef<'h>, origin: Origin) -> Result<()> {
        let pristine = self.parts.statics.pristine(object).map(ObjectRef::variables);
        for (index, (field, variable)) in object.variables().fields().enumerate() {
            let first = pristine.map(|variables| variables.at(index).read_only());
            let is_changed = self.is_always_saved(&self.heap.schema().package[field], origin)
                || has_changed(variable.read_only(), first);
            self.values.out.put(is_changed);
            if is_changed {
                self.values.value(variable.read_only())?;
            }
        }
        Ok(())
    }

    /// A `config` value may come from settings that are no longer there, and a subobject's `instanced` variable may
    /// hold a copy that has changed.
    fn is_always_saved(&self, field: &Field, origin: Origin) -> bool {
        field.flags.intersects(FieldFlags::CONFIG | FieldFlags::GLOBAL_CONFIG) && self.parts.settings.is_changed()
            || field.flags.contains(FieldFlags::INSTANCED) && matches!(origin, Origin::Subobject(_))
    }

    fn through_hook(&self, value: &(dyn Any + Send)) -> Result<Option<(&'h str, Vec<u8>)>> {
        let Hooks { saved, saved_of_library, .. } = &self.program.hooks;
        let count = if self.host_values == HostValuesIn::Replica { *saved_of_library } else { saved.len() };
        let hook = saved[..count].iter().rfind(|hook| hook.ty == value.type_id());
        hook.map(|hook| Ok((hook.name.as_str(), catch_panic(|| (hook.save)(value))?))).transpose()
    }

    fn host_value(&mut self, saved: Option<(&str, Vec<u8>)>) {
        let out = &mut self.values.out;
        out.put(saved.is_some());
        if let Some((name, bytes)) = saved {
            put_bytes(name.as_bytes(), &mut out.body);
            put_bytes(&bytes, &mut out.body);
        }
    }
}

/// With no first value, that was zero.
fn has_changed(now: ValueRef, first: Option<ValueRef>) -> bool {
    if now.ty().shape == Shape::Dynamic && now.elements().len() == 0 {
        return first.is_some_and(|first| first.elements().len() != 0);
    }
    // Writing to a shared array gives it a new buffer, so comparing bits is enough.
    !first.map_or_else(|| now.is_zero(), |first| now.is_identical(first))
}
