#![no_main]

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |bytes: &[u8]| { usc_fuzz::unreal::check(bytes); });

/// They are made afresh, since they follow the compiler.
fn plant_seeds() {
    for (number, seed) in usc_fuzz::unreal::seeds().iter().enumerate() {
        std::fs::write(format!("{}/corpus/unreal/seed{number}", env!("CARGO_MANIFEST_DIR")), seed).unwrap();
    }
}
