//! `usc import`: shows what one asset file imports as.

use crate::args::ImportOptions;
use crate::failure::Failure;
use crate::files::has_extension;
use crate::load::Loader;
use crate::output::write_atomically;
use crate::project::{Disk, set_levels};
use crate::streams::Stream;
use std::path::Path;
use std::sync::Arc;
use usc_compiler::{Options, Severity, inspect};
use usc_importers::{Conversion, FORMATS, Format, preview};
use usc_runtime::Asset;
use usc_stdlib::scene::Moment;

/// The file's folder stands in for a package. With this name, paths in messages start in that folder.
const PACKAGE: &str = ".";

pub fn show(options: &ImportOptions, loader: &Loader, out: &Stream) -> Result<(), Failure> {
    let format = format_of(&options.file)?;
    if !format.has_scenes && (options.preview.is_some() || options.up.is_some() || options.meter.is_some()) {
        return Err(Failure::Usage("--preview, --up and --meter are for scenes, such as a .dae file".to_owned()));
    }
    let mut conversion = Conversion::default();
    (conversion.up, conversion.unit) = (options.up, options.meter);
    let assets = read(options, format, conversion, loader)?;
    if let Some((picture, scene)) = options.preview.as_ref().zip(assets.first()) {
        draw(scene, options, picture)?;
    }
    let text = match options.json {
        false if options.preview.is_some() => return Ok(()),
        true => (format.json)(&assets).map_err(|cause| Failure::in_file(&options.file, cause))? + "\n",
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
    FORMATS.iter().find(|format| format.extensions.iter().any(|it| has_extension(path, it))).ok_or_else(|| {
        let known = Vec::from_iter(FORMATS.iter().flat_map(|format| format.extensions).map(|it| format!(".{it}")));
        Failure::in_file(path, format!("expected a file that ends in one of {}", known.join(", ")))
    })
}

fn read(
    options: &ImportOptions,
    format: &Format,
    conversion: Conversion,
    loader: &Loader,
) -> Result<Vec<Asset>, Failure> {
    let ImportOptions { file: path, search, .. } = options;
    // The compiler would go on to look in other folders.
    if !path.metadata().map_err(|cause| Failure::in_file(path, cause.kind()))?.is_file() {
        return Err(Failure::in_file(path, "this is not a file"));
    }
    let (folder, name) = (path.parent().unwrap_or(Path::new("")), path.file_name().unwrap_or_default());
    let folders = std::iter::once(folder.to_owned()).chain(search.iter().cloned());
    let disk = Disk {
        packages: folders.map(|folder| (PACKAGE.to_owned(), folder)).collect(),
        asked_for: loader.imported.clone(),
    };
    let mut options = Options::default();
    options.files = Some(Arc::new(disk));
    set_levels(&mut options, loader.flags.allow.iter().copied(), loader.flags.deny.iter().copied());
    let (assets, diagnostics) =
        inspect(PACKAGE, &name.to_string_lossy(), &options, |file, output| (format.read)(file, conversion, output));
    loader.reporter.diagnostics(&diagnostics);
    assets.filter(|_| diagnostics.iter().all(|it| it.severity() != Severity::Error)).ok_or(Failure::Reported)
}
