//! A `<geometry>` as vertex buffers, and an index buffer for each of its parts.

use super::document::Document;
use super::fault::{Result, quoted};
use super::numbers::{NO_INDEX, count};
use super::primitive::{Primitive, has_lines, is_primitive, offset_of};
use super::source::{Source, Sources, input};
use super::xml::Element;
use glam::{DMat4, Vec3};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The vertex buffers of one mesh. Graphics cards take 16 or 32.
const MAX_BUFFERS: usize = 32;

/// Something that vertices have.
#[derive(PartialEq)]
pub struct Attribute {
    pub name: &'static str,
    semantics: &'static [&'static str],
    /// What a vertex gets that lacks it.
    blank: &'static [f32],
    is_direction: bool,
    pub has_sets: bool,
}

const fn direction(name: &'static str, semantics: &'static [&'static str]) -> Attribute {
    Attribute { name, semantics, blank: &[0.0; 3], is_direction: true, has_sets: false }
}

const POSITIONS: Attribute = Attribute { is_direction: false, ..direction("positions", &["POSITION"]) };

const ATTRIBUTES: &[Attribute] = &[
    POSITIONS,
    direction("normals", &["NORMAL"]),
    direction("tangents", &["TEXTANGENT", "TANGENT"]),
    direction("binormals", &["TEXBINORMAL", "BINORMAL"]),
    Attribute { name: "uvs", semantics: &["TEXCOORD", "UV"], blank: &[0.0; 2], is_direction: false, has_sets: true },
    Attribute { name: "colors", semantics: &["COLOR"], blank: &[1.0; 4], is_direction: false, has_sets: true },
];

pub struct Buffer {
    pub attribute: &'static Attribute,
    pub set: usize,
    pub numbers: Vec<f32>,
}

pub struct Part<'a> {
    /// Each instance says which material this stands for.
    pub symbol: &'a str,
    pub has_lines: bool,
    pub indices: Vec<u32>,
}

pub struct Mesh<'a> {
    pub element: Element<'a>,
    /// The positions come first.
    pub buffers: Vec<Buffer>,
    pub parts: Vec<Part<'a>>,
    /// The index that each vertex has in the file's `<vertices>`, by which a skin knows it.
    pub origins: Vec<u32>,
}

struct Input<'a> {
    attribute: &'static Attribute,
    set: usize,
    offset: usize,
    source: Rc<Source<'a>>,
}

