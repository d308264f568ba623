//! The cells of a sheet, as its writer sees them.

use super::limits::Tally;
use crate::story::cell::is_blank;
use crate::story::header::{self, MAX_ROWS_ABOVE_HEADER};

/// The cells of one sheet that have anything in them. Rows and columns count from 1.
#[derive(Debug, Default)]
pub struct Grid {
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    pub rows: Vec<GridRow>,
    pub is_hidden: bool,
    pub hidden_rows: Runs,
    pub hidden_columns: Runs,
}

#[derive(Debug)]
pub struct GridRow {
    pub number: u32,
    pub cells: Vec<GridCell>,
}

#[derive(Debug)]
pub struct GridCell {
    pub column: u32,
    /// These are the cell's own, unless it is merged with others.
    pub last_row: u32,
    pub last_column: u32,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub struct Content {
    /// What is shown, such as `15%`.
    pub text: String,
    /// What is stored, such as `0.15`, if that differs.
    pub value: Option<Box<str>>,
    pub flaw: Option<Flaw>,
}

/// Why a cell may not hold what its writer meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    FormulaError,
    /// A file of plain text has what a spreadsheet shows for one.
    ErrorText,
    /// A formula has no saved value.
    Unsaved,
    /// A formula has the 0 of a program that cannot calculate.
    StandIn,
    Date,
    UnknownFormat,
    /// Its format shows nothing of it.
    Invisible,
    /// An opening quote has no closing one at the cell's end.
    Quote,
    /// A line of text has more cells than its header.
    Surplus,
}

impl Content {
    pub fn plain(text: String) -> Content {
        Content { text, value: None, flaw: None }
    }

    pub fn flawed(text: String, flaw: Flaw) -> Content {
        Content { text, value: None, flaw: Some(flaw) }
    }

    /// Its text is only for a report to point at.
    pub fn unsaved() -> Content {
        Content::flawed("=…".to_owned(), Flaw::Unsaved)
    }

    pub fn shown_for(value: String, text: String, flaw: Option<Flaw>) -> Content {
        if text.chars().all(is_blank) && !value.chars().all(is_blank) {
            return Content::flawed(value, Flaw::Invisible);
        }
        Content { value: (value != text).then(|| value.into()), text, flaw }
    }

    pub fn is_empty(&self) -> bool {
        self.text.chars().all(is_blank) && self.flaw != Some(Flaw::Quote)
    }
}

impl Grid {
    /// Cells come in reading order.
    pub(super) fn push(
        &mut self,
        row: u32,
        column: u32,
        mut content: Content,
        tally: &mut Tally,
    ) -> Result<(), String> {
        tally.add_bytes(content.text.len())?;
        if content.is_empty() {
            return Ok(());
        }
        tally.add_cell(self.rows.last().is_none_or(|last| last.number != row))?;
        if content.text.contains('\r') {
            content.text = content.text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let cell = GridCell { column, last_row: row, last_column: column, content };
        match self.rows.last_mut() {
            Some(last) if last.number == row => last.cells.push(cell),
            _ => self.rows.push(GridRow { number: row, cells: vec![cell] }),
        }
        Ok(())
    }

    /// Each corner is a row and a column. All the cells have come.
    pub(super) fn merge(&mut self, first: (u32, u32), last: (u32, u32), tally: &mut Tally) -> Result<(), String> {
        let Some(cell) = self.cell_mut(first.0, first.1) else { return Ok(()) };
        (cell.last_row, cell.last_column) = (last.0.max(first.0), last.1.max(first.1));
        tally.add_merged(self.rows_within(first.0, last.0))
    }

    pub(super) fn cell_mut(&mut self, row: u32, column: u32) -> Option<&mut GridCell> {
        let index = self.rows.binary_search_by_key(&row, |it| it.number).ok()?;
        let cells = &mut self.rows[index].cells;
        let index = cells.binary_search_by_key(&column, |it| it.column).ok()?;
        Some(&mut cells[index])
    }

    pub(super) fn rows_within(&self, first: u32, last: u32) -> usize {
        let above = self.rows.partition_point(|row| row.number < first);
        self.rows[above..].partition_point(|row| row.number <= last)
    }

    /// The index of the first row with the most headings, and their number.
    pub fn header(&self) -> Option<(usize, usize)> {
        let scores = self.rows.iter().map(|row| header::score(row.cells.iter().map(|it| it.content.text.as_str())));
        let scores = scores.enumerate().take(MAX_ROWS_ABOVE_HEADER + 1).filter(|&(_, score)| score > 0);
        scores.min_by_key(|&(_, score)| std::cmp::Reverse(score))
    }
}

/// Stretches of rows or of columns, each by its first and its last, in rising order.
#[derive(Debug, Default)]
pub struct Runs(Vec<(u32, u32)>);

impl Runs {
    pub(super) fn add(&mut self, first: u32, last: u32) {
        match self.0.last_mut() {
            Some((_, end)) if first <= end.saturating_add(1) => *end = last.max(*end),
            _ => self.0.push((first, last)),
        }
    }

    pub fn around(&self, number: u32) -> Option<(u32, u32)> {
        self.0.get(self.0.partition_point(|&(_, last)| last < number)).copied().filter(|&(first, _)| first <= number)
    }
}
