//! What Rust code sees of a VM: values, natives and the context that they run in.

mod context;
mod handles;
mod native;
mod reflection;
mod registry;
mod settings_access;
mod text_access;
mod value;
mod world_access;

pub use super::world::{StateChange, TimerStatus};
pub use context::{Arguments, Context};
pub use handles::{Class, Name, Object};
pub use native::{NativeFunction, NativeParameter, NativeResult};
pub use registry::Registry;
pub use value::{ScriptValue, Slot};

pub(super) use handles::Handles;
pub(super) use native::BoundNative;
pub(super) use registry::TickHook;
