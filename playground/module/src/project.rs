//! A visitor's files, as the driver sees them.

use crate::log::Log;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use usc_compiler::Diagnostic;
use usc_driver::{Driver, Failure, MemoryFileSystem, Program};
use usc_runtime::Registry;

/// As in the `usc` command, a native that only a game has is an error once it is called.
static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = usc_stdlib::registry();
    registry.tolerate_unregistered();
    registry
});

/// In JSON they are Base64.
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Bytes, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Bytes).map_err(de::Error::custom)
    }
}

/// It has `text`, or else `bytes`.
#[derive(Deserialize)]
pub struct File {
    pub path: PathBuf,
    #[serde(default)]
    text: String,
    bytes: Option<Bytes>,
}

impl File {
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref().map_or(self.text.as_bytes(), |bytes| &bytes.0)
    }
}

#[derive(Deserialize)]
pub struct Project {
    files: Vec<File>,
    /// As on the command line.
    pub paths: Vec<PathBuf>,
}

impl Project {
    pub fn driver(&self) -> Driver<'static> {
        let files = self.files.iter().fold(MemoryFileSystem::default(), |all, file| all.with(&file.path, file.bytes()));
        Driver::new(Arc::new(files), &REGISTRY)
    }

    pub fn compile(&self, log: Log) -> Result<Program, Failure> {
        self.logging_errors(log, |project, diagnostics| project.compile(diagnostics))
    }

    /// The bytes of a `.usp`.
    pub fn build(&self, log: Log) -> Result<Vec<u8>, Failure> {
        self.logging_errors(log, |project, diagnostics| project.build(diagnostics))
    }

    fn logging_errors<T>(
        &self,
        log: Log,
        compile: impl FnOnce(usc_driver::Project, &mut Vec<Diagnostic>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut diagnostics = Vec::new();
        let outcome = compile(self.driver().open(&self.paths, &[])?, &mut diagnostics);
        log.errors(&diagnostics);
        outcome
    }
}
