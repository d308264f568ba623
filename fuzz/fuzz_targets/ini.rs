#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    usc_fuzz::ini::check(bytes);
});
