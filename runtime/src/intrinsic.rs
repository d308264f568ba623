//! The operations that lower to single instructions, and the declarations that each can stand behind.

use crate::package::{Function, FunctionKind, Parameter, Type};
use crate::schema::Schema;
use crate::shape::{Nested, Pattern, Plan};

#[expect(non_upper_case_globals, reason = "it stands among the variants of `Pattern` in the table")]
const Vector: Pattern = {
    use Nested::Constant;
    use Pattern::{Float, Struct};
    Struct(Constant("Vector"), Constant(&[(Constant("X"), Float), (Constant("Y"), Float), (Constant("Z"), Float)]))
};

macro_rules! intrinsics {
    ($($(#[doc = $doc:literal])* $name:ident($($operand:ident),*) -> $result:ident;)*) => {
        /// An operation that the VM has an instruction for. Binding a native to one makes its calls free.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[doc(hidden)]
        #[non_exhaustive]
        pub enum Intrinsic {
            $(
                #[doc = concat!("`", stringify!(($($operand),*) -> $result), "`.")]
                $(#[doc = $doc])*
                $name,
            )*
        }

        impl Intrinsic {
            fn signature(self) -> (&'static [Pattern], &'static Pattern) {
                use Pattern::*;
                match self {
                    $(Intrinsic::$name => const { (&[$($operand),*], &$result) },)*
                }
            }
        }
    };
}

intrinsics! {
    Not(Bool) -> Bool;
    BoolEqual(Bool, Bool) -> Bool;
    BoolNotEqual(Bool, Bool) -> Bool;
    NameEqual(Name, Name) -> Bool;
    NameNotEqual(Name, Name) -> Bool;
    ObjectEqual(Object, Object) -> Bool;
    ObjectNotEqual(Object, Object) -> Bool;

    IntAdd(Int, Int) -> Int;
    IntSubtract(Int, Int) -> Int;
    IntMultiply(Int, Int) -> Int;
    /// Dividing by zero warns and gives zero.
    IntDivide(Int, Int) -> Int;
    IntRemainder(Int, Int) -> Int;
    IntNegate(Int) -> Int;
    IntComplement(Int) -> Int;
    IntAnd(Int, Int) -> Int;
    IntOr(Int, Int) -> Int;
    IntXor(Int, Int) -> Int;
    /// All shifts use the low five bits of the count.
    IntShiftLeft(Int, Int) -> Int;
    IntShiftRight(Int, Int) -> Int;
    IntShiftRightUnsigned(Int, Int) -> Int;
    IntMin(Int, Int) -> Int;
    IntMax(Int, Int) -> Int;
    /// The value, the least and the greatest. If the limits are the wrong way round, the least wins.
    IntClamp(Int, Int, Int) -> Int;
    IntLess(Int, Int) -> Bool;
    IntLessOrEqual(Int, Int) -> Bool;
    IntGreater(Int, Int) -> Bool;
    IntGreaterOrEqual(Int, Int) -> Bool;
    IntEqual(Int, Int) -> Bool;
    IntNotEqual(Int, Int) -> Bool;

    FloatAdd(Float, Float) -> Float;
    FloatSubtract(Float, Float) -> Float;
    FloatMultiply(Float, Float) -> Float;
    /// Dividing by zero warns and gives what IEEE 754 says.
    FloatDivide(Float, Float) -> Float;
    FloatNegate(Float) -> Float;
    FloatAbs(Float) -> Float;
    FloatSqrt(Float) -> Float;
    FloatMin(Float, Float) -> Float;
    FloatMax(Float, Float) -> Float;
    FloatClamp(Float, Float, Float) -> Float;
    /// From the first towards the second, by the third.
    FloatLerp(Float, Float, Float) -> Float;
    FloatSquare(Float) -> Float;
    FloatSin(Float) -> Float;
    FloatCos(Float) -> Float;
    FloatExp(Float) -> Float;
    FloatLog(Float) -> Float;
    FloatPower(Float, Float) -> Float;
    FloatAtan2(Float, Float) -> Float;
    FloatLess(Float, Float) -> Bool;
    FloatLessOrEqual(Float, Float) -> Bool;
    FloatGreater(Float, Float) -> Bool;
    FloatGreaterOrEqual(Float, Float) -> Bool;
    FloatEqual(Float, Float) -> Bool;
    FloatNotEqual(Float, Float) -> Bool;

    Int64Add(Int64, Int64) -> Int64;
    Int64Subtract(Int64, Int64) -> Int64;
    Int64Multiply(Int64, Int64) -> Int64;
    Int64Divide(Int64, Int64) -> Int64;
    Int64Remainder(Int64, Int64) -> Int64;
    Int64Negate(Int64) -> Int64;
    Int64Complement(Int64) -> Int64;
    Int64Abs(Int64) -> Int64;
    Int64And(Int64, Int64) -> Int64;
    Int64Or(Int64, Int64) -> Int64;
    Int64Xor(Int64, Int64) -> Int64;
    /// These shifts use the low six bits of the count.
    Int64ShiftLeft(Int64, Int64) -> Int64;
    Int64ShiftRight(Int64, Int64) -> Int64;
    Int64ShiftRightUnsigned(Int64, Int64) -> Int64;
    Int64Min(Int64, Int64) -> Int64;
    Int64Max(Int64, Int64) -> Int64;
    Int64Clamp(Int64, Int64, Int64) -> Int64;
    Int64Less(Int64, Int64) -> Bool;
    Int64LessOrEqual(Int64, Int64) -> Bool;
    Int64Greater(Int64, Int64) -> Bool;
    Int64GreaterOrEqual(Int64, Int64) -> Bool;
    Int64Equal(Int64, Int64) -> Bool;
    Int64NotEqual(Int64, Int64) -> Bool;

    DoubleAdd(Double, Double) -> Double;
    DoubleSubtract(Double, Double) -> Double;
    DoubleMultiply(Double, Double) -> Double;
    DoubleDivide(Double, Double) -> Double;
    DoubleNegate(Double) -> Double;
    DoubleAbs(Double) -> Double;
    DoubleSqrt(Double) -> Double;
    DoubleMin(Double, Double) -> Double;
    DoubleMax(Double, Double) -> Double;
    DoubleClamp(Double, Double, Double) -> Double;
    DoubleSin(Double) -> Double;
    DoubleCos(Double) -> Double;
    DoubleExp(Double) -> Double;
    DoubleLog(Double) -> Double;
    DoublePower(Double, Double) -> Double;
    DoubleAtan2(Double, Double) -> Double;
    DoubleLess(Double, Double) -> Bool;
    DoubleLessOrEqual(Double, Double) -> Bool;
    DoubleGreater(Double, Double) -> Bool;
    DoubleGreaterOrEqual(Double, Double) -> Bool;
    DoubleEqual(Double, Double) -> Bool;
    DoubleNotEqual(Double, Double) -> Bool;

    VectorAdd(Vector, Vector) -> Vector;
    VectorSubtract(Vector, Vector) -> Vector;
    /// Component by component.
    VectorMultiply(Vector, Vector) -> Vector;
    VectorTimesFloat(Vector, Float) -> Vector;
    FloatTimesVector(Float, Vector) -> Vector;
    VectorDivide(Vector, Float) -> Vector;
    VectorLerp(Vector, Vector, Float) -> Vector;
    VectorNegate(Vector) -> Vector;
    VectorDot(Vector, Vector) -> Float;
    VectorCross(Vector, Vector) -> Vector;
    /// Zero for a vector that is next to zero.
    VectorNormal(Vector) -> Vector;
    VectorSize(Vector) -> Float;
    VectorSizeSquared(Vector) -> Float;

    StringJoin(String, String) -> String;
    /// With a space between the two.
    StringJoinSpaced(String, String) -> String;
    StringLength(String) -> Int;
    StringLeft(String, Int) -> String;
    StringRight(String, Int) -> String;
    /// From a position to the end.
    StringTail(String, Int) -> String;
    /// From a position, a number of characters.
    StringMiddle(String, Int, Int) -> String;
    /// The first position of the second string, or -1.
    StringFind(String, String) -> Int;
    StringFirstCode(String) -> Int;
    StringFromCode(Int) -> String;
    StringLess(String, String) -> Bool;
    StringLessOrEqual(String, String) -> Bool;
    StringGreater(String, String) -> Bool;
    StringGreaterOrEqual(String, String) -> Bool;
    StringEqual(String, String) -> Bool;
    StringNotEqual(String, String) -> Bool;
    StringEqualInAnyCase(String, String) -> Bool;
}

/// How a declaration uses its intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The result is the intrinsic of this many leading arguments. It applies while the rest are left out.
    Value(usize),
    /// As `+=`: the intrinsic works on this type, and its result is stored in the first argument.
    Update(Type),
    /// As `++`: an update by one that gives the new value, or the old one for a postfix operator.
    Step { gives_old: bool },
}

fn fits(schema: &Schema, pattern: &Pattern, ty: Type) -> bool {
    match pattern.plan(schema, ty) {
        // The instructions take a vector's components in order.
        Some(Plan::Struct(members)) => (0..).zip(&members).all(|(offset, member)| member.0 == offset),
        Some(Plan::Float) => matches!(pattern, Pattern::Float),
        plan => plan.is_some(),
    }
}

impl Intrinsic {
    /// Whether it works on int64 or double.
    pub(crate) fn is_wide(self) -> bool {
        matches!(self.signature().0, [Pattern::Int64 | Pattern::Double, ..])
    }

    /// How the intrinsic serves this declaration, if it does.
    pub(crate) fn form_for(self, schema: &Schema, function: &Function) -> Option<Form> {
        let (operands, result) = self.signature();
        let declared_result = function.result?;
        let takes = |pattern: &Pattern, parameter: &Parameter| {
            let is_widened_byte = matches!(pattern, Pattern::Int) && parameter.ty == Type::BYTE;
            !parameter.is_out() && (fits(schema, pattern, parameter.ty) || is_widened_byte)
        };
        let (target, rest) = function.parameters.split_first()?;
        if !target.is_out() {
            let (given, extra) = function.parameters.split_at_checked(operands.len())?;
            let takes_all = operands.iter().zip(given).all(|(pattern, parameter)| takes(pattern, parameter));
            let applies =
                takes_all && extra.iter().all(Parameter::is_optional) && fits(schema, result, declared_result);
            return applies.then_some(Form::Value(operands.len()));
        }

        let is_whole = target.ty == Type::INT || target.ty == Type::BYTE;
        let working_type = match (&operands[0], result) {
            (_, Pattern::Bool) => return None,
            (Pattern::Int, Pattern::Int) if is_whole => Type::INT,
            (Pattern::Float, Pattern::Float) if is_whole => Type::FLOAT,
            (first, _) if fits(schema, first, target.ty) && fits(schema, result, target.ty) => target.ty,
            _ => return None,
        };
        match (rest, operands) {
            _ if declared_result != target.ty => None,
            ([], [Pattern::Int, Pattern::Int] | [Pattern::Int64, Pattern::Int64]) => {
                Some(Form::Step { gives_old: function.kind == FunctionKind::Postfix })
            }
            ([amount], [_, pattern]) => takes(pattern, amount).then_some(Form::Update(working_type)),
            _ => None,
        }
    }
}
