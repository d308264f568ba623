//! A function as a list of fingerprints, from which a save describes a place without naming an offset.

use super::Fingerprint;
use super::fingerprint::sketch;
use crate::bytecode::{Instruction, Op, Operation, decode, decode_tree, tree_length};
use crate::package::{Function, FunctionFlags, FunctionId, NameId, PackageTables};
use crate::scalar::Scalar;
use crate::wire::{Wire, wire_struct};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// How many statements on each side of a place a save remembers.
pub(super) const NEIGHBOURS: usize = 48;
/// How many labels above a place a save remembers, in case the nearest are gone too.
const LABELS: usize = 8;
/// A constant argument for a parameter of this name identifies its call, wherever that moves in the function.
const ID_PARAMETER: &str = "PlaceId";

/// The list starts and ends with these, so that "first in the function" is matched like any other neighbour.
const START: Fingerprint = Fingerprint(1);
const END: Fingerprint = Fingerprint(3);

impl Fingerprint {
    /// The last bit marks the statements that a reader counts by: those that wait, labels, and both ends.
    pub(super) fn is_landmark(self) -> bool {
        self.0 & 1 != 0
    }
}

/// A place of suspension, as a save holds it.
#[derive(Debug)]
pub(crate) struct Bookmark {
    /// The whole function. While that is the same, `statement` is all it takes.
    pub(super) body: Fingerprint,
    pub(super) statement: u32,
    pub(super) own: Fingerprint,
    pub(super) is_unique: bool,
    pub(super) sketch: Vec<Fingerprint>,
    /// `None` where state code was interrupted before the statement.
    pub(super) callee: Option<String>,
    /// How many calls of the same function come before it in the statement.
    pub(super) ordinal: u32,
    pub(super) id: Option<String>,
    /// These three are nearest first.
    pub(super) above: Vec<Fingerprint>,
    pub(super) below: Vec<Fingerprint>,
    pub labels: Vec<String>,
    pub(super) anchor_above: Anchor,
    pub(super) anchor_below: Anchor,
}
wire_struct!(Bookmark {
    body,
    statement,
    own,
    is_unique,
    sketch,
    callee,
    ordinal,
    id,
    above,
    below,
    labels,
    anchor_above,
    anchor_below
});

/// The nearest statement that is like no other, however far. It tells apart the lines of a long repetition.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub fingerprint: Fingerprint,
    pub distance: u32,
}
wire_struct!(Anchor { fingerprint, distance });

/// A place in this build's bytecode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stop {
    pub offset: u32,
    /// Otherwise it is before the statement at that offset.
    pub is_call: bool,
}

#[derive(Debug)]
pub(super) struct LatentCall {
    pub offset: u32,
    pub statement: usize,
    pub callee: NameId,
    pub id: Option<String>,
}

/// A local that the compiler added, such as the subject of a `switch` or the cursor of a `foreach`.
#[derive(Debug)]
struct Hidden {
    /// The statement that sets it.
    purpose: Fingerprint,
    live: RangeInclusive<usize>,
}

#[derive(Debug)]
pub(crate) struct Outline {
    function: FunctionId,
    pub(super) body: Fingerprint,
    pub(super) statements: Vec<Fingerprint>,
    pub(super) offsets: Vec<u32>,
    positions: FxHashMap<Fingerprint, Vec<usize>>,
    /// The statements that are like no other.
    unique: Vec<usize>,
    pub(super) calls: Vec<LatentCall>,
    labels: Vec<(usize, NameId)>,
    hidden: FxHashMap<usize, Hidden>,
    /// The statements that use each of the other variables.
    uses: FxHashMap<usize, Vec<usize>>,
}

