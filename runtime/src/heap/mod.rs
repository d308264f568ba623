//! A VM's memory: the words that values are made of, the cells that hold them, and the collector.
//!
//! Cells never move, and allocation never collects. A collection needs `&mut Heap`, so nothing is freed while the heap
//! is borrowed. That gives three ways to refer to what is in it:
//!
//! | | Types | Good until | Kept so by |
//! |---|---|---|---|
//! | Views | [`ObjectRef`], [`TextRef`], [`ValueRef`], [`ValueMut`] | the borrow of the heap ends | the compiler |
//! | Stored references | [`StoredObject`] | a collection ends without tracing it | a check at each use |
//! | Raw words | [`Address`], [`ObjectPtr`], [`Array`], [`Text`] | a collection frees the target | the `unsafe` code that uses them |
//!
//! **Invariant.** Every value that can be reached is *valid*: it has the type of its variable, and each of its pointers
//! is null or leads to a cell of this heap that has not been freed, or to a string constant of its program. All zeros
//! are a valid value of every type. Debug builds check a cell's kind at each use, and give freed cells the kind `Free`.
#![expect(unsafe_code, reason = "tags and bounds checks on every value would undo the point of static types")]

mod address;
mod allocator;
mod array;
mod blocks;
mod budget;
mod cell;
mod chars;
mod classes;
mod collector;
mod keys;
mod map;
mod object;
#[cfg(feature = "jit")]
pub(crate) mod offsets;
mod sanitizer;
mod search;
mod text;
mod view;

pub(crate) use address::{Address, Plain, Words, plain, prefetch};
pub(crate) use array::{Array, copy_values, share_arrays};
pub(crate) use budget::Budget;
pub use chars::Chars;
pub(crate) use collector::Stamp;
pub(crate) use map::{Cursor, Map};
pub(crate) use object::{Delegate, Identity, ObjectFlags, ObjectPtr};
pub(crate) use text::{StaticText, Text, check_length};
pub(crate) use view::*;

use crate::code::{Entry, Image};
use crate::package::{StructId, Type};
use crate::schema::{Layout, Schema};
use allocator::Allocator;
use classes::ClassData;
use collector::Tracer;
use keys::Seed;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;

pub(crate) struct Heap {
    allocator: Allocator,
    tracer: RefCell<Tracer>,
    /// That of the last collection that has started, and that of the one before it.
    stamp: Stamp,
    previous_stamp: Stamp,
    classes: Box<[ClassData]>,
    /// Where that list is, for machine code.
    #[cfg_attr(not(feature = "jit"), expect(dead_code))]
    first_class: usize,
    /// The starting value of each struct that has defaults.
    templates: Vec<Option<Words>>,
    /// The values of literals that have arrays or classes in them, by index.
    literals: RefCell<FxHashMap<u32, (Words, Type)>>,
    member_lists: MemberLists,
    seed: Seed,
    /// Arrays point into the first, and objects into the second.
    schema: Arc<Schema>,
    image: Arc<Image>,
}

impl Heap {
    pub fn new(image: Arc<Image>, budget: Budget) -> Heap {
        let schema = Arc::clone(image.schema());
        let classes: Box<[ClassData]> = schema.package.class_ids().map(|_| ClassData::default()).collect();
        let stamp = Stamp::new();
        Heap {
            allocator: Allocator::new(budget),
            tracer: RefCell::new(Tracer::new()),
            stamp,
            previous_stamp: stamp,
            first_class: classes.as_ptr().expose_provenance(),
            classes,
            templates: schema.package.structs.iter().map(|_| None).collect(),
            literals: RefCell::default(),
            member_lists: MemberLists::new(&schema),
            seed: Seed::new(),
            schema,
            image,
        }
    }

    #[inline(always)]
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    #[inline(always)]
    pub fn budget(&self) -> &Budget {
        &self.allocator.budget
    }

    /// Whether this heap's objects run that code.
    pub fn runs(&self, entry: &Entry) -> bool {
        std::ptr::eq(self.image.entry(entry.callee()), entry)
    }

    /// The value that a new one of this layout is a copy of, unless that is zero.
    fn template(&self, layout: &Layout) -> Option<Address> {
        self.templates[layout.template?.index()].as_ref().map(Words::start)
    }

    /// # Safety
    ///
    /// `value` holds a valid value of the struct, in which every array is marked as shared.
    pub unsafe fn set_template(&mut self, id: StructId, value: Words) {
        self.templates[id.index()] = Some(value);
    }
}
