//! Takes each class file from its text to its syntax tree.

use crate::diagnostic::{Code, Problem};
use crate::dialect::{Dialect, Feature};
use crate::lexer::{TokenKind, lex};
use crate::limits::MAX_FILE_BYTES;
use crate::options::Options;
use crate::parser::{OperatorSymbols, parse};
use crate::preprocess::{Mapped, Preprocessor};
use crate::source::{Part, Place, Role, Source, Span};
use crate::symbol::{Interner, Symbols};
use crate::syntax::{Constant, ConstantId, File};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A parsed class file.
pub struct Unit<'a> {
    pub file: usize,
    pub source: &'a Source,
    pub dialect: Dialect,
    pub text: Mapped<'a>,
    pub tree: File,
    /// Whether a macro, an include or some text was unreadable, and so may have declared anything.
    pub has_holes: bool,
    /// Whether the program has a game's own `Core`, and so may do what only the game's compiler lets through.
    pub is_lenient: bool,
    constants: Vec<Constant>,
}

impl Unit<'_> {
    fn parse(
        &mut self,
        interner: &mut Interner<'_>,
        operators: &OperatorSymbols,
        options: &Options,
        problems: &mut Vec<Problem>,
    ) {
        let mut lexed = lex(&self.text, self.dialect, &options.constants, interner, problems);
        for problem in problems.iter_mut().filter(|problem| problem.code == Code::Tolerated) {
            problem.code = self.unless_tolerated(Code::BadToken);
        }
        self.has_holes |= lexed.tokens.last().is_some_and(|token| token.kind == TokenKind::Invalid);
        if !(self.has_holes && lexed.tokens.is_empty()) {
            self.tree = parse(&self.text, &mut lexed, self.dialect, operators, problems);
        }
        self.constants = lexed.constants;
        options.progress.step();
    }

    pub fn spelling(&self, span: Span) -> &str {
        &self.text.text()[span.range()]
    }

    pub fn constant(&self, id: ConstantId) -> &Constant {
        &self.constants[id.0 as usize]
    }

    pub fn problem(&self, code: Code, span: Span, message: impl Into<String>) -> Problem {
        self.text.problem(code, span, message)
    }

    /// The code for breaking a rule of the language that shipped games break too.
    pub fn unless_tolerated(&self, error: Code) -> Code {
        if self.is_lenient { Code::Tolerated } else { error }
    }

    /// The error for using a feature, if the file's dialect lacks it.
    pub fn lacks(&self, feature: Feature, span: Span) -> Option<Problem> {
        self.dialect.lacks(feature).map(|(message, hint)| self.problem(Code::WrongDialect, span, message).help(hint))
    }
}

/// Parses every class, in parallel. The units are in the order of the sources.
pub fn parse_all<'a>(
    sources: &'a [Arc<Source>],
    options: &Options,
    problems: &mut Vec<Problem>,
) -> (Vec<Unit<'a>>, Symbols) {
    let preprocessor = Preprocessor::new(sources, problems);
    let symbols = Mutex::new(Symbols::default());
    let classes = sources.par_iter().enumerate().filter(|(_, source)| source.class_name().is_some());
    let mut additions = FxHashMap::<usize, Vec<usize>>::default();
    for (file, source) in sources.iter().enumerate() {
        if let Part::MembersOf(class) = source.part {
            additions.entry(class).or_default().push(file);
        }
    }
    let additions_to = |file| additions.get(&file).map_or(&[][..], Vec::as_slice);
    let is_lenient = sources.iter().any(|source| is_root_of_a_game(source));
    let mut units: Vec<_> = classes
        .map(|(file, _)| expand(file, additions_to(file), sources, is_lenient, &preprocessor, options))
        .collect();

    // The few files that may declare operators are lexed twice, so that no file's tokens outlive its parse.
    let declarers = units.par_iter().filter(|(unit, _)| OperatorSymbols::may_be_declared_in(unit.text.text()));
    let lex_early = |unit: &Unit<'_>| {
        lex(&unit.text, unit.dialect, &options.constants, &mut Interner::new(&symbols), &mut Vec::new())
    };
    let mut operators = OperatorSymbols::default();
    for lexed in declarers.map(|(unit, _)| lex_early(unit)).collect::<Vec<_>>() {
        operators.add(&lexed.tokens);
    }

    // An interner is quick once it has seen the common words, so each one gets a long run of files.
    let run_length = units.len().div_ceil(2 * rayon::current_num_threads()).max(1);
    units.par_chunks_mut(run_length).for_each(|run| {
        let mut interner = Interner::new(&symbols);
        run.iter_mut().for_each(|(unit, problems)| unit.parse(&mut interner, &operators, options, problems));
    });
    problems.extend(units.iter_mut().flat_map(|(_, problems)| problems.drain(..)));
    (units.into_iter().map(|(unit, _)| unit).collect(), symbols.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn is_root_of_a_game(source: &Source) -> bool {
    let is_root = source.class_name().is_some_and(|name| name.eq_ignore_ascii_case("Object"));
    is_root && source.package.eq_ignore_ascii_case("Core") && source.role != Role::BuiltIn
}

/// A unit that has its text but no tree yet.
fn expand<'a>(
    file: usize,
    additions: &[usize],
    sources: &'a [Arc<Source>],
    is_lenient: bool,
    preprocessor: &Preprocessor<'a>,
    options: &Options,
) -> (Unit<'a>, Vec<Problem>) {
    let source = &*sources[file];
    let dialect = if source.role == Role::BuiltIn { Dialect::Ue3 } else { options.dialect };
    let mut problems = Vec::new();
    let added_bytes: usize = additions.iter().map(|&addition| sources[addition].text.len()).sum();
    let text = if source.text.len() + added_bytes > MAX_FILE_BYTES {
        let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        problems.push(Problem::new(Code::LimitExceeded, Place { file, span: Span::default() }, message));
        None
    } else if dialect.has(Feature::Preprocessor) && source.imported_from.is_none() {
        preprocessor.run(file, additions, &mut problems)
    } else {
        let mut text = Mapped::unchanged(file, &source.text);
        additions.iter().for_each(|&addition| text.append_file(addition, &sources[addition].text));
        Some(text)
    };
    let text = text.unwrap_or_else(|| Mapped::unchanged(file, ""));
    let has_holes = problems.iter().any(|problem| matches!(problem.code, Code::MissingInclude | Code::LimitExceeded));
    options.progress.step();
    (
        Unit { file, source, dialect, text, tree: File::default(), has_holes, is_lenient, constants: Vec::new() },
        problems,
    )
}
