//! Holds UE1's defaults, settings and `SetPropertyText` to what Unreal Tournament 469d did with each row of `ue1_values.txt`.

use std::fmt::Write;
use usc_tests::Folder;

/// A row's kind, its variable's declaration, its lines in the parent's defaults, and how it is shown. `#` is the variable.
const KINDS: [[&str; 4]; 18] = [
    ["int", "int #", "#=77", "#"],
    ["byte", "byte #", "#=77", "#"],
    ["float", "float #", "#=77", "#"],
    ["false", "bool #", "", "#"],
    ["true", "bool #", "#=True", "#"],
    ["string", "string #", "#=\"old\"", "#"],
    ["name", "name #", "#=Old", "#"],
    ["enum", "EColor #", "#=Blue", "#"],
    ["class", "class<Object> #", "#=Class'Core.Commandlet'", "#"],
    ["actors", "class<Actor> #", "#=Class'Engine.Info'", "#"],
    ["vector", "Vector #", "#=(X=7,Y=8,Z=9)", "int(#.X) @ int(#.Y) @ int(#.Z)"],
    ["rotator", "Rotator #", "#=(Pitch=7,Yaw=8,Roll=9)", "#.Pitch @ #.Yaw @ #.Roll"],
    ["struct", "Record #", "#=(S=\"old\",I=77,N=Old,E=Blue)", "Changes(#)"],
    ["int[3]", "int #[3]", "#(0)=7\n#(1)=8\n#(2)=9", "#[0] @ #[1] @ #[2]"],
    ["ints", "array<int> #", "", "GetPropertyText(\"#\")"],
    ["strings", "array<string> #", "", "GetPropertyText(\"#\")"],
    ["names", "array<name> #", "", "GetPropertyText(\"#\")"],
    ["vectors", "array<Vector> #", "", "GetPropertyText(\"#\")"],
];

const PARENT: &str = r#"class Base extends Commandlet abstract config(Probe);
const Five = 5;
enum EColor { Red, Green, Blue };
struct Record
{
    var string S; var int I; var name N; var EColor E; var bool B; var class<Object> K; var Vector V;
    var int A[2]; var byte Y; var array<int> D;
};
VARIABLES
function string Changes(Record R)
{
    local string Text;
    if (R.S != "old") Text = Text $ "S=" $ R.S $ ";";
    if (R.N != 'Old') Text = Text $ "N=" $ R.N $ ";";
    if (R.E != Blue) Text = Text $ "E=" $ R.E $ ";";
    if (R.B) Text = Text $ "B;";
    if (R.K != None) Text = Text $ "K=" $ R.K $ ";";
    if (R.V.X != 0) Text = Text $ "V=" $ int(R.V.X) @ int(R.V.Y) $ ";";
    if (R.A[0] + R.A[1] != 0) Text = Text $ "A=" $ R.A[0] @ R.A[1] $ ";";
    if (R.Y != 0) Text = Text $ "Y=" $ R.Y $ ";";
    if (R.D.Length != 0) Text = Text $ "D=" $ R.D.Length $ ";";
    if (R.I != 77) Text = Text $ "I=" $ R.I $ ";";
    return Text;
}
"#;

/// Also the column of the answers.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Defaults,
    Settings,
    Call,
}

fn check(place: Place) {
    let [mut variables, mut olds, mut lines, mut statements] = [const { String::new() }; 4];
    let mut expected = Vec::new();
    let rows = include_str!("ue1_values.txt").lines().filter(|row| !row.starts_with("//"));
    for (number, row) in rows.enumerate() {
        let plain = row.replace('␣', " ").replace('␉', "\t").replace('␤', "\n");
        let cells = Vec::from_iter(plain.split(" ¦ "));
        let answer = cells.get(2 + place as usize).unwrap_or(&cells[2]);
        let name = format!("Var{number}x");
        let kind = KINDS.iter().find(|kind| kind[0] == cells[0]).unwrap();
        let [_, declaration, old, shown] = kind.map(|part| part.replace('#', &name));
        let line = cells[1].replace('§', &name);
        if place == Place::Call {
            let Some(text) = line.strip_prefix(&format!("{name}=")).filter(|_| cells[1].matches('§').count() == 1)
            else {
                continue;
            };
            let text = text.replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(statements, "SetPropertyText(\"{name}\", \"{text}\");").unwrap();
        }
        writeln!(variables, "var config {declaration};").unwrap();
        writeln!(olds, "{old}").unwrap();
        writeln!(lines, "{line}").unwrap();
        writeln!(statements, "Log(\"[\" $ {shown} $ \"]\");").unwrap();
        expected.push((row, answer.to_string()));
    }
    let lines_in = |wanted| if place == wanted { lines.as_str() } else { "" };
    let defaults = |lines: &str| format!("defaultproperties\n{{\n{lines}}}\n");
    let main = format!("class Demo extends Base;\nevent int Main(string Params)\n{{\n{statements}return 0;\n}}\n");
    let folder = Folder::with(&[
        ("P/Classes/Base.uc", &(PARENT.replace("VARIABLES", &variables) + &defaults(&olds))),
        ("P/Classes/Demo.uc", &(main + &defaults(lines_in(Place::Defaults)))),
        ("P/Probe.ini", &format!("[P.Demo]\n{}", lines_in(Place::Settings))),
    ]);
    let outcome = folder.usc("run @/P --dialect ue1 --commandlet Demo --allow warnings --message-format short");
    assert_eq!(outcome.out.lines().count(), expected.len(), "{}", outcome.err);
    let wrong = Vec::from_iter(outcome.out.lines().zip(expected).filter(|(found, (_, answer))| found != answer));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn in_defaults() {
    check(Place::Defaults);
}

#[test]
fn in_settings() {
    check(Place::Settings);
}

#[test]
fn in_set_property_text() {
    check(Place::Call);
}
