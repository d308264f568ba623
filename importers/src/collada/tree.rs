//! Writes a scene as an asset. `docs/scenes.md` describes the tree, and `usc_stdlib::scene` reads it.

use super::animation::Channel;
use super::bounds::Surface;
use super::hierarchy::{Hierarchy, Template};
use super::library::{Instance, Library};
use super::mesh::Mesh;
use super::scene::Scene;
use super::skeleton::Skeleton;
use super::skin::Skin;
use super::xml::Element;
use glam::DMat4;
use rustc_hash::FxHashSet;
use std::mem::take;
use usc_runtime::{Asset, AssetBuilder, FormatError};

/// The id and the number of a node that others refer to.
type Reference<'a> = (&'a str, u32);

/// Counts the nodes, since a reference holds a node's number.
struct Writer {
    builder: AssetBuilder,
    count: u32,
}

impl Writer {
    fn new(name: &str, count: u32) -> Writer {
        Writer { builder: AssetBuilder::new("Scene", name), count }
    }

    fn next(&mut self) -> &mut AssetBuilder {
        self.count += 1;
        &mut self.builder
    }

    fn open<'a>(&mut self, kind: &str, element: Element<'a>) -> Reference<'a> {
        self.next().open(kind, element.name(), element.id());
        (element.id(), self.count - 1)
    }

    fn close(&mut self) {
        self.builder.close();
    }

    fn property(&mut self, kind: &str, values: impl IntoIterator<Item = impl ToString>) {
        values.into_iter().fold(self.next().property(kind), |builder, value| builder.value(&value.to_string()));
    }

    fn reference(&mut self, kind: &str, (id, number): Reference<'_>) {
        self.property(kind, [id, &number.to_string()]);
    }

    fn matrices(&mut self, kind: &str, matrices: &[DMat4]) {
        // Adding zero drops the sign of a negative zero.
        let numbers = matrices.iter().flat_map(|matrix| matrix.to_cols_array().map(|number| number as f32 + 0.0));
        self.next().floats(kind, numbers.collect());
    }

    fn summary(&mut self, scene: &Scene<'_>) {
        let Scene { frames, animations, hierarchy, library, surfaces, .. } = scene;
        let triangles: u64 = hierarchy.instances().map(|(_, it)| surfaces[it.mesh].triangles as u64).sum();
        let joints = FxHashSet::from_iter(library.skins.iter().flat_map(|skin| &skin.joint_names));
        self.property("up_axis", [frames.up]);
        self.property("unit_meter", [frames.unit.0]);
        self.property("triangle_count", [triangles]);
        self.property("joint_count", [joints.len()]);
        self.property("channel_count", [animations.channel_count]);
        self.property("duration", [animations.duration]);
        if let Some(bounds) = scene.bounds {
            self.next().floats("bounds", bounds.numbers());
        }
        for clip in &animations.clips {
            self.open("clip", clip.element);
            self.next().floats("range", vec![clip.start, clip.end()]).close();
        }
    }

    fn library<'a>(&mut self, library: &mut Library<'a>, surfaces: &[Surface]) -> References<'a> {
        let mut references = References::default();
        for material in &library.materials {
            references.materials.push(self.open("material", material.element));
            for (name, values) in &material.properties {
                self.property(name, values);
            }
            self.close();
        }
        references.meshes.extend(library.meshes.iter_mut().zip(surfaces).map(|(mesh, it)| self.mesh(mesh, it)));
        references.skins.extend(library.skins.iter_mut().map(|skin| self.skin(skin, &references.meshes)));
        references
    }

    fn mesh<'a>(&mut self, mesh: &mut Mesh<'a>, surface: &Surface) -> Reference<'a> {
        let reference = self.open("mesh", mesh.element);
        if let Some(bounds) = surface.bounds {
            self.next().floats("bounds", bounds.numbers());
        }
        mesh.buffers.sort_by_key(|buffer| buffer.set);
        for buffer in take(&mut mesh.buffers) {
            let builder = self.next().floats(buffer.attribute.name, buffer.numbers);
            if buffer.attribute.has_sets {
                builder.value(&buffer.set.to_string());
            }
        }
        for part in take(&mut mesh.parts) {
            self.next().open("part", part.symbol, "");
            self.next().indices(if part.has_lines { "lines" } else { "triangles" }, part.indices).close();
        }
        self.close();
        reference
    }

    fn skin<'a>(&mut self, skin: &mut Skin<'a>, meshes: &[Reference<'_>]) -> Reference<'a> {
        let reference = self.open("skin", skin.element.parent().unwrap_or(skin.element));
        self.reference("mesh", meshes[skin.mesh]);
        self.property("joint_names", &skin.joint_names);
        self.matrices("bind_shape", &[skin.bind_shape]);
        self.matrices("inverse_binds", &skin.inverse_binds);
        self.property("influences", [skin.width]);
        self.next().indices("joint_indices", take(&mut skin.joint_indices));
        self.next().floats("weights", take(&mut skin.weights)).close();
        reference
    }

    fn channel(&mut self, channel: &Channel<'_>) {
        let Channel { animation, target, first, clips, keys } = channel;
        self.open("channel", *animation);
        self.property("target", [target]);
        let indices = [("first", &vec![*first as u32]), ("clips", clips), ("interpolation", &keys.interpolation)];
        for (kind, indices) in indices.into_iter().filter(|(_, indices)| !indices.is_empty()) {
            self.next().indices(kind, indices.clone());
        }
        let curves = [("in_controls", &keys.in_controls), ("out_controls", &keys.out_controls)];
        for (kind, floats) in [("times", &keys.times), ("values", &keys.values)].into_iter().chain(curves) {
            if !floats.is_empty() {
                self.next().floats(kind, floats.clone());
            }
        }
        self.close();
    }

    /// Writes the nodes, and gives the number of each. `numbers` is what an earlier pass gave, for the skins' joints.
    fn hierarchy(
        &mut self,
        hierarchy: &Hierarchy<'_>,
        skeletons: &[Skeleton],
        references: &References<'_>,
        numbers: &[u32],
    ) -> Vec<u32> {
        let number_of = |joint: &Option<usize>| joint.and_then(|node| numbers.get(node).copied()).unwrap_or(0);
        let mut skeletons = skeletons.iter().map(|skeleton| skeleton.iter().map(number_of).collect());
        let (mut written, mut ends) = (Vec::new(), Vec::new());
        for (index, node) in hierarchy.nodes.iter().enumerate() {
            let template = hierarchy.template(index);
            written.push(self.node(template));
            for instance in &template.instances {
                self.instance(instance, references, instance.skin.and_then(|_| skeletons.next()));
            }
            ends.push(node.end);
            while ends.pop_if(|end| *end == index + 1).is_some() {
                self.close();
            }
        }
        written
    }

    fn node(&mut self, template: &Template<'_>) -> u32 {
        let element = template.element;
        let (_, number) = self.open(if element.attribute("type") == Some("JOINT") { "joint" } else { "node" }, element);
        self.matrices("matrix", &[template.matrix]);
        if !template.steps.is_empty() {
            self.next().open("animation", "", "");
            for step in &template.steps {
                self.next().open(step.kind, step.sid, "");
                self.next().floats("rest", step.numbers.clone());
                for channel in &step.channels {
                    self.channel(channel);
                }
                self.close();
            }
            self.close();
        }
        let sid = element.attribute("sid").map(|sid| ("sid", sid));
        for (kind, value) in sid.iter().chain(&template.attachments) {
            self.property(kind, [value]);
        }
        number
    }

    fn instance(&mut self, instance: &Instance<'_>, references: &References<'_>, joints: Option<Vec<u32>>) {
        self.next().open("instance", instance.element.attribute("name").unwrap_or_default(), "");
        self.reference("mesh", references.meshes[instance.mesh]);
        if let Some((skin, joints)) = instance.skin.zip(joints) {
            self.reference("skin", references.skins[skin]);
            self.next().indices("joints", joints);
        }
        for binding in &instance.bindings {
            self.next().open("binding", binding.symbol, "");
            if let Some(material) = binding.material {
                self.reference("material", references.materials[material]);
            }
            for &(name, set) in &binding.uv_sets {
                self.property("uv_set", [name, &set.to_string()]);
            }
            self.close();
        }
        self.close();
    }
}

#[derive(Default)]
struct References<'a> {
    materials: Vec<Reference<'a>>,
    meshes: Vec<Reference<'a>>,
    skins: Vec<Reference<'a>>,
}

pub fn write(mut scene: Scene<'_>, name: &str) -> Result<Asset, FormatError> {
    let mut writer = Writer::new(name, 0);
    writer.next().open("scene", scene.element.map_or("", Element::name), scene.element.map_or("", Element::id));
    writer.summary(&scene);
    let references = writer.library(&mut scene.library, &scene.surfaces);
    for channel in &scene.animations.others {
        writer.channel(channel);
    }
    let write_nodes =
        |writer: &mut Writer, numbers| writer.hierarchy(&scene.hierarchy, &scene.skeletons, &references, numbers);
    // A joint may come after the instance that refers to it, so a first pass finds the numbers.
    let numbers =
        if scene.skeletons.is_empty() { Vec::new() } else { write_nodes(&mut Writer::new(name, writer.count), &[]) };
    write_nodes(&mut writer, &numbers);
    writer.builder.finish()
}
