//! Checks that a package's tables refer only to entries that exist, and to entries of the right kind.

use crate::package::*;
use std::cell::RefCell;

type Check = Result<(), String>;

fn require(holds: bool, problem: &str) -> Check {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

/// Runs a check on each entry of a table, and says which entry failed.
fn each<T>(what: &str, table: &[T], check: impl Fn(u32, &T) -> Check) -> Check {
    (0..).zip(table).try_for_each(|(id, entry)| check(id, entry).map_err(|problem| format!("{what} {id}: {problem}")))
}

/// Gives the type of every map that the tables mention.
pub(super) fn check_declarations(package: &PackageTables) -> Result<Vec<MapType>, String> {
    require(package.names.first().is_some_and(|name| name == "None"), "its first name is not `None`")?;
    let tables = Tables(package, RefCell::default());
    each("constant kind", &package.kinds, |_, kind| tables.kind(kind))?;
    each("function", &package.functions, |_, function| tables.function(function))?;
    each("class", &package.classes, |id, class| tables.class(ClassId(id), class))?;
    each("struct", &package.structs, |id, structure| tables.structure(StructId(id), structure))?;
    each("enum", &package.enums, |_, declared| tables.enumeration(declared))?;
    each("field", &package.fields, |_, field| tables.field(field))?;
    each("state", &package.states, |_, state| tables.state(state))?;
    each("replication rule", &package.replication, |_, rule| tables.replication_rule(rule))?;
    check_ancestors("class", &Vec::from_iter(package.classes.iter().map(|it| it.parent.map(ClassId::index))))?;
    check_ancestors("struct", &Vec::from_iter(package.structs.iter().map(|it| it.parent.map(StructId::index))))?;
    Ok(tables.1.into_inner())
}

/// A short circle passes, and a later check names it.
fn check_ancestors(what: &str, parents: &[Option<usize>]) -> Check {
    let (mut is_seen, mut depths) = (vec![false; parents.len()], vec![0; parents.len()]);
    for start in 0..parents.len() {
        let line = std::iter::successors(Some(start), |&index| parents[index]);
        let unseen = Vec::from_iter(line.take_while(|&index| !std::mem::replace(&mut is_seen[index], true)));
        for index in unseen.into_iter().rev() {
            depths[index] = parents[index].map_or(0, |parent| depths[parent] + 1);
            if depths[index] > MAX_ANCESTORS {
                return Err(format!("{what} {index} has more than {MAX_ANCESTORS} ancestors"));
            }
        }
    }
    Ok(())
}

/// With the types of the maps so far.
struct Tables<'a>(&'a PackageTables, RefCell<Vec<MapType>>);

