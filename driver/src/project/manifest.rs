//! `usc.toml`.

use super::levels::Warnings;
use crate::failure::Failure;
use crate::files::{FileSystem, shown_path};
use crate::limits::MAX_MANIFEST_BYTES;
use serde::{Deserialize, Deserializer, de::Error};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use toml::Spanned;
use usc_compiler::Dialect;
use usc_compiler::formatter::{Braces, Indent, Style};
use usc_format::constant::{ComponentText, of_components};
use usc_runtime::ConstantKind;

/// The name of a project's manifest.
pub const MANIFEST: &str = "usc.toml";

/// What TOML makes of a backslash and a letter between double quotes.
const ESCAPES: [(char, char); 6] = [('\x08', 'b'), ('\x1b', 'e'), ('\x0c', 'f'), ('\n', 'n'), ('\r', 'r'), ('\t', 't')];

const BACKSLASH_HINT: &str = "between double quotes a backslash starts an escape, so write a path with `/`, as in \
     `../Game`, or in single quotes";

/// Where the folder has its manifest, or would have.
pub fn manifest_in(files: &dyn FileSystem, folder: &Path) -> PathBuf {
    files.entry_named(folder, MANIFEST.as_ref())
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Manifest {
    pub dialect: Option<Parsed<Dialect>>,
    /// From each package's name to its folder. Without it, all under the manifest's folder are found.
    pub packages: Option<BTreeMap<String, Spanned<Parsed<Folder>>>>,
    pub dependencies: Vec<Parsed<Folder>>,
    pub exclude: Vec<Parsed<Excluded>>,
    pub macros: BTreeMap<String, MacroText>,
    /// From `Package.Class` to its parent.
    pub sourceless_classes: BTreeMap<String, String>,
    /// From the keyword of a kind of constant to the opcode that a studio's own engine has for it.
    pub engine_opcodes: BTreeMap<String, u8>,
    /// Each is `Class.Function` or `Class.*`.
    pub allow_unbound: Vec<String>,
    pub allow: Vec<Parsed<Warnings>>,
    pub deny: Vec<Parsed<Warnings>>,
    #[serde(rename = "constant")]
    pub constants: Vec<Constant>,
    pub format: Format,
}

/// The table `[format]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Format {
    #[serde(deserialize_with = "indent")]
    indent: Indent,
    #[serde(deserialize_with = "braces")]
    braces: Braces,
}

impl Format {
    pub fn style(&self) -> Style {
        Style { indent: self.indent, braces: self.braces }
    }
}

fn indent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Indent, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(word) if word == "tab" => Ok(Indent::Tab),
        toml::Value::Integer(count @ 1..=8) => Ok(Indent::Spaces(count as u8)),
        _ => Err(D::Error::custom("expected \"tab\", or a number of spaces from 1 to 8")),
    }
}

fn braces<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Braces, D::Error> {
    match String::deserialize(deserializer)?.as_str() {
        "own-line" => Ok(Braces::OwnLine),
        "keep" => Ok(Braces::Keep),
        _ => Err(D::Error::custom("expected \"own-line\" or \"keep\"")),
    }
}

/// A value that is written as a string.
#[derive(Debug)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: std::fmt::Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Parsed).map_err(D::Error::custom)
    }
}

/// A path from the manifest's folder, with slashes of either kind.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl FromStr for Folder {
    type Err = String;

    fn from_str(path: &str) -> Result<Folder, String> {
        match ESCAPES.iter().find(|(control, _)| path.contains(*control)) {
            Some((_, letter)) => Err(format!("this path has the escape `\\{letter}` in it; {BACKSLASH_HINT}")),
            None => Ok(Folder(path.replace('\\', "/").into())),
        }
    }
}

/// A folder that need not exist. An escape in it was never an error, so it is read as the backslash that was meant.
#[derive(Debug)]
pub struct Excluded(pub Folder);

impl FromStr for Excluded {
    type Err = String;

