//! The sizes that the engine gives values, which the code of UE1 and UE2 holds.

use super::Maker;
use crate::limits::with_stack;
use crate::model::Ty;
use usc_format::package::{Base, Shape, StructId};
use usc_unreal::flags::property::{COMPONENT, NEEDS_CONSTRUCTOR};
use usc_unreal::{Engine, PropertyKind};

const WORD: u32 = 4;

/// What a struct takes from its members.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    size: u32,
    alignment: u32,
    /// The flags that any of them has.
    pub flags: u64,
}

impl Maker<'_> {
    pub fn layout(&mut self, id: StructId) -> Layout {
        if let Some(&layout) = self.known.layouts.get(&id) {
            return layout;
        }
        // A struct can hold an array of itself.
        self.known.layouts.insert(id, Layout { alignment: WORD, ..Layout::default() });
        let layout = with_stack(|| self.new_layout(id));
        self.known.layouts.insert(id, layout);
        layout
    }

    fn new_layout(&mut self, id: StructId) -> Layout {
        let model = self.model;
        let mut layout = model[id].parent.map_or(Layout { alignment: WORD, ..Layout::default() }, |it| self.layout(it));
        let mut free_bits = 0;
        for &field in &model[id].fields {
            layout.flags |= self.field_flags(field) & (NEEDS_CONSTRUCTOR | COMPONENT | super::properties::OF_CLASS);
            let kind = self.paths.kind_of_field(field);
            if kind == PropertyKind::Bool && free_bits > 0 {
                free_bits -= 1;
                continue;
            }
            free_bits = if kind == PropertyKind::Bool { u32::BITS - 1 } else { 0 };
            let (size, alignment) = self.element_size(kind, model[field].ty);
            let size = size.saturating_mul(length_of(model[field].ty));
            layout.size = aligned(layout.size, alignment).saturating_add(size);
            layout.alignment = layout.alignment.max(alignment);
        }
        Layout { size: aligned(layout.size, layout.alignment), ..layout }
    }

    /// With its alignment.
    fn element_size(&mut self, kind: PropertyKind, ty: Ty) -> (u32, u32) {
        use PropertyKind::*;
        let pointer = if self.assets.game.is_64_bit { 2 * WORD } else { WORD };
        let name = if self.engine == Engine::Ue3 { 2 * WORD } else { WORD };
        match (kind, ty.known().map(|ty| ty.base)) {
            (Struct, Some(Base::Struct(id))) => (self.layout(id).size, self.layout(id).alignment),
            (Byte, _) => (1, 1),
            (Int | Bool | Float | Struct, _) => (WORD, WORD),
            (Name, _) => (name, WORD),
            (Object | Class | Component | Pointer, _) => (pointer, pointer),
            (Interface, _) => (2 * pointer, pointer),
            (Delegate, _) => (pointer + name, pointer),
            (Str | Array | Map, _) => (pointer + 2 * WORD, pointer),
        }
    }

    /// How many bytes the engine clears when a value's object is `None`, or compares in a `switch`.
    pub fn value_size(&mut self, ty: Ty) -> u32 {
        let size = match self.paths.kind(ty, None) {
            _ if ty == Ty::Void => 0,
            PropertyKind::Str | PropertyKind::Array => 0,
            // Even a 64-bit compiler says so.
            PropertyKind::Object | PropertyKind::Class => WORD,
            kind => self.element_size(kind, ty).0,
        };
        size.saturating_mul(length_of(ty))
    }
}

fn aligned(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(size)
}

/// 1, unless it is a static array.
pub fn length_of(ty: Ty) -> u32 {
    match ty.known().map(|ty| ty.shape) {
        Some(Shape::Fixed(length)) => length,
        _ => 1,
    }
}
