//! Ogre scripts. Imports, inheritance and variables resolve as they do in Ogre 1.12.

mod expansion;
mod imports;
mod inheritance;
mod json;
mod lexer;
mod limits;
mod mending;
mod objects;
mod overlay;
mod pairing;
mod parser;
mod pieces;
mod reports;
mod script;

use crate::format::Format;
use bumpalo::Bump;
use imports::{Library, Loader, text_of};
use reports::{Reports, Step, shown};
use rustc_hash::FxHashMap;
use usc_compiler::Code;
use usc_compiler::import::{Excerpt, File, Output, Request};
use usc_runtime::{Asset, AssetBuilder};

pub const FORMAT: Format = Format {
    extensions: &["material", "program", "particle", "compositor", "os"],
    has_scenes: false,
    read: |file, _, output| Vec::from_iter(read(file, &mut Library::default(), output).into_iter().map(|it| it.1)),
    json: json::json,
};

/// For `#exec OGRE IMPORT FILE=... [NAME=...]`. With a name, it takes only that object.
pub fn import(requests: &[Request], output: &mut Output<'_>) {
    let mut library = Library::of(requests.iter().map(Request::file));
    for request in requests {
        let mut assets = read(request.file(), &mut library, output);
        for (key, value, at) in request.options() {
            if key.eq_ignore_ascii_case("NAME") {
                let is_meant = |(_, asset): &(Excerpt, Asset)| asset.name().eq_ignore_ascii_case(value);
                if !assets.iter().any(is_meant) {
                    let message = format!("{} has no object {}", shown(request.file().path()), shown(value));
                    output.report(Code::UnknownName, at, message).suggest(value, assets.iter().map(|it| it.1.name()));
                }
                assets.retain(is_meant);
            } else if !key.eq_ignore_ascii_case("FILE") {
                output.warning(at, format!("{} is ignored", shown(key))).help("an Ogre import takes `FILE` and `NAME`");
            }
        }
        for (at, asset) in assets {
            output.add_asset(request, at, asset);
        }
    }
}

/// The script's own objects that are not abstract, in order. Those that have errors are there too.
fn read(file: &File, library: &mut Library<'_>, output: &mut Output<'_>) -> Vec<(Excerpt, Asset)> {
    resolve(file, library, &mut Reports::new(output)).unwrap_or_default()
}

fn resolve(file: &File, library: &mut Library<'_>, reports: &mut Reports<'_, '_>) -> Step<Vec<(Excerpt, Asset)>> {
    let arena = Bump::new();
    let text = text_of(file);
    let mut loader = Loader::new(&arena, library, reports);
    let top = loader.load(file, &text)?;
    let Loader { objects, globals, .. } = loader;
    let mut assets = Vec::new();
    let mut counts = FxHashMap::default();
    for id in top.into_iter().filter(|&id| !objects[id].header.is_abstract) {
        let (header, name) = (objects[id].header, objects[id].name);
        let mut builder = match class_of(header.kind).filter(|_| !name.is_empty()) {
            Some(class) => AssetBuilder::new(class, name),
            None => AssetBuilder::new("OgreObject", &name_of_other(header.kind, name, &mut counts)),
        };
        expansion::write(id, (&objects, &globals), &mut builder, reports)?;
        assets.push((header.at, builder.finish().map_err(|cause| reports.stop(header.at, cause.to_string()))?));
    }
    Ok(assets)
}

fn class_of(kind: &str) -> Option<&'static str> {
    match kind {
        "material" => Some("Material"),
        "particle_system" => Some("ParticleSystem"),
        "compositor" => Some("Compositor"),
        _ => kind.ends_with("_program").then_some("GpuProgram"),
    }
}

/// A plug-in may well repeat a block, so later ones get a number.
fn name_of_other(kind: &str, name: &str, counts: &mut FxHashMap<String, u32>) -> String {
    let both = format!("{kind} {name}").trim_end().to_owned();
    match *counts.entry(both.to_ascii_lowercase()).and_modify(|count| *count += 1).or_insert(1) {
        1 => both,
        count => format!("{both}#{count}"),
    }
}
