//! Reads one value of a block as the type that its variable has.

use super::block::Block;
use crate::check::checker::Value;
use crate::lexer::unescape;
use crate::model::{Definition, Literal, Ty, Variable};
use crate::source::{Span, scan};
use crate::syntax::{Constant, Datum, DatumKind};
use crate::typed::{DefaultKind, DefaultValue, ExprKind};
use usc_format::Scalar;
use usc_format::package::{Base, Type};
use usc_format::value_text::{Doubt, number, truth};

/// A value that is not yet known to fit its variable.
pub enum Reading {
    Literal(Value),
    Other(DefaultKind, Type),
    /// It has a fault that is already reported.
    Broken,
}

impl Block<'_, '_> {
    /// A value that is not a list. `None` means that nothing is to be stored.
    pub fn plain_value(&mut self, datum: &Datum, ty: Type) -> Option<DefaultValue> {
        if let Some(inner) = self.parenthesised(datum, ty) {
            return self.plain_value(inner, ty);
        }
        let span = datum.span;
        let problems = self.checker.problems.len();
        let reading = match (&datum.kind, ty.single()) {
            (DatumKind::Bare | DatumKind::Literal(..), _) if let Some(value) = self.computed(datum, ty) => Some(value),
            (DatumKind::Empty, Some(Base::Struct(_))) => return None,
            (DatumKind::Empty, _) => Some(Reading::Other(DefaultKind::Zero, ty)),
            (DatumKind::Scalar(scalar), Some(base)) => Some(self.exactly(scalar.clone(), base)),
            (DatumKind::Bare, Some(base)) => {
                let word = Span {
                    end: span.start + scan::run(self.checker.text(span).as_bytes(), |byte| byte > b' ') as u32,
                    ..span
                };
                let span = if base == Base::String { span } else { word };
                self.constant_named(span, ty).or_else(|| self.parsed(span, base))
            }
            (DatumKind::Quoted(text), Some(Base::String)) => {
                Some(Reading::Literal(self.checker.scalar(self.string(*text), span)))
            }
            (DatumKind::Quoted(text), Some(base)) => self.parsed(*text, base),
            (DatumKind::Object { class, path }, Some(base)) if class.range().is_empty() => self.parsed(*path, base),
            (DatumKind::Object { class, path }, Some(base)) => {
                self.object(Some(self.checker.text(*class)), self.checker.text(*path), base, span)
            }
            (DatumKind::Literal(keyword, components), _) => self.keyword_literal(*keyword, components, span),
            _ => None,
        };
        let fits = |own: Ty| self.checker.model.cost(own, ty).is_some();
        match reading {
            Some(Reading::Broken) => None,
            Some(Reading::Literal(value)) if value.is_unknown() => None,
            Some(Reading::Literal(value)) if fits(value.ty) => self.converted(value, ty),
            Some(Reading::Other(kind, own)) if fits(own.into()) => Some(DefaultValue { kind, span }),
            _ if self.checker.problems.len() > problems || self.checker.model[self.checker.class].is_incomplete => None,
            _ if self.reports_literal_of_usc(span) => None,
            // The name in `Purse{Coins=3}`, whose braces are reported.
            _ if self.checker.unit.text.text()[span.range().end..].starts_with('{') => None,
            _ => {
                let shown = self.checker.text(span).lines().next().unwrap_or_default();
                self.refuse(span, format!("expected {}, found `{shown}`", self.checker.quoted(ty)))
            }
        }
    }

    /// A literal converts as it does in code.
    fn converted(&mut self, value: Value, ty: Type) -> Option<DefaultValue> {
        let value = self.checker.convert(value, ty.into());
        let expressions = &self.checker.expressions;
        let table = &self.checker.model.table;
        let operand = match expressions[value.id].kind {
            ExprKind::Convert { value: operand, .. } => operand,
            _ => value.id,
        };
        let kind = match (&expressions[operand].kind, expressions.exactly_as(operand, ty.base, table)) {
            (_, Some(number)) => DefaultKind::Literal(Literal::Constant(Constant::bare(table, number))),
            (ExprKind::Literal(Literal::None), _) => DefaultKind::Zero,
            (ExprKind::Literal(literal), _) => DefaultKind::Literal(literal.clone()),
            _ => return None,
        };
        Some(DefaultValue { kind, span: value.span })
    }

    pub fn literal(&mut self, literal: Literal, span: Span) -> Reading {
        Reading::Literal(self.checker.literal(literal, span))
    }

