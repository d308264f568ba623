//! Reads text into a value: for reflection, settings files and console commands.

use super::conversion::parse_text;
use super::export::MAX_DEPTH;
use super::literal_text::{is_literal_of, kind_named};
use super::object_paths::{Search, find_object};
use super::setting_lines::flaw_in_escapes;
use crate::constant::GAME_OPCODES;
use crate::error::Result;
use crate::heap::ValueMut;
use crate::package::{Base, ClassId, Conventions, EnumId, Owner, Shape, StructId, Type};
use crate::scalar::Scalar;
use crate::schema::Schema;
use crate::settings::Syntax;
use crate::verify::Triple;
use crate::vm::parts::Parts;
use crate::vm::parts::lookup::{find_class, find_enum_value};
use usc_format::names::Names;
use usc_format::value_text::*;

/// An index past the end makes a dynamic array grow, so one short line could otherwise ask for gigabytes. Inside another
/// value the limit is lower, since a file can have any number of those.
const MAX_INDEX_PAST_THE_END: u32 = 65_535;
const MAX_INNER_INDEX_PAST_THE_END: u32 = 255;

/// Stores as much of a text as fits, and notes the rest.
pub(in crate::vm) struct Importer<'a, 'h> {
    pub(super) parts: &'a mut Parts,
    /// The class whose enums come first.
    pub(super) class: ClassId,
    search: Search<'h>,
    pub(super) depth: u32,
    /// Whether the text is the value of a `const`. That names no other, so no package can make it grow without end.
    pub(super) is_in_constant: bool,
    /// Whether a list lies over the elements of a dynamic array, and does not replace them.
    pub(super) keeps_elements: bool,
    /// Whether a list adds to the outermost map, and does not replace its entries.
    pub(super) keeps_entries: bool,
    /// What was not wholly understood.
    pub flaws: Vec<String>,
    /// What was understood, but would not be by the game's real engine.
    pub doubts: Vec<String>,
    /// Whether some value was left as it was, because its text does not fit.
    pub has_refused: bool,
}

impl<'a, 'h> Importer<'a, 'h> {
    pub fn new(parts: &'a mut Parts, class: ClassId, search: Search<'h>) -> Importer<'a, 'h> {
        Importer {
            parts,
            class,
            search,
            depth: 0,
            is_in_constant: false,
            keeps_elements: false,
            flaws: Vec::new(),
            doubts: Vec::new(),
            keeps_entries: false,
            has_refused: false,
        }
    }

    /// One for a part of the text, with flaws of its own.
    pub(super) fn inner(&mut self) -> Importer<'_, 'h> {
        Importer {
            depth: self.depth,
            is_in_constant: self.is_in_constant,
            ..Importer::new(self.parts, self.class, self.search)
        }
    }

    /// As `import`, but quotes are part of a string.
    pub fn import_unquoted(&mut self, value: ValueMut<'h>, text: &str) -> Result<()> {
        let is_text = value.ty() == Type::STRING && !is_literal_of(&value.heap().schema().package, text, Type::STRING);
        if is_text { value.set_str(text) } else { self.import(value, text) }
    }

    pub(super) fn syntax(&self) -> Syntax {
        self.parts.settings.syntax()
    }

    pub(super) fn conventions(&self) -> Conventions {
        self.parts.settings.conventions()
    }

    /// A string is in quotes, or else is all of the text.
    pub fn import(&mut self, value: ValueMut<'h>, text: &str) -> Result<()> {
        let line = Line::parse(text, self.conventions().forms(), MAX_DEPTH + 1);
        let is_quoted = matches!(line.datum.kind, DatumKind::Quoted(_))
            && !line.is_open
            && line.datum.span.range().len() == text.trim().len();
        if value.ty() == Type::STRING && !is_quoted && !self.takes_literal(value, text, &line.datum) {
            return value.set_str(text);
        }
        if line.is_too_deep || self.depth > MAX_DEPTH {
            self.refuse(format!("it is nested more than {MAX_DEPTH} deep"));
            return Ok(());
        }
        if line.is_open {
            let marks = if self.conventions().is_usc() { "bracket or quote" } else { "`)` or `\"`" };
            self.flaws.push(format!("a closing {marks} is missing"));
        }
        self.flaws.extend(line.rest.map(|rest| format!("`{}` after the value is ignored", &text[rest.range()])));
        self.store(value, text, &line.datum)
    }

    pub fn import_as_ue1(&mut self, value: ValueMut<'h>, text: &str, quoting: Quoting) -> Result<()> {
        let schema = value.heap().schema();
        let has_literals = value.ty() != Type::STRING || is_literal_of(&schema.package, text, Type::STRING);
        let program = Program { schema, names: self.parts.names.declared(), has_literals };
        let all = usc_format::span::Span::new(0..text.len());
        let (datum, flaws) = read_as_ue1(text, all, value.ty(), quoting, &program);
        self.flaws.extend(flaws.into_iter().map(|flaw| flaw.message));
        datum.map_or(Ok(()), |datum| self.store(value, text, &datum))
    }

