//! Reads a value as Unreal Tournament 469 does. Every rule here was measured on that engine.
//!
//! Each type takes what it can from the start of the text, and skips no space. At the first thing that fits nothing the
//! engine stops, and keeps what it has stored so far.

use super::scalars::unsigned_decimal;
use super::{Datum, DatumKind, Forms, Item, Key, Parser, run};
use crate::package::{Base, ClassId, EnumId, Shape, StructId, Type};
use crate::scalar::Scalar;
use crate::span::Span;

/// A struct can hold arrays of itself, and reading one recurses.
const MAX_DEPTH: u32 = 64;

/// The engine cuts a name after so many characters.
const MAX_NAME_LENGTH: usize = 63;

/// A message shows no more of a value than this.
const MAX_SHOWN_CHARACTERS: usize = 60;

/// What the reader must know of a program.
pub trait Declarations {
    /// The type of a struct's member.
    fn member(&self, id: StructId, name: &str) -> Option<Type>;
    /// Whether the enum has a value of this name.
    fn has_value(&self, id: EnumId, name: &str) -> bool;
    /// Whether the path names a class, which must extend `limit` if there is one.
    fn has_class(&self, path: &str, limit: Option<ClassId>) -> bool;
    /// Whether any class is in a package of this name.
    fn has_package(&self, name: &str) -> bool;
    /// Whether a game has added a constant kind with this keyword, on which the engine has no say.
    fn is_games_keyword(&self, word: &str) -> bool;
    /// As a script writes it.
    fn type_name(&self, ty: Type) -> String;
}

/// Where a string or a name ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// It is one word unless it has quotes. That is so in defaults, and inside any struct or array.
    Needed,
    /// A string is all of the text as it is, and a name may have spaces.
    Absent,
}

/// Something that the engine passes over, or reads as another value.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// The text in question.
    pub span: Span,
    /// What the engine makes of it.
    pub message: String,
}

/// What the engine stores, if anything, for the value at `span`. Of a static array it reads one element.
pub fn read_as_ue1(
    text: &str,
    span: Span,
    ty: Type,
    quoting: Quoting,
    declarations: &dyn Declarations,
) -> (Option<Datum>, Vec<Flaw>) {
    let text = &text[..span.end as usize];
    let mut reader =
        Reader { text, at: span.start as usize, declarations, depth: 0, has_stopped: false, flaws: Vec::new() };
    let datum = reader.value(ty, quoting);
    if !reader.has_stopped && !is_harmless(reader.rest()) {
        reader.stop_at_rest();
    }
    (datum, reader.flaws)
}

/// People end a value as they would a statement, or add a comment.
fn is_harmless(rest: &str) -> bool {
    let rest = rest.trim_start();
    rest.is_empty() || rest.starts_with(';') || rest.starts_with("//")
}

fn is_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-+!#$~".contains(&byte)
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    declarations: &'t dyn Declarations,
    depth: u32,
    has_stopped: bool,
    flaws: Vec<Flaw>,
}

impl<'t> Reader<'t> {
    fn value(&mut self, ty: Type, quoting: Quoting) -> Option<Datum> {
        let start = self.at;
        if let Some(literal) = self.literal_of_game() {
            return Some(literal);
        }
        let kind = match (ty.shape, ty.base) {
            (Shape::Dynamic, base) => self.list(|this| this.element(Type::of(base))),
            (_, Base::Struct(id)) => self.list(|this| this.member(id)),
            (_, Base::Bool) => self.bool(),
            (_, Base::Int) if !self.rest().starts_with(|first: char| first == '-' || first.is_ascii_digit()) => {
                // Unlike the other types, an int that is not there does not stop the reading.
                if self.is_at_end_of_item() {
                    self.flag(start, "the engine leaves an `int` as it was when it has no value".to_owned());
                    return None;
                }
                None
            }
            (_, Base::Int) => Some(self.int()),
            (_, Base::Byte) => self.byte(),
            (_, Base::Enum(id)) => match self.enum_value(id) {
                Some(span) => return Some(Datum { kind: DatumKind::Bare, span }),
                None => self.byte(),
            },
            (_, Base::Float) => Some(self.float()),
            (_, Base::String) => self.string(quoting),
            (_, Base::Name) => self.name(quoting),
            (_, Base::Object(_) | Base::Class(_)) => self.object(ty.base),
            (_, Base::Delegate(_) | Base::Int64 | Base::Double | Base::Array(_) | Base::Map(_)) => None,
        };
        if kind.is_none() {
            self.at = start;
            let ty = self.declarations.type_name(if ty.shape == Shape::Dynamic { ty } else { Type::of(ty.base) });
            self.stop(format!("the engine cannot read `{}` as `{ty}`{}", self.shown(self.rest()), self.advice()));
        }
        kind.map(|kind| Datum { kind, span: Span::new(start..self.at) })
    }

