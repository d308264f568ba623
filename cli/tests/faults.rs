//! A full disk, a closed pipe and a cap on memory, which need a process of their own.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

const FILES: [(&str, &str); 4] = [
    ("Demo.uc", "class Demo extends Commandlet; event int Main(string P) { local int Idle; `log(1); return 0; }"),
    ("Case.uc", "class Case extends TestCase; function TestIt() {}"),
    ("Tale.csv", "Text\nhi\nbye"),
    ("arm.dae", include_str!("../../examples/Campfire/Assets/arm.dae")),
];

const WRITING_FILES: [&str; 5] = [
    "build . -o a.usp",
    "run . --save a.sav",
    "run . --flame-graph a.svg",
    "test . --junit a.xml",
    "import arm.dae --preview a.png",
];

const PRINTING: [&str; 9] = [
    "run .",
    "test .",
    "dump .",
    "play Tale.csv",
    "saves check . a.sav",
    "import arm.dae",
    "explain",
    "completions bash",
    "--help",
];

struct Game(TempDir);

impl Game {
    /// With an output of each kind.
    fn new() -> Game {
        let game = Game(TempDir::new().unwrap());
        for (name, text) in FILES {
            fs::write(game.0.path().join(name), text).unwrap();
        }
        for words in WRITING_FILES {
            assert!(game.usc("true", words).output().unwrap().status.success());
        }
        game
    }

    /// `before` is for the shell.
    fn usc(&self, before: &str, words: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{before} && exec \"$0\" {words}"), env!("CARGO_BIN_EXE_usc")]);
        shell.current_dir(self.0.path()).stdin(Stdio::null());
        shell
    }

    fn files(&self) -> BTreeMap<OsString, Vec<u8>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
    }
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

fn full_disk() -> Stdio {
    fs::File::options().write(true).open("/dev/full").unwrap().into()
}

#[track_caller]
fn assert_cannot_write(output: &Output, words: &str) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains("error: cannot write"), "{words}: {output:?}");
}

#[test]
fn a_full_disk_leaves_every_file_as_it_was() {
    let game = Game::new();
    let before = game.files();
    for words in WRITING_FILES {
        assert_cannot_write(&game.usc("ulimit -f 0", words).output().unwrap(), words);
    }
    assert_cannot_write(&game.usc("ulimit -f 1", WRITING_FILES[0]).output().unwrap(), "a package in part");
    assert!(game.files() == before);
}

#[test]
fn a_result_that_is_lost_is_an_error() {
    let game = Game::new();
    for words in PRINTING {
        for sink in [closed_pipe, full_disk] {
            assert_cannot_write(&game.usc("true", words).stdout(sink()).output().unwrap(), words);
        }
    }
}

#[test]
fn a_message_that_is_lost_changes_nothing() {
    let game = Game::new();
    let succeeding = PRINTING.into_iter().chain(WRITING_FILES).chain(["check ."]).map(|words| (words, 0));
    for (words, status) in succeeding.chain([("check Missing.uc", 1), ("--no-such-flag", 2)]) {
        for sink in [closed_pipe, full_disk] {
            assert_eq!(game.usc("true", words).stderr(sink()).output().unwrap().status.code(), Some(status), "{words}");
        }
    }
}

#[test]
fn every_command_works_in_two_gibibytes() {
    let game = Game::new();
    for words in PRINTING.into_iter().chain(WRITING_FILES).chain(["run . --engine jit"]) {
        let output = game.usc("ulimit -v 2097152", words).output().unwrap();
        assert!(output.status.success(), "{words}: {output:?}");
    }
}
