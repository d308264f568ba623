//! Reads a line of UE1 defaults as Unreal Tournament 469 does, and warns of all that it passes over.

use super::block::Block;
use crate::model::{Model, Ty};
use crate::source::{Span, scan};
use crate::syntax::{Datum, DatumKind, Key};
use crate::typed::Holder;
use usc_format::Scalar;
use usc_format::constant::GAME_OPCODES;
use usc_format::package::{Base, ClassId, EnumId, FieldFlags, FieldId, Shape, StructId, Type};
use usc_format::value_text::{Declarations, Quoting, read_as_ue1};

/// The engine reads no more characters of one line.
const MAX_LINE_LENGTH: usize = 4095;

/// The program, as the defaults of one class see it.
struct Program<'a> {
    model: &'a Model,
    from: ClassId,
}

impl Program<'_> {
    fn field(&self, id: StructId, name: &str) -> Option<FieldId> {
        self.model.struct_member(id, self.model.symbols.get(name)?)
    }
}

impl Declarations for Program<'_> {
    fn member(&self, id: StructId, name: &str) -> Option<Type> {
        self.model[self.field(id, name)?].ty.known()
    }

    fn has_value(&self, id: EnumId, name: &str) -> bool {
        self.model[id].value(name).is_some()
    }

    fn has_class(&self, path: &str, limit: Option<ClassId>) -> bool {
        match self.model.find_class_by_text(self.from, path) {
            Some(class) => limit.is_none_or(|limit| self.model.is_a(class, limit)) || self.model[class].is_incomplete,
            None => self.model[self.from].is_incomplete,
        }
    }

    fn has_package(&self, name: &str) -> bool {
        self.model.scopes.packages.contains(&name.to_ascii_lowercase())
    }

    fn is_games_keyword(&self, word: &str) -> bool {
        self.model.table.by_keyword(word).is_some_and(|kind| GAME_OPCODES.contains(&kind.opcode()))
    }

    fn type_name(&self, ty: Type) -> String {
        self.model.describe(Ty::from(ty))
    }
}

impl Block<'_, '_> {
    pub fn line(&mut self, line: Span) {
        let Some((key, field, value)) = self.key_of_line(line) else { return };
        let program = Program { model: self.checker.model, from: self.checker.class };
        let Some(ty) = program.model[field].ty.known() else { return };
        let (datum, flaws) = read_as_ue1(self.checker.unit.text.text(), value, ty, Quoting::Needed, &program);
        let has_parts = ty.shape != Shape::Single || matches!(ty.base, Base::Struct(_));
        let name = scan::word(self.checker.text(value).as_bytes()).unwrap_or(0) as u32;
        let after_name = Span { start: value.start + name, ..value };
        if !(has_parts && !flaws.is_empty() && self.reports_literal_of_usc(after_name)) {
            for flaw in flaws {
                self.warn(flaw.span, flaw.message);
            }
        }
        if let Some(mut datum) = datum
            && self.is_stored(&program, field, key.name, &mut datum)
        {
            self.assignment(&[key], &datum);
        }
    }

