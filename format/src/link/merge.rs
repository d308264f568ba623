//! Adds a mod's own entries to the game's tables. Nothing that is already there changes.

use super::code::refit;
use super::imports::Imports;
use super::numbering::{Id, Numbering, Refers, Table, own};
use crate::asset::add_asset;
use crate::constant::{GAME_OPCODES, LIBRARY_OPCODES};
use crate::package::*;
use std::ops::Index;

/// The entries to add, with the numbers that they will have.
pub(super) struct Addition(PackageTables);

impl Addition {
    /// Every import must have been found.
    pub fn new(imports: &Imports<'_>, title: &str) -> Result<Addition, String> {
        let (unit, game) = (&imports.unit.package, &imports.game.package);
        let mut numbering = imports.numbering.clone();
        for table in Table::ALL.into_iter().filter(|&table| table != Table::Names) {
            numbering.count_off(table, table.len(game), |index| !table.is_import(unit, index));
        }
        let new_names = (Table::Names.len(game)..imports.names.end()).filter_map(|id| imports.names.text(NameId(id)));
        let mut added = PackageTables {
            conventions: unit.conventions,
            constants: unit.constants.clone(),
            names: new_names.map(str::to_owned).collect(),
            files: unit.files.clone(),
            kinds: Vec::new(),
            classes: own_entries::<ClassId, _>(unit, &numbering)?,
            structs: own_entries::<StructId, _>(unit, &numbering)?,
            enums: own_entries::<EnumId, _>(unit, &numbering)?,
            fields: own_entries::<FieldId, _>(unit, &numbering)?,
            states: own_entries::<StateId, _>(unit, &numbering)?,
            functions: own_entries::<FunctionId, _>(unit, &numbering)?,
            assets: unit.assets.clone(),
            interfaces: unit.interfaces.clone(),
            annotations: unit.annotations.clone(),
            replication: Vec::new(),
        };
        // A game keeps the rules of its own classes.
        let is_own = |rule: &&ReplicationRule| !Table::Classes.is_import(unit, unit[rule.condition].class.0);
        for rule in unit.replication.iter().filter(is_own) {
            added.replication.push(renumbered(rule, &numbering)?);
        }
        let kinds = renumbered(&unit.kinds, &numbering)?.into_iter();
        let opcodes: Vec<u8> =
            kinds.map(|kind| opcode_for(kind, &game.kinds, &mut added.kinds)).collect::<Result<_, _>>()?;

        // What a mod puts in a game's class gets a name that nothing else has, so that it overrides nothing.
        let guest_name = NameId(imports.names.end());
        added.names.push(unused_name(imports, title));
        for (id, function) in own::<FunctionId>(unit).zip(&mut added.functions) {
            function.body = refit(imports, id, std::mem::take(&mut function.body), &opcodes)
                .map_err(|cause| format!("the code of {} is not valid: {cause}", unit.function_path(id)))?;
            if function.class.index() < game.classes.len() {
                function.name = guest_name;
            }
        }
        Ok(Addition(added))
    }

    pub fn add_to(self, mut game: PackageTables) -> PackageTables {
        let PackageTables {
            conventions: _,
            constants,
            names,
            files,
            kinds,
            classes,
            structs,
            enums,
            fields,
            states,
            functions,
            assets,
            interfaces,
            annotations,
            replication,
        } = self.0;
        game.constants.extend(constants);
        game.names.extend(names);
        game.files.extend(files);
        game.kinds.extend(kinds);
        game.kinds.sort_by_key(|kind| kind.opcode);
        game.classes.extend(classes);
        game.structs.extend(structs);
        game.enums.extend(enums);
        game.fields.extend(fields);
        game.states.extend(states);
        game.functions.extend(functions);
        game.annotations.extend(annotations);
        game.replication.extend(replication);
        for (package, asset) in assets.with_packages() {
            add_asset(&mut game.assets, package, asset.clone());
        }
        // A mod's interface is no use without that of its game.
        if !game.interfaces.is_empty() {
            game.interfaces.extend(interfaces);
        }
        game
    }
}

fn renumbered<T: Refers>(entry: &T, numbering: &Numbering) -> Result<T, String> {
    numbering.apply(entry).ok_or_else(|| "it uses an import that stands for nothing".to_owned())
}

fn own_entries<I: Id, T: Refers>(unit: &PackageTables, numbering: &Numbering) -> Result<Vec<T>, String>
where
    PackageTables: Index<I, Output = T>,
{
    own::<I>(unit).map(|id| renumbered(&unit[id], numbering)).collect()
}

fn unused_name(imports: &Imports<'_>, title: &str) -> String {
    let mut name = format!("<{title}>");
    while imports.names.find(&name).is_some() {
        name.push('\'');
    }
    name
}

/// The opcode of the same kind in the game. If the game has none, the kind is added with an opcode that is free.
fn opcode_for(kind: KindUse, present: &[KindUse], added: &mut Vec<KindUse>) -> Result<u8, String> {
    let all = || present.iter().chain(&*added);
    let is_same = |other: &&KindUse| {
        other.keyword.eq_ignore_ascii_case(&kind.keyword)
            && (other.ty, &other.layout, other.portable) == (kind.ty, &kind.layout, kind.portable)
            && other.signature == kind.signature
    };
    if let Some(same) = all().find(is_same) {
        return Ok(same.opcode);
    }
    let free = GAME_OPCODES.chain(LIBRARY_OPCODES).filter(|&opcode| all().all(|other| other.opcode != opcode));
    let opcode = free.min_by_key(|&opcode| opcode != kind.opcode);
    let opcode = opcode.ok_or_else(|| format!("no opcode is left for its constant kind `{}`", kind.keyword))?;
    added.push(KindUse { opcode, ..kind });
    Ok(opcode)
}