    fn literal_of_game(&mut self) -> Option<Datum> {
        let word = &self.rest()[..self.length_of(is_word_part)];
        if !self.rest()[word.len()..].starts_with('(') || !self.declarations.is_games_keyword(word) {
            return None;
        }
        let mut parser = Parser::new(self.text.as_bytes(), None, Forms::Engine, MAX_DEPTH).at(self.at);
        let literal = parser.value();
        self.at = parser.position();
        Some(literal)
    }

    fn list(&mut self, item: impl Fn(&mut Self) -> Option<Item>) -> Option<DatumKind> {
        if self.depth == MAX_DEPTH || !self.accept('(') {
            return None;
        }
        self.depth += 1;
        let mut items = Vec::new();
        while !self.has_stopped && !self.accept(')') {
            items.extend(item(self));
            if !self.has_stopped && !self.accept(',') && !self.rest().starts_with(')') {
                self.stop_at_rest();
            }
        }
        self.depth -= 1;
        Some(DatumKind::List(items))
    }

    /// An element comes to exist before its value is read.
    fn element(&mut self, ty: Type) -> Option<Item> {
        let blank = Datum { kind: DatumKind::Empty, span: Span::new(self.at..self.at) };
        Some(Item { key: None, value: self.value(ty, Quoting::Needed).unwrap_or(blank) })
    }

    fn member(&mut self, id: StructId) -> Option<Item> {
        let start = self.at;
        let name = self.take(self.length_of(|byte| byte != b'=' && byte != b'['));
        let has_index = self.accept('[');
        let digits = self.take(if has_index { self.length_of(|byte| byte.is_ascii_digit()) } else { 0 });
        if has_index && !self.accept(']') || !self.accept('=') {
            self.at = start;
            self.stop_at_rest();
            return None;
        }
        let index = whole_number(&self.text[digits.range()]);
        let has_element = |ty: &Type| index < if let Shape::Fixed(length) = ty.shape { length.into() } else { 1 };
        let Some(ty) = self.declarations.member(id, &self.text[name.range()]).filter(has_element) else {
            let key = self.shown(&self.text[start..self.at - 1]);
            let advice = if key.trim() == key { "" } else { ", since it takes spaces for part of the name" };
            self.skip_member();
            self.flag(start, format!("the engine finds no member `{key}`{advice}"));
            return None;
        };
        let key = Key { name, index: (index > 0).then_some(digits) };
        Some(Item { key: Some(key), value: self.value(ty, Quoting::Needed)? })
    }

    /// Quotes mean nothing here.
    fn skip_member(&mut self) {
        let mut depth = 0u32;
        while let Some(&byte) = self.rest().as_bytes().first().filter(|_| depth > 0 || !self.is_at_end_of_item()) {
            depth = depth + u32::from(byte == b'(') - u32::from(byte == b')');
            self.at += self.rest().chars().next().map_or(1, char::len_utf8);
        }
    }

    fn bool(&mut self) -> Option<DatumKind> {
        let value = match self.word()?.to_ascii_lowercase().as_str() {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return None,
        };
        Some(DatumKind::Scalar(Scalar::Bool(value)))
    }

    fn int(&mut self) -> DatumKind {
        let span = self.take(self.length_of(|byte| byte == b'-' || byte.is_ascii_digit()));
        let text = &self.text[span.range()];
        let value = whole_number(text) as i32;
        self.scalar(span, Scalar::Int(value), text.parse() == Ok(value))
    }

    fn byte(&mut self) -> Option<DatumKind> {
        let span = self.take(self.length_of(|byte| byte.is_ascii_digit()));
        let text = Some(&self.text[span.range()]).filter(|text| !text.is_empty())?;
        let value = whole_number(text) as u8;
        Some(self.scalar(span, Scalar::Byte(value), text.parse() == Ok(value)))
    }

    fn enum_value(&mut self, id: EnumId) -> Option<Span> {
        let start = self.at;
        let is_known = self.word().is_some_and(|word| self.declarations.has_value(id, &word));
        let span = Span::new(start..self.at);
        if !is_known {
            self.at = start;
        }
        is_known.then(|| if self.text[start..].starts_with('"') { span.inside() } else { span })
    }

