//! Takes each class file from its text to its syntax tree.

mod excused;

pub use excused::Excuse;

use crate::diagnostic::{Code, FIRST_DECLARED, Problem, already_declared};
use crate::dialect::{Dialect, Feature};
use crate::lexer::{Token, TokenKind, lex};
use crate::limits::MAX_FILE_BYTES;
use crate::parser::{OperatorSymbols, parse, parse_expression};
use crate::pipeline::{Goal, Options};
use crate::preprocess::{Mapped, Preprocessor, uncover_defaults};
use crate::source::{FileSpan, Part, Role, Source, Span};
use crate::syntax::{Call, Constant, ConstantId, Expr, File, Interner, Symbols, tight};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use usc_format::{ConstantTable, Scalar};

const FILES_IN_A_RUN: usize = 4;

/// A parsed class file.
pub struct Unit {
    pub file: usize,
    pub source: Arc<Source>,
    pub dialect: Dialect,
    pub text: Mapped,
    pub tree: File,
    /// Those of the preprocessor, the lexer and the parser.
    pub problems: Vec<Problem>,
    /// Whether a macro, an include or some text was unreadable, and so may have declared anything.
    pub has_holes: bool,
    /// Whether the program has a game's own `Core`, and so may do what only the game's compiler lets through.
    pub is_lenient: bool,
    /// The bodies of a dependency that have an error in their syntax.
    pub excuses: Vec<Excuse>,
    constants: Vec<Constant>,
    literal_calls: Vec<(ConstantId, Call)>,
    /// Only an editor keeps them.
    tokens: OnceLock<Vec<Token>>,
}

impl Unit {
    pub fn spelling(&self, span: Span) -> &str {
        &self.text.text()[span.range()]
    }

    pub fn constant(&self, id: ConstantId) -> &Constant {
        &self.constants[id.0 as usize]
    }

    /// The constant, with what its spelling at `span` adds.
    pub fn constant_at(&self, id: ConstantId, span: Span) -> Constant {
        let constant = self.constant(id).clone();
        let is_negative = matches!(constant.payload[..], [Scalar::Int(..0)]);
        Constant {
            is_bits: is_negative && matches!(self.spelling(span).as_bytes(), [b'0', b'x' | b'X', ..]),
            ..constant
        }
    }

    /// The call that a literal such as `rgb(1, 2, 3)` reads as, for where a function hides its keyword.
    pub fn literal_as_call(&self, id: ConstantId) -> Option<&Call> {
        let found = self.literal_calls.binary_search_by_key(&id.0, |(own, _)| own.0).ok()?;
        Some(&self.literal_calls[found].1)
    }

    pub fn problem(&self, code: Code, span: Span, message: impl Into<String>) -> Problem {
        self.text.problem(code, span, message)
    }

    /// The error for declaring the word at `span` a second time.
    pub fn duplicate(&self, span: Span, earlier: FileSpan) -> Problem {
        self.problem(Code::Duplicate, span, already_declared(self.spelling(span))).note(earlier, FIRST_DECLARED)
    }

    /// The code for breaking a rule of the language that shipped games break too.
    pub fn unless_tolerated(&self, error: Code) -> Code {
        if self.is_lenient { Code::Tolerated } else { error }
    }

    /// As `is_lenient`, for the forms that UT99's compiler accepts in any code.
    pub fn is_lax(&self) -> bool {
        self.is_lenient || self.dialect.has(Feature::Laxity)
    }

    /// As `unless_tolerated`, for those forms.
    pub fn unless_lax(&self, error: Code) -> Code {
        if self.is_lax() { Code::Tolerated } else { error }
    }

    /// The error for using a feature, if the file's dialect lacks it.
    pub fn lacks(&self, feature: Feature, span: Span) -> Option<Problem> {
        self.dialect.lacks(feature).map(|(message, hint)| self.problem(Code::WrongDialect, span, message).help(hint))
    }

    /// The tokens that the tree was made from. `symbols` has all their words.
    pub fn tokens(&self, symbols: &Symbols, table: &ConstantTable) -> &[Token] {
        self.tokens.get_or_init(|| self.lex_quietly(&Mutex::new(symbols.clone()), table))
    }

    fn lex_quietly(&self, symbols: &Mutex<Symbols>, table: &ConstantTable) -> Vec<Token> {
        lex(&self.text, self.dialect, table, &mut Interner::new(symbols), &mut Vec::new()).tokens
    }

    /// The symbols that this file declares as operators.
    pub fn operators(&self, symbols: &Mutex<Symbols>, table: &ConstantTable) -> OperatorSymbols {
        let mut operators = OperatorSymbols::default();
        if OperatorSymbols::may_be_declared_in(self.text.text()) {
            operators.add(&self.lex_quietly(symbols, table));
        }
        operators
    }

