//! The unit and the up axis of a scene.

use glam::{DMat3, DVec3};
use std::fmt;
use std::str::FromStr;

/// The axis that points up. All three frames are right-handed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpAxis {
    /// Right is -Y, and +Z is towards the viewer.
    X,
    /// Right is +X, and +Z is towards the viewer.
    Y,
    /// Right is +X, and -Y is towards the viewer.
    Z,
}

impl UpAxis {
    /// Its columns are right, up, and towards the viewer.
    pub(crate) fn basis(self) -> DMat3 {
        match self {
            UpAxis::X => DMat3::from_cols(DVec3::NEG_Y, DVec3::X, DVec3::Z),
            UpAxis::Y => DMat3::IDENTITY,
            UpAxis::Z => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
        }
    }
}

/// Takes `Z` or `Z_UP`, in any letter case.
impl FromStr for UpAxis {
    type Err = String;

    fn from_str(text: &str) -> Result<UpAxis, String> {
        match text.to_ascii_uppercase().trim_end_matches("_UP") {
            "X" => Ok(UpAxis::X),
            "Y" => Ok(UpAxis::Y),
            "Z" => Ok(UpAxis::Z),
            _ => Err(format!("the up axis must be X, Y or Z, and is `{text}`")),
        }
    }
}

impl fmt::Display for UpAxis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}_UP")
    }
}

/// The length of one unit in metres, which is finite and above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(pub(crate) f64);

impl Unit {
    pub(crate) fn new(metres: f64) -> Option<Unit> {
        (metres > 0.0 && (metres as f32).is_normal()).then_some(Unit(metres))
    }
}

pub(crate) fn no_unit(text: &str) -> String {
    format!("the unit must be a number of metres above zero, and is `{text}`")
}

impl FromStr for Unit {
    type Err = String;

    fn from_str(text: &str) -> Result<Unit, String> {
        text.parse().ok().and_then(Unit::new).ok_or_else(|| no_unit(text))
    }
}

/// What a scene is converted to. What is not set stays as the file has it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Conversion {
    /// The axis that is to point up.
    pub up: Option<UpAxis>,
    /// The length that one unit is to have.
    pub unit: Option<Unit>,
}
