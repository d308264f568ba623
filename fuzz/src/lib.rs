//! What must hold for any input. The fuzz targets call these checks, and so does `cargo test`.

mod assets;
pub mod collada;
mod game;
pub mod ini;
pub mod ogre;
pub mod package;
pub mod save;
pub mod sheet;
pub mod source;
pub mod unreal;
