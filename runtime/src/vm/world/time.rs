//! Simulated time.

/// Nanoseconds.
pub(in crate::vm) type Time = u64;

pub(super) const NEVER: Time = Time::MAX;

/// A float is a little off the decimal that a script wrote. Erring short keeps `Sleep(0.3)` at 18 ticks, not 19.
pub(super) fn duration(seconds: f32) -> Time {
    (f64::from(seconds) * (1.0 - 2.0 * f64::from(f32::EPSILON)) * 1e9) as Time
}

pub(super) fn seconds(time: Time) -> f64 {
    time as f64 / 1e9
}
