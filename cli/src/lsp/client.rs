//! What the editor and the server each say that they can do.

use super::paths::path_of;
use super::positions::Encoding;
use lsp_types::*;
use serde_json::Value;
use std::path::PathBuf;

pub struct Client {
    pub encoding: Encoding,
    pub folders: Vec<PathBuf>,
    pub watches_files: bool,
    pub renames_files: bool,
    pub nests_symbols: bool,
}

impl Client {
    /// It reads only what it needs, so that one odd value elsewhere does not lock an editor out.
    pub fn new(parameters: &Value) -> Client {
        let ability = |pointer: &str| parameters["capabilities"].pointer(pointer).unwrap_or(&Value::Null);
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let mut encodings = list(ability("/general/positionEncodings")).into_iter();
        let folders = list(&parameters["workspaceFolders"]).into_iter().map(|folder| folder["uri"].clone());
        let uris = folders.chain([parameters["rootUri"].clone()]).filter_map(|uri| serde_json::from_value(uri).ok());
        let mut folders = Vec::from_iter(uris.filter_map(|uri| path_of(&uri)));
        folders.sort();
        folders.dedup();
        Client {
            encoding: encodings.find_map(|name| Encoding::named(name.as_str()?)).unwrap_or_default(),
            folders,
            watches_files: ability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            renames_files: list(ability("/workspace/workspaceEdit/resourceOperations")).contains(&"rename".into()),
            nests_symbols: ability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true,
        }
    }
}

pub fn capabilities(encoding: Encoding) -> ServerCapabilities {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    let synchronisation = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let renaming = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    ServerCapabilities {
        position_encoding: Some(encoding.name().into()),
        text_document_sync: Some(synchronisation.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(renaming)),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: characters(".`'"), ..Default::default() }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("(,"),
            ..Default::default()
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        ..Default::default()
    }
}
