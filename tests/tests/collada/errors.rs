//! Broken files. Each error is on the line of its mistake.

use super::files::*;
use proptest::prelude::*;
use usc_importers::Conversion;
use usc_stdlib::scene::Moment;

#[test]
fn a_mistake_is_reported_on_its_line() {
    for (from, to, message) in [
        ("8 9 10 11\n", "8 9 10 12\n", "the index 12 is outside `points`, which has 12 rows"),
        ("3 2 1 0\n", "3 2 1 -1\n", "the index -1 is outside `points`, which has 12 rows"),
        ("3 2 1 0\n", "3 2 1 0.5\n", "expected a whole number from 0 to 4294967295, found `0.5`"),
        ("-5 -5 30", "-5, -5, 30", "expected a number, found `-5,`"),
        ("-5 -5 30", "-5 1,000.5 30", "expected a number, found `1,000.5`"),
        (
            "4 4 4</vcount>",
            "4 4 4000000000</vcount>",
            "these polygons have 4000000036 corners, and <p> has the indices of 40",
        ),
        (
            "-5 -5 30",
            "-5\u{A0}-5 30",
            "expected a number, found `-5\u{A0}-5`, which has a no-break space (U+00A0) in it",
        ),
        (
            "3 2 1 0\n",
            "3 2 1\u{202F}0\n",
            "expected a whole number from 0 to 4294967295, found `1\u{202F}0`, which has a narrow no-break space (U+202F) in it",
        ),
        ("\"#vertices\"", "\"#wool/vertices\"", "no vertices has the id `wool/vertices`"),
        (
            "count=\"12\" stride=\"3\"",
            "count=\"12\"",
            "this accessor has several parameters, so it needs a `stride` above 1",
        ),
        ("\"#points\"", "\"#pints\"", "no source has the id `pints`"),
        ("\"#points-array\"", "\"#pints\"", "no array has the id `pints`"),
        ("\"#vertices\"", "\"#points\"", "no vertices has the id `points`"),
        ("\"#wool-effect\"", "\"#silk\"", "no effect has the id `silk`"),
        ("\"#wool\"", "\"#silk\"", "no material has the id `silk`"),
        ("\"#sleeve\"", "\"#leg\"", "no geometry has the id `leg`"),
        ("\"#sleeve-skin\"", "\"legs.dae#skin\"", "`legs.dae#skin` is in another file, which is not followed"),
        ("\"#Arm\"", "\"#Leg\"", "no visual_scene has the id `Leg`"),
        ("\"#bend\"", "\"#bow\"", "no animation has the id `bow`"),
        (">#Shoulder<", ">#Hip<", "no node has the id `Hip`"),
        ("Elbow/bend.ANGLE", "Knee/bend.ANGLE", "nothing has the id `Knee`"),
        ("Elbow/bend.ANGLE", "Elbow/bend(4)", "keys of 1 numbers do not fit this part of a <rotate>"),
        ("1 0       1 0\n", "1 0       2 0\n", "the index 2 is outside the 2 joints"),
        ("1 0       1 0\n", "1 0       1 7\n", "the index 7 is outside the 2 weights"),
        (">0 0 40<", ">0 40<", "<translate> needs 3 numbers, and has 2"),
        ("Z_UP", "W_UP", "the up axis must be X, Y or Z, and is `W_UP`"),
        ("\"0.01\"", "\"0\"", "the unit must be a number of metres above zero, and is `0`"),
        ("<translate>0 0 40</translate>", "<instance_node url=\"#Shoulder\"/>", "this makes a node hold itself"),
        ("</mesh>", "</mash>", "this is not well-formed XML: expected `</mesh>`, but `</mash>` was found"),
    ] {
        let line = ARM[..ARM.find(from).unwrap()].matches('\n').count() + 1;
        assert_eq!(refusal(&edit(ARM, from, to)), format!("{line}: error: {message}"));
    }
}

