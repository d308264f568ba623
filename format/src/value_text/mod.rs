//! Values as they are written in `defaultproperties`, settings files, `SetPropertyText` and console commands.
//!
//! The compiler and the runtime both read them here, as a tree of [`Datum`]s, and then store that tree in a variable.
//! [`Parser`] reads the later generations, and needs no types. UE1's engine lets the variable's type decide where each
//! part ends, and [`read_as_ue1`] does the same.

mod escapes;
mod parser;
mod scalars;
mod ue1;
mod wide;

pub use escapes::{Escapes, escape, unescape, unknown_escape};
pub use parser::{Forms, Layout, Line, Parser};
pub use scalars::{Doubt, number, truth};
pub use ue1::{Declarations, Flaw, Quoting, read_as_ue1};
pub use wide::shortest;

use crate::scalar::Scalar;
use crate::span::Span;

/// The name of a variable or a member, as in `Slots[2]`.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// A word.
    pub name: Span,
    /// The number or name between the brackets.
    pub index: Option<Span>,
}

/// One value. What it means depends on its variable's type, so it stays text.
#[derive(Clone, Debug)]
pub struct Datum {
    /// Its form.
    pub kind: DatumKind,
    /// All of its text.
    pub span: Span,
}

/// The forms of a value.
#[derive(Clone, Debug)]
pub enum DatumKind {
    /// Nothing, which stands for zero.
    Empty,
    /// A number, a word or a dotted path: the text at the span.
    Bare,
    /// The text between double quotes, with its escapes.
    Quoted(Span),
    /// `Class'Path'`, or `'Path'` with an empty class.
    Object {
        /// What stands before the first quote.
        class: Span,
        /// What stands between the quotes.
        path: Span,
    },
    /// The members of a struct, or the elements of an array.
    List(Vec<Item>),
    /// `[1, 2]`, in the usc dialect.
    Array(Vec<Item>),
    /// `Purse{Coins=3}`, in the usc dialect: the struct's name, and the members that do not have their defaults.
    Struct(Span, Vec<Item>),
    /// `keyword(components)`, a literal of a constant kind.
    Literal(Span, Vec<Item>),
    /// A value that is already read, and has its variable's type.
    Scalar(Scalar),
}

/// One part of a list.
#[derive(Clone, Debug)]
pub struct Item {
    /// A member has one, and an element has none.
    pub key: Option<Key>,
    /// What follows the `=`.
    pub value: Datum,
}

impl Item {
    /// The key and any value, if this is an entry of a map: `(Key, Value)`, or `Key=Value` for a key that is a word.
    pub fn as_entry(&self) -> Option<(Datum, Option<&Datum>)> {
        match (self.key, &self.value.kind) {
            (Some(Key { name, index: None }), _) => {
                Some((Datum { kind: DatumKind::Bare, span: name }, Some(&self.value)))
            }
            (None, DatumKind::List(parts) | DatumKind::Array(parts)) if parts.iter().all(|part| part.key.is_none()) => {
                match &parts[..] {
                    [key] => Some((key.value.clone(), None)),
                    [key, value] => Some((key.value.clone(), Some(&value.value))),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// How many leading bytes pass the test.
fn run(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !test(byte)).unwrap_or(text.len())
}
