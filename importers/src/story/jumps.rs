//! Finds where each `Goto` leads, and checks the names that must be unique in a story.

use super::cell::{Cell, key};
use super::names::identifier;
use super::sheet::{Row, Sheet};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use usc_compiler::Code;
use usc_compiler::import::Output;

/// Each suggestion reads every label, and nobody reads further.
const MOST_SUGGESTIONS: usize = 100;

#[derive(Clone, Copy)]
pub enum Target<'a> {
    End,
    /// The top of the sheet, unless there is a label.
    Place {
        sheet: usize,
        label: Option<Label<'a>>,
    },
}

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub cell: Cell<'a>,
    /// Its index among the [steps](Sheet::steps).
    step: usize,
}

pub struct Jumps<'a> {
    /// Both are by the lower case of the name in the code.
    sheets: HashMap<String, usize>,
    labels: Vec<HashMap<String, Label<'a>>>,
}

fn code_key(name: &str) -> String {
    identifier(&key(name)).to_ascii_lowercase()
}

impl<'a> Jumps<'a> {
    pub fn resolve(sheets: &[Sheet<'a>], output: &mut Output<'_>) -> Jumps<'a> {
        let labels = sheets.iter().map(|sheet| labels(sheet, output)).collect();
        let mut jumps = Jumps { sheets: HashMap::new(), labels };
        for (index, sheet) in sheets.iter().enumerate() {
            let first = *jumps.sheets.entry(code_key(sheet.name)).or_insert(index);
            if first != index {
                let report =
                    output.report(Code::Duplicate, sheet.header, format!("two sheets are called `{}`", sheet.name));
                report.note(sheets[first].header, "the first").help("rename one, or import it with `NAME=`");
            }
        }
        for (index, it) in sheets.iter().enumerate() {
            _ = jumps.sheets.entry(code_key(it.own_name)).or_insert(index);
        }
        jumps.report_unknown_targets(sheets, output);
        jumps.report_empty_loops(sheets, output);
        report_repeated_ids(sheets, output);
        jumps
    }

    /// Whether this is the sheet that its name means, and no later namesake.
    pub fn is_named(&self, index: usize, sheet: &Sheet<'_>) -> bool {
        self.sheets.get(&code_key(sheet.name)) == Some(&index)
    }

    /// Whether this is the cell that its label means.
    pub fn is_declared_by(&self, sheet: usize, label: Cell<'_>) -> bool {
        self.labels[sheet].get(&code_key(label.text)).is_some_and(|known| known.cell.start == label.start)
    }

