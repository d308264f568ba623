//! Tools for a story's writer, which work on its bytecode, so that a built package serves as well as the sheets.

mod code;
mod explore;
mod frontier;
mod graph;
mod guesses;
mod liveness;
mod outline;
mod report;
mod situation;
mod tallies;
mod trail;

pub use explore::{ExplorePlan, change_luck};
pub use report::Exploration;

use super::Session;
use crate::failure::Failure;
use code::StoryCode;
use usc_compiler::did_you_mean;
use usc_importers::story::identifier;
use usc_runtime::{Options, Program};

impl Session {
    /// Plays the story of this `Package.Class` along every path, as far as the plan's budget goes.
    ///
    /// The script's log is dropped, and its warnings are among the findings.
    pub fn explore(&self, class: &str, options: Options, plan: &ExplorePlan) -> Result<Exploration, Failure> {
        explore::explore(self, class, options, plan)
    }
}

/// The state and the label that a writer means by `Label`, `Sheet.Label` or `Sheet`, for a
/// [jump](usc_stdlib::story::Player::jump). `here` is the [label](usc_stdlib::story::Player::label) last passed.
pub fn find_story_label(program: &Program, name: &str, here: &str) -> Result<(String, String), String> {
    let places = outline::labels(&StoryCode::of(program.package()));
    let is_same = |one: &str, other: &str| identifier(one).eq_ignore_ascii_case(&identifier(other));
    let is_here = |sheet: &str| places.iter().any(|it| it.sheet == sheet && it.title == here);
    let mut found = Vec::from_iter(places.iter().filter(|it| is_same(name, &it.title) || is_same(name, &it.label)));
    if found.iter().any(|it| is_here(&it.sheet)) {
        found.retain(|it| is_here(&it.sheet));
    }
    match found[..] {
        [place] => Ok((place.sheet.clone(), place.label.clone())),
        [first, ..] => Err(format!("several sheets have `{name}`, so write its sheet too, as in `{}`", first.title)),
        [] => {
            let names =
                places.iter().flat_map(|it| [it.title.as_str(), it.title.rsplit('.').next().unwrap_or_default()]);
            let hint = did_you_mean(name, names).map_or_else(String::new, |hint| format!("; {hint}"));
            Err(format!("the story has no label `{name}`{hint}"))
        }
    }
}
