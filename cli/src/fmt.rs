//! `usc fmt`: formats files in place, or says which would change.

use crate::load::Loader;
use crate::output::{reason, replace_source};
use crate::streams::Stream;
use rayon::prelude::*;
use std::path::PathBuf;
use usc_driver::layout::shown_path;
use usc_driver::{Failure, Formatted};

/// The status is 1 if a file had to be left alone, or with `only_checks` if one would change.
pub fn fmt(paths: &[PathBuf], only_checks: bool, loader: &Loader, out: &Stream) -> Result<u8, Failure> {
    if loader.owns_process {
        crate::threads::use_several();
    }
    let files = loader.driver.format(paths)?;
    let total = files.len();
    let (mut changed, mut errors, mut left_alone) = (Vec::new(), Vec::new(), Vec::new());
    for (path, formatted) in files {
        match formatted {
            Formatted::Changed(bytes) => changed.push((path, bytes)),
            Formatted::Refused(reason, diagnostics) => {
                errors.extend(diagnostics);
                left_alone.push((path, reason));
            }
            _ => {}
        }
    }
    let mut count = changed.len();
    if only_checks {
        out.deliver(&String::from_iter(changed.iter().map(|(path, _)| shown_path(path) + "\n")))?;
    } else {
        let failure = |(path, bytes): (PathBuf, Vec<u8>)| {
            replace_source(&path, &bytes).err().map(|cause| (path, format!("it cannot be written: {}", reason(&cause))))
        };
        let failures = Vec::from_par_iter(changed.into_par_iter().filter_map(failure));
        count -= failures.len();
        left_alone.extend(failures);
    }
    loader.reporter.diagnostics(&errors);
    for (path, reason) in &left_alone {
        loader.reporter.failure(&Failure::Input(format!("{} is left as it is, since {reason}", shown_path(path))));
    }
    if count > 0 {
        let verb = if only_checks { "`usc fmt` would change" } else { "formatted" };
        loader.reporter.note(&format!("{verb} {count} of {total} file{}", if total == 1 { "" } else { "s" }));
    }
    Ok(u8::from(!left_alone.is_empty() || only_checks && count > 0))
}
