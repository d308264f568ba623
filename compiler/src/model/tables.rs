//! The tables of a whole program, and the plain questions about them.

use super::build_order::BuildOrder;
use super::entities::*;
use super::inherited::Inherited;
use super::kinds::KindInfo;
use super::sources::ClassSource;
use crate::import::KnownAssets;
use crate::limits::MOST_CANDIDATES;
use crate::syntax::{Symbol, Symbols};
use rustc_hash::{FxHashMap, FxHashSet};
use std::iter::successors;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use usc_format::ConstantTable;
use usc_format::package::*;

/// Classes are numbered in preorder, so the root comes first.
pub const ROOT: ClassId = ClassId(0);

/// Every declaration, under the number that it has in the package.
#[derive(Clone, Default)]
pub struct Declared {
    pub classes: Vec<ClassInfo>,
    pub structs: Vec<StructInfo>,
    pub enums: Vec<EnumInfo>,
    pub fields: Vec<FieldInfo>,
    pub consts: Vec<ConstInfo>,
    pub functions: Vec<FunctionInfo>,
    pub states: Vec<StateInfo>,
}

/// The declarations by name. Structs, enums and enum values are also visible outside their class.
#[derive(Clone, Default)]
pub struct Scopes {
    pub variables: Inherited<Symbol, Variable>,
    /// By state, then by name.
    pub functions: Inherited<(Option<Symbol>, Symbol), FunctionId>,
    pub states: Inherited<Symbol, StateId>,
    pub types: Inherited<Symbol, Base>,
    pub enum_values: Inherited<Symbol, (EnumId, u8)>,
    /// The class of each `Begin Object`, by its name in lower case.
    pub subobjects: Inherited<String, ClassId>,
    pub struct_members: FxHashMap<(StructId, Symbol), FieldId>,
    pub struct_functions: FxHashMap<(StructId, Symbol), FunctionId>,
    pub operators: FxHashMap<(Symbol, Fixity), Vec<FunctionId>>,
    /// In lower case.
    pub packages: FxHashSet<String>,
    pub build_order: BuildOrder,
    /// The classes, in order, whose state code has each label.
    pub labels: FxHashMap<Symbol, Vec<ClassId>>,
    pub all_classes: FxHashMap<Symbol, Vec<ClassId>>,
    pub all_types: FxHashMap<Symbol, Vec<Base>>,
    pub all_enum_values: FxHashMap<Symbol, (EnumId, u8)>,
    pub all_consts: FxHashMap<Symbol, usize>,
    pub all_delegates: FxHashMap<Symbol, FunctionId>,
    /// The variables whose type is `map`.
    pub maps: FxHashSet<FieldId>,
    /// Words in declarations that could not be parsed. That one of them is unknown is no news.
    pub doubtful: FxHashSet<Symbol>,
}

/// Tables that the clones of a model share until one changes them.
#[derive(Clone, Default)]
pub struct CopyOnWrite<T>(Arc<T>);

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for CopyOnWrite<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

#[derive(Clone)]
pub struct Model {
    pub symbols: Symbols,
    pub table: ConstantTable,
    pub assets: Arc<KnownAssets>,
    pub declared: CopyOnWrite<Declared>,
    pub scopes: CopyOnWrite<Scopes>,
    /// For each class. Only checking a class's own bodies and pointing at its text need one.
    pub sources: Vec<Option<Arc<ClassSource>>>,
    /// `Core.Class`, of which classes are objects.
    pub class_of_classes: ClassId,
    /// Each constant kind by its opcode, or why it cannot be used unless that is already reported.
    pub kinds: FxHashMap<u8, Result<KindInfo, Option<String>>>,
}

