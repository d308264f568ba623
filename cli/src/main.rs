//! The `usc` command.

fn main() {}
