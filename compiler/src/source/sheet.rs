//! A spreadsheet as text, in which a place is a row and a column.

/// The cells of one sheet, for [`Output::sheet`](crate::import::Output::sheet).
#[derive(Clone, Debug, Default)]
pub struct SheetText {
    /// A line for each row.
    pub(crate) text: String,
    pub(crate) cells: Cells,
    rows: u32,
}

/// Where the cells lie in a sheet's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// Absent if the file can only have one sheet.
    pub sheet: Option<String>,
    /// Offsets in rising order, each with its column.
    starts: Vec<(u32, u32)>,
}

impl SheetText {
    /// An empty sheet. It has a name if its file can hold several.
    pub fn new(name: Option<&str>) -> SheetText {
        let cells = Cells { sheet: name.map(str::to_owned), starts: Vec::new() };
        SheetText { text: String::new(), cells, rows: 1 }
    }

    /// Adds a cell, and gives the offset of its text in the document. Cells come in reading order, and count from 1.
    pub fn push(&mut self, row: u32, column: u32, text: &str) -> usize {
        if row > self.rows {
            self.text.extend((self.rows..row).map(|_| '\n'));
            self.rows = row;
        } else if !self.cells.starts.is_empty() {
            self.text.push_str(" | ");
        }
        let start = self.text.len();
        self.cells.starts.push((start as u32, column));
        for character in text.chars() {
            if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
                self.text.extend((0..character.len_utf8()).map(|_| ' '));
            } else {
                self.text.push(character);
            }
        }
        start
    }
}

impl Cells {
    pub fn column_at(&self, offset: u32) -> u32 {
        let before = &self.starts[..self.starts.partition_point(|&(start, _)| start <= offset)];
        before.last().map_or(1, |&(_, column)| column)
    }
}

/// Such as `AB12`, as spreadsheets name a cell.
pub(crate) fn cell_name(row: u32, mut column: u32) -> String {
    let mut name = row.to_string();
    while column > 0 {
        name.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    name
}
