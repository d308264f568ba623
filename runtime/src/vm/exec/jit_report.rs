//! A count of what the JIT has done, for tests.

/// What one VM has done with the JIT. Code that another VM of the same program compiled counts only as entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JitReport {
    /// The function of each compilation. One can be compiled again, from a loop or after many exits.
    pub compiled: Vec<String>,
    /// The functions that stay with the interpreter although they were due, each with the reason.
    pub refused: Vec<String>,
    /// How often the interpreter has handed a frame to machine code.
    pub entered: u64,
    /// How many of those came back before their function had returned.
    pub exits: u64,
}

#[cfg(feature = "jit")]
impl JitReport {
    /// Takes over the other's compilations.
    pub(super) fn add(&mut self, other: &JitReport) {
        self.compiled.extend_from_slice(&other.compiled);
        self.refused.extend_from_slice(&other.refused);
    }
}
