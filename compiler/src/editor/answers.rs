//! The types of the questions and the answers.

use crate::diagnostic::Location;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    pub path: &'a str,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Class,
    Interface,
    Struct,
    Enum,
    EnumValue,
    Field,
    Const,
    Function,
    Event,
    Operator,
    State,
    Local,
    Label,
    Subobject,
    Macro,
    File,
    Keyword,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub location: Location,
    pub is_declaration: bool,
}

#[derive(Clone, Debug)]
pub struct Hover {
    pub location: Location,
    /// UnrealScript.
    pub code: String,
    /// Paragraphs.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub name: String,
    pub kind: Kind,
    pub detail: String,
}

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// The best first.
    pub items: Vec<Completion>,
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub text: String,
    /// Bytes of `text`.
    pub parameters: Vec<Range<usize>>,
    /// The index of the argument that the cursor is in.
    pub argument: usize,
    pub comment: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    /// The name of what declares it.
    pub container: String,
    pub name_location: Location,
    pub location: Location,
    pub children: Vec<Symbol>,
}

/// The calls between one function and another.
#[derive(Clone, Debug)]
pub struct Calls {
    pub other: Symbol,
    /// In the one that calls.
    pub places: Vec<Location>,
}

/// The name of a test, or of a class of tests.
#[derive(Clone, Debug)]
pub struct TestPlace {
    /// `Class.Function`, or `Class`.
    pub title: String,
    /// The class that runs it, if an abstract one declares it.
    pub inherited_by: Option<String>,
    pub location: Location,
}
