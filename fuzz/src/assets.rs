//! What the checks of assets share.

use std::sync::Arc;
use usc_compiler::import::MemoryFiles;
use usc_compiler::{Options, Severity, inspect};
use usc_format::asset::add_asset;
use usc_format::package::PackageTables;
use usc_runtime::Package;
use usc_stdlib::scene::Moment;

/// Imports the file `a` of the package `P`. Gives a package of its assets, which must survive being written, unless it has errors.
pub fn import(files: MemoryFiles, extension: &str) -> Option<Package> {
    let mut options = Options::default();
    options.files = Some(Arc::new(files));
    let format = usc_importers::Format::ALL.iter().find(|format| format.extensions().contains(&extension)).unwrap();
    let (assets, diagnostics) =
        inspect("P", "a", &options, |file, output| format.read(file, Default::default(), output));
    for diagnostic in diagnostics.iter().take(3) {
        assert!(diagnostic.location().is_some() && diagnostic.render(false).contains(diagnostic.code().name()));
    }
    let assets = assets.unwrap();
    format.json(&assets).unwrap();
    let mut tables = PackageTables::default();
    for asset in assets {
        add_asset(&mut tables.assets, "P", asset);
    }
    let package = tables.into_package();
    assert!(Package::from_bytes(&package.to_bytes()).unwrap() == package);
    diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error).then_some(package)
}

/// Finds and poses the first nodes, as a game would. Gives the number of vertices that it placed.
pub fn explore(package: &Package) -> usize {
    let mut vertices = 0;
    for asset in package.assets().iter().take(10) {
        let moment = Moment::in_clip(asset, "Swing", 0.5).unwrap_or(Moment::at(0.25));
        for node in asset.root().descendants().take(100) {
            assert_eq!(package.assets().node(&node.path()), Some(node));
            moment.scene_matrix(node);
            vertices += moment.positions(node).map_or(0, |positions| positions.len());
        }
    }
    vertices
}
