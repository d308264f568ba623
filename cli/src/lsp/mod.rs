//! `usc lsp`: the language server. It translates between the protocol and the compiler's `editor` module.

mod client;
mod connection;
mod documents;
mod edits;
mod files;
mod hierarchy;
mod lenses;
mod paths;
mod positions;
mod project;
mod reports;
mod requests;
mod server;
mod translation;
mod workspace;

use crate::load::Loader;
use client::Client;
use connection::{ErrorCode, Message, respond};
use lsp_types::notification::{Exit, Notification};
use lsp_types::request::{Initialize, Request};
use serde_json::json;
use server::Server;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

/// Serves until the editor says to exit. The status is 1 if it did not first say to shut down.
pub fn serve(loader: &Loader, against: &[PathBuf]) -> u8 {
    if loader.owns_process {
        crate::threads::use_several();
    }
    let messages = connection::listen();
    let Some(client) = initialize(&messages) else { return 1 };
    u8::from(!Server::new(messages, client, loader.driver, against).run())
}

/// Until then, a request gets an error and a notification is dropped.
fn initialize(messages: &Receiver<Message>) -> Option<Client> {
    loop {
        let (id, refusal) = match messages.recv().ok()? {
            Message::Request { id, method, .. } if method != Initialize::METHOD => {
                (id, (ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned()))
            }
            Message::Request { id, parameters, .. } if !parameters.is_object() => {
                (id, (ErrorCode::InvalidParams, "the parameters of `initialize` must be an object".to_owned()))
            }
            Message::Request { id, parameters, .. } => {
                let client = Client::new(&parameters);
                let info = json!({ "name": "usc", "version": env!("CARGO_PKG_VERSION") });
                respond(&id, Ok(json!({ "capabilities": client.offer(), "serverInfo": info })));
                return Some(client);
            }
            Message::Invalid { id, refusal } => (id, refusal),
            Message::Notification { method, .. } if method == Exit::METHOD => return None,
            Message::Notification { .. } => continue,
        };
        respond(&id, Err(refusal));
    }
}
