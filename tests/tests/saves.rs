//! Saves from the command line: patched builds, what is reported, and what is refused.

use usc_tests::{Folder, Outcome};

const DEMO: &str = "class Demo extends Commandlet; event int Main(string Params) { Spawn(class'Hero'); return 0; }";

fn project(version: &str, hero: &str, others: &[(&str, &str)], folder: &Folder) {
    let hero = format!("class Hero extends Actor;\n{hero}");
    for (class, text) in [("Demo", DEMO), ("Hero", &hero)].iter().chain(others) {
        folder.write(&format!("{version}/Game/Classes/{class}.uc"), text.as_bytes());
    }
}

/// Saves one build's `Hero` after half a second, and goes on with another's.
fn patched_with(old: (&str, &[(&str, &str)]), new: (&str, &[(&str, &str)])) -> Outcome {
    let folder = Folder::with(&[]);
    project("old", old.0, old.1, &folder);
    project("new", new.0, new.1, &folder);
    folder.output("run @/old/Game --ticks 30 --save @/a.sav --allow warnings");
    folder.usc("run @/new/Game --load @/a.sav --allow warnings")
}

fn patched(old: &str, new: &str) -> Outcome {
    patched_with((old, &[]), (new, &[]))
}

fn state_code(code: &str) -> String {
    format!("auto state Going {{ Begin: {code} }}")
}

