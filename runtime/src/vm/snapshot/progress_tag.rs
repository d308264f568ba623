//! How a save says how far a state's code has come.

pub(super) const STOPPED: u8 = 0;
pub(super) const AT_LABEL: u8 = 1;
pub(super) const AT_FUNCTION: u8 = 2;
pub(super) const SUSPENDED: u8 = 3;
