//! The safe way into a heap: typed views of its objects and values.
//!
//! A view borrows the heap, so no collection can free what it shows and no script can run while it lasts. It knows its
//! type and its heap, and checks both. A wrong use panics.
//!
//! Views are copied freely and change the heap through a shared borrow, as a `Cell` does. A view of an array's element
//! may outlast the array's buffer being replaced. It then shows the old buffer, which is harmless.

mod arrays;
mod loose;
mod maps;
mod members;
mod object;
mod stored;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub(crate) use arrays::{ArrayId, Elements, SharedArray};
pub(crate) use loose::Temporary;
pub(crate) use maps::Entries;
pub(super) use members::MemberLists;
pub(crate) use members::Members;
pub(crate) use object::{ObjectId, ObjectRef};
pub(crate) use stored::StoredObject;
pub(crate) use text::{BufferId, StoredText, TextId, TextRef};
pub(crate) use value::{DelegateRef, Either, Read, ValueMut, ValueRef, View, Write};
