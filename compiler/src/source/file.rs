//! One file that a compilation reads.

use super::lines::LineIndex;
use super::sheet::Cells;
use super::span::FileSpan;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Whose code a file is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The code being worked on.
    #[default]
    Project,
    /// Code that the project builds on. Its warnings are not reported, and an error in one of its functions is a warning.
    Dependency,
    /// The standard library: a dependency that is UE3 whatever the project's dialect.
    BuiltIn,
}

/// Where a class's text comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "unreal"), expect(dead_code, reason = "only the engines' packages give the others"))]
pub(crate) enum Provenance {
    Written,
    /// The engine's compiler put it into a package, with its macros expanded. The package has the defaults.
    Embedded,
    /// It was made from a package's declarations, for other classes to be checked against.
    Declarations,
    /// As the last, for a package that has no source. Its code is assertions that fail.
    Stripped,
}

/// What a file is to the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A class or an include.
    Whole,
    /// An importer's additions to the class in this file.
    MembersOf(usize),
    /// What an importer read. It is no code, and is only there to be pointed to.
    Document,
}

/// What an importer made its code from, from the offset `start` up to the next origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub start: u32,
    pub from: FileSpan,
    /// Whether the bytes correspond one to one.
    pub is_copy: bool,
}

/// One file. A `.uc` file is a class, and any other is there to be included.
pub struct Source {
    pub(crate) package: String,
    pub(crate) path: String,
    /// Where the file's name starts in its path. Each edit looks at the names of all files.
    name_start: usize,
    pub(crate) text: Arc<str>,
    pub(crate) role: Role,
    /// Whether this stands in for a class that has no source.
    pub(crate) is_generated: bool,
    /// If this comes from the interface of a game or of another mod: which one, counted from the game.
    pub(crate) imported_from: Option<usize>,
    pub(crate) provenance: Provenance,
    pub(crate) part: Part,
    /// Empty unless an importer wrote the text.
    pub(crate) origins: Vec<Origin>,
    /// Present if this is a spreadsheet's sheet.
    pub(crate) cells: Option<Cells>,
    shown_path: String,
    lines: OnceLock<LineIndex>,
    /// The characters before each stretch of the text, so that a column costs the same on a line of any length.
    characters: OnceLock<Vec<u32>>,
    pub(crate) rendered: OnceLock<ariadne::Source<Arc<str>>>,
}

impl Source {
    /// A file of the script package `package`. Its `path`, such as `Classes/Door.uc`, starts in that package's folder.
    pub fn new(package: &str, path: &str, text: &str) -> Source {
        Source::verbatim(package, path, text.strip_prefix('\u{FEFF}').unwrap_or(text), Part::Whole)
    }

    /// Every offset in `text` stays as it is.
    pub(crate) fn verbatim(package: &str, path: &str, text: &str, part: Part) -> Source {
        let path = path.replace('\\', "/");
        Source {
            shown_path: format!("{package}/{path}"),
            package: package.to_owned(),
            name_start: path.rfind('/').map_or(0, |slash| slash + 1),
            path,
            text: with_line_feeds(text).into(),
            role: Role::Project,
            is_generated: false,
            imported_from: None,
            provenance: Provenance::Written,
            part,
            origins: Vec::new(),
            cells: None,
            lines: OnceLock::new(),
            characters: OnceLock::new(),
            rendered: OnceLock::new(),
        }
    }

    /// Sets the path that diagnostics give, which is otherwise `package/path`. It never reaches the built package.
    pub fn shown_as(mut self, path: &str) -> Source {
        self.shown_path = path.to_owned();
        self
    }

    /// Sets whose code this is.
    pub fn with_role(mut self, role: Role) -> Source {
        self.role = role;
        self
    }

    /// Whether it has one of the built-in classes of assets, which yield to a game's own of the same name.
    pub(crate) fn is_of_importers(&self) -> bool {
        self.role == Role::BuiltIn && self.package == usc_format::Asset::PACKAGE
    }

    /// The same file after an edit. Every offset in `text` stays as it is.
    pub(crate) fn with_text(&self, text: &str) -> Source {
        Source::verbatim(&self.package, &self.path, text, self.part).shown_as(&self.shown_path).with_role(self.role)
    }

    pub(crate) fn shown_path(&self) -> &str {
        &self.shown_path
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.path[self.name_start..]
    }

    /// The class that the file's name promises, unless this is an include.
    pub(crate) fn class_name(&self) -> Option<&str> {
        let (stem, extension) = self.file_name().rsplit_once('.')?;
        (self.part == Part::Whole && extension.eq_ignore_ascii_case("uc")).then_some(stem)
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// Counted from 1.
    pub(crate) fn line(&self, offset: u32) -> u32 {
        self.lines().line_at(offset as usize) as u32 + 1
    }

    /// Counted in characters, from 1.
    pub(crate) fn column(&self, offset: u32) -> u32 {
        self.characters_before(offset as usize) - self.characters_before(self.line_around(offset).start) + 1
    }

    /// With its end.
    pub(crate) fn line_around(&self, offset: u32) -> Range<usize> {
        self.lines().bytes_of(self.lines().line_at(offset as usize))
    }

    fn characters_before(&self, offset: usize) -> u32 {
        const STRETCH: usize = 256;
        let count = |bytes: &[u8]| bytes.iter().map(|byte| u32::from(!matches!(byte, 0x80..=0xBF))).sum::<u32>();
        let bytes = self.text.as_bytes();
        let offset = offset.min(self.text.len());
        let before_stretches = self.characters.get_or_init(|| {
            let sums = bytes.chunks(STRETCH).scan(0, |sum, stretch| {
                *sum += count(stretch);
                Some(*sum)
            });
            std::iter::once(0).chain(sums).collect()
        });
        before_stretches[offset / STRETCH] + count(&bytes[offset - offset % STRETCH..offset])
    }
}

/// Makes a line feed of each lone carriage return, so that the passes need look for no other end. Those that lead up to one stay.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let is_alone = |&at: &usize| !matches!(text.as_bytes()[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    let mut changed = Cow::Borrowed(text);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()).filter(is_alone) {
        changed.to_mut().replace_range(at..=at, "\n");
    }
    changed
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({})", self.shown_path)
    }
}
