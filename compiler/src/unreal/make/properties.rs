//! Variables, members, parameters and locals, which the engine all calls properties.

use super::{Maker, PUBLIC};
use crate::limits::with_stack;
use crate::model::Ty;
use crate::source::Span;
use crate::syntax::{Declaration, Declarator, Modifiers, TypeExpr, TypeKind, Variables, sym};
use usc_format::package::{Base, ClassFlags, ClassId, FieldId, Shape, StructId, Type};
use usc_unreal::flags::property::*;
use usc_unreal::flags::{self, object};
use usc_unreal::{Body, Engine, Export, Field, FieldKind, Property, PropertyKind, Reference};

/// Not a flag of the engine's: the property holds an object that is copied for each owner.
pub const HOLDS_INSTANCED: u64 = 1 << 63;

/// The flags that a class takes note of, even in the members of a variable's struct.
const OF_CLASS: u64 = LOCALIZED | CROSS_LEVEL | HOLDS_INSTANCED;

/// A property as the source has it.
#[derive(Clone, Copy)]
pub struct Declared<'d> {
    pub class: ClassId,
    pub name: &'d str,
    pub span: Span,
    pub ty: Ty,
    pub written: Option<&'d TypeExpr>,
    pub declarator: Option<&'d Declarator>,
    /// Those that its modifiers and its place give it.
    pub flags: u64,
    /// Whether it belongs to a function or a state.
    pub is_local: bool,
}

impl<'d> Declared<'d> {
    pub fn local(class: ClassId, name: &'d str, span: Span, ty: Ty, flags: u64) -> Declared<'d> {
        Declared { class, name, span, ty, written: None, declarator: None, flags, is_local: true }
    }
}

/// 1, unless it is a static array.
pub fn length_of(ty: Ty) -> u32 {
    match ty.known().map(|ty| ty.shape) {
        Some(Shape::Fixed(length)) => length,
        _ => 1,
    }
}

pub fn field_export(object: Reference, flags: u64, parent: Reference, kind: FieldKind) -> Export {
    Export::new(object, flags, Body::Field(Field { parent, next: Reference::NONE, kind }))
}

pub fn property_of(export: &mut Export) -> Option<&mut Property> {
    match &mut export.body {
        Body::Field(Field { kind: FieldKind::Property(property), .. }) => Some(property),
        _ => None,
    }
}

impl<'a> Maker<'a> {
    pub fn flags_of_words<Bits>(&self, table: &[flags::Modifier<Bits>], class: ClassId, modifiers: &Modifiers) -> Bits
    where
        Bits: Copy + Default + std::ops::BitOr<Output = Bits>,
    {
        let words = modifiers.words().map(|word| self.model.spelling(class, word.span));
        words.fold(Bits::default(), |bits, word| bits | flags::of_word(table, word, self.engine))
    }

    /// One name of a `var` line. `struct_flags` are those of the struct that the line is in.
    pub fn declared(
        &self,
        class: ClassId,
        line: &'a Variables,
        declarator: &'a Declarator,
        struct_flags: u32,
    ) -> Declared<'a> {
        let model = self.model;
        let mut flags = self.flags_of_words(MODIFIERS, class, &line.modifiers);
        if let TypeKind::Array(_, modifiers) = &line.ty.kind {
            flags |= self.flags_of_words(MODIFIERS, class, modifiers);
        }
        if line.categories.is_some() {
            flags |= EDITABLE;
        }
        if self.engine == Engine::Ue1 && !model[class].flags.contains(ClassFlags::NATIVE) {
            flags &= !NATIVE;
        }
        if self.is_ue3() && struct_flags & flags::structure::TRANSIENT != 0 {
            flags |= INIT;
        }
        let ty = model.resolve_variable_type(class, &line.ty, declarator.length.as_deref()).map_or(Ty::Unknown, Ty::Of);
        let (name, span) = (model.spelling(class, declarator.name.span), declarator.name.span);
        Declared {
            class,
            name,
            span,
            ty,
            written: Some(&line.ty),
            declarator: Some(declarator),
            flags,
            is_local: false,
        }
    }

