//! Finds classes, enums and variables from the text of their names.

use super::Machine;
use crate::error::Result;
use crate::heap::ObjectPtr;
use crate::package::{ClassId, EnumId, FieldId};

impl Machine {
    /// A class, or an enum as `Package.Class.Enum` or `Class.Enum`.
    pub(super) fn find_declared(&mut self, path: &str) -> Result<Option<ObjectPtr>> {
        if let Some(class) = self.program.find_class(path) {
            return self.class_object(class).map(Some);
        }
        let found = path.rsplit_once('.').and_then(|(class, name)| {
            let wanted = (self.program.find_class(class)?, self.find_name(name)?);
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
