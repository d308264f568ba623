//! Writes calls, operators and the methods of arrays.

use super::code::Emitter;
use super::expressions::Holder;
use crate::model::Version;
use crate::source::{Span, scan};
use crate::typed::{ArrayMethod, Call, Dispatch, ExprId, ExprKind};
use usc_format::package::{Base, FunctionId, FunctionKind, ParameterFlags, Shape};
use usc_unreal::flags::{function, property};
use usc_unreal::{Engine, Op, Reference, Token};

/// UT99's patch 469 gives arrays their methods as native functions, which no class declares.
const ARRAY_LENGTH: u16 = 640;
const ARRAY_INSERT: u16 = 641;
const ARRAY_REMOVE: u16 = 642;

/// The room that UE3 has for a result that is not used.
const SCRATCH_BYTES: u32 = 64;

impl Emitter<'_, '_> {
    /// An expression whose value is not used. The engine must be told to free one that owns memory.
    pub fn discarded(&mut self, id: ExprId) {
        let expr = &self.expressions[id];
        let needs_room = match expr.ty.known().map(|ty| (ty.shape, ty.base)) {
            Some((Shape::Single, Base::Struct(structure))) => {
                self.maker.flags_of_members(structure) & property::NEEDS_CONSTRUCTOR != 0
                    || self.maker.value_size(expr.ty) > SCRATCH_BYTES
            }
            Some((Shape::Dynamic, _) | (_, Base::String | Base::Delegate(_))) => true,
            _ => false,
        };
        if self.is_ue3() && needs_room {
            let result = self.property_of(id);
            self.op_on(Op::EatReturnValue, result);
        } else if expr.ty.known().is_some_and(|ty| ty.base == Base::String) {
            self.code.op(Op::EatString);
        }
        self.expr(id);
    }

    pub fn call(&mut self, call: &Call, name: Span) {
        let model = self.maker.model;
        let (id, function) = (call.function, &model[call.function]);
        self.maker.use_class(function.class, self.class, name);
        let (holder, variable) = match (call.dispatch, call.receiver.map(|receiver| self.unconverted(receiver))) {
            (Dispatch::Delegate, Some(receiver)) => match self.expressions[receiver].kind {
                ExprKind::Local(local) => (Holder::Own, Some((true, self.locals[local.0 as usize].clone()))),
                ExprKind::Field { object, field } => {
                    (self.holder(object), Some((false, self.maker.field(field, self.class))))
                }
                _ => return self.refuse(receiver, "the engine calls only a delegate that is a whole variable"),
            },
            (Dispatch::Imported(object), _) => (self.holder(object), None),
            (dispatch, _) => {
                let variable = function.variable.filter(|_| dispatch == Dispatch::Virtual);
                (self.holder(call.receiver), variable.map(|field| (false, self.maker.field(field, self.class))))
            }
        };
        let result = if self.is_ue3() { self.result_of(id, &self.maker.paths.function(id)) } else { Reference::NONE };
        self.within(holder, function.result, &result, name, |emitter| {
            match variable {
                Some((is_local, variable)) => emitter.start_delegate_call(id, is_local, variable),
                None => emitter.start_call(id, call.dispatch),
            }
            emitter.arguments(id, emitter.written_arguments(&call.arguments, name));
        });
    }

    fn start_delegate_call(&mut self, id: FunctionId, is_local: bool, variable: Reference) {
        if self.code.has(Op::DelegateFunction) {
            self.code.op(Op::DelegateFunction);
        }
        if self.is_ue3() {
            self.code.push(Token::Byte(is_local.into()));
        }
        self.code.push(Token::Object(variable));
        self.code.push(Token::Name((*self.maker.model[id].name.text).into()));
    }

    fn start_call(&mut self, id: FunctionId, dispatch: Dispatch) {
        if let Dispatch::Ignored(state) = dispatch {
            let stand_in = Some(state).filter(|_| self.maker.has_stand_in(&self.maker.model[id].name.text));
            self.op_on(Op::FinalFunction, self.maker.paths.version(Version { function: id, stand_in }));
        } else if matches!(dispatch, Dispatch::Super | Dispatch::Imported(_))
            || self.maker.function_flags(id) & function::FINAL != 0
        {
            if !self.code.native(self.maker.native_number(id)) {
                self.op_on(Op::FinalFunction, self.maker.paths.function(id));
            }
        } else {
            self.code.op(if dispatch == Dispatch::Global { Op::GlobalFunction } else { Op::VirtualFunction });
            self.code.push(Token::Name(self.maker.paths.function_name(id).as_str().into()));
        }
    }

