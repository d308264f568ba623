//! The life of an actor: spawning, owning and destroying.

use crate::Result;
use crate::level::join_level;
use crate::states::current_state;
use crate::variables::{read, write};
use usc_runtime::{Class, Context, Name, Object, Registry, Rotator, ScriptValue, Vector};

/// Those of all generations, in order. Only the ones that `Actor` declares are events.
const BIRTH_EVENTS: [&str; 6] =
    ["Spawned", "PreBeginPlay", "BeginPlay", "PostBeginPlay", "SetInitialState", "PostNetBeginPlay"];

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Actor.Spawn", spawn_from_script)
        .function("Commandlet.Spawn", spawn_from_script)
        .function("Actor.Destroy", destroy)
        .function("Actor.SetLocation", |context: &mut Context, location: Vector| set_own(context, "Location", location))
        .function("Actor.SetRotation", |context: &mut Context, rotation: Rotator| {
            set_own(context, "Rotation", rotation)
        })
        .function("Actor.SetHidden", |context: &mut Context, is_hidden: bool| set_own(context, "bHidden", is_hidden))
        .function("Actor.SetTickIsDisabled", |context: &mut Context, is_disabled: bool| {
            let this = context.this();
            context.set_tick_enabled(this, !is_disabled)?;
            set_own(context, "bTickIsDisabled", is_disabled)
        })
        .function("Actor.SetOwner", |context: &mut Context, owner: Object| {
            let this = context.this();
            set_owner(context, this, owner)
        })
        .function("Actor.IsOwnedBy", |context: &mut Context, owner: Object| {
            let this = context.this();
            is_owned_by(context, this, owner)
        });
}

fn set_own<T: ScriptValue>(context: &mut Context, name: &str, value: T) -> Result<bool> {
    let this = context.this();
    write(context, this, name, value).map(|()| true)
}

/// Spawns an actor at the origin, as a commandlet does. It gives `None` if the class is abstract, or if the actor
/// destroys itself at once.
pub fn spawn(context: &mut Context, class: Class) -> Result<Object> {
    spawn_from_script(context, class, Object::NONE, Name::NONE, None, None, None, None)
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
    if class.is_none() {
        return context.warn("Spawn has no class").map(|()| Object::NONE);
    }
    let actor = context.new_object(class, Object::NONE, template.unwrap_or_default())?;
    if actor.is_none() {
        return Ok(actor);
    }
    // A commandlet may have variables of these names, which have nothing to do with an actor's.
    let this = context.this();
    let is_actor = context.is_child_of(context.class_of(this)?, context.find_class("Engine.Actor"));
    let spawner = if is_actor { this } else { Object::NONE };
    let location = location.map_or_else(|| read(context, spawner, "Location"), Ok)?;
    let rotation = rotation.map_or_else(|| read(context, spawner, "Rotation"), Ok)?;
    let tags = [tag, read(context, actor, "Tag")?, context.class_name(class)];
    let instigator: Object = read(context, spawner, "Instigator")?;
    write(context, actor, "Location", location)?;
    write(context, actor, "Rotation", rotation)?;
    write(context, actor, "Tag", tags.into_iter().find(|&tag| tag != Name::NONE).unwrap_or_default())?;
    write(context, actor, "Instigator", instigator)?;
    join_level(context, actor)?;
    write(context, actor, "CreationTime", context.time() as f32)?;
    // A template's place in the world is its own.
    write(context, actor, "Owner", Object::NONE)?;
    write(context, actor, "Children", Vec::<Object>::new())?;
    write(context, actor, "bDeleteMe", false)?;

    context.add_actor(actor)?;
    if read(context, actor, "bTickIsDisabled")? {
        context.set_tick_enabled(actor, false)?;
    }
    set_owner(context, actor, owner)?;
    begin_play(context, actor)
}

fn begin_play(context: &mut Context, actor: Object) -> Result<Object> {
    let base = context.find_class("Engine.Actor");
    for event in BIRTH_EVENTS {
        if context.has_function(base, event) {
            context.notify(actor, event, ())?;
        }
        if context.is_removed(actor)? {
            return Ok(Object::NONE);
        }
    }
    let life_span = read(context, actor, "LifeSpan")?;
    let destroy = context.name("Destroy");
    if life_span > 0.0 {
        context.set_timer(actor, actor, destroy, life_span, false)?;
    }
    Ok(actor)
}

pub(crate) fn destroy(context: &mut Context) -> Result<bool> {
    let this = context.this();
    if !context.remove_actor(this)? {
        return context.is_removed(this);
    }
    write(context, this, "bDeleteMe", true)?;
    if current_state(context)? != Name::NONE {
        context.notify(this, "EndState", (Name::NONE,))?;
    }
    context.notify(this, "Destroyed", ())?;
    let owner = read(context, this, "Owner")?;
    leave_owner(context, this, owner).map(|()| true)
}

fn leave_owner(context: &mut Context, actor: Object, owner: Object) -> Result<()> {
    if owner.is_none() {
        return Ok(());
    }
    let mut children: Vec<Object> = read(context, owner, "Children")?;
    children.retain(|&child| context.same(child, actor) != Ok(true));
    write(context, owner, "Children", children)?;
    context.notify(owner, "LostChild", (actor,))
}

fn set_owner(context: &mut Context, actor: Object, owner: Object) -> Result<()> {
    let old = read(context, actor, "Owner")?;
    if context.same(old, owner)? {
        return Ok(());
    } else if is_owned_by(context, owner, actor)? {
        return context.warn("SetOwner would make an actor its own owner");
    }
    write(context, actor, "Owner", owner)?;
    leave_owner(context, actor, old)?;
    if !owner.is_none() {
        if context.has_variable::<Vec<Object>>(owner, "Children")? {
            context.push(owner, "Children", actor)?;
        }
        context.notify(owner, "GainedChild", (actor,))?;
    }
    Ok(())
}

/// A script can write `Owner` by name and make a ring, so the search gives up at a depth that no real chain has.
pub(crate) fn is_owned_by(context: &mut Context, mut actor: Object, owner: Object) -> Result<bool> {
    for _ in 0..u16::MAX {
        if actor.is_none() || context.same(actor, owner)? {
            return Ok(!actor.is_none());
        }
        actor = read(context, actor, "Owner")?;
    }
    Ok(false)
}
