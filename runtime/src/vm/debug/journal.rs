//! A VM's past: snapshots, and what came from outside the VM since each. It keeps to a budget of memory.

use super::keys::{ObjectKey, Portable};
use super::turns::Turns;
use crate::code::Callee;
use crate::error::Result;
use crate::package::FieldId;
use crate::scalar::Scalar;
use crate::vm::scheduler::Budgets;
use crate::vm::world::Time;
use std::collections::VecDeque;
use std::time::Duration;

/// More would make thinning them slow, and replays no shorter that anyone could tell.
const MAX_SPARE_SNAPSHOTS: usize = 1000;

/// Something that a replica cannot work out for itself.
pub(super) enum Action {
    Tick(Duration, Option<Box<Budgets>>),
    Visit,
    Call {
        callee: Callee,
        this: ObjectKey,
        arguments: Vec<Option<Portable>>,
    },
    Write {
        object: ObjectKey,
        field: FieldId,
        value: Portable,
    },
    Keep(ObjectKey),
    /// Ends the actions of one of the game's natives or hooks.
    Return(Box<Result<Outcome>>),
}

/// What a native has given.
pub(super) struct Outcome {
    pub result: Option<Portable>,
    /// Each with the index of its parameter.
    pub out_arguments: Vec<(usize, Portable)>,
    /// What a latent one has asked for.
    pub wait: (Option<Time>, Option<Vec<Scalar>>),
}

pub(super) struct Entry {
    pub action: Action,
    /// A replica whose own clock differs has gone astray.
    pub clock: u64,
    pub random_state: u64,
    /// The fuel that is left. Only an entry that starts while no script runs has it.
    pub fuel: Option<u64>,
}

/// It is taken just before the tick or call that has its clock.
pub(super) struct Snapshot {
    pub clock: u64,
    /// The number of that entry.
    pub entry: usize,
    /// The simulated seconds.
    pub time: f64,
    pub save: Vec<u8>,
    /// Without one, a replay can run on into the next snapshot.
    pub end: Option<End>,
}

/// Where the journal breaks off.
#[derive(Clone)]
pub(super) struct End {
    pub clock: u64,
    /// Why lines ran after it that are not recorded, if any did.
    pub reason: Option<String>,
}

pub(super) struct Journal {
    pub budget: usize,
    entries: VecDeque<Entry>,
    /// How many entries have been dropped.
    dropped: usize,
    pub snapshots: VecDeque<Snapshot>,
    entry_bytes: usize,
    snapshot_bytes: usize,
    pub turns: Turns,
    /// Why nothing is recorded until the next snapshot.
    pub gap: Option<String>,
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Entry>()
            + match &self.action {
                Action::Tick(_, budgets) => budgets.as_ref().map_or(0, |_| size_of::<Budgets>()),
                Action::Visit | Action::Keep(_) => 0,
                Action::Call { arguments, .. } => arguments.iter().flatten().map(Portable::bytes).sum(),
                Action::Write { value, .. } => value.bytes(),
                Action::Return(outcome) => {
                    let values =
                        outcome.iter().flat_map(|it| it.out_arguments.iter().map(|it| &it.1).chain(&it.result));
                    size_of::<Outcome>() + values.map(Portable::bytes).sum::<usize>()
                }
            }
    }
}

impl Journal {
    pub fn new(budget: usize) -> Journal {
        let (entries, snapshots, turns) = Default::default();
        Journal { budget, entries, dropped: 0, snapshots, entry_bytes: 0, snapshot_bytes: 0, turns, gap: None }
    }

    pub fn bytes(&self) -> usize {
        self.entry_bytes + self.snapshot_bytes + self.turns.bytes()
    }

    /// Whether entries are being added.
    pub fn is_open(&self) -> bool {
        self.snapshots.back().is_some_and(|last| last.end.is_none())
    }

    /// Whether so much follows the last snapshot that forgetting it would leave little history.
    pub fn is_snapshot_overdue(&self) -> bool {
        let entries = self.entry_count() - self.snapshots.back().map_or(self.dropped, |last| last.entry);
        entries * size_of::<Entry>() > self.budget / 16
    }

    pub fn entry(&self, number: usize) -> Option<&Entry> {
        self.entries.get(number.checked_sub(self.dropped)?)
    }