    /// It takes all of the item, whatever follows the number.
    fn float(&mut self) -> DatumKind {
        let span = self.take(self.length_of(|byte| byte != b',' && byte != b')'));
        let text = self.text[span.range()].trim_start();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (magnitude, length) = unsigned_float(unsigned).unwrap_or_default();
        let value = (if text.starts_with('-') && length > 0 { -magnitude } else { magnitude }) as f32;
        let rest = unsigned[length..].trim_start_matches(['f', 'F']);
        let is_whole = if self.depth == 0 { is_harmless(rest) } else { rest.trim().is_empty() };
        if self.depth == 0 && is_whole && !rest.trim().is_empty() {
            self.at = self.text.len();
        }
        self.scalar(span, Scalar::Float(value), is_whole && (length > 0 || text.is_empty()) && value.is_finite())
    }

    fn string(&mut self, quoting: Quoting) -> Option<DatumKind> {
        let text = match (quoting, self.rest().chars().next()) {
            (Quoting::Absent, _) => self.text[self.take(self.rest().len()).range()].to_owned(),
            (_, Some(mark)) if mark != '"' && self.length_of(is_word_part) == 0 => {
                // The mark is the string, and is then read once more.
                let span = Span::new(self.at..self.at + mark.len_utf8());
                let is_reported_later = !self.is_at_end_of_item() && !is_harmless(self.rest());
                return Some(self.scalar(span, Scalar::String(mark.into()), is_reported_later));
            }
            _ => self.word()?,
        };
        Some(DatumKind::Scalar(Scalar::String(text)))
    }

    fn name(&mut self, quoting: Quoting) -> Option<DatumKind> {
        let start = self.at;
        let is_inner_mark = |byte| byte == b'.' || byte == b' ' && quoting == Quoting::Absent;
        let text = if self.rest().starts_with('"') { self.word()? } else { self.marked_word(is_inner_mark).to_owned() };
        let kept = String::from_iter(text.chars().take(MAX_NAME_LENGTH));
        let is_whole = kept.len() == text.len();
        let name = if kept.is_empty() { "None".to_owned() } else { kept };
        Some(self.scalar(Span::new(start..self.at), Scalar::Name(name), is_whole))
    }

    fn object(&mut self, wanted: Base) -> Option<DatumKind> {
        let start = self.at;
        let first = self.path(|byte| byte == b'.')?;
        if self.text[first.range()].eq_ignore_ascii_case("None") {
            return Some(DatumKind::Empty);
        }
        self.take(self.length_of(|byte| byte == b' '));
        let (class, path) = if first.start < first.end && self.accept('\'') {
            // Sounds are exported with the group `(All)`.
            let path = self.path(|byte| b". ()".contains(&byte))?;
            self.accept('\'').then_some((first, path))?
        } else if self.rest().starts_with('\'') {
            return None;
        } else {
            (Span::default(), first)
        };
        let is_none = ["", "None"].iter().any(|none| self.text[path.range()].eq_ignore_ascii_case(none));
        let stated = &self.text[class.range()];
        let found = match wanted {
            _ if is_none => None,
            Base::Class(limit) if ["", "Class", "Object"].iter().any(|it| stated.eq_ignore_ascii_case(it)) => {
                self.class(path, limit)
            }
            Base::Class(_) if !self.declarations.has_class(stated, None) => return None,
            Base::Class(_) => None,
            _ => Some(path),
        };
        if found.is_none() && !(is_none && is_harmless(self.rest())) {
            self.at = start;
            let ty = self.declarations.type_name(Type::of(wanted));
            self.stop(format!("the engine finds no `{ty}` in `{}`, and stores `None`", self.shown(self.rest())));
        }
        Some(found.map_or(DatumKind::Empty, |path| DatumKind::Object { class, path }))
    }

    /// The part of the path that names the class. Any package will do for the class's own.
    fn class(&self, path: Span, limit: ClassId) -> Option<Span> {
        let text = &self.text[path.range()];
        if self.declarations.has_class(text, Some(limit)) {
            return Some(path);
        }
        let (package, name) = text.split_once('.')?;
        let is_found = self.declarations.has_package(package) && self.declarations.has_class(name, Some(limit));
        is_found.then_some(Span { start: path.end - name.len() as u32, ..path })
    }

    fn path(&mut self, is_inner_mark: impl Fn(u8) -> bool) -> Option<Span> {
        let start = self.at;
        if self.rest().starts_with('"') {
            self.word()?;
            return Some(Span::new(start..self.at).inside());
        }
        self.marked_word(is_inner_mark);
        Some(Span::new(start..self.at))
    }

