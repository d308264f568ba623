//! `usc dap`: the debugger, on standard input and output.

use crate::load::Loader;
use std::io::{self, Write};
use usc_driver::Failure;

pub fn serve(loader: &Loader) -> Result<(), Failure> {
    if loader.owns_process {
        crate::threads::use_several();
    }
    let output = take_stdout().map_err(|cause| Failure::Input(format!("cannot use standard output: {cause}")))?;
    usc_debugger::serve(loader.driver, io::stdin(), output);
    Ok(())
}

/// From here on, what a game's natives print goes to standard error, and so cannot break a message.
#[cfg(unix)]
fn take_stdout() -> io::Result<impl Write + Send> {
    use std::os::fd::AsFd;
    let own = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(std::fs::File::from(own))
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot redirect a stream")]
fn take_stdout() -> io::Result<impl Write + Send> {
    use std::ffi::c_int;
    use std::os::windows::io::AsHandle;
    // SAFETY: it follows no pointer, and the handle that it closes is the C library's own.
    unsafe extern "C" {
        safe fn _dup2(from: c_int, to: c_int) -> c_int;
    }
    let own = io::stdout().as_handle().try_clone_to_owned()?;
    // In a console program this also replaces the process's standard handle, which Rust writes to.
    if _dup2(2, 1) != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(std::fs::File::from(own))
}

#[cfg(not(any(unix, windows)))]
fn take_stdout() -> io::Result<impl Write + Send> {
    Ok(io::stdout())
}
