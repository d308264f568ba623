//! A progress bar for long compilations.

use indicatif::{ProgressBar, ProgressStyle};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use usc_compiler::Progress;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(250);
const FRAME: Duration = Duration::from_millis(50);

/// Does the work, and meanwhile draws its progress on standard error.
pub fn with_bar<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while ended.recv_timeout(if bar.is_some() { FRAME } else { PATIENCE }) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = progress.steps();
                if total == 0 {
                    continue;
                }
                let bar = bar.get_or_insert_with(|| ProgressBar::new(total as u64).with_style(style()));
                bar.set_position(done as u64);
            }
            if let Some(bar) = bar {
                bar.finish_and_clear();
            }
        });
        let _running = running;
        work()
    })
}

fn style() -> ProgressStyle {
    ProgressStyle::with_template("Compiling {wide_bar} {percent:>3}%").unwrap_or_else(|_| ProgressStyle::default_bar())
}
