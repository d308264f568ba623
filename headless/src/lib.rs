//! An engine with no screen, map or socket, on which a game's own scripts play a match.
//!
//! It binds the natives of `Engine` for all three generations: collision, physics, players, bots' senses and the like.
//! They bind only in a program whose `Actor` has collision, so the built-in classes are left as they are. It knows the
//! classes of `Core` and `Engine`, and no game's. Compile [`SOURCES`] with a game's scripts to get `MatchTest`.
//!
//! ```
//! let mut registry = usc_stdlib::registry();
//! usc_headless::register(registry.tolerate_unregistered());
//! ```

/// Registers a native whose body has the engine, and the object that it was called on.
macro_rules! native {
    ($registry:ident, $path:expr, |$engine:ident, $this:pat_param $(, $name:ident: $ty:ty)* $(,)?| $body:expr) => {
        $registry.function($path, move |context: &mut usc_runtime::Context $(, $name: $ty)*| -> $crate::Result<_> {
            let $this = context.this();
            let $engine = &mut $crate::engine::Engine::new(context)?;
            $body
        })
    };
}

mod actors;
mod animation;
mod bases;
mod bots;
mod bytes;
mod collision;
mod components;
mod console;
mod engine;
mod level;
mod lists;
mod looks;
mod net;
mod pawns;
mod physics;
mod players;
mod schema;
mod services;
mod silent;
mod space;
mod state;
mod touches;
mod traces;
mod turns;
mod views;
mod weapons;

use usc_runtime::Registry;
use usc_stdlib::Source;

macro_rules! source {
    ($name:literal, $dialects:expr, $file:literal) => {
        Source::new("MatchTesting", concat!("Classes/", $name), $dialects, include_str!(concat!("../scripts/", $file)))
    };
}

const ALL: &[&str] = &["ue1", "ue2", "ue3", "unreal227", "usc"];

/// The package `MatchTesting`. It needs the standard `Testing`, and a game's own `Engine`.
pub const SOURCES: &[Source] = &[
    source!("MatchTest.uc", ALL, "MatchTest.uc"),
    source!("MatchConnection.uc", ALL, "MatchConnection.uc"),
    source!("MatchNetwork.uci", ALL, "network.uci"),
    source!("MatchDialect.uci", &["ue1", "unreal227"], "ue1.uci"),
    source!("MatchDialect.uci", &["ue2"], "ue2.uci"),
    source!("MatchDialect.uci", &["ue3", "usc"], "ue3.uci"),
];

/// Adds the engine to the [standard registry](usc_stdlib::registry). It [marks](Registry::mark_as_library) all that is
/// there as a library, so a game's own natives come afterwards.
pub fn register(registry: &mut Registry) {
    registry.only_with(schema::MARK, |registry| {
        for register in [
            // First, so that any native with a body wins over one that does nothing.
            silent::register,
            actors::register,
            animation::register,
            bases::register,
            bots::register,
            collision::register,
            components::register,
            console::register,
            level::register,
            lists::register,
            looks::register,
            net::register,
            pawns::register,
            physics::register,
            players::register,
            services::register,
            state::register,
            touches::register,
            traces::register,
            turns::register,
            views::register,
            weapons::register,
        ] {
            register(registry);
        }
    });
    registry.mark_as_library();
}

type Result<T> = std::result::Result<T, usc_runtime::ScriptError>;
