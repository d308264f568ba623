//! Checks one whole body: a function, a state's code, or the data of a class or a struct.

use super::checker::{Access, Checker};
use super::lints;
use super::wanted::Wanted;
use crate::diagnostic::{Code, Problem, Severity};
use crate::dialect::Feature;
use crate::model::{FunctionInfo, Literal, Model, ParameterInfo, Ty};
use crate::source::{Role, Span};
use crate::syntax::{self, Expr, ExprKind, Member, Replicated, Statement, StatementKind, sym};
use crate::typed::{self, Body, BodyOwner, Content, ExprId, ReplicationRule};
use std::collections::BTreeSet;
use std::mem::take;
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, FunctionId, FunctionKind, ParameterFlags, StateId, StructId, Type};

/// The bodies that a class has. Those of a built game are not in its interface.
pub fn bodies(model: &Model, class: ClassId) -> impl Iterator<Item = BodyOwner> {
    let has_bodies =
        model.source(class).is_some_and(|it| it.unit().source.provenance != crate::source::Provenance::Declarations)
            && !model[class].is_imported();
    let class = &model[class];
    let functions = class.functions.clone().map(FunctionId).map(BodyOwner::Function);
    let states = class.states.clone().map(StateId).map(BodyOwner::State);
    let structs = class.structs.clone().map(StructId).map(BodyOwner::Struct);
    functions.chain(states).chain(structs).chain([BodyOwner::Class]).filter(move |_| has_bodies)
}

/// `owner` is one of the class's [`bodies`].
pub fn check(model: &Model, class: ClassId, owner: BodyOwner, problems: &mut Vec<Problem>) -> Body {
    #[cfg(feature = "unreal")]
    if let Some(body) = crate::unreal::compiled_body(model, class, owner, problems) {
        return with_replication(model, class, body);
    }
    let mut checker = Checker::new(model, class);
    let content = checker.content(owner);
    checker.find_refusals(owner);
    checker.take_body(owner, content, problems)
}

/// A compiled class has its defaults from its package, and its rules from the text in that, if it has one.
#[cfg(feature = "unreal")]
fn with_replication(model: &Model, class: ClassId, body: Body) -> Body {
    let Content::Class { defaults, .. } = body.content else { return body };
    let mut checker = Checker::new(model, class);
    let mut replication = checker.replication(&checker.unit.tree.members);
    if checker.problems.iter().any(|problem| problem.code.severity() == Severity::Error) {
        replication.clear();
    }
    let Checker { expressions, locals, holders_of_constants, .. } = checker;
    Body { expressions, locals, holders_of_constants, content: Content::Class { replication, defaults } }
}

/// The literals in a body that a handler may refuse when it runs.
pub fn handled_literals(model: &Model, class: ClassId, owner: BodyOwner) -> Vec<(Literal, Span)> {
    let mut checker = Checker { handled_literals: Some(Vec::new()), ..Checker::new(model, class) };
    checker.content(owner);
    checker.handled_literals.unwrap_or_default()
}

impl<'a> Checker<'a> {
    /// Adds the warnings that need checked code, and gives up that code and its problems.
    pub(super) fn take_body(&mut self, owner: BodyOwner, mut content: Content, problems: &mut Vec<Problem>) -> Body {
        self.warn_of_later_packages(owner);
        if self.unit.source.role == Role::Project {
            self.warn_of_unchecked_names();
        } else {
            self.excuse(owner, &mut content);
        }
        self.warn_of_idle_locals();
        // A token that breaks two rules, such as `Sleep` in a static function, is still one mistake.
        let mut blamed = BTreeSet::new();
        self.problems.retain(|problem| problem.code.severity() != Severity::Error || blamed.insert(problem.place));
        problems.append(&mut self.problems);
        let body = Body {
            expressions: take(&mut self.expressions),
            locals: take(&mut self.locals),
            holders_of_constants: take(&mut self.holders_of_constants),
            content,
        };
        #[cfg(feature = "unreal")]
        let body = crate::unreal::finish_body(self.model, self.class, owner, body, problems);
        body
    }

