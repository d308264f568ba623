//! `keyword(components)` in defaults.

use super::block::Block;
use super::values::Reading;
use crate::diagnostic::Code;
use crate::model::{Component, Literal};
use crate::source::Span;
use crate::syntax::{Datum, DatumKind, Item};
use crate::typed::{DefaultKind, ExprKind};
use usc_format::constant::GAME_OPCODES;
use usc_format::package::{Base, Type};
use usc_format::value_text::{Doubt, number, truth};
use usc_format::{ConstantKind, Scalar};

impl Block<'_, '_> {
    /// `None` if the word is no keyword.
    pub fn keyword_literal(&mut self, keyword: Span, items: &[Item], span: Span) -> Option<Reading> {
        let model = self.checker.model;
        let kind = model.table.by_keyword(self.checker.text(keyword))?;
        let problems = self.checker.problems.len();
        let Some(value) = self.literal_of_kind(kind, items, span) else {
            // The engine passes over a wrong `vect`, and shipped games have some.
            if !GAME_OPCODES.contains(&kind.opcode()) {
                for problem in &mut self.checker.problems[problems..] {
                    problem.code = Code::BadDefault;
                }
            }
            return Some(Reading::Broken);
        };
        let dialect = self.checker.unit.dialect;
        if self.checker.unit.is_lenient && dialect.is_of_an_engine() {
            let message = format!("the {dialect} compiler reads no `{}(...)` in defaults", kind.keyword());
            let problem = self.checker.unit.problem(Code::EngineTrap, span, message);
            self.checker
                .problems
                .push(problem.help("usc sets the value; for both to agree, write a struct as `(X=1,Y=2)`"));
        }
        Some(value)
    }

    fn literal_of_kind(&mut self, kind: &ConstantKind, items: &[Item], span: Span) -> Option<Reading> {
        let model = self.checker.model;
        let mut components = Vec::new();
        for (position, Item { key, value }) in items.iter().enumerate() {
            let problems = self.checker.problems.len();
            let ty = model.component_type(kind, position).unwrap_or(Type::INT);
            components.push(match self.component(value, ty).filter(|_| key.is_none()) {
                Some(literal) => Component::Literal(literal, value.span),
                None if matches!(value.kind, DatumKind::Literal(..)) && self.checker.problems.len() > problems => {
                    return None;
                }
                None if matches!(value.kind, DatumKind::Empty) => Component::Absent,
                None => Component::Unreadable(key.map_or(value.span, |key| key.name.to(value.span))),
            });
        }
        let literal = self.checker.found(model.keyword_literal(self.checker.class, kind, &components, span))?;
        Some(Reading::Literal(self.checker.written_literal(literal, span)))
    }

    /// It need not have the type, which only decides how a word or a number is read.
    fn component(&mut self, datum: &Datum, ty: Type) -> Option<Literal> {
        let text = self.checker.text(datum.span);
        let reading = match datum.kind {
            DatumKind::Literal(keyword, ref items) => {
                let kind = self.checker.model.table.by_keyword(self.checker.text(keyword))?;
                self.literal_of_kind(kind, items, datum.span)?
            }
            DatumKind::Quoted(inside) => return Some(self.checker.model.bare(self.string(inside))),
            DatumKind::Object { class, path } if class.range().is_empty() => {
                let name = Some(self.checker.text(path)).filter(|name| !name.is_empty());
                return Some(self.checker.model.bare(Scalar::Name(name.unwrap_or("None").to_owned())));
            }
            DatumKind::Object { class, path } => {
                self.object(Some(self.checker.text(class)), self.checker.text(path), ty.base, datum.span)?
            }
            DatumKind::Bare if text.eq_ignore_ascii_case("None") && ty != Type::NAME => return Some(Literal::None),
            DatumKind::Bare => return self.word(datum.span, ty),
            _ => return None,
        };
        match reading {
            Reading::Literal(value) if let ExprKind::Literal(literal) = self.checker.kind(value) => {
                Some(literal.clone())
            }
            Reading::Other(DefaultKind::Literal(literal), _) => Some(literal),
            _ => None,
        }
    }

    fn word(&mut self, span: Span, ty: Type) -> Option<Literal> {
        let model = self.checker.model;
        let text = self.checker.text(span);
        if let Base::Enum(id) = ty.base
            && let Some(value) = model[id].value(text.rsplit('.').next()?)
        {
            self.checker.mention_literal(&Literal::EnumValue(id, value), span);
            return Some(Literal::EnumValue(id, value));
        }
        let base = if matches!(ty.base, Base::Byte | Base::Enum(_)) { Base::Int } else { ty.base };
        if let Some((number, doubt)) = number(text, base) {
            return (doubt != Some(Doubt::Fraction)).then(|| self.checker.model.bare(number));
        }
        let name = text.strip_prefix('-').unwrap_or(text);
        if let Some(literal) = self.named_value(name) {
            self.mention_value(Span { start: span.end - name.len() as u32, ..span });
            return if name == text { Some(literal) } else { model.negated(&literal) };
        }
        match ty.base {
            Base::Bool => truth(text).map(|truth| self.checker.model.bare(Scalar::Bool(truth))),
            Base::Name => Some(self.checker.model.bare(Scalar::Name(text.to_owned()))),
            _ => None,
        }
    }
}
