//! What the editor and the server each say that they can do.

use super::paths::path_of;
use super::positions::Encoding;
use lsp_types::*;
use serde_json::Value;
use std::path::PathBuf;

/// The command of a quick fix, for an editor that takes no edit in one.
pub const APPLY_EDIT: &str = "usc.applyEdit";

pub struct Client {
    pub encoding: Encoding,
    pub folders: Vec<PathBuf>,
    pub watches_files: bool,
    pub renames_files: bool,
    pub prepares_renaming: bool,
    pub nests_symbols: bool,
    /// Whether it knows more than the first version's kinds of symbol in an outline, in a search, and in completions.
    pub knows_outline_kinds: bool,
    pub knows_search_kinds: bool,
    pub knows_completion_kinds: bool,
    pub reads_markdown: bool,
    /// Whether a parameter can be given as offsets in its signature.
    pub takes_offsets: bool,
    /// These two are parts of a diagnostic.
    pub shows_notes: bool,
    pub fades_idle_code: bool,
    /// Whether a quick fix can have its edit, can be preferred, or can at least send the edit later.
    pub takes_actions: bool,
    pub prefers_actions: bool,
    pub applies_edits: bool,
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
        let mut formats = list(ability("/textDocument/hover/contentFormat")).into_iter();
        Client {
            encoding: encodings.find_map(|name| Encoding::named(name.as_str()?)).unwrap_or_default(),
            folders,
            watches_files: ability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            renames_files: list(ability("/workspace/workspaceEdit/resourceOperations")).contains(&"rename".into()),
            nests_symbols: ability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true,
            prepares_renaming: ability("/textDocument/rename/prepareSupport") == true,
            knows_outline_kinds: ability("/textDocument/documentSymbol/symbolKind/valueSet").is_array(),
            knows_search_kinds: ability("/workspace/symbol/symbolKind/valueSet").is_array(),
            knows_completion_kinds: ability("/textDocument/completion/completionItemKind/valueSet").is_array(),
            reads_markdown: formats.find(|it| it == "markdown" || it == "plaintext").is_some_and(|it| it == "markdown"),
            takes_offsets: ability(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ) == true,
            shows_notes: ability("/textDocument/publishDiagnostics/relatedInformation") == true,
            fades_idle_code: list(ability("/textDocument/publishDiagnostics/tagSupport/valueSet")).contains(&1.into()),
            takes_actions: ability("/textDocument/codeAction/codeActionLiteralSupport").is_object(),
            prefers_actions: ability("/textDocument/codeAction/isPreferredSupport") == true,
            applies_edits: ability("/workspace/applyEdit") == true,
        }
    }

    /// What the server can do for it.
    pub fn offer(&self) -> ServerCapabilities {
        let characters = |all: &str| Some(all.chars().map(String::from).collect());
        let synchronisation = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let renaming = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
        let fixes = CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]), ..Default::default() };
        let commands = ExecuteCommandOptions { commands: vec![APPLY_EDIT.to_owned()], ..Default::default() };
        ServerCapabilities {
            position_encoding: Some(self.encoding.name().into()),
            text_document_sync: Some(synchronisation.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            rename_provider: Some(if self.prepares_renaming { OneOf::Right(renaming) } else { OneOf::Left(true) }),
            hover_provider: Some(true.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: characters(".`'"),
                ..Default::default()
            }),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: characters("(,"),
                ..Default::default()
            }),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(if self.takes_actions { fixes.into() } else { true.into() }),
            execute_command_provider: (!self.takes_actions && self.applies_edits).then_some(commands),
            implementation_provider: Some(true.into()),
            call_hierarchy_provider: Some(true.into()),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
            document_formatting_provider: Some(OneOf::Left(true)),
            document_range_formatting_provider: Some(OneOf::Left(true)),
            ..Default::default()
        }
    }
}
