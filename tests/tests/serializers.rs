//! What each serializer writes, it reads back: every constant kind, every type of component, and every operand.

use proptest::prelude::*;
use usc_format::bytecode::{Assembler, Count, Op, Operation, Target, Variable, decode};
use usc_format::package::{Base, ClassId, FieldId, FunctionId, KindUse, NameId, Shape, Type};
use usc_runtime::{ConstantKind, Scalar, ScalarType};

fn scalar(ty: ScalarType) -> BoxedStrategy<Scalar> {
    match ty {
        ScalarType::Bool => any::<bool>().prop_map(Scalar::Bool).boxed(),
        ScalarType::Byte => any::<u8>().prop_map(Scalar::Byte).boxed(),
        ScalarType::Int => any::<i32>().prop_map(Scalar::Int).boxed(),
        ScalarType::Float => any::<u32>().prop_map(|bits| Scalar::Float(f32::from_bits(bits))).boxed(),
        ScalarType::Int64 => any::<i64>().prop_map(Scalar::Int64).boxed(),
        ScalarType::Double => any::<u64>().prop_map(|bits| Scalar::Double(f64::from_bits(bits))).boxed(),
        ScalarType::String => "(?s).{0,200}".prop_map(Scalar::String).boxed(),
        ScalarType::Name => any::<String>().prop_map(Scalar::Name).boxed(),
        ScalarType::Bytes => prop::collection::vec(any::<u8>(), 0..300).prop_map(Scalar::Bytes).boxed(),
        _ => unreachable!("{ty} needs a strategy"),
    }
}

fn kinds() -> Vec<ConstantKind> {
    use ScalarType::*;
    let layout = [("A", Bytes), ("B", Bool), ("C", String), ("D", Float), ("E", Name), ("F", Byte), ("G", Int)];
    let mixed = ConstantKind::new("mixed", 0xFF, "Mixed", &[]).with_parse_step(&layout, |_| Ok(Vec::new()));
    usc_stdlib::registry().constants().kinds().iter().cloned().chain([mixed]).collect()
}

/// One literal of every kind.
fn payloads() -> impl Strategy<Value = Vec<Vec<Scalar>>> {
    Vec::from_iter(kinds().iter().map(|kind| Vec::from_iter(kind.layout().iter().map(|part| scalar(part.ty())))))
}

/// Floats are compared by their bits, so that NaN and negative zero count.
fn exact(payload: &[Scalar]) -> Vec<Scalar> {
    let bits = |part: &Scalar| match part {
        Scalar::Float(value) => Scalar::Int(value.to_bits().cast_signed()),
        Scalar::Double(value) => Scalar::Int64(value.to_bits().cast_signed()),
        _ => part.clone(),
    };
    payload.iter().map(bits).collect()
}

proptest! {
    #[test]
    fn literals_round_trip(payloads in payloads()) {
        let kinds = kinds();
        let mut code = Assembler::default();
        for (kind, payload) in kinds.iter().zip(&payloads) { code.constant(kind.opcode(), payload); }
        let described: Vec<_> = kinds.iter().map(|kind| KindUse::new(kind, Type::INT)).collect();
        let decoded = decode(&code.finish(Vec::new()), &described).unwrap();
        prop_assert_eq!(decoded.len(), payloads.len());
        for (index, (instruction, written)) in decoded.iter().zip(&payloads).enumerate() {
            let Operation::Constant { kind, payload } = &instruction.operation else { panic!("{instruction:?}") };
            prop_assert_eq!((*kind, exact(payload)), (index, exact(written)));
        }
    }

    #[test]
    fn operands_round_trip(numbers in prop::collection::vec(any::<(u32, u8)>(), 1..200)) {
        let mut code = Assembler::default();
        let start = code.new_label();
        code.place(start);
        let ops = Vec::from_iter(numbers.into_iter().flat_map(|(wide, narrow)| [
            Op::JumpIfGiven(Variable(wide >> (narrow % 32)), Target(0)),
            Op::CallOn(FunctionId(wide), Count(narrow)),
            Op::Subobject(ClassId(wide), NameId(wide)),
            Op::Member(FieldId(wide)),
            Op::Zero(Type { base: Base::Class(ClassId(wide)), shape: Shape::Fixed(wide) }),
        ]));
        for &op in &ops {
            code.op(op);
        }
        let decoded = decode(&code.finish(Vec::new()), &[]).unwrap();
        prop_assert!(decoded.into_iter().map(|it| it.operation).eq(ops.into_iter().map(Operation::Op)));
    }
}