    /// An expression that stands alone, from some of the file's own tokens.
    pub fn expression(&self, tokens: &[Token], operators: &OperatorSymbols) -> Option<Expr> {
        parse_expression(&self.text, tokens, &self.constants, self.dialect, operators)
    }

    /// Makes the tree, and gives the tokens.
    fn parse(&mut self, interner: &mut Interner<'_>, operators: &OperatorSymbols, options: &Options) -> Vec<Token> {
        // A file with a broken header stands for the class of its name, which therefore needs a symbol.
        interner.intern(self.source.class_name().unwrap_or_default());
        let mut lexed = lex(&self.text, self.dialect, &options.constants, interner, &mut self.problems);
        let code = self.unless_tolerated(Code::BadToken);
        for problem in self.problems.iter_mut().filter(|it| it.code == Code::Tolerated) {
            problem.code = code;
        }
        self.has_holes |= lexed.tokens.last().is_some_and(|token| token.kind == TokenKind::Invalid);
        self.has_holes |= self.problems.iter().any(|problem| problem.code == Code::LimitExceeded);
        if !(self.has_holes && lexed.tokens.is_empty()) {
            self.tree = parse(&self.text, &mut lexed, self.dialect, operators, &mut self.problems);
        }
        self.constants = tight(lexed.constants);
        self.literal_calls = lexed.literal_calls;
        self.excuse_syntax();
        options.progress.step();
        lexed.tokens
    }
}

/// What the files of one program share on their way to a tree.
pub struct Reader<'a> {
    sources: &'a [Arc<Source>],
    options: &'a Options,
    preprocessor: Preprocessor<'a>,
    /// From the file of a class to the files in which importers add to it.
    additions: FxHashMap<usize, Vec<usize>>,
    is_lenient: bool,
}

