//! From a file's bytes to its cells, whatever program saved it.

mod archive;
mod delimited;
mod encoding;
mod formats;
mod grid;
mod limits;
mod ods;
mod xlsx;

pub use grid::{Flaw, Grid};

use archive::Archive;
use grid::Content;
use limits::{MAX_BYTES, too_many_bytes};
use usc_compiler::import::{Charset, Excerpt, File, Output, Request, decode};

/// The file's sheets, unless it has an error, which is reported.
pub fn read(request: &Request, output: &mut Output<'_>) -> Option<Vec<Grid>> {
    let file = request.file();
    let grids = match read_unless_text(file.bytes()) {
        Some(grids) => grids,
        None => {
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

/// What a writer sees of one sheet.
#[derive(Clone, Debug)]
pub struct ShownSheet {
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    /// The row, the column and the text of each cell that has any, in reading order. They count from 1.
    pub cells: Vec<(u32, u32, String)>,
}

/// The sheets of a file, for a tool that shows them. The encoding of text is guessed.
pub fn shown_sheets(bytes: &[u8], is_tsv: bool) -> Result<Vec<ShownSheet>, String> {
    let as_text = || Ok(vec![delimited::read(&decode(bytes, Charset::Guessed).text, is_tsv)?]);
    let shown = |grid: Grid| {
        let cells = grid
            .rows
            .into_iter()
            .flat_map(|row| row.cells.into_iter().map(move |cell| (row.number, cell.column, cell.content.text)));
        ShownSheet { name: grid.name, cells: cells.collect() }
    };
    Ok(read_unless_text(bytes).unwrap_or_else(as_text)?.into_iter().map(shown).collect())
}

fn read_unless_text(bytes: &[u8]) -> Option<Result<Vec<Grid>, String>> {
    match bytes {
        _ if bytes.len() > MAX_BYTES => Some(Err(too_many_bytes())),
        [b'P', b'K', 3, 4, ..] => Some(read_workbook(bytes)),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            Some(Err("this is an old .xls workbook, or has a password; save it as a plain .xlsx".to_owned()))
        }
        _ => None,
    }
}

fn read_workbook(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    let mut archive = Archive::open(bytes)?;
    let is_ods = archive.has(ods::CONTENT) || archive.has("mimetype");
    if is_ods { ods::read(&mut archive) } else { xlsx::read(&mut archive) }
}

/// The place for what is wrong with a file as a whole.
pub fn whole(file: &File, output: &mut Output<'_>) -> Excerpt {
    let (stem, extension) = file.stem_and_extension();
    let name = format!("{stem}.{extension}");
    output.document(file, &name).excerpt(0..name.len())
}
