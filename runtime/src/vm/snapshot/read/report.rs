//! What a load has found to say so far.

use crate::vm::snapshot::restored::Fit;
use indexmap::IndexSet;

#[derive(Default)]
pub(super) struct Report {
    pub fit: Fit,
    pub remarks: IndexSet<String>,
}

impl Report {
    /// Each is said once.
    pub fn remark(&mut self, sentence: String) {
        self.remarks.insert(sentence);
    }
}
