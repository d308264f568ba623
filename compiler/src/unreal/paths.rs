//! The path and the class that the engine gives each declaration.

use crate::dialect::Dialect;
use crate::model::{Fixity, Model, Name, Ty, Version};
use crate::syntax::{Member, Symbol, TypeExpr, TypeKind, sym};
use usc_format::package::*;
use usc_unreal::{Engine, PropertyKind, Reference};

const DEFAULT_OBJECT: &str = "Default__";

pub fn engine_of(dialect: Dialect) -> Engine {
    match dialect.generation() {
        Generation::Ue1 => Engine::Ue1,
        Generation::Ue2 => Engine::Ue2,
        _ => Engine::Ue3,
    }
}

/// UE3 keeps a class's defaults in an object of their own.
pub fn default_object(class: &Reference) -> Reference {
    class.outer().child_of_class(format!("{DEFAULT_OBJECT}{}", class.name()).as_str(), class)
}

/// The class whose defaults make this object, if any do.
pub fn class_with_subobject(object: &Reference) -> Option<Reference> {
    object.outer().and_outers().find_map(|outer| match outer.name().strip_prefix(DEFAULT_OBJECT) {
        Some(class) if outer.class_name().is(class) => Some(outer.its_class()),
        _ => outer.is_core("Class").then(|| outer.clone()),
    })
}

/// The variable that a `delegate` declares.
pub fn delegate_variable(function: &str) -> String {
    format!("__{function}__Delegate")
}

pub fn struct_class(engine: Engine) -> &'static str {
    if engine == Engine::Ue3 { "ScriptStruct" } else { "Struct" }
}

/// The type that a line declares, or that of its elements.
pub fn innermost(ty: &TypeExpr) -> &TypeExpr {
    match &ty.kind {
        TypeKind::Array(element, _) => innermost(element),
        _ => ty,
    }
}

