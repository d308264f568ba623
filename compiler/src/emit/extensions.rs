//! Writes the forms that only Unreal 227 or one game's engine has. Most become a call of an adapter.

use super::adapters::Draft;
use super::bodies::{Emitter, known};
use crate::model::Ty;
use crate::syntax::Constant;
use crate::typed::{ExprId, ExprKind, Extension};
use usc_format::Scalar;
use usc_format::bytecode::{Count, Op, Variable};
use usc_format::package::{ParameterFlags, Type};

impl Emitter<'_> {
    pub fn extension(&mut self, form: &Extension, operands: &[ExprId], ty: Ty, anchor: u32) {
        let draft = match *form {
            Extension::IsGiven(parameter) => return self.read(self.given[&parameter]),
            Extension::Comparer(function) => {
                let mut draft = Draft::default();
                let callee = &self.model[function];
                let items = Vec::from_iter(callee.parameters.iter().map(|it| draft.value(known(it.ty))));
                draft.write([Op::ReturnValue, Op::Conditional(Type::INT), Op::CallVirtual(function, Count(2))]);
                draft.write(items);
                self.int_in(&mut draft, -1);
                draft.write([Op::Zero(Type::INT)]);
                let adapter = self.adapter(draft, Some(Type::INT));
                self.op(Op::MakeDelegate(adapter), anchor);
                return self.op(Op::SelfObject, anchor);
            }
            Extension::SetSize
            | Extension::Shuffle { .. }
            | Extension::AddUnique
            | Extension::Insert
            | Extension::Remove => self.array_form(form, known(self.expressions[operands[0]].ty)),
        };
        let adapter = self.adapter(draft, ty.known());
        self.apply(Op::Call(adapter, Count(operands.len() as u8)), operands, anchor);
    }

    fn int_in(&mut self, draft: &mut Draft, value: i32) {
        let constant = Constant::bare(&self.model.table, Scalar::Int(value));
        draft.assembler.constant(constant.opcode, &constant.payload);
        self.opcodes.push(constant.opcode);
    }

    fn array_form(&mut self, form: &Extension, ty: Type) -> Draft {
        let mut draft = Draft::default();
        let array = draft.parameter(ty, ParameterFlags::OUT);
        match form {
            Extension::SetSize => {
                let length = draft.value(Type::INT);
                draft.write([Op::SetLength, array, length, Op::ReturnValue, Op::Length, array]);
            }
            &Extension::Shuffle { random } => {
                let (left, pick) = (draft.local(ty), draft.local(Type::INT));
                let (top, done) = (draft.assembler.new_label(), draft.assembler.new_label());
                draft.write([Op::Let, left, array, Op::Let, array, Op::Zero(ty)]);
                draft.assembler.place(top);
                draft.write([Op::JumpIfNot(done), Op::NotEqual, Op::Length, left, Op::Zero(Type::INT)]);
                draft.write([Op::Let, pick, Op::Call(random, Count(1)), Op::Length, left]);
                draft.write([Op::AddItem, array, Op::Element, left, pick, Op::Remove, left, pick]);
                self.int_in(&mut draft, 1);
                draft.write([Op::Jump(top)]);
                draft.assembler.place(done);
            }
            Extension::AddUnique => {
                let item = draft.value(Type::of(ty.base));
                let present = draft.assembler.new_label();
                draft.write([Op::JumpIfNot(present), Op::Equal, Op::Find, array, item]);
                self.int_in(&mut draft, -1);
                draft.write([Op::AddItem, array, item]);
                draft.assembler.place(present);
            }
            _ => {
                let [index, count] = [Type::INT; 2].map(|ty| draft.value(ty));
                let before = draft.local(Type::INT);
                draft.write([Op::Let, before, Op::Length, array]);
                draft.write([
                    if matches!(form, Extension::Insert) { Op::Insert } else { Op::Remove },
                    array,
                    index,
                    count,
                ]);
                draft.write([Op::ReturnValue, Op::NotEqual, Op::Length, array, before]);
            }
        }
        draft
    }

    /// Only a statement can ask whether a parameter was given, so the function's first ones do.
    pub fn note_given_parameters(&mut self) {
        for (_, expr) in self.expressions.iter() {
            if let ExprKind::Extension { form: Extension::IsGiven(parameter), .. } = expr.kind
                && !self.given.contains_key(&parameter)
            {
                let anchor = expr.anchor.start;
                let answer = self.temporary(Type::BOOL, anchor);
                let (given, done) = (self.assembler.new_label(), self.assembler.new_label());
                self.op(Op::JumpIfGiven(Variable(parameter.0), given), anchor);
                self.op(Op::Jump(done), anchor);
                self.assembler.place(given);
                self.start_store(answer);
                self.scalar(Scalar::Bool(true), anchor);
                self.assembler.place(done);
                self.given.insert(parameter, answer);
            }
        }
    }
}
