//! XLSX workbooks. A formula counts as the value that was saved with it.

use super::archive::{Archive, Attributes, Xml, unreadable};
use super::formats::Format;
use super::limits::{MAX_CELLS, MAX_ROW, Tally, too_many_cells, too_many_rows};
use super::{Content, Flaw, Grid};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the sheets of a workbook share.
#[derive(Default)]
struct Book {
    strings: Vec<String>,
    /// For each style of cell, the id of its format.
    styles: Vec<u32>,
    formats: FxHashMap<u32, Format>,
    counts_from_1904: bool,
    /// A library that cannot calculate says so, and saves 0 for each formula.
    is_uncalculated: bool,
}

/// A way from one part to another.
struct Link {
    id: String,
    /// The last word of its type.
    kind: String,
    path: String,
}

pub fn read(archive: &mut Archive<'_>) -> Result<Vec<Grid>, String> {
    let main = links(archive, "")?.into_iter().find(|link| link.kind == "officeDocument");
    let main = main.map_or("xl/workbook.xml".to_owned(), |link| link.path);
    let mut book = Book::default();
    let sheets = book.read_list(archive, &main)?;
    let links = links(archive, &main)?;
    let part = |kind: &str| {
        links.iter().find(|link| link.kind == kind).map_or(format!("xl/{kind}.xml"), |link| link.path.clone())
    };
    if archive.has(&part("sharedStrings")) {
        book.read_strings(archive, &part("sharedStrings"))?;
    }
    if archive.has(&part("styles")) {
        book.read_styles(archive, &part("styles"))?;
    }
    let links = FxHashMap::from_iter(links.iter().map(|link| (&link.id, link)));
    let mut tally = Tally::default();
    let mut grids = Vec::new();
    for (id, grid) in sheets {
        let link = links.get(&id).ok_or_else(|| unreadable("one of its sheets is missing"))?;
        if link.kind == "worksheet" {
            let mut reader = SheetReader { book: &book, tally: &mut tally, grid, row: 0, column: 0, cell: None };
            archive.read(&link.path, |xml| reader.visit(xml))?;
            grids.push(reader.grid);
        }
    }
    Ok(grids)
}

fn links(archive: &mut Archive<'_>, from: &str) -> Result<Vec<Link>, String> {
    let (folder, name) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
    let list = format!("{folder}_rels/{name}.rels");
    let mut links = Vec::new();
    if !archive.has(&list) {
        return Ok(links);
    }
    archive.read(&list, |xml| {
        if let Xml::Start("Relationship", attributes) = xml {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| attributes.get(name).unwrap_or_default());
            let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
            links.push(Link { id: id.into_owned(), kind, path: resolve(folder, &target) });
        }
        Ok(())
    })?;
    Ok(links)
}

fn resolve(folder: &str, target: &str) -> String {
    let mut path = Vec::from_iter(folder.split_terminator('/').filter(|_| !target.starts_with('/')));
    for step in target.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path.join("/")
}

