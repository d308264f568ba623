//! usc refuses, or warns that the engine refuses, just what Unreal Tournament 469d refused.
//!
//! A file in `verdicts/` has a class with a `%` in it, then `---`, then a line for each text that took the place of the
//! `%`. The texts are model-written, and the word before each is the engine's verdict. A line that ends in
//! `// usc differs: REASON` is a known fault.

use std::collections::BTreeMap;
use std::fs;
use usc_tests::Folder;

/// The first error of each class that has one, by the number in its name.
fn errors_by_case(report: &str) -> BTreeMap<usize, &str> {
    let errors = report.lines().rev().filter(|line| line.contains(": error["));
    let number = |line: &str| line.strip_prefix("@/Cases/Case")?.split_once(".uc:")?.0.parse().ok();
    errors.map(|line| (number(line).unwrap_or_else(|| panic!("{line}")), line)).collect()
}

fn compare(file: &str) {
    let text = fs::read_to_string(format!("verdicts/{file}.txt")).unwrap().replace('\r', "");
    let (template, cases) = text.split_once("---\n").unwrap();
    let cases = Vec::from_iter(cases.lines().map(|line| line.split_once(' ').unwrap()));
    let folder = Folder::with(&[]);
    for class in ["Classes/Base", "Classes/Stranger", "StandIns/Pawn"] {
        let (_, name) = class.split_once('/').unwrap();
        folder.write(&format!("Cases/{name}.uc"), &fs::read(format!("verdicts/{class}.uc")).unwrap());
    }
    for (number, (_, case)) in cases.iter().enumerate() {
        let class = template.replace('%', case).replace("Case", &format!("Case{number}"));
        folder.write(&format!("Cases/Case{number}.uc"), class.as_bytes());
    }
    let outcome = folder.usc("check @/Cases --dialect ue1 --deny engine_refuses --message-format short");
    let errors = errors_by_case(&outcome.err);
    let mut wrong = Vec::new();
    for (number, &(verdict, case)) in cases.iter().enumerate() {
        assert!(matches!(verdict, "accepts" | "refuses"), "{verdict} {case}");
        let should_refuse = (verdict == "refuses") != case.contains("// usc differs: ");
        if errors.contains_key(&number) != should_refuse {
            wrong.push(format!("the engine {verdict} {case} {}", errors.get(&number).unwrap_or(&"")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn statements() {
    compare("statements");
}

#[test]
fn declarations() {
    compare("declarations");
}

#[test]
fn headers() {
    compare("headers");
}

#[test]
fn a_mistake_is_also_marked_at_the_later_line_that_the_engine_names() {
    let cases = [
        ("var int A\n\nvar int B;", 4),
        ("function F()\n{\nLog(1)\n}", 5),
        ("function BeginState(int A)\n{\n}", 3),
        ("function BeginState(int A)\n\n;", 4),
        ("exec function BeginState()\n{\n}", 3),
        ("function F()\n{\ngoto Nowhere;\n\n}", 6),
        ("function F(int I)\n{\nI = \"a\"\n$ \"b\";\n}", 5),
        ("function F(int I)\n{\nif (I == 1 &&\nself\n)\nF(1);\n}", 6),
        ("function F(int A, int B)\n{\nF(1\n);\n}", 5),
        ("function F(int A)\n{\nF(1,\n2);\n}", 4),
        ("function F(out int A)\n{\nF(\n1\n);\n}", 6),
        ("function F(int I)\n{\nI = int(\nself\n);\n}", 6),
        ("function F(int I)\n{\nI ==\n1\n;\n}", 6),
        ("function F()\n{\nLog(self\n.Nope\n);\n}", 6),
        ("function F()\n{\nforeach F()\n{\n}\n}", 5),
        ("function F(array<int> L)\n{\nswitch (L)\n{\n}\n}", 5),
        ("function int F()\n{\nreturn\n;\n}", 5),
        ("function F()\n{\nelse\nF();\n}", 5),
        ("function F()\n{\nif (true)\n{\n}", 7),
        ("function F(int A,\nint A\n);", 4),
        ("native function F()\n{\n}", 3),
        ("state A\n{\n}\nstate A\n{\n}", 6),
        ("state A extends Nope\n{\n}", 3),
        ("enum E\n{\nA,\nA\n};", 6),
        ("const A = 1\n+ 2;", 3),
        ("const A = \"a\"\n\n$ \"b\";", 4),
        ("/* open\nfoo", 4),
        ("/* open\nfunction F()\n{\n}\n", 6),
        ("function F()\n{\n/* open\n}\ndefaultproperties\n{\n}", 6),
    ];
    for (members, line) in cases {
        let folder = Folder::with(&[("Mod/Demo.uc", &format!("class Demo extends Object;\n{members}\n"))]);
        let report = folder.usc("check @/Mod --dialect ue1 --deny engine_refuses --message-format short").err;
        let place = format!("Demo.uc:{line}:");
        assert!(report.lines().any(|it| it.contains(&place) && it.contains("error[engine_refuses]")), "{report}");
    }
}

#[test]
fn what_the_library_has_gained_yields_to_a_scripts_own() {
    let shapes = "class Scale extends Object; enum ENetRole { ROLE_Authority }; struct Coords { var int Row; };
        var int Size;";
    let own = r#"class Own extends Actor;
        enum EKind { Target, Group };
        var Scale S; var Coords C; var EKind K;
        static final operator(20) Color + (Color A, Color B) { A.R = 77; return A; }
        function int Expired(int N) { return N; }
        function string ResetConfig() { return "own"; }
        function Start() {
            local Color Sum;
            S = new class'Scale';
            Sum = Sum + Sum;
            Log(S.Size @ C.Row @ (Target == K) @ ROLE_Authority @ Expired(3) @ ResetConfig() @ Sum.R);
        }"#;
    let folder = Folder::with(&[("Shapes/Scale.uc", shapes), ("Mod/Own.uc", own)]);
    let outcome = folder.usc("run @/Shapes @/Mod --dialect ue1 --exec Own.Start");
    assert_eq!(outcome.out, "0 0 True 0 3 own 77\n", "{}", outcome.err);
}

#[test]
fn localize_takes_a_key_with_an_index() {
    let demo = r#"class Demo extends Commandlet; event int Main(string P) { Log(Localize("Demo", "L[1]", "Mod")); return 0; }"#;
    let folder = Folder::with(&[("Mod/Classes/Demo.uc", demo), ("Mod/Mod.int", "[Demo]\nL[1]=one\nL[0]=zero\n")]);
    assert_eq!(folder.usc("run @/Mod --dialect ue1").out, "one\n");
}
