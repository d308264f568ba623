//! Imported assets, as a `Context` shows them.
//!
//! A node's object has no variables. Like any asset it is known by its path alone, so each node has one object, and a
//! save holds nothing that a patch could shift.

use super::{Context, Object};
use crate::asset::{Asset, Assets, Node};
use crate::error::{Result, ScriptError};
use crate::heap::ObjectPtr;
use crate::package::ClassId;
use crate::vm::Machine;

impl Context<'_> {
    /// The assets of the program.
    pub fn assets(&self) -> &Assets {
        &self.machine.schema.package.assets
    }

    /// What an `AssetNode` or an `Asset` stands for. Other objects give `None`, as does a node that a patch removed.
    pub fn asset_node(&self, object: Object) -> Result<Option<Node<'_>>> {
        let (package, Some(object)) = (&self.machine.schema.package, self.machine.handles.get(object)?) else {
            return Ok(None);
        };
        let (class, path) = (object.class(), self.machine.path_name(object));
        Ok(if package.extends_importers_class(class, "Asset") {
            self.assets().get(&package[package[class].name], &path).map(Asset::root)
        } else {
            package.extends_importers_class(class, "AssetNode").then(|| self.assets().node(&path)).flatten()
        })
    }

    /// The script object of the node that has this [path](Node::path), or `None` if there is no such node.
    pub fn asset_object(&mut self, path: &str) -> Result<Object> {
        self.machine.collect_if_due()?;
        let object = self.machine.node_object(path)?;
        Ok(self.machine.handles.hold(object))
    }
}

impl Machine {
    /// It does not collect.
    pub(in crate::vm) fn node_object(&mut self, path: &str) -> Result<Option<ObjectPtr>> {
        let schema = self.schema;
        let Some(node) = schema.package.assets.node(path) else { return Ok(None) };
        let (class, path) = match node.parent() {
            Some(_) => (self.asset_class("AssetNode")?, path),
            None => (self.asset_class(node.asset().class())?, node.asset().name()),
        };
        let path = self.intern(path);
        self.asset(class, path).map(Some)
    }

    fn asset_class(&self, name: &str) -> Result<ClassId> {
        let schema = &self.schema;
        let namesakes = self.find_name(name).map(|name| schema.members.classes_named(name)).unwrap_or_default();
        let found = namesakes.iter().copied().find(|&class| schema.package.extends_importers_class(class, "AssetNode"));
        found.ok_or_else(|| ScriptError::new(format!("the package has no class {name} for its assets")))
    }
}
