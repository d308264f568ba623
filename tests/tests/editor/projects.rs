use super::*;

const BASE: (&str, &str) =
    ("Game/Base/Classes/Base.uc", "class Base extends Object;\nfunction Go() { local int Idle; }");
const MOD: (&str, &str) = ("Mod/Classes/Mine.uc", "class Mine extends Base;\nfunction Go() { Log(1); }");

fn on_disk(editor: &mut Editor, file: &str) {
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri(file), "type": 2 }] }));
}

#[test]
fn it_finds_the_manifest_and_follows_changes_to_it() {
    let manifest = "Mod/usc.toml";
    let folder = Folder::with(&[BASE, MOD, (manifest, "dialect = \"ue2\"\ndependencies = [\"../Game\"]")]);
    let mut editor = start(&folder, &[MOD.0, BASE.0]);
    editor.expect(MOD.0, &[]);
    editor.expect(BASE.0, &[]);
    folder.write(manifest, b"dialect = 7");
    on_disk(&mut editor, manifest);
    assert_eq!(editor.message(), "@/Mod/usc.toml:1:11: invalid type: integer `7`, expected a string");
    folder.write(manifest, b"dependencies = [\"../Game\"]");
    on_disk(&mut editor, manifest);
    editor.expect(MOD.0, &["unknown_name: function Go() { «Log»(1); }"]);
}

#[test]
fn without_a_manifest_it_takes_the_editors_folder_or_the_package() {
    let folder = Folder::with(&[BASE, MOD]);
    let mut editor = start_with(&folder, &["--dialect", "ue2"], json!({ "workspaceFolders": [{ "uri": "@" }] }));
    editor.open(MOD.0, MOD.1);
    editor.expect(MOD.0, &[]);
    editor.expect(BASE.0, &["unused_local: function Go() { local int «Idle»; }"]);
    let mut alone = start_with(&folder, &["--stdio"], json!({}));
    alone.open(MOD.0, MOD.1);
    alone.expect(MOD.0, &["unknown_parent: class Mine extends «Base»;"]);
}

#[test]
fn a_package_beside_a_games_core_is_checked_with_that_game() {
    let mine = ("Src/Mod/Classes/Mine.uc", "class Mine extends Object;\nfunction Go() { Own = 1; }");
    let folder = Folder::with(&[("Src/Core/Classes/Object.uc", "class Object; var int Own;"), mine]);
    let mut editor = start_with(&folder, &[], json!({}));
    editor.open(mine.0, mine.1);
    assert_eq!(definition(&mut editor, mine.0, "|Own"), "Object.uc: class Object; var int «Own»;");
}

#[test]
fn files_come_and_go() {
    let folder = keep();
    let bolt = "Keep/Classes/Bolt.uc";
    let mut editor = start(&folder, &[KEY]);
    editor.replace(KEY, "var int Teeth;", "var int Teeth; var Bolt Own;");
    let unknown = ["unknown_type: var int Teeth; var «Bolt» Own;"];
    editor.expect(KEY, &unknown);
    editor.open(bolt, "class Bolt extends Door;");
    editor.expect(KEY, &[]);
    editor.close(bolt);
    editor.expect(KEY, &unknown);
    folder.write(bolt, b"class Bolt extends Dor;");
    on_disk(&mut editor, bolt);
    editor.expect(bolt, &["unknown_parent: class Bolt extends «Dor»;"]);
    folder.write(bolt, b"class Bolt extends TestCase;");
    on_disk(&mut editor, bolt);
    assert!(definition(&mut editor, bolt, "|TestCase").starts_with("TestCase.uc"));
    std::fs::remove_file(folder.path().join(bolt)).unwrap();
    on_disk(&mut editor, bolt);
    editor.expect(KEY, &unknown);
}

#[test]
fn the_first_file_of_a_project_need_not_be_saved() {
    let folder = Folder::with(&[]);
    let mut editor = start(&folder, &[]);
    editor.open("New.uc", "class New extends Actor; var Nope N;");
    editor.expect("New.uc", &["unknown_type: class New extends Actor; var «Nope» N;"]);
}

#[test]
fn a_mod_is_served_against_a_built_game() {
    let folder = Folder::with(&[BASE, MOD]);
    folder.output("build @/Game -o @/game.usp --dialect ue2 --allow warnings");
    let mut editor = start_with(&folder, &["--against", folder.path().join("game.usp").to_str().unwrap()], json!({}));
    editor.open(MOD.0, MOD.1);
    editor.expect(MOD.0, &[]);
    assert!(definition(&mut editor, MOD.0, "|Base").starts_with("Base.uc: class «Base»"));
}

#[test]
fn a_games_own_usc_serves_its_natives_and_constant_kinds() {
    let text =
        "class Dice extends Object;\n`include(Natives/Dice.uci)\nfunction int Roll() { return Twice(span(1, 2).Y); }";
    let folder = Folder::with(&[("Dice.uc", text)]);
    let mut editor = start(&folder, &["Dice.uc"]);
    editor.expect("Dice.uc", &[]);
    assert_eq!(
        definition(&mut editor, "Dice.uc", "|Twice"),
        "Dice.uci: native static final function int «Twice»(int Number);"
    );
    let hover = ask(&mut editor, "hover", "Dice.uc", "|span");
    assert!(hover["contents"]["value"].as_str().unwrap().ends_with("Bytes `C7 00 00 80 3F 00 00 00 40`."));
}
