//! Runs, suspends and resumes state code.

use super::{Progress, Time, duration};
use crate::code::{ENTRY, Inst, Shared};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::Address;
use crate::package::{FunctionFlags, NameId};
use crate::vm::Machine;
use crate::vm::stack::{Frame, Outcome, Position, Stack};

/// Code that changes state goes on in the new one at once, this many times. So two states that hand over to each other
/// without a pause cannot hold up the tick.
const STATES_PER_TURN: usize = 5;

impl Machine {
    pub(super) fn run_state_code(&mut self, index: usize) -> Result<()> {
        for _ in 0..STATES_PER_TURN {
            let Some((start, calls)) = self.take_runnable(index)? else { break };
            let activity = &mut self.world.record(index).current;
            let (id, dispatch, waiting) = (activity.id, activity.dispatch, activity.waiting.take());
            (self.world.running, self.world.waiting) = (Some((index, dispatch)), waiting);
            let outcome = self.run(start, calls);
            let wake = self.world.wake_time.take();
            let is_interrupted = std::mem::take(&mut self.world.is_interrupted);
            self.world.running = None;
            self.put_back(index, id, outcome.as_ref().ok().copied(), wake);
            outcome?;
            if !is_interrupted || wake.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Puts the code's frames on the stack, if it is ready to run.
    fn take_runnable(&mut self, index: usize) -> Result<Option<(Position, u32)>> {
        let (bottom, now) = (self.stack.bottom(), self.world.now);
        let record = self.world.record(index);
        let (actor, activity) = (record.object, &mut record.current);
        match activity.progress {
            _ if record.serial.is_none() => Ok(None),
            Progress::Suspended { next, frame_offset, calls, wake } if wake <= now => {
                activity.progress = Progress::Running;
                bottom.copy_from(Address::of(&mut activity.frames), activity.frames.len() as u32);
                Ok(Some((Position { next, frame: Frame(bottom.add(frame_offset)) }, calls)))
            }
            Progress::AtLabel(label) => {
                activity.progress = Progress::Stopped;
                let Some(entry) = activity.dispatch.code_with(label) else { return Ok(None) };
                let code = self.code_of(entry)?;
                self.world.record(index).current.progress = Progress::Running;
                Stack::open_outermost(Frame(bottom), 0, entry, actor);
                Ok(Some((
                    Position { next: code.instruction(code.labels[&label].from_outside), frame: Frame(bottom) },
                    1,
                )))
            }
            Progress::AtFunction(entry) => {
                activity.progress = Progress::Running;
                Stack::open_outermost(Frame(bottom), 0, entry, actor);
                Ok(Some((Position { next: entry.first(), frame: Frame(bottom) }, 1)))
            }
            _ => Ok(None),
        }
    }

    /// Stores how far the code came, unless its state was left or restarted meanwhile. An error stops the code.
    fn put_back(&mut self, index: usize, id: u64, outcome: Option<Outcome>, wake: Option<Time>) {
        let (bottom, now) = (self.stack.bottom(), self.world.now);
        let waiting = self.world.waiting.take();
        let record = self.world.record(index);
        let is_paused = record.current.id != id;
        let mut activities = [&mut record.current].into_iter().chain(&mut record.paused);
        let Some(activity) = activities.find(|it| it.id == id && matches!(it.progress, Progress::Running)) else {
            return;
        };
        let mut grown = 0;
        activity.progress = match outcome {
            Some(Outcome::Suspended(Position { next, frame }, calls)) => {
                let words = frame.end().words_since(bottom);
                activity.waiting = waiting;
                grown = (words as usize).saturating_sub(activity.frames.capacity());
                activity.frames.resize(words as usize, 0);
                Address::of(&mut activity.frames).copy_from(bottom, words);
                let wake = wake.unwrap_or(now) - if is_paused { now } else { 0 };
                Progress::Suspended { next, frame_offset: frame.0.words_since(bottom), calls, wake }
            }
            Some(Outcome::Returned) | None => Progress::Stopped,
        };
        self.heap.charge(4 * grown as u64);
    }

    /// The instruction to go on at. A label in another class's part of the state takes over the frame.
    #[inline(never)]
    pub(in crate::vm) fn goto_label(&mut self, frame: Frame, label: NameId) -> Result<Option<Shared<Inst>>> {
        let Some(entry) = self.world.running.and_then(|(_, dispatch)| dispatch.code_with(label)) else {
            return self.missing_label(label).map(|()| None);
        };
        let code = self.code_of(entry)?;
        let target = code.labels[&label];
        let index = if entry == frame.entry() { target.inside } else { target.from_outside };
        frame.set(ENTRY, entry);
        Ok(Some(code.instruction(index)))
    }

    pub(super) fn missing_label(&mut self, label: NameId) -> Result<()> {
        self.warn(Cause::Other, format!("The state has no label '{}'", self.name_text(label)))
    }

    pub(in crate::vm) fn is_in_latent_native(&self) -> bool {
        self.stack
            .position
            .is_some_and(|position| self.schema.package[position.frame.entry().function].is(FunctionFlags::LATENT))
    }

    /// Makes the latent native that is running suspend its caller until a later tick.
    pub(in crate::vm) fn sleep(&mut self, seconds: f32) -> Result<()> {
        if !self.is_in_latent_native() {
            return Err(ScriptError::new("only a native that is declared latent can sleep"));
        }
        self.world.wake_time = Some(self.world.now.saturating_add(duration(seconds).max(1)));
        Ok(())
    }
}
