//! What the built-in library offers and a dialect's real engine lacks.

use super::Dialect;
use usc_format::package::Generation;

/// The functions and structs of `Object` that came with UE2, and the functions of `Actor` that did.
const SINCE_UE2: &str = "Acos Asin Box Ceil ClockwiseFrom Divide DynamicActors Eval FindObject GetPerObjectNames
    InterpCurve InterpCurveEval InterpCurveGetInputDomain InterpCurveGetOutputRange InterpCurvePoint Matrix Quat
    QuatFindBetween QuatFromAxisAndAngle QuatFromRotator QuatInvert QuatProduct QuatRotateVector QuatSlerp QuatToRotator
    Round Split StrCmp VSizeSquared";
const SINCE_UE3: &str = "IsOwnedBy";

impl Dialect {
    /// For a member of a built-in class of `Core` or `Engine`.
    pub(crate) fn lacks_built_in(self, name: &str) -> bool {
        let later: &[&str] = match self.generation() {
            Generation::Ue1 => &[SINCE_UE2, SINCE_UE3],
            Generation::Ue2 => &[SINCE_UE3],
            Generation::Ue3 => &[],
        };
        later.iter().flat_map(|names| names.split_whitespace()).any(|later| later.eq_ignore_ascii_case(name))
    }
}
