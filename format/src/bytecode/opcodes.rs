//! The one list of opcodes. The assembler, decoder, verifier and dump all follow it.
//!
//! Code is a list of statements. Each is a tree in prefix order: an opcode, its operands, then its inputs. Any
//! expression is also a statement. Inputs are evaluated left to right, and nothing converts unless an opcode says so,
//! except that an object or class stands for an ancestor or interface, and an enum for a byte or the reverse.
//!
//! Numbers are never reused. `0x1C` to `0x3F` and `0xC0` to `0xFF` belong to the constant table.

use super::operand::{Count, Items, Operand, OperandKind, Target, Variable};
use crate::error::FormatError;
use crate::package::{ClassId, EnumId, FieldId, FunctionId, NameId, Reference, Type};

/// The deepest tree in one statement. The verifier and the lowering recurse over trees, on the host's stack.
pub const MAX_NESTING: usize = 400;

/// Starts a literal whose components are its inputs. The kind's opcode and their count follow.
pub(super) const COMPOSED: u8 = 0x1C;

macro_rules! opcodes {
    ($($(#[$doc:meta])* $byte:literal $name:ident $(($($operand:ident: $kind:ty),+))? [$($input:ident),*];)*) => {
        /// An opcode with its operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "most rows say all with their name and inputs")]
        pub enum Op {
            $($(#[$doc])* $name $(($($kind),+))?,)*
        }

        impl Op {
            /// Every opcode byte with its mnemonic.
            pub const ALL: &[(u8, &str)] = &[$(($byte, stringify!($name))),*];

            /// The byte that stands for it in code.
            pub fn byte(self) -> u8 {
                match self {
                    $(Op::$name { .. } => $byte,)*
                }
            }

            /// Its name in dumps.
            pub fn mnemonic(self) -> &'static str {
                match self {
                    $(Op::$name { .. } => stringify!($name),)*
                }
            }

            /// Visits the operands in the order of their bytes.
            pub fn for_each_operand(self, mut visit: impl FnMut(Operand)) {
                match self {
                    $(Op::$name $(($($operand),+))? => { $($(visit($operand.erase());)+)? })*
                }
            }

            /// The same opcode, with each of its jumps led elsewhere.
            pub(crate) fn with_targets(self, lead: impl Fn(Target) -> Target) -> Op {
                match self {
                    $(Op::$name $(($($operand),+))? => Op::$name $(($($operand.with_target(&lead)),+))?,)*
                }
            }

            /// Where it may jump to.
            pub fn target(self) -> Option<Target> {
                let mut found = None;
                self.for_each_operand(|operand| {
                    if let Operand::Target(target) = operand {
                        found = Some(target);
                    }
                });
                found
            }

            /// How many trees follow the opcode: its own inputs, then a call's arguments or an array's items.
            pub fn inputs(self) -> usize {
                let mut inputs = match self {
                    $(Op::$name { .. } => <[&str]>::len(&[$(stringify!($input)),*]),)*
                };
                self.for_each_operand(|operand| match operand {
                    Operand::Count(Count(arguments)) => inputs += usize::from(arguments),
                    Operand::Items(Items(items)) => inputs += items as usize,
                    _ => {}
                });
                inputs
            }

            /// Reads the operands of `byte`, or gives `None` if it is no opcode of this list.
            pub(super) fn read(byte: u8, input: &mut &[u8], references: &[Reference]) -> Result<Option<Op>, FormatError> {
                Ok(match byte {
                    $($byte => Some(Op::$name $(($(<$kind>::read(input, references)?),+))?),)*
                    _ => None,
                })
            }
        }
    };
}

opcodes! {
    // Statements. These are never an input of another opcode.

    /// Leaves the function, with zero if it has a result.
    0x00 Return [];
    0x01 ReturnValue [value];
    0x02 Jump(target: Target) [];
    0x03 JumpIfNot(target: Target) [condition];
    /// Jumps unless the caller left this parameter out. It skips the code that sets a default argument.
    0x04 JumpIfGiven(parameter: Variable, target: Target) [];
    /// Evaluates the objects and indexes of the place, then the value, and then stores it.
    0x05 Let [place, value];
    /// Marks a place where state code can start, or where a loaded save can restart a latent function.
    0x06 Label(name: NameId) [];
    /// Goes on at the named label of the current state, which may be in another class's part of it.
    0x07 GotoLabel [name];
    /// Ends state code and stays in the state.
    0x08 Stop [];
    /// A false condition is a script error.
    0x09 Assert [condition];
    /// A script error. It stands for code that could not be compiled.
    0x0F Fail(message: NameId) [];

    // Places. Any other expression also serves as a place: it is copied to a temporary.

    0x10 Local(variable: Variable) [];
    /// A variable of the running object.
    0x11 Field(field: FieldId) [];
    0x12 FieldOf(field: FieldId) [object];
    0x13 Member(field: FieldId) [structure];
    /// An element of a static or dynamic array. The index is an int. Or the value for a key of a map.
    0x14 Element [array, index];

    // Objects and other declared things.

    0x40 SelfObject [];
    /// The zero of a type: `None`, for objects, classes and delegates.
    0x41 Zero(ty: Type) [];
    /// `class'Name'`.
    0x42 ClassObject(class: ClassId) [];
    /// `enum'Name'`, an object of the root class's type.
    0x43 EnumObject(id: EnumId) [];
    0x44 EnumValue(id: EnumId, value: u8) [];
    /// `Texture'Path.Name'`: a blank object that stands for an asset in a binary package.
    0x45 Asset(class: ClassId, path: NameId) [];
    /// `Object.Class`. For an object of static type `T` it has type `class<T>`.
    0x46 ClassOf [object];
    /// `Object.Name`.
    0x47 NameOf [object];
    /// `Object.Outer`, of the root class's type.
    0x48 OuterOf [object];
    /// The object that holds a class's defaults: of type `T` for a `class<T>`, and quietly `None` for `None`.
    /// `default.X` is a field of it, and `.static.F()` a call on it.
    0x49 DefaultsOf [class];
    /// Makes an object of type `T` from a `class<T>`. The name is a string. All but the class may be `Omitted`.
    0x4A New [outer, name, class, template];
    /// In a class's defaults: the subobject of that name, which is made unless an earlier block made one of this class.
    0x4B Subobject(class: ClassId, name: NameId) [outer];

    // Values that are built from parts.

    /// What a local starts as: zero, or its struct's defaults.
    0x4C Fresh(ty: Type) [];
    /// A copy of the struct, with one member set.
    0x4D WithMember(member: FieldId) [structure, value];
    /// An array of the items that follow. The rest of a static one is fresh.
    0x4E ArrayOf(ty: Type, items: Items) [];
    /// Any value as a string. The style is a string too, such as `>8.2`. One that is malformed counts as empty.
    0x4F Format [value, style];

    // Calls. On `None` they warn, skip the arguments and give zero. An `out` argument is a place.

    /// Calls exactly this function on the running object: a final function, an operator or `Super`.
    0x50 Call(function: FunctionId, arguments: Count) [];
    0x51 CallOn(function: FunctionId, arguments: Count) [object];
    /// Calls the override for the running object's class and state.
    0x52 CallVirtual(function: FunctionId, arguments: Count) [];
    /// The function may belong to an interface.
    0x53 CallVirtualOn(function: FunctionId, arguments: Count) [object];
    /// Calls the override for the running object's class, whatever its state.
    0x54 CallGlobal(function: FunctionId, arguments: Count) [];
    /// Calls a `delegate<>` value.
    0x55 CallDelegate(arguments: Count) [delegate];
    /// Calls the variable of a `delegate` declaration, or its fallback body on the object while that is `None`.
    0x56 CallDelegateOn(variable: FieldId, arguments: Count) [object];
    /// An optional argument that is left out.
    0x57 Omitted [];
    /// Binds a function to an object, as a `delegate<function>`. That stands for any delegate type with the same
    /// parameters and result.
    0x58 MakeDelegate(function: FunctionId) [object];

    // Logic and conversions. Other operators are calls of natives.

    0x60 And [left, right];
    0x61 Or [left, right];
    0x62 Conditional(ty: Type) [condition, when_true, when_false];
    /// Compares two values of one type, member by member and with strings in any case, as `switch` and `Find` do.
    0x63 Equal [left, right];
    0x64 NotEqual [left, right];
    /// Converts between numbers, bools, strings, names, vectors and rotators; from an enum, object, class or delegate
    /// to a string or bool; and from a struct to one that it extends.
    0x65 Convert(to: Type) [value];
    /// Gives the object or class if it is of that object, interface or class type, and otherwise `None`.
    0x66 Cast(to: Type) [object];

    // Dynamic arrays. Indexes and counts are ints.

    0x70 Length [array];
    0x71 SetLength [array, length];
    /// Gives the first new index, as do `AddItem` and `InsertItem`.
    0x72 Add [array, count];
    0x73 AddItem [array, item];
    0x74 Insert [array, index, count];
    0x75 InsertItem [array, index, item];
    0x76 Remove [array, index, count];
    /// Removes every equal element, and gives how many.
    0x77 RemoveItem [array, item];
    0x78 Find [array, item];
    0x79 FindMember(member: FieldId) [array, value];
    /// The comparer is a delegate of two elements, by value or `out`, that gives an int.
    0x7A Sort [array, comparer];

    // Maps. They also have `Element` and `Length`.
    0x80 Contains [map, key];
    /// Gives whether the map had the key.
    0x81 RemoveKey [map, key];
    /// Gives whether another entry follows the cursor, and if so moves that on and stores the entry in the two places.
    /// The cursor is an int64 local that starts at zero, and the value may be `Omitted`.
    0x82 NextEntry [map, cursor, key, value];
}
