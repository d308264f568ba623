//! The files that releases wrote, which every later build must open and run with the same output.
//!
//! Nothing under `released/` is ever refreshed. A new version of a format gets a new folder.

use std::fs;
use usc_compiler::{Compilation, NameError, Source};
use usc_runtime::*;
use usc_stdlib::story::{Player, RestoreError};
use usc_tests::{Folder, usc_typing};

const FIRST: &str = "released/format-1";
const SECOND: &str = "released/format-2";

/// A command of `runs.txt`, in which `@` is the folder, with what is typed to it and what it prints.
struct Run {
    folder: &'static str,
    command: String,
    input: String,
    output: String,
}

fn runs(folder: &'static str, count: usize) -> Vec<Run> {
    let run = |text: &str| {
        let (command, rest) = text.split_once('\n').unwrap();
        let (input, output): (Vec<_>, Vec<_>) = rest.lines().partition(|line| line.starts_with('<'));
        let input = input.iter().map(|line| format!("{}\n", line[1..].trim())).collect();
        Run { folder, command: command.to_owned(), input, output: output.join("\n") }
    };
    let runs =
        Vec::from_iter(fs::read_to_string(format!("{folder}/runs.txt")).unwrap().split("\n$ usc ").skip(1).map(run));
    assert_eq!(runs.len(), count);
    runs
}

impl Run {
    /// Gives the standard error.
    fn check(&self, command: &str) -> String {
        let outcome = usc_typing(command.replace('@', self.folder).split(' '), &self.input);
        assert_eq!((outcome.status, outcome.out.trim_end()), (0, self.output.trim_end()), "{command}: {}", outcome.err);
        outcome.err
    }
}

#[test]
fn packages_and_saves_run_as_they_did_on_either_engine() {
    for run in runs(FIRST, 13).into_iter().chain(runs(SECOND, 10)) {
        for engine in ["interp", "jit"] {
            assert_eq!(run.check(&format!("{} --engine {engine}", run.command)), "", "{}", run.command);
        }
    }
}

/// A new build of the sources for UE1 prints what the engine does. What the save holds stays as it is.
fn corrected_output(command: &str) -> Option<&'static str> {
    match command {
        "run @/ue1.usp --exec Turn" => Some("timer of Entry.Mill0\n16777216 0.333333 3.016667"),
        "run @/ue1.usp --load @/ue1.sav" => Some("timer of Mill0\n16777217 0.333333 3.016667"),
        _ => None,
    }
}

/// A later compiler may emit other code, so a save may be relocated, and that goes to the standard error.
#[test]
fn the_sources_still_compile_and_take_the_saves() {
    for mut run in runs(FIRST, 13) {
        if let Some(output) = corrected_output(&run.command) {
            run.output = output.to_owned();
        }
        let mut command = run.command.replace("@/game.usp", "@/sources/Keep").replace("@/hats.usp", "@/sources/Hats");
        for dialect in ["ue1", "ue2"] {
            command = command.replace(&format!("@/{dialect}.usp"), &format!("@/sources/Mill --dialect {dialect}"));
        }
        run.check(&command);
    }
}

#[test]
fn the_second_releases_sources_still_compile_and_take_its_saves() {
    let sources = [
        ("@/game.usp", "@/sources/Hoard"),
        ("@/greed.usp", "@/sources/Greed"),
        ("@/inn.usp", "@/sources/Inn.csv"),
        ("@/ue1.usp", "@/sources/Watch --dialect ue1"),
        ("@/ride.usp", "../examples/Skirmish/Engine @/sources/Ride --dialect ue2"),
    ];
    for run in runs(SECOND, 10) {
        run.check(&sources.iter().fold(run.command.clone(), |command, (built, source)| command.replace(built, source)));
    }
}

