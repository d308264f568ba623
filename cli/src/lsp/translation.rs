//! Turns the compiler's answers into the protocol's.

use super::documents::Documents;
use super::files::Files;
use super::paths::uri_of;
use super::positions::Encoding;
use lsp_types::*;
use std::collections::HashMap;
use std::path::Path;
use usc_compiler::editor::{self, Kind, LineIndex};
use usc_compiler::{Code, Location as Place, Severity};

pub struct Translator<'a> {
    files: &'a Files,
    documents: &'a Documents,
    encoding: Encoding,
    /// By the paths that the compiler shows.
    lines: HashMap<String, LineIndex>,
}

impl<'a> Translator<'a> {
    pub fn new(files: &'a Files, documents: &'a Documents, encoding: Encoding) -> Translator<'a> {
        Translator { files, documents, encoding, lines: HashMap::new() }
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
        Range::new(self.encoding.position(text, lines, bytes.start), self.encoding.position(text, lines, bytes.end))
    }

    pub fn location(&mut self, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(place)?, self.range(place)))
    }

    pub fn diagnostic(&mut self, diagnostic: &usc_compiler::Diagnostic) -> Option<Diagnostic> {
        let range = self.range(diagnostic.location()?);
        let cell = diagnostic.location()?.cell().map(|cell| format!("in {cell}, ")).unwrap_or_default();
        let notes = diagnostic.notes().filter_map(|(place, note)| {
            Some(DiagnosticRelatedInformation { location: self.location(place)?, message: note.to_owned() })
        });
        let is_error = diagnostic.severity() == Severity::Error;
        let is_idle = matches!(diagnostic.code(), Code::UnusedLocal | Code::UnreachableCode);
        Some(Diagnostic {
            range,
            severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(diagnostic.code().to_string())),
            source: Some("usc".to_owned()),
            message: diagnostic.help().iter().fold(cell + diagnostic.message(), |text, help| text + "\n" + help),
            related_information: Some(Vec::from_iter(notes)).filter(|notes| !notes.is_empty()),
            tags: is_idle.then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..Default::default()
        })
    }

    pub fn hover(&mut self, hover: editor::Hover) -> Hover {
        // Markdown would take `array<int>` for HTML, and join a comment's lines.
        let notes = hover.notes.iter().map(|note| note.replace('<', "\\<").replace('\n', "  \n"));
        let value = notes.fold(format!("```unrealscript\n{}\n```", hover.code), |text, note| text + "\n\n" + &note);
        let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
        Hover { contents, range: Some(self.range(&hover.location)) }
    }

    pub fn signature(&self, signature: editor::Signature) -> SignatureHelp {
        let editor::Signature { text, parameters, argument, comment } = signature;
        let parameters = parameters.into_iter().map(|bytes| {
            let offsets = [bytes.start, bytes.end].map(|end| self.encoding.width(&text[..end]));
            ParameterInformation { label: ParameterLabel::LabelOffsets(offsets), documentation: None }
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
            kind: kinds(symbol.kind).0,
            tags: None,
            deprecated: None,
            range: self.range(&symbol.location),
            selection_range: self.range(&symbol.name_location),
            children: Some(symbol.children.into_iter().map(|child| self.nested_symbol(child)).collect()),
        }
    }

    /// The symbols, each before its children.
    #[expect(deprecated, reason = "the field must still be given")]
    pub fn flat_symbols(&mut self, symbols: Vec<editor::Symbol>) -> Vec<SymbolInformation> {
        let mut flat = Vec::new();
        for editor::Symbol { name, kind, container, name_location, children, .. } in symbols {
            let Some(location) = self.location(&name_location) else { continue };
            let kind = kinds(kind).0;
            let container_name = Some(container);
            flat.push(SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name });
            flat.extend(self.flat_symbols(children));
        }
        flat
    }
}

pub fn completions(completions: editor::Completions) -> CompletionResponse {
    let items = completions.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
        label: item.name,
        kind: Some(kinds(item.kind).1),
        detail: Some(item.detail).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{rank:03}")),
        ..Default::default()
    });
    CompletionList { is_incomplete: completions.is_cut_short, items: items.collect() }.into()
}

fn kinds(kind: Kind) -> (SymbolKind, CompletionItemKind) {
    match kind {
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
