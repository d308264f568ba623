//! The life of an actor: its spawning, and the natives that it has then.

use crate::Result;
use crate::destroying::{destroy, is_permanent};
use crate::level::join_level;
use crate::owners::change_owner;
use crate::variables::{Actors, Var};
use usc_runtime::{Class, Context, Name, Object, Registry, Rotator, ScriptValue, Vector};

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Actor.Spawn", spawn_from_script)
        .function("Commandlet.Spawn", spawn_from_script)
        .function("Actor.Destroy", destroy)
        .function("Actor.SetLocation", |context: &mut Context, location: Vector| {
            set_own(context, &Actors::of(context).location, location)
        })
        .function("Actor.SetRotation", |context: &mut Context, rotation: Rotator| {
            set_own(context, &Actors::of(context).rotation, rotation)
        })
        .function("Actor.SetHidden", |context: &mut Context, is_hidden: bool| {
            set_own(context, &Actors::of(context).is_hidden, is_hidden)
        })
        .function("Actor.SetTickIsDisabled", |context: &mut Context, is_disabled: bool| {
            let this = context.this();
            context.set_tick_enabled(this, !is_disabled)?;
            set_own(context, &Actors::of(context).is_tick_disabled, is_disabled)
        });
}

#[inline]
fn set_own<T: ScriptValue + Clone>(context: &mut Context, variable: &Var<T>, value: T) -> Result<bool> {
    let this = context.this();
    variable.set(context, this, value).map(|()| true)
}

/// Spawns an actor at the origin, as a commandlet does. It gives `None` if the class is abstract, or if the actor
/// destroys itself at once.
pub fn spawn(context: &mut Context, class: Class) -> Result<Object> {
    spawn_from_script(context, class, Object::NONE, Name::NONE, None, None, None, None)
}

/// The arguments of `Spawn`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawning {
    /// The class of the actor.
    pub class: Class,
    /// Its owner.
    pub owner: Object,
    /// Its `Tag`, or `None` for the usual one.
    pub tag: Name,
    /// Where it is, unless that is where its spawner is.
    pub location: Option<Vector>,
    /// Where it faces, unless that is where its spawner does.
    pub rotation: Option<Rotator>,
    /// An actor whose variables it starts with.
    pub template: Object,
}

#[expect(clippy::too_many_arguments, reason = "the signature is the script's")]
fn spawn_from_script(
    context: &mut Context,
    class: Class,
    owner: Object,
    tag: Name,
    location: Option<Vector>,
    rotation: Option<Rotator>,
    template: Option<Object>,
    _ignores_collision: Option<bool>,
) -> Result<Object> {
    let spawning = Spawning { class, owner, tag, location, rotation, template: template.unwrap_or_default() };
    let this = context.this();
    // A host stands in for the map, so only a script is refused.
    let actor = create(context, this, &spawning, this.is_none())?;
    if actor.is_none() {
        return Ok(actor);
    }
    // It is new, so it cannot be among the owners of its owner.
    change_owner(context, actor, Object::NONE, owner)?;
    if !begin_play(context, actor)? {
        return Ok(Object::NONE);
    }
    finish_spawning(context, actor, tag).map(|()| actor)
}

/// The first step of `Spawn`: puts an actor in the world, with no owner and no event. It gives `None`, with a warning,
/// for a class that cannot be spawned. In UE1 only an actor that is part of the map can be permanent.
pub fn create(context: &mut Context, spawner: Object, spawning: &Spawning, is_of_map: bool) -> Result<Object> {
    let &Spawning { class, tag, location, rotation, template, .. } = spawning;
    if class.is_none() {
        return context.warn("Spawn has no class").map(|()| Object::NONE);
    }
    if context.follows_ue1() && !is_of_map {
        let defaults = context.defaults(class)?;
        if is_permanent(context, defaults)? {
            let name = context.text(context.class_name(class));
            let message = format!("{name} has bStatic or bNoDelete, so it cannot be spawned");
            return context.warn(&message).map(|()| Object::NONE);
        }
    }
    let actor = context.new_object(class, Object::NONE, template)?;
    if actor.is_none() {
        return Ok(actor);
    }
    let actors = Actors::of(context);
    let location = location.map_or_else(|| actors.location.get(context, spawner), Ok)?;
    let rotation = rotation.map_or_else(|| actors.rotation.get(context, spawner), Ok)?;
    let class_name = context.class_name(class);
    let tags = [tag, actors.tag.get(context, actor)?, class_name];
    let first_tag =
        if context.follows_ue1() { Some(class_name) } else { tags.into_iter().find(|&it| it != Name::NONE) };
    let instigator = actors.instigator.get(context, spawner)?;
    actors.location.set(context, actor, location)?;
    actors.rotation.set(context, actor, rotation)?;
    actors.tag.set(context, actor, first_tag.unwrap_or_default())?;
    actors.instigator.set(context, actor, instigator)?;
    join_level(context, actor)?;
    actors.creation_time.set(context, actor, context.time() as f32)?;
    // A template's place in the world is its own.
    actors.owner.set(context, actor, Object::NONE)?;
    actors.children.set(context, actor, Vec::new())?;
    actors.is_deleted.set(context, actor, false)?;

    context.add_actor(actor)?;
    if actors.is_tick_disabled.get(context, actor)? {
        context.set_tick_enabled(actor, false)?;
    }
    Ok(actor)
}

/// The last step of `Spawn`, after the actor's events.
pub fn finish_spawning(context: &mut Context, actor: Object, tag: Name) -> Result<()> {
    if context.follows_ue1() {
        context.note_spawned(actor)?;
        // The tag is set last, even if none was given.
        Actors::of(context).tag.set(context, actor, tag)?;
    }
    Ok(())
}

/// Calls the events of a new actor. False if it has destroyed itself.
pub fn begin_play(context: &mut Context, actor: Object) -> Result<bool> {
    for event in &Actors::of(context).birth_events {
        context.notify(actor, event, ())?;
        if context.is_removed(actor)? {
            return Ok(false);
        }
    }
    Ok(true)
}
