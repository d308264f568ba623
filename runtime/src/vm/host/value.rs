//! Rust types that pass to and from scripts.

use super::{Class, Name, Object, Slot};
use crate::error::Result;
use crate::geometry::{Rotator, Vector};
use crate::heap::ObjectRef;
use crate::shape::{Nested, Pattern, Plan};

/// A Rust type with a script type.
///
/// - `bool`, `u8` (also for enums), `i32`, `u32`, `i64`, `u64`, `f32`, `f64` and `String`.
/// - [`Name`], [`Object`], [`Class`], [`Delegate`](crate::Delegate), [`Vector`] and [`Rotator`].
/// - A `Vec`, an array, a `BTreeMap` or a `HashMap` of any of these.
/// - A struct, a newtype or an enum with `#[derive(ScriptValue)]` from `usc-derive`.
/// - The vectors of `glam`, with the feature of that name.
///
/// Only that derive can implement it. For another crate's type there is [`ScriptAs`](crate::ScriptAs).
pub trait ScriptValue: Default {
    #[doc(hidden)]
    const PATTERN: Pattern;

    #[doc(hidden)]
    fn read(slot: Slot) -> Self;

    #[doc(hidden)]
    fn write(&self, slot: Slot) -> Result<()>;
}

macro_rules! numbers {
    ($($ty:ty: $kind:ident, $get:ident, $set:ident;)*) => {$(
        impl ScriptValue for $ty {
            const PATTERN: Pattern = Pattern::$kind;

            #[inline(always)]
            fn read(slot: Slot) -> Self {
                slot.value().$get()
            }

            #[inline(always)]
            fn write(&self, slot: Slot) -> Result<()> {
                slot.value_mut().$set(*self);
                Ok(())
            }
        }
    )*};
}

numbers! {
    bool: Bool, bool, set_bool;
    u8: Byte, byte, set_byte;
    i32: Int, int, set_int;
    f32: Float, float, set_float;
    i64: Int64, int64, set_int64;
}

/// It also passes as a `float`, rounded.
impl ScriptValue for f64 {
    const PATTERN: Pattern = Pattern::Double;

    #[inline(always)]
    fn read(slot: Slot) -> f64 {
        if let Plan::Float = slot.plan { f32::read(slot).into() } else { slot.value().double() }
    }

    #[inline(always)]
    fn write(&self, slot: Slot) -> Result<()> {
        match slot.plan {
            Plan::Float => slot.value_mut().set_float(*self as f32),
            _ => slot.value_mut().set_double(*self),
        }
        Ok(())
    }
}

/// Scripts have no unsigned numbers, so these keep their bits, and the upper half is negative there.
macro_rules! unsigned {
    ($($ty:ty: $signed:ty;)*) => {$(
        impl ScriptValue for $ty {
            const PATTERN: Pattern = <$signed>::PATTERN;

            #[inline(always)]
            fn read(slot: Slot) -> Self {
                <$signed>::read(slot).cast_unsigned()
            }

            #[inline(always)]
            fn write(&self, slot: Slot) -> Result<()> {
                self.cast_signed().write(slot)
            }
        }
    )*};
}

unsigned! {
    u32: i32;
    u64: i64;
}

impl ScriptValue for Name {
    const PATTERN: Pattern = Pattern::Name;

    #[inline]
    fn read(slot: Slot) -> Name {
        let name = slot.value().name();
        Name(slot.parts.names.made.hold(name))
    }

    #[inline]
    fn write(&self, slot: Slot) -> Result<()> {
        slot.value_mut().set_name(self.0);
        Ok(())
    }
}

impl ScriptValue for String {
    const PATTERN: Pattern = Pattern::String;

    fn read(slot: Slot) -> String {
        slot.value().text().chars().to_str().into_owned()
    }

    fn write(&self, slot: Slot) -> Result<()> {
        slot.value_mut().set_str(self)
    }
}

impl ScriptValue for Object {
    const PATTERN: Pattern = Pattern::Object;

    #[inline]
    fn read(slot: Slot) -> Object {
        let object = slot.value().object();
        slot.parts.handles.hold(object)
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let object = slot.parts.handles.get(slot.value().heap(), *self)?;
        slot.set_object(object)
    }
}

impl ScriptValue for Class {
    const PATTERN: Pattern = Pattern::Class;

    fn read(slot: Slot) -> Class {
        Class(slot.value().object().and_then(ObjectRef::as_class))
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let heap = slot.value().heap();
        let object = self.0.map(|class| slot.parts.statics.class_object(heap, class)).transpose()?;
        slot.set_object(object)
    }
}

impl<T: ScriptValue> ScriptValue for Vec<T> {
    const PATTERN: Pattern = Pattern::Array(Nested::Constant(&T::PATTERN));

