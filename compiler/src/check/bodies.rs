//! Checks one whole body: a function, a state's code, or the data of a class or a struct.

use super::checker::{Access, Binding, Checker};
use super::lints;
use crate::diagnostic::{Code, Problem, Severity};
use crate::dialect::Feature;
use crate::model::{FunctionInfo, Model, Name, ParameterInfo, Ty};
use crate::syntax::{self, Expr, ExprKind, Member, Replicated, Statement, StatementKind, sym};
use crate::typed::{self, Body, BodyOwner, Content, ExprId, LocalId, ReplicationRule};
use std::collections::BTreeSet;
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, FunctionId, ParameterFlags, StateId, StructId, Type};

/// The bodies that a class has. Those of a built game are not in its interface.
pub fn bodies<'a>(model: &'a Model<'a>, class: ClassId) -> impl Iterator<Item = BodyOwner> {
    let class = &model[class];
    let functions = class.functions.clone().map(FunctionId).map(BodyOwner::Function);
    let states = class.states.clone().map(StateId).map(BodyOwner::State);
    let structs = class.structs.clone().map(StructId).map(BodyOwner::Struct);
    functions.chain(states).chain(structs).chain([BodyOwner::Class]).filter(|_| !class.is_imported())
}

pub fn check<'a>(model: &'a Model<'a>, class: ClassId, owner: BodyOwner, problems: &mut Vec<Problem>) -> Body {
    let mut checker = Checker::new(model, class);
    let content = checker.content(owner);
    checker.warn_of_idle_locals();
    // A token that breaks two rules, such as `Sleep` in a static function, is still one mistake.
    let mut blamed = BTreeSet::new();
    checker.problems.retain(|problem| problem.code.severity() != Severity::Error || blamed.insert(problem.place));
    problems.append(&mut checker.problems);
    Body { expressions: checker.expressions, locals: checker.locals, content }
}

impl<'a> Checker<'a> {
    pub(super) fn content(&mut self, owner: BodyOwner) -> Content {
        let model = self.model;
        match owner {
            BodyOwner::Function(id) => Content::Function(self.function(&model[id])),
            BodyOwner::State(id) => {
                self.state = Some(id);
                Content::StateCode(self.code(&model[id].syntax.code))
            }
            BodyOwner::Struct(id) => Content::Struct(self.defaults(Base::Struct(id), &model[id].syntax.members)),
            BodyOwner::Class => {
                let members = &self.unit.tree.members;
                let replication = self.replication(members);
                Content::Class { replication, defaults: self.defaults(Base::Object(self.class), members) }
            }
        }
    }

    fn function(&mut self, function: &'a FunctionInfo<'a>) -> typed::Function {
        self.function = Some(function);
        self.state = function.state;
        let syntax = function.syntax;
        let parameters = function.parameters.iter().zip(&syntax.parameters);
        for (parameter, written) in parameters.clone() {
            let access = if written.modifiers.has(sym::CONST) { Access::ConstParameter } else { Access::Writable };
            self.declare(parameter.name, parameter.ty, access);
        }
        let parameters = parameters.map(|(parameter, written)| self.parameter(parameter, written)).collect();
        for &word in syntax.broken_parameters.iter().flatten() {
            let name = Name::new(self.unit, word);
            let id = LocalId(self.locals.len() as u32);
            self.locals.push(typed::Local { name: name.text.to_owned(), span: name.span, ty: Ty::Unknown });
            self.bindings
                .insert(word.symbol, Binding { name, id, ty: Ty::Unknown, access: Access::Writable, is_used: true });
            self.has_gaps = true;
        }
        let Some(body) = &syntax.body else { return typed::Function { parameters, statements: None } };
        let statements = self.code(body);
        self.warn_of_missing_return(function, body);
        typed::Function { parameters, statements: Some(statements) }
    }

    fn parameter(&mut self, parameter: &ParameterInfo<'a>, written: &'a syntax::Parameter) -> typed::Parameter {
        typed::Parameter {
            default: written.default.as_deref().map(|default| self.default_argument(parameter, default)),
            is_private_copy: parameter.is(ParameterFlags::OUT | ParameterFlags::CONST)
                && !written.modifiers.has(sym::CONST),
        }
    }

    fn default_argument(&mut self, parameter: &ParameterInfo<'a>, default: &'a Expr) -> ExprId {
        self.require(Feature::DefaultArguments, default.span);
        let value = self.expr(default);
        if parameter.is(ParameterFlags::COERCE) {
            self.coerce(value, parameter.ty).id
        } else {
            self.convert(value, parameter.ty).id
        }
    }

    fn warn_of_missing_return(&mut self, function: &FunctionInfo<'a>, body: &[Statement]) {
        let is_true = |condition: &Expr| match condition.kind {
            ExprKind::Constant(id) => self.unit.constant(id).payload == [Scalar::Bool(true)],
            _ => false,
        };
        let has_code = body.iter().any(|statement| !matches!(statement.kind, StatementKind::Empty));
        if function.result != Ty::Void && has_code && !self.has_gaps && lints::can_run_off_the_end(body, &is_true) {
            let message = format!("`{}` can reach its end with no `return`, and then gives zero", function.name);
            self.problems.push(function.name.problem(Code::MissingReturn, message));
        }
    }

    fn warn_of_idle_locals(&mut self) {
        if self.has_gaps {
            return;
        }
        let parameters = self.function.map_or(0, |function| function.parameters.len());
        for Binding { name, id, ty, is_used, .. } in self.bindings.values().skip(parameters) {
            // A struct can start with values of its own, and an empty array is a fair argument.
            let starts_useless = ty.single().is_some_and(|base| !matches!(base, Base::Struct(_)));
            if !is_used {
                self.problems.push(name.problem(Code::UnusedLocal, format!("the local `{name}` is never used")));
            } else if !self.assigned.contains(id) && starts_useless {
                let message = format!("the local `{name}` is read, but is always zero");
                self.problems.push(name.problem(Code::UnassignedLocal, message));
            }
        }
    }

    fn replication(&mut self, members: &'a [Member]) -> Vec<ReplicationRule> {
        let mut rules = Vec::new();
        for member in members {
            if let Member::Replication(block) = member {
                rules.extend(block.iter().map(|rule| self.replication_rule(rule)));
            }
        }
        rules
    }

    fn replication_rule(&mut self, rule: &'a Replicated) -> ReplicationRule {
        if let Some(word) = rule.reliability {
            self.require(Feature::ReliableIf, word.span);
        }
        let condition = self.expr_as(&rule.condition, Type::BOOL).id;
        let mut members = Vec::new();
        for &name in &rule.names {
            let member = self.member_named(name.symbol);
            self.mention(name.span, |_| member);
            if self.is_variable(name.symbol) || self.model.find_function(self.class, None, name.symbol).is_some() {
                members.extend(member);
            } else if !self.is_explained(self.class, name) {
                let message = format!("there is no variable or function `{}` to replicate", self.text(name.span));
                self.report(Code::IgnoredDeclaration, name.span, message);
            }
        }
        ReplicationRule { is_reliable: rule.reliability.map(|word| word.symbol == sym::RELIABLE), condition, members }
    }
}
