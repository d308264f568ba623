//! Warns of names that the engine's compiler takes on trust: those of states and functions in literals, and of maps.

use super::checker::Checker;
use super::mentions::{Named, named_by};
use crate::diagnostic::{Among, Code, Problem};
use crate::model::{FunctionInfo, Literal, ROOT};
use crate::source::Span;
use crate::syntax::{Statement, Symbol};
use crate::typed::{Call, ExprId, ExprKind, LocalId};
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, FunctionFlags, Generation, Type};

impl Checker<'_> {
    /// Goes through the expressions of a body that is already checked.
    pub(super) fn warn_of_unchecked_names(&mut self) {
        let maps = self.local_maps();
        let mut found = Vec::new();
        for (_, expr) in self.expressions.iter() {
            match expr.kind {
                ExprKind::Call(ref call) => self.names_in_call(call, &mut found),
                ExprKind::Binary { left, right, .. } if self.expressions[left].ty == Type::NAME.into() => {
                    found.extend(self.compared_state(left, right).or_else(|| self.compared_state(right, left)));
                }
                ExprKind::Field { field, .. } | ExprKind::Member { field, .. }
                    if expr.ty == Type::INT.into() && self.model.scopes.maps.contains(&field) =>
                {
                    found.push(self.use_of_map(expr.anchor));
                }
                ExprKind::Local(local) if maps.contains(&local) => found.push(self.use_of_map(expr.anchor)),
                _ => {}
            }
        }
        self.problems.append(&mut found);
    }

    pub(super) fn local_maps(&self) -> Vec<LocalId> {
        let lines = self.code.iter().map_while(Statement::locals).filter(|locals| locals.ty.is_map());
        lines.flat_map(|locals| &locals.names).filter_map(|it| Some(self.bindings.get(&it.name.symbol)?.id)).collect()
    }

    fn use_of_map(&self, span: Span) -> Problem {
        let message = format!("`{}` is a `map`, which no script can use; here it acts as an `int`", self.text(span));
        self.unit.problem(Code::OpaqueMap, span, message).help("use an array of structs")
    }

    fn names_in_call(&self, call: &Call, found: &mut Vec<Problem>) {
        let function = &self.model[call.function];
        if !function.is(FunctionFlags::NATIVE) {
            return;
        }
        for (&argument, parameter) in call.arguments.iter().zip(&function.parameters) {
            if let Some(name) = self.name_literal(argument)
                && let Some(kind) = named_by(parameter)
                && self.is_of_the_engine(function)
            {
                found.extend(self.undeclared(kind, name, self.subject_of(call), self.expressions[argument].span));
            }
        }
    }

    /// Other natives have parameters with such names too, and may mean anything by them.
    fn is_of_the_engine(&self, function: &FunctionInfo) -> bool {
        const NAMES: [&str; 6] = ["GotoState", "PushState", "IsInState", "IsChildState", "Enable", "Disable"];
        let name = &function.name.text;
        match function.class {
            ROOT => NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)),
            class => name.contains("Timer") && self.model[class].name.text.eq_ignore_ascii_case("Actor"),
        }
    }

    /// The class whose state or function a call names. A timer's argument can be another object.
    fn subject_of(&self, call: &Call) -> ClassId {
        let class_of = |id: ExprId| self.model.class_of(self.expressions[id].ty);
        let is_object = |id: &ExprId| matches!(self.expressions[*id].ty.single(), Some(Base::Object(_)));
        let other = call.arguments.iter().copied().find(is_object).map(|id| self.unconverted(id));
        other.and_then(class_of).or_else(|| call.receiver.and_then(class_of)).unwrap_or(self.class)
    }

    fn unconverted(&self, id: ExprId) -> ExprId {
        match self.expressions[id].kind {
            ExprKind::Convert { value, is_written: false, .. } => value,
            _ => id,
        }
    }

    /// For `GetStateName() == 'Idle'`.
    fn compared_state(&self, call: ExprId, literal: ExprId) -> Option<Problem> {
        let ExprKind::Call(call) = &self.expressions[call].kind else { return None };
        let function = &self.model[call.function];
        let is_state = function.class == ROOT && function.name.text.eq_ignore_ascii_case("GetStateName");
        let name = self.name_literal(literal).filter(|_| is_state)?;
        self.undeclared(Named::State, name, self.subject_of(call), self.expressions[literal].span)
    }

    fn name_literal(&self, id: ExprId) -> Option<&str> {
        let ExprKind::Literal(Literal::Constant(constant)) = &self.expressions[id].kind else { return None };
        match &constant.payload[..] {
            [Scalar::Name(name)] => Some(name),
            _ => None,
        }
    }

    /// The object may be of a subclass, so what one of those declares counts too.
    fn undeclared(&self, kind: Named, name: &str, class: ClassId, span: Span) -> Option<Problem> {
        let model = self.model;
        let is_special = |word: &str| name.eq_ignore_ascii_case(word);
        // Outside any state, an object of the older engines is in the one of its class's name.
        let is_own_class = |symbol| {
            self.unit.dialect.generation() < Generation::Ue3
                && model.find_class(class, None, symbol).is_some_and(|named| model.descends(named, class))
        };
        let is_declared = |symbol: Symbol| match kind {
            _ if model.scopes.doubtful.contains(&symbol) => true,
            Named::State => model.scopes.states.is_seen_in(&model[class].family, symbol) || is_own_class(symbol),
            Named::Label => model.family_has_label(class, symbol),
            Named::Function => self.family_has_function(class, symbol),
        };
        let is_open = model[class].is_incomplete || model[class].is_interface();
        if is_open || is_special("None") || model.symbols.get(name).is_some_and(is_declared) {
            return None;
        }
        let (code, what, among) = match kind {
            Named::State if is_special("Auto") => return None,
            Named::Function if is_special("All") && self.unit.dialect.is_probe(name) => return None,
            // State code need not start with one, and the interface of a built game has none.
            Named::Label if is_special("Begin") || model.lineage(class).any(|it| model[it].is_imported()) => {
                return None;
            }
            Named::State => (Code::UndeclaredName, "state", Some(Among::States(class))),
            Named::Function => (Code::UndeclaredName, "function", Some(Among::Members(class))),
            Named::Label => (Code::UnknownLabel, "label", None),
        };
        let message = format!("neither `{}` nor a subclass has a {what} `{name}`", model[class].name);
        let problem = self.unit.problem(code, span, message);
        Some(Problem { misspelt: among.map(|among| (name.to_owned(), among)), ..problem })
    }

    fn family_has_function(&self, class: ClassId, name: Symbol) -> bool {
        let model = self.model;
        let family = &model[class].family;
        let is_in_state = |state: &_| model.scopes.functions.is_seen_in(family, (Some(*state), name));
        model.scopes.functions.is_seen_in(family, (None, name))
            || model.declared.states.iter().map(|state| &state.name.symbol).any(is_in_state)
    }
}
