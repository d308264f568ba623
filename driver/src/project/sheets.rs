//! Story sheets that are given as paths. Together they make one class, which imports them.

use crate::failure::Failure;
use crate::files::has_extension;
use std::path::{Path, PathBuf};
use usc_compiler::Source;
pub use usc_importers::story::SHEETS_PACKAGE;
use usc_importers::story::{EXTENSIONS, identifier};

#[derive(Debug, Default)]
pub struct Sheets {
    pub files: Vec<PathBuf>,
    pub encoding: Option<String>,
}

pub fn is_sheet(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

impl Sheets {
    pub fn add(&mut self, path: &Path) -> Result<(), Failure> {
        let name = path.file_name().and_then(|name| name.to_str());
        if name.is_none_or(|name| name.contains(['"', '`', '\\', '\n'])) {
            return Err(Failure::in_file(path, "a sheet's file name must be Unicode, with no \", ` or \\ in it"));
        }
        match self
            .files
            .iter()
            .find(|known| known.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name.unwrap_or_default())))
        {
            Some(known) if known == path => {}
            Some(known) => return Err(Failure::in_file(path, format!("it has the same name as {}", known.display()))),
            None => self.files.push(path.to_owned()),
        }
        Ok(())
    }

    /// The folders in which the package's files are sought.
    pub fn folders(&self) -> impl Iterator<Item = (String, PathBuf)> {
        self.files.iter().map(|file| (SHEETS_PACKAGE.to_owned(), file.with_file_name("")))
    }

    /// It is named after the first file, where the story starts.
    pub fn class(&self) -> Option<Source> {
        let name = identifier(&self.files.first()?.file_stem()?.to_string_lossy());
        let encoding = self.encoding.as_ref().map_or(String::new(), |encoding| format!(" ENCODING={encoding}"));
        let imports = self.files.iter().filter_map(|file| file.file_name());
        let imports = String::from_iter(
            imports.map(|file| format!("#exec STORY IMPORT FILE=\"{}\"{encoding}\n", file.display())),
        );
        let text = format!("class {name} extends Engine.Actor;\n{imports}");
        Some(Source::new(SHEETS_PACKAGE, &format!("{name}.uc"), &text).shown_as("<command line>"))
    }
}
