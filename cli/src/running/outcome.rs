//! How one test went.

use std::time::Duration;
use usc_runtime::ScriptError;

pub struct Outcome {
    /// `Package.Class`.
    pub class: String,
    pub function: String,
    pub error: Option<ScriptError>,
    /// The test's log and warnings.
    pub output: String,
    pub time: Duration,
}
