//! Classes and their members.

#![expect(missing_docs, reason = "a field or variant has a comment only where its name and type do not say all")]

use super::types::*;
use crate::error::FormatError;
use crate::wire::{Wire, unknown_tag, wire_enum, wire_struct};

/// A call says which arguments it leaves out in one 32-bit mask.
pub const MAX_PARAMETERS: usize = 32;

/// For a class or a struct. Each has the members of all its ancestors, so a line of them costs the square of its length.
pub const MAX_ANCESTORS: usize = 1024;

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident { $($(#[doc = $flag_doc:literal])* $flag:ident = $bit:literal),* $(,)? })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name: u32 {
                $($(#[doc = $flag_doc])* const $flag = 1 << $bit;)*
            }
        }

        impl Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                self.bits().put(out);
            }

            fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
                let bits = u32::get(input)?;
                $name::from_bits(bits).ok_or_else(|| unknown_tag("set of flags", bits))
            }
        }
    )*};
}

flags! {
    ClassFlags {
        ABSTRACT = 0,
        INTERFACE = 1,
        NATIVE = 2,
        PER_OBJECT_CONFIG = 3,
        /// In a mod: the class and its members stand for those of the game, which linking finds by name.
        IMPORTED = 4,
        /// In a mod: a built-in class that the game lacked. It counts as imported if its package is already loaded.
        SHARED = 5,
    }
    FieldFlags {
        CONST = 0,
        PRIVATE = 1,
        PROTECTED = 2,
        /// Each new owner gets its own copy of the subobject in this field.
        INSTANCED = 3,
        CONFIG = 4,
        GLOBAL_CONFIG = 5,
        LOCALIZED = 6,
        TRANSIENT = 7,
        /// A client calls `ReplicatedEvent` when a new value arrives.
        REPNOTIFY = 8,
    }
    FunctionFlags {
        STATIC = 0,
        FINAL = 1,
        SINGULAR = 2,
        NATIVE = 3,
        LATENT = 4,
        /// The function is one step of a `foreach`. Its first parameter is an added `out int` cursor that starts at
        /// zero, and it returns whether it found another item.
        ITERATOR = 5,
        EXEC = 6,
        EVENT = 7,
        PRIVATE = 8,
        PROTECTED = 9,
        /// Callers take the result to be of the class that they pass first, as with `Spawn`.
        COERCE_RESULT = 10,
        /// It runs on a proxy too.
        SIMULATED = 11,
        /// With either of these, a call of it or of an override is sent to that machine.
        SERVER = 12,
        CLIENT = 13,
        /// It is declared as in `native(256)`.
        NUMBERED = 14,
        /// Where it passes an optional parameter on as it is, the argument counts as left out if the parameter was.
        FORWARDS = 15,
    }
    StateFlags { AUTO = 0, SIMULATED = 1 }
    ParameterFlags { OUT = 0, OPTIONAL = 1, CONST = 2, COERCE = 3, SKIP = 4 }
}

/// Exactly one class has no parent. An interface has no fields, and extends another interface or that root class.
///
/// The root's `Name`, `Class` and `Outer` are not fields: they have opcodes of their own. Classes, enums and packages
/// are objects of `Core.Class`, `Core.Enum` and `Core.Package`, or of the root class where those are absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: NameId,
    /// The script package, such as `Core`. One file holds many.
    pub package: NameId,
    pub parent: Option<ClassId>,
    pub interfaces: Vec<ClassId>,
    pub flags: ClassFlags,
    /// The name in `config(Name)`, or `None` to inherit it.
    pub config: NameId,
    /// A function of kind [`FunctionKind::Defaults`]. It runs after those of the ancestors, on the same object.
    pub defaults: Option<FunctionId>,
}
wire_struct!(Class { name, package, parent, interfaces, flags, config, defaults });

/// A struct. Its members are the fields that it owns.
#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    pub name: NameId,
    pub class: ClassId,
    pub parent: Option<StructId>,
    /// A function of kind [`FunctionKind::Defaults`] whose one parameter is this struct, as `out`. The value already
    /// holds the defaults of the parent and of each member's own type.
    pub defaults: Option<FunctionId>,
}
wire_struct!(Struct { name, class, parent, defaults });

