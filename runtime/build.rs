//! Says how the interpreter gets from one instruction to the next. See `src/vm/exec/dispatch.rs`.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let level = var("OPT_LEVEL").unwrap_or_default();
    let has_tail_calls = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64" || arch == "aarch64");
    if level != "0" && has_tail_calls {
        println!("cargo::rustc-cfg=usc_threaded");
    }
    if level == "2" || level == "3" {
        println!("cargo::rustc-cfg=usc_fully_optimised");
    }
}
