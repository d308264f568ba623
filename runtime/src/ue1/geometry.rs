//! Directions and rotations.

use crate::geometry::{Rotator, Vector};
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

/// The lowest two bits of an angle are ignored.
const STEPS: i32 = Rotator::TURN / 4;

/// The radians are rounded to a float, so the sine of half a turn is not quite zero.
static SINES: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..STEPS).map(|step| libm::sin(f64::from(step as f32 * TAU / STEPS as f32)) as f32).collect());

fn sin_cos(angle: i32) -> (f32, f32) {
    let sine = |step: i32| SINES[step.rem_euclid(STEPS) as usize];
    (sine(angle >> 2), sine((angle >> 2) + STEPS / 4))
}

type Rows = [[f32; 3]; 3];

/// Takes the unit axes through one matrix after another. Even the zeros are multiplied, which decides signs.
fn turned(matrices: [Rows; 3]) -> [Vector; 3] {
    let apply = |axis: Vector, rows: &Rows| {
        let [x, y, z] = rows.map(|[x, y, z]| axis.dot(Vector::new(x, y, z)));
        Vector::new(x, y, z)
    };
    [Vector::new(1.0, 0.0, 0.0), Vector::new(0.0, 1.0, 0.0), Vector::new(0.0, 0.0, 1.0)]
        .map(|axis| matrices.iter().fold(axis, apply))
}

/// Forward, right and up, as `GetAxes` gives them.
pub fn axes(rotator: Rotator) -> [Vector; 3] {
    let [(sp, cp), (sy, cy), (sr, cr)] = [rotator.pitch, rotator.yaw, rotator.roll].map(sin_cos);
    turned([
        [[1.0, 0.0, 0.0], [0.0, cr, sr], [0.0, -sr, cr]],
        [[cp, 0.0, -sp], [0.0, 1.0, 0.0], [sp, 0.0, cp]],
        [[cy, -sy, -0.0], [sy, cy, 0.0], [-0.0, 0.0, 1.0]],
    ])
}

/// What `GetUnAxes` gives. It is the transpose of [`axes`], but for rounding.
pub fn inverse_axes(rotator: Rotator) -> [Vector; 3] {
    let [(sp, cp), (sy, cy), (sr, cr)] = [rotator.pitch, rotator.yaw, rotator.roll].map(sin_cos);
    turned([
        [[cy, sy, 0.0], [-sy, cy, 0.0], [0.0, 0.0, 1.0]],
        [[cp, 0.0, sp], [0.0, 1.0, 0.0], [-sp, 0.0, cp]],
        [[1.0, 0.0, 0.0], [0.0, cr, -sr], [0.0, sr, cr]],
    ])
}

/// The angle of the point (`x`, `y`), cut to whole units of which `turn` make a circle.
fn angle_of(y: f32, x: f32, turn: i32) -> i32 {
    (libm::atan2(y.into(), x.into()) * f64::from(turn) / f64::from(2.0 * PI)) as i32
}

fn facing(vector: Vector, turn: i32) -> Rotator {
    let Vector { x, y, z } = vector;
    Rotator { pitch: angle_of(z, (x * x + y * y).sqrt(), turn), yaw: angle_of(y, x, turn), roll: 0 }
}

/// What `rotator(V)` gives. It takes a turn to be one unit short.
pub fn rotation(vector: Vector) -> Rotator {
    facing(vector, Rotator::TURN - 1)
}

/// What `OrthoRotation` gives.
pub fn rotation_of_axes(forward: Vector, right: Vector, up: Vector) -> Rotator {
    let level = facing(forward, Rotator::TURN);
    let level_right = axes(level)[1];
    Rotator { roll: angle_of(up.dot(level_right), right.dot(level_right), Rotator::TURN), ..level }
}

/// What `Normal` gives.
#[inline]
pub fn normal(vector: Vector) -> Vector {
    let squared = vector.dot(vector);
    if squared < Vector::TINY { Vector::default() } else { vector * squared.sqrt().recip() }
}
