//! `usc init`: writes a manifest for the sources in a folder, or starts a project in an empty one.

use crate::output::write_atomically;
use crate::streams::Stream;
use std::fs;
use std::path::Path;
use usc_compiler::Dialect;
use usc_driver::layout::{manifest_in, new_manifest};
use usc_driver::{Disk, Failure};

/// The classes of a new project.
const STARTER: [(&str, &str); 3] = [
    ("Demo.uc", include_str!("starter/Demo.uc")),
    ("Chest.uc", include_str!("starter/Chest.uc")),
    ("ChestTest.uc", include_str!("starter/ChestTest.uc")),
];

pub fn init(folder: &Path, dialect: Option<Dialect>, messages: &Stream) -> Result<(), Failure> {
    let manifest = manifest_in(&Disk, folder);
    if manifest.exists() {
        return Err(Failure::in_file(&manifest, "this file already exists, and was left as it is"));
    }
    let write = |path: &Path, text: &str| {
        write_atomically(path, text.as_bytes()).map(|()| messages.print(&format!("wrote {}\n", path.display())))
    };
    if !is_empty(folder) || dialect.is_some_and(|dialect| dialect != Dialect::Usc) {
        return write(&manifest, &new_manifest(&Disk, folder, dialect.unwrap_or_default())?);
    }
    let classes = folder.join("Game").join("Classes");
    fs::create_dir_all(&classes).map_err(|cause| Failure::in_file(&classes, cause.kind().to_string()))?;
    for (name, text) in STARTER {
        write(&classes.join(name), text)?;
    }
    write(&manifest, &new_manifest(&Disk, folder, Dialect::Usc)?)?;
    messages.print(&format!("next, try `usc run {0}` and `usc test {0}`\n", folder.display()));
    Ok(())
}

/// One that does not exist counts, and so does a new repository.
fn is_empty(folder: &Path) -> bool {
    let is_beside_code = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        [".", "README", "LICENSE", "LICENCE"].iter().any(|start| name.starts_with(start))
    };
    !folder.exists() || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(is_beside_code))
}
