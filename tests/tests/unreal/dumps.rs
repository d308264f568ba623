//! Golden dumps of the engines' bytecode.

use super::{game, make};
use crate::snapshot;
use usc_unreal::{Engine, Op};

/// Only a debug build or the editor's own code has these, or a constant kind that is not built in.
const NEVER_WRITTEN: [Op; 3] = [Op::DebugInfo, Op::JumpIfNotEditorOnly, Op::RangeConst];

fn dump_shows_every_opcode(dialect: &str, engine: Engine) {
    let folder = game(dialect);
    make(&folder, "Demo");
    let dump = folder.output("dump @/System/Demo.u");
    snapshot::compare("snapshots/unreal", dialect, &dump);

    let shown = Vec::from_iter(dump.lines().filter_map(|line| line.split_whitespace().nth(1)));
    let mut missing =
        Vec::from_iter(Op::ALL.iter().filter(|op| op.encoding(engine).is_some() && !NEVER_WRITTEN.contains(op)));
    missing.retain(|op| !shown.contains(&format!("{op:?}").as_str()));
    // UT99 calls a native function for it.
    assert_eq!(missing, Vec::from_iter((engine == Engine::Ue1).then_some(&Op::DynArrayLength)));
}

#[test]
fn ut99() {
    dump_shows_every_opcode("ue1", Engine::Ue1);
}

#[test]
fn ut2004() {
    dump_shows_every_opcode("ue2", Engine::Ue2);
}

#[test]
fn udk() {
    dump_shows_every_opcode("ue3", Engine::Ue3);
}