/// The word that the load gives, and the log.
fn after_edit(old: &str, new: &str) -> (&'static str, String) {
    let outcome = patched(old, new);
    let word = ["relocated", "restarted", "refused"].into_iter().find(|word| outcome.err.contains(word));
    assert_eq!(outcome.status, u8::from(word == Some("refused")), "{}", outcome.err);
    (word.unwrap_or("exact"), outcome.out.lines().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_place_is_found_again_or_the_load_says_that_it_is_not() {
    let old = state_code("`log(1); Sleep(0.1); Mid: `log(2); Sleep(1); `log(3); Sleep(1); `log(4);");
    for (new, word, log) in [
        ("`log(1); Sleep(0.1); Mid: `log(2); Sleep(1); `log(3); Sleep(1); `log(4);", "exact", "3 4"),
        ("`log(0); Sleep(1); Mid: `log(2); Sleep(1); `log(3); Sleep(1); `log(5);", "relocated", "3 5"),
        ("`log(1); Sleep(0.1); Mid: `log(2); Sleep(9); `log(3); Sleep(1); `log(4);", "relocated", "3 4"),
        ("`log(1); Sleep(0.1); Mid: `log(2); `log(3); Sleep(1); `log(4);", "restarted", "2 3 4"),
        ("`log(1); Sleep(0.1); `log(2); `log(3); Sleep(1); `log(4);", "restarted", "1 2 3 4"),
    ] {
        assert_eq!(after_edit(&old, &state_code(new)), (word, log.to_owned()), "{new}");
    }
    assert_eq!(after_edit(&old, "auto state Going { Other: `log(1); }").0, "refused");
    assert_eq!(after_edit(&old, "auto state Renamed { Begin: Sleep(1); }").0, "refused");
}

#[test]
fn a_name_that_nothing_holds_keeps_its_spelling() {
    let hero = state_code(r#"`log(name("OddCASE")); Sleep(1); `log(name("oddcase"));"#);
    assert_eq!(after_edit(&hero, &hero), ("exact", "OddCASE".to_owned()));
}

#[test]
fn a_line_in_a_long_repetition_keeps_its_distance_from_both_ends() {
    let code = |before: &str| {
        let counter = "var int N; latent function Step() { N++; Sleep(0.001); }";
        format!("{counter} {}", state_code(&format!("{before} N = -70; {} `log(N);", "Step(); ".repeat(200))))
    };
    assert_eq!(after_edit(&code(""), &code("Step(); Step();")), ("relocated", "130".to_owned()));
}

#[test]
fn an_id_finds_its_call_anywhere_in_the_function() {
    let code =
        |lines: &str| format!("latent function Say(string Text, name PlaceId) {{ Sleep(1); }} {}", state_code(lines));
    let old = code(r#"Say("One", 'a'); `log(1); Say("Two", 'b'); `log(2);"#);
    let new = code(r#"Say("One", 'b'); `log(1); Say("Other", 'a'); `log(2);"#);
    assert_eq!(after_edit(&old, &new), ("relocated", "2".to_owned()));
}

#[test]
fn a_latent_function_restarts_at_its_label_or_its_start_with_its_arguments() {
    let code =
        |body: &str| format!("latent function Go(int N) {{ local int I; {body} }} {}", state_code("Go(7); `log(0);"));
    let old = code("I = 5; Again: Sleep(1); `log(N @ I);");
    assert_eq!(after_edit(&old, &code("I = 6; Again: `log(N @ I);")), ("restarted", "7 5 0".to_owned()));
    assert_eq!(after_edit(&old, &code("`log(N @ I);")), ("restarted", "7 0 0".to_owned()));
    assert_eq!(after_edit(&old, &state_code("`log(9);")), ("restarted", "9".to_owned()));
}

#[test]
fn a_place_whose_hidden_values_are_not_in_the_save_is_gone() {
    let code = |body: &str| {
        let functions = "function int F() { return 1; } latent function int G() { Sleep(1); return 2; }";
        format!("{functions} {}", state_code(body))
    };
    assert_eq!(after_edit(&code("`log(G());"), &code("`log(F() + G());")), ("restarted", "3".to_owned()));
    assert_eq!(after_edit(&code("`log(F() + G());"), &code("`log(F() + G() * 2);")), ("relocated", "5".to_owned()));
    let switch = |subject: &str| code(&format!("switch ({subject}) {{ case G(): `log(1); break; default: `log(0); }}"));
    assert_eq!(after_edit(&switch("F() + 1"), &switch("F() + 1")), ("exact", "1".to_owned()));
    assert_eq!(after_edit(&switch("F() + 1"), &switch("F() + 2")), ("restarted", "0".to_owned()));
}

#[test]
fn variables_members_and_enum_values_are_matched_by_name() {
    let old = "enum EMood { Calm, Angry, Sad }; struct Item { var int Weight, Price; var EMood Mood; };
        var int Kept, Lost, Retyped, Short[3]; var EMood Mood, Gone; var array<Item> Items;
        auto state Going { Begin:
            Kept = 1; Lost = 2; Retyped = 3; Short[1] = 4; Mood = Angry; Gone = Sad;
            Items.Length = 1; Items[0].Price = 5; Items[0].Mood = Angry; Sleep(1); Show(); }
        function Show() {}";
    let new = "enum EMood { Angry, Glad, Calm };
        struct Item { var EMood Mood; var int Added, Price; structdefaultproperties { Added=6 } };
        var array<Item> Items; var string Retyped; var int Short[2], Fresh, Kept; var EMood Gone, Mood;
        auto state Going { Begin: Sleep(1); Show(); }
        function Show() { `log(Kept @ Retyped @ Short[1] @ Fresh @ Mood @ Gone @ Items[0].Price @ Items[0].Added @ Items[0].Mood); }
        defaultproperties { Kept=9 Retyped=\"new\" Fresh=7 Gone=Glad }";
    let outcome = patched(old, new);
    assert_eq!(outcome.out, "1 new 4 7 Angry Glad 5 6 Angry\n");
    insta::assert_snapshot!(outcome.err, @r"
    note: @/a.sav: relocated
    note: Hero.Lost is gone
    note: Hero.Retyped is now string, so it has its default
    note: Hero.Short keeps 2 of its 3 elements
    note: EMood.Sad is gone, so what held it has its default
    note: Item.Weight is gone
    note: Hero.Going has changed, and goes on at Game/Classes/Hero.uc:5
    ");
}

#[test]
fn a_patch_changes_the_defaults_that_no_script_has_changed() {
    let code = |value: i32| {
        let code = state_code(
            "default.Changed = 5; Sleep(1); `log(default.Changed @ default.Untouched @ default.List[0] @ Untouched);",
        );
        format!(
            "var int Changed, Untouched; var array<int> List; {code} defaultproperties {{ Changed={value} Untouched={value} List=({value}) }}"
        )
    };
    assert_eq!(after_edit(&code(1), &code(2)), ("exact", "5 2 2 1".to_owned()));
}

#[test]
fn objects_of_a_lost_class_go_and_references_to_them_become_none() {
    let pet = [("Pet", "class Pet extends Actor; auto state Napping { Begin: Sleep(5); `log(\"pet\"); }")];
    let code = |first: &str| {
        format!(
            "var Actor Friend; var class Kind; function Meet() {{ {first} }} {}",
            state_code("Meet(); Sleep(1); `log(Friend @ Kind);")
        )
    };
    let outcome = patched_with((&code("Friend = Spawn(class'Pet'); Kind = Friend.Class;"), &pet), (&code(""), &[]));
    assert_eq!(outcome.out, "None None\n");
    insta::assert_snapshot!(outcome.err, @r"
    note: the class Pet is gone, and its objects with it
    note: Hero.Kind is None: the class Pet is gone
    ");
}

#[test]
fn a_save_of_another_game_is_refused() {
    let folder = Folder::with(&[("Other/Classes/Other.uc", "class Other extends Object;")]);
    project("old", &state_code("Sleep(1);"), &[], &folder);
    folder.output("run @/old/Game --ticks 1 --save @/a.sav");
    let outcome = folder.usc("run @/Other --load @/a.sav");
    assert_eq!(
        outcome.err,
        "error: @/a.sav: refused: the class Hero is gone, and nothing else in the save was running\n"
    );
}

#[test]
fn a_shared_array_outlives_the_variable_that_had_it_first() {
    let code = |first: &str, fill: &str| {
        let code = state_code("Fill(); Sleep(1); `log(Second[0] @ Text);");
        format!("{first} var array<string> Second; var string Text; function Fill() {{ {fill} }} {code}")
    };
    let long = "x".repeat(40);
    let old = code("var array<string> First;", &format!("First[0] = \"{long}\"; Second = First; Text = First[0];"));
    assert_eq!(patched(&old, &code("", "")).out, format!("{long} {long}\n"));
}

#[test]
fn values_that_share_their_parts_stay_small_and_deep_ones_need_no_stack() {
    let grow = "struct Node { var array<Node> Children; }; var Node Wide, Deep;
        function Grow(out Node Tree, int Levels, int Copies) {
            local Node Old; local int I, J;
            for (I = 0; I < Levels; I++) { Old = Tree; Tree.Children.Length = 0; for (J = 0; J < Copies; J++) Tree.Children.AddItem(Old); }
        }";
    let folder = Folder::with(&[]);
    let code = state_code("Grow(Wide, 60, 2); Grow(Deep, 20000, 1); Sleep(1); `log(Wide.Children[1].Children.Length);");
    project("old", &format!("{grow} {code}"), &[], &folder);
    folder.output("run @/old/Game --ticks 1 --save @/a.sav");
    assert!(folder.read("a.sav").len() < 100_000);
    assert_eq!(folder.output("run @/old/Game --load @/a.sav"), "2\n");
}

#[test]
fn settings_random_numbers_and_object_names_go_on_as_they_would_have() {
    let show = "`log(Rand(1000) @ new class'Demo' @ Volume @ default.Volume @ WorldInfo.TimeSeconds);";
    let hero = format!(
        "var config int Volume; {}",
        state_code(&format!("Rand(5); Volume = 3; SaveConfig(); Sleep(1); {show}"))
    );
    let folder = Folder::with(&[]);
    project("old", &hero, &[], &folder);
    let whole = folder.output("run @/old/Game --seed 4");
    folder.output("run @/old/Game --seed 4 --ticks 30 --save @/a.sav");
    assert_eq!(folder.output("run @/old/Game --load @/a.sav"), whole);
}

#[test]
fn saves_check_gives_a_word_for_each_and_fails_if_one_is_refused() {
    let folder = Folder::with(&[("text.sav", "hello")]);
    project("old", &state_code("Sleep(1); `log(1); Sleep(2); `log(2);"), &[], &folder);
    project("new", &state_code("`log(0); Sleep(1); `log(1); `log(2);"), &[], &folder);
    for ticks in [1, 90, 900] {
        folder.output(&format!("run @/old/Game --ticks {ticks} --save @/{ticks}.sav"));
    }
    let words = |outcome: Outcome| {
        let verdicts = outcome.out.lines().filter_map(|line| line.split_once(".sav: "));
        (outcome.status, verdicts.map(|(_, verdict)| verdict).collect::<Vec<_>>().join(", "))
    };
    let check = |saves: &str| words(folder.usc(&format!("saves check @/new/Game {saves}")));
    assert_eq!(check("@/1.sav @/90.sav @/900.sav"), (0, "relocated, restarted, exact".to_owned()));
    assert_eq!(check("@/text.sav @/900.sav"), (1, "refused: this is not a usc save, exact".to_owned()));
}

#[test]
fn a_restarted_place_can_be_saved_again_before_it_runs() {
    let folder = Folder::with(&[]);
    project("old", &state_code("Sleep(0.1); Mid: `log(1); Sleep(2); `log(2);"), &[], &folder);
    project("new", &state_code("Sleep(0.1); Mid: `log(1); `log(2);"), &[], &folder);
    folder.output("run @/old/Game --ticks 30 --save @/a.sav");
    assert!(folder.usc("run @/new/Game --load @/a.sav --ticks 0 --save @/a.sav").err.contains("restarted"));
    assert_eq!(folder.output("run @/new/Game --load @/a.sav"), "1\n2\n");
}
