//! What a test has logged and warned of: all of it, and a digest that is short enough to read.

use super::own_packages::OwnPackages;
use crate::report::{script_place, script_text};
use std::collections::HashMap;
use usc_compiler::Severity;
use usc_runtime::ScriptError;

/// A line of the mod's log stands in its place this often, and is only counted after that.
const REPEATS_SHOWN: u64 = 3;
/// Of the mod's own entries, a digest has the first and the last.
const FIRST_SHOWN: usize = 20;
const LAST_SHOWN: usize = 40;
/// Of the game's, it has the latest warnings and the latest lines, since those are nearest to the failure.
const OF_GAME_SHOWN: usize = 8;

struct Entry {
    head: String,
    /// The lines under the head, each after a line break.
    stack: String,
    /// How often the head has come, if this is the last entry with it.
    count: u64,
    /// How many entries have this head so far.
    shown: u64,
}

impl Entry {
    fn text(&self) -> String {
        let Entry { head, stack, count, shown } = self;
        if count > shown { format!("{head} ({count} times){stack}\n") } else { format!("{head}{stack}\n") }
    }
}

/// Entries in the order in which they first came.
#[derive(Default)]
struct Merged {
    entries: Vec<Entry>,
    last_with_head: HashMap<String, usize>,
}

impl Merged {
    /// `total` is above 1 where the VM has counted the repeats itself.
    fn add(&mut self, head: String, total: u64, most_shown: u64, stack: impl FnOnce() -> String) {
        let last = self.last_with_head.get(&head).map(|&index| &mut self.entries[index]);
        match last {
            Some(last) if last.shown == most_shown => last.count = total.max(last.count + 1),
            _ => {
                let shown = last.map_or(1, |last| last.shown + 1);
                self.last_with_head.insert(head.clone(), self.entries.len());
                self.entries.push(Entry { head, stack: stack(), count: total.max(shown), shown });
            }
        }
    }

    /// The `first` and the `last` entries, with a line for those between.
    fn excerpt(&self, first: usize, last: usize, noun: &str) -> String {
        let texts = |entries: &[Entry]| String::from_iter(entries.iter().map(Entry::text));
        match self.entries.len().saturating_sub(first + last) {
            0 | 1 => texts(&self.entries),
            hidden => {
                let (start, end) = (texts(&self.entries[..first]), texts(&self.entries[first + hidden..]));
                format!("{start}... {hidden} more {noun}, which --show-output shows\n{end}")
            }
        }
    }
}

#[derive(Default)]
pub struct Transcript {
    pub whole: String,
    own: Merged,
    game_warnings: Merged,
    game_log: Merged,
}

impl Transcript {
    pub fn log(&mut self, text: &str, is_own: bool) {
        self.whole += text;
        self.whole.push('\n');
        let (list, most_shown) = if is_own { (&mut self.own, REPEATS_SHOWN) } else { (&mut self.game_log, 1) };
        list.add(text.to_owned(), 1, most_shown, String::new);
    }

    pub fn note(&mut self, note: &ScriptError) {
        self.log(&format!("{}note: {}", script_place(note), note.message()), true);
    }

    pub fn warn(&mut self, warning: &ScriptError, own: &OwnPackages) {
        let text = script_text(Severity::Warning, warning);
        self.whole += &text;
        self.whole.push('\n');
        let head = format!("{}warning: {}", script_place(warning), warning.message());
        if own.has_warning(warning) {
            let stack = || text.find("\n    at ").map_or("", |start| &text[start..]).to_owned();
            self.own.add(head, warning.count(), 1, stack);
        } else {
            let caller = || own.innermost_call(warning).map(|call| format!("\n    from {call}")).unwrap_or_default();
            self.game_warnings.add(head, warning.count(), 1, caller);
        }
    }

    /// The mod's own part, then the test's error, and then the game's part.
    pub fn digest(&self, error: &str) -> String {
        let mut text = self.own.excerpt(FIRST_SHOWN, LAST_SHOWN, "entries") + error;
        for (title, list, noun) in [("Warnings", &self.game_warnings, "warnings"), ("Log", &self.game_log, "lines")] {
            if !list.entries.is_empty() {
                text += &format!("{title} of other packages:\n{}", indented(&list.excerpt(0, OF_GAME_SHOWN, noun)));
            }
        }
        text
    }
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
