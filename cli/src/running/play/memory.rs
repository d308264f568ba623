//! The file of `--remember`.

use crate::output::write_atomically;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use usc_driver::{Disk, Failure, FileSystem, MAX_BUILT_BYTES};
use usc_stdlib::story::Memory;

/// Each write waits for the disk, so lines that come through a pipe share one.
const LEAST_INTERVAL: Duration = Duration::from_millis(200);

pub struct MemoryFile {
    path: PathBuf,
    written: Memory,
    written_at: Instant,
}

impl MemoryFile {
    /// A file that is not there yet is an empty memory. One that cannot be read is an error, so that it is not replaced.
    pub fn open(path: &Path) -> Result<MemoryFile, Failure> {
        let written = match Disk.read(path, MAX_BUILT_BYTES) {
            Ok(bytes) => Memory::from_bytes(&bytes).map_err(|cause| Failure::in_file(path, cause))?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => Memory::default(),
            Err(cause) => return Err(Failure::in_file(path, cause)),
        };
        Ok(MemoryFile { path: path.to_owned(), written, written_at: Instant::now() })
    }

    pub fn memory(&self) -> &Memory {
        &self.written
    }

    /// Writes a changed variable at once, and seen lines soon.
    pub fn keep_up(&mut self, memory: &Memory) -> Result<(), Failure> {
        let is_due = self.written_at.elapsed() >= LEAST_INTERVAL || !memory.variables().eq(self.written.variables());
        if is_due { self.write(memory) } else { Ok(()) }
    }

    pub fn write(&mut self, memory: &Memory) -> Result<(), Failure> {
        if *memory != self.written {
            write_atomically(&self.path, &memory.to_bytes())?;
            self.written = memory.clone();
        }
        self.written_at = Instant::now();
        Ok(())
    }
}
