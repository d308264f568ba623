//! Writes a typed body much as a script would, with what the checker has worked out made visible.
//!
//! A conversion is `<how type>(value)`, with a `!` after it if it is written as a cast. What the code leaves implied is
//! in brackets, and a skipped argument is `_`.

use crate::model::{Literal, Model, Ty};
use crate::typed::*;
use usc_format::package::FunctionId;

pub fn list_body(model: &Model, owner: BodyOwner, body: &Body) -> String {
    let mut lister = Lister { model, body, text: String::new(), indent: 0 };
    let title = match owner {
        BodyOwner::Function(id) => format!("function {}", model.describe_signature(id)),
        BodyOwner::State(id) => format!("state {}", model[id].name),
        BodyOwner::Struct(id) => format!("struct {}", model[id].name),
        BodyOwner::Class => "class".to_owned(),
    };
    lister.under(title, Lister::content);
    lister.text
}

struct Lister<'a> {
    model: &'a Model,
    body: &'a Body,
    text: String,
    indent: usize,
}

impl Lister<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "  ".repeat(self.indent), line.as_ref());
    }

    fn under(&mut self, title: impl AsRef<str>, inner: impl FnOnce(&mut Self)) {
        self.line(title);
        self.indent += 1;
        inner(self);
        self.indent -= 1;
    }

    fn block(&mut self, title: impl AsRef<str>, statements: &[Statement]) {
        self.under(title, |lister| lister.statements(statements));
    }

    fn content(&mut self) {
        match &self.body.content {
            Content::Function(function) => {
                for (parameter, local) in function.parameters.iter().zip(&self.body.locals) {
                    let default = parameter.default.map(|value| format!(" = {}", self.expr(value)));
                    let copy = if parameter.is_private_copy { " (a private copy)" } else { "" };
                    self.line(format!("parameter {}{}{copy}", local.name, default.unwrap_or_default()));
                }
                self.locals(function.parameters.len());
                match &function.statements {
                    Some(statements) => self.statements(statements),
                    None => self.line("(no body)"),
                }
            }
            Content::StateCode(statements) => {
                self.locals(0);
                self.statements(statements);
            }
            Content::Class { replication, defaults } => {
                for rule in replication {
                    self.replication(rule);
                }
                self.defaults(defaults);
            }
            Content::Struct(defaults) => self.defaults(defaults),
        }
    }

    fn locals(&mut self, parameters: usize) {
        for local in &self.body.locals[parameters..] {
            self.line(format!("local {} {}", self.model.describe(local.ty), local.name));
        }
    }

    fn replication(&mut self, rule: &ReplicationRule) {
        let word = match rule.is_reliable {
            Some(true) => "reliable",
            Some(false) => "unreliable",
            None => "replicate",
        };
        let members = rule.members.iter().filter_map(|&member| self.model.declaration_of(member));
        let members = join(members.map(|(name, class)| format!("{}.{name}", self.model[class].name)));
        self.line(format!("{word} if {}: {members}", self.expr(rule.condition)));
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.statement(&statement.kind);
        }
    }

    fn statement(&mut self, statement: &StatementKind) {
        match *statement {
            StatementKind::Expression(expr) => self.line(self.expr(expr)),
            StatementKind::Either { condition, when_true, when_false } => {
                let [condition, when_true, when_false] = [condition, when_true, when_false].map(|it| self.expr(it));
                self.line(format!("either {condition} ? {when_true} : {when_false}"));
            }
            StatementKind::Assign { place, value } => self.assignment(place, " =", value),
            StatementKind::AssignBase { place, value } => self.assignment(place, "'s base =", value),
            StatementKind::SetLength { array, length } => self.assignment(array, "'s length =", length),
            StatementKind::Locals(ref locals) => {
                for &(local, value) in locals {
                    self.assignment(local, " starts as", value);
                }
            }
            StatementKind::Block(ref statements) => self.block("block", statements),
            StatementKind::If { ref arms, ref otherwise } => {
                for (index, arm) in arms.iter().enumerate() {
                    let word = if index == 0 { "if" } else { "else if" };
                    self.block(format!("{word} {}", self.expr(arm.condition)), &arm.body);
                }
                if let Some(otherwise) = otherwise {
                    self.block("else", otherwise);
                }
            }
            StatementKind::Switch(ref switch) => self.switch(switch),
            StatementKind::While { condition, ref body } => self.block(format!("while {}", self.expr(condition)), body),
            StatementKind::Do { ref body, until } => {
                self.block("do", body);
                if let Some(condition) = until {
                    self.line(format!("until {}", self.expr(condition)));
                }
            }
            StatementKind::For(ref parts) => self.under(format!("for {}", self.expr(parts.condition)), |lister| {
                lister.block("start", parts.start.as_slice());
                lister.block("body", &parts.body);
                lister.block("step", parts.step.as_slice());
            }),
            StatementKind::ArrayLoop(ref parts) => {
                let variables = join([&parts.item].into_iter().chain(&parts.index).map(|it| self.loop_variable(it)));
                let once = if parts.is_variable { "" } else { ", evaluated once" };
                self.block(format!("foreach {variables} in {}{once}", self.expr(parts.array)), &parts.body);
            }
            StatementKind::MapLoop(ref parts) => {
                let variables = join([&parts.key].into_iter().chain(&parts.value).map(|it| self.loop_variable(it)));
                let copied = if parts.is_steady { "" } else { "a copy of " };
                self.block(format!("foreach {variables} in {copied}{}", self.expr(parts.map)), &parts.body);
            }
            StatementKind::IteratorLoop(ref parts) => {
                let narrowed = parts.narrowed_item.map(|item| format!(", narrowing {}", self.expr(item)));
                self.block(format!("foreach {}{}", self.call(&parts.call), narrowed.unwrap_or_default()), &parts.body);
            }
            StatementKind::Break => self.line("break"),
            StatementKind::Continue => self.line("continue"),
            StatementKind::Return(None) => self.line("return"),
            StatementKind::Return(Some(value)) => self.line(format!("return {}", self.expr(value))),
            StatementKind::Label { id, ref name } => self.line(format!("label #{} {name}", id.0)),
            StatementKind::Goto(id) => self.line(format!("goto #{}", id.0)),
            StatementKind::GotoName(name) => self.line(format!("goto {}", self.expr(name))),
            StatementKind::Stop => self.line("stop"),
            StatementKind::Assert(condition) => self.line(format!("assert {}", self.expr(condition))),
            StatementKind::Fail(ref message) => self.line(format!("fail {message:?}")),
        }
    }

    fn assignment(&mut self, place: ExprId, sign: &str, value: ExprId) {
        self.line(format!("{}{sign} {}", self.expr(place), self.expr(value)));
    }

    fn switch(&mut self, switch: &Switch) {
        self.under(format!("switch {}", self.expr(switch.subject)), |lister| {
            lister.statements(&switch.preamble);
            for case in &switch.cases {
                let title = case.value.map_or("default".to_owned(), |value| format!("case {}", lister.expr(value)));
                lister.block(title, &case.body);
            }
        });
    }

    fn loop_variable(&self, variable: &LoopVariable) -> String {
        let conversion = variable.conversion.map(|conversion| format!(" ({conversion:?})"));
        self.expr(variable.place) + &conversion.unwrap_or_default()
    }

    fn expr(&self, id: ExprId) -> String {
        let model = self.model;
        let expr = &self.body.expressions[id];
        let of = |id| self.expr(id);
        match expr.kind {
            ExprKind::Literal(ref literal) => self.literal(literal),
            ExprKind::This { is_written } => if is_written { "self" } else { "[self]" }.to_owned(),
            ExprKind::Local(local) => self.body.locals[local.0 as usize].name.clone(),
            ExprKind::Field { object, field } => {
                format!("{}.{}", object.map(of).unwrap_or_default(), model[field].name)
            }
            ExprKind::Member { structure, field } => format!("{}.{}", of(structure), model[field].name),
            ExprKind::Element { array, index } => format!("{}[{}]", of(array), of(index)),
            ExprKind::Length(array) => format!("length({})", of(array)),
            ExprKind::NameOf(object) => format!("name_of({})", of(object)),
            ExprKind::ClassOf(object) => format!("class_of({})", of(object)),
            ExprKind::OuterOf(object) => format!("outer_of({})", of(object)),
            ExprKind::DefaultsOf(class) => format!("defaults_of({})", of(class)),
            ExprKind::New(New { outer, name, flags, class, template }) => {
                format!("new({}) {} ({})", self.list(&[outer, name, flags]), of(class), of(template))
            }
            ExprKind::Call(ref call) => self.call(call),
            ExprKind::Extension { ref form, ref operands } => format!("{form:?}({})", self.list(operands)),
            ExprKind::Fresh => format!("fresh {}", model.describe(expr.ty)),
            ExprKind::Struct(ref members) => {
                let members = members.iter().map(|&(member, value)| format!("{} = {}", model[member].name, of(value)));
                format!("{}{{{}}}", model.describe(expr.ty), join(members))
            }
            ExprKind::Array(ref items) => format!("{}[{}]", model.describe(expr.ty), self.list(items)),
            ExprKind::Format { value, ref style } => format!("format({}, {style:?})", of(value)),
            ExprKind::Skipped => "_".to_owned(),
            ExprKind::ArrayCall { array, method: ArrayMethod::FindMember(member), ref arguments } => {
                format!("{}.Find(member {}, {})", of(array), model[member].name, self.list(arguments))
            }
            ExprKind::ArrayCall { array, method, ref arguments } => {
                format!("{}.{method:?}({})", of(array), self.list(arguments))
            }
            ExprKind::Unary { operator, operand } => format!("({} {})", self.operator(operator), of(operand)),
            ExprKind::Binary { operator, left, right } => {
                format!("({} {} {})", of(left), self.operator(operator), of(right))
            }
            ExprKind::Compare { is_negated, left, right } => {
                format!("({} {} {})", of(left), if is_negated { "differs from" } else { "equals" }, of(right))
            }
            ExprKind::Conditional { condition, when_true, when_false } => {
                format!("({} ? {} : {})", of(condition), of(when_true), of(when_false))
            }
            ExprKind::Convert { value, conversion, is_written } => {
                let mark = if is_written { "!" } else { "" };
                format!("<{conversion:?} {}>{mark}({})", model.describe(expr.ty), of(value))
            }
            ExprKind::Delegate { object, function } => format!("&{}.{}", of(object), self.function(function)),
            ExprKind::DelegateOrBody { variable, function } => {
                format!("({} or the body of {})", of(variable), self.function(function))
            }
            ExprKind::Opaque => "error".to_owned(),
        }
    }

    fn list(&self, all: &[ExprId]) -> String {
        join(all.iter().map(|&id| self.expr(id)))
    }

    fn call(&self, call: &Call) -> String {
        let receiver = call.receiver.map(|receiver| self.expr(receiver) + ".").unwrap_or_default();
        let dispatch = if call.dispatch == Dispatch::Virtual { String::new() } else { format!("{:?} ", call.dispatch) };
        format!("{dispatch}{receiver}{}({})", self.function(call.function), self.list(&call.arguments))
    }

    fn function(&self, id: FunctionId) -> String {
        format!("{}::{}", self.model[self.model[id].class].name, self.model[id].name)
    }

    /// With the type of its first parameter, which tells the overloads apart.
    fn operator(&self, id: FunctionId) -> String {
        let operator = &self.model[id];
        format!("{}{}", operator.name, self.model.describe(operator.parameters[0].ty))
    }

    fn literal(&self, literal: &Literal) -> String {
        let model = self.model;
        match *literal {
            Literal::Constant(ref constant) => match constant.scalar(&model.table) {
                Some(scalar) => format!("{scalar}:{}", scalar.ty()),
                None => {
                    let payload = join(constant.payload.iter().map(ToString::to_string));
                    format!("{}({payload})", model.describe(model.type_of_literal(literal)))
                }
            },
            Literal::Composed(_, ref components) => {
                let components = join(components.iter().map(|component| self.literal(component)));
                format!("{}({components})", model.describe(model.type_of_literal(literal)))
            }
            Literal::None => model.describe(Ty::None),
            Literal::Class(class) => format!("class'{}'", model[class].name),
            Literal::Enum(id) => format!("enum'{}'", model[id].name),
            Literal::EnumValue(id, value) => model[id].value_names().nth(value.into()).unwrap_or("?").to_owned(),
            Literal::Asset(class, ref path) => format!("{}'{path}'", model[class].name),
        }
    }

    fn defaults(&mut self, defaults: &Defaults) {
        for (index, Subobject { name, class, outer, .. }) in defaults.subobjects.iter().enumerate() {
            self.line(format!("subobject #{index} {} {name} in {}", self.model[*class].name, holder(*outer)));
        }
        for entry in &defaults.entries {
            let path = String::from_iter(entry.path.iter().map(|property| format!(".{}", self.property(property))));
            let change = match &entry.change {
                Change::Set(value) => format!("= {}", self.value(value)),
                Change::Edit(ArrayEdit::Add(value), _) => format!("add {}", self.value(value)),
                Change::Edit(ArrayEdit::Remove(value), _) => format!("remove {}", self.value(value)),
                Change::Edit(ArrayEdit::RemoveIndex(index), _) => format!("remove index {}", self.value(index)),
                Change::Edit(ArrayEdit::Replace { old, new }, _) => {
                    format!("replace {} with {}", self.value(old), self.value(new))
                }
            };
            self.line(format!("{}{path} {change}", holder(entry.holder)));
        }
    }

    fn property(&self, property: &Property) -> String {
        let field = &self.model[property.field];
        match property.index {
            None => field.name.to_string(),
            Some(Index::Key(index)) => format!("{}[key {index}]", field.name),
            Some(Index::Number(number)) => format!("{}[{number}]", field.name),
            Some(Index::EnumValue { id, value, .. }) => {
                format!("{}[{}]", field.name, self.literal(&Literal::EnumValue(id, value)))
            }
        }
    }

    fn value(&self, value: &DefaultValue) -> String {
        let object = |object: &ObjectRef| match object {
            ObjectRef::Own(own) => holder(*own),
            ObjectRef::Inherited { name, class } => format!("inherited {} {name}", self.model[*class].name),
        };
        match &value.kind {
            DefaultKind::Zero => "zero".to_owned(),
            DefaultKind::Literal(literal) => self.literal(literal),
            DefaultKind::Object(it) => object(it),
            DefaultKind::Delegate { object: it, function } => format!("&{}.{}", object(it), self.function(*function)),
            DefaultKind::Struct(members) | DefaultKind::NewStruct(members) => {
                let new = if matches!(value.kind, DefaultKind::NewStruct(_)) { "new " } else { "" };
                let member =
                    |(property, value): &(Property, _)| format!("{} = {}", self.property(property), self.value(value));
                format!("{new}{{{}}}", join(members.iter().map(member)))
            }
            DefaultKind::Map(entries) => {
                let entry = |(key, value): &(DefaultValue, Option<DefaultValue>)| {
                    format!("{}: {}", self.value(key), value.as_ref().map_or("_".to_owned(), |it| self.value(it)))
                };
                format!("{{{}}}", join(entries.iter().map(entry)))
            }
            DefaultKind::Array(elements) => {
                let element = |value: &Option<_>| value.as_ref().map_or("_".to_owned(), |value| self.value(value));
                format!("[{}]", join(elements.iter().map(element)))
            }
        }
    }
}

fn holder(holder: Holder) -> String {
    match holder {
        Holder::Owner => "owner".to_owned(),
        Holder::Subobject(index) => format!("#{index}"),
    }
}

fn join(parts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(parts).join(", ")
}
