//! Where values lie in memory. The unit is a 32-bit word, nothing is padded, and every type's zero is all zero bits.
//!
//! | Type | Words |
//! |---|---|
//! | bool, byte, enum, int, float, name | the value |
//! | int64, double | the value (2) |
//! | object, interface, class | a pointer (2) |
//! | delegate | an object pointer (2), a function |
//! | string | a buffer pointer (2), start, length |
//! | dynamic array, map | a buffer pointer (2), length, writable length |
//! | struct, static array | the members or elements, inline |

use super::hierarchy::Hierarchy;
use super::members::Members;
use crate::package::*;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// A pointer has room for 64 bits on every machine.
pub const POINTER_WORDS: u32 = 2;
/// Where a dynamic array or a map keeps its length.
pub const ARRAY_LENGTH: u32 = 2;
/// An entry of a map has two words of the map's own, then its key, and then its value.
pub const ENTRY_KEY: u32 = 2;
/// The size of an `out` argument.
pub const REFERENCE_WORDS: u32 = 4;
/// An object's variables start here.
pub const OBJECT_HEADER_WORDS: u32 = 8;
/// A call's arguments start here.
pub const FRAME_HEADER_WORDS: u32 = 8;

/// 16 MiB for one class or struct: far above real ones, and low enough that offsets never overflow.
const MAX_VALUE_WORDS: u32 = 1 << 22;
/// Structs are laid out at load, so their total bounds the memory that a hostile package can claim there.
const MAX_STRUCT_WORDS_IN_ALL: u64 = 1 << 24;

bitflags::bitflags! {
    /// What a value holds, at any depth, that a plain copy or zeroing does not deal with.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// Anything that the collector follows.
        const POINTERS = 1;
        /// Dynamic arrays, and maps, which are copied in the same way.
        const ARRAYS = 2;
        /// Struct defaults.
        const DEFAULTS = 4;
        /// Delegates or `instanced` members, which are tied to their object when it is made.
        const BINDINGS = 8;
        /// What a map's key cannot have: floats, delegates, arrays and maps.
        const NO_KEY = 16;
    }
}

/// The size of a value or an object, and where its pointers are.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Its size.
    pub words: u32,
    /// What it holds that needs care.
    pub traits: Traits,
    /// The offsets of everything that the collector follows.
    pub pointers: Vec<u32>,
    /// The offsets of the dynamic arrays and maps.
    pub arrays: Vec<u32>,
    /// The struct whose defaults a new value starts with.
    pub template: Option<StructId>,
    /// Whether it is a struct of nothing but ints and floats, so that any bits are a value of it.
    pub is_numeric: bool,
    /// The offsets of the strings, in a type that can be a key.
    texts: Vec<u32>,
    /// Only the entry of a map has this. Its template is that of its value.
    pub key: Option<KeyLayout>,
}

/// What it takes to hash and compare the keys of a map.
#[derive(Clone, Debug)]
pub struct KeyLayout {
    /// Their type.
    pub ty: Type,
    /// The size of one.
    pub words: u32,
    /// The offsets of its strings, in rising order. All other words count as they are.
    pub texts: Box<[u32]>,
}

impl Layout {
    fn append(&mut self, part: &Layout, count: u32) {
        self.traits |= part.traits;
        if part.traits.contains(Traits::POINTERS) {
            for start in (0..count).map(|index| self.words + index * part.words) {
                self.pointers.extend(part.pointers.iter().map(|offset| start + offset));
                self.arrays.extend(part.arrays.iter().map(|offset| start + offset));
                if !self.traits.contains(Traits::NO_KEY) {
                    self.texts.extend(part.texts.iter().map(|offset| start + offset));
                }
            }
        }
        self.words += count * part.words;
    }
}

/// The layouts of a package's types, and the offsets of its fields.
#[derive(Debug)]
pub struct Layouts {
    word: Layout,
    float: Layout,
    int64: Layout,
    double: Layout,
    object: Layout,
    delegate: Layout,
    string: Layout,
    array: Layout,
    structs: Vec<Layout>,
    class_words: Vec<u32>,
    classes: Vec<OnceLock<Layout>>,
    entries: FxHashMap<MapType, OnceLock<Layout>>,
    offsets: Vec<u32>,
    /// Each struct comes after those that it holds, in dynamic arrays too unless they form a cycle.
    pub struct_order: Vec<StructId>,
}

