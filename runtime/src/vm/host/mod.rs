//! What Rust code sees of a VM: values, natives and the context that they run in.
#![forbid(unsafe_code)]

mod asset_access;
mod binding;
mod constants;
mod context;
mod declarations;
mod delegate;
pub mod dynamic;
mod foreign;
mod function;
mod game_state;
#[cfg(any(feature = "glam", feature = "glam033"))]
mod glam_values;
mod latent;
mod maps;
mod mismatch;
mod native;
pub mod network;
mod old_kinds;
mod parameter;
mod program;
mod reflection;
mod registry;
mod result;
mod screening;
mod settings_access;
mod signature;
mod slot;
#[doc(hidden)]
pub mod text;
mod text_access;
mod value;
mod variable;
mod vm;
mod world_access;

pub use constants::ConstantFunction;
pub use context::Context;
pub use delegate::Delegate;
pub use foreign::ScriptAs;
pub use function::{Arguments, Function, Returned};
pub use latent::Latent;
pub use native::{NativeFunction, NativeMethod};
pub use parameter::NativeParameter;
pub use program::Program;
pub use registry::Registry;
pub use result::NativeResult;
pub use slot::Slot;
pub use value::ScriptValue;
pub use variable::Variable;
pub use vm::Vm;

pub(super) use program::Loaded;
pub(super) use registry::Hooks;

use super::parts::{Class, Name, Object};
