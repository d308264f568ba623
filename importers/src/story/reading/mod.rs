//! From a file's bytes to its cells, whatever program saved it.

mod delimited;
mod encoding;
mod limits;
mod survey;
mod workbook;

use super::cell::is_blank;
use super::header::{self, MAX_ROWS_ABOVE_HEADER};
use limits::{MAX_BYTES, Tally, too_many_bytes};
use usc_compiler::import::{Excerpt, File, Output, Request};

/// The cells of one sheet that have anything in them.
#[derive(Debug, Default)]
pub struct Grid {
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    pub rows: Vec<GridRow>,
}

#[derive(Debug)]
pub struct GridRow {
    /// Counted from 1, as columns are.
    pub number: u32,
    pub cells: Vec<GridCell>,
}

#[derive(Debug)]
pub struct GridCell {
    pub column: u32,
    pub text: String,
    pub flaw: Option<Flaw>,
}

/// Why a cell may not hold what its writer typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    FormulaError,
    Date,
    /// An opening quote has no closing one at the cell's end.
    Quote,
    /// A line of text has more cells than its header.
    Surplus,
}

impl Grid {
    /// Cells come in reading order.
    fn push(
        &mut self,
        number: u32,
        column: u32,
        text: &str,
        flaw: Option<Flaw>,
        tally: &mut Tally,
    ) -> Result<(), String> {
        tally.add_text(text)?;
        if text.chars().all(is_blank) && flaw != Some(Flaw::Quote) {
            return Ok(());
        }
        tally.add_cell(self.rows.last().is_none_or(|row| row.number != number))?;
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        let cell = GridCell { column, text, flaw };
        match self.rows.last_mut() {
            Some(row) if row.number == number => row.cells.push(cell),
            _ => self.rows.push(GridRow { number, cells: vec![cell] }),
        }
        Ok(())
    }

    /// The index of the first row with the most headings, and their number.
    pub fn header(&self) -> Option<(usize, usize)> {
        let scores = self.rows.iter().map(|row| header::score(row.cells.iter().map(|cell| cell.text.as_str())));
        let scores = scores.enumerate().take(MAX_ROWS_ABOVE_HEADER + 1).filter(|&(_, score)| score > 0);
        scores.min_by_key(|&(_, score)| std::cmp::Reverse(score))
    }
}

/// The file's sheets, unless it has an error, which is reported.
pub fn read(request: &Request, output: &mut Output<'_>) -> Option<Vec<Grid>> {
    let file = request.file();
    let grids = match file.bytes() {
        bytes if bytes.len() > MAX_BYTES => Err(too_many_bytes()),
        bytes @ [b'P', b'K', 3, 4, ..] => workbook::read(bytes),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            Err("this is an old .xls workbook, or has a password; save it as a plain .xlsx".to_owned())
        }
        _ => {
            let text = encoding::decode(request, output)?;
            let is_tsv = file.stem_and_extension().1.eq_ignore_ascii_case("tsv");
            delimited::read(&text, is_tsv).map(|grid| vec![grid])
        }
    };
    let report = |cause| {
        let at = whole(file, output);
        output.error(at, cause);
    };
    grids.map_err(report).ok()
}

/// The place for what is wrong with a file as a whole.
pub fn whole(file: &File, output: &mut Output<'_>) -> Excerpt {
    let (stem, extension) = file.stem_and_extension();
    let name = format!("{stem}.{extension}");
    output.document(file, &name).excerpt(0..name.len())
}
