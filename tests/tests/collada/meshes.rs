//! Every form of primitive, and the ways to write and share their numbers.

use super::files::*;
use proptest::prelude::*;
use usc_runtime::Asset;

const VERTEX: &str = r##"<input semantic="VERTEX" source="#v"/>"##;

/// Twice the area of each triangle as seen from +Z, and its middle.
fn faces(scene: &Asset) -> Vec<(f32, [f32; 2])> {
    let positions = floats(scene, "positions").as_chunks::<3>().0;
    let face = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        (area, [0, 1].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0))
    };
    first(scene, "triangles").indices().unwrap().as_chunks().0.iter().map(face).collect()
}

/// The triangles must all face one way, so that their areas cannot cancel.
#[track_caller]
fn assert_covers(scene: &Asset, count: usize, area: f32) {
    let faces = faces(scene);
    assert!(faces.iter().all(|face| face.0 * area >= 0.0), "{faces:?}");
    assert_eq!((faces.len(), faces.iter().map(|face| face.0).sum::<f32>() / 2.0), (count, area));
}

fn polygons(positions: &str, lists: &str) -> Asset {
    import(model(positions, &format!("<polygons>{VERTEX}{lists}</polygons>")))
}

#[test]
fn a_concave_polygon_keeps_its_area_and_its_side() {
    // An L of 3 by 3 less 2 by 2. A fan from its first corner would cross the notch.
    let corners = "3 1 0  1 1 0  1 3 0  0 3 0  0 0 0  3 0 0";
    assert_covers(&polygons(corners, "<p>0 1 2 3 4 5</p>"), 4, 5.0);
    assert_covers(&polygons(corners, "<p>0 5 4 3 2 1</p>"), 4, -5.0);
}

#[test]
fn holes_stay_open_whichever_way_they_run() {
    // A rectangle of 7 by 4, less a square of 2 and a triangle of 1. Each hole adds two triangles to n - 2.
    let corners = "0 0 0  7 0 0  7 4 0  0 4 0   1 1 0  3 1 0  3 3 0  1 3 0   5 1.5 0  6 1.5 0  5 3.5 0";
    for holes in ["<h>4 5 6 7</h><h>8 9 10</h>", "<h>7 6 5 4</h><h>10 9 8</h>"] {
        let scene = polygons(corners, &format!("<ph><p>0 1 2 3</p>{holes}</ph>"));
        assert_covers(&scene, 13, 23.0);
        assert!(!faces(&scene).iter().any(|(_, middle)| middle.iter().all(|it| 1.0 < *it && *it < 3.0)));
    }
}

#[test]
fn corners_in_a_line_are_kept() {
    let scene = polygons("3 1 0  1 1 0  1 3 0  0 3 0  0 2 0  0 1 0  0 0 0  1 0 0  3 0 0", "<p>0 1 2 3 4 5 6 7 8</p>");
    assert_covers(&scene, 7, 5.0);
}

#[test]
fn a_polygon_whose_halves_cancel_is_a_fan() {
    let scene = polygons("0 0 0  3 0 0  1 1 0  2 1 0  2 0 0", "<p>0 1 2 3 4</p>");
    assert_eq!(first(&scene, "triangles").indices().unwrap(), [0, 1, 2, 0, 2, 3, 0, 3, 4]);
}

proptest! {
    /// On so small a grid, most of these cross themselves, repeat a point or lie in a line.
    #[test]
    fn any_polygon_has_two_triangles_fewer_than_corners(points in prop::collection::vec([0..4u8, 0..4, 0..2], 3..12)) {
        let positions = String::from_iter(points.iter().flatten().map(|it| format!("{it} ")));
        let list = String::from_iter((0..points.len()).map(|it| format!("{it} ")));
        prop_assert_eq!(faces(&polygons(&positions, &format!("<p>{list}</p>"))).len(), points.len() - 2);
    }
}

#[test]
fn strips_fans_and_lists_all_face_the_front() {
    let corners = "0 1 0  0 0 0  1 1 0  1 0 0  2 1 0  2 0 0";
    for (tag, lists) in [
        ("tristrips", "<p>0 1 2 3 4 5</p>"),
        ("tristrips", "<p>0 1 2 3</p><p>2 3 4 5</p>"),
        ("trifans", "<p>3 5 4 2 0 1</p>"),
        ("polylist", "<vcount>4 3 3</vcount><p>0 1 3 2  2 3 4  3 5 4</p>"),
        ("triangles", "<p>0 1 2  2 1 3  2 3 4  4 3 5</p>"),
    ] {
        assert_covers(&import(model(corners, &format!("<{tag}>{VERTEX}{lists}</{tag}>"))), 4, 2.0);
    }
}

