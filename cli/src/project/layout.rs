//! Finds script packages as they lie on disk.

use crate::failure::Failure;
use crate::files::has_extension;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Folders that hold a package's classes without naming it.
const CLASS_FOLDERS: [&str; 2] = ["Classes", "sources"];

#[derive(Debug)]
pub struct PackageFiles {
    pub name: String,
    pub folder: PathBuf,
    /// Classes and includes. Each path starts with the folder's.
    pub files: Vec<PathBuf>,
}

/// Every file under a folder, in a fixed order. Hidden files and folders belong to other tools.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    // Folders that each link to the next twice would otherwise double the walk at every level.
    let mut links = HashSet::new();
    let mut is_followed_again = |entry: &walkdir::DirEntry| {
        let place = || (entry.path().with_file_name(".").canonicalize().ok(), entry.file_name().to_owned());
        entry.path_is_symlink() && entry.file_type().is_dir() && !links.insert(place())
    };
    let (mut files, entries) = (Vec::new(), WalkDir::new(folder).follow_links(true).sort_by_file_name());
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry) && !is_followed_again(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error)
                if error.loop_ancestor().is_none()
                    && (error.depth() == 0 || error.path().is_some_and(|path| path.exists() || is_script(path))) =>
            {
                return Err(Failure::Input(error.to_string()));
            }
            _ => {}
        }
    }
    Ok(files)
}

pub fn is_script(path: &Path) -> bool {
    has_extension(path, "uc") || has_extension(path, "uci")
}

fn is_class_folder(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| CLASS_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known)))
}

fn name_of(folder: &Path) -> String {
    let named = if folder.file_name().is_some() {
        folder.to_owned()
    } else {
        folder.join(".").canonicalize().unwrap_or_default()
    };
    match named.parent() {
        Some(parent) if is_class_folder(&named) => name_of(parent),
        _ => named.file_name().map_or("Script".to_owned(), |name| name.to_string_lossy().into_owned()),
    }
}

impl PackageFiles {
    /// All the scripts under a folder, as one package.
    pub fn whole(name: &str, folder: &Path) -> Result<PackageFiles, Failure> {
        let files = walk(folder)?.into_iter().filter(|file| is_script(file)).collect();
        Ok(PackageFiles { name: name.to_owned(), folder: folder.to_owned(), files })
    }

    /// One class, with the includes that lie beside it or in its package's folder.
    pub fn single(file: &Path) -> PackageFiles {
        let beside = file.parent().unwrap_or(Path::new(""));
        let folder = beside.parent().filter(|_| is_class_folder(beside)).unwrap_or(beside);
        let listing = |folder: &Path| {
            let names = folder.join(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
            Vec::from_iter(names.map(|name| folder.join(name)).filter(|path| has_extension(path, "uci")))
        };
        let files = [vec![file.to_owned()], listing(beside), listing(folder)].concat();
        PackageFiles { name: name_of(folder), folder: folder.to_owned(), files }
    }

    pub fn has_classes(&self) -> bool {
        self.files.iter().any(|file| has_extension(file, "uc"))
    }
}

/// The packages under a folder, which may itself be one.
///
/// A class belongs to the folder above its `Classes`. With none, it belongs to the highest folder that has classes.
pub fn packages_in(root: &Path) -> Result<Vec<PackageFiles>, Failure> {
    let (classes, includes): (Vec<_>, Vec<_>) =
        walk(root)?.into_iter().filter(|file| is_script(file)).partition(|file| has_extension(file, "uc"));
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
        && packages.keys().any(|folder| name_of(folder).eq_ignore_ascii_case("Core") && folder.parent() == Some(root))
    {
        packages.remove(root);
    }
    for include in includes {
        let folders = folders_of(&include);
        let folder = folders
            .iter()
            .find(|&folder| packages.contains_key(folder))
            .or(folders.iter().find(|folder| !is_class_folder(folder)));
        packages.entry(folder.map_or(root, PathBuf::as_path).to_owned()).or_default().push(include);
    }
    Ok(packages.into_iter().map(|(folder, files)| PackageFiles { name: name_of(&folder), folder, files }).collect())
}
