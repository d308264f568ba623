//! What Rust code sees of a VM: values, natives and the context that they run in.

mod asset_access;
mod binding;
mod call;
mod context;
mod declarations;
#[doc(hidden)]
pub mod dynamic;
mod function;
mod game_state;
mod handles;
mod latent;
mod native;
mod reflection;
mod registry;
mod settings_access;
mod text_access;
mod value;
mod world_access;

pub use super::world::{StateChange, TimerStatus};
pub use context::Context;
pub use function::{Arguments, Function, Returned};
pub use handles::{Class, Name, Object};
pub use latent::Latent;
pub use native::{NativeFunction, NativeMethod, NativeParameter, NativeResult};
pub use registry::Registry;
pub use value::{ScriptValue, Slot};

pub(super) use binding::Bindings;
pub(super) use call::catch_panic;
pub(super) use game_state::{HostValue, HostValues};
pub(super) use handles::Handles;
pub(super) use registry::Hooks;
