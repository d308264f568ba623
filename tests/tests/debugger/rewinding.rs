//! Stepping back, and running backwards.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use std::cell::RefCell;
use std::collections::BTreeMap;

const SUMS: &str = "class Demo extends Commandlet;
var int Total;
event int Main(string Params)
{
    local int I;
    `log(\"start\"); //start
    for (I = 1; I <= 4; I++) //for
    {
        Total = Add(I); //call
        `log(Total); //log
    }
    return Total; //end
}
function int Add(int N)
{
    N += Total; //add
    return N; //sum
}";

fn sums(line: &str) -> Debugging {
    Debugging::stopped_at(&[("Demo.uc", SUMS)], json!({}), line)
}

#[test]
fn a_step_back_goes_to_the_line_before_and_passes_over_calls() {
    let mut it = sums("end");
    assert_eq!(it.walk("stepBack stepBack stepBack"), "for log call");
    assert_eq!((it.watch("I"), it.watch("Total")), ("4".to_owned(), "6".to_owned()));
    it.run_to("continue", "sum");
    assert_eq!(it.walk("stepBack stepBack stepBack"), "add call for");
    assert_eq!((it.finish("continue"), it.output("stdout")), (10, "start\n1\n3\n6\n10\n".to_owned()));
}

#[test]
fn a_step_back_takes_back_the_last_step() {
    let mut it = sums("call");
    assert_eq!(it.walk("stepIn next stepOut next"), "add sum log for");
    assert_eq!(it.walk("stepBack stepBack stepBack stepBack stepBack"), "log sum add call for");
}

#[test]
fn running_back_stops_at_breakpoints_and_then_at_the_start() {
    let mut it = Debugging::launch(&[("Demo.uc", SUMS)], json!({}));
    let logging = ("log", json!({ "logMessage": "round {I}" }));
    it.break_at(&[("add", json!({ "hitCondition": "%2" })), logging.clone(), ("end", json!({}))]);
    assert_eq!(it.walk("configurationDone continue continue"), "add add end");
    for number in ["4", "2"] {
        assert_eq!(
            (it.go("reverseContinue")["reason"].clone(), it.watch("N")),
            (json!("breakpoint"), number.to_owned())
        );
    }
    it.break_at(&[("sum", json!({ "condition": "N == 1" })), logging]);
    assert_eq!(it.walk("reverseContinue reverseContinue stepBack"), "sum start start");
    assert_eq!(it.walk("continue"), "sum");
    it.finish("continue");
    assert_eq!(it.output("console").matches("round").count(), 4);
    assert!(it.output("console").contains("The history goes back no further than this, at 0.00 s"));
}

#[test]
fn running_back_finds_the_line_that_last_changed_a_variable() {
    let mut it = sums("end");
    it.break_on_change("self", "Total", json!({}));
    assert_eq!(it.go("reverseContinue")["text"], "Demo.uc:9 changes Demo_0.Total from 6 to 10");
    assert_eq!((it.here(), it.watch("Total")), ("call".to_owned(), "6".to_owned()));
    assert_eq!((it.walk("reverseContinue"), it.watch("Total")), ("call".to_owned(), "3".to_owned()));
    assert_eq!((it.walk("continue"), it.watch("Total")), ("log".to_owned(), "6".to_owned()));
}

#[test]
fn running_back_finds_who_hurt_an_actor_many_ticks_ago() {
    let mut it = Debugging::stopped_at(&CAMP, json!({}), "report");
    it.break_on_change("self", "Health", json!({}));
    it.go("reverseContinue");
    assert_eq!(it.stack(), ["hurt", "ache"]);
    it.go("reverseContinue");
    assert_eq!((it.stack(), it.watch("Health")), (vec!["hurt".to_owned(), "shove".to_owned()], "100".to_owned()));
    assert_eq!(it.walk("stepBack stepBack stepBack reverseContinue"), "shove woken sleep spawn");
}

#[test]
fn a_step_back_follows_an_actor_over_its_waits_and_states() {
    let mut it = Debugging::stopped_at(&CAMP, json!({}), "report");
    assert_eq!(it.walk("stepBack stepBack stepBack stepBack stepBack stepBack"), "nap rest woken sleep out tick");
    assert_eq!((it.watch("Name"), it.watch("Ticks")), ("'Guard_0'".to_owned(), "0".to_owned()));
}

#[test]
fn a_step_back_passes_over_a_call_of_any_length() {
    let count = "function Count() {\nlocal int I;\nwhile (I < 200000)\nI++;\n}";
    let script = commandlet("Params = \"a\"; //first\nCount(); //call\nreturn 0; //end", count);
    let mut it = Debugging::stopped_at(&[("Demo.uc", &script)], json!({}), "end");
    assert_eq!(it.walk("stepBack stepBack"), "call first");
}

#[test]
fn running_back_stops_at_a_warning() {
    let script = commandlet("local Demo Nobody;\nNobody.Main(\"\"); //none\nreturn 0; //end", "");
    let mut it = Debugging::stopped_at(&[("Demo.uc", &script)], json!({}), "end");
    it.request("setExceptionBreakpoints", json!({ "filters": ["accessedNone"] }));
    assert_eq!(
        (it.go("reverseContinue")["text"].clone(), it.here()),
        (json!("Accessed None 'Nobody'"), "none".to_owned())
    );
    it.finish("continue");
    assert_eq!(it.output("stderr").matches("Accessed None").count(), 1);
}

