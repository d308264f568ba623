//! The natives of `Object` whose results in Unreal Tournament differ from the usual ones, if only in the last bit.

use crate::letters::Alphabet;
use crate::numbers::{checked_divisor, lerp};
use crate::random::below;
use crate::rotators::{Axes, each};
use crate::strings::register_cased;
use crate::vectors::operator_pair;
use crate::{Result, objects};
use usc_runtime::ue1::{axes, inverse_axes, normal, rotation_of_axes, truncate};
use usc_runtime::{Class, Context, Object, Registry, Rotator, Vector};

pub(crate) fn register(registry: &mut Registry) {
    registry.only_where(|conventions| conventions.follows_ue1(), register_natives);
}

fn register_natives(registry: &mut Registry) {
    operator_pair(registry, "*", |_, a: Rotator, factor: f32| Ok(scaled(a, factor)));
    operator_pair(registry, "/", |context: &mut Context, a: Rotator, divisor: f32| {
        Ok(scaled(a, checked_divisor(context, divisor)?.recip()))
    });
    registry
        .function("Object.Tan", |a: f32| libm::tan(a.into()) as f32)
        .function("Object.Atan", |a: f32| libm::atan(a.into()) as f32)
        .function("Object.Smerp", |a: f32, from: f32, to: f32| lerp(from, to, 3.0 * a * a - 2.0 * a * a * a))
        .function("Object.MirrorVectorByNormal", |a: Vector, facing: Vector| {
            let unit = normal(facing);
            a - unit * (2.0 * a.dot(unit))
        })
        .function("Object.Invert", invert)
        .function("Object.*", |factor: f32, a: Rotator| scaled(a, factor))
        .function("Object.>>", |vector: Vector, rotator: Rotator| along(vector, inverse_axes(rotator)))
        .function("Object.<<", |vector: Vector, rotator: Rotator| along(vector, axes(rotator)))
        .function("Object.GetAxes", |a: Rotator, x: &mut Vector, y: &mut Vector, z: &mut Vector| [*x, *y, *z] = axes(a))
        .function("Object.GetUnAxes", |a: Rotator, x: &mut Vector, y: &mut Vector, z: &mut Vector| {
            [*x, *y, *z] = inverse_axes(a);
        })
        .function("Object.OrthoRotation", rotation_of_axes)
        .function("Object.RotRand", |context: &mut Context, rolls: bool| {
            // Up to a turn in either direction.
            let reach = Rotator::TURN - 2;
            let mut angle = || below(context, 2 * reach + 1) - reach;
            Rotator { pitch: angle(), yaw: angle(), roll: if rolls { angle() } else { 0 } }
        })
        .function("Object.DynamicLoadObject", load);
    register_cased(registry, Alphabet::Ascii);
}

/// It needs the kind of object, and finds a class only with its package.
pub(crate) fn load(context: &mut Context, path: &str, class: Class, may_fail: Option<bool>) -> Result<Object> {
    let missing = match class {
        _ if class.is_none() => "the class of the object",
        _ if !context.find_class(path).is_none() && !path.contains('.') => "the package of a class",
        _ => return objects::load(context, path, class, may_fail),
    };
    if may_fail != Some(true) {
        context.warn(&format!("Failed to load '{path}': UE1 needs {missing}"))?;
    }
    Ok(Object::NONE)
}

/// A half rounds to the even angle.
fn scaled(rotator: Rotator, factor: f32) -> Rotator {
    each(rotator, |angle| truncate((angle as f32 * factor).round_ties_even(), i32::MIN))
}

/// How far the vector reaches along each axis. The order of the sum decides the last bit.
fn along(vector: Vector, axes: [Vector; 3]) -> Vector {
    let [x, y, z] = axes.map(|axis| vector.x * axis.x + vector.z * axis.z + vector.y * axis.y);
    Vector::new(x, y, z)
}

/// Rows that lie in a plane give infinities.
fn invert(x: &mut Vector, y: &mut Vector, z: &mut Vector) {
    let factor = x.dot(y.cross(*z)).recip();
    [*x, *y, *z] = Axes([y.cross(*z), z.cross(*x), x.cross(*y)].map(|column| column * factor)).transposed().0;
}
