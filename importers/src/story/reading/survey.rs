//! Measures a workbook before it is read. A small archive can unpack to any size, and its XML can multiply that.

use super::limits::{MAX_BYTES, MAX_CELLS, MAX_ROW, too_many_bytes, too_many_cells, too_many_rows};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::io::{BufReader, Read};

#[derive(Default)]
pub struct Survey {
    /// Unpacked, and with all that is repeated written out.
    bytes: usize,
    /// The shared strings of an XLSX file, and the cells of the ODS sheets that have ended.
    cells: usize,
    /// The ids of XLSX sheets, and the names of their parts. A part that served many would be read for each.
    sheets: FxHashSet<(&'static str, String)>,
    table: Table,
}

/// An ODS sheet is held as a rectangle, from its first cell to the last that has anything in it.
#[derive(Default)]
struct Table {
    width: usize,
    height: usize,
    /// Where the current row and cell end, and how often each is repeated.
    row: usize,
    row_copies: usize,
    column: usize,
    cell_copies: usize,
    is_cell_filled: bool,
}

impl Survey {
    /// The error is a limit that is passed. Any other is left for the workbook's reader to find.
    pub fn add_part(&mut self, part: impl Read) -> Result<(), String> {
        let mut reader = Reader::from_reader(BufReader::new(part));
        let mut buffer = Vec::new();
        reader.config_mut().check_end_names = false;
        reader.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            let start = reader.buffer_position();
            let Ok(event) = reader.read_event_into(&mut buffer) else { return Ok(()) };
            let mut bytes = (reader.buffer_position() - start) as usize;
            match event {
                Event::Start(tag) => bytes = bytes.saturating_add(self.start(&tag)?),
                Event::End(tag) if tag.name().as_ref() == "table:table-row" => self.table.is_cell_filled = false,
                Event::End(tag) if tag.name().as_ref() == "table:table" => {
                    let Table { width, height, .. } = std::mem::take(&mut self.table);
                    self.cells += width * height;
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
            let Table { width, height, row_copies, cell_copies, is_cell_filled, .. } = self.table;
            let copies = if is_cell_filled { row_copies.saturating_mul(cell_copies) } else { 1 };
            self.bytes = self.bytes.saturating_add(bytes.saturating_mul(copies));
            if height > MAX_ROW as usize {
                return Err(too_many_rows());
            } else if width.saturating_mul(height).saturating_add(self.cells) > MAX_CELLS {
                return Err(too_many_cells() + ", and in .ods all count that lie above and left of a filled one");
            } else if self.bytes > MAX_BYTES {
                return Err(too_many_bytes());
            }
        }
    }

    /// Gives the bytes of text that the tag stands for, beyond its own.
    fn start(&mut self, tag: &BytesStart<'_>) -> Result<usize, String> {
        let table = &mut self.table;
        match (tag.name().as_ref(), tag.local_name().as_ref()) {
            ("table:table-row", _) => {
                table.row_copies = count(tag, "number-rows-repeated");
                (table.row, table.column) = (table.row.saturating_add(table.row_copies), 0);
            }
            ("table:table-cell" | "table:covered-table-cell", _) => {
                table.cell_copies = count(tag, "number-columns-repeated");
                table.column = table.column.saturating_add(table.cell_copies);
                table.is_cell_filled = attributes(tag).any(|(key, _)| key.contains("value") || key == "formula");
                if table.is_cell_filled {
                    (table.width, table.height) = (table.width.max(table.column), table.row);
                }
            }
            ("text:s", _) => return Ok(count(tag, "c")),
            (_, "si") => self.cells += 1,
            (_, "sheet") => self.claim("id", attribute(tag, "id").map(Cow::into_owned))?,
            (_, "Relationship") if attribute(tag, "Type").is_some_and(|kind| kind.ends_with("/worksheet")) => {
                let name = |path: Cow<'_, str>| path.rsplit(['/', '\\']).next().map(str::to_ascii_lowercase);
                self.claim("part", attribute(tag, "Target").and_then(name))?;
            }
            _ => {}
        }
        Ok(0)
    }

    fn claim(&mut self, what: &'static str, name: Option<String>) -> Result<(), String> {
        let is_new = name.is_none_or(|name| self.sheets.insert((what, name)));
        if is_new { Ok(()) } else { Err(format!("this workbook is damaged: two of its sheets have the same {what}")) }
    }
}

/// By their names without a prefix.
fn attributes<'t>(tag: &'t BytesStart<'_>) -> impl Iterator<Item = (&'t str, Cow<'t, str>)> {
    let mut all = tag.attributes();
    all.with_checks(false);
    all.flatten().map(|it| (it.key.local_name().into_inner(), it.value))
}

fn attribute<'t>(tag: &'t BytesStart<'_>, name: &str) -> Option<Cow<'t, str>> {
    attributes(tag).find(|(key, _)| *key == name).map(|(_, value)| value)
}

/// One that is no plain number could be anything.
fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).map_or(1, |text| text.parse().unwrap_or(usize::MAX)).max(1)
}
