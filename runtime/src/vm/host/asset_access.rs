//! Imported assets, as a `Context` shows them.
//!
//! A node's object has no variables. Like any asset it is known by its path alone, so each node has one object, and a
//! save holds nothing that a patch could shift.

use super::{Class, Context, Object};
use crate::asset::{Asset, Assets, Node};
use crate::error::Result;

impl Context<'_> {
    /// The assets of the program.
    pub fn assets(&self) -> &Assets {
        &self.machine.schema().package.assets
    }

    /// What an `AssetNode` or an `Asset` stands for. Other objects give `None`, as does a node that a patch removed.
    pub fn asset_node(&self, object: Object) -> Result<Option<Node<'_>>> {
        let Some(object) = self.object(object)? else { return Ok(None) };
        let package = &self.machine.schema().package;
        let class = object.class();
        let path = self.machine.parts().names.path_of(object);
        Ok(if package.extends_importers_class(class, "Asset") {
            self.assets().get(&package[package[class].name], &path).map(Asset::root)
        } else if package.extends_importers_class(class, "AssetNode") {
            self.assets().node(&path)
        } else {
            None
        })
    }

    /// The object that stands in for an asset of a binary package, as a literal such as `Sound'Guns.Bang'` gives it.
    pub fn blank_asset(&mut self, class: Class, path: &str) -> Result<Object> {
        let Some(class) = class.0 else { return Ok(Object::NONE) };
        self.machine.collect_if_due()?;
        self.hold(|heap, parts| {
            let path = parts.names.intern(heap, path);
            parts.statics.asset(heap, &mut parts.names, class, path).map(Some)
        })
    }

    /// The script object of the node that has this [path](Node::path), or `None` if there is no such node.
    pub fn asset_object(&mut self, path: &str) -> Result<Object> {
        self.machine.collect_if_due()?;
        self.hold(|heap, parts| parts.statics.node_object(heap, &mut parts.names, path))
    }
}
