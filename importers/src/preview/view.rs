//! One parallel projection of a scene, with a grid and the axes.

use super::canvas::{Canvas, Color, GLYPH};
use crate::bounds::Bounds;
use glam::{DMat3, DVec3, Vec3};

/// The width and the height of a view.
pub const SIZE: usize = 448;

/// How much of a view the scene's box takes at most.
const FILL: f64 = 0.8;

const BACKGROUND: Color = [40, 44, 52];
const GRID: Color = [72, 78, 90];
pub const INK: Color = [220, 223, 228];
const AXES: [(&str, Color); 3] = [("X", [255, 96, 96]), ("Y", [96, 230, 96]), ("Z", [110, 160, 255])];

/// The length of an axis in the corner of a view.
const AXIS_PIXELS: f64 = 30.0;

/// How bright a face is that the light misses.
const AMBIENT: f64 = 0.35;

pub struct View {
    pub canvas: Canvas,
    /// From the scene's axes to right, down and near.
    turn: DMat3,
    middle: DVec3,
    pixels_per_unit: f64,
}

impl View {
    /// `basis` has the scene's right, up and front. The viewer goes round by `yaw` degrees, and rises by `pitch`.
    pub fn new(basis: DMat3, [yaw, pitch]: [f64; 2], bounds: Bounds) -> View {
        let orbit = DMat3::from_rotation_x(pitch.to_radians()) * DMat3::from_rotation_y(-yaw.to_radians());
        let turn = DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0)) * orbit * basis.transpose();
        let middle = bounds.min.midpoint(bounds.max);
        // The three straight views have one scale, so that they can be compared.
        let reach = bounds.corners().map(|corner| (turn * (corner - middle)).abs().max_element()).fold(0.0, f64::max);
        let pixels_per_unit = if reach > 0.0 { FILL * SIZE as f64 / (2.0 * reach) } else { 1.0 };
        View { canvas: Canvas::new(SIZE, SIZE, BACKGROUND), turn, middle, pixels_per_unit }
    }

    fn project(&self, point: DVec3) -> DVec3 {
        self.turn * (point - self.middle) * self.pixels_per_unit + SIZE as f64 / 2.0
    }

    /// Draws triangles, or lines if `corners` is two. It gives how many pixels it looked at.
    pub fn draw(&mut self, corners: &[DVec3], tint: Vec3) -> usize {
        let shade = |light: f64| (tint.as_dvec3() * light * 255.0).to_array().map(|channel| channel as u8);
        match *corners {
            [a, b, c] => {
                let [a, b, c] = [a, b, c].map(|corner| self.project(corner));
                let normal = (b - a).cross(c - a).normalize_or_zero();
                let facing = (normal * normal.z.signum()).dot(DVec3::new(-0.3, -0.5, 0.8).normalize()).max(0.0);
                self.canvas.triangle([a, b, c], shade(AMBIENT + (1.0 - AMBIENT) * facing))
            }
            [from, to] => self.canvas.line(self.project(from), self.project(to), shade(1.0)),
            _ => 0,
        }
    }

    /// Lines at each multiple of `cell`, on the side of the box that is least along `normal`, a main axis.
    pub fn grid(&mut self, bounds: Bounds, normal: DVec3, cell: f64) {
        let first = (bounds.min / cell).floor();
        let last = (bounds.max / cell).ceil();
        let flat = normal.abs().max_position();
        let level = if normal[flat] > 0.0 { bounds.min[flat] } else { bounds.max[flat] };
        for (across, along) in [(1, 2), (2, 1)].map(|(one, other)| ((flat + one) % 3, (flat + other) % 3)) {
            for line in 0..=((last[across] - first[across]) as usize).min(SIZE) {
                let [from, to] = [first, last].map(|end| {
                    let mut point = DVec3::splat(level);
                    (point[across], point[along]) = ((first[across] + line as f64) * cell, end[along] * cell);
                    // Just behind what lies on the grid.
                    self.project(point) - DVec3::Z
                });
                self.canvas.line(from, to, GRID);
            }
        }
    }

    /// The scene's direction that points at the viewer.
    pub fn nearwards(&self) -> DVec3 {
        self.turn.row(2)
    }

    /// Writes the title, and shows which way each axis points.
    pub fn label(&mut self, title: &str) {
        self.canvas.text(GLYPH, GLYPH, title, INK);
        let margin = AXIS_PIXELS + 2.0 * GLYPH as f64;
        let origin = DVec3::new(margin, SIZE as f64 - margin, f64::from(f32::MAX));
        for (axis, (name, color)) in AXES.into_iter().enumerate() {
            let direction = self.turn.col(axis).with_z(0.0);
            if direction.length() > 0.1 {
                self.canvas.line(origin, origin + direction * AXIS_PIXELS, color);
                let letter =
                    origin + direction * AXIS_PIXELS + direction.normalize() * GLYPH as f64 - GLYPH as f64 / 2.0;
                self.canvas.text(letter.x as usize, letter.y as usize, name, color);
            }
        }
    }
}
