//! The iterators over actors.

use crate::Result;
use crate::owners::is_owned_by;
use crate::variables::read;
use usc_runtime::{Class, Context, Object, Registry, Vector};

pub(crate) fn register(registry: &mut Registry) {
    for path in ["Actor.AllActors", "Actor.DynamicActors", "Commandlet.AllActors"] {
        registry.function(
            path,
            |context: &mut Context, cursor: &mut i32, class: Class, found: &mut Object, interface: Class| {
                step(context, cursor, class, found, |context, actor| {
                    Ok(interface.is_none() || context.is_child_of(context.class_of(actor)?, interface))
                })
            },
        );
    }
    registry
        .function("Actor.ChildActors", |context: &mut Context, cursor: &mut i32, class: Class, found: &mut Object| {
            let this = context.this();
            step(context, cursor, class, found, |context, actor| {
                // In UE1 an actor is among its own children.
                Ok((context.follows_ue1() || !context.same(actor, this)?) && is_owned_by(context, actor, this)?)
            })
        })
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
    let class = if class.is_none() && context.follows_ue1() { context.find_class("Engine.Actor") } else { class };
    loop {
        *found = context.next_actor(cursor);
        if found.is_none() || context.is_child_of(context.class_of(*found)?, class) && test(context, *found)? {
            return Ok(!found.is_none());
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
    let center = center_or_own(context, center)?;
    step(context, cursor, class, found, |context, actor| {
        if skips_hidden == Some(true) && context.get(actor, "bHidden")? {
            return Ok(false);
        }
        let reach =
            if context.follows_ue1() { radius + read::<f32>(context, actor, "CollisionRadius")? } else { radius };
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
    let center = center_or_own(context, center)?;
    step(context, cursor, class, found, |context, actor| {
        Ok(!context.get::<bool>(actor, "bHidden")? && (radius == 0.0 || is_within(context, actor, center, radius)?))
    })
}

fn center_or_own(context: &mut Context, center: Option<Vector>) -> Result<Vector> {
    let this = context.this();
    center.map_or_else(|| context.get(this, "Location"), Ok)
}

/// UE1 compares the squares, and leaves out the edge.
fn is_within(context: &mut Context, actor: Object, center: Vector, radius: f32) -> Result<bool> {
    let offset = context.get::<Vector>(actor, "Location")? - center;
    Ok(if context.follows_ue1() { offset.dot(offset) < radius * radius } else { offset.size() <= radius })
}
