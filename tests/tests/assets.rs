//! Assets in packages: what a host reads, what a game's own importer hands over, and how mods meet them.

use usc_cli::Toolchain;
use usc_compiler::import::{Output, Request};
use usc_format::asset::add_asset;
use usc_format::package::PackageTables;
use usc_runtime::{Asset, AssetBuilder, Context, Object, Options, Package, Program, Vm};
use usc_tests::{Folder, usc};

fn floor(class: &str) -> Asset {
    let mut builder = AssetBuilder::new(class, "Floor");
    builder.open("scene", "", "").open("mesh", "Floor", "floor-mesh").value("flat");
    builder.floats("positions", vec![0.5, -1.0, f32::NAN]).indices("triangles", vec![0, 1, u32::MAX]);
    builder.close().property("unit").value("0.01");
    builder.finish().unwrap()
}

fn import_floor(requests: &[Request], output: &mut Output<'_>) {
    for request in requests.iter() {
        output.add_asset(request, request.line(), floor("Tiles"));
    }
}

const HALL: &str = r#"class Hall extends Commandlet;
#exec TILES IMPORT FILE=Hall.uc
native static final function int Corners(AssetNode Mesh);
event int Main(string Params)
{
    local AssetNode Mesh;
    Mesh = Tiles'Floor'.FindById("floor-mesh");
    `log(Corners(Mesh) @ Mesh.GetChild("positions").GetFloat(1) @ Mesh.GetChild("triangles").GetString(2) @ Tiles'Floor'.Unit());
    return 0;
}"#;

const TILES: &str = r#"class Tiles extends Asset; function float Unit() { return GetChild("unit").GetFloat(); }"#;

fn with_floor_importer(folder: &Folder, command: &str) -> usc_tests::Outcome {
    let mut registry = usc_stdlib::registry();
    registry.function("Hall.Corners(Mesh)", |context: &mut Context, mesh: Object| {
        Ok(context.asset_node(mesh)?.and_then(|mesh| mesh.child("triangles")?.indices()).map_or(0, <[u32]>::len) as i32)
    });
    let mut toolchain = Toolchain::from(&registry);
    toolchain.importers.register(&["TILES"], import_floor).unwrap();
    folder.usc_with(toolchain, command)
}

#[test]
fn a_games_own_importer_hands_over_assets_of_its_own_class() {
    let folder = Folder::with(&[("Game/Hall.uc", HALL)]);
    let refusal = with_floor_importer(&folder, "check @").err;
    assert!(refusal.contains("imported as a `Tiles`, but no such class extends `Importers.Asset`"), "{refusal}");

    folder.write("Game/Tiles.uc", TILES.as_bytes());
    assert_eq!(with_floor_importer(&folder, "build @ -o @/game.usp").err, "");
    assert_eq!(with_floor_importer(&folder, "run @/game.usp").out, "3 -1.0000 4294967295 0.0100\n");
    let package = Package::from_bytes(&folder.read("game.usp")).unwrap();
    assert_eq!(Vec::from_iter(package.assets().iter()), [&floor("Tiles")]);
    assert!(package.to_bytes() == folder.read("game.usp"));
}

#[test]
fn a_host_gets_buffers_as_slices() {
    let asset = floor("Scene");
    let mesh = asset.root().find_by_id("floor-mesh").unwrap();
    assert_eq!((mesh.kind(), mesh.name(), Vec::from_iter(mesh.values())), ("mesh", "Floor", vec!["flat"]));
    assert_eq!(mesh.child("positions").unwrap().floats().unwrap()[..2], [0.5, -1.0]);
    assert_eq!(mesh.child("triangles").unwrap().indices().unwrap(), [0, 1, u32::MAX]);
    assert_eq!(mesh.child("triangles").unwrap().floats(), None);
    let listing = "Scene'Floor'\n  scene\n    mesh Floor #floor-mesh = flat\n      positions [3 floats] 0.5 -1 NaN\n      \
        triangles [3 indices] 0 1 4294967295\n    unit = 0.01\n";
    assert_eq!(asset.to_string(), listing);
}

#[test]
fn a_tree_has_one_root_and_a_limited_depth() {
    let refusal = |build: fn(&mut AssetBuilder)| {
        let mut builder = AssetBuilder::new("Scene", "Odd");
        build(&mut builder);
        builder.finish().unwrap_err().to_string()
    };
    let no_root = "the asset Scene'Odd' does not start with one root that holds all else";
    assert_eq!(refusal(|_| {}), no_root);
    assert_eq!(refusal(|builder| _ = builder.value("early").property("a")), no_root);
    assert_eq!(refusal(|builder| _ = builder.open("a", "", "").close().property("b")), no_root);
    let deep = refusal(|builder| (0..=AssetBuilder::MAX_DEPTH).for_each(|_| _ = builder.open("a", "", "")));
    assert_eq!(deep, "the asset Scene'Odd' is nested more than 1000 deep");
}

#[test]
fn any_damage_to_an_asset_is_refused_or_leaves_a_sound_tree() {
    let mut package = PackageTables::default();
    add_asset(&mut package.assets, "Game", floor("Scene"));
    let bytes = package.to_bytes();
    let mut loaded = 0;
    for (at, byte) in (16..bytes.len()).flat_map(|at| [0, 1, 2, 3, 0x7F, 0xFF].map(|byte| (at, byte))) {
        let mut damaged = bytes.clone();
        damaged[at] = byte;
        let checksum = crc32fast::hash(&damaged[16..]);
        damaged[12..16].copy_from_slice(&checksum.to_le_bytes());
        let Ok(package) = Package::from_bytes(&damaged) else { continue };
        for node in package.assets().iter().flat_map(|asset| asset.root().descendants()) {
            assert_eq!(package.assets().node(&node.path()), Some(node));
            assert!(node.parent().unwrap().children().any(|child| child == node));
            loaded += 1;
        }
    }
    assert!(loaded > 100);
}

fn game_with(script: &str) -> Folder {
    let class = "class Quarry extends Object;\n#exec OGRE IMPORT FILE=rock.material";
    let folder = Folder::with(&[("Game/Quarry.uc", class), ("Game/rock.material", script)]);
    folder.output("build @/Game -o @/game.usp");
    folder
}

#[test]
fn a_path_finds_its_node_again_after_a_patch() {
    let load = |script| Package::from_bytes(&game_with(script).read("game.usp")).unwrap();
    let before = load("material Rock { pass { } \n pass Wet { diffuse 1 \n ambient 1 } }");
    let [diffuse, ambient] = ["diffuse", "ambient"]
        .map(|kind| before.assets().get("Material", "Rock").unwrap().root().find_by_kind(kind).unwrap().path());
    let after = load("material Ore { } \n material Rock { pass New { } \n pass Wet { lighting on \n diffuse 2 } }");
    assert_eq!(after.assets().node(&diffuse).unwrap().value(0), Some("2"));

    let program = Program::load(after, &usc_stdlib::registry()).unwrap();
    let found = Vm::new(&program, Options::default()).unwrap().enter(|context| {
        let (kept, removed) = (context.asset_object(&diffuse)?, context.asset_object(&ambient)?);
        Ok((context.asset_node(kept)?.map(|node| node.path()), removed.is_none()))
    });
    assert_eq!(found.unwrap(), (Some(diffuse), true));
}

const KEEPER: &str = r#"class Keeper extends Actor config(Game);
#exec OGRE IMPORT FILE=rock.material
var config Material Skin;
var AssetNode Kept, Lost;
auto state Keeping
{
Begin:
    Kept = Skin.FindByType("diffuse");
    SetPropertyText("Lost", "AssetNode'Material'Rock'.pass Wet.ambient'");
    `log(GetPropertyText("Lost"));
    Sleep(1);
    `log(Kept.GetInt() @ (Kept == Material'Rock'.FindByType("diffuse")) @ Lost.Exists() @ Lost.GetParent());
}"#;

#[test]
fn a_saved_node_is_the_same_node_in_a_patched_build() {
    let main = "class Start extends Commandlet; event int Main(string Params) { Spawn(class'Keeper'); return 0; }";
    let folder = Folder::with(&[
        ("Game/Start.uc", main),
        ("Game/Keeper.uc", KEEPER),
        ("Game/Game.ini", "[Game.Keeper]\nSkin=Material'Rock'"),
        ("Game/rock.material", "material Rock { pass Wet { diffuse 1 \n ambient 1 } }"),
    ]);
    assert_eq!(folder.output("run @/Game --ticks 5 --save @/a.sav"), "AssetNode'Material'Rock'.pass Wet.ambient'\n");
    folder
        .write("Game/rock.material", b"material Ore { } \n material Rock { pass { } \n pass Wet { a \n diffuse 2 } }");
    let outcome = folder.usc("run @/Game --load @/a.sav");
    assert_eq!(outcome.out, "2 True False None\n", "{outcome:?}");
    assert!(
        outcome.err.contains("Material'Rock'.pass Wet.ambient is not among the assets of this build"),
        "{outcome:?}"
    );
}

const MOSS: &str = r#"class Moss extends Commandlet;
#exec OGRE IMPORT FILE=moss.material
event int Main(string Params) { `log(Material'Rock'.GetChild("a").GetInt() @ Material'Moss'.GetChild("a").GetInt()); return 0; }"#;

