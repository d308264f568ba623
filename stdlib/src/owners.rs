//! Who owns an actor.

use crate::Result;
use crate::variables::{read, write};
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
    let mut children: Vec<Object> = read(context, owner, "Children")?;
    children.retain(|&child| context.same(child, actor) != Ok(true));
    write(context, owner, "Children", children)?;
    context.notify(owner, "LostChild", (actor,))
}

/// UE1 tells the old owner before the change, and has its events even if the owner stays the same.
pub fn set_owner(context: &mut Context, actor: Object, owner: Object) -> Result<()> {
    let old = read(context, actor, "Owner")?;
    if context.same(old, owner)? && !context.follows_ue1() {
        return Ok(());
    } else if is_owned_by(context, owner, actor)? {
        return context.warn("SetOwner would make an actor its own owner");
    }
    if context.follows_ue1() {
        leave_owner(context, actor, old)?;
        write(context, actor, "Owner", owner)?;
        context.note_owner(actor)?;
    } else {
        write(context, actor, "Owner", owner)?;
        leave_owner(context, actor, old)?;
    }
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
