//! `usc saves check`: says how each save would load into a build.

use super::saves::restore;
use crate::args::VmOptions;
use crate::load::Loader;
use crate::streams::Stream;
use std::path::PathBuf;
use usc_driver::layout::is_built;
use usc_driver::{Failure, Session};

/// Mods can stand among the saves.
pub fn check_saves(
    path: PathBuf,
    files: Vec<PathBuf>,
    options: &VmOptions,
    denies_losses: bool,
    loader: &Loader,
    out: &Stream,
) -> Result<u8, Failure> {
    let (mut paths, saves): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_built(file));
    if saves.is_empty() {
        return Err(Failure::Usage("give at least one save after the program".to_owned()));
    }
    paths.insert(0, path);
    let session = Session::new(loader.load(&paths)?, &options.settings)?;
    let mut vm =
        session.vm(options.for_runtime().sink(|_| Ok(()))).map_err(|error| Failure::Input(error.to_string()))?;
    let mut is_any_refused = false;
    let mut lossy = Vec::new();
    for save in saves {
        let verdict = restore(&save, |bytes| vm.load(bytes)).map(|restored| {
            lossy.extend(restored.has_losses().then(|| save.display().to_string()));
            restored.remarks().iter().fold(restored.fit().to_string(), |text, remark| format!("{text}\n    {remark}"))
        });
        is_any_refused |= verdict.is_err();
        out.deliver(&format!("{}: {}\n", save.display(), verdict.unwrap_or_else(|refusal| refusal)))?;
    }
    if denies_losses && !lossy.is_empty() {
        return Err(Failure::Input(format!("something is lost from {}", lossy.join(", "))));
    }
    Ok(is_any_refused.into())
}
