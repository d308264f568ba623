//! Runs the handlers of literals, so that one which is refused is a compile error.
//!
//! They run in a package of their own. At first it has the code of no class, and it gains each class that they reach.

use super::{Options, has_errors};
use crate::check;
use crate::diagnostic::{Code, Problem};
use crate::emit::{self, Assembled, trial};
use crate::model::{Literal, Model, has_function_handler};
use crate::source::{Source, Span, scan};
use crate::typed::BodyOwner;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;
use usc_format::Package;
use usc_format::constant::{Refusal, refusals};
use usc_format::package::ClassId;

/// The failure of a class that is left out. Its number follows.
const LEFT_OUT: &str = "<usc has not compiled class> ";

/// The failure of a body with an error, which is reported on its own.
const BROKEN: &str = "<this code has an error>";

struct Use {
    class: ClassId,
    span: Span,
    literal: Literal,
}

/// Whether the class's text may have a literal that [`refused_literals`] looks at.
pub fn may_have_handled_literals(model: &Model, class: ClassId) -> bool {
    let mut kinds = model.table.kinds().iter().filter(|kind| has_function_handler(kind));
    let text = || model.unit(class).text.text();
    kinds.any(|kind| {
        check::bodies(model, class).next().is_some()
            && scan::find_in_any_case(text(), &kind.keyword().to_ascii_lowercase()).is_some()
    })
}

/// The errors in these classes. The declarations of the program must have none.
pub fn refused_literals(
    model: &Model,
    classes: Vec<ClassId>,
    sources: &[Arc<Source>],
    options: &Options,
) -> Vec<Problem> {
    let Some(evaluator) = &options.evaluator else { return Vec::new() };
    let candidates = classes.into_par_iter().filter(|&class| may_have_handled_literals(model, class));
    let uses = Vec::from_par_iter(candidates.flat_map_iter(|class| uses_in(model, class)));
    if uses.is_empty() {
        return Vec::new();
    }
    let mut compiled = FxHashSet::default();
    loop {
        let package = trial_package(model, &uses, &compiled, sources, options);
        let outcomes = package.map_or_else(Vec::new, |package| refusals(evaluator, package, &model.table));
        let reached = outcomes.iter().flatten().filter_map(|it| it.message.rsplit_once(LEFT_OUT)?.1.parse().ok());
        let reached = reached.map(ClassId).filter(|class| class.index() < model.declared.classes.len());
        let before = compiled.len();
        compiled.extend(reached.flat_map(|class| model.lineage(class)));
        if compiled.len() == before {
            return problems(model, &uses, outcomes);
        }
    }
}

fn uses_in(model: &Model, class: ClassId) -> Vec<Use> {
    let in_bodies = check::bodies(model, class).flat_map(|owner| check::handled_literals(model, class, owner));
    let own_consts = model.declared.consts.iter().enumerate().filter(|(_, declared)| declared.class == class);
    let in_consts =
        own_consts.filter_map(|(index, declared)| Some((declared.value.clone()?, model.const_syntax(index)?.span)));
    let in_consts = in_consts.filter(|(literal, _)| model.has_kind(literal, has_function_handler));
    in_bodies.chain(in_consts).map(|(literal, span)| Use { class, span, literal }).collect()
}

/// `None` for a mod that does not link, which its build reports.
fn trial_package(
    model: &Model,
    uses: &[Use],
    compiled: &FxHashSet<ClassId>,
    sources: &[Arc<Source>],
    options: &Options,
) -> Option<Package> {
    let of_class = |class| {
        let bodies = check::bodies(model, class);
        Vec::from_iter(bodies.filter_map(|owner| body(model, (class, owner), compiled.contains(&class), sources)))
    };
    let bodies = Vec::from_iter(model.class_ids()).into_par_iter().map(of_class).collect();
    let literals = trial::listing(model, uses[0].class, uses.iter().map(|it| &it.literal), sources);
    let package = emit::package_with(model, bodies, Some(literals), sources, options.dialect).into_package();
    match &options.built_game {
        Some(game) => Package::link(Package::clone(game), [package]).ok(),
        None => Some(package),
    }
}

fn body(
    model: &Model,
    (class, owner): (ClassId, BodyOwner),
    is_wanted: bool,
    sources: &[Arc<Source>],
) -> Option<Assembled> {
    let message = match owner {
        BodyOwner::Function(id) if model.function_syntax(id)?.body.as_ref().is_none_or(Vec::is_empty) && !is_wanted => {
            return None;
        }
        BodyOwner::Function(_) | BodyOwner::State(_) | BodyOwner::Class if !is_wanted => {
            format!("{LEFT_OUT}{}", class.0)
        }
        // A VM runs the defaults of all structs when it starts.
        _ => {
            let mut problems = Vec::new();
            let body = check::check(model, class, owner, &mut problems);
            if !has_errors(&problems) {
                return Some(emit::assemble(model, class, owner, &body, sources));
            }
            BROKEN.to_owned()
        }
    };
    Some(trial::failing(model, (class, owner), &message, sources))
}

fn problems(model: &Model, uses: &[Use], outcomes: Vec<Option<Refusal>>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut previous: Option<&Use> = None;
    for (refused, Refusal { message, place }) in
        uses.iter().zip(outcomes).filter_map(|(it, outcome)| Some((it, outcome?)))
    {
        // A component comes before its literal, and is the one to blame.
        let contains = |inner: &Use| {
            inner.class == refused.class
                && refused.span.touches(inner.span.start)
                && refused.span.touches(inner.span.end)
        };
        let is_explained = previous.replace(refused).is_some_and(contains) || message.ends_with(BROKEN);
        if !is_explained {
            let message =
                match message.split_once(": ").filter(|(keyword, _)| model.table.by_keyword(keyword).is_some()) {
                    Some((keyword, reason)) => format!("this is no valid `{keyword}`: {reason}"),
                    None => message,
                };
            let problem = model.problem(refused.class, Code::BadLiteral, refused.span, message);
            problems.push(problem.maybe_help(place.map(|place| format!("its handler stopped in {place}"))));
        }
    }
    problems
}
