//! Save files, hot reload, and `usc saves check`.

use super::options::VmOptions;
use super::session::Session;
use crate::built::is_built;
use crate::failure::Failure;
use crate::files::write_atomically;
use crate::load::Loader;
use crate::report::Reporter;
use crate::streams::Stream;
use std::path::{Path, PathBuf};
use usc_runtime::{Fit, Restored, Vm};

pub fn save(vm: &Vm, path: &Path, note: &[u8]) -> Result<(), Failure> {
    write_atomically(path, &vm.save_with(note).map_err(|error| Failure::in_file(path, error.message()))?)
}

fn restore(vm: &mut Vm, path: &Path) -> Result<Restored, String> {
    let bytes = std::fs::read(path).map_err(|cause| format!("refused: {cause}"))?;
    vm.load(&bytes).map_err(|cause| format!("refused: {cause}"))
}

/// Says what happened, unless the save fits exactly and nothing is lost.
pub fn load(vm: &mut Vm, path: &Path, reporter: &Reporter) -> Result<Restored, Failure> {
    let restored = restore(vm, path).map_err(|refusal| Failure::in_file(path, refusal))?;
    if restored.fit() != Fit::Exact {
        reporter.note(&format!("{}: {}", path.display(), restored.fit()));
    }
    restored.remarks().iter().for_each(|remark| reporter.note(remark));
    Ok(restored)
}

/// Compiles again, and moves the VM to the new code. After any error, which it reports, the old code goes on.
pub fn reload(vm: &mut Vm, paths: &[PathBuf], loader: &Loader) -> Option<Restored> {
    let reporter = loader.reporter;
    let program = loader.load(paths).and_then(|program| program.bind());
    let reloaded = program.and_then(|new| vm.reload(&new).map_err(|cause| Failure::Input(format!("refused: {cause}"))));
    match &reloaded {
        Ok(restored) => {
            reporter.note(&format!("reloaded: {}", restored.fit()));
            restored.remarks().iter().for_each(|remark| reporter.note(remark));
        }
        Err(failure) => {
            reporter.failure(failure);
            reporter.note("the old code goes on");
        }
    }
    reloaded.ok()
}

/// Mods can stand among the saves.
pub fn check(
    path: PathBuf,
    files: Vec<PathBuf>,
    options: &VmOptions,
    loader: &Loader,
    out: &Stream,
) -> Result<u8, Failure> {
    let (mut paths, saves): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_built(file));
    if saves.is_empty() {
        return Err(Failure::Usage("give at least one save after the program".to_owned()));
    }
    paths.insert(0, path);
    let session = Session::new(loader.load(&paths)?, &paths, options)?;
    let mut vm = session.vm(|_| Ok(())).map_err(|error| Failure::Input(error.to_string()))?;
    let mut is_any_refused = false;
    for save in saves {
        let verdict = restore(&mut vm, &save).map(|restored| {
            restored.remarks().iter().fold(restored.fit().to_string(), |text, remark| format!("{text}\n    {remark}"))
        });
        is_any_refused |= verdict.is_err();
        out.print(&format!("{}: {}\n", save.display(), verdict.unwrap_or_else(|refusal| refusal)));
    }
    Ok(is_any_refused.into())
}
