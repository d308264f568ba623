//! The functions of `AssetNode` that walk a tree.

use crate::Result;
use usc_runtime::{Context, Node, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    let texts: [(_, Text); 4] = [
        ("AssetNode.GetType", |node| node.kind()),
        ("AssetNode.GetName", |node| node.name()),
        ("AssetNode.GetId", |node| node.id()),
        ("Asset.GetAssetName", |node| node.asset().name()),
    ];
    for (path, text) in texts {
        registry.function(path, move |context: &mut Context| read(context, |node| Ok(text(node).to_owned())));
    }
    let relatives: [(_, Relative); 4] = [
        ("AssetNode.GetParent", |node| node.parent()),
        ("AssetNode.GetFirstChild", |node| node.children().next()),
        ("AssetNode.GetNextSibling", |node| node.next_sibling()),
        ("AssetNode.GetPreviousSibling", |node| node.previous_sibling()),
    ];
    for (path, relative) in relatives {
        registry.function(path, move |context: &mut Context| go(context, relative));
    }
    let searches: [(_, Search); 4] = [
        ("AssetNode.GetChild", |node, kind| node.child(kind)),
        ("AssetNode.FindByType", |node, kind| node.find_by_kind(kind)),
        ("AssetNode.FindByName", |node, name| node.find_by_name(name)),
        ("AssetNode.FindById", |node, id| node.find_by_id(id)),
    ];
    for (path, search) in searches {
        registry.function(path, move |context: &mut Context, wanted: &str| go(context, |node| search(node, wanted)));
    }
    for (path, descends) in [("AssetNode.ChildNodes", false), ("AssetNode.AllNodes", true)] {
        registry.iterator(path, move |context: &mut Context, cursor: &mut i32, found: &mut Object, kind: &str| {
            *found = go(context, |node| step(node, cursor, kind, descends))?;
            Ok(!found.is_none())
        });
    }
    registry
        .function("AssetNode.IsProperty", |context: &mut Context| read(context, |node| Ok(node.is_property())))
        .function("AssetNode.Exists", |context: &mut Context| {
            let this = context.this();
            Ok(context.asset_node(this)?.is_some())
        });
}

type Text = fn(Node<'_>) -> &str;
type Relative = fn(Node<'_>) -> Option<Node<'_>>;
type Search = for<'a> fn(Node<'a>, &str) -> Option<Node<'a>>;

/// An `Err` goes on from the node's path, in a warning.
pub(crate) type Read<T> = std::result::Result<T, String>;

/// Reads from the node that a native was called on.
pub(crate) fn read<T: Default>(context: &mut Context, get: impl FnOnce(Node<'_>) -> Read<T>) -> Result<T> {
    let this = context.this();
    read_of(context, this, get)
}

pub(crate) fn read_of<T: Default>(
    context: &mut Context,
    object: Object,
    get: impl FnOnce(Node<'_>) -> Read<T>,
) -> Result<T> {
    let complaint = match context.asset_node(object)?.map(|node| (node, get(node))) {
        Some((_, Ok(value))) => return Ok(value),
        Some((node, Err(fault))) => format!("{} {fault}", node.path()),
        None if object.is_none() => "the node is None".to_owned(),
        None => format!("{} is not among the assets of this build", context.path_of(object)?),
    };
    context.warn(&complaint).map(|()| T::default())
}

/// The object of a node that is found from the one that a native was called on.
pub(crate) fn go(context: &mut Context, find: impl FnOnce(Node<'_>) -> Option<Node<'_>>) -> Result<Object> {
    let path = read(context, |node| Ok(find(node).map(Node::path)))?;
    path.map_or(Ok(Object::NONE), |path| context.asset_object(&path))
}

/// The cursor counts the descendants that are passed.
fn step<'a>(parent: Node<'a>, cursor: &mut i32, kind: &str, descends: bool) -> Option<Node<'a>> {
    loop {
        let node = parent.descendants().nth(usize::try_from(*cursor).ok()?)?;
        *cursor += 1 + if descends { 0 } else { node.descendants().len() as i32 };
        if (kind.is_empty() || node.kind() == kind) && (descends || node.parent() == Some(parent)) {
            return Some(node);
        }
    }
}
