//! Turns tokens into a syntax tree. It always gives one, and reports each mistake once.

mod annotations;
mod classes;
mod context;
mod error;
mod expressions;
mod functions;
mod literals;
mod primitives;
mod recovery;
mod refusals;
mod statements;
mod types;

pub use context::OperatorSymbols;
pub use expressions::is_reserved;

use crate::diagnostic::{Code, Problem, Severity};
use crate::dialect::Dialect;
use crate::lexer::{Lexed, Token, TokenKind};
use crate::limits::MAX_SYNTAX_DEPTH;
use crate::preprocess::Mapped;
use crate::source::{Span, scan};
use crate::syntax::{Constant, Expr, File, Member, sym};
use chumsky::Parser;
use chumsky::extra::SimpleState;
use context::Context;
use error::{Expected, Fault, SyntaxError};
use std::cell::{LazyCell, RefCell};

pub fn parse(
    text: &Mapped,
    lexed: &mut Lexed,
    dialect: Dialect,
    operators: &OperatorSymbols,
    problems: &mut Vec<Problem>,
) -> File {
    let mut defaults = std::mem::take(&mut lexed.defaults);
    let directives = std::mem::take(&mut lexed.directives);
    let cpp_blocks = std::mem::take(&mut lexed.cpp_blocks);
    let Lexed { tokens, constants, metadata, default_expressions, .. } = &*lexed;
    let context = Context { text: text.text(), tokens, constants, metadata, dialect, operators };
    let expression = LazyCell::new(|| expressions::expression(context));
    for (block, tokens) in default_expressions {
        let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
        let parsed = expression.parse_with_state(tokens, &mut SimpleState(0)).into_result();
        defaults[*block].expressions.extend(parsed.ok().map(|value| (span, value)));
    }
    let defaults = RefCell::new(defaults);
    let (file, mut errors) =
        classes::file(context, &defaults).parse_with_state(context.tokens, &mut SimpleState(0)).into_output_errors();
    errors.dedup_by(|later, earlier| {
        later.at == earlier.at || (later.fault, earlier.fault) == (Fault::TooDeep, Fault::TooDeep)
    });
    errors.retain(|error| !follows_from_unreadable_text(tokens, error.at as usize));
    for error in errors {
        problems.push(explain(error, tokens, text, dialect));
        problems.extend(later_line(error, tokens, text).filter(|_| dialect.is_measured()));
    }
    problems.extend(end_of_open_comment(tokens, text).filter(|_| dialect.is_measured()));
    let file = file.unwrap_or_default();
    let declares_const =
        |[word, _, mark]: &&[Token; 3]| word.kind == TokenKind::Word(sym::CONST) && mark.is(sym::ASSIGN);
    let outer_consts = file.members.iter().filter(|member| matches!(member, Member::Const(_))).count();
    let has_others = !problems.is_empty() || tokens.array_windows().filter(declares_const).count() != outer_consts;
    let file = File { directives, cpp_blocks, may_have_const_among_statements: has_others, ..file };
    if problems.iter().all(|problem| problem.code.severity() != Severity::Error) {
        refusals::report(text, &lexed.tokens, &file, dialect, problems);
    }
    file
}

/// The expression that takes all the tokens, if there is one.
pub fn parse_expression(
    text: &Mapped,
    tokens: &[Token],
    constants: &[Constant],
    dialect: Dialect,
    operators: &OperatorSymbols,
) -> Option<Expr> {
    let context = Context { text: text.text(), tokens, constants, metadata: &[], dialect, operators };
    expressions::expression(context).parse_with_state(tokens, &mut SimpleState(0)).into_output()
}

/// Whether the statement at the token holds text that the preprocessor or the lexer has already refused.
fn follows_from_unreadable_text(tokens: &[Token], at: usize) -> bool {
    let ends_statement =
        |token: &&Token| [sym::SEMICOLON, sym::OPEN_BRACE, sym::CLOSE_BRACE].iter().any(|&mark| token.is(mark));
    let before = tokens[..at].iter().rev().take(primitives::LOOKAHEAD).take_while(|token| !ends_statement(token));
    before.chain(tokens.get(at)).any(|token| token.kind == TokenKind::Invalid)
}

