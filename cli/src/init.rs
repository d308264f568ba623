//! `usc init`: writes a manifest for the sources in a folder.

use crate::disk::Disk;
use crate::output::write_atomically;
use crate::streams::Stream;
use std::path::Path;
use usc_compiler::Dialect;
use usc_driver::Failure;
use usc_driver::layout::{manifest_in, new_manifest};

pub fn init(folder: &Path, dialect: Option<Dialect>, messages: &Stream) -> Result<(), Failure> {
    let path = manifest_in(&Disk, folder);
    if path.exists() {
        return Err(Failure::in_file(&path, "this file already exists, and was left as it is"));
    }
    write_atomically(&path, new_manifest(&Disk, folder, dialect.unwrap_or_default())?.as_bytes())?;
    messages.print(&format!("wrote {}\n", path.display()));
    Ok(())
}
