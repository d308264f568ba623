//! A package's declarations, checked and indexed: who extends whom, where fields lie, and what overrides what.

mod annotated;
mod hierarchy;
mod layout;
mod members;
mod selectors;
mod validate;

pub use annotated::Declared;
pub use hierarchy::{Config, Hierarchy};
pub use layout::{
    ARRAY_LENGTH, ENTRY_KEY, FRAME_HEADER_WORDS, KeyLayout, Layout, Layouts, OBJECT_HEADER_WORDS, POINTER_WORDS,
    REFERENCE_WORDS, Traits,
};
pub use members::Members;
pub use selectors::{Selector, Selectors};

use crate::error::{LoadError, invalid_package, load_error};
use crate::package::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// Once this exists, every index in the package's declarations and reference lists is in range.
#[derive(Debug)]
pub struct Schema {
    /// The tables that the rest indexes.
    pub package: PackageTables,
    /// Who extends whom.
    pub hierarchy: Hierarchy,
    /// What each class and struct declares.
    pub members: Members,
    /// Where fields lie.
    pub layouts: Layouts,
    /// What overrides what.
    pub selectors: Selectors,
    annotation_index: annotated::AnnotationIndex,
    serial: u64,
}

impl Schema {
    /// Checks a whole program's declarations. It refuses a mod.
    pub fn new(package: PackageTables) -> Result<Schema, LoadError> {
        if package.is_mod() {
            let (own, needed) = (package.own_packages().join(", "), package.needed_packages().join(", "));
            return Err(load_error(format!(
                "{own} is a mod, so it loads only together with its game, from which it needs the packages {needed}"
            )));
        }
        Schema::of_game_or_mod(package)
    }

    /// As [`new`](Self::new), but a mod's imports pass for classes. Such a schema is only good for linking.
    pub fn of_game_or_mod(package: PackageTables) -> Result<Schema, LoadError> {
        let maps = validate::check_declarations(&package).map_err(invalid_package)?;
        let hierarchy = Hierarchy::new(&package).map_err(invalid_package)?;
        let members = Members::new(&package);
        let layouts = Layouts::new(&package, &hierarchy, &members, &maps).map_err(invalid_package)?;
        let selectors = Selectors::new(&package, &hierarchy, &members);
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        Ok(Schema { package, hierarchy, members, layouts, selectors, annotation_index: Default::default(), serial })
    }

    /// Tells it from every other schema that the process has made.
    #[inline(always)]
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Whether an object of `class` can stand for `target`, which is a class or an interface.
    #[inline]
    pub fn is_a(&self, class: ClassId, target: ClassId) -> bool {
        let implements = |class: ClassId| self.package[class].interfaces.iter();
        self.hierarchy.descends(class, target)
            || self.package.is_interface(target)
                && self.package.lineage(class).flat_map(implements).any(|&own| self.hierarchy.descends(own, target))
    }

    /// Whether a value of type `from` can be used as a `to` with no conversion.
    pub fn stands_for(&self, from: Type, to: Type) -> bool {
        // Arrays are values, so an array of subclasses is as safe as one of them.
        from.shape == to.shape
            && match (from.base, to.base) {
                (Base::Object(class), Base::Object(target)) | (Base::Class(class), Base::Class(target)) => {
                    self.is_a(class, target)
                }
                (Base::Class(_), Base::Object(target)) => self.is_a(self.hierarchy.class_of_classes, target),
                (Base::Delegate(own), Base::Delegate(target)) => self.selectors.same_signature(own, target),
                _ => from.erased() == to.erased(),
            }
    }

    /// Whether a variable of type `from` can be passed as an `out` parameter of type `to`.
    pub fn refers_as(&self, from: Type, to: Type) -> bool {
        match (from.single(), to.single()) {
            (Some(Base::Struct(own)), Some(Base::Struct(target))) => self.extends_struct(own, target),
            _ => self.stands_for(from, to) && self.stands_for(to, from),
        }
    }

    /// Whether `own` is `target` or extends it.
    pub fn extends_struct(&self, own: StructId, target: StructId) -> bool {
        self.package.struct_lineage(own).any(|id| id == target)
    }

    /// The variables of a class or the members of a struct, inherited ones first.
    pub fn all_fields(&self, owner: Owner) -> impl DoubleEndedIterator<Item = FieldId> {
        self.members.all_fields(&self.package, owner)
    }

    /// The most derived field with this name.
    pub fn field_named(&self, owner: Owner, name: &str) -> Option<FieldId> {
        let package = &self.package;
        self.all_fields(owner).rfind(|&field| package[package[field].name].eq_ignore_ascii_case(name))
    }

    /// The layout of the class's objects, with their header.
    #[inline]
    pub fn class_layout(&self, class: ClassId) -> &Layout {
        self.layouts.of_class(class, || self.all_fields(Owner::Class(class)).map(|id| (id, self.package[id].ty)))
    }
}
