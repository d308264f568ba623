//! The objects of a script and its imports, which inheritance changes in place.

use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use usc_compiler::import::Excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(u32);

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub at: Excerpt,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a str),
    Variable(&'a Word<'a>),
}

pub struct Property<'a> {
    pub name: &'a str,
    pub values: &'a [Value<'a>],
}

/// What all copies of an object share.
pub struct Header<'a> {
    pub kind: &'a str,
    pub values: &'a [Value<'a>],
    pub is_abstract: bool,
    pub at: Excerpt,
}

#[derive(Clone, Copy)]
pub enum Child<'a> {
    Property(&'a Property<'a>),
    Object(ObjectId),
}

/// From a name with its `$` to the value of its `set`.
pub type Variables<'a> = FxHashMap<&'a str, Word<'a>>;

pub struct Object<'a> {
    pub header: &'a Header<'a>,
    pub name: &'a str,
    /// A copy has none, so it does not inherit again.
    pub bases: &'a [Word<'a>],
    pub parent: Option<ObjectId>,
    pub depth: u32,
    pub variables: Option<Rc<Variables<'a>>>,
    pub children: Vec<Child<'a>>,
    /// The bases' properties, which go in front of the children once the object is resolved.
    pub inherited: Vec<Child<'a>>,
}

#[derive(Default)]
pub struct Objects<'a>(Vec<Object<'a>>);

impl<'a> Objects<'a> {
    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    /// Adds an object that has nothing in it, and that is not yet among its parent's children.
    pub fn add(&mut self, header: &'a Header<'a>, name: &'a str, parent: Option<ObjectId>) -> ObjectId {
        let depth = parent.map_or(0, |parent| self[parent].depth + 1);
        let (variables, children, inherited) = Default::default();
        self.0.push(Object { header, name, bases: &[], parent, depth, variables, children, inherited });
        ObjectId(self.0.len() as u32 - 1)
    }

    /// The object, then those around it.
    pub fn outwards(&self, from: Option<ObjectId>) -> impl Iterator<Item = &Object<'a>> {
        std::iter::successors(from, |&id| self[id].parent).map(|id| &self[id])
    }

    pub fn blocks(&self, of: ObjectId) -> impl Iterator<Item = ObjectId> {
        self[of].children.iter().filter_map(|child| child.object())
    }

    pub fn variable(&self, scope: ObjectId, name: &str) -> Option<Word<'a>> {
        self.outwards(Some(scope)).find_map(|object| object.variables.as_ref()?.get(name)).copied()
    }

    pub fn set_variable(&mut self, scope: ObjectId, name: &'a str, value: Word<'a>) {
        Rc::make_mut(self[scope].variables.get_or_insert_default()).insert(name, value);
    }
}

impl Child<'_> {
    pub fn object(self) -> Option<ObjectId> {
        if let Child::Object(id) = self { Some(id) } else { None }
    }
}

impl<'a> Index<ObjectId> for Objects<'a> {
    type Output = Object<'a>;

    fn index(&self, id: ObjectId) -> &Object<'a> {
        &self.0[id.0 as usize]
    }
}

impl IndexMut<ObjectId> for Objects<'_> {
    fn index_mut(&mut self, id: ObjectId) -> &mut Self::Output {
        &mut self.0[id.0 as usize]
    }
}
