//! Builds the model from the syntax trees. Every name is entered before any is used, so no order of files matters.

mod classes;
mod kinds;
mod labels;
mod lineages;
mod members;
mod modifiers;
mod rules;
mod types;

use crate::diagnostic::{Code, Problem};
use crate::import::KnownAssets;
use crate::model::{Model, ROOT};
use crate::syntax::Symbols;
use crate::unit::Unit;
use usc_format::ConstantTable;

pub fn declare<'a>(
    units: impl Iterator<Item = &'a Unit>,
    symbols: &'a Symbols,
    table: &'a ConstantTable,
    assets: &'a KnownAssets,
    problems: &mut Vec<Problem>,
) -> Option<Model<'a>> {
    let (declared, scopes, literal_types) = Default::default();
    let mut model = Model { symbols, table, assets, declared, scopes, class_of_classes: ROOT, literal_types };
    classes::declare(&mut model, units, problems)?;
    // The first declaration of a name can win, and a mod must not change what names mean to its game.
    let mut classes = Vec::from_iter(model.class_ids());
    classes.sort_by_key(|&class| model[class].name.unit.source.imported_from.unwrap_or(usize::MAX));
    classes.into_iter().for_each(|class| members::declare(&mut model, class, problems));
    model.scopes.labels = labels::owners(&model);
    types::resolve(&mut model, problems);
    kinds::resolve(&mut model, problems);
    rules::enforce(&mut model, problems);
    problems.extend(assets_with_no_class(&model));
    Some(model)
}

/// The first asset of each class that an importer names and the program lacks.
fn assets_with_no_class(model: &Model<'_>) -> Vec<Problem> {
    let mut orphans =
        Vec::from_iter(model.assets.own.iter().filter(|it| model.asset_class_named(it.class()).is_none()));
    orphans.dedup_by_key(|asset| asset.class());
    Vec::from_iter(orphans.into_iter().map(|asset| {
        let message = format!("this is imported as a `{}`, but no such class extends `Importers.Asset`", asset.class());
        Problem::new(Code::UnknownType, model.assets.place(asset), message)
    }))
}
