//! A cell where it lies in its sheet, and what may be wrong with it there.

use super::cell::Cell;
use super::reading::{Flaw, Grid};
use usc_compiler::import::{File, Output, SheetText};

#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub cell: Cell<'a>,
    pub row: u32,
    pub column: u32,
    /// Where it ends, if it is merged with others.
    pub last_row: u32,
    pub last_column: u32,
    /// What is stored, where the text is a format's work.
    pub value: Option<&'a str>,
    pub flaw: Option<Flaw>,
}

/// Keeps the sheet's text for reports to point into, and gives the cells of each row.
pub fn rows_of<'a>(
    grid: &'a Grid,
    file: &File,
    output: &mut Output<'_>,
) -> impl Iterator<Item = Vec<Placed<'a>>> + use<'a> {
    let mut text = SheetText::new(grid.name.as_deref());
    let cells = grid.rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.number, cell)));
    let mut starts = Vec::from_iter(cells.map(|(row, it)| text.push(row, it.column, &it.content.text))).into_iter();
    let document = output.sheet(file, text);
    grid.rows.iter().map(move |row| {
        Vec::from_iter(row.cells.iter().zip(starts.by_ref()).map(|(it, start)| Placed {
            cell: Cell { text: &it.content.text, document, start },
            row: row.number,
            column: it.column,
            last_row: it.last_row,
            last_column: it.last_column,
            value: it.content.value.as_deref(),
            flaw: it.content.flaw,
        }))
    })
}

impl Placed<'_> {
    pub fn is_usable(&self) -> bool {
        !matches!(self.flaw, Some(Flaw::Quote | Flaw::FormulaError | Flaw::Unsaved))
    }

    /// Reports what breaks the file itself, in whatever column.
    pub fn report_shape(&self, output: &mut Output<'_>) {
        // After an open quote, the cell can be the whole rest of the file.
        let at = self.cell.part(0..self.cell.text.find('\n').unwrap_or(self.cell.text.len())).excerpt();
        match self.flaw {
            Some(Flaw::Quote) => output
                .error(at, "this cell starts with a quote, and does not end with its closing one")
                .help("put the whole cell in quotes, and double each quote inside it"),
            Some(Flaw::Surplus) => output
                .warning(at, "this row has more cells than the header, and this one is ignored")
                .help("put a cell in quotes if it has a comma or a semicolon"),
            _ => return,
        };
    }

    /// Reports what is wrong with its value. That of a staging column stops no build.
    pub fn report_flaw(&self, is_known: bool, output: &mut Output<'_>) {
        const AS_TEXT: &str = "type an apostrophe first, or format the column as text";
        const CALCULATE: &str = "open the workbook in a spreadsheet program, have it recalculate, and save it";
        let (at, text) = (self.cell.excerpt(), self.cell.text);
        let failed = || format!("the spreadsheet took this for a formula, and has `{text}`");
        match self.flaw {
            Some(Flaw::FormulaError) if is_known => output.error(at, failed()).help(AS_TEXT),
            Some(Flaw::FormulaError) => output.warning(at, failed() + ", so it counts as empty").help(AS_TEXT),
            Some(Flaw::ErrorText) => output.warning(at, failed()).help(AS_TEXT),
            Some(Flaw::Unsaved) => {
                output.warning(at, "this formula has no saved value, so its cell counts as empty").help(CALCULATE)
            }
            Some(Flaw::StandIn) => {
                output.warning(at, "this formula has not been calculated, and its saved value is 0").help(CALCULATE)
            }
            Some(Flaw::Date) if is_known => {
                output.warning(at, "the spreadsheet took this for a date or a time").help(AS_TEXT)
            }
            Some(Flaw::UnknownFormat) => output
                .warning(at, format!("this cell's format cannot be applied, so it plays as `{text}`"))
                .help(AS_TEXT),
            Some(Flaw::Invisible) => {
                output.warning(at, format!("this cell's format hides `{text}`, which still counts"))
            }
            _ => return,
        };
    }
}
