//! Carries out `#exec TEXTURE IMPORT`.

use super::default_values::{Held, Values};
use super::imports::Outcome;
use super::{Maker, PUBLIC};
use crate::model::Variable;
use crate::unreal::assets::Lookup;
use crate::unreal::directive::Command;
use usc_format::package::{Base, ClassId, FieldId, Type};
use usc_unreal::flags::object::{LOAD_EVERYWHERE, STANDALONE};
use usc_unreal::{Body, Compression, Datum, Export, Image, Instance, Reference, TextureOptions, Value};

pub const SETTINGS: &[&str] =
    &["NAME", "GROUP", "MIPS", "FLAGS", "LODSET", "DXT", "ALPHATRICK", "DETAIL", "MTEX", "NEXT"];

/// The settings that name another texture, and the variable that each sets.
const LINKS: [(&str, &str); 3] = [("DETAIL", "DetailTexture"), ("MTEX", "MacroTexture"), ("NEXT", "AnimNext")];

/// `FLAGS` sets the 32 bools that start with this one.
const FIRST_FLAG: &str = "bInvisible";
const MASKED: u32 = 0x2;

impl Maker<'_> {
    pub fn import_texture(&mut self, command: &Command<'_>) -> Outcome {
        let (object, bytes) = self.open(command)?;
        let class = self.paths.class_of(&object).ok_or("the game has no class `Engine.Texture`")?;
        let image =
            Image::decode(&bytes).map_err(|cause| format!("`{}`: {cause}", command.get("FILE").unwrap_or_default()))?;
        let flags = self.number(command, "FLAGS").unwrap_or(0) as u32;
        let texture = image.texture(TextureOptions {
            has_mips: self.switch(command, "MIPS").unwrap_or(true),
            is_masked: flags & MASKED != 0,
            has_alpha_trick: self.switch(command, "ALPHATRICK").unwrap_or(false),
            compression: match self.number(command, "DXT") {
                Some(1 | 2) => Some(Compression::Dxt1),
                Some(3 | 4) => Some(Compression::Dxt3),
                Some(5) => Some(Compression::Dxt5),
                _ => None,
            },
        });

        let mut variables = self.links(command, class, &object);
        let palette = self.palette(object.outer(), texture.palette, image.has_palette());
        variables.push(("Palette", Value::Object(palette)));
        for (side, [bits, size, clamp]) in
            [(image.width, ["UBits", "USize", "UClamp"]), (image.height, ["VBits", "VSize", "VClamp"])]
        {
            variables.push((bits, Value::Byte(side.ilog2() as u8)));
            variables.extend([size, clamp].map(|name| (name, Value::Int(side as i32))));
        }
        variables.extend(self.number(command, "LODSET").map(|set| ("LODSet", Value::Byte(set as u8))));
        if let Some(compression) = texture.compression {
            variables.extend([("bHasComp", Value::Bool(true)), ("CompFormat", Value::Byte(compression as u8))]);
        }

        let start = self.class_values(class);
        let mut values = start.values.clone();
        for (name, value) in variables {
            values.extend(self.variable_named(class, name).map(|field| ((field, 0), Held::Plain(value))));
        }
        self.set_colour(&mut values, class, "MipZero", texture.average_colour);
        self.set_colour(&mut values, class, "MaxColor", texture.brightest_colour);
        self.set_flags(&mut values, class, flags);
        let tags = self.object_tags(class, &values, &start.values, None);
        let instance = Instance { template: None, tags, data: texture.data };
        self.add_asset(Export::new(object, PUBLIC | STANDALONE, Body::Instance(instance)));
        Ok(())
    }

    /// The variables that lead to other textures.
    fn links(&mut self, command: &Command<'_>, class: ClassId, texture: &Reference) -> Vec<(&'static str, Value)> {
        let mut links = Vec::new();
        for (key, variable) in LINKS {
            let Some(path) = command.get(key) else { continue };
            match self.assets.find(self.model, class, path) {
                Lookup::Found(other) | Lookup::Trusted(other) if !self.is_still_to_import(&other) => {
                    links.push((variable, Value::Object(other)));
                }
                _ => self.doubt(command, format!("no texture `{path}` is known yet, so `{key}` is ignored")),
            }
        }
        if let Some(next) = next_frame(texture)
            && matches!(self.assets.find(self.model, class, &next.to_string()), Lookup::Found(found) if found == next)
        {
            links.push(("AnimNext", Value::Object(next)));
        }
        links
    }

    fn is_still_to_import(&self, asset: &Reference) -> bool {
        *asset.package_name() == self.package.name && self.package.exports.iter().all(|other| other.object != *asset)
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

    fn set_flags(&self, values: &mut Values, class: ClassId, flags: u32) {
        let first = self.variable_named(class, FIRST_FLAG);
        let bools = self.own_fields(class).into_iter().skip_while(|&field| Some(field) != first);
        for (bit, field) in (0..u32::BITS).zip(bools.take_while(|&field| self.model[field].ty == Type::BOOL.into())) {
            values.insert((field, 0), Held::Plain(Value::Bool(flags >> bit & 1 != 0)));
        }
    }

    /// The textures of one group share a palette that `is_from_file`, if they have the same colours.
    fn palette(&mut self, group: &Reference, data: Vec<Datum>, is_from_file: bool) -> Reference {
        let body = Body::Instance(Instance { data, ..Instance::default() });
        let flags = if is_from_file { PUBLIC } else { LOAD_EVERYWHERE };
        // The engine first reads a file's palette into a temporary one, which takes a number too.
        let number = self.known.palettes + usize::from(is_from_file);
        self.known.palettes = number + 1;
        let exports = &self.package.exports;
        let is_same = |other: &&Export| other.flags == PUBLIC && other.object.outer() == group && other.body == body;
        if let Some(same) = exports.iter().find(is_same).filter(|_| is_from_file) {
            return same.object.clone();
        }
        let mut names = (number..).map(|number| group.child(format!("Palette{number}").as_str(), "Engine", "Palette"));
        let palette = names.find(|name| exports.iter().all(|other| other.object != *name)).unwrap_or_default();
        self.add_asset(Export::new(palette.clone(), flags, body));
        palette
    }
}

/// The engine makes an animation of `Fire_a00`, `Fire_a01` and so on.
fn next_frame(texture: &Reference) -> Option<Reference> {
    let (stem, digits) = texture.name().split_at_checked(texture.name().len().checked_sub(2)?)?;
    let is_frame = stem.to_ascii_lowercase().ends_with("_a") && digits.bytes().all(|it| it.is_ascii_digit());
    let name = format!("{stem}{:02}", digits.parse::<u8>().ok().filter(|_| is_frame)? + 1);
    Some(texture.outer().child_of_class(name.as_str(), &texture.its_class()))
}
