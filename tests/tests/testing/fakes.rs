//! Natives that a test fakes or asks about, `const` variables that it sets, and natives that may stay unbound.

use usc_tests::Folder;

const HORN: &str = "class Horn extends Actor;
var const int Volume;
var string Heard;
native final function bool Blow(string Tune, optional int Times, optional out int Breath);
native function int Pitch();
native static final function float Wind(Vector At);
native final latent function int Echo(float Distance);
native final iterator function Notes(int First, out int Note);
function int Octave() { return 2 * Pitch(); }
state Calling { Begin: Heard = \"echo\" @ Echo(2); }";

const FAKES: &str = r#"class HornTest extends TestCase;
var Horn H;
var int Count;
event SetUp() { H = Spawn(class'Horn'); }

function bool Loud(Horn This, string Tune, optional int Times, optional out int Breath)
{
    This.Heard = Tune @ Times;
    Breath -= 3;
    return true;
}
function bool Short() { return ++Count > 1; }
function TestFinal()
{
    local int Breath;
    Breath = 10;
    Fake("Horn.Blow", 'Loud');
    AssertTrue(H.Blow("reveille", 2, Breath));
    AssertEqual("reveille 2 7", H.Heard @ Breath);
    Fake("Horn.Blow", 'Short');
    AssertEqual("False True", H.Blow("a") @ H.Blow("b"));
    Fake("horn.blow");
    AssertFalse(H.Blow("c"));
    Fake("Horn.Blow", 'None');
    AssertFalse(H.Blow("taps"));
    AssertCalled("Horn.Blow", 5);
    AssertEqual("taps reveille 10", CallArgument("Horn.Blow", 'Tune') @ CallArgument("Horn.Blow", 'Tune', 0)
        @ CallArgument("Horn.Blow", 'Breath', 0));
    AssertEqual(H, CallArgument("Horn.Blow", 'Self'));
}

function int High() { return 440; }
function TestVirtual()
{
    Fake("Horn.Pitch", 'High');
    AssertEqual(880, H.Octave());
    AssertEqual(441, Spawn(class'Bugle').Pitch());
    AssertCalled("Horn.Pitch", 2);
    AssertCalled("Bugle.Pitch", 1);
}

static function float Gust(Vector At) { return At.Z; }
function TestStatic()
{
    Fake("Horn.Wind", 'Gust');
    AssertNear(3, class'Horn'.static.Wind(vect(1,2,3)));
}

latent function int SlowEcho(Horn This, float Distance) { Sleep(Distance); return 7; }
latent function TestLatent()
{
    Fake("Horn.Echo", 'SlowEcho');
    H.GotoState('Calling');
    Sleep(1);
    AssertEqual("", H.Heard);
    Sleep(2);
    AssertEqual("echo 7", H.Heard);
}

function bool Scale(Horn This, int Round, int First, out int Note) { Note = First + Round; return Round < 3; }
function TestIterator()
{
    local int Low, High;
    Fake("Horn.Notes", 'Scale');
    foreach H.Notes(1, Low)
        foreach H.Notes(10 * Low, High)
            H.Heard = H.Heard $ High $ ",";
    AssertEqual("10,11,12,20,21,22,30,31,32,", H.Heard);
    AssertCalled("Horn.Notes", 4);
}

function float Twice(float A) { return 2 * Abs(A); }
function TestIntrinsicAndTheRealOne()
{
    Fake("Object.Abs", 'Twice');
    AssertNear(6, Abs(-3));
    AssertCalled("Object.Abs", 1);
    Unfake("Object.Abs");
    AssertNear(3, Abs(-3));
}

function int Four() { return 4; }
function TestOnlyOnThatClass()
{
    Fake("Horn.Len", 'Four');
    AssertEqual("4 2", H.Len("ab") @ Len("ab"));
}

function TestRecordingChangesNothing()
{
    local Horn Other;
    H.SetLocation(vect(1,2,3));
    Other = H.Spawn(class'Horn');
    AssertNear(3, Other.Location.Z);
    AssertEqual("bc b", Mid("abc", 1) @ Mid("abc", 1, 1));
    foreach AllActors(class'Horn', Other)
        Count++;
    AssertEqual("2 2 2 1", Count @ CallCount("Actor.Spawn") @ CallCount("Object.Mid") @ CallCount("Actor.AllActors"));
    AssertCalled("Horn.Blow", 0);
    AssertNear(3, Abs(-3), , "no fake outlasts its test");
}

function TestConst()
{
    H.Volume = 11;
    H.Location.Z += 5;
    AssertEqual("11 5", H.Volume @ int(H.Location.Z));
}"#;

const BUGLE: &str = "class Bugle extends Horn; function int Pitch() { return Super.Pitch() + 1; }";

fn with_test(members: &str) -> Folder {
    Folder::with(&[("Mod/Horn.uc", HORN), ("Mod/One.uc", &format!("class One extends TestCase;\n{members}"))])
}

#[test]
fn any_kind_of_native_can_be_faked_in_every_dialect() {
    let folder = Folder::with(&[("Mod/Horn.uc", HORN), ("Mod/Bugle.uc", BUGLE), ("Mod/HornTest.uc", FAKES)]);
    for flags in ["ue1 --engine jit", "ue2 --engine interp", "ue3 --engine jit", "usc --stress-collector"] {
        let outcome = folder.usc(&format!("test @ --fail-on warnings --dialect {flags}"));
        assert!(outcome.out.ends_with("\n9 passed, 0 failed\n"), "{flags}: {}{}", outcome.out, outcome.err);
    }
}

#[test]
fn a_built_test_can_fake_a_native_of_a_built_game() {
    let folder = Folder::with(&[("Game/Horn.uc", HORN), ("Game/Bugle.uc", BUGLE), ("Mod/HornTest.uc", FAKES)]);
    folder.output("build @/Game -o @/game.usp");
    folder.output("build @/Mod --against @/game.usp -o @/mod.usp");
    assert!(folder.output("test @/game.usp @/mod.usp").ends_with("\n9 passed, 0 failed\n"));
}

#[test]
fn a_wrong_fake_stops_the_run_and_says_what_is_needed() {
    for (members, message) in [
        (r#"function TestIt() { Fake("Hron.Blow"); }"#, "there is no class `Hron`; did you mean `Horn`?"),
        (r#"function TestIt() { AssertCalled("Horn.Blwo"); }"#, "`Horn` has no function `Blwo`; did you mean `Blow`?"),
        (r#"function TestIt() { Fake("Blow"); }"#, "expected `Class.Function`, found `Blow`"),
        (r#"function TestIt() { Fake("Horn.Octave"); }"#, "`Horn.Octave` is written in script, and is no native"),
        (r#"function TestIt() { Fake("One.Fail"); }"#, "`One.Fail` belongs to the tests themselves"),
        (r#"function TestIt() { Fake("Horn." $ "Blow"); }"#, "`Fake` needs the native as a literal"),
        (r#"function TestIt() { Fake("Horn.Blow", Tag); }"#, "`Fake` needs its body as a literal"),
        (
            r#"function TestIt() { Fake("Horn.Blow", 'Lound'); } function Loud();"#,
            "`One` has no function `Lound`; did you mean `Loud`?",
        ),
        (r#"function TestIt() { Fake("Horn.Blow", 'B'); } function B();"#, "as its result does not fit"),
        (r#"function TestIt() { Fake("Horn.Pitch", 'B'); } latent function int B();"#, "as it is latent"),
        (
            r#"function TestIt() { Fake("Horn.Pitch", 'B'); } function int B(Horn H, int More);"#,
            "parameter `More` does not fit",
        ),
        (
            r#"function TestIt() { Fake("Horn.Wind", 'B'); } function float B(out Vector V);"#,
            "parameter `V` does not fit",
        ),
        (
            r#"function TestIt() { Fake("Horn.Notes", 'B'); } function bool B(int First);"#,
            "parameters:\n    function bool B(Horn This, int Round, int First, out int Note)\n",
        ),
    ] {
        let outcome = with_test(members).usc("test @");
        let is_placed = outcome.err.starts_with("error: Mod/One.uc:2: ");
        assert!(
            outcome.status == 1 && outcome.out.is_empty() && is_placed && outcome.err.contains(message),
            "{outcome:?}"
        );
    }
}

#[test]
fn an_assertion_about_calls_shows_those_that_were_made() {
    for (check, message) in [
        (r#"AssertCalled("Horn.Pitch")"#, "expected a call of Horn.Pitch, found 0\n"),
        (
            r#"AssertCalled("Horn.Blow", 0, "hush")"#,
            "hush: expected 0 calls of Horn.Blow, found 1\n      Horn_0.Blow(taps, 2, 0)\n",
        ),
        (r#"CallArgument("Horn.Blow", 'Tune', 1)"#, "expected a call with the index 1 of Horn.Blow, found 1\n"),
        (r#"CallArgument("Horn.Blow", 'Song')"#, "Horn.Blow has no parameter Song, only (Tune, Times, Breath)\n"),
        (r#"Unfake("Horn.Blow"); Spawn(class'Horn').Blow("")"#, "the native function Horn.Blow has no implementation"),
    ] {
        let test =
            format!(r#"function TestIt() {{ Fake("Horn.Blow"); Spawn(class'Horn').Blow("taps", 2); {check}; }}"#);
        let outcome = with_test(&test).usc("test @");
        assert!(outcome.status == 1 && outcome.out.contains(message), "{outcome:?}");
    }
}

#[test]
fn a_run_that_is_no_test_has_no_fakes() {
    let outcome = with_test(r#"function TestIt() { Fake("Horn.Blow"); }"#).usc("run @ --exec One.TestIt");
    assert!(outcome.status == 1 && outcome.err.contains("only `usc test` can fake Horn.Blow"), "{outcome:?}");
}

#[test]
fn a_tests_own_member_keeps_a_name_that_the_library_has_gained() {
    let members = "var int CallCount;
        function int Fake(int N) { return N + 1; }
        function AssertCalled() { AssertEqual(3, CallCount); }
        function TestIt() { CallCount = Fake(2); AssertCalled(); }";
    assert!(with_test(members).output("test @").starts_with("pass"));
}

#[test]
fn only_a_test_can_set_a_const_variable() {
    let folder = with_test("");
    folder.write("Mod/Player.uc", b"class Player extends Actor; function Turn(Horn H) { H.Volume = 11; }");
    assert!(folder.usc("check @").err.contains("this is `const`"));
}

#[test]
fn a_manifest_lists_the_natives_that_may_stay_unbound() {
    let folder = with_test(
        "function TestPitch() { AssertEqual(0, Spawn(class'Horn').Octave()); AssertEqual(2, Len(\"ab\")); }
        function TestBlow() { Spawn(class'Horn').Blow(\"\"); }",
    );
    let run = |list: &str| {
        folder.write("usc.toml", format!("allow-unbound = [{list}]").as_bytes());
        folder.usc("test @ --fail-on warnings")
    };
    let one = run(r#""horn.pitch", "Horn.Len""#).out;
    assert!(one.starts_with("pass One.TestPitch\nFAIL One.TestBlow\n"), "{one}");
    assert_eq!(run(r#""Horn.*""#).status, 0);
    assert_eq!(
        run(r#""Horn.Pich""#).err,
        "error: @/usc.toml: allow-unbound: `Horn` has no function `Pich`; did you mean `Pitch`?\n"
    );
}
