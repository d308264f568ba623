//! A `<material>`, with the colours and texture paths of its effect.

use super::document::{Document, required};
use super::fault::{Result, quoted};
use super::xml::Element;
use percent_encoding::percent_decode_str;

const SHADINGS: [&str; 4] = ["constant", "lambert", "phong", "blinn"];

/// What a shading can set. The last two are not standard, but most exporters write them in an `<extra>`.
const SETTINGS: [&str; 12] = [
    "emission",
    "ambient",
    "diffuse",
    "specular",
    "shininess",
    "reflective",
    "reflectivity",
    "transparent",
    "transparency",
    "index_of_refraction",
    "bump",
    "double_sided",
];

/// The steps from a texture to its image: a sampler, a surface, and the image itself.
const MAX_TEXTURE_STEPS: usize = 3;

pub struct Material<'a> {
    pub element: Element<'a>,
    /// Each with its values.
    pub properties: Vec<(String, Vec<String>)>,
}

impl<'a> Material<'a> {
    pub fn read(document: &Document<'a>, element: Element<'a>) -> Result<Material<'a>> {
        let mut material = Material { element, properties: Vec::new() };
        let Some(instance) = element.child("instance_effect") else { return Ok(material) };
        let effect = document.follow(instance, "url", "effect")?;
        document.spend(instance, effect.size())?;
        // The other profiles are shader programs.
        let Some(profile) = effect.child("profile_COMMON") else { return Ok(material) };
        if let Some(shading) = profile.descendants().find(|element| SHADINGS.contains(&element.tag())) {
            material.add("shading", [shading.tag()]);
        }
        let scope = Scope { document, instance, effect, profile };
        for name in SETTINGS {
            let setting = profile.find(name).or_else(|| effect.all("extra").find_map(|extra| extra.find(name)));
            setting.map(|setting| material.add_setting(&scope, setting)).transpose()?;
        }
        Ok(material)
    }

    fn add(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        self.properties.push((name.to_owned(), values.into_iter().map(|value| value.to_string()).collect()));
    }

    fn add_setting(&mut self, scope: &Scope<'_, 'a>, setting: Element<'a>) -> Result<()> {
        let name = setting.tag();
        let document = scope.document;
        if let Some(opaque) = setting.attribute("opaque") {
            self.add("opaque", [opaque]);
        }
        if name == "double_sided" {
            self.add(name, [matches!(setting.text(), "1" | "true")]);
        }
        let holder = match setting.child("param") {
            Some(reference) => scope.referenced(reference)?,
            None => setting,
        };
        if let Some(value) = holder.children().find(|it| it.tag() == "color" || it.tag().starts_with("float")) {
            self.add(name, document.floats(value)?);
        }
        if let Some(texture) = setting.child("texture") {
            let image = scope.image(texture)?;
            document.spend(texture, image.map_or(0, |image| image.family().len()))?;
            let path = image.and_then(path_of);
            document.spend(texture, path.as_ref().map_or(0, String::len))?;
            match path {
                Some(path) => {
                    self.add(&format!("{name}_map"), [&*path].into_iter().chain(texture.attribute("texcoord")))
                }
                None => document.warn(texture.fault("this texture leads to no image file, so it is left out")),
            }
        }
        Ok(())
    }
}

/// Where the parameters of an effect are sought.
struct Scope<'d, 'a> {
    document: &'d Document<'a>,
    instance: Element<'a>,
    effect: Element<'a>,
    profile: Element<'a>,
}

impl<'a> Scope<'_, 'a> {
    /// What the material sets comes before what the effect declares.
    fn parameter(&self, sid: &str) -> Option<Element<'a>> {
        let declared = self.profile.descendants().chain(self.effect.children()).filter(|it| it.tag() == "newparam");
        let mut parameters = self.instance.all("setparam").chain(declared);
        parameters.find(|parameter| parameter.attribute("ref").or(parameter.attribute("sid")) == Some(sid))
    }

    fn referenced(&self, reference: Element<'a>) -> Result<Element<'a>> {
        let sid = required(reference, "ref")?;
        self.parameter(sid).ok_or_else(|| reference.fault_at(sid, format!("no parameter has the sid {}", quoted(sid))))
    }

    /// Version 1.4 goes through a sampler and a surface, 1.5 through a sampler, and many exporters name the image.
    fn image(&self, texture: Element<'a>) -> Result<Option<Element<'a>>> {
        let mut name = texture.attribute("texture").unwrap_or_default();
        for _ in 0..MAX_TEXTURE_STEPS {
            let Some(parameter) = self.parameter(name) else { break };
            if let Some(instance) = parameter.find("instance_image").or_else(|| parameter.find("sampler_image")) {
                return self.document.follow(instance, "url", "image").map(Some);
            }
            let named = parameter.find("source").or_else(|| parameter.find("init_from")).map(Element::text);
            name = named.or_else(|| parameter.descendants().find_map(|it| it.attribute("ref"))).unwrap_or_default();
        }
        Ok(self.document.find(texture, name, "image"))
    }
}

/// The image's URL as a path.
fn path_of(image: Element<'_>) -> Option<String> {
    let origin = image.find("init_from")?;
    let url = origin.child("ref").unwrap_or(origin).text();
    let path = url.strip_prefix("file://").unwrap_or(url);
    // Before a Windows drive, the slash belongs to the URL.
    let path = path.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(path);
    (!path.is_empty()).then(|| percent_decode_str(path).decode_utf8().unwrap_or(path.into()).into_owned())
}
