//! Brings the contents of an older package up to the current version.

use super::{ClassAnnotations, Conventions, Generation, NamedConstant, ReplicationRule};
use crate::error::FormatError;
use crate::wire::{Wire, take};
use std::borrow::Cow;

pub(super) fn to_current(version: u32, contents: &[u8]) -> Result<Cow<'_, [u8]>, FormatError> {
    match version {
        1 => from_version_1(contents).map(Cow::Owned),
        _ => Ok(Cow::Borrowed(contents)),
    }
}

/// Version 1 began with three rules in place of its generation. The first, the decimals of a float, was different in each.
/// It had no annotations and no replication.
fn from_version_1(mut contents: &[u8]) -> Result<Vec<u8>, FormatError> {
    let generation = match take(&mut contents, 3)?[0] {
        6 => Generation::Ue1,
        2 => Generation::Ue2,
        _ => Generation::Ue3,
    };
    let mut migrated = Vec::new();
    Conventions { generation, has_own_core: false, is_unmeasured: true, is_extended: false }.put(&mut migrated);
    Vec::<NamedConstant>::new().put(&mut migrated);
    migrated.extend(contents);
    Vec::<ClassAnnotations>::new().put(&mut migrated);
    Vec::<ReplicationRule>::new().put(&mut migrated);
    Ok(migrated)
}
