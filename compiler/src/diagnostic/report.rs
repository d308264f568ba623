//! A finished diagnostic, and its forms as text.

use super::codes::{Code, Severity};
use super::problem::Problem;
use super::wording::{did_you_mean, suggestion_in};
use crate::source::{FileSpan, Source, Span, cell_name, scan};
use ariadne::{Color, Config, Label, Report, ReportKind};
use std::fmt;
use std::sync::Arc;

/// Quoting a longer line for each of its errors would help nobody, and make the output grow with its square.
const LONGEST_QUOTED_LINE: usize = 2000;

/// Ariadne walks all the lines between two labels, so a note that lies further off is quoted on its own.
const MOST_LINES_APART: u32 = 200;

/// A stretch of a source file.
#[derive(Clone, Debug)]
pub struct Location {
    source: Arc<Source>,
    span: Span,
}

impl Location {
    pub(crate) fn new(sources: &[Arc<Source>], FileSpan { file, span }: FileSpan) -> Location {
        // An importer can give any range.
        let text = &sources[file].text;
        let start = text.floor_char_boundary(span.start as usize);
        let span = Span::new(start..text.ceil_char_boundary(span.end as usize).max(start));
        Location { source: Arc::clone(&sources[file]), span }
    }

    /// The text of the whole file, and the bytes of it that are meant.
    #[doc(hidden)]
    pub fn in_text(&self) -> (&Arc<str>, std::ops::Range<usize>) {
        (&self.source.text, self.span.range())
    }

    /// The file's path, as it is to be shown.
    pub fn path(&self) -> &str {
        self.source.shown_path()
    }

    /// The script package that the file is in.
    pub fn package(&self) -> &str {
        &self.source.package
    }

    /// The line and column of the first character. Both count from 1, and columns count characters.
    ///
    /// In a spreadsheet they are the row and the column of the cell.
    pub fn start(&self) -> (u32, u32) {
        self.position(self.span.start)
    }

    /// The line and column just after the last character.
    pub fn end(&self) -> (u32, u32) {
        self.position(self.span.end)
    }

    /// The name of the sheet, in a workbook.
    pub fn sheet(&self) -> Option<&str> {
        self.source.cells.as_ref()?.sheet.as_deref()
    }

    /// Such as `cell B4 of Harbour`, in a spreadsheet.
    #[doc(hidden)]
    pub fn cell(&self) -> Option<String> {
        let (row, column) = self.source.cells.as_ref().map(|_| self.start())?;
        Some(format!("cell {}{}", cell_name(row, column), self.sheet().map_or(String::new(), |it| format!(" of {it}"))))
    }

    fn position(&self, offset: u32) -> (u32, u32) {
        let column = self.source.cells.as_ref().map_or_else(|| self.source.column(offset), |it| it.column_at(offset));
        (self.source.line(offset), column)
    }

    fn can_be_quoted(&self) -> bool {
        [self.span.start, self.span.end].iter().all(|&at| self.source.line_around(at).len() <= LONGEST_QUOTED_LINE)
    }

    /// Ariadne heads each file with a column of characters. For a sheet, this gives that heading and a better one.
    fn headings(&self) -> Option<(String, String)> {
        let (cell, (row, column), path) = (self.cell()?, self.start(), self.path());
        let better = format!(" {path}:{row}:{column}, {cell} ");
        Some((format!(" {path}:{row}:{} ", self.source.column(self.span.start)), better))
    }
}

/// An error or a warning. It displays as one line: `path:line:column: error[code]: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: Code,
    severity: Severity,
    location: Option<Location>,
    message: String,
    help: Option<String>,
    notes: Vec<(Location, String)>,
}

impl Diagnostic {
    pub(crate) fn new(problem: Problem, severity: Severity, sources: &[Arc<Source>]) -> Diagnostic {
        let locate = |place| Location::new(sources, place);
        Diagnostic {
            code: problem.code,
            severity,
            location: problem.place.map(locate),
            message: problem.message,
            help: problem.help,
            notes: problem.notes.into_iter().map(|(place, note)| (locate(place), note)).collect(),
        }
    }