#[test]
fn lines_are_kept_but_are_no_surface() {
    let scene = import(model(
        "0 0 0  1 0 0  0 1 0  9 9 9",
        &format!("{TRIANGLE}<linestrips>{VERTEX}<p>0 3 1</p></linestrips>"),
    ));
    assert_eq!(first(&scene, "lines").indices().unwrap(), [3, 4, 4, 5]);
    assert_eq!(values(first(&scene, "triangle_count")), "1");
    assert_eq!(floats(&scene, "bounds"), [0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn corners_with_the_same_indices_are_one_vertex() {
    let sources =
        source("n", 3, "0 0 1  0 0 -1") + &source("t", 3, "0.5 0.25 9  1 0 9") + &source("c", 3, "1 0 0  0 1 0");
    // Normals and colours share an offset, the third is unused, and a corner has no UV.
    let inputs = r##"<input semantic="NORMAL" source="#n" offset="1"/><input semantic="COLOR" source="#c" offset="1"/>
        <input semantic="TEXCOORD" source="#t" offset="3" set="2"/>"##;
    let corners = "0 0 7 0  1 0 7 1  2 0 7 -1   0 0 7 0  2 0 7 -1  1 1 7 1";
    let scene = import(model(
        "0 0 0  1 0 0  0 1 0",
        &format!("{sources}<triangles>{VERTEX}{inputs}<p>{corners}</p></triangles>{TRIANGLE}"),
    ));
    assert_eq!(first(&scene, "triangles").indices().unwrap(), [0, 1, 2, 0, 2, 3]);
    assert_eq!(floats(&scene, "positions").len(), 7 * 3);
    assert_eq!(floats(&scene, "normals")[6..15], [0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0]);
    assert_eq!(floats(&scene, "uvs")[..8], [0.5, 0.25, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(values(first(&scene, "uvs")), "2");
    assert_eq!(floats(&scene, "colors")[12..20], [0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn an_accessor_skips_its_offset_and_nameless_parameters() {
    let parameters = r#"offset="2" stride="4"><param name="X"/><param/><param name="Y"/><param name="Z"/></accessor>"#;
    let scene = import(edit(&model("9 9  1 9 2 3  4 9 5 6  7 9 8 0", TRIANGLE), r#"stride="3"/>"#, parameters));
    assert_eq!(floats(&scene, "positions"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 0.0]);
}

#[test]
fn numbers_may_have_decimal_commas() {
    let text = model("0,5 -1,25 1,5e1  +2 <!-- x --> .5 3.  0 0 <![CDATA[7]]>", TRIANGLE);
    let text = edit(&text, "<COLLADA>", r#"<COLLADA><asset><unit meter="0,010000"/></asset>"#);
    let scene = import(edit(&text, "<instance_geometry", "<translate>0,5 0 0</translate><instance_geometry"));
    assert_eq!(floats(&scene, "positions"), [0.5, -1.25, 15.0, 2.0, 0.5, 3.0, 0.0, 0.0, 7.0]);
    assert_eq!(values(first(&scene, "unit_meter")), "0.01");
    assert_eq!(floats(&scene, "bounds"), [0.5, -1.25, 3.0, 2.5, 0.5, 15.0]);
}

#[test]
fn what_is_not_finite_is_zero() {
    let (scene, warning) = doubted(&model("1 -1.#IND00 NaN  1e99 1 1  1 1 -INF", TRIANGLE));
    assert_eq!(floats(&scene, "positions"), [1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
    assert_eq!(warning, "1: warning: `-1.#IND00` is not finite, and reads as 0");
}

#[test]
fn a_repeated_id_means_the_nearest() {
    let both =
        geometry("0 0 0  1 0 0  0 1 0", TRIANGLE) + &edit(&geometry("0 0 5  1 0 5  0 1 5", TRIANGLE), "\"g\"", "\"h\"");
    let scene = import(file(&both, r##"<node><instance_geometry url="./test.dae#h"/></node>"##));
    assert_eq!(floats(&scene, "bounds"), [0.0, 0.0, 5.0, 1.0, 1.0, 5.0]);
}

#[test]
fn any_encoding_gives_the_same_scene() {
    let text = file("", r#"<node name="Bär &amp; &#8364;"/>"#);
    let wide = |bytes: fn(u16) -> [u8; 2], mark: &str| {
        Vec::from_iter((mark.to_owned() + &text).encode_utf16().flat_map(bytes))
    };
    let narrow = |start: &str| Vec::from_iter((start.to_owned() + &text).chars().map(|it| it as u8));
    for bytes in [
        format!("\u{FEFF}{text}").into_bytes(),
        wide(u16::to_le_bytes, "\u{FEFF}"),
        wide(u16::to_be_bytes, "\u{FEFF}"),
        wide(u16::to_le_bytes, ""),
        narrow(r#"<?xml version="1.0" encoding="ISO-8859-1"?>"#),
        narrow(r#"<?xml version="1.0" encoding="utf-8"?>"#),
        format!(r#"<?xml version="1.0" encoding="utf-16"?>{text}"#).into_bytes(),
    ] {
        assert_eq!(first(&import(bytes), "node").name(), "Bär & €");
    }
}
