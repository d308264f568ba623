//! The two structs that the language converts between, as Rust values.

use std::f32::consts::TAU;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A script's `Vector`. X is forward, Y is right and Z is up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[expect(missing_docs, reason = "the axes are described above")]
pub struct Vector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A script's `Rotator`, in units of 1/65536 of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Rotator {
    /// Upwards.
    pub pitch: i32,
    /// To the right.
    pub yaw: i32,
    /// Clockwise, looking forward.
    pub roll: i32,
}

impl Vector {
    /// A vector from its components.
    pub const fn new(x: f32, y: f32, z: f32) -> Vector {
        Vector { x, y, z }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Vector) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// A squared length below this counts as zero.
    pub(crate) const TINY: f32 = 1e-8;

    /// The vector of length one in this direction, or zero for a vector that is next to zero.
    #[inline]
    pub fn normal(self) -> Vector {
        if self.dot(self) < Vector::TINY { Vector::default() } else { self / self.size() }
    }

    /// The cross product.
    #[inline]
    pub fn cross(self, other: Vector) -> Vector {
        let a = self;
        let b = other;
        Vector::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }

    /// The length.
    pub fn size(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// What `rotator(V)` gives: the rotation that faces this way, with no roll.
    pub fn rotation(self) -> Rotator {
        let pitch = Rotator::angle_of(self.z, libm::hypotf(self.x, self.y));
        Rotator { pitch, yaw: Rotator::angle_of(self.y, self.x), roll: 0 }
    }
}

impl Rotator {
    /// The units in a full turn.
    pub const TURN: i32 = 65536;

    /// What `vector(R)` gives: the unit vector that the rotator faces along.
    pub fn direction(self) -> Vector {
        let ((sin_pitch, cos_pitch), (sin_yaw, cos_yaw)) = (Rotator::sin_cos(self.pitch), Rotator::sin_cos(self.yaw));
        // Adding zero turns a negative zero, which would print with its sign, into zero.
        Vector::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, sin_pitch) + Vector::default()
    }

    /// The sine and cosine of an angle in rotator units. They are exact at quarter turns, and the same everywhere.
    pub fn sin_cos(angle: i32) -> (f32, f32) {
        let quarter = Rotator::TURN / 4;
        let (sin, cos) = libm::sincosf(angle.rem_euclid(quarter) as f32 * (TAU / Rotator::TURN as f32));
        match angle.div_euclid(quarter).rem_euclid(4) {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }

    /// The angle, in rotator units, of the point (`x`, `y`).
    fn angle_of(y: f32, x: f32) -> i32 {
        // A negative zero counts as zero, or straight up would have a yaw of half a turn.
        (libm::atan2f(y + 0.0, x + 0.0) * (Rotator::TURN as f32 / TAU)).round() as i32
    }
}

macro_rules! vector_operators {
    ($($operator:ident::$method:ident($right:ident: $ty:ty) => [$x:expr, $y:expr, $z:expr];)*) => {$(
        impl $operator<$ty> for Vector {
            type Output = Vector;

            #[inline]
            fn $method(self, $right: $ty) -> Vector {
                Vector::new(self.x.$method($x), self.y.$method($y), self.z.$method($z))
            }
        }
    )*};
}

vector_operators! {
    Add::add(other: Vector) => [other.x, other.y, other.z];
    Sub::sub(other: Vector) => [other.x, other.y, other.z];
    Mul::mul(other: Vector) => [other.x, other.y, other.z];
    Mul::mul(factor: f32) => [factor, factor, factor];
    Div::div(divisor: f32) => [divisor, divisor, divisor];
}

impl Neg for Vector {
    type Output = Vector;

    fn neg(self) -> Vector {
        self * -1.0
    }
}
