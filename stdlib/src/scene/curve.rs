//! The value of an animation channel at a time.

use super::math::{BEZIER, MAX_STEP_SIZE, STEP, step_transform};
use super::tree::{floats, indices};
use glam::DMat4;
use usc_runtime::Node;

/// Halving the curve's parameter this often finds it as closely as a `float` can tell.
const HALVINGS: u32 = 30;

/// How much shear a matrix may have, as a share of its scale, and still be turned between keys.
const SHEAR_TOLERANCE: f64 = 1e-3;

pub(super) struct Curve<'a> {
    channel: Node<'a>,
    times: &'a [f32],
    values: &'a [f32],
    /// The numbers in each key.
    pub width: usize,
}

impl<'a> Curve<'a> {
    pub fn of(channel: Node<'a>) -> Option<Curve<'a>> {
        let (times, values) = (floats(channel, "times")?, floats(channel, "values")?);
        let width = values.len().checked_div(times.len()).filter(|&width| width <= MAX_STEP_SIZE)?;
        Some(Curve { channel, times, values, width })
    }

    /// How long before its first key or after its last one a time is.
    pub fn distance_to(&self, time: f32) -> f32 {
        (self.times[0] - time).max(time - self.times[self.times.len() - 1]).max(0.0)
    }

    fn key(&self, index: usize) -> &'a [f32] {
        &self.values[index * self.width..][..self.width]
    }

    /// The first `width` numbers count. Outside its keys, a curve holds the nearest.
    pub fn sample(&self, time: f32) -> [f32; MAX_STEP_SIZE] {
        let each =
            |number: &dyn Fn(usize) -> f32| std::array::from_fn(|at| if at < self.width { number(at) } else { 0.0 });
        let next = self.times.partition_point(|&key| key <= time);
        let key = next.saturating_sub(1);
        let manner = indices(self.channel, "interpolation").and_then(|manners| manners.get(key).copied());
        if next == 0 || next == self.times.len() || manner == Some(STEP) || self.times[key] == time {
            return each(&|at| self.key(key)[at]);
        }
        let (from, to) = (self.key(key), self.key(next));
        let share = f64::from(time - self.times[key]) / f64::from(self.times[next] - self.times[key]);
        let straight = |at: usize| (f64::from(from[at]) * (1.0 - share) + f64::from(to[at]) * share) as f32;
        if manner == Some(BEZIER) {
            return each(&|at| self.bezier(key, at, time).unwrap_or_else(|| straight(at)));
        }
        let turned = (self.width == MAX_STEP_SIZE).then(|| between_matrices(from, to, share)).flatten();
        turned.unwrap_or_else(|| each(&straight))
    }

    fn bezier(&self, key: usize, component: usize, time: f32) -> Option<f32> {
        let control = |kind, key| floats(self.channel, kind)?.as_chunks::<2>().0.get(key * self.width + component);
        let end = |key| [self.times[key], self.key(key)[component]];
        let points = [end(key), *control("out_controls", key)?, *control("in_controls", key + 1)?, end(key + 1)];
        let cubic = |axis: usize, s: f64| {
            let ([a, b, c, d], r) = (points.map(|point| f64::from(point[axis])), 1.0 - s);
            a * r * r * r + 3.0 * r * s * (b * r + c * s) + d * s * s * s
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(low, high);
            *if cubic(0, middle) < time.into() { &mut low } else { &mut high } = middle;
        }
        Some(cubic(1, high) as f32)
    }
}

/// Turns from one matrix to the other, since mixing their numbers would shrink the object on the way.
fn between_matrices(from: &[f32], to: &[f32], share: f64) -> Option<[f32; MAX_STEP_SIZE]> {
    let parts = |rows| {
        let matrix = step_transform("matrix", rows);
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        let whole = DMat4::from_scale_rotation_translation(scale, rotation.normalize(), translation);
        let is_unsheared = whole.abs_diff_eq(matrix, SHEAR_TOLERANCE * scale.abs().max_element());
        is_unsheared.then(|| (scale, rotation.normalize(), translation))
    };
    let (from, to) = (parts(from)?, parts(to)?);
    let scale = from.0.lerp(to.0, share);
    let rotation = from.1.slerp(to.1, share);
    let matrix = DMat4::from_scale_rotation_translation(scale, rotation, from.2.lerp(to.2, share));
    Some(matrix.transpose().as_mat4().to_cols_array())
}
