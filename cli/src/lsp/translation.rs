//! Turns the compiler's answers into the protocol's.

use super::client::Client;
use super::documents::Documents;
use super::files::Files;
use super::paths::uri_of;
use lsp_types::*;
use std::collections::HashMap;
use std::path::Path;
use usc_compiler::editor::{self, Kind, LineIndex};
use usc_compiler::{Code, Location as Place, Severity};

pub struct Translator<'a> {
    files: &'a Files,
    documents: &'a Documents,
    client: &'a Client,
    /// By the paths that the compiler shows.
    lines: HashMap<String, LineIndex>,
}

impl<'a> Translator<'a> {
    pub fn new(files: &'a Files, documents: &'a Documents, client: &'a Client) -> Translator<'a> {
        Translator { files, documents, client, lines: HashMap::new() }
    }

    /// That of an open file is the one that the editor gave.
    pub fn uri(&self, place: &Place) -> Option<Url> {
        match self.files.key(place.path()).map(|key| self.documents.get(key)) {
            Some(Some(document)) => Some(document.uri.clone()),
            Some(None) => uri_of(Path::new(place.path())),
            None => uri_of(&self.files.write_out(place.path(), place.in_text().0)?),
        }
    }

    /// A cell of a sheet gets the line with the number of its row.
    pub fn range(&mut self, place: &Place) -> Range {
        if let Some((row, _)) = place.cell().map(|_| place.start()) {
            return Range::new(Position::new(row - 1, 0), Position::new(row, 0));
        }
        let (text, bytes) = place.in_text();
        let lines = self.lines.entry(place.path().to_owned()).or_insert_with(|| LineIndex::new(text));
        let [start, end] = [bytes.start, bytes.end].map(|offset| self.client.encoding.position(text, lines, offset));
        Range::new(start, end)
    }

    pub fn location(&mut self, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(place)?, self.range(place)))
    }

    pub fn diagnostic(&mut self, diagnostic: &usc_compiler::Diagnostic) -> Option<Diagnostic> {
        let range = self.range(diagnostic.location()?);
        let cell = diagnostic.location()?.cell().map(|cell| format!("in {cell}, ")).unwrap_or_default();
        let mut message = diagnostic.help().iter().fold(cell + diagnostic.message(), |text, help| text + "\n" + help);
        let mut notes = Vec::new();
        for (place, note) in diagnostic.notes() {
            if self.client.shows_notes {
                let related = |location| DiagnosticRelatedInformation { location, message: note.to_owned() };
                notes.extend(self.location(place).map(related));
            } else {
                message += &format!("\n{}:{}: {note}", place.path(), place.start().0);
            }
        }
        let is_error = diagnostic.severity() == Severity::Error;
        let is_idle = matches!(diagnostic.code(), Code::UnusedLocal | Code::UnreachableCode);
        Some(Diagnostic {
            range,
            severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(diagnostic.code().to_string())),
            source: Some("usc".to_owned()),
            message,
            related_information: Some(notes).filter(|notes| !notes.is_empty()),
            tags: (is_idle && self.client.fades_idle_code).then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..Default::default()
        })
    }

    pub fn hover(&mut self, hover: editor::Hover) -> Hover {
        let paragraphs = |code: String, notes: Vec<String>| notes.iter().fold(code, |text, note| text + "\n\n" + note);
        let contents = HoverContents::Markup(if self.client.reads_markdown {
            // Markdown would take `array<int>` for HTML, and join a comment's lines.
            let notes = hover.notes.iter().map(|note| note.replace('<', "\\<").replace('\n', "  \n")).collect();
            let value = paragraphs(format!("```unrealscript\n{}\n```", hover.code), notes);
            MarkupContent { kind: MarkupKind::Markdown, value }
        } else {
            MarkupContent { kind: MarkupKind::PlainText, value: paragraphs(hover.code, hover.notes) }
        });
        Hover { contents, range: Some(self.range(&hover.location)) }
    }

    pub fn signature(&self, signature: editor::Signature) -> SignatureHelp {
        let editor::Signature { text, parameters, argument, comment } = signature;
        let parameters = parameters.into_iter().map(|bytes| {
            let label = if self.client.takes_offsets {
                ParameterLabel::LabelOffsets(
                    [bytes.start, bytes.end].map(|end| self.client.encoding.width(&text[..end])),
                )
            } else {
                ParameterLabel::Simple(text[bytes].to_owned())
            };
            ParameterInformation { label, documentation: None }
        });
        let parameters = Some(parameters.collect());
        let documentation = comment.map(Documentation::String);
        let signatures = vec![SignatureInformation { label: text, documentation, parameters, active_parameter: None }];
        SignatureHelp { signatures, active_signature: Some(0), active_parameter: Some(argument as u32) }
    }

    #[expect(deprecated, reason = "the field must still be given")]
    pub fn nested_symbol(&mut self, symbol: editor::Symbol) -> DocumentSymbol {
        DocumentSymbol {
            name: symbol.name,
            detail: None,
            kind: kinds(symbol.kind, self.client.knows_outline_kinds).0,
            tags: None,
            deprecated: None,
            range: self.range(&symbol.location),
            selection_range: self.range(&symbol.name_location),
            children: Some(symbol.children.into_iter().map(|child| self.nested_symbol(child)).collect()),
        }
    }

    /// The symbols, each before its children.
    #[expect(deprecated, reason = "the field must still be given")]
    pub fn flat_symbols(&mut self, symbols: Vec<editor::Symbol>, knows_all_kinds: bool) -> Vec<SymbolInformation> {
        let mut flat = Vec::new();
        for editor::Symbol { name, kind, container, name_location, children, .. } in symbols {
            let Some(location) = self.location(&name_location) else { continue };
            let kind = kinds(kind, knows_all_kinds).0;
            let container_name = Some(container);
            flat.push(SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name });
            flat.extend(self.flat_symbols(children, knows_all_kinds));
        }
        flat
    }

    pub fn call_item(&mut self, symbol: editor::Symbol) -> Option<CallHierarchyItem> {
        Some(CallHierarchyItem {
            name: symbol.name,
            kind: kinds(symbol.kind, self.client.knows_outline_kinds).0,
            tags: None,
            detail: Some(symbol.container),
            uri: self.uri(&symbol.location)?,
            range: self.range(&symbol.location),
            selection_range: self.range(&symbol.name_location),
            data: None,
        })
    }

    pub fn completions(&self, completions: editor::Completions) -> CompletionResponse {
        let items = completions.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
            label: item.name,
            kind: Some(kinds(item.kind, self.client.knows_completion_kinds).1),
            detail: Some(item.detail).filter(|detail| !detail.is_empty()),
            sort_text: Some(format!("{rank:03}")),
            ..Default::default()
        });
        CompletionList { is_incomplete: completions.is_cut_short, items: items.collect() }.into()
    }
}

