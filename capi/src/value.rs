//! The one type in which values cross the boundary.

use crate::Result;
use crate::pointers::{Texts, list, required, utf8};
use std::any::Any;
use std::ffi::{CStr, c_char, c_void};
use usc_runtime::dynamic::{Dynamic, object_from_bits, object_to_bits};
use usc_runtime::{Delegate, Scalar, ScriptError};

/// A handle to a script object or class. Zero is `None`. Using one that has run out is an error, and never a crash.
/// One object can have many handles, so compare them with `usc_same`.
pub type UscObject = u64;

/// Which fields of a `UscValue` count. Later versions may add more, for values that cannot pass today.
pub type UscType = u32;
/// No result, or an `optional` argument that is left out.
pub const USC_VOID: UscType = 0;
/// `integer`, as 0 or 1.
pub const USC_BOOL: UscType = 1;
/// `integer`, from 0 to 255. An enum is a byte.
pub const USC_BYTE: UscType = 2;
/// `integer`.
pub const USC_INT: UscType = 3;
/// `real`.
pub const USC_FLOAT: UscType = 4;
/// `text` and `length`.
pub const USC_STRING: UscType = 5;
/// `text` and `length`.
pub const USC_NAME: UscType = 6;
/// `object`.
pub const USC_OBJECT: UscType = 7;
/// `items` and `length`, for a dynamic or a static array. A map is an array of structs, each a key and its value.
pub const USC_ARRAY: UscType = 8;
/// `items` and `length`: every member, in the order of declaration. A vector is three floats and a rotator three ints.
pub const USC_STRUCT: UscType = 9;
/// `text` and `length`, with any bytes. It is for payloads and waiting states, and scripts have no such type.
pub const USC_BYTES: UscType = 10;
/// Read it with `usc_int64_of`.
pub const USC_INT64: UscType = 11;
/// Read it with `usc_double_of`.
pub const USC_DOUBLE: UscType = 12;
/// `object`, and the function's name in `text` and `length`. `usc_call` calls it, and `usc_keep` keeps it.
pub const USC_DELEGATE: UscType = 13;

/// A value of any type. It owns nothing. In one that usc makes, the fields that do not count are zero.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UscValue {
    pub r#type: UscType,
    pub integer: i32,
    pub real: f32,
    pub object: UscObject,
    /// Text from usc also ends in a zero byte, which `length` does not count.
    pub text: *const c_char,
    pub items: *const UscValue,
    /// The number of bytes or items.
    pub length: usize,
}

/// It ends a value that contains itself before the stack does.
const MAX_NESTING: u32 = 64;

impl UscValue {
    fn of(ty: UscType) -> UscValue {
        UscValue { r#type: ty, ..UscValue::default() }
    }

    /// Copies the value and all that it points to.
    pub(crate) unsafe fn read(&self) -> Result<Dynamic> {
        unsafe { self.read_within(MAX_NESTING) }
    }

    unsafe fn read_within(&self, levels: u32) -> Result<Dynamic> {
        let bytes = || unsafe { list(self.text.cast::<u8>(), self.length, "text") };
        let text = || {
            required((!self.text.is_null()).then_some(()), "text")?;
            utf8(bytes()?, "text").map(str::to_owned)
        };
        let items = || -> Result<Vec<Dynamic>> {
            let levels = levels.checked_sub(1).ok_or_else(|| ScriptError::new("the value is nested too deeply"))?;
            unsafe { list(self.items, self.length, "items")?.iter().map(|item| item.read_within(levels)).collect() }
        };
        let no_byte = |_| ScriptError::new(format!("{} is no byte", self.integer));
        Ok(match self.r#type {
            USC_VOID => Dynamic::Void,
            USC_BOOL => Dynamic::Scalar(Scalar::Bool(self.integer != 0)),
            USC_BYTE => Dynamic::Scalar(Scalar::Byte(self.integer.try_into().map_err(no_byte)?)),
            USC_INT => Dynamic::Scalar(Scalar::Int(self.integer)),
            USC_FLOAT => Dynamic::Scalar(Scalar::Float(self.real)),
            USC_INT64 => Dynamic::Scalar(Scalar::Int64(usc_int64_of(*self))),
            USC_DOUBLE => Dynamic::Scalar(Scalar::Double(usc_double_of(*self))),
            USC_STRING => Dynamic::Scalar(Scalar::String(text()?)),
            USC_NAME => Dynamic::Scalar(Scalar::Name(text()?)),
            USC_BYTES => Dynamic::Scalar(Scalar::Bytes(bytes()?.to_vec())),
            USC_OBJECT => Dynamic::Object(object_from_bits(self.object)),
            USC_DELEGATE if self.object == 0 => Dynamic::Delegate(Delegate::default()),
            USC_DELEGATE => Dynamic::Delegate(Delegate::new(object_from_bits(self.object), &text()?)),
            USC_ARRAY => Dynamic::Array(items()?),
            USC_STRUCT => Dynamic::Struct(items()?),
            other => return Err(ScriptError::new(format!("{other} is no UscType"))),
        })
    }
}

