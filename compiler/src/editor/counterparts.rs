//! Matches the model's declarations with those of a running program by name, since linking gives them other numbers.

use crate::model::Model;
use usc_format::package::*;

#[derive(Clone, Copy)]
pub struct Counterparts<'a> {
    pub model: &'a Model,
    pub package: &'a PackageTables,
}

/// The same type, with other numbers for the declarations in it.
fn convert(ty: Type, declared: &impl Fn(Base) -> Option<Base>) -> Option<Type> {
    let inner = |base| convert(Type { base, shape: Shape::Single }, declared).map(|ty| ty.base);
    let base = match ty.base {
        Base::Array(array) => Base::Array(ArrayType::new(inner(array.element())?)),
        Base::Map(map) => Base::Map(MapType::new(inner(map.parts()[0])?, inner(map.parts()[1])?)),
        other => declared(other)?,
    };
    Some(Type { base, ..ty })
}

/// The last id whose entry passes the test. A test's fake comes after the native that it stands in for.
fn find<T, Id>(table: &[T], id: fn(u32) -> Id, test: impl Fn(&T) -> bool) -> Option<Id> {
    table.iter().rposition(test).map(|index| id(index as u32))
}

/// From the model to the program.
impl Counterparts<'_> {
    fn is(self, name: NameId, text: &str) -> bool {
        self.package[name].eq_ignore_ascii_case(text)
    }

    pub fn name(self, text: &str) -> Option<NameId> {
        find(&self.package.names, NameId, |name| name.eq_ignore_ascii_case(text))
    }

    pub fn class(self, id: ClassId) -> Option<ClassId> {
        let own = &self.model[id];
        find(&self.package.classes, ClassId, |it| self.is(it.name, &own.name.text) && self.is(it.package, &own.package))
    }

    fn structure(self, id: StructId) -> Option<StructId> {
        let (own, class) = (&self.model[id], self.class(self.model[id].class)?);
        find(&self.package.structs, StructId, |it| it.class == class && self.is(it.name, &own.name.text))
    }

    pub fn enumeration(self, id: EnumId) -> Option<EnumId> {
        let (own, class) = (&self.model[id], self.class(self.model[id].class)?);
        find(&self.package.enums, EnumId, |it| it.class == class && self.is(it.name, &own.name.text))
    }

    pub fn field(self, id: FieldId) -> Option<FieldId> {
        let own = &self.model[id];
        let owner = match own.owner {
            Owner::Class(class) => Owner::Class(self.class(class)?),
            Owner::Struct(id) => Owner::Struct(self.structure(id)?),
        };
        find(&self.package.fields, FieldId, |it| it.owner == owner && self.is(it.name, &own.name.text))
    }

    pub fn function(self, id: FunctionId) -> Option<FunctionId> {
        let class = self.class(self.model[id].class)?;
        find(&self.package.functions, FunctionId, |it| it.class == class && self.is_same_function(id, it))
    }

    /// Given that the two are of one class.
    fn is_same_function(self, id: FunctionId, other: &Function) -> bool {
        let (model, own) = (self.model, &self.model[id]);
        let has_name = match own.structure {
            Some(owner) => self.is(other.name, &format!("{}.{}", model[owner].name, own.name)),
            None => self.is(other.name, &own.name.text),
        };
        let has_state = || match (own.state, other.state) {
            (Some(own), Some(other)) => self.is(self.package[other].name, &model[own].name.text),
            (own, other) => own.is_none() && other.is_none(),
        };
        let has_operands = || {
            let types = own.parameters.iter().map(|it| self.ty(it.ty.known()?));
            types.eq(other.parameters.iter().map(|it| Some(it.ty)))
        };
        let is_operator = !matches!(own.kind, FunctionKind::Plain | FunctionKind::Delegate);
        has_name && own.kind == other.kind && has_state() && (!is_operator || has_operands())
    }

    pub fn ty(self, ty: Type) -> Option<Type> {
        convert(ty, &|base| {
            Some(match base {
                Base::Enum(id) => Base::Enum(self.enumeration(id)?),
                Base::Struct(id) => Base::Struct(self.structure(id)?),
                Base::Object(id) => Base::Object(self.class(id)?),
                Base::Class(id) => Base::Class(self.class(id)?),
                Base::Delegate(id) => Base::Delegate(self.function(id)?),
                plain => plain,
            })
        })
    }
}

/// From the program to the model.
impl Counterparts<'_> {
    pub fn own_class(self, id: ClassId) -> Option<ClassId> {
        let other = &self.package[id];
        find(&self.model.declared.classes, ClassId, |it| {
            self.is(other.name, &it.name.text) && self.is(other.package, &it.package)
        })
    }

    pub fn own_function(self, id: FunctionId) -> Option<FunctionId> {
        let other = &self.package[id];
        let mut functions = self.model[self.own_class(other.class)?].functions.clone().map(FunctionId);
        functions.find(|&own| self.is_same_function(own, other))
    }

    pub fn own_type(self, ty: Type) -> Option<Type> {
        let (declared, package) = (&self.model.declared, self.package);
        convert(ty, &|base| {
            Some(match base {
                Base::Enum(id) => {
                    let (name, class) = (package[id].name, self.own_class(package[id].class)?);
                    Base::Enum(find(&declared.enums, EnumId, |it| it.class == class && self.is(name, &it.name.text))?)
                }
                Base::Struct(id) => {
                    let (name, class) = (package[id].name, self.own_class(package[id].class)?);
                    Base::Struct(find(&declared.structs, StructId, |it| {
                        it.class == class && self.is(name, &it.name.text)
                    })?)
                }
                Base::Object(id) => Base::Object(self.own_class(id)?),
                Base::Class(id) => Base::Class(self.own_class(id)?),
                Base::Delegate(id) => Base::Delegate(self.own_function(id)?),
                plain => plain,
            })
        })
    }
}
