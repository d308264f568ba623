//! What the end-to-end tests share. They run the command in their own process.

use std::ffi::OsStr;
use usc_cli::Streams;

/// What one command did.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The exit status.
    pub status: u8,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// Runs `usc` with these arguments. Relative paths start in the `tests` folder.
pub fn usc(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
    let streams = Streams::in_memory();
    let words = arguments.into_iter().map(|word| word.as_ref().to_owned());
    let status = usc_cli::main(std::iter::once("usc".into()).chain(words), &streams);
    Outcome { status, out: streams.out.contents(), err: streams.err.contents() }
}
