//! Calls. The arguments are evaluated straight into the callee's frame, which starts above the caller's temporaries.

use super::Lowering;
use super::builder::at_offset;
use crate::bytecode::Op;
use crate::code::{Callee, Inst, Link, OMITTED, Reg, Routine, THIS};
use crate::package::{Base, FunctionFlags, FunctionId, NameId, Parameter, Type};
use crate::schema::{FRAME_HEADER_WORDS, POINTER_WORDS, REFERENCE_WORDS};
use crate::verify::Node;

#[derive(Clone, Copy)]
enum Way {
    Direct,
    Slot(u32),
    /// The object and the entry are looked up before the arguments are evaluated.
    Resolved(Callee),
}

fn signature_of(ty: Type) -> FunctionId {
    match ty.base {
        Base::Delegate(signature) => signature,
        _ => unreachable!("the verifier requires a delegate"),
    }
}

impl Lowering<'_> {
    /// Whether this node itself may run script code or a native.
    pub(super) fn runs_script(&self, node: &Node) -> bool {
        use Op::*;
        match node.op() {
            Some(Call(..)) => self.inlined(node).is_none(),
            Some(CallOn(..) | CallVirtual(..) | CallVirtualOn(..) | CallGlobal(..)) => true,
            op => matches!(op, Some(CallDelegate(_) | CallDelegateOn(..) | Sort)),
        }
    }

    pub(super) fn call(&mut self, op: Op, node: &Node, result: Reg) {
        let (receiver, arguments) = match op {
            Op::Call(..) | Op::CallVirtual(..) | Op::CallGlobal(..) => (None, &node.inputs[..]),
            _ => (node.inputs.first(), &node.inputs[1..]),
        };
        let locals_change = arguments.iter().any(|argument| argument.writes_locals);
        let target = receiver.map_or(THIS, |receiver| self.stable(receiver, locals_change));
        let (function, way, object) = self.callee(op, node, target);

        // A call on None skips its arguments. Where nobody could tell, the call's own check is enough.
        let shows = |it: &Node| !it.is_omitted() && self.fold(it).is_none() && self.frame_register(it).is_none();
        let skip = (object != THIS && arguments.iter().any(shows)).then(|| self.code.label());
        if let Some(skip) = skip {
            self.code.emit(Inst::JumpIfNull(object, skip));
        }
        let is_delegate = matches!(op, Op::CallDelegate(_) | Op::CallDelegateOn(..));
        let waits_before = self.code.wait_count();
        let window = self.arguments(function, arguments, is_delegate);
        // No save holds an entry, so an argument that waits is followed by a second look.
        if let Way::Resolved(callee) = way
            && self.code.wait_count() > waits_before
        {
            self.code.routine(Routine::Resolve { to: object, callee });
        }
        skip.map(|skip| self.code.place(skip));

        let link = Link { result, window };
        let (name, words) =
            (receiver.map_or(NameId::NONE, |it| self.name_of(it)), node.ty.map_or(0, |ty| self.words(ty)));
        let site = self.code.emit(match way {
            Way::Direct => Inst::Call(object, link, self.inputs.image.entry(function)),
            Way::Slot(slot) => Inst::CallVirtual(object, link, slot),
            Way::Resolved(_) => Inst::CallResolved(object, link),
        });
        (site.object_name, site.result_words) = (name, words as u16);
        if self.package[function].is(FunctionFlags::LATENT) {
            self.code.wait(Some((function, link)));
        }
    }

    fn callee(&mut self, op: Op, node: &Node, target: Reg) -> (FunctionId, Way, Reg) {
        let (function, callee) = match op {
            Op::CallGlobal(function, _) => (function, Callee::Global(function)),
            Op::CallVirtual(function, _) | Op::CallVirtualOn(function, _) => {
                if !self.package.is_interface(self.package[function].class) {
                    return (function, self.schema.selectors.slot(function).map_or(Way::Direct, Way::Slot), target);
                }
                (function, Callee::Interface { object: target, function })
            }
            Op::CallDelegate(_) => (signature_of(node.inputs[0].value_type()), Callee::Delegate(target)),
            Op::CallDelegateOn(variable, _) => {
                let (fallback, offset) =
                    (signature_of(self.package[variable].ty), self.schema.layouts.offset(variable));
                (fallback, Callee::DelegateVariable { object: target, offset, fallback })
            }
            Op::Call(function, _) | Op::CallOn(function, _) => return (function, Way::Direct, target),
            _ => unreachable!("{op:?} is no call"),
        };
        let resolved = self.code.reserve(2 * POINTER_WORDS);
        self.code.routine(Routine::Resolve { to: resolved, callee });
        self.code.hold(resolved, Type::of(Base::Object(self.schema.hierarchy.root)));
        (function, Way::Resolved(callee), resolved)
    }

    /// Fills the callee's frame, and returns where it starts.
    fn arguments(&mut self, function: FunctionId, arguments: &[Node], is_delegate: bool) -> Reg {
        let parameters = &self.package[function].parameters;
        let pairs = || parameters.iter().zip(arguments).enumerate();
        // What an `out` argument needs during the call must lie below the callee's frame, so those go first.
        let needs_room = |(_, (parameter, argument)): &(usize, (&Parameter, &Node))| {
            parameter.is_out() && !(Self::refers_directly(argument) && self.can_refer(argument, parameter))
        };
        let early_count = pairs().rfind(needs_room).map_or(0, |(at, _)| at + 1);
        let early: Vec<Reg> =
            pairs().take(early_count).map(|(_, (it, argument))| self.argument(it, argument)).collect();

        let outside = self.code.scope();
        let window = self.code.reserve(FRAME_HEADER_WORDS);
        let mut references = Vec::new();
        for (at, (parameter, argument)) in pairs() {
            let start = self.code.next_index();
            match early.get(at) {
                Some(&ready) => {
                    let words = self.schema.layouts.parameter_words(parameter);
                    let register = self.code.reserve(words);
                    self.code.copy(register, ready, words);
                    self.code.rerun(start..self.code.next_index());
                }
                None => drop(self.argument(parameter, argument)),
            }
            references.extend(parameter.is_out().then(|| start..self.code.next_index()));
        }
        if is_delegate || self.schema.selectors.may_have_optional(function) {
            let omitted = pairs().filter(|(_, (_, argument))| argument.is_omitted()).map(|(at, _)| 1 << at).sum();
            self.code.set(at_offset(window, OMITTED.into()), &[omitted]);
        }
        // From here the arguments are the callee's, and its own sites list them.
        self.code.restore(outside);
        references.into_iter().for_each(|instructions| self.code.rerun(instructions));
        window
    }

    fn can_refer(&self, argument: &Node, parameter: &Parameter) -> bool {
        argument.ty.is_some_and(|ty| self.schema.refers_as(ty, parameter.ty))
    }

    /// Evaluates an argument into the next free registers.
    fn argument(&mut self, parameter: &Parameter, argument: &Node) -> Reg {
        if !parameter.is_out() {
            return self.argument_copy(parameter, argument);
        }
        let reference = self.code.reserve(REFERENCE_WORDS);
        if self.can_refer(argument, parameter) {
            self.refer(argument, reference);
        } else {
            let copy = self.argument_copy(parameter, argument);
            let start = self.code.next_index();
            self.code.emit(Inst::ReferToLocal(reference, copy));
            self.code.rerun(start..self.code.next_index());
        }
        reference
    }

    fn argument_copy(&mut self, parameter: &Parameter, argument: &Node) -> Reg {
        if !argument.is_omitted() {
            return self.copy_of(argument);
        }
        let register = self.code.temporary(parameter.ty);
        self.code.zero(register, self.words(parameter.ty));
        self.code.hold_pending(register, parameter.ty, argument.offset)
    }
}
