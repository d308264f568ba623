//! Finds script packages among the files of a folder.

use crate::failure::Failure;
use crate::files::{FileSystem, has_extension, is_hidden};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Folders that hold a package's classes without naming it.
const CLASS_FOLDERS: [&str; 2] = ["Classes", "sources"];

#[derive(Debug)]
pub struct PackageFiles {
    pub name: String,
    pub folder: PathBuf,
    /// Classes and includes. Each path starts with the folder's.
    pub files: Vec<PathBuf>,
}

/// Whether this names a class or an include file.
pub fn is_script(path: &Path) -> bool {
    has_extension(path, "uc") || is_include(path)
}

fn is_include(path: &Path) -> bool {
    has_extension(path, "uci") || has_extension(path, "inc")
}

fn is_class_folder(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| CLASS_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known)))
}

fn name_of(files: &dyn FileSystem, folder: &Path) -> String {
    let named = if folder.file_name().is_some() { folder.to_owned() } else { files.absolute(&folder.join(".")) };
    match named.parent() {
        Some(parent) if is_class_folder(&named) => name_of(files, parent),
        _ => spelling_of(files, &named).unwrap_or_else(|| "Script".to_owned()),
    }
}

/// The folder's own name. Where the system ignores letter case, a path can have another spelling.
fn spelling_of(files: &dyn FileSystem, folder: &Path) -> Option<String> {
    let entry = files.entry_named(folder.parent()?, folder.file_name()?);
    Some(entry.file_name()?.to_string_lossy().into_owned())
}

impl PackageFiles {
    /// All the scripts under a folder, as one package.
    pub fn whole(files: &dyn FileSystem, name: &str, folder: &Path) -> Result<PackageFiles, Failure> {
        let scripts = files.files_under(folder)?.into_iter().filter(|file| is_script(file)).collect();
        Ok(PackageFiles { name: name.to_owned(), folder: folder.to_owned(), files: scripts })
    }

    /// One class, with the includes that lie beside it or in its package's folder.
    pub fn single(files: &dyn FileSystem, file: &Path) -> PackageFiles {
        let beside = file.parent().unwrap_or(Path::new(""));
        let folder = beside.parent().filter(|_| is_class_folder(beside)).unwrap_or(beside);
        let mut includes = [files.entries(beside), files.entries(folder)].concat();
        includes.retain(|path| is_include(path) && !is_hidden(path));
        let scripts = [vec![file.to_owned()], includes].concat();
        PackageFiles { name: name_of(files, folder), folder: folder.to_owned(), files: scripts }
    }

    pub fn has_classes(&self) -> bool {
        self.files.iter().any(|file| has_extension(file, "uc"))
    }
}

/// The packages under a folder, which may itself be one.
///
/// A class belongs to the folder above its `Classes`. With none, it belongs to the highest folder that has classes.
pub fn packages_in(files: &dyn FileSystem, root: &Path) -> Result<Vec<PackageFiles>, Failure> {
    let (classes, includes): (Vec<_>, Vec<_>) =
        files.files_under(root)?.into_iter().filter(|file| is_script(file)).partition(|file| has_extension(file, "uc"));
    let folders_of = |file: &Path| {
        Vec::from_iter(file.ancestors().skip(1).take_while(|folder| folder.starts_with(root)).map(Path::to_owned))
    };
    let mut by_folder = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for class in classes {
        by_folder.entry(class.parent().unwrap_or(root).to_owned()).or_default().push(class);
    }
    let mut packages = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for classes in by_folder.values() {
        let folders = folders_of(&classes[0]);
        let above_classes = folders.windows(2).find(|pair| is_class_folder(&pair[0])).map(|pair| &pair[1]);
        let folder = above_classes
            .or_else(|| folders.iter().rfind(|&folder| by_folder.contains_key(folder) || is_class_folder(folder)));
        packages.entry(folder.map_or(root, PathBuf::as_path).to_owned()).or_default().extend_from_slice(classes);
    }
    // A game's root can hold a stray `Classes`, with copies of classes from its packages.
    if packages.len() > 1
        && packages
            .keys()
            .any(|folder| name_of(files, folder).eq_ignore_ascii_case("Core") && folder.parent() == Some(root))
    {
        packages.remove(root);
    }
    for (folder, classes) in &mut packages {
        drop_stray_copies(folder, classes);
    }
    for include in includes {
        let folders = folders_of(&include);
        let folder = folders
            .iter()
            .find(|&folder| packages.contains_key(folder))
            .or(folders.iter().find(|folder| !is_class_folder(folder)));
        packages.entry(folder.map_or(root, PathBuf::as_path).to_owned()).or_default().push(include);
    }
    let package =
        |(folder, scripts): (PathBuf, _)| PackageFiles { name: name_of(files, &folder), folder, files: scripts };
    Ok(packages.into_iter().map(package).collect())
}

/// The engine reads only `Classes`, so a file beside that folder is a leftover if one inside has its name.
fn drop_stray_copies(folder: &Path, classes: &mut Vec<PathBuf>) {
    let name = |file: &PathBuf| file.file_name().map(|name| name.to_ascii_lowercase());
    let inside = classes.iter().filter(|file| file.parent().is_some_and(|it| it != folder && is_class_folder(it)));
    if classes.iter().any(|file| file.parent() == Some(folder)) {
        let names = BTreeSet::from_iter(inside.map(name));
        classes.retain(|file| file.parent() != Some(folder) || !names.contains(&name(file)));
    }
}
