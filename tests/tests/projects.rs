//! Projects as they lie on disk, and the commands that compile them.

use usc_tests::Folder;

const MAIN: &str = "class Demo extends Commandlet;\nevent int Main(string Params) { `log(\"café\"); return 0; }\n";

#[test]
fn every_form_of_path_names_the_same_package() {
    let source = "class Demo extends Commandlet; event int Main(string Params) { `log(\"`{PackageName}\"); return 0; }";
    for (file, paths) in [
        ("Src/Mod/Classes/Demo.uc", &["Src", "Src/Mod", "Src/Mod/Classes", "Src/Mod/Classes/Demo.uc"][..]),
        ("Src/Mod/DEMO.UC", &["Src", "Src/Mod", "Src/Mod/DEMO.UC"]),
        ("Src/Mod/classes/Deep/Er/Demo.uc", &["Src", "Src/Mod"]),
        ("Src/Mod/sources/Deep/Demo.uc", &["Src", "Src/Mod"]),
    ] {
        let folder = Folder::with(&[(file, source)]);
        for path in paths {
            assert_eq!(folder.output(&format!("run @/{path}")), "Mod\n", "{path}");
        }
    }
}

#[test]
fn encodings_and_line_ends_give_one_result() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{FEFF}{MAIN}");
    for bytes in [
        MAIN.into(),
        marked.clone().into_bytes(),
        MAIN.replace('\n', "\r\n").into_bytes(),
        format!("// A comment.\n{MAIN}").replace('\n', "\r").into_bytes(),
        format!("// A comment.\r{MAIN}").into_bytes(),
        MAIN.replace('\n', "\r\r\n").into_bytes(),
        MAIN.chars().map(|character| character as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(MAIN, u16::to_le_bytes),
    ] {
        let folder = Folder::with(&[]);
        folder.write("Mod/Demo.uc", &bytes);
        assert_eq!(folder.output("run @"), "café\n");
    }
}

#[test]
fn macros_come_from_flags_manifests_globals_and_includes() {
    let folder = Folder::with(&[
        ("usc.toml", "[macros]\nLEVEL = 3\nFLAG = \"manifest\"\nOFF = false\n"),
        ("Base/Globals.uci", "`define WHOSE base\n`define SHARED shared\n"),
        ("Base/Classes/Extra.uci", "`define EXTRA extra\n"),
        ("Base/Classes/Thing.uc", "class Thing extends Object; const WHOSE = \"`WHOSE\";"),
        ("Mod/Globals.uci", "`define WHOSE mod\n"),
        (
            "Mod/Classes/Demo.uc",
            "class Demo extends Commandlet;\n`include(BASE\\classes\\extra.uci)\nevent int Main(string Params) {\n\
             `log(\"`LEVEL `FLAG `SHARED `EXTRA `WHOSE`if(`OFF)!`endif\" @ class'Thing'.const.WHOSE); return 0; }",
        ),
    ]);
    assert_eq!(folder.output("run @ --define FLAG=flag"), "3 flag shared extra mod base\n");
}

#[test]
fn a_dependency_is_quiet_and_levels_can_be_set() {
    let idle = |class: &str| format!("class {class} extends Object; function F() {{ local int Idle; }}");
    let folder = Folder::with(&[
        ("Game/Base/Parent.uc", &idle("Parent")),
        ("Mod/usc.toml", "dependencies = ['..\\game']\ndeny = ['warnings']\n[packages]\nNamed = 'Code'\n"),
        ("Mod/Code/Child.uc", &idle("Child").replace("Object", "Base.Parent")),
    ]);
    let denied = folder.usc("check @/Mod --message-format short");
    assert_eq!(denied.err, "@/Mod/Code/Child.uc:1:59: error[unused_local]: the local `Idle` is never used\n");
    assert_eq!(denied.status, 1);
    assert_eq!(folder.output("check @/Mod --allow unused_local"), "");
    assert_eq!(folder.usc("check @/Mod --allow type_mismatch").status, 2);
}

