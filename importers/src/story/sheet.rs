//! A sheet's rows, with each cell under the heading of its column.

use super::cell::{Cell, is_blank};
use super::header::{Heading, Purpose, misspelling_of};
use super::reading::{Flaw, Grid, whole};
use std::collections::BTreeMap;
use usc_compiler::Code;
use usc_compiler::import::{Excerpt, Output, Request, SheetText};

pub struct Sheet<'a> {
    /// `NAME=`, the name in the workbook, or the file's.
    pub name: &'a str,
    /// The one of these that `NAME=` replaced, by which a `Goto` may still call it.
    pub own_name: &'a str,
    pub header: Excerpt,
    pub languages: Vec<String>,
    /// Only those with a cell in a known column.
    pub rows: Vec<Row<'a>>,
}

#[derive(Default)]
pub struct Row<'a> {
    pub label: Option<Cell<'a>>,
    pub condition: Option<Cell<'a>>,
    pub action: Option<Cell<'a>>,
    pub speaker: Translated<'a>,
    pub text: Translated<'a>,
    pub choice: Translated<'a>,
    pub goto: Option<Cell<'a>>,
    pub id: Option<Cell<'a>>,
}

#[derive(Clone, Default)]
pub struct Translated<'a> {
    pub original: Option<Cell<'a>>,
    /// Each with the index of its language in the sheet.
    pub translations: Vec<(usize, Cell<'a>)>,
}

impl<'a> Sheet<'a> {
    /// The sheets of a file that have a header. Any other holds notes, and is left alone.
    pub fn all_of(request: &'a Request, grids: &'a [Grid], output: &mut Output<'_>) -> Vec<Sheet<'a>> {
        let mut sheets = Vec::from_iter(grids.iter().filter_map(|grid| Sheet::read(request, grid, output)));
        match sheets.first_mut() {
            Some(first) => first.name = request.option("NAME").filter(|name| !name.is_empty()).unwrap_or(first.name),
            None => {
                let at = whole(request.file(), output);
                let help =
                    "above the story, put a row of headings such as Label, Speaker, Text, Choice, If, Do and Goto";
                output.error(at, "this file has no column headed `Text`, `Choice` or `Do`").help(help);
            }
        }
        sheets
    }

    fn read(request: &'a Request, grid: &'a Grid, output: &mut Output<'_>) -> Option<Sheet<'a>> {
        let rows = &grid.rows[grid.header()?.0..];
        let mut text = SheetText::new(grid.name.as_deref());
        let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.number, cell)));
        let mut starts = Vec::from_iter(cells.map(|(row, cell)| text.push(row, cell.column, &cell.text))).into_iter();
        let document = output.sheet(request.file(), text);
        let mut rows = rows.iter().map(|row| {
            let cells = row.cells.iter().zip(starts.by_ref());
            Vec::from_iter(cells.map(|(it, start)| (it.column, Cell { text: &it.text, document, start }, it.flaw)))
        });

        let header = rows.next()?;
        let columns = columns(&header, output);
        let name = grid.name.as_deref().unwrap_or(request.file().stem_and_extension().0);
        let mut sheet =
            Sheet { name, own_name: name, header: header[0].1.excerpt(), languages: Vec::new(), rows: Vec::new() };
        // Long sheets repeat their header, and so do sheets that were pasted together.
        let repeats_header = |cells: &[Placed<'_>]| {
            let is_same = |(one, other): (&Placed<'_>, &Placed<'_>)| (one.0, one.1.text) == (other.0, other.1.text);
            header.len() > 1 && cells.len() == header.len() && cells.iter().zip(&header).all(is_same)
        };
        for cells in rows.filter(|cells| !repeats_header(cells)) {
            sheet.add_row(&cells, &columns, output);
        }
        Some(sheet)
    }

    fn add_row(&mut self, cells: &[Placed<'a>], columns: &BTreeMap<u32, Heading>, output: &mut Output<'_>) {
        let mut row = None::<Row<'a>>;
        for &(column, cell, flaw) in cells {
            let heading = columns.get(&column);
            if let Some(flaw) = flaw {
                report_flaw(cell, flaw, heading.is_some(), output);
            }
            let is_usable = !matches!(flaw, Some(Flaw::Quote | Flaw::FormulaError));
            let (Some(heading), Some(cell), true) = (heading, cell.trimmed(), is_usable) else { continue };
            let language = heading.language.as_ref().map(|code| self.language_index(code));
            row.get_or_insert_default().set(heading.purpose, language, cell);
        }
        for part in row.iter().flat_map(|row| [&row.text, &row.choice]).filter(|part| part.original.is_none()) {
            if let Some((_, translation)) = part.translations.first() {
                let message = "this translation has no original in its row, so it is never shown";
                output.warning(translation.excerpt(), message);
            }
        }
        self.rows.extend(row);
    }

    fn language_index(&mut self, code: &str) -> usize {
        self.languages.iter().position(|known| known == code).unwrap_or_else(|| {
            self.languages.push(code.to_owned());
            self.languages.len() - 1
        })
    }

    /// The rows in the units that run as one: a whole menu, or any other row.
    pub fn steps(&self) -> impl Iterator<Item = &[Row<'a>]> {
        self.rows.chunk_by(|one, other| one.is_choice() && other.is_choice())
    }
}

