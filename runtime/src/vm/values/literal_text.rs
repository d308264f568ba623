//! Reads `keyword(components)` in the text of a value.

use super::Importer;
use super::export::MAX_DEPTH;
use super::terms::{add_entries, store_term, term_of};
use crate::error::Result;
use crate::heap::{Temporary, ValueMut};
use crate::package::{Base, ClassId, KindComponent, KindSignature, KindUse, NamedConstant, PackageTables, Type};
use crate::scalar::Scalar;
use crate::schema::Schema;
use crate::vm::parts::Term;
use usc_format::value_text::{Datum, DatumKind, Forms, Item, Line};

/// The kind with this keyword, and its index.
pub(super) fn kind_named<'p>(
    package: &'p PackageTables,
    word: &str,
) -> Option<(usize, &'p KindUse, &'p KindSignature)> {
    let mut named = package.kinds.iter().enumerate().filter(|(_, kind)| kind.keyword.eq_ignore_ascii_case(word));
    named.find_map(|(index, kind)| Some((index, kind, kind.signature.as_ref()?)))
}

/// Whether all of the text is one literal of exactly this type.
pub(super) fn is_literal_of(package: &PackageTables, text: &str, ty: Type) -> bool {
    let kind = text.split_once('(').and_then(|(word, _)| kind_named(package, word.trim_start()));
    kind.is_some_and(|(_, kind, _)| kind.ty == ty)
        && matches!(Line::parse(text, Forms::Engine, 2).datum.kind, DatumKind::Literal(..))
}

/// Whether a literal's value can be assigned to a variable of this type, as in code.
fn converts(schema: &Schema, from: Type, to: Type) -> bool {
    let is_number = |ty: Type| ty.single().is_some_and(|base| number_as(&Scalar::Int(0), base).is_some());
    match (from.single(), to.single()) {
        (Some(Base::Struct(own)), Some(Base::Struct(wanted))) => schema.extends_struct(own, wanted),
        _ => schema.stands_for(from, to) || is_number(from) && is_number(to),
    }
}

fn number_as(number: &Scalar, base: Base) -> Option<Scalar> {
    let (whole, real): (i64, f64) = match *number {
        Scalar::Byte(byte) => (byte.into(), byte.into()),
        Scalar::Int(int) => (int.into(), int.into()),
        Scalar::Int64(int) => (int, int as f64),
        Scalar::Float(float) => return number_as(&Scalar::Double(float.into()), base),
        Scalar::Double(double) if base == Base::Int64 => (double as i64, double),
        Scalar::Double(double) => ((double as i32).into(), double),
        _ => return None,
    };
    match base {
        Base::Byte | Base::Enum(_) => Some(Scalar::Byte(whole as u8)),
        Base::Int => Some(Scalar::Int(whole as i32)),
        Base::Int64 => Some(Scalar::Int64(whole)),
        Base::Float => Some(Scalar::Float(real as f32)),
        Base::Double => Some(Scalar::Double(real)),
        _ => None,
    }
}

