//! Runs the code of the defaults of structs and classes, and makes objects from them.

use super::Machine;
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Heap, Identity, ObjectRef, StoredObject, ValueMut, View, Words, share_arrays};
use crate::package::{Base, ClassFlags, ClassId, FunctionId, Owner, StructId, Type};
use crate::vm::parts::{Parts, Symbol};
use crate::vm::values::config::Scope;
use crate::vm::values::{config, needs_binding};

impl Machine<'_> {
    pub fn make_struct_templates(&mut self) -> Result<()> {
        let layouts = &self.schema().layouts;
        for &id in &layouts.struct_order {
            if layouts.of(Base::Struct(id)).template.is_some() {
                self.make_struct_template(id)?;
            }
        }
        Ok(())
    }

    fn make_struct_template(&mut self, id: StructId) -> Result<()> {
        let schema = self.schema();
        let layout = schema.layouts.of(Base::Struct(id));
        let memory = Words::new(layout.words.into());
        let memory = memory.ok_or_else(|| ScriptError::of(Cause::OutOfMemory, "out of memory for struct defaults"))?;
        let template = memory.start();
        // SAFETY: the memory is a zeroed value of the struct, which starts with a value of its parent. Nothing traces
        // it while the code runs, so all of it is then replaced with what that code left in its argument.
        unsafe {
            let part = |offset: u32, ty| -> ValueMut { View::new(&self.core.heap, template.add(offset), ty) };
            if let Some(parent) = schema.package[id].parent {
                part(0, Type::of(Base::Struct(parent))).apply_struct_defaults();
            }
            for &field in schema.members.fields(Owner::Struct(id)) {
                part(schema.layouts.offset(field), schema.package[field].ty).apply_struct_defaults();
            }
            if let Some(block) = schema.package[id].defaults {
                let this = self.class_object(schema.hierarchy.root)?.pointer();
                let entry = self.program.image.entry(block);
                let mut call = self.open_call(this, entry, self.program.image.call_layout(entry))?;
                let argument = call.give(0);
                argument.copy_from(template, layout.words);
                call.run()?;
                template.copy_from(argument, layout.words);
                share_arrays(template, template, (layout, 1));
            }
            self.core.heap.set_template(id, memory);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn class_object(&mut self, class: ClassId) -> Result<ObjectRef<'_>> {
        let (heap, parts) = self.split();
        match heap.class_object(class) {
            Some(object) => Ok(object),
            None => heap.make_class_object(class, parts.statics.package_of(heap, class)?),
        }
    }

    /// The object that holds a class's defaults. Making it runs their code.
    #[inline]
    pub fn defaults_of(&mut self, class: ClassId) -> Result<ObjectRef<'_>> {
        if self.heap().defaults(class).is_none() {
            self.make_defaults(class)?;
        }
        Ok(self.heap().defaults(class).expect("they have just been made"))
    }

    /// Each class runs its ancestors' blocks afresh. So it has subobjects of its own, and does not depend on whether a
    /// script changed its parent's defaults before its first use.
    #[cold]
    fn make_defaults(&mut self, class: ClassId) -> Result<()> {
        // They are registered first, since a block can make a subobject of the class itself.
        let (heap, parts) = self.split();
        heap.make_defaults(class, parts.statics.package_of(heap, class)?)?;
        let symbols_before = parts.statics.symbol_count();
        if let Err(error) = self.fill_defaults(class) {
            self.heap().forget_defaults(class);
            return Err(error);
        }

        let (heap, parts) = self.split();
        let made = parts.statics.symbols(heap, symbols_before);
        let subobjects = made.filter(|(symbol, _)| matches!(symbol, Symbol::Subobject(..))).map(|(_, object)| object);
        for object in Vec::from_iter(subobjects.chain(heap.defaults(class))) {
            parts.statics.keep_pristine(object)?;
        }
        if !needs_binding(heap.schema(), class) {
            heap.use_defaults_as_template(class);
        }
        Ok(())
    }

    fn fill_defaults(&mut self, class: ClassId) -> Result<()> {
        let package = &self.schema().package;
        let defaults = |machine: &Machine| machine.heap().defaults(class).expect("they are registered").store();
        let has_settings = !self.parts().settings.is_empty();
        let stores_differences = has_settings && config::stores_differences(self.schema(), class);
        if stores_differences {
            let object = defaults(self);
            let (heap, parts) = self.split();
            parts.statics.keep_unconfigured(object.get(heap).copy(Identity::Defaults, None)?);
        }
        for ancestor in Vec::from_iter(package.lineage(class)).into_iter().rev() {
            match package[ancestor].defaults {
                Some(block) if stores_differences => self.run_block_under_settings(class, block)?,
                Some(block) => _ = self.prepare_call(defaults(self), block.into())?.run()?,
                None => {}
            }
            if has_settings {
                self.load_settings(defaults(self), ancestor, Scope::All)?;
            }
        }
        Ok(())
    }

    /// The older engines store only the defaults that differ from the parent's. So a line that restates its parent's
    /// value leaves the parent's setting in force.
    fn run_block_under_settings(&mut self, class: ClassId, block: FunctionId) -> Result<()> {
        fn objects<'h>(heap: &'h Heap, parts: &Parts, class: ClassId) -> (ObjectRef<'h>, ObjectRef<'h>) {
            let defaults = heap.defaults(class).expect("they are registered");
            (defaults, parts.statics.unconfigured(defaults).expect("the copy is registered"))
        }
        let (heap, parts) = self.split();
        let (defaults, unconfigured) = objects(heap, parts, class);
        let held = parts.handles.count();
        let configured = parts.handles.hold(Some(defaults.copy(Identity::Defaults, None)?));
        config::take_off_settings(defaults, unconfigured);
        let this = defaults.store();
        let outcome = self.prepare_call(this, block.into()).and_then(|call| call.run().map(drop));

        let (heap, parts) = self.split();
        let configured = parts.handles.require(heap, configured);
        parts.handles.release_from(held);
        outcome?;
        let (defaults, unconfigured) = objects(heap, parts, class);
        config::put_back_settings(defaults, unconfigured, configured?)
    }

    /// Applies the sections of `class`, and warns of the lines that are not wholly understood. It collects only in the
    /// handler of a literal, and keeps the object alive meanwhile.
    pub fn load_settings(&mut self, object: StoredObject, class: ClassId, scope: Scope) -> Result<()> {
        let (heap, parts) = self.split();
        let held = parts.handles.count();
        let object = parts.handles.hold(Some(object.get(heap)));
        let mut warnings = Vec::new();
        let outcome = self.reading_text(|machine| {
            let (heap, parts) = machine.split();
            warnings.clear();
            config::load(parts, parts.handles.require(heap, object)?, class, scope, &mut warnings)
        });
        let parts = self.parts_mut();
        parts.handles.release_from(held);
        warnings.retain(|warning| parts.settings.is_new_warning(warning));
        for warning in warnings {
            self.warn(Cause::Other, warning)?;
        }
        outcome
    }

    /// Gets the defaults of a class ready for a new object. Warns and gives false if the class cannot have any.
    pub fn prepare_class(&mut self, class: ClassId) -> Result<bool> {
        let package = &self.schema().package;
        if package[class].flags.intersects(ClassFlags::ABSTRACT | ClassFlags::INTERFACE) {
            let name = &package[package[class].name];
            self.warn(Cause::Other, format!("{name} is abstract, so no object of it can be made"))?;
            return Ok(false);
        }
        self.defaults_of(class)?;
        Ok(true)
    }
}
