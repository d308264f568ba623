//! The checked code or data of one function, state, class or struct.

use super::defaults::Defaults;
use super::expressions::{ExprId, Expressions};
use super::statements::Statement;
use crate::model::{Definition, Ty};
use crate::source::Span;
use usc_format::package::{FunctionId, StateId, StructId};

/// Names one of a class's bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyOwner {
    Function(FunctionId),
    State(StateId),
    Class,
    Struct(StructId),
}

/// Code with errors has a body too, but only one without them may be emitted.
#[derive(Debug)]
pub struct Body {
    pub expressions: Expressions,
    /// A function's parameters come first.
    pub locals: Vec<Local>,
    /// The objects through which constants are named, as in `Pawn.MaxHealth`, by the anchors of their literals.
    pub holders_of_constants: Vec<(Span, ExprId)>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Function(Function),
    StateCode(Vec<Statement>),
    Class { replication: Vec<ReplicationRule>, defaults: Defaults },
    Struct(Defaults),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(pub u32);

/// A parameter, or a variable that a `local` line declares.
#[derive(Debug)]
pub struct Local {
    pub name: String,
    pub span: Span,
    pub ty: Ty,
}

#[derive(Debug)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    /// Absent if the declaration ends in `;`.
    pub statements: Option<Vec<Statement>>,
}

#[derive(Debug)]
pub struct Parameter {
    pub default: Option<ExprId>,
    /// It is only `out` to match the function that it overrides, so changing it must not change the caller's variable.
    pub is_private_copy: bool,
}

/// `reliable if (condition) A, B;`
#[derive(Debug)]
pub struct ReplicationRule {
    /// Absent in UE3, where a rule has no such word.
    #[cfg_attr(not(feature = "listings"), expect(dead_code, reason = "between our VMs nothing is lost"))]
    pub is_reliable: Option<bool>,
    pub condition: ExprId,
    /// Variables and functions.
    pub members: Vec<Definition>,
}
