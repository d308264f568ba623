//! Files that are made to take all of the time or the memory.

use super::files::*;
use usc_stdlib::scene::Moment;

const TOO_LARGE: &str = "1: error: the scene grows to more than 256 MiB here";

/// Each of the nodes holds some copies of the next, and the scene holds the first.
fn chain(levels: usize, copies: usize, last: &str) -> String {
    let instance = |level| format!(r##"<instance_node url="#n{level}"/>"##);
    let nodes = String::from_iter(
        (0..levels).map(|at| format!(r#"<node id="n{at}">{}</node>"#, instance(at + 1).repeat(copies))),
    );
    file(
        &format!(r#"<library_nodes>{nodes}<node id="n{levels}" {last}/></library_nodes>"#),
        &format!("<node>{}</node>", instance(0)),
    )
}

#[test]
fn instances_cannot_multiply_without_bound() {
    assert_eq!(import(chain(3, 10, "")).root().descendants().filter(|node| node.id() == "n3").count(), 1000);
    assert_eq!(refusal(&chain(100, 10, "")), TOO_LARGE);
    assert_eq!(refusal(&chain(5, 10, &format!("name='{}'", "a".repeat(10_000)))), TOO_LARGE);
}

#[test]
fn nesting_has_a_limit() {
    assert_eq!(place(&import(chain(988, 1, "")), "n988", Moment::at(0.0), [1.0; 3]), [1.0; 3]);
    assert_eq!(refusal(&chain(989, 1, "")), "1: error: nodes are nested more than 990 deep");
    assert_eq!(refusal(&file("", &"<node>".repeat(100_000))), "1: error: elements are nested more than 1024 deep");
}

#[test]
fn one_heavy_vertex_cannot_widen_all_others_without_bound() {
    let influences = 9000;
    let corners = 4200;
    let text = edit(ARM, "<vcount>1 1", &format!("<vcount>{} 1", influences + 1));
    let text = edit(&text, "<v>", &format!("<v>{}", "0 0 ".repeat(influences)));
    let list = String::from_iter((0..corners).map(|corner| format!("0 {corner} ")));
    let part = format!(
        r##"<triangles><input semantic="VERTEX" source="#vertices"/><input offset="1"/><p>{list}</p></triangles></mesh>"##
    );
    assert!(refusal(&edit(&text, "</mesh>", &part)).ends_with("MiB here"));
}

#[test]
fn entities_are_not_expanded() {
    let start = r#"<!DOCTYPE COLLADA [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.xml">]>"#;
    let with = |node: &str| format!("{start}\n{}", file("", node));
    assert_eq!(first(&import(with("<node id='plain'/>")), "node").id(), "plain");
    assert_eq!(refusal(&with("<node name='&b;'/>")), "2: error: `&b;` has an unknown entity");
    assert_eq!(refusal(&with("<node><extra>&c;</extra></node>")), "2: error: the entity `c` is unknown");
}

#[test]
fn elements_have_a_limit() {
    let refusal = refusal(&file("", &"<a/>".repeat(4_000_000)));
    assert_eq!(refusal, "1: error: a file has at most 4000000 elements and 8000000 attributes");
}
