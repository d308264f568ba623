//! All that is read from a file, before it is written as an asset.

use super::animation::Animations;
use super::bounds::{self, Surface};
use super::document::Document;
use super::fault::Result;
use super::frame::Frames;
use super::hierarchy::{Hierarchy, HierarchyReader};
use super::library::Library;
use super::skeleton::{self, Skeleton};
use super::xml::Element;
use crate::bounds::Bounds;
use crate::conversion::Conversion;

pub struct Scene<'a> {
    /// The `<visual_scene>`, which a file of libraries lacks.
    pub element: Option<Element<'a>>,
    pub frames: Frames,
    pub library: Library<'a>,
    pub animations: Animations<'a>,
    pub hierarchy: Hierarchy<'a>,
    pub skeletons: Vec<Skeleton>,
    /// For each mesh.
    pub surfaces: Vec<Surface>,
    pub bounds: Option<Bounds>,
}

impl<'a> Scene<'a> {
    /// It gives `None` after errors that are already reported.
    pub fn read(document: &Document<'a>, conversion: Conversion) -> Result<Option<Scene<'a>>> {
        let frames = Frames::read(document, conversion)?;
        let mut library = Library::read(document, &frames)?;
        let mut animations = Animations::read(document, &mut library.sources)?;
        let element = visual_scene(document)?;
        let reader = HierarchyReader { document, frames: &frames, library: &mut library, animations: &mut animations };
        let hierarchy = element.map(|element| reader.read(element)).transpose()?.unwrap_or_default();
        let skeletons = skeleton::bind(document, &hierarchy, &library.skins)?;
        if document.has_failed() {
            return Ok(None);
        }
        library.sources = Default::default();
        let surfaces = Vec::from_iter(library.meshes.iter().map(Surface::of));
        let bounds = bounds::of_scene(&hierarchy, &library, &surfaces, &skeletons);
        Ok(Some(Scene { element, frames, library, animations, hierarchy, skeletons, surfaces, bounds }))
    }
}

/// The one that `<scene>` names, or else the first.
fn visual_scene<'a>(document: &Document<'a>) -> Result<Option<Element<'a>>> {
    match document.root.child("scene").and_then(|scene| scene.child("instance_visual_scene")) {
        Some(instance) => document.follow(instance, "url", "visual_scene").map(Some),
        None => Ok(document.library("library_visual_scenes", "visual_scene").next()),
    }
}