#[test]
fn a_mod_adds_assets_and_uses_those_of_any_version_of_its_game() {
    let folder = game_with("material Rock { a 1 }");
    folder.write("Mossy/Moss.uc", MOSS.as_bytes());
    folder.write("Mossy/moss.material", b"material Moss { a 2 }");
    folder.output("build @/Mossy --against @/game.usp -o @/mod.usp");
    assert_eq!(Package::from_bytes(&folder.read("mod.usp")).unwrap().assets().iter().len(), 1);
    let patched = |script: &str| {
        folder.write("game.usp", &game_with(script).read("game.usp"));
        folder.usc("run @/game.usp @/mod.usp")
    };
    assert_eq!(patched("material Ore { } \n material Rock { a 3 }").out, "3 2\n");
    let dump = folder.output("dump @/game.usp @/mod.usp");
    assert!(dump.contains("asset Material'Moss'") && !dump.contains("asset Material'Rock'"), "{dump}");

    let refusal = "error: the mod Mossy cannot be loaded:\n  the asset Material'Rock' is gone\n  \
        the game or another mod already has an asset Material'Moss'\n";
    assert_eq!(patched("material Moss { a 4 }").err, refusal);
    let errors = folder.usc("check @/Mossy --against @/game.usp").err;
    assert!(
        errors.contains("a mod cannot replace an asset") && errors.contains("no `Material` called `Rock`"),
        "{errors}"
    );
}

