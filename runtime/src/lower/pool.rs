//! The values of a program's literals. Each handler runs once, at load, for each distinct payload.

use crate::bytecode::Operation;
use crate::constant::{ConstantKind, ConstantTable, Value};
use crate::error::LoadError;
use crate::heap::{Address, StaticText};
use crate::names::Names;
use crate::package::{Base, KindUse, Owner, Type};
use crate::scalar::{Component, Scalar};
use crate::schema::Schema;
use crate::verify::Node;
use rustc_hash::FxHashMap;

/// A literal is copied into a frame a few words at a time, so a huge struct is no use as one.
const MAX_CONSTANT_WORDS: u32 = 1024;

#[derive(Debug)]
pub(crate) struct Pool {
    /// The host's row for each of the package's kinds, unless the kind is portable.
    kinds: Vec<Option<ConstantKind>>,
    values: FxHashMap<Vec<u8>, Vec<u32>>,
    texts: Vec<StaticText>,
}

fn key(kind: usize, payload: &[Scalar]) -> Vec<u8> {
    let mut bytes = (kind as u32).to_le_bytes().to_vec();
    payload.iter().for_each(|scalar| scalar.serialize(&mut bytes));
    bytes
}

fn layout_text(layout: &[Component]) -> String {
    layout.iter().map(Component::to_string).collect::<Vec<_>>().join(", ")
}

/// The host's row for a kind. A package's opcodes are its own, so only the name and the layout have to agree.
fn host_kind(used: &KindUse, table: &ConstantTable) -> Result<Option<ConstantKind>, String> {
    let keyword = &used.keyword;
    match table.by_keyword(keyword) {
        _ if used.portable => Ok(None),
        Some(kind) if kind.layout() == used.layout => Ok(Some(kind.clone())),
        Some(kind) => Err(format!(
            "the package's constant kind `{keyword}` has the layout ({}), but this host's has ({})",
            layout_text(&used.layout),
            layout_text(kind.layout())
        )),
        None => Err(format!("the package uses the constant kind `{keyword}`, which this host does not have")),
    }
}

impl Pool {
    pub fn new(schema: &Schema, table: &ConstantTable) -> Result<Pool, LoadError> {
        let (kinds, problems): (Vec<_>, Vec<_>) =
            schema.package.kinds.iter().map(|used| host_kind(used, table)).partition(Result::is_ok);
        if !problems.is_empty() {
            return Err(LoadError::new(problems.into_iter().filter_map(Result::err).collect::<Vec<_>>().join("\n")));
        }
        Ok(Pool { kinds: kinds.into_iter().flatten().collect(), values: FxHashMap::default(), texts: Vec::new() })
    }

    /// Evaluates the literals in a tree.
    pub fn add(&mut self, schema: &Schema, names: &mut Names, node: &Node) -> Result<(), LoadError> {
        if let Operation::Constant { kind, payload } = &node.operation
            && let key = key(*kind, payload)
            && !self.values.contains_key(&key)
        {
            let used = &schema.package.kinds[*kind];
            let value = match self.kinds[*kind].as_ref().and_then(|kind| kind.handler.as_ref()) {
                Some(handler) => handler(payload),
                None => default_value(used, payload),
            };
            let mut words = vec![0; schema.layouts.words(used.ty).min(MAX_CONSTANT_WORDS + 1) as usize];
            if words.len() > MAX_CONSTANT_WORDS as usize
                || self.encode(schema, names, &value, used.ty, &mut words).is_none()
            {
                let (keyword, ty) = (&used.keyword, schema.package.type_name(used.ty));
                return Err(LoadError::new(format!("the constant kind `{keyword}` gives {value:?}, which is no {ty}")));
            }
            self.values.insert(key, words);
        }
        node.inputs.iter().try_for_each(|input| self.add(schema, names, input))
    }

    fn encode(&mut self, schema: &Schema, names: &mut Names, value: &Value, ty: Type, to: &mut [u32]) -> Option<()> {
        match (value, ty.erased().single()?) {
            (Value::Scalar(Scalar::Bool(value)), Base::Bool) => to[0] = u32::from(*value),
            (Value::Scalar(Scalar::Byte(value)), Base::Byte) => to[0] = u32::from(*value),
            (Value::Scalar(Scalar::Int(value)), Base::Int) => to[0] = value.cast_unsigned(),
            (Value::Scalar(Scalar::Float(value)), Base::Float) => to[0] = value.to_bits(),
            (Value::Scalar(Scalar::Name(text)), Base::Name) => to[0] = names.intern(text).0,
            (Value::Scalar(Scalar::String(text)), Base::String) => {
                let constant = StaticText::new(text)?;
                Address::of(to).set(constant.text);
                self.texts.push(constant);
            }
            (Value::Struct(members), Base::Struct(id)) => {
                for (name, member) in members {
                    let field = schema.field_named(Owner::Struct(id), name)?;
                    let place = &mut to[schema.layouts.offset(field) as usize..];
                    self.encode(schema, names, member, schema.package[field].ty, place)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// The words of a literal that `add` has seen.
    pub fn words(&self, kind: usize, payload: &[Scalar]) -> &[u32] {
        &self.values[&key(kind, payload)]
    }
}

/// The handler of a kind that has none: the payload's parts are the struct's members, or the value itself.
fn default_value(used: &KindUse, payload: &[Scalar]) -> Value {
    let parts = payload.iter().cloned().map(Value::Scalar);
    match (used.ty.base, payload) {
        (Base::Struct(_), _) | (_, [] | [_, _, ..]) => {
            Value::Struct(used.layout.iter().map(|part| part.name().to_owned()).zip(parts).collect())
        }
        (_, [only]) => Value::Scalar(only.clone()),
    }
}
