//! The data language of `defaultproperties`. What a value means depends on its variable's type, so it stays text.

use super::expressions::{Expr, Ident};
use crate::source::Span;
pub use usc_format::value_text::{Datum, DatumKind, Item, Key};

#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub keyword: Span,
    pub entries: Vec<Entry>,
    /// In the usc dialect, the values that are expressions, each with its datum's span.
    pub expressions: Vec<(Span, Expr)>,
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
    /// One line of UE1, without its comment. Only the variable's type tells how the engine reads it.
    Line(Span),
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
