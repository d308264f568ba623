//! The one table of the engines' opcodes, which the assembler, the reader and the dump share.

use crate::engine::Engine;
use std::sync::LazyLock;

/// What follows an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Expr,
    /// Expressions, up to `EndFunctionParms`.
    Arguments,
    Object,
    Name,
    Byte,
    Word,
    Int,
    Float,
    /// Bytes, up to a zero.
    Text,
    /// UTF-16, up to a zero.
    WideText,
    /// An offset in the loaded code.
    Target,
    /// A [`Cast`].
    Conversion,
    /// The offset of the next case and a value, or `0xFFFF` for `default`.
    Case,
    /// Names and offsets, up to `None`.
    Labels,
}

macro_rules! opcodes {
    ($($op:ident { $($($engine:ident)+ = $code:literal [$($operand:ident)*]),+ })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op { $($op,)* }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$op,)*];

            /// Its byte and its operands, if the engine has it.
            pub fn encoding(self, engine: Engine) -> Option<(u8, &'static [Operand])> {
                match (self, engine) {
                    $($((Op::$op, $(Engine::$engine)|+) => Some(($code, &[$(Operand::$operand),*])),)+)*
                    _ => None,
                }
            }
        }
    };
}

opcodes! {
    LocalVariable { Ue1 Ue2 Ue3 = 0x00 [Object] }
    InstanceVariable { Ue1 Ue2 Ue3 = 0x01 [Object] }
    DefaultVariable { Ue1 Ue2 Ue3 = 0x02 [Object] }
    StateVariable { Ue3 = 0x03 [Object] }
    Return { Ue1 Ue2 Ue3 = 0x04 [Expr] }
    Switch { Ue1 Ue2 = 0x05 [Byte Expr], Ue3 = 0x05 [Object Byte Expr] }
    Jump { Ue1 Ue2 Ue3 = 0x06 [Target] }
    JumpIfNot { Ue1 Ue2 Ue3 = 0x07 [Target Expr] }
    Stop { Ue1 Ue2 Ue3 = 0x08 [] }
    Assert { Ue1 Ue2 = 0x09 [Word Expr], Ue3 = 0x09 [Word Byte Expr] }
    Case { Ue1 Ue2 Ue3 = 0x0A [Case] }
    Nothing { Ue1 Ue2 Ue3 = 0x0B [] }
    LabelTable { Ue1 Ue2 Ue3 = 0x0C [Labels] }
    GotoLabel { Ue1 Ue2 Ue3 = 0x0D [Expr] }
    EatString { Ue1 Ue2 = 0x0E [Expr] }
    EatReturnValue { Ue3 = 0x0E [Object Expr] }
    Let { Ue1 Ue2 Ue3 = 0x0F [Expr Expr] }
    DynArrayElement { Ue1 Ue2 Ue3 = 0x10 [Expr Expr] }
    New { Ue1 Ue2 = 0x11 [Expr Expr Expr Expr], Ue3 = 0x11 [Expr Expr Expr Expr Expr] }
    ClassContext { Ue1 Ue2 = 0x12 [Expr Word Byte Expr], Ue3 = 0x12 [Expr Word Object Byte Expr] }
    MetaCast { Ue1 Ue2 Ue3 = 0x13 [Object Expr] }
    LetBool { Ue1 Ue2 Ue3 = 0x14 [Expr Expr] }
    EndParmValue { Ue3 = 0x15 [] }
    EndFunctionParms { Ue1 Ue2 Ue3 = 0x16 [] }
    SelfObject { Ue1 Ue2 Ue3 = 0x17 [] }
    Skip { Ue1 Ue2 Ue3 = 0x18 [Word Expr] }
    Context { Ue1 Ue2 = 0x19 [Expr Word Byte Expr], Ue3 = 0x19 [Expr Word Object Byte Expr] }
    ArrayElement { Ue1 Ue2 Ue3 = 0x1A [Expr Expr] }
    VirtualFunction { Ue1 Ue2 Ue3 = 0x1B [Name Arguments] }
    FinalFunction { Ue1 Ue2 Ue3 = 0x1C [Object Arguments] }
    IntConst { Ue1 Ue2 Ue3 = 0x1D [Int] }
    FloatConst { Ue1 Ue2 Ue3 = 0x1E [Float] }
    StringConst { Ue1 Ue2 Ue3 = 0x1F [Text] }
    ObjectConst { Ue1 Ue2 Ue3 = 0x20 [Object] }
    NameConst { Ue1 Ue2 Ue3 = 0x21 [Name] }
    RotationConst { Ue1 Ue2 Ue3 = 0x22 [Int Int Int] }
    VectorConst { Ue1 Ue2 Ue3 = 0x23 [Float Float Float] }
    ByteConst { Ue1 Ue2 Ue3 = 0x24 [Byte] }
    IntZero { Ue1 Ue2 Ue3 = 0x25 [] }
    IntOne { Ue1 Ue2 Ue3 = 0x26 [] }
    True { Ue1 Ue2 Ue3 = 0x27 [] }
    False { Ue1 Ue2 Ue3 = 0x28 [] }
    NativeParm { Ue1 Ue2 Ue3 = 0x29 [Object] }
    NoObject { Ue1 Ue2 Ue3 = 0x2A [] }
    IntConstByte { Ue1 Ue2 Ue3 = 0x2C [Byte] }
    BoolVariable { Ue1 Ue2 Ue3 = 0x2D [Expr] }
    DynamicCast { Ue1 Ue2 Ue3 = 0x2E [Object Expr] }
    Iterator { Ue1 Ue2 Ue3 = 0x2F [Expr Target] }
    IteratorPop { Ue1 Ue2 Ue3 = 0x30 [] }
    IteratorNext { Ue1 Ue2 Ue3 = 0x31 [] }
    StructCmpEq { Ue1 Ue2 Ue3 = 0x32 [Object Expr Expr] }
    StructCmpNe { Ue1 Ue2 Ue3 = 0x33 [Object Expr Expr] }
    UnicodeStringConst { Ue1 Ue2 Ue3 = 0x34 [WideText] }
    RangeConst { Ue2 = 0x35 [Float Float] }
    StructMember { Ue1 Ue2 = 0x36 [Object Expr], Ue3 = 0x35 [Object Object Byte Byte Expr] }
    DynArrayLength { Ue1 Ue2 = 0x37 [Expr], Ue3 = 0x36 [Expr] }
    GlobalFunction { Ue1 Ue2 = 0x38 [Name Arguments], Ue3 = 0x37 [Name Arguments] }
    PrimitiveCast { Ue2 = 0x39 [Conversion Expr], Ue3 = 0x38 [Conversion Expr] }
    DynArrayInsert { Ue2 = 0x40 [Expr Expr Expr], Ue3 = 0x39 [Expr Arguments] }
    DynArrayRemove { Ue2 = 0x41 [Expr Expr Expr], Ue3 = 0x40 [Expr Arguments] }
    ReturnNothing { Ue3 = 0x3A [Object] }
    DelegateCmpEq { Ue3 = 0x3B [Arguments] }
    DelegateCmpNe { Ue3 = 0x3C [Arguments] }
    DelegateFunctionCmpEq { Ue3 = 0x3D [Arguments] }
    DelegateFunctionCmpNe { Ue3 = 0x3E [Arguments] }
    EmptyDelegate { Ue3 = 0x3F [] }
    DebugInfo { Ue2 = 0x42 [Int Int Int Text], Ue3 = 0x41 [Int Int Int Byte] }
    DelegateFunction { Ue2 = 0x43 [Object Name Arguments], Ue3 = 0x42 [Byte Object Name Arguments] }
    DelegateProperty { Ue2 = 0x44 [Name], Ue3 = 0x43 [Name Object] }
    LetDelegate { Ue2 = 0x45 [Expr Expr], Ue3 = 0x44 [Expr Expr] }
    Conditional { Ue3 = 0x45 [Expr Word Expr Word Expr] }
    DynArrayFind { Ue3 = 0x46 [Expr Word Arguments] }
    DynArrayFindStruct { Ue3 = 0x47 [Expr Word Arguments] }
    LocalOutVariable { Ue3 = 0x48 [Object] }
    DefaultParmValue { Ue3 = 0x49 [Word Expr Expr] }
    EmptyParmValue { Ue3 = 0x4A [] }
    InstanceDelegate { Ue3 = 0x4B [Name] }
    InterfaceContext { Ue3 = 0x51 [Expr] }
    InterfaceCast { Ue3 = 0x52 [Object Expr] }
    EndOfScript { Ue2 = 0x47 [], Ue3 = 0x53 [] }
    DynArrayAdd { Ue3 = 0x54 [Expr Arguments] }
    DynArrayAddItem { Ue3 = 0x55 [Expr Word Arguments] }
    DynArrayRemoveItem { Ue3 = 0x56 [Expr Word Arguments] }
    DynArrayInsertItem { Ue3 = 0x57 [Expr Word Arguments] }
    DynArrayIterator { Ue3 = 0x58 [Expr Expr Byte Expr Target] }
    DynArraySort { Ue3 = 0x59 [Expr Word Arguments] }
    JumpIfNotEditorOnly { Ue3 = 0x5A [Target] }
}

