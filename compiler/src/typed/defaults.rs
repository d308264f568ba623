//! Default values, as data. Whatever the checker could not use is left out.

use crate::model::Literal;
use crate::source::Span;
use usc_format::package::{ClassId, EnumId, FieldId, FunctionId};

/// All the `defaultproperties` of a class, or the `structdefaultproperties` of a struct.
#[derive(Debug, Default)]
pub struct Defaults {
    /// Each comes after the one that it is inside.
    pub subobjects: Vec<Subobject>,
    /// In the order in which they apply.
    pub entries: Vec<DefaultEntry>,
    /// Those that stand between brackets, as in `Prices[Rope]=2`.
    pub keys: Vec<DefaultValue>,
}

/// A `Begin Object`.
#[derive(Debug)]
pub struct Subobject {
    pub name: String,
    pub class: ClassId,
    pub outer: Holder,
    pub span: Span,
}

/// What has the variables that defaults set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The class's default object, or the struct.
    Owner,
    /// An index into the block's subobjects.
    Subobject(usize),
}

/// One line, such as `Offsets(2).X=1` or `Tags.Add(Door)`.
#[derive(Debug)]
pub struct DefaultEntry {
    pub holder: Holder,
    /// A variable of the holder, then members of structs.
    pub path: Vec<Property>,
    pub change: Change,
}

/// A variable or a member, or an element of one.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    pub field: FieldId,
    pub index: Option<Index>,
    /// Of the name.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Index {
    Number(i32),
    EnumValue {
        id: EnumId,
        value: u8,
        span: Span,
    },
    /// An index into the block's keys.
    Key(usize),
}

#[derive(Debug)]
pub enum Change {
    Set(DefaultValue),
    /// With the span of the edit's name.
    Edit(ArrayEdit, Span),
}

/// A change to the dynamic array that an ancestor or an earlier line has set.
#[derive(Debug)]
pub enum ArrayEdit {
    Add(DefaultValue),
    Remove(DefaultValue),
    RemoveIndex(DefaultValue),
    Replace { old: DefaultValue, new: DefaultValue },
}

#[derive(Debug)]
pub struct DefaultValue {
    pub kind: DefaultKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum DefaultKind {
    /// `None`, or nothing after the `=`.
    Zero,
    /// Of the variable's type, or of one that converts to it, as a float constant does to an int.
    Literal(Literal),
    Object(ObjectRef),
    Delegate {
        object: ObjectRef,
        function: FunctionId,
    },
    /// Only the members that are named. The others stay as they were.
    Struct(Vec<(Property, DefaultValue)>),
    /// All of a struct. The members that are not named are as a new one's would be.
    NewStruct(Vec<(Property, DefaultValue)>),
    /// All of an array. An element with no value is as a new one would be.
    Array(Vec<Option<DefaultValue>>),
    /// All of a map, in the same way.
    Map(Vec<(DefaultValue, Option<DefaultValue>)>),
}

#[derive(Clone, Debug)]
pub enum ObjectRef {
    Own(Holder),
    /// A subobject that an ancestor's defaults make.
    Inherited {
        name: String,
        class: ClassId,
    },
}
