//! The data language of `defaultproperties`. What a value means depends on its variable's type, so it stays text.

use super::expressions::Ident;
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub keyword: Span,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub enum Entry {
    /// `A=1`, `A(2)=1` or `A.B=1`.
    Assign(Vec<Key>, Datum),
    /// `A.Add(1)` or `A.Empty`: the array, the operation and its arguments.
    Edit(Vec<Key>, Ident, Vec<Item>),
    /// `Begin Object Class=C Name=N`. The entries up to the matching `End` belong to it.
    Begin(Subobject),
    End(Span),
    /// Text that is none of these.
    Junk(Span),
}

#[derive(Clone, Debug)]
pub struct Subobject {
    pub span: Span,
    pub class: Option<Span>,
    pub name: Option<Span>,
    /// Every `Key=Value` of the line, the class and the name among them.
    #[cfg_attr(not(feature = "listings"), expect(dead_code, reason = "only the engine gives it a meaning"))]
    pub attributes: Vec<(Ident, Span)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: Ident,
    pub index: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Datum {
    pub kind: DatumKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum DatumKind {
    Empty,
    /// A number, a word or a dotted path: the text at the span.
    Bare,
    /// The text between double quotes, with its escapes.
    Quoted(Span),
    /// `Class'Path'`, or `'Path'` with an empty class.
    Object {
        class: Span,
        path: Span,
    },
    List(Vec<Item>),
    /// `keyword(components)`.
    Literal(Span, Vec<Item>),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub key: Option<Key>,
    pub value: Datum,
}