#[test]
fn parts_that_do_not_fit_together_are_errors() {
    for (from, to, message) in [
        ("shoulder elbow<", "shoulder knee<", "the joint `knee` is not in the scene"),
        (
            "#binds-array\" count=\"2\"",
            "#binds-array\" count=\"1\"",
            "this skin has 2 joints, and 1 inverse bind matrices",
        ),
        ("<vcount>1 1", "<vcount>2 1", "<vcount> calls for 34 indices, and this list has 32"),
        (">0 1</float_array>", ">1 0</float_array>", "the times of this sampler go backwards"),
        (
            "\"#sleeve\"",
            "\"#sleeve-skin\"",
            "this controller is its own source, or has a long chain of others as its source",
        ),
    ] {
        assert_eq!(refusal(&edit(ARM, from, to)).split_once(": error: ").unwrap().1, message);
    }
    let empty = edit(&edit(TRIANGLE, "<triangles", "<triangles count=\"2\""), "0 1 2", "");
    assert_eq!(
        refusal(&model("0 0 0  1 0 0  0 1 0", &empty)),
        "1: error: this counts 2 triangles, and has the indices of 0"
    );
}

#[test]
fn a_count_that_is_too_high_is_a_warning_unless_an_index_needs_what_is_missing() {
    let (scene, warning) = doubted(&edit(ARM, "count=\"36\"", "count=\"4000000000\""));
    assert!(warning.ends_with("this array counts 4000000000 values, and has 36"), "{warning}");
    assert_eq!(scene, import(ARM));

    let triangle = model("0 0 0  1 0 0  0 1 0", TRIANGLE);
    let (scene, warning) = doubted(&edit(&triangle, "<triangles", "<triangles count=\"4000000000\""));
    assert_eq!(warning, "1: warning: this counts 4000000000 triangles, and has the indices of 1");
    assert_eq!(scene, import(triangle));

    let cut = edit(&model("0 0 0  1 0 0", TRIANGLE), "<float_array", "<float_array count=\"9\"");
    let (scene, reports) = attempt(cut, Conversion::default());
    assert!(scene.is_none() && reports.concat().contains("the index 2 is outside `p`"), "{reports:?}");
}

#[test]
fn a_path_finds_the_vertices_of_its_own_geometry() {
    let link = |id: &str, positions: &str| {
        let text = geometry(positions, &edit(TRIANGLE, "#v", &format!("#{id}/v")));
        edit(&text, "id=\"g\"", &format!("id=\"{id}\""))
    };
    let links = link("upper", "0 0 0  1 0 0  0 1 0") + &link("lower", "0 0 0  2 0 0  0 2 0");
    let scene = import(file(&links, r##"<node><instance_geometry url="#lower"/></node>"##));
    let lower = scene.root().children().find(|node| node.name() == "lower").unwrap();
    assert_eq!(lower.find_by_kind("positions").unwrap().floats().unwrap()[3], 2.0);
}

#[test]
fn other_files_are_refused() {
    assert_eq!(refusal(""), "1: error: this is not a COLLADA file, since it has no XML element");
    assert_eq!(refusal("<html/>"), "1: error: this is not a COLLADA file, since it starts with `html`");
    assert_eq!(refusal("<COLLADA>\n<asset>"), "2: error: the file ends before this <asset> does");
}

#[test]
fn one_run_reports_each_mistake() {
    let text = edit(&edit(&edit(ARM, "#wool-effect", "#silk"), "#points\"", "#pints\""), ">0 0 40<", "><");
    assert_eq!(attempt(text, Conversion::default()).1.len(), 3);
}

proptest! {
    #[test]
    fn no_change_of_words_makes_it_panic(changes in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..4)) {
        let mut words = Vec::from_iter(ARM.split_inclusive([' ', '"', '<', '>']).map(|it| it.split_at(it.len() - 1)));
        // The mark that ends each word stays, so that many results are still XML.
        for [at, other] in changes {
            let at = at.index(words.len());
            words[at].0 = other.get(&words).0;
        }
        let text = String::from_iter(words.into_iter().flat_map(<[&str; 2]>::from));
        let (scene, reports) = attempt(text, conversion("Y", "1"));
        prop_assert_eq!(scene.is_none(), reports.iter().any(|report| report.contains(": error: ")));
        for instance in scene.iter().flat_map(|it| it.root().descendants()).filter(|node| node.kind() == "instance") {
            prop_assert!(Moment::at(0.5).positions(instance).is_some());
        }
    }
}
