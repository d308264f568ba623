//! Skinned vertices. In the arm, the elbow is at (0,0,30), and by 1 s it has made a quarter turn from +Z to +X.

use super::files::*;
use usc_runtime::Asset;
use usc_stdlib::scene::Moment;

const AT_ELBOW: [f32; 3] = [5.0, 5.0, 30.0];
const AT_HAND: [f32; 3] = [4.0, 4.0, 70.0];

/// Where the vertex that the mesh has at `position` is in each instance.
fn vertex(scene: &Asset, position: [f32; 3], moment: Moment) -> Vec<f32> {
    let is_meant = |it: &[f32; 3]| it.iter().zip(position).all(|(a, b)| (a - b).abs() < 1e-4);
    let index = floats(scene, "positions").as_chunks().0.iter().position(is_meant).unwrap();
    let instances = scene.root().descendants().filter(|node| node.kind() == "instance");
    instances.flat_map(|instance| moment.positions(instance).unwrap()[index]).collect()
}

#[test]
fn a_vertex_is_the_weighted_sum_of_where_its_joints_take_it() {
    let scene = import(ARM);
    assert_near(vertex(&scene, AT_HAND, Moment::REST), AT_HAND);
    // From the elbow it is (4,4,40), which turns to (40,4,-4).
    assert_near(vertex(&scene, AT_HAND, Moment::at(1.0)), [40.0, 4.0, 26.0]);
    // The shoulder leaves it at (5,5,30), and the elbow takes it to (0,5,25).
    assert_near(vertex(&scene, AT_ELBOW, Moment::at(1.0)), [2.5, 5.0, 27.5]);
    // After a third of the time the angle is 30 degrees, so the elbow takes it to (5 cos 30, 5, 30 - 5 sin 30).
    assert_near(vertex(&scene, AT_ELBOW, Moment::at(1.0 / 3.0)), [2.5 + 1.25 * 3f32.sqrt(), 5.0, 28.75]);
}

#[test]
fn weights_are_normalised_and_minus_one_is_the_bind_shape() {
    let text = edit(&edit(ARM, ">1 0.5<", ">6 2<"), "0 1 1 1   0 1 1 1   0 1 1 1", "0 1 1 1   0 1 1 1   -1 0 1 1");
    let shape = "<bind_shape_matrix>2 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1</bind_shape_matrix><joints>";
    // The bind shape makes it (10,5,30). Three quarters stay there, and the elbow takes a quarter to (0,5,20).
    assert_near(vertex(&import(edit(&text, "<joints>", shape)), AT_ELBOW, Moment::at(1.0)), [7.5, 5.0, 27.5]);
}

#[test]
fn only_the_joints_move_a_skin() {
    let text = edit(ARM, r#"<node id="Body">"#, r#"<node id="Body"><translate>100 0 0</translate>"#);
    let scene = import(edit(&text, ">0 1 0 0</rotate>", ">0 1 0 90</rotate>"));
    assert_near(floats(&scene, "bounds"), [-6.0, -6.0, 0.0, 40.0, 6.0, 34.0]);
}

#[test]
fn joints_are_found_by_id_and_with_no_skeleton() {
    let by_id = edit(ARM, "shoulder elbow</Name_array>", "Shoulder Elbow</IDREF_array>");
    for text in [edit(&by_id, "<Name_array", "<IDREF_array"), edit(ARM, "<skeleton>#Shoulder</skeleton>", "")] {
        assert_near(vertex(&import(text), AT_HAND, Moment::at(1.0)), [40.0, 4.0, 26.0]);
    }
}

#[test]
fn each_copy_of_a_rig_follows_its_own_joints() {
    let text = edit(ARM, r#"<visual_scene id="Arm">"#, r#"<visual_scene id="Arm"><node id="rig">"#);
    let copy = r##"</node><node><translate>0 50 0</translate><instance_node url="#rig"/></node></visual_scene>"##;
    let scene = import(edit(&text, "</visual_scene>", copy));
    assert_near(vertex(&scene, AT_HAND, Moment::at(1.0)), [40.0, 4.0, 26.0, 40.0, 54.0, 26.0]);
    assert_eq!(values(first(&scene, "joint_count")), "2");
}

#[test]
fn a_converted_skin_bends_the_same_way() {
    // Centimetres become metres, and (x,y,z) becomes (x,z,-y).
    let scene = converted(ARM, conversion("Y", "1"));
    assert_near(vertex(&scene, [0.04, 0.7, -0.04], Moment::at(1.0)), [0.4, 0.26, -0.04]);
}
