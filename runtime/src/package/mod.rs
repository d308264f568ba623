//! A package as plain data: what the compiler writes and the loader reads.
//!
//! This module is shared with `usc-compiler` and is not a stable interface. The file format is.

mod declarations;
mod file;
mod interface;
mod queries;
mod types;

pub use declarations::*;
pub use interface::*;
pub use types::*;

use crate::asset::Assets;
use crate::scalar::Component;
use crate::wire::wire_struct;

/// Compiled classes with their bytecode. Nothing in it is trusted until it is loaded.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Package {
    #[doc(hidden)]
    pub conventions: Conventions,
    /// Entry 0 is `None`. No two are equal when case is ignored, and each has the spelling that prints.
    #[doc(hidden)]
    pub names: Vec<String>,
    /// Relative paths with forward slashes, so that a build does not depend on where it ran.
    #[doc(hidden)]
    pub files: Vec<String>,
    /// The constant kinds that the bytecode uses, in opcode order.
    #[doc(hidden)]
    pub kinds: Vec<KindUse>,
    #[doc(hidden)]
    pub classes: Vec<Class>,
    #[doc(hidden)]
    pub structs: Vec<Struct>,
    #[doc(hidden)]
    pub enums: Vec<Enum>,
    /// The fields of one owner are laid out in the order that they have here.
    #[doc(hidden)]
    pub fields: Vec<Field>,
    #[doc(hidden)]
    pub states: Vec<State>,
    #[doc(hidden)]
    pub functions: Vec<Function>,
    #[doc(hidden)]
    pub assets: Assets,
    /// What mods are compiled against: that of the game, then those of the mods that are linked to it.
    #[doc(hidden)]
    pub interfaces: Vec<Interface>,
}
wire_struct!(Package {
    conventions,
    names,
    files,
    kinds,
    classes,
    structs,
    enums,
    fields,
    states,
    functions,
    assets,
    interfaces
});

/// The run-time rules on which the generations of UnrealScript differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conventions {
    /// Digits after the point when a float becomes a string.
    pub float_decimals: u8,
    /// Whether an object prints as `Package.Name`, and not as `Name`.
    pub objects_print_paths: bool,
    /// Whether `int *= float` and `int /= float` keep all of the int's bits, as engines built for the x87 do.
    pub scales_ints_exactly: bool,
}
wire_struct!(Conventions { float_decimals, objects_print_paths, scales_ints_exactly });

impl Default for Conventions {
    fn default() -> Self {
        Conventions { float_decimals: 4, objects_print_paths: false, scales_ints_exactly: false }
    }
}

/// What a package says about a constant kind: enough to decode it, and to tell whether a host's is the same.
#[derive(Clone, Debug, PartialEq)]
pub struct KindUse {
    pub keyword: String,
    pub opcode: u8,
    pub mnemonic: String,
    pub ty: Type,
    pub layout: Vec<Component>,
    /// Whether the kind is just its payload, so that a host need not know it.
    pub portable: bool,
}
wire_struct!(KindUse { keyword, opcode, mnemonic, ty, layout, portable });

macro_rules! tables {
    ($($id:ty => $table:ident: $entry:ty),*) => {$(
        impl std::ops::Index<$id> for Package {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.index()]
            }
        }
    )*};
}

tables!(
    NameId => names: str,
    FileId => files: str,
    ClassId => classes: Class,
    StructId => structs: Struct,
    EnumId => enums: Enum,
    FieldId => fields: Field,
    StateId => states: State,
    FunctionId => functions: Function
);
