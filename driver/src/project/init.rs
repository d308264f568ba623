//! Makes a manifest for the sources in a folder.

use super::layout::{PackageFiles, packages_in};
use crate::failure::Failure;
use crate::files::{FileSystem, has_extension, read_source};
use crate::settings::SettingsPlaces;
use std::collections::HashSet;
use std::path::Path;
use usc_compiler::Dialect;

/// The text of a `usc.toml` for the packages under a folder. What compiles without it compiles with it.
pub fn new_manifest(files: &dyn FileSystem, folder: &Path, dialect: Dialect) -> Result<String, Failure> {
    let mut packages = packages_in(files, folder)?;
    if !packages.iter().any(PackageFiles::has_classes) {
        let message =
            "found no .uc file here or in any folder under it; for a new game, name a new folder and no dialect";
        return Err(Failure::in_file(folder, message));
    }
    let dialect = dialect.to_string().to_lowercase();
    let mut text = format!(
        "dialect = \"{dialect}\"\n\n# Sources that these packages build on, such as the game's.\ndependencies = []\n"
    );
    if !can_be_listed(files, &packages)? {
        return Ok(text);
    }

    let listed = edit_packages(files, folder)?;
    let position = |package: &PackageFiles| listed.iter().position(|name| name.eq_ignore_ascii_case(&package.name));
    // The compiler takes any order but the alphabetical one for the order of building.
    packages.sort_by_key(|package| (position(package).unwrap_or(usize::MAX), package.name.to_ascii_lowercase()));
    let is_built = Vec::from_iter(packages.iter().map(|package| position(package).is_some()));
    let is_kept = if is_built.contains(&true) { needed(files, &packages, &is_built)? } else { Vec::new() };
    let mut packages = Vec::from_iter((0..).zip(packages).map(|(index, it)| (is_kept.get(index) != Some(&false), it)));
    if !is_kept.is_empty() && is_kept != is_built {
        packages.sort_by_key(|(_, package)| package.name.to_ascii_lowercase());
    }

    text += "\n[packages]\n";
    for (is_kept, package) in &packages {
        let inside =
            package.folder.strip_prefix(folder).unwrap_or(&package.folder).to_string_lossy().replace('\\', "/");
        let entry =
            toml::Table::from_iter([(package.name.clone(), if inside.is_empty() { "." } else { &inside }.into())]);
        if !is_kept {
            text += "# Not in EditPackages: ";
        }
        text += &entry.to_string();
    }
    Ok(text)
}

/// A listed package has classes and a name of its own, and takes all the scripts under its folder.
fn can_be_listed(files: &dyn FileSystem, packages: &[PackageFiles]) -> Result<bool, Failure> {
    let mut names = HashSet::new();
    for package in packages {
        let whole = PackageFiles::whole(files, &package.name, &package.folder)?;
        if !package.has_classes()
            || !names.insert(package.name.to_lowercase())
            || whole.files.len() != package.files.len()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Which packages must stay: those that are built, those that may define macros for all, and any that they mention.
fn needed(files: &dyn FileSystem, packages: &[PackageFiles], is_built: &[bool]) -> Result<Vec<bool>, Failure> {
    let is_basic = |package: &PackageFiles| {
        ["Core", "Engine"].iter().any(|name| package.name.eq_ignore_ascii_case(name))
            || package.files.iter().any(|file| has_extension(file, "uci"))
    };
    let mut is_kept = Vec::from_iter(packages.iter().zip(is_built).map(|(it, &is_built)| is_built || is_basic(it)));
    let mut unread = Vec::from_iter((0..packages.len()).filter(|&index| is_kept[index]));
    while let Some(next) = unread.pop().filter(|_| is_kept.contains(&false)) {
        let mut words = HashSet::new();
        for file in &packages[next].files {
            let text = read_source(files, file)?.to_ascii_lowercase();
            words.extend(text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').map(str::to_owned));
        }
        for (index, package) in packages.iter().enumerate() {
            let mut classes = package.files.iter().filter_map(|file| file.file_stem()?.to_str());
            if !is_kept[index] && classes.any(|class| words.contains(&class.to_ascii_lowercase())) {
                is_kept[index] = true;
                unread.push(index);
            }
        }
    }
    Ok(is_kept)
}

/// The packages that the ini files under the folder tell the engine to compile, in their order.
///
/// It has none if the files only add to a list that starts elsewhere, as `+EditPackages=Mod` does.
fn edit_packages(files: &dyn FileSystem, folder: &Path) -> Result<Vec<String>, Failure> {
    let layers = SettingsPlaces { paths: vec![folder.to_owned()], ..SettingsPlaces::default() }.layers(files, &[])?;
    let lines = layers.iter().flat_map(|layer| layer.text.split(['\n', '\r'])).filter_map(|line| line.split_once('='));
    let mut entries = Vec::from_iter(lines.filter_map(|(key, value)| {
        let key = key.trim().to_ascii_lowercase();
        let counts = !key.starts_with([';', '-', '!']) && key.ends_with("editpackages");
        counts.then(|| (key, value.trim().trim_matches('"')))
    }));
    if !entries.iter().any(|(key, name)| key == "editpackages" || name.eq_ignore_ascii_case("Core")) {
        return Ok(Vec::new());
    }
    entries.sort_by_key(|(key, _)| key.ends_with("modeditpackages"));
    Ok(entries.into_iter().map(|(_, name)| name.to_owned()).collect())
}
