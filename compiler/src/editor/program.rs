//! One version of a program, which is what questions are asked of.

use super::snapshot::Snapshot;
use crate::diagnostic::Location;
use crate::dialect::Feature;
use crate::model::{Definition, Model};
use crate::parser::OperatorSymbols;
use crate::preprocess::Preprocessor;
use crate::source::{FileSpan, Source, Span, typed_place};
use crate::unit::Unit;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use usc_format::package::ClassId;

#[derive(Clone)]
pub struct Program {
    pub(super) sources: Vec<Arc<Source>>,
    /// By their shown paths.
    pub(super) files: Arc<FxHashMap<String, usize>>,
    pub(super) operators: Arc<OperatorSymbols>,
    pub(super) snapshot: Arc<Snapshot>,
}

impl Program {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn text(&self, path: &str) -> Option<&Arc<str>> {
        self.files.get(path).map(|&file| &self.sources[file].text)
    }

    pub(super) fn model(&self) -> Option<&Model> {
        self.snapshot.model()
    }

    pub(super) fn units(&self) -> &[Arc<Unit>] {
        &self.snapshot.trees().units
    }

    /// The classes that have a file's text: its own, or those that include it.
    pub(super) fn classes_with(&self, file: usize) -> impl Iterator<Item = ClassId> {
        let is_class = self.sources[file].class_name().is_some();
        let has_text = move |unit: &Unit| if is_class { unit.file == file } else { unit.text.has_text_of(file) };
        let model = self.model().into_iter();
        model.flat_map(move |model| {
            model.class_ids().filter(move |&id| model.source(id).is_some_and(|it| has_text(it.unit())))
        })
    }

    pub(super) fn preprocessor(&self) -> Option<Preprocessor<'_>> {
        let dialect = self.snapshot.trees().options.dialect;
        dialect.has(Feature::Preprocessor).then(|| Preprocessor::new(&self.sources, dialect, &mut Vec::new()))
    }

    pub(super) fn locate(&self, place: FileSpan) -> Location {
        Location::new(&self.sources, typed_place(&self.sources, place))
    }

    pub(super) fn typed(&self, place: FileSpan) -> &str {
        self.sources[place.file].text.get(place.span.range()).unwrap_or_default()
    }

    /// Of the name in its declaration.
    pub(super) fn place_of(&self, definition: Definition) -> FileSpan {
        use Definition::*;
        match definition {
            Local(place, _) | Label(place) | StateLabel(place) | Subobject(place) => place,
            Macro(place) | Asset(place) | File(place) => place,
            _ => {
                let declared = self.model().and_then(|model| model.declaration_of(definition));
                let place = declared.and_then(|(name, _)| self.model()?.place_of(name));
                place.unwrap_or(FileSpan { file: 0, span: Span::default() })
            }
        }
    }

    pub(super) fn name_of(&self, definition: Definition) -> &str {
        let declared = self.model().and_then(|model| match definition {
            Definition::EnumValue(id, value) => model[id].value_names().nth(value.into()),
            _ => model.declaration_of(definition).map(|(name, _)| &*name.text),
        });
        declared.unwrap_or_else(|| self.typed(self.place_of(definition)))
    }
}