impl Tables<'_> {
    fn entry<'t, T>(&self, what: &str, table: &'t [T], index: usize) -> Result<&'t T, String> {
        table.get(index).ok_or_else(|| format!("there is no {what} {index}"))
    }

    fn name(&self, id: NameId) -> Check {
        self.entry("name", &self.0.names, id.index()).map(drop)
    }

    fn class_at(&self, id: ClassId) -> Result<&Class, String> {
        self.entry("class", &self.0.classes, id.index())
    }

    fn function_at(&self, id: FunctionId) -> Result<&Function, String> {
        self.entry("function", &self.0.functions, id.index())
    }

    fn ty(&self, ty: Type) -> Check {
        require(ty.shape != Shape::Fixed(0), "a static array has no elements")?;
        match ty.base {
            Base::Enum(id) => self.entry("enum", &self.0.enums, id.index()).map(drop),
            Base::Struct(id) => self.entry("struct", &self.0.structs, id.index()).map(drop),
            Base::Object(id) | Base::Class(id) => self.class_at(id).map(drop),
            Base::Delegate(id) => {
                let signature = self.function_at(id)?;
                require(signature.is_callable() && !signature.is(FunctionFlags::LATENT), "no delegate has this type")
            }
            Base::Bool | Base::Byte | Base::Int | Base::Float | Base::String | Base::Name => Ok(()),
            Base::Int64 | Base::Double => Ok(()),
            Base::Array(_) if ty.shape == Shape::Single => Err("an array lacks its shape".to_owned()),
            Base::Array(_) | Base::Map(_) if ty.base.layers().count() > MAX_TYPE_NESTING + 1 => {
                Err(format!("a type nests more than {MAX_TYPE_NESTING} deep"))
            }
            Base::Array(_) => self.ty(Type::of(ty.base)),
            Base::Map(map) => {
                self.1.borrow_mut().push(map);
                self.ty(map.key())?;
                self.ty(map.value())
            }
        }
    }

    fn kind(&self, kind: &KindUse) -> Check {
        self.ty(kind.ty)?;
        let Some(signature) = &kind.signature else { return Ok(()) };
        signature.components.iter().try_for_each(|component| self.ty(component.ty))?;
        signature.handler.map_or(Ok(()), |ScriptHandler { class, function }| {
            self.class_at(class)?;
            let function = self.function_at(function)?;
            let is_static = function.kind == FunctionKind::Plain && function.is(FunctionFlags::STATIC);
            let fits = function.result == Some(kind.ty) && function.parameters.len() == signature.components.len();
            require(is_static && fits && function.state.is_none(), "its handler is no static function of its types")
        })
    }

    fn class(&self, id: ClassId, class: &Class) -> Check {
        [class.name, class.package, class.config].into_iter().try_for_each(|name| self.name(name))?;
        let is_interface = |class: &Class| class.flags.contains(ClassFlags::INTERFACE);
        match class.parent.map(|parent| self.class_at(parent)).transpose()? {
            None => require(!is_interface(class), "the root class is an interface")?,
            Some(parent) => {
                let same_kind = is_interface(class) == is_interface(parent);
                require(same_kind || parent.parent.is_none(), "a class and an interface extend each other")?;
            }
        }
        for &interface in &class.interfaces {
            require(is_interface(self.class_at(interface)?), "it implements a class")?;
        }
        class.defaults.map_or(Ok(()), |defaults| {
            let function = self.special_function(defaults, FunctionKind::Defaults, id)?;
            require(function.parameters.is_empty(), "its defaults have parameters")
        })
    }

    fn structure(&self, id: StructId, structure: &Struct) -> Check {
        self.name(structure.name)?;
        self.class_at(structure.class)?;
        structure.parent.map_or(Ok(()), |parent| self.ty(Type::of(Base::Struct(parent))))?;
        structure.defaults.map_or(Ok(()), |defaults| {
            let function = self.special_function(defaults, FunctionKind::Defaults, structure.class)?;
            let fills_struct = |value: &Parameter| value.is_out() && value.ty == Type::of(Base::Struct(id));
            require(matches!(&function.parameters[..], [value] if fills_struct(value)), "its defaults do not take it")
        })
    }

    fn special_function(&self, id: FunctionId, kind: FunctionKind, class: ClassId) -> Result<&Function, String> {
        let function = self.function_at(id)?;
        let fits = function.kind == kind && function.class == class && function.result.is_none();
        let changes_calls = FunctionFlags::NATIVE | FunctionFlags::LATENT | FunctionFlags::SINGULAR;
        require(fits && !function.flags.intersects(changes_calls), "it has a function of the wrong kind")?;
        Ok(function)
    }

    fn enumeration(&self, declared: &Enum) -> Check {
        self.name(declared.name)?;
        self.class_at(declared.class)?;
        declared.values.iter().try_for_each(|&value| self.name(value))
    }

    fn field(&self, field: &Field) -> Check {
        self.name(field.name)?;
        self.ty(field.ty)?;
        match field.owner {
            Owner::Struct(id) => self.ty(Type::of(Base::Struct(id))),
            Owner::Class(id) => {
                require(!self.class_at(id)?.flags.contains(ClassFlags::INTERFACE), "it belongs to an interface")
            }
        }
    }

    fn state(&self, state: &State) -> Check {
        self.class_at(state.class)?;
        require(state.name != NameId::NONE, "it has no name")?;
        [state.name, state.extends].iter().chain(&state.ignores).try_for_each(|&name| self.name(name))?;
        state.code.map_or(Ok(()), |code| {
            let function = self.special_function(code, FunctionKind::StateCode, state.class)?;
            require(function.parameters.is_empty(), "its code has parameters")
        })
    }

    fn replication_rule(&self, rule: &ReplicationRule) -> Check {
        let Function { kind, flags, parameters, result, .. } = self.function_at(rule.condition)?;
        let fits = *kind == FunctionKind::Replication && flags.is_empty() && parameters.is_empty();
        require(fits && *result == Some(Type::BOOL), "its condition is a function of the wrong kind")?;
        rule.members.iter().try_for_each(|&name| self.name(name))
    }

    fn function(&self, function: &Function) -> Check {
        self.name(function.name)?;
        self.class_at(function.class)?;
        if let Some(state) = function.state {
            let state = self.entry("state", &self.0.states, state.index())?;
            require(state.class == function.class, "its state is in another class")?;
        }
        require(function.parameters.len() <= MAX_PARAMETERS, "it has too many parameters")?;
        function.result.map_or(Ok(()), |result| self.ty(result))?;
        for (name, ty) in (0..).map_while(|index| function.variable(index)) {
            self.name(name)?;
            self.ty(ty)?;
        }
        for line in &function.body.lines {
            self.entry("file", &self.0.files, line.file.index())?;
        }
        function.body.references.iter().try_for_each(|&reference| self.reference(reference))
    }

    fn reference(&self, reference: Reference) -> Check {
        match reference {
            Reference::Name(id) => self.name(id),
            Reference::Class(id) => self.class_at(id).map(drop),
            Reference::Enum(id) => self.ty(Type::of(Base::Enum(id))),
            Reference::Field(id) => self.entry("field", &self.0.fields, id.index()).map(drop),
            Reference::Function(id) => self.function_at(id).map(drop),
            Reference::Type(ty) => self.ty(ty),
        }
    }
}
