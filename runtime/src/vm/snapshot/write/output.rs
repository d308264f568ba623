//! The body of a save as it is written, and the numbers of all that it mentions.

use super::declarations::{Declarations, number};
use crate::error::{Result, ScriptError};
use crate::heap::{Heap, Identity, ObjectFlags, ObjectId, ObjectRef};
use crate::package::{FunctionId, NameId};
use crate::save::{Origin, SavedObject, Tables};
use crate::vm::parts::{Statics, Symbol};
use crate::wire::Wire;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(super) struct Output<'h> {
    pub body: Vec<u8>,
    pub tables: Tables,
    pub declarations: Declarations,
    /// In the order of their numbers.
    pub objects: IndexMap<ObjectId, ObjectRef<'h>, FxBuildHasher>,
    symbols: FxHashMap<ObjectId, Symbol>,
}

impl<'h> Output<'h> {
    pub fn new(heap: &'h Heap, statics: &Statics, expected_objects: usize) -> Output<'h> {
        Output {
            body: Vec::new(),
            tables: Tables::default(),
            declarations: Declarations::default(),
            objects: IndexMap::with_capacity_and_hasher(expected_objects, FxBuildHasher),
            symbols: statics.symbols(heap, 0).map(|(symbol, object)| (object.id(), symbol)).collect(),
        }
    }

    #[inline]
    pub fn put(&mut self, value: impl Wire) {
        value.put(&mut self.body);
    }

    /// A short string takes up to four times the room that it has in the heap, so only more than that is refused.
    pub fn check_size(&self, heap: &Heap) -> Result<()> {
        check_file_size(self.body.len())?;
        heap.budget().check_size(self.body.len() as u64 / 4)
    }

    pub fn name(&mut self, name: NameId) {
        number(&mut self.declarations.names, name).put(&mut self.body);
    }

    pub fn function(&mut self, function: FunctionId) {
        number(&mut self.declarations.functions, function).put(&mut self.body);
    }

    pub fn object(&mut self, object: Option<ObjectRef<'h>>) {
        object.map_or(0, |object| self.object_number(object)).put(&mut self.body);
    }

    /// Counted from 1. An object's outers get their numbers before it does.
    pub fn object_number(&mut self, object: ObjectRef<'h>) -> u32 {
        if let Some(index) = self.objects.get_index_of(&object.id()) {
            return index as u32 + 1;
        }
        let outers = std::iter::successors(object.outer(), |outer| outer.outer());
        let unlisted = Vec::from_iter(outers.take_while(|outer| !self.objects.contains_key(&outer.id())));
        for object in unlisted.into_iter().rev().chain([object]) {
            let outer = object.outer().and_then(|outer| self.objects.get_index_of(&outer.id()));
            let saved = SavedObject {
                class: number(&mut self.declarations.classes, object.class()),
                origin: self.origin(object),
                outer: outer.map_or(0, |index| index as u32 + 1),
                is_destroyed: object.is(ObjectFlags::DESTROYED),
            };
            self.tables.objects.push(saved);
            self.objects.insert(object.id(), object);
        }
        self.objects.len() as u32
    }

    fn origin(&mut self, object: ObjectRef) -> Origin {
        let Declarations { names, classes, enums, .. } = &mut self.declarations;
        match object.identity() {
            Identity::Numbered(number) => Origin::Numbered(number),
            Identity::Defaults => Origin::Defaults,
            Identity::Class(class) => Origin::Class(number(classes, class)),
            Identity::Enum(id) => Origin::Enum(number(enums, id)),
            Identity::Named(name) => match self.symbols.get(&object.id()) {
                Some(Symbol::Package(_)) => Origin::Package(number(names, name)),
                Some(&Symbol::Asset(_, path)) => Origin::Asset(number(names, path)),
                Some(Symbol::Subobject(..)) => Origin::Subobject(number(names, name)),
                Some(Symbol::Enum(_)) | None => Origin::Named(number(names, name)),
            },
        }
    }
}

pub(super) fn check_file_size(bytes: usize) -> Result<()> {
    u32::try_from(bytes).map(drop).map_err(|_| ScriptError::new("a save cannot be larger than 4 GiB"))
}
