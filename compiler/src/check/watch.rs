//! Checks a debugger's expression as if it stood in a function that is running.

use super::checker::{Access, Checker};
use crate::diagnostic::{Code, Problem, Severity};
use crate::model::{FunctionInfo, Model, ROOT, Ty};
use crate::syntax::{self, StatementKind};
use crate::typed::{self, Body, Content};
use usc_format::package::{Base, ClassId, Type};

/// Gives a body of one statement, and the type of the value that it returns.
///
/// `watch` has a parameter for each of `types`, which stands for a variable of the host. The host's struct, if it has
/// one, comes before them among the body's locals.
pub fn check_watch<'a>(
    model: &'a Model,
    (class, host): (ClassId, Option<&'a FunctionInfo>),
    watch: &'a syntax::Function,
    types: &[Type],
    wanted: Option<Type>,
) -> Result<(Body, Option<Type>), Box<Problem>> {
    let mut checker = Checker { function: host, state: host.and_then(|it| it.state), ..Checker::new(model, class) };
    if let Some(host) = host {
        checker.enter_struct(host, watch.name.span);
    }
    for (parameter, &ty) in watch.parameters.iter().zip(types) {
        checker.declare(parameter.declarator.name, ty.into(), Access::Writable);
    }
    let mut result = None;
    let statement = match watch.body.as_deref() {
        Some([only @ syntax::Statement { kind: StatementKind::Return(Some(expr)), .. }]) => {
            let mut value = match wanted {
                Some(Type::BOOL) => {
                    let value = checker.expr(expr);
                    checker.as_condition(value)
                }
                Some(wanted) => checker.expr_as(expr, wanted),
                None => checker.expr(expr),
            };
            if value.ty == Ty::None {
                value = checker.convert(value, Base::Object(ROOT).into());
            }
            result = wanted.or(value.ty.known());
            let kind = match result {
                Some(_) => typed::StatementKind::Return(Some(value.id)),
                None => typed::StatementKind::Expression(value.id),
            };
            Some(typed::Statement { kind, span: only.span })
        }
        Some([only @ syntax::Statement { kind: StatementKind::Assign(..), .. }]) => checker.statement(only),
        _ => None,
    };
    // A debugger sees what is private.
    let is_fatal = |problem: &Problem| problem.code.severity() == Severity::Error && problem.code != Code::Inaccessible;
    if let Some(problem) = checker.problems.into_iter().find(is_fatal) {
        return Err(problem.into());
    }
    let Checker { expressions, locals, holders_of_constants, has_gaps, .. } = checker;
    let statement = statement.filter(|_| !has_gaps);
    let statement =
        statement.ok_or_else(|| Problem::new(Code::Misplaced, None, "expected one expression or assignment"))?;
    Ok((Body { expressions, locals, holders_of_constants, content: Content::StateCode(vec![statement]) }, result))
}
