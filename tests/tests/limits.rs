//! Sources that pass a limit, or would cost the square of their size. Each refusal must name its limit.

use usc_format::package::{ClassId, MAX_ANCESTORS, PackageTables, StructId};
use usc_runtime::{Package, Program};
use usc_tests::Folder;

/// The text for each number below `count`, in which `#` stands for that number and `@` for the next.
fn numbered(text: &str, count: usize) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string()).replace('@', &(number + 1).to_string())).collect()
}

fn class(members: &str) -> Folder {
    Folder::with(&[("Game/A.uc", &format!("class A extends Object;\n{members}"))])
}

fn errors(folder: &Folder) -> Vec<String> {
    let outcome = folder.usc("check @/Game --message-format short --allow warnings");
    assert_eq!(outcome.status, u8::from(!outcome.err.is_empty()));
    outcome.err.lines().map(|line| line.split_once("error").unwrap().1.to_owned()).collect()
}

fn assert_only_limit(folder: &Folder, limit: &str) {
    assert_eq!(errors(folder), [format!("[limit_exceeded]: {limit}")]);
}

/// Each macro uses the next twice.
fn doubling_macros(levels: usize, last: &str) -> String {
    numbered("`define M# `M@ `M@\n", levels) + &format!("`define M{levels} {last}\n")
}

#[test]
fn macros_and_includes_cannot_multiply_without_bound() {
    let too_much = "the macros of this file make over 32 MiB of text";
    let padding = format!("/*{}*/", " ".repeat(1000));
    assert_only_limit(&class(&(doubling_macros(60, &padding) + "`M0")), too_much);

    let folder = class("`include(I0.uci)");
    for level in 0..60 {
        let text = format!("`include(I{}.uci)\n", level + 1).repeat(2);
        folder.write(&format!("Game/I{level}.uci"), text.as_bytes());
    }
    folder.write("Game/I60.uci", padding.as_bytes());
    assert_only_limit(&folder, too_much);

    folder.write("Game/I60.uci", b"`include(I0.uci)");
    assert_only_limit(&folder, "macros and includes nest more than 128 deep; does one of them use itself?");
}

#[test]
fn many_small_files_share_one_allowance_for_macros() {
    let folder = Folder::with(&[("Game/Globals.uci", &doubling_macros(11, &format!("/*{}*/", " ".repeat(10_000))))]);
    let add =
        |number| folder.write(&format!("Game/C{number}.uc"), format!("class C{number} extends Object; `M0").as_bytes());
    (0..2).for_each(add);
    assert_eq!(errors(&folder), [""; 0]);
    (2..100).for_each(add);
    let [error] = &errors(&folder)[..] else { panic!("not one error") };
    assert!(error.starts_with("[limit_exceeded]: the macros of all files together make over 25"), "{error}");
}

#[test]
fn a_macro_has_limits_on_its_parameters_and_a_file_on_its_mistakes() {
    let with_parameters = |count: usize| class(&format!("`define M({}Last) 1", numbered("P#,", count - 1)));
    assert_eq!(errors(&with_parameters(256)), [""; 0]);
    assert_only_limit(&with_parameters(257), "a macro has at most 256 parameters");

    let errors = errors(&class(&"`\n".repeat(1_000_000)));
    assert_eq!(errors.len(), 100_002);
    assert!(errors.contains(&"[limit_exceeded]: the macros of this file have over 100000 mistakes".to_owned()));
}

#[test]
fn a_class_has_a_limit_on_its_tokens() {
    assert_only_limit(&class(&";".repeat(4_000_000)), "a class has at most 4000000 words and marks");
}

#[test]
fn nesting_has_limits() {
    let too_deep = "this is nested more than 256 deep";
    let function = |body: String| class(&format!("function F(int I) {{ {body} }}"));
    assert_only_limit(&function(format!("I = {}I{};", "(".repeat(9000), ")".repeat(9000))), too_deep);
    assert_only_limit(&function("if (I > 0) ".repeat(9000) + "I++;"), too_deep);
    assert_only_limit(
        &function(format!("I = I{};", " + I".repeat(9000))),
        "this expression has more than 400 operations inside one another; split it into several statements",
    );
    let value = format!("{}{}", "(A=(".repeat(9000), "))".repeat(9000));
    let defaults = format!("struct S {{ var array<S> A; }}; var S V;\ndefaultproperties\n{{\nV={value}\n}}");
    assert_only_limit(&class(&defaults), too_deep);

    assert_eq!(errors(&function(numbered("if (I == #) I++; else ", 9000) + "I--;")), [""; 0]);
}

#[test]
fn constants_in_a_row_have_a_limit() {
    let chain =
        |length: usize| errors(&class(&(numbered("const K# = K@;\n", length) + &format!("const K{length} = 1;"))));
    assert_eq!(chain(31), [""; 0]);
    assert!(chain(40)[0].ends_with("or on more than 32 constants in a row"));
}

