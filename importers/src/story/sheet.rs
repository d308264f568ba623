//! Makes the rows of a story out of the cells of a sheet.

use super::cell::{Cell, is_blank};
use super::columns::{Column, Columns};
use super::header::{Heading, Purpose};
use super::merged;
use super::placed::{Placed, rows_of};
use super::reading::{Grid, whole};
use super::row::{Row, are_one_step};
use std::collections::{BTreeMap, HashMap, HashSet};
use usc_compiler::import::{Excerpt, Output, Request};

pub struct Sheet<'a> {
    /// `NAME=`, the name in the workbook, or the file's.
    pub name: &'a str,
    /// The one of these that `NAME=` replaced, by which a `Goto` may still call it.
    pub own_name: &'a str,
    pub header: Excerpt,
    pub is_hidden: bool,
    /// Only those with a cell that counts.
    pub rows: Vec<Row<'a>>,
    /// The stored numbers of the labels and jumps that are shown in a format, by where their cells start.
    numbers: HashMap<usize, &'a str>,
}

impl<'a> Sheet<'a> {
    /// The sheets of a file that have a header. Any other holds notes, and is left alone.
    ///
    /// It adds the codes of their translations to those of the story.
    pub fn all_of(
        request: &'a Request,
        grids: &'a [Grid],
        languages: &mut Vec<String>,
        output: &mut Output<'_>,
    ) -> Vec<Sheet<'a>> {
        let mut sheets = Vec::from_iter(grids.iter().filter_map(|grid| Sheet::read(request, grid, languages, output)));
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

    fn read(
        request: &'a Request,
        grid: &'a Grid,
        languages: &mut Vec<String>,
        output: &mut Output<'_>,
    ) -> Option<Sheet<'a>> {
        let (rows_above, _) = grid.header()?;
        let mut rows = rows_of(grid, request.file(), output).peekable();
        let above = Vec::from_iter(rows.by_ref().take(rows_above).flatten());
        let header = rows.next()?;
        let mut columns = Columns::new(&above, &header);
        rows.next_if(|row| columns.extend_by(row));
        columns.check(output);
        warn_of_hidden_columns(grid, &columns, output);

        let name = grid.name.as_deref().unwrap_or(request.file().stem_and_extension().0);
        let sheet = Sheet {
            name,
            own_name: name,
            header: header[0].cell.excerpt(),
            is_hidden: grid.is_hidden,
            rows: Vec::with_capacity(grid.rows.len()),
            numbers: HashMap::new(),
        };
        let (merged, reported_gaps) = Default::default();
        let mut reader = RowReader { sheet, grid, languages, columns, merged, hidden_until: 0, reported_gaps, output };
        // Long sheets repeat their header, and so do sheets that were pasted together.
        let repeats_header = |cells: &[Placed<'_>]| {
            let is_same = |(one, other): (&Placed<'_>, &Placed<'_>)| {
                (one.column, one.cell.text) == (other.column, other.cell.text)
            };
            header.len() > 1 && cells.len() == header.len() && cells.iter().zip(&header).all(is_same)
        };
        for cells in rows.filter(|cells| !repeats_header(cells)) {
            reader.add_row(&cells);
        }
        merged::settle(&mut reader.sheet.rows, reader.output);
        Some(reader.sheet)
    }

    /// The rows in the units that run as one: a whole menu, or any other row.
    pub fn steps(&self) -> impl Iterator<Item = &[Row<'a>]> {
        self.rows.chunk_by(are_one_step)
    }

    /// The number that is stored for a label or a jump, if it is shown otherwise: `7` for `007`.
    pub fn number_in(&self, cell: Cell<'_>) -> Option<&'a str> {
        self.numbers.get(&cell.start).copied()
    }
}

fn warn_of_hidden_columns(grid: &Grid, columns: &Columns<'_>, output: &mut Output<'_>) {
    // Translators and programmers hide the columns that are not theirs, so only those that the player reads count.
    let is_read = |it: &Heading| it.language.is_none() && matches!(it.purpose, Purpose::Text | Purpose::Choice);
    for (placed, _) in
        columns.known().filter(|(it, heading)| is_read(heading) && grid.hidden_columns.around(it.column).is_some())
    {
        output.warning(placed.cell.excerpt(), "this column is hidden, and still plays");
    }
}

struct RowReader<'r, 'a, 'o> {
    sheet: Sheet<'a>,
    grid: &'a Grid,
    languages: &'r mut Vec<String>,
    columns: Columns<'a>,
    /// The merged cells that reach the row, by their first columns.
    merged: BTreeMap<u32, Placed<'a>>,
    /// The last of the hidden rows that have been reported.
    hidden_until: u32,
    /// The columns with no heading that have been reported.
    reported_gaps: HashSet<u32>,
    output: &'r mut Output<'o>,
}