    /// A value that needs no conversion to be one of this type.
    fn exactly(&self, scalar: Scalar, base: Base) -> Reading {
        let constant = Constant::bare(&self.checker.model.table, scalar);
        Reading::Other(DefaultKind::Literal(Literal::Constant(constant)), Type::of(base))
    }

    pub fn string(&self, text: Span) -> Scalar {
        Scalar::String(unescape(self.checker.text(text), self.checker.unit.dialect))
    }

    /// The constant or enum value of that name. Here those of every class are visible.
    fn value_named(&self, name: &str) -> Option<Definition> {
        let model = self.checker.model;
        let symbol = model.symbols.get(name.rsplit('.').next()?)?;
        let mut classes =
            self.holder().and_then(|holder| self.class_of(holder)).into_iter().chain([self.checker.class]);
        let constant = classes.find_map(|class| match model.scopes.variables.get(class, symbol)? {
            Variable::Const(index) => Some(Definition::Const(index)),
            _ => None,
        });
        let enum_value =
            || model.find_enum_value(self.checker.class, symbol).map(|(id, value)| Definition::EnumValue(id, value));
        constant.or_else(enum_value).or_else(|| model.scopes.all_consts.get(&symbol).copied().map(Definition::Const))
    }

    pub fn named_value(&self, name: &str) -> Option<Literal> {
        match self.value_named(name)? {
            Definition::Const(index) => self.checker.model.declared.consts[index].value.clone(),
            Definition::EnumValue(id, value) => Some(Literal::EnumValue(id, value)),
            _ => None,
        }
    }

    pub fn mention_value(&mut self, span: Span) {
        let definition = self.checker.mentions.as_ref().and_then(|_| self.value_named(self.checker.text(span)));
        self.checker.mention(span, |_| definition);
    }

    fn constant_named(&mut self, span: Span, ty: Type) -> Option<Reading> {
        let text = Some(self.checker.text(span)).filter(|text| text.bytes().next().is_some_and(scan::is_word_start))?;
        // A bare name is itself, and a misspelt value of one enum must not pass for the value of another.
        let literal = self.named_value(text).filter(|literal| {
            !matches!((literal, ty.base), (Literal::EnumValue(..), Base::Enum(_)) | (_, Base::Name))
        })?;
        let value = self.checker.literal(literal, span);
        self.checker.model.cost(value.ty, ty)?;
        self.mention_value(span);
        Some(Reading::Literal(value))
    }

    fn parsed(&mut self, span: Span, base: Base) -> Option<Reading> {
        let text = self.checker.text(span);
        let scalar = match base {
            Base::Bool => Scalar::Bool(truth(text)?),
            Base::Name => Scalar::Name(if text.is_empty() { "None" } else { text }.to_owned()),
            Base::Enum(id) if number(text, base).is_none() => {
                let value = self.checker.model[id].value(text.rsplit('.').next()?)?;
                return Some(self.literal(Literal::EnumValue(id, value), span));
            }
            Base::Byte | Base::Enum(_) | Base::Int | Base::Float | Base::Int64 | Base::Double => {
                self.number(span, base)?
            }
            Base::Object(_) | Base::Class(_) | Base::Delegate(_) => {
                let (class, path) = text
                    .trim_end_matches('\'')
                    .split_once('\'')
                    .map_or((None, text), |(class, path)| (Some(class), path));
                return self.object(class, path, base, span);
            }
            Base::String => Scalar::String(text.to_owned()),
            Base::Struct(_) | Base::Array(_) | Base::Map(_) => return None,
        };
        Some(self.exactly(scalar, base))
    }

    fn number(&mut self, span: Span, base: Base) -> Option<Scalar> {
        let text = self.checker.text(span);
        let (scalar, doubt) = number(text, base)?;
        let is_no_value = matches!((&scalar, base), (&Scalar::Byte(value), Base::Enum(id))
            if doubt == Some(Doubt::Wraps) || usize::from(value) > self.checker.model[id].values.len());
        let fault = match doubt {
            Some(Doubt::Rest(length)) => {
                let counted = &text[..length];
                self.warn(span, format!("defaults have no expressions, so only the {counted} of `{text}` counts"));
                None
            }
            _ if is_no_value => Some("is no value of"),
            Some(Doubt::Fraction) => Some("loses its fraction as"),
            Some(Doubt::Wraps) => Some("wraps as"),
            Some(Doubt::TooLarge) => Some("is too large for"),
            None => None,
        };
        if let Some(fault) = fault {
            self.warn(span, format!("`{text}` {fault} {}", self.checker.quoted(base)));
        }
        Some(scalar)
    }
}
