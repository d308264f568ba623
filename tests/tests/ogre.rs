//! Ogre scripts through `usc import`. The expected trees are those that Ogre 1.12.10 gives.

use serde_json::{Value, json};
use usc_tests::Folder;

/// Each object as `type name(values){children}`, and each property as `name(values)`.
fn outline(nodes: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let one = |node: &Value| {
        let values = Vec::from_iter(node["values"].as_array().unwrap().iter().map(text)).join("|");
        let values = if values.is_empty() { values } else { format!("({values})") };
        match node.get("children") {
            Some(children) => {
                let header = format!("{} {}", text(&node["type"]), text(&node["name"]));
                format!("{}{values}{{{}}}", header.trim_end(), outline(children))
            }
            None => text(&node["property"]) + &values,
        }
    };
    Vec::from_iter(nodes.as_array().unwrap().iter().map(one)).join(" ")
}

/// A `;` stands for a line break.
fn folder_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    for (name, text) in files.iter() {
        folder.write(name, text.replace(';', "\n").as_bytes());
    }
    folder
}

#[track_caller]
fn check_files(files: &[(&str, &str)], expected: &str) {
    let json = folder_of(files).output(&format!("import @/{} --json --allow warnings", files[0].0));
    assert_eq!(outline(&serde_json::from_str(&json).unwrap()), expected);
}

#[track_caller]
fn check(script: &str, expected: &str) {
    check_files(&[("a.material", script)], expected);
}

#[track_caller]
fn check_refused(script: &str, part: &str) {
    let outcome = folder_of(&[("a.material", script)]).usc("import @/a.material --message-format short");
    assert!(outcome.status == 1 && outcome.out.is_empty() && outcome.err.contains(part), "{outcome:?}");
}

#[test]
fn json_has_objects_and_properties() {
    let folder = folder_of(&[("A.Program", "vertex_program V glsl { source v.vert }")]);
    let children = json!([{ "property": "source", "values": ["v.vert"] }]);
    let expected = json!([{ "type": "vertex_program", "name": "V", "values": ["glsl"], "children": children }]);
    assert_eq!(serde_json::from_str::<Value>(&folder.output("import @/A.Program --json")).unwrap(), expected);
    assert_eq!(folder.output("import @/A.Program"), "GpuProgram'V'\n  vertex_program V = glsl\n    source = v.vert\n");
    check("// Nothing.", "");
}

