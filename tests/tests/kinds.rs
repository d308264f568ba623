//! Constant kinds with hosts, mods, saves and texts. What they do in a script is in `scripts/kinds`.

use crate::hosting::{result_of, start};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use usc_format::package::{PackageTables, Type};
use usc_runtime::*;
use usc_tests::Folder;

const MANIFEST: &str = r#"
[[constant]]
keyword = "dmg"
opcode = 0xC0
type = "Damage"
fields = ["EElement Element", "class<Object> Source"]

[[constant]]
keyword = "secs"
opcode = 0xC1
handler = "Rules.Millis"
"#;

const RULES: &str = "class Rules extends Object;
    enum EElement { ELEMENT_Fire, ELEMENT_Frost };
    struct Damage { var EElement Element; var class<Object> Source; };
    static function int Millis(float Seconds) { `assert(Seconds >= 0); return Seconds * 1000; }";

fn commandlet(members: &str, main: &str) -> String {
    format!("class Demo extends Commandlet config(Game); {members}\nevent int Main(string P) {{ {main} return 0; }}")
}

fn game(members: &str, main: &str) -> Folder {
    let demo = commandlet(members, main);
    Folder::with(&[("Game/usc.toml", MANIFEST), ("Game/Play/Rules.uc", RULES), ("Game/Play/Demo.uc", &demo)])
}

#[derive(Default, usc_derive::ScriptValue)]
#[script(name = "EMood")]
enum Mood {
    #[default]
    Calm,
    Angry,
}

#[test]
fn a_function_takes_any_components_and_runs_once_for_each_literal() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let mut registry = usc_stdlib::registry();
    let describe = move |mood: Mood, class: Class, id: i64, exact: f64, points: Vec<Vector>| {
        counter.fetch_add(1, Relaxed);
        vec![format!("{} {} {id} {exact}", matches!(mood, Mood::Angry), class.is_none()), format!("{}", points[1].z)]
    };
    registry.constant("note(Mood, class<Actor> Of, Id, Exact, Points)", 0xC0, describe).unwrap();
    let literal = "note(MOOD_Angry, class'Info', 4000000000, 0.1, vect(1,2,3), vect(4,5,6))";
    let members = format!(
        "enum EMood {{ MOOD_Angry, MOOD_Calm }};
        function string Show() {{ local array<string> A, B; A = {literal}; B = {literal}; return A[0] @ B[1]; }}"
    );
    let mut running = start(&registry, &members, Options::default().stress_collector());
    assert_eq!([(); 2].map(|()| result_of(&mut running, "Show").unwrap()), ["true false 4000000000 0.1 6"; 2]);
    assert_eq!(calls.load(Relaxed), 1);
}

#[test]
fn a_handler_of_either_form_can_give_a_map() {
    let mut registry = usc_stdlib::registry();
    let numbered = |words: Vec<String>| BTreeMap::<String, i32>::from_iter(words.into_iter().zip(1..));
    registry.constant("numbered(Words)", 0xC0, numbered).unwrap();
    let only = ConstantKind::new("only", 0xC1, "map<int, array<int>>", &[("Key", ScalarType::Int)]);
    let only =
        only.with_handler(|key| Value::Map(vec![(key[0].clone().into(), Value::Array(vec![Scalar::Int(9).into()]))]));
    registry.constants_mut().register(only).unwrap();
    let folder =
        Folder::with(&[("Play/Demo.uc", &commandlet("", r#"`log(numbered("a", "b")["b"] @ only(4)[4][0]);"#))]);
    let outcome = folder.usc_with((&registry).into(), "run @ --dialect usc");
    assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("2 9\n", ""));
}

#[test]
fn a_function_with_a_context_makes_objects_in_code_and_in_settings() {
    let mut registry = usc_stdlib::registry();
    let spawn = |context: &mut Context, size: i32| {
        let object = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
        context.set(object, "Size", size).map(|()| object)
    };
    registry.constant("Demo sized(Size)", 0xC0, spawn).unwrap();
    let members = r#"var int Size; var array<Demo> Others;
        function string Show()
        {
            SetPropertyText("Others", "(sized(1),sized(2))");
            return sized(3).Size @ Others[0].Size @ Others[1].Size;
        }"#;
    let mut running = start(&registry, members, Options::default().stress_collector());
    assert_eq!(result_of(&mut running, "Show").unwrap(), "3 1 2");
}

#[test]
fn a_host_whose_function_has_other_types_refuses_the_package() {
    let registry = |is_whole: bool| {
        let mut registry = usc_stdlib::registry();
        let outcome = match is_whole {
            true => registry.constant("first(All)", 0xC0, |all: Vec<i32>| all[0]),
            false => registry.constant("first(All)", 0xC0, |all: Vec<f32>| all[0]),
        };
        outcome.map(|()| registry).unwrap()
    };
    let folder = Folder::with(&[("Play/Demo.uc", &commandlet("", "`log(first(7, 8));"))]);
    assert_eq!(folder.usc_with((&registry(true)).into(), "build @ -o @/game.usp").err, "");
    let load = |registry| Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), &registry);
    assert_eq!(
        load(registry(false)).unwrap_err().to_string(),
        "the package's constant kind is `int first(int... All)`, but this host's is `float first(float... All)`"
    );
    assert!(load(usc_stdlib::registry()).unwrap_err().to_string().contains("`first`, which this host does not have"));

    // The function panics.
    folder.write("Play/Demo.uc", commandlet("", "`log(first());").as_bytes());
    assert!(folder.usc_with((&registry(true)).into(), "check @").err.contains("this is no valid `first`"));
}

