//! Converts between `file:` URIs and paths.

use lsp_types::Url;
use std::path::{Path, PathBuf};

pub fn path_of(uri: &Url) -> Option<PathBuf> {
    if uri.scheme() == "file" { uri.to_file_path().ok() } else { None }
}

/// The path must be absolute.
pub fn uri_of(path: &Path) -> Option<Url> {
    // Only parsing takes out each `..`. The crate leaves these marks as they are, which a strict client refuses.
    let escape = |uri: String, mark: char| uri.replace(mark, &format!("%{:02X}", mark as u8));
    Url::parse(&"[]^|".chars().fold(Url::from_file_path(path).ok()?.into(), escape)).ok()
}

/// One file can have many paths, through links or in another letter case. They all have one key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(PathBuf);

impl Key {
    /// The file need not exist.
    pub fn of(path: &Path) -> Key {
        let through = |known: &Path| {
            let mut real = known.canonicalize().ok()?;
            real.extend(path.strip_prefix(known).ok()?);
            Some(real)
        };
        Key(path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned()))
    }

    pub fn is_within(&self, folder: &Key) -> bool {
        self.0.starts_with(&folder.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_comes_back_from_each_form_of_its_uri() {
        let path = std::env::temp_dir().join("[Été] 1#2%").join("Door.uc");
        let uri = uri_of(&path).unwrap();
        assert_eq!(uri_of(&path.join("..").join("Door.uc")).as_ref(), Some(&uri));
        for start in ["file:///", "file:/", "file://localhost/"] {
            let other = uri.as_str().replacen("file:///", start, 1);
            assert_eq!(path_of(&other.parse().unwrap()).as_ref(), Some(&path), "{other}");
        }
    }
}
