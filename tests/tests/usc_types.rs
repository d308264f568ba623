//! `int64`, `double` and maps beyond one run of a script: patches, mods, settings, limits and hosts.

use std::collections::{BTreeMap, HashMap};
use usc_runtime::{Object, Options, Package, Program, Vm};
use usc_tests::Folder;

fn project(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("usc.toml", b"dialect = \"usc\"");
    folder
}

fn commandlet(members: &str, code: &str) -> String {
    format!("class Demo extends Commandlet; {members} event int Main(string Params) {{ {code} return 0; }}")
}

/// Saves a variable `V` of one build, and gives its text in another with the notes of the load.
fn patched((old, text): (&str, &str), new: &str) -> (String, String) {
    let hero = |variable: &str| {
        format!(
            "class Hero extends Actor; {variable} V; auto state Going {{ Begin: SetPropertyText(\"V\", \"{text}\"); \
             Sleep(1); `log(GetPropertyText(\"V\")); }}"
        )
    };
    let folder = project(&[("Game/Demo.uc", &commandlet("", "Spawn(class'Hero');")), ("Game/Hero.uc", &hero(old))]);
    folder.output("run @ --ticks 9 --save @/a.sav");
    folder.write("Game/Hero.uc", hero(new).as_bytes());
    let outcome = folder.usc("run @ --load @/a.sav");
    (outcome.out.trim().to_owned(), outcome.err)
}

#[test]
fn a_patch_keeps_what_the_new_type_can_hold() {
    let cell = |members| format!("struct Cell {{ var int {members}; }}; var map<Cell, int>");
    let choice = |values| format!("enum EKind {{ {values} }}; var map<EKind, int>");
    for (old, new, text, note) in [
        (("var int", "-7"), "var int64", "-7", ""),
        (("var float", "0.5"), "var double", "0.5", ""),
        (("var int64", "-7"), "var int", "-7", ""),
        (("var int64", "5000000000"), "var int", "0", "Hero.V"),
        (("var double", "0.1"), "var float", "0.1", "round"),
        (("var array<array<int>>", "((1),(2,3))"), "var array<array<int64>>", "((1),(2,3))", ""),
        (("var map<int, float>", "((-2,0.5),(1,2))"), "var map<int64, double>", "((-2,0.5),(1,2))", ""),
        (("var map<int, int>", "((1,2))"), "var map<name, int>", "()", "Hero.V"),
        ((&choice("A, B, C"), "((C,1),(A,2),(B,3))"), &choice("B, C"), "((C,1),(B,3))", "whose keys are gone"),
        ((&cell("X, Y"), "(((X=1,Y=1),5),((X=1,Y=2),6))"), &cell("X"), "(((X=1),5))", "now equal"),
    ] {
        let (found, notes) = patched(old, new);
        assert_eq!(found, text, "{old:?} to {new}: {notes}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{old:?} to {new}: {notes}");
    }
}

#[test]
fn a_mod_shares_maps_with_its_game_while_their_types_stay() {
    let bank = "class Bank extends Object implements(Audited); struct Coin { var int64 Id; };
        var map<Coin, array<array<double>>> Rates;
        function int Audit(map<name, Coin> Coins) { return Coins.Length + Rates.Length; }";
    let audit = "local Bank B = new class'Bank'; local Audited A = B; local map<name, Coin> Coins;
        Coins['Gold'].Id = 1L << 40; B.Rates[Coins['Gold']][0][1] = 0.1d; `log(A.Audit(Coins) @ B.Rates[Coins['Gold']][0][1]);";
    let folder = Folder::with(&[
        ("Game/Bank.uc", bank),
        ("Game/Audited.uc", "interface Audited; function int Audit(map<name, Bank.Coin> Coins);"),
        ("Audit/Demo.uc", &commandlet("", &audit.replace("Coin>", "Bank.Coin>"))),
    ]);
    folder.output("build @/Game --dialect usc -o @/game.usp");
    folder.output("build @/Audit --dialect usc --against @/game.usp -o @/audit.usp");
    assert_eq!(folder.output("run @/game.usp @/audit.usp"), "2 0.1\n");

    folder.write("Game/Bank.uc", bank.replace("double", "float").as_bytes());
    folder.output("build @/Game --dialect usc -o @/game.usp");
    let outcome = folder.usc("run @/game.usp @/audit.usp");
    assert!(outcome.status != 0 && outcome.err.contains("Rates"), "{outcome:?}");
}

#[test]
fn arguments_are_read_from_text() {
    let show = "exec function Show(int64 Id, double Rate, map<name, int> Stock) { `log(Id @ Rate @ Stock['Rope']); }";
    let folder = project(&[("Game/Demo.uc", &commandlet(show, ""))]);
    assert_eq!(folder.output("run @ --exec Show~9007199254740993~0.1~(Rope=2)"), "9007199254740993 0.1 2\n");
    assert!(folder.usc("run @ --exec Show~many~1~()").err.contains("`many` is no int64 for Id"));
    assert!(folder.usc("run @ --exec Show~1~much~()").err.contains("`much` is no double for Rate"));
}

#[test]
fn a_map_counts_against_the_memory_limit_and_gives_its_room_back() {
    let run = |step: &str| {
        let code = format!("for (local int I = 0; I < 30000; I++) {{ M[I] = I; {step} }} `log(M.Length);");
        project(&[("Game/Demo.uc", &commandlet("var map<int, int> M;", &code))]).usc("run @ --memory 300K")
    };
    assert!(run("").err.contains("memory"));
    assert_eq!(run("M.Remove(I - 10);").out, "10\n");
}

#[test]
fn a_host_passes_maps_and_they_outlast_a_reload() {
    let program = |count: &str| {
        let members = format!(
            "var map<string, {count}> Uses;
             function string Keep(map<string, {count}> New) {{ Uses = New; return GetPropertyText(\"Uses\"); }}
             function map<string, {count}> Kept() {{ return Uses; }}"
        );
        let folder = project(&[("Game/Demo.uc", &commandlet(&members, ""))]);
        folder.output("build @ -o @/game.usp");
        Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), &usc_stdlib::registry()).unwrap()
    };
    let mut vm = Vm::new(&program("int"), Options::default()).unwrap();
    let uses = HashMap::from([("b", 2), ("c", 3), ("a", 1)].map(|(key, count)| (key.to_owned(), count)));
    let (demo, text) = vm
        .enter(|context| {
            let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
            Ok::<_, usc_runtime::ScriptError>((context.keep(demo)?, context.call::<String, _>(demo, "Keep", (uses,))?))
        })
        .unwrap();
    assert_eq!(text, r#"(("a",1),("b",2),("c",3))"#);

    vm.reload(&program("int64")).unwrap();
    let kept: BTreeMap<String, i64> = vm.enter(|context| context.call(demo, "Kept", ())).unwrap();
    assert_eq!(Vec::from_iter(kept.into_values()), [1, 2, 3]);
}
