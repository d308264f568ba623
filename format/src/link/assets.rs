//! What stops a mod's assets from joining its game's.

use super::numbering::own;
use crate::bytecode::{Op, Operation, decode};
use crate::package::{FunctionId, PackageTables};
use std::collections::BTreeSet;

/// The assets that the mod would replace, and those that its literals name and that are gone.
pub(super) fn problems(game: &PackageTables, unit: &PackageTables) -> BTreeSet<String> {
    let clashing =
        unit.assets.iter().filter(|&own| game.assets.get(own.class(), own.name()).is_some_and(|other| other != own));
    let mut problems = BTreeSet::from_iter(
        clashing.map(|own| format!("the game or another mod already has an asset {}'{}'", own.class(), own.name())),
    );
    let code = own::<FunctionId>(unit).flat_map(|id| decode(&unit[id].body, &unit.kinds).unwrap_or_default());
    for instruction in code {
        let Operation::Op(Op::Asset(class, path)) = instruction.operation else { continue };
        let class_name = &unit[unit[class].name];
        let name = &unit[path];
        let is_there = [game, unit].iter().any(|package| package.assets.get(class_name, name).is_some());
        if !is_there && unit.extends_importers_class(class, "Asset") {
            problems.insert(format!("the asset {class_name}'{name}' is gone"));
        }
    }
    problems
}
