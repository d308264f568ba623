//! A `<controller>`: the mesh that it bends, and the joints that move each vertex of that.

use super::document::Document;
use super::fault::{Result, quoted};
use super::frame::Frames;
use super::mesh::Mesh;
use super::numbers::{NO_INDEX, fault_at_nth, indices};
use super::primitive::{offset_of, stride_of};
use super::source::{Sources, input};
use super::xml::Element;
use glam::DMat4;
use rustc_hash::FxHashMap;
use usc_stdlib::scene::math::{Influences, MAX_STEP_SIZE, step_matrix};

/// A skin of a morph of a mesh is the longest chain in use.
const MAX_CONTROLLERS: usize = 8;

pub struct Skin<'a> {
    pub element: Element<'a>,
    /// Its place among the meshes.
    pub mesh: usize,
    pub joint_names: Vec<&'a str>,
    /// Whether the names are ids, and not sids.
    pub has_ids: bool,
    pub bind_shape: DMat4,
    /// One for each name, and one more if some vertex has a weight for the bind shape itself.
    pub inverse_binds: Vec<DMat4>,
    pub width: usize,
    pub joint_indices: Vec<u32>,
    pub weights: Vec<f32>,
}

/// The geometry under a controller, and the outermost `<skin>` on the way there.
pub fn unwrap<'a>(document: &Document<'a>, mut controller: Element<'a>) -> Result<(Element<'a>, Option<Element<'a>>)> {
    let mut skin = None;
    for _ in 0..MAX_CONTROLLERS {
        let body = controller.child("morph").map_or_else(|| controller.require("skin"), Ok)?;
        if body.tag() == "morph" {
            document.warn(body.fault("morph targets are not imported, so this shows its base mesh"));
        } else {
            skin = skin.or(Some(body));
        }
        match (document.follow(body, "source", "geometry"), document.follow(body, "source", "controller")) {
            (Err(_), Ok(inner)) => controller = inner,
            (geometry, _) => return Ok((geometry?, skin)),
        }
    }
    Err(controller.fault("this controller is its own source, or has a long chain of others as its source"))
}

impl<'a> Skin<'a> {
    pub fn read(
        document: &Document<'a>,
        sources: &mut Sources<'a>,
        element: Element<'a>,
        (place, mesh): (usize, &Mesh<'a>),
    ) -> Result<Skin<'a>> {
        let joints = element.require("joints")?;
        let (names, binds) =
            (sources.require(document, joints, "JOINT")?, sources.require(document, joints, "INV_BIND_MATRIX")?);
        let joint_names = names.names(document)?;
        let rows = binds.numbers(document)?;
        let matrices = rows.chunks_exact(MAX_STEP_SIZE).take(joint_names.len()).map(matrix_of);
        if matrices.len() < joint_names.len() {
            let message =
                format!("this skin has {} joints, and {} inverse bind matrices", joint_names.len(), matrices.len());
            return Err(joints.fault(message));
        }
        let bind_shape =
            element.child("bind_shape_matrix").map(|it| document.exactly(it, MAX_STEP_SIZE)).transpose()?;
        let mut skin = Skin {
            element,
            mesh: place,
            joint_names,
            has_ids: names.has_ids,
            bind_shape: bind_shape.map_or(DMat4::IDENTITY, |rows| matrix_of(&rows)),
            inverse_binds: matrices.collect(),
            width: 0,
            joint_indices: Vec::new(),
            weights: Vec::new(),
        };
        let table = element.require("vertex_weights")?;
        let of_origins = skin.read_weights(document, sources, table)?;
        skin.spread(document, table, &of_origins, &mesh.origins)?;
        Ok(skin)
    }

