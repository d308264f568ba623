//! Functions that the package gains, where one expression stands for several statements or a signature does not fit.

use super::bodies::{Emitter, known};
use crate::typed::{Call, ExprKind};
use usc_format::bytecode::{Assembler, Count, Op, Variable};
use usc_format::package::*;

#[derive(Debug)]
pub struct Adapter {
    /// What the code calls it until the package is put together. These count down from the highest number.
    id: FunctionId,
    class: ClassId,
    /// A function whose parameters it has, in place of the draft's.
    signature: Option<FunctionId>,
    parameters: Vec<Parameter>,
    result: Option<Type>,
    body: Body,
}

/// An adapter that is being written. Its parameters come before its locals.
#[derive(Default)]
pub struct Draft {
    pub assembler: Assembler,
    parameters: Vec<Parameter>,
    locals: Vec<Local>,
}

impl Draft {
    pub fn parameter(&mut self, ty: Type, flags: ParameterFlags) -> Op {
        self.parameters.push(Parameter { name: NameId::NONE, ty, flags });
        self.last_variable()
    }

    pub fn value(&mut self, ty: Type) -> Op {
        self.parameter(ty, ParameterFlags::empty())
    }

    pub fn local(&mut self, ty: Type) -> Op {
        self.locals.push(Local { name: NameId::NONE, ty });
        self.last_variable()
    }

    fn last_variable(&self) -> Op {
        Op::Local(Variable((self.parameters.len() + self.locals.len() - 1) as u32))
    }

    pub fn write(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.assembler.op(op);
        }
    }

    /// Each element is cast on its way. The array's own length counts the rounds, since the class may have no `++`.
    fn copy_back(&mut self, array: Op, copy: Op, ty: Type) {
        let (top, done) = (self.assembler.new_label(), self.assembler.new_label());
        self.write([Op::Let, array, Op::Zero(ty)]);
        self.assembler.place(top);
        self.write([Op::JumpIfNot(done), Op::NotEqual, Op::Length, array, Op::Length, copy]);
        self.write([Op::AddItem, array, Op::Cast(Type::of(ty.base)), Op::Element, copy, Op::Length, array]);
        self.write([Op::Jump(top)]);
        self.assembler.place(done);
    }
}

impl Emitter<'_> {
    /// Makes the draft a function of the class whose code this is.
    pub fn adapter(&mut self, draft: Draft, result: Option<Type>) -> FunctionId {
        let Draft { assembler, parameters, locals } = draft;
        let id = FunctionId(u32::MAX - self.adapters.len() as u32);
        let body = assembler.finish(locals);
        self.adapters.push(Adapter { id, class: self.class, signature: None, parameters, result, body });
        id
    }

    /// A function that fits a delegate of `signature`, and calls `function` on the same object.
    pub fn delegate_adapter(&mut self, function: FunctionId, signature: FunctionId) -> FunctionId {
        let (callee, result) = (&self.model[function], self.model[signature].result.known());
        let count = callee.parameters.len() as u8;
        let mut draft = Draft::default();
        draft.write(result.map(|_| Op::ReturnValue));
        match callee.variable {
            Some(variable) => draft.write([Op::CallDelegateOn(variable, Count(count)), Op::SelfObject]),
            None if callee.is(FunctionFlags::FINAL) => draft.write([Op::Call(function, Count(count))]),
            None => draft.write([Op::CallVirtual(function, Count(count))]),
        }
        draft.write((0..count.into()).map(|index| Op::Local(Variable(index))));
        let (class, id) = (callee.class, self.adapter(draft, result));
        if let Some(adapter) = self.adapters.last_mut() {
            (adapter.class, adapter.signature) = (class, Some(signature));
        }
        id
    }

    /// A function that has the signature of `function`, and does nothing.
    pub fn stand_in(&mut self, function: FunctionId) -> FunctionId {
        let result = self.model[function].result.known();
        let mut draft = Draft::default();
        draft.write(result.into_iter().flat_map(|ty| [Op::ReturnValue, Op::Zero(ty)]));
        let id = self.adapter(draft, result);
        if let Some(adapter) = self.adapters.last_mut() {
            adapter.signature = Some(function);
        }
        id
    }

    /// Writes the call, if an `out` argument is an array of a narrower type than its parameter. The callee gets a copy.
    pub fn call_with_copies(&mut self, call: &Call, anchor: u32) -> bool {
        let (model, expressions) = (self.model, self.expressions);
        let callee = &model[call.function];
        let pairs = call.arguments.iter().map(|&id| &expressions[id]).zip(&callee.parameters);
        if !pairs.clone().any(|(given, wanted)| wanted.is_written() && model.is_narrower_array(given.ty, wanted.ty)) {
            return false;
        }
        let mut draft = Draft::default();
        let receiver = call.receiver.map(|receiver| draft.value(known(expressions[receiver].ty)));
        let mut arguments = Vec::from_iter(pairs.clone().map(|(given, wanted)| match given.kind {
            ExprKind::Skipped => Op::Omitted,
            _ if wanted.is_written() => draft.parameter(known(given.ty), ParameterFlags::OUT),
            _ => draft.value(known(wanted.ty)),
        }));
        let mut copies = Vec::new();
        for (argument, (given, wanted)) in arguments.iter_mut().zip(pairs) {
            if wanted.is_written() && model.is_narrower_array(given.ty, wanted.ty) {
                let copy = draft.local(known(wanted.ty));
                draft.write([Op::Let, copy, *argument]);
                copies.push((std::mem::replace(argument, copy), copy, known(given.ty)));
            }
        }
        let result = callee.result.known().map(|ty| draft.local(ty));
        draft.write(result.into_iter().flat_map(|result| [Op::Let, result]));
        draft.write([self.call_op(call, arguments.len())].into_iter().chain(receiver).chain(arguments));
        for (array, copy, ty) in copies {
            draft.copy_back(array, copy, ty);
        }
        draft.write(result.into_iter().flat_map(|result| [Op::ReturnValue, result]));

        let adapter = self.adapter(draft, callee.result.known());
        let given = Vec::from_iter(call.operands().filter(|&id| !matches!(expressions[id].kind, ExprKind::Skipped)));
        self.apply(Op::Call(adapter, Count(given.len() as u8)), &given, anchor);
        true
    }
}

/// Adds the adapter to the package, and gives the body that uses it the real number.
pub fn add_adapter(package: &mut PackageTables, adapter: Adapter, user: &mut Body) {
    for reference in user.references.iter_mut().filter(|reference| **reference == Reference::Function(adapter.id)) {
        *reference = Reference::Function(FunctionId(package.functions.len() as u32));
    }
    package.functions.push(Function {
        name: NameId::NONE,
        class: adapter.class,
        state: None,
        kind: FunctionKind::Plain,
        flags: FunctionFlags::FINAL | FunctionFlags::PRIVATE,
        parameters: adapter.signature.map_or(adapter.parameters, |id| package[id].parameters.clone()),
        result: adapter.result,
        body: adapter.body,
    });
}
