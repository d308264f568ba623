//! What a test that fails, or that does not end, says of itself.

use usc_tests::Folder;

const NOISY_GAME: &str = "class Gate extends Actor;
var Gate Next;
function Open(int Round) { `log(\"gate\" @ Round % 12); Next.Open(0); }
function Creak() { `log(\"creak\"); }";

const NOISY_TEST: &str = "class GateTest extends TestCase;
var Gate Lost;
function TestBoth()
{
    local int I;
    local Gate G;
    G = Spawn(class'Gate');
    for (I = 0; I < 1234; I++) { G.Open(I); `log(\"round\"); Lost.Creak(); }
    G.Creak();
    `log(\"done\");
    Fail(\"shut\");
}
function TestGameOnly() { Spawn(class'Gate').Open(0); }";

fn noisy() -> Folder {
    Folder::with(&[
        ("Game/Gates/Gate.uc", NOISY_GAME),
        ("Mine/Mod/GateTest.uc", NOISY_TEST),
        ("Mine/usc.toml", "dependencies = [\"../Game\"]"),
    ])
}

#[test]
fn a_failure_has_the_mods_own_part_first_and_counts_repeats() {
    assert_eq!(
        noisy().usc("test @/Mine --filter both").out,
        "FAIL GateTest.TestBoth
    round
    Mod/GateTest.uc:8: warning: Accessed None 'Lost' (1234 times)
        at GateTest.TestBoth (Mod/GateTest.uc:8)
    round
    round (1234 times)
    done
    Mod/GateTest.uc:11: error: shut
        at TestCase.Fail (native)
        at GateTest.TestBoth (Mod/GateTest.uc:11)
    Warnings of other packages:
        Gates/Gate.uc:3: warning: Accessed None 'Next' (1234 times)
            from GateTest.TestBoth (Mod/GateTest.uc:8)
    Log of other packages:
        ... 5 more lines, which --show-output shows
        gate 5 (103 times)
        gate 6 (103 times)
        gate 7 (103 times)
        gate 8 (103 times)
        gate 9 (103 times)
        gate 10 (102 times)
        gate 11 (102 times)
        creak

0 passed, 1 failed
"
    );
}

#[test]
fn show_output_and_junit_have_every_line() {
    let folder = noisy();
    let shown = folder.usc("test @/Mine --filter both --show-output --junit @/out.xml").out;
    assert_eq!((shown.matches("round\n").count(), shown.matches("error: shut").count()), (1234, 1));
    assert_eq!(String::from_utf8(folder.read("out.xml")).unwrap().matches("round\n").count(), 1234);
}

#[test]
fn exact_runs_only_what_has_the_whole_name() {
    let class = |name: &str| format!("class {name} extends TestCase; function TestIt(); function TestItAll();");
    let folder = Folder::with(&[("Mod/Gate.uc", &class("Gate")), ("Mod/OldGate.uc", &class("OldGate"))]);
    let run = |name: &str| folder.usc(&format!("test @ --exact --filter {name}"));
    assert_eq!(run("gate.testit").out, "pass Gate.TestIt\n\n1 passed, 0 failed\n");
    assert_eq!(run("Gate").out, "pass Gate.TestIt\npass Gate.TestItAll\n\n2 passed, 0 failed\n");
    assert_eq!(run("TestIt").err, "error: none of the 4 tests is called `TestIt`\n");
}

#[test]
fn a_long_log_keeps_its_start_and_its_end() {
    let class = "class Long extends TestCase;
        function TestIt() { local int I; for (I = 1; I <= 500; I++) `log(I); Fail(\"end\"); }";
    let out = Folder::with(&[("Mod/Long.uc", class)]).usc("test @").out;
    assert!(out.contains("    20\n    ... 440 more entries, which --show-output shows\n    461\n"), "{out}");
}

#[test]
fn fail_on_can_pass_over_the_games_warnings() {
    let folder = noisy();
    let status = |flags: &str| folder.usc(&format!("test {flags} --fail-on accessed-none --filter gameonly")).status;
    assert_eq!(status("@/Mine"), 1);
    assert_eq!(status("@/Mine --only-own"), 0);
    assert_eq!(status("@/Mine --only-own --own mod,gates"), 1);
    assert_eq!(status("@/Mine --only-own --own Gaets"), 2);
    let own = folder.usc("test @/Mine --fail-on warnings --only-own --filter both").out;
    assert!(own.contains("Mod/GateTest.uc:8: error: Accessed None 'Lost'"), "{own}");
}

#[test]
fn the_packages_beside_an_engine_are_the_games() {
    let folder = noisy();
    folder.write(
        "Game/Engine/Actor.uc",
        b"class Actor extends Object; native final function coerce Actor Spawn(class<Actor> Kind, optional Actor By, optional name Tag);",
    );
    let status =
        |paths: &str| folder.usc(&format!("test {paths} --fail-on warnings --only-own --filter gameonly")).status;
    assert_eq!(status("@/Game @/Mine/Mod"), 0);
    folder.write("Game/Mod/GateTest.uc", NOISY_TEST.as_bytes());
    assert_eq!(status("@/Game"), 1);
    assert_eq!(status("@/Game --own Mod"), 0);
}

#[test]
fn the_compilers_warnings_about_the_game_are_only_counted() {
    let sloppy = "function int Sloppy() { Tag = 'A'; }";
    let folder = Folder::with(&[
        ("Game/Engine/Actor.uc", &format!("class Actor extends Object; var name Tag; {sloppy}")),
        ("Mod/One.uc", &format!("class One extends TestCase; {sloppy} function TestIt();")),
    ]);
    let err = folder.usc("test @/Game @/Mod").err;
    assert!(err.contains("One.uc") && !err.contains("Actor.uc"), "{err}");
    assert!(
        err.ends_with("0 errors, 1 warning\nnote: other packages have 1 warning, which `usc check` shows\n"),
        "{err}"
    );
    assert!(folder.usc("test @/Game @/Mod --deny warnings").err.contains("Actor.uc"));
}

/// None of the three can end, so no result depends on when the time is up.
#[test]
fn a_test_that_does_not_end_is_named_and_can_be_stopped() {
    let class = "class Stuck extends TestCase;
        function TestLoops() { while (true) {} }
        latent function TestSleeps() { TimeLimit = 1e30; Sleep(1e9); }
        function TestTwice() { GotoState('Worse'); while (true) {} }
        state Worse { event TearDown() { while (true) {} } }";
    let folder = Folder::with(&[("Mod/Stuck.uc", class)]);
    for engine in ["interp", "jit"] {
        let outcome = folder.usc(&format!("test @ --engine {engine} --slow-after 0.01 --timeout 0.02"));
        assert_eq!(outcome.out.matches("has not ended after its --timeout of 0.02 s").count(), 3, "{outcome:?}");
        assert!(outcome.out.ends_with("0 passed, 3 failed\n"), "{outcome:?}");
        assert!(outcome.err.contains("note: Stuck.TestLoops has run for 0.01 s\n    at "), "{outcome:?}");
    }
    assert_eq!(folder.usc("test @ --timeout soon").status, 2);
}
