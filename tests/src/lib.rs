//! What the end-to-end tests share. They run the command in their own process.

mod debug_client;
mod editor;

pub use debug_client::DebugClient;
pub use editor::Editor;

use std::ffi::OsStr;
use std::fs;
use tempfile::TempDir;
use usc_cli::{Streams, Toolchain};

#[cfg(doctest)]
#[doc = include_str!("../../derive/src/example.md")]
struct DeriveExample;

/// What one command did.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The exit status.
    pub status: u8,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// Runs `usc` with these arguments. Relative paths start in the `tests` folder.
pub fn usc(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
    usc_typing(arguments, "")
}

/// As [`usc`], with this on its standard input.
pub fn usc_typing(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>, input: &str) -> Outcome {
    usc_with(Toolchain::for_any_game(&mut usc_stdlib::registry()), arguments, input)
}

fn usc_with(toolchain: Toolchain<'_>, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>, input: &str) -> Outcome {
    let streams = Streams::in_memory().with_input(input);
    let words = arguments.into_iter().map(|word| word.as_ref().to_owned());
    let status = usc_cli::run(toolchain, std::iter::once("usc".into()).chain(words), &streams);
    Outcome { status, out: streams.out.contents(), err: streams.err.contents() }
}

/// A temporary folder with a project in it.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Folder {
    /// Makes the folder, with these files in it.
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (path, text) in files {
            folder.write(path, text.as_bytes());
        }
        folder
    }

    /// Where it is.
    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    /// Writes a file, and the folders that it is in.
    pub fn write(&self, path: &str, bytes: &[u8]) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Reads a file that must be there.
    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.path().join(path)).unwrap()
    }

    /// Runs a command in which `@` stands for the folder, and `~` for a space inside a word.
    pub fn usc(&self, command: &str) -> Outcome {
        self.usc_typing(command, "")
    }

    /// As [`usc`](Self::usc), with an input in which `@` stands for the folder too.
    pub fn usc_typing(&self, command: &str, input: &str) -> Outcome {
        self.run(Toolchain::for_any_game(&mut usc_stdlib::registry()), command, input)
    }

    /// As [`usc`](Self::usc), with a game's own natives or importers.
    pub fn usc_with(&self, toolchain: Toolchain<'_>, command: &str) -> Outcome {
        self.run(toolchain, command, "")
    }

    fn run(&self, toolchain: Toolchain<'_>, command: &str, input: &str) -> Outcome {
        let root = self.0.path().to_str().unwrap();
        let outcome = usc_with(
            toolchain,
            command.split(' ').map(|word| word.replace('~', " ").replace('@', root)),
            &input.replace('@', root),
        );
        Outcome { err: editor::with_mark_for(self.path(), &outcome.err), ..outcome }
    }

    /// The output of a command that must succeed and have nothing else to say.
    pub fn output(&self, command: &str) -> String {
        let outcome = self.usc(command);
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
        outcome.out
    }
}
