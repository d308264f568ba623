//! The script classes, built into the binary.

/// One built-in script file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source {
    /// The script package: `Core`, `Engine` or `Testing`.
    pub package: &'static str,
    /// The path that messages show.
    pub path: &'static str,
    /// The UnrealScript.
    pub text: &'static str,
}

macro_rules! source {
    ($package:literal, $class:literal) => {
        Source {
            package: $package,
            path: concat!($package, "/Classes/", $class, ".uc"),
            text: include_str!(concat!("../scripts/", $package, "/Classes/", $class, ".uc")),
        }
    };
}

/// The classes of the standard library, to compile together with a program.
pub const SOURCES: &[Source] = &[
    source!("Core", "Object"),
    source!("Core", "Interface"),
    source!("Core", "Component"),
    source!("Core", "Commandlet"),
    source!("Engine", "Actor"),
    source!("Engine", "Info"),
    source!("Engine", "WorldInfo"),
    source!("Testing", "TestCase"),
];
