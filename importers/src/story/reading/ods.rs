//! ODS workbooks. A cell holds the text that was shown for it, beside its value.

use super::archive::{Archive, Attributes, Xml};
use super::formats::general;
use super::limits::{MAX_COLUMN, MAX_ROW, Tally, too_many_columns, too_many_rows};
use super::{Content, Flaw, Grid};
use rustc_hash::FxHashSet;

pub const CONTENT: &str = "content.xml";

/// In a cell, these hold text that is not the cell's: comments, and the readings of Japanese words.
const ASIDES: [&str; 3] = ["annotation", "ruby-text", "note"];

#[derive(Default)]
struct Reader {
    grids: Vec<Grid>,
    grid: Grid,
    tally: Tally,
    /// The styles that hide a sheet, and the one that is being read.
    hiding_styles: FxHashSet<String>,
    style: String,
    /// How many rows and columns have been passed.
    rows: u32,
    columns: u32,
    row_copies: u32,
    row_cells: Vec<RowCell>,
    cell: Option<OpenCell>,
}

/// A cell that has something in it, and stands for some equal ones.
struct RowCell {
    column: u32,
    copies: u32,
    content: Content,
    rows_spanned: u32,
    columns_spanned: u32,
}

struct OpenCell {
    cell: RowCell,
    kind: String,
    value: Option<String>,
    has_formula: bool,
    /// Absent until a paragraph starts.
    shown: Option<String>,
    /// Of the elements that are open in the cell, and the depth of the one whose text does not count.
    depth: usize,
    skipped: Option<usize>,
}

pub fn read(archive: &mut Archive<'_>) -> Result<Vec<Grid>, String> {
    let mut is_encrypted = false;
    if archive.has("META-INF/manifest.xml") {
        archive.read("META-INF/manifest.xml", |xml| {
            is_encrypted |= matches!(xml, Xml::Start("encryption-data", _));
            Ok(())
        })?;
    }
    if is_encrypted {
        return Err("this workbook has a password; save it without one".to_owned());
    }
    let mut reader = Reader::default();
    archive.read(CONTENT, |xml| reader.visit(xml))?;
    Ok(reader.grids)
}

