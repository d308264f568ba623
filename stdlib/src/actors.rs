//! The life of an actor: spawning, owning and destroying.
//!
//! A game's own `Actor` has other variables and events than ours, so each is used only where it is declared.

use crate::Result;
use crate::states::current_state;
use usc_runtime::{Class, Context, Name, Object, Registry, Rotator, ScriptValue, Vector};

const BIRTH_EVENTS: [&str; 3] = ["PreBeginPlay", "PostBeginPlay", "SetInitialState"];

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Actor.Spawn", spawn)
        .function("Commandlet.Spawn", spawn)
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
        })
        .function("WorldInfo.GetWorldInfo", world_info)
        .before_tick(|context, seconds| {
            let info = world_info(context)?;
            write(context, info, "TimeSeconds", context.time() as f32)?;
            write(context, info, "DeltaSeconds", seconds)
        });
}

fn read<T: ScriptValue>(context: &mut Context, object: Object, name: &str) -> Result<T> {
    if !object.is_none() && context.has_variable::<T>(object, name)? {
        context.get(object, name)
    } else {
        Ok(T::default())
    }
}

fn write<T: ScriptValue>(context: &mut Context, object: Object, name: &str, value: T) -> Result<()> {
    if !object.is_none() && context.has_variable::<T>(object, name)? {
        context.set(object, name, value)
    } else {
        Ok(())
    }
}

fn set_own<T: ScriptValue>(context: &mut Context, name: &str, value: T) -> Result<bool> {
    let this = context.this();
    write(context, this, name, value).map(|()| true)
}

/// The one `WorldInfo`. Its class's defaults hold it, so that it is part of the VM's state like any object.
fn world_info(context: &mut Context) -> Result<Object> {
    let class = context.find_class("Engine.WorldInfo");
    let defaults = context.defaults(class)?;
    let mut info = read::<Object>(context, defaults, "WorldInfo")?;
    if info.is_none() {
        info = context.new_object(class, Object::NONE, Object::NONE)?;
        [defaults, info].into_iter().try_for_each(|holder| write(context, holder, "WorldInfo", info))?;
    }
    Ok(info)
}

#[expect(clippy::too_many_arguments, reason = "the signature is the script's")]
fn spawn(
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
    let info = world_info(context)?;
    write(context, actor, "Location", location)?;
    write(context, actor, "Rotation", rotation)?;
    write(context, actor, "Tag", tags.into_iter().find(|&tag| tag != Name::NONE).unwrap_or_default())?;
    write(context, actor, "WorldInfo", info)?;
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
    for event in BIRTH_EVENTS {
        context.notify(actor, event, ())?;
        if context.is_removed(actor)? {
            return Ok(Object::NONE);
        }
    }
    let (life_span, destroy) = (read(context, actor, "LifeSpan")?, context.name("Destroy"));
    if life_span > 0.0 {
        context.set_timer(actor, actor, destroy, life_span, false)?;
    }
    Ok(actor)
}

fn destroy(context: &mut Context) -> Result<bool> {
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
