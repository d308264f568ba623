//! Where a command writes and reads.

use std::env;
use std::io::{self, BufRead, Cursor, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use usc_driver::Failure;

/// For a line that is typed to `usc play`.
const MAX_ANSWER_BYTES: usize = 64 << 10;

/// A handle to one output. Its clones write to the same place, from any thread.
#[derive(Clone, Debug)]
pub struct Stream(Sink);

#[derive(Clone, Debug)]
enum Sink {
    Stdout,
    Stderr,
    Memory(Arc<Mutex<Vec<u8>>>),
}

impl Stream {
    /// All that was written to a stream in memory. That of the process keeps nothing.
    pub fn contents(&self) -> String {
        match &self.0 {
            Sink::Memory(bytes) => {
                String::from_utf8_lossy(&bytes.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
            }
            Sink::Stdout | Sink::Stderr => String::new(),
        }
    }

    /// Whether it is a terminal that acts on escape codes, where others would show them.
    pub(crate) fn is_terminal(&self) -> bool {
        let is_terminal = match self.0 {
            Sink::Stdout => io::stdout().is_terminal(),
            Sink::Stderr => io::stderr().is_terminal(),
            Sink::Memory(_) => false,
        };
        is_terminal && env::var_os("TERM").is_none_or(|name| name != "dumb") && self.enable_escape_codes()
    }

    pub(crate) fn has_colour(&self) -> bool {
        env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && self.is_terminal()
    }

    /// A console has to be asked, and an old one refuses. The terminal of Git Bash is no console, and needs no asking.
    #[cfg(windows)]
    fn enable_escape_codes(&self) -> bool {
        use winapi_util::console::Console;
        let console = if matches!(self.0, Sink::Stdout) { Console::stdout() } else { Console::stderr() };
        console.ok().is_none_or(|mut console| console.set_virtual_terminal_processing(true).is_ok())
    }

    #[cfg(not(windows))]
    fn enable_escape_codes(&self) -> bool {
        true
    }

    /// Writes a message for people. If the stream is closed, there is nobody to tell.
    pub(crate) fn print(&self, text: &str) {
        let _ = self.clone().write_all(text.as_bytes());
    }

    /// Writes a command's result. To lose that is a failure.
    pub(crate) fn deliver(&self, text: &str) -> Result<(), Failure> {
        let mut stream = self.clone();
        let written = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
        written.map_err(|cause| Failure::Input(format!("cannot write the output: {}", cause.kind())))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &self.0 {
            Sink::Stdout => io::stdout().write(bytes),
            Sink::Stderr => io::stderr().write(bytes),
            Sink::Memory(kept) => kept.lock().unwrap_or_else(PoisonError::into_inner).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.0 {
            Sink::Stdout => io::stdout().flush(),
            Sink::Stderr | Sink::Memory(_) => Ok(()),
        }
    }
}

/// Standard input, or text in memory.
#[derive(Clone, Debug)]
pub(crate) struct InputStream(Option<Arc<Mutex<Cursor<String>>>>);

impl InputStream {
    pub fn is_terminal(&self) -> bool {
        self.0.is_none() && io::stdin().is_terminal()
    }

    /// The next line, unless the input has ended or is broken.
    pub fn read_line(&self) -> Option<Result<String, Failure>> {
        let mut line = Vec::new();
        let mut read = |input: &mut dyn BufRead| input.take(MAX_ANSWER_BYTES as u64 + 1).read_until(b'\n', &mut line);
        let length = match &self.0 {
            Some(text) => read(&mut *text.lock().unwrap_or_else(PoisonError::into_inner)),
            None => read(&mut io::stdin().lock()),
        };
        match length.ok()? {
            0 => None,
            1..=MAX_ANSWER_BYTES => Some(Ok(String::from_utf8_lossy(&line).into_owned())),
            _ => Some(Err(Failure::Input(format!("a line of input is longer than {} KiB", MAX_ANSWER_BYTES >> 10)))),
        }
    }
}

/// The two outputs of a command, and its input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Streams {
    /// For a script's output, and for a command's result.
    pub out: Stream,
    /// For diagnostics and progress.
    pub err: Stream,
    pub(crate) input: InputStream,
}

impl Streams {
    /// Those of the process.
    pub fn standard() -> Streams {
        Streams { out: Stream(Sink::Stdout), err: Stream(Sink::Stderr), input: InputStream(None) }
    }

    /// Two buffers, to read with [`Stream::contents`].
    pub fn in_memory() -> Streams {
        let buffer = || Stream(Sink::Memory(Arc::default()));
        Streams { out: buffer(), err: buffer(), input: InputStream(Some(Arc::default())) }
    }

    /// Takes this text for what is typed to `usc play`.
    pub fn with_input(self, text: &str) -> Streams {
        Streams { input: InputStream(Some(Arc::new(Mutex::new(Cursor::new(text.to_owned()))))), ..self }
    }
}
