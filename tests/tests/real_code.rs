//! What real mods need of a project: UE2's `#include`, and dependencies that are not quite right.

use usc_tests::Folder;

fn demo(before: &str, logged: &str) -> String {
    format!("class Demo extends Commandlet;\n{before}\nevent int Main(string Params) {{ Log({logged}); return 0; }}\n")
}

fn errors_in_ue2(files: &[(&str, &str)]) -> String {
    Folder::with(files).usc("check @ --dialect ue2 --message-format short").err
}

#[test]
fn an_include_is_pasted_from_wherever_mods_keep_it() {
    let includes = "#include Classes\\Include\\one.uci // First.\r\n  # INCLUDE \"Two.uc\"\n\
                    // #include Absent.uci\ncpptext { \n#include \"Native.h\"\n }";
    let folder = Folder::with(&[
        ("Mod/Classes/Demo.uc", &demo(includes, "ONE @ TWO @ THREE @ \"#include X\"")),
        ("Mod/Classes/Include/One.uci", "const ONE = 1;\n#include Three.inc"),
        ("Mod/Classes/Include/Three.inc", "const THREE = 3; // No line end follows."),
        ("Mod/Two.uc", "const TWO = 2;"),
    ]);
    assert_eq!(folder.output("run @ --dialect ue2"), "1 2 3 #include X\n");
}

#[test]
fn an_error_in_an_include_is_reported_there() {
    let main = demo("#include Part.uci", "1");
    let errors = errors_in_ue2(&[("Mod/Demo.uc", &main), ("Mod/Part.uci", "\nfunction F() { Gone(); }")]);
    assert!(errors.starts_with("@/Mod/Part.uci:2:16: error[unknown_name]"), "{errors}");
}

#[test]
fn a_missing_or_circular_include_is_one_error() {
    let main = demo("#include Part.uci", "Declared");
    let missing = errors_in_ue2(&[("Mod/Demo.uc", &main)]);
    assert!(
        missing.starts_with("@/Mod/Demo.uc:2:1: error[missing_include]") && missing.lines().count() == 1,
        "{missing}"
    );
    let circular = errors_in_ue2(&[("Mod/Demo.uc", &main), ("Mod/Part.uci", "#include Part.uci")]);
    assert!(circular.contains("does one of them include itself?") && circular.lines().count() == 1, "{circular}");
}

#[test]
fn another_dialect_says_that_it_has_no_such_include() {
    let folder = Folder::with(&[("Mod/Demo.uc", &demo("#include Classes\\Part.uci", "1"))]);
    let errors = folder.usc("check @ --dialect ue1 --message-format short").err;
    assert!(errors.contains("error[wrong_dialect]: the UE1 dialect has no `#include`") && errors.lines().count() == 1);
}

#[test]
fn a_stray_copy_beside_classes_is_left_out() {
    let folder =
        Folder::with(&[("Mod/Classes/Demo.uc", &demo("", "\"kept\"")), ("Mod/Demo.uc", &demo("", "\"stray\""))]);
    assert_eq!(folder.output("run @ --dialect ue2"), "kept\n");
}

#[test]
fn ue2_has_a_literal_for_ranges_on_a_games_core() {
    let core = "class Object; struct Range { var float Min, Max; };\n\
                native static final function Log(coerce string S, optional name Tag);";
    let folder = Folder::with(&[
        ("Core/Object.uc", core),
        ("Core/Commandlet.uc", "class Commandlet extends Object; event int Main(string Params);"),
        ("Mod/Demo.uc", &demo("const SPREAD = rng(2, 6);", "SPREAD.Max")),
    ]);
    assert_eq!(folder.output("run @ --dialect ue2"), "6.00\n");
    let own = demo("function int Rng(int Low, int High) { return High; }", "Rng(2, 6)");
    assert_eq!(Folder::with(&[("Mod/Demo.uc", &own)]).output("run @ --dialect ue2"), "6\n");
}

#[test]
fn defaults_can_set_an_element_beyond_the_length_of_a_static_array() {
    let source =
        demo("var array<int> Table;", "Table.Length @ Table[70000]") + "defaultproperties\n{\nTable(70000)=9\n}";
    assert_eq!(Folder::with(&[("Mod/Demo.uc", &source)]).output("run @ --dialect ue2"), "70001 9\n");
}

fn on_a_game(game: &str, main: &str) -> Folder {
    let demo = format!("class Demo extends Commandlet;\nevent int Main(string Params) {{ {main} return 0; }}");
    Folder::with(&[("Game/Door.uc", game), ("Mod/Demo.uc", &demo), ("Mod/usc.toml", "dependencies = ['../Game']")])
}

#[test]
fn a_built_package_keeps_the_error_of_a_dependencys_function() {
    let game = "class Door extends Object;\nstatic function Open()\n{\n\tlocal int I;\n\tI = = 1;\n}";
    let folder = on_a_game(game, "`log(1); class'Door'.static.Open();");
    assert_eq!(folder.usc("build @/Mod -o @/mod.usp").status, 0);
    let outcome = folder.usc("run @/mod.usp");
    assert_eq!((outcome.status, outcome.out.as_str()), (1, "1\n"));
    assert!(
        outcome.err.contains("`Open` did not compile: expected") && outcome.err.contains("Door.uc:5"),
        "{}",
        outcome.err
    );
    assert_eq!(folder.usc("check @/Mod --deny broken_dependency").status, 1);
    assert_eq!(folder.usc("check @/Game").status, 1);
}

#[test]
fn broken_state_code_fails_only_when_it_runs() {
    let game = "class Door extends Actor;\nstate Opening\n{\nBegin:\n\tSleep(1);\nLater:\n\tSwing();\n}";
    let spawn = "class'WorldInfo'.static.GetWorldInfo().Spawn(class'Door')";
    assert_eq!(on_a_game(game, &format!("{spawn};")).usc("run @/Mod").status, 0);
    let outcome = on_a_game(game, &format!("{spawn}.GotoState('Opening', 'Later');")).usc("run @/Mod");
    assert!(outcome.status == 1 && outcome.err.contains("`Opening` did not compile"), "{}", outcome.err);
}

#[test]
fn an_error_in_a_dependencys_declarations_stops_the_build() {
    assert_eq!(on_a_game("class Door extends Object;\nvar Hinge Upper;", "").usc("check @/Mod").status, 1);
}

#[test]
fn a_mod_of_a_built_game_can_use_what_needs_an_adapter() {
    let core = "class Object; native static final function Log(coerce string S, optional name Tag);";
    let lists = "class Lists extends Object; delegate OnPick();\n\
                 static function Grow(out array<Object> List) { List.Insert(0, 1); }\n\
                 function bool Picked() { Log(\"picked\"); return true; }";
    let main = "class Demo extends Commandlet; event int Main(string Params) {\n\
                local array<Demo> Demos; local Lists Lists; Lists = new class'Lists';\n\
                Lists.static.Grow(Demos); Log(Demos.Length); Lists.OnPick = Lists.Picked; Lists.OnPick(); return 0; }";
    let folder = Folder::with(&[
        ("Game/Core/Object.uc", core),
        ("Game/Core/Commandlet.uc", "class Commandlet extends Object; event int Main(string Params);"),
        ("Game/Tools/Lists.uc", lists),
        ("Mod/Demo.uc", main),
    ]);
    folder.output("build @/Game --dialect ue2 -o @/game.usp");
    folder.output("build @/Mod --against @/game.usp --allow tolerated -o @/mod.usp");
    assert_eq!(folder.output("run @/game.usp @/mod.usp"), "1\npicked\n");
}
