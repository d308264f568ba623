//! The nodes of the visual scene. Each `<node>` is read once, and then placed wherever it is instanced.

use super::animation::{Animations, Channel};
use super::document::Document;
use super::fault::Result;
use super::frame::Frames;
use super::library::{Instance, Library};
use super::xml::Element;
use glam::DMat4;
use rustc_hash::FxHashMap;
use usc_runtime::AssetBuilder;
use usc_stdlib::scene::math::{step_matrix, step_size};

/// An asset's depth, less its root and what a node holds.
const MAX_DEPTH: usize = AssetBuilder::MAX_DEPTH - 10;

/// About what a node, or a step of an animated one, takes while it is imported.
const NODE_BYTES: usize = 256;

/// One of the transforms that make up a node's.
pub struct Step<'a> {
    pub kind: &'a str,
    pub sid: &'a str,
    pub numbers: Vec<f32>,
    pub channels: Vec<Channel<'a>>,
}

/// A `<node>` as it is written.
pub struct Template<'a> {
    pub element: Element<'a>,
    pub matrix: DMat4,
    /// Empty unless one of them is animated.
    pub steps: Vec<Step<'a>>,
    pub instances: Vec<Instance<'a>>,
    /// Each `<instance_camera>` and `<instance_light>`, as its kind and what it names.
    pub attachments: Vec<(&'a str, &'a str)>,
    children: Vec<usize>,
    /// What a copy of it takes, with all that is under it.
    bytes: usize,
    levels: usize,
}

/// One copy of a template in the scene.
pub struct Node {
    template: usize,
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
    pub world: DMat4,
}

#[derive(Default)]
pub struct Hierarchy<'a> {
    templates: Vec<Template<'a>>,
    /// In document order, so a node's descendants follow it.
    pub nodes: Vec<Node>,
}

impl<'a> Hierarchy<'a> {
    pub fn template(&self, node: usize) -> &Template<'a> {
        &self.templates[self.nodes[node].template]
    }

    /// Every instance in order, with its node.
    pub fn instances(&self) -> impl Iterator<Item = (usize, &Instance<'a>)> {
        (0..self.nodes.len()).flat_map(|node| self.template(node).instances.iter().map(move |it| (node, it)))
    }

    fn place(&mut self, template: usize, parent: Option<usize>) {
        let world = parent.map_or(DMat4::IDENTITY, |parent| self.nodes[parent].world) * self.templates[template].matrix;
        let index = self.nodes.len();
        self.nodes.push(Node { template, parent, end: 0, world });
        for child in 0..self.templates[template].children.len() {
            self.place(self.templates[template].children[child], Some(index));
        }
        self.nodes[index].end = self.nodes.len();
    }
}

pub struct HierarchyReader<'r, 'a> {
    pub document: &'r Document<'a>,
    pub frames: &'r Frames,
    pub library: &'r mut Library<'a>,
    pub animations: &'r mut Animations<'a>,
}

/// A template whose children are being read.
struct Open<'a> {
    template: usize,
    /// The `<node>` and `<instance_node>` elements that are left, last first.
    children: Vec<Element<'a>>,
}

