//! Gives the DLL's debugging data a file of its own. Microsoft's linker would name it `usc.pdb`, as it does that of `usc.exe`.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc")
        && let Some(own) = env::var_os("OUT_DIR")
        // From `release/build/usc-capi-HASH/out` to `release`, where the DLL goes.
        && let Some(folder) = Path::new(&own).ancestors().nth(3)
    {
        println!("cargo::rustc-link-arg-cdylib=/PDB:{}", folder.join("usc.dll.pdb").display());
    }
}