#[test]
fn comments_and_quotes_open_only_where_a_token_starts() {
    check("m A { a x//y 1// c; b 1 /* ; */ 2 // d; c #e f\"g; lone }", "m A{a(x//y|1//|c) b(1|2) c(#e|f\"g) lone}");
    check("m A { a 1 /*/ 2 /**//* 3; b /**/* 4 */ 5 }", "m A{a(1|2) b(5)}");
    check(r#"m "A B" { a "x\"y" "p\\\q" "$v" "{ : }""z" }"#, r#"m A B{a(x"y|p\q|$v|{ : }|z)}"#);
    check("m A; // c;;{ b{c 1}}", "m A{b{c(1)}}");
    check("m B { } m A :B { a C:d e; \"x\" y }", "m B{} m A(:B){a(C|) y}");
}

#[test]
fn some_types_have_no_name_in_some_places() {
    check("particle_system P { emitter Box { } } emitter E { }", "particle_system P{emitter(Box){}} emitter E{}");
    check("compositor C { target { pass clear { } } }", "compositor C{target{pass(clear){}}}");
    check("m A { texture_unit T { texture_source ogg { } } }", "m A{texture_unit T{texture_source(ogg){}}}");
}

#[test]
fn bases_go_in_front_from_left_to_right() {
    check("abstract m B { a 1 } abstract m C { a 2; p { } } m A : B C { a 3 }", "m A{a(1) a(2) p{} a(3)}");
    check("abstract m B { a 1 } abstract other B { a 2 } m A :; B { }", "m A{a(2)}");
    check("m A : B { } abstract m B : C { b } abstract m C { c }", "m A{b}");
    check("abstract p P { a 1 } abstract m B { p { a 2 } } m A : B { p : P { a 3 } }", "m A{p{a(2) a(1) a(3)}}");
}

#[test]
fn blocks_pair_by_name_then_by_pattern_and_position() {
    let base = "abstract m B { p { a } p Mid { b } p { c } q Two { d } }";
    let derived = |blocks: &str| format!("{base} m A : B {{ {blocks} }}");
    check(&derived("p { x }"), "m A{p{a x} p Mid{b} p{c} q Two{d}}");
    check(&derived("p Mid { x } p { y } p { z }"), "m A{p{a} p Mid{b x} p{c y} q Two{d} p{z}}");
    check(&derived("p * { x } q N* { y }"), "m A{p{a x} p Mid{b x} p{c x} q Two{d}}");
    check(&derived("p 1 { x }"), "m A{p{a} p Mid{b} p{c} q Two{d} p 1{x}}");
    check("abstract m B { p ba { } p aa { } } m A : B { p *a { x } }", "m A{p ba{x} p aa{}}");
}

#[test]
fn variables_are_those_of_the_place_of_use() {
    check("set $g 1; set $g 2; m A { a $g $v; set $v 3; set $v \"4 $w\"; set $w 5 }", "m A{a(1|4|5)}");
    check("abstract p P { set $v 1; a $v $free } m A { set $v 2; p : P { set $free 3 } }", "m A{p{a(2|3)}}");
    check("m A $v { set $v \"\\\"x y\\\" z\"; abstract p P { a $unset } }", "m A(x y|z){}");
}

#[test]
fn imports_offer_bases_and_globals_and_are_transitive() {
    let deep = ("c.material", "set $v 3; set $w 4; m Deep { c }");
    let near = ("b.material", "import * from c.material; m Near : Deep { b } m Hidden { b }");
    let own = "m A : Near Deep Hidden { a $v $w } import * from \"b.material\"; set $v 1; abstract m Hidden { own }";
    check_files(&[("a.material", own), near, deep], "m A{c b c own a(1|4)}");
    let both = "import * from z.material; import * from y.material; m A : B { }";
    check_files(&[("a.material", both), ("y.material", "m B { y }"), ("z.material", "m B { z }")], "m A{z}");
}

#[test]
fn an_import_is_found_in_other_folders_of_scripts() {
    let class = "class Quarry extends Object;\n#exec OGRE IMPORT FILE=rocks/a.material\n\
        #exec OGRE IMPORT FILE=common/b.material NAME=Base";
    let folder = folder_of(&[
        ("Game/rocks/a.material", "import * from b.material; material A : Base { }"),
        ("Game/common/b.material", "material Base { a 1 } material Unwanted { }"),
    ]);
    folder.write("Game/Quarry.uc", class.as_bytes());
    let dump = folder.output("dump @");
    assert!(dump.contains("material A\n    a = 1") && !dump.contains("Unwanted"), "{dump}");
    assert_eq!(folder.usc("import @/Game/rocks/a.material").status, 1);
    assert!(folder.output("import @/Game/rocks/a.material --search @/Game/common").contains("a = 1"));
}

#[test]
fn every_encoding_and_line_end_gives_the_same() {
    let text = "material Caf\u{E9} // x\n{\n\ta 1\n\tb 2\n}\n";
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let marked = format!("\u{FEFF}{text}");
    let latin = Vec::from_iter(text.chars().map(|it| it as u8));
    for bytes in
        [text.replace('\n', "\r\n").into(), text.replace('\n', "\r").into(), utf16(&marked), marked.into(), latin]
    {
        let folder = Folder::with(&[]);
        folder.write("a.material", &bytes);
        let expected = "Material'Caf\u{E9}'\n  material Caf\u{E9}\n    a = 1\n    b = 2\n";
        assert_eq!(folder.output("import @/a.material"), expected);
    }
}

#[test]
fn a_space_that_is_none_to_ogre_is_named() {
    let outcome =
        folder_of(&[("a.material", "//\u{A0};material\u{A0}A;{;}")]).usc("import @/a.material --message-format short");
    assert!(
        outcome.err.starts_with("@/a.material:2:1: warning[doubtful_import]: this has a no-break space"),
        "{outcome:?}"
    );
}

#[test]
fn an_object_that_needs_a_name_and_has_none_is_reported() {
    let script = "material;{;technique;{;pass;{;vertex_program_ref;{;};};};};particle_system;{;emitter Box;{;};};\
        compositor C;{;technique;{;target;{;};target_output;{;};};};fragment_program;{;}";
    let outcome = folder_of(&[("a.material", script)]).usc("import @/a.material --message-format short");
    let kinds = outcome.err.lines().map(|line| line.split('`').nth(1).unwrap());
    let expected = ["material", "vertex_program_ref", "particle_system", "target", "fragment_program"];
    assert_eq!((outcome.status, Vec::from_iter(kinds)), (0, expected.to_vec()));
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn hostile_scripts_meet_a_limit() {
    let nested = |depth| "a { ".repeat(depth) + &"} ".repeat(depth);
    assert_eq!(folder_of(&[("a.material", &nested(64))]).output("import @/a.material").lines().count(), 65);
    check_refused(&nested(100_000), "blocks are nested more than 64 deep");
    check_refused(&"a { ".repeat(100_000), "blocks are nested more than 64 deep");
    let deeper = repeated(70, |n| format!("m A{} {{ p : A{n} {{ }} }};", n + 1));
    check_refused(&format!("m A0 {{ }} {deeper}"), "with this base, blocks are nested more than 64 deep");
    let chain = repeated(70, |n| format!("set $v{n} \"$v{}\";", n + 1));
    check_refused(&format!("{chain} m A {{ a $v0 }}"), "variables are nested more than 64 deep");

    let doubling = repeated(60, |n| format!("m A{} : A{n} A{n} {{ }};", n + 1));
    check_refused(&format!("m A0 {{ a }} {doubling}"), "grows past 512 MiB");
    let doubling = repeated(40, |n| format!("set $v{} \"$v{n} $v{n}\";", n + 1));
    check_refused(&format!("set $v0 \"\"; {doubling} m A {{ a $v40 }}"), "grows past 512 MiB");
    check_refused(&"};".repeat(2000), "more than 1000 errors");
}

#[test]
fn a_long_chain_of_imports_is_refused() {
    let folder = Folder::with(&[]);
    for n in 0..70 {
        folder.write(&format!("{n}.material"), format!("import * from {}.material", n + 1).as_bytes());
    }
    assert!(folder.usc("import @/0.material").err.contains("imports are nested more than 64 deep"));
}

#[test]
fn a_wrong_path_is_named() {
    let folder = folder_of(&[("a.txt", "")]);
    assert!(
        folder.usc("import @/a.txt").err.starts_with("error: @/a.txt: expected a file that ends in one of .material")
    );
    assert_eq!(folder.usc("import @/b.material").err, "error: @/b.material: entity not found\n");
}
