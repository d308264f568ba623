//! The loop that takes the editor's messages, and checks the projects whenever none is waiting.

use super::client::Client;
use super::documents::Document;
use super::paths::{Key, path_of};
use super::reports::Reports;
use super::requests;
use super::workspace::Workspace;
use lsp_server::{Connection, ErrorCode, Message, Response};
use lsp_types::notification::*;
use lsp_types::request::{RegisterCapability, Request as _, Shutdown};
use lsp_types::{MessageType, ShowMessageParams, Url};
use serde_json::{Value, json};
use std::path::PathBuf;
use usc_driver::Driver;

pub struct Server<'a> {
    connection: Connection,
    client: Client,
    workspace: Workspace<'a>,
    reports: Reports,
    has_shut_down: bool,
}

impl<'a> Server<'a> {
    pub fn new(connection: Connection, client: Client, driver: &'a Driver<'a>, against: &'a [PathBuf]) -> Server<'a> {
        let workspace = Workspace::new(client.folders.clone(), driver, against);
        Server { connection, client, workspace, reports: Reports::default(), has_shut_down: false }
    }

    /// Gives whether the editor said to shut down.
    pub fn run(mut self) -> bool {
        if self.client.watches_files {
            // An importer can read a file of any kind.
            let options = json!({ "watchers": [{ "globPattern": "**/*" }] });
            let watching =
                json!({ "id": "files", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
            let method = RegisterCapability::METHOD.to_owned();
            self.send(lsp_server::Request::new(0.into(), method, json!({ "registrations": [watching] })));
        }
        while let Some(message) = self.next_message() {
            match message {
                Message::Notification(notice) if notice.method == Exit::METHOD => break,
                Message::Notification(notice) => drop(self.take_notice(&notice.method, notice.params)),
                Message::Request(request) => self.answer(request),
                Message::Response(_) => {}
            }
        }
        self.has_shut_down
    }

    /// A burst of key strokes is checked once, after the last.
    fn next_message(&mut self) -> Option<Message> {
        loop {
            match self.connection.receiver.try_recv() {
                Ok(message) => return Some(message),
                Err(cause) if cause.is_empty() && !self.has_shut_down && self.work() => {}
                Err(_) => return self.connection.receiver.recv().ok(),
            }
        }
    }

    /// Does a little, and says whether there is more.
    fn work(&mut self) -> bool {
        self.workspace.settle();
        self.report(true);
        let has_more = self.workspace.projects.values_mut().flatten().any(|served| served.analysis.advance());
        if !has_more {
            self.report(false);
        }
        has_more
    }

    fn report(&mut self, only_open: bool) {
        self.reports.update(&mut self.workspace, self.client.encoding, only_open);
        for message in self.reports.take_faults() {
            self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
        }
        for list in self.reports.take_lists(&self.workspace.documents) {
            self.notify::<PublishDiagnostics>(list);
        }
    }

    fn answer(&mut self, request: lsp_server::Request) {
        let id = request.id.clone();
        let outcome = if self.has_shut_down {
            Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned()))
        } else if request.method == Shutdown::METHOD {
            self.has_shut_down = true;
            Ok(Value::Null)
        } else {
            self.workspace.settle();
            requests::answer(request, &mut self.workspace, &self.client)
        };
        self.send(match outcome {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    /// The protocol has no answer for a notification that is malformed, or is about something that is no file.
    fn take_notice(&mut self, method: &str, raw: Value) -> Option<()> {
        fn read<N: Notification>(raw: Value) -> Option<N::Params> {
            serde_json::from_value(raw).ok()
        }
        let workspace = &mut self.workspace;
        let key_of = |uri: &Url| Some(Key::of(&path_of(uri)?));
        match method {
            DidOpenTextDocument::METHOD => {
                let lsp_types::TextDocumentItem { uri, version, text, .. } =
                    read::<DidOpenTextDocument>(raw)?.text_document;
                let (key, path) = (key_of(&uri)?, path_of(&uri)?);
                let document =
                    Document { uri, path, version, text, project: None, is_changed: true, is_unreported: true };
                workspace.open(key, document);
            }
            DidChangeTextDocument::METHOD => {
                let notice = read::<DidChangeTextDocument>(raw)?;
                let document = workspace.documents.get_mut(&key_of(&notice.text_document.uri)?)?;
                document.change(notice.text_document.version, notice.content_changes, self.client.encoding);
            }
            DidCloseTextDocument::METHOD => {
                workspace.close(&key_of(&read::<DidCloseTextDocument>(raw)?.text_document.uri)?)
            }
            DidSaveTextDocument::METHOD => {
                workspace.note_change(&path_of(&read::<DidSaveTextDocument>(raw)?.text_document.uri)?)
            }
            DidChangeWatchedFiles::METHOD => {
                let events = read::<DidChangeWatchedFiles>(raw)?.changes;
                for path in events.iter().filter_map(|event| path_of(&event.uri)) {
                    workspace.note_change(&path);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn notify<N: Notification>(&self, parameters: N::Params) {
        self.send(lsp_server::Notification::new(N::METHOD.to_owned(), parameters));
    }

    /// If the editor has gone, the next read ends the loop.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }
}
