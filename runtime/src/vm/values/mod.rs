//! What is done to a value of any type. None of it runs a script or collects, so all of it works on views.
#![forbid(unsafe_code)]

pub(super) mod config;
mod conversion;
mod equality;
mod expansion;
mod instancing;
mod property_text;

pub(super) use conversion::{parse_text, to_text};
pub(super) use equality::equal;
pub(super) use expansion::check_expansion;
pub(super) use instancing::{bind_to_owner, instantiate, needs_binding};
pub(super) use property_text::{Importer, export, split_outside, unquoted};
