//! Rust types that pass to and from scripts.

use super::{Class, Name, Object};
use crate::error::{Result, ScriptError};
use crate::geometry::{Rotator, Vector};
use crate::heap::{Address, Array, ObjectPtr, Text};
use crate::package::{Base, Type};
use crate::shape::{Pattern, Plan};
use crate::vm::Machine;

/// A Rust type with a script type: `bool`, `u8` (also for enums), `i32`, `f32`, `String`, [`Name`], [`Object`],
/// [`Class`], a `Vec` of one, [`Vector`], [`Rotator`], or a struct or enum with `#[derive(ScriptValue)]` from `usc-derive`.
///
/// Only that derive can implement it.
pub trait ScriptValue: Default {
    #[doc(hidden)]
    const PATTERN: Pattern;

    #[doc(hidden)]
    fn read(slot: Slot) -> Self;

    #[doc(hidden)]
    fn write(&self, slot: Slot) -> Result<()>;
}

/// A value in a VM, with its type. Each access checks the type, so a wrong `ScriptValue` panics and breaks nothing.
#[doc(hidden)]
pub struct Slot<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) address: Address,
    pub(super) plan: &'a Plan,
}

impl Slot<'_> {
    /// A struct's member, by its position in the pattern.
    #[inline]
    pub fn member(&mut self, index: usize) -> Slot<'_> {
        let Plan::Struct(members) = self.plan else { mismatch() };
        let (offset, plan) = &members[index];
        Slot { machine: self.machine, address: self.address.add(*offset), plan }
    }

    /// An enum's value, by its position in the pattern.
    pub fn variant(self) -> Option<usize> {
        let Plan::Enum(numbers) = self.plan else { mismatch() };
        numbers.iter().position(|&number| u32::from(number) == self.address.get())
    }

    /// The reverse of `variant`.
    pub fn set_variant(self, index: usize) {
        let Plan::Enum(numbers) = self.plan else { mismatch() };
        self.address.set(u32::from(numbers[index]));
    }

    /// Writes to memory that may hold anything.
    #[inline(always)]
    pub(super) fn initialize<T: ScriptValue>(self, value: &T) -> Result<()> {
        if !const { T::PATTERN.is_word() } {
            self.plan.clear(self.address);
        }
        value.write(self)
    }

    pub(super) fn push(self, item: &impl ScriptValue) -> Result<()> {
        let Plan::Array(element, plan) = self.plan else { mismatch() };
        let (schema, index) = (self.machine.schema, self.address.get::<Array>().length);
        let layout = schema.layouts.of(*element);
        self.machine.heap.insert(self.address, layout, (index, 1), None)?;
        item.write(Slot { address: self.address.get::<Array>().element(index, layout.words), plan, ..self })
    }

    pub(super) fn text(&self) -> Text {
        if matches!(self.plan, Plan::String) { self.address.get() } else { mismatch() }
    }

    fn object_type(&self) -> Base {
        match *self.plan {
            Plan::Object(class) => Base::Object(class),
            Plan::Class(limit) => Base::Class(limit),
            _ => mismatch(),
        }
    }

    fn object(&self) -> Option<ObjectPtr> {
        self.object_type();
        self.address.get()
    }

    fn set_object(self, object: Option<ObjectPtr>) -> Result<()> {
        let wanted = self.object_type();
        if let Some(stranger) = object.filter(|&object| !self.machine.is_of_type(object, wanted)) {
            let (name, wanted) =
                (self.machine.object_name(stranger), self.machine.schema.package.type_name(Type::of(wanted)));
            return Err(ScriptError::new(format!("the host gave {name}, which is no {wanted}")));
        }
        self.machine.heap.release_pointer(self.address);
        self.address.set(object);
        Ok(())
    }
}

impl Plan {
    /// Makes memory that holds anything a valid value, as writing an array replaces the one that is there.
    #[inline]
    pub(super) fn clear(&self, address: Address) {
        match self {
            Plan::Bool | Plan::Byte | Plan::Int | Plan::Float | Plan::Name | Plan::Enum(_) => address.set(0u32),
            Plan::Object(_) | Plan::Class(_) => address.set(Address::NULL),
            Plan::String | Plan::Array(..) => address.set([Address::NULL; 2]),
            Plan::Struct(members) => members.iter().for_each(|(offset, member)| member.clear(address.add(*offset))),
        }
    }
}

#[cold]
fn mismatch() -> ! {
    panic!("a `ScriptValue` does not keep to its own pattern")
}

