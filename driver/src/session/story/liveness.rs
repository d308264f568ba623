//! Which variables can still change the course of a story, at each of its lines and menus.
//!
//! A hundred menus that each set a flag have 2^100 paths. Most flags are soon of no more use, and then paths can be merged.

use super::code::{LIBRARY, StoryCode, Tree, instructions_of};
use super::tallies;
use std::collections::{HashMap, HashSet};
use usc_format::bytecode::{Instruction, Op, Operation};
use usc_format::package::{ClassId, FieldId, FunctionId, FunctionKind, Owner};

const BUILT_IN: [&str; 3] = ["Core", "Engine", LIBRARY];
const STATE_CHANGES: [&str; 3] = ["GotoState", "PushState", "PopState"];

pub struct Liveness {
    /// The variables that only sheets read, each with its bit.
    bits: HashMap<FieldId, usize>,
    /// Those that functions read, which may happen at any time.
    read_anywhere: HashSet<FieldId>,
    /// The bits at each row that waits. There are none if a script may jump anywhere.
    live: HashMap<String, Bits>,
    ceilings: HashMap<FieldId, i32>,
    /// The classes whose defaults are used as variables.
    pub with_shared_defaults: Vec<ClassId>,
    pub uses_chance: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Bits(Vec<u64>);

/// When a variable makes a difference. By default it always does.
#[derive(Clone, Copy, Default)]
pub struct Relevance {
    /// Only where this is live.
    pub bit: Option<usize>,
    /// Only up to this value.
    pub ceiling: Option<i32>,
}

/// What one statement does.
#[derive(Default)]
struct Effect {
    reads: Vec<usize>,
    overwrites: Option<usize>,
    successors: Vec<usize>,
}

impl Liveness {
    pub fn of(code: &StoryCode<'_>) -> Liveness {
        let package = code.package;
        let (bits, read_anywhere, live, with_shared_defaults) = Default::default();
        let mut liveness = Liveness {
            bits,
            read_anywhere,
            live,
            ceilings: tallies::ceilings(code),
            with_shared_defaults,
            uses_chance: false,
        };
        let sheets = HashSet::<_>::from_iter(code.statements().map(|(function, _)| function));
        let is_own = |&id: &FunctionId| !BUILT_IN.contains(&&package[package[package[id].class].package]);
        let mut may_jump_anywhere = false;
        for id in package.function_ids().filter(is_own).filter(|id| !sheets.contains(id)) {
            // Defaults only write.
            if package[id].is_callable() || package[id].kind == FunctionKind::StateCode {
                let instructions = instructions_of(package, &package[id]);
                liveness.survey(code, &instructions, false);
                let mut callees = Tree(&instructions).calls().filter_map(Tree::callee);
                may_jump_anywhere |= callees.any(|id| STATE_CHANGES.contains(&&package[package[id].name]));
            }
        }
        for (_, tree) in code.statements() {
            liveness.survey(code, tree.0, true);
        }
        let mut effects = Vec::from_iter(code.statements().map(|(_, tree)| liveness.effect_of(code, tree)));
        if link(code, &mut effects).is_some() && !may_jump_anywhere {
            for ((function, tree), bits) in code.statements().zip(solve(&effects)) {
                for call in tree.calls().filter(|&call| matches!(code.library_call(call), Some("Line" | "Offer"))) {
                    liveness.live.entry(code.place(function, call)).or_default().add(&bits);
                }
            }
        }
        liveness
    }

    fn survey(&mut self, code: &StoryCode<'_>, instructions: &[Instruction], is_of_sheet: bool) {
        let package = code.package;
        for tree in (0..instructions.len()).map(|at| Tree(&instructions[at..])) {
            self.uses_chance |= tree.callee().is_some_and(|id| package[package[id].name].contains("Rand"));
            let (field, is_own) = match tree.op() {
                Some(Op::Field(field)) => (field, true),
                Some(Op::FieldOf(field)) => (field, false),
                _ => continue,
            };
            let Owner::Class(class) = package[field].owner else { continue };
            if &package[package[class].package] == LIBRARY || is_own && is_of_sheet {
                continue;
            }
            self.read_anywhere.insert(field);
            let is_default = !is_own && matches!(Tree(&tree.0[1..]).op(), Some(Op::DefaultsOf));
            if is_default && !self.with_shared_defaults.contains(&class) {
                self.with_shared_defaults.push(class);
            }
        }
    }

    fn effect_of(&mut self, code: &StoryCode<'_>, tree: Tree<'_>) -> Effect {
        let package = code.package;
        let target = match tree.inputs().next().and_then(Tree::op) {
            Some(Op::Field(field)) => Some(field),
            _ => None,
        };
        let is_assignment = matches!(tree.op(), Some(Op::Let));
        // `Coins += 2` matters only if `Coins` does.
        let updates = tree.callee().is_some_and(|id| {
            package[id].kind != FunctionKind::Plain && package[id].parameters.first().is_some_and(|it| it.is_out())
        });
        let skipped = if target.is_some() && (is_assignment || updates) { 2 } else { 0 };
        let unread = only_shown(code, tree);
        let mut effect = Effect::default();
        for instruction in tree.0[skipped..].iter().filter(|it| !unread.contains(&it.offset)) {
            if let Operation::Op(Op::Field(field)) = instruction.operation {
                effect.reads.push(self.bit_of(field));
            }
        }
        effect.overwrites = target.filter(|_| is_assignment).map(|field| self.bit_of(field));
        effect
    }

