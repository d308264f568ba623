//! What a load has found to say so far.

use crate::vm::snapshot::restored::Fit;
use indexmap::IndexSet;

#[derive(Default)]
pub(super) struct Report {
    pub fit: Fit,
    pub remarks: IndexSet<String>,
    pub has_losses: bool,
}

impl Report {
    /// Says what is lost. Each is said once.
    pub fn remark(&mut self, sentence: String) {
        self.has_losses = true;
        self.remarks.insert(sentence);
    }
}
