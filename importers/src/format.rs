//! A kind of asset file, as `usc import` reads it.

use crate::conversion::Conversion;
use usc_compiler::import::{File, Output};
use usc_runtime::Asset;

/// A format whose files can be read with no program around them, through [`usc_compiler::inspect`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Format {
    /// Those of its files, in lower case and without the dot.
    pub extensions: &'static [&'static str],
    /// Whether its files are scenes, which can be converted and drawn.
    pub has_scenes: bool,
    /// What a file imports as. The assets count only if no error is reported.
    pub read: fn(&File, Conversion, &mut Output<'_>) -> Vec<Asset>,
    /// The data of one file's assets.
    pub json: fn(&[Asset]) -> serde_json::Result<String>,
}