pub fn declared_type(member: &Member) -> Option<&TypeExpr> {
    match member {
        Member::Variables(variables) => Some(innermost(&variables.ty)),
        Member::Type(ty) => Some(innermost(ty)),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Paths<'a> {
    pub model: &'a Model,
    pub engine: Engine,
}

impl Paths<'_> {
    pub fn class(self, id: ClassId) -> Reference {
        Reference::class(self.model[id].package.as_str(), &*self.model[id].name.text)
    }

    /// The class of the program that a package means.
    pub fn find_class(self, package: &str, name: &str) -> Option<ClassId> {
        let namesakes = self.model.scopes.all_classes.get(&self.model.symbols.get(name)?)?;
        namesakes.iter().copied().find(|&class| self.model[class].package.eq_ignore_ascii_case(package))
    }

    pub fn class_of(self, object: &Reference) -> Option<ClassId> {
        self.find_class(object.class_package(), object.class_name())
    }

    /// Whether it is one that UE3 copies for each object that has it.
    pub fn is_component(self, class: ClassId) -> bool {
        let is_root = |class: ClassId| self.model[class].name.symbol == sym::COMPONENT && self.model[class].depth == 1;
        self.engine == Engine::Ue3 && self.model.lineage(class).any(is_root)
    }

    /// Like structs of one name are one type in the model. `from` says whose is meant, if it has one of its own.
    pub fn structure(self, id: StructId, from: ClassId) -> Reference {
        let declared = &self.model[id];
        let may_have_twin = declared.plain_members.is_some() && !self.model.descends(from, declared.class);
        let mut homes = self.model.lineage(from).filter(|_| may_have_twin).chain([declared.class]);
        let outer = homes.find_map(|class| self.outer_of_type(class, declared.name.symbol));
        outer.unwrap_or_else(|| self.class(declared.class)).child(
            &*declared.name.text,
            "Core",
            struct_class(self.engine),
        )
    }

    pub fn enumeration(self, id: EnumId) -> Reference {
        let (name, class): (&Name, _) = (&self.model[id].name, self.model[id].class);
        self.outer_of_type(class, name.symbol).unwrap_or_else(|| self.class(class)).child(&*name.text, "Core", "Enum")
    }

    fn outer_of_type(self, class: ClassId, name: Symbol) -> Option<Reference> {
        let mut waiting = vec![(self.class(class), &self.model.unit(class).tree.members)];
        while let Some((outer, members)) = waiting.pop() {
            for ty in members.iter().filter_map(declared_type) {
                match &ty.kind {
                    TypeKind::Enum(declared) if declared.name.symbol == name => return Some(outer),
                    TypeKind::Struct(declared) if declared.name.symbol == name => return Some(outer),
                    TypeKind::Struct(declared)
                        if declared.members.iter().filter_map(declared_type).any(is_declaration) =>
                    {
                        let spelt = self.model.spelling(class, declared.name.span);
                        waiting.push((outer.child(spelt, "Core", struct_class(self.engine)), &declared.members));
                    }
                    _ => {}
                }
            }
        }
        None
    }

    pub fn state(self, id: StateId) -> Reference {
        self.class(self.model[id].class).child(&*self.model[id].name.text, "Core", "State")
    }

    pub fn function(self, id: FunctionId) -> Reference {
        let function = &self.model[id];
        let outer = function.state.map_or_else(|| self.class(function.class), |state| self.state(state));
        outer.child(self.function_name(id).as_str(), "Core", "Function")
    }

    pub fn version(self, version: Version) -> Reference {
        match version.stand_in {
            Some(state) => self.state(state).child(&*self.model[version.function].name.text, "Core", "Function"),
            None => self.function(version.function),
        }
    }

    /// An operator is named after its symbol and its operands, as in `Add_IntInt`.
    pub fn function_name(self, id: FunctionId) -> String {
        let function = &self.model[id];
        let Some(fixity) = Fixity::of(function.kind) else { return function.name.to_string() };
        let mut name = String::new();
        for character in function.name.text.chars() {
            match SYMBOL_NAMES.iter().find(|&&(symbol, _)| symbol == character) {
                Some((_, word)) => name += word,
                None => name.push(character),
            }
        }
        name += if fixity == Fixity::Prefix { "_Pre" } else { "_" };
        for base in function.parameters.iter().filter_map(|parameter| Some(parameter.ty.known()?.base)) {
            name += match base {
                Base::Object(class) => &self.model[class].name.text,
                Base::Struct(id) => &self.model[id].name.text,
                _ => self.kind_of_base(base).class_name().trim_end_matches("Property"),
            };
        }
        name
    }

    pub fn field(self, id: FieldId, from: ClassId) -> Reference {
        let field = &self.model[id];
        let outer = match field.owner {
            Owner::Class(class) => self.class(class),
            Owner::Struct(owner) => self.structure(owner, from),
        };
        let name = if field.is_of_delegate { delegate_variable(&field.name.text) } else { field.name.to_string() };
        outer.child(name.as_str(), "Core", self.kind_of_field(id).class_name())
    }

    pub fn kind_of_field(self, id: FieldId) -> PropertyKind {
        let written = self.model.field_syntax(id).map(|(ty, _)| ty);
        self.kind(self.model[id].ty, written)
    }

    /// The model takes maps and pointers for ints, so only the type as it is `written` tells them apart.
    pub fn kind(self, ty: Ty, written: Option<&TypeExpr>) -> PropertyKind {
        let Some(ty) = ty.known() else { return PropertyKind::Int };
        match (ty.shape, ty.base, written.map(|written| &innermost(written).kind)) {
            (Shape::Dynamic, ..) => PropertyKind::Array,
            (_, _, Some(TypeKind::Map(_))) => PropertyKind::Map,
            (_, Base::Int, Some(TypeKind::Named(path))) if path.name.symbol == sym::POINTER => PropertyKind::Pointer,
            (_, base, _) => self.kind_of_base(base),
        }
    }

    fn kind_of_base(self, base: Base) -> PropertyKind {
        match base {
            Base::Bool => PropertyKind::Bool,
            Base::Byte | Base::Enum(_) => PropertyKind::Byte,
            Base::Int64 | Base::Double | Base::Array(_) | Base::Map(_) => unreachable!("no engine has this type"),
            Base::Int => PropertyKind::Int,
            Base::Float => PropertyKind::Float,
            Base::String => PropertyKind::Str,
            Base::Name => PropertyKind::Name,
            Base::Struct(_) => PropertyKind::Struct,
            Base::Class(_) => PropertyKind::Class,
            Base::Delegate(_) => PropertyKind::Delegate,
            Base::Object(class) if self.model[class].is_interface() => PropertyKind::Interface,
            Base::Object(class) if self.is_component(class) => PropertyKind::Component,
            Base::Object(_) => PropertyKind::Object,
        }
    }
}

fn is_declaration(ty: &TypeExpr) -> bool {
    matches!(ty.kind, TypeKind::Enum(_) | TypeKind::Struct(_))
}

const SYMBOL_NAMES: [(char, &str); 19] = [
    ('+', "Add"),
    ('-', "Subtract"),
    ('*', "Multiply"),
    ('/', "Divide"),
    ('%', "Percent"),
    ('!', "Not"),
    ('=', "Equal"),
    ('<', "Less"),
    ('>', "Greater"),
    ('&', "And"),
    ('|', "Or"),
    ('^', "Xor"),
    ('~', "Complement"),
    ('$', "Concat"),
    ('@', "At"),
    ('#', "Pound"),
    (':', "Colon"),
    ('?', "Question"),
    ('\\', "Backslash"),
];
