//! A scene as JSON: its totals, its meshes and its nodes. The buffers are too large for it.

use serde::Serialize;
use std::str::FromStr;
use usc_runtime::{Asset, Node};

#[derive(Serialize)]
struct Scene<'a> {
    up_axis: Option<String>,
    unit_meter: Option<f64>,
    triangles: Option<u64>,
    bounds: Option<Bounds<'a>>,
    materials: Vec<&'a str>,
    joints: Option<u64>,
    animation_channels: Option<u64>,
    duration: Option<f32>,
    clips: Vec<&'a str>,
    textures: Vec<&'a str>,
    meshes: Vec<Mesh<'a>>,
    nodes: Vec<Placed<'a>>,
}

#[derive(Serialize)]
struct Bounds<'a> {
    min: &'a [f32],
    max: &'a [f32],
}

#[derive(Serialize)]
struct Mesh<'a> {
    name: &'a str,
    id: &'a str,
    vertices: usize,
    triangles: usize,
    bounds: Option<Bounds<'a>>,
}

#[derive(Serialize)]
struct Placed<'a> {
    r#type: &'a str,
    name: &'a str,
    id: &'a str,
    /// Its place in the list of nodes.
    parent: Option<usize>,
    matrix: Option<&'a [f32]>,
    meshes: Vec<&'a str>,
}

pub fn json(assets: &[Asset]) -> serde_json::Result<String> {
    serde_json::to_string(&assets.first().map(|asset| scene(asset.root())))
}

fn all<'a>(parent: Node<'a>, kind: &'a str) -> impl Iterator<Item = Node<'a>> {
    parent.children().filter(move |child| child.kind() == kind)
}

fn value<T: FromStr>(parent: Node<'_>, kind: &str) -> Option<T> {
    all(parent, kind).next()?.value(0)?.parse().ok()
}

fn sorted<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut texts = Vec::from_iter(texts);
    texts.sort_unstable();
    texts
}

fn scene(root: Node<'_>) -> Scene<'_> {
    let maps = all(root, "material").flat_map(Node::children).filter(|setting| setting.kind().ends_with("_map"));
    let mut textures = sorted(maps.filter_map(|map| map.value(0)));
    textures.dedup();
    Scene {
        up_axis: value(root, "up_axis"),
        unit_meter: value(root, "unit_meter"),
        triangles: value(root, "triangle_count"),
        bounds: bounds(root),
        materials: sorted(all(root, "material").map(Node::name)),
        joints: value(root, "joint_count"),
        animation_channels: value(root, "channel_count"),
        duration: value(root, "duration"),
        clips: all(root, "clip").map(Node::name).collect(),
        textures,
        meshes: all(root, "mesh").map(mesh).collect(),
        nodes: nodes(root),
    }
}

fn bounds(owner: Node<'_>) -> Option<Bounds<'_>> {
    owner.child("bounds")?.floats()?.split_at_checked(3).map(|(min, max)| Bounds { min, max })
}

fn mesh(mesh: Node<'_>) -> Mesh<'_> {
    let vertices = mesh.child("positions").and_then(Node::floats).map_or(0, |numbers| numbers.len() / 3);
    let triangles = all(mesh, "part").filter_map(|part| Some(part.child("triangles")?.indices()?.len() / 3)).sum();
    Mesh { name: mesh.name(), id: mesh.id(), vertices, triangles, bounds: bounds(mesh) }
}

/// A flat list, since JSON readers limit the depth.
fn nodes(root: Node<'_>) -> Vec<Placed<'_>> {
    let (mut nodes, mut open) = (Vec::new(), Vec::new());
    for node in root.descendants().filter(|node| matches!(node.kind(), "node" | "joint")) {
        while open.pop_if(|&mut (around, _)| Some(around) != node.parent()).is_some() {}
        let parent = open.last().map(|&(_, place)| place);
        open.push((node, nodes.len()));
        let meshes = all(node, "instance").filter_map(|instance| instance.child("mesh")?.value(0)).collect();
        let matrix = node.child("matrix").and_then(Node::floats);
        nodes.push(Placed { r#type: node.kind(), name: node.name(), id: node.id(), parent, matrix, meshes });
    }
    nodes
}