    fn bit_of(&mut self, field: FieldId) -> usize {
        let next = self.bits.len();
        *self.bits.entry(field).or_insert(next)
    }

    /// What is live at the row, or `None` if all must be taken to be.
    pub fn at(&self, place: &str) -> Option<&Bits> {
        self.live.get(place)
    }

    /// `None` if no code reads the variable.
    pub fn relevance(&self, field: FieldId) -> Option<Relevance> {
        if self.read_anywhere.contains(&field) {
            return Some(Relevance::default());
        }
        Some(Relevance { bit: Some(*self.bits.get(&field)?), ceiling: self.ceilings.get(&field).copied() })
    }
}

/// The offsets of the variables that a line or a choice is joined from. A value that is only shown leads nowhere else.
pub fn only_shown(code: &StoryCode<'_>, statement: Tree<'_>) -> HashSet<u32> {
    let wordings = statement.calls().filter(|&call| matches!(code.library_call(call), Some("Word" | "WordChoice")));
    let mut pending = Vec::from_iter(wordings.flat_map(Tree::arguments));
    let mut shown = HashSet::new();
    while let Some(tree) = pending.pop() {
        let joins = tree.callee().is_some_and(|id| &code.package[code.package[id].name] == "$");
        match tree.op() {
            Some(Op::Field(_)) => _ = shown.insert(tree.0[0].offset),
            Some(Op::Convert(_) | Op::Format) => pending.extend(tree.inputs()),
            _ if joins => pending.extend(tree.arguments()),
            _ => {}
        }
    }
    shown
}

/// Gives each statement its successors, and adds one last effect through which calls return. It fails on a jump whose
/// target is worked out as the story runs.
fn link(code: &StoryCode<'_>, effects: &mut Vec<Effect>) -> Option<()> {
    let package = code.package;
    let mut offsets = HashMap::new();
    let mut labels = HashMap::<(String, String), Vec<usize>>::new();
    for (index, (function, tree)) in code.statements().enumerate() {
        offsets.insert((function, tree.0[0].offset), index);
        if let Some(Op::Label(name)) = tree.op() {
            labels
                .entry((code.state_name(function).to_lowercase(), package[name].to_lowercase()))
                .or_default()
                .push(index);
        }
    }
    let labelled = |state: &str, label: &str| labels.get(&(state.to_lowercase(), label.to_lowercase())).cloned();
    let returning = effects.len();
    effects.push(Effect::default());
    for (index, (function, tree)) in code.statements().enumerate() {
        let next = code.statement_after(index);
        let mut arguments = tree.arguments();
        let name = tree.callee().map(|id| &package[package[id].name]);
        let (mut successors, goes_on) = match (tree.op(), code.library_call(tree)) {
            (Some(Op::Stop | Op::Return), _) => (Vec::new(), false),
            (Some(Op::GotoLabel), _) => (labelled(code.state_name(function), tree.inputs().next()?.text()?)?, false),
            (Some(op), _) if let Some(target) = op.target() => {
                (Vec::from_iter(offsets.get(&(function, target.0)).copied()), !matches!(op, Op::Jump(_)))
            }
            (_, Some(call @ ("Jump" | "Call"))) => {
                effects[returning].successors.extend(next.filter(|_| call == "Call"));
                (labelled(arguments.nth(1)?.text()?, arguments.next()?.text()?)?, false)
            }
            (_, Some("Leave")) => (vec![returning], true),
            _ if name == Some("GotoState") => {
                let state = arguments.next()?.text()?;
                let label = arguments.next().filter(|it| !matches!(it.op(), Some(Op::Omitted)));
                (labelled(state, label.map_or(Some("Begin"), Tree::text)?)?, false)
            }
            _ if name.is_some_and(|name| STATE_CHANGES.contains(&name)) => return None,
            _ => (Vec::new(), true),
        };
        successors.extend(next.filter(|_| goes_on));
        effects[index].successors = successors;
    }
    Some(())
}

/// What is live before each statement.
fn solve(effects: &[Effect]) -> Vec<Bits> {
    let mut predecessors = vec![Vec::new(); effects.len()];
    for (index, effect) in effects.iter().enumerate() {
        for &successor in &effect.successors {
            predecessors[successor].push(index);
        }
    }
    let mut live = vec![Bits::default(); effects.len()];
    let mut is_pending = vec![true; effects.len()];
    // Passes from the bottom up settle all but the jumps that lead back.
    while is_pending.contains(&true) {
        for (index, effect) in effects.iter().enumerate().rev() {
            if !std::mem::take(&mut is_pending[index]) {
                continue;
            }
            let mut bits = Bits::default();
            for &successor in &effect.successors {
                bits.add(&live[successor]);
            }
            if let Some(bit) = effect.overwrites.filter(|&bit| bits.has(bit)) {
                bits.0[bit / 64] &= !(1 << (bit % 64));
            }
            for &bit in &effect.reads {
                bits.0.resize(bits.0.len().max(bit / 64 + 1), 0);
                bits.0[bit / 64] |= 1 << (bit % 64);
            }
            if bits != live[index] {
                live[index] = bits;
                for &predecessor in &predecessors[index] {
                    is_pending[predecessor] = true;
                }
            }
        }
    }
    live
}

impl Bits {
    pub fn has(&self, bit: usize) -> bool {
        self.0.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 != 0)
    }

    fn add(&mut self, other: &Bits) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }
}
