//! The boxes around meshes, and around the whole scene.

use super::hierarchy::Hierarchy;
use super::library::Library;
use super::mesh::Mesh;
use super::skeleton::Skeleton;
use crate::bounds::Bounds;
use glam::{DMat4, DVec3, Vec3};

/// Beyond this many vertices of turned or skinned instances, each further one counts as its turned box. So instances
/// cannot multiply the time, and the scene's box may then be larger than it need be.
const MAX_EXACT_VERTICES: usize = 100_000_000;

/// The part of a mesh that its triangles use.
pub struct Surface {
    vertices: Vec<usize>,
    pub bounds: Option<Bounds>,
    pub triangles: usize,
}

fn position(mesh: &Mesh<'_>, vertex: usize) -> DVec3 {
    Vec3::from(mesh.positions()[vertex]).as_dvec3()
}

impl Surface {
    pub fn of(mesh: &Mesh<'_>) -> Surface {
        let mut is_used = vec![false; mesh.positions().len()];
        for &vertex in mesh.triangles().flatten() {
            is_used[vertex as usize] = true;
        }
        let vertices = Vec::from_iter((0..is_used.len()).filter(|&vertex| is_used[vertex]));
        let bounds = Bounds::around(vertices.iter().map(|&vertex| position(mesh, vertex)));
        Surface { vertices, bounds, triangles: mesh.triangles().map(|indices| indices.len() / 3).sum() }
    }
}

/// Around the triangles of every instance, at rest.
pub fn of_scene(
    hierarchy: &Hierarchy<'_>,
    library: &Library<'_>,
    surfaces: &[Surface],
    skeletons: &[Skeleton],
) -> Option<Bounds> {
    let mut skeletons = skeletons.iter();
    let mut work = 0usize;
    let boxes = hierarchy.instances().filter_map(|(node, instance)| {
        let mesh = &library.meshes[instance.mesh];
        let surface = &surfaces[instance.mesh];
        let skin = instance.skin.map(|skin| &library.skins[skin]);
        let matrices = match skin {
            Some(skin) => Vec::from_iter(skeletons.next()?.iter().zip(&skin.inverse_binds).map(|(joint, &inverse)| {
                joint.map_or(DMat4::IDENTITY, |joint| hierarchy.nodes[joint].world * inverse) * skin.bind_shape
            })),
            None => vec![hierarchy.nodes[node].world],
        };
        let is_box_exact = skin.is_none() && keeps_axes(matrices[0]);
        if !is_box_exact {
            work = work.saturating_add(surface.vertices.len() * skin.map_or(1, |skin| skin.width));
        }
        if is_box_exact || work > MAX_EXACT_VERTICES {
            let own = surface.bounds?;
            return Bounds::around(
                matrices.iter().flat_map(|it| own.corners().map(|corner| it.transform_point3(corner))),
            );
        }
        Bounds::around(surface.vertices.iter().filter_map(|&vertex| match skin {
            Some(skin) => {
                let columns = |joint: usize| Some(matrices.get(joint)?.to_cols_array());
                skin.influences().place(vertex, position(mesh, vertex).into(), columns).map(Into::into)
            }
            None => Some(matrices[0].transform_point3(position(mesh, vertex))),
        }))
    });
    Bounds::around(boxes.flat_map(|bounds| [bounds.min, bounds.max]))
}

/// Whether each coordinate of the result comes from a single one, so that a box stays a box.
fn keeps_axes(matrix: DMat4) -> bool {
    (0..3).all(|row| matrix.row(row).truncate().cmpne(DVec3::ZERO).bitmask().count_ones() <= 1)
}