    /// The element with a number or an enum value as its index. A dynamic array grows to hold it.
    /// For a map the index is a key.
    pub(super) fn indexed(&mut self, array: ValueMut<'h>, index: &str) -> Result<Option<(u32, ValueMut<'h>)>> {
        if array.ty().map().is_some() {
            let key = Line::parse(index, self.conventions().forms(), MAX_DEPTH).datum;
            return Ok(self.entry(array, array.new_key()?, index, &key)?.map(|value| (0, value)));
        }
        let schema = array.heap().schema();
        let named = || find_enum_value(schema, self.parts.names.declared(), self.class, index).map(u32::from);
        match index.parse().ok().or_else(named) {
            Some(index) => Ok(self.element(array, index)?.map(|element| (index, element))),
            None => {
                self.refuse(format!("`{index}` is neither an index nor an enum value"));
                Ok(None)
            }
        }
    }

    /// A member of a struct, or an element of one.
    pub(super) fn member(
        &mut self,
        value: ValueMut<'h>,
        name: &str,
        index: Option<&str>,
    ) -> Result<Option<ValueMut<'h>>> {
        let package = &value.heap().schema().package;
        let fields = matches!(value.ty().single(), Some(Base::Struct(_))).then(|| value.members().fields());
        // Of two with one name, the most derived.
        let found =
            fields.and_then(|mut it| it.rfind(|&(field, _)| package[package[field].name].eq_ignore_ascii_case(name)));
        match (found, index) {
            (Some((_, member)), Some(index)) => {
                self.depth += 1;
                let element = self.indexed(member, index)?;
                self.depth -= 1;
                Ok(element.map(|(_, element)| element))
            }
            (Some((_, member)), None) => Ok(Some(member)),
            (None, _) => {
                self.refuse(format!("`{}` has no member `{name}`", type_name(value)));
                Ok(None)
            }
        }
    }

    /// A value that is no array has only the element 0.
    pub(super) fn element(&mut self, array: ValueMut<'h>, index: u32) -> Result<Option<ValueMut<'h>>> {
        let limit = if self.depth == 0 { MAX_INDEX_PAST_THE_END } else { MAX_INNER_INDEX_PAST_THE_END };
        let element = match array.ty().shape {
            Shape::Dynamic if index > limit.max(array.elements().len()) => None,
            Shape::Dynamic => Some(array.grow_to_element(index)?),
            Shape::Fixed(_) | Shape::Single => array.elements_mut()?.get(index),
        };
        if element.is_none() {
            self.refuse(format!("`{}` cannot have an element {index}", type_name(array)));
        }
        Ok(element)
    }

    pub(super) fn refuse(&mut self, flaw: String) {
        self.has_refused = true;
        self.flaws.push(flaw);
    }

    /// The datum's spans are those of `source`.
    pub(super) fn store(&mut self, value: ValueMut<'h>, source: &str, datum: &Datum) -> Result<()> {
        let text = &source[datum.span.range()];
        let ty = value.ty();
        self.depth += 1;
        match (&datum.kind, ty.shape, ty.base) {
            _ if self.takes_literal(value, source, datum) => self.store_literal(value, source, datum)?,
            (DatumKind::Quoted(inside), ..) => {
                let inside = self.unescaped(&source[inside.range()]);
                match ty.single() {
                    Some(Base::String) => value.set_str(&inside)?,
                    Some(Base::Name) => self.set_name(value, &inside),
                    _ => self.import(value, &inside)?,
                }
            }
            (DatumKind::Empty, Shape::Dynamic, _) => value.remove_all(),
            (DatumKind::List(items), Shape::Dynamic | Shape::Fixed(_), _)
                if items.iter().all(|it| it.key.is_none()) =>
            {
                self.store_elements(value, source, items)?;
            }
            (DatumKind::Array(items), Shape::Dynamic | Shape::Fixed(_), _)
                if items.iter().all(|it| it.key.is_none()) =>
            {
                if ty.shape != Shape::Dynamic && !self.keeps_elements {
                    renew(value);
                }
                self.store_elements(value, source, items)?;
            }
            (_, Shape::Fixed(_), _) => {
                if let Some(first) = self.element(value, 0)? {
                    self.store(first, source, datum)?;
                }
            }
            (_, Shape::Dynamic, _) => self.misfit(value, text),
            (DatumKind::List(items) | DatumKind::Array(items), _, Base::Map(_)) => {
                if !self.keeps_entries || self.depth > 1 {
                    value.clear();
                }
                self.store_entries(value, source, items)?;
            }
            (DatumKind::Scalar(scalar), ..) => self.set_scalar(value, scalar)?,
            (DatumKind::List(items), _, Base::Struct(_)) => self.store_members(value, source, items)?,
            (DatumKind::Struct(name, items), _, Base::Struct(_)) if is_type_called(value, &source[name.range()]) => {
                renew(value);
                self.store_members(value, source, items)?;
            }
            (DatumKind::Empty, _, Base::Struct(_)) => {}
            (DatumKind::Empty, ..) => value.clear(),
            (_, _, Base::String) => value.set_str(text)?,
            (DatumKind::List(_) | DatumKind::Array(_) | DatumKind::Struct(..) | DatumKind::Literal(..), ..) => {
                self.misfit(value, text)
            }
            (DatumKind::Object { class, path }, _, Base::Object(_) | Base::Class(_)) => {
                self.set_object(value, text, &source[class.range()], &source[path.range()])?;
            }
            (DatumKind::Object { class, path }, ..) if class.range().is_empty() => {
                self.set_bare(value, &source[path.range()])?;
            }
            _ => self.set_bare(value, text)?,
        }
        self.depth -= 1;
        Ok(())
    }

    fn store_elements(&mut self, array: ValueMut<'h>, source: &str, items: &[Item]) -> Result<()> {
        if array.ty().shape == Shape::Dynamic && !self.keeps_elements {
            array.remove_all();
        }
        for (index, item) in (0..).zip(items) {
            let Some(element) = self.element(array, index)? else { break };
            if !self.keeps_elements || !matches!(item.value.kind, DatumKind::Empty) {
                self.store(element, source, &item.value)?;
            }
        }
        Ok(())
    }

    fn store_entries(&mut self, map: ValueMut<'h>, source: &str, items: &[Item]) -> Result<()> {
        let room = map.new_key()?;
        for item in items {
            let Some((key, datum)) = item.as_entry() else {
                self.refuse(format!("expected `(Key, Value)`, found `{}`", &source[item.value.span.range()]));
                continue;
            };
            if let (Some(value), Some(datum)) = (self.entry(map, room, source, &key)?, datum) {
                self.store(value, source, datum)?;
            }
        }
        Ok(())
    }

    /// The value for a key, which is read into `room` first. A key that does not fit adds nothing.
    fn entry(
        &mut self,
        map: ValueMut<'h>,
        room: ValueMut<'h>,
        source: &str,
        key: &Datum,
    ) -> Result<Option<ValueMut<'h>>> {
        renew(room);
        let had_refused = std::mem::take(&mut self.has_refused);
        let wanted = self.parts.text_literals.wanted.len();
        self.store(room, source, key)?;
        let fits = !self.has_refused && self.parts.text_literals.wanted.len() == wanted;
        self.has_refused |= had_refused;
        fits.then(|| map.entry(room.read_only())).transpose()
    }

    fn store_members(&mut self, value: ValueMut<'h>, source: &str, items: &[Item]) -> Result<()> {
        for Item { key, value: datum } in items {
            let Some(key) = key else {
                if !matches!(datum.kind, DatumKind::Empty) {
                    self.refuse(format!("expected `Member=Value`, found `{}`", &source[datum.span.range()]));
                }
                continue;
            };
            let index = key.index.map(|index| &source[index.range()]);
            if let Some(target) = self.member(value, &source[key.name.range()], index)? {
                self.store(target, source, datum)?;
            }
        }
        Ok(())
    }

    /// Text with no quotes or parentheses around it.
    fn set_bare(&mut self, value: ValueMut<'h>, text: &str) -> Result<()> {
        let schema = value.heap().schema();
        let base = value.ty().base;
        let word = text.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '.').next().unwrap_or_default();
        let named = match base {
            Base::Name => {
                self.set_name(value, text);
                return Ok(());
            }
            Base::Object(_) | Base::Class(_) => {
                let (class, path) = text.strip_suffix('\'').and_then(|it| it.split_once('\'')).unwrap_or(("", text));
                return self.set_object(value, text, class, path);
            }
            Base::Struct(id) if Triple::of(schema, id).is_some() && is_three_numbers(text) => {
                parse_text(&mut self.parts.names, text, value);
                return Ok(());
            }
            Base::Bool => truth(word).map(Scalar::Bool),
            Base::Enum(id) => value_of(schema, id, word).map(Scalar::Byte),
            Base::Byte | Base::Int => find_enum_value(schema, self.parts.names.declared(), self.class, word)
                .map(|number| if base == Base::Int { Scalar::Int(number.into()) } else { Scalar::Byte(number) }),
            _ => None,
        };
        let (scalar, is_whole) = match (named, number(text, if base == Base::Bool { Base::Float } else { base })) {
            (Some(named), _) => (named, word == text),
            (None, Some((Scalar::Float(number), _))) if base == Base::Bool => (Scalar::Bool(number != 0.0), false),
            (None, Some((number, doubt))) => (number, doubt.is_none()),
            (None, None) => {
                self.misfit(value, text);
                return Ok(());
            }
        };
        if !is_whole {
            self.flaws.push(format!("`{text}` is read as the `{}` {scalar}", type_name(value)));
        } else if let (&Scalar::Byte(number), Base::Enum(id)) = (&scalar, base)
            && usize::from(number) > schema.package[id].values.len()
        {
            self.flaws.push(format!("`{text}` is no value of `{}`", type_name(value)));
        }
        self.set_scalar(value, &scalar)
    }

    fn unescaped(&mut self, text: &str) -> String {
        let escapes = self.conventions().escapes();
        self.flaws.extend(flaw_in_escapes(text).filter(|_| escapes == Escapes::Known));
        unescape(text, escapes)
    }

    /// The scalar has the value's type.
    fn set_scalar(&mut self, value: ValueMut<'h>, scalar: &Scalar) -> Result<()> {
        match scalar {
            Scalar::Bool(truth) => value.set_bool(*truth),
            Scalar::Byte(number) => value.set_byte(*number),
            Scalar::Int(number) => value.set_int(*number),
            Scalar::Float(number) => value.set_float(*number),
            Scalar::Int64(number) => value.set_int64(*number),
            Scalar::Double(number) => value.set_double(*number),
            Scalar::String(text) => value.set_str(text)?,
            Scalar::Name(text) => self.set_name(value, text),
            other => self.misfit(value, &other.to_string()),
        }
        Ok(())
    }

    fn set_name(&mut self, value: ValueMut<'h>, text: &str) {
        value.set_name(self.parts.names.intern_for_script(value.heap(), text));
    }

    /// `text` is all of `Class'Path'`.
    fn set_object(&mut self, value: ValueMut<'h>, text: &str, class: &str, path: &str) -> Result<()> {
        if path.is_empty() || path.eq_ignore_ascii_case("None") {
            value.clear();
            return Ok(());
        }
        let object = find_object(self.parts, value, self.search, [text, class, path])?;
        if object.is_none() || value.set_object(object).is_err() {
            self.refuse(format!("there is no `{}` called `{path}`", type_name(value)));
            if self.syntax() == Syntax::Ue1 {
                value.clear();
            }
        }
        Ok(())
    }

    fn misfit(&mut self, value: ValueMut<'h>, text: &str) {
        self.refuse(format!("`{text}` does not fit the type `{}`", type_name(value)));
    }
}

