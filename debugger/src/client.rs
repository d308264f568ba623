//! The editor: how it counts lines and writes paths, and what is shown in its console.

use crate::wire::Outbox;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use url::Url;

/// The VM is one thread, whatever its actors are doing.
pub const THREAD: i64 = 1;

#[derive(Clone)]
pub struct Client {
    pub outbox: Outbox,
    first_line: u32,
    first_column: u32,
    has_uris: bool,
    /// A problem that was shown at its stop, and that the VM has yet to send.
    shown_early: Arc<Mutex<Option<String>>>,
}

impl Client {
    /// `arguments` are those of its `initialize`.
    pub fn new(outbox: Outbox, arguments: &Value) -> Client {
        let first = |key: &str| u32::from(arguments[key] != false);
        let has_uris = arguments["pathFormat"] == "uri";
        let (first_line, first_column) = (first("linesStartAt1"), first("columnsStartAt1"));
        Client { outbox, first_line, first_column, has_uris, shown_early: Arc::default() }
    }

    /// From a line that counts from 1.
    pub fn line(&self, line: u32) -> u32 {
        line.saturating_sub(1) + self.first_line
    }

    pub fn column(&self, column: u32) -> u32 {
        column.saturating_sub(1) + self.first_column
    }

    /// The reverse of `line`.
    pub fn read_line(&self, line: &Value) -> Option<u32> {
        u32::try_from(line.as_u64()?).ok()?.checked_sub(self.first_line)?.checked_add(1)
    }

    pub fn source(&self, path: &Path) -> Value {
        let uri = self.has_uris.then(|| Url::from_file_path(path).ok()).flatten();
        let text = uri.map_or_else(|| path.to_string_lossy().into_owned(), String::from);
        json!({ "name": path.file_name().map(|name| name.to_string_lossy()), "path": text })
    }

    /// Takes a path or a URI, whichever the editor has said that it would send.
    pub fn read_path(text: &str) -> PathBuf {
        let uri = text.starts_with("file:").then(|| Url::parse(text).ok()?.to_file_path().ok());
        uri.flatten().unwrap_or_else(|| text.into())
    }

    /// A line of the debugger's own.
    pub fn say(&self, text: &str) {
        self.print("console", text);
    }

    pub fn print(&self, category: &str, text: &str) {
        self.outbox.event("output", json!({ "category": category, "output": format!("{text}\n") }));
    }

    /// A warning or an error, which links to its file and line.
    pub fn report(&self, text: &str, place: Option<(PathBuf, u32)>) {
        if self.shown_early.lock().unwrap_or_else(PoisonError::into_inner).take_if(|shown| shown == text).is_some() {
            return;
        }
        let (source, line) = place.map(|(path, line)| (self.source(&path), self.line(line))).unzip();
        let body = json!({ "category": "stderr", "output": format!("{text}\n"), "source": source, "line": line });
        self.outbox.event("output", body);
    }

    /// As `report`, at a stop. The VM sends the problem only when it goes on, and it is then left out.
    pub fn report_early(&self, text: &str, place: Option<(PathBuf, u32)>) {
        self.report(text, place);
        *self.shown_early.lock().unwrap_or_else(PoisonError::into_inner) = Some(text.to_owned());
    }
}