impl Reader {
    fn visit(&mut self, xml: Xml<'_>) -> Result<(), String> {
        match (xml, &mut self.cell) {
            (Xml::End(_), Some(OpenCell { depth: 0, .. })) => self.end_cell()?,
            (xml, Some(cell)) => cell.visit(xml, &mut self.tally)?,
            (Xml::Start(name, attributes), None) => self.start(name, attributes),
            (Xml::End("table-row"), None) => self.end_row()?,
            (Xml::End("table"), None) => self.end_table()?,
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, name: &str, attributes: Attributes<'_>) {
        let text = |name| attributes.get(name).unwrap_or_default().into_owned();
        let is_hidden = || attributes.get("visibility").is_some_and(|it| it != "visible");
        match name {
            "style" => self.style = text("name"),
            "table-properties" if text("display") == "false" => _ = self.hiding_styles.insert(self.style.clone()),
            "table" => {
                let is_hidden = self.hiding_styles.contains(&text("style-name"));
                self.grid = Grid { name: Some(text("name")), is_hidden, ..Grid::default() };
                (self.rows, self.columns) = (0, 0);
            }
            "table-column" => {
                let first = self.columns.saturating_add(1);
                self.columns = self.columns.saturating_add(count(attributes, "number-columns-repeated"));
                if is_hidden() {
                    self.grid.hidden_columns.add(first, self.columns);
                }
            }
            "table-row" => {
                (self.row_copies, self.columns) = (count(attributes, "number-rows-repeated"), 0);
                if is_hidden() {
                    self.grid.hidden_rows.add(self.rows.saturating_add(1), self.rows.saturating_add(self.row_copies));
                }
            }
            "table-cell" | "covered-table-cell" => {
                let cell = OpenCell::new(attributes, self.columns.saturating_add(1));
                self.columns = self.columns.saturating_add(cell.cell.copies);
                self.cell = Some(cell);
            }
            _ => {}
        }
    }

    fn end_cell(&mut self) -> Result<(), String> {
        let cell = self.cell.take().map(OpenCell::finish).filter(|cell| !cell.content.is_empty());
        if cell.is_some() && self.columns > MAX_COLUMN {
            return Err(too_many_columns());
        }
        self.row_cells.extend(cell);
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), String> {
        let first = self.rows.saturating_add(1);
        self.rows = self.rows.saturating_add(self.row_copies);
        let cells = std::mem::take(&mut self.row_cells);
        if cells.is_empty() {
            return Ok(());
        } else if self.rows > MAX_ROW {
            return Err(too_many_rows());
        }
        let copies = |cell: &RowCell| (cell.copies as usize).saturating_mul(self.row_copies as usize);
        self.tally.foresee(cells.iter().map(|cell| (copies(cell), cell.content.text.len())))?;
        for (row, cell) in (first..=self.rows).flat_map(|row| cells.iter().map(move |cell| (row, cell))) {
            for column in cell.column..cell.column + cell.copies {
                self.grid.push(row, column, cell.content.clone(), &mut self.tally)?;
                if let Some(pushed) = self.grid.cell_mut(row, column) {
                    pushed.last_row = row.saturating_add(cell.rows_spanned - 1);
                    pushed.last_column = column.saturating_add(cell.columns_spanned - 1);
                }
            }
        }
        Ok(())
    }

    fn end_table(&mut self) -> Result<(), String> {
        let grid = std::mem::take(&mut self.grid);
        for row in &grid.rows {
            for cell in row.cells.iter().filter(|cell| cell.last_row > row.number) {
                self.tally.add_merged(grid.rows_within(row.number, cell.last_row))?;
            }
        }
        self.grids.push(grid);
        Ok(())
    }
}

impl OpenCell {
    fn new(attributes: Attributes<'_>, column: u32) -> OpenCell {
        let cell = RowCell {
            column,
            copies: count(attributes, "number-columns-repeated"),
            content: Content::plain(String::new()),
            rows_spanned: count(attributes, "number-rows-spanned"),
            columns_spanned: count(attributes, "number-columns-spanned"),
        };
        // LibreOffice has a type of its own beside the standard one, and only that tells of an error.
        let kind = attributes.all("value-type").max_by_key(|kind| kind == "error").unwrap_or_default().into_owned();
        let value = match kind.as_str() {
            "float" | "percentage" | "currency" => attributes.number("value").map(general),
            "boolean" => attributes.get("boolean-value").map(|value| value.to_ascii_uppercase()),
            _ => attributes.get(&format!("{kind}-value")).map(String::from),
        };
        OpenCell {
            cell,
            kind,
            value,
            has_formula: attributes.get("formula").is_some(),
            shown: None,
            depth: 0,
            skipped: None,
        }
    }

    fn visit(&mut self, xml: Xml<'_>, tally: &mut Tally) -> Result<(), String> {
        match xml {
            Xml::Start(name, attributes) => {
                self.depth += 1;
                match (name, &mut self.shown) {
                    _ if self.skipped.is_some() => {}
                    ("p" | "h", Some(text)) if self.depth == 1 => text.push('\n'),
                    ("p" | "h", None) if self.depth == 1 => self.shown = Some(String::new()),
                    // Anything else that lies in the cell itself is a comment or a drawing.
                    _ if self.depth == 1 || ASIDES.contains(&name) => self.skipped = Some(self.depth),
                    ("line-break", Some(text)) => text.push('\n'),
                    ("tab", Some(text)) => text.push('\t'),
                    ("s", Some(text)) => {
                        let spaces = count(attributes, "c") as usize;
                        tally.add_bytes(spaces)?;
                        text.push_str(&" ".repeat(spaces));
                    }
                    _ => {}
                }
            }
            Xml::End(_) => {
                self.skipped = self.skipped.filter(|&depth| depth < self.depth);
                self.depth -= 1;
            }
            Xml::Text(text) if self.depth > 0 && self.skipped.is_none() => {
                self.shown.get_or_insert_default().push_str(text);
            }
            Xml::Text(_) => {}
        }
        Ok(())
    }

    fn finish(self) -> RowCell {
        let flaw = match self.kind.as_str() {
            "error" => Some(Flaw::FormulaError),
            "date" | "time" => Some(Flaw::Date),
            _ => None,
        };
        let content = match (self.value, self.shown) {
            (None, None) if self.has_formula => Content::unsaved(),
            (Some(value), Some(shown)) if self.kind != "error" => Content::shown_for(value, shown, flaw),
            (value, shown) => Content { text: shown.or(value).unwrap_or_default(), value: None, flaw },
        };
        RowCell { content, ..self.cell }
    }
}

/// One that is no plain number could be anything.
fn count(attributes: Attributes<'_>, name: &str) -> u32 {
    attributes.get(name).map_or(1, |text| text.parse().unwrap_or(u32::MAX)).max(1)
}
