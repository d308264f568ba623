//! Times each workload on usc's engines and on the peers that are installed, and prints Markdown tables.

mod measure;
mod report;
mod runner;

use clap::Parser;
use measure::{Outcome, Row};
use runner::{Language, Runner};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// A start is short, so it needs more runs than a workload does to find its least time.
const START_UP_RUNS: u32 = 50;

/// A workload that only prints a line.
const START_UP: [(&str, &str); 5] = [
    ("Classes/Hello.uc", "class Hello extends Commandlet; event int Main(string Params) { `log(1); return 0; }"),
    ("twin.lua", "print(1)"),
    ("twin.das", "options gen2\n[export]\ndef main() {\n    print(\"1\\n\")\n}\n"),
    ("twin.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n"),
    ("expected.txt", "1\n"),
];

/// Time the workloads on usc and its peers. A wrong output is a failure, never a time.
#[derive(Parser)]
struct Arguments {
    /// Folders of workloads, with a table for each [default: those in benches/workloads]
    sets: Vec<PathBuf>,
    /// Run only the workloads with these names
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Take the least time of this many runs
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroU32,
    /// The engines to run
    #[arg(long, value_name = "ENGINE", value_delimiter = ',', default_value = "interp,jit,auto")]
    engines: Vec<String>,
    /// The binary to time [default: a release build, which is made first]
    #[arg(long, value_name = "PATH")]
    usc: Option<PathBuf>,
    /// What interprets a Lua file on Luau
    #[arg(long, value_name = "COMMAND", default_value = "luau -O2")]
    luau: String,
    /// What runs a Lua file as Luau's native code
    #[arg(long, value_name = "COMMAND", default_value = "luau -O2 --codegen")]
    luau_native: String,
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Outcome<()> {
    let sets = chosen_sets(&arguments)?;
    let usc = arguments.usc.clone().map_or_else(build_usc, Ok)?;
    let engines = arguments.engines.iter().map(|engine| Runner::engine(&usc, engine));
    let runners: Vec<_> = engines.chain(installed_peers(&arguments)).collect();
    let start_up = start_up(&runners)?;
    println!("### start-up\n\nA program of one line: milliseconds of CPU time, the least of {START_UP_RUNS} runs.\n");
    println!("{}", report::start_up(&runners, &start_up));
    for (name, workloads) in sets {
        let rows = workloads.iter().map(|workload| Row::measure(workload, &runners, arguments.runs.get()));
        let rows = rows.collect::<Outcome<Vec<_>>>()?;
        println!("### {name}\n\nMilliseconds of CPU time, the least of {} interleaved runs.\n", arguments.runs);
        println!("{}\n{}", report::times(&runners, &rows), report::ratios(&runners, &rows));
        let rows = Vec::from_iter(rows.iter().map(|row| row.without(&start_up)));
        println!("With each side's start-up taken off:\n\n{}", report::ratios(&runners, &rows));
    }
    Ok(())
}

/// The name of each set, and its workloads.
fn chosen_sets(arguments: &Arguments) -> Outcome<Vec<(String, Vec<PathBuf>)>> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("workloads");
    let mut sets = Vec::new();
    for set in if arguments.sets.is_empty() { folders_in(&own)? } else { arguments.sets.clone() } {
        let mut workloads = folders_in(&set)?;
        workloads.retain(|workload| workload.join("expected.txt").exists());
        if workloads.is_empty() {
            return Err(format!("no folder in {} has an expected.txt", set.display()).into());
        }
        workloads.retain(|it| arguments.only.is_empty() || arguments.only.iter().any(|name| it.ends_with(name)));
        sets.extend((!workloads.is_empty()).then(|| (measure::name_of(&set), workloads)));
    }
    let is_known = |name: &&String| sets.iter().flat_map(|(_, workloads)| workloads).any(|it| it.ends_with(name));
    match arguments.only.iter().find(|name| !is_known(name)) {
        Some(name) => Err(format!("there is no workload called {name}").into()),
        None => Ok(sets),
    }
}

fn folders_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut folders: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    Ok(folders)
}

fn build_usc() -> Outcome<PathBuf> {
    let mut build = Command::new(env!("CARGO"));
    if !build.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--release", "-p", "usc-cli"]).status()?.success()
    {
        return Err("usc does not build".into());
    }
    let own_binary = env::current_exe()?;
    Ok(own_binary.ancestors().nth(2).ok_or("this program is not in a target folder")?.join("release/usc"))
}

fn installed_peers(arguments: &Arguments) -> Vec<Runner> {
    let mut peers = vec![
        Runner::peer("Lua 5.4", Language::Lua, "lua5.4"),
        Runner::peer("Luau", Language::Lua, &arguments.luau),
        Runner::peer("LuaJIT -joff", Language::Lua, "luajit -joff"),
        Runner::peer("daslang", Language::Daslang, "daslang"),
        Runner::peer("Luau native", Language::Lua, &arguments.luau_native),
        Runner::peer("LuaJIT", Language::Lua, "luajit"),
        Runner::peer("C -O2", Language::C, "cc -O2"),
    ];
    for peer in peers.extract_if(.., |peer| !peer.is_installed()) {
        eprintln!("note: {} is not installed, so it is left out", peer.name);
    }
    peers
}

fn start_up(runners: &[Runner]) -> Outcome<Row> {
    let folder = tempfile::tempdir()?;
    let workload = folder.path().join("hello");
    fs::create_dir_all(workload.join("Classes"))?;
    for (file, text) in START_UP {
        fs::write(workload.join(file), text)?;
    }
    Row::measure(&workload, runners, START_UP_RUNS)
}
