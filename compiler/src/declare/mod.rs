//! Builds the model from the syntax trees. Every name is entered before any is used, so no order of files matters.

mod classes;
mod enums;
mod kinds;
mod labels;
mod lineages;
mod members;
mod modifiers;
mod rules;
mod types;

pub use labels::declared_in as declared_labels;

use crate::diagnostic::{Code, Problem};
use crate::import::KnownAssets;
use crate::model::{BuildOrder, Model, ROOT};
use crate::pipeline::Options;
use crate::syntax::Symbols;
use crate::unit::Unit;
use std::sync::Arc;

/// There is no model without a root class.
pub fn declare(
    units: &[Arc<Unit>],
    symbols: Symbols,
    options: &Options,
    assets: Arc<KnownAssets>,
    problems: &mut Vec<Problem>,
) -> Option<Model> {
    let mut model = Model {
        symbols,
        table: options.constants.clone(),
        assets,
        declared: Default::default(),
        scopes: Default::default(),
        sources: Vec::new(),
        class_of_classes: ROOT,
        kinds: Default::default(),
    };
    classes::declare(&mut model, units, problems)?;
    // The first declaration of a name can win, and a mod must not change what names mean to its game.
    let mut classes = Vec::from_iter(model.class_ids());
    classes.sort_by_key(|&class| model[class].origin.imported_from.unwrap_or(usize::MAX));
    for class in classes {
        members::declare(&mut model, class, problems);
    }
    enums::number(&mut model, problems);
    model.scopes.build_order = BuildOrder::new(&model, &options.package_order);
    model.scopes.labels = labels::owners(&model);
    types::resolve(&mut model, problems);
    kinds::resolve(&mut model, options, problems);
    types::evaluate_consts(&mut model, problems);
    rules::enforce(&mut model, problems);
    problems.extend(assets_with_no_class(&model));
    Some(model)
}

/// The first asset of each class that an importer names and the program lacks.
fn assets_with_no_class(model: &Model) -> Vec<Problem> {
    let mut orphans =
        Vec::from_iter(model.assets.own.iter().filter(|it| model.asset_class_named(it.class()).is_none()));
    orphans.dedup_by_key(|asset| asset.class());
    Vec::from_iter(orphans.into_iter().map(|asset| {
        let message = format!("this is imported as a `{}`, but no such class extends `Importers.Asset`", asset.class());
        Problem::new(Code::UnknownType, model.assets.place(asset), message)
    }))
}
