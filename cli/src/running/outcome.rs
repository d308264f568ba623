//! How one test went.

use std::time::Duration;
use usc_driver::Test;
use usc_runtime::ScriptError;

pub struct Outcome {
    pub test: Test,
    pub error: Option<ScriptError>,
    /// The test's log and warnings.
    pub output: String,
    pub time: Duration,
}
