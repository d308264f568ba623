//! Writes each `const` as text, for the literals in settings files.

use crate::model::{Literal, Model};
use usc_format::Scalar;
use usc_format::constant::has_parse_step;
use usc_format::package::{ClassId, NamedConstant};

pub fn named_constants(model: &Model) -> Vec<NamedConstant> {
    let own = model.declared.consts.iter().filter(|declared| !model[declared.class].is_imported());
    Vec::from_iter(own.filter_map(|declared| {
        let value = text_of(model, declared.value.as_ref()?)?;
        Some(NamedConstant { class: model[declared.class].name.to_string(), name: declared.name.to_string(), value })
    }))
}

/// A literal that a parse step has turned into a payload has none.
fn text_of(model: &Model, literal: &Literal) -> Option<String> {
    let path = |class: ClassId| format!("{}.{}", model[class].package, model[class].name);
    let with_keyword = |opcode, parts: Vec<String>| {
        let kind = model.table.by_opcode(opcode).filter(|kind| !has_parse_step(kind))?;
        Some(format!("{}({})", kind.keyword(), parts.join(",")))
    };
    match *literal {
        Literal::Constant(ref constant) => match constant.scalar(&model.table) {
            Some(scalar) => Some(scalar_text(scalar)),
            None => with_keyword(constant.opcode, constant.payload.iter().map(scalar_text).collect()),
        },
        Literal::Composed(opcode, ref parts) => {
            with_keyword(opcode, parts.iter().map(|part| text_of(model, part)).collect::<Option<_>>()?)
        }
        Literal::None => Some("None".to_owned()),
        Literal::Class(class) => Some(format!("class'{}'", path(class))),
        Literal::EnumValue(id, value) => model[id].value_names().nth(value.into()).map(str::to_owned),
        Literal::Asset(class, ref name) => Some(format!("{}'{name}'", model[class].name)),
        Literal::Enum(_) => None,
    }
}

fn scalar_text(scalar: &Scalar) -> String {
    match scalar {
        Scalar::String(text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        Scalar::Int64(number) => number.to_string(),
        Scalar::Double(number) => format!("{number:?}"),
        other => other.to_string(),
    }
}
