//! The checks of the fuzz targets, on seeded changes to their seeds and on inputs that once failed.

#[path = "../../fuzz/checks/ini.rs"]
mod ini;
#[path = "../../fuzz/checks/ogre.rs"]
mod ogre;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const INI: &[u8] = include_bytes!("../../fuzz/seeds/ini/layers");
const OGRE: &[u8] = include_bytes!("../../fuzz/seeds/ogre/features");

/// Each change puts a stretch of the seed, and perhaps any byte, in place of a few bytes.
fn for_changes_of(seed: &[u8], check: impl Fn(&[u8])) {
    let change = (any::<(Index, Index, Option<u8>)>(), 0..12usize, 0..4usize);
    let config = Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&proptest::collection::vec(change, 1..6), |changes| {
        let mut bytes = seed.to_vec();
        for ((from, to, byte), copied, dropped) in changes {
            let (stretch, to) = (seed[from.index(seed.len())..].iter().take(copied), to.index(bytes.len()));
            bytes.splice(to..bytes.len().min(to + dropped), stretch.copied().chain(byte));
        }
        check(&bytes);
        Ok(())
    });
    outcome.unwrap();
    (0..seed.len()).for_each(|length| check(&seed[..length]));
}

#[test]
fn ogre_scripts() {
    assert!(ogre::check(OGRE));
    for_changes_of(OGRE, |bytes| _ = ogre::check(bytes));
}

#[test]
fn settings_files() {
    assert_eq!(ini::check(INI), 6);
    for_changes_of(INI, |bytes| _ = ini::check(bytes));
}

#[test]
fn an_index_in_a_settings_file_cannot_ask_for_any_memory() {
    assert_eq!(ini::check(b"[P.C]\nInts[65535]=1\nInts[65536]=2"), 65537);
    assert_eq!(ini::check(b"[P.C]\nInts[65536]=1\nParts[2000000000]=()\nP=(P[2000000000]=())"), 0);
}
