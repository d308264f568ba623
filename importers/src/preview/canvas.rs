//! A picture with a depth for each pixel, on which triangles, lines and text are drawn.

use font8x8::legacy::BASIC_LEGACY;
use glam::{DVec2, DVec3, Vec3Swizzles};

pub type Color = [u8; 3];

/// The width and the height of a character.
pub const GLYPH: usize = 8;

pub struct Canvas {
    width: usize,
    height: usize,
    colors: Vec<Color>,
    /// Greater is nearer.
    depths: Vec<f64>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, background: Color) -> Canvas {
        Canvas { width, height, colors: vec![background; width * height], depths: vec![f64::MIN; width * height] }
    }

    fn plot(&mut self, x: usize, y: usize, depth: f64, color: Color) {
        let at = (x < self.width && y < self.height).then(|| y * self.width + x);
        if let Some(at) = at.filter(|&at| depth >= self.depths[at]) {
            (self.colors[at], self.depths[at]) = (color, depth);
        }
    }

    /// Draws either side of a triangle, and gives how many pixels it looked at.
    pub fn triangle(&mut self, [a, b, c]: [DVec3; 3], color: Color) -> usize {
        let area = (b - a).xy().perp_dot((c - a).xy());
        let min = a.min(b).min(c).round();
        let max = a.max(b).max(c).round();
        let columns = min.x as usize..self.width.min(max.x as usize);
        let rows = min.y as usize..self.height.min(max.y as usize);
        for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let middle = DVec2::new(x as f64 + 0.5, y as f64 + 0.5);
            let share = |from: DVec3, to: DVec3| (from.xy() - middle).perp_dot(to.xy() - middle) / area;
            let shares = DVec3::new(share(b, c), share(c, a), share(a, b));
            if shares.cmpge(DVec3::ZERO).all() {
                self.plot(x, y, shares.dot(DVec3::new(a.z, b.z, c.z)), color);
            }
        }
        rows.len() * columns.len()
    }

    /// Draws a line whose ends are near the canvas, and gives how many pixels it looked at.
    pub fn line(&mut self, from: DVec3, to: DVec3, color: Color) -> usize {
        let steps = ((to - from).xy().abs().max_element() as usize + 1).min(4 * (self.width + self.height));
        let points = (0..=steps).map(|step| from.lerp(to, step as f64 / steps as f64));
        for point in points.filter(|point| point.xy().cmpge(DVec2::ZERO).all()) {
            self.plot(point.x as usize, point.y as usize, point.z, color);
        }
        steps
    }

    /// Writes over everything else. It has the characters of ASCII.
    pub fn text(&mut self, left: usize, top: usize, text: &str, color: Color) {
        for (place, character) in text.chars().enumerate() {
            let rows = BASIC_LEGACY.get(character as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
            for (x, y) in (0..GLYPH * GLYPH).map(|at| (at % GLYPH, at / GLYPH)).filter(|&(x, y)| rows[y] >> x & 1 == 1)
            {
                self.plot(left + place * GLYPH + x, top + y, f64::MAX, color);
            }
        }
    }

    pub fn paste(&mut self, left: usize, top: usize, other: &Canvas) {
        for (at, &color) in other.colors.iter().enumerate() {
            self.plot(left + at % other.width, top + at / other.width, f64::MAX, color);
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.colors.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
