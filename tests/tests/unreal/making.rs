//! `usc make`.

use super::{assert_has, dump_of, game, make, refusal};

#[test]
fn the_same_input_gives_the_same_bytes_whatever_form_the_game_has() {
    for dialect in ["ue1", "ue2", "ue3"] {
        let folder = game(dialect);
        make(&folder, "Demo");
        let first = folder.read("System/Demo.u");
        // The earlier build is now among the game's packages.
        make(&folder, "Demo");
        assert!(first == folder.read("System/Demo.u"), "{dialect}");
        folder.output(&format!("make @/Demo --against @/Core -o @/Demo.u --dialect {dialect} --allow warnings"));
        assert!(first == folder.read("Demo.u"), "{dialect}");
    }
}

#[test]
fn a_subclass_saves_only_what_differs_from_a_compiled_parent() {
    let folder = game("ue2");
    make(&folder, "Demo");
    folder.write(
        "Mod/Classes/Heir.uc",
        b"class Heir extends Later;\ndefaultproperties\n{\nCount=3\nbOpen=False\nQueue(0)=1\n}",
    );
    make(&folder, "Mod");
    let dump = folder.output("dump @/System/Mod.u");
    assert_eq!(Vec::from_iter(dump.lines().filter(|line| line.contains('='))), ["  bOpen=false", "  Queue=(1,5)"]);
}

#[test]
fn replicated_members_have_the_offsets_of_their_conditions() {
    let members =
        "var int A, B;\nreplication\n{\nreliable if (true) A;\nunreliable if (false) B, Send;\n}\nfunction Send();";
    let dump = dump_of(&game("ue1"), members);
    assert_has(&dump, "IntProperty A flags 0x20 condition 0000");
    assert_has(&dump, "IntProperty B flags 0x20 condition 0001");
    assert_has(&dump, "Function Send flags 0x40 condition 0001");
}

#[test]
fn only_the_last_replication_block_counts() {
    let folder = game("ue1");
    let members = "var int A, B;\nreplication { reliable if (true) A; }\nreplication { reliable if (false) B; }";
    let dump = dump_of(&folder, members);
    assert_has(&dump, "IntProperty A flags 0x0");
    assert_has(&dump, "IntProperty B flags 0x20 condition 0000");
    assert_has(&folder.usc("make @/Mod --against @/System -o @/Mod.u").err, "has a later `replication` block");
}

#[test]
fn a_state_takes_no_replication_from_an_override_in_its_own_class() {
    let folder = game("ue1");
    folder.write(
        "Mod/Classes/Heir.uc",
        b"class Heir extends Thing;\nfunction Send() {}\nstate Busy { function Send() {} }",
    );
    let dump = dump_of(&folder, "replication { reliable if (true) Send; }\nfunction Send();");
    let flags =
        dump.lines().filter_map(|line| line.split_once("Function Send")?.1.split("flags ").nth(1)?.split(' ').next());
    assert_eq!(Vec::from_iter(flags), ["0x2", "0xC2", "0xC0"], "{dump}");
}

#[test]
fn an_assertion_has_its_line_in_the_embedded_text() {
    assert_has(&dump_of(&game("ue1"), "defaultproperties\n{\n}\nfunction F() { assert(true); }"), "Assert 2\n");
}

#[test]
fn an_argument_that_is_left_out_is_written_if_a_comma_follows_it() {
    let function = "function G(optional name A, optional int B, optional int C, optional int D);";
    let folder = game("ue1");
    for (call, left_out) in [("G('A')", 0), ("G('A',)", 0), ("G(('A'),, /* , */)", 1), ("G(,,,)", 3)] {
        let dump = dump_of(&folder, &format!("{function}\nfunction F() {{ {call}; }}"));
        // Each function ends with one too.
        assert_eq!(dump.matches("Nothing").count(), left_out + 2, "{call}");
    }
}

#[test]
fn a_component_has_the_arrays_that_its_cpp_reads() {
    let folder = game("ue3");
    folder.write("Mod/Classes/StaticMeshComponent.uc", b"class StaticMeshComponent extends Component;");
    folder.write("Mod/Classes/Rock.uc", b"class Rock extends StaticMeshComponent;");
    let members = "defaultproperties\n{\nBegin Object Class=Rock Name=Shape\nEnd Object\n}";
    assert_has(&dump_of(&folder, members), "<4 bytes of data>");
}

#[test]
fn the_size_of_a_struct_follows_the_games_pointers() {
    let folder = game("ue1");
    let members = "struct Zone { var Object Area; var int Leaf; var byte Number; };\nvar Zone Here;\nfunction F(Thing T) { Here = T.Here; }";
    assert_has(&dump_of(&folder, members), "Context 5 12");
    folder.write("System64/Readme.txt", b"");
    assert_has(&dump_of(&folder, members), "Context 5 16");
    folder.output("make @/Mod --against @/System -o @/Mod.u --bits 32");
    assert_has(&folder.output("dump @/Mod.u"), "Context 5 12");
}

