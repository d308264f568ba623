//! Times the commands of a writer on sheets of growing size. `cargo run --release -p usc-bench-stories`

use std::error::Error;
use std::fs;
use std::time::Instant;
use usc_cli::Streams;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
const RUNS: usize = 3;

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

fn sheet(scenes: usize) -> String {
    let scene = |number: usize| SCENE.replace('#', &number.to_string()).replace('@', &(number + 1).to_string());
    format!("{HEADER}{}Scene{scenes},-,Dawn.\n", String::from_iter((0..scenes).map(scene)))
}

/// The least time of a command, in milliseconds. It must succeed, and its output must end so.
fn time(command: &str, input: &str, ending: &str) -> Result<f64, Box<dyn Error>> {
    let registry = usc_stdlib::registry();
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let streams = Streams::in_memory().with_input(input);
        let start = Instant::now();
        let status = usc_cli::run(&registry, command.split(' '), &streams);
        least = least.min(start.elapsed().as_secs_f64() * 1e3);
        if status != 0 || !streams.out.contents().ends_with(ending) {
            return Err(format!("`{command}` went wrong: {}", streams.err.contents()).into());
        }
    }
    Ok(least)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(folder.path())?;
    println!("| Rows | Build | Play to the end | Load a save into a patch |\n|---|---|---|---|");
    for rows in SIZES {
        let scenes = rows / SCENE_ROWS;
        fs::write("Tale.csv", sheet(scenes).replace("Dawn.", "Dawn breaks.").replacen("Fog", "Mist", 1))?;
        time("usc build Tale.csv -o patched.usp", "", "")?;
        fs::write("Tale.csv", sheet(scenes))?;
        let build = time("usc build Tale.csv -o tale.usp", "", "")?;
        let play = time("usc play tale.usp", &(SCENE_ANSWERS.repeat(scenes) + ":save last.sav\n"), "Dawn.\n")?;
        let load = time("usc play patched.usp --load last.sav", "", "Dawn breaks.\n")?;
        println!("| {rows} | {build:.0} ms | {play:.0} ms | {load:.0} ms |");
    }
    Ok(())
}
