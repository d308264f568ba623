//! Writes what a constant's handler gave as the words of its type.

use crate::constant::Value;
use crate::heap::Text;
use crate::numbers::wide_words;
use crate::package::{Base, NameId, Owner, Type};
use crate::scalar::Scalar;
use crate::schema::Schema;

/// Where strings and names go: into a program at load, or into a VM at run time.
pub(crate) trait Texts {
    fn text(&mut self, text: &str) -> Option<Text>;
    fn name(&mut self, text: &str) -> NameId;
}

/// Fills the zeroed value that `words` starts with. `None` if the value does not have the type.
pub(crate) fn encode(
    schema: &Schema,
    texts: &mut impl Texts,
    value: &Value,
    ty: Type,
    words: &mut [u32],
) -> Option<()> {
    match (value, ty.erased().single()?) {
        (Value::Scalar(Scalar::Bool(value)), Base::Bool) => words[0] = u32::from(*value),
        (Value::Scalar(Scalar::Byte(value)), Base::Byte) => words[0] = u32::from(*value),
        (Value::Scalar(Scalar::Int(value)), Base::Int) => words[0] = value.cast_unsigned(),
        (Value::Scalar(Scalar::Float(value)), Base::Float) => words[0] = value.to_bits(),
        (Value::Scalar(Scalar::Int64(value)), Base::Int64) => {
            *words.first_chunk_mut()? = wide_words(value.cast_unsigned())
        }
        (Value::Scalar(Scalar::Double(value)), Base::Double) => *words.first_chunk_mut()? = wide_words(value.to_bits()),
        (Value::Scalar(Scalar::Name(text)), Base::Name) => words[0] = texts.name(text).0,
        (Value::Scalar(Scalar::String(text)), Base::String) => *words.first_chunk_mut()? = texts.text(text)?.to_words(),
        (Value::Struct(members), Base::Struct(id)) => {
            for (name, member) in members {
                let field = schema.field_named(Owner::Struct(id), name)?;
                let offset = schema.layouts.offset(field) as usize;
                encode(schema, texts, member, schema.package[field].ty, &mut words[offset..])?;
            }
        }
        _ => return None,
    }
    Some(())
}

pub(crate) fn mismatch(schema: &Schema, kind: usize, value: &Value) -> String {
    let used = &schema.package.kinds[kind];
    format!("the constant kind `{}` gives {value:?}, which is no {}", used.keyword, schema.package.type_name(used.ty))
}