    /// With [`OF_CLASS`] from the members of its struct.
    pub fn field_flags(&mut self, id: FieldId) -> u64 {
        if let Some(&flags) = self.known.field_flags.get(&id) {
            return flags;
        }
        let model = self.model;
        let field = &model[id];
        let flags = match model.syntax_of(&field.name) {
            Some(Declaration::Variable(line, declarator)) => {
                let declared = self.declared(field.class, line, declarator, 0);
                let (flags, element) = self.linked_flags(declared);
                let is_instanced = (flags | element) & (EDIT_INLINE | EXPORT | COMPONENT) == EDIT_INLINE | EXPORT;
                let of_members = match field.ty.known() {
                    Some(Type { base: Base::Struct(id), .. }) if self.engine > Engine::Ue1 => {
                        self.flags_of_members(id) & OF_CLASS
                    }
                    _ => 0,
                };
                flags | of_members | if is_instanced { HOLDS_INSTANCED } else { 0 }
            }
            _ => NEEDS_CONSTRUCTOR,
        };
        self.known.field_flags.insert(id, flags);
        flags
    }

    /// Those that any member of the struct has, and that matter to its holder.
    pub fn flags_of_members(&mut self, id: StructId) -> u64 {
        if let Some(&flags) = self.known.member_flags.get(&id) {
            return flags;
        }
        // A struct can hold an array of itself.
        self.known.member_flags.insert(id, 0);
        let declared = &self.model[id];
        let flags = with_stack(|| {
            let inherited = declared.parent.map_or(0, |parent| self.flags_of_members(parent));
            declared.fields.iter().fold(inherited, |flags, &field| flags | self.field_flags(field))
        }) & (NEEDS_CONSTRUCTOR | COMPONENT | OF_CLASS);
        self.known.member_flags.insert(id, flags);
        flags
    }

    /// Whether a package holds its default.
    pub fn is_saved(&mut self, id: FieldId) -> bool {
        self.field_flags(id) & unsaved(self.engine) == 0
            && !matches!(self.paths.kind_of_field(id), PropertyKind::Pointer | PropertyKind::Map)
    }

    /// Its flags with those that follow from its type, and those of its elements if it is a dynamic array.
    fn linked_flags(&mut self, declared: Declared<'_>) -> (u64, u64) {
        let Some(item) = declared.ty.item() else { return (self.flags_of_single(declared), 0) };
        let passed = declared.flags & of_elements(self.engine);
        let element = self.flags_of_single(Declared { ty: item.into(), flags: passed, ..declared });
        let constructor = if declared.flags & NATIVE == 0 { NEEDS_CONSTRUCTOR } else { 0 };
        (declared.flags | constructor | element & COMPONENT, element)
    }

    fn flags_of_single(&mut self, declared: Declared<'_>) -> u64 {
        let mut flags = declared.flags;
        let kind = self.paths.kind(declared.ty, declared.written);
        if kind == PropertyKind::Pointer && self.engine == Engine::Ue2 {
            flags |= TRANSIENT;
        }
        let mut needs_constructor = matches!(kind, PropertyKind::Str | PropertyKind::Delegate);
        match declared.ty.known().map(|ty| ty.base) {
            Some(Base::Struct(id)) => {
                let of_members = self.flags_of_members(id);
                needs_constructor = of_members & NEEDS_CONSTRUCTOR != 0;
                flags |= if declared.is_local { 0 } else { of_members & COMPONENT };
            }
            Some(Base::Object(_)) if kind == PropertyKind::Component => {
                flags |= if declared.is_local { EDIT_INLINE } else { EDIT_INLINE | EXPORT | COMPONENT };
            }
            Some(Base::Object(class)) => {
                needs_constructor = flags & (EDIT_INLINE | EXPORT) == EDIT_INLINE | EXPORT;
                if self.engine == Engine::Ue2 && self.stated_flags(class) & flags::class::INSTANCED != 0 {
                    flags |= EDIT_INLINE | EXPORT;
                }
            }
            _ => {}
        }
        flags | if needs_constructor && flags & NATIVE == 0 { NEEDS_CONSTRUCTOR } else { 0 }
    }

