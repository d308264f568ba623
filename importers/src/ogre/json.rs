//! The objects of a script as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use usc_runtime::{Asset, Node};

pub fn json(assets: &[Asset]) -> serde_json::Result<String> {
    serde_json::to_string(&Vec::from_iter(assets.iter().map(|asset| Json(asset.root()))))
}

struct Json<'a>(Node<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node = self.0;
        let mut map = serializer.serialize_map(None)?;
        let values = Vec::from_iter(node.values());
        if node.is_property() {
            map.serialize_entry("property", node.kind())?;
            map.serialize_entry("values", &values)?;
        } else {
            map.serialize_entry("type", node.kind())?;
            map.serialize_entry("name", node.name())?;
            map.serialize_entry("values", &values)?;
            map.serialize_entry("children", &Vec::from_iter(node.children().map(Json)))?;
        }
        map.end()
    }
}
