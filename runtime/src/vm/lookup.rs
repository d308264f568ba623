//! Finds classes, enums and variables from the text of their names.

use super::Machine;
use crate::error::Result;
use crate::heap::ObjectPtr;
use crate::package::{ClassId, EnumId, FieldId};

impl Machine {
    /// `Package.Class` or `Class`. Of two with one bare name, the later wins.
    pub(super) fn find_class(&self, path: &str) -> Option<ClassId> {
        let (package, name) = match path.rsplit_once('.') {
            Some((package, name)) => (Some(self.find_name(package)?), name),
            None => (None, path),
        };
        let mut classes = self.schema.members.classes_named(self.find_name(name)?).iter().copied();
        classes.rfind(|&class| package.is_none_or(|package| self.schema.package[class].package == package))
    }

    /// A class, or an enum as `Package.Class.Enum` or `Class.Enum`.
    pub(super) fn find_declared(&mut self, path: &str) -> Result<Option<ObjectPtr>> {
        if let Some(class) = self.find_class(path) {
            return self.class_object(class).map(Some);
        }
        let found = path.rsplit_once('.').and_then(|(class, name)| {
            let wanted = (self.find_class(class)?, self.find_name(name)?);
            self.schema.package.enums.iter().position(|it| (it.class, it.name) == wanted)
        });
        found.map(|id| self.enum_object(EnumId(id as u32))).transpose()
    }

    /// The most derived variable of that name.
    pub(super) fn find_variable(&self, class: ClassId, name: &str) -> Option<FieldId> {
        let name = self.find_name(name)?;
        self.schema.package.lineage(class).find_map(|class| self.schema.members.variable(class, name))
    }
}
