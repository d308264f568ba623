//! COLLADA 1.4 and 1.5 scenes.

mod animation;
mod bounds;
mod declaration;
mod document;
mod fault;
mod frame;
mod hierarchy;
mod json;
mod keys;
mod library;
mod material;
mod mesh;
mod numbers;
mod polygon;
mod primitive;
mod scene;
mod skeleton;
mod skin;
mod source;
mod tree;
mod xml;

use crate::conversion::Conversion;
use crate::format::Format;
use document::{Document, Reports};
use fault::{Fault, Result, quoted};
use scene::Scene;
use usc_compiler::import::{File, Output, Request, decode};
use usc_runtime::Asset;
use xml::Xml;

pub const FORMAT: Format = Format {
    extensions: &["dae"],
    has_scenes: true,
    read: |file, conversion, output| Vec::from_iter(read(file, file.stem_and_extension().0, conversion, output)),
    json: json::json,
};

/// A report needs a copy of the text, beside the file's bytes and the scene.
const MAX_FILE_BYTES: usize = 512 << 20;

/// For `#exec SCENE IMPORT FILE=... [NAME=...] [UP=...] [METER=...]`.
pub fn import(requests: &[Request], output: &mut Output<'_>) {
    for request in requests {
        let mut name = request.file().stem_and_extension().0;
        let mut conversion = Conversion::default();
        for (key, value, at) in request.options() {
            let mut refuse = |message: String| _ = output.error(at, message);
            match key.to_ascii_uppercase().as_str() {
                "FILE" => {}
                "NAME" => name = value,
                "UP" => conversion.up = value.parse().map_err(&mut refuse).ok(),
                "METER" => conversion.unit = value.parse().map_err(&mut refuse).ok(),
                _ => {
                    let warning = output.warning(at, format!("{} is ignored", quoted(key)));
                    warning.help("a scene's import takes `FILE`, `NAME`, `UP` and `METER`");
                }
            }
        }
        if let Some(asset) = read(request.file(), name, conversion, output) {
            output.add_asset(request, request.line(), asset);
        }
    }
}

fn read(file: &File, name: &str, conversion: Conversion, output: &mut Output<'_>) -> Option<Asset> {
    let is_too_large = file.bytes().len() > MAX_FILE_BYTES;
    let bytes = if is_too_large { &[] } else { file.bytes() };
    let text = decode(bytes, declaration::charset(bytes)).text;
    let reports = Reports::default();
    let outcome = match is_too_large {
        true => Err(Fault::new(0..0, format!("this file has more than {} MiB", MAX_FILE_BYTES >> 20))),
        false => convert(&text, file, name, conversion, &reports),
    };
    let asset = outcome.map_err(|fault| reports.error(fault)).ok().flatten();
    let (errors, warnings) = (reports.errors.take(), reports.warnings.take());
    let faults = errors.into_iter().map(|it| (it, true)).chain(warnings.into_iter().map(|it| (it, false)));
    // The compiler copies the text, so it gets that only for a report.
    let mut document = None;
    for (Fault { place, message, help }, is_error) in faults {
        let at = document.get_or_insert_with(|| output.document(file, &text)).excerpt(place);
        let report = if is_error { output.error(at, message) } else { output.warning(at, message) };
        help.map(|help| report.help(help));
    }
    asset
}

fn convert(text: &str, file: &File, name: &str, conversion: Conversion, reports: &Reports) -> Result<Option<Asset>> {
    let xml = Xml::parse(text)?;
    let file_name = file.path().rsplit('/').next().unwrap_or_default();
    let scene = Scene::read(&Document::new(xml.root(), file_name, reports)?, conversion)?;
    scene.map(|scene| tree::write(scene, name).map_err(|cause| xml.root().fault(cause.to_string()))).transpose()
}
