//! Questions that a package answers from its tables alone. They assume that its indexes are in range.

use super::*;
use crate::asset::Asset;
use std::collections::BTreeSet;

impl PackageTables {
    /// The numbers of an enum that have a name, with that name.
    pub fn enum_values(&self, id: EnumId) -> impl Iterator<Item = (u8, NameId)> {
        let has_gaps = self.conventions.is_usc();
        (0..=u8::MAX).zip(self[id].values.iter().copied()).filter(move |&(_, name)| !has_gaps || name != NameId::NONE)
    }

    /// The name of one of those numbers.
    pub fn enum_value_name(&self, id: EnumId, number: u8) -> Option<NameId> {
        let name = *self[id].values.get(usize::from(number))?;
        (name != NameId::NONE || !self.conventions.is_usc()).then_some(name)
    }

    /// The number of the value with this name, in any letter case.
    pub fn enum_value_named(&self, id: EnumId, name: &str) -> Option<u8> {
        self.enum_values(id).find(|&(_, value)| self[value].eq_ignore_ascii_case(name)).map(|(number, _)| number)
    }

    /// Whether the class is that one of the importers' package, or extends it.
    pub fn extends_importers_class(&self, class: ClassId, ancestor: &str) -> bool {
        let mut lineage = self.lineage(class).map(|id| &self[id]);
        lineage.any(|it| self[it.name].eq_ignore_ascii_case(ancestor) && self.is_of_importers(it))
    }

    /// Whether the class is one of those that assets have.
    pub fn is_of_importers(&self, class: &Class) -> bool {
        self[class.package].eq_ignore_ascii_case(Asset::PACKAGE)
    }

    /// The class, then its ancestors.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self[class].parent)
    }

    /// The struct, then those that it extends.
    pub fn struct_lineage(&self, id: StructId) -> impl Iterator<Item = StructId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Whether the class was declared with `interface`.
    #[inline]
    pub fn is_interface(&self, class: ClassId) -> bool {
        self[class].flags.contains(ClassFlags::INTERFACE)
    }

    /// As [`Package::is_mod`].
    pub fn is_mod(&self) -> bool {
        self.classes.iter().any(|class| class.flags.contains(ClassFlags::IMPORTED))
    }

    /// The script packages of the classes that pass the test, in alphabetical order. Any index may be out of range.
    pub fn script_packages(&self, counts: impl Fn(ClassFlags) -> bool) -> Vec<&str> {
        let classes = self.classes.iter().filter(|class| counts(class.flags));
        let names = classes.filter_map(|class| self.names.get(class.package.index()).map(String::as_str));
        Vec::from_iter(BTreeSet::from_iter(names))
    }

    /// The script packages that a mod adds to its game, or all of those of a game.
    pub fn own_packages(&self) -> Vec<&str> {
        self.script_packages(|flags| !flags.intersects(ClassFlags::IMPORTED | ClassFlags::SHARED))
    }

    /// The script packages that a mod uses and does not have.
    pub fn needed_packages(&self) -> Vec<&str> {
        self.script_packages(|flags| flags.contains(ClassFlags::IMPORTED))
    }

    /// Every class, in the order of the table.
    pub fn class_ids(&self) -> impl DoubleEndedIterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    /// Every function, in the order of the table.
    pub fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    /// `Class.Function`, `Class.State.Function`, `Class.State` for state code, or `Class.defaultproperties`.
    pub fn function_path(&self, id: FunctionId) -> String {
        let function = &self[id];
        let mut parts = vec![&self[self[function.class].name]];
        parts.extend(function.state.map(|state| &self[self[state].name]));
        match (function.kind, function.parameters.first()) {
            (FunctionKind::StateCode, _) => {}
            (FunctionKind::Defaults, None) => parts.push("defaultproperties"),
            (FunctionKind::Defaults, Some(value)) => {
                return format!("{}.{}.structdefaultproperties", parts[0], self.type_name(value.ty));
            }
            _ => parts.push(&self[function.name]),
        }
        parts.join(".")
    }

    /// The type as a script writes it.
    pub fn type_name(&self, ty: Type) -> String {
        let base = match ty.base {
            Base::Bool => "bool".to_owned(),
            Base::Byte => "byte".to_owned(),
            Base::Int => "int".to_owned(),
            Base::Float => "float".to_owned(),
            Base::Int64 => "int64".to_owned(),
            Base::Double => "double".to_owned(),
            Base::String => "string".to_owned(),
            Base::Name => "name".to_owned(),
            Base::Enum(id) => self[self[id].name].to_owned(),
            Base::Struct(id) => self[self[id].name].to_owned(),
            Base::Object(id) => self[self[id].name].to_owned(),
            Base::Class(id) => format!("class<{}>", &self[self[id].name]),
            Base::Array(_) => self.type_name(Type::of(ty.base)),
            Base::Map(map) => format!("map<{}, {}>", self.type_name(map.key()), self.type_name(map.value())),
            Base::Delegate(id) => format!("delegate<{}>", &self[self[id].name]),
        };
        match ty.shape {
            Shape::Single => base,
            Shape::Dynamic => format!("array<{base}>"),
            Shape::Fixed(count) => format!("{base}[{count}]"),
        }
    }
}

impl Function {
    /// Whether code can call it, which state code, defaults and conditions are not there for.
    pub fn is_callable(&self) -> bool {
        !matches!(self.kind, FunctionKind::StateCode | FunctionKind::Defaults | FunctionKind::Replication)
    }

    /// Whether it is state code or latent.
    pub fn may_suspend(&self) -> bool {
        self.kind == FunctionKind::StateCode || self.is(FunctionFlags::LATENT)
    }

    /// Whether it has the flag.
    pub fn is(&self, flag: FunctionFlags) -> bool {
        self.flags.contains(flag)
    }

    /// The name and type of a parameter or local.
    pub fn variable(&self, index: usize) -> Option<(NameId, Type)> {
        match index.checked_sub(self.parameters.len()) {
            None => Some((self.parameters[index].name, self.parameters[index].ty)),
            Some(local) => self.body.locals.get(local).map(|local| (local.name, local.ty)),
        }
    }
}

impl Parameter {
    /// Whether it is passed by reference.
    pub fn is_out(&self) -> bool {
        self.flags.contains(ParameterFlags::OUT)
    }

    /// Whether a call may leave it out.
    pub fn is_optional(&self) -> bool {
        self.flags.contains(ParameterFlags::OPTIONAL)
    }
}

impl Type {
    /// The type with an enum replaced by a byte, which is how values are stored and signatures compared.
    pub fn erased(self) -> Type {
        match self.base {
            Base::Enum(_) => Type { base: Base::Byte, ..self },
            _ => self,
        }
    }
}
