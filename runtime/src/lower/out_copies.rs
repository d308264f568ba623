//! `out` arguments in UE1 and UE2: the function gets a copy, which is stored back when it returns.
//!
//! Nothing else can reach a local or a parameter during a call. So one that is not passed twice needs no copy, and is
//! passed as a reference.

use super::calls::callee_of;
use super::places::{Place, Use};
use super::references::way_to;
use super::{Lowering, Storage};
use crate::bytecode::{Op, Variable};
use crate::code::{Inst, Jump, Miss, Reg, is_writable};
use crate::package::{FunctionFlags, Parameter};
use crate::schema::REFERENCE_WORDS;
use crate::verify::Node;
use std::mem::replace;

/// The copies of one call.
pub(super) struct OutCopies {
    /// A bit for each argument that is copied.
    arguments: u32,
    made: Vec<(Place, Reg)>,
    /// Where a call on `None` goes on. It has evaluated no argument.
    pub on_none: Jump,
}

impl OutCopies {
    pub fn has(&self, argument: usize) -> bool {
        self.arguments >> argument & 1 != 0
    }
}

fn is_variable(node: &Node, variable: Variable) -> bool {
    node.op() == Some(Op::Local(variable))
}

impl Lowering<'_> {
    /// `None` unless the node is a call that needs a copy. `target` is the place that its result is assigned to.
    pub(super) fn out_copies(&mut self, call: &Node, target: Option<&Node>) -> Option<OutCopies> {
        let callee = &self.package[callee_of(self.package, call)?];
        // Natives take references in every engine, and no engine has latent functions in script.
        if !self.package.conventions.copies_out_arguments()
            || callee.flags.intersects(FunctionFlags::NATIVE | FunctionFlags::LATENT)
        {
            return None;
        }
        let parameters = &callee.parameters;
        let arguments = &call.inputs[call.inputs.len() - parameters.len()..];
        let is_shared = |at: usize, variable: Variable| {
            let is_in_it = |place: &Node| is_variable(way_to(place).1, variable);
            let changes_it = |later: &Node| later.writes_locals && later.any(&mut |node| is_variable(node, variable));
            (0..arguments.len()).any(|other| other != at && parameters[other].is_out() && is_in_it(&arguments[other]))
                || arguments[at + 1..].iter().any(changes_it)
                || target.is_some_and(is_in_it)
        };
        let needs_copy = |&at: &usize| {
            is_writable(&parameters[at])
                && !arguments[at].is_omitted()
                && self.private_variable(&arguments[at]).is_none_or(|variable| is_shared(at, variable))
        };
        let arguments: u32 = (0..arguments.len()).filter(needs_copy).map(|at| 1 << at).sum();
        (arguments != 0).then(|| OutCopies { arguments, made: Vec::new(), on_none: self.code.label() })
    }

    /// The variable that the place is a fixed part of, if only this function can reach it.
    fn private_variable(&self, place: &Node) -> Option<Variable> {
        let (dynamic_arrays, root) = way_to(place);
        let Op::Local(variable) = root.op()? else { return None };
        let is_reference = self.may_suspend && matches!(self.variables[variable.0 as usize], Storage::Reference(_));
        (dynamic_arrays.is_empty() && !is_reference).then_some(variable)
    }

    /// Gives the register of the reference to the copy.
    pub(super) fn copy_in(&mut self, parameter: &Parameter, argument: &Node, copies: &mut OutCopies) -> Reg {
        let reference = self.code.reserve(REFERENCE_WORDS);
        let mut place = self.place(argument, true);
        // Of a struct that extends the parameter's, only that part is passed.
        place.ty = parameter.ty;
        let copy = self.code.temporary(place.ty);
        let location = self.locate(&place, Use::Read);
        self.load(location, copy, place.ty);
        self.code.hold_pending(copy, place.ty, argument.offset);
        self.refer_to_copy(reference, copy);
        copies.made.push((place, copy));
        reference
    }

    /// The last argument goes first. One that led nowhere has warned when it was read.
    fn copy_back(&mut self, copies: &OutCopies) {
        let miss = replace(&mut self.code.miss, Miss::Quiet);
        for (place, copy) in copies.made.iter().rev() {
            self.store_in(place, *copy);
        }
        self.code.miss = miss;
    }

    pub(super) fn call_with_copies(&mut self, call: &Node, mut copies: OutCopies, to: Reg) {
        let result = self.code.reserve(call.ty.map_or(0, |ty| self.words(ty)));
        self.emit_call(call, result, Some(&mut copies));
        if let Some(ty) = call.ty {
            self.code.hold(result, ty);
        }
        self.copy_back(&copies);
        self.code.bind(copies.on_none);
        if let Some(ty) = call.ty {
            self.code.copy(to, result, ty);
        }
    }

    /// The engine has the function put its result straight into the target, so in `X = F(X)` the copy overwrites it.
    pub(super) fn assign_with_copies(&mut self, target: &Node, call: &Node, mut copies: OutCopies) {
        let place = self.place(target, true);
        let result = self.code.temporary(place.ty);
        let outside = self.code.scope();
        let done = self.code.label();
        self.code.offset = call.offset;
        self.emit_call(call, result, Some(&mut copies));
        self.code.hold(result, place.ty);
        self.store_in(&place, result);
        self.copy_back(&copies);
        self.code.emit(Inst::Jump { jump: done });

        self.code.restore(outside);
        self.code.bind(copies.on_none);
        self.code.zero(result, self.words(place.ty));
        self.store_in(&place, result);
        self.code.bind(done);
    }
}
