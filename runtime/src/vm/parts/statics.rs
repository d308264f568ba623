//! The objects that stand for declarations and assets. Each is made at its first use, and lives as long as the VM.

use super::NameTable;
use super::lookup::{find_class, find_enum};
use crate::error::{Result, ScriptError};
use crate::heap::{Heap, Identity, ObjectId, ObjectRef, StoredObject};
use crate::names::Names;
use crate::package::{ClassId, EnumId, NameId};
use crate::schema::Schema;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::vm) enum Symbol {
    Package(NameId),
    Enum(EnumId),
    Asset(ClassId, NameId),
    /// With its outer.
    Subobject(ObjectId, NameId),
}

/// The objects of classes and of their defaults are not here but in the heap, where machine code finds them.
#[derive(Debug)]
pub(in crate::vm) struct Statics {
    symbols: IndexMap<Symbol, StoredObject, FxBuildHasher>,
    /// Defaults and subobjects, each with a copy as the package made it, from which a save tells what has changed.
    pristine: FxHashMap<ObjectId, [StoredObject; 2]>,
    /// For a class whose defaults have settings over them, a copy of those defaults without.
    unconfigured: FxHashMap<ClassId, StoredObject>,
    class_of_packages: ClassId,
    class_of_enums: ClassId,
}

impl Statics {
    pub fn new(schema: &Schema, names: &Names) -> Statics {
        let class_or_root = |path| find_class(schema, names, path).unwrap_or(schema.hierarchy.root);
        Statics {
            symbols: IndexMap::default(),
            pristine: FxHashMap::default(),
            unconfigured: FxHashMap::default(),
            class_of_packages: class_or_root("Core.Package"),
            class_of_enums: class_or_root("Core.Enum"),
        }
    }

