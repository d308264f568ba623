//! UnrealScript for Bevy: scripts as assets with hot reload, entities as actors, and natives that reach the `World`.
//!
//! Add a [`ScriptPlugin`], and give an entity an [`Actor`]. In a native, [`world`] is the ECS and [`entity`] the caller.

mod actors;
mod loader;
mod plugin;
#[cfg(feature = "compiler")]
mod sources;
mod vm;

pub use actors::{Actor, EntityBits, actor_of, entity, entity_of, world};
pub use loader::Scripts;
pub use plugin::{ScriptEvent, ScriptPlugin, ScriptSystems};
pub use vm::{enter, load, with_vm};

type Result<T, E = usc_runtime::ScriptError> = std::result::Result<T, E>;
