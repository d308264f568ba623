//! The checker's trees.

use super::list_problems;
use super::typed_listing::list_body;
use crate::model::Model;
use crate::pipeline::{Inputs, Options};
use crate::source::Source;
use crate::unit::Reader;
use crate::{check, declare};
use std::sync::Arc;
use usc_format::package::ClassId;

/// Also gives the class of `source`.
fn declare(mut sources: Vec<Source>, source: Source, options: &Options) -> (Model, ClassId) {
    let package = source.package.clone();
    sources.push(source);
    let mut problems = Vec::new();
    let (sources, assets) = Inputs::new(sources, options).with_imports(options, &mut problems);
    let (units, symbols, _) = Reader::new(&sources, options, &mut problems).parse_all();
    problems.extend(units.iter().flat_map(|unit| unit.problems.clone()));
    let units = Vec::from_iter(units.into_iter().map(Arc::new));
    let model = declare::declare(&units, symbols, options, assets.into(), &mut problems);
    assert!(problems.is_empty(), "{problems:?}");
    let model = model.expect("there is a root class");
    let class = model.class_ids().find(|&class| model[class].package == *package).expect("a case is a class");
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

/// The typed tree of each body of `source`, which is the one class of its package.
pub fn typed(core: Vec<Source>, source: Source, options: &Options) -> String {
    let (model, class) = declare(core, source, options);
    list_class(&model, class)
}

/// As [`typed`], with the other sources dropped once they are declared. That is how the model has a compiled package.
pub fn typed_alone(core: Vec<Source>, source: Source, options: &Options) -> String {
    let (mut model, class) = declare(core, source, options);
    for other in model.class_ids().filter(|&other| other != class) {
        model.sources[other.index()] = None;
    }
    list_class(&model, class)
}
