//! Enters the names of a class's members. Their types wait until every name is known.

use super::modifiers;
use crate::diagnostic::{Code, Problem};
use crate::dialect::{Feature, is_struct_modifier};
use crate::limits::{MAX_ENUM_VALUES, with_stack};
use crate::model::*;
use crate::syntax::{self, Entry, Ident, Member, Statement, StatementKind, Symbol, TypeExpr, TypeKind, sym};
use crate::unit::Unit;
use rustc_hash::FxHashMap;
use std::ops::Range;
use usc_format::package::*;

pub fn declare(model: &mut Model<'_>, class: ClassId, problems: &mut Vec<Problem>) {
    let counts = |model: &Model<'_>| {
        [model.declared.functions.len(), model.declared.states.len(), model.declared.structs.len()]
            .map(|count| count as u32)
    };
    let before = counts(model);
    let unit = model[class].name.unit;
    let mut declarer = Declarer { family: model[class].family.clone(), model, class, unit, problems };
    if class == ROOT {
        for name in [sym::NAME, sym::CLASS, sym::OUTER] {
            declarer.model.scopes.variables.insert(declarer.family.clone(), name, Variable::Identity(name));
        }
    }
    unit.tree.members.iter().for_each(|member| declarer.member(member, Owner::Class(class), None));
    let after = counts(model);
    let class = &mut model[class];
    [class.functions, class.states, class.structs] = [0, 1, 2].map(|table| before[table]..after[table]);
}

struct Declarer<'m, 'a> {
    model: &'m mut Model<'a>,
    class: ClassId,
    family: Range<u32>,
    unit: &'a Unit,
    problems: &'m mut Vec<Problem>,
}

