//! What a story can show, and what it may be told.

use super::code::{StoryCode, Tree};
use indexmap::IndexMap;
use std::collections::{BTreeSet, HashMap};
use usc_format::Scalar;
use usc_format::bytecode::{Op, Operation};

pub const COMPARISONS: [&str; 7] = ["==", "!=", "~=", "<", ">", "<=", ">="];

/// Each answer to an input is another path.
const MOST_GUESSES: usize = 16;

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

/// For each variable, by its lower case, the answers that make a difference: what it is compared with, and something else.
pub fn guesses(code: &StoryCode<'_>) -> HashMap<String, Vec<String>> {
    let package = code.package;
    let mut guesses = HashMap::<String, BTreeSet<String>>::new();
    let is_comparison =
        |call: &Tree<'_>| call.callee().is_some_and(|id| COMPARISONS.contains(&&package[package[id].name]));
    for call in code.statements().flat_map(|(_, tree)| tree.calls()).filter(is_comparison) {
        let values = match call.arguments().find_map(Tree::constant) {
            Some(Scalar::String(text)) => vec![text.clone(), format!("not {text}").trim().to_owned()],
            Some(Scalar::Int(number)) => [-1, 0, 1].map(|step| number.saturating_add(step).to_string()).into(),
            Some(Scalar::Float(number)) => [-1.0, 0.0, 1.0].map(|step| (number + step).to_string()).into(),
            _ => continue,
        };
        for instruction in call.0 {
            if let Operation::Op(Op::Field(field)) = instruction.operation {
                guesses.entry(package[package[field].name].to_lowercase()).or_default().extend(values.clone());
            }
        }
    }
    // A list of answers has commas between them, and a slash between playthroughs.
    let fits = |guess: &String| !guess.is_empty() && !guess.contains([',', '/', '\n']) && !guess.starts_with(':');
    let chosen = |all: BTreeSet<String>| all.into_iter().filter(fits).take(MOST_GUESSES).collect();
    guesses.into_iter().map(|(name, all)| (name, chosen(all))).collect()
}
