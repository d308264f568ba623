//! The lowered form of a program. It is private: no file mentions it, and it points into no VM.

mod dispatch;
mod function;
mod heat;
mod image;
mod instruction;
mod routine;
mod shared;
mod waits;

pub(crate) use dispatch::Dispatch;
pub(crate) use function::{Code, Entry, InlinedCall, Label, PointerKind, Root, Site};
pub(crate) use heat::{Gate, Heat};
pub(crate) use image::{Events, Flavor, Image};
pub(crate) use instruction::*;
pub(crate) use routine::*;
pub(crate) use shared::Shared;
pub(crate) use waits::{Pending, Wait, Waits};
