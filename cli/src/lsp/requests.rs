//! Answers the editor's requests.

use super::client::Client;
use super::documents::Documents;
use super::paths::{Key, path_of, uri_of};
use super::project::Served;
use super::translation::{Translator, completions};
use super::workspace::Workspace;
use lsp_server::{ErrorCode, Request as RawRequest};
use lsp_types::request::*;
use lsp_types::*;
use serde_json::Value;
use std::path::Path;
use usc_compiler::editor::{self, Cursor, Program};

pub type Refusal = (ErrorCode, String);

pub fn answer(request: RawRequest, workspace: &mut Workspace<'_>, client: &Client) -> Result<Value, Refusal> {
    fn with<R: Request>(
        parameters: Value,
        handler: impl FnOnce(R::Params) -> Result<R::Result, String>,
    ) -> Result<Value, Refusal> {
        let parameters = serde_json::from_value(parameters).map_err(|it| (ErrorCode::InvalidParams, it.to_string()))?;
        let result = handler(parameters).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
        serde_json::to_value(result).map_err(|cause| (ErrorCode::InternalError, cause.to_string()))
    }
    let mut handler = Handler { workspace, client };
    let raw = request.params;
    match request.method.as_str() {
        GotoDefinition::METHOD => with::<GotoDefinition>(raw, |it| {
            Ok(handler.at(&it.text_document_position_params, |program, cursor, translator| {
                translator.location(&program.definition(cursor)?).map(GotoDefinitionResponse::Scalar)
            }))
        }),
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
            Ok(handler
                .at(&it.text_document_position, |program, cursor, _| program.completions(cursor).map(completions)))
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
        other => Err((ErrorCode::MethodNotFound, format!("usc does not answer `{other}`"))),
    }
}

struct Handler<'h, 'a> {
    workspace: &'h mut Workspace<'a>,
    client: &'h Client,
}

impl Handler<'_, '_> {
    /// The project that answers for a file, and the compiler's path for the file.
    fn find(&mut self, file: &TextDocumentIdentifier) -> Option<(&mut Served, String, &Documents)> {
        let (Workspace { documents, projects, .. }, key) = (&mut *self.workspace, Key::of(&path_of(&file.uri)?));
        let own = documents.get(&key).and_then(|document| document.project.as_ref());
        projects.iter_mut().filter(|(root, _)| own.is_none_or(|own| own == *root)).find_map(|(_, project)| {
            let served = project.as_mut().ok()?;
            let path = served.path_of(&key)?.to_owned();
            Some((served, path, &*documents))
        })
    }

    fn at<T>(
        &mut self,
        place: &TextDocumentPositionParams,
        ask: impl FnOnce(&Program, Cursor<'_>, &mut Translator<'_>) -> Option<T>,
    ) -> Option<T> {
        let (encoding, (served, path, documents)) = (self.client.encoding, self.find(&place.text_document)?);
        let program = served.analysis.program();
        let cursor = Cursor { path: &path, offset: encoding.offset(program.text(&path)?, place.position) };
        ask(program, cursor, &mut Translator::new(&served.files, documents, encoding))
    }

    fn outline(&mut self, file: &TextDocumentIdentifier) -> Option<DocumentSymbolResponse> {
        let (client, (served, path, documents)) = (self.client, self.find(file)?);
        let symbols = served.analysis.program().outline(&path);
        let mut translator = Translator::new(&served.files, documents, client.encoding);
        Some(if client.nests_symbols {
            Vec::from_iter(symbols.into_iter().map(|symbol| translator.nested_symbol(symbol))).into()
        } else {
            translator.flat_symbols(symbols).into()
        })
    }

    fn search(&mut self, query: &str) -> WorkspaceSymbolResponse {
        self.workspace.load_folders();
        let mut found = Vec::new();
        for served in self.workspace.projects.values().flatten() {
            let mut translator = Translator::new(&served.files, &self.workspace.documents, self.client.encoding);
            let mut symbols = translator.flat_symbols(served.analysis.program().search(query));
            symbols.retain(|symbol| !found.contains(symbol));
            found.extend(symbols);
        }
        WorkspaceSymbolResponse::Flat(found)
    }

    fn fixes(&mut self, request: &CodeActionParams) -> Option<CodeActionResponse> {
        let (encoding, (served, path, documents)) = (self.client.encoding, self.find(&request.text_document)?);
        let found = served.analysis.diagnostics(&[path]);
        let mut translator = Translator::new(&served.files, documents, encoding);
        let fix = |diagnostic: &usc_compiler::Diagnostic| {
            let ((word, meant), shown) = (diagnostic.correction()?, translator.diagnostic(diagnostic)?);
            let edits = vec![TextEdit::new(translator.range(&word), meant.to_owned())];
            let is_asked_for = shown.range.start <= request.range.end && request.range.start <= shown.range.end;
            is_asked_for.then(|| CodeAction {
                title: format!("Change to `{meant}`"),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![shown]),
                edit: Some(WorkspaceEdit::new([(request.text_document.uri.clone(), edits)].into())),
                is_preferred: Some(true),
                ..Default::default()
            })
        };
        Some(found.iter().filter_map(fix).map(CodeActionOrCommand::CodeAction).collect())
    }

    fn rename(&mut self, request: &RenameParams) -> Option<Result<WorkspaceEdit, String>> {
        let client = self.client;
        let place = &request.text_document_position;
        let name = &request.new_name;
        let (served, path, documents) = self.find(&place.text_document)?;
        let offset = client.encoding.offset(served.analysis.program().text(&path)?, place.position);
        let renaming = match editor::rename(&mut served.analysis, Cursor { path: &path, offset }, name) {
            Ok(renaming) => renaming,
            Err(reason) => return Some(Err(reason)),
        };
        let mut translator = Translator::new(&served.files, documents, client.encoding);
        let mut changes = Vec::new();
        let mut moved = None;
        for names in renaming.names.chunk_by(|one, other| one.path() == other.path()) {
            let uri = translator.uri(&names[0])?;
            if client.renames_files && renaming.class_file.as_deref() == Some(names[0].path()) {
                let new_uri = uri_of(&path_of(&uri)?.with_file_name(Path::new(name).with_extension("uc")))?;
                moved = Some(RenameFile { old_uri: uri.clone(), new_uri, options: None, annotation_id: None });
            }
            changes
                .push((uri, Vec::from_iter(names.iter().map(|it| TextEdit::new(translator.range(it), name.clone())))));
        }
        let Some(moved) = moved else { return Some(Ok(WorkspaceEdit::new(changes.into_iter().collect()))) };
        let edits = changes.into_iter().map(|(uri, edits)| {
            let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: None };
            DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(OneOf::Left).collect(),
            })
        });
        let all = edits.chain([DocumentChangeOperation::Op(ResourceOp::Rename(moved))]).collect();
        Some(Ok(WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(all)), ..Default::default() }))
    }
}