macro_rules! tables {
    ($($id:ty => $table:ident: $entry:ident),*) => {$(
        impl std::ops::Index<$id> for Model {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.declared.$table[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for Model {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.declared.$table[id.index()]
            }
        }
    )*};
}

tables!(
    ClassId => classes: ClassInfo,
    StructId => structs: StructInfo,
    EnumId => enums: EnumInfo,
    FieldId => fields: FieldInfo,
    FunctionId => functions: FunctionInfo,
    StateId => states: StateInfo
);

impl Model {
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.declared.classes.len() as u32).map(ClassId)
    }

    pub fn descends(&self, class: ClassId, ancestor: ClassId) -> bool {
        self[ancestor].family.contains(&class.0)
    }

    /// Whether the class descends from `target` or implements it.
    pub fn is_a(&self, class: ClassId, target: ClassId) -> bool {
        self.descends(class, target) || self[class].all_interfaces.iter().any(|&own| self.descends(own, target))
    }

    pub fn is_actor(&self, class: ClassId) -> bool {
        let mut actors =
            self.symbols.get("Actor").and_then(|it| self.scopes.all_classes.get(&it)).into_iter().flatten();
        actors.any(|&actor| self[actor].package.eq_ignore_ascii_case("Engine") && self.descends(class, actor))
    }

    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        successors(Some(class), |&class| self[class].parent)
    }

    /// The class, the class that it is `within`, and so on. Such a chain can be a circle, so it is cut short.
    pub fn outers(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        const LONGEST: usize = 8;
        successors(Some(class), |&class| self[class].within).take(LONGEST)
    }

    pub fn struct_lineage(&self, id: StructId) -> impl Iterator<Item = StructId> {
        successors(Some(id), |&id| self[id].parent)
    }

    pub fn struct_member(&self, id: StructId, name: Symbol) -> Option<FieldId> {
        self.struct_lineage(id).find_map(|id| self.scopes.struct_members.get(&(id, name)).copied())
    }

    pub fn struct_function(&self, id: StructId, name: Symbol) -> Option<FunctionId> {
        self.struct_lineage(id).find_map(|id| self.scopes.struct_functions.get(&(id, name)).copied())
    }

    /// Those that a misspelt one is compared with.
    pub fn struct_member_names(&self, id: StructId) -> impl Iterator<Item = &str> {
        self.struct_lineage(id)
            .flat_map(|id| &self[id].fields)
            .take(MOST_CANDIDATES)
            .map(|&field| &*self[field].name.text)
    }

    /// Whether code in the class `user` can use a member of the class `owner`.
    pub fn may_use(&self, user: ClassId, visibility: Visibility, owner: ClassId) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Protected => self.outers(user).any(|it| self.descends(it, owner) || self[it].is_incomplete),
            Visibility::Private => user == owner,
        }
    }

    /// Whether an earlier error can explain why the class lacks this name.
    pub fn may_be_hidden(&self, class: ClassId, name: Symbol) -> bool {
        self[class].is_incomplete || self.scopes.doubtful.contains(&name)
    }

    /// The class whose members a value of this type has.
    pub fn class_of(&self, ty: Ty) -> Option<ClassId> {
        match ty.single()? {
            Base::Object(class) => Some(class),
            Base::Class(_) => Some(self.class_of_classes),
            _ => None,
        }
    }

    /// A variable or constant of the class, or of one that it is `within`.
    pub fn find_variable(&self, class: ClassId, name: Symbol) -> Option<Variable> {
        self.outers(class).find_map(|class| self.scopes.variables.get(class, name))
    }

    pub fn variable_name(&self, variable: Variable) -> Option<&Name> {
        match variable {
            Variable::Field(field) => Some(&self[field].name),
            Variable::Const(index) => Some(&self.declared.consts[index].name),
            Variable::Identity(_) => None,
        }
    }

    pub fn class_of_variable(&self, variable: Variable) -> Option<ClassId> {
        match variable {
            Variable::Field(field) => Some(self[field].class),
            Variable::Const(index) => Some(self.declared.consts[index].class),
            Variable::Identity(_) => None,
        }
    }

    /// The name of a struct or enum, and the class that declares it.
    pub fn origin_of_type(&self, base: Base) -> Option<(&Name, ClassId)> {
        match base {
            Base::Struct(id) => Some((&self[id].name, self[id].class)),
            Base::Enum(id) => Some((&self[id].name, self[id].class)),
            _ => None,
        }
    }

    /// The dynamic array of these elements, if there is such a type.
    pub fn array_of(&self, element: Type) -> Option<Type> {
        let base = element.to_base().filter(|base| base.layers().count() <= MAX_TYPE_NESTING)?;
        Some(Type { base, shape: Shape::Dynamic })
    }

    /// The type as a script writes it.
    pub fn describe(&self, ty: impl Into<Ty>) -> String {
        let ty = match ty.into() {
            Ty::Of(ty) => ty,
            Ty::None => return "None".to_owned(),
            Ty::Void => return "no value".to_owned(),
            Ty::Unknown => return "?".to_owned(),
        };
        let base = match ty.base {
            Base::Bool => "bool".to_owned(),
            Base::Byte => "byte".to_owned(),
            Base::Int => "int".to_owned(),
            Base::Float => "float".to_owned(),
            Base::Int64 => "int64".to_owned(),
            Base::Double => "double".to_owned(),
            Base::String => "string".to_owned(),
            Base::Name => "name".to_owned(),
            Base::Enum(id) => self.member_type_name(&self[id].name, self[id].class),
            Base::Struct(id) => self.member_type_name(&self[id].name, self[id].class),
            Base::Object(id) => self.class_name(id),
            Base::Class(ROOT) => "class".to_owned(),
            Base::Class(id) => format!("class<{}>", self.class_name(id)),
            Base::Array(_) => self.describe(ty.base),
            Base::Map(map) => format!("map<{}, {}>", self.describe(map.key()), self.describe(map.value())),
            Base::Delegate(id) => format!("delegate<{}>", self[id].name),
        };
        match ty.shape {
            Shape::Single => base,
            Shape::Dynamic => format!("array<{base}>"),
            Shape::Fixed(length) => format!("{base}[{length}]"),
        }
    }

    /// With its class, if another has a struct or an enum of the same name.
    fn member_type_name(&self, name: &Name, class: ClassId) -> String {
        let is_unique = self.scopes.all_types.get(&name.symbol).is_none_or(|namesakes| namesakes.len() == 1);
        if is_unique { name.to_string() } else { format!("{}.{name}", self[class].name) }
    }

    /// With its package, if another has a class of the same name.
    fn class_name(&self, id: ClassId) -> String {
        let class = &self[id];
        let is_unique = self.scopes.all_classes.get(&class.name.symbol).is_none_or(|namesakes| namesakes.len() == 1);
        if is_unique { class.name.to_string() } else { format!("{}.{}", class.package, class.name) }
    }

    /// Such as `int Heal(out float, name)`.
    pub fn describe_signature(&self, id: FunctionId) -> String {
        let function = &self[id];
        let parameter = |it: &ParameterInfo| {
            format!("{}{}", if it.is(ParameterFlags::OUT) { "out " } else { "" }, self.describe(it.ty))
        };
        let parameters: Vec<_> = function.parameters.iter().map(parameter).collect();
        let result = if function.result == Ty::Void { String::new() } else { self.describe(function.result) + " " };
        format!("{result}{}({})", function.name, parameters.join(", "))
    }
}
