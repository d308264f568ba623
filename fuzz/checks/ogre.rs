//! Any bytes, as Ogre scripts, give errors that can be shown or assets that survive a package.

use std::sync::Arc;
use usc_compiler::import::MemoryFiles;
use usc_compiler::{Options, Severity, inspect};
use usc_runtime::Package;

/// A `~` starts the next file. The first is imported, and can import the others as `b` and `c`. Gives whether it did.
pub fn check(bytes: &[u8]) -> bool {
    let parts = ["a", "b", "c"].into_iter().zip(bytes.splitn(3, |&byte| byte == b'~'));
    let mut options = Options::default();
    options.files = Some(Arc::new(parts.fold(MemoryFiles::default(), |all, (name, text)| all.with("P", name, text))));
    let format = usc_importers::FORMATS.iter().find(|format| format.extensions.contains(&"material")).unwrap();
    let (assets, diagnostics) =
        inspect("P", "a", &options, |file, output| (format.read)(file, Default::default(), output));
    for diagnostic in diagnostics.iter().take(3) {
        assert!(diagnostic.location().is_some() && diagnostic.render(false).contains(diagnostic.code().name()));
    }
    let (assets, mut package) = (assets.unwrap(), Package::default());
    (format.json)(&assets).unwrap();
    assets.into_iter().for_each(|asset| _ = package.assets.add("P", asset));
    assert!(Package::from_bytes(&package.to_bytes()).unwrap() == package);
    for node in package.assets().iter().flat_map(|asset| asset.root().descendants()).take(100) {
        assert_eq!(package.assets().node(&node.path()), Some(node));
    }
    diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error)
}