impl<'a> Row<'a> {
    fn set(&mut self, purpose: Purpose, language: Option<usize>, cell: Cell<'a>) {
        let translated = match purpose {
            Purpose::Label => return self.label = Some(cell),
            Purpose::If => return self.condition = Some(cell),
            Purpose::Do => return self.action = Some(cell),
            Purpose::Goto => return self.goto = Some(cell),
            Purpose::Id => return self.id = Some(cell),
            Purpose::Speaker => &mut self.speaker,
            Purpose::Text => &mut self.text,
            Purpose::Choice => &mut self.choice,
        };
        match language {
            Some(language) => translated.translations.push((language, cell)),
            None => translated.original = Some(cell),
        }
    }

    pub fn is_choice(&self) -> bool {
        self.choice.original.is_some()
    }
}

impl<'a> Translated<'a> {
    pub fn translation(&self, language: usize) -> Option<Cell<'a>> {
        self.translations.iter().find(|(own, _)| *own == language).map(|&(_, cell)| cell)
    }
}

/// A cell with its column.
type Placed<'a> = (u32, Cell<'a>, Option<Flaw>);

fn columns(header: &[Placed<'_>], output: &mut Output<'_>) -> BTreeMap<u32, Heading> {
    let mut known = BTreeMap::<u32, Heading>::new();
    for &(column, cell, _) in header {
        match Heading::read(cell.text) {
            Some(heading) if known.values().any(|earlier| *earlier == heading) => {
                let name = cell.text.trim_matches(is_blank);
                output.report(Code::Duplicate, cell.excerpt(), format!("two columns are headed `{name}`"));
            }
            heading => known.extend(heading.map(|heading| (column, heading))),
        }
    }
    for (_, cell, _) in header.iter().filter(|(column, ..)| !known.contains_key(column)) {
        let is_absent = |&(_, purpose): &(&str, Purpose)| known.values().all(|heading| heading.purpose != purpose);
        if let Some((meant, _)) = misspelling_of(cell.text).filter(is_absent) {
            let message = format!("the column `{}` is ignored", cell.text.trim_matches(is_blank));
            output.warning(cell.excerpt(), message).help(format!("did you mean `{meant}`?"));
        }
    }
    known
}

fn report_flaw(cell: Cell<'_>, flaw: Flaw, is_used: bool, output: &mut Output<'_>) {
    const AS_TEXT: &str = "type an apostrophe first, or format the column as text";
    // After an open quote, the cell can be the whole rest of the file.
    let at = cell.part(0..cell.text.find('\n').unwrap_or(cell.text.len())).excerpt();
    match flaw {
        Flaw::Quote => output
            .error(at, "this cell starts with a quote, and does not end with its closing one")
            .help("put the whole cell in quotes, and double each quote inside it"),
        Flaw::Surplus => output
            .warning(at, "this row has more cells than the header, and this one is ignored")
            .help("put a cell in quotes if it has a comma or a semicolon"),
        Flaw::FormulaError if is_used => {
            output.error(at, format!("the spreadsheet took this for a formula, and has `{}`", cell.text)).help(AS_TEXT)
        }
        Flaw::Date if is_used => output.warning(at, "the spreadsheet took this for a date or a time").help(AS_TEXT),
        Flaw::FormulaError | Flaw::Date => return,
    };
}