    pub fn target(&self, from: usize, goto: &str) -> Option<Target<'a>> {
        let labelled = |sheet: usize, name: &str| {
            self.labels[sheet].get(&code_key(name)).map(|&label| Target::Place { sheet, label: Some(label) })
        };
        let qualified = |(dot, _)| labelled(*self.sheets.get(&code_key(&goto[..dot]))?, &goto[dot + 1..]);
        (key(goto) == "end")
            .then_some(Target::End)
            .or_else(|| labelled(from, goto))
            // A sheet's name can have dots of its own, though not many.
            .or_else(|| goto.match_indices('.').take(8).find_map(qualified))
            .or_else(|| self.sheets.get(&code_key(goto)).map(|&sheet| Target::Place { sheet, label: None }))
    }

    fn report_unknown_targets(&self, sheets: &[Sheet<'a>], output: &mut Output<'_>) {
        let gotos = sheets
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.rows.iter().filter_map(move |row| Some((index, row.goto?))));
        let unknown = gotos.filter(|(from, goto)| self.target(*from, goto.text).is_none());
        for (count, (from, goto)) in unknown.enumerate() {
            let (sheet, label) = match goto.text.rsplit_once('.') {
                None => (from, goto.text),
                Some((name, label)) if let Some(&sheet) = self.sheets.get(&code_key(name)) => (sheet, label),
                Some((name, _)) => {
                    let message = format!("there is no sheet `{name}`, and no label `{}`", goto.text);
                    let names = sheets.iter().map(|sheet| sheet.name).filter(|_| count < MOST_SUGGESTIONS);
                    output.report(Code::UnknownName, goto.excerpt(), message).suggest(name, names);
                    continue;
                }
            };
            let message = format!("the sheet `{}` has no label `{label}`", sheets[sheet].name);
            let report = output.report(Code::UnknownName, goto.excerpt(), message);
            if count >= MOST_SUGGESTIONS {
                continue;
            }
            match self.labels.iter().position(|labels| labels.contains_key(&code_key(label))) {
                Some(other) => report.help(format!("did you mean `{}.{label}`?", sheets[other].name)),
                None => report.suggest(label, self.labels[sheet].values().map(|it| it.cell.text).chain(["End"])),
            };
        }
    }

    /// A round of rows that only jump would hang the game.
    fn report_empty_loops(&self, sheets: &[Sheet<'a>], output: &mut Output<'_>) {
        let steps = Vec::from_iter(sheets.iter().map(|sheet| Vec::from_iter(sheet.steps())));
        let is_idle = |row: &&Row<'_>| {
            !row.is_choice() && row.text.original.is_none() && row.action.is_none() && row.condition.is_none()
        };
        let idle_row = |(sheet, step): (usize, usize)| steps[sheet].get(step).map(|rows| &rows[0]).filter(is_idle);
        let next = |at: (usize, usize)| match idle_row(at)?.goto.map(|goto| self.target(at.0, goto.text)) {
            None => Some((at.0, at.1 + 1)),
            Some(Some(Target::Place { sheet, label })) => Some((sheet, label.map_or(0, |label| label.step))),
            Some(_) => None,
        };
        let mut visits = HashMap::new();
        let starts =
            steps.iter().enumerate().flat_map(|(sheet, steps)| (0..steps.len()).map(move |step| (sheet, step)));
        for start in starts.filter(|&start| idle_row(start).is_some()) {
            let mut path = std::iter::successors(Some(start), |&at| next(at));
            let met = path.find(|&at| visits.contains_key(&at) || visits.insert(at, start).is_some());
            let closes_loop = |at: &(usize, usize)| visits[at] == start && next(*at).is_some();
            let mut round = std::iter::successors(met.filter(closes_loop), |&at| next(at));
            if let Some(goto) = round.find_map(|at| idle_row(at)?.goto) {
                output.report(Code::Cycle, goto.excerpt(), "this leads round for ever, and nothing happens on the way");
            }
        }
    }
}

fn labels<'a>(sheet: &Sheet<'a>, output: &mut Output<'_>) -> HashMap<String, Label<'a>> {
    let mut labels = HashMap::<String, Label<'a>>::new();
    for (step, cell) in
        sheet.steps().enumerate().flat_map(|(step, rows)| rows.iter().filter_map(move |row| Some((step, row.label?))))
    {
        match labels.entry(code_key(cell.text)) {
            _ if cell.key() == "end" => {
                let report =
                    output.error(cell.excerpt(), "a row cannot be labelled `End`, since going there ends the story");
                report.help("call it something else, such as `Ending`");
            }
            Entry::Occupied(first) => {
                let report =
                    output.report(Code::Duplicate, cell.excerpt(), format!("two rows are labelled `{}`", cell.text));
                report.note(first.get().cell.excerpt(), "the first");
            }
            Entry::Vacant(entry) => _ = entry.insert(Label { cell, step }),
        }
    }
    labels
}

fn report_repeated_ids(sheets: &[Sheet<'_>], output: &mut Output<'_>) {
    let mut seen = HashMap::new();
    for id in sheets.iter().flat_map(|sheet| &sheet.rows).filter_map(|row| row.id) {
        let first = *seen.entry(id.key()).or_insert(id.excerpt());
        if first != id.excerpt() {
            let report = output.report(Code::Duplicate, id.excerpt(), format!("two rows have the Id `{}`", id.text));
            report.note(first, "the first");
        }
    }
}
