//! Variables as trees, expressions, and setting values.

use super::*;

const CHEST: &str = "class Demo extends Commandlet;
enum EMood { Calm, Angry };
struct Item
{
    var string Label;
    var int Count;
    function int Weight() const {
        return 2 * Count; //weight
    }
};
const Limit = 7;
var EMood Mood;
var map<name, int64> Scores;
var private Demo Twin;
var const int Locked;
delegate int OnAsk(int N);
function int Twice(int N) { return 2 * N; }
function int Bump() { `log(\"bumped\"); return ++Scores['Ann'] > 0 ? 1 : 0; }
function int Forever() { while (true) {} }
function Fill(out array<Item> Items, const out Item Model)
{
    Items[0].Count = Model.Weight(); //fill
}
event int Main(string Params)
{
    local array<Item> Items;
    local Vector Spot;
    local double Fine;
    local byte Bytes[3];
    local class<Demo> Kind;
    Items.Length = 2;
    Items[1].Label = \"a \\\"cup\\\"\";
    Items[1].Count = 3;
    Spot = vect(1, 2.5, 3);
    Fine = 0.125;
    Mood = Angry;
    Scores['Ann'] = 5000000000;
    Twin = self;
    Kind = Class;
    OnAsk = Twice;
    Fill(Items, Items[1]); //call
    `log(Items[0].Count @ Spot.Y @ Mood @ Scores['Ann'] @ Locked @ Rand(1000)); //log
    return 0;
}";

fn chest(line: &str) -> Debugging {
    Debugging::stopped_at(&[("Demo.uc", CHEST)], json!({ "dialect": "usc", "args": ["a", "b"] }), line)
}

#[test]
fn each_type_has_its_text_and_its_parts() {
    let mut it = chest("call");
    let locals = [
        "Params = \"a b\"",
        "Items = [(Label=\"\", Count=0), (Label=\"a \\\"cup\\\"\", Count=3)]",
        "Spot = vect(1.0, 2.5, 3.0)",
        "Fine = 0.125",
        "Bytes = [0, 0, 0]",
        "Kind = class'Demo'",
    ];
    assert_eq!(it.rows("Locals"), locals);
    let own = ["Mood = Angry", "Scores = {'Ann': 5000000000}", "Twin = Demo_0", "Locked = 0", "OnAsk = Demo_0.Twice"];
    assert_eq!(it.rows("self")[..5], own);
    assert_eq!(it.rows("self/Twin/Twin/Scores"), ["['Ann'] = 5000000000"]);
    assert_eq!(it.rows("Locals/Spot"), ["X = 1.0", "Y = 2.5", "Z = 3.0"]);
    let (items, count) = (it.node("Locals/Items"), it.node("Locals/Items/[1]/Count"));
    assert_eq!((&items["type"], &items["indexedVariables"]), (&json!("array<Item>"), &json!(2)));
    assert_eq!((&count["evaluateName"], &count["variablesReference"]), (&json!("Items[1].Count"), &json!(0)));
    let page =
        json!({ "variablesReference": items["variablesReference"], "filter": "indexed", "start": 1, "count": 5 });
    assert_eq!(it.request("variables", page)["variables"].as_array().unwrap().len(), 1);
}

#[test]
fn an_expression_means_what_it_would_on_that_line() {
    let mut it = chest("call");
    for (expression, value) in [
        ("Items[1].Count * Limit + Twice(4)", "29"),
        ("Twin.Scores['Ann'] + 1", "5000000001"),
        ("Mood == Angry ? Caps(Params) : \"\"", "\"A B\""),
        ("VSize(Spot * 0 + vect(3, 4, 0))", "5.0"),
        ("span(1, 2)", "vect(1.0, 2.0, 0.0)"),
        ("Items[1].Weight();", "6"),
        ("f\"{Fine:.3}\"", "\"0.125\""),
        ("IsA('Commandlet') && `isdefined(NOTHING) Scores.Contains('Ann') // a comment", "True"),
        ("None", "None"),
        ("Items[5].Count", "0 (Accessed array 'Items' out of bounds: index 5, length 2)"),
    ] {
        assert_eq!(it.watch(expression), value);
    }
    for (expression, message) in [
        ("Itmes", "did you mean `Items`"),
        ("Spot + \"x\"", "`+`"),
        ("1 +", "expected"),
        ("1; } function Other() { return 2", "expected one"),
        ("Bump()", "it calls Demo.Bump, which sets a variable"),
        ("Fine = 2", "it sets a variable"),
        ("Forever()", "has not ended"),
    ] {
        let error = it.evaluate("hover", expression).unwrap_err();
        assert!(error.contains(message), "{expression}: {error}");
    }
    let items = it.request("evaluate", json!({ "expression": "Items", "context": "watch" }));
    assert_eq!(it.children(&items).len(), 2);
}