    /// The kind of problem.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Whether it stops the build.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Where the programmer typed the cause, unless it lies in the options.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// What was found and what was needed.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to try.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The misspelt word, and the name that the help suggests for it.
    #[doc(hidden)]
    pub fn correction(&self) -> Option<(Location, &str)> {
        let (Location { source, span }, meant) = (self.location.as_ref()?, suggestion_in(self.help()?)?);
        // The offsets in a sheet are not those of its file.
        let words = scan::words(&source.text[span.range()]).filter(|_| source.cells.is_none());
        let (at, word) = words.filter(|(_, word)| did_you_mean(word, [meant]).is_some()).last()?;
        let start = span.start as usize + at;
        Some((Location { source: Arc::clone(source), span: Span::new(start..start + word.len()) }, meant))
    }

    /// Other places that bear on it, such as an earlier declaration or the macro it came through.
    pub fn notes(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.notes.iter().map(|(location, note)| (location, note.as_str()))
    }

    /// The form for people: several lines that show the source, with terminal colours if asked.
    pub fn render(&self, colour: bool) -> String {
        let location = self.location.as_ref().filter(|at| at.can_be_quoted());
        location.and_then(|at| self.render_at(at, colour)).unwrap_or_else(|| format!("{self}\n"))
    }

    fn render_at(&self, location: &Location, colour: bool) -> Option<String> {
        let heading = format!("{}[{}]", self.severity, self.code);
        let tint = if self.severity == Severity::Error { Color::Red } else { Color::Yellow };
        let mut files = Files(Vec::new());
        let span = files.span(location);
        let mut report = Report::build(ReportKind::Custom(&heading, tint), span.clone())
            .with_config(Config::new().with_color(colour))
            .with_message(&self.message);
        let mut labels = vec![(span, self.code.label(), tint)];
        let notes = self.notes().filter(|(location, _)| location.can_be_quoted());
        labels.extend(notes.map(|(location, note)| (files.span(location), note, Color::Blue)));
        labels.sort_by_key(|((file, range), ..)| (*file, range.start));
        for (order, (span, text, tint)) in (0..).zip(labels) {
            report.add_label(Label::new(span).with_message(text).with_color(tint).with_order(order));
        }
        if let Some(help) = &self.help {
            report.set_help(help);
        }
        let mut bytes = Vec::new();
        report.finish().write(files, &mut bytes).ok()?;
        let mut text = String::from_utf8(bytes).ok()?;
        let locations = [location].into_iter().chain(self.notes().map(|(location, _)| location));
        for (heading, better) in locations.filter_map(Location::headings) {
            text = text.replacen(&heading, &better, 1);
        }
        let mut lines = text.lines().map(str::trim_end);
        // Ariadne colours a heading of our own even when colour is off.
        let first = lines.next().filter(|_| colour).map_or(format!("{heading}: {}", self.message), str::to_owned);
        Some(lines.fold(first + "\n", |text, line| text + line + "\n"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            let (line, column) = location.start();
            write!(f, "{}:{line}:{column}: ", location.path())?;
        }
        write!(f, "{}[{}]: ", self.severity, self.code)?;
        self.location.iter().filter_map(Location::sheet).try_for_each(|sheet| write!(f, "in the sheet `{sheet}`, "))?;
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// The first place in each part of a file that one report shows.
struct Files<'a>(Vec<&'a Location>);

impl<'a> Files<'a> {
    /// In characters: given bytes, ariadne misplaces the heading of a second file, or panics.
    fn span(&mut self, location: &'a Location) -> (usize, std::ops::Range<usize>) {
        let line = |it: &Location| it.source.line(it.span.start);
        let is_near = |known: &&Location| {
            Arc::ptr_eq(&known.source, &location.source) && line(known).abs_diff(line(location)) <= MOST_LINES_APART
        };
        let index = self.0.iter().position(is_near).unwrap_or_else(|| {
            self.0.push(location);
            self.0.len() - 1
        });
        let source = &*location.source;
        let range = location.span.range();
        let characters = |at: usize| match lines_of(source).get_byte_line(at) {
            Some((line, _, column)) => line.offset() + source.text[at - column..at].chars().count(),
            None => 0,
        };
        (index, characters(range.start)..characters(range.end))
    }
}

fn lines_of(source: &Source) -> &ariadne::Source<Arc<str>> {
    source.rendered.get_or_init(|| Arc::clone(&source.text).into())
}

impl ariadne::Cache<usize> for Files<'_> {
    type Storage = Arc<str>;

    fn fetch(&mut self, index: &usize) -> Result<&ariadne::Source<Arc<str>>, impl fmt::Debug> {
        Ok::<_, ()>(lines_of(&self.0[*index].source))
    }

    fn display<'b>(&self, index: &'b usize) -> Option<impl fmt::Display + 'b> {
        Some(self.0[*index].path().to_owned())
    }
}
