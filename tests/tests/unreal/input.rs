//! A `.u` file or a `System` folder in place of a game's sources.

use super::{assert_has, dump_of, game, make};
use usc_tests::{Editor, Folder};
use usc_unreal::{Body, Library, PackageFile};

const SHOW: &str = "class Show extends Base;
exec function Go() { Log(Greet() $ Twice(Count) $ Slots[1] $ Worn.Title $ Kind); }";

fn with_mod(dialect: &str) -> Folder {
    let folder = game(dialect);
    make(&folder, "Demo");
    folder.write("Mod/Classes/Show.uc", SHOW.as_bytes());
    folder
}

#[test]
fn bodies_come_from_the_embedded_source_and_defaults_from_the_package() {
    for dialect in ["ue1", "ue2", "ue3"] {
        let folder = with_mod(dialect);
        let from_sources =
            folder.output(&format!("run @/Mod @/Core @/Demo --exec Go --dialect {dialect} --allow warnings"));
        assert_has(&from_sources, "Hello67First");
        assert_eq!(folder.output("run @/Mod @/System --exec Go"), from_sources);
    }
}

#[test]
fn a_class_has_the_rules_of_its_last_replication_block() {
    let folder = game("ue1");
    let members = "var int A, B;\nreplication { reliable if (true) A; }\nreplication { reliable if (false) B; }";
    dump_of(&folder, members);
    folder.write("User/Classes/User.uc", b"class User extends Thing;");
    let dump = folder.output("dump @/User @/System --all --allow warnings");
    assert!(dump.contains("replicate B if") && !dump.contains("replicate A"), "{dump}");
}

#[test]
fn a_game_can_be_a_path_a_dependency_or_what_a_mod_is_checked_against() {
    let folder = with_mod("ue2");
    for command in ["@/Mod @/System", "@/Mod --against @/System/Demo.u --against @/System/Core.u", "@/Mod --against @"]
    {
        folder.output(&format!("check {command}"));
    }
    folder.write("Mod/usc.toml", b"dependencies = [\"../system\"]");
    folder.output("check @/Mod");
    folder.write("Mod/Classes/Show.uc", b"class Show extends Base; function F() { Secret = 'A'; }");
    assert_has(&folder.usc("check @/Mod").err, "`Secret` is private to `Base`");
}

#[test]
fn a_call_of_a_function_with_no_source_says_so() {
    let folder = with_mod("ue1");
    let mut library = Library::default();
    for name in ["Core", "Demo"] {
        library.add(PackageFile::parse(name, folder.read(&format!("System/{name}.u"))).unwrap());
    }
    let mut stripped = library.read_package("Demo").unwrap();
    for export in &mut stripped.exports {
        if let Body::Text(text) = &mut export.body {
            *text = " ".to_owned();
        }
    }
    folder.write("System/Demo.u", &stripped.into_bytes().unwrap());
    folder.output("check @/Mod --against @/System");
    let outcome = folder.usc("run @/Mod @/System --exec Go");
    assert_has(&outcome.err, "`Base.Greet` cannot run, because Demo.u has no source for it");
    assert_eq!(outcome.status, 1);
}

#[test]
fn a_package_that_lacks_another_matters_only_if_it_is_used() {
    let folder = with_mod("ue1");
    make(&folder, "Mod");
    std::fs::remove_file(folder.path().join("System/Demo.u")).unwrap();
    folder.write("Other/Other.uc", b"class Other extends Object; // Show\nconst Title = \"Show\";");
    folder.output("check @/Other --against @/System");
    folder.write("Other/Other.uc", b"class Other extends Show;");
    assert_has(
        &folder.usc("check @/Other --against @/System").err,
        "Mod.u: this needs the package `Demo`, which is not given",
    );
}

#[test]
fn a_damaged_file_is_named_with_its_fault() {
    let folder = with_mod("ue1");
    let whole = folder.read("System/Demo.u");
    let changed = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    for (bytes, fault) in [
        (Vec::new(), "this is not an Unreal package"),
        (whole[..whole.len() / 2].to_vec(), "the package is damaged: something in it is cut short"),
        (changed(4, &[0, 1]), "this package has version 256/0"),
        (changed(0, &[0x9E, 0x2A, 0x83, 0xC1]), "this package was cooked for a console"),
        (changed(12, &i32::MAX.to_le_bytes()), "the package is damaged: a table has 2147483647 rows"),
    ] {
        folder.write("System/Demo.u", &bytes);
        for command in ["dump @/System/Demo.u", "check @/Mod @/System"] {
            let outcome = folder.usc(command);
            assert_has(&outcome.err, &format!("Demo.u: {fault}"));
            assert_eq!(outcome.status, 1);
        }
    }
}

#[test]
fn an_editor_knows_the_classes_of_a_system_folder() {
    let folder = with_mod("ue2");
    folder.write("Mod/usc.toml", b"dependencies = [\"../System\"]");
    folder.write("Mod/Classes/Show.uc", b"class Show extends Later;\nfunction F() { Greet(Cont); }");
    let mut editor = crate::editor::start(&folder, &["Mod/Classes/Show.uc"]);
    editor.expect("Mod/Classes/Show.uc", &["unknown_name: function F() { Greet(«Cont»); }"]);
}

#[test]
fn an_editor_opens_and_explains_what_a_package_declares() {
    const FILE: &str = "Mod/Classes/Show.uc";
    let folder = with_mod("ue2");
    folder.write("Mod/usc.toml", b"dependencies = [\"../System\"]");
    let mut editor = crate::editor::start(&folder, &[FILE]);
    let mut ask = |method: &str, marked: &str| {
        editor.request(&format!("textDocument/{method}"), editor.at(FILE, marked)).unwrap()
    };
    let (hover, names, place) = (ask("hover", "|Twice"), ask("completion", "Worn.|Title"), ask("definition", "|Greet"));
    assert_has(&hover.to_string(), "Twice(int");
    assert_has(&names.to_string(), "\"Title\"");
    let path = Editor::path(&place["uri"]);
    assert_eq!(path.file_name().unwrap(), "Base.uc");
    assert_has(&editor.excerpt(&path, &place["range"]), "«Greet»");
}
