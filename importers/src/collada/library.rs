//! What nodes refer to: materials, meshes and skins, each read once.

use super::document::Document;
use super::fault::Result;
use super::frame::Frames;
use super::material::Material;
use super::mesh::Mesh;
use super::numbers::count;
use super::skin::{self, Skin};
use super::source::Sources;
use super::xml::Element;
use rustc_hash::{FxHashMap, FxHashSet};

/// About what an instance, or one of its bindings, takes in the asset.
const BINDING_BYTES: usize = 128;

/// An `<instance_geometry>` or an `<instance_controller>`. Its numbers are places in the library's lists.
pub struct Instance<'a> {
    pub element: Element<'a>,
    pub mesh: usize,
    pub skin: Option<usize>,
    /// For each part of the mesh.
    pub bindings: Vec<Binding<'a>>,
    /// What each copy of it takes in the asset.
    pub bytes: usize,
}

#[derive(Clone, Default)]
pub struct Binding<'a> {
    pub symbol: &'a str,
    pub material: Option<usize>,
    /// The set of UVs for each name that the material's textures use.
    pub uv_sets: Vec<(&'a str, usize)>,
}

#[derive(Default)]
pub struct Library<'a> {
    pub materials: Vec<Material<'a>>,
    pub meshes: Vec<Mesh<'a>>,
    /// Only those that the scene uses.
    pub skins: Vec<Skin<'a>>,
    /// Where each is in its list, by the index of its element.
    places: FxHashMap<usize, usize>,
    /// The mesh and the skin of each controller, by the index of its element.
    controllers: FxHashMap<usize, (usize, Option<usize>)>,
    pub sources: Sources<'a>,
}

impl<'a> Library<'a> {
    pub fn read(document: &Document<'a>, frames: &Frames) -> Result<Library<'a>> {
        let mut library = Library::default();
        for element in document.library("library_materials", "material") {
            let material = document.recover(Material::read(document, element))?;
            library.places.insert(element.index, library.materials.len());
            library.materials.push(material.unwrap_or(Material { element, properties: Vec::new() }));
        }
        for element in document.library("library_geometries", "geometry") {
            let mesh = document.recover(Mesh::read(document, &mut library.sources, element))?;
            library.places.insert(element.index, library.meshes.len());
            let mesh = library.meshes.push_mut(mesh.unwrap_or_else(|| Mesh::empty(element)));
            if let Some(conversion) = frames.conversion(element) {
                mesh.convert(conversion);
            }
        }
        Ok(library)
    }

    fn place(&self, element: Element<'a>) -> Result<usize> {
        let misplaced = || element.fault(format!("this <{}> is outside its library", element.tag()));
        self.places.get(&element.index).copied().ok_or_else(misplaced)
    }

    pub fn instance(&mut self, document: &Document<'a>, frames: &Frames, element: Element<'a>) -> Result<Instance<'a>> {
        let (mesh, skin) = match element.tag() {
            "instance_geometry" => (self.place(document.follow(element, "url", "geometry")?)?, None),
            _ => self.controller(document, frames, document.follow(element, "url", "controller")?)?,
        };
        let stated = self.stated_bindings(document, element, &self.meshes[mesh])?;
        let ids = [Some(self.meshes[mesh].element), skin.and_then(|skin| self.skins[skin].element.parent())];
        let bytes = BINDING_BYTES
            + element.attribute("name").map_or(0, str::len)
            + ids.into_iter().flatten().map(|it| it.id().len()).sum::<usize>();
        let mut instance = Instance { element, mesh, skin, bindings: Vec::new(), bytes };
        for part in &self.meshes[mesh].parts {
            // Some exporters bind nothing, and use a material's id as its symbol.
            let namesake = || self.places.get(&document.find(element, part.symbol, "material")?.index).copied();
            let unstated = || Binding { symbol: part.symbol, material: namesake(), uv_sets: Vec::new() };
            let binding = stated.get(part.symbol).cloned().unwrap_or_else(unstated);
            let id = binding.material.map_or("", |material| self.materials[material].element.id());
            let texts = [part.symbol, id].into_iter().chain(binding.uv_sets.iter().map(|&(name, _)| name));
            let bytes = texts.map(|text| text.len() + BINDING_BYTES / 2).sum();
            document.spend(element, bytes)?;
            instance.bytes += bytes;
            instance.bindings.push(binding);
        }
        Ok(instance)
    }

    /// Exporters bind symbols that no part has, and leave the bindings in when they leave all materials out.
    fn stated_bindings(
        &self,
        document: &Document<'a>,
        instance: Element<'a>,
        mesh: &Mesh<'a>,
    ) -> Result<FxHashMap<&'a str, Binding<'a>>> {
        document.spend(instance, mesh.parts.iter().map(|part| part.symbol.len() + 1).sum())?;
        let symbols = FxHashSet::from_iter(mesh.parts.iter().map(|it| it.symbol));
        let mut bindings = FxHashMap::default();
        for element in instance.descendants().filter(|element| element.tag() == "instance_material") {
            let symbol = element.attribute("symbol").unwrap_or_default();
            let material = match document.follow(element, "target", "material") {
                Ok(material) => Some(self.place(material)?),
                Err(fault) if self.materials.is_empty() || !symbols.contains(symbol) => {
                    document.warn(fault);
                    None
                }
                Err(fault) => return Err(fault),
            };
            let inputs =
                element.all("bind_vertex_input").filter(|it| it.attribute("input_semantic") == Some("TEXCOORD"));
            let uv_set = |it: Element<'a>| {
                Ok((it.attribute("semantic").unwrap_or_default(), count(it, "input_set")?.unwrap_or(0)))
            };
            bindings.insert(symbol, Binding { symbol, material, uv_sets: inputs.map(uv_set).collect::<Result<_>>()? });
        }
        Ok(bindings)
    }

    fn controller(
        &mut self,
        document: &Document<'a>,
        frames: &Frames,
        element: Element<'a>,
    ) -> Result<(usize, Option<usize>)> {
        if let Some(&known) = self.controllers.get(&element.index) {
            return Ok(known);
        }
        let (geometry, body) = skin::unwrap(document, element)?;
        let mesh = self.place(geometry)?;
        let place = self.skins.len();
        if let Some(body) = body {
            document.spend(element, body.size())?;
            let skin = Skin::read(document, &mut self.sources, body, (mesh, &self.meshes[mesh]))?;
            self.skins.push_mut(skin).convert(frames, geometry);
        }
        Ok(*self.controllers.entry(element.index).or_insert((mesh, body.map(|_| place))))
    }
}
