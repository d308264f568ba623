//! The README and the pages under `docs/` are true: their links lead somewhere, and their examples work.

mod commands;
mod embedding;
mod hosts;
mod kinds;
mod links;
mod page;
mod scripts;
mod stages;
