//! The operations that run outside the dispatch loop. Their operands may be of any size.

use super::{Indirect, Reg, Watched};
use crate::package::{Base, ClassId, EnumId, FunctionId, NameId, Type};
use crate::verify::Conversion;

/// The room for the step of an `out` argument into a dynamic array: a reference, an index and the element's layout.
///
/// A step into a map has the place of its key on the stack, and the layout of an entry.
pub(crate) const PATH_WORDS: u32 = 7;

/// `to` is the register that gets the result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Routine {
    /// Copies a value that holds dynamic arrays. Both sides then share the buffers until one writes.
    MoveShared {
        to: Reg,
        from: Reg,
        ty: Type,
    },
    LoadShared {
        to: Reg,
        pointer: Reg,
        offset: u32,
        ty: Type,
    },
    /// A literal that only a VM can make.
    Literal {
        to: Reg,
        index: u32,
    },
    /// Gives a local its struct's defaults.
    Initialize {
        to: Reg,
        ty: Type,
    },
    Convert {
        to: Reg,
        from: Reg,
        conversion: Conversion,
    },
    /// Writes a value as a string, in the style that another string gives.
    Format {
        to: Reg,
        from: Reg,
        ty: Type,
        style: Reg,
    },
    /// Multiplies or divides an int by a float, in double precision.
    ScaleInt {
        value: Reg,
        factor: Reg,
        divides: bool,
    },
    Equal {
        to: Reg,
        left: Reg,
        right: Reg,
        ty: Type,
    },
    Array {
        to: Reg,
        pointer: Reg,
        offset: u32,
        op: ArrayOp,
    },
    /// Empties the value's dynamic arrays if the two places are one.
    EmptyIfSame {
        target: Indirect,
        source: Indirect,
        ty: Type,
    },
    Sort {
        array: Reg,
        comparer: Reg,
        element: Base,
    },

    /// These three extend an `out` argument by an index or a key, and then by `offset`.
    ReferToElement {
        reference: Reg,
        path: Reg,
        index: Reg,
        offset: u32,
    },
    ReferToEntry {
        reference: Reg,
        path: Reg,
        key: Reg,
        offset: u32,
    },
    ReferToFixed {
        reference: Reg,
        index: Reg,
        length: u32,
        stride: u32,
        offset: u32,
    },

    Object {
        to: Reg,
        op: ObjectOp,
    },
    MakeDelegate {
        to: Reg,
        object: Reg,
        function: FunctionId,
    },

    /// Gives whether the object was free to run a singular function.
    EnterSingular {
        to: Reg,
    },
    LeaveSingular,
    /// Gives whether the running object has disabled the function, or its state ignores it.
    IsMasked {
        to: Reg,
        probe: NameId,
    },
    /// Gives whether the object is a proxy, on which this function does not run.
    IsSkipped {
        to: Reg,
        object: Reg,
        function: FunctionId,
    },
    /// Gives whether the running call has gone to another machine. `result` is room for the function's own, and is not used after.
    IsSent {
        to: Reg,
        result: Reg,
    },
    /// Tells the world that a variable of the object, if there is one, is about to be used.
    Watch {
        actor: Reg,
        variable: Watched,
        writes: bool,
    },
    FailAssertion,
    Fail {
        message: NameId,
    },
    Unbound,
}

/// The registers hold indexes, counts and items.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ArrayOp {
    SetLength {
        length: Reg,
    },
    Add {
        count: Reg,
    },
    Insert {
        index: Reg,
        count: Reg,
    },
    InsertItem {
        index: Reg,
        item: Reg,
    },
    AddItem {
        item: Reg,
    },
    Remove {
        index: Reg,
        count: Reg,
    },
    RemoveItem {
        item: Reg,
    },
    /// Compares the part of each element that lies at `member`.
    Find {
        item: Reg,
        member: u32,
        ty: Type,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ObjectOp {
    Enum(EnumId),
    Asset(ClassId, NameId),
    ClassOf(Reg),
    NameOf(Reg),
    OuterOf(Reg),
    New { outer: Option<Reg>, name: Option<Reg>, class: Reg, template: Option<Reg> },
    Subobject { class: ClassId, name: NameId, outer: Reg },
    Cast(Reg, Base),
}
