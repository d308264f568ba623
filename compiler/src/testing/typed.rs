//! Tests of the checker's trees. Each case is compiled beside the small `Core` in its folder.

use super::typed_listing::list_body;
use super::{list_problems, snapshot_each};
use crate::model::Model;
use crate::pipeline::{Inputs, Options};
use crate::source::{Role, Source};
use crate::unit::Reader;
use crate::{check, declare};
use std::sync::Arc;
use usc_format::package::ClassId;

const CORE: [(&str, &str); 2] = [
    ("Object.uc", include_str!("../../test_data/typed/Core/Object.uc")),
    ("Base.uc", include_str!("../../test_data/typed/Core/Base.uc")),
];

/// Also gives the class of `source`.
fn declare(source: Source, options: &Options) -> (Model, ClassId) {
    let mut sources = Vec::from(CORE.map(|(path, text)| Source::new("Core", path, text).with_role(Role::Dependency)));
    sources.push(source);
    let mut problems = Vec::new();
    let (sources, assets) = Inputs::new(sources, options).with_imports(options, &mut problems);
    let (units, symbols, _) = Reader::new(&sources, options, &mut problems).parse_all();
    problems.extend(units.iter().flat_map(|unit| unit.problems.clone()));
    let units = Vec::from_iter(units.into_iter().map(Arc::new));
    let model = declare::declare(&units, symbols, &options.constants, assets.into(), &mut problems);
    assert!(problems.is_empty(), "{problems:?}");
    let model = model.expect("there is a root class");
    let class = model.class_ids().find(|&class| model[class].package == "Test").expect("a case is a class");
    (model, class)
}

fn list_class(model: &Model, class: ClassId) -> String {
    let mut listing = String::new();
    let mut problems = Vec::new();
    for owner in check::bodies(model, class) {
        listing += &list_body(model, owner, &check::check(model, class, owner, &mut problems));
    }
    listing + &list_problems(&model.unit(class).source, &problems)
}

#[test]
fn bodies_give_their_typed_trees() {
    snapshot_each("typed", |source, options| {
        let (model, class) = declare(source, options);
        list_class(&model, class)
    });
}

/// That is how the model has the classes of a compiled package.
#[test]
fn checking_a_class_needs_no_source_but_its_own() {
    snapshot_each("typed", |source, options| {
        let (mut model, class) = declare(source, options);
        for other in model.class_ids().filter(|&other| other != class) {
            model.sources[other.index()] = None;
        }
        list_class(&model, class)
    });
}
