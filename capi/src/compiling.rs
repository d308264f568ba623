//! Compiling files that the host has in memory.

use crate::error::{UscError, guard, plain};
use crate::pointers::{UscBytes, list, output, required, text};
use crate::registry::UscRegistry;
use std::ffi::c_char;
use std::path::PathBuf;
use std::sync::Arc;
use usc_driver::layout::is_built;
use usc_driver::{Driver, Failure, MemoryFileSystem};

/// A file of a project.
#[repr(C)]
pub struct UscFile {
    /// From the project's folder, as in `usc.toml` or `Game/Tower.uc`. usc opens no file.
    pub path: *const c_char,
    pub contents: UscBytes,
}

/// Does what `usc build` does with a folder of these files, and gives the `.usp`. If any of them is a `.usp`, the others
/// are a mod of it. The error has a line for each diagnostic. After a success, `warnings` has those lines, as text that
/// ends in a zero byte; it may be NULL. Free both with `usc_bytes_free`.
/// A library that is built without the `compiler` feature lacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_compile(
    registry: Option<&UscRegistry>,
    files: *const UscFile,
    count: usize,
    package: *mut UscBytes,
    warnings: *mut UscBytes,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let out = output(package, "package")?;
        let mut folder = MemoryFileSystem::default();
        let mut against = Vec::new();
        for file in unsafe { list(files, count, "files") }? {
            let path = PathBuf::from(unsafe { text(file.path, "path") }?.replace('\\', "/"));
            folder = folder.with(&path, unsafe { file.contents.read() }?);
            against.extend(is_built(&path).then_some(path));
        }
        if against.len() == count {
            return Err(plain("there is no file to compile"));
        }
        let driver = Driver::new(Arc::new(folder), &registry.natives);
        let mut diagnostics = Vec::new();
        let built = driver.open(&[".".into()], &against).and_then(|project| project.build(&mut diagnostics));
        let report = String::from_iter(diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")));
        let built = built.map_err(|failure| match failure {
            Failure::Reported => plain(report.trim_end()),
            other => plain(other),
        })?;
        unsafe { out.write(UscBytes::give(built)) };
        if !warnings.is_null() {
            unsafe { warnings.write(UscBytes::give(report.into_bytes())) };
        }
        Ok(())
    })
}
