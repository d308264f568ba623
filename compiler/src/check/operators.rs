//! Groups chains of operators, and picks the overload for each.

use super::checker::{Checker, Value};
use super::lints::precedence_trap;
use crate::diagnostic::Code;
use crate::model::{Definition, Fixity, ParameterInfo, Ty, WIDENING};
use crate::syntax::{Expr, Ident, Symbol, sym};
use crate::typed::ExprKind;
use usc_format::package::*;

/// The precedence of `==` and `!=` on structs and delegates, for a class that declares neither.
const COMPARISON: u8 = 24;

/// A value in a chain, and the operator that made it unless that was in parentheses.
type Operand = (Value, Option<Symbol>);

/// A left operand, its operator and the precedence of that. In a list of them, the operators bind ever tighter.
type Waiting = (Operand, Ident, u8);

impl<'a> Checker<'a> {
    pub fn unary(&mut self, operator: Ident, fixity: Fixity, operand: &'a Expr) -> Value {
        let operand = self.expr(operand);
        self.apply(operator, fixity, &[operand])
    }

    pub fn chain(&mut self, first: &'a Expr, links: &'a [(Ident, Expr)]) -> Value {
        let (waiting, last) = self.group(first, links);
        self.finish_chain(&waiting, last)
    }

    fn finish_chain(&mut self, waiting: &[Waiting], last: Operand) -> Value {
        waiting.iter().rev().fold(last, |right, &(left, operator, _)| self.binary(left, operator, right)).0
    }

    /// A chain that ends in `?`. The condition is the longest end of it that is a `bool`: all of `A < B ? X : Y`, but
    /// only `B` in `N += B ? X : Y`.
    pub fn chain_with_condition(
        &mut self,
        first: &'a Expr,
        links: &'a [(Ident, Expr)],
        choose: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        let (waiting, mut right) = self.group(first, links);
        let mut longest = None;
        for left_over in (0..=waiting.len()).rev() {
            if right.0.ty == Type::BOOL.into() {
                longest = Some((left_over, right.0, self.problems.len()));
            }
            if let Some(&(left, operator, _)) = waiting[..left_over].last() {
                right = self.binary(left, operator, right);
            }
        }
        let has_unknown_operand = waiting.iter().any(|((left, _), ..)| left.is_unknown());
        let Some((left_over, condition, problems)) = longest.filter(|_| !has_unknown_operand) else {
            let is_known = !right.0.is_unknown();
            let chosen = choose(self, right.0);
            return if is_known { chosen } else { self.unknown(chosen.span) };
        };
        self.problems.truncate(problems);
        let chosen = choose(self, condition);
        self.finish_chain(&waiting[..left_over], (chosen, None))
    }

    /// Whether the operator changes its left operand.
    pub fn assigns(&self, operator: Ident) -> bool {
        self.model
            .operators(self.class, operator.symbol, Fixity::Infix)
            .any(|id| self.model[id].parameters.iter().any(ParameterInfo::is_written))
    }

    /// Applies the operators whose right operand is complete before the last one, and gives the others and that last.
    fn group(&mut self, first: &'a Expr, links: &'a [(Ident, Expr)]) -> (Vec<Waiting>, Operand) {
        let mut waiting: Vec<Waiting> = Vec::new();
        let mut right = (self.expr(first), None);
        for (operator, operand) in links {
            let precedence = self.precedence(operator.symbol);
            while let Some((left, operator, _)) = waiting.pop_if(|(.., earlier)| *earlier <= precedence) {
                right = self.binary(left, operator, right);
            }
            waiting.push((right, *operator, precedence));
            right = (self.expr(operand), None);
        }
        (waiting, right)
    }

    /// Lower binds tighter. A symbol has the number of its first declaration.
    fn precedence(&self, symbol: Symbol) -> u8 {
        match self.model.operators(self.class, symbol, Fixity::Infix).next().map(|first| self.model[first].kind) {
            Some(FunctionKind::Operator(precedence)) => precedence,
            _ => COMPARISON,
        }
    }

    fn binary(&mut self, (left, made_left): Operand, operator: Ident, (right, made_right): Operand) -> Operand {
        if let Some(trap) = precedence_trap(made_left, operator.symbol, made_right) {
            let problem = self.unit.problem(Code::Precedence, left.span.to(right.span), trap);
            self.problems.push(problem.help("add parentheses to say which comes first"));
        }
        self.mention(right.span, |checker| checker.state_compared(left, right));
        let operands = [self.in_enum(left, right.ty), self.in_enum(right, left.ty)];
        let result = self.apply(operator, Fixity::Infix, &operands);
        (self.spanning(result, left.span.to(right.span)), Some(operator.symbol))
    }

