//! Values as text in the usc dialect: `f"..."` strings, and whole structs, arrays and maps where a string is wanted.

use super::checker::{Access, Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::{Fixity, Ty};
use crate::source::Span;
use crate::syntax::{FormatPart, Ident, sym};
use crate::typed::ExprKind;
use usc_format::Scalar;
use usc_format::package::{Base, Type};
use usc_format::style::Style;

const STYLES: &str =
    "a style is `[[fill]<^>][+][0][width][.decimals][x|X|b]`, as in `{Price:>8.2}`, with numbers up to 255";

impl<'a> Checker<'a> {
    pub fn format_string(&mut self, parts: &'a [FormatPart], span: Span) -> Value {
        let mut joined = None;
        for part in parts {
            let value = self.expr(&part.value);
            let text = self.formatted(value, part.style);
            let join = Ident { symbol: sym::DOLLAR, span: Span { end: value.span.start, ..value.span } };
            joined = Some(joined.map_or(text, |head| self.apply(join, Fixity::Infix, &[head, text])));
        }
        match joined {
            // It is no variable, even if all that it holds is one.
            Some(text) => text.with(Access::Temporary),
            None => self.scalar(Scalar::String(String::new()), span),
        }
    }

    fn formatted(&mut self, value: Value, style: Option<Span>) -> Value {
        if let Some(span) = style
            && let Some((fault, help)) = self.fault_of_style(self.text(span), value.ty)
        {
            return self.fail_with(Code::BadLiteral, span, fault, Some(help.to_owned()));
        }
        let style = style.map_or("", |span| self.text(span)).to_owned();
        // A cast gives a float four decimals, and a vector no names.
        let is_as_cast = style.is_empty() && !matches!(value.ty.single(), Some(Base::Float | Base::Struct(_)));
        let value =
            if is_as_cast || value.ty.known().is_none() { self.coerce(value, Type::STRING.into()) } else { value };
        if value.is_unknown() || value.ty == Type::STRING.into() && style.is_empty() {
            return value;
        }
        self.value(ExprKind::Format { value: value.id, style }, Type::STRING, value.span)
    }

    fn fault_of_style(&self, text: &str, ty: Ty) -> Option<(String, &'static str)> {
        let Some(style) = Style::parse(text) else { return Some((format!("`{text}` is no style"), STYLES)) };
        let is_whole = matches!(ty.single(), Some(Base::Byte | Base::Int | Base::Int64));
        let is_number = is_whole || matches!(ty.single(), Some(Base::Float | Base::Double));
        let needed = match ty {
            Ty::Unknown => return None,
            _ if style.radix.is_some() && !is_whole => "a whole number",
            _ if style.needs_number() && !is_number => "a number",
            _ => return None,
        };
        Some((
            format!("the style `{text}` is for {needed}, and this is {}", self.quoted(ty)),
            "cast it, or give only a width",
        ))
    }

    /// Whether it is a struct, an array or a map, other than a vector or a rotator.
    pub fn lacks_cast_to_text(&self, ty: Ty) -> bool {
        ty.known().is_some() && !self.model.converts_explicitly(ty, Type::STRING)
    }

    pub fn has_text_of_whole(&self, ty: Ty) -> bool {
        self.unit.dialect.has(Feature::TextOfAnyValue) && self.lacks_cast_to_text(ty)
    }

    /// Such a value in the syntax of `defaultproperties`.
    pub fn whole_as_text(&mut self, value: Value) -> Value {
        if !self.unit.dialect.has(Feature::TextOfAnyValue) {
            self.require(Feature::TextOfAnyValue, value.span);
            return self.unknown(value.span);
        }
        self.value(ExprKind::Format { value: value.id, style: String::new() }, Type::STRING, value.span)
    }
}