macro_rules! words {
    ($($ty:ty: $kind:ident, |$word:ident| $read:expr, |$value:ident| $write:expr;)*) => {$(
        impl ScriptValue for $ty {
            const PATTERN: Pattern = Pattern::$kind;

            #[inline]
            fn read(slot: Slot) -> Self {
                let $word: u32 = if matches!(slot.plan, Plan::$kind) { slot.address.get() } else { mismatch() };
                $read
            }

            #[inline]
            fn write(&self, slot: Slot) -> Result<()> {
                let $value = *self;
                if matches!(slot.plan, Plan::$kind) { slot.address.set::<u32>($write) } else { mismatch() }
                Ok(())
            }
        }
    )*};
}

words! {
    bool: Bool, |word| word != 0, |value| value.into();
    u8: Byte, |word| word as u8, |value| value.into();
    i32: Int, |word| word.cast_signed(), |value| value.cast_unsigned();
    f32: Float, |word| f32::from_bits(word), |value| value.to_bits();
    Name: Name, |word| Name(crate::package::NameId(word)), |value| value.0.0;
}

impl ScriptValue for String {
    const PATTERN: Pattern = Pattern::String;

    fn read(slot: Slot) -> String {
        slot.text().chars().to_str().into_owned()
    }

    fn write(&self, slot: Slot) -> Result<()> {
        slot.text();
        slot.machine.heap.release_pointer(slot.address);
        slot.address.set(slot.machine.heap.new_text(self)?);
        Ok(())
    }
}

impl ScriptValue for Object {
    const PATTERN: Pattern = Pattern::Object;

    fn read(slot: Slot) -> Object {
        let object = slot.object();
        slot.machine.handles.hold(object)
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let object = slot.machine.handles.get(*self)?;
        slot.set_object(object)
    }
}

impl ScriptValue for Class {
    const PATTERN: Pattern = Pattern::Class;

    fn read(slot: Slot) -> Class {
        Class(slot.object().and_then(ObjectPtr::as_class))
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let object = self.0.map(|class| slot.machine.class_object(class)).transpose()?;
        slot.set_object(object)
    }
}

impl<T: ScriptValue> ScriptValue for Vec<T> {
    const PATTERN: Pattern = Pattern::Array(&T::PATTERN);

    fn read(slot: Slot) -> Vec<T> {
        let Plan::Array(element, plan) = slot.plan else { mismatch() };
        let (array, stride) = (slot.address.get::<Array>(), slot.machine.schema.layouts.of(*element).words);
        (0..array.length)
            .map(|at| T::read(Slot { machine: slot.machine, address: array.element(at, stride), plan }))
            .collect()
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let Slot { machine, address, plan } = slot;
        let Plan::Array(element, _) = plan else { mismatch() };
        let schema = machine.schema;
        machine.heap.truncate(address, schema.layouts.of(*element), 0);
        self.iter().try_for_each(|item| Slot { machine, address, plan }.push(item))
    }
}

/// What `#[derive(ScriptValue)]` makes of an enum.
#[doc(hidden)]
#[macro_export]
macro_rules! script_enum {
    ($ty:ty as $name:literal { $($index:literal => $variant:ident = $value:literal),+ $(,)? }) => {
        impl $crate::ScriptValue for $ty {
            const PATTERN: $crate::Pattern = $crate::Pattern::Enum($name, &[$($value),+]);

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
    ($name:ty as $script_name:tt { $($field:ident: $ty:ty = $member:literal),+ $(,)? }) => {
        impl $crate::ScriptValue for $name {
            #[allow(unused_parens)]
            const PATTERN: $crate::Pattern =
                $crate::Pattern::Struct($script_name, &[$(($member, <$ty as $crate::ScriptValue>::PATTERN)),+]);

            #[inline]
            fn read(mut slot: $crate::Slot) -> Self {
                let mut positions = 0..;
                Self { $($field: <$ty as $crate::ScriptValue>::read(slot.member(positions.next().unwrap_or_default()))),+ }
            }

            #[inline]
            fn write(&self, mut slot: $crate::Slot) -> ::core::result::Result<(), $crate::ScriptError> {
                let mut positions = 0..;
                $($crate::ScriptValue::write(&self.$field, slot.member(positions.next().unwrap_or_default()))?;)+
                Ok(())
            }
        }
    };
}

script_struct!(Vector { x: f32 = "X", y: f32 = "Y", z: f32 = "Z" });
script_struct!(Rotator { pitch: i32 = "Pitch", yaw: i32 = "Yaw", roll: i32 = "Roll" });