    pub(super) fn content(&mut self, owner: BodyOwner) -> Content {
        const HAS_SOURCE: &str = "only a class with a source has bodies";
        let model = self.model;
        match owner {
            BodyOwner::Function(id) => {
                Content::Function(self.function(&model[id], model.function_syntax(id).expect(HAS_SOURCE)))
            }
            BodyOwner::State(id) => {
                self.state = Some(id);
                Content::StateCode(self.code(&model.state_syntax(id).expect(HAS_SOURCE).code))
            }
            BodyOwner::Struct(id) => {
                Content::Struct(self.defaults(Base::Struct(id), &model.struct_syntax(id).expect(HAS_SOURCE).members))
            }
            BodyOwner::Class => {
                let members = &self.unit.tree.members;
                let replication = self.replication(members);
                Content::Class { replication, defaults: self.defaults(Base::Object(self.class), members) }
            }
        }
    }

    fn function(&mut self, function: &'a FunctionInfo, syntax: &'a syntax::Function) -> typed::Function {
        self.function = Some(function);
        self.state = function.state;
        self.expressions.reserve_for(syntax.body_span);
        let receiver = self.enter_struct(function, syntax.name.span);
        let parameters = function.parameters.iter().zip(&syntax.parameters);
        for (parameter, written) in parameters.clone() {
            let access = if written.modifiers.has(sym::CONST) { Access::ConstParameter } else { Access::Writable };
            self.declare(written.declarator.name, parameter.ty, access);
        }
        let parameters = parameters.map(|(parameter, written)| self.parameter(parameter, written));
        let parameters = receiver.into_iter().chain(parameters).collect();
        for &word in syntax.broken_parameters.iter().flatten() {
            let binding = self.add_local(word, Ty::Unknown, Access::Writable);
            self.bindings.insert(word.symbol, binding);
            self.has_gaps = true;
        }
        let is_of_interface = function.kind == FunctionKind::Plain && self.model[self.class].is_interface();
        let Some(body) = syntax.body.as_ref().filter(|_| !is_of_interface) else {
            return typed::Function { parameters, statements: None };
        };
        let statements = self.code(body);
        self.warn_of_missing_return(function, body);
        typed::Function { parameters, statements: Some(statements) }
    }

    fn parameter(&mut self, parameter: &ParameterInfo, written: &'a syntax::Parameter) -> typed::Parameter {
        typed::Parameter {
            default: written.default.as_deref().map(|default| self.default_argument(parameter, default)),
            is_private_copy: parameter.is(ParameterFlags::OUT | ParameterFlags::CONST)
                && !written.modifiers.has(sym::CONST),
        }
    }

    fn default_argument(&mut self, parameter: &ParameterInfo, default: &'a Expr) -> ExprId {
        self.require(Feature::DefaultArguments, default.span);
        let value = self.expr_for(default, Wanted::by(parameter));
        if parameter.is(ParameterFlags::COERCE) {
            self.coerce(value, parameter.ty).id
        } else {
            self.convert(value, parameter.ty).id
        }
    }

    fn warn_of_missing_return(&mut self, function: &FunctionInfo, body: &[Statement]) {
        let is_true = |condition: &Expr| match condition.kind {
            ExprKind::Constant(id) => self.unit.constant(id).payload[..] == [Scalar::Bool(true)],
            _ => false,
        };
        let has_code = body.iter().any(|statement| !matches!(statement.kind, StatementKind::Empty));
        if function.result != Ty::Void && has_code && !self.has_gaps && lints::can_run_off_the_end(body, &is_true) {
            let message = format!("`{}` can reach its end with no `return`, and then gives zero", function.name);
            self.problems.push(self.model.problem_at(&function.name, Code::MissingReturn, message));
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
