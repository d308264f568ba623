//! The tokens of a file as it was typed, with its comments, spacing and macros. Joined, they give back its text.
//!
//! A check never makes them. Where each one ends is decided by the rules of the lexer and the preprocessor.

use super::state::{Input, Rule, State, advance, rest};
use super::{Lexed, TokenKind, before_brace, defaults, starts_literal_or_comment, token_kind, trivia};
use crate::dialect::{Dialect, Feature};
use crate::limits::{MAX_EXPANSION_BYTES, MAX_MACRO_BYTES_IN_STRING};
use crate::preprocess::notation::{self, Keyword};
use crate::preprocess::{Macro, Mapped};
use crate::source::{Source, Span, format_string, scan};
use crate::syntax::{Interner, leading_punctuation, sym};
use chumsky::extra::SimpleState;
use chumsky::prelude::*;
use std::sync::{LazyLock, Mutex};
use usc_format::ConstantTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawKind {
    /// White space within a line.
    Space,
    /// A line feed, with any carriage returns before it.
    LineEnd,
    LineComment,
    /// With the comments that are nested in it. One that is never closed takes the rest of the file.
    BlockComment,
    /// A block comment that starts with `/**`.
    DocComment,
    Word,
    Punctuation,
    Number,
    /// With any macros in it.
    String,
    Name,
    /// `<Key=Value>`.
    Metadata,
    /// A line such as `#exec TEXTURE IMPORT ...`.
    Directive,
    /// From `cpptext` to the closing brace.
    CppBlock,
    /// One entry in a block of defaults, or in UE1 one line. The block's keyword, its braces and all between entries are other tokens.
    DefaultsEntry,
    /// A backtick and a name, with any parentheses that follow. Only its definition can tell if those are arguments.
    MacroUse,
    /// `` `if(condition) ``, `` `else `` or `` `endif ``. The text of both branches is tokens like any other.
    MacroCondition,
    /// From `` `define `` to the end of the body. A comment in the body splits it in two.
    MacroDefinition,
    Unreadable,
}

impl RawKind {
    pub fn is_comment(self) -> bool {
        matches!(self, RawKind::LineComment | RawKind::BlockComment | RawKind::DocComment)
    }

