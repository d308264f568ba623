//! What is done to a value of any type. None of it runs a script or collects, so all of it works on views.
#![forbid(unsafe_code)]

pub(super) mod config;
mod conversion;
mod equality;
mod expansion;
mod export;
mod import;
mod instancing;
mod literal_text;
mod object_paths;
mod setting_lines;
mod styled;
mod terms;

pub(super) use conversion::{parse_text, to_text};
pub(super) use equality::equal;
pub(super) use expansion::check_expansion;
pub(super) use export::{export, export_as_ue1};
pub(super) use import::Importer;
pub(super) use instancing::{bind_to_owner, instantiate, needs_binding};
pub(super) use object_paths::Search;
pub(super) use setting_lines::text_of_line;
pub(super) use styled::styled;
pub(super) use terms::{store_term, term_of};
