//! The state of checking one body, and the means to build its tree.

use super::wanted::Wanted;
use crate::diagnostic::{Among, Code, Problem};
use crate::dialect::Feature;
use crate::limits::MAX_EXPRESSION_DEPTH;
use crate::model::{Definition, Found, FunctionInfo, Literal, Model, Ty, reported};
use crate::source::Span;
use crate::syntax::{Constant, Ident, Statement, Symbol};
use crate::typed::{ExprId, ExprKind, Expressions, LabelId, Local, LocalId};
use crate::unit::Unit;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, FunctionFlags, StateId, StructId};

/// A checked expression. Its type and span are those in the tree.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub id: ExprId,
    pub ty: Ty,
    pub span: Span,
    pub access: Access,
}

/// Whether an expression can be assigned, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Writable,
    Temporary,
    Constant,
    ConstVariable,
    ConstParameter,
    /// The struct of a `const` function.
    ConstStruct,
    PrivateWrite,
    ProtectedWrite,
    Length,
}

impl Value {
    pub fn is_unknown(&self) -> bool {
        self.ty == Ty::Unknown
    }

    pub fn with(self, access: Access) -> Value {
        Value { access, ..self }
    }
}

/// What the name of a parameter or a local stands for.
pub struct Binding {
    pub name: Ident,
    pub id: LocalId,
    pub ty: Ty,
    pub access: Access,
    pub is_used: bool,
    /// The text in which the name has this meaning.
    pub scope: Span,
}

/// What `break` can leave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    Switch,
    Loop,
    ForEach,
}

pub struct Label {
    pub id: LabelId,
    /// Of its declaration, or else of its first use.
    pub span: Span,
    pub is_declared: bool,
}