pub(crate) unsafe fn read_all(values: *const UscValue, count: usize, what: &str) -> Result<Vec<Dynamic>> {
    unsafe { list(values, count, what)?.iter().map(|value| value.read()).collect() }
}

/// The parts of a payload or a waiting state.
pub(crate) fn scalars(values: Vec<Dynamic>) -> Result<Vec<Scalar>> {
    let scalar = |value| match value {
        Dynamic::Scalar(scalar) => Ok(scalar),
        other => Err(ScriptError::new(format!("the host gave {}, and only plain data fits here", other.describe()))),
    };
    values.into_iter().map(scalar).collect()
}

/// Owns what the values that C was given point to.
#[derive(Default)]
pub(crate) struct Loans {
    pub texts: Texts,
    lists: Vec<Vec<UscValue>>,
    other_lists: Vec<Box<dyn Any>>,
}

impl Loans {
    pub fn lend(&mut self, value: &Dynamic) -> UscValue {
        match value {
            Dynamic::Void => UscValue::of(USC_VOID),
            Dynamic::Scalar(scalar) => self.lend_scalar(scalar),
            Dynamic::Delegate(delegate) => UscValue {
                object: object_to_bits(delegate.object()),
                text: self.texts.lend(delegate.function()),
                length: delegate.function().len(),
                ..UscValue::of(USC_DELEGATE)
            },
            Dynamic::Object(object) => usc_object(object_to_bits(*object)),
            Dynamic::Array(items) => usc_array(self.lend_all(items), items.len()),
            Dynamic::Map(entries) => {
                let pairs = entries.iter().map(|(key, value)| Dynamic::Struct(vec![key.clone(), value.clone()]));
                usc_array(self.lend_all(&Vec::from_iter(pairs)), entries.len())
            }
            Dynamic::Struct(members) => usc_struct(self.lend_all(members), members.len()),
            other => unreachable!("the runtime is of this release, and has no {other:?}"),
        }
    }

    pub fn lend_all(&mut self, values: &[Dynamic]) -> *const UscValue {
        let values = values.iter().map(|value| self.lend(value)).collect();
        self.lists.push_mut(values).as_ptr()
    }

