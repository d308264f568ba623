//! Snapshots of the lowered code of each class in `lowered/`.
//!
//! A first line such as `// with fuel, gates, probes` picks what the code does beside running.

use crate::snapshot;
use std::fs;
use usc_runtime::inspect::{Flavor, lowered_code};
use usc_runtime::{Package, Program};
use usc_tests::Folder;

fn flavor_of(source: &str) -> Flavor {
    let mut flavor = Flavor::default();
    let Some(wanted) = source.lines().next().and_then(|line| line.strip_prefix("// with ")) else { return flavor };
    for word in wanted.split(", ") {
        match word {
            "fuel" => flavor.metered = true,
            "gates" => flavor.tiered = true,
            "probes" => flavor.sampled = true,
            _ => panic!("code cannot be lowered with `{word}`"),
        }
    }
    flavor
}

#[test]
fn lowered() {
    snapshot::each_case("lowered", |case| {
        let class = case.file_stem().unwrap().to_str().unwrap();
        let source = fs::read_to_string(case).unwrap();
        let folder = Folder::with(&[(&format!("Game/{class}.uc"), &source)]);
        folder.output("build @/Game -o @/game.usp --allow warnings");
        let package = Package::from_bytes(&folder.read("game.usp")).unwrap();
        let program = Program::load(package, &usc_stdlib::registry()).unwrap();
        lowered_code(&program, class, flavor_of(&source)).unwrap()
    });
}
