//! The variable `Children`, in which an owner lists its actors in the order of their joining.
//!
//! Taking one out of a long list would move all that follow it. So those that have left are taken out together, before
//! the list is next used, or once they are half of it.

use super::World;
use crate::error::Result;
use crate::heap::{Heap, ObjectId, ObjectRef, ValueMut};
use rustc_hash::FxHashMap;

/// A list of up to this length is always up to date.
const SHORT_LIST: u32 = 32;

/// Each with the list's length when it left. An entry beyond that is from a later joining.
pub(super) type Leavers = FxHashMap<ObjectId, u32>;

impl World {
    fn list_of<'h>(&self, owner: ObjectRef<'h>) -> Option<ValueMut<'h>> {
        owner.try_known(self.rules.children.as_ref()?)
    }

    pub fn join_children(&mut self, owner: ObjectRef, child: ObjectRef) -> Result<()> {
        if let Some(list) = self.list_of(owner).filter(|list| child.fits(list.ty().base)) {
            list.push()?.set_object(Some(child)).expect("it fits");
        }
        Ok(())
    }

    pub fn leave_children(&mut self, owner: ObjectRef, child: ObjectRef) -> Result<()> {
        let Some(list) = self.list_of(owner) else { return Ok(()) };
        let may_wait = |&index: &usize| list.length() > SHORT_LIST && !self.record(index).keeps_children_current;
        let Some(index) = owner.record().filter(may_wait) else {
            return list.retain(|_, listed| listed.object() != Some(child));
        };
        let leavers = self.leavers.get_mut().entry(index).or_default();
        leavers.insert(child.id(), list.length());
        if leavers.len() as u32 > list.length() / 2 { self.update_children(owner) } else { Ok(()) }
    }

    /// A script may be passing the list as `out`, and then uses it unheard.
    pub fn keep_children_current(&mut self, owner: ObjectRef) {
        if let Some(index) = owner.record() {
            self.record_mut(index).keeps_children_current = true;
        }
    }

    pub fn update_children(&self, owner: ObjectRef) -> Result<()> {
        let mut all = self.leavers.borrow_mut();
        let Some((index, list)) = owner.record().filter(|index| all.contains_key(index)).zip(self.list_of(owner))
        else {
            return Ok(());
        };
        let leavers = &all[&index];
        list.retain(|at, listed| listed.object().and_then(|it| leavers.get(&it.id())).is_none_or(|&end| at >= end))?;
        all.remove(&index);
        Ok(())
    }

    /// For what goes through all variables, such as a save.
    pub fn update_all_children(&self, heap: &Heap) -> Result<()> {
        let owners = Vec::from_iter(self.leavers.borrow().keys().copied());
        owners.into_iter().try_for_each(|index| self.update_children(self.record(index).object.get(heap)))
    }
}
