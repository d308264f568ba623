//! How a compiler, which has no VM, has handlers run.

use super::ConstantTable;
use crate::package::Package;
use std::fmt;
use std::sync::Arc;

/// Runs the handlers of constant kinds for a compiler, so that a literal which one refuses is a compile error.
///
/// `Registry::evaluator` makes one.
#[derive(Clone)]
pub struct Evaluator(Arc<Evaluate>);

type Evaluate = dyn Fn(Package, &ConstantTable) -> Vec<Option<Refusal>> + Send + Sync;

/// Why a handler gave no value.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// It starts with the literal's keyword and a colon.
    pub message: String,
    /// The innermost script function that was running, with its file and line.
    pub place: Option<String>,
}

/// `evaluate` does what [`refusals`] says.
pub fn evaluator(
    evaluate: impl Fn(Package, &ConstantTable) -> Vec<Option<Refusal>> + Send + Sync + 'static,
) -> Evaluator {
    Evaluator(Arc::new(evaluate))
}

/// The outcome of each statement of the package's last function, all of which are literals. There are none if the
/// package cannot be loaded.
pub fn refusals(evaluator: &Evaluator, package: Package, table: &ConstantTable) -> Vec<Option<Refusal>> {
    evaluator.0(package, table)
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}
