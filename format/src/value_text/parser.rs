//! Reads a value without knowing its type. It accepts anything, and leaves what it cannot read to its caller.

use super::{Datum, DatumKind, Item, Key, run};
use crate::span::Span;

/// What may stand between the parts of a value in a script. Each function measures the start of the text.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Any space and comments.
    pub space: fn(&[u8]) -> usize,
    /// Space and comments within a line.
    pub gap: fn(&[u8]) -> usize,
    /// Whether a `)` follows. That tells a list that goes on from one that is not closed, and so ends with its line.
    pub closes_soon: fn(&[u8]) -> bool,
}

/// Which ways to write a value are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    /// Those that the engines have.
    Engine,
    /// Also `[1, 2]` and `Purse{Coins=3}`. In a script, values that operators join are one bare value.
    Usc,
}

/// A position in a text of values.
#[derive(Debug)]
pub struct Parser<'t> {
    text: &'t [u8],
    at: usize,
    /// With none, the text is one value and has no comments.
    layout: Option<Layout>,
    forms: Forms,
    depth_left: u32,
    too_deep: Option<Span>,
    is_open: bool,
}

/// A text that is one value, such as a line of a settings file.
#[derive(Debug)]
pub struct Line {
    /// Text that has none of the other forms is bare, also with spaces and marks in it.
    pub datum: Datum,
    /// What follows a list or a string, other than a `;` or a comment.
    pub rest: Option<Span>,
    /// Whether a closing quote or parenthesis is missing.
    pub is_open: bool,
    /// Whether it is nested deeper than was allowed.
    pub is_too_deep: bool,
}

impl Line {
    /// Reads all of `text`.
    pub fn parse(text: &str, forms: Forms, max_depth: u32) -> Line {
        let mut parser = Parser::new(text.as_bytes(), None, forms, max_depth);
        parser.space();
        let mut datum = parser.value();
        let tail = &text[parser.at..];
        let tail = tail[..tail.find("//").into_iter().chain(tail.find(';')).min().unwrap_or(tail.len())].trim_end();
        let end = parser.at + tail.len();
        let mut rest = (!tail.is_empty()).then(|| Span::new(end - tail.trim_start().len()..end));
        let is_enclosed = matches!(
            datum.kind,
            DatumKind::List(_) | DatumKind::Array(_) | DatumKind::Struct(..) | DatumKind::Quoted(_)
        );
        if let Some(rest) = rest.take_if(|_| !is_enclosed) {
            datum = Datum { kind: DatumKind::Bare, span: datum.span.to(rest) };
        }
        Line { datum, rest, is_open: parser.is_open, is_too_deep: parser.too_deep.is_some() }
    }
}

impl<'t> Parser<'t> {
    /// Spans count from the start of `text`.
    pub fn new(text: &'t [u8], layout: Option<Layout>, forms: Forms, max_depth: u32) -> Parser<'t> {
        Parser { text, at: 0, layout, forms, depth_left: max_depth, too_deep: None, is_open: false }
    }

    /// Goes on at this offset.
    pub fn at(self, at: usize) -> Parser<'t> {
        Parser { at, ..self }
    }

    /// The offset of what is not yet read.
    pub fn position(&self) -> usize {
        self.at
    }

    /// Whether a closing quote or bracket was missing.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The first part that was left out because it is nested too deep.
    pub fn too_deep(&self) -> Option<Span> {
        self.too_deep
    }

    /// `Name`, `Name[Index]` or `Name(Index)`. Between square brackets, the key of a map may have quotes.
    pub fn key(&mut self) -> Option<Key> {
        self.rest().first().filter(|first| first.is_ascii_alphabetic() || **first == b'_')?;
        let name = self.take(run(self.rest(), |byte| byte.is_ascii_alphanumeric() || byte == b'_'));
        let index = self.attempt(|this| {
            let is_square = this.gap().rest().starts_with(b"[");
            this.one_of(b"([")?;
            let start = this.gap().at;
            this.bare().or_else(|| is_square.then(|| this.quoted().or_else(|| this.path())).flatten())?;
            let index = Span::new(start..this.at);
            this.gap().one_of(b")]").map(|()| index)
        });
        Some(Key { name, index })
    }

    /// Where no value starts, it is empty.
    pub fn value(&mut self) -> Datum {
        let Some(depth_left) = self.depth_left.checked_sub(1) else {
            let span = self.take(self.line_length());
            self.too_deep.get_or_insert(span);
            return Datum { kind: DatumKind::Empty, span };
        };
        self.depth_left = depth_left;
        let braced = self.attempt(|this| {
            this.one_of(b"{")?;
            let inner = this.space().value();
            this.space().one_of(b"}").map(|()| inner)
        });
        let datum = braced.unwrap_or_else(|| {
            let start = self.at;
            let mut kind = self.plain_value();
            if self.forms == Forms::Usc && self.layout.is_some() {
                while self.at > start && self.attempt(Self::operand).is_some() {
                    kind = DatumKind::Bare;
                }
            }
            Datum { kind, span: Span::new(start..self.at) }
        });
        self.depth_left += 1;
        datum
    }

    /// The items between parentheses.
    pub fn list(&mut self) -> Option<Vec<Item>> {
        self.items(*b"()")
    }

    /// The text between double quotes. A string that is still open at the end of its line ends there.
    pub fn quoted(&mut self) -> Option<Span> {
        self.one_of(b"\"")?;
        let rest = self.rest();
        let ends_line = |byte: u8| byte == b'\n' && self.layout.is_some();
        let mut length = 0;
        while let Some(&byte) = rest.get(length).filter(|&&byte| !ends_line(byte)) {
            if byte == b'"' {
                let inside = self.take(length);
                self.at += 1;
                return Some(inside);
            }
            let is_escape = byte == b'\\' && rest.get(length + 1).is_some_and(|&next| !ends_line(next));
            length += 1 + usize::from(is_escape);
        }
        self.is_open = true;
        Some(self.take(rest[..length].trim_ascii_end().len()))
    }

