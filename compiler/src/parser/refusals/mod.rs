//! The syntax that an engine's compiler refuses, though usc can parse it.

mod header;
mod marks;

use super::recovery::FUNCTION_WORDS;
use crate::diagnostic::{Code, Problem};
use crate::dialect::Dialect;
use crate::lexer::Token;
use crate::limits::with_stack;
use crate::preprocess::Mapped;
use crate::source::{Span, scan};
use crate::syntax::*;

#[rustfmt::skip]
const CLASS_MODIFIERS: &[&str] = &[
    "abstract", "config", "dependson", "guid", "imports", "intrinsic", "native", "nativereplication", "noexport",
    "nousercreate", "perobjectconfig", "safereplace", "transient", "within",
];
#[rustfmt::skip]
const VARIABLE_MODIFIERS: &[&str] = &[
    "config", "const", "editconst", "export", "globalconfig", "input", "intrinsic", "localized", "native", "private",
    "transient", "travel",
];
#[rustfmt::skip]
const FUNCTION_MODIFIERS: &[&str] = &[
    "event", "exec", "final", "function", "intrinsic", "iterator", "latent", "native", "operator", "postoperator",
    "preoperator", "private", "simulated", "singular", "static", "delegate",
];
const PARAMETER_MODIFIERS: &[&str] = &["coerce", "optional", "out", "private", "skip"];

/// For a file with no syntax error.
pub fn report(text: &Mapped, tokens: &[Token], file: &File, dialect: Dialect, problems: &mut Vec<Problem>) {
    let mut refusals = Refusals { text, tokens, problems };
    if dialect.is_of_an_engine() {
        refusals.closing_angles();
    }
    if dialect.is_measured() {
        refusals.marks(file);
        refusals.class(file);
    }
}

struct Refusals<'a> {
    text: &'a Mapped,
    tokens: &'a [Token],
    problems: &'a mut Vec<Problem>,
}

