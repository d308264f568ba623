//! Ties a new object's delegates and `instanced` subobjects to it, where they were tied to its template.

use super::Machine;
use crate::error::Result;
use crate::heap::{Address, Array, Delegate, ObjectPtr};
use crate::package::{Base, FieldFlags, Owner, Shape, Type};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Instancing {
    /// The templates and the subobjects that were copied, with their copies. Two variables get the same copy.
    copies: FxHashMap<ObjectPtr, ObjectPtr>,
    /// Values still to look at, and whether they lie in an `instanced` variable.
    pending: Vec<(Address, Type, bool)>,
    delegates: Vec<Address>,
}

impl Machine {
    /// Nothing here collects, so the addresses in the work list stay good.
    pub(super) fn bind_to_owner(&mut self, object: ObjectPtr, templates: [Option<ObjectPtr>; 2]) -> Result<()> {
        let mut work = Instancing::default();
        work.copies.extend(templates.into_iter().flatten().map(|template| (template, object)));
        self.queue_fields(&mut work, object.address(), Owner::Class(object.class()), false);
        while let Some((value, ty, is_instanced)) = work.pending.pop() {
            match (ty.shape, ty.base) {
                (Shape::Single, Base::Struct(id)) => {
                    self.queue_fields(&mut work, value, Owner::Struct(id), is_instanced)
                }
                (Shape::Single, Base::Delegate(_)) => work.delegates.push(value),
                (Shape::Single, Base::Object(_)) => self.copy_subobject(&mut work, value)?,
                (Shape::Single, _) => {}
                (shape, element) => {
                    let schema = self.schema;
                    let layout = schema.layouts.of(element);
                    let (start, count) = match shape {
                        Shape::Fixed(count) => (value, count),
                        _ => self.heap.reserve(value, layout, 0).map(|it: Array| (it.element(0, 0), it.length))?,
                    };
                    let elements = (0..u64::from(count)).map(|at| start.add(at * u64::from(layout.words)));
                    work.pending.extend(elements.map(|value| (value, Type::of(element), is_instanced)));
                }
            }
        }
        for value in work.delegates {
            let Delegate { object, function } = value.get();
            let has_function = |copy: &&ObjectPtr| self.schema.is_a(copy.class(), self.schema.package[function].class);
            if let Some(&copy) = object.and_then(|object| work.copies.get(&object)).filter(has_function) {
                value.set(Delegate { object: Some(copy), function });
            }
        }
        Ok(())
    }

    fn queue_fields(&self, work: &mut Instancing, start: Address, owner: Owner, is_instanced: bool) {
        for id in self.schema.all_fields(owner) {
            let field = &self.schema.package[id];
            if is_instanced || self.schema.layouts.binds(field) {
                let is_instanced = is_instanced || field.flags.contains(FieldFlags::INSTANCED);
                work.pending.push((start.add(self.schema.layouts.offset(id)), field.ty, is_instanced));
            }
        }
    }

    /// Only what a template or a copied subobject owns is copied. A reference to anything else stays as it is.
    fn copy_subobject(&mut self, work: &mut Instancing, variable: Address) -> Result<()> {
        let Some(original) = variable.get::<Option<ObjectPtr>>() else { return Ok(()) };
        let Some(&owner) = original.outer().and_then(|outer| work.copies.get(&outer)) else { return Ok(()) };
        match work.copies.get(&original) {
            Some(&copy) if copy.class() == original.class() => variable.set(copy),
            Some(_) => {}
            None => {
                let dispatch = self.image.stateless(&self.schema, original.class());
                let copy = self.heap.new_object(dispatch, original.identity(), Some(owner), Some(original))?;
                work.copies.insert(original, copy);
                variable.set(copy);
                self.queue_fields(work, copy.address(), Owner::Class(copy.class()), false);
            }
        }
        Ok(())
    }
}
