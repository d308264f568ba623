//! `usc run --profile`: where the time goes, from samples of the script stack.

use crate::output::write_atomically;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use usc_driver::Failure;
use usc_runtime::{Message, Options, ScriptError, StackFrame};

const INTERVAL: Duration = Duration::from_micros(500);
const ROWS: usize = 30;
/// The time between two scripts, in which the world finds whose turn it is.
const WORLD: &str = "(world)";

#[derive(Clone)]
pub struct Profile {
    /// A thread sets it at each interval, until it is dropped.
    flag: Arc<AtomicBool>,
    samples: Arc<Mutex<Samples>>,
}

struct Samples {
    /// By the functions that were running, outermost first.
    times: BTreeMap<Vec<String>, Duration>,
    last: Instant,
}

impl Samples {
    fn new() -> Samples {
        Samples { times: BTreeMap::new(), last: Instant::now() }
    }
}

impl Profile {
    pub fn start() -> Profile {
        let flag = Arc::new(AtomicBool::new(false));
        let watched = Arc::downgrade(&flag);
        std::thread::spawn(move || {
            while watched.upgrade().map(|flag| flag.store(true, Relaxed)).is_some() {
                std::thread::sleep(INTERVAL);
            }
        });
        Profile { flag, samples: Arc::new(Mutex::new(Samples::new())) }
    }

    /// Has a VM give its samples to this profile, and all of its messages to the sink.
    pub fn sampling(
        &self,
        options: Options,
        mut sink: impl FnMut(Message) -> Result<(), ScriptError> + Send + 'static,
    ) -> Options {
        let profile = self.clone();
        options.sample_when(self.flag.clone()).sink(move |message| {
            if let Message::Sample(stack) = message {
                profile.add(stack);
            }
            sink(message)
        })
    }

    fn samples(&self) -> MutexGuard<'_, Samples> {
        self.samples.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets all that came before.
    pub fn restart(&self) {
        *self.samples() = Samples::new();
    }

    /// A sample stands for all the time since the last, so a long native counts in full.
    fn add(&self, stack: &[StackFrame]) {
        let mut samples = self.samples();
        let time = samples.last.elapsed();
        let functions = Vec::from_iter(stack.iter().rev().map(|frame| frame.function.clone()));
        *samples.times.entry(if stack.is_empty() { vec![WORLD.to_owned()] } else { functions }).or_default() += time;
        samples.last = Instant::now();
    }

    /// Each function's own time, and its time with the functions that it called.
    pub fn table(&self) -> String {
        let samples = self.samples();
        let mut functions = BTreeMap::<&str, [Duration; 2]>::new();
        for (stack, &time) in &samples.times {
            for function in BTreeSet::from_iter(stack) {
                let [own, total] = functions.entry(function).or_default();
                *own += if stack.last() == Some(function) { time } else { Duration::ZERO };
                *total += time;
            }
        }
        let mut rows = Vec::from_iter(functions);
        let whole = samples.times.values().sum::<Duration>();
        rows.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        let mut table = format!("{:>10} {:>6} {:>10} {:>6}  function\n", "own ms", "", "total ms", "");
        for (function, times) in rows.iter().take(ROWS) {
            let [own, total] =
                times.map(|it| format!("{:10.1} {:5.1}%", 1e3 * it.as_secs_f64(), 100.0 * it.div_duration_f64(whole)));
            table += &format!("{own} {total}  {function}\n");
        }
        table + &if rows.len() > ROWS { format!("and {} more functions\n", rows.len() - ROWS) } else { String::new() }
    }

    pub fn write_flame_graph(&self, path: &Path) -> Result<(), Failure> {
        let line =
            |(stack, time): (&Vec<String>, &Duration)| format!("{} {}", stack.join(";"), time.as_micros().max(1));
        let mut lines = Vec::from_iter(self.samples().times.iter().map(line));
        if lines.is_empty() {
            lines.push(format!("{WORLD} 1"));
        }
        let mut options = inferno::flamegraph::Options::default();
        let mut picture = Vec::new();
        (options.title, options.count_name, options.deterministic) =
            ("Time in scripts".to_owned(), "µs".to_owned(), true);
        let drawn = inferno::flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut picture);
        drawn.map_err(|cause| Failure::in_file(path, cause)).and_then(|()| write_atomically(path, &picture))
    }
}