    pub fn get<'h>(&self, heap: &'h Heap, symbol: Symbol) -> Option<ObjectRef<'h>> {
        self.symbols.get(&symbol).map(|object| object.get(heap))
    }

    pub fn insert<'h>(&mut self, symbol: Symbol, object: ObjectRef<'h>) -> ObjectRef<'h> {
        self.symbols.insert(symbol, object.store());
        object
    }

    /// In the order in which they were made, from the one with this index.
    pub fn symbols<'h>(&self, heap: &'h Heap, first: usize) -> impl Iterator<Item = (Symbol, ObjectRef<'h>)> {
        self.symbols[first..].iter().map(|(&symbol, object)| (symbol, object.get(heap)))
    }

    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    pub fn package_object<'h>(&mut self, heap: &'h Heap, name: NameId) -> Result<ObjectRef<'h>> {
        if let Some(object) = self.get(heap, Symbol::Package(name)) {
            return Ok(object);
        }
        let object = heap.new_object(self.class_of_packages, Identity::Named(name), None)?;
        Ok(self.insert(Symbol::Package(name), object))
    }

    /// The object of the package that the class is in.
    pub fn package_of<'h>(&mut self, heap: &'h Heap, class: ClassId) -> Result<ObjectRef<'h>> {
        self.package_object(heap, heap.schema().package[class].package)
    }

    pub fn class_object<'h>(&mut self, heap: &'h Heap, class: ClassId) -> Result<ObjectRef<'h>> {
        match heap.class_object(class) {
            Some(object) => Ok(object),
            None => heap.make_class_object(class, self.package_of(heap, class)?),
        }
    }

    pub fn enum_object<'h>(&mut self, heap: &'h Heap, id: EnumId) -> Result<ObjectRef<'h>> {
        if let Some(object) = self.get(heap, Symbol::Enum(id)) {
            return Ok(object);
        }
        let class = self.class_object(heap, heap.schema().package[id].class)?;
        let object = heap.new_object(self.class_of_enums, Identity::Enum(id), Some(class))?;
        Ok(self.insert(Symbol::Enum(id), object))
    }

    /// A class, or an enum as `Package.Class.Enum` or `Class.Enum`.
    pub fn find_declared<'h>(&mut self, heap: &'h Heap, names: &Names, path: &str) -> Result<Option<ObjectRef<'h>>> {
        let schema = heap.schema();
        if let Some(class) = find_class(schema, names, path) {
            return self.class_object(heap, class).map(Some);
        }
        let Some((class, name)) = path.rsplit_once('.') else { return Ok(None) };
        let found = find_class(schema, names, class).and_then(|class| find_enum(schema, names, class, name));
        found.map(|id| self.enum_object(heap, id)).transpose()
    }

    /// Stands for an imported asset, or in for one of a binary package. Its outer is named as the rest of the path.
    pub fn asset<'h>(
        &mut self,
        heap: &'h Heap,
        names: &mut NameTable,
        class: ClassId,
        path: NameId,
    ) -> Result<ObjectRef<'h>> {
        if let Some(object) = self.get(heap, Symbol::Asset(class, path)) {
            return Ok(object);
        }
        let text = names.text(path).to_owned();
        // The two names must join to the path again, which `None` and an empty one would not.
        let is_lost = |part: &str| names.find(part) == Some(NameId::NONE);
        let parts = text.rsplit_once('.').filter(|&(group, name)| !is_lost(group) && !is_lost(name));
        let (group, name) = parts.unwrap_or(("", &text));
        let group = names.intern(heap, group);
        let name = names.intern(heap, name);
        let outer = if group == NameId::NONE { None } else { Some(self.package_object(heap, group)?) };
        let object = heap.new_object(class, Identity::Named(name), outer)?;
        Ok(self.insert(Symbol::Asset(class, path), object))
    }

    /// The object of the imported node that has this path.
    pub fn node_object<'h>(
        &mut self,
        heap: &'h Heap,
        names: &mut NameTable,
        path: &str,
    ) -> Result<Option<ObjectRef<'h>>> {
        let schema = heap.schema();
        let Some(node) = schema.package.assets.node(path) else { return Ok(None) };
        let (class, path) = match node.parent() {
            Some(_) => ("AssetNode", path),
            None => (node.asset().class(), node.asset().name()),
        };
        let class = asset_class(schema, names, class)?;
        let path = names.intern(heap, path);
        self.asset(heap, names, class, path).map(Some)
    }

    /// Remembers the object's variables as they are now.
    pub fn keep_pristine(&mut self, object: ObjectRef) -> Result<()> {
        let copy = object.copy(object.identity(), None)?;
        self.pristine.insert(object.id(), [object.store(), copy.store()]);
        Ok(())
    }

    pub fn pristine<'h>(&self, object: ObjectRef<'h>) -> Option<ObjectRef<'h>> {
        self.pristine.get(&object.id()).map(|[_, copy]| copy.get(object.heap()))
    }

    pub fn keep_unconfigured(&mut self, copy: ObjectRef) {
        self.unconfigured.insert(copy.class(), copy.store());
    }

    /// The defaults as the package alone makes them.
    pub fn unconfigured<'h>(&self, defaults: ObjectRef<'h>) -> Option<ObjectRef<'h>> {
        self.unconfigured
            .get(&defaults.class())
            .map(|copy| copy.get(defaults.heap()))
            .or_else(|| self.pristine(defaults))
    }

    pub(super) fn trace(&mut self, heap: &Heap) {
        let copies = self.pristine.values_mut().flatten().chain(self.unconfigured.values_mut());
        for object in self.symbols.values_mut().chain(copies) {
            object.trace(heap);
        }
    }
}

fn asset_class(schema: &Schema, names: &NameTable, name: &str) -> Result<ClassId> {
    let namesakes = names.find(name).map(|name| schema.members.classes_named(name)).unwrap_or_default();
    let found = namesakes.iter().copied().find(|&class| schema.package.extends_importers_class(class, "AssetNode"));
    found.ok_or_else(|| ScriptError::new(format!("the package has no class {name} for its assets")))
}
