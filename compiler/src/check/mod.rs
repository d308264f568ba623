//! Checks the bodies of a class against the model. Each stands alone, so they can be checked in any order or singly.

mod arrays;
mod built_ins;
mod callees;
mod calls;
mod checker;
mod conversions;
mod defaults;
mod expressions;
mod labels;
mod lints;
mod loops;
mod mentions;
mod names;
mod operators;
mod probe;
mod statements;

pub use callees::super_qualifier;
pub use mentions::{Named, named_by};
pub use names::{ARRAY_MEMBERS, class_qualifier};
pub use probe::Probe;

use crate::diagnostic::{Code, Problem, Severity};
use crate::dialect::Feature;
use crate::model::{Model, Name, ParameterInfo, Ty};
use crate::routine::{Purpose, Routine};
use crate::syntax::{Entry, Expr, ExprKind, Member, Modifiers, Replicated, StatementKind, sym};
use checker::{Access, Checker, Slot};
use defaults::Filler;
use std::collections::BTreeSet;
use usc_format::Scalar;
use usc_format::bytecode::{Op, Variable};
use usc_format::package::*;

/// The bodies that a class has. Those of a built game are not in its interface.
pub fn bodies<'a>(model: &'a Model<'a>, class: ClassId) -> impl Iterator<Item = Purpose> {
    let (class, has_bodies) = (&model[class], !model[class].is_imported());
    let functions = class.functions.clone().map(FunctionId).map(Purpose::Function);
    let states = class.states.clone().map(StateId).map(Purpose::StateCode);
    let structs = class.structs.clone().map(StructId).map(Purpose::StructDefaults);
    functions.chain(states).chain(structs).chain([Purpose::ClassDefaults]).filter(move |_| has_bodies)
}

pub fn check<'a>(model: &'a Model<'a>, class: ClassId, purpose: Purpose, problems: &mut Vec<Problem>) -> Routine<'a> {
    let mut checker = Checker::new(model, class);
    checker.any_body(purpose);
    checker.warn_of_idle_locals();
    // A token that breaks two rules, such as `Sleep` in a static function, is still one mistake.
    let mut blamed = BTreeSet::new();
    checker.problems.retain(|problem| problem.code.severity() != Severity::Error || blamed.insert(problem.place));
    problems.append(&mut checker.problems);
    checker.routine
}

fn entries(members: &[Member]) -> Vec<&Entry> {
    members.iter().flat_map(Member::entries).collect()
}

impl<'a> Checker<'a> {
    fn any_body(&mut self, purpose: Purpose) {
        let model = self.model;
        match purpose {
            Purpose::Function(id) => self.function(id),
            Purpose::StateCode(id) => {
                self.state = Some(id);
                self.body(&model[id].syntax.code);
            }
            Purpose::StructDefaults(id) => {
                self.parameter_count = 1;
                let value = self.value(Op::Local(Variable(0)), [], Base::Struct(id), model[id].name.span);
                Filler::fill(self, value, &entries(&model[id].syntax.members));
            }
            Purpose::ClassDefaults => self.class_data(),
        }
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.model[id];
        (self.function, self.state, self.parameter_count) =
            (Some(function), function.state, function.parameters.len() as u32);
        for (index, (parameter, syntax)) in (0..).zip(function.parameters.iter().zip(&function.syntax.parameters)) {
            self.parameter(Variable(index), parameter, &syntax.modifiers);
        }
        for (index, (parameter, syntax)) in (0..).zip(function.parameters.iter().zip(&function.syntax.parameters)) {
            if let Some(default) = &syntax.default {
                self.default_argument(Variable(index), parameter, default);
            }
        }
        for &word in function.syntax.broken_parameters.iter().flatten() {
            let (name, variable) = (Name::new(self.unit, word), self.add_local(NameId::NONE, Type::INT));
            self.slots
                .insert(word.symbol, Slot { name, variable, ty: Ty::Unknown, access: Access::Writable, is_used: true });
            self.has_gaps = true;
        }
        let Some(body) = &function.syntax.body else { return self.routine.steps.clear() };
        self.body(body);
        let is_true = |condition: &Expr| matches!(condition.kind, ExprKind::Constant(id) if self.unit.constant(id).payload == [Scalar::Bool(true)]);
        let has_code = body.iter().any(|statement| !matches!(statement.kind, StatementKind::Empty));
        if function.result != Ty::Void && has_code && !self.has_gaps && lints::can_run_off_the_end(body, &is_true) {
            let message = format!("`{}` can reach its end with no `return`, and then gives zero", function.name);
            self.problems.push(function.name.problem(Code::MissingReturn, message));
        }
    }

