//! Typed expressions.

use crate::model::{Literal, Ty};
use crate::source::Span;
use crate::syntax::fit;
use crate::typed::LocalId;
use usc_format::package::{Base, FieldId, FunctionId, StateId};
use usc_format::{ConstantTable, Scalar, ScalarType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    /// All of it, with any parentheses around it.
    pub span: Span,
    /// The part that a run-time warning should point at, such as an operator.
    pub anchor: Span,
    /// The most operations inside one another, with this one.
    pub depth: u32,
}

#[derive(Debug)]
pub enum ExprKind {
    /// A named constant is its literal too. A number that leads an expression already has the type that is wanted.
    Literal(Literal),
    /// The running object: `self`, or what `Name`, `default` and their like imply.
    This {
        is_written: bool,
    },
    Local(LocalId),
    /// A variable of an object, or with none of the running object.
    Field {
        object: Option<ExprId>,
        field: FieldId,
    },
    /// A member of a struct.
    Member {
        structure: ExprId,
        field: FieldId,
    },
    /// Or the value for a key of a map.
    Element {
        array: ExprId,
        index: ExprId,
    },
    Length(ExprId),
    NameOf(ExprId),
    ClassOf(ExprId),
    OuterOf(ExprId),
    /// The object that holds the defaults of a class. `default.X` is a variable of it, and `static.F()` a call on it.
    DefaultsOf(ExprId),
    New(New),
    Call(Call),
    /// An optional argument that is left out.
    Skipped,
    ArrayCall {
        array: ExprId,
        method: ArrayMethod,
        arguments: Box<[ExprId]>,
    },
    /// A prefix or postfix operator.
    Unary {
        operator: FunctionId,
        operand: ExprId,
    },
    Binary {
        operator: FunctionId,
        left: ExprId,
        right: ExprId,
    },
    /// `==` or `!=` on structs or delegates, which need no declaration.
    Compare {
        is_negated: bool,
        left: ExprId,
        right: ExprId,
    },
    Conditional {
        condition: ExprId,
        when_true: ExprId,
        when_false: ExprId,
    },
    /// To the type of this expression.
    Convert {
        value: ExprId,
        conversion: Conversion,
        /// Whether it is a cast.
        is_written: bool,
    },
    /// A function that is named but not called, which makes a delegate.
    Delegate {
        object: ExprId,
        function: FunctionId,
    },
    /// A `delegate` that has a body, as a value: what its variable holds, or that body while it holds `None`.
    DelegateOrBody {
        variable: ExprId,
        function: FunctionId,
    },
    /// What a local of this type starts as: zero, or its struct's defaults.
    Fresh,
    /// A fresh struct with these members set, in this order.
    Struct(Vec<(FieldId, ExprId)>),
    /// The rest of a static one is fresh.
    Array(Vec<ExprId>),
    /// Any value as a string, in a style that may be empty.
    Format {
        value: ExprId,
        style: String,
    },
    /// A form that only Unreal 227 or one game's engine has.
    Extension {
        form: Extension,
        operands: Vec<ExprId>,
    },
    /// A value of which at most the type is known. In a statement, it stands for code with an error.
    Opaque,
}

#[derive(Debug)]
pub enum Extension {
    /// `IsValid(Parameter)`: whether the caller gave it.
    IsGiven(LocalId),
    /// A function of the running object that says whether one item comes after another, as a delegate for `Sort`.
    Comparer(FunctionId),
    /// Of an array and a length. It gives the length.
    SetSize,
    /// Of an array, which it puts in an order that this `Rand` picks.
    Shuffle {
        random: FunctionId,
    },
    /// Of an array and an item.
    AddUnique,
    /// These two are of an array, an index and a count. They say whether the array changed.
    Insert,
    Remove,
}

/// `new(outer, name, flags) class (template)`. All but the class may be skipped.
#[derive(Debug)]
pub struct New {
    pub outer: ExprId,
    pub name: ExprId,
    pub flags: ExprId,
    pub class: ExprId,
    pub template: ExprId,
}

#[derive(Debug)]
pub struct Call {
    pub function: FunctionId,
    /// With none, the call is on the running object.
    pub receiver: Option<ExprId>,
    pub dispatch: Dispatch,
    /// One for each parameter.
    pub arguments: Box<[ExprId]>,
}

/// How a call picks among the versions of its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// By the object's class and state.
    Virtual,
    /// `Super.F()` calls exactly the function that the checker found.
    Super,
    /// `Super.F()` reaches a state that ignores the function. The arguments are evaluated, and the result is zero.
    Ignored(StateId),
    /// A static function of a class in `imports(...)`, with the object that the code puts before it. The receiver is that
    /// class's defaults, or `None` if that object is.
    Imported(Option<ExprId>),
    /// `Global.F()` goes by the object's class alone.
    Global,
    /// A struct's function. The receiver is the struct, and a static one has none.
    Struct,
    /// The receiver is a `delegate<>` value, and the function is only its signature.
    Delegate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayMethod {
    Add,
    AddItem,
    Insert,
    InsertItem,
    Remove,
    RemoveItem,
    Find,
    /// `Find('Member', Value)`. The value is the only argument.
    FindMember(FieldId),
    Sort,
    /// These two are of a map.
    Contains,
    RemoveKey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The value stands for the other type just as it is, as an object does for an ancestor or an enum for a byte.
    Unchanged,
    /// A literal that the other type can hold exactly, such as the `1` of `F + 1`, or `None` as a delegate.
    Exact,
    /// It makes a new value, such as a string from a number.
    Computed,
    /// An object or a class becomes `None` unless it turns out to be of the type.
    Checked,
    /// A function becomes a delegate that differs from it in which parameters are `out`.
    Adapted,
}