    /// A word that may have more marks after its first character.
    fn marked_word(&mut self, is_inner_mark: impl Fn(u8) -> bool) -> &'t str {
        let goes_on = |byte| is_word_part(byte) || is_inner_mark(byte);
        let length = if self.length_of(is_word_part) > 0 { self.length_of(goes_on) } else { 0 };
        self.text[self.take(length).range()].trim_end()
    }

    /// A word, which may be empty, or a text in quotes. Its escapes are `\\`, `\41` and `\u0041`.
    fn word(&mut self) -> Option<String> {
        if !self.accept('"') {
            return Some(self.text[self.take(self.length_of(is_word_part)).range()].to_owned());
        }
        let mut text = String::new();
        loop {
            text += &self.text[self.take(self.length_of(|byte| byte != b'"' && byte != b'\\')).range()];
            if self.accept('"') {
                return Some(text);
            }
            self.accept('\\').then_some(())?;
            if self.accept('\\') {
                text.push('\\');
                continue;
            }
            let length = if self.accept('u') { 4 } else { 2 };
            let digits = self.rest().get(..length).filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
            self.at += length;
            text.extend(u32::from_str_radix(digits, 16).ok().filter(|&code| code != 0).and_then(char::from_u32));
        }
    }

    fn scalar(&mut self, span: Span, value: Scalar, is_as_written: bool) -> DatumKind {
        if !is_as_written {
            let message = format!("the engine reads `{}` as {value}", self.shown(&self.text[span.range()]));
            self.flaws.push(Flaw { span, message });
        }
        DatumKind::Scalar(value)
    }

    /// For a value that cannot be read.
    fn advice(&self) -> &'static str {
        match self.rest().as_bytes() {
            [b' ' | b'\t', ..] => ", since it starts with a space",
            [b'"', rest @ ..] if rest.contains(&b'\\') => {
                r": its escapes are `\\` and codes, such as `\22` for a quote"
            }
            _ => "",
        }
    }

    fn stop_at_rest(&mut self) {
        let rest = self.rest();
        let follows_space = rest.starts_with([' ', '\t']) || self.text[..self.at].ends_with([' ', '\t']);
        self.stop(match rest.trim() {
            "" => "a `)` is missing on this line".to_owned(),
            rest if follows_space => format!("the engine stops at a space, and ignores `{}`", self.shown(rest)),
            rest => format!("the engine stops reading here, and ignores `{}`", self.shown(rest)),
        });
    }

    fn stop(&mut self, message: String) {
        self.has_stopped = true;
        self.flaws.push(Flaw { span: Span::new(self.at..self.text.len()), message });
    }

    fn flag(&mut self, start: usize, message: String) {
        self.flaws.push(Flaw { span: Span::new(start..self.at), message });
    }

    fn shown(&self, text: &str) -> String {
        match text.char_indices().nth(MAX_SHOWN_CHARACTERS) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text.to_owned(),
        }
    }

    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn is_at_end_of_item(&self) -> bool {
        self.rest().is_empty() || self.depth > 0 && self.rest().starts_with([',', ')'])
    }

    fn length_of(&self, test: impl Fn(u8) -> bool) -> usize {
        run(self.rest().as_bytes(), test)
    }

    fn take(&mut self, length: usize) -> Span {
        self.at += length;
        Span::new(self.at - length..self.at)
    }

    fn accept(&mut self, mark: char) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.at += usize::from(is_next);
        is_next
    }
}

/// As C's `strtol` reads it: one sign, then digits, and no more than 64 bits.
fn whole_number(text: &str) -> i64 {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let digits = unsigned.bytes().take_while(u8::is_ascii_digit).map(|digit| sign * i64::from(digit - b'0'));
    digits.fold(0, |sum: i64, digit| sum.saturating_mul(10).saturating_add(digit))
}

/// As C's `strtod` reads it, with its length. Of a hexadecimal number it takes the whole part.
fn unsigned_float(text: &str) -> Option<(f64, usize)> {
    let starts = |word: &str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if starts("inf") || starts("nan") {
        return Some((if starts("inf") { f64::INFINITY } else { f64::NAN }, 3));
    }
    let digits = text.get(2..).filter(|_| starts("0x")).unwrap_or_default().chars().map_while(|it| it.to_digit(16));
    let (value, length) = digits.fold((0.0, 2), |(sum, length), digit| (sum * 16.0 + f64::from(digit), length + 1));
    if length > 2 { Some((value, length)) } else { unsigned_decimal(text) }
}
