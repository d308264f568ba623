//! The lowered form of a program. It is private: no file mentions it, and it points into no VM.

mod call_layout;
mod counters;
mod dispatch;
mod divisor;
mod frame;
mod function;
mod heat;
mod image;
mod instruction;
mod listing;
mod operand;
mod roles;
mod routine;
mod shared;
mod table;
mod waits;
mod world_rules;

pub(crate) use call_layout::{CallLayout, ParameterLayout, is_writable};
pub use counters::FunctionCounts;
pub(crate) use counters::{Counter, Counters};
pub(crate) use dispatch::Dispatch;
pub(crate) use divisor::Divisor;
pub(crate) use frame::*;
pub(crate) use function::{Callee, Code, Entry, InlinedCall, Label, Miss, PointerKind, Root, Site};
pub(crate) use heat::{Gate, Heat};
pub use image::Flavor;
pub(crate) use image::{Events, Image};
pub(crate) use instruction::*;
pub(crate) use listing::Listing;
pub(crate) use operand::{DynamicElement, FixedElement, Indirect, Jump, Lookup, MathOp, Operand, Reg, TextOp};
pub(crate) use roles::{Roles, Route};
pub(crate) use routine::*;
pub(crate) use shared::Shared;
pub(crate) use table::Effects;
pub(crate) use waits::{Pending, Wait, Waits};
pub(crate) use world_rules::{Forgetting, TimerFields, WorldRules};