#[test]
fn a_storys_memory_and_its_stage_are_still_read() {
    let folder = Folder::with(&[]);
    folder.write("inn.memory", &fs::read(format!("{SECOND}/inn.memory")).unwrap());
    for story in ["inn.usp", "sources/Inn.csv"] {
        let played = folder.usc_typing(&format!("play {SECOND}/{story} --remember @/inn.memory"), "Bo\n");
        assert!(played.out.ends_with("and stay 1.\n"), "{played:?}");
        let place = folder.usc_typing(&format!("play {SECOND}/{story} --load {SECOND}/inn.sav"), ":where\n").out;
        assert!(place.ends_with("Inn.csv:6\nPortrait: calm\nBackground: kitchen\n"), "{place}");
    }
}

#[test]
fn a_life_span_that_was_saved_as_a_timer_goes_on_counting() {
    let command = format!("run {FIRST}/sources/Fuse --load {FIRST}/fuse.sav");
    let outcome = usc_typing(command.split(' '), "");
    assert_eq!(outcome.out, "0.5000 left\nout at 3.0000\n", "{}", outcome.err);
}

#[test]
fn a_mod_compiles_against_the_game_and_the_mod_loads_into_a_new_build() {
    let folder = Folder::with(&[]);
    folder.output(&format!("build {FIRST}/sources/Keep -o @/game.usp"));
    folder.output(&format!("build {FIRST}/sources/Hats --against {FIRST}/game.usp -o @/hats.usp"));
    let expected = folder.output(&format!("run {FIRST}/game.usp {FIRST}/hats.usp"));
    assert_eq!(folder.output(&format!("run {FIRST}/game.usp @/hats.usp")), expected);
    assert_eq!(folder.output(&format!("run @/game.usp {FIRST}/hats.usp")), expected);
}

/// The command tolerates a native that nobody registered, and this registry does not.
#[test]
fn every_native_of_a_released_library_still_binds() {
    let first = ["game.usp", "ue1.usp", "ue2.usp"].map(|file| format!("{FIRST}/{file}"));
    for file in first.into_iter().chain(["game.usp", "ue1.usp"].map(|file| format!("{SECOND}/{file}"))) {
        let program = Program::load(Package::from_bytes(&fs::read(&file).unwrap()).unwrap(), &usc_stdlib::registry());
        program.and_then(|program| program.prepare_all()).unwrap_or_else(|error| panic!("{file}: {error}"));
    }
}

#[test]
fn the_files_are_of_their_folders_version() {
    for (version, folder) in (1u32..).zip([FIRST, SECOND]) {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let files = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "usp" || it == "sav")));
        assert_eq!(files.len(), 10);
        for file in files {
            assert_eq!(fs::read(&file).unwrap()[4..8], version.to_le_bytes(), "{}", file.display());
        }
    }
}

/// The version comes first, since a later header may have another length or checksum.
#[test]
fn a_newer_version_is_refused_with_both_numbers() {
    let folder = Folder::with(&[]);
    folder.output(&format!("build {FIRST}/sources/Keep -o @/game.usp"));
    folder.output("run @/game.usp --ticks 0 --save @/game.sav");
    for (noun, file, command) in
        [("save", "game.sav", "run @/game.usp --load @/game.sav"), ("package", "game.usp", "run @/game.usp")]
    {
        let bytes = folder.read(file);
        let newest = u32::from_le_bytes(bytes[4..8].try_into().unwrap());
        folder.write(file, &[&bytes[..4], &(newest + 1).to_le_bytes(), b"anything"].concat());
        let outcome = folder.usc(command);
        let refusal =
            format!("the {noun} has format version {}, and this build reads versions 1 to {newest}", newest + 1);
        assert!(outcome.status == 1 && outcome.err.contains(&refusal), "{outcome:?}");
    }
}

/// A private field can take these traits away unnoticed. If one does, this does not compile.
const _: () = {
    const fn is_shared<T: Send + Sync>() {}
    const fn is_moved<T: Send>() {}

    is_shared::<(Package, Program, Registry, Settings, Asset, Object, Function<(i32,), bool>)>();
    is_shared::<(FormatError, LoadError, RegisterError, ScriptError, RestoreError, NameError)>();
    is_shared::<(usc_compiler::Options, Source, Compilation)>();
    is_moved::<(Vm, usc_runtime::Options, Player)>();
};
