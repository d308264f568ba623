//! The iterators over actors.

use crate::Result;
use crate::actors::is_owned_by;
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
                Ok(!context.same(actor, this)? && is_owned_by(context, actor, this)?)
            })
        })
        .function("Actor.OverlappingActors", nearby)
        .function(
            "Actor.VisibleActors",
            |context: &mut Context,
             cursor: &mut i32,
             class: Class,
             found: &mut Object,
             radius: f32,
             center: Option<Vector>| {
                nearby(
                    context,
                    cursor,
                    class,
                    found,
                    if radius == 0.0 { f32::INFINITY } else { radius },
                    center,
                    Some(true),
                )
            },
        );
}

/// Moves on to the next actor of the class that passes the test. At the end, `found` is `None`.
pub(crate) fn step(
    context: &mut Context,
    cursor: &mut i32,
    class: Class,
    found: &mut Object,
    test: impl Fn(&mut Context, Object) -> Result<bool>,
) -> Result<bool> {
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
    let this = context.this();
    let center = center.map_or_else(|| context.get(this, "Location"), Ok)?;
    step(context, cursor, class, found, |context, actor| {
        let is_skipped = skips_hidden == Some(true) && context.get(actor, "bHidden")?;
        Ok(!is_skipped && (context.get::<Vector>(actor, "Location")? - center).size() <= radius)
    })
}
