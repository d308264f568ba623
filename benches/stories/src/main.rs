//! Times the commands of a writer on sheets of growing size. `cargo run --release -p usc-bench-stories`

use std::error::Error;
use std::fs;
use std::process::{Command, ExitCode};
use std::time::Instant;
use usc_cli::Streams;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
const RUNS: usize = 3;
/// In the story that is explored.
const MENUS: usize = 100;

const HEADER: &str = "Label,Speaker,Text,Choice,If,Do,Goto,Text:fr\n,,,,,var int Coins\n";

/// Ten rows, in which `#` stands for the scene's number and `@` for the next one's.
const SCENE: &str = "\
Scene#,-,Fog lies on pier #.,,,,,Le brouillard couvre le quai #.
,Mara,\"Looking for boat #, stranger?\",,,,,Vous cherchez le bateau # ?
,,...
,Odo,You have {Coins} coins.,,,Coins++,,Vous avez {Coins} pièces.
,,Nobody sails from pier # tonight.,,Coins > 0
,,...
,,,Stay on pier #,,Coins--
,,,Walk on,,,Scene@
,,,Swim,Coins < 0,,End
,-,You wait on pier # until morning.
";
const SCENE_ROWS: usize = 10;
const SCENE_ANSWERS: &str = "\n\n\n\n\n\n2\n";

/// The same scene with other choices: ones that change nothing, and ones that each set a flag which the next row reads.
fn scenes_to_explore() -> [(&'static str, String); 3] {
    let without_sum = SCENE.replace("Coins++", "Coins = 1");
    let plain = without_sum.replace("Coins--", "");
    let flags = without_sum.replace("Coins--", "var bool bStayed#; bStayed# = true");
    let flags = flags.replace("Walk on,,,Scene@", "Walk on").replace("until morning.", "until morning.,,bStayed#");
    [("Nothing", plain), ("A flag in each menu", flags), ("A sum that every scene tests", SCENE.to_owned())]
}

fn sheet(scene: &str, scenes: usize) -> String {
    let scene = |number: usize| scene.replace('#', &number.to_string()).replace('@', &(number + 1).to_string());
    format!("{HEADER}{}Scene{scenes},-,Dawn.\n", String::from_iter((0..scenes).map(scene)))
}

/// The least time of a command, in milliseconds. It must succeed, and its output must have this in it.
fn time(command: &str, input: &str, wanted: &str) -> Result<f64, Box<dyn Error>> {
    let registry = usc_stdlib::registry();
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let streams = Streams::in_memory().with_input(input);
        let start = Instant::now();
        let status = usc_cli::run(&registry, command.split(' '), &streams);
        least = least.min(start.elapsed().as_secs_f64() * 1e3);
        if status != 0 || !streams.out.contents().contains(wanted) {
            return Err(format!("`{command}` went wrong: {}", streams.err.contents()).into());
        }
    }
    Ok(least)
}

/// The least time of a build in milliseconds, and its peak memory. Each is a process, as a user's would be.
fn build() -> Result<(f64, String), Box<dyn Error>> {
    let mut least = f64::INFINITY;
    let mut peak = String::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let output = Command::new(std::env::current_exe()?).args(["build", "Tale.csv", "-o", "tale.usp"]).output()?;
        least = least.min(start.elapsed().as_secs_f64() * 1e3);
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        peak = String::from_utf8(output.stdout)?;
    }
    Ok((least, peak))
}

/// The most memory that this process has held, where Linux tells it.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB").trim();
    Some(kibibytes.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn time_exploring() -> Result<(), Box<dyn Error>> {
    println!("| The branches differ in | Play once | Explore | Ratio |\n|---|---|---|---|");
    for (difference, scene) in scenes_to_explore() {
        fs::write("Tale.csv", sheet(&scene, MENUS))?;
        time("usc build Tale.csv -o tale.usp", "", "")?;
        let play = time("usc play tale.usp", &(SCENE_ANSWERS.repeat(MENUS) + "\n"), "Dawn.\n")?;
        let explore = time("usc play tale.usp --explore", "", "Every path was tried")?;
        println!("| {difference} | {play:.0} ms | {explore:.0} ms | {:.1} |", explore / play);
    }
    Ok(())
}

fn time_sizes() -> Result<(), Box<dyn Error>> {
    println!("| Rows | Build | Its memory | Play to the end | Load a save into a patch |\n|---|---|---|---|---|");
    for rows in SIZES {
        let scenes = rows / SCENE_ROWS;
        fs::write("Tale.csv", sheet(SCENE, scenes).replace("Dawn.", "Dawn breaks.").replacen("Fog", "Mist", 1))?;
        time("usc build Tale.csv -o patched.usp", "", "")?;
        fs::write("Tale.csv", sheet(SCENE, scenes))?;
        let (build, peak) = build()?;
        let play = time("usc play tale.usp", &(SCENE_ANSWERS.repeat(scenes) + ":save last.sav\n"), "Dawn.\n")?;
        let load = time("usc play patched.usp --load last.sav", "", "Dawn breaks.\n")?;
        println!("| {rows} | {build:.0} ms | {peak} | {play:.0} ms | {load:.0} ms |");
    }
    Ok(())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // With arguments, this is the `usc` that `build` starts.
    if std::env::args().len() > 1 {
        let status = usc_cli::main(&usc_stdlib::registry());
        print!("{}", peak_megabytes().map_or("unknown".to_owned(), |peak| format!("{peak} MB")));
        return Ok(status);
    }
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(folder.path())?;
    time_exploring()?;
    println!();
    time_sizes()?;
    Ok(ExitCode::SUCCESS)
}