/// From here, an opcode and the next byte are the number of a native function.
pub const FIRST_LONG_NATIVE: u8 = 0x60;
/// From here, an opcode is the number of a native function.
pub const FIRST_SHORT_NATIVE: u8 = 0x70;

impl Op {
    pub fn decode(code: u8, engine: Engine) -> Option<Op> {
        static BY_CODE: LazyLock<[[Option<Op>; 256]; 3]> = LazyLock::new(|| {
            Engine::ALL.map(|engine| {
                let mut table = [None; 256];
                for &op in Op::ALL {
                    if let Some((code, _)) = op.encoding(engine) {
                        table[usize::from(code)] = Some(op);
                    }
                }
                table
            })
        });
        BY_CODE[engine as usize][usize::from(code)]
    }

    /// What the engine does with this byte, if it is not free for a studio to use.
    pub fn owner_of(code: u8, engine: Engine) -> Option<String> {
        let op = Op::decode(code, engine).map(|op| format!("`{op:?}`"));
        let cast = || Cast::of_opcode(code, engine).map(|cast| format!("`{cast:?}`"));
        op.or_else(cast).or_else(|| (code >= FIRST_LONG_NATIVE).then(|| "native functions".to_owned()))
    }
}

macro_rules! casts {
    ($($cast:ident = $code:literal)*) => {
        /// A conversion. In UE1 its number is an opcode, and later it follows `PrimitiveCast`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cast { $($cast = $code,)* }

        impl Cast {
            pub const ALL: &[Cast] = &[$(Cast::$cast,)*];
        }
    };
}

