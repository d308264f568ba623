//! Refused forms in a class's header, variables, constants and replication, and in structs.

use crate::check::checker::Checker;
use crate::dialect::Refusal;
use crate::model::Variable;
use crate::syntax::{Declaration, Expr, ExprKind, Header, Ident, Member, Replicated, Symbol, Variables, sym};
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::discriminant;
use usc_format::package::{ClassFlags, StructId};

impl Checker<'_> {
    pub(super) fn refusals_in_class(&mut self) {
        let tree = &self.unit.tree;
        if let Some(header) = &tree.header {
            self.refusals_in_header(header);
        }
        let mut has_code = false;
        let mut replicated = FxHashSet::default();
        for member in &tree.members {
            match member {
                Member::Variables(Variables { ty, .. }) | Member::Type(ty) if has_code => {
                    self.engine_refuses(Refusal::LateDeclaration, ty.span);
                }
                Member::Function(_) | Member::State(_) => has_code = true,
                Member::Replication(rules) => {
                    for rule in rules {
                        self.refusals_in_replication(rule, &mut replicated);
                    }
                }
                _ => {}
            }
            self.refusals_in_member(member);
        }
        self.refuse_shared_names(&tree.members);
    }

    fn refusals_in_header(&mut self, header: &Header) {
        let file = self.unit.source.class_name().unwrap_or_default();
        if !self.text(header.name.span).eq_ignore_ascii_case(file) {
            self.engine_refuses(Refusal::FileName, header.name.span);
        }
        let is_native = self.model[self.class].flags.contains(ClassFlags::NATIVE);
        for modifier in &header.modifiers {
            let names_one_class = || match &modifier.arguments[..] {
                [class] => self.model.resolve_class(self.class, class).is_ok(),
                _ => false,
            };
            match modifier.word.symbol {
                sym::NOEXPORT if !is_native => self.engine_refuses(Refusal::Modifier, modifier.word.span),
                sym::DEPENDSON | sym::IMPORTS if !names_one_class() => {
                    self.engine_refuses(Refusal::UnknownDependency, modifier.word.span);
                }
                _ => {}
            }
        }
    }

    pub(super) fn refusals_in_struct(&mut self, id: StructId) {
        let Some(syntax) = self.model.struct_syntax(id) else { return };
        if let Some(parent) = &syntax.parent {
            self.refusals_in_named_type(parent);
        }
        for member in &syntax.members {
            self.refusals_in_member(member);
        }
    }

    fn refusals_in_member(&mut self, member: &Member) {
        match member {
            Member::Variables(variables) => self.refusals_in_variables(variables),
            Member::Const(constant) if let ExprKind::Chain(first, _) = &constant.value.kind => {
                self.engine_stops_after(first.span.end, constant.value.span);
            }
            Member::Const(constant) if !self.is_literal(&constant.value) => {
                self.engine_refuses(Refusal::ConstValue, constant.value.span);
            }
            _ => {}
        }
    }

    pub(super) fn refusals_in_variables(&mut self, variables: &Variables) {
        self.refusals_in_type(&variables.ty);
        for declarator in &variables.names {
            self.refusals_in_declarator(declarator);
        }
    }

    /// Whether the engine's lexer makes one constant of it.
    pub(super) fn is_literal(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => name.symbol == sym::NONE,
            ExprKind::Member(..) => false,
            ExprKind::Prefix(..) => expr.has_touching_sign(),
            ExprKind::Call(call) => call.name.symbol == sym::ARRAYCOUNT,
            _ => true,
        }
    }

    /// Variables, constants, types, functions and states all share one table of names there.
    fn refuse_shared_names(&mut self, members: &[Member]) {
        let mut kinds = FxHashMap::default();
        for declaration in Declaration::among(members) {
            // An operator's name there includes its types.
            if matches!(declaration, Declaration::Function(function) if function.is_operator()) {
                continue;
            }
            let name = declaration.name();
            let kind = discriminant(&declaration);
            match kinds.insert(name.symbol, kind) {
                // Two of one kind are an error already.
                Some(earlier) if earlier == kind => self.engine_stops_after(name.span.end, name.span),
                Some(_) => self.engine_refuses(Refusal::NameTaken, name.span),
                None => {}
            }
            if let Declaration::Enum(declared, _) = declaration {
                self.stop_after_repeats(declared.values.iter().map(|value| value.name));
            }
        }
    }

    /// For a list in which a name that comes twice is an error.
    pub(super) fn stop_after_repeats(&mut self, names: impl Iterator<Item = Ident>) {
        let mut seen = FxHashSet::default();
        for name in names.filter(|name| !seen.insert(name.symbol)) {
            self.engine_stops_after(name.span.end, name.span);
        }
    }

    fn refusals_in_replication(&mut self, rule: &Replicated, replicated: &mut FxHashSet<Symbol>) {
        for &name in &rule.names {
            if !(replicated.insert(name.symbol) && self.is_first_declared_here(name)) {
                self.engine_refuses(Refusal::Replicated, name.span);
            }
        }
    }

    fn is_first_declared_here(&self, name: Ident) -> bool {
        let model = self.model;
        let is_variable = match model.scopes.variables.get(self.class, name.symbol) {
            Some(Variable::Field(field)) => model[field].class == self.class,
            _ => false,
        };
        let function = model.find_function(self.class, None, name.symbol);
        is_variable || function.is_some_and(|id| model[id].class == self.class && model.overridden(id).is_none())
    }
}
