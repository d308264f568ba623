//! The flags and the exit status of `usc run` and `usc test`.

use usc_tests::{Folder, usc};

fn commandlet(name: &str, main: &str) -> String {
    format!(
        "class {name} extends Commandlet;\nvar {name} Next;\nvar array<int> List;\nevent int Main(string Params)\n{{\n{main}\nreturn 0;\n}}"
    )
}

fn with_main(main: &str) -> Folder {
    Folder::with(&[("Mod/Demo.uc", &commandlet("Demo", main))])
}

#[test]
fn main_gets_the_params_and_gives_the_status() {
    let folder = with_main("`log(Params); if (true) return int(Params);");
    let outcome = folder.usc("run @ -- 7 --more");
    assert_eq!((outcome.status, outcome.out.as_str()), (7, "7 --more\n"));
    assert_eq!(folder.usc("run @ -- 256").status, 255);
}

#[test]
fn one_of_several_commandlets_must_be_picked() {
    let folder = Folder::with(&[("Mod/A.uc", &commandlet("A", "`log(Class);")), ("Mod/B.uc", "class B extends A;")]);
    let outcome = folder.usc("run @");
    assert_eq!(
        (outcome.status, outcome.err.ends_with("`--commandlet CLASS`: Mod.A, Mod.B\n")),
        (2, true),
        "{outcome:?}"
    );
    assert_eq!(folder.output("run @ --commandlet mod.b"), "B\n");
    assert_eq!(folder.usc("run @ --commandlet Info").status, 2);
}

