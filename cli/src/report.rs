//! Shows diagnostics and failures in the form that was asked for.

use crate::args::MessageFormat;
use crate::streams::Stream;
use serde_json::{Value, json};
use usc_compiler::{Diagnostic, Location, Severity};
use usc_driver::Failure;
use usc_runtime::{ScriptError, StackFrame};

#[derive(Clone)]
pub struct Reporter {
    pub stream: Stream,
    pub format: MessageFormat,
}

impl Reporter {
    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let colour = self.stream.has_colour();
        let render = |diagnostic: &Diagnostic| match self.format {
            MessageFormat::Human => diagnostic.render(colour) + "\n",
            MessageFormat::Short => format!("{diagnostic}\n"),
            MessageFormat::Json => format!("{}\n", as_json(diagnostic)),
        };
        // Standard error has no buffer, and a game can have thousands of warnings.
        for chunk in diagnostics.chunks(64) {
            self.stream.print(&chunk.iter().map(render).collect::<String>());
        }
        if self.format == MessageFormat::Human && !diagnostics.is_empty() {
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count();
            let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
            self.stream.print(&format!(
                "{}, {}\n",
                count(errors, "error"),
                count(diagnostics.len() - errors, "warning")
            ));
        }
    }

    /// A warning or an error of a running script.
    pub fn script(&self, severity: Severity, error: &ScriptError) {
        let text = match self.format {
            MessageFormat::Human => script_text(severity, error),
            MessageFormat::Short => {
                let times = if error.count() > 1 { format!(" ({} times)", error.count()) } else { String::new() };
                format!("{}{severity}: {}{times}", script_place(error), error.message().replace('\n', " "))
            }
            MessageFormat::Json => script_json(severity, error).to_string(),
        };
        self.stream.print(&(text + "\n"));
    }

    pub fn failure(&self, failure: &Failure) {
        match failure {
            Failure::Reported => {}
            Failure::Script(error) => self.script(Severity::Error, error),
            other => self.plain("error", &other.to_string()),
        }
    }

    pub fn note(&self, message: &str) {
        self.plain("note", message);
    }

    fn plain(&self, severity: &str, message: &str) {
        self.stream.print(&match self.format {
            MessageFormat::Human | MessageFormat::Short => format!("{severity}: {message}\n"),
            MessageFormat::Json => format!("{}\n", json!({ "severity": severity, "message": message })),
        });
    }
}

fn located(location: Option<&Location>, message: &str) -> Value {
    let Some(location) = location else { return json!({ "message": message }) };
    let ((line, column), (end_line, end_column)) = (location.start(), location.end());
    let mut object = json!({
        "message": message, "path": location.path(),
        "line": line, "column": column, "end_line": end_line, "end_column": end_column,
    });
    if let Some(sheet) = location.sheet() {
        object["sheet"] = sheet.into();
    }
    object
}

fn as_json(diagnostic: &Diagnostic) -> Value {
    let mut object = located(diagnostic.location(), diagnostic.message());
    object["severity"] = diagnostic.severity().to_string().into();
    object["code"] = diagnostic.code().name().into();
    object["help"] = diagnostic.help().into();
    object["notes"] = diagnostic.notes().map(|(location, note)| located(Some(location), note)).collect();
    object
}

pub fn script_place(error: &ScriptError) -> String {
    error.location().map_or(String::new(), |(file, line)| format!("{file}:{line}: "))
}

/// The place and the message, then the script stack.
pub fn script_text(severity: Severity, error: &ScriptError) -> String {
    format!("{}{severity}: {error}", script_place(error))
}

fn script_json(severity: Severity, error: &ScriptError) -> Value {
    let call = |frame: &StackFrame| {
        let (path, line) = frame.source.clone().unzip();
        json!({ "function": frame.function, "path": path, "line": line })
    };
    let ((path, line), stack) = (error.location().unzip(), Value::from_iter(error.stack().iter().map(call)));
    json!({
        "severity": severity.to_string(),
        "message": error.message(),
        "path": path,
        "line": line,
        "stack": stack,
        "object": error.object(),
        "count": error.count(),
    })
}
