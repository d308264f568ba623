//! Lowers a small function's body in place of a call of it.
//!
//! Only functions that end in natives are inlined, so no recursion is hidden from the limit on depth. Sites remember
//! the calls that they are in, so warnings have the stack that they would have had.

use super::calls::callee_of;
use super::places::{Place, written_variables};
use super::{Lowering, Storage};
use crate::bytecode::Op;
use crate::code::{Jump, Reg};
use crate::package::{Base, Function, FunctionFlags, FunctionId, Parameter, Shape};
use crate::schema::Traits;
use crate::verify::{Node, jump_target, verify_function};
use std::mem::replace;

/// The most bytecode that one call is replaced with, counting the calls inside it. That is about eight statements.
const MAX_BYTES: usize = 220;
const MAX_VARIABLE_WORDS: u32 = 48;
/// A function grows by at most this, so inlining never takes its frame over the limit.
const MAX_CALLER_WORDS: u32 = 16 << 10;
/// Code that waits and is longer than this is a story. Its statements run once, and inlining would triple its size.
const MAX_WAITING_CALLER_BYTES: usize = 32 << 10;

/// The call whose function is being lowered.
#[derive(Clone, Copy)]
pub(super) struct Inlining {
    pub result: Reg,
    pub done: Jump,
    pub omitted: u32,
}

impl<'a> Lowering<'a> {
    /// The function's statements, if this call can be replaced with them.
    pub(super) fn inlinable_call(&self, id: FunctionId, arguments: &[Node]) -> Option<Vec<Node>> {
        if self.may_suspend && self.package[self.id].body.code.len() > MAX_WAITING_CALLER_BYTES {
            return None;
        }
        let statements = self.inlinable(id, &mut { MAX_BYTES }).filter(|_| self.code.top() < MAX_CALLER_WORDS)?;
        // Inlined code knows beforehand which arguments are left out. A debugger needs a frame for each call.
        if self.function.is(FunctionFlags::FORWARDS) || self.inputs.image.flavor.debugged {
            return None;
        }
        let mut pairs = self.package[id].parameters.iter().zip(arguments);
        let has_plain_places =
            pairs.all(|(parameter, argument)| !parameter.is_out() || self.can_alias(parameter, argument));
        // What a save holds must not depend on inlining, and spent fuel cannot pause an inlined loop.
        let mut waits =
            |node: &Node| callee_of(self.package, node).is_some_and(|id| self.package[id].is(FunctionFlags::LATENT));
        let suits_caller = !self.may_suspend
            || !arguments.iter().any(|argument| argument.any(&mut waits))
                && !statements.iter().any(|it| jump_target(it).is_some_and(|target| target <= it.offset));
        (has_plain_places && suits_caller).then_some(statements)
    }

    fn inlinable(&self, id: FunctionId, bytes_left: &mut usize) -> Option<Vec<Node>> {
        let function = &self.package[id];
        *bytes_left = bytes_left.checked_sub(function.body.code.len())?;
        let types = function.parameters.iter().map(|it| it.ty).chain(function.body.locals.iter().map(|it| it.ty));
        let is_small = types.fold(0u32, |sum, ty| sum.saturating_add(self.words(ty))) <= MAX_VARIABLE_WORDS;
        let needs_frame =
            FunctionFlags::NATIVE | FunctionFlags::LATENT | FunctionFlags::SINGULAR | FunctionFlags::FORWARDS;
        let is_special =
            function.flags.intersects(needs_frame) || self.inputs.image.rules.is_probe(function) || self.is_routed(id);
        let statements = (is_small && !is_special).then(|| verify_function(self.schema, id).ok())??;
        let mut stays_a_call = |node: &Node| {
            self.runs_script(node)
                && self.direct_callee(node).is_none_or(|callee| {
                    !self.package[callee].is(FunctionFlags::NATIVE) && self.inlinable(callee, bytes_left).is_none()
                })
        };
        (!statements.iter().any(|statement| statement.any(&mut stays_a_call))).then_some(statements)
    }

