//! What can go wrong while loading and running.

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
/// An error ends the call or the tick that it happened in. The VM can be used again afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError(Box<Report>);

// Boxed, so that a `Result` on the interpreter's hot paths is one word.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    cause: Cause,
    message: String,
    stack: Vec<StackFrame>,
}

/// A runaway recursion would otherwise print thousands of lines.
const FRAMES_SHOWN: usize = 24;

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
        ScriptError(Box::new(Report { cause, message: message.into(), stack: Vec::new() }))
    }

    /// Keeps the stack that the error already has, since that is where it began.
    pub(crate) fn with_stack(mut self, stack: impl FnOnce() -> Vec<StackFrame>) -> ScriptError {
        if self.0.stack.is_empty() {
            self.0.stack = stack();
        }
        self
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
        &self.0.stack
    }

    /// The file and line of the innermost call that has one.
    pub fn location(&self) -> Option<(&str, u32)> {
        self.stack().iter().find_map(|frame| frame.source.as_ref()).map(|(file, line)| (file.as_str(), *line))
    }
}

/// The message, then one line for each call. The middle of a very deep stack is left out.
impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        let hidden = FRAMES_SHOWN / 2..self.stack().len().saturating_sub(FRAMES_SHOWN / 2);
        for (depth, frame) in self.stack().iter().enumerate() {
            if !hidden.contains(&depth) {
                write!(f, "\n    at {frame}")?;
            } else if depth == hidden.start {
                write!(f, "\n    ... {} more calls", hidden.len())?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for ScriptError {}

pub(crate) type Result<T, E = ScriptError> = std::result::Result<T, E>;