impl<'a> Mesh<'a> {
    pub fn empty(element: Element<'a>) -> Mesh<'a> {
        let buffers = vec![Buffer { attribute: &POSITIONS, set: 0, numbers: Vec::new() }];
        Mesh { element, buffers, parts: Vec::new(), origins: Vec::new() }
    }

    pub fn read(document: &Document<'a>, sources: &mut Sources<'a>, element: Element<'a>) -> Result<Mesh<'a>> {
        let mut mesh = Mesh::empty(element);
        let Some(body) = element.child("mesh").or_else(|| element.child("convex_mesh")) else {
            document.warn(element.fault("this geometry is no mesh, so it is left empty"));
            return Ok(mesh);
        };
        for primitive in body.children().filter(is_primitive) {
            mesh.add_part(document, sources, primitive)?;
        }
        mesh.buffers.iter_mut().try_for_each(|buffer| buffer.pad(document, element, mesh.origins.len()))?;
        Ok(mesh)
    }

    pub fn positions(&self) -> &[[f32; 3]] {
        self.buffers[0].numbers.as_chunks().0
    }

    pub fn triangles(&self) -> impl Iterator<Item = &[u32]> {
        self.parts.iter().filter(|part| !part.has_lines).map(|part| &part.indices[..])
    }

    /// Applies a turn and a uniform scale.
    pub fn convert(&mut self, conversion: DMat4) {
        let turn = conversion / conversion.x_axis.length();
        for Buffer { attribute, numbers, .. } in self.buffers.iter_mut().filter(|it| !it.attribute.has_sets) {
            let matrix = if attribute.is_direction { turn } else { conversion };
            for vector in numbers.as_chunks_mut().0 {
                *vector = matrix.transform_vector3(Vec3::from(*vector).as_dvec3()).as_vec3().to_array();
            }
        }
    }

    fn add_part(&mut self, document: &Document<'a>, sources: &mut Sources<'a>, element: Element<'a>) -> Result<()> {
        let primitive = Primitive::read(element)?;
        let mut vertices = Vec::with_capacity(primitive.indices.len() / primitive.stride);
        if !primitive.indices.is_empty() {
            let base = self.origins.len();
            let inputs = inputs(document, sources, element)?;
            // Corners that have the same indices are one vertex.
            let mut known = FxHashMap::default();
            let mut first_corners = Vec::new();
            for (corner, indices) in primitive.indices.chunks_exact(primitive.stride).enumerate() {
                vertices.push(*known.entry(indices).or_insert_with(|| {
                    first_corners.push(corner);
                    (base + first_corners.len() - 1) as u32
                }));
            }
            for input in inputs {
                let rows = input.rows(&primitive, &first_corners)?;
                if input.attribute == &POSITIONS {
                    self.origins.extend(&rows);
                }
                let buffer = self.buffer(element, &input)?;
                buffer.pad(document, element, base)?;
                document.spend(element, rows.len() * size_of_val(input.attribute.blank))?;
                input.source.gather(
                    rows.iter().map(|&row| row as usize),
                    input.attribute.blank,
                    &mut buffer.numbers,
                )?;
            }
        }
        let indices = primitive.assemble(document, vertices, self.positions())?;
        if !indices.is_empty() {
            let symbol = element.attribute("material").unwrap_or_default();
            self.parts.push(Part { symbol, has_lines: has_lines(element), indices });
        }
        Ok(())
    }

    fn buffer(&mut self, element: Element<'a>, &Input { attribute, set, .. }: &Input<'_>) -> Result<&mut Buffer> {
        match self.buffers.iter().position(|buffer| (buffer.attribute, buffer.set) == (attribute, set)) {
            Some(found) => Ok(&mut self.buffers[found]),
            None if self.buffers.len() == MAX_BUFFERS => Err(element.fault(too_many_buffers())),
            None => Ok(self.buffers.push_mut(Buffer { attribute, set, numbers: Vec::new() })),
        }
    }
}

fn too_many_buffers() -> String {
    format!("this mesh has more than {MAX_BUFFERS} vertex buffers")
}

impl Buffer {
    /// Fills in for the vertices of parts that lack the attribute.
    fn pad<'a>(&mut self, document: &Document<'a>, element: Element<'a>, vertices: usize) -> Result<()> {
        let missing = vertices * self.attribute.blank.len() - self.numbers.len();
        document.spend(element, missing * size_of::<f32>())?;
        self.numbers.extend(self.attribute.blank.iter().cycle().take(missing));
        Ok(())
    }
}

impl Input<'_> {
    /// The row of the source at each of these corners. Exporters write -1 where a corner has no UV or colour.
    fn rows(&self, primitive: &Primitive<'_>, corners: &[usize]) -> Result<Vec<u32>> {
        let count = self.source.count;
        let is_optional = self.attribute != &POSITIONS;
        let row = |&corner: &usize| match primitive.indices[corner * primitive.stride + self.offset] {
            row if (row as usize) < count || row == NO_INDEX && is_optional => Ok(row),
            _ => Err(primitive.fault_at(corner, self.offset, |index| {
                format!("the index {index} is outside {}, which has {count} rows", quoted(self.source.element.id()))
            })),
        };
        corners.iter().map(row).collect()
    }
}

/// The inputs of a primitive, with those of its `<vertices>` in place of VERTEX. One of them is the position.
fn inputs<'a>(document: &Document<'a>, sources: &mut Sources<'a>, primitive: Element<'a>) -> Result<Vec<Input<'a>>> {
    let shared = input(primitive, "VERTEX")?;
    let vertices = document.follow(shared, "source", "vertices")?;
    let shared_offset = offset_of(shared)?;
    document.spend(shared, vertices.size())?;
    input(vertices, "POSITION")?;
    let own = primitive.all("input").map(|input| (input, offset_of(input)));
    let mut inputs = Vec::<Input<'_>>::new();
    for (input, offset) in own.chain(vertices.all("input").map(|input| (input, Ok(shared_offset)))) {
        let semantic = input.attribute("semantic").unwrap_or_default();
        let Some(attribute) = ATTRIBUTES.iter().find(|it| it.semantics.contains(&semantic)) else { continue };
        let source = sources.of_input(document, input)?;
        let is_taken = |set| inputs.iter().any(|earlier| (earlier.attribute, earlier.set) == (attribute, set));
        let set = match attribute.has_sets {
            true => (count(input, "set")?.unwrap_or_default()..).find(|&set| !is_taken(set)),
            false => (!is_taken(0)).then_some(0),
        };
        if inputs.len() == MAX_BUFFERS {
            return Err(input.fault(too_many_buffers()));
        } else if source.count == 0 && attribute != &POSITIONS {
            document.warn(input.fault("the source of this input is empty, so it is left out"));
        } else if let Some(set) = set {
            inputs.push(Input { attribute, set, offset: offset?, source });
        }
    }
    Ok(inputs)
}
