//! The program that is debugged, and the way between its bytecode and its files.

use crate::Outcome;
use crate::client::Client;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use usc_compiler::editor::{self, Analysis};
use usc_driver::{Driver, FileKind, FileSystem};
use usc_format::package::{FileId, FunctionId, Line, PackageTables};
use usc_runtime::Program;
use usc_runtime::debug::{CodePlace, points_of};

/// One of the files in the package's table.
#[derive(Default)]
struct File {
    /// The full one, as the user would write it.
    path: Option<PathBuf>,
    /// What the compiler calls it.
    shown_path: Option<String>,
    /// For one that is on no disk, such as a class of the library.
    text: Option<Arc<str>>,
    is_built_in: bool,
}

pub struct Target {
    pub program: Program,
    /// The program's declarations, for watch expressions.
    pub analysis: Outcome<editor::Program>,
    files: Vec<File>,
    disk: Arc<dyn FileSystem>,
    /// Whether a step stops in each function. It goes through the library's.
    is_own: Vec<bool>,
}

/// Why a breakpoint has no place.
const NOT_IN_PROGRAM: &str = "This file has no code in the program.";
const NO_CODE: &str = "No code runs at this line, or after it in its function.";

impl Target {
    /// Without an analysis of the sources, the declarations come from the package, if it was built with them.
    pub fn new(program: Program, analysis: Option<Analysis>, driver: &Driver) -> Target {
        let (package, disk) = (program.package(), driver.files.clone());
        let analysis = analysis.or_else(|| {
            let mut options = usc_compiler::Options::default();
            options.constants = driver.registry.constants().clone();
            Analysis::new(Vec::new(), Some(&package.clone().into_package()), options).ok()
        });
        let analysis = analysis.map(|analysis| analysis.program().clone());
        let known = analysis.iter().flat_map(editor::Program::source_files);
        let known: HashMap<_, _> = known.map(|file| (file.key.clone(), file)).collect();
        let file = |key: &String| {
            let is_of_library = usc_stdlib::SOURCES.iter().any(|it| *key == format!("{}/{}", it.package, it.path));
            let Some(source) = known.get(key) else { return File { is_built_in: is_of_library, ..File::default() } };
            let is_on_disk =
                !source.is_built_in && disk.kind(source.shown_path.as_ref()).is_ok_and(|it| it == FileKind::File);
            File {
                path: is_on_disk
                    .then(|| std::path::absolute(source.shown_path).ok())
                    .flatten()
                    .map(|it| tidy(&it, &*disk)),
                shown_path: source.text.map(|_| source.shown_path.to_owned()),
                text: source.text.cloned(),
                is_built_in: source.is_built_in,
            }
        };
        let files = Vec::from_iter(package.files.iter().map(file));
        let is_own = |id| package[id as FunctionId].body.lines.iter().any(|line| !files[line.file.index()].is_built_in);
        let is_own = package.function_ids().map(is_own).collect();
        drop(known);
        let analysis = analysis.ok_or_else(|| "expressions need the program's sources, in `paths`".to_owned());
        Target { program, analysis, files, disk, is_own }
    }

    pub fn package(&self) -> &PackageTables {
        self.program.package()
    }

    #[inline]
    pub fn is_own(&self, function: FunctionId) -> bool {
        self.is_own[function.index()]
    }

    pub fn line_at(&self, (function, offset): CodePlace) -> Option<Line> {
        self.package()[function].body.line_at(offset)
    }

    /// Such as `Door.uc:12`.
    pub fn place_text(&self, place: CodePlace) -> Option<String> {
        let line = self.line_at(place)?;
        Some(format!("{}:{}", file_name(&self.package()[line.file]), line.number))
    }

    /// The full paths of the files that are on a disk, by the names that errors have for them.
    pub fn paths(&self) -> HashMap<String, PathBuf> {
        let pairs = self.package().files.iter().zip(&self.files);
        pairs.filter_map(|(key, file)| Some((key.clone(), file.path.clone()?))).collect()
    }

    /// The protocol's `Source`.
    pub fn source(&self, client: &Client, id: FileId) -> Value {
        let (file, key) = (&self.files[id.index()], &self.package()[id]);
        match (&file.path, &file.text) {
            (Some(path), _) => client.source(path),
            (None, Some(_)) => json!({
                "name": file_name(key),
                "sourceReference": id.0 + 1,
                "origin": if file.is_built_in { "the standard library" } else { "a compiled package" },
            }),
            (None, None) => json!({ "name": file_name(key), "presentationHint": "deemphasize" }),
        }
    }

    pub fn text(&self, reference: u64) -> Option<&str> {
        self.files.get(usize::try_from(reference).ok()?.checked_sub(1)?)?.text.as_deref()
    }

