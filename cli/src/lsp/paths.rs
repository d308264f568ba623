//! Converts between `file:` URIs and paths.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Component, Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.as_str().strip_prefix("file:")?).decode_utf8().ok()?;
    let path = rest.strip_prefix("//").filter(|path| path.starts_with('/')).unwrap_or(&rest);
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(PathBuf::from(if has_drive { path.get(1..)? } else { path })).filter(|path| path.is_absolute())
}

/// The path must be absolute.
pub fn uri_of(path: &Path) -> Option<Uri> {
    let mut plain = PathBuf::new();
    for part in path.components() {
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
