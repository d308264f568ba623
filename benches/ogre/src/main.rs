//! Times Ogre scripts from text to resolved objects, in usc and in Debian's `libogre-1.12-dev`.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;
use usc_compiler::import::MemoryFiles;
use usc_compiler::{Options, inspect};

/// That of the `usc` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 5;

/// Each round of either side is a new process, since fresh memory is a good part of the time.
const CHILD: &str = "--child";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The seconds, and the number of objects and properties.
type Run = (f64, usize);

fn material(header: &str, tint: &str, texture: &str) -> String {
    let pass = [
        "ambient 0.5 0.5 0.5 1",
        &format!("diffuse {tint}"),
        "specular 0.2 0.2 0.2 1 12.5 // a soft highlight",
        "scene_blend alpha_blend",
        "vertex_program_ref Bench/Lit\n\t\t\t{\n\t\t\t\tparam_named_auto world worldviewproj_matrix\n\t\t\t}",
        &format!("texture_unit Colour\n\t\t\t{{\n\t\t\t\ttexture {texture}\n\t\t\t\tfiltering trilinear\n\t\t\t}}"),
    ];
    let pass = pass.join("\n\t\t\t");
    format!(
        "{header}\n{{\n\treceive_shadows on\n\ttechnique\n\t{{\n\t\tpass\n\t\t{{\n\t\t\t{pass}\n\t\t}}\n\t}}\n}}\n\n"
    )
}

fn ordinary(count: usize) -> String {
    (0..count).map(|n| material(&format!("material Bench/{n}"), "1 0.9 0.8 1", &format!("\"rock {n}.png\""))).collect()
}

fn derived(count: usize) -> String {
    let own = "set $tint \"1 0.9 0.8\"\n\ttechnique { pass { depth_write off } }";
    let one = |n| format!("material Bench/{n} : Base\n{{\n\tset $image rock{n}.png\n\t{own}\n}}\n\n");
    material("abstract material Base", "$tint", "$image") + &String::from_iter((0..count).map(one))
}

fn main() -> Outcome<()> {
    if std::env::args().nth(1).as_deref() == Some(CHILD) {
        return time_usc(&std::io::read_to_string(std::io::stdin())?);
    }
    let folder = tempfile::tempdir()?;
    let peer = folder.path().join("peer");
    let file = folder.path().join("bench.material");
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", "-std=c++17", "-isystem/usr/include/OGRE", concat!(env!("CARGO_MANIFEST_DIR"), "/peer.cpp")]);
    if !compiler.args(["-lOgreMain", "-o"]).arg(&peer).status()?.success() {
        return Err("the peer does not build; it needs g++ and libogre-1.12-dev".into());
    }
    println!("milliseconds, the least of {ROUNDS} interleaved rounds");
    for (what, write, count) in [("ordinary", ordinary as fn(usize) -> String, 2500), ("derived", derived, 2000)] {
        for count in [count, 10 * count] {
            let script = write(count);
            std::fs::write(&file, &script)?;
            let (own, ogre) = compare(|| run(&std::env::current_exe()?, &file), || run(&peer, &file))?;
            let megabytes = script.len() as f64 / 1e6;
            let times = format!("usc {:6.1}   Ogre {:7.1}   {:.1} times as fast", own * 1e3, ogre * 1e3, ogre / own);
            println!("{count:5} {what:<8} materials {megabytes:4.1} MB   {times}");
        }
    }
    Ok(())
}

/// Both must find the same nodes, so a wrong result is a failure and never a time.
fn compare(usc: impl Fn() -> Outcome<Run>, ogre: impl Fn() -> Outcome<Run>) -> Outcome<(f64, f64)> {
    (0..ROUNDS).try_fold((f64::INFINITY, f64::INFINITY), |least, _| {
        let ((own, own_nodes), (peer, peer_nodes)) = (usc()?, ogre()?);
        if own_nodes != peer_nodes {
            return Err(format!("usc has {own_nodes} nodes, and Ogre {peer_nodes}").into());
        }
        Ok((least.0.min(own), least.1.min(peer)))
    })
}

/// Prints what the peer does.
fn time_usc(script: &str) -> Outcome<()> {
    let format =
        usc_importers::Format::ALL.iter().find(|it| it.extensions().contains(&"material")).ok_or("no format")?;
    let mut options = Options::default();
    options.files = Some(Arc::new(MemoryFiles::default().with("Bench", "bench.material", script)));
    let start = Instant::now();
    let (assets, diagnostics) =
        inspect("Bench", "bench.material", &options, |file, output| format.read(file, Default::default(), output));
    let seconds = start.elapsed().as_secs_f64();
    diagnostics.first().map_or(Ok(()), |first| Err(first.to_string()))?;
    let nodes: usize = assets.iter().flatten().map(|asset| 1 + asset.root().descendants().len()).sum();
    println!("{seconds} {nodes}");
    Ok(())
}

fn run(program: &Path, script: &Path) -> Outcome<Run> {
    let output = Command::new(program).arg(CHILD).stdin(File::open(script)?).output()?;
    let text = String::from_utf8(output.stdout)?;
    let (seconds, nodes) = text.trim().split_once(' ').filter(|_| output.status.success()).ok_or("a run failed")?;
    Ok((seconds.parse()?, nodes.parse()?))
}