#[test]
fn a_kind_that_the_code_does_not_use_needs_no_host() {
    let mut registry = usc_stdlib::registry();
    registry.constant("twice(N)", 0xC0, |number: i32| 2 * number).unwrap();
    let demo = commandlet("var config int N;", "`log(N);");
    let folder = Folder::with(&[("Play/Demo.uc", &demo), ("DefaultGame.ini", "[Play.Demo]\nN=twice(4)")]);
    folder.usc_with((&registry).into(), "build @ -o @/game.usp");
    assert_eq!(folder.usc_with((&registry).into(), "run @/game.usp --settings @").out, "8\n");
    let outcome = folder.usc("run @/game.usp --settings @");
    assert_eq!((outcome.status, outcome.out.as_str()), (0, "0\n"));
    assert!(outcome.err.contains("`twice`, which this host does not have"), "{}", outcome.err);
}

#[test]
fn a_wrong_registration_says_why() {
    let refusal =
        |outcome: Result<(), RegisterError>| outcome.unwrap_err().to_string().split_once(": ").unwrap().1.to_owned();
    let register =
        |list| ConstantKind::composed("k", 0xC0, "int", list).and_then(|it| ConstantTable::new().register(it));
    assert_eq!(refusal(register("int... A, int B")), "only the last component can repeat, and `A` is not the last");
    assert_eq!(refusal(register("Vector A, Vector a")), "`a` is listed twice");
    assert_eq!(refusal(register("Vector")), "expected a type and a member, as in \"float X\", found \"Vector\"");
    assert_eq!(
        refusal(Registry::new().constant("k(A, B)", 0xC0, |a: i32| a)),
        "it names 2 components, and the function has 1"
    );
    assert_eq!(refusal(Registry::new().struct_constant::<f32>("k", 0xC0)), "`float` is no struct");

    for (keys, problem) in [
        ("type = 'int'", "`k` needs both `type` and `fields`, or else a `handler`"),
        ("type = 'int'\nhandler = 'A.B'", "takes the place of `type` and `fields`"),
        ("handler = 'Demo.Main'", "its handler `Demo.Main` is no static function"),
        ("handler = 'Main'", "is not written as `Class.Function`"),
    ] {
        let manifest = format!("[[constant]]\nkeyword = 'k'\nopcode = 0xC0\n{keys}");
        let errors = Folder::with(&[("usc.toml", &manifest), ("Play/Demo.uc", &commandlet("", ""))]).usc("check @").err;
        assert!(errors.contains(problem), "{errors}");
    }
}

#[test]
fn a_mod_keeps_its_literals_through_a_patch_of_the_game() {
    let folder = game("", "");
    let source = |seconds| {
        let main = format!("`log(dmg(ELEMENT_Frost, class'Rules').Element @ secs({seconds}));");
        commandlet("", &main).replace("class Demo", "class Extra")
    };
    folder.output("build @/Game -o @/game.usp");
    folder.write("Mod/Extra.uc", source(-1).as_bytes());
    assert!(folder.usc("check @/Mod --against @/game.usp").err.contains("this is no valid `secs`"));
    folder.write("Mod/Extra.uc", source(2).as_bytes());
    folder.output("build @/Mod --against @/game.usp -o @/mod.usp");
    let run = "run @/game.usp @/mod.usp --commandlet Extra";
    assert_eq!(folder.output(run), "ELEMENT_Frost 2000\n");

    let patch = |from, to| {
        folder.write("Game/Play/Rules.uc", RULES.replace(from, to).replace("1000", "60").as_bytes());
        folder.output("build @/Game -o @/game.usp");
    };
    patch("{ ELEMENT_Fire,", "{ ELEMENT_Acid, ELEMENT_Fire,");
    assert_eq!(folder.output(run), "ELEMENT_Frost 120\n");
    patch(">= 0", "> 5");
    assert!(folder.usc(run).err.contains("Mod/Extra.uc:2: secs: assertion failed"));
}

