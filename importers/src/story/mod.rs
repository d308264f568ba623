//! Story sheets. Each becomes a state of the class that imports it, with a label for each `Label`.

mod action;
mod cell;
mod checks;
mod code;
mod columns;
mod condition;
mod flow;
mod graph;
mod header;
mod jumps;
mod merged;
mod names;
mod placed;
mod reading;
mod row;
mod sheet;
mod speakers;
mod tokens;
mod variables;
mod whole;
mod wording;
mod writer;

pub use names::identifier;
#[doc(hidden)]
pub use reading::{ShownSheet, shown_sheets};

use sheet::Sheet;
use usc_compiler::import::{ImporterTable, Output, Request};
use whole::Story;

/// The package of the class that holds sheets which no script imports. It is the same wherever they lie, since saves hold it.
#[doc(hidden)]
pub const SHEETS_PACKAGE: &str = "StorySheets";

/// The endings of the files that hold stories.
pub const EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx", "ods"];

const OPTIONS: [&str; 3] = ["FILE", "NAME", "ENCODING"];

pub(crate) fn import(requests: &[Request], output: &mut Output<'_>) {
    for_each_story(requests, output, |request, story, output| {
        warn_of_hidden_start(&story.sheets[story.start()], output);
        if output.is_checking() {
            checks::run(story, output);
        }
        for code in writer::write(story, request.file().package() == SHEETS_PACKAGE, output) {
            output.add_members(request, code);
        }
    });
}

/// Importers that write no code, and give `take` each story's class and its graph as SVG.
#[doc(hidden)]
pub fn drawing(take: impl Fn(&str, String) + Send + Sync + 'static) -> ImporterTable {
    let draw = move |requests: &[Request], output: &mut Output<'_>| {
        for_each_story(requests, output, |request, story, _| take(request.class(), graph::draw(story)));
    };
    let mut table = ImporterTable::default();
    table.register(&["STORY"], draw).expect("the table is empty");
    table
}

/// The sheets of one class are one story: they share its variables, and can jump to each other.
fn for_each_story(
    requests: &[Request],
    output: &mut Output<'_>,
    visit: impl Fn(&Request, &Story<'_, '_>, &mut Output<'_>),
) {
    let is_same_class =
        |one: &Request, other: &Request| (one.file().package(), one.class()) == (other.file().package(), other.class());
    for requests in requests.chunk_by(is_same_class) {
        let grids = Vec::from_iter(requests.iter().map(|request| reading::read(request, output)));
        let mut sheets = Vec::new();
        let mut languages = Vec::new();
        let mut is_whole = true;
        for (request, grids) in requests.iter().zip(&grids) {
            warn_of_unknown_options(request, output);
            let own =
                grids.as_deref().map_or_else(Vec::new, |grids| Sheet::all_of(request, grids, &mut languages, output));
            is_whole &= !own.is_empty();
            sheets.extend(own);
        }
        // Every use of a missing sheet's labels and variables would be an error too.
        if is_whole {
            visit(&requests[0], &Story::gather(&sheets, &languages, output), output);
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

fn warn_of_hidden_start(sheet: &Sheet<'_>, output: &mut Output<'_>) {
    if sheet.is_hidden {
        let report = output.warning(sheet.header, "the story starts in this sheet, which is hidden");
        report.help("move it behind the sheet that should start the story, or show it");
    }
}
