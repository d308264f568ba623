//! Functions of ints and floats. They use `libm`, so every platform gives the same bits.

use crate::Result;
use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};
use usc_runtime::{Context, Registry};

/// Squared lengths and distances below this count as zero.
pub(crate) const TINY: f32 = 1e-8;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.%", |context: &mut Context, a: f32, b: f32| Ok(a % checked_divisor(context, b)?))
        .function("Object.%=", |context: &mut Context, a: &mut f32, b: f32| {
            *a %= checked_divisor(context, b)?;
            Ok(*a)
        })
        .function("Object.~=", |a: f32, b: f32| (a - b).abs() < 1e-4)
        .function("Object.ToHex", |value: i32| format!("{value:08X}"))
        .function("Object.Tan", libm::tanf)
        .function("Object.Asin", |a: f32| libm::asinf(clamp(a, -1.0, 1.0)))
        .function("Object.Acos", acos)
        .function("Object.Atan", libm::atanf)
        .function("Object.Round", round)
        .function("Object.FFloor", |a: f32| a.floor() as i32)
        .function("Object.FCeil", |a: f32| a.ceil() as i32)
        .function("Object.Lerp", lerp::<f32>)
        .function("Object.FCubicInterp", hermite::<f32>)
        .function("Object.FInterpEaseIn", |a: f32, b: f32, alpha: f32, power: f32| lerp(a, b, libm::powf(alpha, power)))
        .function("Object.FInterpEaseOut", |a: f32, b: f32, alpha: f32, power: f32| {
            lerp(a, b, libm::powf(alpha, power.recip()))
        })
        .function("Object.FInterpEaseInOut", ease_in_out)
        .function("Object.FInterpTo", |from: f32, to: f32, seconds: f32, speed: f32| {
            approach(from, to, (to - from).powi(2), seconds, speed)
        })
        .function("Object.FInterpConstantTo", |from: f32, to: f32, seconds: f32, speed: f32| {
            from + clamp(to - from, -speed * seconds, speed * seconds)
        })
        .function("Object.FPctByRange", share_of_range)
        .function("Object.FindDeltaAngle", |from: f32, to: f32| unwound(to - from))
        .function("Object.UnwindHeading", unwound);
}

/// Passes the divisor on, with the warning that the VM's own division gives.
pub(crate) fn checked_divisor(context: &mut Context, divisor: f32) -> Result<f32> {
    if divisor == 0.0 {
        context.warn_divide_by_zero()?;
    }
    Ok(divisor)
}

/// The standard `clamp` panics on limits that are the wrong way round. Here the lower one wins.
pub(crate) fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    match value {
        _ if value < low => low,
        _ if value < high => value,
        _ => high,
    }
}

pub(crate) fn acos(cosine: f32) -> f32 {
    libm::acosf(clamp(cosine, -1.0, 1.0))
}

pub(crate) fn round(value: f32) -> i32 {
    (f64::from(value) + 0.5).floor() as i32
}

/// Floats and vectors.
pub(crate) trait Linear: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Linear for T {}

pub(crate) fn lerp<T: Linear>(from: T, to: T, alpha: f32) -> T {
    from + (to - from) * alpha
}

pub(crate) fn hermite<T: Linear>(from: T, leaving: T, to: T, arriving: T, alpha: f32) -> T {
    let rest = 1.0 - alpha;
    lerp(from, to, alpha * alpha * (1.0 + 2.0 * rest)) + (leaving * rest - arriving * alpha) * (alpha * rest)
}

/// Closes a share of the gap, and all of it when it is tiny or the speed is not positive.
pub(crate) fn approach<T: Linear>(from: T, to: T, squared_gap: f32, seconds: f32, speed: f32) -> T {
    if speed <= 0.0 || squared_gap < TINY { to } else { lerp(from, to, clamp(seconds * speed, 0.0, 1.0)) }
}

pub(crate) fn share_of_range(value: f32, low: f32, high: f32) -> f32 {
    (value - low) / (high - low)
}

fn ease_in_out(from: f32, to: f32, alpha: f32, power: f32) -> f32 {
    let half = |distance: f32| 0.5 * libm::powf(2.0 * distance, power);
    lerp(from, to, if alpha < 0.5 { half(alpha) } else { 1.0 - half(1.0 - alpha) })
}

fn unwound(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}
