//! Answers the editor's requests.

use super::client::Client;
use super::connection::{ErrorCode, Refusal};
use super::documents::Documents;
use super::paths::{Key, path_of};
use super::project::Served;
use super::translation::Translator;
use super::workspace::Workspace;
use lsp_types::request::*;
use lsp_types::*;
use serde_json::Value;
use std::path::PathBuf;
use usc_compiler::editor::{Cursor, Program};

pub fn answer(method: &str, raw: Value, workspace: &mut Workspace<'_>, client: &Client) -> Result<Value, Refusal> {
    fn with<R: Request>(
        parameters: Value,
        handler: impl FnOnce(R::Params) -> Result<R::Result, String>,
    ) -> Result<Value, Refusal> {
        let parameters = serde_json::from_value(parameters).map_err(|it| (ErrorCode::InvalidParams, it.to_string()))?;
        let result = handler(parameters).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
        serde_json::to_value(result).map_err(|cause| (ErrorCode::InternalError, cause.to_string()))
    }
    let mut handler = Handler { workspace, client, root: None };
    match method {
        GotoDefinition::METHOD => with::<GotoDefinition>(raw, |it| {
            Ok(handler.at(&it.text_document_position_params, |program, cursor, translator| {
                translator.location(&program.definition(cursor)?).map(GotoDefinitionResponse::Scalar)
            }))
        }),
        GotoImplementation::METHOD => with::<GotoImplementation>(raw, |it| {
            Ok(handler.at(&it.text_document_position_params, |program, cursor, translator| {
                let found = program.implementations(cursor);
                Some(GotoDefinitionResponse::Array(found.iter().filter_map(|it| translator.location(it)).collect()))
            }))
        }),
        CallHierarchyPrepare::METHOD => {
            with::<CallHierarchyPrepare>(raw, |it| Ok(handler.callable(&it.text_document_position_params)))
        }
        CallHierarchyIncomingCalls::METHOD => {
            with::<CallHierarchyIncomingCalls>(raw, |it| Ok(handler.incoming_calls(&it.item)))
        }
        CallHierarchyOutgoingCalls::METHOD => {
            with::<CallHierarchyOutgoingCalls>(raw, |it| Ok(handler.outgoing_calls(&it.item)))
        }
        References::METHOD => with::<References>(raw, |it| {
            Ok(handler.at(&it.text_document_position, |program, cursor, translator| {
                let mut found = program.references(cursor, false);
                found.retain(|reference| it.context.include_declaration || !reference.is_declaration);
                Some(found.iter().filter_map(|reference| translator.location(&reference.location)).collect())
            }))
        }),
        DocumentHighlightRequest::METHOD => with::<DocumentHighlightRequest>(raw, |it| {
            Ok(handler.at(&it.text_document_position_params, |program, cursor, translator| {
                let found = program.references(cursor, true).into_iter();
                Some(found.map(|it| DocumentHighlight { range: translator.range(&it.location), kind: None }).collect())
            }))
        }),
        HoverRequest::METHOD => with::<HoverRequest>(raw, |it| {
            let position = &it.text_document_position_params;
            Ok(handler.at(position, |program, cursor, translator| Some(translator.hover(program.hover(cursor)?))))
        }),
        Completion::METHOD => with::<Completion>(raw, |it| {
            Ok(handler.at(&it.text_document_position, |program, cursor, translator| {
                Some(translator.completions(program.completions(cursor)?))
            }))
        }),
        SignatureHelpRequest::METHOD => with::<SignatureHelpRequest>(raw, |it| {
            let position = &it.text_document_position_params;
            Ok(handler
                .at(position, |program, cursor, translator| Some(translator.signature(program.signature(cursor)?))))
        }),
        PrepareRenameRequest::METHOD => with::<PrepareRenameRequest>(raw, |it| {
            let range = handler.at(&it, |program, cursor, translator| {
                Some(program.renamable(cursor).map(|name| PrepareRenameResponse::Range(translator.range(&name))))
            });
            range.transpose()
        }),
        Rename::METHOD => with::<Rename>(raw, |it| handler.rename(&it).transpose()),
        DocumentSymbolRequest::METHOD => {
            with::<DocumentSymbolRequest>(raw, |it| Ok(handler.outline(&it.text_document)))
        }
        WorkspaceSymbolRequest::METHOD => with::<WorkspaceSymbolRequest>(raw, |it| Ok(Some(handler.search(&it.query)))),
        CodeActionRequest::METHOD => with::<CodeActionRequest>(raw, |it| Ok(handler.fixes(&it))),
        CodeLensRequest::METHOD => with::<CodeLensRequest>(raw, |it| Ok(handler.lenses(&it.text_document))),
        Formatting::METHOD => with::<Formatting>(raw, |it| Ok(handler.format(&it.text_document, None))),
        RangeFormatting::METHOD => {
            with::<RangeFormatting>(raw, |it| Ok(handler.format(&it.text_document, Some(it.range))))
        }
        other => Err((ErrorCode::MethodNotFound, format!("usc does not answer `{other}`"))),
    }
}

