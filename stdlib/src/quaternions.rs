//! Functions of `Quat`.

use crate::numbers::{TINY, acos};
use crate::rotators::{Axes, without_negative_zeros};
use crate::vectors::normal;
use std::f32::consts::TAU;
use usc_runtime::{Registry, Rotator, Vector, script_struct};

/// Four floats. A `Plane` has the same members.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quat {
    x: f32,
    y: f32,
    z: f32,
    pub w: f32,
}
script_struct!(Quat { x: f32 = "X", y: f32 = "Y", z: f32 = "Z", w: f32 = "W" });

impl Quat {
    pub fn new(vector: Vector, w: f32) -> Quat {
        let Vector { x, y, z } = without_negative_zeros(vector);
        Quat { x, y, z, w }
    }

    pub fn vector(self) -> Vector {
        Vector::new(self.x, self.y, self.z)
    }

    /// `self * own + other * others`.
    pub fn mix(self, own: f32, other: Quat, others: f32) -> Quat {
        Quat::new(self.vector() * own + other.vector() * others, self.w * own + other.w * others)
    }

    fn around(axis: Vector, angle: f32) -> Quat {
        let (sin, cos) = libm::sincosf(angle / 2.0);
        Quat::new(axis * sin, cos)
    }

    fn dot(self, other: Quat) -> f32 {
        self.vector().dot(other.vector()) + self.w * other.w
    }

    fn normalized(self) -> Quat {
        let squared = self.dot(self);
        if squared < TINY { Quat::new(Vector::default(), 1.0) } else { self.mix(squared.sqrt().recip(), self, 0.0) }
    }

    fn after(self, first: Quat) -> Quat {
        let (a, b) = (self.vector(), first.vector());
        Quat::new(b * self.w + a * first.w + a.cross(b), self.w * first.w - a.dot(b))
    }

    fn turn(self, vector: Vector) -> Vector {
        let twice = self.vector().cross(vector) * 2.0;
        without_negative_zeros(vector + twice * self.w + self.vector().cross(twice))
    }
}

const FORWARD: Vector = Vector::new(1.0, 0.0, 0.0);
const RIGHT: Vector = Vector::new(0.0, 1.0, 0.0);
const UP: Vector = Vector::new(0.0, 0.0, 1.0);

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.+", |a: Quat, b: Quat| a.mix(1.0, b, 1.0))
        .function("Object.-", |a: Quat, b: Quat| a.mix(1.0, b, -1.0))
        .function("Object.QuatProduct", Quat::after)
        .function("Object.QuatDot", Quat::dot)
        .function("Object.QuatInvert", |a: Quat| Quat::new(-a.vector(), a.w))
        .function("Object.QuatRotateVector", Quat::turn)
        .function("Object.QuatFindBetween", between)
        .function("Object.QuatFromAxisAndAngle", |axis: Vector, angle: f32| Quat::around(normal(axis), angle))
        .function("Object.QuatFromRotator", from_rotator)
        .function("Object.QuatToRotator", |a: Quat| {
            Axes([FORWARD, RIGHT, UP].map(|axis| a.normalized().turn(axis))).rotator()
        })
        .function("Object.QuatSlerp", slerp);
}

/// A rotator rolls, then pitches, then yaws. Pitch and roll turn the other way round their axes than yaw does.
fn from_rotator(rotator: Rotator) -> Quat {
    let around = |axis, angle: i32| Quat::around(axis, f32::from(angle as i16) * (TAU / Rotator::TURN as f32));
    around(UP, rotator.yaw).after(around(-RIGHT, rotator.pitch)).after(around(-FORWARD, rotator.roll))
}

fn between(from: Vector, to: Vector) -> Quat {
    let (from, to) = (normal(from), normal(to));
    if from.dot(to) > -0.999_999 {
        return Quat::new(from.cross(to), 1.0 + from.dot(to)).normalized();
    }
    // Opposite directions are half a turn apart round any axis across them.
    Quat::new(normal(from.cross(if from.z.abs() < 0.9 { UP } else { RIGHT })), 0.0)
}

pub(crate) fn slerp(from: Quat, to: Quat, alpha: f32, is_shortest: bool) -> Quat {
    let sign = if is_shortest && from.dot(to) < 0.0 { -1.0 } else { 1.0 };
    let angle = acos(from.dot(to) * sign);
    let weight =
        |share: f32| if libm::sinf(angle) < 1e-3 { share } else { libm::sinf(share * angle) / libm::sinf(angle) };
    from.mix(weight(1.0 - alpha), to, weight(alpha) * sign).normalized()
}