pub struct Checker<'a> {
    pub model: &'a Model,
    pub unit: &'a Unit,
    pub class: ClassId,
    pub state: Option<StateId>,
    pub function: Option<&'a FunctionInfo>,
    /// The statements of the function or the state.
    pub code: &'a [Statement],
    pub expressions: Expressions,
    pub locals: Vec<Local>,
    pub holders_of_constants: Vec<(Span, crate::typed::ExprId)>,
    pub problems: Vec<Problem>,
    pub bindings: IndexMap<Symbol, Binding, FxBuildHasher>,
    /// Those whose block has ended.
    pub past_bindings: Vec<Binding>,
    /// The struct whose function this is, and what the function may do to it if it is not static.
    pub own_struct: Option<(StructId, Option<Access>)>,
    pub assigned: FxHashSet<LocalId>,
    /// From the outermost to the innermost.
    pub enclosures: Vec<Enclosure>,
    /// By name, in lower case.
    pub labels: FxHashMap<String, Label>,
    /// The labels that state code goes to.
    pub gotos: Vec<(String, Span)>,
    /// Words in statements that could not be parsed.
    pub doubtful: FxHashSet<Symbol>,
    /// Whether some of the body went unchecked, so that warnings about it would be guesses.
    pub has_gaps: bool,
    /// Counts the calls and the changes to variables, to tell whether an expression has any.
    pub effects: u32,
    /// The leading parentheses of the path that is being checked, and what the path's place wants.
    pub wanted_by_parentheses: Option<(Span, Wanted)>,
    /// What the names stand for, if an editor wants to know. A span may hold more than its name.
    pub mentions: Option<Vec<(Span, Definition)>>,
    /// The literals whose handlers are functions, if those are to be run.
    pub handled_literals: Option<Vec<(Literal, Span)>>,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model, class: ClassId) -> Checker<'a> {
        Checker {
            model,
            unit: model.unit(class),
            class,
            state: None,
            function: None,
            code: &[],
            expressions: Expressions::default(),
            locals: Vec::new(),
            holders_of_constants: Vec::new(),
            problems: Vec::new(),
            bindings: IndexMap::default(),
            past_bindings: Vec::new(),
            own_struct: None,
            assigned: FxHashSet::default(),
            enclosures: Vec::new(),
            labels: FxHashMap::default(),
            gotos: Vec::new(),
            doubtful: FxHashSet::default(),
            has_gaps: false,
            effects: 0,
            wanted_by_parentheses: None,
            mentions: None,
            handled_literals: None,
        }
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.unit.spelling(span)
    }

    /// Notes what a name stands for. `find` only runs for an editor.
    #[inline]
    pub fn mention(&mut self, span: Span, find: impl FnOnce(&Self) -> Option<Definition>) {
        if self.mentions.is_some()
            && let Some(definition) = find(self)
        {
            self.mentions.get_or_insert_default().push((span, definition));
        }
    }

    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.problems.push(self.unit.problem(code, span, message));
    }

    /// Reports what has to be left out of the tree.
    pub fn refuse<T>(&mut self, code: Code, span: Span, message: impl Into<String>) -> Option<T> {
        self.report(code, span, message);
        None
    }

    /// Reports an error, and gives a value that causes no more.
    pub fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> Value {
        self.fail_with(code, span, message, None)
    }

    pub fn fail_with(&mut self, code: Code, span: Span, message: impl Into<String>, help: Option<String>) -> Value {
        self.problems.push(self.unit.problem(code, span, message).maybe_help(help));
        self.unknown(span)
    }

    /// Reports a name that is not declared, and leaves the search for the one that was meant until later.
    pub fn fail_unknown(
        &mut self,
        code: Code,
        name: Span,
        message: String,
        help: Option<String>,
        among: Among,
    ) -> Value {
        self.problems.push(self.unit.problem(code, name, message).maybe_help(help).misspelt(self.text(name), among));
        self.unknown(name)
    }

    pub fn found<T>(&mut self, found: Found<T>) -> Option<T> {
        reported(found, &mut self.problems)
    }

    pub fn require(&mut self, feature: Feature, span: Span) {
        self.problems.extend(self.unit.lacks(feature, span));
    }

    pub fn unknown(&mut self, span: Span) -> Value {
        self.has_gaps = true;
        self.value(ExprKind::Opaque, Ty::Unknown, span).with(Access::Writable)
    }

    /// Adds an expression to the tree.
    pub fn value(&mut self, kind: ExprKind, ty: impl Into<Ty>, span: Span) -> Value {
        let ty = ty.into();
        let id = self.expressions.add(kind, ty, span);
        if !self.check_depth(self.expressions[id].depth, span) {
            return self.unknown(span);
        }
        Value { id, ty, span, access: Access::Temporary }
    }

    /// Says whether so many operations may be inside one another.
    #[inline]
    pub fn check_depth(&mut self, depth: u32, span: Span) -> bool {
        if depth > MAX_EXPRESSION_DEPTH {
            self.report_depth(span);
        }
        depth <= MAX_EXPRESSION_DEPTH
    }

    #[cold]
    fn report_depth(&mut self, span: Span) {
        let limit = MAX_EXPRESSION_DEPTH + 1;
        let message = format!("this expression has more than {limit} operations inside one another");
        self.fail_with(Code::LimitExceeded, span, message, Some("split it into several statements".to_owned()));
    }

    /// For a value that its statement puts inside one more operation, as a `switch` does to compare a case.
    pub fn check_room_around(&mut self, value: Value) {
        self.check_depth(self.expressions[value.id].depth + 1, value.span);
    }

    pub fn kind(&self, value: Value) -> &ExprKind {
        &self.expressions[value.id].kind
    }

    /// The same expression, now that all of its text is known.
    pub fn spanning(&mut self, value: Value, span: Span) -> Value {
        self.expressions.set_span(value.id, span);
        Value { span, ..value }
    }

    pub fn skipped(&mut self, span: Span) -> Value {
        self.value(ExprKind::Skipped, Ty::Void, span)
    }

    /// The running object, where the code leaves it implied.
    pub fn this(&mut self, span: Span) -> Value {
        self.value(ExprKind::This { is_written: false }, Base::Object(self.class), span)
    }

    pub fn literal(&mut self, literal: Literal, span: Span) -> Value {
        self.mention_literal(&literal, span);
        if let Literal::Constant(constant) = &literal
            && let Some(fault) = self.model.fault_of_kind(constant)
        {
            return self.fail(Code::BadConstantKind, span, fault);
        }
        match self.model.type_of_literal(&literal) {
            Ty::Unknown => self.unknown(span),
            ty => self.value(ExprKind::Literal(literal), ty, span),
        }
    }

    pub fn scalar(&mut self, value: Scalar, span: Span) -> Value {
        self.literal(Literal::Constant(Constant::bare(&self.model.table, value)), span)
    }

    /// The value of a bare literal.
    pub fn scalar_of(&self, value: Value) -> Option<&Scalar> {
        match self.kind(value) {
            ExprKind::Literal(Literal::Constant(constant)) => constant.scalar(&self.model.table),
            _ => None,
        }
    }

    /// Adds a parameter or a local to the body. No name stands for it yet.
    pub fn add_local(&mut self, name: Ident, ty: Ty, access: Access) -> Binding {
        self.locals.push(Local { name: self.text(name.span).to_owned(), span: name.span, ty });
        let scope = Span { start: name.span.start, end: u32::MAX };
        Binding { name, id: LocalId(self.locals.len() as u32 - 1), ty, access, is_used: false, scope }
    }

    pub fn definition_of(&self, binding: &Binding) -> Definition {
        Definition::Local(self.unit.text.place(binding.name.span), binding.ty)
    }

    pub fn declare(&mut self, name: Ident, ty: Ty, access: Access) {
        let binding = self.add_local(name, ty, access);
        self.mention(name.span, |checker| Some(checker.definition_of(&binding)));
        if let Some(earlier) = self.bindings.get_mut(&name.symbol) {
            // A use may mean either.
            if earlier.ty != ty {
                earlier.ty = Ty::Unknown;
            }
            self.problems.push(self.unit.duplicate(name.span, self.unit.text.place(earlier.name.span)));
            self.has_gaps = true;
        } else {
            self.bindings.insert(name.symbol, binding);
        }
    }

    pub fn is_static(&self) -> bool {
        self.function.is_some_and(|function| function.is(FunctionFlags::STATIC) || function.structure.is_some())
    }

    /// Whether the word alone is a local, a variable or a constant here.
    pub fn is_variable(&self, name: Symbol) -> bool {
        self.bindings.contains_key(&name)
            || self.own_struct.is_some_and(|(id, _)| self.model.struct_member(id, name).is_some())
            || self.model.find_variable(self.class, name).is_some()
    }

    pub fn state_name(&self) -> Option<Symbol> {
        self.state.map(|state| self.model[state].name.symbol)
    }

    /// Such as "`int`" or "no value".
    pub fn quoted(&self, ty: impl Into<Ty>) -> String {
        let ty = ty.into();
        if ty == Ty::Void { self.model.describe(ty) } else { format!("`{}`", self.model.describe(ty)) }
    }
}
