//! Says where a slow test is, and ends one that takes too long.

use crate::report::Reporter;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use usc_runtime::{ScriptError, StackFrame};

/// Once a test is late, its VM is asked for its stack this often.
const INTERVAL: Duration = Duration::from_millis(20);
/// Between two scripts there is no stack, so the notice waits this long for a moment that has one.
const WAIT_FOR_STACK: Duration = Duration::from_secs(1);
const CALLS_SHOWN: usize = 24;

pub struct Watchdog {
    /// Asks the VM for a sample.
    pub flag: Arc<AtomicBool>,
    title: String,
    reporter: Reporter,
    start: Instant,
    /// Until the notice is given.
    slow_after: Option<Duration>,
    timeout: Option<Duration>,
    /// When the time that the timeout allows began.
    allowed_since: Duration,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Watchdog {
    pub fn start(title: &str, slow_after: Duration, timeout: Option<Duration>, reporter: &Reporter) -> Watchdog {
        let start = Instant::now();
        let flag = Arc::new(AtomicBool::new(false));
        let raised = flag.clone();
        let (alive, end) = mpsc::channel();
        std::thread::spawn(move || {
            let mut wait = timeout.map_or(slow_after, |timeout| timeout.min(slow_after));
            while end.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                raised.store(true, Relaxed);
                wait = INTERVAL;
            }
        });
        Watchdog {
            flag,
            title: title.to_owned(),
            reporter: reporter.clone(),
            start,
            slow_after: Some(slow_after),
            timeout,
            allowed_since: Duration::ZERO,
            _alive: alive,
        }
    }

    /// Takes a sample. The error is for the script that is running.
    pub fn check(&mut self, stack: &[StackFrame]) -> Result<(), ScriptError> {
        let elapsed = self.start.elapsed();
        let patience = if stack.is_empty() { WAIT_FOR_STACK } else { Duration::ZERO };
        if let Some(time) = self.slow_after.take_if(|time| elapsed.saturating_sub(patience) >= *time) {
            let calls = String::from_iter(stack.iter().take(CALLS_SHOWN).map(|call| format!("\n    at {call}")));
            self.reporter.note(&format!("{} has run for {} s{calls}", self.title, time.as_secs_f64()));
        }
        match self.timeout {
            Some(timeout) if elapsed - self.allowed_since >= timeout => {
                // `TearDown` is still to come, and may not end either.
                self.allowed_since = elapsed;
                Err(ScriptError::new(format!(
                    "the test has not ended after its --timeout of {} s",
                    timeout.as_secs_f64()
                )))
            }
            _ => Ok(()),
        }
    }
}
