//! Paths as scripts write them, which mean the same on every system.

/// Takes slashes of either kind, and gives `/` between the parts, with no `.`, and `..` only at the start.
pub fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
