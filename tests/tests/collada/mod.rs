//! COLLADA scenes. Each expected value is worked out from the specification, and the comment beside it says how.

mod animations;
mod command;
mod errors;
mod files;
mod limits;
mod materials;
mod meshes;
mod skins;
mod transforms;
