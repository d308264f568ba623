//! Typed statements, with their control flow as it was written.

use super::expressions::{Call, Conversion, ExprId};
use crate::source::Span;
use usc_format::package::FunctionId;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Expression(ExprId),
    /// `Condition ? F() : G();`, where neither call need have a result.
    Either {
        condition: ExprId,
        when_true: ExprId,
        when_false: ExprId,
    },
    Assign {
        place: ExprId,
        value: ExprId,
    },
    /// Assigning a struct to one that extends it, such as a `Vector` to a `Plane`, sets the members that they share.
    AssignBase {
        place: ExprId,
        value: ExprId,
    },
    /// `Array.Length = Length;`. For a map the length is zero.
    SetLength {
        array: ExprId,
        length: ExprId,
    },
    /// A `local` line of the usc dialect: each local with the value that it starts with.
    Locals(Vec<(ExprId, ExprId)>),
    /// A block on its own, or several statements in the head of a `for`.
    Block(Vec<Statement>),
    /// The `if` and each `else if`, then the `else`.
    If {
        arms: Vec<Arm>,
        otherwise: Option<Vec<Statement>>,
    },
    Switch(Switch),
    While {
        condition: ExprId,
        body: Vec<Statement>,
    },
    /// With no `until`, the body runs once, or in UE1 until it breaks.
    Do {
        body: Vec<Statement>,
        until: Option<ExprId>,
    },
    For(Box<For>),
    ArrayLoop(Box<ArrayLoop>),
    MapLoop(Box<MapLoop>),
    IteratorLoop(Box<IteratorLoop>),
    Break,
    Continue,
    Return(Option<ExprId>),
    Label {
        id: LabelId,
        name: String,
    },
    /// In a function.
    Goto(LabelId),
    /// In state code. The label is found by name when this runs, and may be in another class's part of the state.
    GotoName(ExprId),
    Stop,
    Assert(ExprId),
    /// Stands for the code of a dependency that has an error, and is a script error with this message.
    Fail(String),
}

/// Numbers the labels of one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LabelId(pub u32);

#[derive(Debug)]
pub struct Arm {
    pub condition: ExprId,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Switch {
    pub subject: ExprId,
    /// What stands before the first case. Only a `goto` can reach it.
    pub preamble: Vec<Statement>,
    /// Each falls into the next.
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    /// It has the type of the subject, or any class. `None` for `default`.
    pub value: Option<ExprId>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct For {
    pub start: Option<Statement>,
    pub condition: ExprId,
    pub step: Option<Statement>,
    pub body: Vec<Statement>,
}

/// `foreach Array(Item, Index)`.
#[derive(Debug)]
pub struct ArrayLoop {
    pub head: LoopHead,
    pub array: ExprId,
    /// Whether the array is a variable, whose changes the later rounds see. Any other is evaluated once.
    pub is_variable: bool,
    pub item: LoopVariable,
    pub index: Option<LoopVariable>,
    /// The `<` and `++` that the class has for ints, for a target that must count the rounds itself.
    pub less: FunctionId,
    pub increment: FunctionId,
    pub body: Vec<Statement>,
}

/// `foreach Map(Key, Value)`. It goes through the entries that the map had at its start.
#[derive(Debug)]
pub struct MapLoop {
    pub head: LoopHead,
    pub map: ExprId,
    /// Whether the map is a variable that no round can change, so that the loop needs no copy of it.
    pub is_steady: bool,
    pub key: LoopVariable,
    pub value: Option<LoopVariable>,
    pub body: Vec<Statement>,
}

/// A place that each round sets.
#[derive(Debug)]
pub struct LoopVariable {
    pub place: ExprId,
    /// To the place's type, if that is not the value's.
    pub conversion: Option<Conversion>,
}

/// `foreach Iterator(Arguments)`.
#[derive(Debug)]
pub struct IteratorLoop {
    pub head: LoopHead,
    /// The receiver and the arguments that are not `out` are evaluated once.
    pub call: Call,
    /// The argument that gets each item, if its class is not the one that the iterator declares.
    pub narrowed_item: Option<ExprId>,
    pub body: Vec<Statement>,
}

/// What follows the word `foreach`.
#[derive(Clone, Copy, Debug)]
pub struct LoopHead {
    pub span: Span,
    /// Of the array's or the iterator's name.
    pub name: Span,
}