    /// The export of a property of `outer`. That of its elements is added to the package.
    pub fn property(&mut self, outer: &Reference, declared: Declared<'_>) -> Export {
        let (flags, element_flags) = self.linked_flags(declared);
        let (object, mut property) = self.typed_property(outer, declared, flags);
        if let Some(item) = declared.ty.item() {
            let (element, typed) =
                self.typed_property(&object, Declared { ty: item.into(), ..declared }, element_flags);
            property.target = element.clone();
            self.export(field_export(element, PUBLIC, Reference::NONE, FieldKind::Property(typed)));
        }
        if property.target == *outer && property.kind == PropertyKind::Struct {
            property.flags &= !NEEDS_CONSTRUCTOR;
        }
        let model = self.model;
        let length = declared.declarator.and_then(|declarator| declarator.length.as_deref());
        if let Some(id) =
            length.and_then(|length| self.enum_of_length(declared.class, length)).filter(|_| self.is_ue3())
        {
            property.length_enum = self.paths.enumeration(id);
        }
        let tooltip = declared.declarator.and_then(|declarator| declarator.annotations.as_ref()?.description);
        if let Some(tooltip) = tooltip.filter(|_| self.engine == Engine::Ue2) {
            property.flags |= HAS_TOOLTIP;
            // The parts between quotes, of several strings in a row.
            let lines = model.spelling(declared.class, tooltip).split('"').step_by(2);
            property.tooltip = lines.flat_map(|line| [line, "\n"]).collect();
        }
        field_export(object, PUBLIC, Reference::NONE, FieldKind::Property(property))
    }

    /// For `[E]`, `[E.EnumCount]` and `[E_MAX]`.
    fn enum_of_length(&self, class: ClassId, length: &crate::syntax::Expr) -> Option<usc_format::package::EnumId> {
        let name = match &length.kind {
            crate::syntax::ExprKind::Member(owner, word) if word.symbol == sym::ENUMCOUNT => owner.last_name()?,
            _ => length.last_name()?,
        };
        self.model.find_enum(class, name.symbol).or_else(|| Some(self.model.find_enum_value(class, name.symbol)?.0))
    }

    fn typed_property(&mut self, outer: &Reference, declared: Declared<'_>, flags: u64) -> (Reference, Property) {
        let Declared { class, span, ty, .. } = declared;
        let kind = self.paths.kind(ty, declared.written);
        let (target, limit) = match ty.known().map(|ty| ty.base).filter(|_| kind != PropertyKind::Array) {
            Some(Base::Enum(id)) => (self.paths.enumeration(id), Reference::NONE),
            Some(Base::Struct(id)) => {
                self.use_class(self.model[id].class, class, span);
                (self.paths.structure(id, class), Reference::NONE)
            }
            Some(Base::Object(target)) => (self.use_class(target, class, span), Reference::NONE),
            Some(Base::Class(limit)) => (Reference::class("Core", "Class"), self.use_class(limit, class, span)),
            Some(Base::Delegate(function)) => {
                // The model has the types of an interface's function for one that implements it.
                let written = declared.written.and_then(|written| self.model.resolve_type(class, written).ok());
                let function = self.paths.function(if let Some(Type { base: Base::Delegate(own), .. }) = written {
                    own
                } else {
                    function
                });
                (function.clone(), function)
            }
            _ => (Reference::NONE, Reference::NONE),
        };
        let property = Property { kind, length: length_of(ty), flags, target, limit, ..Property::default() };
        (outer.child(declared.name, "Core", kind.class_name()), property)
    }

    /// The export of one name of a `var` line.
    pub fn variable(&mut self, outer: &Reference, line: &'a Variables, declared: Declared<'a>) -> Export {
        let mut export = self.property(outer, declared);
        let visibility = line.modifiers.words().rev().find(|word| {
            matches!(word.symbol, sym::PUBLIC | sym::PRIVATE | sym::PROTECTED | sym::PRIVATEWRITE | sym::PROTECTEDWRITE)
        });
        export.flags = match visibility.map(|word| word.symbol) {
            Some(sym::PRIVATE) if self.engine == Engine::Ue1 && declared.ty.item().is_some() => PUBLIC,
            Some(sym::PRIVATE) if self.engine == Engine::Ue2 => object::LOAD_EVERYWHERE | object::PRIVATE,
            Some(sym::PRIVATE) => object::LOAD_EVERYWHERE,
            Some(sym::PROTECTED) => PUBLIC | object::protected(self.engine),
            _ => PUBLIC,
        };
        if let Some(property) = property_of(&mut export).filter(|property| property.flags & EDITABLE != 0) {
            let named =
                Vec::from_iter(line.categories.iter().flatten().map(|&span| self.model.spelling(declared.class, span)));
            property.category = if named.is_empty() { outer.name().clone() } else { named.join(",").as_str().into() };
        }
        export
    }
}
