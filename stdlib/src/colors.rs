//! Functions of `Color` and `LinearColor`.

use crate::numbers::{clamp, lerp};
use usc_runtime::{Registry, script_struct};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Channels<T> {
    pub r: T,
    pub g: T,
    pub b: T,
    pub a: T,
}

pub(crate) type Color = Channels<u8>;
pub(crate) type LinearColor = Channels<f32>;
script_struct!(Color { r: u8 = "R", g: u8 = "G", b: u8 = "B", a: u8 = "A" });
script_struct!(LinearColor { r: f32 = "R", g: f32 = "G", b: f32 = "B", a: f32 = "A" });

impl<T: Copy> Channels<T> {
    pub fn all<U>(self, other: Channels<T>, combine: impl Fn(T, T) -> U) -> Channels<U> {
        Channels {
            r: combine(self.r, other.r),
            g: combine(self.g, other.g),
            b: combine(self.b, other.b),
            a: combine(self.a, other.a),
        }
    }

    fn keeping_alpha(self, other: Channels<T>, combine: impl Fn(T, T) -> T) -> Channels<T> {
        Channels { a: self.a, ..self.all(other, combine) }
    }
}

/// As `byte *= float`, which wraps.
fn scaled(color: Color, factor: f32) -> Color {
    color.keeping_alpha(color, |channel, _| (f32::from(channel) * factor) as i32 as u8)
}

/// UE1's operator, which rounds a half to the even value and does not wrap.
fn scaled_within_range(color: Color, factor: f32) -> Color {
    color.keeping_alpha(color, |channel, _| (f32::from(channel) * factor).round_ties_even() as u8)
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        // The older engines declare them in `Actor`. These are the results of UE1.
        .function("Actor.+", |a: Color, b: Color| a.keeping_alpha(b, u8::saturating_add))
        .function("Actor.-", |a: Color, b: Color| a.keeping_alpha(b, u8::saturating_sub))
        .function("Actor.*", scaled_within_range)
        .function("Actor.*", |factor: f32, color: Color| scaled_within_range(color, factor))
        .function("Object.+", |a: Color, b: Color| a.keeping_alpha(b, u8::wrapping_add))
        .function("Object.-", |a: Color, b: Color| a.keeping_alpha(b, u8::wrapping_sub))
        .function("Object.*", scaled)
        .function("Object.*", |factor: f32, color: Color| scaled(color, factor))
        .function("Object.-", |a: LinearColor, b: LinearColor| a.keeping_alpha(b, |a, b| a - b))
        .function("Object.*", |color: LinearColor, factor: f32| {
            color.keeping_alpha(color, |channel, _| channel * factor)
        })
        .function("Object.MakeColor", |r: u8, g: u8, b: u8, a: u8| Color { r, g, b, a })
        .function("Object.MakeLinearColor", |r: f32, g: f32, b: f32, a: f32| LinearColor { r, g, b, a })
        .function("Object.ColorToLinearColor", |color: Color| color.all(color, |channel, _| f32::from(channel) / 255.0))
        .function("Object.LerpColor", |from: Color, to: Color, alpha: f32| {
            from.all(to, |from, to| lerp(f32::from(from), f32::from(to), clamp(alpha, 0.0, 1.0)) as u8)
        });
}
