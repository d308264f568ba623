//! What a package tells the compiler of a mod. The runtime only carries it.

#![expect(missing_docs, reason = "a field or variant has a comment only where its name and type do not say all")]

use crate::scalar::Component;
use crate::wire::{wire_enum, wire_struct};

/// The declarations of a game or of one mod, and the settings that they were compiled with.
#[derive(Clone, Debug, PartialEq)]
pub struct Interface {
    pub dialect: String,
    pub macros: Vec<InterfaceMacro>,
    /// Only format 1 has any. Later packages list every kind with its signature.
    pub kinds: Vec<InterfaceKind>,
    /// In the order in which they were compiled.
    pub files: Vec<InterfaceFile>,
}
wire_struct!(Interface { dialect, macros, kinds, files });

/// A macro that was defined outside the sources.
#[derive(Clone, Debug, PartialEq)]
pub struct InterfaceMacro {
    pub name: String,
    pub text: String,
}
wire_struct!(InterfaceMacro { name, text });

/// A constant kind that has neither a parse step nor a handler.
#[derive(Clone, Debug, PartialEq)]
pub struct InterfaceKind {
    pub keyword: String,
    pub opcode: u8,
    pub mnemonic: String,
    pub script_type: String,
    pub components: Vec<Component>,
}
wire_struct!(InterfaceKind { keyword, opcode, mnemonic, script_type, components });

/// A class with its macros expanded and its code left out, or an include as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct InterfaceFile {
    pub package: String,
    pub path: String,
    pub origin: FileOrigin,
    pub text: String,
}
wire_struct!(InterfaceFile { package, path, origin, text });

/// Where the text of a file came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileOrigin {
    Written,
    /// From the standard library.
    BuiltIn,
    /// It stands in for a class that has no source.
    Generated,
}
wire_enum!(FileOrigin, "origin of a file" { 0 => Written, 1 => BuiltIn, 2 => Generated });