casts! {
    InterfaceToObject = 0x36 InterfaceToString = 0x37 InterfaceToBool = 0x38
    RotatorToVector = 0x39
    ByteToInt = 0x3A ByteToBool = 0x3B ByteToFloat = 0x3C
    IntToByte = 0x3D IntToBool = 0x3E IntToFloat = 0x3F
    BoolToByte = 0x40 BoolToInt = 0x41 BoolToFloat = 0x42
    FloatToByte = 0x43 FloatToInt = 0x44 FloatToBool = 0x45
    ObjectToBool = 0x47 NameToBool = 0x48
    StringToByte = 0x49 StringToInt = 0x4A StringToBool = 0x4B StringToFloat = 0x4C
    StringToVector = 0x4D StringToRotator = 0x4E
    VectorToBool = 0x4F VectorToRotator = 0x50 RotatorToBool = 0x51
    ByteToString = 0x52 IntToString = 0x53 BoolToString = 0x54 FloatToString = 0x55
    ObjectToString = 0x56 NameToString = 0x57 VectorToString = 0x58 RotatorToString = 0x59
    DelegateToString = 0x5A StringToName = 0x60
}

impl Cast {
    pub fn exists_in(self, engine: Engine) -> bool {
        engine == Engine::Ue3 || (Cast::RotatorToVector as u8..=Cast::RotatorToString as u8).contains(&(self as u8))
    }

    pub(crate) fn of_number(code: u8) -> Option<Cast> {
        Cast::ALL.iter().copied().find(|&cast| cast as u8 == code)
    }

    pub(crate) fn of_opcode(code: u8, engine: Engine) -> Option<Cast> {
        Cast::of_number(code).filter(|cast| engine == Engine::Ue1 && cast.exists_in(engine))
    }
}

/// A kind of constant that a studio has added to its own engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddedOpcode {
    pub code: u8,
    pub mnemonic: String,
    pub operands: Vec<Operand>,
}
