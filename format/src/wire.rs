//! The byte encoding that packages, bytecode and saves are built from.

use crate::error::{FormatError, format_error};
use byteorder::{ByteOrder, LittleEndian};
use std::fmt;

/// A value with one byte form. `get` consumes what `put` wrote, and never panics on other input.
#[doc(hidden)] // Or the runtime's pages would list it under each type that has it.
pub trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn get(input: &mut &[u8]) -> Result<Self, FormatError>;
}

/// Consumes the next `count` bytes.
#[inline]
pub fn take<'a>(input: &mut &'a [u8], count: usize) -> Result<&'a [u8], FormatError> {
    input.split_off(..count).ok_or_else(|| format_error("the data ends too early"))
}

/// Writes four bytes, little-endian.
#[inline]
pub fn put_fixed(value: u32, out: &mut Vec<u8>) {
    let mut bytes = [0; 4];
    LittleEndian::write_u32(&mut bytes, value);
    out.extend(bytes);
}

/// Reads what [`put_fixed`] wrote.
#[inline]
pub fn get_fixed(input: &mut &[u8]) -> Result<u32, FormatError> {
    take(input, 4).map(LittleEndian::read_u32)
}

/// Writes a length, and then the bytes.
pub fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u32).put(out);
    out.extend(bytes);
}

/// Reads what [`put_bytes`] wrote.
pub fn get_bytes<'a>(input: &mut &'a [u8]) -> Result<&'a [u8], FormatError> {
    let count = u32::get(input)?;
    take(input, count as usize)
}

/// As [`get_bytes`], for UTF-8.
pub fn get_str<'a>(input: &mut &'a [u8]) -> Result<&'a str, FormatError> {
    str::from_utf8(get_bytes(input)?).map_err(|_| format_error("a string is not UTF-8"))
}

/// The error for a number that stands for no `what`.
pub fn unknown_tag(what: &str, tag: impl fmt::Display) -> FormatError {
    format_error(format!("{tag} is not a known {what}"))
}

impl Wire for u8 {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    #[inline]
    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        take(input, 1).map(|bytes| bytes[0])
    }
}

impl Wire for bool {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    #[inline]
    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        match u8::get(input)? {
            0 => Ok(false),
            1 => Ok(true),
            other => Err(unknown_tag("truth value", other)),
        }
    }
}

/// Counts and indexes are mostly small, so they are LEB128.
impl Wire for u32 {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    #[inline]
    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        let mut value = 0u64;
        for shift in (0..35).step_by(7) {
            let byte = u8::get(input)?;
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return u32::try_from(value).map_err(|_| format_error("a number has more than 32 bits"));
            }
        }
        Err(format_error("a number has more than 32 bits"))
    }
}

impl Wire for u64 {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        out.extend(self.to_le_bytes());
    }

    #[inline]
    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        take(input, 8).map(LittleEndian::read_u64)
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        get_str(input).map(str::to_owned)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        bool::get(input)?.then(|| T::get(input)).transpose()
    }
}

impl<T: Wire> Wire for Box<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        T::get(input).map(Box::new)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        for item in self {
            item.put(out);
        }
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        // Nothing is reserved ahead, so a false count cannot claim memory that the input does not back.
        (0..u32::get(input)?).map(|_| T::get(input)).collect()
    }
}

/// Encodes a struct as the listed fields, in order.
#[macro_export]
macro_rules! wire_struct {
    ($name:ident { $($field:tt),* }) => {
        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::wire::Wire::put(&self.$field, out);)*
            }

            fn get(input: &mut &[u8]) -> Result<Self, $crate::FormatError> {
                Ok($name { $($field: $crate::wire::Wire::get(input)?),* })
            }
        }
    };
}

/// Encodes an enum as a tag byte and the variant's value, if it has one.
#[macro_export]
macro_rules! wire_enum {
    ($name:ident, $what:literal { $($tag:literal => $variant:ident $(($value:ident))?),* $(,)? }) => {
        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $($name::$variant $(($value))? => {
                        out.push($tag);
                        $($crate::wire::Wire::put($value, out);)?
                    })*
                }
            }

            fn get(input: &mut &[u8]) -> Result<Self, $crate::FormatError> {
                match <u8 as $crate::wire::Wire>::get(input)? {
                    $($tag => {
                        $(let $value = $crate::wire::Wire::get(input)?;)?
                        Ok($name::$variant $(($value))?)
                    })*
                    other => Err($crate::wire::unknown_tag($what, other)),
                }
            }
        }
    };
}

pub use crate::{wire_enum, wire_struct};
