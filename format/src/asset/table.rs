//! The assets of a package, by class and name.

use super::node::Asset;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// The assets of a package. No two have the same class and name when letter case is ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assets(BTreeMap<[String; 2], (String, Asset)>);

fn key(class: &str, name: &str) -> [String; 2] {
    [class, name].map(str::to_ascii_lowercase)
}

impl Assets {
    /// What a script's `class'name'` stands for.
    pub fn get(&self, class: &str, name: &str) -> Option<&Asset> {
        self.0.get(&key(class, name)).map(|(_, asset)| asset)
    }

    /// All of them, by class and then by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Asset> {
        self.with_packages().map(|(_, asset)| asset)
    }

    /// Each with the script package that imported it.
    pub(crate) fn with_packages(&self) -> impl ExactSizeIterator<Item = (&str, &Asset)> {
        self.0.values().map(|(package, asset)| (package.as_str(), asset))
    }
}

/// Adds an asset that the script package imported. False if another has its name, unless that is the very same.
pub fn add_asset(assets: &mut Assets, package: &str, asset: Asset) -> bool {
    match assets.0.entry(key(asset.class(), asset.name())) {
        Entry::Occupied(earlier) => earlier.get().1 == asset,
        Entry::Vacant(place) => {
            place.insert((package.to_owned(), asset));
            true
        }
    }
}