fn explain(error: SyntaxError, tokens: &[Token], text: &Mapped, dialect: Dialect) -> Problem {
    let at = error.at as usize;
    let previous = tokens[..at].last().map(|token| token.span).unwrap_or_default();
    let span = tokens.get(at).map_or(previous, |token| token.span);
    let found = tokens.get(at).map_or("the end of the file".to_owned(), |token| describe(token, text));
    match error.fault {
        Fault::Unexpected(expected) if is_missing_at_line_end(expected, tokens.get(at)) => {
            let what = expected.describe().unwrap_or_default();
            text.problem(Code::Syntax, previous, format!("expected {what} after this, found {found}"))
        }
        Fault::Unexpected(expected) => {
            let message = expected
                .describe()
                .map_or(format!("did not expect {found}"), |what| format!("expected {what}, found {found}"));
            let problem = text.problem(Code::Syntax, first_line(span, text), message);
            let is_assignment = tokens.get(at).is_some_and(|token| token.is(sym::ASSIGN));
            let lacks_local = expected.contains(Expected::STATEMENT) && declares_as_in_c(&tokens[at..]);
            let follows = |word: &str| text.text()[previous.range()].eq_ignore_ascii_case(word);
            if is_assignment {
                problem.help("`=` is a statement of its own: compare with `==`")
            } else if follows("not") {
                problem.help("write `!` for `not`")
            } else if follows("<") && tokens.get(at).is_some_and(|token| token.is(sym::GREATER)) {
                problem.help("write `!=` for `<>`")
            } else if lacks_local {
                problem.help("to declare a variable, put `local` before its type")
            } else {
                problem
            }
        }
        Fault::MissingSemicolon => {
            text.problem(Code::Syntax, previous, format!("expected `;` after this, found {found}"))
        }
        Fault::Initialiser => text
            .problem(Code::Syntax, span, "a `var` cannot get a value where it is declared")
            .help("set it in `defaultproperties`, or for a struct in `structdefaultproperties`"),
        Fault::Lacks(feature) => {
            let (message, hint) = dialect.lacks(feature).unwrap_or_default();
            text.problem(Code::WrongDialect, span, message).help(hint)
        }
        Fault::DoWhile => text
            .problem(Code::Syntax, span, "a `do` loop ends with `until`, not `while`")
            .help("write `until` with the opposite condition"),
        Fault::Declaration => {
            let problem = text.problem(
                Code::Misplaced,
                span,
                format!("a {found} declaration cannot be inside a function or state"),
            );
            problem.help(if tokens[at].is(sym::VAR) {
                "declare a function's variables with `local`"
            } else {
                "move it above the functions"
            })
        }
        Fault::TooDeep => {
            text.problem(Code::LimitExceeded, span, format!("this is nested more than {MAX_SYNTAX_DEPTH} deep"))
        }
    }
}

/// We blame the line that lacks its last mark, or the word that is out of place. UE1 may name a later line.
fn later_line(error: SyntaxError, tokens: &[Token], text: &Mapped) -> Option<Problem> {
    let found = tokens.get(error.at as usize);
    let new_line = |token: Option<&Token>| token.filter(|it| it.starts_line).map(|it| first_line(it.span, text));
    let span = match error.fault {
        Fault::Unexpected(_) if found.is_some_and(|token| token.is(sym::ELSE)) => {
            new_line(tokens.get(error.at as usize + 1))?
        }
        // It reads on in search of the brace, to the end of the file or to the defaults.
        Fault::Unexpected(expected) if expected == Expected::CLOSE_BRACE && !tokens.iter().any(is_defaults) => {
            end_of_script(text)
        }
        Fault::Unexpected(expected) if is_missing_at_line_end(expected, found) => new_line(found)?,
        Fault::MissingSemicolon => new_line(found)?,
        _ => return None,
    };
    Some(named_by_engine(span, text))
}

/// UE1 reports a comment with no end where the code ends, which is at the defaults if the comment has swallowed them.
fn end_of_open_comment(tokens: &[Token], text: &Mapped) -> Option<Problem> {
    let token = tokens.last().filter(|token| token.kind == TokenKind::Invalid)?;
    let comment = text.text()[token.span.range()].strip_prefix("/*")?;
    let defaults = scan::find_in_any_case(comment, "defaultproperties").map(|at| token.span.range().start + 2 + at);
    Some(named_by_engine(defaults.map_or_else(|| end_of_script(text), |at| Span::new(at..at + 1)), text))
}

/// UE1 drops an empty last line.
fn end_of_script(text: &Mapped) -> Span {
    let end = text.text().strip_suffix('\n').filter(|rest| rest.trim_end_matches('\r').ends_with('\n'));
    let end = end.unwrap_or(text.text()).len();
    Span::new(end..end)
}

fn named_by_engine(span: Span, text: &Mapped) -> Problem {
    text.problem(Code::EngineRefuses, span, "the UE1 compiler refuses the code above, and names this line")
}

/// As in `int Count = 0;`.
fn declares_as_in_c(tokens: &[Token]) -> bool {
    let ends_name = [sym::ASSIGN, sym::SEMICOLON].iter().any(|&mark| primitives::is_at(tokens, 2, mark));
    ends_name && tokens[0].is_word() && tokens[1].is_word() && !tokens[1].starts_line
}

fn is_defaults(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Defaults(_))
}

/// Whether the mistake is that the line before lacks its last mark, and the token itself starts something new.
fn is_missing_at_line_end(expected: Expected, found: Option<&Token>) -> bool {
    let closers =
        Expected::SEMICOLON | Expected::OPEN_PAREN | Expected::CLOSE_PAREN | Expected::CLOSE_BRACKET | Expected::COLON;
    let starts_anew = |token: &Token| token.is(sym::OPEN_BRACE) || primitives::starts_something_else(token);
    expected.intersects(closers) && found.is_some_and(|token| token.starts_line && starts_anew(token))
}

fn first_line(span: Span, text: &Mapped) -> Span {
    let length = text.text()[span.range()].lines().next().map_or(0, str::len);
    Span { end: span.start + length as u32, ..span }
}

fn describe(token: &Token, text: &Mapped) -> String {
    const LONGEST: usize = 40;
    let spelling = &text.text()[first_line(token.span, text).range()];
    let shown: String = spelling.chars().take(LONGEST).collect();
    format!("`{shown}{}`", if shown.len() < spelling.len() { "..." } else { "" })
}
