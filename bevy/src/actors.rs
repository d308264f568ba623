//! Ties each actor to an entity, whichever side made it, and ends the one when the other ends.

use crate::Result;
use crate::plugin::report;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use usc_runtime::{Class, Context, Object, ScriptAs, ScriptError};

/// Ties an entity to an actor.
///
/// The actor is spawned before the next tick, and destroyed once the entity loses this component. An actor that a script
/// spawns gets a new entity, and one that a script destroys has its entity despawned.
#[derive(Component, Debug)]
#[component(on_insert = note_insertion, on_discard = note_removal)]
pub struct Actor {
    class: Cow<'static, str>,
    id: Option<u32>,
}

impl Actor {
    /// For an actor of `Class` or `Package.Class`.
    pub fn new(class: impl Into<Cow<'static, str>>) -> Actor {
        Actor { class: class.into(), id: None }
    }

    /// The class, as it was given. For an actor that a script spawned, it is the bare name.
    pub fn class(&self) -> &str {
        &self.class
    }
}

#[derive(Resource, Default)]
pub(crate) struct Ties {
    /// By the actor's id.
    entities: BTreeMap<u32, Entity>,
    /// How far the world's actors have been given entities.
    cursor: i32,
    /// The entity whose actor is being spawned. Its first events already need to find it.
    expected: Option<(Entity, Class)>,
    to_spawn: Vec<Entity>,
    to_destroy: BTreeSet<u32>,
}

impl Ties {
    pub fn entity(&self, id: u32) -> Option<Entity> {
        self.entities.get(&id).copied()
    }
}

fn note_insertion(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let id = world.get::<Actor>(entity).and_then(|actor| actor.id);
    let Some(mut ties) = world.get_resource_mut::<Ties>() else { return };
    // A component that was taken off an entity has lost its actor.
    if id.is_none_or(|id| ties.entity(id) != Some(entity) || ties.to_destroy.contains(&id)) {
        ties.to_spawn.push(entity);
        if let Some(mut actor) = world.get_mut::<Actor>(entity) {
            actor.id = None;
        }
    }
}

fn note_removal(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let id = world.get::<Actor>(entity).and_then(|actor| actor.id);
    if let Some((id, mut ties)) = id.zip(world.get_resource_mut::<Ties>())
        && ties.entity(id) == Some(entity)
    {
        ties.to_destroy.insert(id);
    }
}

/// The ECS, in a native or in [`enter`](crate::enter).
pub fn world<'a>(context: &'a mut Context) -> Result<&'a mut World> {
    context.state()
}

fn ties<'a>(context: &'a mut Context) -> Result<Mut<'a, Ties>> {
    world(context)?.get_resource_mut().ok_or_else(|| ScriptError::new("the app has no ScriptPlugin"))
}

/// The entity of the actor that a native was called on.
pub fn entity(context: &mut Context) -> Result<Entity> {
    let this = context.this();
    entity_of(context, this)
}

/// An actor's entity. In a `Destroyed` event, that may be despawned already.
pub fn entity_of(context: &mut Context, actor: Object) -> Result<Entity> {
    if let Some(id) = context.actor_id(actor)? {
        if let Some(entity) = ties(context)?.entity(id) {
            return Ok(entity);
        }
        adopt_new_actors(context)?;
        if let Some(entity) = ties(context)?.entity(id) {
            return Ok(entity);
        }
    }
    Err(ScriptError::new(format!("{} is no actor in the world, so it has no entity", context.path_of(actor)?)))
}

/// An entity's actor, which is spawned now if it is yet to be. It is `None` if the entity has no [`Actor`].
pub fn actor_of(context: &mut Context, entity: Entity) -> Result<Object> {
    spawn_actor(context, entity)?;
    let id = world(context)?.get::<Actor>(entity).and_then(|actor| actor.id);
    Ok(id.map_or(Object::NONE, |id| context.find_actor(id)))
}

