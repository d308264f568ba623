//! Finds the unit tests of a file, for an editor to offer to run them.

use super::answers::TestPlace;
use super::program::Program;
use crate::model::{Model, Name};
use crate::source::Role;
use usc_format::package::{ClassFlags, ClassId, FunctionId, FunctionKind};

impl Program {
    /// A class comes before its tests. Those of an abstract class are there once for each class that runs them.
    pub fn tests(&self, path: &str) -> Vec<TestPlace> {
        let (Some(model), Some(&file)) = (self.model(), self.files.get(path)) else { return Vec::new() };
        let mut found = Vec::new();
        for class in self.classes_with(file).filter(|&class| is_case(model, class)) {
            let is_abstract = |class: ClassId| model[class].flags.contains(ClassFlags::ABSTRACT);
            let family = model[class].family.clone().map(ClassId).filter(|&it| it == class || is_abstract(class));
            for runner in family.filter(|&it| !is_abstract(it) && model[it].origin.role == Role::Project) {
                let mut add = |name: &Name, title| {
                    let place = model.place_of(name).filter(|place| place.file == file);
                    let inherited_by = (runner != class).then(|| model[runner].name.to_string());
                    found.extend(place.map(|place| TestPlace { title, inherited_by, location: self.locate(place) }));
                };
                let lineage = model.lineage(runner).take_while(|&it| is_case(model, it));
                if runner == class && lineage.flat_map(|it| tests_of(model, it)).next().is_some() {
                    add(&model[class].name, model[class].name.to_string());
                }
                for test in tests_of(model, class) {
                    add(&model[test].name, format!("{}.{}", model[runner].name, model[test].name));
                }
            }
        }
        found
    }
}

fn is_case(model: &Model, class: ClassId) -> bool {
    let is_root = |it: ClassId| &*model[it].name.text == "TestCase" && model[it].package == "Testing";
    model.lineage(class).skip(1).any(is_root)
}

fn tests_of(model: &Model, class: ClassId) -> impl Iterator<Item = FunctionId> {
    model[class].functions.clone().map(FunctionId).filter(|&id| {
        let function = &model[id];
        let has_prefix = function.name.text.get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("Test"));
        let is_of_class = function.state.is_none() && function.structure.is_none();
        has_prefix && is_of_class && function.kind == FunctionKind::Plain && function.parameters.is_empty()
    })
}