    /// The text between single quotes.
    pub fn path(&mut self) -> Option<Span> {
        let inside = self.rest().strip_prefix(b"'")?;
        let length = run(inside, |byte| byte != b'\'' && byte != b'\n');
        (inside.get(length) == Some(&b'\'')).then(|| self.take(length + 2).inside())
    }

    /// A number, a word or a dotted path.
    pub fn bare(&mut self) -> Option<Span> {
        let text = self.rest();
        let ends = |&at: &usize| match text[at] {
            ..=b' ' | b',' | b';' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"' | b'\'' => true,
            b'/' => matches!(text.get(at + 1), Some(b'/' | b'*')),
            _ => false,
        };
        let length = (0..text.len()).find(ends).unwrap_or(text.len());
        (length > 0).then(|| self.take(length))
    }

    fn plain_value(&mut self) -> DatumKind {
        if let Some(word) = self.bare() {
            match self.attempt(|this| this.gap().path()) {
                Some(path) => DatumKind::Object { class: word, path },
                None if let Some(members) = self.attempt(|this| this.gap().literal(*b"{}")) => {
                    DatumKind::Struct(word, members)
                }
                None => self.list().map_or(DatumKind::Bare, |components| DatumKind::Literal(word, components)),
            }
        } else if let Some(text) = self.quoted() {
            DatumKind::Quoted(text)
        } else if let Some(items) = self.list() {
            DatumKind::List(items)
        } else if let Some(items) = self.literal(*b"[]") {
            DatumKind::Array(items)
        } else {
            self.path().map_or(DatumKind::Empty, |path| DatumKind::Object { class: Span::default(), path })
        }
    }

    /// The next part of an expression, if an operator joins it to what is read.
    fn operand(&mut self) -> Option<()> {
        let is_operator = |byte: &u8| b"+-*/%&|^<>=!~?:$@".contains(byte);
        let follows_operator = self.text[..self.at].last().is_some_and(is_operator);
        let is_format_string = self.text[..self.at].ends_with(b"f") && self.rest().starts_with(b"\"");
        let ahead = if follows_operator { self.space() } else { self.gap() }.rest();
        if !follows_operator && !is_format_string && !ahead.first().is_some_and(is_operator) {
            return None;
        }
        (!matches!(self.plain_value(), DatumKind::Empty)).then_some(())
    }

    fn literal(&mut self, brackets: [u8; 2]) -> Option<Vec<Item>> {
        (self.forms == Forms::Usc).then(|| self.items(brackets))?
    }

    fn items(&mut self, [open, close]: [u8; 2]) -> Option<Vec<Item>> {
        self.one_of(&[open])?;
        let mut items = vec![self.item(close)];
        while self.attempt(Self::separator).is_some() {
            items.push(self.item(close));
        }
        self.is_open |= self.attempt(|this| this.space().one_of(&[close])).is_none();
        items.pop_if(|last| last.key.is_none() && matches!(last.value.kind, DatumKind::Empty));
        Some(items)
    }

    fn item(&mut self, close: u8) -> Item {
        let key = self.space().attempt(|this| {
            let key = this.key()?;
            let is_comparison = this.forms == Forms::Usc && this.space().rest().starts_with(b"==");
            this.space().one_of(b"=").filter(|()| !is_comparison).map(|()| key)
        });
        let mut value = self.space().value();
        if self.layout.is_none() {
            let rest = self.take(self.rest_of_item(close).trim_ascii_end().len());
            if rest.start < rest.end {
                value = Datum { kind: DatumKind::Bare, span: value.span.to(rest) };
            }
        }
        Item { key, value }
    }

    /// Up to the next comma or the closing bracket of this list.
    fn rest_of_item(&self, close: u8) -> &'t [u8] {
        let mut depth = 0u32;
        let ends = |&byte: &u8| {
            let is_end = depth == 0 && (byte == b',' || byte == close);
            depth = (depth + u32::from(byte == b'(')).saturating_sub(u32::from(byte == b')'));
            is_end
        };
        let rest = self.rest();
        &rest[..rest.iter().position(ends).unwrap_or(rest.len())]
    }

    fn separator(&mut self) -> Option<()> {
        self.space().one_of(b",").or_else(|| {
            // The engine joins the lines inside braces, and people leave out the comma between two members there.
            let closes_soon = self.layout?.closes_soon;
            let member = self.at;
            self.key()?;
            self.gap().one_of(b"=")?;
            self.at = member;
            closes_soon(self.rest()).then_some(())
        })
    }

    fn rest(&self) -> &'t [u8] {
        &self.text[self.at..]
    }

    fn line_length(&self) -> usize {
        run(self.rest(), |byte| byte != b'\n' || self.layout.is_none())
    }

    fn take(&mut self, length: usize) -> Span {
        self.at += length;
        Span::new(self.at - length..self.at)
    }

    fn one_of(&mut self, marks: &[u8]) -> Option<()> {
        marks.contains(self.rest().first()?).then(|| self.at += 1)
    }

    /// Reads nothing unless `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn space(&mut self) -> &mut Self {
        self.skip(self.layout.map(|layout| layout.space))
    }

    fn gap(&mut self) -> &mut Self {
        self.skip(self.layout.map(|layout| layout.gap))
    }

    fn skip(&mut self, measure: Option<fn(&[u8]) -> usize>) -> &mut Self {
        let rest = self.rest();
        self.at += measure.map_or_else(|| run(rest, |byte| byte <= b' '), |measure| measure(rest));
        self
    }
}
