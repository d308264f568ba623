//! Where breakpoints go, and when they stop a run.

use super::*;

const SUMS: &str = "class Demo extends Commandlet; //header
var int Total; //variable
var Demo Other;
event int Main(string Params) //signature
{
    local int I;
    // A comment. //comment
    for (I = 0; I < 10; I++) //for
    {
        Add(I, //call
            2 * I); //argument
    }
    return Total; //return
} //brace
function Add(int A, int B)
{
    while (A > 100) //first
        A--;
    Total += A; //add
}";

fn sums() -> Debugging {
    Debugging::launch(&[("Demo.uc", SUMS)], json!({}))
}

/// The value of an expression at each stop, up to the end.
fn values_at_stops(it: &mut Debugging, first: &str, expression: &str) -> String {
    let mut values = Vec::new();
    it.request(first, json!({ "threadId": 1 }));
    while it.next_event().0 == "stopped" {
        values.push(it.watch(expression));
        it.request("continue", json!({ "threadId": 1 }));
    }
    values.join(" ")
}

#[test]
fn one_moves_to_the_code_of_its_function_or_says_why_not() {
    let mut it = sums();
    let names = ["signature", "comment", "argument", "return", "header", "variable", "brace"];
    let answers = it.break_at(&names.map(|name| (name, json!({}))));
    let place =
        |answer: &Value| if answer["verified"] == true { it.name_of(answer) } else { answer["message"].to_string() };
    let nowhere = "\"No code runs at this line, or after it in its function.\"";
    assert_eq!(Vec::from_iter(answers.iter().map(place)), ["for", "for", "call", "return", nowhere, nowhere, nowhere]);

    let stranger = it.request("setBreakpoints", json!({ "source": { "path": "/Other/Demo.uc" }, "lines": [8] }));
    assert_eq!(stranger["breakpoints"][0]["message"], "This file has no code in the program.");
    let source = it.find("for").0;
    let possible = it.request("breakpointLocations", json!({ "source": source, "line": 1, "endLine": 12 }));
    assert_eq!(possible["breakpoints"], json!([{ "line": 8 }, { "line": 10 }]));
}

#[test]
fn conditions_and_hit_counts_pick_the_stops() {
    for (wishes, stops) in [
        (json!({ "condition": "A % 4 == 1 && Total >= 0" }), "1 5 9"),
        (json!({ "hitCondition": "3" }), "2"),
        (json!({ "hitCondition": ">= 9" }), "8 9"),
        (json!({ "hitCondition": "%2", "condition": "A > 4" }), "6 8"),
        (json!({ "condition": "Other.Total > 0" }), ""),
    ] {
        let mut it = sums();
        it.break_at(&[("add", wishes)]);
        assert_eq!(values_at_stops(&mut it, "configurationDone", "A"), stops);
        assert_eq!(it.output("stderr"), "");
    }
}

#[test]
fn a_wrong_condition_is_refused_and_one_with_an_effect_stops() {
    let mut it = sums();
    let answers =
        it.break_at(&[("add", json!({ "condition": "Totl > 1" })), ("call", json!({ "hitCondition": "often" }))]);
    assert!(answers[0]["message"].as_str().unwrap().contains("did you mean `Total`"), "{answers:?}");
    assert_eq!((&answers[0]["verified"], &answers[1]["verified"]), (&json!(false), &json!(false)));
    it.break_at(&[("add", json!({ "condition": "Total++ > 1000" }))]);
    it.go("configurationDone");
    assert!(it.output("console").contains("it sets a variable"));
    assert_eq!(it.watch("Total"), "0");
}

#[test]
fn a_log_message_does_not_stop() {
    let mut it = sums();
    it.break_at(&[("add", json!({ "logMessage": "{{A}} is {A}, {\"b=\" $ B} é{", "condition": "A > 7" }))]);
    assert_eq!(it.finish("configurationDone"), 45);
    assert_eq!(it.output("console"), "{A} is 8, b=16 é{\n{A} is 9, b=18 é{\n");
}

#[test]
fn a_wrong_log_message_is_refused() {
    let answer = sums().break_at(&[("add", json!({ "logMessage": "{A} of {Totl}" }))]).remove(0);
    assert_eq!(answer["verified"], false);
    let message = answer["message"].as_str().unwrap();
    assert!(message.starts_with("In the log message: ") && message.contains("did you mean `Total`"), "{message}");
}