    /// The joints and weights of each of the file's vertices, heaviest first, and adding up to one.
    fn read_weights(
        &self,
        document: &Document<'a>,
        sources: &mut Sources<'a>,
        table: Element<'a>,
    ) -> Result<Vec<Vec<(u32, f32)>>> {
        let Some((sizes, list)) = table.child("vcount").zip(table.child("v")) else { return Ok(Vec::new()) };
        let (joint_input, weight_input) = (input(table, "JOINT")?, input(table, "WEIGHT")?);
        let joints = self.places_of(document, sources, joint_input)?;
        let weights = sources.of_input(document, weight_input)?.numbers(document)?;
        let stride = stride_of(table)?;
        let offsets = [offset_of(joint_input)?, offset_of(weight_input)?];
        let (sizes, numbers) = (indices(sizes)?, indices(list)?);
        let needed = sizes.iter().map(|&size| u128::from(size)).sum::<u128>() * stride as u128;
        if needed != numbers.len() as u128 {
            return Err(list.fault(format!("<vcount> calls for {needed} indices, and this list has {}", numbers.len())));
        }
        let influence = |number: usize| {
            let [joint_at, weight_at] = offsets.map(|offset| number * stride + offset);
            let outside = |at, count, what| {
                fault_at_nth(list, at, |index| format!("the index {index} is outside the {count} {what}"))
            };
            let joint = match numbers[joint_at] {
                NO_INDEX => self.joint_names.len() as u32,
                index => *joints.get(index as usize).ok_or_else(|| outside(joint_at, joints.len(), "joints"))?,
            };
            let weight = weights.get(numbers[weight_at] as usize);
            Ok((joint, *weight.ok_or_else(|| outside(weight_at, weights.len(), "weights"))?))
        };
        let mut influences = (0..).map(influence);
        sizes
            .into_iter()
            .map(|size| influences.by_ref().take(size as usize).collect::<Result<_>>().map(normalised))
            .collect()
    }

    /// The weights may list the joints in an order of their own.
    fn places_of(&self, document: &Document<'a>, sources: &mut Sources<'a>, input: Element<'a>) -> Result<Vec<u32>> {
        let names = sources.of_input(document, input)?.names(document)?;
        if names == self.joint_names {
            return Ok((0..names.len() as u32).collect());
        }
        let places = FxHashMap::from_iter(self.joint_names.iter().zip(0..));
        let unknown = |name| input.fault(format!("{} is not among the skin's joints", quoted(name)));
        names.iter().map(|name| places.get(name).copied().ok_or_else(|| unknown(name))).collect()
    }

    /// Gives each vertex of the mesh as many influences as the one with most. One that has none keeps the bind shape.
    fn spread(
        &mut self,
        document: &Document<'a>,
        table: Element<'a>,
        lists: &[Vec<(u32, f32)>],
        origins: &[u32],
    ) -> Result<()> {
        let still = self.joint_names.len() as u32;
        let unweighted = [(still, 1.0)];
        let of = |origin: u32| lists.get(origin as usize).filter(|it| !it.is_empty()).map_or(&unweighted[..], |it| it);
        self.width = origins.iter().map(|&origin| of(origin).len()).max().unwrap_or(1);
        document.spend(table, origins.len().saturating_mul(self.width * size_of::<(u32, f32)>()))?;
        let padded = |&origin: &u32| of(origin).iter().copied().chain(std::iter::repeat((0, 0.0))).take(self.width);
        (self.joint_indices, self.weights) = origins.iter().flat_map(padded).unzip();
        if self.joint_indices.contains(&still) {
            self.inverse_binds.push(DMat4::IDENTITY);
        }
        Ok(())
    }

    pub fn convert(&mut self, frames: &Frames, geometry: Element<'_>) {
        let [own, of_mesh] = [self.element, geometry].map(|it| frames.conversion(it).unwrap_or_default());
        self.bind_shape = own * self.bind_shape * of_mesh.inverse();
        for matrix in &mut self.inverse_binds {
            *matrix = own * *matrix * own.inverse();
        }
    }

    pub fn influences(&self) -> Influences<'_> {
        Influences { width: self.width, joints: &self.joint_indices, weights: &self.weights }
    }
}

fn normalised(mut influences: Vec<(u32, f32)>) -> Vec<(u32, f32)> {
    let total: f64 = influences.iter().map(|&(_, weight)| f64::from(weight)).sum();
    influences.retain(|&(_, weight)| weight != 0.0 && total != 0.0);
    for (_, weight) in &mut influences {
        *weight = (f64::from(*weight) / total) as f32;
    }
    influences.sort_by(|one, other| other.1.total_cmp(&one.1));
    influences
}

fn matrix_of(rows: &[f32]) -> DMat4 {
    DMat4::from_cols_array(&step_matrix("matrix", rows))
}
