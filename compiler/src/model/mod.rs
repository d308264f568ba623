//! What a program declares, and what each name means where. It does not change once the bodies are being checked.

mod arithmetic;
mod assets;
mod build_order;
mod conversions;
mod declaration_literals;
mod definition;
mod engine_sizes;
mod entities;
mod inherited;
mod kinds;
mod literals;
mod lookup;
mod nested;
mod sources;
mod suggestions;
mod tables;
mod versions;

pub use build_order::BuildOrder;
pub use conversions::WIDENING;
pub use declaration_literals::Declared;
pub use definition::Definition;
pub use engine_sizes::MAX_ENGINE_SIZE;
pub use entities::*;
pub use kinds::{Component, KindInfo, has_function_handler, is_of_an_engine};
pub use literals::Literal;
pub use lookup::{Found, primitive, reported};
pub use sources::{Anchor, ClassSource};
pub use tables::{Model, ROOT};
pub use versions::Version;