    fn parameter(&mut self, mut variable: Variable, parameter: &ParameterInfo<'a>, written: &Modifiers) {
        // One that is only `out` to match the function that it overrides must not change the caller's variable.
        let is_passed_as_out = parameter.is(ParameterFlags::OUT | ParameterFlags::CONST) && !written.has(sym::CONST);
        if let Some(ty) = parameter.ty.known().filter(|_| is_passed_as_out) {
            let argument = self.value(Op::Local(variable), [], ty, parameter.name.span);
            variable = self.add_local(NameId::NONE, ty);
            let copy = self.value(Op::Local(variable), [], ty, argument.span);
            self.store(copy, argument);
        }
        let access = if written.has(sym::CONST) { Access::ConstParameter } else { Access::Writable };
        self.declare(Slot { name: parameter.name, variable, ty: parameter.ty, access, is_used: false });
    }

    fn default_argument(&mut self, variable: Variable, parameter: &ParameterInfo<'a>, default: &'a Expr) {
        self.require(Feature::DefaultArguments, default.span);
        let (given, ty) = (self.routine.new_label(), parameter.ty);
        self.run(Op::JumpIfGiven(variable, given), [], default.span);
        let (place, value) = (self.value(Op::Local(variable), [], ty, default.span), self.expr(default));
        let value = if parameter.is(ParameterFlags::COERCE) { self.coerce(value, ty) } else { self.convert(value, ty) };
        self.store(place, value);
        self.place(given);
    }

    fn warn_of_idle_locals(&mut self) {
        for slot in self.slots.values().skip(self.parameter_count as usize).filter(|_| !self.has_gaps) {
            // A struct can start with values of its own, and an empty array is a fair argument.
            let starts_useless = slot.ty.single().is_some_and(|base| !matches!(base, Base::Struct(_)));
            if !slot.is_used {
                self.problems
                    .push(slot.name.problem(Code::UnusedLocal, format!("the local `{}` is never used", slot.name)));
            } else if !self.assigned.contains(&slot.variable) && starts_useless {
                self.problems.push(
                    slot.name.problem(
                        Code::UnassignedLocal,
                        format!("the local `{}` is read, but is always zero", slot.name),
                    ),
                );
            }
        }
    }

    fn class_data(&mut self) {
        let members = &self.unit.tree.members;
        for member in members {
            if let Member::Replication(rules) = member {
                rules.iter().for_each(|rule| self.replication(rule));
            }
        }
        let this = self.this(self.model[self.class].name.span);
        Filler::fill(self, this, &entries(members));
    }

    /// There is no network, so a rule is checked and then dropped.
    fn replication(&mut self, rule: &'a Replicated) {
        if let Some(word) = rule.reliability {
            self.require(Feature::ReliableIf, word.span);
        }
        self.expr_as(&rule.condition, Type::BOOL);
        for &name in &rule.names {
            self.mention(name.span, |checker| checker.member_named(name.symbol));
            let is_declared =
                self.is_variable(name.symbol) || self.model.find_function(self.class, None, name.symbol).is_some();
            if !is_declared && !self.is_explained(self.class, name) {
                self.report(
                    Code::IgnoredDeclaration,
                    name.span,
                    format!("there is no variable or function `{}` to replicate", self.text(name.span)),
                );
            }
        }
    }
}
