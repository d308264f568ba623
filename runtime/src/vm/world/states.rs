//! Changing state, and the state stack.

use super::Progress;
use crate::code::{Dispatch, Shared};
use crate::error::{Cause, Result};
use crate::heap::ObjectPtr;
use crate::package::{NameId, Type};
use crate::vm::Machine;

/// The choices of `GotoState` beside the state and the label.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StateChange {
    /// Calls `EndState` and `BeginState` even if the state stays the same.
    pub force_events: bool,
    /// Leaves the paused states where they are. Otherwise they are dropped, with no events.
    pub keep_stack: bool,
}

/// In all of these the caller keeps the object alive.
impl Machine {
    pub(in crate::vm) fn goto_state(
        &mut self,
        object: ObjectPtr,
        state: NameId,
        label: NameId,
        how: StateChange,
    ) -> Result<()> {
        let events = self.image.events;
        let auto_state = (state == events.auto).then(|| self.image.auto_state(&self.schema, object.class()));
        let state = match auto_state {
            Some(NameId::NONE) => return Ok(()),
            found => found.unwrap_or(state),
        };
        let Some(dispatch) = self.find_state(object, state)? else { return Ok(()) };
        let (index, old) = (self.world.index_of(object), object.dispatch().state());
        let has_events = old != state || how.force_events;

        let record = self.world.record(index);
        if has_events && old != NameId::NONE && !record.is_ending_state {
            let id = record.current.id;
            record.is_ending_state = true;
            let ended = self.send_event(object, events.end_state, Some((Type::NAME, state.0)));
            let record = self.world.record(index);
            record.is_ending_state = false;
            // A change of state inside `EndState` wins over this one.
            if ended.is_err() || record.current.id != id {
                return ended;
            }
        }

        let progress = self.start_at(&dispatch, label)?;
        let mut activity = self.world.activity(dispatch, progress);
        let record = self.world.record(index);
        if !how.keep_stack {
            record.paused.clear();
        }
        activity.frames = std::mem::take(&mut record.current.frames);
        record.current = activity;
        record.disabled_events.clear();
        self.enter_current(index);
        if has_events && state != NameId::NONE {
            self.send_event(object, events.begin_state, Some((Type::NAME, old.0)))?;
        }
        Ok(())
    }

    pub(in crate::vm) fn push_state(&mut self, object: ObjectPtr, state: NameId, label: NameId) -> Result<()> {
        let Some(dispatch) = self.find_state(object, state)? else { return Ok(()) };
        if self.state_stack(object).any(|it| it.state() == state) {
            return self.warn(Cause::Other, format!("State '{}' is already on the stack", self.name_text(state)));
        }
        self.send_event(object, self.image.events.paused_state, None)?;
        let progress = self.start_at(&dispatch, label)?;
        let (index, activity, now) =
            (self.world.index_of(object), self.world.activity(dispatch, progress), self.world.now);
        let record = self.world.record(index);
        let mut paused = std::mem::replace(&mut record.current, activity);
        if let Progress::Suspended { wake, .. } = &mut paused.progress {
            *wake = wake.saturating_sub(now);
        }
        record.paused.push(paused);
        self.enter_current(index);
        self.send_event(object, self.image.events.pushed_state, None)
    }

    pub(in crate::vm) fn pop_state(&mut self, object: ObjectPtr) -> Result<()> {
        let index = self.world.index_of(object);
        if self.world.record(index).paused.is_empty() {
            return self.warn(Cause::Other, "PopState has no paused state to go back to");
        }
        self.send_event(object, self.image.events.popped_state, None)?;
        let now = self.world.now;
        let record = self.world.record(index);
        // `PoppedState` may have changed the state itself.
        let Some(resumed) = record.paused.pop() else { return Ok(()) };
        record.current = resumed;
        if let Progress::Suspended { wake, .. } = &mut record.current.progress {
            *wake = wake.saturating_add(now);
        }
        self.enter_current(index);
        self.send_event(object, self.image.events.continued_state, None)
    }

    /// The current state, then the paused ones from the last pushed.
    pub(in crate::vm) fn state_stack(&self, object: ObjectPtr) -> impl Iterator<Item = Shared<Dispatch>> {
        let paused = self.world.existing(object).into_iter().flat_map(|record| record.paused.iter().rev());
        [object.dispatch()].into_iter().chain(paused.map(|activity| activity.dispatch))
    }

    fn find_state(&mut self, object: ObjectPtr, state: NameId) -> Result<Option<Shared<Dispatch>>> {
        let found = self.image.in_state(&self.schema, object.class(), state);
        if found.is_none() {
            let class = self.name_text(self.schema.package[object.class()].name);
            self.warn(Cause::Other, format!("{class} has no state '{}'", self.name_text(state)))?;
        }
        Ok(found)
    }

    /// A state need not have a `Begin`, but a label that is asked for by name should be there.
    fn start_at(&mut self, dispatch: &Dispatch, label: NameId) -> Result<Progress> {
        let begin = self.image.events.begin;
        let label = if label == NameId::NONE { begin } else { label };
        match dispatch.code_with(label) {
            Some(_) => Ok(Progress::AtLabel(label)),
            None if label == begin => Ok(Progress::Stopped),
            None => self.missing_label(label).map(|()| Progress::Stopped),
        }
    }

    fn enter_current(&mut self, index: usize) {
        let record = self.world.record(index);
        record.object.set_dispatch(record.current.dispatch);
        self.world.update_ticking(index, self.image.events.tick);
        self.world.changed(index);
    }
}
