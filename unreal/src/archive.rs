//! The layout of each declaration, stated once for both reading and writing.

use crate::code::Code;
use crate::engine::{Engine, Version};
use crate::error::Result;
use crate::flags;
use crate::objects::*;
use crate::reference::{Name, Reference};
use crate::values::Tag;
use byteorder::{ByteOrder, LittleEndian};

/// A reader fills in each value, and a writer leaves it as it is.
pub trait Archive {
    fn version(&self) -> Version;
    fn bytes(&mut self, bytes: &mut [u8]) -> Result<()>;
    fn count(&mut self, count: &mut usize) -> Result<()>;
    fn name(&mut self, name: &mut Name) -> Result<()>;
    fn reference(&mut self, reference: &mut Reference) -> Result<()>;
    fn text(&mut self, text: &mut String) -> Result<()>;
    fn code(&mut self, code: &mut Code) -> Result<()>;
    /// `owner` is the class or the struct that declares their variables.
    fn tags(&mut self, tags: &mut Vec<Tag>, owner: &Reference) -> Result<()>;
    /// In UE3, an object's number in its package.
    fn net_index(&mut self) -> Result<()>;
}

impl dyn Archive + '_ {
    /// The low `width` bytes of a number.
    fn number<N: Copy + Into<u64> + TryFrom<u64>>(&mut self, number: &mut N, width: usize) -> Result<()> {
        let mut bytes = [0; 8];
        LittleEndian::write_u64(&mut bytes, (*number).into());
        self.bytes(&mut bytes[..width])?;
        *number = N::try_from(LittleEndian::read_u64(&bytes)).unwrap_or(*number);
        Ok(())
    }

    fn whole<N: Copy + Into<u64> + TryFrom<u64>>(&mut self, number: &mut N) -> Result<()> {
        self.number(number, size_of::<N>())
    }

    fn int(&mut self, int: &mut i32) -> Result<()> {
        let mut bits = int.cast_unsigned();
        self.whole(&mut bits)?;
        *int = bits.cast_signed();
        Ok(())
    }

    fn list<T: Default>(&mut self, items: &mut Vec<T>, each: fn(&mut Self, &mut T) -> Result<()>) -> Result<()> {
        let mut count = items.len();
        self.count(&mut count)?;
        for index in 0..count {
            if index == items.len() {
                items.push(T::default());
            }
            each(self, &mut items[index])?;
        }
        Ok(())
    }

    fn names(&mut self, names: &mut Vec<Name>) -> Result<()> {
        self.list(names, Self::name)
    }

    fn named_objects(&mut self, pairs: &mut Vec<(Name, Reference)>) -> Result<()> {
        self.list(pairs, |archive, (name, object)| archive.name(name).and_then(|()| archive.reference(object)))
    }

    pub fn text_buffer(&mut self, text: &mut String) -> Result<()> {
        self.net_index()?;
        self.tags(&mut Vec::new(), &Reference::NONE)?;
        // The editor's cursor and scroll position.
        self.bytes(&mut [0; 8])?;
        self.text(text)
    }

    /// All but its data.
    pub fn instance(&mut self, instance: &mut Instance, class: &Reference) -> Result<()> {
        if let Some(template) = &mut instance.template {
            if let Some(samples) = &mut template.shadow_map {
                self.list(samples, Self::whole)?;
            }
            self.reference(&mut template.owner_class)?;
            if let Some(name) = &mut template.name {
                self.name(name)?;
            }
        }
        self.net_index()?;
        self.tags(&mut instance.tags, class)
    }

    pub fn field(&mut self, field: &mut Field, object: &Reference) -> Result<()> {
        let is_ue3 = self.version().is_ue3();
        self.net_index()?;
        if !matches!(field.kind, FieldKind::Class(..)) {
            self.tags(&mut Vec::new(), &Reference::NONE)?;
        }
        if !is_ue3 {
            self.reference(&mut field.parent)?;
        }
        self.reference(&mut field.next)?;
        if is_ue3 && field.scope().is_some() {
            self.reference(&mut field.parent)?;
        }
        match &mut field.kind {
            FieldKind::Const(value) => self.text(value),
            FieldKind::Enum(values) => self.names(values),
            FieldKind::Property(property) => self.property(property),
            FieldKind::Struct(scope, defaults) => {
                self.scope(scope)?;
                if is_ue3 {
                    self.whole(&mut scope.flags)?;
                    self.tags(defaults, object)?;
                }
                Ok(())
            }
            FieldKind::Function(scope, function) => {
                self.scope(scope)?;
                self.function(function)?;
                if is_ue3 { self.name(&mut scope.friendly_name) } else { Ok(()) }
            }
            FieldKind::State(scope, state) => self.scope(scope).and_then(|()| self.state(state)),
            FieldKind::Class(scope, state, class) => {
                self.scope(scope)?;
                self.state(state)?;
                if is_ue3 { self.class_of_ue3(class) } else { self.older_class(class, object) }
            }
        }
    }

    fn property(&mut self, property: &mut Property) -> Result<()> {
        use PropertyKind::*;
        let engine = self.version().engine;
        self.whole(&mut property.length)?;
        self.number(&mut property.flags, if engine == Engine::Ue3 { 8 } else { 4 })?;
        self.name(&mut property.category)?;
        if engine == Engine::Ue3 {
            self.reference(&mut property.length_enum)?;
        }
        if property.flags & flags::property::NET != 0 {
            self.whole(&mut property.condition)?;
        }
        if engine == Engine::Ue2 && property.flags & flags::property::HAS_TOOLTIP != 0 {
            self.text(&mut property.tooltip)?;
        }
        let references = match property.kind {
            Int | Bool | Float | Name | Str | Pointer => 0,
            Byte | Object | Component | Interface | Struct | Array => 1,
            Class | Map => 2,
            Delegate => 1 + usize::from(engine == Engine::Ue3),
        };
        [&mut property.target, &mut property.limit].into_iter().take(references).try_for_each(|it| self.reference(it))
    }

    fn scope(&mut self, scope: &mut Scope) -> Result<()> {
        let version = self.version();
        self.reference(&mut scope.source)?;
        self.reference(&mut scope.first_child)?;
        if version.is_ue3() {
            self.reference(&mut scope.cpp_text)?;
        } else {
            self.name(&mut scope.friendly_name)?;
        }
        if version.has_flags_on_every_struct() {
            self.whole(&mut scope.flags)?;
        }
        self.int(&mut scope.line)?;
        self.int(&mut scope.position)?;
        self.code(&mut scope.code)
    }

    fn function(&mut self, function: &mut Function) -> Result<()> {
        self.whole(&mut function.number)?;
        self.whole(&mut function.precedence)?;
        self.whole(&mut function.flags)?;
        if function.flags & flags::function::NET != 0 { self.whole(&mut function.condition) } else { Ok(()) }
    }

    fn state(&mut self, state: &mut State) -> Result<()> {
        let is_ue3 = self.version().is_ue3();
        self.number(&mut state.probes, if is_ue3 { 4 } else { 8 })?;
        if !is_ue3 {
            self.whole(&mut state.heeded)?;
        }
        self.whole(&mut state.labels)?;
        self.whole(&mut state.flags)?;
        if is_ue3 { self.named_objects(&mut state.functions) } else { Ok(()) }
    }

    fn older_class(&mut self, class: &mut Class, object: &Reference) -> Result<()> {
        self.whole(&mut class.flags)?;
        class.guid.iter_mut().try_for_each(|part| self.whole(part))?;
        self.list(&mut class.dependencies, |archive, dependency| {
            archive.reference(&mut dependency.class)?;
            archive.whole(&mut dependency.is_deep)?;
            archive.whole(&mut dependency.source_checksum)
        })?;
        self.names(&mut class.package_imports)?;
        self.reference(&mut class.within)?;
        self.name(&mut class.config)?;
        if self.version().engine == Engine::Ue2 {
            self.names(&mut class.hidden_categories)?;
        }
        self.tags(&mut class.defaults, object)
    }

    fn class_of_ue3(&mut self, class: &mut Class) -> Result<()> {
        self.whole(&mut class.flags)?;
        self.reference(&mut class.within)?;
        self.name(&mut class.config)?;
        self.named_objects(&mut class.components)?;
        self.list(&mut class.interfaces, |archive, (interface, table)| {
            archive.reference(interface).and_then(|()| archive.reference(table))
        })?;
        self.names(&mut class.unsorted_categories)?;
        self.names(&mut class.hidden_categories)?;
        self.names(&mut class.expanded_categories)?;
        self.names(&mut class.collapsed_categories)?;
        self.whole(&mut class.forces_script_order)?;
        self.names(&mut class.groups)?;
        self.text(&mut class.header_file)?;
        self.name(&mut class.dll)?;
        self.reference(&mut class.default_object)
    }
}

/// An empty declaration of the object's class, if that is a class of declarations.
pub fn empty_field(object: &Reference) -> Option<Field> {
    if !object.class_package().is("Core") {
        return None;
    }
    let kind = match object.class_name().to_ascii_lowercase().as_str() {
        "const" => FieldKind::Const(String::new()),
        "enum" => FieldKind::Enum(Vec::new()),
        "struct" | "scriptstruct" => FieldKind::Struct(Scope::default(), Vec::new()),
        "function" => FieldKind::Function(Scope::default(), Function::default()),
        "state" => FieldKind::State(Scope::default(), State::default()),
        "class" => FieldKind::Class(Scope::default(), State::default(), Box::default()),
        other => FieldKind::Property(Property { kind: PropertyKind::named(other)?, ..Property::default() }),
    };
    Some(Field { parent: Reference::NONE, next: Reference::NONE, kind })
}
