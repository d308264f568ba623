//! What a class says to the engine's editor, importers and C++ headers. None of it changes what a script does.

#![cfg_attr(not(feature = "listings"), expect(dead_code, reason = "only the engine gives these a meaning"))]

use crate::source::Span;

/// What may follow the name of a variable.
#[derive(Clone, Debug)]
pub struct Annotations {
    /// The `FThing` of `pointer P{FThing}`.
    pub cpp_type: Option<Span>,
    pub metadata: Vec<Metadata>,
    /// The text between the quotes of `var int Speed "How fast it goes";`, with its escapes.
    pub description: Option<Span>,
}

/// One part of `<ClampMin=0 | Hidden>`.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub key: Span,
    /// As it is written, with any quotes.
    pub value: Option<Span>,
}

/// A line such as `#exec TEXTURE IMPORT FILE=Wall.pcx`.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    /// The word after the `#`.
    pub word: Span,
    /// The rest of the line.
    pub arguments: Span,
}

/// `cpptext { ... }`, or the same for a struct.
#[derive(Clone, Copy, Debug)]
pub struct CppBlock {
    pub keyword: Span,
    /// Between the braces.
    pub text: Span,
}