impl<'h> Importer<'_, 'h> {
    /// Whether the datum is a literal that this variable can take. One that it cannot may still be the text of a string.
    pub(super) fn takes_literal(&self, value: ValueMut<'h>, source: &str, datum: &Datum) -> bool {
        let schema = value.heap().schema();
        let DatumKind::Literal(keyword, _) = datum.kind else { return false };
        let kind = kind_named(&schema.package, &source[keyword.range()]);
        kind.is_some_and(|(_, kind, _)| converts(schema, kind.ty, value.ty()))
    }

    /// For a datum that it [takes](Self::takes_literal). The value stays as it is until the literal is evaluated.
    pub(super) fn store_literal(&mut self, value: ValueMut<'h>, source: &str, datum: &Datum) -> Result<()> {
        let package = &value.heap().schema().package;
        let text = &source[datum.span.range()];
        let DatumKind::Literal(keyword, items) = &datum.kind else { return Ok(()) };
        let Some((index, kind, signature)) = kind_named(package, &source[keyword.range()]) else { return Ok(()) };
        match self.parts.text_literals.known.get(text).cloned() {
            Some(Ok(term)) => {
                if package.conventions.has_own_core && !package.conventions.is_usc() {
                    self.doubts.push(format!("usc reads `{text}`, but the real engine reads no literal here"));
                }
                let converted = match &term {
                    Term::Scalar(number) => number_as(number, value.ty().base).map(Term::Scalar),
                    Term::Map(entries) if self.keeps_entries && self.depth == 1 => {
                        return add_entries(self.parts, value, entries);
                    }
                    _ => None,
                };
                return store_term(self.parts, value, &converted.unwrap_or(term));
            }
            Some(Err(reason)) => self.refuse(format!("`{text}` is refused: {reason}")),
            None => match signature.count_problem(&kind.keyword, items.len(), |ty| package.type_name(ty)) {
                Some(problem) => self.refuse(problem),
                None => {
                    let wanted_before = self.parts.text_literals.wanted.len();
                    let mut arguments = Vec::new();
                    for (item, component) in items.iter().zip((0..).map_while(|at| signature.component(at))) {
                        let Some(argument) = self.component(value, (kind, component), source, item)? else {
                            return Ok(());
                        };
                        arguments.push(argument);
                    }
                    let wanted = &mut self.parts.text_literals.wanted;
                    if wanted.len() == wanted_before {
                        wanted.push((text.to_owned(), index, arguments));
                    }
                }
            },
        }
        Ok(())
    }

    /// The text of the `const` that a component names, perhaps after a `-`. One of the variable's class comes first.
    fn constant_named(&self, schema: &Schema, written: &str, ty: Type) -> Option<String> {
        let package = &schema.package;
        let unsigned = written.strip_prefix('-').unwrap_or(written);
        let is_word = unsigned.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let name = unsigned.rsplit('.').next().filter(|_| is_word && !self.is_in_constant)?;
        if let Base::Enum(id) = ty.base
            && package[id].values.iter().any(|&value| package[value].eq_ignore_ascii_case(name))
        {
            return None;
        }
        let distance = |constant: &&NamedConstant| {
            let declares = |class: ClassId| package[package[class].name] == constant.class;
            package.lineage(self.class).position(declares).unwrap_or(usize::MAX)
        };
        let value =
            &package.constants.iter().filter(|it| it.name.eq_ignore_ascii_case(name)).min_by_key(distance)?.value;
        Some(match value.strip_prefix('-') {
            _ if unsigned == written => value.clone(),
            Some(magnitude) => magnitude.to_owned(),
            None => format!("-{value}"),
        })
    }

    /// A component is read as a variable of its type is, but any flaw in it refuses the literal.
    fn component(
        &mut self,
        whole: ValueMut<'h>,
        (kind, component): (&KindUse, &KindComponent),
        source: &str,
        Item { key, value: datum }: &Item,
    ) -> Result<Option<Term>> {
        let written = &source[datum.span.range()];
        let constant = self.constant_named(whole.heap().schema(), written, component.ty);
        let line = constant.as_deref().map(|value| Line::parse(value, Forms::Engine, MAX_DEPTH));
        let (source, datum) =
            constant.as_deref().zip(line.as_ref()).map_or((source, datum), |(it, line)| (it, &line.datum));
        let text = &source[datum.span.range()];
        let type_name = || whole.heap().schema().package.type_name(component.ty);
        let is_number = text.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let is_unchecked = matches!(component.ty.base, Base::Enum(_)) && is_number;
        let value = Temporary::new(whole.heap(), component.ty)?;
        let mut inner = self.inner();
        inner.is_in_constant |= constant.is_some();
        if inner.depth > MAX_DEPTH {
            inner.refuse(format!("it is nested more than {MAX_DEPTH} deep"));
        } else if key.is_some() || is_unchecked || matches!(datum.kind, DatumKind::Empty) {
            inner.refuse(format!("expected `{}`, found `{text}`", type_name()));
        } else {
            inner.store(value.view(), source, datum)?;
        }
        let Some(flaw) = inner.flaws.into_iter().next() else {
            return term_of(self.parts, value.view().read_only()).map(Some);
        };
        self.refuse(format!("in the component `{}` of `{}`, {flaw}", component.name, kind.keyword));
        Ok(None)
    }
}
