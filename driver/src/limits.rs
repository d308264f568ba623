//! The limits on what is read. Real games stay far below them.

/// The largest real classes have under 1 MiB.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// For an `.ini` or `.int` file. In memory, a short line takes fifty times the room of its text.
pub const MAX_SETTINGS_BYTES: usize = 16 << 20;

/// In memory, a list of short values takes a hundred times the room of its text.
pub const MAX_MANIFEST_BYTES: usize = 1 << 20;

/// For any file that an importer reads. Some importers take less.
pub const MAX_IMPORTED_BYTES: usize = 512 << 20;

/// The size of the largest package or save that is read. A larger one is not worth writing.
pub const MAX_BUILT_BYTES: usize = 1 << 30;

/// Manifests that depend on manifests. Each level is a recursion.
pub const MAX_DEPENDENCY_DEPTH: usize = 64;

/// A number of bytes as a user types it, such as `64M`.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let (digits, unit) = text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()));
    let unit = unit.trim().to_ascii_uppercase();
    let power =
        ["", "K", "M", "G"].iter().position(|&prefix| unit.trim_end_matches("IB").trim_end_matches('B') == prefix);
    let bytes = power.and_then(|power| digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power)));
    bytes.ok_or_else(|| "expected a whole number of bytes, or one with K, M or G, such as 64M".to_owned())
}
