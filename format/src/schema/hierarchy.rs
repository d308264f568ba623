//! The class tree, numbered so that a subclass test is one comparison.

use crate::package::{ClassFlags, ClassId, NameId, PackageTables};
use std::ops::Range;

/// Who extends whom.
#[derive(Debug)]
pub struct Hierarchy {
    /// The one class that has no parent.
    pub root: ClassId,
    /// The class of the objects that stand for classes.
    pub class_of_classes: ClassId,
    /// Every class comes before its descendants, and they follow it without a gap.
    pub preorder: Vec<ClassId>,
    families: Vec<Range<u32>>,
    configs: Vec<Config>,
}

/// Where a class keeps its settings, as it or an ancestor declares.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The name in `config(Name)`.
    pub name: NameId,
    /// Whether each object has a section of its own.
    pub is_per_object: bool,
}

impl Hierarchy {
    pub(super) fn new(package: &PackageTables) -> Result<Hierarchy, String> {
        let root = package.class_ids().find(|&class| package[class].parent.is_none());
        let root = root.ok_or("it has no root class")?;
        let mut children = vec![Vec::new(); package.classes.len()];
        for class in package.class_ids().rev() {
            if let Some(parent) = package[class].parent {
                children[parent.index()].push(class);
            }
        }

        let mut preorder = Vec::new();
        let mut families = vec![0..0; package.classes.len()];
        let mut pending = vec![root];
        while let Some(class) = pending.pop() {
            families[class.index()] = preorder.len() as u32..preorder.len() as u32 + 1;
            preorder.push(class);
            pending.extend(&children[class.index()]);
        }
        if preorder.len() != package.classes.len() {
            return Err("a class does not descend from the root class".to_owned());
        }
        for &class in preorder.iter().rev() {
            if let Some(parent) = package[class].parent {
                families[parent.index()].end = families[parent.index()].end.max(families[class.index()].end);
            }
        }

        let mut configs = vec![Config { name: NameId::NONE, is_per_object: false }; preorder.len()];
        for &id in &preorder {
            let class = &package[id];
            let inherited = configs[package[id].parent.unwrap_or(id).index()];
            configs[id.index()] = Config {
                name: if class.config == NameId::NONE { inherited.name } else { class.config },
                is_per_object: inherited.is_per_object || class.flags.contains(ClassFlags::PER_OBJECT_CONFIG),
            };
        }

        let is_named = |name: NameId, text: &str| package[name].eq_ignore_ascii_case(text);
        let is_core_class =
            |&id: &ClassId| is_named(package[id].name, "Class") && is_named(package[id].package, "Core");
        let class_of_classes = package.class_ids().find(is_core_class).unwrap_or(root);
        Ok(Hierarchy { root, class_of_classes, preorder, families, configs })
    }

    /// Where the class keeps its settings.
    #[inline]
    pub fn config(&self, class: ClassId) -> Config {
        self.configs[class.index()]
    }

    /// The positions in `preorder` of the class and its descendants.
    #[inline]
    pub fn family(&self, class: ClassId) -> Range<u32> {
        self.families[class.index()].clone()
    }

    /// Whether `class` is `ancestor` or extends it.
    #[inline]
    pub fn descends(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.families[ancestor.index()].contains(&self.families[class.index()].start)
    }
}
