//! Assets: the trees that importers put into a package, for scripts and hosts to read.

mod builder;
mod encoding;
mod listing;
mod node;
mod path;
mod table;
mod tree;

pub use builder::AssetBuilder;
pub use node::{Asset, Node};
pub use table::{Assets, add_asset};
