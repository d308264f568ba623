//! Functions of `Vector` and `Vector2D`.

use crate::Result;
use crate::numbers::{acos, approach, checked_divisor, clamp, lerp, share_of_range};
use std::ops::{Add, Mul, Sub};
use usc_runtime::{Context, Registry, ScriptValue, Vector, script_struct};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vector2D {
    x: f32,
    y: f32,
}
script_struct!(Vector2D { x: f32 = "X", y: f32 = "Y" });

impl Add for Vector2D {
    type Output = Vector2D;

    fn add(self, other: Vector2D) -> Vector2D {
        Vector2D { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector2D {
    type Output = Vector2D;

    fn sub(self, other: Vector2D) -> Vector2D {
        Vector2D { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Vector2D {
    type Output = Vector2D;

    fn mul(self, factor: f32) -> Vector2D {
        Vector2D { x: self.x * factor, y: self.y * factor }
    }
}

/// Registers a binary operator together with its assigning form, such as `+` and `+=`.
pub(crate) fn operator_pair<T: ScriptValue + Copy + 'static, U: ScriptValue + 'static>(
    registry: &mut Registry,
    symbol: &str,
    apply: fn(&mut Context, T, U) -> Result<T>,
) {
    registry.function(&format!("Object.{symbol}"), apply);
    registry.function(&format!("Object.{symbol}="), move |context: &mut Context, target: &mut T, amount: U| {
        apply(context, *target, amount).inspect(|&result| *target = result)
    });
}

pub(crate) fn register(registry: &mut Registry) {
    operator_pair(registry, "+", |_, a: Vector2D, b: Vector2D| Ok(a + b));
    operator_pair(registry, "-", |_, a: Vector2D, b: Vector2D| Ok(a - b));
    operator_pair(registry, "*", |_, a: Vector2D, factor: f32| Ok(a * factor));
    operator_pair(registry, "/", |context, a: Vector2D, divisor: f32| {
        checked_divisor(context, divisor).map(|divisor| Vector2D { x: a.x / divisor, y: a.y / divisor })
    });
    registry
        .function("Object.Vect2D", |x: f32, y: f32| Vector2D { x, y })
        .function("Object.GetRangeValueByPct", |range: Vector2D, share: f32| lerp(range.x, range.y, share))
        .function("Object.GetRangePctByValue", |range: Vector2D, value: f32| {
            if range.x == range.y { range.x } else { share_of_range(value, range.x, range.y) }
        })
        .function("Object.GetMappedRangeValue", |input: Vector2D, output: Vector2D, value: f32| {
            lerp(output.x, output.y, clamp(share_of_range(value, input.x, input.y), 0.0, 1.0))
        })
        .function("Object.==", |a: Vector, b: Vector| a == b)
        .function("Object.!=", |a: Vector, b: Vector| a != b)
        .function("Object.IsZero", |a: Vector| a == Vector::default())
        .function("Object.VSize2D", |a: Vector| flat(a).size())
        .function("Object.VSizeSq2D", |a: Vector| flat(a).dot(flat(a)))
        .function("Object.Normal2D", |a: Vector| normal(flat(a)))
        .function("Object.NoZDot", |a: Vector, b: Vector| normal(flat(a)).dot(normal(flat(b))))
        .function("Object.GetHeadingAngle", |a: Vector| if a.y < 0.0 { -acos(a.x) } else { acos(a.x) })
        .function("Object.VLerp", lerp::<Vector>)
        .function("Object.VInterpTo", |from: Vector, to: Vector, seconds: f32, speed: f32| {
            approach(from, to, (to - from).dot(to - from), seconds, speed)
        })
        .function(
            "Object.ClampLength",
            |a: Vector, limit: f32| if a.size() > limit { normal(a) * limit.max(0.0) } else { a },
        )
        .function("Object.MirrorVectorByNormal", |a: Vector, facing: Vector| a - projected(a, facing) * 2.0)
        .function("Object.ProjectOnTo", projected)
        .function("Object.PointProjectToPlane", |point: Vector, a: Vector, b: Vector, c: Vector| {
            point - projected(point - a, (b - a).cross(c - a))
        })
        .function("Object.PointDistToLine", |point: Vector, line: Vector, origin: Vector, closest: &mut Vector| {
            *closest = origin + projected(point - origin, line);
            (point - *closest).size()
        })
        .function("Object.PointDistToSegment", |point: Vector, start: Vector, end: Vector, closest: &mut Vector| {
            *closest = lerp(start, end, clamp(share_along(point - start, end - start), 0.0, 1.0));
            (point - *closest).size()
        });
}

pub(crate) fn flat(vector: Vector) -> Vector {
    Vector { z: 0.0, ..vector }
}

pub(crate) fn normal(vector: Vector) -> Vector {
    vector.normal()
}

/// How many times `direction` the vector reaches along it. No direction gives zero.
fn share_along(vector: Vector, direction: Vector) -> f32 {
    let squared = direction.dot(direction);
    if squared == 0.0 { 0.0 } else { vector.dot(direction) / squared }
}

pub(crate) fn projected(vector: Vector, direction: Vector) -> Vector {
    direction * share_along(vector, direction)
}
