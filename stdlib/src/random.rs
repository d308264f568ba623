//! Random numbers, directions and identifiers, all from the VM's seeded generator.

use crate::numbers::lerp;
use crate::rotators::Axes;
use crate::vectors::normal;
use std::f32::consts::{PI, TAU};
use usc_runtime::{Context, Registry, Rotator, Vector, script_struct};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Guid {
    a: i32,
    b: i32,
    c: i32,
    d: i32,
}
script_struct!(Guid { a: i32 = "A", b: i32 = "B", c: i32 = "C", d: i32 = "D" });

impl Guid {
    fn from_parts([a, b, c, d]: [u32; 4]) -> Guid {
        Guid { a: a.cast_signed(), b: b.cast_signed(), c: c.cast_signed(), d: d.cast_signed() }
    }

    /// Anything but 32 hexadecimal digits gives the invalid one.
    fn parse(text: &str) -> Guid {
        let is_well_formed = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let number = u128::from_str_radix(text, 16).ok().filter(|_| is_well_formed).unwrap_or_default();
        Guid::from_parts([96, 64, 32, 0].map(|shift| (number >> shift) as u32))
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.Rand", below)
        .function("Object.FRand", fraction)
        .function("Object.RandRange", |context: &mut Context, low: f32, high: f32| lerp(low, high, fraction(context)))
        .function("Object.VRand", |context: &mut Context| in_cone(context, Vector::new(1.0, 0.0, 0.0), PI, PI))
        .function("Object.VRandCone", |context: &mut Context, axis: Vector, angle: f32| {
            in_cone(context, axis, angle, angle)
        })
        .function("Object.VRandCone2", in_cone)
        .function("Object.RotRand", |context: &mut Context, rolls: bool| {
            let mut angle = || below(context, Rotator::TURN);
            Rotator { pitch: angle(), yaw: angle(), roll: if rolls { angle() } else { 0 } }
        })
        .function("Object.GetRandomOptionSumFrequency", |context: &mut Context, weights: Vec<f32>| {
            let target = fraction(context) * weights.iter().sum::<f32>();
            let mut sums = weights.iter().scan(0.0, |sum, weight| {
                *sum += weight;
                Some(*sum)
            });
            sums.position(|sum| target < sum).map_or(-1, |index| index as i32)
        })
        .function("Object.CreateGuid", |context: &mut Context| Guid::from_parts([(); 4].map(|()| context.random())))
        .function("Object.IsGuidValid", |guid: Guid| guid != Guid::default())
        .function("Object.InvalidateGuid", |guid: &mut Guid| *guid = Guid::default())
        .function("Object.GetStringFromGuid", |Guid { a, b, c, d }| format!("{a:08X}{b:08X}{c:08X}{d:08X}"))
        .function("Object.GetGuidFromString", Guid::parse);
}

pub(crate) fn below(context: &mut Context, limit: i32) -> i32 {
    ((u64::from(context.random()) * limit.max(0) as u64) >> 32) as i32
}

/// A float has 24 bits, and with more it could round up to 1.
fn fraction(context: &mut Context) -> f32 {
    (context.random() >> 8) as f32 / (1 << 24) as f32
}

/// A unit vector in a cone whose half angles, across and up, are those of an ellipse. It is uniform if they are equal.
fn in_cone(context: &mut Context, axis: Vector, across: f32, up: f32) -> Vector {
    if across <= 0.0 || up <= 0.0 {
        return normal(axis);
    }
    let (sin, cos) = libm::sincosf(TAU * fraction(context));
    let edge = libm::hypotf(cos / across, sin / up).recip().min(PI);
    let along = lerp(1.0, libm::cosf(edge), fraction(context));
    let sideways = (1.0 - along * along).max(0.0).sqrt();
    Axes::of(axis.rotation()).turn(Vector::new(along, sideways * cos, sideways * sin))
}
