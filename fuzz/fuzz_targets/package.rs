#![no_main]

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |bytes: &[u8]| { usc_fuzz::package::check(bytes); });

/// They are made afresh, since they follow the compiler.
fn plant_seeds() {
    for (number, seed) in usc_fuzz::package::seeds().iter().enumerate() {
        std::fs::write(format!("{}/corpus/package/seed{number}", env!("CARGO_MANIFEST_DIR")), seed).unwrap();
    }
}
