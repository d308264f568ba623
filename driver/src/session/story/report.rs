//! What exploring a story has found, and how that reads.

use super::outline::Shown;
use crate::project::SHEETS_PACKAGE;
use indexmap::IndexMap;
use std::fmt;

/// Enough of a line to know it by.
const QUOTED_CHARACTERS: usize = 60;

/// The result of [`Session::explore`](crate::Session::explore). It displays as a report for the writer.
#[derive(Debug)]
pub struct Exploration {
    pub(super) steps: u64,
    budget: u64,
    pub(super) shortfall: Option<Shortfall>,
    /// Set if further playthroughs would have started with other variables.
    pub(super) playthrough_limit: Option<usize>,
    pub(super) uses_chance: bool,
    /// The lines and choices that the story has.
    pub(super) lines: usize,
    pub(super) never_shown: Vec<Finding>,
    endings: Findings,
    errors: Findings,
    dead_ends: Findings,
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
    answers: Option<Vec<String>>,
}

/// By place and text.
type Findings = IndexMap<(String, String), Finding>;

impl Finding {
    pub fn new(place: &str, text: &str, answers: Vec<String>) -> Finding {
        // Sheets that are given as paths lie in no package that their writer knows.
        let place = place.strip_prefix(&format!("{SHEETS_PACKAGE}/")).unwrap_or(place);
        Finding { place: printable(place), text: printable(text), answers: Some(answers) }
    }

    pub fn of_line(line: &Shown, words: &str) -> Finding {
        let text = if line.is_choice { format!("the choice {}", quoted(words)) } else { quoted(words) };
        Finding { answers: None, ..Finding::new(&line.place, &text, Vec::new()) }
    }

    /// Keeps the shortest way to each.
    fn add_to(self, findings: &mut Findings) {
        let key = (self.place.clone(), self.text.clone());
        let length = |finding: &Finding| finding.answers.as_ref().map_or(0, Vec::len);
        if findings.get(&key).is_none_or(|known| length(&self) < length(known)) {
            findings.insert(key, self);
        }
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
        let (never_shown, endings, errors, dead_ends) = Default::default();
        let (shortfall, playthrough_limit) = (None, None);
        Exploration {
            steps: 0,
            budget,
            shortfall,
            playthrough_limit,
            uses_chance,
            lines: 0,
            never_shown,
            endings,
            errors,
            dead_ends,
        }
    }

    pub(super) fn add_ending(&mut self, finding: Finding) {
        finding.add_to(&mut self.endings);
    }

    pub(super) fn add_error(&mut self, finding: Finding) {
        finding.add_to(&mut self.errors);
    }

    pub(super) fn add_dead_end(&mut self, finding: Finding) {
        finding.add_to(&mut self.dead_ends);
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
        let never_shown = format!("{} of {} lines and choices", self.never_shown.len(), self.lines);
        let lists = [
            ("Endings reached", self.endings.len().to_string(), Vec::from_iter(self.endings.values())),
            ("Never shown", never_shown, Vec::from_iter(&self.never_shown)),
            ("Errors", self.errors.len().to_string(), Vec::from_iter(self.errors.values())),
            ("Dead ends", self.dead_ends.len().to_string(), Vec::from_iter(self.dead_ends.values())),
        ];
        for (title, count, findings) in lists {
            writeln!(f, "{title}: {count}")?;
            findings.iter().try_for_each(|finding| finding.fmt(f))?;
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
        Ok(())
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}: {}", self.place, self.text)?;
        let Some(answers) = self.answers.as_ref().filter(|answers| !answers.is_empty()) else { return Ok(()) };
        let playthroughs = answers.split(|answer| answer == "/").map(|answers| answers.join(","));
        let list = printable(&Vec::from_iter(playthroughs).join("/"));
        // It is there to be pasted into a shell.
        match !list.is_empty() && list.chars().all(|it| it.is_alphanumeric() || ",/.".contains(it)) {
            true => writeln!(f, "    --answers {list}"),
            false => writeln!(f, "    --answers='{}'", list.replace('\'', r"'\''")),
        }
    }
}
