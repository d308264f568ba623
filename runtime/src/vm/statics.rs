//! The objects and values that belong to the package, and so live as long as the VM.

use crate::code::{Dispatch, Shared};
use crate::heap::{Address, ObjectPtr, Tracer, Words};
use crate::package::{Base, ClassId, EnumId, NameId, StructId};
use crate::schema::{Layout, Schema};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClassData {
    pub object: Option<ObjectPtr>,
    pub defaults: Option<ObjectPtr>,
    /// The defaults again, once they are complete and if a new object needs no more than a copy of them.
    pub template: Option<ObjectPtr>,
    pub stateless: Option<Shared<Dispatch>>,
    pub next_number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Package(NameId),
    Enum(EnumId),
    Asset(ClassId, NameId),
    Subobject(ObjectPtr, NameId),
}

/// All but the templates are made on first use.
#[derive(Debug)]
pub(super) struct Statics {
    pub classes: Vec<ClassData>,
    /// Where that list is, for machine code.
    #[cfg_attr(not(feature = "jit"), expect(dead_code))]
    pub first_class: usize,
    pub symbols: IndexMap<Symbol, ObjectPtr, FxBuildHasher>,
    /// Copies of defaults and subobjects as the package made them, from which a save tells what scripts have changed.
    pub pristine: FxHashMap<ObjectPtr, ObjectPtr>,
    /// The starting value of each struct that has defaults.
    pub templates: Vec<Option<Words>>,
}

impl Statics {
    pub fn new(schema: &Schema) -> Statics {
        let templates = schema.package.structs.iter().map(|_| None).collect();
        let mut classes = vec![ClassData::default(); schema.package.classes.len()];
        Statics {
            first_class: classes.as_mut_ptr().expose_provenance(),
            classes,
            symbols: IndexMap::default(),
            pristine: FxHashMap::default(),
            templates,
        }
    }

    pub fn template(&self, layout: &Layout) -> Option<Address> {
        self.templates[layout.template?.index()].as_ref().map(Words::start)
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectPtr> {
        let of_classes = self.classes.iter().flat_map(|class| [class.object, class.defaults]);
        of_classes.flatten().chain(self.symbols.values().copied())
    }

    pub fn trace(&self, schema: &Schema, tracer: &mut Tracer) {
        let copies = self.pristine.iter().flat_map(|(&object, &copy)| [object, copy]);
        self.objects().chain(copies).for_each(|object| tracer.object(object));
        for (id, template) in (0..).zip(&self.templates) {
            template
                .iter()
                .for_each(|it| tracer.values(it.start(), (schema.layouts.of(Base::Struct(StructId(id))), 1)));
        }
    }
}