impl<'a> Declarer<'_, 'a> {
    fn name(&self, ident: Ident) -> Name<'a> {
        Name::new(self.unit, ident)
    }

    /// Reports the name if this class has already declared it.
    fn is_duplicate(&mut self, name: Name<'_>, earlier: Option<Name<'_>>) -> bool {
        let earlier = earlier.filter(|earlier| earlier.unit.file == self.unit.file);
        self.problems.extend(earlier.map(|earlier| name.duplicates(earlier)));
        earlier.is_some()
    }

    fn member(&mut self, member: &'a Member, owner: Owner, state: Option<StateId>) {
        match member {
            Member::Variables(variables) => self.variables(variables, owner),
            Member::Type(ty) => self.types_in(ty),
            Member::Const(constant) => self.constant(constant),
            Member::Function(function) => self.function(function, state),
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
        // A struct's private members are open to the subclasses of the class that declares it.
        if matches!(owner, Owner::Struct(_)) {
            (readers, writers) = (readers.min(Visibility::Protected), writers.min(Visibility::Protected));
        }
        for declarator in &variables.names {
            let (name, syntax) = (self.name(declarator.name), Some((&variables.ty, declarator.length.as_deref())));
            if owner == Owner::Class(self.class) && self.model[self.class].is_interface() {
                self.problems.push(name.problem(Code::BadDeclaration, "an interface cannot have variables"));
            }
            self.field(FieldInfo { name, class: self.class, owner, ty: Ty::Unknown, flags, readers, writers, syntax });
        }
    }

    fn field(&mut self, field: FieldInfo<'a>) -> Option<FieldId> {
        let (id, name) = (FieldId(self.model.declared.fields.len() as u32), field.name);
        match field.owner {
            Owner::Struct(owner) => {
                let earlier = self.model.scopes.struct_members.get(&(owner, name.symbol));
                if self.is_duplicate(name, earlier.map(|&earlier| self.model[earlier].name)) {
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

    fn warn_of_shadow(&mut self, field: &FieldInfo<'_>, hidden: FieldId) {
        let hidden = &self.model[hidden];
        if field.syntax.is_some() && hidden.readers != Visibility::Private {
            let message = format!("`{}` hides the variable of `{}`", field.name, self.model[hidden.class].name);
            self.problems
                .push(field.name.problem(Code::ShadowedVariable, message).note(hidden.name.place(), "declared here"));
        }
    }

    /// Says whether the name was free.
    fn variable(&mut self, name: Name<'a>, variable: Variable) -> bool {
        let earlier = self.model.scopes.variables.get(self.class, name.symbol);
        let is_free = !self.is_duplicate(name, earlier.and_then(|earlier| self.model.variable_name(earlier)));
        if is_free {
            self.model.scopes.variables.insert(self.family.clone(), name.symbol, variable);
        }
        is_free
    }

    fn constant(&mut self, constant: &'a syntax::Const) {
        let name = self.name(constant.name);
        if self.variable(name, Variable::Const(self.model.declared.consts.len())) {
            self.model.scopes.all_consts.entry(name.symbol).or_insert(self.model.declared.consts.len());
            self.model.declared.consts.push(ConstInfo { name, class: self.class, value: &constant.value });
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
        statements.iter().for_each(|statement| statement.walk(&mut declare));
    }

    fn types_in(&mut self, ty: &'a TypeExpr) {
        match &ty.kind {
            TypeKind::Array(element, _) => self.types_in(element),
            TypeKind::Enum(declared) => self.enumeration(declared),
            TypeKind::Struct(declared) => with_stack(|| self.structure(declared)),
            _ => {}
        }
    }

    fn type_name(&mut self, name: Name<'a>, base: Base) {
        let earlier =
            self.model.scopes.types.get(self.class, name.symbol).and_then(|earlier| self.model.origin_of_type(earlier));
        if !self.is_duplicate(name, earlier.map(|(earlier, _)| earlier)) {
            self.model.scopes.types.insert(self.family.clone(), name.symbol, base);
            self.model.scopes.all_types.entry(name.symbol).or_default().push(base);
        }
    }

    fn structure(&mut self, syntax: &'a syntax::Struct) {
        let unknown = syntax.modifiers.words().filter(|word| !is_struct_modifier(self.unit.spelling(word.span)));
        self.problems.extend(unknown.map(|word| modifiers::unknown(self.unit, word, "struct")));
        let (id, name) = (StructId(self.model.declared.structs.len() as u32), self.name(syntax.name));
        if let Some(twin) = self.twin_of(syntax) {
            return self.type_name(name, twin);
        }
        self.type_name(name, Base::Struct(id));
        let declared =
            StructInfo { name, class: self.class, parent: None, fields: Vec::new(), is_incomplete: false, syntax };
        self.model.declared.structs.push(declared);
        syntax.members.iter().for_each(|member| self.member(member, Owner::Struct(id), None));
    }

    /// The engine takes structs with one name and the same members for one type. We do so for those of plain members.
    fn twin_of(&self, syntax: &syntax::Struct) -> Option<Base> {
        let mut namesakes = self.model.scopes.all_types.get(&syntax.name.symbol)?.iter().copied();
        let members = plain_members(syntax)?;
        namesakes.find(
            |&base| matches!(base, Base::Struct(id) if plain_members(self.model[id].syntax).as_ref() == Some(&members)),
        )
    }

    fn enumeration(&mut self, syntax: &'a syntax::Enum) {
        let (id, name) = (EnumId(self.model.declared.enums.len() as u32), self.name(syntax.name));
        self.type_name(name, Base::Enum(id));
        let values: Vec<_> = syntax.values.iter().map(|value| self.name(value.name)).collect();
        if values.is_empty() || values.len() > MAX_ENUM_VALUES {
            let message = format!("an enum has from 1 to {MAX_ENUM_VALUES} values, not {}", values.len());
            self.problems.push(name.problem(Code::BadDeclaration, message));
        }
        let mut seen = FxHashMap::default();
        for value in &values {
            self.is_duplicate(*value, seen.insert(value.symbol, *value));
        }
        let max = self.unit.dialect.has(Feature::EnumMax).then(|| max_name(name, &values));
        let max_symbol = max.as_deref().and_then(|max| self.model.symbols.get(max));
        let max = max.filter(|_| max_symbol.is_none_or(|symbol| !seen.contains_key(&symbol)));
        let symbols = values.iter().map(|value| value.symbol).chain(max.as_ref().and(max_symbol));
        for (number, symbol) in (0..=u8::MAX).zip(symbols) {
            self.model.scopes.enum_values.insert(self.family.clone(), symbol, (id, number));
            self.model.scopes.all_enum_values.entry(symbol).or_insert((id, number));
        }
        self.model.declared.enums.push(EnumInfo { name, class: self.class, values, max });
    }

    fn function(&mut self, syntax: &'a syntax::Function, state: Option<StateId>) {
        let (id, name) = (FunctionId(self.model.declared.functions.len() as u32), self.name(syntax.name));
        let kind = modifiers::function_kind(syntax).unwrap_or_else(|| {
            self.problems.push(name.problem(Code::Syntax, format!("expected `function` or `event` before `{name}`")));
            FunctionKind::Plain
        });
        let mut variable = None;
        if let Some(fixity) = Fixity::of(kind) {
            self.model.scopes.operators.entry((name.symbol, fixity)).or_default().push(id);
        } else {
            let key = (state.map(|state| self.model[state].name.symbol), name.symbol);
            let earlier = self.model.scopes.functions.get(self.class, key);
            let variable_of_that_name =
                self.model.scopes.variables.get(self.class, name.symbol).filter(|_| state.is_none());
            let earlier =
                earlier.map(|earlier| self.model[earlier].name).filter(|earlier| earlier.unit.file == self.unit.file);
            if !self.is_duplicate(name, earlier.or_else(|| self.model.variable_name(variable_of_that_name?))) {
                self.model.scopes.functions.insert(self.family.clone(), key, id);
                variable = (kind == FunctionKind::Delegate).then(|| self.delegate_variable(name, id)).flatten();
            }
        }
        let flags = modifiers::function_flags(&syntax.modifiers);
        let (parameters, result) = (Vec::new(), Ty::Void);
        self.model.declared.functions.push(FunctionInfo {
            name,
            class: self.class,
            state,
            kind,
            flags,
            parameters,
            result,
            variable,
            is_doubtful: syntax.broken_parameters.is_some(),
            syntax,
        });
        self.constants_in(syntax.body.as_deref().unwrap_or_default());
    }

    fn delegate_variable(&mut self, name: Name<'a>, function: FunctionId) -> Option<FieldId> {
        self.problems.extend(self.unit.lacks(Feature::Delegates, name.span));
        self.model.scopes.all_delegates.entry(name.symbol).or_insert(function);
        if self.model[self.class].is_interface() {
            return None;
        }
        self.field(FieldInfo {
            name,
            class: self.class,
            owner: Owner::Class(self.class),
            ty: Base::Delegate(function).into(),
            flags: FieldFlags::empty(),
            readers: Visibility::Public,
            writers: Visibility::Public,
            syntax: None,
        })
    }

    fn state(&mut self, syntax: &'a syntax::State) {
        let (id, name) = (StateId(self.model.declared.states.len() as u32), self.name(syntax.name));
        let earlier = self.model.scopes.states.get(self.class, name.symbol);
        if self.is_duplicate(name, earlier.map(|earlier| self.model[earlier].name)) {
            return;
        }
        if name.symbol == sym::NONE {
            self.problems
                .push(name.problem(Code::BadDeclaration, "`None` means no state, so no state can have that name"));
        }
        let named =
            syntax.parent.map(|parent| parent.symbol).filter(|&parent| parent != name.symbol || earlier.is_none());
        let extends = named.or_else(|| self.model[earlier?].extends);
        self.model.scopes.states.insert(self.family.clone(), name.symbol, id);
        self.model.declared.states.push(StateInfo { name, class: self.class, extends, syntax });
        syntax.members.iter().for_each(|member| self.member(member, Owner::Class(self.class), Some(id)));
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

/// The type and name of each member, if all are single primitives with no modifier and the struct has nothing else.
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

/// What the values share before an underscore, or else the enum's name, and then `_MAX`.
fn max_name(name: Name<'_>, values: &[Name<'_>]) -> String {
    let first = values.first().map_or("", |value| value.text);
    let shared_with =
        |value: &Name<'_>| first.bytes().zip(value.text.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let shared = &first[..values.iter().map(shared_with).min().unwrap_or(0)];
    let prefix = shared.rsplit_once('_').map(|(prefix, _)| prefix).filter(|prefix| !prefix.is_empty());
    format!("{}_MAX", prefix.unwrap_or(name.text))
}
