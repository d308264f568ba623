//! The generated files.

use std::fmt::Write;

fn source(id: &str, names: &[&str], rows: impl Iterator<Item = [f32; 3]>) -> String {
    let mut numbers = String::new();
    let mut count = 0;
    let stride = names.len();
    for row in rows {
        for number in row[..stride].iter() {
            write!(numbers, "{number:.6} ").expect("a string takes any text");
        }
        count += 1;
    }
    let parameters = String::from_iter(names.iter().map(|name| format!(r#"<param name="{name}" type="float"/>"#)));
    format!(
        r##"<source id="{id}"><float_array id="{id}-array" count="{}">{numbers}</float_array><technique_common>
<accessor source="#{id}-array" count="{count}" stride="{stride}">{parameters}</accessor></technique_common></source>"##,
        count * stride
    )
}

/// Rolling ground of `side` by `side` cells, each of which is two triangles or one quad.
fn ground(side: usize, has_quads: bool) -> String {
    let points = || (0..=side).flat_map(|y| (0..=side).map(move |x| [x, y].map(|at| at as f32 / side as f32)));
    let sources = [
        source("p", &["X", "Y", "Z"], points().map(|[u, v]| [u * 100.0, v * 100.0, (u * 9.0).sin() * (v * 7.0).cos()])),
        source("n", &["X", "Y", "Z"], points().map(|[u, v]| [u.sin() * v.cos(), u.sin() * v.sin(), u.cos()])),
        source("t", &["S", "T"], points().map(|[u, v]| [u, v, 0.0])),
    ];
    let (tag, order, count) = match has_quads {
        true => ("polylist", &[0, 1, 2, 3][..], side * side),
        false => ("triangles", &[0, 1, 2, 0, 2, 3][..], 2 * side * side),
    };
    let cells = (0..side).flat_map(|y| (0..side).map(move |x| y * (side + 1) + x));
    let corners = cells.flat_map(|at| order.iter().map(move |&corner| at + [0, 1, side + 2, side + 1][corner]));
    let indices = String::from_iter(corners.map(|index| format!("{index} {index} {index} ")));
    let sizes = if has_quads { format!("<vcount>{}</vcount>", "4 ".repeat(count)) } else { String::new() };
    format!(
        r##"<geometry id="ground"><mesh>{}<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<{tag} count="{count}"><input semantic="VERTEX" source="#v" offset="0"/><input semantic="NORMAL" source="#n" offset="1"/>
<input semantic="TEXCOORD" source="#t" offset="2" set="0"/>{sizes}<p>{indices}</p></{tag}></mesh></geometry>"##,
        sources.concat()
    )
}

fn file(geometry: &str, nodes: usize) -> String {
    let node = |n: usize| {
        let transform = format!("<translate>{} {} 0</translate><rotate>0 0 1 {}</rotate>", n % 300, n / 300, n % 360);
        format!(r##"<node id="n{n}" name="Plot {n}">{transform}<instance_geometry url="#ground"/></node>"##) + "\n"
    };
    format!(
        r##"<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><up_axis>Z_UP</up_axis></asset>
<library_geometries>{geometry}</library_geometries><library_visual_scenes><visual_scene id="all">{}</visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#all"/></scene></COLLADA>"##,
        String::from_iter((0..nodes).map(node))
    )
}

pub fn triangles(count: usize) -> String {
    file(&ground((count / 2).isqrt(), false), 1)
}

pub fn quads(count: usize) -> String {
    file(&ground(count.isqrt(), true), 1)
}

pub fn nodes(count: usize) -> String {
    file(&ground(2, false), count)
}