    /// Whether using the place at each mention does what a reference to it would. One that can warn on the way does not.
    fn can_alias(&self, parameter: &Parameter, argument: &Node) -> bool {
        let mut node = argument;
        loop {
            node = match node.op() {
                Some(Op::Local(_) | Op::Field(_)) => return self.can_refer(argument, parameter),
                Some(Op::Member(_)) => &node.inputs[0],
                Some(Op::Element) if node.inputs[0].value_type().shape == Shape::Dynamic => &node.inputs[0],
                _ => return false,
            }
        }
    }

    /// `this` holds an object that is not `None`.
    pub(super) fn inline(
        &mut self,
        (id, statements): (FunctionId, &[Node]),
        call: &Node,
        this: Reg,
        arguments: &[Node],
        result: Reg,
    ) {
        let function: &'a Function = &self.package[id];
        let is_written = written_variables(self.package, function, statements);
        let (mut variables, mut loans) = (Vec::new(), Vec::new());
        for ((parameter, argument), is_written) in function.parameters.iter().zip(arguments).zip(is_written) {
            let is_at_hand = !call.writes_locals && self.frame_register(argument).is_some();
            variables.push(if !is_written && !is_at_hand && self.is_lendable(parameter, argument) {
                Storage::at(self.lend(argument, &mut loans))
            } else {
                self.inlined_parameter(parameter, argument, is_written, call.writes_locals)
            });
        }
        let omitted = (0..).zip(arguments).filter(|(_, argument)| argument.is_omitted()).map(|(at, _)| 1 << at).sum();
        let done = self.code.label();
        self.probe();

        let outer_call = self.code.enter_inlined(id, this);
        let outer = (
            replace(&mut self.function, function),
            replace(&mut self.variables, variables),
            replace(&mut self.this, this),
        );
        let outer_inlining = self.inlining.replace(Inlining { result, done, omitted });
        let outer_counters = replace(&mut self.counters, self.inputs.counters.get(&id));
        self.return_if_proxy(id);
        self.count_call();
        self.inlined_locals(statements);
        self.statements(statements);
        self.code.bind(done);
        self.probe();
        (self.function, self.variables, self.this) = outer;
        self.inlining = outer_inlining;
        self.counters = outer_counters;
        self.code.leave_inlined(outer_call);
        self.end_loans(loans);
    }

    /// An argument that the function only reads is used where it is, so an array is not even marked as shared.
    fn inlined_parameter(
        &mut self,
        parameter: &Parameter,
        argument: &Node,
        is_written: bool,
        locals_change: bool,
    ) -> Storage {
        if parameter.is_out() {
            return Storage::Alias(Place::without_names(self.place(argument, true)));
        }
        let is_scalar =
            parameter.ty.single().is_some_and(|base| !matches!(base, Base::Struct(_))) && self.words(parameter.ty) == 1;
        let constant = if argument.is_omitted() { Some(0) } else { self.fold(argument) };
        match constant.filter(|_| is_scalar && !is_written) {
            Some(word) => Storage::Constant(word),
            None if is_written || argument.is_omitted() => Storage::at(self.argument_copy(parameter, argument)),
            None => Storage::at(self.stable(argument, locals_change)),
        }
    }

    fn inlined_locals(&mut self, statements: &[Node]) {
        for local in &self.function.body.locals {
            let register = self.code.temporary(local.ty);
            if self.has(local.ty, Traits::POINTERS) || !is_set_first(self.variables.len(), statements) {
                self.code.zero(register, self.words(local.ty));
                self.initialize(register, local.ty);
            }
            self.code.hold(register, local.ty);
            self.variables.push(Storage::at(register));
        }
    }
}

/// Whether the function assigns all of the variable before it can read it.
fn is_set_first(variable: usize, statements: &[Node]) -> bool {
    let mut is_it = |node: &Node| matches!(node.op(), Some(Op::Local(found)) if found.0 as usize == variable);
    let first = statements.iter().find(|statement| jump_target(statement).is_some() || statement.any(&mut is_it));
    first
        .is_some_and(|first| first.op() == Some(Op::Let) && is_it(&first.inputs[0]) && !first.inputs[1].any(&mut is_it))
}
