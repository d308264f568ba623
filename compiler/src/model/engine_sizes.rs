//! The sizes that the real engines give values. The code of UE1 and UE2 holds them, each in one byte.

use super::Model;
use crate::limits::with_stack;
use crate::syntax::{TypeKind, sym};
use usc_format::package::{Base, FieldId, Generation, Shape, StructId, Type};

/// The largest size that code can hold.
pub const MAX_ENGINE_SIZE: u32 = 255;

/// A struct can be huge or, with an error, hold itself. One with more members than this counts as too large.
const MAX_MEMBERS: u32 = 32 * MAX_ENGINE_SIZE;

const WORD: u32 = 4;

#[derive(Clone, Copy)]
struct Room {
    size: u32,
    alignment: u32,
}

struct Measurer<'a> {
    model: &'a Model,
    pointer: u32,
    name: u32,
    members_left: u32,
}

impl Model {
    /// How many bytes the engine clears when a value's object is `None`, or compares in a `switch`.
    ///
    /// It is exact only up to [`MAX_ENGINE_SIZE`].
    pub fn engine_size(&self, ty: Type, generation: Generation, is_64_bit: bool) -> u32 {
        let mut measurer = Measurer {
            model: self,
            pointer: if is_64_bit { 2 * WORD } else { WORD },
            name: if matches!(generation, Generation::Ue1 | Generation::Ue2) { WORD } else { 2 * WORD },
            members_left: MAX_MEMBERS,
        };
        let each = match ty.base {
            _ if ty.shape == Shape::Dynamic => 0,
            Base::String => 0,
            // Even a 64-bit compiler says so.
            Base::Object(_) | Base::Class(_) => WORD,
            base => measurer.element(base).size,
        };
        each.saturating_mul(count_of(ty))
    }
}

impl Measurer<'_> {
    fn element(&mut self, base: Base) -> Room {
        let pointer = self.pointer;
        let (size, alignment) = match base {
            Base::Struct(id) => return with_stack(|| self.structure(id)),
            Base::Byte | Base::Enum(_) => (1, 1),
            Base::Name => (self.name, WORD),
            Base::Object(class) if self.model[class].is_interface() => (2 * pointer, pointer),
            Base::Object(_) | Base::Class(_) => (pointer, pointer),
            Base::Delegate(_) => (pointer + self.name, pointer),
            Base::String => (pointer + 2 * WORD, pointer),
            _ => (WORD, WORD),
        };
        Room { size, alignment }
    }

    /// The model takes maps and pointers for ints, so only the type as it is written tells them apart.
    fn member(&mut self, id: FieldId, ty: Type) -> Room {
        self.element(match self.model.field_syntax(id).map(|(written, _)| &written.kind) {
            // Both have a pointer, a length and a capacity, as a string has.
            _ if ty.shape == Shape::Dynamic => Base::String,
            Some(TypeKind::Map(_)) => Base::String,
            Some(TypeKind::Named(path)) if ty.base == Base::Int && path.name.symbol == sym::POINTER => {
                Base::Class(super::ROOT)
            }
            _ => ty.base,
        })
    }

    fn structure(&mut self, id: StructId) -> Room {
        let model = self.model;
        let mut room =
            model[id].parent.map_or(Room { size: 0, alignment: WORD }, |parent| self.element(Base::Struct(parent)));
        let mut free_bits = 0;
        for (field, ty) in model[id].fields.iter().filter_map(|&field| Some((field, model[field].ty.known()?))) {
            if room.size > MAX_ENGINE_SIZE || self.members_left == 0 {
                return Room { size: MAX_ENGINE_SIZE + 1, ..room };
            }
            self.members_left -= 1;
            // Bools in a row share a word.
            if ty == Type::BOOL && free_bits > 0 {
                free_bits -= 1;
                continue;
            }
            free_bits = if ty == Type::BOOL { u32::BITS - 1 } else { 0 };
            let Room { size, alignment } = self.member(field, ty);
            let size = size.saturating_mul(count_of(ty)).min(MAX_ENGINE_SIZE + 1);
            room =
                Room { size: room.size.next_multiple_of(alignment) + size, alignment: room.alignment.max(alignment) };
        }
        Room { size: room.size.next_multiple_of(room.alignment), ..room }
    }
}

fn count_of(ty: Type) -> u32 {
    if let Shape::Fixed(length) = ty.shape { length } else { 1 }
}