    fn from_str(path: &str) -> Result<Excluded, String> {
        let mend = |path: String, &(control, letter): &(char, char)| path.replace(control, &format!("/{letter}"));
        ESCAPES.iter().fold(path.to_owned(), mend).parse().map(Excluded)
    }
}

impl Folder {
    /// It has the file system's spelling, also where that ignores case, so that it compares equal to a listed file's folder.
    pub fn under(&self, files: &dyn FileSystem, root: &Path) -> PathBuf {
        let parts = self.0.iter().filter(|&part| part != ".");
        parts.fold(root.to_owned(), |folder, part| files.entry_named(&folder, part))
    }
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a macro's text as a string, a whole number, or `true` for 1")]
pub enum MacroText {
    Text(String),
    Number(i64),
    Switch(bool),
}

impl MacroText {
    /// `false` leaves the macro undefined, since any text at all counts as true.
    pub fn text(&self) -> Option<String> {
        match self {
            MacroText::Text(text) => Some(text.clone()),
            MacroText::Number(number) => Some(number.to_string()),
            MacroText::Switch(is_on) => is_on.then(|| "1".to_owned()),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "ConstantKeys")]
pub struct Constant(pub ConstantKind);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConstantKeys {
    keyword: String,
    opcode: u8,
    #[serde(rename = "type")]
    script_type: Option<String>,
    fields: Option<Vec<Parsed<ComponentText>>>,
    handler: Option<String>,
}

impl TryFrom<ConstantKeys> for Constant {
    type Error = String;

    fn try_from(
        ConstantKeys { keyword, opcode, script_type, fields, handler }: ConstantKeys,
    ) -> Result<Constant, String> {
        match (script_type, fields, handler) {
            (None, None, Some(handler)) => Ok(Constant(ConstantKind::scripted(&keyword, opcode, &handler))),
            (Some(ty), Some(fields), None) => {
                let components = fields.into_iter().map(|Parsed(field)| field).collect();
                Ok(Constant(of_components(&keyword, opcode, &ty, components).portable()))
            }
            (.., Some(_)) => {
                Err(format!("`{keyword}` has a `handler`, whose declaration takes the place of `type` and `fields`"))
            }
            (.., None) => Err(format!("`{keyword}` needs both `type` and `fields`, or else a `handler`")),
        }
    }
}

impl Manifest {
    /// That of `[packages]`. Alphabetical order is what `usc init` writes when it knows none, so it states nothing.
    pub fn package_order(&self) -> Vec<String> {
        let mut packages = Vec::from_iter(self.packages.iter().flatten());
        packages.sort_by_key(|(_, folder)| folder.span().start);
        let names = Vec::from_iter(packages.into_iter().map(|(name, _)| name.clone()));
        let is_alphabetical = names.is_sorted() || names.is_sorted_by_key(|name| name.to_lowercase());
        if is_alphabetical { Vec::new() } else { names }
    }

    pub fn read(files: &dyn FileSystem, path: &Path) -> Result<Manifest, Failure> {
        let text = files.read_text(path, MAX_MANIFEST_BYTES)?;
        let manifest: Manifest = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
            let message = error.message();
            let on_line = text.lines().nth(line - 1).unwrap_or_default();
            let is_backslash = on_line.contains('\\') && text.parse::<toml::Table>().is_err();
            let hint = if is_backslash { format!("; {BACKSLASH_HINT}") } else { String::new() };
            Failure::Input(format!("{}:{line}:{column}: {message}{hint}", shown_path(path)))
        })?;
        for name in manifest.macros.keys() {
            check_macro_name(name).map_err(|cause| Failure::in_file(path, cause))?;
        }
        Ok(manifest)
    }
}

/// Says why a macro cannot have this name, if it cannot.
pub fn check_macro_name(name: &str) -> Result<(), String> {
    let is_word =
        !name.is_empty() && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_word { Ok(()) } else { Err(format!("`{name}` cannot name a macro: use letters, digits and `_`")) }
}
