//! What the C++ of UE3's subobjects saves besides their tags. In a class's defaults, it is only empty arrays.

use crate::engine::Version;
use crate::objects::{Datum, Instance, Template};
use crate::reference::Name;

/// A class, how many arrays follow the tags of it and its subclasses, and the first version that has none.
const ARRAYS_AFTER_TAGS: [(&str, usize, u16); 8] = [
    ("StaticMeshComponent", 1, u16::MAX),
    ("BrushComponent", 1, u16::MAX),
    ("DecalComponent", 1, u16::MAX),
    ("FluidSurfaceComponent", 1, u16::MAX),
    ("SpeedTreeComponent", 5, u16::MAX),
    ("RB_BodySetup", 1, u16::MAX),
    ("SoundCue", 1, u16::MAX),
    ("LightComponent", 2, 829),
];

/// These start with an array.
const WITH_SHADOW_MAP: [&str; 2] = ["DominantDirectionalLightComponent", "DominantSpotLightComponent"];

impl Template {
    /// `lineage` has the component's class and its ancestors.
    pub(crate) fn new(name: Option<Name>, lineage: &[Name]) -> Template {
        let has_shadow_map = lineage.iter().any(|class| WITH_SHADOW_MAP.iter().any(|it| class.is(it)));
        Template { name, shadow_map: has_shadow_map.then(Vec::new), ..Template::default() }
    }
}

impl Instance {
    /// A subobject with no tags yet. `lineage` has its class and the ancestors of that. Only a component has a name here.
    pub fn subobject(component: Option<Name>, lineage: &[Name], version: Version) -> Instance {
        let applies = |&(class, _, end): &(&str, _, u16)| {
            version.is_ue3() && version.file < end && lineage.iter().any(|it| it.is(class))
        };
        let arrays = ARRAYS_AFTER_TAGS.into_iter().filter(applies).map(|(_, arrays, _)| arrays).sum();
        let template = component.map(|name| Template::new(Some(name), lineage));
        Instance { template, tags: Vec::new(), data: vec![Datum::Count(0); arrays] }
    }
}
