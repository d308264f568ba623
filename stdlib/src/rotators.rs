//! Functions of `Rotator`.

use crate::numbers::{checked_divisor, clamp};
use crate::vectors::{flat, operator_pair, projected};
use usc_runtime::{Context, Registry, Rotator, Vector};

/// Where a rotation takes forward, right and up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes(pub [Vector; 3]);

impl Axes {
    pub fn of(rotator: Rotator) -> Axes {
        let forward = rotator.direction();
        let ((sin_yaw, cos_yaw), (sin_roll, cos_roll)) =
            (Rotator::sin_cos(rotator.yaw), Rotator::sin_cos(rotator.roll));
        let level_right = Vector::new(-sin_yaw, cos_yaw, 0.0);
        let level_up = forward.cross(level_right);
        let right = level_right * cos_roll - level_up * sin_roll;
        let up = level_up * cos_roll + level_right * sin_roll;
        Axes([forward, right, up].map(without_negative_zeros))
    }

    pub fn turn(self, vector: Vector) -> Vector {
        let [forward, right, up] = self.0;
        without_negative_zeros(forward * vector.x + right * vector.y + up * vector.z)
    }

    pub fn transposed(self) -> Axes {
        let [a, b, c] = self.0;
        Axes([Vector::new(a.x, b.x, c.x), Vector::new(a.y, b.y, c.y), Vector::new(a.z, b.z, c.z)])
    }

    pub fn rotator(self) -> Rotator {
        let [forward, right, up] = self.0;
        let facing = forward.rotation();
        let level_right = Axes::of(facing).0[1];
        // Seen along the forward axis, the roll is the heading of this vector.
        let banked = Vector::new(right.dot(level_right), up.dot(level_right), 0.0);
        Rotator { roll: banked.rotation().yaw, ..facing }
    }
}

/// A negative zero would print with its sign.
pub(crate) fn without_negative_zeros(vector: Vector) -> Vector {
    vector + Vector::default()
}

pub(crate) fn each(rotator: Rotator, change: impl Fn(i32) -> i32) -> Rotator {
    pairwise(rotator, rotator, |angle, _| change(angle))
}

fn pairwise(a: Rotator, b: Rotator, combine: impl Fn(i32, i32) -> i32) -> Rotator {
    Rotator { pitch: combine(a.pitch, b.pitch), yaw: combine(a.yaw, b.yaw), roll: combine(a.roll, b.roll) }
}

fn scaled(rotator: Rotator, factor: f32) -> Rotator {
    each(rotator, |angle| (angle as f32 * factor) as i32)
}

/// The same angle, within half a turn of zero.
fn wrapped(angle: i32) -> i32 {
    (angle as i16).into()
}

fn shortest_turn(from: Rotator, to: Rotator) -> Rotator {
    pairwise(from, to, |from, to| wrapped(to.wrapping_sub(from)))
}

fn size(rotator: Rotator) -> f32 {
    Vector::new(rotator.pitch as f32, rotator.yaw as f32, rotator.roll as f32).size()
}

fn turned_back(vector: Vector, rotator: Rotator) -> Vector {
    Axes::of(rotator).transposed().turn(vector)
}

