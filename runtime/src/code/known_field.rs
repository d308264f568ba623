//! A variable whose place in its objects is worked out beforehand.

use crate::package::{ClassId, FieldId, Owner, Type};
use crate::schema::Schema;

/// Reaching it takes two comparisons, and no table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownField {
    id: FieldId,
    schema: u64,
    /// The classes that it is for, as a range of the hierarchy's preorder.
    first_class: u32,
    class_count: u32,
    offset: u32,
    ty: Type,
}

impl KnownField {
    /// For the objects of a class that declares or inherits it.
    pub fn new(schema: &Schema, class: ClassId, id: FieldId) -> KnownField {
        let field = &schema.package[id];
        let has_it = matches!(field.owner, Owner::Class(owner) if schema.hierarchy.descends(class, owner));
        assert!(has_it, "the class has no such variable");
        let family = schema.hierarchy.family(class);
        KnownField {
            id,
            schema: schema.serial(),
            first_class: family.start,
            class_count: family.end - family.start,
            offset: schema.layouts.offset(id),
            ty: field.ty,
        }
    }

    #[inline(always)]
    pub fn id(&self) -> FieldId {
        self.id
    }

    #[inline(always)]
    pub fn is_of(&self, schema: &Schema) -> bool {
        self.schema == schema.serial()
    }

    /// Its offset and type, if it is for the class that has this place in the preorder of its own schema.
    #[inline(always)]
    pub fn in_class(&self, order: u32) -> Option<(u32, Type)> {
        (order.wrapping_sub(self.first_class) < self.class_count).then_some((self.offset, self.ty))
    }
}
