//! The stable form of a save, and how a place in old code is found in new code. Nothing here knows a VM.

mod align;
mod fingerprint;
mod outline;
mod tables;

pub(crate) use fingerprint::Fingerprint;
pub(crate) use outline::{Bookmark, Outline, Stop};
pub(crate) use tables::*;
