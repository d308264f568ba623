//! The state of checking one body, and the means to build its tree.

use crate::diagnostic::{Among, Code, Problem};
use crate::dialect::Feature;
use crate::model::{Definition, Found, FunctionInfo, Literal, Model, Name, ROOT, Ty, reported};
use crate::routine::{NodeId, Operation, Routine, Step};
use crate::source::Span;
use crate::syntax::{Constant, Symbol};
use crate::unit::Unit;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::borrow::Cow;
use usc_format::Scalar;
use usc_format::bytecode::{MAX_NESTING, Op, Target, Variable};
use usc_format::package::*;

/// A checked expression.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub node: NodeId,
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

/// A parameter, or a local that the programmer declared.
pub struct Slot<'a> {
    pub name: Name<'a>,
    pub variable: Variable,
    pub ty: Ty,
    pub access: Access,
    pub is_used: bool,
}

impl Slot<'_> {
    pub fn definition(&self) -> Definition {
        Definition::Local(self.name.place(), self.ty)
    }
}

/// A loop or a `switch` that the statement is in.
pub struct Enclosure {
    pub exit: Target,
    /// Where `continue` goes. A `switch` has none.
    pub next_round: Option<Target>,
    pub is_foreach: bool,
}

pub struct Label {
    pub target: Target,
    /// Of its declaration, or else of its first use.
    pub span: Span,
    pub is_declared: bool,
}

pub struct Checker<'a> {
    pub model: &'a Model<'a>,
    pub unit: &'a Unit,
    pub class: ClassId,
    pub state: Option<StateId>,
    pub function: Option<&'a FunctionInfo<'a>>,
    pub routine: Routine<'a>,
    pub problems: Vec<Problem>,
    pub slots: IndexMap<Symbol, Slot<'a>, FxBuildHasher>,
    pub parameter_count: u32,
    pub assigned: FxHashSet<Variable>,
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
    /// What the names stand for, if an editor wants to know. A span may hold more than its name.
    pub mentions: Option<Vec<(Span, Definition)>>,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model<'a>, class: ClassId) -> Checker<'a> {
        Checker {
            model,
            unit: model[class].name.unit,
            class,
            state: None,
            function: None,
            routine: Routine::default(),
            problems: Vec::new(),
            slots: IndexMap::default(),
            parameter_count: 0,
            assigned: FxHashSet::default(),
            enclosures: Vec::new(),
            labels: FxHashMap::default(),
            gotos: Vec::new(),
            doubtful: FxHashSet::default(),
            has_gaps: false,
            effects: 0,
            mentions: None,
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
        self.value(Op::Omitted, [], Ty::Unknown, span).with(Access::Writable)
    }

    pub fn value(&mut self, op: Op, inputs: impl IntoIterator<Item = NodeId>, ty: impl Into<Ty>, span: Span) -> Value {
        let node = self.routine.add(Operation::Op(op), inputs, span);
        if self.routine[node].height as usize >= MAX_NESTING {
            return self.too_high(span);
        }
        Value { node, ty: ty.into(), span, access: Access::Temporary }
    }

    #[cold]
    fn too_high(&mut self, span: Span) -> Value {
        let message = format!("this expression has more than {MAX_NESTING} operations inside one another");
        self.fail_with(Code::LimitExceeded, span, message, Some("split it into several statements".to_owned()))
    }

    pub fn omitted(&mut self, span: Span) -> Value {
        self.value(Op::Omitted, [], Ty::Void, span)
    }

    pub fn this(&mut self, span: Span) -> Value {
        self.value(Op::SelfObject, [], Base::Object(self.class), span)
    }

    pub fn none(&mut self, span: Span) -> Value {
        self.value(Op::Zero(Type::of(Base::Object(ROOT))), [], Ty::None, span)
    }

    pub fn constant(&mut self, constant: Cow<'a, Constant>, span: Span) -> Value {
        let ty = match self.model.literal_types.get(&constant.opcode) {
            Some(Ok(ty)) => *ty,
            Some(Err(message)) => return self.fail(Code::BadConstantKind, span, message),
            None => return self.unknown(span),
        };
        let node = self.routine.add(Operation::Constant(constant), [], span);
        Value { node, ty: ty.into(), span, access: Access::Temporary }
    }

    pub fn scalar(&mut self, value: Scalar, span: Span) -> Value {
        self.constant(Cow::Owned(Constant::bare(self.model.table, value)), span)
    }

    pub fn int(&mut self, value: i32, span: Span) -> Value {
        self.scalar(Scalar::Int(value), span)
    }

    /// The value of a bare literal.
    pub fn scalar_of(&self, value: Value) -> Option<&Scalar> {
        match &self.routine[value.node].operation {
            Operation::Constant(constant) => constant.scalar(self.model.table),
            Operation::Op(_) => None,
        }
    }

    pub fn literal(&mut self, literal: Literal<'a>, span: Span) -> Value {
        self.mention_literal(&literal, span);
        match literal {
            Literal::Constant(constant) => self.constant(Cow::Owned(constant), span),
            Literal::None => self.none(span),
            Literal::Class(class) => self.value(Op::ClassObject(class), [], Base::Class(class), span),
            Literal::Enum(id) => self.value(Op::EnumObject(id), [], Base::Object(ROOT), span),
            Literal::EnumValue(id, value) => self.value(Op::EnumValue(id, value), [], Base::Enum(id), span),
            Literal::Asset(class, path) => {
                let path = self.name_id(path, span);
                self.value(Op::Asset(class, path), [], Base::Object(class), span)
            }
        }
    }

    pub fn name_id(&mut self, text: &'a str, span: Span) -> NameId {
        self.routine.names.push((span.start, text));
        NameId(self.routine.names.len() as u32)
    }

    pub fn add_local(&mut self, name: NameId, ty: Type) -> Variable {
        self.routine.locals.push(Local { name, ty });
        Variable(self.parameter_count + self.routine.locals.len() as u32 - 1)
    }

    /// A new local that the programmer cannot name.
    pub fn temporary(&mut self, ty: Type, span: Span) -> Value {
        let variable = self.add_local(NameId::NONE, ty);
        self.value(Op::Local(variable), [], ty, span).with(Access::Writable)
    }

    /// Evaluates a value now, and gives a way to read it any number of times.
    pub fn held(&mut self, value: Value) -> Value {
        let is_fixed = matches!(
            self.routine.op(value.node),
            None | Some(Op::ClassObject(_) | Op::SelfObject | Op::Zero(_) | Op::EnumValue(..))
        );
        let Some(ty) = value.ty.known().filter(|_| !is_fixed) else { return value };
        let local = self.temporary(ty, value.span);
        self.store(local, value);
        local
    }

    pub fn run(&mut self, op: Op, inputs: impl IntoIterator<Item = NodeId>, span: Span) {
        let node = self.routine.add(Operation::Op(op), inputs, span);
        self.routine.steps.push(Step::Run(node));
    }

    pub fn discard(&mut self, value: Value) {
        self.routine.steps.push(Step::Run(value.node));
    }

    pub fn store(&mut self, place: Value, value: Value) {
        self.run(Op::Let, [place.node, value.node], place.span);
    }

    pub fn place(&mut self, label: Target) {
        self.routine.steps.push(Step::Place(label));
    }

    pub fn is_static(&self) -> bool {
        self.function.is_some_and(|function| function.is(FunctionFlags::STATIC))
    }

    /// Whether the word alone is a local, a variable or a constant here.
    pub fn is_variable(&self, name: Symbol) -> bool {
        self.slots.contains_key(&name) || self.model.find_variable(self.class, name).is_some()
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
