//! Stepping in, over and out.

use super::*;

fn at_start(body: &str, members: &str) -> Debugging {
    Debugging::stopped_at(&[("Demo.uc", &commandlet(body, members))], json!({}), "start")
}

const SMALL: &str = "final function int Twice(int N) {\nreturn 2 * N; //twice\n}
function int Both(int N, optional int More = 1) {\nN += More; //both\nreturn Twice(N) + Twice(N); //sum\n}";

#[test]
fn a_function_that_would_be_inlined_has_a_frame() {
    let mut it = at_start("local int I;\nI = Twice(4); //start\nI = Both(I); //second\nreturn Both(I); //last", SMALL);
    assert_eq!(it.walk("stepIn"), "twice");
    assert_eq!(
        (it.stack(), it.rows("Locals")),
        (vec!["twice".to_owned(), "start".to_owned()], vec!["N = 4".to_owned()])
    );
    assert_eq!(it.walk("next stepIn"), "second both");
    assert_eq!(it.rows("Locals"), ["N = 8", "More = 1"]);
    // Stepping over the end of the first call passes over the second.
    assert_eq!(it.walk("stepIn stepIn next next"), "sum twice sum last");
    assert_eq!(it.walk("stepIn stepOut"), "both last");
    assert_eq!(it.finish("next"), 148);
}

#[test]
fn stepping_over_and_out_counts_calls_and_not_functions() {
    let members = "function int Down(int N) {\nif (N > 0) //test\nDown(N - 1); //again\nreturn N; //back\n}";
    let mut it = at_start("Down(3); //start\nreturn 0; //end", members);
    assert_eq!(it.walk("stepIn next stepIn next next"), "test again test again back");
    assert_eq!(it.watch("N"), "2");
    assert_eq!((it.walk("stepOut"), it.watch("N")), ("back".to_owned(), "3".to_owned()));
    assert_eq!(it.walk("stepOut"), "end");
}

#[test]
fn a_step_stops_only_at_lines_that_were_written() {
    let body = "local int I, Item;
        local array<int> Items;
        Items.Length = 1; //start
        for (I = 0; I < 2; I++) //for
        {
            if (I == 0) //if
                continue; //continue
            else
                Item = 1; //else
        }
        while (I < 3) //while
            I++; //body
        if (I == 3) //three
            I = 2; //then
        else
            I = 9;
        switch (I) //switch
        {
            case 1: I = 7; break;
            case 2:
                I = 8; //case
                break; //break
            default: I = 9;
        }
        foreach Items(Item) //foreach
            I += //sum
                Item;
        do
            I--; //do
        until (I < 7); //until
        return I; //return";
    let lines = "for if continue for if else for while body while three then switch case break foreach sum foreach do until do until return";
    assert_eq!(at_start(body, "").walk(&vec!["next"; lines.split(' ').count()].join(" ")), lines);
}

#[test]
fn a_macro_is_one_step_and_an_include_has_its_own_lines() {
    let demo = "class Demo extends Commandlet;
        `define bump(n) `n++; `n = Tripled(`n);
        `include(Shared.uci)
        event int Main(string Params) {
            local int I;
            I = 1; //start
            `bump(I) //macro
            `bump(I) //again
            return I; //end
        }";
    let files = [("Demo.uc", demo), ("Shared.uci", "function int Tripled(int N) {\nreturn 3 * N; //included\n}")];
    let mut it = Debugging::stopped_at(&files, json!({}), "start");
    assert_eq!(it.walk("next next stepIn stepOut"), "macro again included end");
    assert_eq!(it.watch("I"), "21");
}

#[test]
fn a_step_follows_its_actor_across_a_sleep_and_into_another_state() {
    let mut it = Debugging::stopped_at(&CAMP, json!({}), "out");
    assert_eq!(it.walk("next next"), "sleep woken");
    assert_eq!((it.watch("Name"), it.value("World/Time")), ("'Guard_0'".to_owned(), "0.267 s".to_owned()));
    assert_eq!(it.walk("stepIn next stepIn"), "rest nap report");
    assert_eq!(it.watch("Name"), "'Guard_0'");
}

#[test]
fn a_step_past_the_end_of_an_event_stops_at_whatever_runs_next() {
    let mut it = Debugging::stopped_at(&CAMP, json!({}), "end");
    assert_eq!(it.walk("next next"), "tick out");
}

#[test]
fn a_latent_function_can_be_stepped_through() {
    let walker = "class Walker extends Actor;
        latent function int Walk(int Steps) {
            local int Done;
            Done = Steps; //walk
            Sleep(0.1); //pause
            return Done; //done
        }
        auto state Walking {
        Begin:
            `log(Walk(3)); //begin
            `log(Walk(4)); //second
            `log(5); //last
        }";
    let files = [("Walker.uc", walker), ("Demo.uc", &commandlet("Spawn(class'Walker');\nSpawn(class'Walker');", ""))];
    let mut it = Debugging::stopped_at(&files, json!({ "dialect": "usc" }), "begin");
    assert_eq!(it.walk("stepIn next next"), "walk pause done");
    assert_eq!(it.rows("World/Actors/Walker_1/Walker.Walk"), ["Steps = 3", "Done = 3"]);
    assert_eq!(it.walk("stepOut next"), "second last");
    assert_eq!(it.watch("self"), "Walker_0");
}