#[test]
fn the_codes_own_package_wins_under_any_name() {
    let demo = "class Demo extends Commandlet; event int Main(string Params) {
        `log(class'Twin'.const.N @ class'Other.Twin'.const.N @ class'Mod.Twin'.const.N); return 0; }";
    let folder = Folder::with(&[
        ("Other/Twin.uc", "class Twin extends Object; const N = 1;"),
        ("Mod-main/Twin.uc", "class Twin extends Object; const N = 2;"),
        ("Mod-main/Demo.uc", demo),
    ]);
    assert_eq!(folder.output("run @"), "2 1 2\n");
}

#[test]
fn a_games_core_replaces_the_built_in_one() {
    let folder = Folder::with(&[
        ("usc.toml", "[sourceless-classes]\n'Core.Gizmo' = 'Object'\n"),
        ("Core/Object.uc", "class Object; var Gizmo G; native static final function Own();"),
        ("Mod/User.uc", "class User extends Object; function F() { Own(); Rand(2); }"),
    ]);
    let errors = folder.usc("check @ --message-format short").err;
    assert_eq!(errors, "@/Mod/User.uc:1:50: error[unknown_name]: there is no function `Rand`\n");
}

#[test]
fn a_missing_package_lists_where_it_was_looked_for() {
    let outcome = Folder::with(&[("usc.toml", "[packages]\nMod = 'Src/Mod'\n")]).usc("check @");
    assert_eq!(outcome.status, 1);
    assert!(outcome.err.contains("the package `Mod` has no .uc file; looked in @/Src/Mod"), "{}", outcome.err);
}

#[test]
fn a_fault_in_the_manifest_has_its_line() {
    let outcome = Folder::with(&[("usc.toml", "\ndialect = 'ue4'\n"), ("Mod/Demo.uc", MAIN)]).usc("check @");
    assert_eq!(
        outcome.err,
        "error: @/usc.toml:2:11: `ue4` is not a dialect: there are ue1, ue2, ue3, unreal227 and usc\n"
    );
}

#[test]
fn json_has_one_object_a_line() {
    let folder = Folder::with(&[("Mod/A.uc", "class A extends Object;\n/* é */ var Vectr V;")]);
    let found: serde_json::Value = serde_json::from_str(&folder.usc("check @ --message-format json").err).unwrap();
    let fields = ["severity", "code", "line", "column", "end_column", "help"].map(|key| found[key].to_string());
    assert_eq!(fields.join(" "), r#""error" "unknown_type" 2 13 18 "did you mean `Vector`?""#);
}

#[test]
fn a_build_depends_on_neither_its_folder_nor_its_threads() {
    let classes: Vec<_> = (0..40)
        .map(|n| {
            (
                format!("Mod/C{n}.uc"),
                format!("class C{n} extends Object; var name N{n}; function F() {{ N{n} = 'x{n}'; }}"),
            )
        })
        .collect();
    let classes: Vec<_> = classes.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let [one, many] = [1, 7].map(|threads| {
        let folder = Folder::with(&classes);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| folder.output("build @/Mod -o @/mod.usp"));
        folder.read("mod.usp")
    });
    assert!(one == many);
}

#[test]
fn a_failed_build_leaves_the_earlier_package() {
    let folder = Folder::with(&[("Mod/Demo.uc", MAIN)]);
    folder.output("build @/Mod -o @/mod.usp");
    folder.write("Mod/Demo.uc", b"class Demo extends Nothing;");
    assert_eq!(folder.usc("build @/Mod -o @/mod.usp").status, 1);
    assert_eq!(folder.output("run @/mod.usp"), "café\n");
}

#[test]
fn syntax_only_needs_no_other_class_or_include() {
    let folder =
        Folder::with(&[("Mod/A.uc", "class A extends Absent;\n`include(Absent.uci)\nfunction F() { `GAME.Go(1); }")]);
    assert_eq!((folder.usc("check @ --syntax-only").status, folder.usc("check @").status), (0, 1));
    folder.write("Mod/B.uc", b"class B extends Absent; function F() { Go(1; }");
    assert_eq!(folder.usc("check @ --syntax-only").status, 1);
}

#[test]
fn init_follows_edit_packages_and_overwrites_nothing() {
    let folder = Folder::with(&[
        ("System/Game.ini", "[Editor.EditorEngine]\r\nEditPackages=Core\r\n+EditPackages=Zoo\r\n;EditPackages=Old\r\n"),
        ("Zoo/Classes/Ape.uc", "class Ape extends Object;"),
        ("Old/Classes/Dodo.uc", "class Dodo extends Gone;"),
    ]);
    assert_eq!(folder.usc("init @ --dialect ue2").status, 0);
    let written = String::from_utf8(folder.read("usc.toml")).unwrap();
    assert!(written.starts_with("dialect = \"ue2\"\n"), "{written}");
    assert!(written.ends_with("[packages]\nZoo = \"Zoo\"\n# Not in EditPackages: Old = \"Old\"\n"), "{written}");
    assert_eq!(folder.output("check @"), "");
    assert_eq!(folder.usc("init @").status, 1);
}

#[test]
fn init_starts_a_project_in_an_empty_folder() {
    let folder = Folder::with(&[(".git/HEAD", ""), ("README.md", "")]);
    assert_eq!(folder.usc("init @ --dialect ue2").status, 1);
    for place in ["@", "@/another/game"] {
        assert_eq!(folder.usc(&format!("init {place}")).status, 0);
        let run = folder.usc(&format!("run {place} --deny warnings"));
        assert!(run.out.starts_with("The chest holds 3 things") && run.status == 0, "{run:?}");
        let tested = folder.usc(&format!("test {place}"));
        assert!(tested.out.contains("1 passed") && tested.status == 0, "{tested:?}");
    }
    assert_eq!(Folder::with(&[("notes.txt", "")]).usc("init @").status, 1);
}

#[test]
fn init_leaves_a_clean_project_clean() {
    let rule = ("Mod/Classes/Rule.uc", "class Rule extends Gadget;");
    let gadget = "class Gadget extends Object;";
    let layouts: [&[(&str, &str)]; 5] = [
        // The list starts in a file that the checkout lacks.
        &[("DefaultEngine.ini", "+EditPackages=Mod"), ("Parts/Classes/Gadget.uc", gadget), rule],
        // The engine has a package already built.
        &[("Game.ini", "EditPackages=Core\nEditPackages=Mod"), ("Parts/Classes/Gadget.uc", gadget), rule],
        // Two folders have one name.
        &[("Shared/Mod/Classes/Gadget.uc", gadget), rule],
        // One package lies in the folder of another.
        &[("Mod/Parts/Classes/Gadget.uc", gadget), rule],
        // A package has only macros.
        &[("Macros/Globals.uci", "`define PARENT Object"), ("Mod/Classes/Rule.uc", "class Rule extends `PARENT;")],
    ];
    for files in layouts {
        let folder = Folder::with(files);
        assert_eq!(folder.output("check @"), "");
        assert_eq!(folder.usc("init @").status, 0);
        assert_eq!(folder.output("check @"), "", "{files:?}");
    }
}

#[test]
fn exclude_reaches_into_a_dependency_but_never_drops_one() {
    let folder = Folder::with(&[
        ("Mod/Vendor/Game/Arena/Classes/Rules.uc", "class Rules extends Object;"),
        ("Mod/Vendor/Game/Old/Classes/Stale.uc", "class Stale extends Missing;"),
        ("Mod/Vendor/Game/tools/Classes/Tool.uc", "class Tool extends Missing;"),
        ("Mod/Mine/Classes/Rule.uc", "class Rule extends Rules;"),
        (
            "Mod/usc.toml",
            "dependencies = ['Vendor/Game']\nexclude = ['Vendor', '../Mod/vendor/game/old', \"Vendor/Game\\tools\"]",
        ),
    ]);
    assert_eq!(folder.output("check @/Mod"), "");
}

#[test]
fn a_backslash_in_a_manifest_gets_a_hint() {
    for path in [r"..\Game", r"..\UT2004", r"..\tools", r"C:\"] {
        let manifest = format!("dependencies = [\"{path}\"]\n");
        let outcome = Folder::with(&[("A.uc", "class A extends Object;"), ("usc.toml", &manifest)]).usc("check @");
        assert!(outcome.status == 1 && outcome.err.contains("a backslash starts an escape"), "{path}: {outcome:?}");
    }
}

#[cfg(unix)]
#[test]
fn the_lock_files_of_emacs_are_skipped() {
    let folder = Folder::with(&[("Mod/Classes/Door.uc", "class Door extends Object;")]);
    for lock in [".#Door.uc", ".#Globals.uci"] {
        std::os::unix::fs::symlink("me@home.1234", folder.path().join("Mod/Classes").join(lock)).unwrap();
    }
    assert_eq!(folder.output("check @"), "");
    assert_eq!(folder.output("check @/Mod/Classes/Door.uc"), "");
}

#[test]
fn deep_nesting_is_one_error() {
    let deep = |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(5000), close.repeat(5000));
    let statements = [
        format!("N = {};", deep("(", "1", ")")),
        format!("N = {};", deep("~", "1", "")),
        format!("N = {};", deep("Rand(", "1", ")")),
        format!("N = {};", deep("true ? 1 : ", "1", "")),
        format!("N = {};", deep("N + ", "1", "")),
        format!("N = {};", deep("", "self", ".Outer")),
        format!("local {} A;", deep("array< ", "int", " >")),
        deep("if (true) {", "", "}"),
        deep("while (true) ", "N++;", ""),
        deep("`log(", "1", ")") + ";",
        "\n`define Loop `Loop `Loop\n`Loop".to_owned(),
    ];
    let functions = statements.map(|statement| format!("function F(int N) {{ {statement} }}"));
    for member in functions.into_iter().chain([deep("struct S {", "", "};")]) {
        let outcome = Folder::with(&[("Mod/A.uc", &format!("class A extends Object; {member}"))])
            .usc("check @ --message-format short");
        assert_eq!(outcome.err.matches("error[limit_exceeded]").count(), 1, "{}: {:.300}", &member[..40], outcome.err);
    }
}
