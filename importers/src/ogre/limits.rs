//! Limits on a script, far above what real ones need.

/// The largest real scripts have about 1 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// For one top-level object, whose tokens and tree are in memory at once.
pub const MAX_TOKENS: usize = 4_000_000;

/// For blocks in blocks, imports of imports, and variables that use variables. Each level is a recursion.
pub const MAX_DEPTH: usize = 64;

/// The memory and work that imports, inheritance and variables may take, as each can double its input at every step.
pub const MAX_EXPANDED_BYTES: usize = 512 << 20;

/// Nobody reads further.
pub const MAX_REPORTS: usize = 1000;
