//! Converts between `file:` URIs and paths.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Component, Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.as_str().strip_prefix("file:")?).decode_utf8().ok()?;
    let path =
        ["//", "//localhost"].iter().find_map(|host| rest.strip_prefix(host).filter(|path| path.starts_with('/')));
    let path = path.unwrap_or(&rest);
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(PathBuf::from(if has_drive { path.get(1..)? } else { path })).filter(|path| path.is_absolute())
}

/// The path must be absolute.
pub fn uri_of(path: &Path) -> Option<Uri> {
    let mut plain = PathBuf::new();
    for part in dunce::simplified(path).components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    let text = plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match text.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&text, ESCAPED)).parse().ok()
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
        let path = std::env::temp_dir().join("Été 1#2%").join("Door.uc");
        let uri = uri_of(&path).unwrap();
        for start in ["file:///", "file:/", "file://localhost/"] {
            let other = uri.as_str().replacen("file:///", start, 1);
            assert_eq!(path_of(&other.parse().unwrap()).as_ref(), Some(&path), "{other}");
        }
    }
}