impl<'a> Refusals<'a> {
    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.problems.push(self.text.problem(Code::EngineRefuses, span, message));
    }

    fn spelling(&self, span: Span) -> &'a str {
        &self.text.text()[span.range()]
    }

    fn class(&mut self, file: &File) {
        if let Some(header) = &file.header {
            if let Some((span, message)) = header::missed(self.text.text(), header) {
                self.refuse(span, message);
            }
            for modifier in &header.modifiers {
                self.modifier(modifier.word, CLASS_MODIFIERS, "class");
                let after = &self.text.text()[modifier.word.span.range().end..];
                if modifier.word.symbol == sym::CONFIG
                    && modifier.arguments.len() != 1
                    && after.trim_start().starts_with('(')
                {
                    self.refuse(modifier.word.span, "in UE1 the parentheses after `config` hold one name");
                }
            }
        }
        for member in &file.members {
            self.member(member);
        }
    }

    fn name(&mut self, name: Ident) {
        if name.symbol == sym::NONE {
            self.refuse(name.span, "in UE1 nothing can be called `None`");
        }
    }

    fn modifier(&mut self, word: Ident, known: &[&str], what: &str) {
        let typed = self.spelling(word.span);
        if !known.iter().any(|known| known.eq_ignore_ascii_case(typed)) {
            self.refuse(word.span, format!("in UE1 a {what} cannot be `{typed}`"));
        }
    }

    fn modifiers(&mut self, modifiers: &Modifiers, known: &[&str], what: &str) {
        for modifier in &modifiers.0 {
            self.modifier(modifier.word, known, what);
            if let Some(ModifierArgument::Cpp(span) | ModifierArgument::SettingsFile(span)) = modifier.argument {
                self.refuse(span, format!("in UE1 `{}` takes nothing in brackets", self.spelling(modifier.word.span)));
            }
        }
    }

    fn member(&mut self, member: &Member) {
        match member {
            Member::Variables(variables) => self.variables(variables, VARIABLE_MODIFIERS, "variable"),
            Member::Type(ty) => self.ty(ty),
            Member::Function(function) => self.function(function),
            Member::State(state) => self.state(state),
            Member::Replication(rules) => {
                for rule in rules.iter().filter(|rule| rule.reliability.is_none()) {
                    self.refuse(rule.condition.span, "in UE1 this `if` needs `reliable` or `unreliable` before it");
                }
            }
            Member::Const(_) | Member::Defaults(_) | Member::Broken(_) => {}
        }
    }

    fn variables(&mut self, variables: &Variables, modifiers: &[&str], what: &str) {
        let categories = variables.categories.as_deref().unwrap_or_default();
        for (index, &category) in categories.iter().enumerate() {
            if index > 0 || !self.spelling(category).bytes().all(scan::is_word_part) {
                self.refuse(category, "in UE1 a variable's category is one word");
            }
        }
        self.modifiers(&variables.modifiers, modifiers, what);
        self.ty(&variables.ty);
        for declarator in &variables.names {
            self.name(declarator.name);
            if declarator.annotations.is_some() {
                self.refuse(declarator.name.span, "in UE1 only a length can follow the name of a variable");
            }
        }
    }

    fn ty(&mut self, ty: &TypeExpr) {
        match &ty.kind {
            TypeKind::Map(_) | TypeKind::Keyed(_) => self.refuse(ty.span, "UE1 has no `map`"),
            TypeKind::Array(element, _) => self.ty(element),
            TypeKind::Enum(declared) => {
                for value in &declared.values {
                    self.name(value.name);
                    if !value.metadata.is_empty() {
                        self.refuse(value.name.span, "in UE1 nothing can follow the value of an enum");
                    }
                }
            }
            TypeKind::Struct(declared) => with_stack(|| self.structure(declared)),
            TypeKind::Named(_) | TypeKind::Class(_) | TypeKind::Delegate(_) => {}
        }
    }

    fn structure(&mut self, declared: &Struct) {
        self.modifiers(&declared.modifiers, &[], "struct");
        if let Some(span) = declared.cpp_type {
            self.refuse(span, "in UE1 a struct has no C++ type");
        }
        for member in &declared.members {
            if let Member::Type(TypeExpr { kind: TypeKind::Enum(inner), .. }) = member {
                self.refuse(inner.name.span, "in UE1 an enum inside a struct must be the type of a `var`");
            }
            self.member(member);
        }
    }

    fn function(&mut self, function: &Function) {
        self.modifiers(&function.modifiers, FUNCTION_MODIFIERS, "function");
        // Only after the keyword does the engine read `private`, as a part of the result's type.
        let mut before_keyword = function.modifiers.words().take_while(|it| !FUNCTION_WORDS.contains(&it.symbol));
        if let Some(word) = before_keyword.find(|word| word.symbol == sym::PRIVATE) {
            self.refuse(word.span, "in UE1 a function cannot be `private`");
        }
        self.name(function.name);
        if function.is_const {
            self.refuse(function.body_span, "in UE1 `const` cannot follow the parameters");
        }
        for parameter in &function.parameters {
            self.modifiers(&parameter.modifiers, PARAMETER_MODIFIERS, "parameter");
            self.ty(&parameter.ty);
            self.name(parameter.declarator.name);
        }
        self.code(function.body.as_deref().unwrap_or_default());
    }

    fn state(&mut self, state: &State) {
        use StatementKind::*;
        let first = state.code.iter().find(|statement| !matches!(statement.kind, Const(_)));
        for member in &state.members {
            if let (Member::Function(function), Some(first)) = (member, first)
                && first.span < function.span
            {
                let what = if matches!(first.kind, Empty) { "a `;` on its own" } else { "the state's code" };
                self.refuse(function.name.span, format!("in UE1 a function cannot come after {what}"));
            }
            self.member(member);
        }
        for ignored in state.ignores.iter().filter(|it| first.is_some_and(|first| first.span < it.span)) {
            if !Dialect::Ue1.is_probe(self.spelling(ignored.span)) {
                self.refuse(ignored.span, "in UE1 only a probe such as `Touch` can be ignored after the state's code");
            }
        }
        let opening = state.code.iter().find(|it| !matches!(it.kind, Const(_) | Empty | Stop | Goto(_)));
        match opening {
            None | Some(Statement { kind: Label(_), .. }) => {}
            Some(Statement { kind: Locals(_), span }) => self.refuse(*span, "in UE1 a state has no locals"),
            Some(other) => self.refuse(other.span, "in UE1 a state's code starts with a label"),
        }
        self.code(&state.code);
    }

    fn code(&mut self, code: &[Statement]) {
        let mut visit = |statement: &Statement| match &statement.kind {
            StatementKind::Locals(locals) => self.variables(locals, &["private"], "local"),
            StatementKind::For(parts) if parts.start.is_none() || parts.step.is_none() => {
                self.refuse(parts.condition.span, "in UE1 a `for` needs all three of its parts");
            }
            StatementKind::Do(_, None) => {
                let (keyword, message) = (
                    Span { end: statement.span.start + 2, ..statement.span },
                    "in UE1 a `do` with no `until` repeats until it breaks",
                );
                self.problems.push(self.text.problem(Code::EngineTrap, keyword, message));
            }
            _ => {}
        };
        for statement in code {
            statement.walk(&mut visit);
        }
    }
}
