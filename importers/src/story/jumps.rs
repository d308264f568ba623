//! Finds where each `Goto` leads, and checks the names that must be unique in a story.

use super::cell::{Cell, is_blank, key};
use super::names::identifier;
use super::row::Row;
use super::sheet::Sheet;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use usc_compiler::Code;
use usc_compiler::import::Output;

/// Each suggestion reads every label, and nobody reads further.
const MOST_SUGGESTIONS: usize = 100;

#[derive(Clone, Copy)]
pub enum Target<'a> {
    End,
    Return,
    Place(Place<'a>),
    Call(Place<'a>),
}

/// The top of the sheet, unless there is a label.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub sheet: usize,
    pub label: Option<Label<'a>>,
}

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub cell: Cell<'a>,
    /// Its index among the [steps](Sheet::steps).
    step: usize,
}

impl Place<'_> {
    pub fn label_in_code(self) -> String {
        self.label.map_or("Begin".to_owned(), |label| identifier(label.cell.text))
    }

    /// The sheet, and the index among its steps.
    pub fn step(self) -> (usize, usize) {
        (self.sheet, self.label.map_or(0, |label| label.step))
    }
}

pub struct Jumps<'s, 'a> {
    sheets: &'s [Sheet<'a>],
    /// Both are by the lower case of the name in the code.
    indexes: HashMap<String, usize>,
    labels: Vec<HashMap<String, Label<'a>>>,
}

fn code_key(name: &str) -> String {
    identifier(&key(name)).to_ascii_lowercase()
}

/// Any space in a name matches any other, unless that would confuse two names.
fn loose_key(name: &str) -> String {
    code_key(&name.replace(is_blank, " "))
}

fn find<T: Copy>(names: &HashMap<String, T>, name: &str) -> Option<T> {
    names.get(&code_key(name)).or_else(|| names.get(&loose_key(name))).copied()
}