impl Outline {
    /// The function is verified.
    pub fn new(package: &PackageTables, function: FunctionId) -> Outline {
        let body = &package[function].body;
        let mut outline = Outline {
            function,
            body: START,
            statements: vec![START],
            offsets: vec![0],
            positions: FxHashMap::default(),
            unique: Vec::new(),
            calls: Vec::new(),
            labels: Vec::new(),
            hidden: FxHashMap::default(),
            uses: FxHashMap::default(),
        };
        let instructions = decode(body, &package.kinds).expect("loading decoded it");
        let mut rest = &instructions[..];
        let mut jumps = Vec::new();
        let mut loops = Vec::new();
        while let Some(tree) = rest.split_off(..tree_length(rest)).filter(|tree| !tree.is_empty()) {
            if let Operation::Op(op) = tree[0].operation
                && let Some(target) = op.target()
            {
                jumps.push(target);
                if target.0 < tree[0].offset {
                    loops.push((outline.statement_at(target.0), outline.statements.len()));
                }
            }
            outline.add(package, tree);
        }
        outline.keep_hidden_through(loops);
        outline.statements.push(END);
        outline.offsets.push(body.code.len() as u32);

        let mut whole = Vec::new();
        outline.statements.put(&mut whole);
        for target in &jumps {
            (outline.statement_at(target.0) as u32).put(&mut whole);
        }
        outline.body = Fingerprint::of_bytes(&whole);
        for (index, &fingerprint) in outline.statements.iter().enumerate() {
            outline.positions.entry(fingerprint).or_default().push(index);
        }
        let is_unique = |&at: &usize| outline.positions(outline.statements[at]).len() == 1;
        outline.unique = (0..outline.statements.len()).filter(is_unique).collect();
        outline
    }

    fn add(&mut self, package: &PackageTables, tree: &[Instruction]) {
        let function = &package[self.function];
        let statement = self.statements.len();
        let fingerprint = Fingerprint::of_tree(package, function, tree);
        let mut is_landmark = false;
        for (index, instruction) in tree.iter().enumerate() {
            let Operation::Op(op) = instruction.operation else { continue };
            if let Op::Label(name) = op {
                self.labels.push((statement, name));
                is_landmark = true;
            }
            if let Some(callee) = callee(package, &tree[index..]) {
                let id = place_id(package, callee, &tree[index..]);
                self.calls.push(LatentCall { offset: instruction.offset, statement, callee: callee.name, id });
                is_landmark = true;
            }
            if let Op::Local(variable) = op
                && function.variable(variable.0 as usize).is_some_and(|(name, _)| name == NameId::NONE)
            {
                let first = Hidden { purpose: fingerprint, live: statement..=statement };
                let hidden = self.hidden.entry(variable.0 as usize).or_insert(first);
                hidden.live = *hidden.live.start()..=statement;
            } else if let Op::Local(variable) = op {
                self.uses.entry(variable.0 as usize).or_default().push(statement);
            }
        }
        self.statements.push(Fingerprint(fingerprint.0 & !1 | u32::from(is_landmark)));
        self.offsets.push(tree[0].offset);
    }

    /// What a loop uses from before it is needed in all of it. Each is given by its first statement and its last.
    fn keep_hidden_through(&mut self, mut loops: Vec<(usize, usize)>) {
        loops.sort_unstable();
        for Hidden { live, .. } in self.hidden.values_mut() {
            let later = &loops[loops.partition_point(|(first, _)| first <= live.start())..];
            let ends = later.iter().take_while(|(first, _)| first <= live.end()).map(|&(_, last)| last);
            *live = *live.start()..=ends.fold(*live.end(), usize::max);
        }
    }

    fn statement_at(&self, offset: u32) -> usize {
        self.offsets[1..].partition_point(|&start| start <= offset)
    }

    pub(super) fn positions(&self, fingerprint: Fingerprint) -> &[usize] {
        self.positions.get(&fingerprint).map_or(&[], Vec::as_slice)
    }

    pub(super) fn calls_in(&self, statement: usize) -> &[LatentCall] {
        let start = self.calls.partition_point(|call| call.statement < statement);
        &self.calls[start..self.calls.partition_point(|call| call.statement <= statement)]
    }

    fn tree(&self, package: &PackageTables, offset: u32) -> Vec<Instruction> {
        decode_tree(&package[self.function].body, &package.kinds, offset).expect("loading decoded it")
    }

    pub(super) fn sketch(&self, package: &PackageTables, statement: usize) -> Vec<Fingerprint> {
        sketch(&self.tree(package, self.offsets[statement]))
    }