#[test]
fn a_replay_sets_what_the_user_has_set() {
    let mut it = sums("log");
    it.set("self", "Total", "100").unwrap();
    it.run_to("continue", "end");
    assert_eq!((it.walk("stepBack"), it.watch("Total")), ("for".to_owned(), "109".to_owned()));
    it.run_to("reverseContinue", "start");
    assert_eq!((it.watch("Total"), it.finish("continue")), ("0".to_owned(), 109));
}

#[test]
fn setting_a_value_in_the_past_runs_the_rest_again() {
    let mut it = sums("end");
    assert_eq!(it.walk("stepBack stepBack stepBack"), "for log call");
    it.evaluate("repl", "Total = 50").unwrap();
    assert_eq!((it.walk("next stepBack stepBack"), it.watch("Total")), ("log call for".to_owned(), "6".to_owned()));
    assert_eq!((it.finish("continue"), it.output("stdout")), (54, "start\n1\n3\n6\n10\n54\n".to_owned()));
}

#[test]
fn the_history_keeps_to_its_budget_and_says_how_far_it_reaches() {
    let clock = "class Clock extends Actor;
        var int Ticks;
        auto state Going {
        Begin:
            while (Ticks < 3000) {
                Ticks++;
                Sleep(0);
            }
            `log(Ticks); //end
        }";
    let files = [("Clock.uc", clock), ("Demo.uc", &commandlet("Spawn(class'Clock');", ""))];
    let mut it = Debugging::stopped_at(&files, json!({ "historyMemory": "100K" }), "end");
    assert!(it.value("World/History").ends_with("in 0.1 of 0.1 MiB"));
    assert!(it.go("reverseContinue")["text"].as_str().unwrap().starts_with("The history goes back no further"));
    assert!((1500..3000).contains(&it.watch("Ticks").parse().unwrap()));
    it.finish("continue");

    let mut it = Debugging::stopped_at(&files, json!({ "historyMemory": 0 }), "end");
    assert_eq!(
        (it.walk("stepBack"), it.output("console")),
        ("end".to_owned(), "There is no history before this.\n".to_owned())
    );
}

/// The step that the program is at, and all that an editor can see there.
fn state(it: &mut Debugging) -> (u64, String) {
    let mut text = format!("{:?} {}", it.stack(), it.value("World/Time"));
    for frame in 0..it.frames().len() {
        let locals = it.node_in(frame, "Locals");
        text += &Value::from_iter(it.children(&locals).iter().map(|local| local["value"].clone())).to_string();
    }
    let actors = it.node("World/Actors");
    for actor in if actors["value"] == "0" { Vec::new() } else { it.children(&actors) } {
        let this = it.children(&actor).remove(0);
        text += &actor["value"].to_string();
        text += &Value::from_iter(it.children(&this).iter().map(|it| it["value"].clone())).to_string();
    }
    // The next random number stands for the generator.
    (it.value("World/Step").parse().unwrap(), text + &it.watch("Rand(1000000)"))
}

/// However the user comes to a step, back or forth, the program is as it was when it first ran there.
#[test]
fn stepping_back_and_forward_again_gives_the_same_state() {
    let mut it = Debugging::launch(&CAMP, json!({ "stopOnEntry": true }));
    let mut first_run = BTreeMap::new();
    it.go("configurationDone");
    while it.here() != "report" {
        first_run.extend([state(&mut it)]);
        it.go("stepIn");
    }
    first_run.extend([state(&mut it)]);
    let last = *first_run.keys().last().unwrap();
    it.break_at(&[("hurt", json!({})), ("woken", json!({})), ("report", json!({}))]);

    let it = RefCell::new(it);
    let command =
        prop::sample::select(&["stepBack", "stepBack", "reverseContinue", "next", "stepIn", "stepOut", "continue"][..]);
    let outcome = TestRunner::new(Config { cases: 12, failure_persistence: None, ..Config::default() }).run(
        &prop::collection::vec(command, 1..12),
        |commands| {
            let it = &mut *it.borrow_mut();
            for command in commands {
                let before = state(it).0;
                let goes_back = matches!(command, "stepBack" | "reverseContinue");
                if before == last && !goes_back {
                    continue;
                }
                it.go(command);
                let (step, seen) = state(it);
                prop_assert_eq!(step <= before, goes_back);
                // Only a step out of a call stops after a line, so the first run lacks some of those.
                let expected = first_run.get(&step);
                prop_assert!(expected.is_none_or(|expected| *expected == seen), "{seen}\n{expected:?}");
            }
            Ok(())
        },
    );
    outcome.unwrap();
    let mut it = it.into_inner();
    let source = it.find("hurt").0;
    it.request("setBreakpoints", json!({ "source": source, "breakpoints": [] }));
    it.finish("continue");
    assert_eq!(it.output("stdout"), it.folder.output("run @/Game"));
}

#[test]
fn the_handler_of_a_literal_in_a_setting_takes_no_time() {
    let paths = json!([std::path::absolute("scripts/kinds/usc_dialect").unwrap()]);
    let mut it = Debugging::launch(&[], json!({ "paths": paths, "stopOnEntry": true }));
    for command in ["configurationDone", "next", "next", "reverseContinue"] {
        it.go(command);
    }
    assert_eq!((it.watch("SetLengths[\"bcd\"]"), it.finish("continue")), ("3".to_owned(), 0));
    assert!(!it.output("console").contains("astray"));
}
