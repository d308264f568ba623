//! What exploring a story has found, and how that reads.

use super::outline::Shown;
use super::trail::{Trail, Trails};
use crate::project::SHEETS_PACKAGE;
use indexmap::IndexMap;
use std::fmt;

/// Enough of a line to know it by.
const QUOTED_CHARACTERS: usize = 60;

/// The result of [`Session::explore`](crate::Session::explore). It displays as a report for the writer.
#[derive(Debug, Default)]
pub struct Exploration {
    pub(super) steps: u64,
    budget: u64,
    pub(super) shortfall: Option<Shortfall>,
    /// Set if further playthroughs would have started with other variables.
    pub(super) playthrough_limit: Option<usize>,
    pub(super) uses_chance: bool,
    /// Whether a stand-in has given the result of a command.
    pub(super) has_stood_in: bool,
    pub(super) trails: Trails,
    /// The lines and choices that the story has.
    pub(super) lines: usize,
    pub(super) never_shown: Vec<Finding>,
    endings: Findings,
    errors: Findings,
    dead_ends: Findings,
    possible_dead_ends: Findings,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Ending,
    Error,
    DeadEnd,
    PossibleDeadEnd,
}

/// Which limit left paths untried.
#[derive(Debug)]
pub(super) enum Shortfall {
    Steps,
    Memory,
}

#[derive(Debug)]
pub(super) struct Finding {
    place: String,
    text: String,
    trail: Trail,
}

/// By place and text.
type Findings = IndexMap<(String, String), Finding>;

impl Finding {
    pub fn new(place: &str, text: &str, trail: Trail) -> Finding {
        // Sheets that are given as paths lie in no package that their writer knows.
        let place = place.strip_prefix(&format!("{SHEETS_PACKAGE}/")).unwrap_or(place);
        Finding { place: printable(place), text: printable(text), trail }
    }

    pub fn of_line(line: &Shown, words: &str) -> Finding {
        let text = if line.is_choice { format!("the choice {}", quoted(words)) } else { quoted(words) };
        Finding::new(&line.place, &text, Trail::default())
    }
}

pub(super) fn quoted(words: &str) -> String {
    let start = String::from_iter(words.chars().take(QUOTED_CHARACTERS));
    format!("\"{start}{}\"", if start.len() < words.len() { "..." } else { "" })
}

/// A cell may hold line breaks, or codes that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Exploration {
    pub(super) fn new(budget: u64, uses_chance: bool) -> Exploration {
        Exploration { budget, uses_chance, ..Exploration::default() }
    }

    /// Keeps the shortest way to each.
    pub(super) fn add(&mut self, kind: Kind, finding: Finding) {
        let findings = match kind {
            Kind::Ending => &mut self.endings,
            Kind::Error => &mut self.errors,
            Kind::DeadEnd => &mut self.dead_ends,
            Kind::PossibleDeadEnd => &mut self.possible_dead_ends,
        };
        let key = (finding.place.clone(), finding.text.clone());
        if findings.get(&key).is_none_or(|known| finding.trail.length < known.trail.length) {
            findings.insert(key, finding);
        }
    }

    fn list<'f>(
        &self,
        f: &mut fmt::Formatter<'_>,
        heading: fmt::Arguments<'_>,
        findings: impl IntoIterator<Item = &'f Finding>,
    ) -> fmt::Result {
        writeln!(f, "{heading}")?;
        for Finding { place, text, trail } in findings {
            writeln!(f, "  {place}: {text}")?;
            let Some(list) = self.trails.list(*trail).as_deref().map(printable) else { continue };
            // It is there to be pasted into a shell.
            match !list.is_empty() && list.chars().all(|it| it.is_alphanumeric() || ",/.".contains(it)) {
                true => writeln!(f, "    --answers {list}")?,
                false => writeln!(f, "    --answers='{}'", list.replace('\'', r"'\''"))?,
            }
        }
        Ok(())
    }

    /// Whether any path leads to an error, a warning or a dead end.
    pub fn has_faults(&self) -> bool {
        !self.errors.is_empty() || !self.dead_ends.is_empty()
    }

    /// Whether the budget was enough for every path.
    pub fn is_complete(&self) -> bool {
        self.shortfall.is_none()
    }
}

impl fmt::Display for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Exploration { endings, never_shown, lines, errors, dead_ends, possible_dead_ends, .. } = self;
        self.list(f, format_args!("Endings reached: {}", endings.len()), endings.values())?;
        self.list(f, format_args!("Never shown: {} of {lines} lines and choices", never_shown.len()), never_shown)?;
        self.list(f, format_args!("Errors: {}", errors.len()), errors.values())?;
        self.list(f, format_args!("Dead ends: {}", dead_ends.len()), dead_ends.values())?;
        if !possible_dead_ends.is_empty() {
            self.list(
                f,
                format_args!("Possible dead ends: {}", possible_dead_ends.len()),
                possible_dead_ends.values(),
            )?;
        }
        let Exploration { steps, budget, .. } = self;
        match self.shortfall {
            None => writeln!(f, "Every path was tried, in {steps} steps of a budget of {budget}."),
            Some(Shortfall::Steps) => {
                writeln!(f, "The budget of {budget} steps ran out, so some paths were not tried.")
            }
            Some(Shortfall::Memory) => {
                writeln!(f, "The memory for snapshots ran out after {steps} steps, so some paths were not tried.")
            }
        }?;
        if let Some(limit) = self.playthrough_limit {
            writeln!(f, "No path has more than {limit} playthroughs, though persistent variables change after that.")?;
        }
        if self.uses_chance {
            writeln!(f, "The story uses chance, so another seed may find more.")?;
        }
        if self.has_stood_in {
            writeln!(f, "Each command gave 0, false or no text, so the game's own may lead elsewhere.")?;
        }
        Ok(())
    }
}
