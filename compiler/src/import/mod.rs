//! Importers, which turn the file that an `#exec KIND IMPORT FILE=...` line names into code or assets.
//!
//! ```
//! use std::sync::Arc;
//! use usc_compiler::import::{Generated, MemoryFiles, Output, Request};
//! use usc_compiler::{Options, Source, compile};
//!
//! /// Each line of the file names a variable.
//! fn import_flags(requests: &[Request], output: &mut Output<'_>) {
//!     for request in requests {
//!         let text = String::from_utf8_lossy(request.file().bytes());
//!         let (document, mut code, mut start) = (output.document(request.file(), &text), Generated::default(), 0);
//!         for line in text.split_inclusive('\n') {
//!             let name = document.excerpt(start..start + line.len());
//!             code.write("var bool ", name).copy(line, name).write(";\n", name);
//!             start += line.len();
//!         }
//!         output.add_members(request, code);
//!     }
//! }
//!
//! let mut options = Options::default();
//! options.importers.register(&["FLAGS"], import_flags)?;
//! options.files = Some(Arc::new(MemoryFiles::default().with("Core", "Flags.txt", "bOpen\nbOpen\n")));
//! let class = Source::new("Core", "Object.uc", "class Object;\n#exec FLAGS IMPORT FILE=flags.txt");
//! let error = compile(vec![class], &options).diagnostics[0].to_string();
//! assert!(error.starts_with("Core/Flags.txt:2:1: error[duplicate]"), "{error}");
//! # Ok::<(), usc_compiler::NameError>(())
//! ```

mod directive;
mod files;
mod known_assets;
mod output;
mod request;
mod table;

pub use crate::source::{Charset, Decoded, Document, Encoding, Excerpt, Generated, SheetText, decode};
pub(crate) use directive::are_the_same;
pub use files::{File, Files, MemoryFiles};
pub(crate) use known_assets::KnownAssets;
pub use output::{Output, Report};
pub use request::Request;
pub use table::ImporterTable;

use crate::diagnostic::{Code, Problem, Severity};
use crate::dialect::Dialect;
use crate::limits::MAX_IMPORTED_BYTES;
use crate::source::Source;
use request::Directive;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The options of a compilation that bear on importers.
pub(crate) struct Setup<'a> {
    pub dialect: Dialect,
    pub is_checking: bool,
    pub importers: &'a ImporterTable,
    pub files: Option<&'a dyn Files>,
}

/// Runs the importers. Their documents and code go after the other sources.
pub(crate) fn run(
    sources: &mut Vec<Arc<Source>>,
    assets: &mut KnownAssets,
    Setup { dialect, is_checking, importers, files }: Setup<'_>,
    problems: &mut Vec<Problem>,
) {
    let mut directives = directive::find_all(sources, dialect, importers);
    let files = files.unwrap_or(&files::NoFiles);
    for row in importers.rows() {
        let own = Vec::from_iter(directives.extract_if(.., |directive| row.has_kind(&directive.kind)));
        let lines = own.len();
        let earlier = problems.len();
        let mut served = BTreeSet::new();
        let requests = open_all(own, sources, files, problems);
        if !requests.is_empty() {
            (row.importer)(
                &requests,
                &mut Output { dialect, is_checking, sources, files, problems, assets, served: &mut served },
            );
        }
        let has_failed = problems[earlier..].iter().any(|problem| problem.code.severity() == Severity::Error);
        assets.has_gaps |= has_failed && served.len() < lines;
    }
}

fn open_all(
    lines: Vec<Directive>,
    sources: &[Arc<Source>],
    files: &dyn Files,
    problems: &mut Vec<Problem>,
) -> Vec<Request> {
    let mut requests = Vec::new();
    let mut bytes = 0;
    for line in lines {
        let place = line.place;
        let Ok(request) = Request::open(line, sources, files).map_err(|it| problems.push(*it)) else { continue };
        bytes += request.file().bytes().len() as u64;
        if bytes > MAX_IMPORTED_BYTES {
            let message = format!("the files of this kind have over {} GiB in all", MAX_IMPORTED_BYTES >> 30);
            problems.push(Problem::new(Code::LimitExceeded, place, message));
            return Vec::new();
        }
        requests.push(request);
    }
    requests
}

/// Lets `reader` read one file, with no program around it.
pub(crate) fn run_alone<T>(
    (package, path): (&str, &str),
    sources: &mut Vec<Arc<Source>>,
    Setup { dialect, is_checking, files, .. }: Setup<'_>,
    problems: &mut Vec<Problem>,
    reader: impl FnOnce(&File, &mut Output<'_>) -> T,
) -> Option<T> {
    let files = files.unwrap_or(&files::NoFiles);
    let file = File::find(files, package, "", path);
    let file = file.map_err(|cause| problems.push(Problem::new(Code::MissingInclude, None, cause.to_string()))).ok()?;
    let (assets, served) = &mut Default::default();
    Some(reader(&file, &mut Output { dialect, is_checking, sources, files, problems, assets, served }))
}