    fn read(slot: Slot) -> Vec<T> {
        let plan = slot.element_plan();
        slot.value().elements().iter().map(|element| T::read(Slot::reading(element, slot.parts, plan))).collect()
    }

    fn write(&self, mut slot: Slot) -> Result<()> {
        if let Plan::Fixed(_) = slot.plan {
            return slot.fill(self);
        }
        slot.value_mut().remove_all();
        self.iter().try_for_each(|item| item.write(slot.push()?))
    }
}

/// Rust has a `Default` for at most 32 elements. A longer static array passes as a `Vec`.
impl<T: ScriptValue, const LENGTH: usize> ScriptValue for [T; LENGTH]
where
    [T; LENGTH]: Default,
{
    const PATTERN: Pattern = Pattern::Fixed(Nested::Constant(&T::PATTERN), LENGTH as u32);

    fn read(slot: Slot) -> [T; LENGTH] {
        let plan = slot.element_plan();
        let mut elements = slot.value().elements().iter();
        std::array::from_fn(|_| {
            elements.next().map(|it| T::read(Slot::reading(it, slot.parts, plan))).unwrap_or_default()
        })
    }

    fn write(&self, slot: Slot) -> Result<()> {
        slot.fill(self)
    }
}

/// What `#[derive(ScriptValue)]` makes of an enum.
#[doc(hidden)]
#[macro_export]
macro_rules! script_enum {
    ($ty:ty as $name:literal { $($index:literal => $variant:ident = $value:literal),+ $(,)? }) => {
        impl $crate::ScriptValue for $ty {
            const PATTERN: $crate::Pattern = $crate::Pattern::Enum(
                $crate::Nested::Constant($name),
                $crate::Nested::Constant(&[$($crate::Nested::Constant($value)),+]),
            );

            fn read(slot: $crate::Slot) -> Self {
                match slot.variant() {
                    $(Some($index) => Self::$variant,)+
                    _ => ::core::default::Default::default(),
                }
            }

            fn write(&self, slot: $crate::Slot) -> ::core::result::Result<(), $crate::ScriptError> {
                slot.set_variant(match self { $(Self::$variant => $index),+ });
                Ok(())
            }
        }
    };
}

/// What `#[derive(ScriptValue)]` makes of a struct. Without `as "Name"`, the script's name for it is the Rust one.
#[doc(hidden)]
#[macro_export]
macro_rules! script_struct {
    ($name:ty { $($members:tt)+ }) => {
        $crate::script_struct!($name as (stringify!($name)) { $($members)+ });
    };
    ($name:ty as $script_name:tt { $($field:ident: $ty:ty $(as $script:ty)? = $member:literal),+ $(,)? }) => {
        impl $crate::ScriptValue for $name {
            #[allow(unused_parens)]
            const PATTERN: $crate::Pattern = $crate::Pattern::Struct(
                $crate::Nested::Constant($script_name),
                $crate::Nested::Constant(&[$(($crate::Nested::Constant($member), $crate::script_member!(pattern, $ty $(as $script)?))),+]),
            );

            #[inline]
            fn read(slot: $crate::Slot) -> Self {
                let mut members = slot.members();
                let mut positions = 0..;
                Self { $($field: $crate::script_member!(read(members.at(positions.next().unwrap_or_default())), $ty $(as $script)?)),+ }
            }

            #[inline]
            fn write(&self, slot: $crate::Slot) -> ::core::result::Result<(), $crate::ScriptError> {
                let mut members = slot.members();
                let mut positions = 0..;
                $($crate::script_member!(write(&self.$field, members.at(positions.next().unwrap_or_default())), $ty $(as $script)?)?;)+
                Ok(())
            }
        }
    };
}

/// Natives take so many of these that they pass as three words at once.
macro_rules! triples {
    ($($ty:ident of $kind:ident { $($field:ident = $member:literal),* }, $from_bits:expr, $to_bits:expr;)*) => {$(
        impl ScriptValue for $ty {
            const PATTERN: Pattern = Pattern::Struct(
                Nested::Constant(stringify!($ty)),
                Nested::Constant(&[$((Nested::Constant($member), Pattern::$kind)),*]),
            );

            #[inline(always)]
            fn read(slot: Slot) -> $ty {
                let [$($field),*] = slot.triple();
                $ty { $($field: $from_bits($field)),* }
            }

            #[inline(always)]
            fn write(&self, slot: Slot) -> Result<()> {
                slot.set_triple([$($to_bits(self.$field)),*]);
                Ok(())
            }
        }
    )*};
}

triples! {
    Vector of Float { x = "X", y = "Y", z = "Z" }, f32::from_bits, f32::to_bits;
    Rotator of Int { pitch = "Pitch", yaw = "Yaw", roll = "Roll" }, u32::cast_signed, i32::cast_unsigned;
}
