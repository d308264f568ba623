//! The backgrounds and portraits that the sheets name, drawn from shapes. A larger game would load pictures by those names.

use crate::view::SIZE;
use macroquad::prelude::*;

const HORIZON: f32 = 270.0;
const NIGHT: Color = Color::from_hex(0x101628);
const INK: Color = Color::from_hex(0x2B1D1A);
const MOON: Color = Color::from_hex(0xF4EDCF);

pub fn background(name: &str) {
    for band in 0..30 {
        let share = band as f32 / 30.0;
        let sky = Color::from_hex(0x141C3A).to_vec().lerp(Color::from_hex(0x6A5A7E).to_vec(), share * share);
        draw_rectangle(0.0, share * HORIZON, SIZE.x, HORIZON, Color::from_vec(sky));
    }
    draw_circle(800.0, 100.0, 30.0, MOON);
    for (x, width, height) in [(120.0, 260.0, 44.0), (480.0, 240.0, 28.0), (860.0, 220.0, 52.0)] {
        draw_ellipse(x, HORIZON, width, height, 0.0, Color::from_hex(0x1C2340));
    }
    draw_rectangle(0.0, HORIZON, SIZE.x, SIZE.y, Color::from_hex(0x1F3350));
    for ripple in 1..14 {
        let (y, half) = (HORIZON + 18.0 * ripple as f32, 10.0 + (ripple * 37 % 50) as f32);
        draw_line(800.0 - half, y, 800.0 + half, y, 2.0, MOON.with_alpha(0.35));
    }
    match name {
        "quay" => {
            draw_rectangle(0.0, 360.0, 460.0, 180.0, Color::from_hex(0x3A2E2C));
            draw_rectangle(420.0, 140.0, 10.0, 230.0, NIGHT);
            draw_circle(425.0, 140.0, 36.0, GOLD.with_alpha(0.2));
            draw_circle(425.0, 140.0, 11.0, GOLD);
        }
        "river" => {
            draw_triangle(vec2(480.0, 320.0), vec2(120.0, SIZE.y), vec2(840.0, SIZE.y), Color::from_hex(0x3A2E2C))
        }
        "reeds" => {
            for reed in 0..80 {
                let (x, top) = (reed as f32 * 12.0, 220.0 + (reed * 53 % 110) as f32);
                draw_line(x, SIZE.y, x + 16.0, top, 3.0, NIGHT);
                draw_ellipse(x + 16.0, top, 4.0, 14.0, 0.0, NIGHT);
            }
        }
        _ => {}
    }
}

/// `name` is a person, perhaps with a mood, as in `ferrywoman_cross`. `at` is the middle of the face.
pub fn portrait(name: &str, at: Vec2) {
    let oval = |x: f32, y: f32, width, height, hex| {
        draw_ellipse(at.x + x, at.y + y, width, height, 0.0, Color::from_hex(hex));
    };
    let (person, mood) = name.split_once('_').unwrap_or((name, ""));
    if person == "pedlar" {
        oval(0.0, 200.0, 140.0, 140.0, 0x7A4A2B);
        oval(0.0, 0.0, 62.0, 72.0, 0xE2AE85);
        oval(0.0, 58.0, 54.0, 44.0, 0xB5602F);
        oval(0.0, -72.0, 56.0, 42.0, 0x41553A);
        oval(0.0, -52.0, 104.0, 15.0, 0x41553A);
    } else {
        oval(0.0, 205.0, 130.0, 145.0, 0x2F6272);
        oval(0.0, 0.0, 88.0, 104.0, 0x2F6272);
        oval(0.0, -2.0, 68.0, 82.0, 0xD5D5DA);
        oval(0.0, 10.0, 55.0, 68.0, 0xB9825A);
        oval(0.0, 92.0, 62.0, 20.0, 0xB8443A);
    }
    face(mood, at);
}

fn face(mood: &str, at: Vec2) {
    let line = |from: Vec2, to: Vec2| draw_line(at.x + from.x, at.y + from.y, at.x + to.x, at.y + to.y, 4.0, INK);
    // How far the brows dip at the nose, and the corners of the mouth rise.
    let (frown, smile) = match mood {
        "cross" => (8.0, -6.0),
        "glad" => (-3.0, 10.0),
        _ => (0.0, 3.0),
    };
    for side in [-1.0, 1.0] {
        draw_ellipse(at.x + side * 22.0, at.y + 2.0, 10.0, 7.0, 0.0, WHITE);
        draw_circle(at.x + side * 22.0 + 3.0, at.y + 2.0, 5.0, INK);
        line(vec2(side * 9.0, frown - 16.0), vec2(side * 36.0, -18.0));
        line(vec2(side * 7.0, 50.0), vec2(side * 19.0, 50.0 - smile));
    }
    line(vec2(-8.0, 50.0), vec2(8.0, 50.0));
    draw_ellipse(at.x + 2.0, at.y + 25.0, 8.0, 6.0, 0.0, INK.with_alpha(0.3));
}
