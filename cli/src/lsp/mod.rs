//! `usc lsp`: the language server. It translates between the protocol and the compiler's `editor` module.

mod client;
mod documents;
mod files;
mod paths;
mod positions;
mod project;
mod reports;
mod requests;
mod server;
mod translation;
mod workspace;

use crate::load::Loader;
use client::{Client, capabilities};
use lsp_server::Connection;
use serde_json::json;
use server::Server;
use std::path::PathBuf;
use usc_driver::Failure;

/// Serves until the editor says to exit. The status is 1 if it did not first say to shut down.
pub fn serve(loader: &Loader, against: &[PathBuf]) -> Result<u8, Failure> {
    let broken = |cause: &dyn std::fmt::Display| Failure::Input(format!("the editor's connection broke: {cause}"));
    if loader.owns_process {
        crate::threads::use_several();
    }
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start().map_err(|cause| broken(&cause))?;
    let client = Client::new(&parameters);
    let info = json!({ "name": "usc", "version": env!("CARGO_PKG_VERSION") });
    let answer = json!({ "capabilities": capabilities(client.encoding), "serverInfo": info });
    connection.initialize_finish(id, answer).map_err(|cause| broken(&cause))?;
    let has_shut_down = Server::new(connection, client, loader.driver, against).run();
    threads.join().map_err(|cause| broken(&cause))?;
    Ok(u8::from(!has_shut_down))
}
