//! The natives that UE1 and UE2 have and UE3 does not, or that they declare in another way.

use crate::Result;
use crate::destroying::destroy;
use crate::iterators::{nearby, step};
use crate::letters::{Alphabet, Case};
use crate::numbers::{clamp, lerp, round, share_of_range};
use crate::quaternions::{Quat, slerp};
use crate::rotators::Axes;
use crate::strings::{find, parts, pieces};
use crate::variables::Actors;
use usc_runtime::text::Text;
use usc_runtime::{Class, Context, Name, Object, Registry, Vector, script_struct};

#[derive(Clone, Copy, Default)]
struct CurvePoint {
    input: f32,
    output: f32,
}
script_struct!(CurvePoint { input: f32 = "InVal", output: f32 = "OutVal" });

#[derive(Default)]
struct Curve {
    points: Vec<CurvePoint>,
}
script_struct!(Curve { points: Vec<CurvePoint> = "Points" });

pub(crate) fn register(registry: &mut Registry) {
    for path in ["Actor.AllActors", "Actor.DynamicActors"] {
        registry.function(
            path,
            |context: &mut Context, cursor: &mut i32, class: Class, found: &mut Object, tag: Name| {
                step(context, cursor, class, found, |context, actor| {
                    Ok(tag == Name::NONE || Actors::of(context).tag.get(context, actor)? == tag)
                })
            },
        );
    }
    registry
        .function("Actor.RadiusActors", nearby)
        .function("Actor.Error", |context: &mut Context, message: &str| {
            context.warn(message).and_then(|()| destroy(context))
        })
        .function("Object.Lerp(Alpha)", |alpha: f32, from: f32, to: f32, is_clamped: Option<bool>| {
            lerp(from, to, if is_clamped == Some(true) { clamp(alpha, 0.0, 1.0) } else { alpha })
        })
        .function("Object.Smerp", |alpha: f32, from: f32, to: f32| lerp(from, to, alpha * alpha * (3.0 - 2.0 * alpha)))
        .function("Object.Atan", libm::atan2f)
        .function("Object.Ceil", f32::ceil)
        .function("Object.Round", |a: f32| if a.abs() < 1e9 { round(a) as f32 } else { a })
        .function("Object.QuatSlerp", |from: Quat, to: Quat, alpha: f32| slerp(from, to, alpha, false))
        .function("Object.Invert", invert)
        .function("Object.InterpCurveEval", evaluate)
        .function("Object.InterpCurveGetInputDomain", |curve: Curve, low: &mut f32, high: &mut f32| {
            (*low, *high) = extent(curve.points.iter().map(|point| point.input));
        })
        .function("Object.InterpCurveGetOutputRange", |curve: Curve, low: &mut f32, high: &mut f32| {
            (*low, *high) = extent(curve.points.iter().map(|point| point.output));
        })
        .function(
            "Object.Eval",
            |holds: bool, when_true: Text, when_false: Text| if holds { when_true } else { when_false },
        )
        .function("Object.InStr", |context: &mut Context, text: Text, part: Text, start: Option<i32>| {
            find(context, text, part, None, None, start)
        })
        .function("Object.StrCmp", compare)
        .function("Object.Divide", divide)
        .function("Object.Split", |context: &mut Context, text: Text, separator: Text, list: &mut Vec<Text>| {
            list.clear();
            split(context, text, separator, list)
        })
        .only_where(|conventions| !conventions.is_unmeasured, |registry| _ = registry.function("Object.Split", split));
}

fn divide(context: &mut Context, text: Text, marker: Text, left: &mut Text, right: &mut Text) -> Result<bool> {
    let Some(at) = text.chars(context).find(marker.chars(context)) else { return Ok(false) };
    (*left, *right) = (text.part(context, 0..at)?, text.part(context, at + marker.length()..usize::MAX)?);
    Ok(true)
}

/// Appends the parts, and gives the array's length.
fn split(context: &mut Context, text: Text, separator: Text, list: &mut Vec<Text>) -> Result<i32> {
    list.extend(match separator.length() {
        0 => parts(context, text, (0..text.length()).map(|at| at..at + 1))?,
        _ => pieces(context, text, separator.chars(context), false)?,
    });
    Ok(list.len() as i32)
}

/// Inverts the matrix whose rows these are. Rows that lie in a plane stay as they are.
fn invert(x: &mut Vector, y: &mut Vector, z: &mut Vector) {
    let volume = x.dot(y.cross(*z));
    if volume != 0.0 {
        let columns = [y.cross(*z), z.cross(*x), x.cross(*y)].map(|column| column / volume);
        [*x, *y, *z] = Axes(columns).transposed().0;
    }
}

/// These curves are straight between their points.
fn evaluate(curve: Curve, input: f32) -> f32 {
    let (before, after) = curve.points.split_at(curve.points.iter().take_while(|point| point.input <= input).count());
    match (before.last(), after.first()) {
        (Some(from), Some(to)) => lerp(from.output, to.output, share_of_range(input, from.input, to.input)),
        (from, to) => from.or(to).map_or(0.0, |point| point.output),
    }
}

fn extent(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values
        .map(|value| (value, value))
        .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
        .unwrap_or_default()
}

/// Below zero if the first comes first. A count of zero compares all of both.
fn compare(context: &mut Context, first: Text, second: Text, count: i32, respects_case: bool) -> i32 {
    let count = usize::try_from(count).ok().filter(|&count| count > 0).unwrap_or(usize::MAX);
    let fold = |code| if respects_case { code } else { Case::Lower.of(code, Alphabet::Unicode) };
    let [first, second] = [first, second].map(|text| text.chars(context).codes().take(count).map(fold));
    first.cmp(second) as i32
}