impl Layouts {
    pub(super) fn new(
        package: &PackageTables,
        hierarchy: &Hierarchy,
        members: &Members,
        maps: &[MapType],
    ) -> Result<Layouts, String> {
        let pointer_first = |words, traits: Traits| Layout {
            words,
            traits: Traits::POINTERS | traits,
            pointers: vec![0],
            arrays: if traits.contains(Traits::ARRAYS) { vec![0] } else { Vec::new() },
            ..Layout::default()
        };
        let mut layouts = Layouts {
            word: Layout { words: 1, ..Layout::default() },
            float: Layout { words: 1, traits: Traits::NO_KEY, ..Layout::default() },
            int64: Layout { words: 2, ..Layout::default() },
            double: Layout { words: 2, traits: Traits::NO_KEY, ..Layout::default() },
            object: pointer_first(POINTER_WORDS, Traits::empty()),
            delegate: pointer_first(POINTER_WORDS + 1, Traits::BINDINGS | Traits::NO_KEY),
            string: Layout { texts: vec![0], ..pointer_first(POINTER_WORDS + 2, Traits::empty()) },
            array: pointer_first(POINTER_WORDS + 2, Traits::ARRAYS | Traits::NO_KEY),
            structs: vec![Layout::default(); package.structs.len()],
            class_words: vec![0; package.classes.len()],
            classes: vec![OnceLock::new(); package.classes.len()],
            entries: maps.iter().map(|&map| (map, OnceLock::new())).collect(),
            offsets: vec![0; package.fields.len()],
            struct_order: dependency_order(package, members, |_| true),
        };
        let mut total = 0;
        for id in dependency_order(package, members, |ty| ty.shape != Shape::Dynamic && ty.base == ty.base.innermost())
        {
            layouts.lay_out_struct(package, members, id)?;
            total += u64::from(layouts.structs[id.index()].words);
            if total > MAX_STRUCT_WORDS_IN_ALL {
                return Err(format!("its structs take more than {} MiB in all", MAX_STRUCT_WORDS_IN_ALL >> 18));
            }
        }
        if let Some(map) = maps.iter().find(|map| layouts.has(map.key(), Traits::NO_KEY)) {
            return Err(format!("a map has keys of the type {}", package.type_name(map.key())));
        }
        for id in layouts.struct_order.clone() {
            let binds = members.all_fields(package, Owner::Struct(id)).any(|field| layouts.binds(&package[field]));
            layouts.structs[id.index()].traits.set(Traits::BINDINGS, binds);
        }
        for &class in &hierarchy.preorder {
            let start = package[class].parent.map_or(OBJECT_HEADER_WORDS, |parent| layouts.class_words[parent.index()]);
            layouts.class_words[class.index()] = layouts.place(package, members.fields(Owner::Class(class)), start)?;
        }
        Ok(layouts)
    }

    fn lay_out_struct(&mut self, package: &PackageTables, members: &Members, id: StructId) -> Result<(), String> {
        let fields = members.fields(Owner::Struct(id));
        let parent = package[id].parent.map(|parent| Type::of(Base::Struct(parent)));
        let parts = || parent.into_iter().chain(fields.iter().map(|&field| package[field].ty));
        // A struct that is laid out has at least one word, so an empty part is one that waits for this struct.
        if parts().any(|ty| self.words(ty) == 0) {
            return Err(format!("struct {} contains itself", &package[package[id].name]));
        }
        self.place(package, fields, parent.map_or(0, |parent| self.words(parent)))?;
        let mut layout = Layout::default();
        layout.traits.set(Traits::NO_KEY, parts().any(|ty| ty.shape != Shape::Single));
        for (part, count) in parts().map(|ty| self.parts(ty)) {
            layout.append(part, count);
        }
        layout.words = layout.words.max(1);
        let is_numeric_struct = |ty: Type| ty.shape == Shape::Single && self.of(ty.base).is_numeric;
        layout.is_numeric = parts().all(|ty| ty == Type::INT || ty == Type::FLOAT || is_numeric_struct(ty));
        if package[id].defaults.is_some() {
            layout.traits |= Traits::DEFAULTS;
        }
        layout.template = layout.traits.contains(Traits::DEFAULTS).then_some(id);
        self.structs[id.index()] = layout;
        Ok(())
    }

    /// Gives the fields their offsets, and returns where they end.
    fn place(&mut self, package: &PackageTables, fields: &[FieldId], start: u32) -> Result<u32, String> {
        fields.iter().try_fold(start, |offset, &field| {
            self.offsets[field.index()] = offset;
            let end = offset.saturating_add(self.words(package[field].ty));
            if end > MAX_VALUE_WORDS {
                let name = &package[package[field].name];
                return Err(format!("{name} makes its class or struct larger than {} MiB", MAX_VALUE_WORDS >> 18));
            }
            Ok(end)
        })
    }

