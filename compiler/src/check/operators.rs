//! Groups chains of operators, and picks the overload for each.

use super::checker::{Access, Checker, Value};
use super::lints::precedence_trap;
use super::wanted::{Operand, Wanted};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::dialect::Refusal;
use crate::model::{Definition, Fixity, ParameterInfo, Ty, WIDENING};
use crate::syntax::{Expr, Ident, Symbol, sym};
use crate::typed::ExprKind;
use usc_format::package::*;

/// The precedence of `==` and `!=` on structs and delegates, for a class that declares neither.
const COMPARISON: u8 = 24;

/// The cost of an operand that is coerced to `bool`. It loses the most, so any other overload wins.
const TO_TRUTH: u32 = 200;

/// A left operand, its operator and the precedence of that. In a list of them, the operators bind ever tighter.
type Waiting = (Operand, Ident, u8);

impl<'a> Checker<'a> {
    pub fn unary(&mut self, operator: Ident, fixity: Fixity, operand: &'a Expr) -> Value {
        let operand = self.expr(operand);
        self.apply(operator, fixity, &[operand])
    }

    pub fn chain(&mut self, first: &'a Expr, links: &'a [(Ident, Expr)], wanted: Wanted) -> Operand {
        let (waiting, last) = self.group(first, links, wanted);
        self.finish_chain(&waiting, last)
    }

    fn finish_chain(&mut self, waiting: &[Waiting], last: Operand) -> Operand {
        waiting.iter().rev().fold(last, |right, &(left, operator, _)| self.binary(left, operator, right))
    }

    /// A chain that ends in `?`. The condition is the longest end of it that is a `bool`: all of `A < B ? X : Y`, but
    /// only `B` in `N += B ? X : Y`.
    pub fn chain_with_condition(
        &mut self,
        first: &'a Expr,
        links: &'a [(Ident, Expr)],
        wanted: Wanted,
        choose: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        let (waiting, mut right) = self.group(first, links, wanted);
        let mut longest = None;
        for left_over in (0..=waiting.len()).rev() {
            if right.value.ty == Type::BOOL.into() {
                longest = Some((left_over, right.value, self.problems.len()));
            }
            if let Some(&(left, operator, _)) = waiting[..left_over].last() {
                right = self.binary(left, operator, right);
            }
        }
        let has_unknown_operand = waiting.iter().any(|(left, ..)| left.value.is_unknown());
        let Some((left_over, condition, problems)) = longest.filter(|_| !has_unknown_operand) else {
            let is_known = !right.value.is_unknown();
            let chosen = choose(self, right.value);
            return if is_known { chosen } else { self.unknown(chosen.span) };
        };
        self.problems.truncate(problems);
        let chosen = choose(self, condition);
        self.finish_chain(&waiting[..left_over], chosen.into()).value
    }

    /// Whether the operator changes its left operand.
    pub fn assigns(&self, operator: Ident) -> bool {
        self.model
            .operators(self.class, operator.symbol, Fixity::Infix)
            .any(|id| self.model[id].parameters.iter().any(ParameterInfo::is_written))
    }

