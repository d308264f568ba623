//! Fits a mod's bytecode to the game as it is now.

use super::imports::Imports;
use super::lookup::Lookup;
use super::numbering::Table;
use crate::bytecode::{Assembler, Op, Operation, Target, decode};
use crate::error::FormatError;
use crate::package::*;
use rustc_hash::FxHashMap;

/// Assembles the caller's code anew. `body` is its body with the game's numbers, and `opcodes` has the new opcode of
/// each of the mod's constant kinds.
pub(super) fn refit(
    imports: &Imports<'_>,
    caller: FunctionId,
    body: Body,
    opcodes: &[u8],
) -> Result<Body, FormatError> {
    let unit = &imports.unit.package;
    let before = decode(&unit[caller].body, &unit.kinds)?;
    let after = decode(&body, &unit.kinds)?;
    let mut assembler = Assembler::default();
    let end = body.code.len() as u32;
    let offsets = before.iter().map(|instruction| instruction.offset).chain([end]);
    let labels: FxHashMap<u32, Target> = offsets.map(|offset| (offset, assembler.new_label())).collect();
    // It is never placed, so a jump to no instruction still fails verification.
    let nowhere = assembler.new_label();
    let label = |target: Target| labels.get(&target.0).copied().unwrap_or(nowhere);
    for (old, new) in before.into_iter().zip(after) {
        assembler.place(labels[&old.offset]);
        if let Some(line) = body.line_at(old.offset) {
            assembler.line(line.file, line.number);
        }
        match (old.operation, new.operation) {
            (_, Operation::Constant { kind, payload }) => assembler.constant(opcodes[kind], &payload),
            (_, Operation::Composed { kind, count }) => assembler.composed(opcodes[kind], count),
            (Operation::Op(old), Operation::Op(new)) => {
                assembler.op(changed(imports, caller, old).unwrap_or(new).with_targets(label));
            }
            (_, Operation::Op(_)) => unreachable!("both were decoded from the same bytes"),
        }
    }
    assembler.place(labels[&end]);
    Ok(assembler.finish(body.locals))
}

/// The opcode in the game's numbers, if it takes more than those to keep its meaning.
fn changed(imports: &Imports<'_>, caller: FunctionId, op: Op) -> Option<Op> {
    let (unit, game) = (&imports.unit.package, &imports.game.package);
    let no_longer_final = |id: FunctionId| {
        let was_final = unit[id].is(FunctionFlags::FINAL) && unit[id].kind == FunctionKind::Plain;
        imports.found(id).filter(|&now| was_final && !game[now].is(FunctionFlags::FINAL))
    };
    match op {
        Op::EnumValue(id, value) => {
            Some(Op::EnumValue(imports.found(id)?, imports.enum_value(id, *unit[id].values.get(usize::from(value))?)?))
        }
        Op::Call(id, count) if !unit[id].is(FunctionFlags::FINAL) => {
            Some(Op::Call(super_now(imports, caller, id)?, count))
        }
        Op::Call(id, count) => Some(Op::CallVirtual(no_longer_final(id)?, count)),
        Op::CallOn(id, count) => Some(Op::CallVirtualOn(no_longer_final(id)?, count)),
        _ => None,
    }
}

/// If the call is a `Super` call into the game: where that leads now, as a nearer class may have got an override.
fn super_now(imports: &Imports<'_>, caller: FunctionId, callee: FunctionId) -> Option<FunctionId> {
    let unit = Lookup::of(imports.unit);
    let name = imports.unit.package[callee].name;
    if !Table::Functions.is_import(unit.package, callee.0) || unit.inherited(caller, name) != Some(callee) {
        return None;
    }
    let class = unit.package.lineage(unit.package[caller].class).find_map(|class| imports.found(class))?;
    let state = imports.found(unit.state_of(caller))?;
    let name = imports.found(name)?;
    Lookup::of(imports.game).functions(class, state, name).find(|&candidate| imports.fits(callee, candidate))
}
