//! How one test went.

use super::transcript::Transcript;
use std::time::Duration;
use usc_driver::Test;
use usc_runtime::ScriptError;

pub struct Outcome {
    pub test: Test,
    pub error: Option<ScriptError>,
    pub output: Transcript,
    pub time: Duration,
}