/// Makes it as a new variable would be.
fn renew(value: ValueMut) {
    value.clear();
    value.apply_struct_defaults();
}

/// The name may have its class before it.
fn is_type_called(value: ValueMut, name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case(&type_name(value)))
}

fn type_name(value: ValueMut) -> String {
    value.heap().schema().package.type_name(value.ty())
}

/// A vector or a rotator, as a cast to a string writes it.
fn is_three_numbers(text: &str) -> bool {
    text.split(',').count() <= 3 && text.split(',').all(|part| part.trim().parse::<f64>().is_ok())
}

fn value_of(schema: &Schema, id: EnumId, text: &str) -> Option<u8> {
    schema.package.enum_value_named(id, text.rsplit('.').next()?)
}

struct Program<'a> {
    schema: &'a Schema,
    names: &'a Names,
    /// The text of a string can start as a literal does.
    has_literals: bool,
}

impl Declarations for Program<'_> {
    fn member(&self, id: StructId, name: &str) -> Option<Type> {
        let package = &self.schema.package;
        let mut fields = self.schema.all_fields(Owner::Struct(id)).map(|field| &package[field]);
        fields.rfind(|field| package[field.name].eq_ignore_ascii_case(name)).map(|field| field.ty)
    }

    fn has_value(&self, id: EnumId, name: &str) -> bool {
        value_of(self.schema, id, name).is_some()
    }

    fn has_class(&self, path: &str, limit: Option<ClassId>) -> bool {
        find_class(self.schema, self.names, path)
            .is_some_and(|class| limit.is_none_or(|it| self.schema.is_a(class, it)))
    }

    fn has_package(&self, name: &str) -> bool {
        self.names.find(name).is_some_and(|name| self.schema.package.classes.iter().any(|class| class.package == name))
    }

    fn is_games_keyword(&self, word: &str) -> bool {
        self.has_literals
            && kind_named(&self.schema.package, word).is_some_and(|(_, kind, _)| GAME_OPCODES.contains(&kind.opcode))
    }

    fn type_name(&self, ty: Type) -> String {
        self.schema.package.type_name(ty)
    }
}