    fn operand_cost(&self, operand: Value, parameter: &ParameterInfo) -> Option<u32> {
        let wanted = parameter.ty.known()?;
        if operand.ty == parameter.ty {
            Some(0)
        } else if parameter.is_written() {
            self.model.refers_as(operand.ty.known()?, wanted).then_some(1)
        } else {
            let coerced = || {
                (parameter.is(ParameterFlags::COERCE) && self.model.converts_explicitly(operand.ty, wanted))
                    .then_some(WIDENING)
            };
            self.model.cost(operand.ty, wanted).or_else(coerced)
        }
    }

    pub fn apply(&mut self, operator: Ident, fixity: Fixity, operands: &[Value]) -> Value {
        let model = self.model;
        let span = operator.span;
        if operands.iter().any(Value::is_unknown) {
            return self.unknown(span);
        }
        let mut best: Option<(u32, FunctionId)> = None;
        let mut rival = None;
        for id in model
            .operators(self.class, operator.symbol, fixity)
            .filter(|&id| model[id].parameters.len() == operands.len())
        {
            let mut costs = operands
                .iter()
                .zip(&model[id].parameters)
                .map(|(&operand, parameter)| self.operand_cost(operand, parameter));
            let Some(cost) = costs.try_fold(0, |highest, cost| Some(cost?.max(highest))) else { continue };
            match best {
                Some((lowest, _)) if cost > lowest => {}
                // On a tie with an ancestor's operator, the subclass's wins.
                Some((lowest, other)) if cost == lowest && model[other].class == model[id].class => rival = Some(id),
                _ => (best, rival) = (Some((cost, id)), None),
            }
        }
        match (best, rival) {
            (Some((_, id)), None) => self.call_operator(id, operands, operator),
            (Some((_, one)), Some(other)) => {
                let message = format!(
                    "`{}` and `{}` fit equally well",
                    model.describe_signature(one),
                    model.describe_signature(other)
                );
                self.fail_with(Code::NoOperator, span, message, Some("cast an operand to choose one".to_owned()))
            }
            (None, _) => {
                self.comparison(operator, operands).unwrap_or_else(|| self.no_operator(operator, fixity, operands))
            }
        }
    }

    fn call_operator(&mut self, id: FunctionId, operands: &[Value], operator: Ident) -> Value {
        let function = &self.model[id];
        self.mention(operator.span, |_| Some(Definition::Function(id)));
        let mut pass = |index: usize| {
            let operand = operands[index];
            let parameter = &function.parameters[index];
            if !parameter.is_written() {
                return self.pass_by_value(operand, parameter).id;
            }
            self.write_to(operand, "this operator");
            operand.id
        };
        let kind = match operands {
            [_] => ExprKind::Unary { operator: id, operand: pass(0) },
            _ => ExprKind::Binary { operator: id, left: pass(0), right: pass(1) },
        };
        if !function.is(FunctionFlags::NATIVE) {
            self.effects += 1;
        }
        self.value(kind, function.result, operator.span)
    }

    /// `==` and `!=` on structs and delegates, which need no declaration.
    fn comparison(&mut self, operator: Ident, operands: &[Value]) -> Option<Value> {
        let is_negated = match operator.symbol {
            sym::EQUAL => false,
            sym::NOT_EQUAL => true,
            _ => return None,
        };
        let &[left, right] = operands else { return None };
        let [left, right] = match (left.ty.single(), right.ty.single()) {
            (Some(Base::Struct(one)), Some(Base::Struct(other))) if one == other => [left, right],
            (Some(Base::Delegate(_)), Some(Base::Delegate(_))) => [left, right],
            (Some(base @ Base::Delegate(_)), _) if right.ty == Ty::None => {
                [left, self.converted(right, Type::of(base))]
            }
            (_, Some(base @ Base::Delegate(_))) if left.ty == Ty::None => [self.converted(left, Type::of(base)), right],
            _ => return None,
        };
        Some(self.value(ExprKind::Compare { is_negated, left: left.id, right: right.id }, Type::BOOL, operator.span))
    }

    fn no_operator(&mut self, operator: Ident, fixity: Fixity, operands: &[Value]) -> Value {
        let model = self.model;
        let mut declared = model.operators(self.class, operator.symbol, fixity);
        let is_malformed =
            |all: &[ParameterInfo]| all.len() != operands.len() || all.iter().any(|it| it.ty == Ty::Unknown);
        if self.is_explained(self.class, operator) || declared.any(|id| is_malformed(&model[id].parameters)) {
            return self.unknown(operator.span);
        }
        let types: Vec<_> = operands.iter().map(|operand| self.quoted(operand.ty)).collect();
        let has_string = operands.iter().any(|operand| operand.ty == Type::STRING.into());
        let help = match operator.symbol {
            sym::PLUS if has_string => Some("join strings with `$` or `@`"),
            sym::PLUS_ASSIGN if has_string => Some("append to a string with `$=` or `@=`"),
            sym::NOT if model.class_of(operands[0].ty).is_some() => Some("compare it with `None`"),
            _ => None,
        };
        let message = format!("there is no operator `{}` for {}", self.text(operator.span), types.join(" and "));
        self.fail_with(Code::NoOperator, operator.span, message, help.map(str::to_owned))
    }
}
