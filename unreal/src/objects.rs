//! What a package holds.

use crate::code::Code;
use crate::engine::Version;
use crate::reference::{Name, Reference};
use crate::values::Tag;

#[derive(Clone, Debug, PartialEq)]
pub struct Package {
    pub name: Name,
    pub version: Version,
    pub flags: u32,
    pub exports: Vec<Export>,
}

impl Package {
    pub fn new(name: &str, version: Version) -> Package {
        Package { name: name.into(), version, flags: 0, exports: Vec::new() }
    }
}

/// An object of the package itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub object: Reference,
    pub flags: u64,
    /// In UE3, the object from which its tags give the differences.
    pub archetype: Reference,
    pub body: Body,
}

impl Export {
    pub fn new(object: Reference, flags: u64, body: Body) -> Export {
        Export { object, flags, archetype: Reference::NONE, body }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Field(Field),
    /// A `TextBuffer`, such as a class's source.
    Text(String),
    Instance(Instance),
}

/// A declaration.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// What it extends or overrides.
    pub parent: Reference,
    /// The next among the children of what it is declared in.
    pub next: Reference,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    /// The text of its value.
    Const(String),
    Enum(Vec<Name>),
    Property(Property),
    Struct(Scope, Vec<Tag>),
    Function(Scope, Function),
    State(Scope, State),
    Class(Scope, State, Box<Class>),
}

impl Field {
    pub fn scope(&self) -> Option<&Scope> {
        match &self.kind {
            FieldKind::Const(_) | FieldKind::Enum(_) | FieldKind::Property(_) => None,
            FieldKind::Struct(scope, _)
            | FieldKind::Function(scope, _)
            | FieldKind::State(scope, _)
            | FieldKind::Class(scope, ..) => Some(scope),
        }
    }
}

/// A variable, a member or a parameter, or the elements of a dynamic array.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Property {
    pub kind: PropertyKind,
    /// 1, unless it is a static array.
    pub length: u32,
    pub flags: u64,
    pub category: Name,
    /// In UE3, the enum that gave the length.
    pub length_enum: Reference,
    /// Of its replication condition, in the class's code.
    pub condition: u16,
    pub tooltip: String,
    /// Its enum, class, struct or delegate, or the property of its elements.
    pub target: Reference,
    /// The `X` of `class<X>`, or in UE3 of `delegate<X>`.
    pub limit: Reference,
}

macro_rules! property_kinds {
    ($($kind:ident)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum PropertyKind { #[default] $($kind,)* }

        impl PropertyKind {
            pub const ALL: &[PropertyKind] = &[$(PropertyKind::$kind,)*];

            /// Its class, in the package `Core`.
            pub fn class_name(self) -> &'static str {
                match self { $(PropertyKind::$kind => concat!(stringify!($kind), "Property"),)* }
            }
        }
    };
}

property_kinds!(Int Byte Bool Float Name Str Object Class Component Interface Struct Array Map Delegate Pointer);

impl PropertyKind {
    pub fn named(class: &str) -> Option<PropertyKind> {
        PropertyKind::ALL.iter().copied().find(|kind| kind.class_name().eq_ignore_ascii_case(class))
    }
}

/// What structs, functions, states and classes share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    pub source: Reference,
    pub cpp_text: Reference,
    pub first_child: Reference,
    /// An operator's symbol, and otherwise the name. UE3 keeps it only for functions.
    pub friendly_name: Name,
    /// Of a struct.
    pub flags: u32,
    /// Where in the class's source its code starts.
    pub line: i32,
    pub position: i32,
    pub code: Code,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    /// The `256` of `native(256)`.
    pub number: u16,
    pub precedence: u8,
    pub flags: u32,
    /// Of its replication condition, in the class's code.
    pub condition: u16,
}

/// A class is a state too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The engine's events that it has a function for.
    pub probes: u64,
    /// Before UE3, those that it does not ignore.
    pub heeded: u64,
    /// Of the table in its code, or `0xFFFF`.
    pub labels: u16,
    pub flags: u32,
    /// Only in UE3.
    pub functions: Vec<(Name, Reference)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    pub flags: u32,
    pub within: Reference,
    /// The name of its `.ini` file.
    pub config: Name,
    /// From UE2.
    pub hidden_categories: Vec<Name>,

    // These are for UE1 and UE2.
    pub guid: [u32; 4],
    pub dependencies: Vec<Dependency>,
    pub package_imports: Vec<Name>,
    pub defaults: Vec<Tag>,

    // These are for UE3.
    pub components: Vec<(Name, Reference)>,
    /// Each with the property that holds its C++ table of functions, if it has one.
    pub interfaces: Vec<(Reference, Reference)>,
    pub unsorted_categories: Vec<Name>,
    pub expanded_categories: Vec<Name>,
    pub collapsed_categories: Vec<Name>,
    pub forces_script_order: u32,
    pub groups: Vec<Name>,
    /// The `Game` of `native(Game)`.
    pub header_file: String,
    pub dll: Name,
    pub default_object: Reference,
}

/// A class whose change makes the engine's editor compile this one again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dependency {
    pub class: Reference,
    pub is_deep: u32,
    pub source_checksum: u32,
}

/// Any object that is no declaration and no text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instance {
    /// Only a component of UE3 has one.
    pub template: Option<Template>,
    pub tags: Vec<Tag>,
    /// What the class's C++ saves after the tags.
    pub data: Vec<Datum>,
}

impl Instance {
    /// Whether all of it was understood, so that it can go into a package with other tables.
    pub fn can_be_written(&self) -> bool {
        self.tags.iter().all(|tag| tag.value.can_be_written())
            && !self.data.iter().any(|it| matches!(it, Datum::Unread(_)))
    }

    /// Changes each object that it names.
    pub fn map_objects(&mut self, change: &mut dyn FnMut(&Reference) -> Reference) {
        for tag in &mut self.tags {
            tag.value.map_objects(change);
        }
        for datum in &mut self.data {
            if let Datum::Object(object) = datum {
                *object = change(object);
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    /// Only a dominant light has one.
    pub shadow_map: Option<Vec<u16>>,
    pub owner_class: Reference,
    /// Present inside a class's default object.
    pub name: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Bytes(Vec<u8>),
    Count(usize),
    Name(Name),
    Object(Reference),
    /// Bytes that the engine loads when it needs them. They follow the file offset of their end.
    Lazy(Vec<u8>),
    /// The rest of an object whose layout is not known. It may hold table indices, so it cannot be written.
    Unread(usize),
}