/// `C0` has so many ancestors, with `Object`.
fn line_of_classes(ancestors: usize) -> Folder {
    let folder = Folder::with(&[]);
    for number in 0..ancestors {
        let parent = if number + 1 == ancestors { "Object".to_owned() } else { format!("C{}", number + 1) };
        folder.write(&format!("Game/C{number}.uc"), format!("class C{number} extends {parent};").as_bytes());
    }
    folder
}

fn line_of_structs(ancestors: usize) -> String {
    numbered("struct S# extends S@ {};\n", ancestors) + &format!("struct S{ancestors} {{}};")
}

#[test]
fn a_class_or_a_struct_has_a_limit_on_its_ancestors() {
    assert_only_limit(&line_of_classes(MAX_ANCESTORS + 1), "`C0` has more than 1024 ancestors");
    assert_only_limit(&class(&line_of_structs(MAX_ANCESTORS + 1)), "`S0` has more than 1024 ancestors");
    assert_eq!(errors(&line_of_classes(3 * MAX_ANCESTORS)).len(), 1);
}

#[test]
fn so_has_one_in_a_package() {
    let folder = line_of_classes(MAX_ANCESTORS);
    folder.write(
        "Game/A.uc",
        format!("class A extends Object; struct T {{}}; {}", line_of_structs(MAX_ANCESTORS)).as_bytes(),
    );
    folder.output("build @/Game -o @/game.usp");
    let refusal = |change: &dyn Fn(&mut PackageTables)| {
        let mut package = PackageTables::from_package(Package::from_bytes(&folder.read("game.usp")).unwrap());
        change(&mut package);
        Program::load(package.into_package(), &usc_stdlib::registry()).unwrap_err().to_string()
    };
    let deeper_class = refusal(&|package| {
        let named = |name| package.classes.iter().position(|it| &package[it.name] == name).unwrap();
        let (child, parent) = (named("A"), named("C0"));
        package.classes[child].parent = Some(ClassId(parent as u32));
    });
    let deeper_struct = refusal(&|package| {
        let named = |name| package.structs.iter().position(|it| &package[it.name] == name).unwrap();
        let (child, parent) = (named("T"), named("S0"));
        package.structs[child].parent = Some(StructId(parent as u32));
    });
    for refusal in [deeper_class, deeper_struct] {
        assert!(refusal.ends_with("has more than 1024 ancestors"), "{refusal}");
    }
}

#[test]
fn a_long_line_is_not_quoted_for_each_of_its_errors() {
    let folder = class(&format!("/* {} */ function F() {{ {}}}", "é".repeat(1000), numbered("X# = 1; ", 500)));
    let report = folder.usc("check @/Game").err;
    assert!(report.starts_with("@/Game/A.uc:2:1023: error[unknown_name]: there is no variable or constant `X0`"));
    assert!(report.ends_with("500 errors, 0 warnings\n") && report.len() < 500 * 200);
}

#[test]
fn a_note_far_from_its_error_is_quoted_on_its_own() {
    let report = class(&format!("var int Gold;{}var int Gold;", "\n".repeat(1000))).usc("check @/Game").err;
    assert!(report.contains("[ @/Game/A.uc:1002:9 ]") && report.contains("[ @/Game/A.uc:2:9 ]"), "{report}");
}

#[test]
fn an_endless_name_gets_no_suggestion() {
    let name = "A".repeat(200_000);
    let errors = errors(&class(&format!("var int {name}B; function F() {{ {name} = 1; }}")));
    assert!(errors == [format!("[unknown_name]: there is no variable or constant `{name}`")]);
}

/// A state whose statements are too many to be checked at once.
fn long_state(first: &str, last: &str) -> Folder {
    let steps = numbered("switch (N % 2) { case 0: N += 3; break; default: N++; } L#: ", 1100);
    let members = "var int N; function Go() { GotoState('Long'); }";
    let source = format!("class A extends Actor; {members} state Long {{ Begin: {first} {steps} {last} }}");
    Folder::with(&[("Game/A.uc", &source)])
}

#[test]
fn the_parts_of_a_long_state_run_as_one() {
    let folder = long_state("if (N == 0) Goto('L999');", "Log(N); if (N < 1000) Goto('L0');");
    let outcome = folder.usc("run @/Game --dialect ue2 --exec A.Go");
    assert_eq!((outcome.out.as_str(), outcome.err.as_str()), ("200\n2399\n", ""));
}

#[test]
fn each_part_of_a_long_state_has_its_mistakes_reported() {
    let folder = long_state("Early++; Goto('Nowhere');", "Late++; L0:");
    let report = folder.usc("check @/Game --message-format short").err;
    let codes = Vec::from_iter(report.lines().filter_map(|line| Some(line.split_once('[')?.1.split_once(']')?.0)));
    assert_eq!(codes, ["unknown_name", "unknown_label", "unreachable_code", "unknown_name", "duplicate"], "{report}");
}
