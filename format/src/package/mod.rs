//! A package as plain data: what the compiler writes and the loader reads.

mod annotations;
mod conventions;
mod declarations;
mod handle;
mod interface;
mod kinds;
mod migration;
mod nested;
mod queries;
mod types;

pub use annotations::*;
pub use conventions::{Conventions, Generation};
pub use declarations::*;
pub use handle::Package;
pub use interface::*;
pub use kinds::*;
pub use nested::{ArrayType, MAX_TYPE_NESTING, MapType};
pub use types::*;

use crate::asset::Assets;
use crate::wire::wire_struct;

/// What a [`Package`] holds. Any index in it may be out of range until a [`Schema`](crate::schema::Schema) is made of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackageTables {
    /// The rules of the dialect that it was compiled in.
    pub conventions: Conventions,
    /// What the name of a `const` means in a literal of a settings file.
    pub constants: Vec<NamedConstant>,
    /// Entry 0 is `None`. No two are equal when case is ignored, and each has the spelling that prints.
    pub names: Vec<String>,
    /// Relative paths with forward slashes, so that a build does not depend on where it ran.
    pub files: Vec<String>,
    /// The constant kinds that the bytecode uses or that a text may, in opcode order.
    pub kinds: Vec<KindUse>,
    /// Every class, of all the script packages. A mod also lists those that it imports.
    pub classes: Vec<Class>,
    /// The structs of all classes.
    pub structs: Vec<Struct>,
    /// The enums of all classes.
    pub enums: Vec<Enum>,
    /// The fields of one owner are laid out in the order that they have here.
    pub fields: Vec<Field>,
    /// The states of all classes.
    pub states: Vec<State>,
    /// The functions of all classes, and their state code and defaults.
    pub functions: Vec<Function>,
    /// What was imported at compile time.
    pub assets: Assets,
    /// What mods are compiled against: that of the game, then those of the mods that are linked to it.
    pub interfaces: Vec<Interface>,
    /// Comments, categories and metadata.
    pub annotations: Vec<ClassAnnotations>,
    /// What a server and its clients send each other.
    pub replication: Vec<ReplicationRule>,
}
wire_struct!(PackageTables {
    conventions,
    constants,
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
    interfaces,
    annotations,
    replication
});

macro_rules! tables {
    ($($id:ty => $table:ident: $entry:ty),*) => {$(
        impl std::ops::Index<$id> for PackageTables {
            type Output = $entry;

            #[inline]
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