pub(crate) fn register(registry: &mut Registry) {
    operator_pair(registry, "+", |_, a: Rotator, b: Rotator| Ok(pairwise(a, b, i32::wrapping_add)));
    operator_pair(registry, "-", |_, a: Rotator, b: Rotator| Ok(pairwise(a, b, i32::wrapping_sub)));
    operator_pair(registry, "*", |_, a: Rotator, factor: f32| Ok(scaled(a, factor)));
    operator_pair(registry, "/", |context: &mut Context, a: Rotator, divisor: f32| {
        let divisor = checked_divisor(context, divisor)?;
        Ok(each(a, |angle| if divisor == 0.0 { 0 } else { (angle as f32 / divisor) as i32 }))
    });
    let write_axes =
        |axes: Axes, targets: [&mut Vector; 3]| targets.into_iter().zip(axes.0).for_each(|(to, axis)| *to = axis);
    registry
        .function("Object.*", |factor: f32, a: Rotator| scaled(a, factor))
        .function("Object.==", |a: Rotator, b: Rotator| a == b)
        .function("Object.!=", |a: Rotator, b: Rotator| a != b)
        .function("Object.>>", |vector: Vector, rotator: Rotator| Axes::of(rotator).turn(vector))
        .function("Object.<<", turned_back)
        .function("Object.TransformVectorByRotation", |rotator: Rotator, vector: Vector, is_inverse: bool| {
            if is_inverse { turned_back(vector, rotator) } else { Axes::of(rotator).turn(vector) }
        })
        .function("Object.ClockwiseFrom", |a: i32, b: i32| wrapped(a.wrapping_sub(b)) > 0)
        .function("Object.MakeRotator", |pitch: i32, yaw: i32, roll: i32| Rotator { pitch, yaw, roll })
        .function("Object.GetAxes", move |a: Rotator, x: &mut Vector, y: &mut Vector, z: &mut Vector| {
            write_axes(Axes::of(a), [x, y, z])
        })
        .function("Object.GetUnAxes", move |a: Rotator, x: &mut Vector, y: &mut Vector, z: &mut Vector| {
            write_axes(Axes::of(a).transposed(), [x, y, z]);
        })
        .function("Object.GetRotatorAxis", |a: Rotator, axis: i32| {
            Axes::of(a).0.get(axis as usize).copied().unwrap_or_default()
        })
        .function("Object.OrthoRotation", |x: Vector, y: Vector, z: Vector| Axes([x, y, z]).rotator())
        .function("Object.NormalizeRotAxis", wrapped)
        .function("Object.Normalize", |a: Rotator| each(a, wrapped))
        .function("Object.RLerp", |from: Rotator, to: Rotator, alpha: f32, is_shortest: bool| {
            let turn = if is_shortest { shortest_turn(from, to) } else { pairwise(to, from, i32::wrapping_sub) };
            pairwise(from, scaled(turn, alpha), i32::wrapping_add)
        })
        .function("Object.RInterpTo", approach)
        .function("Object.RTransform", |a: Rotator, basis: Rotator| {
            Axes(Axes::of(a).0.map(|axis| Axes::of(basis).turn(axis))).rotator()
        })
        .function("Object.RDiff", |a: Rotator, b: Rotator| size(shortest_turn(a, b)) * (360.0 / Rotator::TURN as f32))
        .function("Object.RSize", size)
        .function("Object.ClampRotAxis", |angle: i32, turn: &mut i32, high: i32, low: i32| {
            *turn = clamp(wrapped(angle).wrapping_add(*turn), low, high).wrapping_sub(wrapped(angle));
        })
        .function("Object.ClampRotAxisFromBase", |angle: i32, center: i32, reach: i32| {
            let gap = wrapped(angle.wrapping_sub(center));
            if gap.abs() <= reach { angle } else { center.wrapping_add(reach.wrapping_mul(gap.signum())) }
        })
        .function("Object.PointDistToPlane", |point: Vector, facing: Rotator, origin: Vector, closest: &mut Vector| {
            let away = projected(point - origin, Axes::of(facing).0[1]);
            *closest = point - away;
            away.size()
        })
        .function("Object.InCylinder", |origin: Vector, facing: Rotator, width: f32, point: Vector, is_flat: bool| {
            let (offset, facing) =
                if is_flat { (flat(point - origin), Rotator { pitch: 0, ..facing }) } else { (point - origin, facing) };
            (offset - projected(offset, facing.direction())).size() <= width
        });
}

/// A step of less than one unit would never arrive, so it goes all the way.
fn approach(from: Rotator, to: Rotator, seconds: f32, speed: f32, is_constant: bool) -> Rotator {
    if seconds == 0.0 {
        return from;
    }
    let turn = shortest_turn(from, to);
    let reach = speed * seconds;
    let step = if is_constant {
        each(turn, |gap| clamp(gap as f32, -reach, reach) as i32)
    } else {
        scaled(turn, clamp(reach, 0.0, 1.0))
    };
    if speed <= 0.0 || step == Rotator::default() { to } else { each(pairwise(from, step, i32::wrapping_add), wrapped) }
}
