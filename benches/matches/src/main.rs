//! Measures the headless engine on a game's scripts.
//!
//! `cargo run --release -p usc-bench-matches -- play|natives DIALECT PATH...`

mod natives;
mod play;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use usc_compiler::Severity;
use usc_driver::{Driver, MemoryFileSystem, Session};
use usc_runtime::Registry;
use walkdir::WalkDir;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn load(registry: &Registry, dialect: &str, paths: &[PathBuf]) -> Outcome<Session> {
    let mut files = MemoryFileSystem::default();
    for entry in paths.iter().flat_map(WalkDir::new) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files = files.with(entry.path(), std::fs::read(entry.path())?);
        }
    }
    let mut driver = Driver::new(Arc::new(files), registry);
    driver.overrides.dialect = Some(dialect.parse()?);
    driver.match_sources = usc_headless::SOURCES;
    let mut diagnostics = Vec::new();
    let program = driver.open(paths, &[])?.compile(&mut diagnostics);
    if diagnostics.iter().any(|it| it.severity() == Severity::Error) {
        return Err("the scripts have errors, which `usc check` shows".into());
    }
    Ok(Session::new(program?, &[])?)
}

fn main() -> Outcome<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let usage = "usage: play|natives DIALECT PATH...";
    let [verb, dialect, paths @ ..] = &words[..] else { return Err(usage.into()) };
    let paths = paths.iter().map(std::fs::canonicalize).collect::<Result<Vec<_>, _>>()?;
    let mut registry = usc_stdlib::registry();
    usc_headless::register(&mut registry);
    let session = load(registry.clone().tolerate_unregistered(), dialect, &paths)?;
    match verb.as_str() {
        "play" => play::run(&session),
        "natives" => natives::run(session.program().package(), &registry),
        _ => Err(usage.into()),
    }
}
