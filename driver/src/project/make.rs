//! Makes and lists the real engines' packages.

use super::compiled::read_package;
use super::engine_paths::is_engine_package;
use super::{Project, gather};
use crate::driver::Driver;
use crate::failure::Failure;
use crate::files::read_source;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use usc_compiler::unreal::{self, dialect_of};
use usc_compiler::{Diagnostic, Goal, Role};
use usc_unreal::Library;

impl Project<'_> {
    /// The bytes of a `.u` file, which will be called `name`. Of several packages, it has the one of that name.
    ///
    /// `is_64_bit` says which of the game's compilers to match. Without it, the game's folder tells.
    pub fn make(
        mut self,
        name: &str,
        is_64_bit: Option<bool>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<u8>, Failure> {
        if self.game.is_some() || !self.contents.sheets.files.is_empty() {
            return Err(Failure::Usage("the real engine loads no .usp and no story sheet".to_owned()));
        }
        if let dialect @ (usc_compiler::Dialect::Unreal227 | usc_compiler::Dialect::Usc) = self.options.dialect {
            return Err(Failure::Usage(format!(
                "`usc make` writes packages for UT99, UT2004 and UDK, and not in the {dialect} dialect"
            )));
        }
        let own = self.package_to_make(name)?;
        // The game may have an older copy of the package, in either form.
        self.contents
            .packages
            .retain(|(package, role)| *role == Role::Project || !package.name.eq_ignore_ascii_case(&own));
        self.contents.compiled.forget(name);
        for (package, role) in &mut self.contents.packages {
            *role = if package.name == own { Role::Project } else { Role::Dependency };
        }
        unreal::added_opcodes(&self.options).map_err(Failure::Input)?;
        self.options.goal = Goal::Check;
        self.give_files_to_importers();
        let is_64_bit = is_64_bit.unwrap_or(self.contents.compiled.is_64_bit);
        self.contents.compiled.is_64_bit = is_64_bit;
        self.options.game = Some(Arc::new(unreal::Game { is_64_bit, ..Default::default() }));
        let files = &*self.driver.files;
        let (sources, _) = self.sources(false, |file| read_source(files, file))?;
        let made = unreal::make(sources, &own, &self.options);
        diagnostics.extend(made.diagnostics);
        made.bytes.ok_or(Failure::Reported)
    }

    fn package_to_make(&self, name: &str) -> Result<String, Failure> {
        let mut own = self.contents.own_packages();
        own.sort();
        own.dedup();
        match (&own[..], own.iter().find(|package| package.eq_ignore_ascii_case(name))) {
            ([only], _) | (_, Some(only)) => Ok(only.clone()),
            ([], _) => {
                Err(Failure::Usage("a package is made from sources, so give each .u after `--against`".to_owned()))
            }
            (several, _) => Err(Failure::Usage(format!(
                "a .u file holds one package, so name it after one of these: {}",
                several.join(", ")
            ))),
        }
    }
}

impl Driver<'_> {
    /// Lists the engine's packages among the paths. Any other path is a project, whose manifest may add opcodes.
    pub fn dump_engine_packages(&self, paths: &[PathBuf]) -> Result<String, Failure> {
        let (packages, projects): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_engine_package(path));
        let (_, mut options) = gather::gather(self, &projects, &[])?;
        let mut texts = Vec::new();
        for path in &packages {
            let mut file = read_package(&*self.files, path)?;
            options.dialect = dialect_of(file.version.engine);
            file.added_opcodes = unreal::added_opcodes(&options).map_err(Failure::Input)?;
            let (file, mut library) = (Arc::new(file), Library::default());
            library.add(file.clone());
            self.add_imports(path, &mut library);
            texts.push(library.dump(&file).map_err(|cause| Failure::in_file(path, cause))?);
        }
        Ok(texts.join("\n"))
    }

    /// A default shows as more than its size only if its type is known, so the packages beside `path` are read too.
    fn add_imports(&self, path: &Path, library: &mut Library) {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut tried = std::collections::HashSet::new();
        let mut waiting = Vec::from_iter(library.files().cloned());
        while let Some(user) = waiting.pop() {
            for name in user.imports.iter().filter(|import| import.is_core("Class")).map(|class| class.package_name()) {
                if library.file(name).is_none()
                    && tried.insert(name.clone())
                    && name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
                    && let Ok(mut file) =
                        read_package(&*self.files, &self.files.entry_named(folder, format!("{name}.u").as_ref()))
                {
                    file.added_opcodes = user.added_opcodes.clone();
                    library.add(file);
                    waiting.extend(library.file(name).cloned());
                }
            }
        }
    }
}