impl Book {
    /// Gives the sheets, still empty, each with the id of its link.
    fn read_list(&mut self, archive: &mut Archive<'_>, path: &str) -> Result<Vec<(String, Grid)>, String> {
        let mut sheets = Vec::new();
        let mut ids = FxHashSet::default();
        archive.read(path, |xml| {
            match xml {
                Xml::Start("workbookPr", attributes) => self.counts_from_1904 |= attributes.is_true("date1904"),
                Xml::Start("calcPr", attributes) => self.is_uncalculated = attributes.is_true("fullCalcOnLoad"),
                Xml::Start("sheet", attributes) => {
                    let [id, name] = ["id", "name"].map(|it| attributes.get(it).unwrap_or_default().into_owned());
                    if !ids.insert(id.clone()) {
                        return Err("this workbook is damaged: two of its sheets have the same id".to_owned());
                    }
                    let is_hidden = attributes.get("state").is_some_and(|state| state != "visible");
                    sheets.push((id, Grid { name: Some(name), is_hidden, ..Grid::default() }));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(sheets)
    }

    fn read_strings(&mut self, archive: &mut Archive<'_>, path: &str) -> Result<(), String> {
        let mut string = RichText::default();
        archive.read(path, |xml| {
            match xml {
                Xml::End("si") if self.strings.len() == MAX_CELLS => return Err(too_many_cells()),
                Xml::End("si") => self.strings.push(unescape(std::mem::take(&mut string).text)),
                _ => string.visit(&xml),
            }
            Ok(())
        })
    }

    fn read_styles(&mut self, archive: &mut Archive<'_>, path: &str) -> Result<(), String> {
        let mut codes = FxHashMap::default();
        // Other lists have the same elements, for named styles and for conditional formats.
        let (mut is_in_codes, mut is_in_styles) = (false, false);
        archive.read(path, |xml| {
            let id = |attributes: Attributes<'_>| attributes.number::<u32>("numFmtId").unwrap_or(0);
            match xml {
                Xml::Start("numFmts", _) | Xml::End("numFmts") => is_in_codes = !is_in_codes,
                Xml::Start("cellXfs", _) | Xml::End("cellXfs") => is_in_styles = !is_in_styles,
                Xml::Start("numFmt", attributes) if is_in_codes => {
                    codes.extend(attributes.get("formatCode").map(|code| (id(attributes), code.into_owned())));
                }
                Xml::Start("xf", attributes) if is_in_styles => self.styles.push(id(attributes)),
                _ => {}
            }
            Ok(())
        })?;
        for &id in &self.styles {
            self.formats.entry(id).or_insert_with(|| Format::new(id, codes.get(&id).map(String::as_str)));
        }
        Ok(())
    }

    fn content(&self, cell: OpenCell) -> Result<Content, String> {
        let format = self.styles.get(cell.style).and_then(|id| self.formats.get(id)).unwrap_or(&Format::General);
        let has_value = cell.value.is_some();
        let text = cell.value.unwrap_or_default();
        let value = text.trim();
        Ok(match cell.kind.as_str() {
            "inlineStr" if !cell.inline.text.is_empty() => format.text(unescape(cell.inline.text)),
            "str" if has_value => format.text(unescape(text)),
            _ if cell.has_formula && value.is_empty() => Content::unsaved(),
            _ if value.is_empty() => Content::plain(String::new()),
            _ if cell.has_formula && self.is_uncalculated && value == "0" => Content::flawed(text, Flaw::StandIn),
            "s" => {
                let shared = value.parse().ok().and_then(|index: usize| self.strings.get(index));
                format.text(shared.ok_or_else(|| unreadable("the text of a cell is missing"))?.clone())
            }
            "b" => Content::plain(if matches!(value, "0" | "false") { "FALSE" } else { "TRUE" }.to_owned()),
            "e" => Content::flawed(text, Flaw::FormulaError),
            "d" => Content::flawed(value.trim_end_matches("T00:00:00").to_owned(), Flaw::Date),
            _ => match value.parse::<f64>() {
                Ok(number) if number.is_finite() => format.number(number, self.counts_from_1904),
                _ => Content::plain(text),
            },
        })
    }
}

/// A string that may come in runs of different fonts.
#[derive(Default)]
struct RichText {
    text: String,
    is_in_text: bool,
    /// Japanese has the reading of a word beside it.
    is_in_reading: bool,
}

impl RichText {
    fn visit(&mut self, xml: &Xml<'_>) {
        match xml {
            Xml::Start("t", _) | Xml::End("t") => self.is_in_text = !self.is_in_text,
            Xml::Start("rPh", _) | Xml::End("rPh") => self.is_in_reading = !self.is_in_reading,
            Xml::Text(text) if self.is_in_text && !self.is_in_reading => self.text.push_str(text),
            _ => {}
        }
    }
}

/// Excel writes a character that XML cannot hold as `_x000D_`.
fn unescape(text: String) -> String {
    if !text.contains("_x") {
        return text;
    }
    let mut plain = String::new();
    let mut rest = text.as_str();
    while let Some(at) = rest.find("_x") {
        let digits = rest.get(at + 2..at + 7).and_then(|it| it.strip_suffix('_'));
        let character = digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        plain.push_str(&rest[..at]);
        plain.push(character.unwrap_or('_'));
        rest = &rest[at + if character.is_some() { 7 } else { 1 }..];
    }
    plain + rest
}

#[derive(Default)]
struct OpenCell {
    kind: String,
    style: usize,
    has_formula: bool,
    value: Option<String>,
    is_in_value: bool,
    inline: RichText,
}

struct SheetReader<'a> {
    book: &'a Book,
    tally: &'a mut Tally,
    grid: Grid,
    /// Of the last row and cell. One that does not say where it is comes next.
    row: u32,
    column: u32,
    cell: Option<OpenCell>,
}

impl SheetReader<'_> {
    fn visit(&mut self, xml: Xml<'_>) -> Result<(), String> {
        match (xml, &mut self.cell) {
            (Xml::End("c"), _) => self.end_cell()?,
            (Xml::Start("f", _), Some(cell)) => cell.has_formula = true,
            (Xml::Start("v", _), Some(cell)) => (cell.value, cell.is_in_value) = (Some(String::new()), true),
            (Xml::End("v"), Some(cell)) => cell.is_in_value = false,
            (Xml::Text(text), Some(cell)) if cell.is_in_value => cell.value.get_or_insert_default().push_str(text),
            (xml, Some(cell)) => cell.inline.visit(&xml),
            (Xml::Start(name, attributes), None) => self.start(name, attributes)?,
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, name: &str, attributes: Attributes<'_>) -> Result<(), String> {
        match name {
            "col" if attributes.is_true("hidden") => {
                let [first, last] = ["min", "max"].map(|end| attributes.number(end).unwrap_or(0));
                self.grid.hidden_columns.add(first, last);
            }
            "row" => {
                (self.row, self.column) = (attributes.number("r").unwrap_or(self.row.saturating_add(1)), 0);
                if attributes.is_true("hidden") {
                    self.grid.hidden_rows.add(self.row, self.row);
                }
            }
            "c" => {
                let named = attributes.get("r").and_then(|name| position(&name));
                (self.row, self.column) = named.unwrap_or((self.row, self.column.saturating_add(1)));
                let kind = attributes.get("t").unwrap_or_default().into_owned();
                self.cell = Some(OpenCell { kind, style: attributes.number("s").unwrap_or(0), ..OpenCell::default() });
            }
            "mergeCell" => {
                let range = attributes.get("ref").unwrap_or_default();
                let corners = range.split_once(':').and_then(|(first, last)| position(first).zip(position(last)));
                if let Some((first, last)) = corners {
                    self.grid.merge(first, last, self.tally)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), String> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let last = self.grid.rows.last().and_then(|row| Some((row.number, row.cells.last()?.column)));
        if self.row > MAX_ROW {
            return Err(too_many_rows());
        } else if self.row == 0 || last.is_some_and(|last| last >= (self.row, self.column)) {
            return Err(unreadable("its cells are out of order"));
        }
        self.grid.push(self.row, self.column, self.book.content(cell)?, self.tally)
    }
}

/// The row and the column of a name such as `AB12`.
fn position(name: &str) -> Option<(u32, u32)> {
    let name = name.replace('$', "").to_ascii_uppercase();
    let (letters, digits) = name.split_at(name.find(|it: char| !it.is_ascii_uppercase())?);
    let mut letters = letters.bytes().map(|letter| u32::from(letter - b'A') + 1);
    let column = letters.try_fold(0u32, |column, letter| column.checked_mul(26)?.checked_add(letter))?;
    Some((digits.parse().ok()?, column))
}
