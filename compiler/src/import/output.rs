//! What an importer gives back.

use super::files::{File, Files};
use super::request::Request;
use crate::diagnostic::{Code, Problem, did_you_mean};
use crate::dialect::Dialect;
use crate::import::KnownAssets;
use crate::source::{Document, Excerpt, FileSpan, Generated, Part, Role, SheetText, Source};
use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;
use usc_format::Asset;

/// Takes an importer's code, assets and reports.
pub struct Output<'a> {
    pub(super) dialect: Dialect,
    pub(super) is_checking: bool,
    pub(super) sources: &'a mut Vec<Arc<Source>>,
    pub(super) files: &'a dyn Files,
    pub(super) problems: &'a mut Vec<Problem>,
    pub(super) assets: &'a mut KnownAssets,
    /// The lines of the requests that gave an asset.
    pub(super) served: &'a mut BTreeSet<FileSpan>,
}

impl Output<'_> {
    /// The dialect that generated code is compiled in.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Whether this is a check, and no build. Advice that would be in the way of work in progress belongs only there.
    pub fn is_checking(&self) -> bool {
        self.is_checking
    }

    /// The texts of the project's own scripts, before macros expand.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        let is_script = |source: &&Arc<Source>| source.role == Role::Project && source.part == Part::Whole;
        self.sources.iter().filter(is_script).map(|source| &*source.text)
    }

    /// Reads a file that another one names, which is sought beside that one and in its package.
    ///
    /// An error displays as a whole message for [`error`](Self::error).
    pub fn read(&self, from: &File, path: &str) -> io::Result<File> {
        File::find(self.files, from.package(), from.path(), path)
    }

    /// Keeps a file's decoded text, so that reports and generated code can point into it.
    pub fn document(&mut self, file: &File, text: &str) -> Document {
        self.add_document(file, Source::verbatim(file.package(), file.path(), text, Part::Document))
    }

    /// As [`document`](Self::document), for one sheet of a spreadsheet. Diagnostics then give its rows and columns.
    pub fn sheet(&mut self, file: &File, sheet: SheetText) -> Document {
        let name = sheet.cells.sheet.as_ref().map_or(String::new(), |name| format!("[{name}]"));
        let mut source =
            Source::verbatim(file.package(), &format!("{}{name}", file.path()), &sheet.text, Part::Document);
        source.cells = Some(sheet.cells);
        self.add_document(file, source)
    }

    fn add_document(&mut self, file: &File, source: Source) -> Document {
        self.sources.push(Arc::new(source.shown_as(file.shown_path())));
        Document(self.sources.len() - 1)
    }

    /// Adds declarations to the end of the class that has the request. They can use its macros.
    pub fn add_members(&mut self, request: &Request, code: Generated) {
        // Code is known by its origins, and without any it would be taken for the imported file.
        if !code.origins.is_empty() {
            self.add_code(request, request.file().path(), code, Part::MembersOf(request.class_file));
        }
    }

    /// Adds a whole class to the request's package.
    pub fn add_class(&mut self, request: &Request, name: &str, code: Generated) {
        self.add_code(request, &format!("Classes/{name}.uc"), code, Part::Whole);
    }

    /// Puts an asset into the package, for literals to name. `at` is where it was written.
    ///
    /// It is an error if a different asset has the same class and name.
    pub fn add_asset(&mut self, request: &Request, at: Excerpt, asset: Asset) {
        self.served.insert(request.line().0);
        self.problems.extend(self.assets.add(request.file().package(), at.0, asset));
    }

    fn add_code(&mut self, request: &Request, path: &str, code: Generated, part: Part) {
        let class = &self.sources[request.class_file];
        let mut source = Source::verbatim(&class.package, path, &code.text, part).with_role(class.role);
        source.origins = code.origins;
        self.sources.push(Arc::new(source));
    }

    /// Reports a mistake that stops the build, as `bad_import`.
    pub fn error(&mut self, at: Excerpt, message: impl Into<String>) -> Report<'_> {
        self.report(Code::BadImport, at, message)
    }

    /// Reports something that imports, but probably not as it was meant, as `doubtful_import`.
    pub fn warning(&mut self, at: Excerpt, message: impl Into<String>) -> Report<'_> {
        self.report(Code::DoubtfulImport, at, message)
    }

    /// Reports an error or a warning with any code.
    pub fn report(&mut self, code: Code, at: Excerpt, message: impl Into<String>) -> Report<'_> {
        let index = self.problems.len();
        self.problems.push(Problem::new(code, at.0, message));
        Report(&mut self.problems[index])
    }
}

/// An error or a warning that is reported, and can be added to.
#[derive(Debug)]
pub struct Report<'a>(&'a mut Problem);

impl Report<'_> {
    /// Says what to try.
    pub fn help(self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the name that is nearest to a misspelt one, if any is near. It replaces earlier help.
    pub fn suggest<'n>(self, typed: &str, names: impl IntoIterator<Item = &'n str>) -> Self {
        self.0.help = did_you_mean(typed, names).or(self.0.help.take());
        self
    }

    /// Points to another place that bears on it.
    pub fn note(self, at: Excerpt, note: impl Into<String>) -> Self {
        self.0.notes.push((at.0, note.into()));
        self
    }
}
