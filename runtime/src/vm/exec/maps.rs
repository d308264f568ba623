//! The look-ups in maps that leave the fast path: `None`, missing keys, growth and shared buffers.

use super::core::Core;
use crate::code::{Indirect, Lookup, Miss, Reg, Shared};
use crate::error::{Cause, Result};
use crate::heap::{Address, ValueRef, View};
use crate::package::{Base, NameId};
use crate::schema::Layout;
use crate::vm::frames::Frame;
use crate::vm::values::export;

/// A warning shows this many characters of a key.
const SHOWN_KEY_LENGTH: usize = 80;

impl Core {
    /// That of the entries of the running instruction's map.
    pub(super) fn entry_layout(&self) -> &Layout {
        let Base::Map(map) = self.stack.site().element else {
            unreachable!("the site of a look-up has its map's type")
        };
        self.heap.schema().layouts.entry(map)
    }

    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    pub(super) unsafe fn keyed(
        &mut self,
        frame: Frame,
        map: Indirect,
        key: Reg,
        lookup: Lookup,
    ) -> Result<Option<Address>> {
        // SAFETY: the caller's promise, and the heap keeps the layout alive.
        unsafe {
            let Some(variable) = self.behind(frame, map.pointer, map.offset)? else { return Ok(None) };
            let layout = Shared::new(self.entry_layout()).get();
            self.entry(variable, layout, frame.at(key), lookup, self.stack.site().array_name)
        }
    }

    /// # Safety
    ///
    /// `variable` holds a valid map whose entries have the layout, and `key` a valid key. For a write, it may be written.
    pub(super) unsafe fn entry(
        &mut self,
        variable: Address,
        layout: &Layout,
        key: Address,
        lookup: Lookup,
        name: NameId,
    ) -> Result<Option<Address>> {
        // SAFETY: the caller's promise.
        unsafe {
            if lookup == Lookup::Write {
                return self.heap.writable_entry(variable, layout, key).map(Some);
            }
            let found = self.heap.find_entry(variable.get(), key);
            if let (None, Lookup::Read, Some(keys)) = (found, lookup, &layout.key)
                && self.stack.site().miss != Miss::Quiet
            {
                let message = self.missing_key(name, View::new(&self.heap, key, keys.ty));
                self.warn(Cause::OutOfBounds, message)?;
            }
            Ok(found)
        }
    }

    #[cold]
    fn missing_key(&self, name: NameId, key: ValueRef) -> String {
        let mut shown = export(&self.parts.names, key, 1);
        if let Some((end, _)) = shown.char_indices().nth(SHOWN_KEY_LENGTH) {
            shown.replace_range(end.., "...");
        }
        format!("Accessed map{} with a missing key: {shown}", self.parts.names.quoted(name))
    }
}
