//! Finds the parts of a scene's tree.

use glam::{DMat4, Mat4};
use usc_runtime::Node;

/// The node that a reference such as an instance's `mesh` stands for. It takes constant time.
pub fn referent(reference: Node<'_>) -> Option<Node<'_>> {
    numbered(reference, reference.value(1)?.parse().ok()?)
}

/// The node of the same asset that has this number. The root's is zero, and gives `None`.
pub(super) fn numbered(relative: Node<'_>, number: u32) -> Option<Node<'_>> {
    relative.asset().root().descendants().nth(number.checked_sub(1)? as usize)
}

pub(super) fn has_pose(node: Node<'_>) -> bool {
    matches!(node.kind(), "node" | "joint")
}

/// As `Node::child`, but it stops before the nodes of the hierarchy, which come last and can be very many.
pub(super) fn part<'a>(block: Node<'a>, kind: &str) -> Option<Node<'a>> {
    block.children().take_while(|&child| !has_pose(child)).find(|child| child.kind() == kind)
}

pub(super) fn floats<'a>(block: Node<'a>, kind: &str) -> Option<&'a [f32]> {
    part(block, kind)?.floats()
}

pub(super) fn indices<'a>(block: Node<'a>, kind: &str) -> Option<&'a [u32]> {
    part(block, kind)?.indices()
}

/// One of the matrices in a buffer.
pub(super) fn matrix(buffer: &[f32], index: usize) -> Option<DMat4> {
    buffer.as_chunks().0.get(index).map(|columns| Mat4::from_cols_array(columns).as_dmat4())
}
