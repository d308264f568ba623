//! Channels, their curves, and clips.

use super::files::*;
use usc_runtime::Asset;
use usc_stdlib::scene::Moment;

const NODE: &str = r#"<node id="n"><translate sid="t">0 0 0</translate><rotate sid="r">0 0 1 0</rotate>
    <matrix sid="m">1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1</matrix></node>"#;

/// The inputs after the first two are a semantic and its values.
fn animation(id: &str, target: &str, times: &str, values: &str, more: &[(&str, &str)]) -> String {
    let (mut sources, mut inputs) = (String::new(), String::new());
    for (semantic, values) in [("INPUT", times), ("OUTPUT", values)].iter().chain(more) {
        sources += &source(&format!("{id}{semantic}"), 1, values);
        inputs += &format!(r##"<input semantic="{semantic}" source="#{id}{semantic}"/>"##);
    }
    let channel = format!(r##"<channel source="#{id}-sampler" target="{target}"/>"##);
    format!(r#"<animation id="{id}">{sources}<sampler id="{id}-sampler">{inputs}</sampler>{channel}</animation>"#)
}

fn animated(animations: &str, clips: &str) -> String {
    let clips = format!("<library_animation_clips>{clips}</library_animation_clips>");
    file(
        &format!(r#"<library_animations><animation id="all">{animations}</animation></library_animations>{clips}"#),
        NODE,
    )
}

fn x_at(scene: &Asset, moment: Moment) -> f32 {
    place(scene, "n", moment, [0.0; 3])[0]
}

fn curve(manner: &str, arriving: &str, leaving: &str, time: f32) -> f32 {
    let more = [("INTERPOLATION", manner), ("IN_TANGENT", arriving), ("OUT_TANGENT", leaving)];
    x_at(&import(animated(&animation("a", "n/t.X", "0 4", "0 8", &more), "")), Moment::at(time))
}

#[test]
fn several_channels_drive_one_node() {
    let channels = [
        animation("a", "n/t.X", "0 2", "0 10", &[]),
        animation("b", "n/t(2)", "0 1 4", "0 0 6", &[]),
        animation("c", "n/r.ANGLE", "1 3", "0 180", &[]),
        animation("d", "n/m(3)(1)", "0 4", "0 4", &[]),
    ];
    let scene = import(animated(&channels.concat(), ""));
    // At 2 s the matrix takes (1,0,0) to (1,2,0), the quarter turn takes that to (-2,1,0), and it moves by (10,0,2).
    assert_near(place(&scene, "n", Moment::at(2.0), [1.0, 0.0, 0.0]), [8.0, 1.0, 2.0]);
    // Outside its keys, each holds the nearest.
    assert_near(place(&scene, "n", Moment::at(-1.0), [1.0, 0.0, 0.0]), [1.0, 0.0, 0.0]);
    assert_near(place(&scene, "n", Moment::at(9.0), [1.0, 0.0, 0.0]), [9.0, -4.0, 6.0]);
    assert_eq!([values(first(&scene, "channel_count")), values(first(&scene, "duration"))], ["4", "4"]);
}

#[test]
fn an_angle_can_turn_more_than_once_between_keys() {
    let scene = import(animated(&animation("a", "n/r.ANGLE", "0 1", "0 720", &[]), ""));
    assert_near(place(&scene, "n", Moment::at(0.625), [1.0, 0.0, 0.0]), [0.0, 1.0, 0.0]);
}

#[test]
fn a_matrix_turns_between_its_keys() {
    let keys = "1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1    0 -3 0 0  3 0 0 0  0 0 3 8  0 0 0 1";
    let scene = import(animated(&animation("a", "n/m", "0 1", keys, &[]), ""));
    // Halfway it has a scale of 2, an eighth of a turn, and half of the way along Z.
    assert_near(place(&scene, "n", Moment::at(0.5), [1.0, 0.0, 0.0]), [2f32.sqrt(), 2f32.sqrt(), 4.0]);
}

#[test]
fn curves_follow_their_formulas() {
    assert_eq!([3.9, 4.0].map(|time| curve("STEP STEP", "0 0", "0 0", time)), [0.0, 8.0]);
    // Halfway along, a Bézier curve is (P0 + 3 C0 + 3 C1 + P1) / 8. For (0,0) (0,4) (2,8) (4,8) that is (1.25, 5.5).
    assert_near([curve("BEZIER BEZIER", "0 0  2 8", "0 4  0 0", 1.25)], [5.5]);
    assert_near([curve("BEZIER BEZIER", "0 8", "4 0", 2.0)], [5.5]);
    // A Hermite curve is (P0 + P1) / 2 + (T0 - T1) / 8 there.
    assert_near([curve("HERMITE HERMITE", "0 -4", "12 0", 2.0)], [6.0]);
    assert_near([curve("HERMITE HERMITE", "0 0  0 -4", "8 12  0 0", 3.0)], [6.0]);
}

#[test]
fn other_curves_become_lines() {
    let (scene, warning) =
        doubted(&animated(&animation("a", "n/t.X", "0 4", "0 8", &[("INTERPOLATION", "BSPLINE")]), ""));
    assert_eq!(warning, "1: warning: `BSPLINE` interpolation is not supported, so these keys are joined by lines");
    assert_eq!(x_at(&scene, Moment::at(1.0)), 2.0);
}

#[test]
fn a_clip_plays_its_own_channels_from_its_start() {
    let channels = animation("a", "n/t.X", "0 2", "0 2", &[]) + &animation("b", "n/t.X", "3 5", "30 50", &[]);
    let clips = r##"<animation_clip id="walk" start="0" end="9"><instance_animation url="#a"/></animation_clip>
        <animation_clip name="Run" start="3"><instance_animation url="#b"/></animation_clip>
        <animation_clip name="Both" start="1" end="4"><instance_animation url="#all"/></animation_clip>"##;
    let scene = import(animated(&channels, clips));
    let in_clip = |clip, time| x_at(&scene, Moment::in_clip(&scene, clip, time).unwrap());
    assert_eq!(
        [in_clip("walk", 4.0), in_clip("Run", 0.5), in_clip("Both", 0.0), in_clip("Both", 9.0)],
        [2.0, 35.0, 1.0, 40.0]
    );
    assert_eq!([1.0, 4.0].map(|time| x_at(&scene, Moment::at(time))), [1.0, 40.0]);
    assert_eq!(Moment::in_clip(&scene, "Fly", 0.0), None);
}

#[test]
fn a_channel_that_moves_no_node_is_kept() {
    let (scene, warning) = doubted(&animated(&animation("a", "n/visibility", "0 1", "1 0", &[]), ""));
    assert_eq!(warning, "1: warning: the node has no `visibility`, so this channel moves nothing");
    assert_eq!(scene.root().child("channel").and_then(|it| it.child("values")?.floats()), Some(&[1.0, 0.0][..]));
}
