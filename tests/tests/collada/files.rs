//! Writes small files, and imports them.

use std::sync::Arc;
use usc_compiler::import::MemoryFiles;
use usc_compiler::{Options, inspect};
use usc_importers::{Conversion, Format};
use usc_runtime::{Asset, Node};
use usc_stdlib::scene::Moment;

/// The example's arm, which has a skin, a clip and a material.
pub const ARM: &str = include_str!("../../../examples/Campfire/Assets/arm.dae");

pub const TRIANGLE: &str = r##"<triangles><input semantic="VERTEX" source="#v"/><p>0 1 2</p></triangles>"##;

pub fn file(libraries: &str, nodes: &str) -> String {
    format!(
        "<COLLADA>{libraries}<library_visual_scenes><visual_scene>{nodes}</visual_scene></library_visual_scenes></COLLADA>"
    )
}

/// A source of numbers or names, of which every one is read.
pub fn source(id: &str, stride: usize, values: &str) -> String {
    let array = if values.starts_with(char::is_alphabetic) { "Name_array" } else { "float_array" };
    let accessor = format!(r##"<technique_common><accessor source="#{id}s" stride="{stride}"/></technique_common>"##);
    format!(r#"<source id="{id}"><{array} id="{id}s">{values}</{array}>{accessor}</source>"#)
}

/// The geometry `g`, whose `<vertices>` is `v`.
pub fn geometry(positions: &str, rest: &str) -> String {
    let positions = source("p", 3, positions);
    let vertices = r##"<input semantic="POSITION" source="#p"/>"##;
    let mesh = format!(r#"<mesh>{positions}<vertices id="v">{vertices}</vertices>{rest}</mesh>"#);
    format!(r#"<library_geometries><geometry id="g">{mesh}</geometry></library_geometries>"#)
}

/// A file that shows one mesh.
pub fn model(positions: &str, rest: &str) -> String {
    file(&geometry(positions, rest), r##"<node id="n"><instance_geometry url="#g"/></node>"##)
}

/// The text with one change, which must apply.
pub fn edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "there is no {from}");
    text.replacen(from, to, 1)
}

/// The scene, and the reports as `line: severity: message`.
pub fn attempt(bytes: impl Into<Vec<u8>>, conversion: Conversion) -> (Option<Asset>, Vec<String>) {
    let format = Format::ALL.iter().find(|format| format.has_scenes()).unwrap();
    let mut options = Options::default();
    options.files = Some(Arc::new(MemoryFiles::default().with("Game", "test.dae", bytes)));
    let (assets, diagnostics) =
        inspect("Game", "test.dae", &options, |file, output| format.read(file, conversion, output));
    let brief = |text: String| {
        let [_, line, _, severity, message] = text.splitn(5, ':').collect::<Vec<_>>()[..] else { panic!("{text}") };
        format!("{line}:{}:{}", severity.split('[').next().unwrap(), message.split("; ").next().unwrap())
    };
    (assets.and_then(|mut assets| assets.pop()), diagnostics.iter().map(|it| brief(it.to_string())).collect())
}

#[track_caller]
pub fn converted(text: impl Into<Vec<u8>>, conversion: Conversion) -> Asset {
    let (scene, reports) = attempt(text, conversion);
    assert_eq!(reports, [""; 0]);
    scene.unwrap()
}

#[track_caller]
pub fn import(text: impl Into<Vec<u8>>) -> Asset {
    converted(text, Conversion::default())
}

pub fn conversion(up: &str, metres: &str) -> Conversion {
    let mut conversion = Conversion::default();
    (conversion.up, conversion.unit) = (up.parse().ok(), metres.parse().ok());
    conversion
}

/// The one report of a file that is refused.
#[track_caller]
pub fn refusal(text: &str) -> String {
    let (scene, reports) = attempt(text, Conversion::default());
    assert!(scene.is_none() && reports.len() == 1, "{reports:?}");
    reports.concat()
}

/// A scene that imports, and its one warning.
#[track_caller]
pub fn doubted(text: &str) -> (Asset, String) {
    let (scene, reports) = attempt(text, Conversion::default());
    assert!(scene.is_some() && reports.len() == 1, "{reports:?}");
    (scene.unwrap(), reports.concat())
}

pub fn first<'a>(scene: &'a Asset, kind: &str) -> Node<'a> {
    scene.root().find_by_kind(kind).unwrap()
}

pub fn floats<'a>(scene: &'a Asset, kind: &str) -> &'a [f32] {
    first(scene, kind).floats().unwrap()
}

pub fn values(node: Node<'_>) -> String {
    Vec::from_iter(node.values()).join(" ")
}

/// Where the node of this id takes a point.
pub fn place(scene: &Asset, id: &str, moment: Moment, [x, y, z]: [f32; 3]) -> [f32; 3] {
    let matrix = moment.scene_matrix(scene.root().find_by_id(id).unwrap()).unwrap();
    [0, 1, 2].map(|row| matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row])
}

#[track_caller]
pub fn assert_near(found: impl AsRef<[f32]>, wanted: impl AsRef<[f32]>) {
    let (found, wanted) = (found.as_ref(), wanted.as_ref());
    let is_near = found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(is_near, "found {found:?}, wanted {wanted:?}");
}
