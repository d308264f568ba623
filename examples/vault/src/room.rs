//! What the game itself keeps track of: the walls, the coins and the thief.

use usc_runtime::Vector;

pub const SIZE: Vector = Vector::new(800.0, 500.0, 0.0);
pub const BODY_RADIUS: f32 = 12.0;
/// Left, top, width and height.
pub const WALLS: [[f32; 4]; 3] =
    [[180.0, 130.0, 30.0, 240.0], [340.0, 235.0, 130.0, 30.0], [590.0, 130.0, 30.0, 240.0]];

const DOOR: Vector = Vector::new(50.0, 450.0, 0.0);
const THIEF_SPEED: f32 = 170.0;

pub struct Room {
    pub thief: Vector,
    pub coins: Vec<Vector>,
    pub times_caught: u32,
}

impl Default for Room {
    fn default() -> Room {
        let coins = [(90.0, 90.0), (270.0, 250.0), (400.0, 170.0), (400.0, 330.0), (540.0, 250.0), (720.0, 250.0)];
        Room { thief: DOOR, coins: coins.map(|(x, y)| Vector::new(x, y, 0.0)).to_vec(), times_caught: 0 }
    }
}

impl Room {
    pub fn move_thief(&mut self, direction: Vector, seconds: f32) {
        self.thief = step(self.thief, self.thief + direction * SIZE.x, THIEF_SPEED * seconds);
        self.coins.retain(|&coin| (coin - self.thief).size() > 2.0 * BODY_RADIUS);
    }

    pub fn catch_thief(&mut self) {
        self.thief = DOOR;
        self.times_caught += 1;
    }
}

fn is_clear(point: Vector, margin: f32) -> bool {
    let within = |value: f32, start: f32, length: f32| (start - margin..start + length + margin).contains(&value);
    let is_inside = (margin..SIZE.x - margin).contains(&point.x) && (margin..SIZE.y - margin).contains(&point.y);
    is_inside && !WALLS.iter().any(|&[x, y, width, height]| within(point.x, x, width) && within(point.y, y, height))
}

pub fn is_in_sight(from: Vector, to: Vector) -> bool {
    let samples = ((to - from).size() / BODY_RADIUS).ceil();
    (0..samples as u32).all(|sample| is_clear(from + (to - from) * (sample as f32 / samples), 0.0))
}

/// Moves at most `reach` towards the goal, sliding along a wall that is in the way.
pub fn step(from: Vector, goal: Vector, reach: f32) -> Vector {
    let gap = goal - from;
    let full = if gap.size() > reach { gap * (reach / gap.size()) } else { gap };
    let tries = [full, Vector { y: 0.0, ..full }, Vector { x: 0.0, ..full }].map(|change| from + change);
    tries.into_iter().find(|&point| is_clear(point, BODY_RADIUS)).unwrap_or(from)
}
