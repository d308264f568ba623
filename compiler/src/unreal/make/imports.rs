//! Carries out `#exec` lines, which put textures, sounds and the objects of other packages into this one.

use super::default_values::{Held, Values};
use super::{Maker, PUBLIC};
use crate::diagnostic::Code;
use crate::model::Variable;
use crate::unreal::assets::Lookup;
use crate::unreal::directive::Command;
use usc_format::package::{Base, ClassId, FieldId, Type};
use usc_unreal::flags::object::STANDALONE;
use usc_unreal::{Body, Datum, Engine, Export, Image, Instance, Reference, Value};

type Outcome = Result<(), String>;

/// Those of `TEXTURE IMPORT` that name another texture, and the variable that each sets.
const TEXTURE_LINKS: [(&str, &str); 3] = [("DETAIL", "DetailTexture"), ("MTEX", "MacroTexture"), ("NEXT", "AnimNext")];

/// `FLAGS` sets the 32 bools that start with this one.
const FIRST_FLAG: &str = "bInvisible";
const MASKED: u32 = 0x2;

impl Maker<'_> {
    pub fn run_directives(&mut self, class: ClassId) {
        for command in Command::all(self.paths, class) {
            let (outcome, known): (_, &[&str]) = match self.engine {
                Engine::Ue1 if command.is("TEXTURE IMPORT") => (
                    self.import_texture(&command),
                    &["NAME", "GROUP", "MIPS", "FLAGS", "LODSET", "DETAIL", "MTEX", "NEXT"],
                ),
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
                let message = format!("`{key}` means nothing to `{}`, so it is ignored", command.words);
                self.problems.push(self.model.problem(class, Code::DoubtfulImport, command.span, message));
            }
        }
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
    fn open(&self, command: &Command<'_>) -> Result<(Reference, Vec<u8>), String> {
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
    fn add_asset(&mut self, export: Export) {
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

    fn import_texture(&mut self, command: &Command<'_>) -> Outcome {
        let (texture, bytes) = self.open(command)?;
        if command.get("DXT").is_some_and(|level| level != "0") {
            return Err("`usc make` does not compress textures, so leave out `DXT`".to_owned());
        }
        let class = self.paths.class_of(&texture).ok_or("the game has no class `Engine.Texture`")?;
        let image =
            Image::decode(&bytes).map_err(|cause| format!("`{}`: {cause}", command.get("FILE").unwrap_or_default()))?;
        let number = |key| match command.get(key) {
            Some(text) => {
                text.parse::<i64>().map(Some).map_err(|_| format!("`{key}` is a whole number, and not `{text}`"))
            }
            None => Ok(None),
        };
        let flags = number("FLAGS")?.unwrap_or(0) as u32;
        let has_mips =
            command.get("MIPS").is_none_or(|it| ["on", "true", "yes", "1"].contains(&it.to_ascii_lowercase().as_str()));
        let mips = image.mips(has_mips, flags & MASKED != 0);

        let start = self.class_values(class);
        let mut values = start.values.clone();
        let palette = self.palette(texture.outer(), &image);
        let mut variables = vec![("Palette", Value::Object(palette))];
        variables.extend(
            [("UBits", image.width), ("VBits", image.height)].map(|(name, it)| (name, Value::Byte(it.ilog2() as u8))),
        );
        variables.extend(["USize", "UClamp"].map(|name| (name, Value::Int(image.width as i32))));
        variables.extend(["VSize", "VClamp"].map(|name| (name, Value::Int(image.height as i32))));
        variables.extend(number("LODSET")?.map(|set| ("LODSet", Value::Byte(set as u8))));
        for (key, variable) in TEXTURE_LINKS {
            match command.get(key).map(|path| self.assets.find(self.model, class, path)) {
                Some(Lookup::Found(other) | Lookup::Trusted(other)) => variables.push((variable, Value::Object(other))),
                Some(Lookup::Missing(message, _)) => return Err(message),
                None => {}
            }
        }
        for (name, value) in variables {
            values.extend(self.variable_named(class, name).map(|field| ((field, 0), Held::Plain(value))));
        }
        self.set_colour(&mut values, class, "MipZero", image.average_colour());
        self.set_colour(&mut values, class, "MaxColor", image.brightest_colour(&mips));
        let first = self.variable_named(class, FIRST_FLAG);
        let bools = self.own_fields(class).into_iter().skip_while(|&field| Some(field) != first);
        for (bit, field) in (0..u32::BITS).zip(bools.take_while(|&field| self.model[field].ty == Type::BOOL.into())) {
            values.insert((field, 0), Held::Plain(Value::Bool(flags >> bit & 1 != 0)));
        }
        let tags = self.object_tags(class, &values, &start.values, None);
        let instance = Instance { template: None, tags, data: Image::texture_data(mips) };
        self.add_asset(Export::new(texture, PUBLIC | STANDALONE, Body::Instance(instance)));
        Ok(())
    }

    fn variable_named(&self, class: ClassId, name: &str) -> Option<FieldId> {
        match self.model.scopes.variables.get(class, self.model.symbols.get(name)?)? {
            Variable::Field(field) => Some(field),
            _ => None,
        }
    }

    fn set_colour(&self, values: &mut Values, class: ClassId, name: &str, [red, green, blue]: [u8; 3]) {
        let model = self.model;
        let Some(field) = self.variable_named(class, name) else { return };
        let Some(Base::Struct(colour)) = model[field].ty.single() else { return };
        let member = |(name, byte)| {
            Some(((model.struct_member(colour, model.symbols.get(name)?)?, 0), Held::Plain(Value::Byte(byte))))
        };
        let members = [("R", red), ("G", green), ("B", blue), ("A", u8::MAX)].into_iter().filter_map(member);
        values.insert((field, 0), Held::Struct(members.collect()));
    }

    /// The textures of one group share a palette of the same colours.
    fn palette(&mut self, group: &Reference, image: &Image) -> Reference {
        let body = Body::Instance(Instance { data: image.palette_data(), ..Instance::default() });
        let exports = &self.package.exports;
        // The engine makes a temporary one before each, so only odd numbers are left.
        let names = (self.known.palettes..)
            .map(|count| group.child(format!("Palette{}", 2 * count + 1).as_str(), "Engine", "Palette"));
        self.known.palettes += 1;
        if let Some(same) = exports.iter().find(|other| other.object.outer() == group && other.body == body) {
            return same.object.clone();
        }
        let palette =
            names.into_iter().find(|name| exports.iter().all(|other| other.object != *name)).unwrap_or_default();
        self.add_asset(Export::new(palette.clone(), PUBLIC, body));
        palette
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
