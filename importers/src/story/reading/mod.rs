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
use usc_compiler::import::{Excerpt, File, Output, Request};

/// The file's sheets, unless it has an error, which is reported.
pub fn read(request: &Request, output: &mut Output<'_>) -> Option<Vec<Grid>> {
    let file = request.file();
    let grids = match file.bytes() {
        bytes if bytes.len() > MAX_BYTES => Err(too_many_bytes()),
        bytes @ [b'P', b'K', 3, 4, ..] => read_workbook(bytes),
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
