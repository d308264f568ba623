//! The operators and small functions that are instructions of the VM.

use usc_runtime::Intrinsic::{self, *};
use usc_runtime::Registry;

const INTRINSICS: &[(&str, &[Intrinsic])] = &[
    ("Object.!", &[Not]),
    ("Object.^^", &[BoolNotEqual]),
    ("Object.==", &[BoolEqual, IntEqual, FloatEqual, NameEqual, ObjectEqual, StringEqual]),
    ("Object.!=", &[BoolNotEqual, IntNotEqual, FloatNotEqual, NameNotEqual, ObjectNotEqual, StringNotEqual]),
    ("Object.~=", &[StringEqualInAnyCase]),
    ("Object.<", &[IntLess, FloatLess, StringLess]),
    ("Object.<=", &[IntLessOrEqual, FloatLessOrEqual, StringLessOrEqual]),
    ("Object.>", &[IntGreater, FloatGreater, StringGreater]),
    ("Object.>=", &[IntGreaterOrEqual, FloatGreaterOrEqual, StringGreaterOrEqual]),
    ("Object.+", &[IntAdd, FloatAdd, VectorAdd]),
    ("Object.+=", &[IntAdd, FloatAdd, VectorAdd]),
    ("Object.++", &[IntAdd]),
    ("Object.-", &[IntSubtract, FloatSubtract, VectorSubtract, IntNegate, FloatNegate, VectorNegate]),
    ("Object.-=", &[IntSubtract, FloatSubtract, VectorSubtract]),
    ("Object.--", &[IntSubtract]),
    ("Object.*", &[IntMultiply, FloatMultiply, VectorMultiply, VectorTimesFloat, FloatTimesVector]),
    ("Object.*=", &[IntMultiply, FloatMultiply, VectorMultiply, VectorTimesFloat]),
    ("Object./", &[IntDivide, FloatDivide, VectorDivide]),
    ("Object./=", &[IntDivide, FloatDivide, VectorDivide]),
    ("Object.%", &[IntRemainder]),
    ("Object.~", &[IntComplement]),
    ("Object.&", &[IntAnd]),
    ("Object.|", &[IntOr]),
    ("Object.^", &[IntXor]),
    ("Object.<<", &[IntShiftLeft]),
    ("Object.>>", &[IntShiftRight]),
    ("Object.>>>", &[IntShiftRightUnsigned]),
    ("Object.$", &[StringJoin]),
    ("Object.$=", &[StringJoin]),
    ("Object.@", &[StringJoinSpaced]),
    ("Object.@=", &[StringJoinSpaced]),
    ("Object.Dot", &[VectorDot]),
    ("Object.Cross", &[VectorCross]),
    ("Object.Min", &[IntMin]),
    ("Object.Max", &[IntMax]),
    ("Object.FMin", &[FloatMin]),
    ("Object.FMax", &[FloatMax]),
    ("Object.Clamp", &[IntClamp]),
    ("Object.FClamp", &[FloatClamp]),
    ("Object.Lerp(A)", &[FloatLerp]),
    ("Object.VLerp(A)", &[VectorLerp]),
    ("Object.Square", &[FloatSquare]),
    ("Object.Sin", &[FloatSin]),
    ("Object.Cos", &[FloatCos]),
    ("Object.Exp", &[FloatExp]),
    ("Object.Loge", &[FloatLog]),
    ("Object.**", &[FloatPower]),
    ("Object.Atan2", &[FloatAtan2]),
    ("Object.Normal", &[VectorNormal]),
    ("Object.Abs", &[FloatAbs]),
    ("Object.Sqrt", &[FloatSqrt]),
    ("Object.VSize", &[VectorSize]),
    ("Object.VSizeSq", &[VectorSizeSquared]),
    ("Object.VSizeSquared", &[VectorSizeSquared]),
    ("Object.Len", &[StringLength]),
    ("Object.Left", &[StringLeft]),
    ("Object.Right", &[StringRight]),
    ("Object.Mid", &[StringTail, StringMiddle]),
    ("Object.InStr", &[StringFind]),
    ("Object.Asc", &[StringFirstCode]),
    ("Object.Chr", &[StringFromCode]),
];

pub(crate) fn register(registry: &mut Registry) {
    for &(path, intrinsics) in INTRINSICS.iter().chain(crate::wide_numbers::INTRINSICS) {
        for &intrinsic in intrinsics {
            registry.intrinsic(path, intrinsic);
        }
    }
}
