//! The order in which a real engine would build the packages, as far as it is known.

use super::tables::Model;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use usc_format::package::ClassId;

/// The search costs the square of the count, and no game has so many.
const MOST_PACKAGES: usize = 1000;

#[derive(Clone, Default)]
pub struct BuildOrder {
    /// The number of each class's package.
    packages: Vec<usize>,
    /// For each package, those that come after it.
    later: Vec<FxHashSet<usize>>,
}

impl BuildOrder {
    /// Where `stated` does not list both of two packages, one that extends a class of the other comes after it.
    pub fn new(model: &Model, stated: &[String]) -> BuildOrder {
        let mut names = IndexSet::new();
        let packages = Vec::from_iter(model.class_ids().map(|class| names.insert_full(&*model[class].package).0));
        if names.len() > MOST_PACKAGES {
            return BuildOrder::default();
        }
        let mut extenders = vec![FxHashSet::default(); names.len()];
        for class in model.class_ids().filter(|&class| !model[class].origin.is_generated) {
            if let Some(parent) = model[class].parent {
                extenders[packages[parent.index()]].insert(packages[class.index()]);
            }
        }
        let places =
            Vec::from_iter(names.iter().map(|name| stated.iter().position(|it| it.eq_ignore_ascii_case(name))));
        let later_than = |package: usize| {
            let extending = reachable(&extenders, package);
            let is_later = |&other: &usize| match (places[package], places[other]) {
                (Some(own), Some(theirs)) => own < theirs,
                _ => other != package && extending.contains(&other),
            };
            (0..names.len()).filter(is_later).collect()
        };
        BuildOrder { later: (0..names.len()).map(later_than).collect(), packages }
    }

    /// Whether any package is built after that of the class.
    pub fn has_later(&self, class: ClassId) -> bool {
        self.packages.get(class.index()).is_some_and(|&package| !self.later[package].is_empty())
    }

    /// Given that `has_later` holds for `user`.
    pub fn is_later(&self, user: ClassId, used: ClassId) -> bool {
        self.later[self.packages[user.index()]].contains(&self.packages[used.index()])
    }
}

fn reachable(edges: &[FxHashSet<usize>], start: usize) -> FxHashSet<usize> {
    let mut seen = FxHashSet::default();
    let mut waiting = vec![start];
    while let Some(node) = waiting.pop() {
        waiting.extend(edges[node].iter().copied().filter(|&next| seen.insert(next)));
    }
    seen
}
