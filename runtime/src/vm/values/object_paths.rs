//! Finds the object that a text such as `Class'Engine.Info'` names.

use crate::error::Result;
use crate::heap::{Heap, ObjectRef, ValueMut, ValueRef};
use crate::package::{Base, Shape, Type};
use crate::schema::Traits;
use crate::vm::parts::Parts;
use crate::vm::parts::lookup::find_class;
use rustc_hash::FxHashSet;

/// What a path can name, besides a class, an enum or an imported asset.
#[derive(Clone, Copy)]
pub(in crate::vm) enum Search<'h> {
    /// Nothing else.
    Declared,
    /// An asset of a binary package, which is a blank object as it is in code.
    Assets,
    /// An object that this one or an actor leads to.
    Around(ObjectRef<'h>),
}

/// `text` is all of `Class'Path'`. The class may be empty.
pub(super) fn find_object<'h>(
    parts: &mut Parts,
    variable: ValueMut<'h>,
    search: Search<'h>,
    [text, class, path]: [&str; 3],
) -> Result<Option<ObjectRef<'h>>> {
    let heap = variable.heap();
    let schema = heap.schema();
    // A node is written as `AssetNode'PATH'`, and its path has quotes too.
    let node = text.strip_prefix("AssetNode'").and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
    if let Some(node) = parts.statics.node_object(heap, &mut parts.names, node)? {
        return Ok(Some(node));
    }
    let declared = parts.statics.find_declared(heap, parts.names.declared(), path)?;
    let declared = declared.filter(|object| object.fits(variable.ty().base));
    let (None, Base::Object(wanted)) = (declared, variable.ty().base) else { return Ok(declared) };
    match search {
        Search::Declared => Ok(None),
        Search::Around(object) => Ok(find_live(heap, parts, object, path, variable.ty().base)),
        Search::Assets => {
            let stated = find_class(schema, parts.names.declared(), class);
            let asset = stated.filter(|&stated| !schema.hierarchy.descends(wanted, stated)).unwrap_or(wanted);
            let is_checked = class.eq_ignore_ascii_case("Class")
                || schema.package.is_interface(asset)
                || schema.hierarchy.descends(asset, schema.hierarchy.class_of_classes)
                    && asset != schema.hierarchy.root
                || schema.package.extends_importers_class(asset, "AssetNode");
            if is_checked || !path.contains('.') || path.contains(['\'', ' ']) {
                return Ok(None);
            }
            let path = parts.names.intern(heap, path);
            parts.statics.asset(heap, &mut parts.names, asset, path).map(Some)
        }
    }
}

/// Walking the references, and not the heap, gives a result that does not depend on the collector.
fn find_live<'h>(
    heap: &'h Heap,
    parts: &Parts,
    first: ObjectRef<'h>,
    path: &str,
    wanted: Base,
) -> Option<ObjectRef<'h>> {
    let path = format!(".{}", path.to_ascii_lowercase());
    let name = path.rsplit('.').next()?;
    let is_meant = |object: &ObjectRef| {
        object.fits(wanted)
            && parts.names.of_object(*object).eq_ignore_ascii_case(name)
            && format!(".{}", parts.names.path_of(*object).to_ascii_lowercase()).ends_with(&path)
    };
    let symbols = parts.statics.symbols(heap, 0).map(|(_, object)| object);
    let roots = Vec::from_iter([first].into_iter().chain(parts.world.actors(heap)).chain(symbols));
    if let Some(root) = roots.iter().copied().find(is_meant) {
        return Some(root);
    }
    let mut objects = Vec::from_iter(roots.into_iter().rev());
    let mut seen = FxHashSet::default();
    let mut seen_arrays = FxHashSet::default();
    while let Some(object) = objects.pop() {
        if !seen.insert(object.id()) {
            continue;
        } else if is_meant(&object) {
            return Some(object);
        }
        objects.extend(object.outer());
        let mut values: Vec<ValueRef> = object.variables().iter().map(ValueMut::read_only).collect();
        while let Some(value) = values.pop() {
            match (value.ty().shape, value.ty().base) {
                (_, Base::String) => {}
                (_, base) if !heap.schema().layouts.has(Type::of(base), Traits::POINTERS) => {}
                (Shape::Single, Base::Struct(_)) => values.extend(value.members().iter()),
                (Shape::Single, Base::Object(_)) => objects.extend(value.object()),
                _ if value.ty().is_container() && value.shared_id().is_some_and(|id| !seen_arrays.insert(id)) => {}
                (Shape::Single, Base::Map(_)) => values.extend(value.entries().flat_map(|(key, value)| [key, value])),
                (Shape::Single, _) => {}
                _ => values.extend(value.elements().iter()),
            }
        }
    }
    None
}
