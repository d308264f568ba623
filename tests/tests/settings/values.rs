//! The values of UE3's settings.

use super::{demo, folder, run};

const DECLARATIONS: &str = "enum ESeason { SEASON_Spring, SEASON_Winter };
    struct Recipe { var string Dish; var int Minutes, Rain[ESeason]; };
    var config bool B; var config byte Y; var config int I, Rain[ESeason]; var config float F; var config name N;
    var config string S; var config ESeason E; var config Vector V; var config Recipe R; var config array<int> A;
    var config class<Actor> K; var config Object O;";

/// The variable after these lines, and the warnings.
fn read(lines: &str) -> (String, Vec<String>) {
    let name = lines.split(['=', ' ', '[', '.']).next().unwrap().trim_start_matches('+');
    let script = demo(DECLARATIONS, &format!("`log(GetPropertyText(\"{name}\"));"));
    let (output, warnings) = run(&folder(script, &[("Game.ini", &format!("[Demo.Demo]\r\n{lines}\r\n"))]), "@");
    (output.strip_suffix('\n').unwrap().to_owned(), warnings)
}

#[test]
fn values_are_read_as_people_write_them() {
    for (lines, value) in [
        ("B = true;", "True"),
        ("B=Yes ; wet streets", "True"),
        ("I=0x10 // lamps", "16"),
        ("I=\"4\"", "4"),
        ("I=SEASON_Winter", "1"),
        ("F=+0001.5f;", "1.500000"),
        ("N=Two words ; a name", "Two words"),
        ("E=SEASON_Winter;", "SEASON_Winter"),
        ("S=plain ; \\n \"text\"", "plain ; \\n \"text\""),
        ("S=\"a;\\nb\\\\\" ; comment", "a;\nb\\"),
        ("S=\"She said \"no\" twice\"", "She said \"no\" twice"),
        ("V=1,2,3", "(X=1.000000,Y=2.000000,Z=3.000000)"),
        ("V=\"( X = 1, Z=3, )\";", "(X=1.000000,Y=0.000000,Z=3.000000)"),
        (
            "R=(Dish=Cook's stew; hot, \\\\\r\n\tRain[SEASON_Winter]=7)",
            "(Dish=\"Cook's stew; hot\",Minutes=0,Rain=(0,7))",
        ),
        ("R.Dish=Stew, hot\nR.Rain[ESeason.SEASON_Winter]=7", "(Dish=\"Stew, hot\",Minutes=0,Rain=(0,7))"),
        ("Rain[SEASON_Winter]=70\nRain(0)=30", "(30,70)"),
        ("+A=1\n+A=\"2\"\n+A=1\n-A=2\n.A=1", "(1,1)"),
        ("K=Class'Engine.Info' ; a class", "Class'Engine.Info'"),
        ("O=Object'Walls.Old.Brick'", "Object'Walls.Old.Brick'"),
    ] {
        assert_eq!(read(lines), (value.to_owned(), Vec::new()), "{lines}");
    }
}

#[test]
fn a_value_that_is_not_wholly_understood_is_a_warning() {
    for (lines, value, warning) in [
        ("I=banana", "0", "`banana` does not fit the type `int`"),
        ("I=99999999999", "2147483647", "`99999999999` is read as the `int` 2147483647"),
        ("I=2.5", "2", "`2.5` is read as the `int` 2"),
        ("Y=300", "44", "`300` is read as the `byte` 44"),
        ("F=1,5", "1.000000", "`1,5` is read as the `float` 1.0"),
        ("B=Tru", "False", "`Tru` does not fit the type `bool`"),
        ("B=true false", "True", "`true false` is read as the `bool` true"),
        ("E=9", "9", "`9` is no value of `ESeason`"),
        ("S=\"open", "\"open", "the quotes are not around all of the text, so they are part of it"),
        ("S=\"Maps\\Deck\"", "MapsDeck", "`/D` is read as `D`; write `//` for a backslash"),
        ("V=(X=1", "(X=1.000000,Y=0.000000,Z=0.000000)", "a closing `)` or `\"` is missing"),
        ("V=(X=1))", "(X=1.000000,Y=0.000000,Z=0.000000)", "`)` after the value is ignored"),
        ("V=(X=1 Y=2)", "(X=1.000000,Y=0.000000,Z=0.000000)", "`1 Y=2` is read as the `float` 1.0"),
        ("V=(W=1,Y=2)", "(X=0.000000,Y=2.000000,Z=0.000000)", "`Vector` has no member `W`"),
        ("Rain[SEASON_Fall]=1", "(0,0)", "`SEASON_Fall` is neither an index nor an enum value"),
        ("Rain[2]=1", "(0,0)", "`int[2]` cannot have an element 2"),
        ("K=Core.Commandlet", "None", "there is no `class<Actor>` called `Core.Commandlet`"),
    ] {
        let name = lines.split(['=', '[']).next().unwrap();
        assert_eq!(read(lines), (value.to_owned(), vec![format!("Game.ini:2: in `{name}`, {warning}")]), "{lines}");
    }
}

#[test]
fn a_localized_text_has_line_breaks_only_in_ue3() {
    let script = demo("var localized string A, B;", "return Len(A) * 10 + Len(B);");
    let folder = folder(script, &[("Demo.int", "[Demo]\nA=\"a\\nb\"\nB=a\\nb")]);
    assert_eq!(folder.usc("run @").status, 33);
    assert_eq!(folder.usc("run @ --dialect ue2").status, 44);
    assert_eq!(folder.usc("run @ --dialect ue1").status, 44);
}

#[test]
fn texts_are_also_for_lists_and_subobjects() {
    let declarations = "struct Tab { var localized string Title; var int Width; };
        var localized array<string> Hints; var array<Tab> Tabs; var Button Close;
        defaultproperties
        {
            Tabs=((Title=\"One\",Width=1),(Title=\"Two\",Width=2))
            Begin Object Class=Button Name=CloseButton
                Caption=\"Close\"
            End Object
            Close=CloseButton
        }";
    let statements = "Log(GetPropertyText(\"Hints\") @ GetPropertyText(\"Tabs\") @ Close.Caption);";
    let files = [
        ("Demo/Classes/Button.uc", "class Button extends Object; var localized string Caption;"),
        (
            "Demo.int",
            "[Demo]\nHints=(\"Run, hide\",\"Jump\")\nTabs=(,(Title=\"Zwei\"))\nTabs[0].Title=\"Eins\"\nCloseButton.Caption=\"Zu\"",
        ),
    ];
    assert_eq!(
        folder(demo(declarations, statements), &files).output("run @ --dialect ue2 --allow warnings"),
        "(\"Run, hide\",\"Jump\") ((Title=\"Eins\",Width=1),(Title=\"Zwei\",Width=2)) Zu\n"
    );
}

#[test]
fn a_line_warns_once_however_many_classes_read_it() {
    let script = demo("var config int Laps;", "`log(class'Heir'.default.Laps);");
    let files = [("Demo/Classes/Heir.uc", "class Heir extends Demo abstract;"), ("Game.ini", "[Demo.Demo]\nLaps=3x")];
    let (output, warnings) = run(&folder(script, &files), "@ --commandlet Demo");
    assert_eq!((output.as_str(), warnings.len()), ("3\n", 1));
}