impl<'s, 'a> Jumps<'s, 'a> {
    pub fn resolve(sheets: &'s [Sheet<'a>], output: &mut Output<'_>) -> Jumps<'s, 'a> {
        let labels = sheets.iter().map(|sheet| labels(sheet, output)).collect();
        let mut jumps = Jumps { sheets, indexes: HashMap::new(), labels };
        for (index, sheet) in sheets.iter().enumerate() {
            let first = *jumps.indexes.entry(code_key(sheet.name)).or_insert(index);
            if first != index {
                let report =
                    output.report(Code::Duplicate, sheet.header, format!("two sheets are called `{}`", sheet.name));
                report.note(sheets[first].header, "the first").help("rename one, or import it with `NAME=`");
            }
        }
        for (index, it) in sheets.iter().enumerate() {
            for other in [code_key(it.own_name), loose_key(it.name), loose_key(it.own_name)] {
                jumps.indexes.entry(other).or_insert(index);
            }
        }
        jumps.report_gotos(output);
        jumps.report_empty_loops(output);
        report_repeated_ids(sheets, output);
        jumps
    }

    /// Whether this is the sheet that its name means, and no later namesake.
    pub fn is_named(&self, sheet: usize) -> bool {
        self.indexes.get(&code_key(self.sheets[sheet].name)) == Some(&sheet)
    }

    /// The place of a label, if this is the cell that its name means.
    pub fn declared_by(&self, sheet: usize, cell: Cell<'_>) -> Option<Place<'a>> {
        let label = find(&self.labels[sheet], cell.text).filter(|known| known.cell.start == cell.start)?;
        Some(Place { sheet, label: Some(label) })
    }

    /// `Sheet.Label`, or the sheet alone.
    pub fn title(&self, place: Place<'_>) -> String {
        let sheet = self.sheets[place.sheet].name;
        place.label.map_or(sheet.to_owned(), |label| format!("{sheet}.{}", label.cell.text.trim_matches(is_blank)))
    }

    /// The variable that counts the visits to a place.
    pub fn counter(&self, place: Place<'_>) -> String {
        format!("VisitsTo_{}__{}", identifier(self.sheets[place.sheet].name), place.label_in_code())
    }

    pub fn place(&self, from: usize, name: &str) -> Option<Place<'a>> {
        let labelled =
            |sheet: usize, name: &str| find(&self.labels[sheet], name).map(|it| Place { sheet, label: Some(it) });
        let qualified = |(dot, _)| labelled(find(&self.indexes, &name[..dot])?, &name[dot + 1..]);
        labelled(from, name)
            // A sheet's name can have dots of its own, though not many.
            .or_else(|| name.match_indices('.').take(8).find_map(qualified))
            .or_else(|| find(&self.indexes, name).map(|sheet| Place { sheet, label: None }))
    }

    /// `Return` and `call` yield to a label that is spelt so.
    pub fn target(&self, from: usize, goto: Cell<'_>) -> Option<Target<'a>> {
        let by_number = || self.place(from, self.sheets[from].number_in(goto)?);
        (goto.key() == "end")
            .then_some(Target::End)
            .or_else(|| self.place(from, goto.text).or_else(by_number).map(Target::Place))
            .or_else(|| (goto.key() == "return").then_some(Target::Return))
            .or_else(|| self.place(from, called(goto)?.text).map(Target::Call))
    }

    fn report_gotos(&self, output: &mut Output<'_>) {
        let sheets = self.sheets.iter().enumerate();
        let gotos = sheets.flat_map(|(index, it)| it.rows.iter().filter_map(move |row| Some((index, row.goto?))));
        let (mut unknown, mut has_calls, mut returns) = (0, false, Vec::new());
        for (from, goto) in gotos {
            let target = self.target(from, goto);
            has_calls |= matches!(target, Some(Target::Call(_)));
            returns.extend(target.filter(|_| goto.key() == "return").map(|target| (goto, target)));
            if target.is_none() {
                self.report_unknown(from, called(goto).unwrap_or(goto), unknown < MOST_SUGGESTIONS, output);
                unknown += 1;
            }
        }
        for (goto, target) in returns {
            match target {
                Target::Return if !has_calls => output
                    .warning(goto.excerpt(), "no row calls a label, so this ends the story")
                    .help("write `call Shop` in a `Goto` to come back from `Shop`"),
                Target::Place(_) if has_calls => output
                    .warning(goto.excerpt(), "this goes to the label or sheet `Return`, and not back from a call")
                    .help("rename that, to have both"),
                _ => continue,
            };
        }
    }

    pub fn report_unknown(&self, from: usize, name: Cell<'_>, suggests: bool, output: &mut Output<'_>) {
        let sheets = self.sheets;
        let (sheet, label) = match name.text.rsplit_once('.') {
            None => (from, name.text),
            Some((sheet, label)) if let Some(sheet) = find(&self.indexes, sheet) => (sheet, label),
            Some((sheet, _)) => {
                let message = format!("there is no sheet `{sheet}`, and no label `{}`", name.text);
                let names = sheets.iter().map(|sheet| sheet.name).filter(|_| suggests);
                output.report(Code::UnknownName, name.excerpt(), message).suggest(sheet, names);
                return;
            }
        };
        let message = format!("the sheet `{}` has no label `{label}`", sheets[sheet].name);
        let report = output.report(Code::UnknownName, name.excerpt(), message);
        if !suggests {
            return;
        }
        match self.labels.iter().position(|labels| find(labels, label).is_some()) {
            Some(other) => report.help(format!("did you mean `{}.{label}`?", sheets[other].name)),
            None => report.suggest(label, self.labels[sheet].values().map(|it| it.cell.text).chain(["End"])),
        };
    }

    /// A round of rows that only jump would hang the game.
    fn report_empty_loops(&self, output: &mut Output<'_>) {
        let steps = Vec::from_iter(self.sheets.iter().map(|sheet| Vec::from_iter(sheet.steps())));
        let is_idle = |row: &&Row<'_>| {
            !row.is_choice() && row.text.original.is_none() && row.action.is_none() && row.condition.is_none()
        };
        let idle_row = |(sheet, step): (usize, usize)| steps[sheet].get(step).map(|rows| &rows[0]).filter(is_idle);
        let next = |at: (usize, usize)| match idle_row(at)?.goto.map(|goto| self.target(at.0, goto)) {
            None => Some((at.0, at.1 + 1)),
            Some(Some(Target::Place(place))) => Some(place.step()),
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

/// The label in `call Shop`.
fn called(goto: Cell<'_>) -> Option<Cell<'_>> {
    let text = goto.text.trim_start_matches(is_blank);
    let (word, label) = text.split_once(is_blank)?;
    (key(word) == "call").then(|| goto.after(goto.text.len() - label.trim_start_matches(is_blank).len()))
}

fn labels<'a>(sheet: &Sheet<'a>, output: &mut Output<'_>) -> HashMap<String, Label<'a>> {
    let mut labels = HashMap::<String, Label<'a>>::new();
    let mut other_spellings = Vec::new();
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
            Entry::Vacant(entry) => {
                let label = *entry.insert(Label { cell, step });
                let others = sheet.number_in(cell).into_iter().chain((!cell.text.is_ascii()).then_some(cell.text));
                other_spellings.extend(others.map(|name| (loose_key(name), label)));
            }
        }
    }
    for (spelling, label) in other_spellings {
        labels.entry(spelling).or_insert(label);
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
