//! Finds the node of each joint of each skinned instance.

use super::document::Document;
use super::fault::{Result, quoted};
use super::hierarchy::Hierarchy;
use super::library::Instance;
use super::skin::Skin;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// What seeking one node counts as, against the limit on a scene's growth.
const SEARCH_BYTES: usize = 16;

/// The node of each of a skin's inverse bind matrices. One with none leaves its vertices in the bind pose.
pub type Skeleton = Vec<Option<usize>>;

/// One for each skinned instance, in order.
pub fn bind<'a>(document: &Document<'a>, hierarchy: &Hierarchy<'a>, skins: &[Skin<'a>]) -> Result<Vec<Skeleton>> {
    let mut index = None;
    let mut skeletons = Vec::new();
    for (node, instance) in hierarchy.instances() {
        let Some(skin) = instance.skin else { continue };
        let index = index.get_or_insert_with(|| Index::new(hierarchy));
        skeletons.extend(document.recover(index.skeleton(document, node, instance, &skins[skin]))?);
    }
    Ok(skeletons)
}

struct Index<'h, 'a> {
    hierarchy: &'h Hierarchy<'a>,
    /// The nodes that have each value of `sid`, `id` and `name`, in order.
    nodes: FxHashMap<[&'a str; 2], Vec<usize>>,
}

impl<'h, 'a> Index<'h, 'a> {
    fn new(hierarchy: &'h Hierarchy<'a>) -> Index<'h, 'a> {
        let mut nodes = FxHashMap::<_, Vec<_>>::default();
        for node in 0..hierarchy.nodes.len() {
            for attribute in ["sid", "id", "name"] {
                if let Some(value) = hierarchy.template(node).element.attribute(attribute) {
                    nodes.entry([attribute, value]).or_default().push(node);
                }
            }
        }
        Index { hierarchy, nodes }
    }

    fn skeleton(
        &self,
        document: &Document<'a>,
        node: usize,
        instance: &Instance<'a>,
        skin: &Skin<'a>,
    ) -> Result<Skeleton> {
        let element = instance.element;
        document.spend(element, element.size() + skin.joint_names.iter().map(|name| name.len()).sum::<usize>())?;
        let around = Vec::from_iter(std::iter::successors(Some(node), |&node| self.hierarchy.nodes[node].parent));
        let mut roots = Vec::new();
        for skeleton in element.all("skeleton").filter(|skeleton| !skeleton.text().is_empty()) {
            let root = document.locate(skeleton, skeleton.text(), "node");
            let root =
                root.or_else(|fault| document.locate(skeleton, skeleton.text(), "visual_scene").or(Err(fault)))?;
            roots.extend(self.nearest(["id", root.id()], &around));
        }
        document
            .spend(element, skin.joint_names.len().saturating_mul((roots.len() + 1) * SEARCH_BYTES) + around.len())?;
        // Exporters mix up the three, and name a skeleton that lacks some of the joints.
        let attributes = if skin.has_ids { ["id", "sid", "name"] } else { ["sid", "id", "name"] };
        let joint = |&name: &&'a str| {
            let in_skeleton = roots.iter().find_map(|&root| self.first_in([attributes[0], name], self.family(root)));
            let found = in_skeleton.or_else(|| attributes.iter().find_map(|&it| self.nearest([it, name], &around)));
            if found.is_none() {
                let fault = element.fault(format!("the joint {} is not in the scene", quoted(name)));
                // One that is in a library is no broken reference, and its vertices keep their bind pose.
                document.find(element, name, "node").ok_or_else(|| fault.clone())?;
                document.warn(fault);
            }
            Ok(found)
        };
        let mut joints = skin.joint_names.iter().map(joint).collect::<Result<Skeleton>>()?;
        joints.resize(skin.inverse_binds.len(), None);
        Ok(joints)
    }

    fn family(&self, node: usize) -> Range<usize> {
        node..self.hierarchy.nodes[node].end
    }

    fn first_in(&self, key: [&'a str; 2], range: Range<usize>) -> Option<usize> {
        let nodes = self.nodes.get(&key)?;
        nodes.get(nodes.partition_point(|&node| node < range.start)).copied().filter(|node| range.contains(node))
    }

    /// A rig that is instanced twice has two of each joint. Each copy of its mesh takes those of its own branch.
    fn nearest(&self, key: [&'a str; 2], around: &[usize]) -> Option<usize> {
        let level = around.partition_point(|&node| self.first_in(key, self.family(node)).is_none());
        self.first_in(key, around.get(level).map_or(0..usize::MAX, |&node| self.family(node)))
    }
}
