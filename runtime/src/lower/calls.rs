//! Calls. The arguments are evaluated straight into the callee's frame, which starts above the caller's temporaries.

use super::Lowering;
use super::builder::at_offset;
use super::loans::Loan;
use super::out_copies::OutCopies;
use crate::bytecode::Op;
use crate::code::{Inst, Link, OMITTED, PointerKind, Reg, Shared};
use crate::package::{Base, FunctionFlags, FunctionId, NameId, PackageTables, Parameter};
use crate::schema::{FRAME_HEADER_WORDS, REFERENCE_WORDS};
use crate::verify::Node;

/// The function that this node calls, as the caller declares it.
pub(crate) fn callee_of(package: &PackageTables, node: &Node) -> Option<FunctionId> {
    use Op::*;
    let delegate = match node.op()? {
        Call(id, _) | CallOn(id, _) | CallVirtual(id, _) | CallVirtualOn(id, _) | CallGlobal(id, _) => return Some(id),
        CallDelegate(_) => node.inputs[0].value_type(),
        CallDelegateOn(variable, _) => package[variable].ty,
        _ => return None,
    };
    if let Base::Delegate(signature) = delegate.base { Some(signature) } else { None }
}

impl Lowering<'_> {
    /// Whether this node itself may run script code or a native.
    pub(super) fn runs_script(&self, node: &Node) -> bool {
        use Op::*;
        match node.op() {
            None => self.inputs.pool.runs_handler(node),
            Some(Call(..)) => self.intrinsic_of(node).is_none(),
            Some(CallOn(..) | CallVirtual(..) | CallVirtualOn(..) | CallGlobal(..)) => true,
            op => matches!(op, Some(CallDelegate(_) | CallDelegateOn(..) | Sort)),
        }
    }

    /// The function that this node calls, whatever the object's class and state.
    pub(super) fn direct_callee(&self, node: &Node) -> Option<FunctionId> {
        match node.op()? {
            Op::Call(id, _) | Op::CallOn(id, _) => Some(id),
            Op::CallVirtual(id, _) | Op::CallVirtualOn(id, _) | Op::CallGlobal(id, _) => {
                (!self.schema.selectors.is_overridden(id)).then_some(id)
            }
            _ => None,
        }
    }

    pub(super) fn call(&mut self, node: &Node, result: Reg) {
        match self.out_copies(node, None) {
            Some(copies) => self.call_with_copies(node, copies, result),
            None => self.emit_call(node, result, None),
        }
    }

    /// With `copies`, it leaves them to be stored back, and a call on `None` jumps to their label.
    pub(super) fn emit_call(&mut self, node: &Node, result: Reg, copies: Option<&mut OutCopies>) {
        let op = node.op().expect("the node is a call");
        let (receiver, arguments) = match op {
            Op::Call(..) | Op::CallVirtual(..) | Op::CallGlobal(..) => (None, &node.inputs[..]),
            _ => (node.inputs.first(), &node.inputs[1..]),
        };
        let function = callee_of(self.package, node).expect("the node is a call");
        let direct = self.direct_callee(node);
        let body = direct.filter(|_| copies.is_none()).and_then(|function| self.inlinable_call(function, arguments));
        let locals_change = arguments.iter().any(|it| it.writes_locals) || body.is_some() && node.writes_locals;
        let mut object = receiver.map_or(self.this, |receiver| self.stable(receiver, locals_change));
        let mut may_be_none = object != self.this && receiver.is_some_and(|receiver| !is_never_none(receiver));
        let name = receiver.map_or(NameId::NONE, |receiver| self.name_of(receiver));
        let skip = self.code.label();
        let done = self.code.label();
        let mut loans = self.may_lend(function, arguments).then(Vec::new);
        if may_be_none && (body.is_some() || copies.is_some() || loans.is_some()) {
            let jump = copies.as_ref().map_or(done, |copies| copies.on_none);
            let site = self.code.emit(Inst::CheckObject { object, result, jump });
            (site.object_name, site.ty) = (name, node.ty);
            may_be_none = false;
        }
        if let Some(statements) = body {
            self.inline((function, &statements), node, object, arguments, result);
            self.code.bind(done);
            return;
        }
        if let Op::CallDelegateOn(variable, _) = op {
            let ty = self.package[variable].ty;
            let offset = self.schema.layouts.offset(variable);
            let delegate = self.code.temporary(ty);
            self.code.emit(Inst::BindDelegate { to: delegate, object, offset, fallback: function });
            object = self.code.hold_pending(delegate, ty, node.offset);
        }

        // A call on None skips its arguments. Where nobody could tell, the call's own check is enough.
        let shows = |it: &Node| !it.is_omitted() && self.fold(it).is_none() && self.frame_register(it).is_none();
        let skips = may_be_none && arguments.iter().any(shows);
        if skips {
            self.code.emit(Inst::JumpIfNull { a: object, jump: skip });
        }
        let is_delegate = matches!(op, Op::CallDelegate(_) | Op::CallDelegateOn(..));
        let steady = self.steady_argument(node, arguments);
        let (window, top) = self.arguments(function, arguments, is_delegate, steady, (copies, loans.as_mut()));
        if skips {
            self.code.bind(skip);
        }

        let link = Link { result, window };
        let slot = self.schema.selectors.slot(function).filter(|_| direct.is_none());
        let site = self.code.emit(match (op, slot) {
            _ if is_delegate => Inst::CallDelegate { delegate: object, link },
            (_, None) => Inst::Call { object, link, entry: Shared::new(self.inputs.image.entry(function)) },
            (Op::CallGlobal(..), Some(slot)) => Inst::CallGlobal { object, link, slot },
            (_, Some(slot)) => Inst::CallVirtual { object, link, slot },
        });
        (site.object_name, site.ty, site.top, site.callee) = (name, node.ty, top, Some(function));
        site.pointer = if may_be_none { PointerKind::Object } else { PointerKind::Sure };
        if self.package[function].is(FunctionFlags::LATENT) {
            self.code.wait(Some((function, link)));
            self.gate();
        }
        if let Some(loans) = loans {
            self.end_loans(loans);
            self.code.bind(done);
        }
    }

    /// Fills the callee's frame, and returns where that starts and where its arguments end.
    fn arguments(
        &mut self,
        function: FunctionId,
        arguments: &[Node],
        is_delegate: bool,
        steady: Option<usize>,
        (mut copies, mut loans): (Option<&mut OutCopies>, Option<&mut Vec<Loan>>),
    ) -> (Reg, Reg) {
        let parameters = &self.package[function].parameters;
        let pairs = || parameters.iter().zip(arguments).enumerate();
        // What an `out` argument or a loan needs during the call must lie below the callee's frame, so those go first.
        let needs_room = |&(at, (parameter, argument)): &(usize, (&Parameter, &Node))| {
            parameter.is_out() && !(self.refers_directly(argument) && self.can_refer(argument, parameter))
                || copies.as_ref().is_some_and(|copies| copies.has(at))
                || loans.is_some() && self.is_lendable(parameter, argument)
        };
        let early_count = pairs().rfind(needs_room).map_or(0, |(at, _)| at + 1);
        let early: Vec<Reg> = pairs()
            .take(early_count)
            .map(|(at, (parameter, argument))| match (&mut copies, &mut loans) {
                (Some(copies), _) if copies.has(at) => self.copy_in(parameter, argument, copies),
                (_, Some(loans)) if self.is_lendable(parameter, argument) => self.lend(argument, loans),
                _ => self.argument(parameter, argument, steady == Some(at)),
            })
            .collect();

        let outside = self.code.scope();
        let window = self.code.reserve(FRAME_HEADER_WORDS);
        let mut references = Vec::new();
        for (at, (parameter, argument)) in pairs() {
            let start = self.code.next_index();
            match early.get(at) {
                Some(&ready) => {
                    let words = self.schema.layouts.parameter_words(parameter);
                    let register = self.code.reserve(words);
                    self.code.copy(register, ready, (!parameter.is_out()).then_some(parameter.ty));
                    self.code.rerun(start..self.code.next_index());
                }
                None => drop(self.argument(parameter, argument, false)),
            }
            references.extend(parameter.is_out().then(|| start..self.code.next_index()));
        }
        if is_delegate || self.schema.selectors.may_have_optional(function) {
            let omitted = pairs().filter(|(_, (_, argument))| argument.is_omitted()).map(|(at, _)| 1 << at).sum();
            let mask = at_offset(window, OMITTED.into());
            self.code.set(mask, &[omitted]);
            if self.function.is(FunctionFlags::FORWARDS) {
                self.forward_omissions(mask, arguments);
            }
        }
        self.probe();
        let top = self.code.top() as Reg;
        // From here the arguments are the callee's, and its own sites list them.
        self.code.restore(outside);
        for instructions in references {
            self.code.rerun(instructions);
        }
        (window, top)
    }

    /// Marks as left out each argument that is a parameter which was left out itself.
    fn forward_omissions(&mut self, mask: Reg, arguments: &[Node]) {
        let scope = self.code.scope();
        let bit = self.code.reserve(1);
        for (at, argument) in arguments.iter().enumerate() {
            if let Some(Op::Local(own)) = argument.op()
                && self.function.parameters.get(own.0 as usize).is_some_and(Parameter::is_optional)
            {
                let given = self.code.label();
                self.code.emit(Inst::AndK { to: bit, a: OMITTED, k: 1 << own.0 });
                self.code.emit(Inst::JumpIfEqualK { a: bit, k: 0, jump: given });
                self.code.emit(Inst::AddK { to: mask, a: mask, k: 1 << at });
                self.code.bind(given);
            }
        }
        self.code.restore(scope);
    }

    pub(super) fn can_refer(&self, argument: &Node, parameter: &Parameter) -> bool {
        argument.ty.is_some_and(|ty| self.schema.refers_as(ty, parameter.ty))
    }

    /// Evaluates an argument into the next free registers.
    fn argument(&mut self, parameter: &Parameter, argument: &Node, is_steady: bool) -> Reg {
        if !parameter.is_out() {
            return self.argument_copy(parameter, argument);
        }
        let reference = self.code.reserve(REFERENCE_WORDS);
        if self.can_refer(argument, parameter) {
            self.refer(argument, reference, is_steady);
        } else {
            let copy = self.argument_copy(parameter, argument);
            self.refer_to_copy(reference, copy);
        }
        reference
    }

    pub(super) fn refer_to_copy(&mut self, reference: Reg, copy: Reg) {
        let start = self.code.next_index();
        self.code.emit(Inst::ReferToLocal { to: reference, local: copy });
        self.code.rerun(start..self.code.next_index());
    }

    pub(super) fn argument_copy(&mut self, parameter: &Parameter, argument: &Node) -> Reg {
        if !argument.is_omitted() {
            return self.copy_of(argument);
        }
        let register = self.code.temporary(parameter.ty);
        self.code.zero(register, self.words(parameter.ty));
        self.code.hold_pending(register, parameter.ty, argument.offset)
    }
}

fn is_never_none(node: &Node) -> bool {
    node.op() == Some(Op::DefaultsOf) && matches!(node.inputs[0].op(), Some(Op::ClassObject(_)))
}
