//! `usc import` on a scene, and the options of the `#exec` line.

use super::files::*;
use serde_json::{Value, json};
use usc_runtime::{Package, Program};
use usc_tests::Folder;

fn arm() -> Folder {
    Folder::with(&[("Arm.DAE", ARM), ("rock.material", "material Rock {}"), ("empty.dae", "<COLLADA/>")])
}

#[test]
fn the_tree() {
    insta::assert_snapshot!(arm().output("import @/Arm.DAE"));
}

#[test]
fn the_json_has_totals_meshes_and_nodes() {
    let data: Value = serde_json::from_str(&arm().output("import @/Arm.DAE --json --up y --meter 0.02")).unwrap();
    let totals = ["up_axis", "unit_meter", "triangles", "materials", "joints", "animation_channels", "clips"];
    assert_eq!(json!(totals.map(|key| &data[key])), json!(["Y_UP", 0.02, 20, ["Wool"], 2, 1, ["Swing"]]));
    assert_eq!(data["bounds"], json!({"min": [-3.0, 0.0, -3.0], "max": [3.0, 35.0, 3.0]}));
    assert_eq!(data["meshes"][0]["vertices"], 12);
    assert_eq!(json!([0, 1, 2, 3].map(|node| &data["nodes"][node]["parent"])), json!([null, 0, 1, null]));
}

/// The width and the height of the red arm in the front view, which is the upper right one.
fn arm_in_front_view(folder: &Folder, flags: &str) -> [usize; 2] {
    assert_eq!(folder.output(&format!("import @/Arm.DAE --preview @/arm.png {flags}")), "");
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("arm.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let is_wool = |&[red, green, _]: &[u8; 3]| red < 210 && red / 2 > green;
    let places = pixels
        .as_chunks()
        .0
        .iter()
        .enumerate()
        .filter(|(_, pixel)| is_wool(pixel))
        .map(|(at, _)| [at % width, at / width]);
    let places = Vec::from_iter(places.filter(|&[x, y]| x > width / 2 && y < width / 2));
    [0, 1].map(|axis| places.iter().map(|it| it[axis]).max().unwrap() - places.iter().map(|it| it[axis]).min().unwrap())
}

#[test]
fn the_preview_stands_the_scene_up_and_poses_it() {
    let folder = arm();
    for (flags, proportion) in [("--up z", 12.0 / 70.0), ("--up x", 12.0 / 70.0), ("--time 1", 46.0 / 34.0)] {
        let [width, height] = arm_in_front_view(&folder, flags);
        assert!((width as f32 / height as f32 - proportion).abs() < 0.03, "{flags}: {width} by {height}");
    }
}

#[test]
fn wrong_calls_are_refused() {
    let folder = arm();
    for (command, status, message) in [
        ("Arm.DAE --up w", 2, "the up axis must be X, Y or Z"),
        ("Arm.DAE --meter 0", 2, "the unit must be a number of metres above zero"),
        ("Arm.DAE --preview @/Arm.DAE", 2, "must end in .png"),
        ("rock.material --preview @/rock.png", 2, "are for scenes"),
        ("empty.dae --preview @/empty.png", 1, "the scene has nothing to draw"),
    ] {
        let outcome = folder.usc(&format!("import @/{command}"));
        assert!(outcome.status == status && outcome.err.contains(message), "{outcome:?}");
    }
}

#[test]
fn a_host_gets_the_buffers_from_the_package() {
    let class = "class Stage extends Object;\n#exec SCENE IMPORT FILE=arm.dae NAME=Limb UP=Y METER=1";
    let folder = Folder::with(&[("Game/arm.dae", ARM), ("Game/Stage.uc", class)]);
    folder.output("build @/Game -o @/game.usp");
    let program =
        Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), &usc_stdlib::registry()).unwrap();
    let scene = program.assets().get("Scene", "Limb").unwrap();
    assert_near(&floats(scene, "positions")[..6], [-0.06, 0.0, -0.06, 0.06, 0.0, -0.06]);
    assert_eq!(first(scene, "triangles").indices().unwrap()[..6], [0, 1, 2, 0, 2, 3]);
}
