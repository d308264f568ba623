//! A literal or its value, as plain data.

use super::Object;
use crate::error::Result;
use crate::package::{ClassId, FieldId, FunctionId, NameId};
use crate::scalar::Scalar;
use rustc_hash::FxHashMap;

/// It holds no pointer, so it outlasts a collection. Without an object in it, it is good for every VM of its program.
#[derive(Clone, Debug)]
pub(in crate::vm) enum Term {
    /// The zero of any type.
    Zero,
    /// An enum's value is a byte.
    Scalar(Scalar),
    Class(ClassId),
    Asset(ClassId, NameId),
    Object(Object),
    Delegate(Object, FunctionId),
    /// The members that it leaves out are zero.
    Struct(Vec<(FieldId, Term)>),
    Array(Vec<Term>),
    /// Each key, followed by its value.
    Map(Vec<Term>),
    /// One that is still to be evaluated: an index into the package's kinds, and the payload or the components.
    Literal(usize, Vec<Term>),
}

impl Term {
    pub fn is_evaluated(&self) -> bool {
        !matches!(self, Term::Literal(..))
    }

    /// Whether it only means something in one VM.
    pub fn has_object(&self) -> bool {
        match self {
            Term::Object(_) | Term::Delegate(..) => true,
            Term::Struct(members) => members.iter().any(|(_, member)| member.has_object()),
            Term::Array(parts) | Term::Map(parts) | Term::Literal(_, parts) => parts.iter().any(Term::has_object),
            Term::Zero | Term::Scalar(_) | Term::Class(_) | Term::Asset(..) => false,
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Term>()
            + match self {
                Term::Scalar(Scalar::String(text) | Scalar::Name(text)) => text.len(),
                Term::Struct(members) => members.iter().map(|(_, member)| member.bytes()).sum(),
                Term::Array(parts) | Term::Map(parts) | Term::Literal(_, parts) => parts.iter().map(Term::bytes).sum(),
                _ => 0,
            }
    }

    /// Evaluates the literals in it, from the inside out. Where `apply` gives no value for a kind and its arguments, that
    /// literal stays, and so do those around it.
    pub fn evaluate(&self, apply: &mut impl FnMut(usize, &[Term]) -> Result<Option<Term>>) -> Result<Term> {
        let Term::Literal(kind, arguments) = self else { return Ok(self.clone()) };
        let arguments = arguments.iter().map(|argument| argument.evaluate(apply)).collect::<Result<Vec<_>>>()?;
        let value = if arguments.iter().all(Term::is_evaluated) { apply(*kind, &arguments)? } else { None };
        Ok(value.unwrap_or(Term::Literal(*kind, arguments)))
    }
}

/// The literals in a text that is being read, such as a settings file.
///
/// No handler can run while a reader holds views of the heap. So the reader lists what it needs, and is run again once
/// that is evaluated.
#[derive(Default)]
pub(in crate::vm) struct TextLiterals {
    /// Each with its text. The arguments are its components, also where the kind has a parse step.
    pub wanted: Vec<(String, usize, Vec<Term>)>,
    /// The value for each text, or why it has none.
    pub known: FxHashMap<String, Result<Term, String>>,
}
