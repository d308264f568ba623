//! What can go wrong while loading and running.

use crate::package::{FunctionId, PackageTables};
use indexmap::IndexMap;
use std::fmt;

pub(crate) use usc_format::error::{FormatError, LoadError, format_error, invalid_package, load_error};

/// The kinds of run-time problem that a host may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A read, write or call through `None`.
    AccessedNone,
    /// An index or range outside an array.
    OutOfBounds,
    /// A division or remainder by zero.
    DivideByZero,
    /// A false `assert`.
    AssertionFailed,
    /// A call of a native that nobody registered.
    UnboundNative,
    /// More nested calls than the limit.
    TooDeep,
    /// More steps than the limit.
    OutOfFuel,
    /// More heap than the limit, or than the system has.
    OutOfMemory,
    /// Anything else, such as a native's own error.
    Other,
}

/// One call on the script stack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackFrame {
    /// `Class.Function`, `Class.State.Function`, or `Class.State` for state code.
    pub function: String,
    /// The file and the line, from 1. A native has none.
    pub source: Option<(String, u32)>,
}

impl StackFrame {
    /// A call that has come to this offset in its bytecode.
    pub(crate) fn at(package: &PackageTables, function: FunctionId, offset: Option<u32>) -> StackFrame {
        let line = offset.and_then(|offset| package[function].body.line_at(offset));
        let source = line.map(|line| (package[line.file].to_owned(), line.number));
        StackFrame { function: package.function_path(function), source }
    }
}

impl fmt::Display for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some((file, line)) => write!(f, "{} ({file}:{line})", self.function),
            None => write!(f, "{} (native)", self.function),
        }
    }
}

/// A run-time error or warning, with the script stack at that moment.
///
/// An error ends the host's call, or the one event or state code of a tick, that it happened in. The VM works on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError(Box<Report>);

// Boxed, so that a `Result` on the interpreter's hot paths is one word.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    cause: Cause,
    message: String,
    origin: Origin,
    count: u64,
    others: Vec<ScriptError>,
}

/// What was running at an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub stack: Vec<StackFrame>,
    pub object: Option<String>,
    /// By its serial.
    pub actor: Option<u32>,
}

/// A runaway recursion would otherwise print thousands of lines.
const FRAMES_SHOWN: usize = 24;
/// Of the other errors of a tick, the text has this many different ones.
const OTHERS_SHOWN: usize = 8;

impl ScriptError {
    /// An error for a native to return. The VM adds the stack.
    pub fn new(message: impl Into<String>) -> ScriptError {
        ScriptError::of(Cause::Other, message)
    }

    /// As [`new`](Self::new), for a check that did not hold.
    pub fn assertion(message: impl Into<String>) -> ScriptError {
        ScriptError::of(Cause::AssertionFailed, message)
    }

    #[cold]
    pub(crate) fn of(cause: Cause, message: impl Into<String>) -> ScriptError {
        let report = Report { cause, message: message.into(), origin: Origin::default(), count: 1, others: Vec::new() };
        ScriptError(Box::new(report))
    }

    #[cold]
    pub(crate) fn out_of_fuel() -> ScriptError {
        ScriptError::of(Cause::OutOfFuel, "out of fuel: the script took more steps than its limit")
    }

    /// Keeps the origin that the error already has, since that is where it began.
    pub(crate) fn with_origin(mut self, origin: impl FnOnce() -> Origin) -> ScriptError {
        if self.stack().is_empty() {
            self.0.origin = origin();
        }
        self
    }

    pub(crate) fn with_count(mut self, count: u64) -> ScriptError {
        self.0.count = count;
        self
    }

    /// Every actor can fail at a great depth, so only the innermost calls are kept.
    pub(crate) fn add_other(&mut self, mut other: ScriptError) {
        other.0.origin.stack.truncate(FRAMES_SHOWN);
        other.0.origin.stack.shrink_to_fit();
        self.0.others.push(other);
    }

    /// Puts what the error is about before its message.
    pub(crate) fn about(mut self, subject: &str) -> ScriptError {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    /// What kind of problem it is.
    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    /// What happened, without the stack.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The calls that were running, innermost first.
    pub fn stack(&self) -> &[StackFrame] {
        &self.0.origin.stack
    }

    /// The name of the object whose code was running, such as `Guard_3`.
    pub fn object(&self) -> Option<&str> {
        self.0.origin.object.as_deref()
    }

    /// The [id](crate::Context::actor_id) of the actor that it is owed to: the one whose turn it was, or else the first
    /// that the host's call reached.
    pub fn actor_id(&self) -> Option<u32> {
        self.0.origin.actor
    }

    /// 1, or for a warning that stands for [its repeats](crate::Options::every_warning), how often it has come in all.
    pub fn count(&self) -> u64 {
        self.0.count
    }

    /// For the error of a tick: the later errors of that tick, each with its 24 innermost calls.
    pub fn others(&self) -> &[ScriptError] {
        &self.0.others
    }

    /// The file and line of the innermost call that has one.
    pub fn location(&self) -> Option<(&str, u32)> {
        self.stack().iter().find_map(|frame| frame.source.as_ref()).map(|(file, line)| (file.as_str(), *line))
    }
}

/// The message, then one line for each call. The middle of a very deep stack is left out. A tick's other errors
/// follow, with a line for each different one.
impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        if self.count() > 1 {
            write!(f, " ({} times)", self.count())?;
        }
        let hidden = FRAMES_SHOWN / 2..self.stack().len().saturating_sub(FRAMES_SHOWN / 2);
        for (depth, frame) in self.stack().iter().enumerate() {
            if !hidden.contains(&depth) {
                write!(f, "\n    at {frame}")?;
            } else if depth == hidden.start {
                write!(f, "\n    ... {} more calls", hidden.len())?;
            }
        }
        write_others(self.others(), f)
    }
}

fn write_others(others: &[ScriptError], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut counts = IndexMap::<_, usize>::new();
    for other in others {
        *counts.entry((other.location(), other.message())).or_default() += 1;
    }
    for (&(location, message), &count) in counts.iter().take(OTHERS_SHOWN) {
        let place = location.map_or(String::new(), |(file, line)| format!("{file}:{line}: "));
        let times = if count > 1 { format!(" ({count} times)") } else { String::new() };
        write!(f, "\nin the same tick: {place}{message}{times}")?;
    }
    match counts.values().skip(OTHERS_SHOWN).sum::<usize>() {
        0 => Ok(()),
        more => write!(f, "\nin the same tick: {more} more"),
    }
}

impl std::error::Error for ScriptError {}

pub(crate) type Result<T, E = ScriptError> = std::result::Result<T, E>;