    /// The files that the editor's source stands for. An include is listed once for each mod that has it.
    fn files_of(&mut self, source: &SourceName) -> Vec<FileId> {
        let path = match source {
            SourceName::Reference(reference) => {
                return Vec::from_iter(self.text(*reference).map(|_| FileId(*reference as u32 - 1)));
            }
            SourceName::Path(path) => path,
        };
        let real = self.disk.absolute(path);
        let matching = |target: &Target| {
            let is_it = |own: &PathBuf| {
                own.file_name().zip(real.file_name()).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
                    && target.disk.absolute(own) == real
            };
            let ids = (0..).map(FileId).zip(&target.files);
            Vec::from_iter(ids.filter(|(_, file)| file.path.as_ref().is_some_and(is_it)).map(|(id, _)| id))
        };
        let mut found = matching(self);
        if found.is_empty() {
            self.learn_folder(path);
            found = matching(self);
        }
        // The editor gets back the spelling that it knows the file by.
        for id in found.iter().filter(|_| path.is_absolute()) {
            self.files[id.index()].path = Some(path.clone());
        }
        found
    }

    /// A built package has only paths such as `Doors/Classes/Door.uc`. One file shows where its neighbours are.
    fn learn_folder(&mut self, path: &Path) {
        let package = self.program.package();
        let lacks_path = |file: &File| file.path.is_none() && !file.is_built_in;
        let mut unknown = package.files.iter().zip(&self.files).filter(|(_, file)| lacks_path(file));
        let Some((key, _)) = unknown.find(|(key, _)| path.ends_with(key)) else { return };
        let Some(folder) = path.ancestors().nth(Path::new(key).components().count()) else { return };
        for (key, file) in package.files.iter().zip(&mut self.files).filter(|(_, file)| lacks_path(file)) {
            file.path = Some(folder.join(key)).filter(|path| self.disk.kind(path).is_ok());
        }
    }

    /// The lines of a file at which a breakpoint can be.
    pub fn lines_of(&mut self, source: &SourceName) -> Lines {
        let files = self.files_of(source);
        let package = self.package();
        let mut lines = Lines { points: BTreeMap::new(), bodies: None };
        for id in package.function_ids().filter(|&id| package[id].body.lines.iter().any(|it| files.contains(&it.file)))
        {
            for offset in points_of(&self.program, id) {
                if let Some(line) = self.line_at((id, offset)).filter(|line| files.contains(&line.file)) {
                    lines.points.entry(line.number).or_default().push((id, offset));
                }
            }
        }
        let shown_path = files.first().and_then(|id| self.files[id.index()].shown_path.as_deref());
        lines.bodies = shown_path.and_then(|path| self.analysis.as_ref().ok()?.lines_of_bodies(path));
        lines
    }

    /// The line of the statement that goes on over this one, if there is such a statement.
    pub fn start_of_statement(&self, lines: &Lines, line: u32) -> Option<u32> {
        let (&start, points) = lines.points.range(..line).next_back()?;
        let runs_over = |&(function, offset): &CodePlace| {
            let later = self.package()[function].body.lines.iter().filter(|it| it.offset >= offset);
            later
                .map(|it| it.number)
                .take_while(|number| *number == start || !lines.points.contains_key(number))
                .any(|it| it == line)
        };
        points.iter().any(runs_over).then_some(start)
    }
}

/// What the editor calls a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SourceName {
    Path(PathBuf),
    Reference(u64),
}

impl SourceName {
    pub fn read(source: &Value) -> Outcome<SourceName> {
        match (source["sourceReference"].as_u64(), source["path"].as_str()) {
            (Some(reference @ 1..), _) => Ok(SourceName::Reference(reference)),
            (_, Some(path)) => Ok(SourceName::Path(Client::read_path(path))),
            _ => Err("the source has neither a `path` nor a `sourceReference`".to_owned()),
        }
    }
}

pub struct Lines {
    pub points: BTreeMap<u32, Vec<CodePlace>>,
    /// Absent unless the file is a class whose text is known.
    bodies: Option<Vec<std::ops::RangeInclusive<u32>>>,
}

impl Lines {
    /// The line to which a breakpoint moves: the next with code, but never one of another function.
    pub fn nearest(&self, line: u32) -> Outcome<u32> {
        let next = self.points.range(line..).next().map(|(&next, _)| next);
        let is_together = |next: &u32| {
            let Some(bodies) = self.bodies.as_ref().filter(|_| *next != line) else { return true };
            let innermost = |line: &u32| bodies.iter().position(|body| body.contains(line));
            innermost(&line).is_some() && innermost(&line) == innermost(next)
        };
        next.filter(is_together).ok_or_else(|| if self.points.is_empty() { NOT_IN_PROGRAM } else { NO_CODE }.to_owned())
    }
}

fn file_name(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

/// Links stay as the user wrote them, unless a `..` has to be resolved.
fn tidy(path: &Path, disk: &dyn FileSystem) -> PathBuf {
    if path.components().any(|part| part == std::path::Component::ParentDir) {
        disk.absolute(path)
    } else {
        path.to_owned()
    }
}
