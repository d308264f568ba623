#![no_main]

#[path = "../checks/ogre.rs"]
mod ogre;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = ogre::check(bytes));
