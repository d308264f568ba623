//! Enters the names of a class's members. Their types wait until every name is known.

use super::{labels, modifiers};
use crate::diagnostic::{Code, Problem};
use crate::dialect::{Feature, is_struct_modifier};
use crate::limits::with_stack;
use crate::model::*;
use crate::syntax::{self, Entry, Ident, Member, Statement, StatementKind, Symbol, TypeExpr, TypeKind, sym};
use crate::unit::Unit;
use std::ops::Range;
use usc_format::package::*;

pub fn declare(model: &mut Model, class: ClassId, problems: &mut Vec<Problem>) {
    let Some(source) = model.sources[class.index()].clone() else { return };
    let first_field = model.declared.fields.len() as u32;
    let first_function = model.declared.functions.len() as u32;
    let first_state = model.declared.states.len() as u32;
    let first_struct = model.declared.structs.len() as u32;
    let family = model[class].family.clone();
    if class == ROOT {
        for name in [sym::NAME, sym::CLASS, sym::OUTER] {
            model.scopes.variables.insert(family.clone(), name, Variable::Identity(name));
        }
    }
    let mut declarer = Declarer { model, class, family, source: &source, unit: source.unit(), problems };
    for member in &source.unit().tree.members {
        declarer.member(member, Owner::Class(class), None);
    }
    model[class].fields = first_field..model.declared.fields.len() as u32;
    model[class].functions = first_function..model.declared.functions.len() as u32;
    model[class].states = first_state..model.declared.states.len() as u32;
    model[class].structs = first_struct..model.declared.structs.len() as u32;
}

