//! Who owns an actor.

use crate::Result;
use crate::variables::Actors;
use usc_runtime::{Context, Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Actor.SetOwner", |context: &mut Context, owner: Object| {
            let this = context.this();
            set_owner(context, this, owner)
        })
        .function("Actor.IsOwnedBy", |context: &mut Context, owner: Object| {
            let this = context.this();
            is_owned_by(context, this, owner)
        });
}

pub(crate) fn leave_owner(context: &mut Context, actor: Object, owner: Object) -> Result<()> {
    if owner.is_none() {
        return Ok(());
    }
    context.leave_children(owner, actor)?;
    context.notify(owner, "LostChild", (actor,))
}

/// `SetOwner`, with its events.
pub fn set_owner(context: &mut Context, actor: Object, owner: Object) -> Result<()> {
    let old = Actors::of(context).owner.get(context, actor)?;
    if (context.follows_ue1() || !context.same(old, owner)?) && is_owned_by(context, owner, actor)? {
        return context.warn("SetOwner would make an actor its own owner");
    }
    change_owner(context, actor, old, owner)
}

/// UE1 tells the old owner before the change, and has its events even if the owner stays the same.
pub(crate) fn change_owner(context: &mut Context, actor: Object, old: Object, owner: Object) -> Result<()> {
    let actors = Actors::of(context);
    if context.follows_ue1() {
        leave_owner(context, actor, old)?;
        actors.owner.set(context, actor, owner)?;
        context.note_owner(actor)?;
    } else if context.same(old, owner)? {
        return Ok(());
    } else {
        actors.owner.set(context, actor, owner)?;
        leave_owner(context, actor, old)?;
    }
    if !owner.is_none() {
        context.join_children(owner, actor)?;
        context.notify(owner, "GainedChild", (actor,))?;
    }
    Ok(())
}

/// A script can write `Owner` by name and make a ring, so the search gives up at a depth that no real chain has.
pub(crate) fn is_owned_by(context: &mut Context, mut actor: Object, owner: Object) -> Result<bool> {
    let actors = Actors::of(context);
    for _ in 0..u16::MAX {
        if actor.is_none() || context.same(actor, owner)? {
            return Ok(!actor.is_none());
        }
        actor = actors.owner.get(context, actor)?;
    }
    Ok(false)
}
