//! Writes the function that stands in front of a native. As a script, it would read:
//!
//! ```text
//! RecordNativeCall(self, string(self), [string(A), string(B)]);
//! Choice = FindFakeBody(self);
//! if (Choice == "") return TheNative(A, B);
//! if (Choice == "Quiet" && HornTest(FakingTest) != None) return HornTest(FakingTest).Quiet(self, A, B);
//! ```

use super::Support;
use super::requests::Request;
use super::signature::{Source, sources};
use usc_format::Scalar;
use usc_format::bytecode::{Assembler, Count, Items, Op, Target, Variable};
use usc_format::package::*;
use usc_format::schema::Schema;
use usc_format::verify::Conversion;

struct Writer<'a> {
    schema: &'a Schema,
    support: &'a Support,
    native: &'a Function,
    string_opcode: u8,
    code: Assembler,
}

pub fn write(schema: &Schema, support: &Support, id: FunctionId, request: &Request) -> Function {
    let native = &schema.package[id];
    let mut writer =
        Writer { schema, support, native, string_opcode: request.string_opcode, code: Assembler::default() };
    if request.is_recorded {
        writer.record();
    }
    writer.ops([Op::Let, writer.choice()]);
    writer.call_support(support.find_body);
    writer.ops([Op::SelfObject]);
    writer.call_native(id);
    for &body in &request.bodies {
        writer.call_body(body);
    }
    // Whether a proxy runs it is for the native to say.
    let flags = (native.flags - FunctionFlags::NATIVE) | FunctionFlags::FORWARDS | FunctionFlags::SIMULATED;
    let body = writer.code.finish(vec![Local { name: NameId::NONE, ty: Type::STRING }]);
    Function { flags, body, ..native.clone() }
}

fn parameter(index: usize) -> Op {
    Op::Local(Variable(index as u32))
}

impl Writer<'_> {
    fn ops(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.code.op(op);
        }
    }

    fn string(&mut self, text: &str) {
        self.code.constant(self.string_opcode, &[Scalar::String(text.to_owned())]);
    }

    /// The one local.
    fn choice(&self) -> Op {
        parameter(self.native.parameters.len())
    }

    /// The arguments come next.
    fn call_support(&mut self, function: FunctionId) {
        let count = Count(self.schema.package[function].parameters.len() as u8);
        self.ops([Op::CallOn(function, count), Op::DefaultsOf, Op::ClassObject(self.support.class)]);
    }

    fn record(&mut self) {
        let is_iterator = self.native.is(FunctionFlags::ITERATOR);
        let done = self.code.new_label();
        if is_iterator {
            // A whole loop is one call.
            self.ops([Op::JumpIfNot(done), Op::Equal, parameter(0), Op::Zero(Type::INT)]);
        }
        self.call_support(self.support.record);
        let written = usize::from(is_iterator)..self.native.parameters.len();
        let texts = Op::ArrayOf(Type { shape: Shape::Dynamic, ..Type::STRING }, Items(written.len() as u32));
        self.ops([Op::SelfObject, Op::Convert(Type::STRING), Op::SelfObject, texts]);
        for index in written {
            if Conversion::between(self.schema, self.native.parameters[index].ty, Type::STRING).is_some() {
                self.ops([Op::Convert(Type::STRING), parameter(index)]);
            } else {
                self.ops([Op::Format, parameter(index), Op::Zero(Type::STRING)]);
            }
        }
        self.code.place(done);
    }

    fn call_native(&mut self, id: FunctionId) {
        let next = self.unless_chosen("");
        let count = self.native.parameters.len();
        self.start_return();
        self.ops([Op::Call(id, Count(count as u8))].into_iter().chain((0..count).map(parameter)));
        self.end_return(next);
    }

    fn call_body(&mut self, id: FunctionId) {
        let package = &self.schema.package;
        let body = &package[id];
        let next = self.unless_chosen(&package[body.name]);
        let Support { class, faking_test, .. } = *self.support;
        let cast = Op::Cast(Type::of(Base::Object(body.class)));
        let test = [cast, Op::FieldOf(faking_test), Op::DefaultsOf, Op::ClassObject(class)];
        self.ops([Op::JumpIfNot(next), Op::Convert(Type::BOOL)].into_iter().chain(test));
        self.start_return();
        self.ops([Op::CallVirtualOn(id, Count(body.parameters.len() as u8))].into_iter().chain(test));
        for (source, own) in sources(self.native).zip(&body.parameters) {
            match source {
                Source::Target => self.ops([Op::Cast(own.ty), Op::SelfObject]),
                Source::Round => {
                    self.call_support(self.support.count_round);
                    self.ops([parameter(0)]);
                }
                Source::Parameter(index) => self.ops([parameter(index)]),
            }
        }
        self.end_return(next);
    }

    /// Gives the label that it jumps to.
    fn unless_chosen(&mut self, choice: &str) -> Target {
        let next = self.code.new_label();
        self.ops([Op::JumpIfNot(next), Op::Equal, self.choice()]);
        self.string(choice);
        next
    }

    fn start_return(&mut self) {
        self.ops(self.native.result.map(|_| Op::ReturnValue));
    }

    fn end_return(&mut self, next: Target) {
        self.ops(self.native.result.is_none().then_some(Op::Return));
        self.code.place(next);
    }
}