impl<'a> RowReader<'_, 'a, '_> {
    fn add_row(&mut self, cells: &[Placed<'a>]) {
        let number = cells[0].row;
        self.merged.retain(|_, it| it.last_row >= number);
        let mut row = Row { is_only_staging: true, ..Row::default() };
        let mut first = None;
        for placed in cells {
            if self.is_covered(placed) {
                continue;
            }
            self.report(placed);
            if placed.last_row > number || placed.last_column > placed.column {
                self.merged.insert(placed.column, *placed);
            }
            if self.put(placed, &mut row) {
                first.get_or_insert(placed.cell);
            }
        }
        let Some(first) = first else { return };
        for placed in Vec::from_iter(self.merged.values().copied().filter(|it| it.row < number)) {
            // A name belongs to one row, and a speaker holds for those below anyway.
            let is_for_one_row = |it: &Heading| matches!(it.purpose, Purpose::Label | Purpose::Id | Purpose::Speaker);
            if !matches!(self.columns.get(placed.column), Some(Column::Known(heading)) if is_for_one_row(heading)) {
                self.put(&placed, &mut row);
            }
        }
        self.warn_if_hidden(number, first);
        for part in [&row.text, &row.choice].into_iter().filter(|part| part.original.is_none()) {
            if let Some((_, translation)) = part.translations.first() {
                let message = "this translation has no original in its row, so it is never shown";
                self.output.warning(translation.excerpt(), message);
            }
        }
        self.sheet.rows.push(row);
    }

    /// A spreadsheet can keep what the cells held before they were merged.
    fn is_covered(&mut self, placed: &Placed<'a>) -> bool {
        let nearest = self.merged.range(..=placed.column).next_back();
        let Some((_, over)) = nearest.filter(|(_, it)| it.last_column >= placed.column) else { return false };
        if over.cell.text != placed.cell.text && self.columns.get(placed.column).is_some() {
            let report = self.output.warning(placed.cell.excerpt(), "this lies under a merged cell, and is ignored");
            report.note(over.cell.excerpt(), "the merged cell");
        }
        true
    }

    fn report(&mut self, placed: &Placed<'a>) {
        placed.report_shape(self.output);
        if let Some(column) = self.columns.get(placed.column) {
            placed.report_flaw(matches!(column, Column::Known(_)), self.output);
        }
        if self.columns.is_gap(placed.column) && self.reported_gaps.insert(placed.column) {
            let help = "give it a heading, such as `Notes` for what is no part of the story";
            self.output.warning(placed.cell.excerpt(), "this column has no heading, so it is ignored").help(help);
        }
        if let Some(heading) = self.columns.passed_over_by(placed) {
            let message =
                format!("this merged cell reaches into the column `{heading}`, but counts only where it starts");
            self.output.warning(placed.cell.excerpt(), message).help("unmerge it, and put it under its heading");
        }
    }

    /// Gives whether the cell counts.
    fn put(&mut self, placed: &Placed<'a>, row: &mut Row<'a>) -> bool {
        let Some(cell) = placed.cell.trimmed().filter(|_| placed.is_usable()) else { return false };
        let heading = match self.columns.get(placed.column) {
            None => return false,
            Some(Column::Known(heading)) => heading,
            Some(Column::Staging(heading)) => {
                row.staging.push((heading, cell));
                return true;
            }
        };
        let cell = match (heading.purpose, placed.value) {
            // A German spreadsheet shows TRUE as WAHR.
            (Purpose::If, Some(value @ ("TRUE" | "FALSE"))) => Cell { text: value, ..cell },
            (Purpose::Label | Purpose::Goto, Some(value)) => {
                self.sheet.numbers.insert(cell.start, value);
                cell
            }
            (Purpose::Speaker, _) => cell.after(cell.text.len() - cell.text.trim_start_matches(is_blank).len()),
            _ => cell,
        };
        let language = heading.language.as_ref().map(|code| index_of(code, self.languages));
        row.is_only_staging = false;
        if !row.set(heading.purpose, language, cell) {
            self.output.warning(cell.excerpt(), "this row has two cells under one heading, and this one is ignored");
        }
        true
    }

    fn warn_if_hidden(&mut self, row: u32, at: Cell<'a>) {
        let Some((_, last)) = self.grid.hidden_rows.around(row).filter(|_| row > self.hidden_until) else { return };
        self.hidden_until = last;
        let message = match last == row {
            true => "this row is hidden, and still plays".to_owned(),
            false => format!("the rows {row} to {last} are hidden, and still play"),
        };
        self.output.warning(at.excerpt(), message).help("to leave a row out, give it the `If` false");
    }
}

fn index_of(code: &str, languages: &mut Vec<String>) -> usize {
    languages.iter().position(|known| known == code).unwrap_or_else(|| {
        languages.push(code.to_owned());
        languages.len() - 1
    })
}