    fn of_comment(comment: &[u8]) -> RawKind {
        match comment {
            [b'/', b'/', ..] => RawKind::LineComment,
            [b'/', b'*', b'*', next, ..] if *next != b'/' => RawKind::DocComment,
            _ => RawKind::BlockComment,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawToken {
    pub kind: RawKind,
    /// In the file itself, and never empty.
    pub span: Span,
}

pub fn raw_tokens(source: &Source, dialect: Dialect) -> Vec<RawToken> {
    split(source, dialect, true)
}

/// The same without `Space` and `LineEnd`, which are nearly half of them.
pub fn visible_tokens(source: &Source, dialect: Dialect) -> Vec<RawToken> {
    split(source, dialect, false)
}

fn split(source: &Source, dialect: Dialect, keeps_gaps: bool) -> Vec<RawToken> {
    static NO_KINDS: LazyLock<ConstantTable> = LazyLock::new(ConstantTable::new);
    let symbols = Mutex::default();
    let mut state = SimpleState(State {
        text: &Mapped::unchanged(0, &source.text),
        dialect,
        table: &NO_KINDS,
        interner: &mut Interner::new(&symbols),
        problems: &mut Vec::new(),
        literals: Default::default(),
        lexed: Lexed::default(),
    });
    file(keeps_gaps).parse_with_state(source.text.as_bytes(), &mut state).into_output().unwrap_or_default()
}

fn file<'s, 'i: 's>(keeps_gaps: bool) -> impl Rule<'s, 'i, Vec<RawToken>> {
    let token = token_kind();
    let entry = defaults::entry();
    custom(move |input: &mut Input<'s, 'i, '_>| {
        let has_macros = input.state().dialect.has(Feature::Preprocessor);
        let tokens = Vec::with_capacity(rest(input).len() / super::USUAL_BYTES_FOR_A_TOKEN);
        let mut splitter = Splitter { input, tokens, keeps_gaps, has_macros, searched_in_vain: 0 };
        let mut region = Region::Code;
        while !splitter.rest().is_empty() {
            if let Region::Lines { end } = region {
                region = splitter.line_of_defaults(end);
                continue;
            }
            if matches!(region, Region::Code) && splitter.plain_run() {
                continue;
            }
            if splitter.space() || splitter.comment() || splitter.macro_text() {
                continue;
            }
            region = match region {
                Region::Code => splitter.code(&token)?,
                Region::BeforeDefaults => splitter.before_defaults(),
                Region::Defaults | Region::Lines { .. } => splitter.defaults(&entry)?,
            };
        }
        Ok(splitter.tokens)
    })
}

#[derive(Clone, Copy)]
enum Region {
    Code,
    /// Between `defaultproperties` and its brace.
    BeforeDefaults,
    Defaults,
    /// The defaults of UE1, up to the offset of their closing brace.
    Lines {
        end: usize,
    },
}

struct Splitter<'a, 's: 'p, 'i: 's, 'p> {
    input: &'a mut Input<'s, 'i, 'p>,
    tokens: Vec<RawToken>,
    keeps_gaps: bool,
    has_macros: bool,
    /// The bytes that were read in search of a macro's `)` that is missing.
    searched_in_vain: usize,
}

impl<'s, 'i: 's> Splitter<'_, 's, 'i, '_> {
    fn rest(&mut self) -> &'s [u8] {
        rest(self.input)
    }

    fn position(&self) -> usize {
        *self.input.cursor().inner()
    }

    /// Makes a token of so many bytes, if there are any.
    fn take(&mut self, kind: RawKind, length: usize) {
        if length > 0 {
            self.tokens.push(RawToken { kind, span: advance(self.input, length) });
        }
    }

    /// The same, but leaves the carriage returns at the end for the line's end.
    fn take_to_line_end(&mut self, kind: RawKind, length: usize) {
        let last = self.rest()[..length].iter().rposition(|&byte| byte != b'\r');
        self.take(kind, last.map_or(0, |last| last + 1));
    }

    /// Makes a token of what a rule has read since `start`.
    fn add(&mut self, kind: RawKind, start: usize) {
        self.tokens.push(RawToken { kind, span: Span::new(start..self.position()) });
    }

    /// Nearly all tokens are plain, and taking runs of them in one loop spares them every other rule.
    fn plain_run(&mut self) -> bool {
        let (start, text) = (self.position(), self.rest());
        let mut at = 0;
        loop {
            if !self.keeps_gaps {
                at += scan::run(&text[at..], |byte| byte <= b' ');
            }
            let Some((kind, length)) = plain_token(&text[at..]) else { break };
            self.tokens.push(RawToken { kind, span: Span::new(start + at..start + at + length) });
            at += length;
        }
        advance(self.input, at);
        at > 0
    }

    fn space(&mut self) -> bool {
        let rest = self.rest();
        let space = &rest[..trivia::space(rest)];
        for line in space.split_inclusive(|&byte| byte == b'\n') {
            if !self.keeps_gaps {
                advance(self.input, line.len());
            } else if line.ends_with(b"\n") {
                let end = self.position() + line.len();
                self.take_to_line_end(RawKind::Space, line.len() - 1);
                self.take(RawKind::LineEnd, end - self.position());
            } else {
                self.take(RawKind::Space, line.len());
            }
        }
        !space.is_empty()
    }

    fn comment(&mut self) -> bool {
        let rest = self.rest();
        let Some(length) = scan::comment(rest) else { return false };
        self.take_to_line_end(RawKind::of_comment(rest), length);
        true
    }

    fn macro_text(&mut self) -> bool {
        let rest = self.rest();
        let Some((name, length)) = notation::macro_name(rest).filter(|_| self.has_macros) else { return false };
        match Keyword::of(&rest[name]) {
            Some(Keyword::Define) => self.definition(length),
            Some(Keyword::Else | Keyword::EndIf) => self.take(RawKind::MacroCondition, length),
            Some(Keyword::If) => self.with_arguments(RawKind::MacroCondition, length),
            None => self.with_arguments(RawKind::MacroUse, length),
        }
        true
    }

    fn with_arguments(&mut self, kind: RawKind, name_length: usize) {
        let after_name = &self.rest()[name_length..];
        // Each search for a missing `)` reads all the rest, so they end where the preprocessor gives up too.
        let arguments =
            if self.searched_in_vain > MAX_EXPANSION_BYTES { None } else { notation::arguments(after_name) };
        if arguments.is_none() && notation::is_before_parenthesis(after_name) {
            self.searched_in_vain = self.searched_in_vain.saturating_add(after_name.len());
        }
        self.take(kind, name_length + arguments.map_or(0, |arguments| arguments.end));
    }

    fn definition(&mut self, keyword_length: usize) {
        let text = self.input.state().text.text();
        let Some((definition, end)) = Macro::read(0, text, self.position() + keyword_length) else {
            let length = scan::line(self.rest());
            return self.take_to_line_end(RawKind::MacroDefinition, length);
        };
        let mut at = definition.body.start;
        while let Some(step) = notation::body_step(&text.as_bytes()[at..]) {
            if scan::comment(&text.as_bytes()[at..]).is_some() {
                self.take(RawKind::MacroDefinition, at - self.position());
                self.comment();
            }
            at += step;
        }
        self.take_to_line_end(RawKind::MacroDefinition, end - self.position());
    }

    fn code(&mut self, token: &impl Rule<'s, 'i, TokenKind>) -> Result<Region, EmptyErr> {
        let rest = self.rest();
        if let Some((_, length)) = trivia::directive(rest, self.input.state().dialect) {
            self.take_to_line_end(RawKind::Directive, length);
        } else if let Some(length) = trivia::metadata(rest) {
            self.take(RawKind::Metadata, length);
        } else if let Some(length) = string_with_macros(rest).filter(|_| self.has_macros) {
            self.take(RawKind::String, length);
        } else if let Some(length) = self.defaults_keyword() {
            self.take(RawKind::Word, length);
            return Ok(Region::BeforeDefaults);
        } else {
            let start = self.position();
            let kind = match (self.input.parse(token)?, rest[0]) {
                (TokenKind::Invalid, _) => RawKind::Unreadable,
                (TokenKind::Punctuation(_), first) if scan::is_word_start(first) => RawKind::CppBlock,
                (TokenKind::Punctuation(_), _) => RawKind::Punctuation,
                (TokenKind::Format(_), _) | (_, b'"') => RawKind::String,
                (_, b'\'') => RawKind::Name,
                (_, b'.' | b'0'..=b'9') => RawKind::Number,
                _ => RawKind::Word,
            };
            self.add(kind, start);
        }
        Ok(Region::Code)
    }

    /// The length of the word that comes next, if it opens a block of defaults.
    fn defaults_keyword(&mut self) -> Option<usize> {
        let rest = self.rest();
        let length = scan::word(rest)?;
        before_brace(&rest[length..])?;
        let span = Span::new(self.position()..self.position() + length);
        let word = self.input.state().ident(span).symbol;
        matches!(word, sym::DEFAULTPROPERTIES | sym::STRUCTDEFAULTPROPERTIES).then_some(length)
    }

    fn before_defaults(&mut self) -> Region {
        let is_brace = self.rest().starts_with(b"{");
        self.take(RawKind::Punctuation, 1);
        match is_brace {
            false => Region::BeforeDefaults,
            true if self.input.state().dialect.is_measured() => {
                Region::Lines { end: self.position() + defaults::length_of_lines(self.rest()) }
            }
            true => Region::Defaults,
        }
    }

    /// In UE1 an entry is a whole line, since even the blanks at its end can be a part of the value.
    fn line_of_defaults(&mut self, end: usize) -> Region {
        let left = end.saturating_sub(self.position());
        let rest = &self.rest()[..left];
        if rest.is_empty() {
            return Region::Defaults;
        } else if !(self.space() || rest.starts_with(b"//") && self.comment()) {
            self.take_to_line_end(RawKind::DefaultsEntry, scan::line(rest));
        }
        Region::Lines { end }
    }

    fn defaults<Entry>(&mut self, entry: &impl Rule<'s, 'i, Entry>) -> Result<Region, EmptyErr> {
        let rest = self.rest();
        let first = rest[0];
        if first == b'}' {
            self.take(RawKind::Punctuation, 1 + trivia::stray_text(&rest[1..]).unwrap_or(0));
        } else if defaults::SEPARATORS.contains(&first) {
            self.take(RawKind::Punctuation, 1);
        } else {
            let start = self.position();
            self.input.parse(entry)?;
            // Where an entry with a macro ends is not known until that is expanded, so it keeps the rest of its line.
            if self.has_macros && rest[..self.position() - start].contains(&b'`') {
                let length = defaults::junk_length(self.rest());
                advance(self.input, length.unwrap_or(0));
            }
            self.add(RawKind::DefaultsEntry, start);
        }
        Ok(if first == b'}' { Region::Code } else { Region::Defaults })
    }
}

