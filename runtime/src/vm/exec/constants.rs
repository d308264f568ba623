//! A program's literals. Loading evaluates each distinct one once, unless that takes the VM in which it is used.

use super::kinds::Kind;
use crate::bytecode::{Op, Operation};
use crate::constant::{ConstantTable, base_of};
use crate::error::{LoadError, Result, ScriptError, load_error};
use crate::heap::StaticText;
use crate::lower::{Literal, LiteralKey, Pool};
use crate::names::Names;
use crate::numbers::wide_words;
use crate::package::{Base, FunctionId, Owner, Type};
use crate::scalar::Scalar;
use crate::schema::Schema;
use crate::verify::Node;
use crate::vm::parts::Term;
use std::collections::BTreeMap;

/// Words are copied into a frame a few at a time, so a larger value is made by the VM.
const MAX_WORDS: u32 = 1024;

/// A literal that is no plain words.
pub(super) struct Made {
    pub term: Term,
    pub ty: Type,
    /// Where it is first used: a function, and an offset in its code.
    pub place: (FunctionId, u32),
    key: LiteralKey,
}

pub(in crate::vm) struct Constants {
    /// One that cannot be bound is an error only where it is used.
    kinds: Vec<Result<Kind, String>>,
    /// The reasons of those that the code uses.
    missing: BTreeMap<usize, String>,
    pub(super) pool: Pool,
    pub(super) made: Vec<Made>,
    texts: Vec<StaticText>,
}

impl Constants {
    pub fn new(schema: &Schema, table: &ConstantTable) -> Constants {
        Constants {
            kinds: schema.package.kinds.iter().map(|used| Kind::bind(schema, used, table)).collect(),
            missing: BTreeMap::new(),
            pool: Pool::default(),
            made: Vec::new(),
            texts: Vec::new(),
        }
    }

    pub(super) fn kind(&self, index: usize) -> Result<&Kind> {
        self.kinds[index].as_ref().map_err(ScriptError::new)
    }

    /// Evaluates the literals in a tree, as far as that takes no VM.
    pub fn add(
        &mut self,
        schema: &Schema,
        names: &mut Names,
        function: FunctionId,
        node: &Node,
    ) -> Result<(), LoadError> {
        if node.op().is_some() {
            return node.inputs.iter().try_for_each(|input| self.add(schema, names, function, input));
        }
        let key = LiteralKey::of(node);
        if self.pool.0.contains_key(&key) {
            return Ok(());
        }
        let term = term_of_literal(node);
        self.note_missing(&term);
        let mut apply = |kind: usize, arguments: &[Term]| match &self.kinds[kind] {
            Ok(kind) => kind.apply_alone(schema, arguments).map_err(|error| error.about(&kind.keyword)),
            Err(_) => Ok(None),
        };
        let term = term.evaluate(&mut apply).map_err(|error| load_error(error.message()))?;
        let ty = node.value_type();
        let literal = self.literal(schema, names, &term, ty, self.made.len());
        if let Literal::Made { .. } = literal {
            self.made.push(Made { term, ty, place: (function, node.offset), key: key.clone() });
        }
        self.pool.0.insert(key, literal);
        Ok(())
    }

    fn note_missing(&mut self, term: &Term) {
        let Term::Literal(kind, arguments) = term else { return };
        self.missing.extend(self.kinds[*kind].as_ref().err().map(|problem| (*kind, problem.clone())));
        for argument in arguments {
            self.note_missing(argument);
        }
    }

    /// Lists every kind that the code uses and the host lacks.
    pub fn require_kinds(&self) -> Result<(), LoadError> {
        let problems = Vec::from_iter(self.missing.values().map(String::as_str));
        if problems.is_empty() { Ok(()) } else { Err(load_error(problems.join("\n"))) }
    }

    /// Whether some literal has a handler that needs a VM, but not the host's.
    pub fn needs_workshop(&self) -> bool {
        self.made.iter().any(|made| self.has_pure_handler(&made.term))
    }

    fn has_pure_handler(&self, term: &Term) -> bool {
        let Term::Literal(kind, arguments) = term else { return false };
        match arguments.iter().all(Term::is_evaluated) {
            true => self.kind(*kind).is_ok_and(|kind| !kind.asks_host()),
            false => arguments.iter().any(|argument| self.has_pure_handler(argument)),
        }
    }

    /// Gives each of the literals in `made` a term that is evaluated further.
    pub fn replace(&mut self, schema: &Schema, names: &mut Names, terms: Vec<Term>) {
        for (index, term) in terms.into_iter().enumerate() {
            let literal = self.literal(schema, names, &term, self.made[index].ty, index);
            self.pool.0.insert(self.made[index].key.clone(), literal);
            self.made[index].term = term;
        }
    }

    /// `index` is for one that is made.
    fn literal(&mut self, schema: &Schema, names: &mut Names, term: &Term, ty: Type, index: usize) -> Literal {
        let size = Some(schema.layouts.words(ty)).filter(|&size| size <= MAX_WORDS);
        let words = size.and_then(|size| {
            let mut words = vec![0; size as usize];
            self.encode(schema, names, term, ty, &mut words).map(|()| words)
        });
        words.map_or(Literal::Made { index: index as u32, runs_handler: !term.is_evaluated() }, Literal::Words)
    }

    /// Fills the zeroed value that `words` starts with. `None` if the term is no plain words of that type.
    fn encode(&mut self, schema: &Schema, names: &mut Names, term: &Term, ty: Type, words: &mut [u32]) -> Option<()> {
        match (term, ty.erased().single()) {
            (Term::Zero, _) => {}
            (Term::Array(elements), None) if elements.is_empty() => {}
            (Term::Scalar(scalar), Some(base)) if base_of(scalar.ty()) == Some(base) => match scalar {
                Scalar::Bool(value) => words[0] = u32::from(*value),
                Scalar::Byte(value) => words[0] = u32::from(*value),
                Scalar::Int(value) => words[0] = value.cast_unsigned(),
                Scalar::Float(value) => words[0] = value.to_bits(),
                Scalar::Int64(value) => *words.first_chunk_mut()? = wide_words(value.cast_unsigned()),
                Scalar::Double(value) => *words.first_chunk_mut()? = wide_words(value.to_bits()),
                Scalar::Name(text) => words[0] = names.intern(text).0,
                Scalar::String(text) => {
                    *words.first_chunk_mut()? = self.texts.push_mut(StaticText::new(text)?).text.to_words();
                }
                _ => return None,
            },
            (Term::Struct(members), Some(Base::Struct(id))) => {
                for &(field, ref member) in members {
                    schema.all_fields(Owner::Struct(id)).find(|&own| own == field)?;
                    let offset = schema.layouts.offset(field) as usize;
                    self.encode(schema, names, member, schema.package[field].ty, &mut words[offset..])?;
                }
            }
            _ => return None,
        }
        Some(())
    }
}

/// For a verified literal, or a component of one.
pub(in crate::vm) fn term_of_literal(node: &Node) -> Term {
    match node.operation {
        Operation::Constant { kind, ref payload } => {
            Term::Literal(kind, payload.iter().cloned().map(Term::Scalar).collect())
        }
        Operation::Composed { kind, .. } => Term::Literal(kind, node.inputs.iter().map(term_of_literal).collect()),
        Operation::Op(Op::EnumValue(_, value)) => Term::Scalar(Scalar::Byte(value)),
        Operation::Op(Op::ClassObject(class)) => Term::Class(class),
        Operation::Op(Op::Asset(class, path)) => Term::Asset(class, path),
        Operation::Op(_) => Term::Zero,
    }
}
