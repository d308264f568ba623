//! Which warnings are hidden, and which are errors.

use usc_compiler::{Code, Options, Severity};

/// One warning, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warnings {
    /// Every warning.
    All,
    /// The warning of this code.
    One(Code),
}

/// Takes `warnings`, or a warning's code.
impl std::str::FromStr for Warnings {
    type Err = String;

    fn from_str(name: &str) -> Result<Warnings, String> {
        if name.eq_ignore_ascii_case("warnings") {
            return Ok(Warnings::All);
        }
        let code = name.replace('-', "_").parse::<Code>().map_err(|cause| cause.to_string())?;
        if code.severity() == Severity::Error {
            Err(format!("`{code}` is an error, not a warning"))
        } else {
            Ok(Warnings::One(code))
        }
    }
}

/// Overrides earlier levels. Here, one code counts for more than `warnings`, and then allowing for more than denying.
pub fn set_levels(options: &mut Options, allow: &[Warnings], deny: &[Warnings]) {
    let mut levels: Vec<_> =
        deny.iter().map(|&warnings| (warnings, false)).chain(allow.iter().map(|&warnings| (warnings, true))).collect();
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
