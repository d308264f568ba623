//! Views of the members of a struct, and of the variables of an object.

use super::value::{View, wrong_type};
use crate::heap::{Address, Heap};
use crate::package::{Base, FieldId, Owner, Type};
use crate::schema::Schema;
use std::cell::OnceCell;

#[derive(Clone, Copy, Debug)]
struct Member {
    field: FieldId,
    offset: u32,
    ty: Type,
}

/// The fields of each class and struct, inherited ones first. A list is made when it is first needed.
pub(in crate::heap) struct MemberLists {
    classes: Vec<OnceCell<Box<[Member]>>>,
    structs: Vec<OnceCell<Box<[Member]>>>,
}

impl MemberLists {
    pub fn new(schema: &Schema) -> MemberLists {
        MemberLists {
            classes: vec![OnceCell::new(); schema.package.classes.len()],
            structs: vec![OnceCell::new(); schema.package.structs.len()],
        }
    }

    #[inline(always)]
    fn of(&self, schema: &Schema, owner: Owner) -> &[Member] {
        let list = match owner {
            Owner::Class(class) => &self.classes[class.index()],
            Owner::Struct(id) => &self.structs[id.index()],
        };
        list.get_or_init(|| {
            let member = |field| Member { field, offset: schema.layouts.offset(field), ty: schema.package[field].ty };
            schema.all_fields(owner).map(member).collect()
        })
    }
}

/// They are in the order of `Schema::all_fields`.
#[derive(Clone, Copy)]
pub(crate) struct Members<'h, Access> {
    heap: &'h Heap,
    start: Address,
    list: &'h [Member],
    access: Access,
}

impl<'h, Access: Copy> Members<'h, Access> {
    /// # Safety
    ///
    /// As for `View::new`, where `start` holds an object of that class or a value of that struct.
    #[inline(always)]
    pub(super) unsafe fn new(heap: &'h Heap, start: Address, owner: Owner, access: Access) -> Members<'h, Access> {
        Members { heap, start, list: heap.member_lists.of(&heap.schema, owner), access }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.list.len()
    }

    #[inline(always)]
    pub fn at(self, index: usize) -> View<'h, Access> {
        let Member { offset, ty, .. } = self.list[index];
        View { heap: self.heap, address: self.start.add(offset), ty, access: self.access }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = View<'h, Access>> {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// Each with its declaration.
    pub fn fields(self) -> impl DoubleEndedIterator<Item = (FieldId, View<'h, Access>)> {
        (0..self.len()).map(move |index| (self.list[index].field, self.at(index)))
    }
}

impl<'h, Access: Copy> View<'h, Access> {
    #[inline(always)]
    pub fn members(self) -> Members<'h, Access> {
        let Some(Base::Struct(id)) = self.ty.single() else { wrong_type("a struct") };
        // SAFETY: the type is checked.
        unsafe { Members::new(self.heap, self.address, Owner::Struct(id), self.access) }
    }
}
