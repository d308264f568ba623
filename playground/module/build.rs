//! Has the linker leave out the padding that it keeps in each call and address for a later link.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    // The linker can only do so without debugging data, which the profile `web` strips.
    if is("CARGO_CFG_TARGET_FAMILY", "wasm") && is("OPT_LEVEL", "z") {
        println!("cargo::rustc-link-arg=--compress-relocations");
    }
}