    /// Splits `Name=Value` or `Name(1)=Value`.
    fn key_of_line(&mut self, line: Span) -> Option<(Key, FieldId, Span)> {
        let text = self.checker.text(line);
        let part = |from: usize, to: usize| Span::new(line.range().start + from..line.range().start + to);
        let name = scan::word(text.as_bytes()).unwrap_or(0);
        let index = text[name..].strip_prefix('(').and_then(|rest| rest.split_once(')')).map(|(index, _)| index);
        let equals = name + index.map_or(0, |index| index.len() + 2);
        if name == 0 || !text[equals..].starts_with('=') {
            return self.refuse(line, why_unread(text, equals));
        }
        let field = self.field(self.type_of(Holder::Owner), part(0, name))?;
        let ty = self.checker.model[field].ty.known()?;

        let index = index.unwrap_or_default();
        let indent = scan::blanks(index.as_bytes());
        let digits = &index[indent..][..scan::run(&index.as_bytes()[indent..], |byte| byte.is_ascii_digit())];
        let start = name + 1 + indent;
        let number = if digits.is_empty() { Ok(0) } else { digits.parse() };
        let length = if let Shape::Fixed(length) = ty.shape { length } else { 1 };
        if index.trim_start().starts_with('-') || !number.as_ref().is_ok_and(|&number| number < length) {
            let advice = if ty.shape == Shape::Dynamic { ": write all of it, as in `=(1,2)`" } else { "" };
            let message = format!("the engine cannot set the element {index} of {}{advice}", self.checker.quoted(ty));
            return self.refuse(part(0, equals), message);
        }
        if digits != index.trim() {
            self.warn(part(name, equals), format!("the engine reads the index `{index}` as {}", number.unwrap_or(0)));
        }
        let index = (length > 1 && !digits.is_empty()).then(|| part(start, start + digits.len()));
        let end = text.char_indices().nth(MAX_LINE_LENGTH).map_or(text.len(), |(end, _)| end.max(equals + 1));
        if end < text.len() {
            self.warn(part(end, text.len()), format!("the engine cuts a line after {MAX_LINE_LENGTH} characters"));
        }
        Some((Key { name: part(0, name), index }, field, part(equals + 1, end)))
    }

    /// A package has no `transient` values. This takes those of members out of the datum.
    fn is_stored(&mut self, program: &Program, field: FieldId, name: Span, datum: &mut Datum) -> bool {
        let field = &program.model[field];
        if field.flags.contains(FieldFlags::TRANSIENT) {
            if !is_zero(datum) {
                self.warn(name, format!("`{}` is `transient`, so the engine does not keep this value", field.name));
            }
            return false;
        }
        if let Some(Type { base: Base::Struct(id), .. }) = field.ty.known() {
            self.keep_stored_members(program, id, datum);
        }
        true
    }

    /// The datum is a struct, or an array of them.
    fn keep_stored_members(&mut self, program: &Program, id: StructId, datum: &mut Datum) {
        let DatumKind::List(items) = &mut datum.kind else { return };
        items.retain_mut(|item| match item.key {
            Some(Key { name, .. }) => program
                .field(id, self.checker.text(name))
                .is_some_and(|member| self.is_stored(program, member, name, &mut item.value)),
            None => {
                self.keep_stored_members(program, id, &mut item.value);
                true
            }
        });
    }
}

/// The engine exports every variable of a class, also those that are zero.
fn is_zero(datum: &Datum) -> bool {
    match &datum.kind {
        DatumKind::Empty | DatumKind::Scalar(Scalar::Bool(false) | Scalar::Byte(0) | Scalar::Int(0)) => true,
        DatumKind::Scalar(Scalar::Float(value)) => *value == 0.0,
        DatumKind::Scalar(Scalar::String(text)) => text.is_empty(),
        DatumKind::Scalar(Scalar::Name(text)) => text.eq_ignore_ascii_case("None"),
        DatumKind::List(items) => items.iter().all(|item| is_zero(&item.value)),
        _ => false,
    }
}

/// For a line whose name and index end at `end`, with no `=` there.
fn why_unread(line: &str, end: usize) -> String {
    let rest = &line[end..];
    let reason = match rest.trim_start().as_bytes() {
        [b'{', ..] if end == 0 => "it reads nothing after the `{` on its line",
        [b'/', b'*', ..] if end == 0 => "it has no block comments here, and so reads the lines inside",
        [b'=' | b'(', ..] if end > 0 && rest.starts_with([' ', '\t']) => "it allows no space after the name",
        [b'[', ..] if end > 0 => "it needs an index in parentheses, as in `Slots(1)=`",
        _ => "it expects `Name=Value`",
    };
    format!("the engine ignores this line, since {reason}")
}
