//! What ran of the user's own code, by class and as LCOV.

use super::Session;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use usc_format::package::{FileId, Line};
use usc_runtime::inspect::{FunctionCounts, counts};

/// What the VMs of a session have run of the packages that it [measures](crate::Program::measure_coverage).
#[derive(Debug)]
pub struct Coverage {
    classes: Vec<ClassCoverage>,
    /// By path.
    files: BTreeMap<String, Record>,
}

/// How much of one class has run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassCoverage {
    /// `Package.Class`.
    pub class: String,
    /// Whether it extends `TestCase`.
    pub is_test: bool,
    /// The lines that have code, in its own file and in those that it includes.
    pub lines: Tally,
    /// The functions and the states that have code.
    pub functions: Tally,
    /// Two for each condition.
    pub branches: Tally,
}

/// How many of some things have run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that ran at least once.
    pub hit: usize,
    /// All of them.
    pub found: usize,
}

impl Tally {
    fn of(counts: impl Iterator<Item = u64>) -> Tally {
        counts.map(|count| Tally { hit: usize::from(count > 0), found: 1 }).sum()
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(parts: I) -> Tally {
        parts.fold(Tally::default(), |sum, part| Tally { hit: sum.hit + part.hit, found: sum.found + part.found })
    }
}

impl Session {
    /// The counts so far, of all the session's VMs together.
    pub fn coverage(&self) -> Coverage {
        let package = self.package();
        let mut by_file = HashMap::<FileId, Record>::new();
        let mut by_class = HashMap::<_, HashMap<FileId, Record>>::new();
        for counts in counts(&self.program) {
            let function = &package[counts.function];
            let Some(&first) = function.body.lines.first() else { continue };
            let names = (package.function_path(counts.function), &package[function.name]);
            add_function(&mut by_file, &counts, first, &names);
            add_function(by_class.entry(function.class).or_default(), &counts, first, &names);
        }
        let tests = self.descendants_of("Testing.TestCase");
        let mut classes = Vec::from_iter(by_class.into_iter().map(|(class, records)| ClassCoverage {
            class: self.path_of(class),
            is_test: tests.contains(&class),
            lines: records.values().map(Record::lines).sum(),
            functions: records.values().map(Record::functions).sum(),
            branches: records.values().map(Record::branches).sum(),
        }));
        classes.sort_by_cached_key(|it| it.class.to_lowercase());
        let files =
            by_file.into_iter().filter_map(|(file, record)| Some((self.path_for_lcov(&package[file])?, record)));
        Coverage { classes, files: files.collect() }
    }

    /// A built package has only the paths that it was built from. A workbook's sheet has no file to show lines of.
    fn path_for_lcov(&self, file: &str) -> Option<String> {
        match self.sources.path_of(file) {
            Some(path) => Some(path.to_string_lossy().into_owned()),
            None => (!self.sources.has_package_of(file)).then(|| file.to_owned()),
        }
    }
}

impl Coverage {
    /// Each class that has code, in order of name.
    pub fn classes(&self) -> &[ClassCoverage] {
        &self.classes
    }

    /// The text of an LCOV tracefile.
    pub fn lcov(&self) -> String {
        self.files.iter().map(|(path, record)| format!("TN:\nSF:{path}\n{record}end_of_record\n")).collect()
    }
}

/// The counts of one file. Each key starts with a line.
#[derive(Debug, Default)]
struct Record {
    lines: BTreeMap<u32, u64>,
    /// By path.
    functions: BTreeMap<(u32, String), u64>,
    /// By their place among the line's conditions in one function, and by that function's name. So the copies that
    /// several classes have of an included function add up.
    conditions: BTreeMap<(u32, String, usize), [u64; 2]>,
}

fn add_function(records: &mut HashMap<FileId, Record>, counts: &FunctionCounts, first: Line, names: &(String, &str)) {
    let (path, name) = names;
    *records.entry(first.file).or_default().functions.entry((first.number, path.clone())).or_default() += counts.calls;

    // A line has run as often as the part of it that ran most.
    let mut most = HashMap::<_, u64>::new();
    for &(line, runs) in &counts.lines {
        let count = most.entry((line.file, line.number)).or_default();
        *count = runs.max(*count);
    }
    for ((file, number), runs) in most {
        *records.entry(file).or_default().lines.entry(number).or_default() += runs;
    }

    let mut seen = HashMap::<_, usize>::new();
    for &(line, [held, failed]) in &counts.conditions {
        let place = seen.entry((line.file, line.number)).or_default();
        let conditions = &mut records.entry(line.file).or_default().conditions;
        let sums = conditions.entry((line.number, name.to_string(), *place)).or_default();
        *sums = [sums[0] + held, sums[1] + failed];
        *place += 1;
    }
}

impl Record {
    fn lines(&self) -> Tally {
        Tally::of(self.lines.values().copied())
    }

    fn functions(&self) -> Tally {
        Tally::of(self.functions.values().copied())
    }

    fn branches(&self) -> Tally {
        Tally::of(self.conditions.values().flatten().copied())
    }

    fn write_functions(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // LCOV knows a function by its name alone, and operators share theirs.
        let mut taken = HashSet::new();
        let mut calls = String::new();
        for ((line, path), count) in &self.functions {
            let name = if taken.insert(path) { path.clone() } else { format!("{path} (line {line})") };
            writeln!(f, "FN:{line},{name}")?;
            calls += &format!("FNDA:{count},{name}\n");
        }
        let Tally { hit, found } = self.functions();
        writeln!(f, "{calls}FNF:{found}\nFNH:{hit}")
    }

    fn write_branches(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let conditions = Vec::from_iter(&self.conditions);
        for on_line in conditions.chunk_by(|(one, _), (other, _)| one.0 == other.0) {
            for (block, ((line, ..), outcomes)) in on_line.iter().enumerate() {
                let has_run = self.lines.get(line).is_some_and(|&runs| runs > 0);
                for (branch, count) in outcomes.iter().enumerate() {
                    let taken = if has_run { count.to_string() } else { "-".to_owned() };
                    writeln!(f, "BRDA:{line},{block},{branch},{taken}")?;
                }
            }
        }
        let Tally { hit, found } = self.branches();
        writeln!(f, "BRF:{found}\nBRH:{hit}")
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_functions(f)?;
        self.write_branches(f)?;
        for (line, runs) in &self.lines {
            writeln!(f, "DA:{line},{runs}")?;
        }
        let Tally { hit, found } = self.lines();
        writeln!(f, "LF:{found}\nLH:{hit}")
    }
}