/// An enum. A value is its position in the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Enum {
    pub name: NameId,
    pub class: ClassId,
    /// Includes the generated `_MAX` value, where there is one. In the usc dialect, `None` is a number with no name.
    pub values: Vec<NameId>,
}
wire_struct!(Enum { name, class, values });

/// What declares a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Class(ClassId),
    Struct(StructId),
}
wire_enum!(Owner, "owner" { 0 => Class(id), 1 => Struct(id) });

/// A class variable or a struct member.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: NameId,
    pub owner: Owner,
    pub ty: Type,
    pub flags: FieldFlags,
}
wire_struct!(Field { name, owner, ty, flags });

/// One class's part of a state. Parts with one name in a class and its ancestors make the whole.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub name: NameId,
    pub class: ClassId,
    /// The state that this one extends, or `None`. It is looked up by name in the class of the running object.
    pub extends: NameId,
    pub flags: StateFlags,
    /// Functions that do nothing in this state.
    pub ignores: Vec<NameId>,
    /// A function of kind [`FunctionKind::StateCode`].
    pub code: Option<FunctionId>,
}
wire_struct!(State { name, class, extends, flags, ignores, code });

/// How a function is declared, and so what can run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionKind {
    Plain,
    /// A binary operator with its precedence. The function's name is the symbol.
    Operator(u8),
    Prefix,
    Postfix,
    /// The signature and fallback body of a `delegate`. Its variable is a field of the same name.
    Delegate,
    /// The labels and statements of a state. It has no parameters and no result, and is entered only at a label.
    StateCode,
    /// A `defaultproperties` block as assignments. It has no jumps and no calls, so it always ends.
    Defaults,
    /// The condition of a [`ReplicationRule`]. It has no parameters, and gives a bool.
    Replication,
}
wire_enum!(FunctionKind, "kind of function" {
    0 => Plain, 1 => Operator(precedence), 2 => Prefix, 3 => Postfix, 4 => Delegate, 5 => StateCode, 6 => Defaults,
    7 => Replication,
});

/// A function overrides those with the same name, parameter types, `out` flags and result type.
///
/// Every function runs on an object. A static one runs on its caller's, or on the defaults of a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: NameId,
    pub class: ClassId,
    pub state: Option<StateId>,
    pub kind: FunctionKind,
    pub flags: FunctionFlags,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    /// Empty for a native, and for a function that only returns zero.
    pub body: Body,
}
wire_struct!(Function { name, class, state, kind, flags, parameters, result, body });

/// One `if` of a `replication` block.
#[derive(Clone, Debug, PartialEq)]
pub struct ReplicationRule {
    /// A function of kind [`FunctionKind::Replication`], in the class that has the block.
    pub condition: FunctionId,
    /// Variables and functions, as that class sees these names.
    pub members: Vec<NameId>,
}
wire_struct!(ReplicationRule { condition, members });

/// One parameter of a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: NameId,
    pub ty: Type,
    pub flags: ParameterFlags,
}
wire_struct!(Parameter { name, ty, flags });

/// A local starts at zero, or at its struct's defaults. One that the compiler added has the name `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct Local {
    pub name: NameId,
    pub ty: Type,
}
wire_struct!(Local { name, ty });

/// The code of a function, and the tables that go with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub locals: Vec<Local>,
    /// Everything that the code mentions. Operands index this list, so the code does not change when the package's
    /// tables do.
    pub references: Vec<Reference>,
    /// Statements, each an opcode tree in prefix order. Running off the end returns zero.
    pub code: Vec<u8>,
    /// In rising order of offset. An entry holds until the next.
    pub lines: Vec<Line>,
}
wire_struct!(Body { locals, references, code, lines });

impl Body {
    /// The source line of the instruction at `offset`.
    pub fn line_at(&self, offset: u32) -> Option<Line> {
        self.lines[..self.lines.partition_point(|line| line.offset <= offset)].last().copied()
    }
}

/// A declaration or type that an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    Name(NameId),
    Class(ClassId),
    Enum(EnumId),
    Field(FieldId),
    Function(FunctionId),
    Type(Type),
}
wire_enum!(Reference, "reference" {
    0 => Name(id), 1 => Class(id), 2 => Enum(id), 3 => Field(id), 4 => Function(id), 5 => Type(ty),
});

/// The source line of the code from `offset` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub offset: u32,
    pub file: FileId,
    /// Counted from 1.
    pub number: u32,
}
wire_struct!(Line { offset, file, number });
