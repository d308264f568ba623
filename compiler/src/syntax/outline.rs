//! The declarations of a tree, as one kind of node.

use super::declarations::*;
use super::expressions::Ident;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub enum Declaration<'t> {
    Variable(&'t Variables, &'t Declarator),
    Struct(&'t Struct, Span),
    Enum(&'t Enum, Span),
    EnumValue(Ident),
    Const(&'t Const),
    Function(&'t Function),
    State(&'t State),
}

impl<'t> Declaration<'t> {
    /// Those that stand directly among the members.
    pub fn among(members: &'t [Member]) -> Vec<Declaration<'t>> {
        let mut found = Vec::new();
        for member in members {
            match member {
                Member::Variables(variables) => {
                    found.extend(Declaration::in_type(&variables.ty));
                    found.extend(variables.names.iter().map(|name| Declaration::Variable(variables, name)));
                }
                Member::Type(ty) => found.extend(Declaration::in_type(ty)),
                Member::Const(constant) => found.push(Declaration::Const(constant)),
                Member::Function(function) => found.push(Declaration::Function(function)),
                Member::State(state) => found.push(Declaration::State(state)),
                Member::Replication(_) | Member::Defaults(_) | Member::Broken(_) => {}
            }
        }
        found
    }

    /// Those at any depth, each before its children.
    pub fn all(file: &'t File) -> Vec<Declaration<'t>> {
        let mut found = Vec::new();
        let mut waiting = Declaration::among(&file.members);
        waiting.reverse();
        while let Some(declaration) = waiting.pop() {
            found.push(declaration);
            // A function can only declare constants, and searching its statements is slow.
            if file.may_have_const_among_statements || !matches!(declaration, Declaration::Function(_)) {
                waiting.extend(declaration.children().into_iter().rev());
            }
        }
        found
    }

    /// The struct or enum that a member declares.
    pub fn type_in(member: &'t Member) -> Option<Declaration<'t>> {
        match member {
            Member::Variables(Variables { ty, .. }) | Member::Type(ty) => Declaration::in_type(ty),
            _ => None,
        }
    }

    fn in_type(ty: &'t TypeExpr) -> Option<Declaration<'t>> {
        match &ty.kind {
            TypeKind::Array(element, _) => Declaration::in_type(element),
            TypeKind::Enum(declared) => Some(Declaration::Enum(declared, ty.span)),
            TypeKind::Struct(declared) => Some(Declaration::Struct(declared, ty.span)),
            _ => None,
        }
    }

    pub fn children(self) -> Vec<Declaration<'t>> {
        let (mut found, code) = match self {
            Declaration::Struct(declared, _) => return Declaration::among(&declared.members),
            Declaration::Enum(declared, _) => {
                return declared.values.iter().map(|value| Declaration::EnumValue(value.name)).collect();
            }
            Declaration::Function(function) => (Vec::new(), function.body.as_deref().unwrap_or_default()),
            Declaration::State(state) => (Declaration::among(&state.members), &state.code[..]),
            _ => return Vec::new(),
        };
        let mut add_constant = |statement: &'t Statement| {
            if let StatementKind::Const(constant) = &statement.kind {
                found.push(Declaration::Const(constant));
            }
        };
        for statement in code {
            statement.walk(&mut add_constant);
        }
        found
    }

    pub fn name(self) -> Ident {
        match self {
            Declaration::Variable(_, Declarator { name, .. })
            | Declaration::Struct(Struct { name, .. }, _)
            | Declaration::Enum(Enum { name, .. }, _)
            | Declaration::Const(Const { name, .. })
            | Declaration::Function(Function { name, .. })
            | Declaration::State(State { name, .. }) => *name,
            Declaration::EnumValue(name) => name,
        }
    }

    /// All of it. That of a variable is only its name, since several can share a line.
    pub fn span(self) -> Span {
        match self {
            Declaration::Struct(_, span) | Declaration::Enum(_, span) => span,
            Declaration::Function(Function { span, .. }) | Declaration::State(State { span, .. }) => *span,
            Declaration::Const(constant) => constant.name.span.to(constant.value.span),
            Declaration::Variable(..) | Declaration::EnumValue(_) => self.name().span,
        }
    }
}
