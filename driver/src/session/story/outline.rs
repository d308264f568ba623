//! What a story can show.

use super::code::{StoryCode, Tree};
use indexmap::IndexMap;
use usc_format::bytecode::Op;

pub const COMPARISONS: [&str; 7] = ["==", "!=", "~=", "<", ">", "<=", ">="];

/// A label or the top of a sheet, as the code names it and as its writer does.
pub struct Place {
    pub sheet: String,
    pub label: String,
    pub title: String,
}

pub fn labels(code: &StoryCode<'_>) -> Vec<Place> {
    let mut places = Vec::<Place>::new();
    for (function, tree) in code.statements() {
        if let Some(Op::Label(name)) = tree.op() {
            let (sheet, label) = (code.state_name(function).to_owned(), code.package[name].to_owned());
            places.push(Place { title: format!("{sheet}.{label}"), sheet, label });
        } else if let Some(place) = places.last_mut().filter(|_| code.library_call(tree) == Some("Pass")) {
            place.title = tree.arguments().next().and_then(Tree::text).unwrap_or_default().to_owned();
        }
    }
    places
}

/// A line or a choice of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shown {
    /// Its file and row.
    pub place: String,
    pub is_choice: bool,
}

/// Each with its words as the sheet has them, in the order of the sheets.
pub fn lines(code: &StoryCode<'_>) -> IndexMap<Shown, String> {
    let mut lines = IndexMap::new();
    for (function, call) in code.statements().flat_map(|(id, tree)| tree.calls().map(move |call| (id, call))) {
        let Some(name @ ("Line" | "Offer")) = code.library_call(call) else { continue };
        // Before UE3, a text with a line break is joined from parts.
        let parts = call.arguments().nth(1).map_or(&[][..], |words| words.0);
        let words = Vec::from_iter((0..parts.len()).filter_map(|at| Tree(&parts[at..]).text())).join(" ");
        lines.insert(Shown { place: code.place(function, call), is_choice: name == "Offer" }, words);
    }
    lines
}
