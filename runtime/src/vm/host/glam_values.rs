//! The vectors of the `glam` crate as script structs, member for member. No axis is changed.

use super::{ScriptValue, Slot};
use crate::error::Result;
use crate::shape::{Nested, Pattern};

macro_rules! vectors {
    ($glam:ident) => {
        vectors! {
            $glam::Vec2 as "Vector2D": f32 ["X", "Y"];
            $glam::Vec3 as "Vector": f32 ["X", "Y", "Z"];
            $glam::Vec3A as "Vector": f32 ["X", "Y", "Z"];
            $glam::Vec4 as "Vector4": f32 ["X", "Y", "Z", "W"];
            $glam::Quat as "Quat": f32 ["X", "Y", "Z", "W"];
            $glam::IVec2 as "IntPoint": i32 ["X", "Y"];
        }
    };
    ($($ty:ty as $name:literal: $part:ty [$($member:literal),+];)+) => {$(
        impl ScriptValue for $ty {
            const PATTERN: Pattern = Pattern::Struct(
                Nested::Constant($name),
                Nested::Constant(&[$((Nested::Constant($member), <$part>::PATTERN)),+]),
            );

            #[inline]
            fn read(slot: Slot) -> Self {
                let mut members = slot.members();
                Self::from_array(std::array::from_fn(|index| <$part>::read(members.at(index))))
            }

            #[inline]
            fn write(&self, slot: Slot) -> Result<()> {
                let mut members = slot.members();
                self.to_array().iter().enumerate().try_for_each(|(index, part)| part.write(members.at(index)))
            }
        }
    )+};
}

#[cfg(feature = "glam")]
vectors!(glam);
#[cfg(feature = "glam033")]
vectors!(glam033);