    /// Before UE3, the code ends with the last argument that is given or that has a comma after it.
    fn written_arguments<'c>(&self, all: &'c [ExprId], name: Span) -> &'c [ExprId] {
        let is_given = |&id: &ExprId| !matches!(self.expressions[id].kind, ExprKind::Skipped);
        let given = all.iter().rposition(is_given).map_or(0, |last| last + 1);
        if self.is_ue3() || given == all.len() {
            return all;
        }
        let after_name = &self.maker.model.unit(self.class).text.text().as_bytes()[name.range().end..];
        &all[..commas_of_call(after_name).clamp(given, all.len())]
    }

    fn arguments(&mut self, id: FunctionId, arguments: &[ExprId]) {
        let is_operator = matches!(self.maker.model[id].kind, FunctionKind::Operator(_));
        for (parameter, &argument) in self.maker.model[id].parameters.iter().zip(arguments) {
            if parameter.is(ParameterFlags::SKIP) {
                self.code.op(Op::Skip);
                let length = self.code.blank();
                let start = self.code.offset();
                self.expr(argument);
                // The operator skips the end of its arguments too.
                self.code.fill(length, self.code.offset().wrapping_sub(start).wrapping_add(1));
            } else if parameter.is(ParameterFlags::OUT) {
                self.place(argument);
            } else if !(is_operator && self.literal_beside(arguments[0], argument)) {
                self.expr(argument);
            }
        }
        self.code.op(Op::EndFunctionParms);
    }

    pub fn operator(&mut self, id: FunctionId, operands: &[ExprId]) {
        self.start_call(id, Dispatch::Virtual);
        self.arguments(id, operands);
    }

    fn array_native(&mut self, number: u16, array: ExprId, arguments: &[ExprId]) {
        self.code.native(number);
        for &operand in [array].iter().chain(arguments) {
            self.expr(operand);
        }
        self.code.op(Op::EndFunctionParms);
    }

    pub fn length(&mut self, array: ExprId) {
        if self.maker.engine == Engine::Ue1 {
            return self.array_native(ARRAY_LENGTH, array, &[]);
        }
        self.code.op(Op::DynArrayLength);
        self.expr(array);
    }

    pub fn set_length(&mut self, array: ExprId, length: ExprId) {
        if self.maker.engine == Engine::Ue1 {
            return self.array_native(ARRAY_LENGTH, array, &[length]);
        }
        self.code.op(Op::Let);
        self.code.op(Op::DynArrayLength);
        self.place(array);
        self.expr(length);
    }

    pub fn array_call(&mut self, array: ExprId, method: ArrayMethod, arguments: &[ExprId], id: ExprId) {
        let op = match (method, self.maker.engine) {
            (ArrayMethod::Insert, Engine::Ue1) => return self.array_native(ARRAY_INSERT, array, arguments),
            (ArrayMethod::Remove, Engine::Ue1) => return self.array_native(ARRAY_REMOVE, array, arguments),
            (ArrayMethod::Add, _) => Op::DynArrayAdd,
            (ArrayMethod::AddItem, _) => Op::DynArrayAddItem,
            (ArrayMethod::Insert, _) => Op::DynArrayInsert,
            (ArrayMethod::InsertItem, _) => Op::DynArrayInsertItem,
            (ArrayMethod::Remove, _) => Op::DynArrayRemove,
            (ArrayMethod::RemoveItem, _) => Op::DynArrayRemoveItem,
            (ArrayMethod::Find, _) => Op::DynArrayFind,
            (ArrayMethod::FindMember(_), _) => Op::DynArrayFindStruct,
            (ArrayMethod::Contains | ArrayMethod::RemoveKey, _) => unreachable!("no engine has maps"),
            (ArrayMethod::Sort, _) => Op::DynArraySort,
        };
        self.op_for(op, id, "such method of arrays");
        self.expr(array);
        let has_length = !matches!(method, ArrayMethod::Add | ArrayMethod::Insert | ArrayMethod::Remove);
        let length = has_length.then(|| self.code.blank());
        if let ArrayMethod::FindMember(member) = method {
            self.code.op(Op::NameConst);
            self.code.push(Token::Name((*self.maker.model[member].name.text).into()));
        }
        for &argument in arguments {
            self.expr(argument);
        }
        if self.is_ue3() {
            self.code.op(Op::EndFunctionParms);
        }
        if let Some(length) = length {
            self.code.measure(length);
        }
    }
}

/// Those between the arguments of a call, from the text after its name.
fn commas_of_call(text: &[u8]) -> usize {
    let (mut at, mut depth, mut commas) = (0, 0, 0);
    while let Some(rest @ [byte, ..]) = text.get(at..) {
        at += match byte {
            b'"' => scan::string(rest).unwrap_or(1),
            b'\'' => 2 + scan::run(&rest[1..], |byte| byte != b'\''),
            _ => scan::comment(rest).unwrap_or(1),
        };
        match (byte, depth) {
            (b'(', _) => depth += 1,
            (b')', ..=1) => break,
            (b')', _) => depth -= 1,
            (b',', 1) => commas += 1,
            _ => {}
        }
    }
    commas
}
