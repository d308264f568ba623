//! The package's table of names.

use super::bodies::Assembled;
use crate::model::{Model, Name};
use crate::syntax::Ident;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use usc_format::package::NameId;

/// From each name in lower case to the spelling that prints.
pub struct Names(IndexMap<String, String, FxBuildHasher>);

impl Names {
    /// A name prints as its first declaration or literal has it, by file and then by position.
    pub fn in_order_of_appearance(model: &Model<'_>, bodies: &[Vec<Assembled>]) -> Names {
        let declared = &model.declared;
        let all = (declared.classes.iter().map(|it| &it.name))
            .chain(declared.structs.iter().map(|it| &it.name))
            .chain(declared.fields.iter().map(|it| &it.name))
            .chain(declared.consts.iter().map(|it| &it.name))
            .chain(declared.states.iter().map(|it| &it.name))
            .chain(declared.enums.iter().flat_map(|it| it.values.iter().chain([&it.name])))
            .chain(declared.functions.iter().flat_map(|it| it.parameters.iter().map(|it| &it.name).chain([&it.name])));
        let mut spellings: Vec<_> = all.map(|name| (name.unit.file, name.span.start, name.text)).collect();
        for (class, bodies) in declared.classes.iter().zip(bodies) {
            let used = bodies.iter().flat_map(|body| &body.names);
            spellings.extend(used.map(|(offset, name)| (class.name.unit.file, *offset, name.as_str())));
        }
        spellings.sort_by_key(|&(file, offset, _)| (file, offset));
        let mut names = Names(IndexMap::default());
        for text in std::iter::once("None").chain(spellings.iter().map(|spelling| spelling.2)) {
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

    /// Of a word in the same file as `neighbour`.
    pub fn id_of_word(&mut self, neighbour: Name<'_>, word: Option<Ident>) -> NameId {
        word.map_or(NameId::NONE, |word| self.id(neighbour.unit.spelling(word.span)))
    }

    pub fn into_spellings(self) -> Vec<String> {
        self.0.into_values().collect()
    }
}
