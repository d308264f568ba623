//! The end of an actor.

use crate::Result;
use crate::owners::{leave_owner, set_owner};
use crate::states::current_state;
use crate::variables::Actors;
use usc_runtime::{Context, Name, Object};

/// In UE1, a `Destroy` inside one of its own events starts them all again, until the engine crashes. This ends that.
const MAX_NESTED_CALLS: u32 = 16;

/// The moments of `Destroy` at which an engine has something to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Between `EndState` and `Destroyed`.
    BeforeDestroyed,
    /// After that event, and before the actor leaves its owner.
    AfterDestroyed,
}

type Hook<'a> = &'a dyn Fn(&mut Context, Ending) -> Result<()>;

pub(crate) fn destroy(context: &mut Context) -> Result<bool> {
    destroy_with(context, &|_, _| Ok(()))
}

/// `Destroy`, on the object that the native was called on. It calls `hook` at each [`Ending`].
pub fn destroy_with(context: &mut Context, hook: &dyn Fn(&mut Context, Ending) -> Result<()>) -> Result<bool> {
    let (actors, this) = (Actors::of(context), context.this());
    if context.follows_ue1() && is_permanent(context, this)? {
        return Ok(false);
    }
    // A client's copy goes when the server says so, unless the server has let go of it.
    if !context.has_authority(this)? && !context.is_removed(this)? && !actors.is_net_temporary.get(context, this)? {
        return Ok(false);
    }
    let Some(call) = context.count_destroy_call(this)? else { return context.is_removed(this) };
    let outcome = if context.follows_ue1() {
        if call > MAX_NESTED_CALLS {
            remove(context, this)?;
        }
        last_events(context, this, hook)
    } else if call > 1 {
        return Ok(true);
    } else if context.has_own_core() && actors.is_pending_delete.try_get(context, this)?.is_some() {
        actors.is_pending_delete.set(context, this, true)?;
        last_events(context, this, hook)
    } else {
        // The engine needs the actor to be in the world still.
        let parted = hook(context, Ending::BeforeDestroyed).and_then(|()| hook(context, Ending::AfterDestroyed));
        remove(context, this)?;
        parted.and(last_events(context, this, &|_, _| Ok(())))
    };
    // It goes even if one of its events has failed.
    remove(context, this)?;
    outcome.map(|()| true)
}

/// Whether an actor, or a class's defaults, say that it is a fixed part of a map.
pub(crate) fn is_permanent(context: &mut Context, actor: Object) -> Result<bool> {
    let actors = Actors::of(context);
    Ok(actors.is_static.get(context, actor)? || actors.is_undeletable.get(context, actor)?)
}

fn remove(context: &mut Context, actor: Object) -> Result<()> {
    if context.remove_actor(actor)? { Actors::of(context).is_deleted.set(context, actor, true) } else { Ok(()) }
}

fn last_events(context: &mut Context, actor: Object, hook: Hook) -> Result<()> {
    let actors = Actors::of(context);
    let was_removed = context.is_removed(actor)?;
    if context.follows_ue1() || current_state(context)? != Name::NONE {
        context.notify(actor, "EndState", (Name::NONE,))?;
    }
    hook(context, Ending::BeforeDestroyed)?;
    context.notify(actor, "Destroyed", ())?;
    hook(context, Ending::AfterDestroyed)?;
    // Only UE1 lets go of what the actor owns.
    let children = if context.follows_ue1() { context.children(actor)? } else { Vec::new() };
    for child in children {
        let owner = actors.owner.get(context, child)?;
        if context.same(owner, actor)? {
            set_owner(context, child, Object::NONE)?;
        }
    }
    // A call inside one of those events has done the rest.
    if context.is_removed(actor)? && !was_removed {
        return Ok(());
    }
    let owner = actors.owner.get(context, actor)?;
    leave_owner(context, actor, owner)
}