    pub fn entry_count(&self) -> usize {
        self.dropped + self.entries.len()
    }

    /// The clock of the last tick or call of the host that had started by then.
    pub fn last_start(&self, clock: u64) -> Option<u64> {
        let earlier = self.entries.range(..self.entries.partition_point(|entry| entry.clock <= clock));
        earlier.rev().find(|entry| entry.fuel.is_some()).map(|entry| entry.clock)
    }

    /// The index of the last snapshot that was taken by then.
    pub fn last_snapshot(&self, clock: u64) -> Option<usize> {
        self.snapshots.partition_point(|snapshot| snapshot.clock <= clock).checked_sub(1)
    }

    /// Whether a replay can come to this clock.
    pub fn reaches(&self, clock: u64) -> bool {
        self.last_snapshot(clock)
            .is_some_and(|last| self.snapshots[last].end.as_ref().is_none_or(|end| clock <= end.clock))
    }

    pub fn push(&mut self, entry: Entry) {
        self.entry_bytes += entry.bytes();
        self.entries.push_back(entry);
        while self.bytes() > self.budget {
            self.make_room();
        }
    }

    /// Nothing more is recorded until the next snapshot.
    pub fn close(&mut self, clock: u64, reason: Option<String>) {
        if let Some(last) = self.snapshots.back_mut() {
            let end = last.end.get_or_insert(End { clock, reason: None });
            end.reason = end.reason.take().or(reason.clone());
        }
        self.gap = self.gap.take().or(reason);
    }

    /// Adds the newest snapshot, or one that a replica has taken.
    pub fn add_snapshot(&mut self, mut snapshot: Snapshot) {
        snapshot.save.shrink_to_fit();
        self.snapshot_bytes += snapshot.save.len();
        let index = self.last_snapshot(snapshot.clock).map_or(0, |before| before + 1);
        if let Some(before) = index.checked_sub(1).map(|before| &mut self.snapshots[before]) {
            snapshot.end = before.end.take_if(|end| end.clock >= snapshot.clock);
        }
        if index == self.snapshots.len() && snapshot.end.is_none() {
            self.gap = None;
        }
        self.snapshots.insert(index, snapshot);
        if self.snapshots.len() > MAX_SPARE_SNAPSHOTS && self.spare_snapshots().count() > MAX_SPARE_SNAPSHOTS {
            self.thin();
        }
    }

    /// Those that a replay can do without, but for the newest.
    fn spare_snapshots(&self) -> impl Iterator<Item = usize> {
        (1..self.snapshots.len().saturating_sub(1)).filter(|&index| self.snapshots[index - 1].end.is_none())
    }

    /// Drops the spare snapshot that leaves the least hole for its age, so that they get sparser further back.
    fn thin(&mut self) -> bool {
        let now = self.snapshots.back().map_or(0, |newest| newest.clock);
        let loss = |index: usize| {
            let hole = self.snapshots[index + 1].clock - self.snapshots[index - 1].clock;
            hole as f64 / (now - self.snapshots[index].clock) as f64
        };
        let Some(index) = self.spare_snapshots().min_by(|&one, &other| loss(one).total_cmp(&loss(other))) else {
            return false;
        };
        let Snapshot { save, end, .. } = self.snapshots.remove(index).expect("the index is in range");
        self.snapshots[index - 1].end = end;
        self.snapshot_bytes -= save.len();
        true
    }

    /// Makes replays longer, or else forgets the oldest part.
    fn make_room(&mut self) {
        if 2 * self.snapshot_bytes > self.bytes() && self.thin() {
            return;
        }
        self.snapshot_bytes -= self.snapshots.pop_front().map_or(0, |oldest| oldest.save.len());
        let first_needed = self.snapshots.front().map_or(self.entry_count(), |oldest| oldest.entry);
        let dropped = self.entries.drain(..first_needed - self.dropped);
        self.entry_bytes -= dropped.map(|entry| entry.bytes()).sum::<usize>();
        self.dropped = first_needed;
        self.turns.forget_before(self.snapshots.front().map_or(u64::MAX, |oldest| oldest.clock));
        if self.snapshots.is_empty() {
            self.gap = Some(format!("this tick or call needs more than the history's {} bytes", self.budget));
        }
    }
}
