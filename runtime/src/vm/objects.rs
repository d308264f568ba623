//! Making objects, and the objects that stand for declarations: classes, enums, packages and defaults.

use super::Machine;
use super::stack::Frame;
use super::statics::Symbol;
use crate::code::{ObjectOp, Reg};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Address, Identity, ObjectPtr, Text, Words, share_arrays};
use crate::package::*;
use crate::schema::{OBJECT_HEADER_WORDS, Traits};
use std::borrow::Cow;

impl Machine {
    pub(super) fn make_struct_templates(&mut self) -> Result<()> {
        let schema = self.schema;
        for &id in &schema.layouts.struct_order {
            let layout = schema.layouts.of(Base::Struct(id));
            if layout.template.is_none() {
                continue;
            }
            let memory = Words::new(layout.words.into());
            let memory =
                memory.ok_or_else(|| ScriptError::of(Cause::OutOfMemory, "out of memory for struct defaults"))?;
            let value = memory.start();
            schema.package[id].parent.inspect(|&parent| self.initialize(value, Type::of(Base::Struct(parent))));
            self.initialize_fields(value, schema.members.fields(Owner::Struct(id)).iter().copied());
            if let Some(defaults) = schema.package[id].defaults {
                let this = self.class_object(schema.hierarchy.root)?;
                let mut changed = Address::NULL;
                self.call(self.image.entry(defaults), this, |_, _, _, argument| {
                    argument.copy_from(value, layout.words);
                    changed = argument;
                    Ok(true)
                })?;
                value.copy_from(changed, layout.words);
                share_arrays(value, value, (layout, 1));
            }
            self.statics.templates[id.index()] = Some(memory);
        }
        Ok(())
    }

    /// Gives a zeroed value its struct's defaults.
    pub(super) fn initialize(&self, value: Address, ty: Type) {
        let (layout, count) = self.schema.layouts.parts(ty);
        if let Some(template) = self.statics.template(layout) {
            (0..count).for_each(|at| value.add(at * layout.words).copy_from(template, layout.words));
        }
    }

    fn initialize_fields(&self, owner: Address, fields: impl Iterator<Item = FieldId>) {
        let (package, layouts) = (&self.schema.package, &self.schema.layouts);
        for field in fields.filter(|&field| layouts.has(package[field].ty, Traits::DEFAULTS)) {
            self.initialize(owner.add(layouts.offset(field)), package[field].ty);
        }
    }

    fn blank(&mut self, class: ClassId, identity: Identity, outer: Option<ObjectPtr>) -> Result<ObjectPtr> {
        self.heap.new_object(self.image.stateless(&self.schema, class), identity, outer, None)
    }

    fn core_class(&self, path: &str) -> ClassId {
        self.program.find_class(path).unwrap_or(self.schema.hierarchy.root)
    }

    fn symbol(&mut self, symbol: Symbol, make: impl FnOnce(&mut Machine) -> Result<ObjectPtr>) -> Result<ObjectPtr> {
        if let Some(&object) = self.statics.symbols.get(&symbol) {
            return Ok(object);
        }
        let object = make(self)?;
        self.statics.symbols.insert(symbol, object);
        Ok(object)
    }

    pub(super) fn package_object(&mut self, name: NameId) -> Result<ObjectPtr> {
        self.symbol(Symbol::Package(name), |vm| vm.blank(vm.core_class("Core.Package"), Identity::Named(name), None))
    }

    #[inline]
    pub(super) fn class_object(&mut self, class: ClassId) -> Result<ObjectPtr> {
        self.statics.classes[class.index()].object.map_or_else(|| self.make_class_object(class), Ok)
    }

    #[cold]
    fn make_class_object(&mut self, class: ClassId) -> Result<ObjectPtr> {
        let package = self.package_object(self.schema.package[class].package)?;
        let object = self.blank(self.schema.hierarchy.class_of_classes, Identity::Class(class), Some(package))?;
        Ok(*self.statics.classes[class.index()].object.insert(object))
    }

    pub(super) fn enum_object(&mut self, id: EnumId) -> Result<ObjectPtr> {
        self.symbol(Symbol::Enum(id), |vm| {
            let class = vm.class_object(vm.schema.package[id].class)?;
            vm.blank(vm.core_class("Core.Enum"), Identity::Enum(id), Some(class))
        })
    }

