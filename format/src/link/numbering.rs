//! Where the entries of a package refer to each other, and how they get other numbers.

use crate::package::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Table {
    Names,
    Files,
    Classes,
    Structs,
    Enums,
    Fields,
    States,
    Functions,
}

impl Table {
    pub const ALL: [Table; 8] = {
        use Table::*;
        [Names, Files, Classes, Structs, Enums, Fields, States, Functions]
    };

    pub fn len(self, package: &PackageTables) -> u32 {
        let length = match self {
            Table::Names => package.names.len(),
            Table::Files => package.files.len(),
            Table::Classes => package.classes.len(),
            Table::Structs => package.structs.len(),
            Table::Enums => package.enums.len(),
            Table::Fields => package.fields.len(),
            Table::States => package.states.len(),
            Table::Functions => package.functions.len(),
        };
        length as u32
    }

    /// Whether the entry stands for one of the game's. The adapter for a game's function lies in the game's class, but
    /// it has no name and is the mod's own.
    pub fn is_import(self, package: &PackageTables, index: u32) -> bool {
        let class = match self {
            Table::Names | Table::Files => return false,
            Table::Classes => ClassId(index),
            Table::Structs => package[StructId(index)].class,
            Table::Enums => package[EnumId(index)].class,
            Table::States => package[StateId(index)].class,
            Table::Fields => match package[FieldId(index)].owner {
                Owner::Class(class) => class,
                Owner::Struct(id) => package[id].class,
            },
            Table::Functions => match &package[FunctionId(index)] {
                function if function.is_callable() && function.name != NameId::NONE => function.class,
                _ => return false,
            },
        };
        package[class].flags.contains(ClassFlags::IMPORTED)
    }
}

/// Something that holds indexes into a package's tables.
pub(super) trait Refers: Clone {
    fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32));
}

/// An index into one table.
pub(super) trait Id: Refers + Copy {
    const TABLE: Table;
    fn new(number: u32) -> Self;
    fn number(self) -> u32;
}

macro_rules! ids {
    ($($id:ident => $table:ident),*) => {$(
        impl Id for $id {
            const TABLE: Table = Table::$table;

            fn new(number: u32) -> Self {
                $id(number)
            }

            fn number(self) -> u32 {
                self.0
            }
        }

        impl Refers for $id {
            fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
                visit(Table::$table, &mut self.0);
            }
        }
    )*};
}

ids!(
    NameId => Names, FileId => Files, ClassId => Classes, StructId => Structs,
    EnumId => Enums, FieldId => Fields, StateId => States, FunctionId => Functions
);

/// The fields after the `;` hold no index. Naming them makes a new field an error here.
macro_rules! structs {
    ($($name:ident { $($field:ident),*; $($plain:ident),* })*) => {$(
        impl Refers for $name {
            fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
                let $name { $($field,)* $($plain: _,)* } = self;
                $($field.each_index(visit);)*
            }
        }
    )*};
}

structs! {
    Class { name, package, parent, interfaces, config, defaults; flags }
    Struct { name, class, parent, defaults; }
    Enum { name, class, values; }
    Field { name, owner, ty; flags }
    State { name, class, extends, ignores, code; flags }
    Function { name, class, state, parameters, result, body; kind, flags }
    ReplicationRule { condition, members; }
    Parameter { name, ty; flags }
    Body { locals, references, lines; code }
    Local { name, ty; }
    Line { file; offset, number }
    Type { base; shape }
    KindUse { ty, signature; keyword, opcode, mnemonic, layout, portable }
    KindSignature { components, handler; required, repeats, is_parsed }
    KindComponent { ty; name }
    ScriptHandler { class, function; }
}

macro_rules! enums {
    ($($name:ident { $($variant:ident),*; $($plain:ident),* })*) => {$(
        impl Refers for $name {
            fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
                match self {
                    $($name::$variant(inner) => inner.each_index(visit),)*
                    $($name::$plain => {})*
                }
            }
        }
    )*};
}

enums! {
    Base { Enum, Struct, Object, Class, Delegate, Array, Map; Bool, Byte, Int, Float, String, Name, Int64, Double }
    Owner { Class, Struct; }
    Reference { Name, Class, Enum, Field, Function, Type; }
}

impl Refers for ArrayType {
    fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
        let mut element = self.element();
        element.each_index(visit);
        *self = ArrayType::new(element);
    }
}

impl Refers for MapType {
    fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
        let [mut key, mut value] = self.parts();
        key.each_index(visit);
        value.each_index(visit);
        *self = MapType::new(key, value);
    }
}

impl<T: Refers> Refers for Option<T> {
    fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
        for inner in self.iter_mut() {
            inner.each_index(visit);
        }
    }
}

impl<T: Refers> Refers for Vec<T> {
    fn each_index(&mut self, visit: &mut impl FnMut(Table, &mut u32)) {
        for item in self.iter_mut() {
            item.each_index(visit);
        }
    }
}

/// The imports among the entries of one table.
pub(super) fn imports<I: Id>(package: &PackageTables) -> impl Iterator<Item = I> {
    (0..I::TABLE.len(package)).filter(|&index| I::TABLE.is_import(package, index)).map(I::new)
}

/// The other entries of one table.
pub(super) fn own<I: Id>(package: &PackageTables) -> impl Iterator<Item = I> {
    (0..I::TABLE.len(package)).filter(|&index| !I::TABLE.is_import(package, index)).map(I::new)
}

/// For each entry of one package, its number in another, if it has one.
#[derive(Clone)]
pub(super) struct Numbering([Vec<Option<u32>>; Table::ALL.len()]);

impl Numbering {
    pub fn blank(package: &PackageTables) -> Numbering {
        Numbering(Table::ALL.map(|table| vec![None; table.len(package) as usize]))
    }

    pub fn set<I: Id>(&mut self, old: I, new: Option<I>) {
        self.0[I::TABLE as usize][old.number() as usize] = new.map(I::number);
    }

    /// Numbers the entries that pass the test in a row, from `first`.
    pub fn count_off(&mut self, table: Table, first: u32, counts: impl Fn(u32) -> bool) {
        let entries = (0..).zip(&mut self.0[table as usize]).filter(|(old, _)| counts(*old));
        for ((_, entry), new) in entries.zip(first..) {
            *entry = Some(new);
        }
    }

    /// A copy with the new numbers, unless it refers to something that has none.
    pub fn apply<T: Refers>(&self, old: &T) -> Option<T> {
        let mut new = old.clone();
        let mut is_whole = true;
        new.each_index(&mut |table, index| match self.0[table as usize][*index as usize] {
            Some(number) => *index = number,
            None => is_whole = false,
        });
        is_whole.then_some(new)
    }
}