    pub fn lend_list<T: 'static>(&mut self, list: Vec<T>) -> *const T {
        let start = list.as_ptr();
        self.other_lists.push(Box::new(list));
        start
    }

    /// A list of pointers, so that C need not know how large an item is.
    pub fn lend_each<T: 'static>(&mut self, items: Vec<T>) -> *const *const T {
        let count = items.len();
        let first = self.lend_list(items);
        self.lend_list((0..count).map(|index| first.wrapping_add(index)).collect())
    }

    pub fn lend_scalars(&mut self, scalars: &[Scalar]) -> *const UscValue {
        let values = scalars.iter().map(|scalar| self.lend_scalar(scalar)).collect();
        self.lists.push_mut(values).as_ptr()
    }

    fn lend_scalar(&mut self, scalar: &Scalar) -> UscValue {
        let mut text =
            |ty, bytes: &[u8]| UscValue { text: self.texts.lend(bytes), length: bytes.len(), ..UscValue::of(ty) };
        match scalar {
            &Scalar::Bool(value) => usc_bool(value),
            &Scalar::Byte(value) => usc_byte(value),
            &Scalar::Int(value) => usc_int(value),
            &Scalar::Float(value) => usc_float(value),
            &Scalar::Int64(value) => usc_int64(value),
            &Scalar::Double(value) => usc_double(value),
            Scalar::String(value) => text(USC_STRING, value.as_bytes()),
            Scalar::Name(value) => text(USC_NAME, value.as_bytes()),
            Scalar::Bytes(value) => text(USC_BYTES, value),
            _ => UscValue::of(USC_VOID),
        }
    }
}

/// A `bool`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_bool(value: bool) -> UscValue {
    UscValue { integer: value.into(), ..UscValue::of(USC_BOOL) }
}

/// A `byte`, or the value of an enum.
#[unsafe(no_mangle)]
pub extern "C" fn usc_byte(value: u8) -> UscValue {
    UscValue { integer: value.into(), ..UscValue::of(USC_BYTE) }
}

/// An `int`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_int(value: i32) -> UscValue {
    UscValue { integer: value, ..UscValue::of(USC_INT) }
}

/// A `float`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_float(value: f32) -> UscValue {
    UscValue { real: value, ..UscValue::of(USC_FLOAT) }
}

// A `UscValue` can never grow, so a 64-bit number lies in its one field of that size.

/// An `int64`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_int64(value: i64) -> UscValue {
    UscValue { object: value.cast_unsigned(), ..UscValue::of(USC_INT64) }
}

/// The number in a `USC_INT64`, or zero for any other value.
#[unsafe(no_mangle)]
pub extern "C" fn usc_int64_of(value: UscValue) -> i64 {
    if value.r#type == USC_INT64 { value.object.cast_signed() } else { 0 }
}

/// A `double`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_double(value: f64) -> UscValue {
    UscValue { object: value.to_bits(), ..UscValue::of(USC_DOUBLE) }
}

/// The number in a `USC_DOUBLE`, or zero for any other value.
#[unsafe(no_mangle)]
pub extern "C" fn usc_double_of(value: UscValue) -> f64 {
    if value.r#type == USC_DOUBLE { f64::from_bits(value.object) } else { 0.0 }
}

/// A `string` that points to `text`, up to its zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_string(text: *const c_char) -> UscValue {
    let length = if text.is_null() { 0 } else { unsafe { CStr::from_ptr(text) }.count_bytes() };
    UscValue { text, length, ..UscValue::of(USC_STRING) }
}

/// A `name` that points to `text`, up to its zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_name(text: *const c_char) -> UscValue {
    UscValue { r#type: USC_NAME, ..unsafe { usc_string(text) } }
}

/// An object or a class.
#[unsafe(no_mangle)]
pub extern "C" fn usc_object(object: UscObject) -> UscValue {
    UscValue { object, ..UscValue::of(USC_OBJECT) }
}

/// A delegate for an object's function, whose name it points to. For `None`, that may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_delegate(object: UscObject, function: *const c_char) -> UscValue {
    UscValue { r#type: USC_DELEGATE, object, ..unsafe { usc_string(function) } }
}

/// An array that points to `items`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_array(items: *const UscValue, length: usize) -> UscValue {
    UscValue { items, length, ..UscValue::of(USC_ARRAY) }
}

/// A struct that points to `members`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_struct(members: *const UscValue, length: usize) -> UscValue {
    UscValue { items: members, length, ..UscValue::of(USC_STRUCT) }
}

/// Plain data that points to `bytes`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_bytes(bytes: *const c_void, length: usize) -> UscValue {
    UscValue { text: bytes.cast(), length, ..UscValue::of(USC_BYTES) }
}
