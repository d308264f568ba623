//! Says whether the interpreter's handlers can end in jumps to each other. See `src/vm/exec/dispatch.rs`.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_optimised = var("OPT_LEVEL").is_ok_and(|level| level != "0");
    let has_tail_calls = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64" || arch == "aarch64");
    if is_optimised && has_tail_calls {
        println!("cargo::rustc-cfg=usc_threaded");
    }
}
