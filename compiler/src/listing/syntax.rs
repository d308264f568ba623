//! Syntax trees, as a line for each declaration. What belongs to one is indented below it.

use super::list_problems;
use crate::lexer::DocComments;
use crate::pipeline::Options;
use crate::source::{Source, Span};
use crate::syntax::*;
use crate::unit::{Reader, Unit};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The syntax tree of one class.
pub fn syntax(source: Source, options: &Options) -> String {
    let sources = [Arc::new(source)];
    let (units, symbols, _) = Reader::new(&sources, options, &mut Vec::new()).parse_all();
    let unit = &units[0];
    let comments = DocComments::new(&unit.source, unit.dialect);
    let words = symbols.all().map(|(symbol, word)| (symbol, word.to_owned())).collect();
    let mut listing = Listing { unit, comments, words, depth: 0, text: String::new() };
    listing.file(&unit.tree);
    listing.text + &list_problems(&unit.source, &unit.problems)
}

pub struct Listing<'u> {
    pub unit: &'u Unit,
    comments: DocComments<'u>,
    /// A broken part holds only symbols, which have no spelling of their own.
    words: FxHashMap<Symbol, String>,
    depth: usize,
    text: String,
}

impl<'u> Listing<'u> {
    /// Empty parts are left out.
    pub fn line(&mut self, parts: &[&str]) {
        let parts = Vec::from_iter(parts.iter().copied().filter(|part| !part.is_empty()));
        self.text += &format!("{}{}\n", "  ".repeat(self.depth), parts.join(" "));
    }

    pub fn indented(&mut self, list: impl FnOnce(&mut Self)) {
        self.depth += 1;
        list(self);
        self.depth -= 1;
    }

