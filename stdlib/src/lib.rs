//! The `Core` and `Engine` packages, their natives and their constant kinds.
//!
//! Compile [`SOURCES`] with a program, and load the result with [`registry`]. A game's own `Object.uc` and `Actor.uc`
//! bind to the same natives, by name and signature.

mod actors;
mod asset_nodes;
mod asset_values;
mod colors;
mod constants;
mod curves;
mod destroying;
mod fakes;
mod iterators;
mod letters;
mod level;
mod matrices;
mod numbers;
mod objects;
mod older_engines;
mod operators;
mod owners;
mod quaternions;
mod random;
mod rotators;
pub mod scene;
mod settings;
mod sources;
mod states;
pub mod story;
mod strings;
mod testing;
mod timers;
mod ue1;
mod variables;
mod vectors;
mod wide_numbers;

pub use actors::spawn;
pub use sources::{SOURCES, Source};

/// The steps of the standard natives, for an engine that binds its own `Spawn`, `Destroy` or `DynamicLoadObject`.
pub mod steps {
    pub use crate::actors::{Spawning, begin_play, create, finish_spawning};
    pub use crate::destroying::{Ending, destroy_with};
    pub use crate::level::default_level;
    pub use crate::objects::{find as find_object, load_object};
    pub use crate::owners::set_owner;
}

use usc_runtime::Registry;

/// A registry with all of the standard natives and constant kinds, to which a game adds its own.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    constants::register(registry.constants_mut()).expect("the standard kinds clash with no built-in one");
    for register in [
        // First, since a function of `f64` also fits a declaration with floats, and those have their own.
        wide_numbers::register,
        actors::register,
        asset_nodes::register,
        asset_values::register,
        colors::register,
        curves::register,
        fakes::register,
        iterators::register,
        level::register,
        settings::register,
        testing::register,
        matrices::register,
        numbers::register,
        objects::register,
        owners::register,
        quaternions::register,
        random::register,
        rotators::register,
        scene::natives::register,
        states::register,
        story::register,
        strings::register,
        timers::register,
        vectors::register,
        older_engines::register,
        ue1::register,
        // Last, so that an instruction wins over a function of the same name.
        operators::register,
    ] {
        register(&mut registry);
    }
    registry.mark_as_library().mark_as_keeping_no_names();
    registry
}

type Result<T> = std::result::Result<T, usc_runtime::ScriptError>;