    /// Applies the operators whose right operand is complete before the last one, and gives the others and that last.
    fn group(&mut self, first: &'a Expr, links: &'a [(Ident, Expr)], wanted: Wanted) -> (Vec<Waiting>, Operand) {
        let mut waiting: Vec<Waiting> = Vec::new();
        let mut right = self.leading_operand(first, wanted);
        for (operator, operand) in links {
            let precedence = self.precedence(operator.symbol);
            while let Some((left, operator, _)) = waiting.pop_if(|(.., earlier)| *earlier <= precedence) {
                right = self.binary(left, operator, right);
            }
            waiting.push((right, *operator, precedence));
            right = self.shaped_by(operand, right.value.ty).unwrap_or_else(|| self.expr(operand)).into();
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

    fn binary(&mut self, first: Operand, operator: Ident, second: Operand) -> Operand {
        let right = second.value;
        let left = self.settle_left(first, operator, right);
        if let Some(trap) = precedence_trap(first.operator, operator.symbol, second.operator) {
            let problem = self.unit.problem(Code::Precedence, left.span.to(right.span), trap);
            self.problems.push(problem.help("add parentheses to say which comes first"));
        }
        self.mention(right.span, |checker| checker.state_compared(left, right));
        let operands = [self.in_enum(left, right.ty), self.in_enum(right, left.ty)];
        let result = self.apply(operator, Fixity::Infix, &operands);
        first.then(operator.symbol, self.spanning(result, left.span.to(right.span)))
    }

    fn operand_cost(&self, operand: Value, parameter: &ParameterInfo) -> Option<u32> {
        let wanted = parameter.ty.known()?;
        if operand.ty == parameter.ty {
            Some(0)
        } else if parameter.is_written() {
            self.model.refers_as(operand.ty.known()?, wanted).then_some(1)
        } else {
            let coerced = || {
                let is_text = wanted == Type::STRING && self.has_text_of_whole(operand.ty);
                (parameter.is(ParameterFlags::COERCE)
                    && (is_text || self.model.converts_explicitly(operand.ty, wanted)))
                .then_some(if wanted == Type::BOOL { TO_TRUTH } else { WIDENING })
            };
            self.model.cost(operand.ty, wanted).or_else(coerced)
        }
    }

    /// The cheapest overload, and another that is just as cheap.
    fn overload(
        &self,
        operator: Ident,
        fixity: Fixity,
        operands: &[Value],
    ) -> Option<(FunctionId, Option<FunctionId>)> {
        let model = self.model;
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
        best.map(|(_, id)| (id, rival))
    }

    /// Whether just one overload fits, and it changes no operand that is only a value.
    pub fn has_operator(&self, operator: Ident, fixity: Fixity, operands: &[Value]) -> bool {
        let Some((id, None)) = self.overload(operator, fixity, operands) else { return false };
        !self.model[id].parameters[0].is_written() || operands[0].access == Access::Writable
    }

    pub fn apply(&mut self, operator: Ident, fixity: Fixity, operands: &[Value]) -> Value {
        let model = self.model;
        let span = operator.span;
        if operands.iter().any(Value::is_unknown) {
            return self.unknown(span);
        }
        match self.overload(operator, fixity, operands) {
            Some((id, None)) => self.call_operator(id, operands, operator),
            Some((one, Some(other))) => {
                let message = format!(
                    "`{}` and `{}` fit equally well",
                    model.describe_signature(one),
                    model.describe_signature(other)
                );
                self.fail_with(Code::NoOperator, span, message, Some("cast an operand to choose one".to_owned()))
            }
            None => self.comparison(operator, operands).unwrap_or_else(|| self.no_operator(operator, fixity, operands)),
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
            if operand.ty != parameter.ty {
                self.engine_refuses(Refusal::OutOfOtherType, operand.span);
            }
            operand.id
        };
        let kind = match operands {
            [_] => ExprKind::Unary { operator: id, operand: pass(0) },
            _ => ExprKind::Binary { operator: id, left: pass(0), right: pass(1) },
        };
        self.refusals_in_library(function.class, &function.name, operator.span);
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
        // The lexer has said that the dialect lacks these.
        let is_lacking =
            operator.symbol.is_compound_assignment() && !self.unit.dialect.has(Feature::CompoundAssignments);
        if is_lacking
            || self.is_explained(self.class, operator)
            || declared.any(|id| is_malformed(&model[id].parameters))
        {
            return self.unknown(operator.span);
        }
        if let (sym::DOLLAR | sym::AT, Some(&whole)) =
            (operator.symbol, operands.iter().find(|operand| self.lacks_cast_to_text(operand.ty)))
        {
            return self.whole_as_text(whole);
        }
        let types: Vec<_> = operands.iter().map(|operand| self.quoted(operand.ty)).collect();
        let has_string = operands.iter().any(|operand| operand.ty == Type::STRING.into());
        let help = match operator.symbol {
            sym::PLUS if has_string => Some("join strings with `$` or `@`"),
            sym::PLUS_ASSIGN if has_string => Some("append to a string with `$=` or `@=`"),
            sym::NOT if model.class_of(operands[0].ty).is_some() => Some("compare it with `None`"),
            _ if self.text(operator.span).eq_ignore_ascii_case("and") => Some("write `&&` for `and`"),
            _ if self.text(operator.span).eq_ignore_ascii_case("or") => Some("write `||` for `or`"),
            _ => None,
        };
        self.engine_stops_after(operands[operands.len() - 1].span.end.max(operator.span.end), operator.span);
        let message = format!("there is no operator `{}` for {}", self.text(operator.span), types.join(" and "));
        self.fail_with(Code::NoOperator, operator.span, message, help.map(str::to_owned))
    }
}
