//! Times `usc dap` over the real protocol: runs beside those of the interpreter, and going back.
//!
//! Usage: `usc-bench-debugger USC [WORKLOAD...]`, where a workload is a folder in `benches/workloads`.

// A dependency on the tests' crate, which is not published, would stop `cargo package --workspace`.
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../../tests/src/debug_client.rs"]
mod debug_client;

use debug_client::DebugClient;
use serde_json::{Value, json};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const ROUNDS: usize = 9;
const CROWD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Crowd");
const SPARE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Spare.uc");
/// Enough for the crowd's minute.
const CROWD_TICKS: u64 = 3610;
const FURTHER_STEPS: usize = 20;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The history is on, and so is every kind of breakpoint that a program can have from its start.
fn launch(usc: &str, arguments: Value, function: &str) -> DebugClient {
    let mut editor = DebugClient::start(Command::new(usc).arg("dap"));
    editor.begin("launch", arguments);
    editor.request("setExceptionBreakpoints", json!({ "filters": ["accessedNone", "warning", "error"] }));
    let placed = editor.request("setFunctionBreakpoints", json!({ "breakpoints": [{ "name": function }] }));
    assert_eq!(placed["breakpoints"][0]["verified"], true, "{placed}");
    editor
}

/// Both times are of the whole process, with compiling.
fn compare(usc: &str, workload: &str, ticks: Option<u64>) {
    let mut run = Command::new(usc);
    run.args(["run", "--engine", "interp", workload]).args(ticks.map(|it| format!("--ticks={it}")));
    let rounds = [(); ROUNDS].map(|()| {
        let plain = milliseconds(|| assert!(run.stdout(Stdio::null()).status().expect("usc starts").success()));
        let debugged = milliseconds(|| {
            let mut editor = launch(usc, json!({ "paths": [workload, SPARE], "ticks": ticks }), "Spare.Unused");
            assert_eq!(editor.finish("configurationDone"), 0);
        });
        [plain, debugged]
    });
    let [plain, debugged] = [0, 1].map(|column| median(rounds.iter().map(|times| times[column])));
    let name = Path::new(workload).file_name().unwrap_or_default().display().to_string();
    println!("{name:<12} {plain:>11.0} {debugged:>11.0} {:>8.2}", debugged / plain);
}

/// Each time is from the request to the event `stopped`.
fn go_back(usc: &str) -> [f64; 5] {
    let mut editor = launch(usc, json!({ "paths": [CROWD] }), "Director.Finish");
    let run = milliseconds(|| _ = editor.go("configurationDone"));
    let first = milliseconds(|| _ = editor.go("stepBack"));
    let over_sleep = milliseconds(|| _ = editor.go("stepBack"));
    editor.go("continue");

    editor.request("setFunctionBreakpoints", json!({ "breakpoints": [{ "name": "Walker.Tick" }] }));
    editor.go("reverseContinue");
    editor.request("setFunctionBreakpoints", json!({ "breakpoints": [] }));
    let further = median((0..FURTHER_STEPS).map(|_| milliseconds(|| _ = editor.go("stepBack"))));
    let search = milliseconds(|| assert_eq!(editor.go("reverseContinue")["reason"], "entry"));
    [run, first, over_sleep, further, search]
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [usc, workloads @ ..] = &arguments[..] else {
        eprintln!("usage: usc-bench-debugger USC [WORKLOAD...]");
        return ExitCode::from(2);
    };
    println!("{:<12} {:>11} {:>11} {:>8}", "ms", "interpreted", "debugged", "ratio");
    for workload in workloads {
        compare(usc, workload, None);
    }
    compare(usc, CROWD, Some(CROWD_TICKS));

    let rounds = [(); ROUNDS].map(|()| go_back(usc));
    let column = |column: usize| rounds.iter().map(move |times| times[column]);
    let least = |index| column(index).fold(f64::INFINITY, f64::min);
    let titles = [
        "a minute with 1,000 actors",
        "a step back",
        "one over a minute's Sleep",
        "each of twenty in a tick",
        "a search of all the history",
    ];
    println!("\n{:<28} {:>9} {:>11} {:>9} {:>11}", "ms", "median", "of the run", "least", "of the run");
    for (index, title) in titles.into_iter().enumerate() {
        let cells = [[median(column(index)), median(column(0))], [least(index), least(0)]];
        println!(
            "{title:<28}{}",
            cells.map(|[time, run]| format!(" {time:>9.2} {:>10.2}%", 100.0 * time / run)).concat()
        );
    }
    ExitCode::SUCCESS
}
