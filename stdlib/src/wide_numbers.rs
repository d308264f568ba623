//! The operators and functions of `int64` and `double`. They use `libm`, so every platform gives the same bits.

use crate::Result;
use crate::numbers::clamp;
use usc_runtime::Intrinsic::{self, *};
use usc_runtime::{Context, Registry};

pub(crate) const INTRINSICS: &[(&str, &[Intrinsic])] = &[
    ("Object.==", &[Int64Equal, DoubleEqual]),
    ("Object.!=", &[Int64NotEqual, DoubleNotEqual]),
    ("Object.<", &[Int64Less, DoubleLess]),
    ("Object.<=", &[Int64LessOrEqual, DoubleLessOrEqual]),
    ("Object.>", &[Int64Greater, DoubleGreater]),
    ("Object.>=", &[Int64GreaterOrEqual, DoubleGreaterOrEqual]),
    ("Object.+", &[Int64Add, DoubleAdd]),
    ("Object.+=", &[Int64Add, DoubleAdd]),
    ("Object.-=", &[Int64Subtract, DoubleSubtract]),
    ("Object.*", &[Int64Multiply, DoubleMultiply]),
    ("Object.*=", &[Int64Multiply, DoubleMultiply]),
    ("Object./", &[Int64Divide, DoubleDivide]),
    ("Object./=", &[Int64Divide, DoubleDivide]),
    ("Object.-", &[Int64Subtract, DoubleSubtract, Int64Negate, DoubleNegate]),
    ("Object.++", &[Int64Add]),
    ("Object.--", &[Int64Subtract]),
    ("Object.%", &[Int64Remainder]),
    ("Object.%=", &[Int64Remainder]),
    ("Object.~", &[Int64Complement]),
    ("Object.&", &[Int64And]),
    ("Object.&=", &[Int64And]),
    ("Object.|", &[Int64Or]),
    ("Object.|=", &[Int64Or]),
    ("Object.^", &[Int64Xor]),
    ("Object.^=", &[Int64Xor]),
    ("Object.<<", &[Int64ShiftLeft]),
    ("Object.<<=", &[Int64ShiftLeft]),
    ("Object.>>", &[Int64ShiftRight]),
    ("Object.>>=", &[Int64ShiftRight]),
    ("Object.>>>", &[Int64ShiftRightUnsigned]),
    ("Object.>>>=", &[Int64ShiftRightUnsigned]),
    ("Object.Abs64", &[Int64Abs]),
    ("Object.Min64", &[Int64Min]),
    ("Object.Max64", &[Int64Max]),
    ("Object.Clamp64", &[Int64Clamp]),
    ("Object.**", &[DoublePower]),
    ("Object.DLoge", &[DoubleLog]),
    ("Object.DAbs", &[DoubleAbs]),
    ("Object.DSqrt", &[DoubleSqrt]),
    ("Object.DSin", &[DoubleSin]),
    ("Object.DCos", &[DoubleCos]),
    ("Object.DExp", &[DoubleExp]),
    ("Object.DAtan2", &[DoubleAtan2]),
    ("Object.DMin", &[DoubleMin]),
    ("Object.DMax", &[DoubleMax]),
    ("Object.DClamp", &[DoubleClamp]),
];

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.%", remainder)
        .function("Object.%=", |context: &mut Context, a: &mut f64, b: f64| {
            *a = remainder(context, *a, b)?;
            Ok(*a)
        })
        .function("Object.~=", |a: f64, b: f64| (a - b).abs() < 1e-4)
        .function("Object.ToHex64", |value: i64| format!("{value:016X}"))
        .function("Object.DTan", libm::tan)
        .function("Object.DAsin", |a: f64| libm::asin(clamp(a, -1.0, 1.0)))
        .function("Object.DAcos", |a: f64| libm::acos(clamp(a, -1.0, 1.0)))
        .function("Object.DAtan", libm::atan)
        .function("Object.DLerp", |from: f64, to: f64, alpha: f64| from + (to - from) * alpha)
        .function("Object.DFloor", |a: f64| a.floor() as i64)
        .function("Object.DCeil", |a: f64| a.ceil() as i64)
        .function("Object.DRound", round);
}

fn remainder(context: &mut Context, a: f64, b: f64) -> Result<f64> {
    if b == 0.0 {
        context.warn_divide_by_zero()?;
    }
    Ok(a % b)
}

/// A half goes up, as with `Round`. Adding 0.5 first would itself round.
fn round(value: f64) -> i64 {
    let floor = value.floor();
    (if value - floor >= 0.5 { floor + 1.0 } else { floor }) as i64
}