#[test]
fn each_frame_has_its_own_scope() {
    let mut it = chest("weight");
    assert_eq!(
        (it.watch("Count + self.Count"), it.stack()),
        ("6".to_owned(), ["weight", "fill", "call"].map(String::from).to_vec())
    );
    let in_caller = |text| json!({ "expression": text, "frameId": 2 });
    assert_eq!(it.request("evaluate", in_caller("Items.Length + Model.Count"))["result"], "5");
    assert_eq!(it.node_in(1, "Locals/Model/Count")["value"], "3");
    assert_eq!(
        it.try_request("evaluate", in_caller("Model.Count = 1")).unwrap_err(),
        "a `const out` argument cannot be set"
    );
    assert!(it.try_request("evaluate", in_caller("Spot")).is_err());
}

#[test]
fn looking_changes_nothing() {
    let plain = Folder::with(&[("Game/Demo.uc", CHEST)]).usc("run @ --dialect usc").out;
    let mut it = chest("call");
    for expression in ["Rand(1000)", "FRand()", "Twice(3)"] {
        assert_eq!(it.watch(expression), it.watch(expression));
    }
    assert_eq!((it.finish("continue"), it.output("stdout"), it.output("stderr")), (0, plain, String::new()));
}

#[test]
fn what_is_set_reaches_the_program() {
    let mut it = chest("fill");
    assert_eq!(it.set("Locals/Items/[1]", "Count", "Limit + 3").unwrap(), "10");
    assert_eq!(it.set("self", "Mood", "Calm").unwrap(), "Calm");
    assert_eq!(it.set("self", "Locked", "1").unwrap(), "1");
    assert_eq!(it.set("self/Scores", "['Ann']", "41").unwrap(), "41");
    assert!(it.set("self", "Mood", "\"text\"").is_err());
    assert!(it.set("Locals/Model", "Count", "1").is_err());
    assert_eq!(it.evaluate("repl", "Bump()").unwrap(), "1");
    let set = it.request("setExpression", json!({ "expression": "Spot.Y", "value": "8", "frameId": 2 }));
    assert_eq!(set["value"], "8.0");
    it.finish("continue");
    assert!(it.output("stdout").starts_with("bumped\n20 8.0000 Calm 42 1 "), "{}", it.output("stdout"));
}

#[test]
fn of_two_locals_with_one_name_the_one_in_scope_shows() {
    let body = "{\nlocal int Part = 1;\n`log(Part); //int\n}\nlocal string Part = \"b\";\n`log(Part); //string";
    let mut it = Debugging::stopped_at(&[("Demo.uc", &commandlet(body, ""))], json!({ "dialect": "usc" }), "int");
    assert_eq!((it.rows("Locals").remove(1), it.watch("Part")), ("Part = 1".to_owned(), "1".to_owned()));
    it.run_to("continue", "string");
    assert_eq!((it.rows("Locals").remove(1), it.watch("Part")), ("Part = \"b\"".to_owned(), "\"b\"".to_owned()));
}

#[test]
fn the_world_lists_actors_with_their_states_and_timers() {
    let mut it = Debugging::stopped_at(&CAMP, json!({}), "woken");
    assert_eq!(it.value("World/Actors/Guard_0"), "in Patrolling; running; Ache in 0.133 s");
    it.run_to("continue", "shove");
    let rows = [
        "self = Guard_0",
        "State = Resting",
        "Wakes in = 0.5 s",
        "Actor.Sleep = native",
        "Guard.Resting = Guard.uc:34",
        "Timers = 1",
    ];
    assert_eq!(it.rows("World/Actors/Guard_0"), rows);
    assert_eq!(it.rows("World/Actors/Guard_0/Timers"), ["Ache = in 0.133 s"]);
    assert_eq!(it.value("World/Actors/Guard_0/self/Ticks"), "16");
}
