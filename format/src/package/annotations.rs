//! What the sources say of their declarations, for editors and for saves. No script's result depends on it.
//!
//! It names declarations by text, so linking has nothing to renumber, and one that names nothing is never found.

use crate::wire::{wire_enum, wire_struct};

/// The key of the metadata that lists a declaration's earlier names, with commas between them.
pub const FORMERLY: &str = "Formerly";

/// Those of one class and of all that it declares.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassAnnotations {
    /// The script package.
    pub package: String,
    /// The class's name.
    pub class: String,
    /// Only the declarations that have something to say.
    pub entries: Vec<Annotation>,
}
wire_struct!(ClassAnnotations { package, class, entries });

/// What sort of declaration an annotation is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Subject {
    Class,
    Struct,
    Enum,
    EnumValue,
    Field,
    State,
    Function,
}
wire_enum!(Subject, "subject of an annotation" {
    0 => Class, 1 => Struct, 2 => Enum, 3 => EnumValue, 4 => Field, 5 => State, 6 => Function,
});

/// What is said of one declaration.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    /// What sort it is.
    pub subject: Subject,
    /// Its name, after that of any struct, enum or state that it is in and a dot. Empty for the class.
    pub path: String,
    /// Its comment, without the marks.
    pub doc: String,
    /// In lower case. A function's leave out those that its flags have.
    pub modifiers: Vec<String>,
    /// Those of `var(Category)`. For `var()` it is the name of the class or struct.
    pub categories: Vec<String>,
    /// From `<Key=Value>`, and from a class's modifiers that have arguments.
    pub metadata: Vec<Metadatum>,
}
wire_struct!(Annotation { subject, path, doc, modifiers, categories, metadata });

/// One part of `<ClampMin=0 | Hidden>`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metadatum {
    /// As it is written.
    pub key: String,
    /// Without quotes. Empty if there is none.
    pub value: String,
}
wire_struct!(Metadatum { key, value });
