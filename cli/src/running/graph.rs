//! `usc graph`: a story as SVG.

use crate::load::Loader;
use crate::output::write_atomically;
use std::path::{Path, PathBuf};
use usc_driver::Failure;
use usc_driver::layout::has_extension;

pub fn graph(loader: &Loader, paths: &[PathBuf], story: Option<&str>, output: &Path) -> Result<(), Failure> {
    if !has_extension(output, "svg") {
        return Err(Failure::Usage(format!("a graph is SVG, so {} should end in .svg", output.display())));
    }
    let mut diagnostics = Vec::new();
    let svg = loader.driver.story_graph(paths, story, &mut diagnostics);
    loader.reporter.diagnostics(&diagnostics);
    write_atomically(output, svg?.as_bytes())
}