/// An editor that lists no kinds knows only those of the protocol's first version.
fn kinds(kind: Kind, knows_all: bool) -> (SymbolKind, CompletionItemKind) {
    match kind {
        Kind::Struct if !knows_all => (SymbolKind::CLASS, CompletionItemKind::CLASS),
        Kind::EnumValue | Kind::Const if !knows_all => (SymbolKind::CONSTANT, CompletionItemKind::VALUE),
        Kind::Event | Kind::Operator if !knows_all => (SymbolKind::METHOD, CompletionItemKind::METHOD),
        Kind::Label | Kind::Subobject if !knows_all => (SymbolKind::VARIABLE, CompletionItemKind::REFERENCE),
        Kind::Class => (SymbolKind::CLASS, CompletionItemKind::CLASS),
        Kind::Interface => (SymbolKind::INTERFACE, CompletionItemKind::INTERFACE),
        Kind::Struct => (SymbolKind::STRUCT, CompletionItemKind::STRUCT),
        Kind::Enum => (SymbolKind::ENUM, CompletionItemKind::ENUM),
        Kind::EnumValue => (SymbolKind::ENUM_MEMBER, CompletionItemKind::ENUM_MEMBER),
        Kind::Field => (SymbolKind::FIELD, CompletionItemKind::FIELD),
        Kind::Const => (SymbolKind::CONSTANT, CompletionItemKind::CONSTANT),
        Kind::Function => (SymbolKind::METHOD, CompletionItemKind::METHOD),
        Kind::Event => (SymbolKind::EVENT, CompletionItemKind::EVENT),
        Kind::Operator => (SymbolKind::OPERATOR, CompletionItemKind::OPERATOR),
        Kind::State => (SymbolKind::NAMESPACE, CompletionItemKind::MODULE),
        Kind::Local => (SymbolKind::VARIABLE, CompletionItemKind::VARIABLE),
        Kind::Label | Kind::Subobject => (SymbolKind::OBJECT, CompletionItemKind::REFERENCE),
        Kind::Macro => (SymbolKind::FUNCTION, CompletionItemKind::FUNCTION),
        Kind::File => (SymbolKind::FILE, CompletionItemKind::FILE),
        Kind::Keyword => (SymbolKind::KEY, CompletionItemKind::KEYWORD),
    }
}
