//! What each column of a sheet is for. With merged cells, a header can be two rows high and a heading several columns wide.

use super::cell::{is_blank, key};
use super::header::{Heading, Purpose, misspelling_of};
use super::placed::Placed;
use super::reading::Flaw;
use std::collections::{BTreeMap, HashSet};
use usc_compiler::Code;
use usc_compiler::import::Output;

/// Columns with these headings stay out of the game, as do those whose heading starts with `#` or `//`.
const NOTES: [&str; 7] = ["note", "notes", "comment", "comments", "remark", "remarks", "todo"];

pub enum Column<'a> {
    Known(Heading),
    /// One that the game reads, with its heading.
    Staging(&'a str),
}

pub struct Columns<'a> {
    /// By the first column of each heading.
    columns: BTreeMap<u32, (Placed<'a>, Option<Column<'a>>)>,
}

impl<'a> Columns<'a> {
    /// `above` are the cells of the rows above the header.
    pub fn new(above: &[Placed<'a>], header: &[Placed<'a>]) -> Columns<'a> {
        let reaching_down = above.iter().filter(|it| it.last_row >= header[0].row);
        let columns = header.iter().chain(reaching_down).map(|it| (it.column, (*it, column(it.cell.text))));
        Columns { columns: columns.collect() }
    }

    /// Takes the row below the header as a part of it, if that is what it is.
    pub fn extend_by(&mut self, row: &[Placed<'a>]) -> bool {
        let is_tall = self.known().any(|(placed, _)| placed.last_row >= row[0].row);
        let languages = row.iter().filter(|it| self.language_of(it, is_tall).is_some()).count();
        let fits = |it: &Placed<'a>| {
            self.heading(it.column).is_none()
                || Heading::read(it.cell.text).is_some()
                || self.language_of(it, is_tall).is_some()
        };
        if !(is_tall || languages > 1) || !row.iter().all(fits) {
            return false;
        }
        let below = Vec::from_iter(row.iter().map(|it| {
            let translation = self.language_of(it, is_tall).filter(|_| Heading::read(it.cell.text).is_none());
            (it.column, (*it, translation.map(Column::Known).or_else(|| column(it.cell.text))))
        }));
        self.columns.extend(below);
        true
    }

    /// What a cell such as `fr` means under a wide `Text`. The first of them is the original.
    fn language_of(&self, below: &Placed<'a>, takes_any_word: bool) -> Option<Heading> {
        let (above, Some(Column::Known(Heading { language: None, .. }))) = self.over(below.column)? else {
            return None;
        };
        let heading = Heading::read(&format!("{}:{}", above.cell.text, below.cell.text))?;
        let code = heading.language.as_ref()?.split('-').next()?;
        let is_code = (2..=3).contains(&code.len()) && code.bytes().all(|it| it.is_ascii_alphabetic());
        let language = heading.language.clone().filter(|_| below.column > above.column);
        (above.last_column > above.column && (is_code || takes_any_word)).then_some(Heading { language, ..heading })
    }

    fn over(&self, column: u32) -> Option<&(Placed<'a>, Option<Column<'a>>)> {
        self.columns.range(..=column).next_back().map(|(_, it)| it).filter(|(placed, _)| placed.last_column >= column)
    }

    pub fn get(&self, column: u32) -> Option<&Column<'a>> {
        self.over(column)?.1.as_ref()
    }

    /// Whether it has no heading, and lies between two that do. One at either side often holds numbers or notes.
    pub fn is_gap(&self, column: u32) -> bool {
        let [has_left, has_right] = [self.columns.range(..column).next(), self.columns.range(column..).next()];
        self.over(column).is_none() && has_left.is_some() && has_right.is_some()
    }

    fn heading(&self, column: u32) -> Option<&Heading> {
        match self.get(column)? {
            Column::Known(heading) => Some(heading),
            Column::Staging(_) => None,
        }
    }

    pub fn known(&self) -> impl Iterator<Item = (&Placed<'a>, &Heading)> {
        self.columns.values().filter_map(|(placed, column)| match column {
            Some(Column::Known(heading)) => Some((placed, heading)),
            _ => None,
        })
    }

    /// The heading of a column that a merged cell runs across, and that it was perhaps meant for.
    pub fn passed_over_by(&self, cell: &Placed<'a>) -> Option<&'a str> {
        let is_text = |heading: &Heading| matches!(heading.purpose, Purpose::Text | Purpose::Choice);
        if cell.last_column == cell.column || self.heading(cell.column).is_some_and(is_text) {
            return None;
        }
        let covered = self.columns.range(cell.column + 1..=cell.last_column);
        let mut covered = covered.filter(|(_, (_, column))| matches!(column, Some(Column::Known(it)) if is_text(it)));
        covered.next().map(|(_, (placed, _))| placed.cell.text.trim_matches(is_blank))
    }

    /// Reports the headings that cannot be meant so, and drops the repeated ones.
    pub fn check(&mut self, output: &mut Output<'_>) {
        let (mut seen, mut staging) = (Vec::new(), HashSet::new());
        for (placed, column) in self.columns.values_mut() {
            let name = placed.cell.text.trim_matches(is_blank);
            match column {
                _ if placed.flaw == Some(Flaw::Unsaved) => {
                    placed.report_flaw(true, output);
                    *column = None;
                }
                Some(Column::Known(heading)) if seen.contains(heading) => {
                    output.report(Code::Duplicate, placed.cell.excerpt(), format!("two columns are headed `{name}`"));
                    *column = None;
                }
                Some(Column::Known(heading)) => seen.push(heading.clone()),
                Some(Column::Staging(_)) if !staging.insert(key(name)) => {
                    let message = format!("two columns are headed `{name}`, and the game gets one cell of each row");
                    output.warning(placed.cell.excerpt(), message).help("give each a heading of its own");
                }
                _ => {}
            }
        }
        let is_absent = |meant: &String| Heading::read(meant).is_some_and(|heading| !seen.contains(&heading));
        for (placed, _) in self.columns.values().filter(|(_, column)| !matches!(column, Some(Column::Known(_)))) {
            if let Some(meant) = misspelling_of(placed.cell.text).filter(is_absent) {
                let message = format!("the column `{}` is ignored", placed.cell.text.trim_matches(is_blank));
                output.warning(placed.cell.excerpt(), message).help(format!("did you mean `{meant}`?"));
            }
        }
    }
}

fn column(heading: &str) -> Option<Column<'_>> {
    let name = key(heading);
    let is_for_notes = NOTES.contains(&name.as_str()) || name.starts_with('#') || name.starts_with("//");
    let staging = (!is_for_notes).then(|| Column::Staging(heading.trim_matches(is_blank)));
    Heading::read(heading).map(Column::Known).or(staging)
}