    /// Stands for an imported asset, or in for one of a binary package. Its outer is named as the rest of the path.
    pub(super) fn asset(&mut self, class: ClassId, path: NameId) -> Result<ObjectPtr> {
        self.symbol(Symbol::Asset(class, path), |vm| {
            let path = vm.name_text(path).to_owned();
            // The two names must join to the path again, which `None` and an empty one would not.
            let is_lost = |part: &str| vm.find_name(part) == Some(NameId::NONE);
            let parts = path.rsplit_once('.').filter(|&(group, name)| !is_lost(group) && !is_lost(name));
            let (group, name) = parts.unwrap_or(("", &path));
            let (group, name) = (vm.intern(group), vm.intern(name));
            let outer = (group != NameId::NONE).then(|| vm.package_object(group)).transpose()?;
            vm.blank(class, Identity::Named(name), outer)
        })
    }

    /// The object that holds a class's defaults. Making it runs their code, so this can collect.
    #[inline]
    pub(super) fn defaults_of(&mut self, class: ClassId) -> Result<ObjectPtr> {
        match self.statics.classes[class.index()].defaults {
            Some(defaults) => Ok(defaults),
            None => self.make_defaults(class),
        }
    }

    #[inline]
    pub(super) fn defaults_of_class(&mut self, class: Option<ObjectPtr>) -> Result<Option<ObjectPtr>> {
        class.and_then(ObjectPtr::as_class).map(|class| self.defaults_of(class)).transpose()
    }

    /// Each class runs its ancestors' blocks afresh. So it has subobjects of its own, and does not depend on whether a
    /// script changed its parent's defaults before its first use.
    #[cold]
    fn make_defaults(&mut self, class: ClassId) -> Result<ObjectPtr> {
        let schema = self.schema;
        let package = self.package_object(schema.package[class].package)?;
        let defaults = self.blank(class, Identity::Defaults, Some(package))?;
        self.initialize_fields(defaults.address(), schema.all_fields(Owner::Class(class)));
        // It is registered first, since a block can make a subobject of the class itself.
        let data = &mut self.statics.classes[class.index()];
        (data.defaults, data.stateless) = (Some(defaults), Some(defaults.dispatch()));
        let (lineage, symbols) = (Vec::from_iter(schema.package.lineage(class)), self.statics.symbols.len());
        let filled = lineage.iter().rev().try_for_each(|&ancestor| {
            if let Some(block) = schema.package[ancestor].defaults {
                self.call(self.image.entry(block), defaults, |_, _, _, _| Ok(false))?;
            }
            if self.settings.is_empty() { Ok(()) } else { self.load_settings(defaults, ancestor) }
        });
        filled.inspect_err(|_| self.statics.classes[class.index()].defaults = None)?;
        let made = self.statics.symbols[symbols..].iter().filter(|(symbol, _)| matches!(symbol, Symbol::Subobject(..)));
        for object in Vec::from_iter(made.map(|(_, &object)| object).chain([defaults])) {
            let copy = self.heap.new_object(object.dispatch(), object.identity(), None, Some(object))?;
            self.statics.pristine.insert(object, copy);
        }
        let binds = schema.all_fields(Owner::Class(class)).any(|field| schema.layouts.binds(&schema.package[field]));
        self.statics.classes[class.index()].template = Some(defaults).filter(|_| !binds);
        Ok(defaults)
    }

    /// `new Class`, for a class that is not abstract.
    #[inline(never)]
    pub(super) fn new_plain(&mut self, class: ClassId) -> Result<ObjectPtr> {
        self.collect_if_due()?;
        self.instantiate(class, None, None, None)
    }

    /// The outer and the template must be reachable, since making the class's defaults can collect.
    #[inline(always)]
    pub(super) fn instantiate(
        &mut self,
        class: ClassId,
        outer: Option<ObjectPtr>,
        name: Option<NameId>,
        template: Option<ObjectPtr>,
    ) -> Result<ObjectPtr> {
        let defaults = self.defaults_of(class)?;
        let data = &mut self.statics.classes[class.index()];
        let identity = name.map_or(Identity::Numbered(data.next_number), Identity::Named);
        data.next_number = data.next_number.wrapping_add(u32::from(name.is_none()));
        let (binds, dispatch) = (data.template.is_none(), data.stateless.unwrap_or(defaults.dispatch()));
        let object = self.heap.new_object(dispatch, identity, outer, Some(defaults))?;
        template.inspect(|&template| self.copy_shared_variables(object, template));
        if binds {
            self.bind_to_owner(object, [Some(defaults), template])?;
        }
        Ok(object)
    }

    /// Copies the variables that the two have in common, which are those of their nearest common ancestor.
    fn copy_shared_variables(&mut self, object: ObjectPtr, template: ObjectPtr) {
        let schema = self.schema;
        let common = schema.package.lineage(object.class()).find(|&it| schema.hierarchy.descends(template.class(), it));
        let layout = schema.class_layout(common.unwrap_or(schema.hierarchy.root));
        object.variables().copy_from(template.variables(), layout.words - OBJECT_HEADER_WORDS);
        share_arrays(object.address(), template.address(), (layout, 1));
    }