    /// What identifies the value of the expression at this offset.
    pub fn expression(&self, package: &PackageTables, offset: u32) -> Fingerprint {
        Fingerprint::of_tree(package, &package[self.function], &self.tree(package, offset))
    }

    /// What identifies a local with no name, if it is in use at this place.
    pub fn hidden_local(&self, variable: usize, at: Stop) -> Option<Fingerprint> {
        let hidden = self.hidden.get(&variable)?;
        let statement = self.statement_at(at.offset);
        (*hidden.live.start() < statement && statement <= *hidden.live.end()).then_some(hidden.purpose)
    }

    /// The last statement up to the offset that uses the variable.
    pub fn last_use(&self, variable: usize, offset: u32) -> Option<usize> {
        let statement = self.statement_at(offset);
        self.uses.get(&variable)?.iter().copied().rfind(|&it| it <= statement)
    }

    pub fn offset_of_label(&self, label: NameId) -> Option<u32> {
        self.labels.iter().find(|&&(_, name)| name == label).map(|&(statement, _)| self.offsets[statement])
    }

    pub fn describe(&self, package: &PackageTables, stop: Stop) -> Bookmark {
        let statement = self.statement_at(stop.offset);
        let above = self.statements[..statement].iter().rev();
        let below = self.statements[statement + 1..].iter();
        let anchor = |found: Option<&usize>| Anchor {
            fingerprint: found.map_or(START, |&at| self.statements[at]),
            distance: found.map_or(0, |at| at.abs_diff(statement) as u32),
        };
        let calls = self.calls_in(statement);
        let call = calls.iter().find(|call| stop.is_call && call.offset == stop.offset);
        let is_earlier =
            |other: &&LatentCall| call.is_some_and(|it| other.callee == it.callee && other.offset < it.offset);
        let labels = self.labels[..self.labels.partition_point(|&(at, _)| at <= statement)].iter().rev();
        Bookmark {
            body: self.body,
            statement: statement as u32,
            own: self.statements[statement],
            is_unique: self.positions(self.statements[statement]).len() == 1,
            sketch: self.sketch(package, statement),
            callee: call.map(|call| package[call.callee].to_owned()),
            ordinal: calls.iter().filter(is_earlier).count() as u32,
            id: call.and_then(|call| call.id.clone()),
            above: above.take(NEIGHBOURS).copied().collect(),
            below: below.take(NEIGHBOURS).copied().collect(),
            labels: labels.take(LABELS).map(|&(_, name)| package[name].to_owned()).collect(),
            anchor_above: anchor(self.unique[..self.unique.partition_point(|&at| at < statement)].last()),
            anchor_below: anchor(self.unique.get(self.unique.partition_point(|&at| at <= statement))),
        }
    }
}

/// The latent function that the tree's first instruction calls.
fn callee<'a>(package: &'a PackageTables, tree: &[Instruction]) -> Option<&'a Function> {
    let Operation::Op(op) = tree[0].operation else { return None };
    let id = match op {
        Op::Call(id, _) | Op::CallOn(id, _) | Op::CallVirtual(id, _) | Op::CallVirtualOn(id, _) => id,
        Op::CallGlobal(id, _) => id,
        _ => return None,
    };
    Some(&package[id]).filter(|callee| callee.is(FunctionFlags::LATENT))
}

fn place_id(package: &PackageTables, callee: &Function, call: &[Instruction]) -> Option<String> {
    let parameter = callee.parameters.iter().position(|it| package[it.name].eq_ignore_ascii_case(ID_PARAMETER))?;
    let receivers = call[0].operation.inputs() - callee.parameters.len();
    let argument = (0..receivers + parameter).fold(&call[1..], |rest, _| &rest[tree_length(rest)..]);
    match &argument[0].operation {
        Operation::Constant { payload, .. } if let [Scalar::String(id) | Scalar::Name(id)] = &payload[..] => {
            Some(id.to_ascii_lowercase()).filter(|id| !id.is_empty() && id != "none")
        }
        _ => None,
    }
}
