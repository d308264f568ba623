//! The packages of Unreal Engine 1, 2 and 3: `.u` files, and the tables of asset packages such as `.utx`.
//!
//! It serves usc's own crates, and is no stable interface. A [`Package`] has no table indices: names are text, and a
//! [`Reference`] is an object's path. Writing makes the tables, and a [`Library`] reads them back.
//!
//! ```
//! use usc_unreal::{Body, Engine, Export, Library, Package, PackageFile, Reference};
//!
//! let text = Reference::package("Notes").child("Readme", "Core", "TextBuffer");
//! let mut package = Package::new("Notes", Engine::Ue1.usual_version());
//! package.exports.push(Export::new(text, 0, Body::Text("Hello".to_owned())));
//!
//! let mut library = Library::default();
//! library.add(PackageFile::parse("Notes", package.clone().into_bytes()?)?);
//! assert_eq!(library.read_package("Notes")?, package);
//! # Ok::<(), usc_unreal::Error>(())
//! ```

#![deny(clippy::unwrap_used)]
#![allow(missing_docs, reason = "most items are the format's own fields and flags, under their usual names")]

mod archive;
mod code;
mod compression;
mod dump;
mod engine;
mod error;
mod file;
pub mod flags;
mod image;
mod library;
mod limits;
mod objects;
mod opcodes;
mod reader;
mod reference;
pub mod script;
mod subobjects;
mod values;
mod writer;

pub use code::{Assembler, Blank, Code, Token};
pub use engine::{Engine, Version};
pub use error::{Error, Result};
pub use file::{PackageFile, Row};
pub use image::{Compression, Image, Texture, TextureOptions};
pub use library::Library;
pub use limits::MAX_PACKAGE_BYTES;
pub use objects::*;
pub use opcodes::{AddedOpcode, Cast, Op, Operand};
pub use reference::{Name, Reference};
pub use values::{Tag, Value};
