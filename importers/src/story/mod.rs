//! Story sheets. Each becomes a state of the class that imports it, with a label for each `Label`.

mod cell;
mod code;
mod header;
mod jumps;
mod names;
mod reading;
mod sheet;
mod wording;
mod writer;

pub use names::identifier;

use jumps::Jumps;
use sheet::Sheet;
use usc_compiler::import::{Output, Request};

/// The endings of the files that hold stories.
pub const EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx", "ods"];

const OPTIONS: [&str; 3] = ["FILE", "NAME", "ENCODING"];

/// The sheets of one class are one story: they share its variables, and can jump to each other.
pub(crate) fn import(requests: &[Request], output: &mut Output<'_>) {
    let is_same_class =
        |one: &Request, other: &Request| (one.file().package(), one.class()) == (other.file().package(), other.class());
    for requests in requests.chunk_by(is_same_class) {
        let grids = Vec::from_iter(requests.iter().map(|request| reading::read(request, output)));
        let mut sheets = Vec::new();
        let mut is_whole = true;
        for (request, grids) in requests.iter().zip(&grids) {
            warn_of_unknown_options(request, output);
            let own = grids.as_deref().map_or_else(Vec::new, |grids| Sheet::all_of(request, grids, output));
            is_whole &= !own.is_empty();
            sheets.extend(own);
        }
        // Every use of a missing sheet's labels and variables would be an error too.
        if is_whole {
            let jumps = Jumps::resolve(&sheets, output);
            let code = writer::write(&sheets, &jumps, output);
            output.add_members(&requests[0], code);
        }
    }
}

fn warn_of_unknown_options(request: &Request, output: &mut Output<'_>) {
    for (key, _, at) in request.options() {
        if !OPTIONS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            output.warning(at, format!("a story has no option `{key}`")).suggest(key, OPTIONS);
        }
    }
}
