//! The `usc` command, with a C host's natives and constant kinds.

use crate::error::{UscError, guard};
use crate::pointers::{list, output, required, text};
use crate::registry::UscRegistry;
use std::ffi::{c_char, c_int};
use usc_cli::Streams;

/// Runs a `usc` command line, whose first word is the program's name, and gives its exit status. It writes to the
/// standard streams past C's buffers, so flush those first. A library that is built without the `cli` feature lacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_main(
    registry: Option<&UscRegistry>,
    words: *const *const c_char,
    count: usize,
    status: *mut c_int,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let out = output(status, "status")?;
        let words = unsafe { list(words, count, "words")?.iter().map(|&word| text(word, "words")) };
        let status = usc_cli::run(&registry.natives, words.collect::<Result<Vec<_>, _>>()?, &Streams::standard());
        unsafe { out.write(status.into()) };
        Ok(())
    })
}
