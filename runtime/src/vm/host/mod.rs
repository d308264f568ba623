//! What Rust code sees of a VM: values, natives and the context that they run in.
#![forbid(unsafe_code)]

mod asset_access;
mod binding;
mod context;
mod declarations;
#[doc(hidden)]
pub mod dynamic;
mod function;
mod game_state;
mod latent;
mod native;
mod program;
mod reflection;
mod registry;
mod settings_access;
mod signature;
mod slot;
mod text_access;
mod value;
mod vm;
mod world_access;

pub use context::Context;
pub use function::{Arguments, Function, Returned};
pub use latent::Latent;
pub use native::{NativeFunction, NativeMethod, NativeParameter, NativeResult};
pub use program::Program;
pub use registry::Registry;
pub use slot::Slot;
pub use value::ScriptValue;
pub use vm::Vm;

pub(super) use program::Loaded;

use super::parts::{Class, Name, Object};
