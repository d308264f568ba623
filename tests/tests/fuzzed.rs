//! The checks of the fuzz targets, on seeded changes to their seeds, on every truncation, and on inputs that once failed.

#[path = "../../fuzz/src/lib.rs"]
mod checks;

use checks::{collada, ini, ogre, package, save, sheet, source, unreal};
use rayon::prelude::*;
use std::path::Path;

fn files(kind: &str, target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz").join(kind).join(target);
    Vec::from_iter(folder.read_dir().into_iter().flatten().map(|entry| std::fs::read(entry.unwrap().path()).unwrap()))
}

/// Each change puts a stretch of the seed, and perhaps any byte, in place of a few bytes or of as many.
fn changed(seed: &[u8], number: u64) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    let mut random = fastrand::Rng::with_seed(number);
    for _ in 0..random.u32(1..4) {
        let mut new = Vec::from_iter(seed[random.usize(..seed.len())..].iter().copied().take(random.usize(..6)));
        new.extend(random.bool().then(|| random.u8(..)));
        let at = random.usize(..bytes.len());
        let dropped = if random.bool() { new.len() } else { random.usize(..4) };
        bytes.splice(at..bytes.len().min(at + dropped), new);
    }
    bytes
}

/// Tries every `step`th truncation. Some changes must be harmless and some not, or they would test little.
fn fuzz(target: &str, seeds: &[Vec<u8>], changes: u64, step: usize, check: fn(&[u8]) -> bool) {
    assert!(!seeds.is_empty());
    for seed in seeds {
        assert!(check(seed), "{}", String::from_utf8_lossy(seed));
        let passed = (0..changes).into_par_iter().filter(|&number| check(&changed(seed, number))).count();
        assert!((1..changes as usize).contains(&passed), "{passed}");
        (0..seed.len()).into_par_iter().step_by(step).for_each(|length| _ = check(&seed[..length]));
    }
    files("found", target).par_iter().for_each(|input| _ = check(input));
}

#[test]
fn sources() {
    fuzz("source", &files("seeds", "source"), 400, 7, source::check);
}

#[test]
fn packages() {
    fuzz("package", &package::seeds(), 1000, 1, package::check);
}

#[test]
fn packages_of_the_real_engines() {
    fuzz("unreal", &unreal::seeds(), 300, 29, unreal::check);
}

#[test]
fn saves() {
    fuzz("save", &save::seeds(), 1000, 1, save::check);
}

#[test]
fn sheets() {
    fuzz("sheet", &files("seeds", "sheet"), 60, 41, sheet::check);
}

#[test]
fn scenes() {
    fuzz("collada", &files("seeds", "collada"), 1000, 3, collada::check);
}

#[test]
fn ogre_scripts() {
    fuzz("ogre", &files("seeds", "ogre"), 1500, 1, ogre::check);
}

#[test]
fn settings_files() {
    fuzz("ini", &files("seeds", "ini"), 1500, 1, |bytes| ini::check(bytes) == 6);
}

#[test]
fn an_index_in_a_settings_file_cannot_ask_for_any_memory() {
    assert_eq!(ini::check(b"[P.C]\nInts[65535]=1\nInts[65536]=2"), 65537);
    assert_eq!(ini::check(b"[P.C]\nInts[65536]=1\nParts[2000000000]=()\nP=(P[2000000000]=())"), 0);
}