#[test]
fn the_count_of_an_enum_is_a_byte_in_ue1() {
    let dump = dump_of(&game("ue1"), "enum E { A, B };\nfunction F() { Log(E.EnumCount); }");
    assert_has(&dump, "ByteToString\n    0002      ByteConst 2");
}

#[test]
fn a_upkg_file_sets_the_flags() {
    let folder = game("ue1");
    folder.write("Mod/Classes/mod.upkg", b"[Flags]\r\nAllowDownload=False\rServerSideOnly = True\r\n");
    assert_has(&dump_of(&folder, ""), "package Mod version 69/0 flags 0x4\n");
}

#[test]
fn what_the_engine_lacks_is_an_error_and_leaves_the_earlier_file() {
    let folder = game("ue1");
    dump_of(&folder, "");
    let earlier = folder.read("System/Mod.u");
    assert_has(&refusal(&folder, "latent function Walk() { Sleep(1); }"), "error[engine_refuses]");
    assert_has(&refusal(&folder, "function F() {}\nvar int Late;"), "3:5: error[engine_refuses]");
    assert_has(&refusal(&folder, "var int Many[64];\nfunction F(Thing T) { T.Many[0] = 1; }"), "255");
    assert_has(
        &refusal(&folder, "#exec MESH IMPORT MESH=Gun"),
        "error[bad_import]: `usc make` cannot carry out `#exec MESH IMPORT`",
    );
    let long = format!("function F() {{ {} }}", format!("Log(\"{}\");", "x".repeat(200)).repeat(400));
    assert_has(&refusal(&folder, &long), "bytes of code, and the engine takes 65535");
    assert!(earlier == folder.read("System/Mod.u"));
}

#[test]
fn a_kind_of_constant_needs_an_opcode_of_the_engine() {
    let folder = game("ue3");
    let members = "struct Vector2D { var float X, Y; };\nfunction Vector2D F() { return vec2D(1, 2); }";
    assert_has(&refusal(&folder, members), "a stock engine has no `vec2D` literal");
    folder.write("Mod/usc.toml", b"[engine-opcodes]\nvec2D = 0x1B");
    assert_has(
        &refusal(&folder, members),
        "`vec2D` cannot have the opcode 0x1B, which the engine uses for `VirtualFunction`",
    );

    folder.write("Mod/usc.toml", b"[engine-opcodes]\nvec2D = 0x2B");
    make(&folder, "Mod");
    assert!(folder.read("System/Mod.u").windows(9).any(|bytes| bytes == [0x2B, 0, 0, 0x80, 0x3F, 0, 0, 0, 0x40]));
    assert_has(&folder.output("dump @/System/Mod.u @/Mod/usc.toml"), "Vector2DConst 1.0 2.0");
    assert_has(&folder.usc("dump @/System/Mod.u").err, "the opcode 0x2B");
}

#[test]
fn a_composed_literal_is_its_opcode_and_expressions_in_code_and_plain_data_in_defaults() {
    let folder = game("ue3");
    let kinds =
        "[[constant]]\nkeyword = 'path'\nopcode = 0xC0\ntype = 'Way'\nfields = ['int Cost', 'Vector... Points']\n";
    let way = "struct Way { var int Cost; var array<Vector> Points; }; var Way Usual;";
    let code = format!("{way} function F() {{ Usual = path(7, vect(1,2,3), vect(4,5,6)); }}");
    folder.write("Mod/usc.toml", kinds.as_bytes());
    assert_has(&refusal(&folder, &code), "a stock engine has no `path` literal");
    let dump = dump_of(&folder, &format!("{way}\ndefaultproperties\n{{\nUsual=path(7, vect(1,2,3))\n}}"));
    assert_has(&dump, "Usual=(Cost=7,Points=((X=1.0,Y=2.0,Z=3.0)))");

    folder.write("Mod/usc.toml", format!("{kinds}[engine-opcodes]\npath = 0x2B").as_bytes());
    folder.write("Mod/Classes/Thing.uc", format!("class Thing extends Object; {code}").as_bytes());
    make(&folder, "Mod");
    let dump = folder.output("dump @/System/Mod.u @/Mod/usc.toml");
    assert_has(&dump, "WayConst 7");
    assert_eq!(dump.matches("VectorConst").count(), 2);
}

#[test]
fn wrong_calls_say_what_to_do() {
    let folder = game("ue1");
    for (command, status, advice) in [
        ("build @/Demo -o @/Demo.u", 2, "use `usc make`"),
        ("make @/Demo --against @/System -o @/Demo.usp", 2, "use `usc build`"),
        ("make @/Demo @/Core -o @/Other.u --dialect ue1", 2, "name it after one of these: Core, Demo"),
        ("make @/System/Core.u -o @/Other.u", 2, "made from sources"),
        ("make @/Demo -o @/Demo.u --dialect ue1", 1, "needs that game's own `Core`"),
        ("make @/Demo --against @/System -o @/Demo.u --dialect ue2", 1, "this is a package of UE1"),
    ] {
        let outcome = folder.usc(command);
        assert_has(&outcome.err, advice);
        assert_eq!(outcome.status, status, "{command}");
    }
}