    /// The layout of a single value, or of one element.
    #[inline]
    pub fn of(&self, base: Base) -> &Layout {
        match base {
            Base::Bool | Base::Byte | Base::Int | Base::Name | Base::Enum(_) => &self.word,
            Base::Float => &self.float,
            Base::Int64 => &self.int64,
            Base::Double => &self.double,
            Base::Array(_) | Base::Map(_) => &self.array,
            Base::Object(_) | Base::Class(_) => &self.object,
            Base::Delegate(_) => &self.delegate,
            Base::String => &self.string,
            Base::Struct(id) => &self.structs[id.index()],
        }
    }

    /// The layout of one entry, for a type of map that the package has.
    pub fn entry(&self, map: MapType) -> &Layout {
        self.entries[&map].get_or_init(|| {
            let [key, value] = map.parts().map(|part| self.of(part));
            let mut layout = Layout {
                words: ENTRY_KEY,
                traits: Traits::NO_KEY,
                template: value.template,
                key: Some(KeyLayout { ty: map.key(), words: key.words, texts: key.texts.as_slice().into() }),
                ..Layout::default()
            };
            layout.append(key, 1);
            layout.append(value, 1);
            layout
        })
    }

    /// Where the value starts in an entry of such a map.
    #[inline]
    pub fn value_offset(&self, map: MapType) -> u32 {
        ENTRY_KEY + self.words(map.key())
    }

    /// A value is this many of this layout, side by side.
    #[inline]
    pub fn parts(&self, ty: Type) -> (&Layout, u32) {
        match ty.shape {
            Shape::Single => (self.of(ty.base), 1),
            Shape::Fixed(count) => (self.of(ty.base), count),
            Shape::Dynamic => (&self.array, 1),
        }
    }

    /// Saturates, so that whoever makes room for the value refuses it.
    #[inline]
    pub fn words(&self, ty: Type) -> u32 {
        let (layout, count) = self.parts(ty);
        layout.words.saturating_mul(count)
    }

    /// Whether the type has any of these traits.
    #[inline]
    pub fn has(&self, ty: Type, traits: Traits) -> bool {
        self.parts(ty).0.traits.intersects(traits)
    }

    /// Whether making an object has to look into this field.
    #[inline]
    pub fn binds(&self, field: &Field) -> bool {
        field.flags.contains(FieldFlags::INSTANCED)
            || self.of(field.ty.base.innermost()).traits.contains(Traits::BINDINGS)
    }

    /// Where a field starts in its object or struct.
    #[inline]
    pub fn offset(&self, field: FieldId) -> u32 {
        self.offsets[field.index()]
    }

    /// The room that an argument takes in a frame.
    #[inline]
    pub fn parameter_words(&self, parameter: &Parameter) -> u32 {
        if parameter.is_out() { REFERENCE_WORDS } else { self.words(parameter.ty) }
    }

    /// A class is laid out when it is first used, since each repeats the offsets of all of its ancestors.
    pub(super) fn of_class<F>(&self, class: ClassId, fields: impl FnOnce() -> F) -> &Layout
    where
        F: Iterator<Item = (FieldId, Type)>,
    {
        self.classes[class.index()].get_or_init(|| {
            let mut layout = Layout { words: OBJECT_HEADER_WORDS, traits: Traits::NO_KEY, ..Layout::default() };
            for (field, ty) in fields() {
                debug_assert_eq!(layout.words, self.offset(field));
                let (part, count) = self.parts(ty);
                layout.append(part, count);
            }
            layout
        })
    }
}

/// All structs, each after its parent and after the structs in its members that `counts`, where cycles allow.
fn dependency_order(package: &PackageTables, members: &Members, counts: impl Fn(Type) -> bool) -> Vec<StructId> {
    let mut order = Vec::new();
    let mut seen = vec![false; package.structs.len()];
    let mut pending: Vec<_> = (0..package.structs.len() as u32).rev().map(|id| (StructId(id), false)).collect();
    while let Some((id, expanded)) = pending.pop() {
        if expanded {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id.index()], true) {
            pending.push((id, true));
            pending.extend(package[id].parent.map(|parent| (parent, false)));
            for ty in members.fields(Owner::Struct(id)).iter().map(|&field| package[field].ty) {
                if let Base::Struct(held) = ty.base.innermost()
                    && counts(ty)
                {
                    pending.push((held, false));
                }
            }
        }
    }
    order
}
