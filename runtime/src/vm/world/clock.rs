//! The world's clock, and what falls due by it alone.

use super::World;
use super::time::{self, NEVER, Time};
use crate::code::Forgetting;
use std::time::Duration;

/// Unreal Tournament clears the references to destroyed actors once it has this many.
const DESTROYED_IN_A_BATCH: u32 = 128;
/// UDK's settings have it do so this often.
const FORGETTING_INTERVAL: Time = 30_000_000_000;

fn nanoseconds(duration: Duration) -> Time {
    Time::try_from(duration.as_nanos()).unwrap_or(NEVER)
}

impl World {
    pub fn seconds(&self) -> f64 {
        time::seconds(self.now)
    }

    pub fn real_seconds(&self) -> f64 {
        time::seconds(self.real_now)
    }

    /// Starts a tick.
    pub fn advance_clock(&mut self, elapsed: Duration) {
        self.real_now = self.real_now.saturating_add(nanoseconds(elapsed));
        self.tick_start = self.now;
        self.set_tick_length(elapsed);
    }

    /// Makes the tick that is starting longer or shorter for scripts than it is for the host.
    pub fn set_tick_length(&mut self, length: Duration) {
        self.tick_length = length;
        self.now = self.tick_start.saturating_add(nanoseconds(length));
    }

    /// UE1 takes the nearest tick, and not the next.
    pub(super) fn latest_waking(&self) -> Time {
        if self.rules.follows_ue1 { self.now.saturating_add(nanoseconds(self.tick_length) / 2) } else { self.now }
    }

    /// Makes the state code that is running wait for a later tick, once its latent native returns.
    #[inline]
    pub fn sleep(&mut self, seconds: f32) {
        let length = if self.rules.follows_ue1 { time::long_duration(seconds) } else { time::duration(seconds) };
        self.running.wake_time = Some(self.now.saturating_add(length.max(1)));
    }

    /// Whether the references to destroyed actors become `None` at the end of this tick.
    pub fn take_due_forgetting(&mut self) -> bool {
        let is_due = match self.rules.forgetting {
            Forgetting::Never => false,
            Forgetting::InBatches | Forgetting::AtOnce => self.destroyed >= DESTROYED_IN_A_BATCH,
            Forgetting::Periodically => {
                self.destroyed > 0 && self.now / FORGETTING_INTERVAL > self.tick_start / FORGETTING_INTERVAL
            }
        };
        if is_due {
            self.destroyed = 0;
        }
        is_due
    }
}
