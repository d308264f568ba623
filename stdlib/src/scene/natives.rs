//! The functions of `Scene`.

use super::moment::{Moment, find_clip};
use super::tree::{floats, part, referent};
use crate::Result;
use crate::asset_nodes::{Read, go, read, read_of};
use crate::rotators::{Axes, without_negative_zeros};
use glam::{DMat4, DVec3};
use usc_runtime::{Context, Node, Object, Registry, Rotator, Vector, script_struct};

#[derive(Clone, Copy, Debug, Default)]
struct ScenePose {
    location: Vector,
    rotation: Rotator,
    scale: Vector,
}
script_struct!(ScenePose { location: Vector = "Location", rotation: Rotator = "Rotation", scale: Vector = "Scale" });

type Sample = fn(Moment, Node<'_>) -> Option<DMat4>;

pub(crate) fn register(registry: &mut Registry) {
    let samples: [(_, Sample); 2] = [("Scene.GetPose", Moment::world), ("Scene.GetLocalPose", Moment::local)];
    for (path, sample) in samples {
        registry.function(path, move |context: &mut Context, node: Object, seconds: f32, clip: &str| {
            read_of(context, node, |node| {
                let matrix = sample(moment(node, seconds, clip)?, node);
                matrix.map(pose).ok_or_else(|| "has no pose, since it is no node or joint".to_owned())
            })
        });
    }
    for (path, kinds) in [("Scene.FindNode", &["node", "joint"][..]), ("Scene.FindMesh", &["mesh"])] {
        registry.function(path, move |context: &mut Context, name: &str| {
            let is_meant = |node: &Node<'_>| kinds.contains(&node.kind()) && [node.name(), node.id()].contains(&name);
            go(context, |scene| scene.descendants().find(is_meant).filter(|_| !name.is_empty()))
        });
    }
    registry
        .function("Scene.GetVertex", |context: &mut Context, instance: Object, index: i32, seconds: f32, clip: &str| {
            read_of(context, instance, |instance| {
                let moment = moment(instance, seconds, clip)?;
                let position = usize::try_from(index).ok().and_then(|index| moment.position(instance, index));
                position.map(vector).ok_or_else(|| format!("is no instance of a mesh with a vertex {index}"))
            })
        })
        .function("Scene.GetDuration", |context: &mut Context, clip: &str| read(context, |scene| duration(scene, clip)))
        .function("Scene.GetBounds", bounds)
        .function("Scene.Follow", |context: &mut Context, reference: Object| {
            let path = read_of(context, reference, |reference| Ok(referent(reference).map(Node::path)))?;
            path.map_or(Ok(Object::NONE), |path| context.asset_object(&path))
        });
}

fn lacks(clip: &str) -> String {
    format!("has no clip `{clip}`")
}

fn moment(node: Node<'_>, seconds: f32, clip: &str) -> Read<Moment> {
    if clip.is_empty() { Some(Moment::at(seconds)) } else { Moment::in_clip(node.asset(), clip, seconds) }
        .ok_or_else(|| lacks(clip))
}

fn duration(scene: Node<'_>, clip: &str) -> Read<f32> {
    if clip.is_empty() {
        return Ok(part(scene, "duration").and_then(|it| it.value(0)?.parse().ok()).unwrap_or_default());
    }
    find_clip(scene.asset(), clip).map(|(_, [start, end])| end - start).ok_or_else(|| lacks(clip))
}

fn bounds(context: &mut Context, min: &mut Vector, max: &mut Vector, mesh: Option<Object>) -> Result<bool> {
    let owner = mesh.unwrap_or_else(|| context.this());
    let corners = read_of(context, owner, |node| match floats(node, "bounds") {
        Some(&[a, b, c, x, y, z]) => Ok(Some((Vector::new(a, b, c), Vector::new(x, y, z)))),
        _ if matches!(node.kind(), "scene" | "mesh") && !node.is_property() => Ok(None),
        _ => Err("has no bounds, since it is no mesh".to_owned()),
    })?;
    (*min, *max) = corners.unwrap_or_default();
    Ok(corners.is_some())
}

fn vector(vector: DVec3) -> Vector {
    without_negative_zeros(Vector::new(vector.x as f32, vector.y as f32, vector.z as f32))
}

/// A mirror shows as a negative scale in X.
fn pose(matrix: DMat4) -> ScenePose {
    let mut axes = [0, 1, 2].map(|axis| matrix.col(axis).truncate());
    let mut scale = DVec3::from(axes.map(DVec3::length));
    if matrix.determinant() < 0.0 {
        (axes[0], scale.x) = (-axes[0], -scale.x);
    }
    let rotation = Axes(axes.map(|axis| vector(axis.normalize_or_zero()))).rotator();
    ScenePose { location: vector(matrix.w_axis.truncate()), rotation, scale: vector(scale) }
}
