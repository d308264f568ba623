//! Where the built-in library differs from a dialect's real engine, and from the first release's library.

use super::Dialect;
use usc_format::package::Generation;

/// The functions and structs of `Object` that came with UE2, and the functions of `Actor` that did.
const SINCE_UE2: &str = "Acos Asin Box Ceil ClockwiseFrom Divide DynamicActors Eval FindObject GetPerObjectNames
    InterpCurve InterpCurveEval InterpCurveGetInputDomain InterpCurveGetOutputRange InterpCurvePoint Matrix Quat
    QuatFindBetween QuatFromAxisAndAngle QuatFromRotator QuatInvert QuatProduct QuatRotateVector QuatSlerp QuatToRotator
    Round Split StrCmp VSizeSquared";
const SINCE_UE3: &str = "IsOwnedBy";
/// The variables and parameters that UE1 lacks.
const NOT_IN_UE1: &str = "ActorTemplate bClampRange bNoCollisionFail Children CreationTime HelpDescription
    HelpParamDescriptions HelpParamNames LogToConsole";
/// Those of `Actor`, which usc gives to `Commandlet` too.
const BORROWED: &str = "AllActors Spawn";
/// What scripts can override here, and not in UE1.
const FINAL_IN_UE1: &str = "GetPropertyText SetPropertyText";
/// What UE1's library has gained since the first release, and a script may have had of its own.
const ADDED: &str =
    "BoundingBox BoundingVolume Coords DrawScale ENetMode ENetRole ESheerAxis Event Expired GetHumanName
    GetItemName Group IsUTracing Mass PostNetBeginPlay RemoteRole ResetConfig Role Scale SetUTracing Spawned Target";
/// What `TestCase` has gained, in every dialect.
const ADDED_TO_TESTS: &str = "AssertCalled CallArgument CallCount Fake Unfake";

fn lists(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(name))
}

impl Dialect {
    /// For a member of a built-in class, or a parameter of one.
    pub(crate) fn lacks_built_in(self, class: &str, name: &str) -> bool {
        let later: &[&str] = match (self.generation(), class) {
            (Generation::Ue1, "Object" | "Actor") => &[SINCE_UE2, SINCE_UE3, NOT_IN_UE1],
            (Generation::Ue1, "Commandlet") => &[NOT_IN_UE1, BORROWED],
            (Generation::Ue2, "Object" | "Actor") => &[SINCE_UE3],
            _ => &[],
        };
        later.iter().any(|names| lists(names, name))
    }

    pub(crate) fn has_final_built_in(self, name: &str) -> bool {
        self.generation() == Generation::Ue1 && lists(FINAL_IN_UE1, name)
    }

    pub(crate) fn has_gained_built_in(self, class: &str, name: &str) -> bool {
        match class {
            "MatchTest" => true,
            "TestCase" => lists(ADDED_TO_TESTS, name),
            _ => self.generation() == Generation::Ue1 && lists(ADDED, name),
        }
    }
}
