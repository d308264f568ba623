//! The limits that keep any input from exhausting the stack or the memory. Real games stay far below them.

/// Offsets are 32 bits wide, and a file's macros may add to its size.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The files that one importer's `#exec` lines name are all in memory at once, and many lines can name the same.
pub const MAX_IMPORTED_BYTES: u64 = 4 << 30;

/// Those of one class, apart from imported code. Each takes about 200 bytes on its way to bytecode.
pub const MAX_TOKENS: usize = 4_000_000;

/// Blocks, parentheses and declarations inside one another. Every pass recurses over them.
pub const MAX_SYNTAX_DEPTH: u32 = 256;

/// The operations inside one another in an expression. Its statement is one more, and a package allows no more than that.
pub const MAX_EXPRESSION_DEPTH: u32 = usc_format::bytecode::MAX_NESTING as u32 - 1;

/// Macros, their arguments and includes inside one another. A macro that uses itself ends here.
pub const MAX_MACRO_DEPTH: usize = 128;

/// The text that the macros and includes of one file may read and write, which grows exponentially with their depth.
pub const MAX_EXPANSION_BYTES: usize = 32 << 20;

/// The same for all files together, since each small file could use up its own share. Larger programs get more.
pub const MAX_EXPANSION_BYTES_IN_ALL: usize = 256 << 20;
pub const EXPANSION_FOR_EACH_SOURCE_BYTE: usize = 16;

/// The mistakes in the macros of one file. A single backtick can be one, and its report is hundreds of times as large.
pub const MAX_MACRO_PROBLEMS: usize = 100_000;

/// Each use of a parameter searches the list.
pub const MAX_MACRO_PARAMETERS: usize = 256;

/// How far the `>` of editor metadata is looked for, which happens anew at each `<`.
pub const MAX_METADATA_BYTES: usize = 8 << 10;

/// How far the `)` of a macro inside a string is looked for, when a file is read without expanding its macros.
pub const MAX_MACRO_BYTES_IN_STRING: usize = 1 << 10;

/// A state with all that it extends. Finding a function walks through them.
pub const MAX_STATE_DEPTH: usize = 65;

/// A static array lies inline in its owner, so each instance pays for all of it.
pub const MAX_ARRAY_LENGTH: i32 = 1 << 16;

/// One index in a block of defaults makes a dynamic array that long.
pub const MAX_DEFAULT_ELEMENTS: i32 = 1 << 24;

/// An enum value is a byte, and so is the count of them.
pub const MAX_ENUM_VALUES: usize = 255;

/// The search for a misspelt local, label or member tries only so many, so that an error costs the same in any program.
pub const MOST_CANDIDATES: usize = 200;

/// Comparing two names takes the product of their lengths.
pub const LONGEST_MISSPELLING: usize = 128;

/// Nobody reads further, and each costs a pass over the declarations.
pub const MOST_SUGGESTIONS: usize = 200;

/// Runs one level of a recursive pass, on a new piece of stack if the thread's own is nearly used up.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 2 << 20, level)
}

/// A constant can use another twice, so a few lines could otherwise make a literal of any size.
pub const MAX_LITERAL_PARTS: usize = 100_000;

/// Literals inside one another. The compiler and the VM recurse over them.
pub const MAX_LITERAL_DEPTH: usize = 16;