    /// Warns and gives `None` for a class that cannot have instances.
    pub(super) fn new_checked(
        &mut self,
        class: ClassId,
        outer: Option<ObjectPtr>,
        name: Option<NameId>,
        template: Option<ObjectPtr>,
    ) -> Result<Option<ObjectPtr>> {
        let package = &self.schema.package;
        if package[class].flags.intersects(ClassFlags::ABSTRACT | ClassFlags::INTERFACE) {
            let message = format!("{} is abstract, so no object of it can be made", &package[package[class].name]);
            return self.warn(Cause::Other, message).map(|()| None);
        }
        let object = self.instantiate(class, outer, name, template)?;
        if name.is_some() {
            self.load_own_settings(object)?;
        }
        Ok(Some(object))
    }

    fn subobject(&mut self, class: ClassId, name: NameId, outer: Option<ObjectPtr>) -> Result<Option<ObjectPtr>> {
        let Some(outer) = outer else { return Ok(None) };
        let key = Symbol::Subobject(outer, name);
        let inherited = self.statics.symbols.get(&key).copied();
        if let Some(same) = inherited.filter(|object| self.schema.is_a(object.class(), class)) {
            return Ok(Some(same));
        }
        let object = self.instantiate(class, Some(outer), Some(name), None)?;
        self.statics.symbols.insert(key, object);
        Ok(Some(object))
    }

    pub(super) fn object_routine(&mut self, frame: Frame, to: Reg, op: ObjectOp) -> Result<()> {
        let object_in = |register| frame.get::<Option<ObjectPtr>>(register);
        if let ObjectOp::ClassOf(from) | ObjectOp::NameOf(from) | ObjectOp::OuterOf(from) = op
            && object_in(from).is_none()
        {
            self.accessed_none()?;
        }
        let object = match op {
            ObjectOp::Enum(id) => Some(self.enum_object(id)?),
            ObjectOp::Asset(class, path) => Some(self.asset(class, path)?),
            ObjectOp::ClassOf(from) => object_in(from).map(|object| self.class_object(object.class())).transpose()?,
            ObjectOp::OuterOf(from) => object_in(from).and_then(ObjectPtr::outer),
            ObjectOp::NameOf(from) => {
                self.collect_if_due()?;
                frame.set(to, object_in(from).map_or(NameId::NONE, |object| self.intern_object_name(object)));
                return Ok(());
            }
            ObjectOp::New { outer, name, class, template } => {
                self.collect_if_due()?;
                let name = name.map(|name| self.intern(&frame.get::<Text>(name).chars().to_str()));
                let name = name.filter(|&name| name != NameId::NONE);
                match object_in(class).and_then(ObjectPtr::as_class) {
                    Some(class) => {
                        self.new_checked(class, outer.and_then(object_in), name, template.and_then(object_in))?
                    }
                    None => self.warn(Cause::AccessedNone, "Accessed None: new has no class").map(|()| None)?,
                }
            }
            ObjectOp::Subobject { class, name, outer } => self.subobject(class, name, object_in(outer))?,
            ObjectOp::Cast(from, target) => object_in(from).filter(|&object| self.is_of_type(object, target)),
        };
        frame.set(to, object);
        Ok(())
    }

    /// Whether a variable of this object or class type can hold the object.
    pub(super) fn is_of_type(&self, object: ObjectPtr, target: Base) -> bool {
        match target {
            Base::Object(class) => self.schema.is_a(object.class(), class),
            Base::Class(limit) => object.as_class().is_some_and(|class| self.schema.is_a(class, limit)),
            _ => false,
        }
    }

    pub(super) fn object_name(&self, object: ObjectPtr) -> Cow<'_, str> {
        let package = &self.schema.package;
        let class_name = &package[package[object.class()].name];
        match object.identity() {
            Identity::Numbered(number) => format!("{class_name}_{number}").into(),
            Identity::Defaults => format!("Default__{class_name}").into(),
            Identity::Named(name) => self.name_text(name).into(),
            Identity::Class(class) => package[package[class].name].into(),
            Identity::Enum(id) => package[package[id].name].into(),
        }
    }

    pub(super) fn intern_object_name(&mut self, object: ObjectPtr) -> NameId {
        match object.identity() {
            Identity::Named(name) => name,
            Identity::Class(class) => self.schema.package[class].name,
            _ => {
                let text = self.object_name(object).into_owned();
                self.intern(&text)
            }
        }
    }

    /// An outer is always older than its object, so the chain ends.
    pub(super) fn path_name(&self, object: ObjectPtr) -> String {
        let mut names: Vec<_> =
            std::iter::successors(Some(object), |it| it.outer()).map(|it| self.object_name(it)).collect();
        names.reverse();
        names.join(".")
    }
}
