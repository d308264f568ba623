//! The arithmetic of a scene. An importer of scenes uses it, so that what it works out agrees with a [`Moment`](super::Moment).
//!
//! A matrix is its four columns, one after another.

use glam::{DMat3, DMat4, DVec3, Vec3};

/// The most numbers in one step of a transform.
pub const MAX_STEP_SIZE: usize = 16;

/// How a channel gets from a key to the next.
pub const LINEAR: u32 = 0;
/// It holds the key's value.
pub const STEP: u32 = 1;
/// It follows a cubic curve between the two keys' control points.
pub const BEZIER: u32 = 2;

/// How many numbers a step of this kind has, if it is one.
pub fn step_size(kind: &str) -> Option<usize> {
    Some(match kind {
        "translate" | "scale" => 3,
        "rotate" => 4,
        "skew" => 7,
        "lookat" => 9,
        "matrix" => MAX_STEP_SIZE,
        _ => return None,
    })
}

/// The matrix of a step, whose numbers are in COLLADA's order. One that has no meaning changes nothing.
pub fn step_matrix(kind: &str, numbers: &[f32]) -> [f64; 16] {
    step_transform(kind, numbers).to_cols_array()
}

pub(super) fn step_transform(kind: &str, numbers: &[f32]) -> DMat4 {
    if step_size(kind) != Some(numbers.len()) {
        return DMat4::IDENTITY;
    }
    let vector = |first: usize| Vec3::from_slice(&numbers[first..]).as_dvec3();
    let radians = |index: usize| f64::from(numbers[index]).to_radians();
    let matrix = match kind {
        "translate" => Some(DMat4::from_translation(vector(0))),
        "scale" => Some(DMat4::from_scale(vector(0))),
        "rotate" => vector(0).try_normalize().map(|axis| rotation(axis, numbers[3])),
        "skew" => skew(radians(0), vector(1), vector(4)),
        "lookat" => Some(look_at(vector(0), vector(3), vector(6))),
        _ => Some(DMat4::from_cols_array(&std::array::from_fn(|at| numbers[at].into())).transpose()),
    };
    matrix.unwrap_or(DMat4::IDENTITY)
}

/// Quarter turns about the main axes are the most common by far, and come out exact.
fn rotation(axis: DVec3, degrees: f32) -> DMat4 {
    let matrix = DMat4::from_axis_angle(axis, f64::from(degrees).to_radians());
    let is_exact = degrees % 90.0 == 0.0 && axis.abs().max_element() == 1.0;
    if is_exact { DMat4::from_cols_array(&matrix.to_cols_array().map(f64::round)) } else { matrix }
}

/// Puts the object at the eye, with its -Z towards the target.
fn look_at(eye: DVec3, target: DVec3, up: DVec3) -> DMat4 {
    let back = (eye - target).normalize_or(DVec3::Z);
    let right = up.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
    DMat4::from_cols(right.extend(0.0), back.cross(right).extend(0.0), back.extend(0.0), eye.extend(1.0))
}

/// Shifts points parallel to `along`, by as much as turns `leaning` through the angle.
fn skew(angle: f64, leaning: DVec3, along: DVec3) -> Option<DMat4> {
    let along = along.try_normalize()?;
    let across = leaning.reject_from_normalized(along).try_normalize()?;
    let before = libm::atan2(leaning.dot(along), leaning.dot(across));
    let shift = along * (libm::tan(before + angle) - libm::tan(before));
    Some(DMat4::from_mat3(DMat3::IDENTITY + DMat3::from_cols(shift * across.x, shift * across.y, shift * across.z)))
}

/// The joints that move each vertex, and by how much.
#[derive(Clone, Copy, Debug)]
pub struct Influences<'a> {
    /// How many each vertex has.
    pub width: usize,
    /// Indexes into the skin's joints.
    pub joints: &'a [u32],
    /// Those of a vertex add up to one.
    pub weights: &'a [f32],
}

impl Influences<'_> {
    /// Where a vertex goes, given the matrix that takes the mesh along with each joint.
    pub fn place(
        self,
        vertex: usize,
        position: [f64; 3],
        matrix: impl Fn(usize) -> Option<[f64; 16]>,
    ) -> Option<[f64; 3]> {
        let own = vertex.checked_mul(self.width)?..(vertex + 1).checked_mul(self.width)?;
        let mut placed = DVec3::ZERO;
        for (&joint, &weight) in self.joints.get(own.clone())?.iter().zip(self.weights.get(own)?) {
            if weight != 0.0 {
                let moved = DMat4::from_cols_array(&matrix(joint as usize)?).transform_point3(position.into());
                placed += moved * f64::from(weight);
            }
        }
        Some(placed.into())
    }
}