pub struct Handler<'h, 'a> {
    pub workspace: &'h mut Workspace<'a>,
    pub client: &'h Client,
    /// Of the project that answers. A request may name it, and otherwise it is found by the file.
    pub root: Option<PathBuf>,
}

impl Handler<'_, '_> {
    /// The project that answers for a file, and the compiler's path for the file.
    pub fn find(&mut self, file: &TextDocumentIdentifier) -> Option<(&mut Served, String, &Documents)> {
        let (Workspace { documents, projects, .. }, key) = (&mut *self.workspace, Key::of(&path_of(&file.uri)?));
        let named = self.root.take().filter(|root| projects.contains_key(root));
        let own = named.as_ref().or_else(|| documents.get(&key)?.project.as_ref());
        projects.iter_mut().filter(|(root, _)| own.is_none_or(|own| own == *root)).find_map(|(root, project)| {
            let served = project.as_mut().ok()?;
            let path = served.path_of(&key)?.to_owned();
            self.root = Some(root.clone());
            Some((served, path, &*documents))
        })
    }

    pub fn at<T>(
        &mut self,
        place: &TextDocumentPositionParams,
        ask: impl FnOnce(&Program, Cursor<'_>, &mut Translator<'_>) -> Option<T>,
    ) -> Option<T> {
        let (client, (served, path, documents)) = (self.client, self.find(&place.text_document)?);
        let program = served.analysis.program();
        let cursor = Cursor { path: &path, offset: client.encoding.offset(program.text(&path)?, place.position) };
        ask(program, cursor, &mut Translator::new(&served.files, documents, client))
    }

    fn outline(&mut self, file: &TextDocumentIdentifier) -> Option<DocumentSymbolResponse> {
        let (client, (served, path, documents)) = (self.client, self.find(file)?);
        let symbols = served.analysis.program().outline(&path);
        let mut translator = Translator::new(&served.files, documents, client);
        Some(if client.nests_symbols {
            Vec::from_iter(symbols.into_iter().map(|symbol| translator.nested_symbol(symbol))).into()
        } else {
            translator.flat_symbols(symbols, client.knows_outline_kinds).into()
        })
    }

    fn search(&mut self, query: &str) -> WorkspaceSymbolResponse {
        self.workspace.load_folders();
        let mut found = Vec::new();
        for served in self.workspace.projects.values().flatten() {
            let mut translator = Translator::new(&served.files, &self.workspace.documents, self.client);
            let mut symbols =
                translator.flat_symbols(served.analysis.program().search(query), self.client.knows_search_kinds);
            symbols.retain(|symbol| !found.contains(symbol));
            found.extend(symbols);
        }
        WorkspaceSymbolResponse::Flat(found)
    }
}
