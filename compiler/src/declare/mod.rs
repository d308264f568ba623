//! Builds the model from the syntax trees. Every name is entered before any is used, so no order of files matters.

mod classes;
mod cycles;
mod kinds;
mod members;
mod modifiers;
mod rules;
mod types;

use crate::diagnostic::Problem;
use crate::model::{Model, ROOT};
use crate::symbol::Symbols;
use crate::unit::Unit;
use usc_runtime::ConstantTable;

pub fn declare<'a>(
    units: &'a [Unit<'a>],
    symbols: &'a Symbols,
    table: &'a ConstantTable,
    problems: &mut Vec<Problem>,
) -> Option<Model<'a>> {
    let (declared, scopes, literal_types) = Default::default();
    let mut model = Model { symbols, table, declared, scopes, class_of_classes: ROOT, literal_types };
    classes::declare(&mut model, units, problems)?;
    model.class_ids().for_each(|class| members::declare(&mut model, class, problems));
    types::resolve(&mut model, problems);
    kinds::resolve(&mut model, problems);
    rules::enforce(&mut model, problems);
    Some(model)
}
