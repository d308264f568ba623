//! Which warnings are hidden, and which are errors.

use crate::args::Warnings;
use usc_compiler::{Code, Options, Severity};

/// Overrides earlier levels. Here, one code counts for more than `warnings`, and then allowing for more than denying.
pub fn set_levels(options: &mut Options, allow: impl Iterator<Item = Warnings>, deny: impl Iterator<Item = Warnings>) {
    let mut levels: Vec<_> =
        deny.map(|warnings| (warnings, false)).chain(allow.map(|warnings| (warnings, true))).collect();
    levels.sort_by_key(|(warnings, _)| *warnings != Warnings::All);
    for (warnings, is_allowed) in levels {
        let is_meant = |code: &Code| {
            code.severity() == Severity::Warning && (warnings == Warnings::All || warnings == Warnings::One(*code))
        };
        options.allowed.retain(|code| !is_meant(code));
        let list = if is_allowed { &mut options.allowed } else { &mut options.denied };
        list.extend(Code::ALL.iter().copied().filter(is_meant));
    }
}
