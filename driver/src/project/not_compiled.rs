//! Stands in for `compiled` in a build that cannot read the engines' packages.

use super::engine_paths::EnginePaths;
use crate::failure::Failure;
use crate::files::FileSystem;
use std::sync::Arc;
use usc_compiler::{Dialect, Options, Source};

#[derive(Debug, Default)]
pub struct Compiled;

impl Compiled {
    pub fn read(
        _: &dyn FileSystem,
        paths: EnginePaths,
        _: &[String],
        _: Option<Dialect>,
        _: &mut Options,
    ) -> Result<Compiled, Failure> {
        match paths.named.iter().chain(&paths.in_folders).next() {
            Some(path) => {
                Err(Failure::in_file(path, "this usc was built without the feature `unreal`, which reads such files"))
            }
            None => Ok(Compiled),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }

    pub fn named_mods(&self) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    pub fn sources(
        &self,
        _: &Arc<dyn FileSystem>,
        _: (&[Source], &[&str]),
        _: bool,
        _: &mut Options,
    ) -> Result<Vec<Source>, Failure> {
        Ok(Vec::new())
    }
}
