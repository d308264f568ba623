//! The statements, expressions and defaults in the listing of a syntax tree. An expression is `(operation operands)`.

use super::syntax::{Listing, join};
use crate::syntax::*;

impl Listing<'_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Empty => self.line(&["empty"]),
            StatementKind::Absent => self.line(&["absent"]),
            StatementKind::Expression(value) => self.line(&[&self.expression(value)]),
            StatementKind::Assign(place, value) => self.line(&[&self.expression(place), "=", &self.expression(value)]),
            StatementKind::Block(body) => self.with_body("block", None, body),
            StatementKind::If(arms, otherwise) => {
                for (index, (condition, body)) in arms.iter().enumerate() {
                    self.with_body(if index == 0 { "if" } else { "else if" }, Some(condition), [body]);
                }
                if let Some(body) = otherwise {
                    self.with_body("else", None, [&**body]);
                }
            }
            StatementKind::While(condition, body) => self.with_body("while", Some(condition), [&**body]),
            StatementKind::Do(body, None) => self.with_body("do", None, [&**body]),
            StatementKind::Do(body, Some(condition)) => self.with_body("do until", Some(condition), [&**body]),
            StatementKind::For(parts) => {
                self.with_body("for", Some(&parts.condition), [&parts.body]);
                self.indented(|this| {
                    this.with_body("start", None, &parts.start);
                    this.with_body("step", None, &parts.step);
                });
            }
            StatementKind::ForEach(source, body) => self.with_body("foreach", Some(source), [&**body]),
            StatementKind::Switch(subject, body) => self.with_body("switch", Some(subject), body),
            StatementKind::Case(Some(value)) => self.line(&["case", &self.expression(value)]),
            StatementKind::Case(None) => self.line(&["default"]),
            StatementKind::Break => self.line(&["break"]),
            StatementKind::Continue => self.line(&["continue"]),
            StatementKind::Return(value) => self.with_body("return", value.as_ref(), []),
            StatementKind::Label(name) => self.line(&["label", self.name(*name)]),
            StatementKind::Goto(label) => self.line(&["goto", &self.expression(label)]),
            StatementKind::Stop => self.line(&["stop"]),
            StatementKind::Assert(condition) => self.line(&["assert", &self.expression(condition)]),
            StatementKind::Locals(locals) => self.variables("local", locals),
            StatementKind::Const(constant) => self.constant(constant),
            StatementKind::Broken(words) => self.broken(words),
        }
    }

    fn with_body<'t>(&mut self, keyword: &str, value: Option<&Expr>, body: impl IntoIterator<Item = &'t Statement>) {
        self.line(&[keyword, &value.map(|value| self.expression(value)).unwrap_or_default()]);
        self.indented(|this| {
            for statement in body {
                this.statement(statement);
            }
        });
    }

    pub fn expression(&self, expression: &Expr) -> String {
        let show = |inner: &Expr| self.expression(inner);
        let optional = |inner: &Option<Expr>| inner.as_ref().map_or("_".to_owned(), show);
        let list = |arguments: &Arguments| format!("[{}]", join(arguments.iter().map(optional), ", "));
        match &expression.kind {
            ExprKind::Constant(_) => self.unit.spelling(expression.span).to_owned(),
            ExprKind::Name(name) => self.name(*name).to_owned(),
            ExprKind::Object(class, path) => format!("(object {} {})", self.name(*class), self.quoted(*path)),
            ExprKind::Member(owner, name) => format!("(member {} {})", show(owner), self.name(*name)),
            ExprKind::Index(array, index) => format!("(index {} {})", show(array), show(index)),
            ExprKind::Call(call) => {
                let receiver = call.receiver.as_ref().map(|receiver| format!(" on {}", show(receiver)));
                format!("(call {}{} {})", self.name(call.name), receiver.unwrap_or_default(), list(&call.arguments))
            }
            ExprKind::ClassCast(limit, value) => format!("(class-cast {} {})", self.path(limit), show(value)),
            ExprKind::Construct(construct) => {
                let member = |(name, value): &(Option<_>, Expr)| {
                    name.map(|name| format!("{} = ", self.name(name))).unwrap_or_default() + &show(value)
                };
                format!(
                    "(construct {} [{}])",
                    self.path(&construct.ty),
                    join(construct.members.iter().map(member), ", ")
                )
            }
            ExprKind::Array(items) => format!("(array [{}])", join(items.iter().map(show), ", ")),
            ExprKind::Format(parts) => {
                let part = |it: &FormatPart| show(&it.value) + &it.style.map(|it| self.quoted(it)).unwrap_or_default();
                format!("(format [{}])", join(parts.iter().map(part), ", "))
            }
            ExprKind::Local(local) => {
                format!("(local {} {})", self.unit.spelling(local.0.span), self.name(local.1.name))
            }
            ExprKind::New(new) => {
                format!("(new {} {} {})", list(&new.arguments), show(&new.class), optional(&new.template))
            }
            ExprKind::Prefix(operator, operand) => format!("(prefix {} {})", self.name(*operator), show(operand)),
            ExprKind::Postfix(operator, operand) => format!("(postfix {} {})", self.name(*operator), show(operand)),
            ExprKind::Chain(first, links) => {
                let links =
                    links.iter().map(|(operator, operand)| format!("{} {}", self.name(*operator), show(operand)));
                format!("(chain {} {})", show(first), join(links, " "))
            }
            ExprKind::Conditional(parts) => format!("(conditional {})", join(parts.iter().map(show), " ")),
            ExprKind::Parenthesised(inner) => format!("(parentheses {})", show(inner)),
            ExprKind::TooDeep => "(too-deep)".to_owned(),
            ExprKind::Broken => "(broken)".to_owned(),
        }
    }

    pub fn defaults(&mut self, defaults: &Defaults) {
        self.line(&[self.unit.spelling(defaults.keyword)]);
        self.indented(|this| {
            for entry in &defaults.entries {
                this.line(&[&this.entry(entry)]);
            }
        });
    }

    fn entry(&self, entry: &Entry) -> String {
        let path = |keys: &[Key]| join(keys.iter().map(|key| self.key(key)), ".");
        match entry {
            Entry::Assign(keys, value) => format!("{} = {}", path(keys), self.datum(value)),
            Entry::Edit(keys, edit, items) => format!("edit {} {} {}", path(keys), self.name(*edit), self.items(items)),
            Entry::Begin(Subobject { attributes, .. }) => {
                let attributes =
                    attributes.iter().map(|&(key, text)| format!("{}={}", self.name(key), self.quoted(text)));
                format!("begin {}", join(attributes, " "))
            }
            Entry::End(_) => "end".to_owned(),
            Entry::Line(span) => format!("line {}", self.quoted(*span)),
            Entry::Junk(span) => format!("junk {}", self.quoted(*span)),
        }
    }

    fn key(&self, key: &Key) -> String {
        let index = key.index.map(|index| format!("[{}]", self.unit.spelling(index)));
        format!("{}{}", self.unit.spelling(key.name), index.unwrap_or_default())
    }

    fn datum(&self, datum: &Datum) -> String {
        match &datum.kind {
            DatumKind::Empty => "_".to_owned(),
            DatumKind::Bare | DatumKind::Scalar(_) => self.quoted(datum.span),
            DatumKind::Quoted(text) => format!("(string {})", self.quoted(*text)),
            DatumKind::Object { class, path } => format!("(object {} {})", self.quoted(*class), self.quoted(*path)),
            DatumKind::List(items) => self.items(items),
            DatumKind::Array(items) => format!("(array {})", self.items(items)),
            DatumKind::Struct(name, items) => format!("(struct {} {})", self.quoted(*name), self.items(items)),
            DatumKind::Literal(keyword, items) => format!("(literal {} {})", self.quoted(*keyword), self.items(items)),
        }
    }

    fn items(&self, items: &[Item]) -> String {
        let show = |item: &Item| match &item.key {
            Some(key) => format!("{}={}", self.key(key), self.datum(&item.value)),
            None => self.datum(&item.value),
        };
        format!("[{}]", join(items.iter().map(show), ", "))
    }
}
