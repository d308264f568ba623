//! CSV and TSV, with commas, semicolons, tabs or bars, whatever the file's name says.

use super::limits::{MAX_DELIMITERS, MAX_ROW, Tally, too_many_rows};
use super::{Content, Flaw, Grid};
use crate::story::header::MAX_ROWS_ABOVE_HEADER;
use csv::{ReaderBuilder, StringRecord};
use std::cmp::Reverse;

/// A grid, and what its text looked like.
struct Reading {
    grid: Grid,
    /// The fields of each of the grid's rows, empty ones too.
    widths: Vec<usize>,
    has_bad_quote: bool,
}

pub fn read(text: &str, is_tsv: bool) -> Result<Grid, String> {
    let delimiters = if is_tsv { *b"\t,;|" } else { *b",;\t|" };
    if delimiters.iter().any(|&mark| memchr::memchr_iter(mark, text.as_bytes()).count() > MAX_DELIMITERS) {
        return Err(format!("a story's file can have {MAX_DELIMITERS} commas or other delimiters at most"));
    }
    let sample = |delimiter| split(text, delimiter, true, MAX_ROWS_ABOVE_HEADER + 1);
    // A header of one column has no delimiter to go by. Then it is the one that cuts the fewest lines in two.
    let fitness = |&delimiter: &u8| {
        let Reading { grid, has_bad_quote, .. } = sample(delimiter).ok()?;
        let (_, headings) = grid.header()?;
        Some((headings, !has_bad_quote, Reverse(grid.rows.iter().filter(|row| row.cells.len() > 1).count())))
    };
    let delimiter = delimiters.into_iter().min_by_key(|delimiter| Reverse(fitness(delimiter))).unwrap_or(b',');
    let mut reading = split(text, delimiter, true, usize::MAX)?;
    // Some programs never quote a cell between tabs, and then a quote is just a quote.
    if reading.has_bad_quote && delimiter == b'\t' {
        reading = split(text, delimiter, false, usize::MAX)?;
    }
    let Reading { mut grid, widths, .. } = reading;
    if let Some((header, _)) = grid.header() {
        let cells = grid.rows[header..].iter_mut().flat_map(|row| &mut row.cells);
        for cell in cells.filter(|cell| cell.column as usize > widths[header]) {
            _ = cell.content.flaw.get_or_insert(Flaw::Surplus);
        }
    }
    Ok(grid)
}

/// Rows are numbered as a spreadsheet shows them: an empty line is one, and so is a record of several lines.
fn split(text: &str, delimiter: u8, has_quotes: bool, most_rows: usize) -> Result<Reading, String> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).quoting(has_quotes);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let mut reading = Reading { grid: Grid::default(), widths: Vec::new(), has_bad_quote: false };
    let mut number = 1usize;
    let mut done = 0;
    let mut tally = Tally::default();
    while reading.widths.len() < most_rows && reader.read_record(&mut record).map_err(|cause| cause.to_string())? {
        let typed = &text[done..reader.position().byte() as usize];
        let (breaks, typed) = typed.split_at(typed.len() - typed.trim_start_matches(['\r', '\n']).len());
        let typed = typed.trim_end_matches(['\r', '\n']);
        number += breaks.len() - breaks.matches("\r\n").count();
        done += breaks.len() + typed.len();
        let row = u32::try_from(number).ok().filter(|&row| row <= MAX_ROW).ok_or_else(too_many_rows)?;
        let misquoted = has_quotes.then(|| first_misquoted(typed, &record)).flatten();
        reading.has_bad_quote |= misquoted.is_some();
        for (index, field) in record.iter().enumerate() {
            let flaw = (misquoted == Some(index)).then_some(Flaw::Quote);
            let flaw = flaw.or(is_error_of_a_formula(field.trim()).then_some(Flaw::ErrorText));
            reading.grid.push(
                row,
                index as u32 + 1,
                Content { text: field.to_owned(), value: None, flaw },
                &mut tally,
            )?;
        }
        reading.widths.resize(reading.grid.rows.len(), record.len());
    }
    Ok(reading)
}

/// Such as `#NAME?`, `#DIV/0!`, the German `#WERT!`, or LibreOffice's `Err:509`.
fn is_error_of_a_formula(text: &str) -> bool {
    let is_in_word = |it: char| it.is_uppercase() || "/0¿¡".contains(it);
    let word = text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['?', '!']));
    word.is_some_and(|word| word.len() > 2 && word.chars().all(is_in_word))
        || matches!(text, "#N/A" | "#NV" | "#N/D")
        || text.strip_prefix("Err:5").is_some_and(|rest| rest.len() == 2 && rest.parse::<u8>().is_ok())
}

/// The reader forgives a quote that never closes or closes early, and would lose text or whole rows without a word.
fn first_misquoted(typed: &str, record: &StringRecord) -> Option<usize> {
    let mut rest = typed;
    record.iter().position(|field| {
        let after = match rest.strip_prefix('"') {
            None => rest.get(field.len()..),
            Some(inside) => {
                let content = field.trim_end_matches(' ');
                let padded = inside.strip_prefix(&content.replace('"', "\"\""));
                let closed = padded.and_then(|padded| padded.trim_start_matches(' ').strip_prefix('"'));
                closed.map(|after| after.trim_start_matches(' '))
            }
        };
        rest = after.and_then(|after| after.get(1..)).unwrap_or_default();
        after.is_none()
    })
}
