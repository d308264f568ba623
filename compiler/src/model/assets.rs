//! Finds the imported asset that a literal names.

use super::lookup::{Found, failure};
use super::tables::Model;
use crate::diagnostic::{Among, Code};
use crate::source::Span;
use usc_format::Asset;
use usc_format::package::ClassId;

impl Model {
    pub fn is_of_importers(&self, class: ClassId) -> bool {
        self[class].origin.is_of_importers
    }

    /// Whether the literals of the class are checked.
    pub fn is_asset_class(&self, class: ClassId) -> bool {
        let mut lineage = std::iter::successors(Some(class), |&class| self[class].parent);
        lineage.any(|class| self.is_of_importers(class))
    }

    /// The class that an importer means by this name.
    pub fn asset_class_named(&self, name: &str) -> Option<ClassId> {
        let namesakes = self.scopes.all_classes.get(&self.symbols.get(name)?)?;
        namesakes.iter().copied().find(|&class| self.is_asset_class(class))
    }

    /// The class of the asset that `stated'name'` means, which may be one that extends the stated one.
    pub fn find_asset(&self, from: ClassId, stated: ClassId, name: &str, span: Span) -> Found<ClassId> {
        let has_it = |&class: &ClassId| {
            let class_name = &self[class].name.text;
            self.assets.get(class_name, name).is_some() && self.asset_class_named(class_name) == Some(class)
        };
        let stated_name = &self[stated].name;
        match Vec::from_iter(self[stated].family.clone().map(ClassId).filter(has_it))[..] {
            [only] => Ok(only),
            [first, ..] if first == stated => Ok(stated),
            [first, second, ..] => {
                let (first, second) = (&self[first].name, &self[second].name);
                let message = format!("both a `{first}` and a `{second}` are called `{name}`");
                failure(self.problem(from, Code::UnknownAsset, span, message).help(format!("write `{first}'{name}'`")))
            }
            [] if self.assets.has_gaps => Err(None),
            [] => {
                let problem = self.problem(
                    from,
                    Code::UnknownAsset,
                    span,
                    format!("no `{stated_name}` called `{name}` is imported"),
                );
                failure(problem.misspelt(name, Among::Assets(stated)))
            }
        }
    }

    pub(super) fn assets_of(&self, class: ClassId) -> impl Iterator<Item = &Asset> {
        let fits =
            move |asset: &&Asset| self.asset_class_named(asset.class()).is_some_and(|own| self.descends(own, class));
        self.assets.iter().filter(fits)
    }
}
