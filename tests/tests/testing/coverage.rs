//! `usc test --coverage`, against counts that were worked out from the scripts before any run.
//!
//! A line of a script that has code ends in `// RUNS`, and then `HELD/FAILED` for each of its conditions.

use std::collections::BTreeMap;
use std::fs;
use usc_tests::Folder;

const BANK: &str = "class Bank extends Actor;
const Fee = 2;
var int Gold;
var Bank Branch;

function int Sum(int Last)
{
    local int I, Total;
    for (I = 1; I <= Last; I++)         // 6 4/2
    {
        if (I == 2)                     // 4 1/3
            continue;                   // 1
        Total += I;                     // 3
    }
    return Total;                       // 2
}

// Small and final, so it is inlined, with a constant for its argument.
final function int Sign(int N)
{
    return N < 0                        // 3 1/2
        ? -1                            // 1
        : 1;                            // 2
}

function bool MayLend(int Amount, bool bKnown)
{
    if (!(Amount > 100 ||               // 3 1/2
          Amount < 0) && bKnown)        // 2 0/2 1/1
        return true;                    // 1
    else if (Amount == 7)               // 2 0/2
        Gold = 0;                       // 0
    return Amount > 0 && Gold > 0;      // 2 2/0 0/2
}

function string Grade(int N)
{
    local string Text;
    switch (N)                          // 3
    {
        case 1:                         // 3 1/2
            Text = \"one\";             // 1
        case 2:                         // 2 0/2
            Text $= \"two\";            // 1
            break;                      // 1
        default:
            Text = \"many\";            // 2
    }
    return Text;                        // 3
}

function Loops(optional int Rounds = 3) // 1
{
    local array<int> List;
    local int Item;
    local Bank Other;
    do
    {
        List.AddItem(Item++);           // 3
    } until (Item == Rounds);           // 3 1/2
    foreach List(Item)                  // 4 3/1
        Gold += Item;                   // 3
    foreach AllActors(class'Bank', Other) // 2 1/1
        Gold += Other.Fee;              // 1
    while (true)                        // 2
        if (--Rounds == 1)              // 2 1/1
            break;                      // 1
    assert(Gold > 0 && Rounds > 0);     // 1
}

function Unused(bool bAll)
{
    if (bAll)                           // 0 -/-
        Gold = 0;                       // 0
}

function Empty() {}

state Counting
{
    function Unused(bool bAll) { Gold = 1; } // 0
Begin:
    Sleep(1);                           // 3
    if (++Gold < 3)                     // 3 2/1
        goto 'Begin';                   // 2
    stop;                               // 1
Never:
    Gold = 0;                           // 0
}

defaultproperties
{
    Gold=0
}";

const BANK_TEST: &str = "class BankTest extends TestCase;
var Bank B;
event SetUp() { B = Spawn(class'Bank'); }                   // 4
function TestSums() { B.Sum(0); B.Sum(4); B.Loops(); }      // 1
function TestChoices()
{
    B.Sign(-5); B.Sign(5); B.Sign(B.Gold);                  // 1
    B.MayLend(1, true); B.MayLend(1, false); B.MayLend(200, true); // 1
    B.Grade(1); B.Grade(8); B.Grade(9);                     // 1
}
latent function TestWaits() { B.GotoState('Counting'); Sleep(5); } // 1
function TestFails()
{
    Fail(\"early\");                                        // 1
    B.Unused(true);                                         // 0
}";

/// What the comments of a script say, by line.
fn expected(script: &str) -> BTreeMap<usize, String> {
    let counts = |(line, text): (usize, &str)| Some((line, text.rsplit_once("// ")?.1.to_owned()));
    (1..)
        .zip(script.lines())
        .filter_map(counts)
        .filter(|(_, it)| it.starts_with(|c: char| c.is_ascii_digit()))
        .collect()
}

/// The part of `out.info` that is about the file.
fn record(folder: &Folder, file: &str) -> String {
    let lcov = String::from_utf8(folder.read("out.info")).unwrap();
    let wanted = fs::canonicalize(folder.path().join(file)).unwrap();
    let is_about_file = |record: &&str| fields(record, "SF:").any(|it| fs::canonicalize(it[0]).unwrap() == wanted);
    lcov.split_terminator("end_of_record\n").find(is_about_file).expect(&lcov).to_owned()
}

fn fields<'a>(record: &'a str, tag: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    record.lines().filter_map(move |line| Some(line.strip_prefix(tag)?.split(',').collect()))
}

/// A record's lines and branches, in the form of the comments.
fn measured(record: &str) -> BTreeMap<usize, String> {
    let mut lines = BTreeMap::from_iter(fields(record, "DA:").map(|it| (it[0].parse().unwrap(), it[1].to_owned())));
    for branch in fields(record, "BRDA:") {
        let text = lines.get_mut(&branch[0].parse().unwrap()).unwrap();
        *text += &format!("{}{}", if branch[2] == "0" { ' ' } else { '/' }, branch[3]);
    }
    lines
}

fn calls(record: &str) -> String {
    Vec::from_iter(fields(record, "FNDA:").map(|it| format!("{} {}", it[1], it[0]))).join(", ")
}

