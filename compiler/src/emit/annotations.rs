//! Gathers comments, categories and metadata for the package.

use crate::lexer::DocComments;
use crate::model::Model;
use crate::source::{Source, Span};
use crate::syntax::{self, Declaration, Metadata, Modifiers};
use crate::unit::Unit;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use usc_format::package::*;

/// In a comment, the rest of its line lists earlier names. Any dialect and any declaration can have it.
const FORMERLY_TAG: &str = "@formerly";

pub fn annotations(model: &Model, sources: &[Arc<Source>]) -> Vec<ClassAnnotations> {
    let of_class = |class| {
        let info = &model[class];
        let unit = model.source(class).filter(|_| !info.is_imported())?.unit();
        let mut gatherer = Gatherer { unit, sources, comments: FxHashMap::default(), entries: Vec::new() };
        gatherer.class(&info.name.text);
        let entries = Some(gatherer.entries).filter(|entries| !entries.is_empty())?;
        Some(ClassAnnotations { package: info.package.clone(), class: info.name.to_string(), entries })
    };
    Vec::from_iter(model.class_ids()).into_par_iter().filter_map(of_class).collect()
}

struct Gatherer<'a> {
    unit: &'a Unit,
    sources: &'a [Arc<Source>],
    /// Those of the class's file, and of the files that it includes.
    comments: FxHashMap<usize, DocComments<'a>>,
    entries: Vec<Annotation>,
}

/// What some members are declared in.
#[derive(Clone, Copy)]
struct Scope<'a> {
    name: &'a str,
    is_class: bool,
}

impl<'a> Gatherer<'a> {
    fn class(&mut self, name: &'a str) {
        let unit = self.unit;
        if let Some(header) = &unit.tree.header {
            let mut entry = self.start(Subject::Class, String::new(), header.name.span);
            for modifier in &header.modifiers {
                let word = unit.spelling(modifier.word.span).to_ascii_lowercase();
                let spans =
                    modifier.arguments.iter().map(|path| path.span()).chain(modifier.raw_arguments.iter().copied());
                let arguments = Vec::from_iter(spans.map(|span| unit.spelling(span)));
                if !arguments.is_empty() {
                    entry.metadata.push(Metadatum { key: word.clone(), value: arguments.join(",") });
                }
                entry.modifiers.push(word);
            }
            self.add(entry);
        }
        let class = Scope { name, is_class: true };
        let mut waiting = vec![(class, Declaration::among(&unit.tree.members))];
        while let Some((scope, members)) = waiting.pop() {
            for member in members {
                self.member(scope, member);
                if let Declaration::Struct(..) | Declaration::State(_) = member {
                    waiting
                        .push((Scope { name: unit.spelling(member.name().span), is_class: false }, member.children()));
                }
            }
        }
    }

    fn member(&mut self, scope: Scope, declaration: Declaration) {
        let unit = self.unit;
        let span = declaration.name().span;
        let name = unit.spelling(span);
        let path = if scope.is_class { name.to_owned() } else { format!("{}.{name}", scope.name) };
        let entry = match declaration {
            Declaration::Variable(line, declarator) => self.variable(scope, path, line, declarator),
            // A type belongs to its class, wherever it is written.
            Declaration::Struct(declared, _) => Annotation {
                modifiers: self.words(&declared.modifiers),
                ..self.start(Subject::Struct, name.to_owned(), span)
            },
            Declaration::Enum(declared, _) => {
                for value in &declared.values {
                    let path = format!("{name}.{}", unit.spelling(value.name.span));
                    let mut entry = self.start(Subject::EnumValue, path, value.name.span);
                    entry.metadata.extend(value.metadata.iter().map(|it| self.metadatum(it)));
                    self.add(entry);
                }
                self.start(Subject::Enum, name.to_owned(), span)
            }
            Declaration::Function(function) if !function.is_operator() => {
                let mut modifiers = self.words(&function.modifiers);
                modifiers.retain(|word| {
                    word != "function" && FunctionFlags::from_name(&word.to_ascii_uppercase()).is_none()
                });
                Annotation { modifiers, ..self.start(Subject::Function, path, function.span) }
            }
            Declaration::State(state) => Annotation {
                modifiers: self.words(&state.modifiers),
                categories: Vec::from_iter(state.is_editable.then(|| scope.name.to_owned())),
                ..self.start(Subject::State, path, span)
            },
            Declaration::Function(_) | Declaration::EnumValue(_) | Declaration::Const(_) => return,
        };
        self.add(entry);
    }

    fn variable(
        &mut self,
        scope: Scope,
        path: String,
        line: &syntax::Variables,
        declarator: &syntax::Declarator,
    ) -> Annotation {
        let mut entry = self.start_with(Subject::Field, path, declarator.name.span, line.categories.is_some());
        entry.modifiers = self.words(&line.modifiers);
        entry.categories = match line.categories.as_deref() {
            None => Vec::new(),
            Some([]) => vec![scope.name.to_owned()],
            Some(named) => named.iter().map(|&span| self.unit.spelling(span).to_owned()).collect(),
        };
        if let Some(annotations) = &declarator.annotations {
            entry.metadata.extend(annotations.metadata.iter().map(|it| self.metadatum(it)));
            if let Some(description) = annotations.description.filter(|_| entry.doc.is_empty()) {
                entry.doc = self.unit.spelling(description).replace("\\\"", "\"");
            }
        }
        entry
    }

    /// With what the comment on this text says.
    fn start(&mut self, subject: Subject, path: String, span: Span) -> Annotation {
        self.start_with(subject, path, span, false)
    }

    /// A plain comment is the author's own and stays out of the package, unless it is about what an editor shows.
    fn start_with(&mut self, subject: Subject, path: String, span: Span, is_shown: bool) -> Annotation {
        let place = self.unit.text.place(span);
        let read = || DocComments::new(&self.sources[place.file], self.unit.dialect);
        let comments = self.comments.entry(place.file).or_insert_with(read);
        let (comment, is_marked) = comments.marked_about(place.span.start).unwrap_or_default();
        let mut metadata = Vec::new();
        let mut lines = Vec::new();
        for line in comment.lines() {
            let Some(at) = line.to_ascii_lowercase().find(FORMERLY_TAG) else {
                lines.push(line);
                continue;
            };
            let names =
                line[at + FORMERLY_TAG.len()..].split([',', ':', ' ', '\t']).map(|name| name.trim_end_matches('.'));
            let value = Vec::from_iter(names.filter(|name| !name.is_empty())).join(",");
            metadata.push(Metadatum { key: FORMERLY.to_owned(), value });
            lines.extend((at > 0).then(|| line[..at].trim_end()));
        }
        let doc = if is_marked || is_shown { lines.join("\n").trim().to_owned() } else { String::new() };
        Annotation { subject, path, doc, modifiers: Vec::new(), categories: Vec::new(), metadata }
    }

    fn words(&self, modifiers: &Modifiers) -> Vec<String> {
        modifiers.words().map(|word| self.unit.spelling(word.span).to_ascii_lowercase()).collect()
    }

    fn metadatum(&self, metadata: &Metadata) -> Metadatum {
        let value = metadata.value.map_or("", |span| self.unit.spelling(span));
        let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Metadatum { key: self.unit.spelling(metadata.key).to_owned(), value: unquoted.unwrap_or(value).to_owned() }
    }

    fn add(&mut self, entry: Annotation) {
        if !(entry.doc.is_empty()
            && entry.modifiers.is_empty()
            && entry.categories.is_empty()
            && entry.metadata.is_empty())
        {
            self.entries.push(entry);
        }
    }
}
