//! The iterators over actors.

use crate::Result;
use crate::owners::is_owned_by;
use crate::variables::Actors;
use usc_runtime::{Class, Context, Object, Registry, Vector};

pub(crate) fn register(registry: &mut Registry) {
    for path in ["Actor.AllActors", "Actor.DynamicActors", "Commandlet.AllActors"] {
        registry.function(
            path,
            |context: &mut Context, cursor: &mut i32, class: Class, found: &mut Object, interface: Class| {
                // Few have the interface, and the class is mostly `Actor`.
                let listed = if interface.is_none() { class } else { interface };
                step(context, cursor, listed, found, |context, actor| {
                    Ok(interface.is_none() || context.is_child_of(context.class_of(actor)?, class))
                })
            },
        );
    }
    registry
        .function("Actor.ChildActors", children)
        .function("Actor.OverlappingActors", nearby)
        .function("Actor.VisibleActors", visible);
}

/// Moves on to the next actor of the class that passes the test. At the end, `found` is `None`.
pub(crate) fn step(
    context: &mut Context,
    cursor: &mut i32,
    class: Class,
    found: &mut Object,
    test: impl Fn(&mut Context, Object) -> Result<bool>,
) -> Result<bool> {
    let class = or_any(context, class);
    loop {
        *found = context.next_actor_of(class, cursor);
        if found.is_none() || test(context, *found)? {
            return Ok(!found.is_none());
        }
    }
}

/// In UE1, no class is any.
fn or_any(context: &Context, class: Class) -> Class {
    if class.is_none() && context.follows_ue1() { Actors::of(context).class } else { class }
}

fn children(context: &mut Context, cursor: &mut i32, class: Class, found: &mut Object) -> Result<bool> {
    let (this, class) = (context.this(), or_any(context, class));
    loop {
        *found = context.next_of_family(this, cursor)?;
        if found.is_none() {
            return Ok(false);
        }
        // In UE1 an actor is among its own children.
        let may_count = context.follows_ue1() || !context.same(*found, this)?;
        if may_count && context.is_child_of(context.class_of(*found)?, class) && is_owned_by(context, *found, this)? {
            return Ok(true);
        }
    }
}

pub(crate) fn nearby(
    context: &mut Context,
    cursor: &mut i32,
    class: Class,
    found: &mut Object,
    radius: f32,
    center: Option<Vector>,
    skips_hidden: Option<bool>,
) -> Result<bool> {
    let (actors, center) = (Actors::of(context), center_or_own(context, center)?);
    step(context, cursor, class, found, |context, actor| {
        if skips_hidden == Some(true) && actors.is_hidden.get(context, actor)? {
            return Ok(false);
        }
        let reach = if context.follows_ue1() { radius + actors.collision_radius.get(context, actor)? } else { radius };
        is_within(context, actor, center, reach)
    })
}

fn visible(
    context: &mut Context,
    cursor: &mut i32,
    class: Class,
    found: &mut Object,
    radius: f32,
    center: Option<Vector>,
) -> Result<bool> {
    let (actors, center) = (Actors::of(context), center_or_own(context, center)?);
    step(context, cursor, class, found, |context, actor| {
        Ok(!actors.is_hidden.get(context, actor)? && (radius == 0.0 || is_within(context, actor, center, radius)?))
    })
}

fn center_or_own(context: &mut Context, center: Option<Vector>) -> Result<Vector> {
    let this = context.this();
    center.map_or_else(|| Actors::of(context).location.get(context, this), Ok)
}

/// UE1 compares the squares, and leaves out the edge.
fn is_within(context: &mut Context, actor: Object, center: Vector, radius: f32) -> Result<bool> {
    let offset = Actors::of(context).location.get(context, actor)? - center;
    Ok(if context.follows_ue1() { offset.dot(offset) < radius * radius } else { offset.size() <= radius })
}
