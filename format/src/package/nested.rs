//! The types that hold other types: maps, and arrays that lie in an array or a map.
//!
//! A [`Type`] is a small value that is copied everywhere and needs no table to be understood. So each distinct type
//! of these two kinds is kept once for the whole process, at a cost of a few dozen bytes, and never freed.

use super::types::{Base, Shape, Type};
use crate::error::{FormatError, format_error};
use crate::wire::{Wire, take};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

/// Arrays and maps inside one another in one type. Whatever follows a type recurses over them.
pub const MAX_TYPE_NESTING: usize = 16;

/// Equal values have one address. It is packed so that a `Base` stays small.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Interned<T: Copy + 'static>(&'static T);

type Table<T> = Mutex<FxHashSet<&'static T>>;

impl<T: Copy + Eq + Hash> Interned<T> {
    fn new(table: &Table<T>, value: T) -> Interned<T> {
        let mut table = table.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = table.get(&value).copied().unwrap_or_else(|| Box::leak(Box::new(value)));
        table.insert(kept);
        Interned(kept)
    }
}

impl<T: Copy> PartialEq for Interned<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T: Copy> Eq for Interned<T> {}

impl<T: Copy> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// A dynamic array, as the element of another array or the value of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType(Interned<Base>);

impl ArrayType {
    /// `array<element>`.
    pub fn new(element: Base) -> ArrayType {
        static ALL: Table<Base> = Mutex::new(FxHashSet::with_hasher(FxBuildHasher));
        ArrayType(Interned::new(&ALL, element))
    }

    /// What it holds.
    #[inline]
    pub const fn element(self) -> Base {
        *self.0.0
    }
}

/// `map<Key, Value>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapType(Interned<[Base; 2]>);

impl MapType {
    /// Only a schema checks that the first can be a key.
    pub fn new(key: Base, value: Base) -> MapType {
        static ALL: Table<[Base; 2]> = Mutex::new(FxHashSet::with_hasher(FxBuildHasher));
        MapType(Interned::new(&ALL, [key, value]))
    }

    /// The key and the value, as `new` took them.
    #[inline]
    pub fn parts(self) -> [Base; 2] {
        *self.0.0
    }

    /// The type of its keys.
    #[inline]
    pub fn key(self) -> Type {
        Type::of(self.parts()[0])
    }

    /// The type of its values.
    #[inline]
    pub fn value(self) -> Type {
        Type::of(self.parts()[1])
    }
}

impl Base {
    /// This type, then the element or the value that it holds, and so on.
    pub fn layers(self) -> impl Iterator<Item = Base> {
        std::iter::successors(Some(self), |base| match base {
            Base::Array(array) => Some(array.element()),
            Base::Map(map) => Some(map.parts()[1]),
            _ => None,
        })
    }

    /// The last of its [`layers`](Self::layers), which is neither an array nor a map.
    pub fn innermost(self) -> Base {
        self.layers().last().unwrap_or(self)
    }
}

impl Type {
    /// The form in which an array or a map holds this type. A static array has none.
    pub fn to_base(self) -> Option<Base> {
        match self.shape {
            Shape::Single => Some(self.base),
            Shape::Dynamic => Some(Base::Array(ArrayType::new(self.base))),
            Shape::Fixed(_) => None,
        }
    }

    /// The key and the value, if this is a map.
    #[inline]
    pub fn map(self) -> Option<MapType> {
        if let Some(Base::Map(map)) = self.single() { Some(map) } else { None }
    }

    /// Whether it is a dynamic array or a map, which have a length and share their contents when they are copied.
    #[inline]
    pub fn is_container(self) -> bool {
        self.shape == Shape::Dynamic || self.map().is_some()
    }
}

/// The parts follow their length in one byte, which bounds the recursion of a reader. The deepest type fits.
fn put_parts(parts: &[Base], out: &mut Vec<u8>) {
    let start = out.len();
    out.push(0);
    for part in parts {
        part.put(out);
    }
    out[start] = (out.len() - start - 1) as u8;
}

fn get_parts<const N: usize>(input: &mut &[u8]) -> Result<[Base; N], FormatError> {
    let length = u8::get(input)?;
    let mut bytes = take(input, length.into())?;
    let mut parts = [Base::Int; N];
    for part in &mut parts {
        *part = Base::get(&mut bytes)?;
    }
    if bytes.is_empty() { Ok(parts) } else { Err(format_error("bytes follow the parts of a type")) }
}

impl Wire for ArrayType {
    fn put(&self, out: &mut Vec<u8>) {
        put_parts(&[self.element()], out);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        get_parts(input).map(|[element]| ArrayType::new(element))
    }
}

impl Wire for MapType {
    fn put(&self, out: &mut Vec<u8>) {
        put_parts(&self.parts(), out);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        get_parts(input).map(|[key, value]| MapType::new(key, value))
    }
}
