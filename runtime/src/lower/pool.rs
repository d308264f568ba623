//! The values of a program's literals. Each pure handler runs once, at load, for each distinct payload.

use crate::bytecode::Operation;
use crate::constant::{ConstantKind, ConstantTable, Handler, HostHandler, Value, handler_of};
use crate::constant_value::{Texts, encode, mismatch};
use crate::error::{LoadError, load_error};
use crate::heap::{StaticText, Text};
use crate::names::Names;
use crate::package::{Base, KindUse, NameId};
use crate::scalar::{Component, Scalar, put_payload};
use crate::schema::Schema;
use crate::verify::Node;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A literal is copied into a frame a few words at a time, so a huge struct is no use as one.
const MAX_CONSTANT_WORDS: u32 = 1024;

pub(crate) enum Literal {
    Words(Vec<u32>),
    /// The index of one that the host evaluates each time.
    Host(u32),
}

pub(crate) struct HostLiteral {
    pub kind: usize,
    pub payload: Vec<Scalar>,
    pub handler: Arc<HostHandler>,
}

pub(crate) struct Pool {
    /// The host's row for each of the package's kinds, unless the kind is portable.
    kinds: Vec<Option<ConstantKind>>,
    literals: FxHashMap<Vec<u8>, Literal>,
    host_literals: Vec<HostLiteral>,
    texts: Vec<StaticText>,
}

fn key(kind: usize, payload: &[Scalar]) -> Vec<u8> {
    let mut bytes = (kind as u32).to_le_bytes().to_vec();
    put_payload(payload, &mut bytes);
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
            return Err(load_error(problems.into_iter().filter_map(Result::err).collect::<Vec<_>>().join("\n")));
        }
        Ok(Pool {
            kinds: kinds.into_iter().flatten().collect(),
            literals: FxHashMap::default(),
            host_literals: Vec::new(),
            texts: Vec::new(),
        })
    }

    /// Evaluates the literals in a tree.
    pub fn add(&mut self, schema: &Schema, names: &mut Names, node: &Node) -> Result<(), LoadError> {
        if let Operation::Constant { kind, payload } = &node.operation
            && let key = key(*kind, payload)
            && !self.literals.contains_key(&key)
        {
            let literal = match self.kinds[*kind].as_ref().and_then(handler_of).cloned() {
                Some(Handler::Host(handler)) => {
                    self.host_literals.push(HostLiteral { kind: *kind, payload: payload.clone(), handler });
                    Literal::Host(self.host_literals.len() as u32 - 1)
                }
                Some(Handler::Pure(handler)) => {
                    let refuse = |cause| load_error(format!("{}: {cause}", schema.package.kinds[*kind].keyword));
                    self.encode(schema, names, *kind, &handler(payload).map_err(refuse)?)?
                }
                None => self.encode(schema, names, *kind, &default_value(&schema.package.kinds[*kind], payload))?,
            };
            self.literals.insert(key, literal);
        }
        node.inputs.iter().try_for_each(|input| self.add(schema, names, input))
    }

    fn encode(&mut self, schema: &Schema, names: &mut Names, kind: usize, value: &Value) -> Result<Literal, LoadError> {
        let ty = schema.package.kinds[kind].ty;
        let size = Some(schema.layouts.words(ty)).filter(|&size| size <= MAX_CONSTANT_WORDS);
        let encoded = size.map(|size| vec![0; size as usize]).and_then(|mut words| {
            encode(schema, &mut (&mut self.texts, names), value, ty, &mut words).map(|()| Literal::Words(words))
        });
        encoded.ok_or_else(|| load_error(mismatch(schema, kind, value)))
    }

    /// A literal that `add` has seen.
    pub fn literal(&self, kind: usize, payload: &[Scalar]) -> &Literal {
        &self.literals[&key(kind, payload)]
    }

    pub fn host_literal(&self, index: u32) -> &HostLiteral {
        &self.host_literals[index as usize]
    }
}

impl Texts for (&mut Vec<StaticText>, &mut Names) {
    fn text(&mut self, text: &str) -> Option<Text> {
        Some(self.0.push_mut(StaticText::new(text)?).text)
    }

    fn name(&mut self, text: &str) -> NameId {
        self.1.intern(text)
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