    pub fn name(&self, name: Ident) -> &'u str {
        self.unit.spelling(name.span)
    }

    /// Text that the tree holds only as a span.
    pub fn quoted(&self, span: Span) -> String {
        format!("‹{}›", self.unit.spelling(span).replace('\n', "\\n"))
    }

    pub fn path(&self, path: &Path) -> String {
        join(path.qualifiers.iter().chain([&path.name]).map(|&part| self.name(part).to_owned()), ".")
    }

    pub fn broken(&mut self, words: &[Symbol]) {
        self.line(&["broken", &join(words.iter().map(|word| self.words[word].clone()), " ")]);
    }

    fn names(&self, names: &[Ident]) -> String {
        join(names.iter().map(|&name| self.name(name).to_owned()), ", ")
    }

    fn labelled(&self, label: &str, span: Option<Span>) -> String {
        span.map(|span| format!("{label}{}", self.quoted(span))).unwrap_or_default()
    }

    fn doc(&self, span: Span) -> String {
        let comment = self.comments.about(self.unit.text.place(span).span.start);
        comment.map(|text| format!("doc{text:?}")).unwrap_or_default()
    }

    fn file(&mut self, file: &File) {
        if let Some(header) = &file.header {
            self.header(header);
        }
        self.members(&file.members);
        for directive in &file.directives {
            self.line(&["directive", &self.quoted(directive.word), &self.quoted(directive.arguments)]);
        }
        for block in &file.cpp_blocks {
            self.line(&["c++", &self.quoted(block.keyword), &self.quoted(block.text)]);
        }
    }

    fn header(&mut self, header: &Header) {
        let parent = header.parent.as_ref().map(|(word, class)| format!("{} {}", self.name(*word), self.path(class)));
        let doc = self.doc(header.name.span);
        self.line(&[self.name(header.keyword), self.name(header.name), &parent.unwrap_or_default(), &doc]);
        self.indented(|this| {
            for modifier in &header.modifiers {
                let paths = modifier.arguments.iter().map(|path| this.path(path));
                let texts = modifier.raw_arguments.iter().map(|&span| this.quoted(span));
                this.line(&[this.name(modifier.word), &join(paths.chain(texts), ", ")]);
            }
        });
    }

    fn members(&mut self, members: &[Member]) {
        for member in members {
            match member {
                Member::Variables(variables) => self.variables("var", variables),
                Member::Type(ty) => self.declared_type(ty),
                Member::Const(constant) => self.constant(constant),
                Member::Function(function) => self.function(function),
                Member::State(state) => self.state(state),
                Member::Replication(rules) => self.replication(rules),
                Member::Defaults(defaults) => self.defaults(defaults),
                Member::Broken(words) => self.broken(words),
            }
        }
    }

    fn modifiers(&self, modifiers: &Modifiers) -> String {
        let show = |modifier: &Modifier| {
            let argument = match modifier.argument {
                None => String::new(),
                Some(ModifierArgument::Number(number)) => format!("({number})"),
                Some(ModifierArgument::SettingsFile(file)) => format!("(file{})", self.quoted(file)),
                Some(ModifierArgument::Cpp(text)) => format!("(c++{})", self.quoted(text)),
            };
            format!("{}{argument}", self.name(modifier.word))
        };
        if modifiers.0.is_empty() { String::new() } else { format!("[{}]", join(modifiers.0.iter().map(show), " ")) }
    }

    fn ty(&self, ty: &TypeExpr) -> String {
        let kind = match &ty.kind {
            TypeKind::Named(path) => self.path(path),
            TypeKind::Class(None) => "class".to_owned(),
            TypeKind::Class(Some(limit)) => format!("class<{}>", self.path(limit)),
            TypeKind::Array(element, modifiers) => format!("array<{}{}>", self.modifiers(modifiers), self.ty(element)),
            TypeKind::Delegate(path) => format!("delegate<{}>", self.path(path)),
            TypeKind::Keyed(parts) => format!("map<{}, {}>", self.ty(&parts[0]), self.ty(&parts[1])),
            TypeKind::Map(arguments) => format!("map{}", self.quoted(*arguments)),
            TypeKind::Enum(declared) => self.name(declared.name).to_owned(),
            TypeKind::Struct(declared) => self.name(declared.name).to_owned(),
        };
        kind + &self.labelled(" capacity", Some(ty.capacity).filter(|span| !span.range().is_empty()))
    }

    /// The enum or struct that a type declares in place, if any.
    fn declared_type(&mut self, ty: &TypeExpr) {
        match &ty.kind {
            TypeKind::Array(element, _) => self.declared_type(element),
            TypeKind::Enum(declared) => {
                self.line(&["enum", self.name(declared.name), &self.doc(declared.name.span)]);
                self.indented(|this| {
                    for value in &declared.values {
                        this.line(&[
                            this.name(value.name),
                            &this.metadata(&value.metadata),
                            &this.assigned(value.number.as_ref()),
                            &this.doc(value.name.span),
                        ]);
                    }
                });
            }
            TypeKind::Struct(declared) => {
                let parent = declared.parent.as_ref().map(|parent| format!("extends {}", self.path(parent)));
                self.line(&[
                    "struct",
                    &self.labelled("c++", declared.cpp_type),
                    &self.modifiers(&declared.modifiers),
                    self.name(declared.name),
                    &parent.unwrap_or_default(),
                    &self.doc(declared.name.span),
                ]);
                self.indented(|this| this.members(&declared.members));
            }
            _ => {}
        }
    }

    pub fn variables(&mut self, keyword: &str, variables: &Variables) {
        let list = |categories: &[Span]| format!("({})", join(categories.iter().map(|&it| self.quoted(it)), ", "));
        self.line(&[
            &format!("{keyword}{}", variables.categories.as_deref().map(list).unwrap_or_default()),
            &self.modifiers(&variables.modifiers),
            &format!("{}:", self.ty(&variables.ty)),
            &join(variables.names.iter().map(|declarator| self.declarator(declarator)), ", "),
        ]);
        self.indented(|this| this.declared_type(&variables.ty));
    }

    fn declarator(&self, declarator: &Declarator) -> String {
        let length = declarator.length.as_ref().map(|length| format!("[{}]", self.expression(length)));
        let mut parts = vec![format!("{}{}", self.name(declarator.name), length.unwrap_or_default())];
        if let Some(annotations) = &declarator.annotations {
            parts.push(self.labelled("c++", annotations.cpp_type));
            parts.push(self.metadata(&annotations.metadata));
            parts.push(self.labelled("description", annotations.description));
        }
        parts.push(self.assigned(declarator.value.as_deref()));
        parts.push(self.doc(declarator.name.span));
        join(parts, " ")
    }

    fn assigned(&self, value: Option<&Expr>) -> String {
        value.map(|value| format!("= {}", self.expression(value))).unwrap_or_default()
    }

    fn metadata(&self, metadata: &[Metadata]) -> String {
        join(metadata.iter().map(|it| format!("@{}{}", self.quoted(it.key), self.labelled("=", it.value))), " ")
    }

    pub fn constant(&mut self, Const { name, value }: &Const) {
        self.line(&["const", self.name(*name), "=", &self.expression(value), &self.doc(name.span)]);
    }

    fn function(&mut self, function: &Function) {
        self.line(&[
            "function",
            &self.modifiers(&function.modifiers),
            self.name(function.name),
            &function.result.as_ref().map(|result| format!("-> {}", self.ty(result))).unwrap_or_default(),
            if function.is_const { "const" } else { "" },
            if function.body.is_none() { "(no body)" } else { "" },
            &self.doc(function.span),
        ]);
        self.indented(|this| {
            for parameter in &function.parameters {
                this.line(&[
                    "parameter",
                    &this.modifiers(&parameter.modifiers),
                    &format!("{}:", this.ty(&parameter.ty)),
                    &this.declarator(&parameter.declarator),
                    &this.assigned(parameter.default.as_deref()),
                ]);
            }
            if let Some(words) = &function.broken_parameters {
                this.line(&["broken parameters", &this.names(words)]);
            }
            this.statements(function.body.as_deref().unwrap_or_default());
        });
    }

    fn state(&mut self, state: &State) {
        self.line(&[
            if state.is_editable { "state()" } else { "state" },
            &self.modifiers(&state.modifiers),
            self.name(state.name),
            &state.parent.map(|parent| format!("extends {}", self.name(parent))).unwrap_or_default(),
            &self.doc(state.name.span),
        ]);
        self.indented(|this| {
            if !state.ignores.is_empty() {
                this.line(&["ignores", &this.names(&state.ignores)]);
            }
            this.members(&state.members);
            this.statements(&state.code);
        });
    }

    fn replication(&mut self, rules: &[Replicated]) {
        self.line(&["replication"]);
        self.indented(|this| {
            for rule in rules {
                let reliability = rule.reliability.map_or("", |word| this.name(word));
                this.line(&[
                    reliability,
                    &format!("if {}:", this.expression(&rule.condition)),
                    &this.names(&rule.names),
                ]);
            }
        });
    }
}

/// Empty parts are left out.
pub fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(separator)
}
