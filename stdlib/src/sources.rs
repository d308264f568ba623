//! The script classes, built into the binary.

/// One built-in script file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source {
    /// The script package: `Core`, `Engine`, `Testing`, `Importers` or `Storytelling`.
    pub package: &'static str,
    /// The path in the package's folder.
    pub path: &'static str,
    /// The dialects whose library has this file: `ue1`, `ue2`, `ue3`, `unreal227` and `usc`.
    pub dialects: &'static [&'static str],
    /// The UnrealScript.
    pub text: &'static str,
}

impl Source {
    /// A file of another library.
    pub const fn new(
        package: &'static str,
        path: &'static str,
        dialects: &'static [&'static str],
        text: &'static str,
    ) -> Source {
        Source { package, path, dialects, text }
    }
}

macro_rules! source {
    ($package:literal, $name:literal, $dialects:expr, $file:literal) => {
        Source {
            package: $package,
            path: concat!("Classes/", $name),
            dialects: $dialects,
            text: include_str!(concat!("../scripts/", $file)),
        }
    };
}

const ALL: &[&str] = &["ue1", "ue2", "ue3", "unreal227", "usc"];
const OLDER: &[&str] = &["ue1", "ue2", "unreal227"];
const LATER: &[&str] = &["ue2", "ue3", "usc"];
const UE1: &[&str] = &["ue1", "unreal227"];
const UE2: &[&str] = &["ue2"];
const UE3: &[&str] = &["ue3", "usc"];

/// The files of the standard library. Compile those of a program's dialect together with it.
pub const SOURCES: &[Source] = &[
    source!("Core", "Object.uc", ALL, "all/Object.uc"),
    source!("Core", "ObjectLibrary.uci", UE3, "ue3/ObjectLibrary.uci"),
    source!("Core", "ObjectLibrary.uci", OLDER, "older/ObjectLibrary.uci"),
    source!("Core", "ObjectDialect.uci", UE1, "ue1/Object.uci"),
    source!("Core", "ObjectDialect.uci", UE2, "older/Object.ue2.uci"),
    source!("Core", "ObjectDialect.uci", &["ue3"], "all/Nothing.uci"),
    source!("Core", "ObjectDialect.uci", &["usc"], "usc/Object.uci"),
    source!("Core", "WideNumbers.uci", &["usc"], "usc/WideNumbers.uci"),
    source!("Core", "Color.uci", UE1, "ue1/Color.uci"),
    source!("Core", "Color.uci", LATER, "all/Color.uci"),
    source!("Core", "Interface.uc", ALL, "all/Interface.uc"),
    source!("Core", "Component.uc", UE3, "ue3/Component.uc"),
    source!("Core", "Commandlet.uc", ALL, "all/Commandlet.uc"),
    source!("Core", "CommandletDialect.uci", UE1, "ue1/Commandlet.uci"),
    source!("Core", "CommandletDialect.uci", LATER, "all/Nothing.uci"),
    source!("Engine", "Actor.uc", ALL, "all/Actor.uc"),
    source!("Engine", "ActorLibrary.uci", UE3, "ue3/ActorLibrary.uci"),
    source!("Engine", "ActorLibrary.uci", OLDER, "older/ActorLibrary.uci"),
    source!("Engine", "ActorDialect.uci", UE1, "ue1/Actor.uci"),
    source!("Engine", "ActorDialect.uci", UE2, "all/Nothing.uci"),
    source!("Engine", "Info.uc", ALL, "all/Info.uc"),
    source!("Engine", "InfoDialect.uci", UE1, "ue1/Info.uci"),
    source!("Engine", "InfoDialect.uci", LATER, "all/Nothing.uci"),
    source!("Engine", "WorldInfo.uc", UE3, "ue3/WorldInfo.uc"),
    source!("Engine", "LevelInfo.uc", OLDER, "older/LevelInfo.uc"),
    source!("Engine", "LevelInfoDialect.uci", UE1, "ue1/LevelInfo.uci"),
    source!("Engine", "LevelInfoDialect.uci", UE2, "all/Nothing.uci"),
    source!("Testing", "TestCase.uc", ALL, "all/TestCase.uc"),
    source!("Importers", "AssetNode.uc", ALL, "importers/AssetNode.uc"),
    source!("Importers", "AssetNodeLibrary.uci", UE3, "importers/AssetNodeLibrary.ue3.uci"),
    source!("Importers", "AssetNodeLibrary.uci", OLDER, "importers/AssetNodeLibrary.older.uci"),
    source!("Importers", "Asset.uc", ALL, "importers/Asset.uc"),
    source!("Importers", "Compositor.uc", ALL, "importers/Compositor.uc"),
    source!("Importers", "GpuProgram.uc", ALL, "importers/GpuProgram.uc"),
    source!("Importers", "Material.uc", ALL, "importers/Material.uc"),
    source!("Importers", "OgreObject.uc", ALL, "importers/OgreObject.uc"),
    source!("Importers", "ParticleSystem.uc", ALL, "importers/ParticleSystem.uc"),
    source!("Importers", "Scene.uc", ALL, "importers/Scene.uc"),
    source!("Storytelling", "Story.uc", ALL, "all/Story.uc"),
];