impl Call {
    pub fn operands(&self) -> impl Iterator<Item = ExprId> {
        self.receiver.into_iter().chain(self.arguments.iter().copied())
    }
}

/// The expressions of one body, which refer to one another by number.
///
/// The checker sometimes tries a reading and drops it, so not all of them are part of a statement.
#[derive(Debug, Default)]
pub struct Expressions(Vec<Expr>);

impl Expressions {
    /// Makes room for about as many as this much code has, since growing the list copies it.
    pub fn reserve_for(&mut self, code: Span) {
        const USUAL_BYTES_FOR_EACH: usize = 10;
        const MOST: usize = 1 << 22;
        self.0.reserve((code.range().len() / USUAL_BYTES_FOR_EACH).min(MOST));
    }

    pub fn add(&mut self, kind: ExprKind, ty: Ty, span: Span) -> ExprId {
        let depth = self.depth_of(&kind);
        self.0.push(Expr { kind, ty, span, anchor: span, depth });
        ExprId(self.0.len() as u32 - 1)
    }

    /// The anchor stays where it is.
    pub fn set_span(&mut self, id: ExprId, span: Span) {
        self.0[id.0 as usize].span = span;
    }

    /// From the first that was made to the last.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ExprId, &Expr)> {
        self.0.iter().enumerate().map(|(index, expr)| (ExprId(index as u32), expr))
    }

    /// The value of a bare literal as one of another type, if that loses nothing.
    pub fn exactly_as(&self, id: ExprId, wanted: Base, table: &ConstantTable) -> Option<Scalar> {
        let wanted = match wanted {
            Base::Float => ScalarType::Float,
            Base::Byte | Base::Enum(_) => ScalarType::Byte,
            _ => return None,
        };
        match &self[id].kind {
            ExprKind::Literal(Literal::Constant(constant)) => fit(constant.scalar(table)?, wanted),
            ExprKind::Convert { value, conversion: Conversion::Exact, .. } => {
                fit(&self.exactly_as(*value, self[id].ty.single()?, table)?, wanted)
            }
            _ => None,
        }
    }

    fn depth_of(&self, kind: &ExprKind) -> u32 {
        let deepest = |operands: &[ExprId]| operands.iter().map(|&id| self[id].depth).max().unwrap_or(0);
        match *kind {
            ExprKind::Literal(ref literal) => 1 + literal.extent().1 as u32,
            ExprKind::This { .. } | ExprKind::Local(_) | ExprKind::Skipped | ExprKind::Fresh | ExprKind::Opaque => 1,
            ExprKind::Field { object, .. } => 1 + deepest(object.as_slice()),
            ExprKind::Convert { value, conversion, .. } => match conversion {
                Conversion::Unchanged | Conversion::Exact | Conversion::Adapted => self[value].depth,
                Conversion::Computed | Conversion::Checked => 1 + self[value].depth,
            },
            ExprKind::Member { structure: operand, .. }
            | ExprKind::Length(operand)
            | ExprKind::NameOf(operand)
            | ExprKind::ClassOf(operand)
            | ExprKind::OuterOf(operand)
            | ExprKind::DefaultsOf(operand)
            | ExprKind::Unary { operand, .. }
            | ExprKind::Format { value: operand, .. }
            | ExprKind::Delegate { object: operand, .. } => 1 + self[operand].depth,
            // A test of the variable, inside a choice.
            ExprKind::DelegateOrBody { variable, .. } => 2 + self[variable].depth,
            ExprKind::Element { array: left, index: right }
            | ExprKind::Binary { left, right, .. }
            | ExprKind::Compare { left, right, .. } => 1 + deepest(&[left, right]),
            ExprKind::Conditional { condition, when_true, when_false } => {
                1 + deepest(&[condition, when_true, when_false])
            }
            ExprKind::New(New { outer, name, flags, class, template }) => {
                1 + deepest(&[outer, name, flags, class, template])
            }
            // Each member is set on the result of the one before it.
            ExprKind::Struct(ref members) => members.iter().fold(1, |depth, &(_, id)| 1 + depth.max(self[id].depth)),
            ExprKind::Array(ref items) => 1 + deepest(items),
            // It may be a call on the defaults of the struct's class.
            ExprKind::Call(ref call) if call.dispatch == Dispatch::Struct => {
                1 + call.operands().map(|id| self[id].depth).fold(2, u32::max)
            }
            ExprKind::Call(ref call) => 1 + deepest(call.receiver.as_slice()).max(deepest(&call.arguments)),
            ExprKind::Extension { ref operands, .. } => 2 + deepest(operands),
            ExprKind::ArrayCall { array, ref arguments, .. } => 1 + self[array].depth.max(deepest(arguments)),
        }
    }
}

impl std::ops::Index<ExprId> for Expressions {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.0[id.0 as usize]
    }
}
