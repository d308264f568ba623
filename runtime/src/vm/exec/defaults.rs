//! Runs the code of the defaults of structs and classes, and makes objects from them.

use super::Machine;
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{ObjectRef, StoredObject, ValueMut, View, Words, share_arrays};
use crate::package::{Base, ClassFlags, ClassId, Owner, StructId, Type};
use crate::vm::parts::Symbol;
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
        for ancestor in Vec::from_iter(package.lineage(class)).into_iter().rev() {
            if let Some(block) = package[ancestor].defaults {
                self.prepare_call(defaults(self), block.into())?.run()?;
            }
            if !self.parts().settings.is_empty() {
                self.load_settings(defaults(self), ancestor)?;
            }
        }
        Ok(())
    }

    /// Applies the sections of `class`, and warns of the lines that do not fit. It does not collect.
    pub(super) fn load_settings(&mut self, object: StoredObject, class: ClassId) -> Result<()> {
        let (heap, parts) = self.split();
        let mut misfits = Vec::new();
        let outcome = config::load(parts, object.get(heap), class, &mut misfits);
        for misfit in misfits {
            self.warn(Cause::Other, misfit)?;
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
