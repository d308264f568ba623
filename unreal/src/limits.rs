//! The limits on what is read. Real packages stay far below them.

use crate::error::{Error, Result};

/// Of a file, and of what it decompresses to. The largest script packages have about a fifth of this.
pub const MAX_PACKAGE_BYTES: usize = 512 << 20;

/// UE3's limit, and the largest of any engine.
pub const MAX_NAME_BYTES: usize = 1024;

/// Objects in objects, and structs in structs. Each level is a recursion.
pub const MAX_NESTING: usize = 32;

/// Expressions in expressions. Each level is a recursion.
pub const MAX_CODE_DEPTH: usize = 400;

/// A longer chain of parents is taken for a circle.
pub const MAX_ANCESTORS: usize = 256;

/// Jumps have 16 bits.
pub const MAX_CODE_BYTES: u32 = 0xFFFF;

/// The rows of one table. In memory, a row takes up to twenty times the room that it has in the file.
pub const MAX_ROWS: usize = 1 << 21;

/// The values of one object. In memory, a byte in an array takes fifty times the room that it has in the file.
pub const MAX_VALUES: usize = 1 << 20;

/// Of a dump, or of the declarations of a package. One byte of a file can stand for a long path.
const MAX_TEXT_BYTES: usize = 256 << 20;

/// Adds a line to a text that is made from a package.
pub fn add_line(text: &mut String, line: std::fmt::Arguments<'_>) -> Result<()> {
    use std::fmt::Write;
    if text.len() > MAX_TEXT_BYTES || writeln!(text, "{line}").is_err() {
        return Err(Error::new(format!("as text, the package is larger than {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    Ok(())
}
