//! Simulated time.

/// Nanoseconds.
pub(in crate::vm) type Time = u64;

pub(super) const NEVER: Time = Time::MAX;

/// A float is a little off the decimal that a script wrote, by less than this share.
const SLACK: f64 = 2.0 * f32::EPSILON as f64;

/// Erring short keeps `Sleep(0.3)` at 18 ticks, not 19.
#[inline]
pub(super) fn duration(seconds: f32) -> Time {
    (at_least(seconds) * 1e9) as Time
}

/// For a wait that goes on when it is exactly over.
pub(super) fn long_duration(seconds: f32) -> Time {
    (f64::from(seconds) * (1.0 + SLACK) * 1e9).ceil() as Time
}

/// The least number of seconds that a script can have meant.
pub(super) fn at_least(seconds: f32) -> f64 {
    f64::from(seconds) * (1.0 - SLACK)
}

pub(super) fn seconds(time: Time) -> f64 {
    time as f64 / 1e9
}
