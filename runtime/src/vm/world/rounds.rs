//! Whose turn it is: booking actors in the calendar, and going through those of one tick.

use super::calendar::Visit;
use super::time::{NEVER, Time};
use super::{Progress, Timer, World};
use std::time::Duration;

impl World {
    pub fn is_idle(&self) -> bool {
        self.busy == 0
    }

    pub fn advance_clock(&mut self, elapsed: Duration) {
        self.now = self.now.saturating_add(Time::try_from(elapsed.as_nanos()).unwrap_or(NEVER));
    }

    /// Puts an actor's next visit in the calendar. A visit that comes too early does no harm, so none is taken out.
    #[inline]
    pub(super) fn book(&mut self, index: usize) {
        let now = self.now;
        let record = self.records[index].as_mut().expect("a record lives as long as its object");
        let code_time = match record.current.progress {
            Progress::Stopped | Progress::Running => None,
            Progress::AtLabel(_) | Progress::AtFunction(_) => Some(now),
            Progress::Suspended { wake } => Some(wake),
        };
        let mut time = code_time;
        for due in record.timers.iter().filter_map(Timer::due) {
            time = Some(time.map_or(due, |earliest| earliest.min(due)));
        }
        let time = time.filter(|_| record.serial.is_some());
        self.busy = self.busy + usize::from(time.is_some()) - usize::from(record.is_busy);
        record.is_busy = time.is_some();
        // The visited actor is booked when its turn ends.
        if let (Some(time), Some(serial)) = (time, record.serial)
            && time < record.booked
            && self.visited != Some(index)
        {
            record.booked = time;
            self.calendar.book(time, Visit { serial, record: index as u32 });
        }
    }

    /// Starts a tick's round of the actors that tick or whose time has come.
    pub fn open_round(&mut self) {
        let tickers = self.tickers.iter().map(|(&serial, &record)| Visit { serial, record: record as u32 });
        self.calendar.open_round(self.now, self.last_serial, tickers);
    }

    /// Gives the record of the next actor in the round. The world keeps that alive until `end_turn`.
    #[inline]
    pub fn start_turn(&mut self) -> Option<usize> {
        loop {
            let Visit { serial, record } = self.calendar.next_visit()?;
            let index = record as usize;
            if let Some(actor) = self.records[index].as_mut().filter(|it| it.serial == Some(serial)) {
                if actor.booked <= self.now {
                    actor.booked = NEVER;
                }
                self.visited = Some(index);
                return self.visited;
            }
        }
    }

    #[inline]
    pub fn end_turn(&mut self, index: usize) {
        self.visited = None;
        self.book(index);
    }

    /// Ends a round early. The actors that missed their turn take it in the next.
    pub fn close_round(&mut self) {
        self.calendar.close_round();
    }
}
