//! Where nodes and vertices are at one time.

use super::curve::Curve;
use super::math::{Influences, MAX_STEP_SIZE, step_transform};
use super::tree::{floats, has_pose, indices, matrix, numbered, part, referent};
use glam::{DMat4, DVec3, Vec3};
use usc_runtime::{Asset, Node};

/// A time in a scene's animations. Matrices are column by column, so the translation is at 12, 13 and 14.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    seconds: Option<f32>,
    /// Its place among the scene's clips.
    clip: Option<u32>,
}

impl Moment {
    /// The pose that the file gives its nodes, with no animation.
    pub const REST: Moment = Moment { seconds: None, clip: None };

    /// A time on the scene's own clock, with all of its channels.
    pub fn at(seconds: f32) -> Moment {
        Moment { seconds: Some(seconds), clip: None }
    }

    /// A time from the start of the clip that has this name or id, with only its channels. It stops at the clip's end.
    pub fn in_clip(scene: &Asset, clip: &str, seconds: f32) -> Option<Moment> {
        let (place, [start, end]) = find_clip(scene, clip)?;
        Some(Moment { seconds: Some((start + seconds).min(end).max(start)), clip: Some(place) })
    }

    /// The matrix from a `node` or a `joint` to its parent.
    pub fn local_matrix(self, node: Node<'_>) -> Option<[f32; 16]> {
        self.local(node).map(|matrix| matrix.as_mat4().to_cols_array())
    }

    /// The matrix from a `node` or a `joint` to the scene.
    pub fn scene_matrix(self, node: Node<'_>) -> Option<[f32; 16]> {
        self.world(node).map(|matrix| matrix.as_mat4().to_cols_array())
    }

    /// Where in the scene each vertex of an `instance` is. If it has a skin, its joints move it.
    pub fn positions(self, instance: Node<'_>) -> Option<Vec<[f32; 3]>> {
        let shape = Shape::of(instance)?;
        let matrices: Vec<_> = (0..shape.matrix_count()).map(|at| shape.matrix(at, self)).collect::<Option<_>>()?;
        let place = |vertex| shape.place(vertex, |at| matrices.get(at).copied());
        (0..shape.positions.len()).map(|vertex| Some(place(vertex)?.as_vec3().to_array())).collect()
    }

    pub(super) fn position(self, instance: Node<'_>, vertex: usize) -> Option<DVec3> {
        let shape = Shape::of(instance)?;
        shape.place(vertex, |at| shape.matrix(at, self))
    }

    pub(super) fn world(self, node: Node<'_>) -> Option<DMat4> {
        let mut parents = std::iter::successors(node.parent(), |node| node.parent()).take_while(|&it| has_pose(it));
        parents.try_fold(self.local(node)?, |below, parent| Some(self.local(parent)? * below))
    }

    pub(super) fn local(self, node: Node<'_>) -> Option<DMat4> {
        let Some((seconds, animation)) = self.seconds.and_then(|it| Some((it, part(node, "animation")?))) else {
            return matrix(floats(node, "matrix")?, 0);
        };
        animation.children().try_fold(DMat4::IDENTITY, |before, step| Some(before * self.step(step, seconds)?))
    }

    /// Where several channels drive one number, as those of clips do, the one whose keys are nearest in time wins.
    fn step(self, step: Node<'_>, seconds: f32) -> Option<DMat4> {
        let rest = floats(step, "rest")?;
        let mut numbers = [0.0; MAX_STEP_SIZE];
        let numbers = numbers.get_mut(..rest.len())?;
        let mut distances = [None; MAX_STEP_SIZE];
        numbers.copy_from_slice(rest);
        for channel in step.children().filter(|&child| child.kind() == "channel" && self.plays(child)) {
            let curve = Curve::of(channel)?;
            let first = *indices(channel, "first")?.first()? as usize;
            let (distance, sample) = (curve.distance_to(seconds), curve.sample(seconds));
            for (at, &value) in (first..numbers.len()).zip(&sample[..curve.width]) {
                if distances[at].is_none_or(|nearest| distance < nearest) {
                    (numbers[at], distances[at]) = (value, Some(distance));
                }
            }
        }
        Some(step_transform(step.kind(), numbers))
    }

    fn plays(self, channel: Node<'_>) -> bool {
        self.clip.is_none_or(|clip| indices(channel, "clips").is_some_and(|clips| clips.contains(&clip)))
    }
}

/// A clip's place among the clips, with its start and its end.
pub(super) fn find_clip(scene: &Asset, name: &str) -> Option<(u32, [f32; 2])> {
    let clips = std::iter::successors(part(scene.root(), "clip"), |clip| clip.next_sibling());
    let mut clips = (0..).zip(clips.take_while(|clip| clip.kind() == "clip"));
    let (place, clip) = clips.find(|(_, clip)| clip.name() == name || clip.id() == name)?;
    Some((place, floats(clip, "range")?.try_into().ok()?))
}

/// What places the vertices of an instance.
struct Shape<'a> {
    instance: Node<'a>,
    positions: &'a [[f32; 3]],
    skin: Option<Skin<'a>>,
}

struct Skin<'a> {
    bind_shape: DMat4,
    inverse_binds: &'a [f32],
    /// The number of each joint's node.
    joints: &'a [u32],
    influences: Influences<'a>,
}

impl<'a> Shape<'a> {
    fn of(instance: Node<'a>) -> Option<Shape<'a>> {
        let positions = floats(referent(part(instance, "mesh")?)?, "positions")?.as_chunks().0;
        let Some(skin) = part(instance, "skin") else { return Some(Shape { instance, positions, skin: None }) };
        let skin = referent(skin)?;
        let joints = indices(skin, "joint_indices")?;
        let weights = floats(skin, "weights")?;
        let skin = Skin {
            bind_shape: matrix(floats(skin, "bind_shape")?, 0)?,
            inverse_binds: floats(skin, "inverse_binds")?,
            joints: indices(instance, "joints")?,
            influences: Influences { width: weights.len().checked_div(positions.len()).unwrap_or(0), joints, weights },
        };
        Some(Shape { instance, positions, skin: Some(skin) })
    }

    fn matrix_count(&self) -> usize {
        self.skin.as_ref().map_or(1, |skin| skin.joints.len())
    }

    fn matrix(&self, index: usize, moment: Moment) -> Option<DMat4> {
        let Some(skin) = &self.skin else { return moment.world(self.instance.parent()?) };
        let Some(joint) = numbered(self.instance, *skin.joints.get(index)?) else { return Some(skin.bind_shape) };
        Some(moment.world(joint)? * matrix(skin.inverse_binds, index)? * skin.bind_shape)
    }

    fn place(&self, vertex: usize, matrix: impl Fn(usize) -> Option<DMat4>) -> Option<DVec3> {
        let position = Vec3::from(*self.positions.get(vertex)?).as_dvec3();
        match &self.skin {
            Some(skin) => {
                let columns = |joint| Some(matrix(joint)?.to_cols_array());
                skin.influences.place(vertex, position.into(), columns).map(DVec3::from)
            }
            None => Some(matrix(0)?.transform_point3(position)),
        }
    }
}
