//! The transforms of nodes, instancing, units and up axes.

use super::files::*;
use usc_stdlib::scene::Moment;

fn apply(transforms: &str, point: [f32; 3]) -> [f32; 3] {
    place(&import(file("", &format!(r#"<node id="n">{transforms}</node>"#))), "n", Moment::REST, point)
}

#[test]
fn the_last_transform_applies_first() {
    // (1,0,0) is scaled to (2,0,0), turned to (0,2,0), and moved.
    let steps = "<translate>1 2 3</translate><rotate>0 0 5 90</rotate><scale>2 1 1</scale>";
    assert_eq!(apply(steps, [1.0, 0.0, 0.0]), [1.0, 4.0, 3.0]);
    assert_eq!(apply("<matrix>0 -1 0 1  2 0 0 2  0 0 1 3  0 0 0 1</matrix>", [1.0, 0.0, 0.0]), [1.0, 4.0, 3.0]);
    assert_eq!(apply("<rotate>0 0 0 45</rotate>", [1.0, 0.0, 0.0]), [1.0, 0.0, 0.0]);
}

#[test]
fn lookat_points_minus_z_at_the_target() {
    // The eye is 5 from the origin. Up is made square to the view: (0,1,0) becomes (0,0.8,-0.6).
    let look = "<lookat>0 3 4  0 0 0  0 1 0</lookat>";
    assert_near(apply(look, [0.0, 0.0, 0.0]), [0.0, 3.0, 4.0]);
    assert_near(apply(look, [0.0, 0.0, -5.0]), [0.0, 0.0, 0.0]);
    assert_near(apply(look, [1.0, 1.0, 0.0]), [1.0, 3.8, 3.4]);
    assert_near(apply("<lookat>0 2 0  0 0 0  0 1 0</lookat>", [0.0, 0.0, -2.0]), [0.0, 0.0, 0.0]);
}

#[test]
fn skew_leans_one_axis_along_another() {
    // Y leans 45 degrees towards X, so x grows by y tan 45.
    assert_near(apply("<skew>45  0 1 0  1 0 0</skew>", [1.0, 2.0, 3.0]), [3.0, 2.0, 3.0]);
    // (1,1,0) is 45 degrees from Y already. With 15 more it is at (tan 60, 1, 0).
    assert_near(apply("<skew>15  1 1 0  2 0 0</skew>", [1.0, 1.0, 0.0]), [3f32.sqrt(), 1.0, 0.0]);
}

#[test]
fn each_instance_of_a_node_is_a_copy() {
    let leaf = r##"<library_nodes><node id="leaf"><rotate>0 0 1 45</rotate><instance_geometry url="#g"/></node></library_nodes>"##;
    let nodes = r##"<node><instance_node url="#leaf"/></node><node><translate>0 0 7</translate><instance_node url="#leaf"/></node>"##;
    let scene = import(file(&(geometry("0 0 0  1 0 0  0 1 0", TRIANGLE) + leaf), nodes));
    assert_eq!(scene.root().descendants().filter(|node| node.id() == "leaf").count(), 2);
    assert_eq!(values(first(&scene, "triangle_count")), "2");
    // The box is around the turned corners. A turned box would reach twice as high.
    let half = 0.5f32.sqrt();
    assert_near(floats(&scene, "bounds"), [-half, 0.0, 0.0, half, half, 7.0]);
}

fn framed(up: &str) -> String {
    let normals = source("normal", 3, "1 0 0  1 0 0  1 0 0")
        + &edit(TRIANGLE, "<p>", r##"<input semantic="NORMAL" source="#normal"/><p>"##);
    let asset = format!(r#"<COLLADA><asset><unit meter="0.5"/><up_axis>{up}</up_axis></asset>"#);
    let text = edit(&model("2 4 6  0 0 0  0 0 0", &normals), "<COLLADA>", &asset);
    edit(&text, "<instance_geometry", "<translate>20 40 60</translate><instance_geometry")
}

#[test]
fn a_conversion_changes_vertices_normals_and_nodes() {
    // Right, up and near are (-Y, X, Z) with X up, (X, Y, Z) with Y up, and (X, Z, -Y) with Z up.
    for (from, to, point, normal) in [
        ("Z_UP", "Y", [1.0, 3.0, -2.0], [1.0, 0.0, 0.0]),
        ("Y_UP", "Z", [1.0, -3.0, 2.0], [1.0, 0.0, 0.0]),
        ("X_UP", "Y", [-2.0, 1.0, 3.0], [0.0, 1.0, 0.0]),
        ("X_UP", "", [1.0, 2.0, 3.0], [1.0, 0.0, 0.0]),
    ] {
        let scene = converted(framed(from), conversion(to, "1"));
        assert_eq!((&floats(&scene, "positions")[..3], &floats(&scene, "normals")[..3]), (&point[..], &normal[..]));
        assert_eq!(place(&scene, "n", Moment::REST, point), point.map(|it| it * 11.0));
        assert_eq!(values(first(&scene, "unit_meter")), "1");
    }
}

#[test]
fn a_part_with_its_own_unit_is_converted_from_that() {
    let text = edit(&framed("Y_UP"), "<mesh>", r#"<asset><unit meter="10"/></asset><mesh>"#);
    let scene = converted(text.as_str(), conversion("", "1"));
    assert_eq!(floats(&scene, "bounds"), [10.0, 20.0, 30.0, 30.0, 60.0, 90.0]);
    assert_eq!(
        doubted(&text).1,
        "1: warning: this part has another unit or up axis than its file, and is left as it is"
    );
}
