//! Where a VM's messages go. A warning that keeps coming is counted, and not sent each time.

use crate::error::{Result, ScriptError};
use crate::vm::options::{Message, Sink};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// So many of a kind are sent as they come.
const UNMERGED: u64 = 5;
/// These two bound the table, which the memory limit does not see.
const MAX_KINDS: usize = 1024;
const MAX_MESSAGE_BYTES: usize = 1024;

/// Warnings are of one kind if they have the same text, file and line.
type Kind = (String, Option<(String, u32)>);

#[derive(Default)]
struct Tally {
    count: u64,
    /// The last one, if the sink has not heard of it.
    unsent: Option<ScriptError>,
}

pub(in crate::vm) struct Output {
    pub sink: Sink,
    merges: bool,
    tallies: IndexMap<Kind, Tally, FxBuildHasher>,
}

impl Output {
    /// It drops its messages.
    pub fn new(merges: bool) -> Output {
        Output { sink: Box::new(|_| Ok(())), merges, tallies: IndexMap::default() }
    }

    pub fn warn(&mut self, warning: ScriptError) -> Result<()> {
        if !self.merges || warning.message().len() > MAX_MESSAGE_BYTES {
            return (self.sink)(Message::Warning(&warning));
        }
        let kind = (warning.message().to_owned(), warning.location().map(|(file, line)| (file.to_owned(), line)));
        if self.tallies.len() == MAX_KINDS && !self.tallies.contains_key(&kind) {
            self.flush()?;
        }
        let tally = self.tallies.entry(kind).or_default();
        let count = tally.count + 1;
        let warning = warning.with_count(if count <= UNMERGED { 1 } else { count });
        tally.unsent = if count <= UNMERGED || count == 10u64.pow(count.ilog10()) {
            // One that the sink refuses is not counted, so it is refused every time.
            (self.sink)(Message::Warning(&warning))?;
            None
        } else {
            Some(warning)
        };
        tally.count = count;
        Ok(())
    }

    /// Sends the counts that the sink has not heard, and starts them all again.
    pub fn flush(&mut self) -> Result<()> {
        let mut unsent = self.tallies.drain(..).filter_map(|(_, tally)| tally.unsent);
        unsent.try_for_each(|warning| (self.sink)(Message::Warning(&warning)))
    }
}
