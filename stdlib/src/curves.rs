//! Evaluates the `InterpCurve` structs.

use crate::numbers::{Linear, hermite, lerp, share_of_range};
use crate::vectors::Vector2D;
use usc_runtime::{Registry, Vector, script_struct};

/// Values of `EInterpCurveMode` and `EInterpMethodType`.
const LINEAR: u8 = 0;
const CONSTANT: u8 = 2;
const UNSCALED_TANGENTS: u8 = 2;

#[derive(Default)]
struct Point<T> {
    input: f32,
    output: T,
    arriving: T,
    leaving: T,
    mode: u8,
}

#[derive(Default)]
struct Curve<T> {
    points: Vec<Point<T>>,
    method: u8,
}

macro_rules! curves_of {
    ($($value:ty),*) => {$(
        script_struct!(Point<$value> {
            input: f32 = "InVal",
            output: $value = "OutVal",
            arriving: $value = "ArriveTangent",
            leaving: $value = "LeaveTangent",
            mode: u8 = "InterpMode",
        });
        script_struct!(Curve<$value> { points: Vec<Point<$value>> = "Points", method: u8 = "InterpMethod" });
    )*};
}

curves_of!(f32, Vector, Vector2D);

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.EvalInterpCurveFloat", evaluate::<f32>)
        .function("Object.EvalInterpCurveVector", evaluate::<Vector>)
        .function("Object.EvalInterpCurveVector2D", evaluate::<Vector2D>);
}

/// Outside its points, a curve keeps the value of the nearest.
fn evaluate<T: Linear + Default>(curve: Curve<T>, input: f32) -> T {
    let (before, after) = curve.points.split_at(curve.points.iter().take_while(|point| point.input <= input).count());
    let (Some(from), Some(to)) = (before.last(), after.first()) else {
        return before.last().or(after.first()).map(|point| point.output).unwrap_or_default();
    };
    let alpha = share_of_range(input, from.input, to.input);
    let span = if curve.method == UNSCALED_TANGENTS { 1.0 } else { to.input - from.input };
    match from.mode {
        CONSTANT => from.output,
        LINEAR => lerp(from.output, to.output, alpha),
        _ => hermite(from.output, from.leaving * span, to.output, to.arriving * span, alpha),
    }
}
