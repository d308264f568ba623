//! `usc import`: shows what one asset file imports as.

use crate::args::ImportOptions;
use crate::load::Loader;
use crate::output::write_atomically;
use crate::streams::Stream;
use std::path::Path;
use usc_driver::Failure;
use usc_driver::layout::has_extension;
use usc_importers::{Conversion, Format, preview};
use usc_runtime::Asset;
use usc_stdlib::scene::Moment;

pub fn show(options: &ImportOptions, loader: &Loader, out: &Stream) -> Result<(), Failure> {
    let format = format_of(&options.file)?;
    if !format.has_scenes() && (options.preview.is_some() || options.up.is_some() || options.meter.is_some()) {
        return Err(Failure::Usage("--preview, --up and --meter are for scenes, such as a .dae file".to_owned()));
    }
    let mut conversion = Conversion::default();
    conversion.up = options.up;
    conversion.unit = options.meter;
    let mut diagnostics = Vec::new();
    let assets = loader.driver.import(&options.file, format, conversion, &options.search, &mut diagnostics);
    loader.reporter.diagnostics(&diagnostics);
    let assets = assets?;
    if let Some((picture, scene)) = options.preview.as_ref().zip(assets.first()) {
        draw(scene, options, picture)?;
    }
    let text = match options.json {
        false if options.preview.is_some() => return Ok(()),
        true => format.json(&assets).map_err(|cause| Failure::in_file(&options.file, cause))? + "\n",
        false => Vec::from_iter(assets.iter().map(Asset::to_string)).join("\n"),
    };
    out.deliver(&text)
}

fn draw(scene: &Asset, options: &ImportOptions, picture: &Path) -> Result<(), Failure> {
    // A slip of the hand must not put the picture in the place of a model.
    if !has_extension(picture, "png") {
        return Err(Failure::Usage(format!("the preview is a PNG file, so {} must end in .png", picture.display())));
    }
    let bytes = preview(scene, options.time.map_or(Moment::REST, Moment::at));
    write_atomically(picture, &bytes.map_err(|cause| Failure::in_file(&options.file, cause))?)
}

fn format_of(path: &Path) -> Result<&'static Format, Failure> {
    Format::ALL.iter().find(|format| format.extensions().iter().any(|it| has_extension(path, it))).ok_or_else(|| {
        let known = Vec::from_iter(Format::ALL.iter().flat_map(Format::extensions).map(|it| format!(".{it}")));
        Failure::in_file(path, format!("expected a file that ends in one of {}", known.join(", ")))
    })
}
