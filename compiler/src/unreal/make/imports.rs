//! Carries out `#exec` lines, which put textures, sounds and the objects of other packages into this one.

use super::{Maker, PUBLIC, textures};
use crate::diagnostic::Code;
use crate::unreal::directive::Command;
use usc_format::package::ClassId;
use usc_unreal::flags::object::STANDALONE;
use usc_unreal::{Body, Datum, Engine, Export, Instance, Reference};

pub type Outcome = Result<(), String>;

impl Maker<'_> {
    pub fn run_directives(&mut self, class: ClassId) {
        for command in Command::all(self.paths, class) {
            let (outcome, known): (_, &[&str]) = match self.engine {
                Engine::Ue1 if command.is("TEXTURE IMPORT") => (self.import_texture(&command), textures::SETTINGS),
                Engine::Ue1 if command.is("AUDIO IMPORT") => (self.import_sound(&command), &["NAME", "GROUP"]),
                Engine::Ue1 | Engine::Ue2 if command.is("OBJ LOAD") => (self.load_package(&command), &[]),
                _ => {
                    self.refuse_directive(&command);
                    continue;
                }
            };
            if let Err(cause) = outcome {
                self.problems.push(self.model.problem(class, Code::BadImport, command.span, cause));
                continue;
            }
            let is_known = |key: &str| known.iter().chain(&["FILE", "PACKAGE"]).any(|it| it.eq_ignore_ascii_case(key));
            for (key, _) in command.settings.iter().filter(|(key, _)| !is_known(key)) {
                self.doubt(&command, format!("`{key}` means nothing to `{}`, so it is ignored", command.words));
            }
            if let Some(word) = command.strays.first() {
                self.doubt(&command, format!("`{word}` is ignored, since a setting is `KEY=Value` with no spaces"));
            }
        }
    }

    pub fn doubt(&mut self, command: &Command<'_>, message: String) {
        self.problems.push(self.model.problem(command.class, Code::DoubtfulImport, command.span, message));
    }

    /// The engine reads a setting's leading digits, and takes none for zero.
    pub fn number(&mut self, command: &Command<'_>, key: &str) -> Option<i64> {
        let text = command.get(key)?;
        let digits = text.char_indices().take_while(|&(at, it)| it.is_ascii_digit() || at == 0 && "+-".contains(it));
        let length = digits.count();
        let number = text[..length].parse().unwrap_or(0);
        if length < text.len() {
            self.doubt(command, format!("`{key}` is a whole number, so the engine reads `{text}` as {number}"));
        }
        Some(number)
    }

    /// The engine takes any word that it does not know for `OFF`.
    pub fn switch(&mut self, command: &Command<'_>, key: &str) -> Option<bool> {
        let text = command.get(key)?;
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_on = is_among(&["on", "true", "1"]);
        if !is_on && !is_among(&["off", "false", "0", "no"]) {
            self.doubt(command, format!("`{key}` is `ON` or `OFF`, so the engine reads `{text}` as `OFF`"));
        }
        Some(is_on)
    }

    fn refuse_directive(&mut self, command: &Command<'_>) {
        let name = format!("#{} {}", command.directive, command.words);
        let help = match self.engine {
            Engine::Ue1 => {
                "it knows `TEXTURE IMPORT`, `AUDIO IMPORT` and `OBJ LOAD`; keep other assets in a package of their own"
            }
            Engine::Ue2 => "for UE2 it knows only `OBJ LOAD`; keep the assets in a package of their own",
            Engine::Ue3 => "UE3 keeps assets in packages of their own",
        };
        let message = format!("`usc make` cannot carry out `{}`", name.trim_end());
        self.problems.push(self.model.problem(command.class, Code::BadImport, command.span, message).help(help));
    }

    /// The asset that an import makes, and the bytes of its file.
    pub fn open(&self, command: &Command<'_>) -> Result<(Reference, Vec<u8>), String> {
        let needs_file = || format!("`{}` needs `FILE=`", command.words);
        let (path, asset) = command.get("FILE").zip(command.asset(self.paths)).ok_or_else(needs_file)?;
        if *asset.package_name() != self.package.name {
            return Err(self.wrong_package(&asset));
        }
        Ok((asset, self.assets.read_file(&self.model[command.class].package, path)?))
    }

    fn wrong_package(&self, object: &Reference) -> String {
        format!("this would go into `{}`, and the package being made is `{}`", object.package_name(), self.package.name)
    }

    /// Adds it and its groups. As in the engine, it takes the place of an earlier one.
    pub fn add_asset(&mut self, export: Export) {
        let exports = &mut self.package.exports;
        for group in export.object.outer().and_outers().filter(|it| it.is_core("Package") && !it.outer().is_none()) {
            if exports.iter().all(|other| other.object != *group) {
                exports.push(Export::new(group.clone(), PUBLIC, Body::Instance(Instance::default())));
            }
        }
        exports.retain(|other| other.object != export.object);
        exports.push(export);
    }

    fn import_sound(&mut self, command: &Command<'_>) -> Outcome {
        let (sound, bytes) = self.open(command)?;
        if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
            return Err(format!("`{}` is no WAV file", command.get("FILE").unwrap_or_default()));
        }
        let instance = Instance { data: vec![Datum::Name("wav".into()), Datum::Lazy(bytes)], ..Instance::default() };
        self.add_asset(Export::new(sound, PUBLIC | STANDALONE, Body::Instance(instance)));
        Ok(())
    }

    /// Unless `PACKAGE=` names this package, the line only makes the file's objects known.
    fn load_package(&mut self, command: &Command<'_>) -> Outcome {
        let to = command.package().filter(|to| *to.package_name() == self.package.name);
        if let Some(other) = command
            .package()
            .filter(|it| to.is_none() && !it.package_name().is(command.file_stem().unwrap_or_default()))
            && self.assets.game.library.file(other.package_name()).is_none()
        {
            return Err(self.wrong_package(&other));
        }
        let (file, to) = match (self.assets.loaded_by(self.model, command), to) {
            (Ok(file), Some(to)) => (file, to),
            // A game that is given as sources has no asset packages, and each literal then gets a warning.
            (Err(cause), to) if to.is_some() || self.assets.has_tables() => return Err(cause),
            _ => return Ok(()),
        };
        if file.version.engine != self.engine {
            return Err(format!("`{}` is a package of another generation of the engine", file.name));
        }
        // The sources need not name the packages that declare these objects' classes.
        let mut library = self.assets.game.library.clone();
        for class in file.imports.iter().filter(|import| import.is_core("Class")) {
            if let Some(package) = self.assets.package_named(class.package_name())? {
                library.add(package);
            }
        }
        let from = Reference::package(file.name.clone());
        for row in file.rows() {
            let mut export = library.read(&file, row).map_err(|cause| format!("`{}`: {cause}", file.name))?;
            let Body::Instance(instance) = &mut export.body else {
                return Err(format!("`{}` has classes, and `usc make` copies only assets", file.name));
            };
            if !instance.can_be_written() {
                let (class, object) = (row.object.class_name(), &row.object);
                return Err(format!(
                    "`usc make` cannot copy the `{class}` `{object}`; leave out `PACKAGE=`, and ship that file too"
                ));
            }
            instance.map_objects(&mut |object| object.moved(&from, &to));
            self.add_asset(Export { object: export.object.moved(&from, &to), ..export });
        }
        Ok(())
    }
}
