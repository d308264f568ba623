//! Whose turn it is: booking actors in the calendar, and going through those of one tick.

use super::calendar::Visit;
use super::time::NEVER;
use super::{Record, World};
use crate::heap::{Heap, ObjectRef, prefetch};

const SPARE_BOOKINGS: usize = 256;

impl World {
    pub fn is_idle(&self, heap: &Heap) -> bool {
        // A turn that a panic has left open is not booked yet.
        self.busy == 0 && self.visited.is_none() && !self.is_any_counting(heap)
    }

    /// Lists or unlists an actor among those that have a turn in every tick.
    #[inline]
    pub(super) fn update_ticker(&mut self, index: usize) {
        let record = self.record_mut(index);
        let Some(serial) = record.serial else { return };
        let is_ticker = record.tick.is_some() || record.is_watched || record.is_driven;
        let was_ticker = std::mem::replace(&mut record.is_ticker, is_ticker);
        if is_ticker && !was_ticker {
            self.tickers.insert(serial, index);
            self.calendar.join_round(Visit { serial, record: index as u32 });
        } else if was_ticker && !is_ticker {
            self.tickers.remove(&serial);
        }
    }

    /// In UE1, an actor that is spawned during a tick takes a turn in it.
    pub(super) fn admit_newborn(&mut self, serial: u32, index: usize) {
        if self.latecomers.admit_newborn(Visit { serial, record: index as u32 }) {
            self.record_mut(index).is_postponed = !self.calendar.extend_round(serial);
        }
    }

    /// Its place among the latecomers is that of the end of its spawning.
    pub fn note_spawned(&mut self, actor: ObjectRef) {
        if let Some(serial) = self.record_of(actor).and_then(|record| record.serial) {
            self.latecomers.move_to_end(serial);
        }
    }

    /// Puts an actor's next visit in the calendar. The visited actor is booked when its turn ends.
    #[inline]
    pub(super) fn book(&mut self, index: usize) {
        if self.visited != Some(index) {
            self.book_out_of_turn(index);
        }
    }

    #[inline(never)]
    fn book_out_of_turn(&mut self, index: usize) {
        self.book_next_visit(index);
    }

    /// A visit that comes too early does no harm, so those are only taken out once there are many.
    #[inline(always)]
    fn book_next_visit(&mut self, index: usize) {
        let record = self.records[index].as_mut().expect("a record lives as long as its object");
        let next = record.serial.zip(record.next_time(self.now));
        if record.is_busy != next.is_some() {
            record.is_busy = next.is_some();
            self.busy = if record.is_busy { self.busy + 1 } else { self.busy - 1 };
        }
        if let Some((serial, time)) = next
            && time < record.booked
        {
            record.booked = time;
            self.calendar.book(time, Visit { serial, record: index as u32 });
            if self.calendar.bookings() > 2 * self.actors.len() + SPARE_BOOKINGS {
                self.drop_stale_bookings();
            }
        }
    }

    pub fn bookings(&self) -> usize {
        self.calendar.bookings()
    }

    /// Each actor needs only the visit that it booked last.
    #[cold]
    fn drop_stale_bookings(&mut self) {
        self.calendar.retain(|time, visit| {
            let record = self.records[visit.record as usize].as_ref();
            record.is_some_and(|record| record.serial == Some(visit.serial) && record.booked == time)
        });
    }

    /// Starts a tick's round of the actors that tick or whose time has come.
    pub fn open_round(&mut self) {
        // A panic in the host's code may have left the last one open.
        self.close_round();
        let tickers = self.tickers.iter().map(|(&serial, &record)| Visit { serial, record: record as u32 });
        self.horizon = self.latest_waking();
        self.calendar.open_round(self.horizon, self.last_serial, tickers);
        if self.rules.follows_ue1 {
            self.latecomers.open();
        }
    }

    /// Gives the record of the next actor in the round. The world keeps that alive until `end_turn`.
    #[inline(always)]
    pub fn start_turn(&mut self, heap: &Heap) -> Option<usize> {
        self.prefetch_later_turns();
        loop {
            let (visit, is_late) = match self.calendar.next_visit() {
                Some(visit) => (visit, false),
                None => (self.latecomers.next_visit()?, true),
            };
            let index = visit.record as usize;
            let Some(actor) = &self.records[index] else { continue };
            if actor.serial != Some(visit.serial) || is_late && !actor.is_postponed {
                continue;
            }
            if actor.is_watched && !self.latecomers.is_stuck && self.waits_for_owner(actor.object.get(heap)) {
                self.record_mut(index).is_postponed = true;
                self.latecomers.postpone(visit);
                continue;
            }
            let horizon = self.horizon;
            let actor = self.record_mut(index);
            actor.is_postponed = false;
            if actor.booked <= horizon {
                actor.booked = NEVER;
            }
            self.latecomers.note_turn();
            self.visited = Some(index);
            return self.visited;
        }
    }

    /// With thousands of actors, a short turn would mostly wait for memory. A record has to come before what it leads to.
    #[inline(always)]
    fn prefetch_later_turns(&self) {
        if let Some(index) = self.calendar.record_ahead(6) {
            prefetch(self.records.as_ptr().wrapping_add(index).addr(), size_of::<Record>() + 63);
        }
        if let Some(Some(record)) = self.calendar.record_ahead(3).and_then(|index| self.records.get(index)) {
            record.object.prefetch();
            record.current.frames.prefetch();
        }
    }

    /// As `start_turn`, for an actor whose turn was put off. `None` if it has been destroyed since.
    pub fn start_late_turn(&mut self, serial: u32) -> Option<usize> {
        self.visited = self.actors.get(&serial).copied();
        self.visited
    }

    /// The actor whose turn it is.
    pub fn serial_in_turn(&self) -> Option<u32> {
        self.records[self.visited?].as_ref()?.serial
    }

    #[inline(always)]
    pub fn end_turn(&mut self, index: usize) {
        self.visited = None;
        self.book_next_visit(index);
    }

    /// Ends a round. If that is early, the actors that missed their turn take it in the next.
    pub fn close_round(&mut self) {
        if let Some(index) = self.visited.take() {
            self.book(index);
        }
        self.calendar.close_round();
        for visit in self.latecomers.close() {
            if let Some(record) = &mut self.records[visit.record as usize] {
                record.is_postponed = false;
            }
        }
    }
}