impl<'a> Reader<'a> {
    pub fn new(sources: &'a [Arc<Source>], options: &'a Options, problems: &mut Vec<Problem>) -> Reader<'a> {
        let mut additions = FxHashMap::<usize, Vec<usize>>::default();
        for (file, source) in sources.iter().enumerate() {
            if let Part::MembersOf(class) = source.part {
                additions.entry(class).or_default().push(file);
            }
        }
        // Code that is only parsed may well be for a game whose `Core` is absent.
        let is_lenient = options.goal == Goal::Syntax || sources.iter().any(|source| is_root_of_a_game(source));
        Reader {
            sources,
            options,
            preprocessor: Preprocessor::new(sources, options.dialect, problems),
            additions,
            is_lenient,
        }
    }

    /// Parses every class, in parallel. The units are in the order of the sources.
    pub fn parse_all(&self) -> (Vec<Unit>, Symbols, OperatorSymbols) {
        let symbols = Mutex::new(Symbols::default());
        let classes = self.sources.par_iter().enumerate().filter(|(_, source)| source.class_name().is_some());
        let mut units: Vec<_> = classes.map(|(file, _)| self.expand(file)).collect();
        if let Some(excess) = self.preprocessor.excess() {
            units = Vec::from_iter(units.iter().map(|unit| self.unit(unit.file, None, Vec::new())));
            if let Some(first) = units.first_mut() {
                first.problems.push(excess.clone());
            }
        }

        // The few files that may declare operators are lexed twice, so that no file's tokens outlive its parse.
        let declared = units.par_iter().map(|unit| unit.operators(&symbols, &self.options.constants));
        let operators = declared.reduce(OperatorSymbols::default, OperatorSymbols::union);

        let threads = rayon::current_num_threads().min(units.len().div_ceil(FILES_IN_A_RUN));
        // An interner is quick once it has seen the common words, so each thread keeps one, and takes a few files at a time.
        let runs = Mutex::new(units.chunks_mut(FILES_IN_A_RUN));
        let next_run = || runs.lock().unwrap_or_else(PoisonError::into_inner).next();
        (0..threads).into_par_iter().for_each(|_| {
            let mut interner = Interner::new(&symbols);
            for unit in std::iter::from_fn(next_run).flatten() {
                _ = unit.parse(&mut interner, &operators, self.options);
            }
        });
        drop_fragments(&mut units);
        (units, symbols.into_inner().unwrap_or_else(PoisonError::into_inner), operators)
    }

    /// Parses one class of a program that is otherwise known, and keeps its tokens.
    pub fn parse_one(&self, file: usize, symbols: &Mutex<Symbols>, operators: &OperatorSymbols) -> Unit {
        let (unit, tokens) = self.parse_with(file, &mut Interner::new(symbols), operators);
        Unit { tokens: tokens.into(), ..unit }
    }

    /// Parses one class, and gives its tokens.
    pub fn parse_with(&self, file: usize, interner: &mut Interner, operators: &OperatorSymbols) -> (Unit, Vec<Token>) {
        let mut unit = self.expand(file);
        let tokens = unit.parse(interner, operators, self.options);
        (unit, tokens)
    }

    /// The operators of all classes, for parsing only some. Only the files that have or include the word are expanded.
    pub fn operators(&self, symbols: &Mutex<Symbols>) -> OperatorSymbols {
        let has_word =
            Vec::from_par_iter(self.sources.par_iter().map(|it| OperatorSymbols::may_be_declared_in(&it.text)));
        let is_class = |&file: &usize| self.sources[file].class_name().is_some();
        let includes_have_word = (0..has_word.len()).any(|file| has_word[file] && !is_class(&file));
        let may_declare =
            |&file: &usize| has_word[file] || includes_have_word && self.sources[file].text.contains(['`', '#']);
        let files = (0..has_word.len()).into_par_iter().filter(is_class).filter(may_declare);
        let declared = files.map(|file| self.expand(file).operators(symbols, &self.options.constants));
        declared.reduce(OperatorSymbols::default, OperatorSymbols::union)
    }

    /// A unit that has its text but no tree yet.
    fn expand(&self, file: usize) -> Unit {
        let sources = self.sources;
        let source = &self.sources[file];
        let additions = self.additions.get(&file).map_or(&[][..], Vec::as_slice);
        let mut problems = Vec::new();
        let added_bytes: usize = additions.iter().map(|&addition| sources[addition].text.len()).sum();
        let text = if source.text.len() + added_bytes > MAX_FILE_BYTES {
            let message =
                format!("with any code that it imports, this class is larger than {} MiB", MAX_FILE_BYTES >> 20);
            problems.push(Problem::new(Code::LimitExceeded, FileSpan { file, span: Span::default() }, message));
            None
        } else if self.dialect_of(source).has(Feature::Preprocessor)
            && source.imported_from.is_none()
            && source.provenance == crate::source::Provenance::Written
        {
            self.preprocessor.run(file, additions, &mut problems)
        } else {
            let own = if self.dialect_of(source).has(Feature::HashInclude) {
                self.preprocessor.paste_includes(file, &mut problems)
            } else if self.dialect_of(source).has(Feature::FirstLexer) {
                Some(uncover_defaults(file, &source.text, &mut problems))
            } else {
                Some(Mapped::unchanged(file, &source.text))
            };
            own.map(|mut text| {
                for &addition in additions {
                    text.append_file(addition, &sources[addition].text);
                }
                text
            })
        };
        self.options.progress.step();
        self.unit(file, text, problems)
    }

    fn dialect_of(&self, source: &Source) -> Dialect {
        match self.options.dialect {
            // The library is written in UE3, apart from what only the usc dialect has.
            dialect if source.role == Role::BuiltIn && dialect != Dialect::Usc => Dialect::Ue3,
            dialect => dialect,
        }
    }

    /// There is no text for a file that passes a limit.
    fn unit(&self, file: usize, text: Option<Mapped>, problems: Vec<Problem>) -> Unit {
        let has_holes = text.is_none() || problems.iter().any(|it| it.code == Code::MissingInclude);
        let text = text.unwrap_or_else(|| Mapped::unchanged(file, &Arc::default()));
        let source = Arc::clone(&self.sources[file]);
        let dialect = self.dialect_of(&self.sources[file]);
        let (tree, excuses, constants, literal_calls, tokens) = Default::default();
        let is_lenient = self.is_lenient;
        Unit {
            file,
            source,
            dialect,
            text,
            tree,
            problems,
            has_holes,
            is_lenient,
            excuses,
            constants,
            literal_calls,
            tokens,
        }
    }
}

/// A `.uc` file that has no header and that a class includes is no class itself.
fn drop_fragments(units: &mut Vec<Unit>) {
    if units.iter().any(|unit| unit.tree.header.is_none()) {
        let others = units.iter().flat_map(|unit| unit.text.files().filter(|&file| file != unit.file));
        let included = FxHashSet::from_iter(others);
        units.retain(|unit| unit.tree.header.is_some() || !included.contains(&unit.file));
    }
}

fn is_root_of_a_game(source: &Source) -> bool {
    let is_root = source.class_name().is_some_and(|name| name.eq_ignore_ascii_case("Object"));
    is_root && source.package.eq_ignore_ascii_case("Core") && source.role != Role::BuiltIn
}