/// The kind and the length of the token that starts `text`, if it is a word or a mark that can open nothing.
#[inline]
fn plain_token(text: &[u8]) -> Option<(RawKind, usize)> {
    const BLOCK_WORDS: [&str; 5] =
        ["cpptext", "cppstruct", "structcpptext", "defaultproperties", "structdefaultproperties"];
    match *text {
        [first, ..] if scan::is_word_start(first) => {
            let word = &text[..scan::run(text, scan::is_word_part)];
            let opens_block = BLOCK_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
            (!opens_block && !format_string::starts(text)).then_some((RawKind::Word, word.len()))
        }
        [b';' | b'(' | b')' | b',' | b'{' | b'}' | b'[' | b']', ..] => Some((RawKind::Punctuation, 1)),
        [..=b' ' | b'#' | b'<' | b'/', ..] => None,
        _ if starts_literal_or_comment(text) => None,
        _ => leading_punctuation(text).map(|(_, length)| (RawKind::Punctuation, length)),
    }
}

/// The length of the string that starts `text`. A quote among the arguments of a macro does not end it.
fn string_with_macros(text: &[u8]) -> Option<usize> {
    let macro_length = |rest: &[u8]| {
        let (_, length) = notation::macro_name(rest)?;
        let near = &rest[length..rest.len().min(length + MAX_MACRO_BYTES_IN_STRING)];
        Some(length + notation::arguments(&near[..scan::line(near)])?.end)
    };
    text.starts_with(b"\"").then(|| scan::string_in_steps(text, |rest| macro_length(rest).unwrap_or(1)))?
}
