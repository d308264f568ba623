//! Writes what a constant's handler gave as the words of its type.

use crate::constant::Value;
use crate::heap::{Address, Text};
use crate::package::{Base, NameId, Owner, Type};
use crate::scalar::Scalar;
use crate::schema::Schema;

/// Where strings and names go: into a program at load, or into a VM at run time.
pub(crate) trait Texts {
    fn text(&mut self, text: &str) -> Option<Text>;
    fn name(&mut self, text: &str) -> NameId;
}

/// Fills a zeroed value. `None` if the value does not have the type.
pub(crate) fn encode(schema: &Schema, texts: &mut impl Texts, value: &Value, ty: Type, to: Address) -> Option<()> {
    match (value, ty.erased().single()?) {
        (Value::Scalar(Scalar::Bool(value)), Base::Bool) => to.set(u32::from(*value)),
        (Value::Scalar(Scalar::Byte(value)), Base::Byte) => to.set(u32::from(*value)),
        (Value::Scalar(Scalar::Int(value)), Base::Int) => to.set(*value),
        (Value::Scalar(Scalar::Float(value)), Base::Float) => to.set(*value),
        (Value::Scalar(Scalar::Name(text)), Base::Name) => to.set(texts.name(text)),
        (Value::Scalar(Scalar::String(text)), Base::String) => to.set(texts.text(text)?),
        (Value::Struct(members), Base::Struct(id)) => {
            for (name, member) in members {
                let field = schema.field_named(Owner::Struct(id), name)?;
                encode(schema, texts, member, schema.package[field].ty, to.add(schema.layouts.offset(field)))?;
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