struct Declarer<'a> {
    model: &'a mut Model,
    class: ClassId,
    family: Range<u32>,
    source: &'a ClassSource,
    unit: &'a Unit,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Declarer<'a> {
    fn name(&self, word: Ident) -> Name {
        self.source.name(self.class, word)
    }

    /// Reports the name if this class has already declared it.
    fn is_duplicate(&mut self, name: &Name, earlier: Option<Definition>) -> bool {
        let earlier = earlier.and_then(|earlier| self.model.declaration_of(earlier));
        let Some((earlier, _)) = earlier.filter(|&(_, class)| class == self.class) else { return false };
        self.problems.push(self.model.duplicate(name, earlier));
        true
    }

    fn report(&mut self, name: &Name, code: Code, message: impl Into<String>) {
        self.problems.push(self.model.problem_at(name, code, message));
    }

    /// The variable or constant of this name that the class sees so far.
    fn variable_named(&self, name: Symbol) -> Option<Definition> {
        match self.model.scopes.variables.get(self.class, name)? {
            Variable::Field(field) => Some(Definition::Field(field)),
            Variable::Const(index) => Some(Definition::Const(index)),
            Variable::Identity(_) => None,
        }
    }

    fn member(&mut self, member: &'a Member, owner: Owner, state: Option<StateId>) {
        match member {
            Member::Variables(variables) => self.variables(variables, owner),
            Member::Type(ty) => self.types_in(ty),
            Member::Const(constant) => self.constant(constant),
            Member::Function(function) => self.function(function, owner, state),
            Member::State(state) => self.state(state),
            Member::Defaults(defaults) if owner == Owner::Class(self.class) => self.subobjects(&defaults.entries),
            Member::Defaults(defaults) => {
                self.problems.extend(self.unit.lacks(Feature::StructDefaults, defaults.keyword))
            }
            Member::Replication(_) => {}
            Member::Broken(words) => self.model.scopes.doubtful.extend(words),
        }
    }

    fn variables(&mut self, variables: &'a syntax::Variables, owner: Owner) {
        self.types_in(&variables.ty);
        let flags = modifiers::field_flags(&variables.modifiers);
        let (mut readers, mut writers) = modifiers::visibility(&variables.modifiers);
        if readers == Visibility::Protected && self.unit.dialect.has(Feature::Extensions) {
            readers = Visibility::Public;
        }
        // A struct's private members are open to the subclasses of the class that declares it.
        if matches!(owner, Owner::Struct(_)) {
            (readers, writers) = (readers.min(Visibility::Protected), writers.min(Visibility::Protected));
        }
        for declarator in &variables.names {
            let name = self.name(declarator.name);
            if owner == Owner::Class(self.class) && self.model[self.class].is_interface() {
                self.report(&name, Code::BadDeclaration, "an interface cannot have variables");
            }
            let field = self.field(FieldInfo {
                name,
                class: self.class,
                owner,
                ty: Ty::Unknown,
                flags,
                readers,
                writers,
                is_of_delegate: false,
            });
            self.model.scopes.maps.extend(field.filter(|_| variables.ty.is_map()));
        }
    }

    fn field(&mut self, field: FieldInfo) -> Option<FieldId> {
        let id = FieldId(self.model.declared.fields.len() as u32);
        let name = &field.name;
        match field.owner {
            Owner::Struct(owner) => {
                let key = (owner, name.symbol);
                let member = self.model.scopes.struct_members.get(&key).copied().map(Definition::Field);
                let function = self.model.scopes.struct_functions.get(&key).copied().map(Definition::Function);
                if self.is_duplicate(name, member.or(function)) {
                    return None;
                }
                self.model.scopes.struct_members.insert((owner, name.symbol), id);
                self.model[owner].fields.push(id);
            }
            Owner::Class(_) => {
                let earlier = self.model.scopes.variables.get(self.class, name.symbol);
                let is_identity = self.class == ROOT && matches!(earlier, Some(Variable::Identity(_)));
                if is_identity || !self.variable(name, Variable::Field(id)) {
                    return None;
                }
                if let Some(Variable::Field(hidden)) = earlier {
                    self.warn_of_shadow(&field, hidden);
                }
            }
        }
        self.model.declared.fields.push(field);
        Some(id)
    }

    fn warn_of_shadow(&mut self, field: &FieldInfo, hidden: FieldId) {
        let hidden = &self.model[hidden];
        if !field.is_of_delegate
            && hidden.readers != Visibility::Private
            && !self.model.is_only_built_in(self.unit.dialect, hidden.class, &hidden.name)
        {
            let message = format!("`{}` hides the variable of `{}`", field.name, self.model[hidden.class].name);
            let problem = self.model.problem_at(&field.name, Code::ShadowedVariable, message);
            self.problems.push(problem.note(self.model.place_of(&hidden.name), "declared here"));
        }
    }

    /// Says whether the name was free.
    fn variable(&mut self, name: &Name, variable: Variable) -> bool {
        let is_free = !self.is_duplicate(name, self.variable_named(name.symbol));
        if is_free {
            self.model.scopes.variables.insert(self.family.clone(), name.symbol, variable);
        }
        is_free
    }

    fn constant(&mut self, constant: &'a syntax::Const) {
        let index = self.model.declared.consts.len();
        let name = self.name(constant.name);
        if self.variable(&name, Variable::Const(index)) {
            self.model.scopes.all_consts.entry(name.symbol).or_insert(index);
            self.model.declared.consts.push(ConstInfo {
                name,
                class: self.class,
                value: None,
                early_value: Default::default(),
            });
        }
    }

    /// A `const` among statements belongs to the class.
    fn constants_in(&mut self, statements: &'a [Statement]) {
        if !self.unit.tree.may_have_const_among_statements {
            return;
        }
        let mut declare = |statement: &'a Statement| {
            if let StatementKind::Const(constant) = &statement.kind {
                self.constant(constant);
            }
        };
        for statement in statements {
            statement.walk(&mut declare);
        }
    }

    fn types_in(&mut self, ty: &'a TypeExpr) {
        match &ty.kind {
            TypeKind::Array(element, _) => self.types_in(element),
            TypeKind::Enum(declared) => self.enumeration(declared),
            TypeKind::Struct(declared) => with_stack(|| self.structure(declared)),
            _ => {}
        }
    }

    fn type_name(&mut self, name: &Name, base: Base) {
        let earlier = self.model.scopes.types.get(self.class, name.symbol).and_then(Definition::of_type);
        if !self.is_duplicate(name, earlier) {
            self.model.scopes.types.insert(self.family.clone(), name.symbol, base);
            self.model.scopes.all_types.entry(name.symbol).or_default().push(base);
        }
    }

    fn structure(&mut self, syntax: &'a syntax::Struct) {
        let unknown = syntax.modifiers.words().filter(|word| !is_struct_modifier(self.unit.spelling(word.span)));
        self.problems.extend(unknown.map(|word| modifiers::unknown(self.unit, word, "struct")));
        let id = StructId(self.model.declared.structs.len() as u32);
        let name = self.name(syntax.name);
        let plain_members = plain_members(syntax);
        if let Some(twin) = plain_members.as_deref().and_then(|members| self.twin_of(name.symbol, members)) {
            return self.type_name(&name, twin);
        }
        self.type_name(&name, Base::Struct(id));
        let declared = StructInfo {
            name,
            class: self.class,
            parent: None,
            fields: Vec::new(),
            is_incomplete: false,
            plain_members,
        };
        self.model.declared.structs.push(declared);
        for member in &syntax.members {
            self.member(member, Owner::Struct(id), None);
        }
    }

    /// The engine takes structs with one name and the same members for one type. We do so for those of plain members.
    fn twin_of(&self, name: Symbol, members: &[(Base, Symbol)]) -> Option<Base> {
        let mut namesakes = self.model.scopes.all_types.get(&name)?.iter().copied();
        namesakes
            .find(|&base| matches!(base, Base::Struct(id) if self.model[id].plain_members.as_deref() == Some(members)))
    }

    fn enumeration(&mut self, syntax: &'a syntax::Enum) {
        let id = EnumId(self.model.declared.enums.len() as u32);
        let name = self.name(syntax.name);
        self.type_name(&name, Base::Enum(id));
        self.model.declared.enums.push(EnumInfo { name, class: self.class, values: Vec::new(), max: None });
    }

    fn function(&mut self, syntax: &'a syntax::Function, owner: Owner, state: Option<StateId>) {
        let id = FunctionId(self.model.declared.functions.len() as u32);
        let name = self.name(syntax.name);
        let kind = modifiers::function_kind(syntax).unwrap_or_else(|| {
            self.report(&name, Code::Syntax, format!("expected `function` or `event` before `{name}`"));
            FunctionKind::Plain
        });
        let mut variable = None;
        let structure = if let Owner::Struct(structure) = owner { Some(structure) } else { None };
        if let Some(structure) = structure {
            self.function_of_struct(syntax, &name, structure, id);
        } else if let Some(fixity) = Fixity::of(kind) {
            self.model.scopes.operators.entry((name.symbol, fixity)).or_default().push(id);
        } else {
            let key = (state.map(|state| self.model[state].name.symbol), name.symbol);
            let function_of_that_name = self.model.scopes.functions.get(self.class, key).map(Definition::Function);
            let variable_of_that_name = self.variable_named(name.symbol).filter(|_| state.is_none());
            if !self.is_duplicate(&name, function_of_that_name) && !self.is_duplicate(&name, variable_of_that_name) {
                self.model.scopes.functions.insert(self.family.clone(), key, id);
                if kind == FunctionKind::Delegate {
                    variable = self.delegate_variable(syntax.name, id);
                }
            }
        }
        self.model.declared.functions.push(FunctionInfo {
            name,
            class: self.class,
            state,
            structure,
            is_const: syntax.is_const,
            kind,
            flags: modifiers::function_flags(&syntax.modifiers),
            parameters: Vec::new(),
            result: Ty::Void,
            variable,
            is_doubtful: syntax.broken_parameters.is_some(),
            is_unreadable: syntax.broken_parameters.is_some(),
            has_statements: syntax.body.as_ref().is_some_and(|body| !body.is_empty()),
        });
        self.constants_in(syntax.body.as_deref().unwrap_or_default());
    }

    fn function_of_struct(&mut self, syntax: &syntax::Function, name: &Name, structure: StructId, id: FunctionId) {
        const MODIFIERS: [Symbol; 6] =
            [sym::FUNCTION, sym::STATIC, sym::FINAL, sym::PUBLIC, sym::PROTECTED, sym::PRIVATE];
        if let Some(word) = syntax.modifiers.words().find(|word| !MODIFIERS.contains(&word.symbol)) {
            let message = format!("a struct's function cannot be `{}`", self.unit.spelling(word.span));
            let help = match word.symbol {
                sym::CONST => "put `const` after its parameters",
                _ => "declare it in the class, with the struct as a parameter",
            };
            self.problems.push(self.unit.problem(Code::BadDeclaration, word.span, message).help(help));
        } else if self.model[self.class].is_interface() {
            self.report(name, Code::BadDeclaration, "an interface has no code, so declare this struct in a class");
        }
        let key = (structure, name.symbol);
        let function = self.model.scopes.struct_functions.get(&key).copied().map(Definition::Function);
        let member = self.model.scopes.struct_members.get(&key).copied().map(Definition::Field);
        if !self.is_duplicate(name, function.or(member)) {
            self.model.scopes.struct_functions.insert(key, id);
        }
    }

    fn delegate_variable(&mut self, name: Ident, function: FunctionId) -> Option<FieldId> {
        self.problems.extend(self.unit.lacks(Feature::Delegates, name.span));
        self.model.scopes.all_delegates.entry(name.symbol).or_insert(function);
        if self.model[self.class].is_interface() {
            return None;
        }
        self.field(FieldInfo {
            name: self.name(name),
            class: self.class,
            owner: Owner::Class(self.class),
            ty: Base::Delegate(function).into(),
            flags: FieldFlags::empty(),
            readers: Visibility::Public,
            writers: Visibility::Public,
            is_of_delegate: true,
        })
    }

    fn state(&mut self, syntax: &'a syntax::State) {
        let id = StateId(self.model.declared.states.len() as u32);
        let name = self.name(syntax.name);
        let earlier = self.model.scopes.states.get(self.class, name.symbol);
        if self.is_duplicate(&name, earlier.map(Definition::State)) {
            return;
        }
        if name.symbol == sym::NONE {
            self.report(&name, Code::BadDeclaration, "`None` means no state, so no state can have that name");
        }
        let named =
            syntax.parent.map(|parent| parent.symbol).filter(|&parent| parent != name.symbol || earlier.is_none());
        let extends = named.or_else(|| self.model[earlier?].extends);
        self.model.scopes.states.insert(self.family.clone(), name.symbol, id);
        let declared = StateInfo {
            name,
            class: self.class,
            extends,
            parent: syntax.parent.map(|parent| self.name(parent)),
            flags: modifiers::state_flags(&syntax.modifiers),
            ignores: syntax.ignores.iter().map(|&ignored| self.name(ignored)).collect(),
            labels: labels::declared_in(&syntax.code),
        };
        self.model.declared.states.push(declared);
        for member in &syntax.members {
            self.member(member, Owner::Class(self.class), Some(id));
        }
        self.constants_in(&syntax.code);
    }

    fn subobjects(&mut self, entries: &[Entry]) {
        for entry in entries {
            if let Entry::Begin(syntax::Subobject { class: Some(class), name: Some(name), .. }) = entry
                && let Some(class) = self.model.find_class_by_text(self.class, self.unit.spelling(*class))
            {
                self.model.scopes.subobjects.insert(
                    self.family.clone(),
                    self.unit.spelling(*name).to_ascii_lowercase(),
                    class,
                );
            }
        }
    }
}

fn plain_members(syntax: &syntax::Struct) -> Option<Vec<(Base, Symbol)>> {
    let mut members = Vec::new();
    for member in &syntax.members {
        let Member::Variables(variables) = member else { return None };
        let TypeKind::Named(path) = &variables.ty.kind else { return None };
        let base = primitive(path.name.symbol).filter(|_| variables.modifiers.0.is_empty())?;
        for declarator in &variables.names {
            members.push(declarator.length.is_none().then_some((base, declarator.name.symbol))?);
        }
    }
    syntax.parent.is_none().then_some(members)
}