#[test]
fn an_assignment_in_the_console_shows_the_new_value() {
    let mut it = Debugging::stopped_at(&[("Demo.uc", SUMS)], json!({}), "for");
    assert_eq!(it.evaluate("repl", "Total = I == 0 ? 7 : 8;").unwrap(), "7");
    assert_eq!(it.evaluate("repl", "Params = \"a=b\"").unwrap(), "\"a=b\"");
    assert_eq!(it.evaluate("repl", "Add(Total == 7 ? 1 : 2, 0)").unwrap(), "");
    assert_eq!(it.evaluate("repl", "Other.Total = 1").unwrap(), "Accessed None 'Other'");
    assert_eq!(it.watch("Total"), "8");
}

#[test]
fn one_on_a_function_stops_once_in_each_call() {
    let mut it = sums();
    let asked = json!([{ "name": "demo.add", "condition": "A < 2" }, { "name": "Subtract" }]);
    let answers = it.request("setFunctionBreakpoints", json!({ "breakpoints": asked }))["breakpoints"].clone();
    assert_eq!((it.name_of(&answers[0]), &answers[1]["verified"]), ("first".to_owned(), &json!(false)));
    assert_eq!(values_at_stops(&mut it, "configurationDone", "A"), "0 1");
}

#[test]
fn each_kind_of_problem_has_its_filter() {
    let body = "local Demo Nobody;\nlocal int I;\nI = 7;\nNobody.Main(\"\"); //none\nI /= 0; //zero\n`warn(\"odd\"); //warn\nassert(I == 99); //assert";
    for (filter, lines) in [("accessedNone", "none"), ("warning", "zero warn"), ("error", "assert")] {
        let mut it = Debugging::launch(&[("Demo.uc", &commandlet(body, ""))], json!({}));
        it.request("setExceptionBreakpoints", json!({ "filters": [filter] }));
        let mut command = "configurationDone";
        for line in lines.split(' ') {
            assert_eq!((it.go(command)["reason"].clone(), it.here()), (json!("exception"), line.to_owned()));
            let problem = it.request("exceptionInfo", json!({ "threadId": 1 }));
            assert_eq!(problem["exceptionId"], filter);
            assert!(it.output("stderr").contains(problem["description"].as_str().unwrap()), "it shows at the stop");
            assert_eq!(it.watch("Nobody == None"), "True");
            assert!(it.set("Locals", "I", "1").unwrap_err().contains("in the middle of a line"));
            command = "continue";
        }
        assert_eq!(it.finish("continue"), 1);
        assert_eq!(it.output("stderr").matches("Accessed None 'Nobody'").count(), 1);
        assert_eq!(it.output("stderr").matches("Game/Demo.uc:10: error: assertion failed").count(), 1);
    }
}

#[test]
fn a_change_of_data_stops_in_the_function_that_made_it() {
    let mut it = Debugging::stopped_at(&[("Demo.uc", SUMS)], json!({}), "for");
    it.break_on_change("self", "Total", json!({ "condition": "Total > 20" }));
    let stop = it.go("continue");
    assert_eq!(
        (&stop["reason"], &stop["text"]),
        (&json!("data breakpoint"), &json!("Demo.uc:19 changes Demo_0.Total from 15 to 21"))
    );
    assert_eq!(it.stack(), ["add", "call"]);
    assert_eq!(values_at_stops(&mut it, "continue", "Total"), "28 36 45");
}

#[test]
fn a_local_and_a_part_of_an_array_can_be_watched() {
    let body = "local array<Vector> Path;\nlocal int I;\nPath.Length = 2;\nPath[0].X = 1; //start\nPath[1].Y = 2;\nPath[1].X = 3;\nI = 4; //after\nI = 4;\nreturn I;";
    let mut it = Debugging::stopped_at(&[("Demo.uc", &commandlet(body, ""))], json!({}), "start");
    let info = it.request("dataBreakpointInfo", json!({ "name": "Path[1].X" }));
    assert_eq!(info["description"], "Path[1].X");
    it.request("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": info["dataId"] }] }));
    assert_eq!(it.walk("continue"), "after");
    it.break_on_change("Locals", "I", json!({}));
    assert_eq!(values_at_stops(&mut it, "continue", "I"), "4");
}

#[test]
fn a_variable_of_one_actor_is_watched_over_ticks() {
    let mut it = Debugging::stopped_at(&CAMP, json!({}), "end");
    it.break_on_change("Locals/First", "Health", json!({}));
    it.go("continue");
    assert_eq!((it.stack(), it.watch("Name")), (vec!["note".to_owned(), "shove".to_owned()], "'Guard_0'".to_owned()));
    it.go("continue");
    assert_eq!(it.stack(), ["note", "ache"]);
    assert_eq!(it.finish("continue"), 0);
}