#[test]
fn exec_reads_arguments_by_their_types() {
    let folder = Folder::with(&[(
        "Mod/Console.uc",
        "class Console extends Object; enum EMood { MOOD_Calm, MOOD_Wild };
        exec function Say(int Times, EMood Mood, Vector At, optional string Text = \"hello\") { `log(Times @ Mood @ At.Y @ Text); }
        static function int Twice(int N) { return 2 * N; }",
    )]);
    assert_eq!(
        folder.output("run @ --exec say~2~mood_wild~(X=1,~Y=2)~all~the~rest"),
        "2 MOOD_Wild 2.0000 all the rest\n"
    );
    assert_eq!(folder.output("run @ --exec Say~1"), "1 MOOD_Calm 0.0000 hello\n");
    assert_eq!(folder.usc("run @ --exec Console.Twice~21").err, "note: Twice returned 42\n");
    assert_eq!(folder.usc("run @ --exec Console.Twice~many").err, "error: Console.Twice: `many` is no int for N\n");
    assert_eq!(
        folder.usc("run @ --exec Console.Twice~1~2").err,
        "error: Console.Twice: there is no parameter for `2`\n"
    );
    assert_eq!(folder.usc("run @ --exec Twice").status, 1);
}

#[test]
fn ticks_stops_a_world_that_never_idles() {
    let folder = Folder::with(&[(
        "Mod/Clock.uc",
        "class Clock extends Info; exec function Go() { SetTimer(0.05, true); } event Timer() { `log(\"tock\"); }",
    )]);
    assert_eq!(folder.output("run @ --exec Go --ticks 8"), "tock\ntock\n");
}

#[test]
fn a_warning_has_its_file_line_and_stack() {
    let source = "class Demo extends Commandlet;\nvar Demo Nil;\nfunction Poke()\n{\nNil.Poke();\n}\nevent int Main(string Params) { Poke(); return 0; }";
    let folder = Folder::with(&[("Mod/Demo.uc", source)]);
    assert_eq!(
        folder.usc("run @").err,
        "Mod/Demo.uc:5: warning: Accessed None 'Nil'\n    at Demo.Poke (Mod/Demo.uc:5)\n    at Demo.Main (Mod/Demo.uc:7)\n"
    );
    let json: serde_json::Value = serde_json::from_str(&folder.usc("run @ --message-format json").err).unwrap();
    assert_eq!((&json["line"], &json["stack"][1]["function"]), (&5.into(), &"Demo.Main".into()));
}

#[test]
fn fuel_is_the_count_of_opcodes_that_ran() {
    // `Let Field Zero`, then `ReturnValue IntConst`.
    let folder = with_main("Next = None;");
    assert_eq!(folder.usc("run @ --fuel 5").status, 0);
    assert!(folder.usc("run @ --fuel 4").err.starts_with("Mod/Demo.uc:7: error: out of fuel"));
    assert_eq!(with_main("while (true) {}").usc("run @ --fuel 100000").status, 1);
}

#[test]
fn memory_limits_what_is_kept_and_not_the_garbage() {
    let churn =
        "local int I; local Demo D; for (I = 0; I < 50000; I++) { D = new class'Demo'; D.Next = D; D.List[20] = 1; }";
    assert_eq!(with_main(churn).output("run @ --memory 1M"), "");
    for hoard in [
        "local Demo D; while (true) { D = new class'Demo'; D.Next = Next; Next = D; }",
        "while (true) List.AddItem(1);",
        "List.Length = MaxInt;",
        "Params = \"x\"; while (true) Params $= Params;",
        "local int I; local name N[16000]; for (I = 0; I < 16000; I++) N[I] = name(\"long_enough_to_pass_the_limit\" $ I);",
    ] {
        let outcome = with_main(hoard).usc("run @ --memory 1M --allow warnings");
        assert!(
            outcome.status == 1 && outcome.err.starts_with("Mod/Demo.uc:6: error: out of memory"),
            "{hoard}: {outcome:?}"
        );
    }
    assert_eq!(with_main("").usc("run @ --memory lots").status, 2);
}

#[test]
fn memory_also_limits_what_sharing_or_the_world_would_hide() {
    let members = "struct Tree { var array<Tree> Parts; }; var config Tree Left, Right; var config string Text; var array<string> Texts;
        function Grow() { local int I; local Tree A, B;
            for (I = 0; I < 60; I++) { A = Left; B = Right; Left.Parts[0] = A; Left.Parts[1] = A; Right.Parts[0] = B; Right.Parts[1] = B; }
            Text = \"a\"; for (I = 0; I < 16; I++) Text $= Text;
            for (I = 0; I < 1000; I++) Texts.AddItem(Text); }
        latent function Dive(int Depth) { local int Room[100]; if (Depth > 0) Dive(Depth - 1); Spawn(Class).GotoState('Deep'); Sleep(999); }
        state Deep { Begin: Dive(500); }";
    for hoard in [
        "if (Left == Right) return;",
        "`log(Left.Parts.Find(Right.Parts[0]));",
        "GetPropertyText(\"Left\");",
        "SaveConfig();",
        "Repl(Text, \"a\", Text);",
        "JoinArray(Texts, Text);",
        "GotoState('Deep');",
    ] {
        let source =
            format!("class Demo extends Info config(Game); {members} exec function Go() {{ Grow(); {hoard} }}");
        let outcome =
            Folder::with(&[("Mod/Demo.uc", &source)]).usc("run @ --exec Go --memory 1M --ticks 30 --allow warnings");
        assert!(outcome.status == 1 && outcome.err.contains("error: out of memory"), "{hoard}: {outcome:?}");
    }
}

#[test]
fn a_seed_repeats_its_numbers() {
    let folder = with_main("`log(Rand(MaxInt) @ FRand());");
    assert_eq!(folder.output("run @"), folder.output("run @ --seed 0"));
    assert_ne!(folder.output("run @"), folder.output("run @ --seed 1"));
}

#[test]
fn an_unbound_native_can_be_a_warning() {
    let source =
        "class Demo extends Commandlet; native function int Gone(); event int Main(string P) { return 4 + Gone(); }";
    let outcome = Folder::with(&[("Mod/Demo.uc", source)]).usc("run @ --allow-unbound --message-format short");
    assert_eq!(outcome.err, "Mod/Demo.uc:1: warning: the native function Demo.Gone has no implementation here\n");
    assert_eq!(outcome.status, 4);
}

const SUITE: &str = "class Suite extends TestCase;
var int Count;
var Suite Nil;
event SetUp() { Count++; }
event TearDown() { `log(\"torn down\"); }
function TestFreshWorld() { AssertEqual(1, Count); AssertEqual(0, default.Count++); }
function TestFreshWorldAgain() { TestFreshWorld(); AssertSame(self, self); AssertNone(Nil); AssertNotNone(self); }
function TestWrongSum() { AssertEqual(5, 2 + 2, \"a <sum>\"); `log(\"never\"); }
function TestSloppy() { AssertFalse(Nil.Count > 0); AssertNotEqual(1, 2); }
latent function TestWaiting() { Sleep(90); AssertNear(90, WorldInfo.TimeSeconds, 0.1); }
latent function TestEndless() { TimeLimit = 2; while (true) Sleep(1); }
function TestHelper(int Ignored) { Fail(\"not a test\"); }";

#[test]
fn test_shows_both_values_and_the_line() {
    let outcome = Folder::with(&[("Mod/Suite.uc", SUITE)]).usc("test @");
    assert_eq!(outcome.status, 1);
    assert_eq!(
        outcome.out,
        "pass Suite.TestFreshWorld
pass Suite.TestFreshWorldAgain
FAIL Suite.TestWrongSum
    torn down
    Mod/Suite.uc:8: error: a <sum>: expected \"5\", found \"4\"
        at TestCase.AssertEqual (native)
        at Suite.TestWrongSum (Mod/Suite.uc:8)
pass Suite.TestSloppy
pass Suite.TestWaiting
FAIL Suite.TestEndless
    torn down
    error: the test has not ended after its TimeLimit of 2 simulated seconds

4 passed, 2 failed
"
    );
}

#[test]
fn every_assertion_can_fail() {
    for (call, message) in [
        ("AssertTrue(false)", "expected True, found False"),
        ("AssertFalse(true)", "expected False, found True"),
        ("AssertNotEqual('a', 'A')", "expected anything but \"A\", found \"A\""),
        ("AssertNear(1, 1.001)", "expected 1 within 0.0001, found 1.001"),
        ("AssertNear(1, Sqrt(-1), 9)", "expected 1 within 9, found NaN"),
        ("AssertSame(Class, self)", "expected Mod.One, found One_0"),
        ("AssertNone(self)", "expected None, found One_0"),
        ("AssertNotNone(None)", "expected an object, found None"),
        ("Fail(\"why\")", "why"),
    ] {
        let source = format!("class One extends TestCase; function TestIt() {{ {call}; }}");
        let outcome = Folder::with(&[("Mod/One.uc", &source)]).usc("test @");
        assert!(outcome.status == 1 && outcome.out.contains(&format!("One.uc:1: error: {message}\n")), "{outcome:?}");
    }
}

#[test]
fn test_can_filter_and_fail_on_accessed_none() {
    let folder = Folder::with(&[("Mod/Suite.uc", SUITE), ("Mod/Heir.uc", "class Heir extends Suite;")]);
    assert_eq!(
        folder.output("test @ --filter sloppy"),
        "pass Heir.TestSloppy\npass Suite.TestSloppy\n\n2 passed, 0 failed\n"
    );
    let strict = folder.usc("test @ --filter suite.testsloppy --fail-on accessed-none");
    assert!(strict.status == 1 && strict.out.contains("Mod/Suite.uc:9: error: Accessed None 'Nil'"), "{strict:?}");
    assert_eq!(folder.usc("test @ --filter nothing").status, 1);
}

#[test]
fn test_writes_junit_xml() {
    let folder = Folder::with(&[("Mod/Suite.uc", SUITE)]);
    folder.usc("test @ --junit @/out.xml --fail-on warnings");
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    for part in [
        "<testsuite name=\"Mod.Suite\" tests=\"6\"",
        "errors=\"1\" failures=\"2\"",
        "<failure message=\"a &lt;sum&gt;: expected",
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}

#[test]
fn a_log_stays_whole_in_junit_xml_and_shows_for_a_test_that_passes() {
    let class = r#"class Noisy extends TestCase;
        function TestLogs() { `log("a" $ Chr(27) $ "]b" $ Chr(9) $ "c" $ Chr(65535) $ "d"); `log("end"); }"#;
    let folder = Folder::with(&[("Mod/Noisy.uc", class)]);
    let shown = folder.output("test @ --junit @/out.xml --show-output");
    assert!(shown.starts_with("pass Noisy.TestLogs\n    a") && shown.contains("d\n    end\n"), "{shown}");
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    assert!(xml.contains("a\\u{1b}]b\\tc\\u{ffff}d\nend\n"), "{xml}");
}

#[test]
fn the_examples_do_what_the_manual_says() {
    assert_eq!(usc(["run", "../examples/Vectors", "--exec", "TestVec2D"]).out, "4.0000 6.0000\n");
    let report = usc(["test", "../examples/Lantern"]).out;
    assert!(
        report.ends_with("2 passed, 0 failed\n") && include_str!("../../docs/modding.md").contains(&report),
        "{report}"
    );
}

#[test]
fn a_warning_in_an_inlined_function_has_its_whole_stack_on_every_engine() {
    let source = "class Demo extends Object;
        function int Share(int N) { return 6 / N; }
        function int Twice(int N) { return 2 * Share(N); }
        exec function Go() { local int I, Sum; for (I = 9000; I >= 0; I--) Sum += Twice(I); `log(Sum); }";
    let folder = Folder::with(&[("Mod/Demo.uc", source)]);
    for engine in ["interp", "jit", "auto"] {
        let outcome = folder.usc(&format!("run @ --exec Go --engine {engine}"));
        let stack = Vec::from_iter(outcome.err.lines().filter_map(|line| line.trim().strip_prefix("at ")));
        assert_eq!(stack, ["Demo.Share (Mod/Demo.uc:2)", "Demo.Twice (Mod/Demo.uc:3)", "Demo.Go (Mod/Demo.uc:4)"]);
        assert_eq!(outcome.out, "28\n");
    }
}

#[test]
fn a_profile_lists_the_functions_and_draws_them() {
    // It runs for about a hundred samples, even as machine code.
    let source = "class Demo extends Object;
        function int Grind() { local int I, Sum; for (I = 0; I < 30000000; I++) Sum = Sum * 3 + I % 7; return Sum; }
        exec function Go() { Grind(); }";
    let folder = Folder::with(&[("Mod/Demo.uc", source)]);
    let outcome = folder.usc("run @ --exec Go --flame-graph @/flame.svg");
    assert!(outcome.err.contains("Demo.Grind\n") && outcome.err.contains("Demo.Go\n"), "{outcome:?}");
    assert!(String::from_utf8(folder.read("flame.svg")).unwrap().contains("<title>Demo.Grind ("));
}
