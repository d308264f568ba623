//! Times COLLADA files from the disk to indexed triangles, in usc and in Debian's `libassimp-dev`.

mod scenes;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;
use usc_compiler::import::Files;
use usc_compiler::{Options, inspect};
use usc_importers::{Conversion, Format};

/// That of the `usc` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 5;

type Outcome<T> = Result<T, Box<dyn Error>>;
type Generator = fn(usize) -> String;

/// Each also runs at ten times this count.
const WORKLOADS: [(&str, Generator, usize); 3] =
    [("triangles", scenes::triangles, 32_000), ("quads", scenes::quads, 20_000), ("nodes", scenes::nodes, 10_000)];

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let peer = folder.path().join("peer");
    let file = folder.path().join("bench.dae");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/peer.cpp");
    if !Command::new("c++").args(["-O2", source, "-lassimp", "-o"]).arg(&peer).status()?.success() {
        return Err("the peer does not build; it needs g++ and libassimp-dev".into());
    }
    println!("milliseconds, the least of {ROUNDS} interleaved rounds");
    for (what, generate, count) in WORKLOADS {
        for count in [count, 10 * count] {
            std::fs::write(&file, generate(count))?;
            let (mut own, mut assimp) = (f64::INFINITY, f64::INFINITY);
            for _ in 0..ROUNDS {
                let ((own_time, own_count), (peer_time, peer_count)) = (time_usc(&file)?, time_assimp(&peer, &file)?);
                if own_count != peer_count {
                    return Err(format!("usc has {own_count} triangles, and assimp {peer_count}").into());
                }
                (own, assimp) = (own.min(own_time * 1e3), assimp.min(peer_time * 1e3));
            }
            let megabytes = file.metadata()?.len() as f64 / 1e6;
            let ratio = assimp / own;
            println!(
                "{count:6} {what:<9} {megabytes:4.1} MB   usc {own:6.1}   assimp {assimp:6.1}   {ratio:.1} times as fast"
            );
        }
    }
    Ok(())
}

#[derive(Debug)]
struct OneFile(PathBuf);

impl Files for OneFile {
    fn read(&self, _: &str, path: &str) -> std::io::Result<(String, Vec<u8>)> {
        Ok((path.to_owned(), std::fs::read(&self.0)?))
    }
}

/// The seconds, and the triangles of all instances.
fn time_usc(file: &Path) -> Outcome<(f64, u64)> {
    let format = Format::ALL.iter().find(|format| format.has_scenes()).ok_or("no format")?;
    let mut options = Options::default();
    options.files = Some(Arc::new(OneFile(file.to_owned())));
    let start = Instant::now();
    let (assets, reports) =
        inspect("Bench", "bench.dae", &options, |file, out| format.read(file, Conversion::default(), out));
    let seconds = start.elapsed().as_secs_f64();
    reports.first().map_or(Ok(()), |first| Err(first.to_string()))?;
    let count = assets.iter().flatten().find_map(|scene| scene.root().child("triangle_count")?.value(0));
    Ok((seconds, count.ok_or("no scene")?.parse()?))
}

fn time_assimp(peer: &Path, file: &Path) -> Outcome<(f64, u64)> {
    let output = Command::new(peer).arg(file).output()?;
    let text = String::from_utf8(output.stdout)?;
    let (seconds, count) = text.trim().split_once(' ').ok_or_else(|| String::from_utf8_lossy(&output.stderr))?;
    Ok((seconds.parse()?, count.parse()?))
}
