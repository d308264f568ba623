//! Limits on a story's file, far above what real ones need.

/// A file, the unpacked parts of a workbook, and the text of its cells. The compiler takes no more code for one class.
pub const MAX_BYTES: usize = 256 << 20;

/// The number of a row, as in Excel and LibreOffice.
pub const MAX_ROW: u32 = 1 << 20;

/// The number of a column, as in Excel and LibreOffice.
pub const MAX_COLUMN: u32 = 1 << 14;

/// Those of all sheets that have anything in them. Each becomes code, and takes kilobytes to compile.
const MAX_FILLED_ROWS: usize = 250_000;

/// Those that are kept in memory. A merged one counts for each of its rows.
pub const MAX_CELLS: usize = 8_000_000;

/// In CSV. A spreadsheet may write a million empty rows, each with all its commas.
pub const MAX_DELIMITERS: usize = 32_000_000;

pub fn too_many_bytes() -> String {
    format!("a story's file can hold {} MiB at most, also when it is unpacked", MAX_BYTES >> 20)
}

pub fn too_many_rows() -> String {
    format!("a sheet has at most {MAX_ROW} rows")
}

pub fn too_many_columns() -> String {
    format!("a sheet has at most {MAX_COLUMN} columns")
}

pub fn too_many_cells() -> String {
    format!("a story's file can have {MAX_CELLS} cells at most")
}

/// What the sheets of one file hold so far.
#[derive(Default)]
pub struct Tally {
    rows: usize,
    cells: usize,
    /// Many cells can share one long string.
    bytes: usize,
}

impl Tally {
    pub fn add_bytes(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES { Err(too_many_bytes()) } else { Ok(()) }
    }

    pub fn add_merged(&mut self, rows: usize) -> Result<(), String> {
        self.cells += rows.saturating_sub(1);
        if self.cells > MAX_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }

    /// Fails before repeated cells are written out, if they would pass a limit. Each is its copies and its length.
    pub fn foresee(&self, repeated: impl Iterator<Item = (usize, usize)>) -> Result<(), String> {
        let mut after = Tally { ..*self };
        for (copies, length) in repeated {
            after.cells = after.cells.saturating_add(copies);
            if after.cells > MAX_CELLS {
                return Err(too_many_cells());
            }
            after.add_bytes(copies.saturating_mul(length))?;
        }
        Ok(())
    }

    pub fn add_cell(&mut self, starts_row: bool) -> Result<(), String> {
        (self.rows, self.cells) = (self.rows + usize::from(starts_row), self.cells + 1);
        if self.rows > MAX_FILLED_ROWS {
            Err(format!("a story's file can have {MAX_FILLED_ROWS} rows that are not empty at most"))
        } else if self.cells > MAX_CELLS {
            Err(too_many_cells())
        } else {
            Ok(())
        }
    }
}
