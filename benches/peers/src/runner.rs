//! The programs that can run a workload.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    UnrealScript,
    Lua,
    Daslang,
    C,
}

impl Language {
    /// What a workload has in this language.
    pub fn file(self) -> &'static str {
        match self {
            Language::UnrealScript => "Classes",
            Language::Lua => "twin.lua",
            Language::Daslang => "twin.das",
            Language::C => "twin.c",
        }
    }
}

pub struct Runner {
    pub name: String,
    pub language: Language,
    program: OsString,
    flags: Vec<String>,
}

impl Runner {
    pub fn engine(usc: &Path, engine: &str) -> Runner {
        let flags = ["run", "--engine", engine].map(String::from).to_vec();
        Runner { name: format!("usc {engine}"), language: Language::UnrealScript, program: usc.into(), flags }
    }

    /// Spaces part the words of `command`.
    pub fn peer(name: &str, language: Language, command: &str) -> Runner {
        let mut words = command.split_whitespace().map(String::from);
        let program = words.next().unwrap_or_default().into();
        Runner { name: name.to_owned(), language, program, flags: words.collect() }
    }

    pub fn is_installed(&self) -> bool {
        Command::new(&self.program).arg("--help").stdin(Stdio::null()).output().is_ok()
    }

    /// The command to time, unless the workload has no twin for it. C is compiled here, into `scratch`, and the others
    /// compile as they run.
    pub fn prepare(&self, workload: &Path, scratch: &Path) -> io::Result<Option<Command>> {
        let source = workload.join(self.language.file());
        if !source.exists() {
            return Ok(None);
        }
        let mut command = Command::new(&self.program);
        command.args(&self.flags);
        match self.language {
            Language::UnrealScript => _ = command.arg(workload),
            Language::Lua | Language::Daslang => _ = command.arg(source),
            Language::C => {
                let binary = scratch.join("twin");
                if !command.arg(&source).arg("-lm").arg("-o").arg(&binary).status()?.success() {
                    return Err(io::Error::other(format!("{} does not compile", source.display())));
                }
                command = Command::new(binary);
            }
        }
        Ok(Some(command))
    }
}
