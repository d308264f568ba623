//! The function that the architecture page follows through every stage.

use super::page::Page;
use std::fs;

/// Each stage's case and its snapshot, in the order of the page.
const STAGES: [(&str, &str); 5] = [
    ("stages/tokens/Guard.uc", "stages/tokens/Guard.snap"),
    ("stages/syntax/Guard.uc", "stages/syntax/Guard.snap"),
    ("stages/typed/Guard.uc", "stages/typed/Guard.snap"),
    ("dumps/Guard.uc", "tests/snapshots/dumps/case@Guard.uc.snap"),
    ("lowered/Guard.uc", "tests/snapshots/lowered/case@Guard.uc.snap"),
];

#[test]
fn each_listing_is_what_its_stage_makes() {
    let page = Page::read("../docs/architecture.md".as_ref());
    let blocks = |wanted: &str| {
        Vec::from_iter(page.blocks.iter().filter(|(language, _)| language == wanted).map(|(_, text)| text.as_str()))
    };
    let listings = blocks("listing");
    assert_eq!(listings.len(), STAGES.len());
    for (listing, (case, snapshot)) in listings.into_iter().zip(STAGES) {
        assert_eq!(blocks("unrealscript"), [fs::read_to_string(case).unwrap()], "{case}");
        assert!(fs::read_to_string(snapshot).unwrap().contains(listing), "{snapshot} lacks:\n{listing}");
    }
}
