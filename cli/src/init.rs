//! `usc init`: writes a manifest for the sources in a folder.

use crate::failure::Failure;
use crate::files::{has_extension, read_text};
use crate::limits::MAX_SETTINGS_BYTES;
use crate::output::write_atomically;
use crate::project::{PackageFiles, manifest_in, packages_in, walk};
use crate::streams::Stream;
use std::path::Path;
use usc_compiler::Dialect;

pub fn init(folder: &Path, dialect: Option<Dialect>, messages: &Stream) -> Result<(), Failure> {
    let path = manifest_in(folder);
    if path.exists() {
        return Err(Failure::in_file(&path, "this file already exists, and was left as it is"));
    }
    let mut packages = packages_in(folder)?;
    packages.retain(PackageFiles::has_classes);
    if packages.is_empty() {
        return Err(Failure::in_file(folder, "found no .uc file here or in any folder under it"));
    }
    let listed = edit_packages(folder)?;
    let position = |package: &PackageFiles| listed.iter().position(|name| name.eq_ignore_ascii_case(&package.name));
    let has_list = packages.iter().any(|package| position(package).is_some());
    packages.sort_by_key(|package| position(package).unwrap_or(usize::MAX));

    let dialect = dialect.unwrap_or_default().to_string().to_lowercase();
    let mut text = format!(
        "dialect = \"{dialect}\"\n\n# Sources that these packages build on, such as the game's.\ndependencies = []\n\n[packages]\n"
    );
    for package in &packages {
        let inside =
            package.folder.strip_prefix(folder).unwrap_or(&package.folder).to_string_lossy().replace('\\', "/");
        let entry =
            toml::Table::from_iter([(package.name.clone(), if inside.is_empty() { "." } else { &inside }.into())]);
        let is_unlisted = has_list && position(package).is_none();
        text += &if is_unlisted { format!("# Not in EditPackages: {entry}") } else { entry.to_string() };
    }
    write_atomically(&path, text.as_bytes())?;
    messages.print(&format!("wrote {}\n", path.display()));
    Ok(())
}

/// The packages that the ini files under the folder tell the engine to compile, in their order.
fn edit_packages(folder: &Path) -> Result<Vec<String>, Failure> {
    let mut names = Vec::new();
    for file in walk(folder)?.iter().filter(|file| has_extension(file, "ini")) {
        for (key, value) in
            read_text(file, MAX_SETTINGS_BYTES)?.split(['\n', '\r']).filter_map(|line| line.split_once('='))
        {
            let key = key.trim().trim_start_matches(['+', '.']).to_ascii_lowercase();
            if !key.starts_with([';', '-', '!']) && key.ends_with("editpackages") {
                names.push(value.trim().trim_matches('"').to_owned());
            }
        }
    }
    Ok(names)
}
