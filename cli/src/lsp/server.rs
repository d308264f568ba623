//! The loop that takes the editor's messages, and checks the projects whenever none is waiting.

use super::client::{APPLY_EDIT, Client};
use super::connection::{self, ErrorCode, Message, Refusal, notify, respond};
use super::documents::Document;
use super::paths::{Key, path_of};
use super::reports::Reports;
use super::requests;
use super::workspace::Workspace;
use lsp_types::notification::*;
use lsp_types::request::{ApplyWorkspaceEdit, ExecuteCommand, Initialize, RegisterCapability, Request as _, Shutdown};
use lsp_types::{MessageType, ShowMessageParams, Url};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use usc_driver::Driver;

pub struct Server<'a> {
    messages: Receiver<Message>,
    /// How many the server has sent.
    requests: u32,
    client: Client,
    workspace: Workspace<'a>,
    reports: Reports,
    has_shut_down: bool,
}

impl<'a> Server<'a> {
    pub fn new(
        messages: Receiver<Message>,
        client: Client,
        driver: &'a Driver<'a>,
        against: &'a [PathBuf],
    ) -> Server<'a> {
        let workspace = Workspace::new(client.folders.clone(), driver, against);
        Server { messages, requests: 0, client, workspace, reports: Reports::default(), has_shut_down: false }
    }

    /// Gives whether the editor said to shut down.
    pub fn run(mut self) -> bool {
        while let Some(message) = self.next_message() {
            match message {
                Message::Notification { method, .. } if method == Exit::METHOD => break,
                Message::Notification { .. } if self.has_shut_down => {}
                Message::Notification { method, .. } if method == Initialized::METHOD => self.watch_files(),
                Message::Notification { method, parameters } => _ = self.take_notice(&method, parameters),
                Message::Request { id, method, parameters } => respond(&id, self.answer(&method, parameters)),
                Message::Invalid { id, refusal } => respond(&id, Err(refusal)),
            }
        }
        self.has_shut_down
    }

    fn watch_files(&mut self) {
        if std::mem::take(&mut self.client.watches_files) {
            // An importer can read a file of any kind.
            let options = json!({ "watchers": [{ "globPattern": "**/*" }] });
            let watching =
                json!({ "id": "files", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
            self.request(RegisterCapability::METHOD, json!({ "registrations": [watching] }));
        }
    }

    /// A burst of key strokes is checked once, after the last.
    fn next_message(&mut self) -> Option<Message> {
        loop {
            match self.messages.try_recv() {
                Ok(message) => return Some(message),
                Err(TryRecvError::Empty) if !self.has_shut_down && self.work() => {}
                Err(_) => return self.messages.recv().ok(),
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
        self.reports.update(&mut self.workspace, &self.client, only_open);
        for message in self.reports.take_faults() {
            notify(ShowMessage::METHOD, &ShowMessageParams { typ: MessageType::ERROR, message });
        }
        for list in self.reports.take_lists(&self.workspace.documents) {
            notify(PublishDiagnostics::METHOD, &list);
        }
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Result<Value, Refusal> {
        match method {
            _ if self.has_shut_down => return Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned())),
            Initialize::METHOD => return Err((ErrorCode::InvalidRequest, "the server is initialized".to_owned())),
            Shutdown::METHOD => self.has_shut_down = true,
            ExecuteCommand::METHOD => {
                let edit = &parameters["arguments"][0];
                if parameters["command"] != APPLY_EDIT || !edit.is_object() {
                    return Err((
                        ErrorCode::InvalidParams,
                        format!("the only command is `{APPLY_EDIT}`, with an edit"),
                    ));
                }
                self.request(ApplyWorkspaceEdit::METHOD, json!({ "edit": edit }));
            }
            _ => {
                self.workspace.settle();
                return requests::answer(method, parameters, &mut self.workspace, &self.client);
            }
        }
        Ok(Value::Null)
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

    fn request(&mut self, method: &str, parameters: Value) {
        self.requests += 1;
        connection::request(self.requests, method, &parameters);
    }
}
