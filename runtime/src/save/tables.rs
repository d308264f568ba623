//! What a save says about the build that wrote it: enough to read its values, and to match them by name.
//!
//! Every number here is an index into one of these tables, and is unchecked until it is used.

use super::Bookmark;
use crate::package::Shape;
use crate::settings::Change;
use crate::wire::{wire_enum, wire_struct};

/// The first byte of a dynamic array.
pub(crate) mod array_tag {
    /// Then the length and the elements.
    pub const OWN: u8 = 0;
    /// As `OWN`, for an array that later ones may refer to.
    pub const SHARED: u8 = 1;
    /// Then the position of an earlier `SHARED` one.
    pub const AGAIN: u8 = 2;
}

/// The first byte of a string.
pub(crate) mod text_tag {
    /// Then the length and the bytes.
    pub const ASCII: u8 = 0;
    /// Then the length and the code points.
    pub const WIDE: u8 = 1;
    /// Then the number of an earlier string among those of `SHARED_TEXT_LENGTH` or more.
    pub const AGAIN: u8 = 2;
    /// Then the number of a buffer, the start as a wrapping distance from that buffer's anchor, and the length.
    pub const PART: u8 = 3;
}

/// Repeating a shorter string costs less than looking it up.
pub(crate) const SHARED_TEXT_LENGTH: u32 = 32;

#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub names: Vec<String>,
    pub classes: Vec<SavedClass>,
    pub structs: Vec<SavedStruct>,
    pub enums: Vec<SavedEnum>,
    pub functions: Vec<SavedFunction>,
    pub frames: Vec<SavedFrame>,
    pub objects: Vec<SavedObject>,
    /// The objects that the host keeps, in the order in which it kept them.
    pub kept: Vec<u32>,
    pub settings: Vec<Change>,
    pub clock: Clock,
    pub random_state: u64,
}
wire_struct!(Tables {
    names,
    classes,
    structs,
    enums,
    functions,
    frames,
    objects,
    kept,
    settings,
    clock,
    random_state
});

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub now: u64,
    pub last_serial: u32,
}
wire_struct!(Clock { now, last_serial });

/// Follows the tables, from version 2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tallies {
    /// The clock, as it would be if no tick had been stretched.
    pub real_time: u64,
    /// How many actors have been destroyed since the references to such last became `None`.
    pub destroyed: u32,
}
wire_struct!(Tallies { real_time, destroyed });

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SavedBase {
    Bool,
    Byte,
    Int,
    Float,
    String,
    Name,
    Enum(u32),
    Struct(u32),
    /// An object or a class. Each value is checked against its new variable's type.
    Object,
    Delegate,
    Int64,
    Double,
    /// An element that is itself an array or a map. It is written as this struct, whose one member is `ELEMENT`.
    Nested(u32),
    /// A map is written as a dynamic array of these. The struct has the two members of `ENTRY`.
    Entry(u32),
}
wire_enum!(SavedBase, "type" {
    0 => Bool, 1 => Byte, 2 => Int, 3 => Float, 4 => String, 5 => Name,
    6 => Enum(id), 7 => Struct(id), 8 => Object, 9 => Delegate, 10 => Int64, 11 => Double, 12 => Nested(id), 13 => Entry(id),
});

impl SavedBase {
    pub const ELEMENT: [&str; 1] = ["Element"];
    pub const ENTRY: [&str; 2] = ["Key", "Value"];

    /// The struct as which it is written.
    #[inline]
    pub fn as_struct(self) -> Option<u32> {
        if let SavedBase::Struct(id) | SavedBase::Nested(id) | SavedBase::Entry(id) = self { Some(id) } else { None }
    }
}

/// A variable, a member, a parameter or a local. A value that the script has no name for has one that starts with `#`.
#[derive(Clone, Debug)]
pub(crate) struct SavedVariable {
    pub name: String,
    pub base: SavedBase,
    pub shape: Shape,
}
wire_struct!(SavedVariable { name, base, shape });

#[derive(Debug)]
pub(crate) struct SavedClass {
    pub package: String,
    pub name: String,
    /// The number in the name of its next object.
    pub next_number: u32,
    /// Inherited ones first. Empty if the save has no object of the class.
    pub variables: Vec<SavedVariable>,
}
wire_struct!(SavedClass { package, name, next_number, variables });

#[derive(Debug)]
pub(crate) struct SavedStruct {
    pub name: String,
    pub members: Vec<SavedVariable>,
}
wire_struct!(SavedStruct { name, members });

#[derive(Debug)]
pub(crate) struct SavedEnum {
    pub class: u32,
    pub name: String,
    pub values: Vec<String>,
}
wire_struct!(SavedEnum { class, name, values });

#[derive(Debug)]
pub(crate) struct SavedFunction {
    pub class: u32,
    pub state: Option<String>,
    /// State code has none.
    pub name: Option<String>,
}
wire_struct!(SavedFunction { class, state, name });

/// What all the suspended calls that wait at one place have in common.
#[derive(Debug)]
pub(crate) struct SavedFrame {
    pub function: u32,
    pub resume: Resume,
    pub parameters: Vec<String>,
    /// The parameters that are not `out`, the locals, and the pending values.
    pub variables: Vec<SavedVariable>,
}
wire_struct!(SavedFrame { function, resume, parameters, variables });

#[derive(Debug)]
pub(crate) enum Resume {
    InNative,
    At(Box<Bookmark>),
    /// A load restarted it, at this label or at its function's start, and it has not run since.
    Restart(Option<String>),
}
wire_enum!(Resume, "way to resume" { 0 => InNative, 1 => At(place), 2 => Restart(label) });

/// How an object is made again. All but the first two belong to the package, so only their changes are saved.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    Numbered(u32),
    Named(u32),
    Defaults,
    Class(u32),
    Enum(u32),
    Package(u32),
    Asset(u32),
    Subobject(u32),
}
wire_enum!(Origin, "kind of object" {
    0 => Numbered(number), 1 => Named(name), 2 => Defaults, 3 => Class(class), 4 => Enum(id),
    5 => Package(name), 6 => Asset(path), 7 => Subobject(name),
});

impl Origin {
    pub fn is_static(self) -> bool {
        !matches!(self, Origin::Numbered(_) | Origin::Named(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SavedObject {
    pub class: u32,
    pub origin: Origin,
    /// An earlier object, counted from 1, or 0.
    pub outer: u32,
    pub is_destroyed: bool,
}
wire_struct!(SavedObject { class, origin, outer, is_destroyed });
