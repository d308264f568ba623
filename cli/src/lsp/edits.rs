//! The requests whose answers change files: quick fixes, renaming and formatting.

use super::client::APPLY_EDIT;
use super::connection::notify;
use super::paths::{Key, path_of, uri_of};
use super::requests::Handler;
use super::translation::Translator;
use lsp_types::notification::{Notification, ShowMessage};
use lsp_types::*;
use std::path::Path;
use usc_compiler::editor::{self, Cursor, LineIndex};

impl Handler<'_, '_> {
    pub fn fixes(&mut self, request: &CodeActionParams) -> Option<CodeActionResponse> {
        let client = self.client;
        let has_fixes = |kind: &CodeActionKind| [CodeActionKind::QUICKFIX, CodeActionKind::EMPTY].contains(kind);
        let is_wanted = request.context.only.as_ref().is_none_or(|kinds| kinds.iter().any(has_fixes));
        if !is_wanted || !client.takes_actions && !client.applies_edits {
            return Some(Vec::new());
        }
        let (served, path, documents) = self.find(&request.text_document)?;
        let found = served.analysis.diagnostics(&[path]);
        let mut translator = Translator::new(&served.files, documents, client);
        let fix = |diagnostic: &usc_compiler::Diagnostic| {
            let ((word, meant), shown) = (diagnostic.correction()?, translator.diagnostic(diagnostic)?);
            if shown.range.start > request.range.end || request.range.start > shown.range.end {
                return None;
            }
            let title = format!("Change to `{meant}`");
            let edits = vec![TextEdit::new(translator.range(&word), meant.to_owned())];
            let edit = WorkspaceEdit::new([(request.text_document.uri.clone(), edits)].into());
            if !client.takes_actions {
                let arguments = vec![serde_json::to_value(edit).ok()?];
                return Some(Command::new(title, APPLY_EDIT.to_owned(), Some(arguments)).into());
            }
            Some(CodeActionOrCommand::CodeAction(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![shown]),
                edit: Some(edit),
                is_preferred: client.prefers_actions.then_some(true),
                ..Default::default()
            }))
        };
        Some(found.iter().filter_map(fix).collect())
    }

    /// The style is the project's and not the editor's, so that `usc fmt --check` agrees. A range stands for its whole lines.
    pub fn format(&mut self, file: &TextDocumentIdentifier, range: Option<Range>) -> Option<Vec<TextEdit>> {
        let encoding = self.client.encoding;
        let (served, path, documents) = self.find(file)?;
        let document = documents.get(&Key::of(&path_of(&file.uri)?))?;
        let edits = match served.analysis.program().format(&path, &document.text, served.style) {
            Ok(edits) => edits,
            Err(reason) => {
                let message = format!("{} is not formatted, since {reason}.", document.path.file_name()?.display());
                notify(ShowMessage::METHOD, &ShowMessageParams { typ: MessageType::INFO, message });
                return None;
            }
        };
        let lines = LineIndex::new(&document.text);
        let position = |offset| encoding.position(&document.text, &lines, offset);
        let edits = edits
            .into_iter()
            .map(|it| TextEdit::new(Range::new(position(it.range.start), position(it.range.end)), it.text));
        // A selection of whole lines ends at the start of the next.
        let is_before =
            |start: Position, end: Position| start.line < end.line || start.line == end.line && end.character > 0;
        let is_selected = |edit: &TextEdit, range: Range| {
            edit.range.start.line >= range.start.line
                && (edit.range.start.line == range.start.line || is_before(edit.range.start, range.end))
        };
        Some(edits.filter(|edit| range.is_none_or(|range| is_selected(edit, range))).collect())
    }

    pub fn rename(&mut self, request: &RenameParams) -> Option<Result<WorkspaceEdit, String>> {
        let client = self.client;
        let place = &request.text_document_position;
        let name = &request.new_name;
        let (served, path, documents) = self.find(&place.text_document)?;
        let offset = client.encoding.offset(served.analysis.program().text(&path)?, place.position);
        let renaming = match editor::rename(&mut served.analysis, Cursor { path: &path, offset }, name) {
            Ok(renaming) => renaming,
            Err(reason) => return Some(Err(reason)),
        };
        let mut translator = Translator::new(&served.files, documents, client);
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
