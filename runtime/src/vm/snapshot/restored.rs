//! What a load has to say.

use crate::vm::parts::Object;
use std::fmt;

/// How well the code that was waiting fits the build that it was loaded into. For a whole save it is the worst of all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    /// It goes on in functions that have not changed.
    #[default]
    Exact,
    /// It goes on at the same place, in a function that has changed.
    Relocated,
    /// Its place is gone, so it starts again from the label above, or from the start of its function.
    Restarted,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fit::Exact => "exact",
            Fit::Relocated => "relocated",
            Fit::Restarted => "restarted",
        })
    }
}

/// What a load has to say.
#[derive(Clone, Debug, Default)]
pub struct Restored {
    pub(super) fit: Fit,
    pub(super) remarks: Vec<String>,
    pub(super) has_losses: bool,
    pub(super) note: Vec<u8>,
    pub(super) kept: Vec<Object>,
}

impl Restored {
    /// Where the waiting code goes on.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// A sentence for each place that moved or is gone, and for each thing that the save had and this build lacks.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// Whether any remark is of something that is lost: a value, an object, a state or a place. Code that only moved is not.
    pub fn has_losses(&self) -> bool {
        self.has_losses
    }

    /// What was given to [`Vm::save_with`](crate::Vm::save_with).
    pub fn note(&self) -> &[u8] {
        &self.note
    }

    /// New handles for the objects that were [kept](crate::Context::keep), in the order in which they were kept.
    /// One whose class is gone is `None`.
    pub fn kept(&self) -> &[Object] {
        &self.kept
    }
}