#[test]
fn a_save_in_the_middle_of_a_statement_keeps_its_literals() {
    let waiter = "class Waiter extends Actor;
        latent function int Slow() { Sleep(0.1); return 1; }
        function Show(Rules.Damage Hit, int Millis, int One) { `log(Hit.Source @ Millis @ One); }
        auto state Waiting { Begin: Show(dmg(ELEMENT_Frost, class'Rules'), secs(2), Slow()); }";
    let folder = game("", "Spawn(class'Waiter');");
    folder.write("Game/Play/Waiter.uc", waiter.as_bytes());
    assert_eq!(folder.output("run @/Game --ticks 2 --save @/game.sav"), "");
    assert_eq!(folder.output("run @/Game --load @/game.sav"), "Rules 2000 1\n");
}

#[test]
fn a_wrong_literal_in_a_text_says_why_and_changes_nothing() {
    let members = "var config Rules.Damage Hit; var config int Pause; var config Vector Home;
        exec function Wait(int Millis, Rules.Damage Then) { `log(Millis @ Then.Element); }";
    let folder = game(members, "`log(Hit.Element @ Pause @ Home);");
    folder.write("Game/DefaultGame.ini", b"[Play.Demo]\nHit=dmg(ELEMENT_Ice, None)\nPause=secs(-1)\nHome=vect(1,2)");
    let outcome = folder.usc("run @/Game --message-format short");
    assert_eq!(outcome.out, "ELEMENT_Fire 0 0.00,0.00,0.00\n");
    for warning in [
        "DefaultGame.ini:2: in `Hit`, in the component `Element` of `dmg`, `ELEMENT_Ice` does not fit",
        "DefaultGame.ini:3: in `Pause`, `secs(-1)` is refused: assertion failed",
        "DefaultGame.ini:4: in `Home`, this `vect` lacks the component `float Z`",
    ] {
        assert!(outcome.err.contains(warning), "{}", outcome.err);
    }
    folder.write("Game/DefaultGame.ini", b"");
    assert_eq!(folder.output("run @/Game --exec Wait~secs(1.5)~dmg(ELEMENT_Frost,~None)"), "1500 ELEMENT_Frost\n");
    let outcome = folder.usc("run @/Game --exec Wait~secs(-1)");
    assert_eq!((outcome.status, outcome.out.as_str()), (1, ""));
    assert!(outcome.err.contains("is refused: assertion failed"), "{}", outcome.err);
}

#[test]
fn on_a_games_own_core_a_literal_outside_code_warns() {
    let object = "class Object; struct Vector { var float X, Y, Z; };
        native static final function LogInternal(coerce string S, optional name Tag);";
    let demo = "class Demo extends Object config(Game); var Vector Start; var config Vector Home;
        exec function Show() { LogInternal(Start.Y); LogInternal(Home.X); }
        defaultproperties\n{\nStart=vect(1,2,3)\n}";
    let folder = Folder::with(&[
        ("Core/Object.uc", object),
        ("Play/Demo.uc", demo),
        ("DefaultGame.ini", "[Play.Demo]\nHome=vect(4,5,6)"),
    ]);
    let outcome = folder.usc("run @ --exec Show --message-format short");
    assert_eq!(outcome.out, "2.0000\n4.0000\n", "{}", outcome.err);
    assert!(outcome.err.contains("the UE3 compiler reads no `vect(...)` in defaults"), "{}", outcome.err);
    assert!(outcome.err.contains("usc reads `vect(4,5,6)`, but the real engine reads no literal here"));
}

#[test]
fn a_package_whose_kinds_do_not_fit_its_code_is_refused() {
    let folder = game("", "`log(dmg(ELEMENT_Frost, None).Element @ secs(1));");
    folder.output("build @/Game -o @/game.usp");
    let refusal = |keyword: &str, change: fn(&mut usc_format::package::KindUse)| {
        let mut tables = PackageTables::from_package(Package::from_bytes(&folder.read("game.usp")).unwrap());
        change(tables.kinds.iter_mut().find(|kind| kind.keyword == keyword).unwrap());
        Program::load(tables.into_package(), &usc_stdlib::registry()).unwrap_err().to_string()
    };
    assert!(refusal("dmg", |kind| kind.signature = None).contains("does not take these components"));
    assert!(
        refusal("dmg", |kind| kind.signature.as_mut().unwrap().components[1].ty = Type::STRING)
            .contains("needed string")
    );
    assert!(
        refusal("dmg", |kind| kind.signature.as_mut().unwrap().components[1].name.push('s')).contains("make no Damage")
    );
    assert!(refusal("secs", |kind| kind.ty = Type::FLOAT).contains("no static function of its types"));
}

#[test]
fn a_package_of_the_first_format_reads_literals_too() {
    let folder = game("var Vector Home;", "SetPropertyText(\"Home\", \"vect(1,2,3)\"); `log(Home);");
    folder.output("build @/Game -o @/game.usp");
    // That format lists only the kinds of the code, without their components.
    let mut tables = PackageTables::from_package(Package::from_bytes(&folder.read("game.usp")).unwrap());
    tables.kinds.retain(|kind| !["vect", "dmg", "secs"].contains(&kind.keyword.as_str()));
    for kind in &mut tables.kinds {
        kind.signature = None;
    }
    folder.write("game.usp", &tables.to_bytes());
    assert_eq!(folder.output("run @/game.usp"), "1.00,2.00,3.00\n");
}