fn bank() -> Folder {
    Folder::with(&[("Mod/Classes/Bank.uc", BANK), ("Mod/Classes/BankTest.uc", BANK_TEST)])
}

#[test]
fn every_engine_counts_each_line_and_branch_even_in_a_failed_run() {
    let folder = bank();
    for flags in ["--engine interp", "--engine jit", "--engine jit --fuel 100000"] {
        assert_eq!(folder.usc(&format!("test @ --coverage @/out.info {flags}")).status, 1);
        let bank = record(&folder, "Mod/Classes/Bank.uc");
        assert_eq!(measured(&bank), expected(BANK), "{flags}");
        assert_eq!(measured(&record(&folder, "Mod/Classes/BankTest.uc")), expected(BANK_TEST), "{flags}");
        assert_eq!(
            calls(&bank),
            "Bank.Sum 2, Bank.Sign 3, Bank.MayLend 3, Bank.Grade 3, Bank.Loops 1, Bank.Unused 0, \
             Bank.Counting.Unused 0, Bank.Counting 1"
        );
        for total in ["FNF:8\nFNH:6\n", "BRF:34\nBRH:27\n", "LF:41\nLH:36\n"] {
            assert!(bank.contains(total), "{total} in {bank}");
        }
    }
}

#[test]
fn the_table_has_each_class_and_the_totals() {
    let out = bank().usc("test @ --coverage @/out.info").out;
    let table = "
Class           Lines        Functions    Branches
Mod.Bank         87% 36/41    75% 6/8      79% 27/34
Mod.BankTest     87% 7/8     100% 5/5        -
Total            87% 43/49    84% 11/13    79% 27/34
Without tests    87% 36/41    75% 6/8      79% 27/34

3 passed, 1 failed
";
    assert!(out.ends_with(table), "{out}");
}

#[test]
fn a_macro_counts_where_it_is_used_and_an_include_adds_up_its_classes() {
    let shared = "`define Cap(N) if (`N > 9) `N = 9
function int Capped(int N)
{
    `Cap(N);   // 3 1/2
    return N;  // 3
}";
    let class = |name: &str, code: &str| {
        format!("class {name} extends TestCase;\n`include(Shared.uci)\nfunction TestIt() {{ {code} }}")
    };
    let (one, two) = (class("One", "Capped(1); Capped(2);"), class("Two", "Capped(10);"));
    let folder = Folder::with(&[("Mod/Shared.uci", shared), ("Mod/One.uc", &one), ("Mod/Two.uc", &two)]);
    folder.output("test @ --coverage @/out.info");
    let included = record(&folder, "Mod/Shared.uci");
    assert_eq!(measured(&included), expected(shared));
    assert_eq!(calls(&included), "One.Capped 2, Two.Capped 1");
}

#[test]
fn what_the_compiler_adds_has_no_branches_and_operators_have_names_of_their_own() {
    let class = "class Modern extends TestCase;
static final operator(20) int + (Modern A, int B) { return B; }  // 1
static final operator(20) int + (Modern A, bool B) { return 0; } // 0
function TestIt()
{
    local map<int, int> Ages;
    local int Key, Age;
    Ages[1] = self + 2;          // 1
    foreach Ages(Key, Age)       // 2 1/1
        GotoState('Resting');    // 1
}
state Resting
{
    local int Naps = 2;          // 1
Begin:                           // 1
    Naps--;                      // 1
}";
    let folder = Folder::with(&[("Mod/Modern.uc", class)]);
    folder.output("test @ --dialect usc --coverage @/out.info");
    let record = record(&folder, "Mod/Modern.uc");
    assert_eq!(measured(&record), expected(class));
    assert_eq!(calls(&record), "Modern.+ 1, Modern.+ (line 3) 0, Modern.TestIt 1, Modern.Resting 1");
}

#[test]
fn only_the_users_own_packages_are_measured() {
    let folder = Folder::with(&[
        ("Game/Gates/Gate.uc", "class Gate extends Actor; function Open() { Tag = 'Open'; }"),
        ("Mine/Mod/GateTest.uc", "class GateTest extends TestCase; function TestIt() { Spawn(class'Gate').Open(); }"),
        ("Mine/usc.toml", "dependencies = [\"../Game\"]"),
    ]);
    let files = |command: &str| {
        folder.output(&format!("test {command} --coverage @/out.info"));
        let lcov = String::from_utf8(folder.read("out.info")).unwrap();
        Vec::from_iter(fields(&lcov, "SF:").map(|path| path[0].rsplit(['/', '\\']).next().unwrap().to_owned()))
    };
    assert_eq!(files("@/Mine"), ["GateTest.uc"]);
    assert_eq!(files("@/Mine --own Gates"), ["Gate.uc"]);
    folder.output("build @/Mine -o @/all.usp");
    assert_eq!(files("@/all.usp"), ["Gate.uc", "GateTest.uc"]);
}

#[test]
fn measuring_changes_no_result_and_no_fuel() {
    let folder = bank();
    for fuel in [20, 60, 150, 100_000] {
        let verdicts = |flags: &str| {
            let out = folder.usc(&format!("test @ --fuel {fuel}{flags}")).out;
            out.split_once("\n\n").unwrap().0.to_owned()
        };
        assert_eq!(verdicts(" --coverage @/out.info"), verdicts(""));
    }
}
