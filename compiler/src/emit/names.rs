//! The package's table of names.

use super::bodies::Assembled;
use crate::model::Model;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use usc_format::package::NameId;

/// From each name in lower case to the spelling that prints.
pub struct Names(IndexMap<String, String, FxBuildHasher>);

impl Names {
    /// A name prints as its first declaration or literal has it, by file and then by position.
    pub fn in_order_of_appearance(model: &Model, bodies: &[Vec<Assembled>]) -> Names {
        let declared = &model.declared;
        let all = (declared.classes.iter().map(|it| &it.name))
            .chain(declared.structs.iter().map(|it| &it.name))
            .chain(declared.fields.iter().map(|it| &it.name))
            .chain(declared.consts.iter().map(|it| &it.name))
            .chain(declared.states.iter().map(|it| &it.name))
            .chain(declared.enums.iter().flat_map(|it| it.values.iter().flatten().chain([&it.name])))
            .chain(declared.functions.iter().flat_map(|it| it.parameters.iter().map(|it| &it.name).chain([&it.name])));
        let mut spellings = Vec::new();
        for name in all {
            let position = model.locate(name).map(|(unit, span)| (unit.file, span.start));
            spellings.push((position, &*name.text));
        }
        for (class, bodies) in model.class_ids().zip(bodies) {
            for (offset, name) in bodies.iter().flat_map(|body| &body.names) {
                spellings.push((Some((model.unit(class).file, *offset)), name));
            }
        }
        spellings.sort_by_key(|&(position, _)| position);
        let mut names = Names(IndexMap::default());
        for text in std::iter::once("None").chain(spellings.iter().map(|&(_, text)| text)) {
            names.id(text);
        }
        names
    }

    pub fn id(&mut self, text: &str) -> NameId {
        let entry = self.0.entry(text.to_ascii_lowercase());
        let id = NameId(entry.index() as u32);
        entry.or_insert_with(|| text.to_owned());
        id
    }

    /// `None` for no name at all.
    pub fn optional_id(&mut self, text: Option<&str>) -> NameId {
        text.map_or(NameId::NONE, |text| self.id(text))
    }

    pub fn into_spellings(self) -> Vec<String> {
        self.0.into_values().collect()
    }
}