#[test]
fn two_mods_can_bring_assets_to_a_game_that_has_none() {
    let folder = Folder::with(&[("Game/Quarry.uc", "class Quarry extends Object;")]);
    folder.output("build @/Game -o @/game.usp");
    assert!(!folder.output("dump --all @/game.usp").contains("Importers."));
    folder.write("Rocky/Rocks.uc", b"class Rocks extends Object;\n#exec OGRE IMPORT FILE=rock.material");
    folder.write("Rocky/rock.material", b"material Rock { a 1 }");
    folder.write(
        "Mossy/Moss.uc",
        MOSS.replace("Material'Rock'", r#"Material(FindObject("Rock", class'Material'))"#).as_bytes(),
    );
    folder.write("Mossy/moss.material", b"material Moss { a 2 }");
    folder.output("build @/Rocky --against @/game.usp -o @/rocky.usp");
    folder.output("build @/Mossy --against @/game.usp -o @/mossy.usp");
    assert_eq!(folder.output("run @/game.usp @/rocky.usp @/mossy.usp"), "1 2\n");
}

#[test]
fn a_file_that_is_missing_makes_no_literal_an_error_too() {
    let class = "class Quarry extends Object;\n#exec OGRE IMPORT FILE=rock.material\nconst A = Material'Rock';";
    let errors = Folder::with(&[("Game/Quarry.uc", class)]).usc("check @ --message-format short").err;
    assert!(errors.lines().count() == 1 && errors.contains("error[missing_include]"), "{errors}");
}

#[test]
fn the_example_prints_what_the_manual_says() {
    let outcome = usc(["run", "../examples/Campfire"]);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    let manual = std::fs::read_to_string("../docs/assets.md").unwrap().replace('\r', "");
    assert!(manual.contains(&format!("```text\n{}```", outcome.out)), "{}", outcome.out);
}
