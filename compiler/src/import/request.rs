//! What an importer is asked to do.

use super::files::{File, Files};
use crate::diagnostic::{Code, Problem};
use crate::source::{Excerpt, FileSpan, Source};
use std::sync::Arc;

/// An `#exec KIND IMPORT` line whose file is not yet read.
#[derive(PartialEq, Eq)]
pub struct Directive {
    /// The file of the class, which may have the line from an include or a macro.
    pub class: usize,
    pub place: FileSpan,
    pub kind: String,
    pub options: Vec<Setting>,
}

/// `KEY=VALUE`, or a word alone.
#[derive(Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: String,
    pub value: String,
    pub place: FileSpan,
}

/// One `#exec KIND IMPORT FILE=...` line, and the file that it names.
#[derive(Debug)]
pub struct Request {
    pub(super) class_file: usize,
    class: String,
    kind: String,
    line: Excerpt,
    options: Vec<Setting>,
    file: File,
}

impl Request {
    pub(super) fn open(line: Directive, sources: &[Arc<Source>], files: &dyn Files) -> Result<Request, Box<Problem>> {
        let Directive { class: class_file, place, kind, options } = line;
        let class = &sources[class_file];
        let Some(path) = options.iter().find(|it| it.key.eq_ignore_ascii_case("FILE") && !it.value.is_empty()) else {
            return Err(Problem::new(Code::BadDirective, place, "this import needs `FILE=` and a path").into());
        };
        let file = File::find(files, &class.package, &class.path, &path.value)
            .map_err(|cause| Problem::new(Code::MissingInclude, path.place, cause.to_string()))?;
        let class = class.class_name().unwrap_or_default().to_owned();
        Ok(Request { class_file, class, kind, line: Excerpt(place), options, file })
    }

    /// The `KIND`, as it was typed.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The class that has the line. Its package is the [file's](File::package).
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The line itself, for a report.
    pub fn line(&self) -> Excerpt {
        self.line
    }

    /// The file that `FILE=` names.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// The value of a `KEY=VALUE` such as `NAME`, in any letter case. That of a word alone is empty.
    pub fn option(&self, key: &str) -> Option<&str> {
        self.options().find(|(own, ..)| own.eq_ignore_ascii_case(key)).map(|(_, value, _)| value)
    }

    /// Every key with its value and its place, `FILE` too.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str, Excerpt)> {
        self.options.iter().map(|it| (it.key.as_str(), it.value.as_str(), Excerpt(it.place)))
    }
}