/// Does nothing unless the entity still waits for its actor.
fn spawn_actor(context: &mut Context, entity: Entity) -> Result<()> {
    adopt_new_actors(context)?;
    let Some(Actor { class: name, id: None }) = world(context)?.get::<Actor>(entity) else { return Ok(()) };
    let name = name.clone();
    let class = context.find_class(&name);
    if context.is_abstract(class) || !context.is_child_of(class, context.find_class("Engine.Actor")) {
        return Err(ScriptError::new(format!("{name} is no class of actors that can be spawned")));
    }
    ties(context)?.expected = Some((entity, class));
    let spawned = usc_stdlib::spawn(context, class);
    adopt_new_actors(context)?;
    let is_gone = ties(context)?.expected.take().is_some();
    if is_gone && spawned.is_ok() {
        _ = world(context)?.try_despawn(entity);
    }
    spawned.map(drop)
}

fn adopt_new_actors(context: &mut Context) -> Result<()> {
    loop {
        let mut cursor = ties(context)?.cursor;
        let actor = context.next_actor(&mut cursor);
        let Some(id) = context.actor_id(actor)? else { return Ok(()) };
        let class = context.class_of(actor)?;
        let expected = ties(context)?.expected.take_if(|(_, expected)| *expected == class);
        let entity = match expected {
            Some((entity, _)) => entity,
            None => world(context)?.spawn_empty().id(),
        };
        let mut ties = ties(context)?;
        ties.cursor = cursor;
        ties.entities.insert(id, entity);
        if expected.is_none() {
            let class = context.text(context.class_name(class)).to_owned().into();
            world(context)?.entity_mut(entity).insert(Actor { class, id: Some(id) });
        } else if let Some(mut component) = world(context)?.get_mut::<Actor>(entity) {
            component.id = Some(id);
        } else {
            self::ties(context)?.to_destroy.insert(id);
        }
    }
}

/// Brings what the ECS has done to the actors.
pub(crate) fn follow_entities(context: &mut Context) -> Result<()> {
    for id in std::mem::take(&mut ties(context)?.to_destroy) {
        let actor = context.find_actor(id);
        if !actor.is_none()
            && let Err(error) = context.call::<(), _>(actor, "Destroy", ())
        {
            report(world(context)?, &error, None);
        }
        // Its entity has let go of it, whatever its script thinks of that.
        if !actor.is_none() {
            context.remove_actor(actor)?;
        }
        ties(context)?.entities.remove(&id);
    }
    for entity in std::mem::take(&mut ties(context)?.to_spawn) {
        if let Err(error) = spawn_actor(context, entity) {
            report(world(context)?, &error, Some(entity));
        }
    }
    Ok(())
}

/// Brings what the scripts have done to the entities.
pub(crate) fn follow_actors(context: &mut Context) -> Result<()> {
    adopt_new_actors(context)?;
    let mut ids = Vec::from_iter(ties(context)?.entities.keys().copied());
    ids.retain(|&id| context.find_actor(id).is_none());
    for id in ids {
        let entity = ties(context)?.entities.remove(&id);
        let world = world(context)?;
        if let Some(entity) = entity.filter(|&entity| world.get::<Actor>(entity).is_some_and(|it| it.id == Some(id))) {
            world.despawn(entity);
        }
    }
    Ok(())
}

/// After a load, whose actors are others whatever their ids: despawns the entities of the old ones.
pub(crate) fn forget_actors(world: &mut World, old: Ties) {
    world.resource_mut::<Ties>().to_spawn.extend(old.to_spawn);
    for (id, entity) in old.entities {
        if world.get::<Actor>(entity).is_some_and(|actor| actor.id == Some(id)) {
            world.despawn(entity);
        }
    }
}

/// Lets natives take and return an `Entity`, which is an `int64` to a script. 0 is `Entity::PLACEHOLDER`.
#[derive(Clone, Copy, Debug, Default)]
pub struct EntityBits(u64);

usc_runtime::script_newtype!(EntityBits(u64));

impl ScriptAs<EntityBits> for Entity {
    fn to_script(&self) -> EntityBits {
        EntityBits(if *self == Entity::PLACEHOLDER { 0 } else { self.to_bits() })
    }

    fn from_script(EntityBits(bits): EntityBits) -> Entity {
        Entity::try_from_bits(bits).unwrap_or(Entity::PLACEHOLDER)
    }
}
