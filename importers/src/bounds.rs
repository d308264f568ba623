//! A box whose sides lie along the axes.

use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn around(mut points: impl Iterator<Item = DVec3>) -> Option<Bounds> {
        let first = points.next()?;
        let (min, max) = points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Some(Bounds { min, max })
    }

    pub fn corners(self) -> impl Iterator<Item = DVec3> {
        let pick =
            move |corner: usize, axis: usize| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] };
        (0..8).map(move |corner| DVec3::from([0, 1, 2].map(|axis| pick(corner, axis))))
    }

    /// Adding zero drops the sign of a negative zero.
    pub fn numbers(self) -> Vec<f32> {
        [self.min, self.max].into_iter().flat_map(|corner| (corner.as_vec3() + 0.0).to_array()).collect()
    }
}