impl<'a> HierarchyReader<'_, 'a> {
    /// The size of all copies is known before any is made, so a file that multiplies its nodes is refused at once.
    pub fn read(mut self, scene: Element<'a>) -> Result<Hierarchy<'a>> {
        let (mut hierarchy, mut known) = (Hierarchy::default(), FxHashMap::default());
        let mut roots = Vec::new();
        for element in scene.all("node") {
            let root = self.read_tree(&mut hierarchy.templates, &mut known, element)?;
            self.document.spend(element, hierarchy.templates[root].bytes)?;
            roots.push(root);
        }
        for root in roots {
            hierarchy.place(root, None);
        }
        Ok(hierarchy)
    }

    /// `known` has the template of each element that is met. One whose `levels` is still zero is open.
    fn read_tree(
        &mut self,
        templates: &mut Vec<Template<'a>>,
        known: &mut FxHashMap<usize, usize>,
        root: Element<'a>,
    ) -> Result<usize> {
        let mut open = Vec::<Open<'a>>::new();
        let mut next = root;
        loop {
            let mut finished = None;
            let element = if next.tag() == "node" { Ok(next) } else { self.document.follow(next, "url", "node") };
            if let Some(element) = self.document.recover(element)? {
                let template = *known.entry(element.index).or_insert(templates.len());
                if template == templates.len() {
                    templates.push(self.template(element)?);
                    let mut children =
                        Vec::from_iter(element.children().filter(|it| matches!(it.tag(), "node" | "instance_node")));
                    children.reverse();
                    open.push(Open { template, children });
                } else if templates[template].levels == 0 {
                    return Err(next.fault("this makes a node hold itself"));
                } else {
                    finished = Some(template);
                }
                if open.len() + finished.map_or(0, |template| templates[template].levels) > MAX_DEPTH {
                    return Err(next.fault(format!("nodes are nested more than {MAX_DEPTH} deep")));
                }
            }
            next = loop {
                let Some(parent) = open.last_mut() else { return Ok(known[&root.index]) };
                templates[parent.template].children.extend(finished);
                match parent.children.pop() {
                    Some(child) => break child,
                    None => finished = open.pop().map(|it| close(templates, it.template)),
                }
            };
        }
    }

    fn template(&mut self, element: Element<'a>) -> Result<Template<'a>> {
        let document = self.document;
        let conversion = self.frames.conversion(element);
        let (mut steps, mut instances, mut attachments) = (Vec::new(), Vec::new(), Vec::new());
        for child in element.children() {
            match child.tag() {
                "instance_geometry" | "instance_controller" => {
                    instances.extend(document.recover(self.library.instance(document, self.frames, child))?);
                }
                tag @ ("instance_camera" | "instance_light") => {
                    let url = child.attribute("url").unwrap_or_default();
                    attachments.push((tag.trim_start_matches("instance_"), url.trim_start_matches('#')));
                }
                _ => steps.extend(document.recover(self.step(child))?.flatten()),
            }
        }
        let mut matrix: DMat4 =
            steps.iter().map(|step| DMat4::from_cols_array(&step_matrix(step.kind, &step.numbers))).product();
        if steps.iter().all(|step| step.channels.is_empty()) {
            steps = Vec::new();
        }
        if let Some(conversion) = conversion {
            matrix = conversion * matrix * conversion.inverse();
            if !steps.is_empty() {
                steps.insert(0, fixed_step(conversion));
                steps.push(fixed_step(conversion.inverse()));
            }
        }
        let mut template =
            Template { element, matrix, steps, instances, attachments, children: Vec::new(), bytes: 0, levels: 0 };
        template.bytes = template.own_bytes();
        Ok(template)
    }

    fn step(&mut self, element: Element<'a>) -> Result<Option<Step<'a>>> {
        let Some(size) = step_size(element.tag()) else { return Ok(None) };
        let numbers = self.document.exactly(element, size)?;
        let sid = element.attribute("sid").unwrap_or_default();
        let channels = self.animations.of_steps.remove(&element.index).unwrap_or_default();
        Ok(Some(Step { kind: element.tag(), sid, numbers, channels }))
    }
}

impl Template<'_> {
    fn own_bytes(&self) -> usize {
        let names = [self.element.name(), self.element.id(), self.element.attribute("sid").unwrap_or_default()];
        let blocks = self.steps.iter().map(|step| step.sid).chain(self.attachments.iter().map(|&(_, id)| id));
        let channels = self.steps.iter().flat_map(|step| &step.channels).map(Channel::bytes);
        let parts =
            blocks.map(|name| NODE_BYTES + name.len()).chain(channels).chain(self.instances.iter().map(|it| it.bytes));
        NODE_BYTES + parts.chain(names.map(str::len)).sum::<usize>()
    }
}

/// Adds up what is under a template.
fn close(templates: &mut [Template<'_>], index: usize) -> usize {
    let children = || templates[index].children.iter().map(|&child| &templates[child]);
    let bytes = children().fold(templates[index].bytes, |sum, child| sum.saturating_add(child.bytes));
    let levels = 1 + children().map(|child| child.levels).max().unwrap_or(0);
    (templates[index].bytes, templates[index].levels) = (bytes, levels);
    index
}

fn fixed_step<'a>(matrix: DMat4) -> Step<'a> {
    let numbers = matrix.transpose().as_mat4().to_cols_array().to_vec();
    Step { kind: "matrix", sid: "", numbers, channels: Vec::new() }
}
