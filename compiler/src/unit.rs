//! Takes each class file from its text to its syntax tree.

use crate::diagnostic::{Code, Problem};
use crate::dialect::{Dialect, Feature};
use crate::lexer::{Lexed, TokenKind, lex};
use crate::limits::MAX_FILE_BYTES;
use crate::options::Options;
use crate::parser::{OperatorSymbols, parse};
use crate::preprocess::{Mapped, Preprocessor};
use crate::source::{Place, Role, Source, Span};
use crate::symbol::{Interner, Symbols};
use crate::syntax::{Constant, ConstantId, File};
use rayon::prelude::*;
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
    constants: Vec<Constant>,
}

impl Unit<'_> {
    pub fn spelling(&self, span: Span) -> &str {
        &self.text.text()[span.range()]
    }

    pub fn constant(&self, id: ConstantId) -> &Constant {
        &self.constants[id.0 as usize]
    }

    pub fn problem(&self, code: Code, span: Span, message: impl Into<String>) -> Problem {
        self.text.problem(code, span, message)
    }

    /// The error for using a feature, if the file's dialect lacks it.
    pub fn lacks(&self, feature: Feature, span: Span) -> Option<Problem> {
        self.dialect.lacks(feature).map(|(message, hint)| self.problem(Code::WrongDialect, span, message).help(hint))
    }
}

/// A unit that has tokens but no tree yet.
struct Scanned<'a> {
    unit: Unit<'a>,
    lexed: Lexed,
    problems: Vec<Problem>,
}

/// Parses every class, in parallel. The units are in the order of the sources.
pub fn parse_all<'a>(
    sources: &'a [Arc<Source>],
    options: &Options,
    problems: &mut Vec<Problem>,
) -> (Vec<Unit<'a>>, Symbols) {
    let preprocessor = Preprocessor::new(sources, problems);
    let symbols = Mutex::new(Symbols::default());
    let classes: Vec<usize> = (0..sources.len()).filter(|&file| sources[file].class_name().is_some()).collect();
    // An interner is quick once it has seen the common words, so each one gets a long run of files.
    let run_length = classes.len().div_ceil(2 * rayon::current_num_threads()).max(1);
    let scanned: Vec<Scanned<'a>> = classes
        .par_chunks(run_length)
        .flat_map_iter(|files| {
            let (mut interner, preprocessor) = (Interner::new(&symbols), &preprocessor);
            files.iter().map(move |&file| scan(file, &sources[file], preprocessor, &mut interner, options))
        })
        .collect();

    let mut operators = OperatorSymbols::default();
    scanned.iter().for_each(|scanned| operators.add(&scanned.lexed.tokens));
    let (units, found): (Vec<_>, Vec<_>) = scanned
        .into_par_iter()
        .map(|Scanned { mut unit, mut lexed, mut problems }| {
            if !(unit.has_holes && lexed.tokens.is_empty()) {
                unit.tree = parse(&unit.text, &mut lexed, unit.dialect, &operators, &mut problems);
            }
            unit.constants = lexed.constants;
            options.progress.step();
            (unit, problems)
        })
        .unzip();
    problems.extend(found.into_iter().flatten());
    (units, symbols.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn scan<'a>(
    file: usize,
    source: &'a Source,
    preprocessor: &Preprocessor<'a>,
    interner: &mut Interner<'_>,
    options: &Options,
) -> Scanned<'a> {
    let dialect = if source.role == Role::BuiltIn { Dialect::Ue3 } else { options.dialect };
    let mut problems = Vec::new();
    let text = if source.text.len() > MAX_FILE_BYTES {
        let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        problems.push(Problem::new(Code::LimitExceeded, Place { file, span: Span::default() }, message));
        None
    } else if dialect.has(Feature::Preprocessor) {
        preprocessor.run(file, &mut problems)
    } else {
        Some(Mapped::unchanged(file, &source.text))
    };
    let text = text.unwrap_or_else(|| Mapped::unchanged(file, ""));
    let lost_text = problems.iter().any(|problem| matches!(problem.code, Code::MissingInclude | Code::LimitExceeded));
    let lexed = lex(&text, dialect, &options.constants, interner, &mut problems);
    let has_holes = lost_text || lexed.tokens.last().is_some_and(|token| token.kind == TokenKind::Invalid);
    options.progress.step();
    let unit = Unit { file, source, dialect, text, tree: File::default(), has_holes, constants: Vec::new() };
    Scanned { unit, lexed, problems }
}
