//! A kind of asset file, as `usc import` reads it.

use crate::conversion::Conversion;
use crate::{collada, ogre};
use usc_compiler::import::{File, Output};
use usc_runtime::Asset;

/// A format whose files can be read with no program around them.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub(crate) extensions: &'static [&'static str],
    pub(crate) has_scenes: bool,
    pub(crate) read: fn(&File, Conversion, &mut Output<'_>) -> Vec<Asset>,
    pub(crate) json: fn(&[Asset]) -> serde_json::Result<String>,
}

impl Format {
    /// The formats of the standard importers of assets.
    pub const ALL: &[Format] = &[ogre::FORMAT, collada::FORMAT];

    /// Those of its files, in lower case and without the dot.
    pub fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    /// Whether its files are scenes, which can be converted and [drawn](crate::preview).
    pub fn has_scenes(&self) -> bool {
        self.has_scenes
    }

    /// What a file imports as. The assets count only if no error is reported.
    pub fn read(&self, file: &File, conversion: Conversion, output: &mut Output<'_>) -> Vec<Asset> {
        (self.read)(file, conversion, output)
    }

    /// The data of one file's assets, as `usc import --json` prints it.
    pub fn json(&self, assets: &[Asset]) -> Result<String, String> {
        (self.json)(assets).map_err(|cause| cause.to_string())
    }
}
