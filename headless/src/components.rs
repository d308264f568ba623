//! UE3's components: which actor has them, and the cylinder that gives it its shape.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Class, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.AttachComponent", |engine, this, component: Object| engine
        .set_attached(this, component, true));
    native!(registry, "Actor.DetachComponent", |engine, this, component: Object| engine
        .set_attached(this, component, false));
    native!(registry, "ActorComponent.DetachFromAny", |engine, this| {
        let owner = engine.get(this, COMPONENT_OWNER);
        engine.set_attached(owner, this, false)
    });
    for path in ["Actor.ComponentList", "Actor.AllOwnedComponents"] {
        native!(registry, path, |engine, this, cursor: &mut i32, class: Class, found: &mut Object| {
            let mut components = (1..).zip(engine.get(this, COMPONENTS)).skip(*cursor as usize);
            (*cursor, *found) = components.find(|&(_, it)| engine.is_a(it, class)).unwrap_or_default();
            Ok(!found.is_none())
        });
    }
    native!(registry, "CylinderComponent.SetCylinderSize", |engine, this, radius: f32, height: f32| {
        engine.set(this, CYLINDER_RADIUS, radius)?;
        engine.set(this, CYLINDER_HEIGHT, height)?;
        engine.update_owners_shape(this)
    });
    native!(registry, "PrimitiveComponent.SetActorCollision(..)", |engine, this, collides: bool, blocks: bool| {
        engine.set_named(this, "CollideActors", collides)?;
        engine.set_named(this, "BlockActors", blocks)?;
        engine.update_owners_shape(this)
    });
    native!(registry, "PrimitiveComponent.GetPosition(..)", |engine, this| {
        let owner = engine.get(this, COMPONENT_OWNER);
        Ok(engine.get(owner, LOCATION))
    });
}

impl Engine<'_, '_> {
    /// An actor that collides by a mesh has the shape of its first cylinder.
    pub fn cylinder_of(&mut self, actor: Object) -> Object {
        let class = self.schema.classes.cylinder;
        let main = self.get(actor, COLLISION_COMPONENT);
        if self.is_a(main, class) {
            return main;
        }
        self.get(actor, COMPONENTS).into_iter().find(|&component| self.is_a(component, class)).unwrap_or_default()
    }

    /// Gives a new actor the components of its defaults.
    pub fn attach_components(&mut self, actor: Object) -> Result<()> {
        for component in self.get(actor, COMPONENTS) {
            self.set(component, COMPONENT_OWNER, actor)?;
            self.set(component, IS_ATTACHED, true)?;
        }
        Ok(())
    }

    fn set_attached(&mut self, actor: Object, component: Object, is_attached: bool) -> Result<()> {
        let mut components = self.get(actor, COMPONENTS);
        components.retain(|&other| !self.is_same(other, component));
        if is_attached && !component.is_none() {
            components.push(component);
        }
        self.set(actor, COMPONENTS, components)?;
        self.set(component, COMPONENT_OWNER, if is_attached { actor } else { Object::NONE })?;
        self.set(component, IS_ATTACHED, is_attached)?;
        self.update_shape(actor);
        Ok(())
    }

    fn update_owners_shape(&mut self, component: Object) -> Result<()> {
        let owner = self.get(component, COMPONENT_OWNER);
        self.update_shape(owner);
        Ok(())
    }
}
