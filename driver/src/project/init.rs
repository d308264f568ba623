//! Makes a manifest for the sources in a folder.

use super::layout::{PackageFiles, packages_in};
use crate::failure::Failure;
use crate::files::{FileSystem, has_extension};
use crate::limits::MAX_SETTINGS_BYTES;
use std::path::Path;
use usc_compiler::Dialect;

/// The text of a `usc.toml` that lists the packages under a folder.
pub fn new_manifest(files: &dyn FileSystem, folder: &Path, dialect: Dialect) -> Result<String, Failure> {
    let mut packages = packages_in(files, folder)?;
    packages.retain(PackageFiles::has_classes);
    if packages.is_empty() {
        return Err(Failure::in_file(folder, "found no .uc file here or in any folder under it"));
    }
    let listed = edit_packages(files, folder)?;
    let position = |package: &PackageFiles| listed.iter().position(|name| name.eq_ignore_ascii_case(&package.name));
    let has_list = packages.iter().any(|package| position(package).is_some());
    packages.sort_by_key(|package| position(package).unwrap_or(usize::MAX));

    let dialect = dialect.to_string().to_lowercase();
    let mut text = format!(
        "dialect = \"{dialect}\"\n\n# Sources that these packages build on, such as the game's.\ndependencies = []\n\n[packages]\n"
    );
    for package in &packages {
        let inside =
            package.folder.strip_prefix(folder).unwrap_or(&package.folder).to_string_lossy().replace('\\', "/");
        let entry =
            toml::Table::from_iter([(package.name.clone(), if inside.is_empty() { "." } else { &inside }.into())]);
        if has_list && position(package).is_none() {
            text += "# Not in EditPackages: ";
        }
        text += &entry.to_string();
    }
    Ok(text)
}

/// The packages that the ini files under the folder tell the engine to compile, in their order.
fn edit_packages(files: &dyn FileSystem, folder: &Path) -> Result<Vec<String>, Failure> {
    let mut names = Vec::new();
    for file in files.files_under(folder)?.iter().filter(|file| has_extension(file, "ini")) {
        let text = files.read_text(file, MAX_SETTINGS_BYTES)?;
        for (key, value) in text.split(['\n', '\r']).filter_map(|line| line.split_once('=')) {
            let key = key.trim().trim_start_matches(['+', '.']).to_ascii_lowercase();
            if !key.starts_with([';', '-', '!']) && key.ends_with("editpackages") {
                names.push(value.trim().trim_matches('"').to_owned());
            }
        }
    }
    Ok(names)
}
