//! The end of an actor.

use crate::Result;
use crate::owners::{leave_owner, set_owner};
use crate::states::current_state;
use crate::variables::{read, write};
use usc_runtime::{Context, Name, Object};

/// In UE1, a `Destroy` inside one of its own events starts them all again, until the engine crashes. This ends that.
const MAX_NESTED_CALLS: u32 = 16;

/// The moments of `Destroy` at which an engine has something to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// `Destroy`, on the object that the native was called on.
pub fn destroy_with(context: &mut Context, hook: Hook) -> Result<bool> {
    let this = context.this();
    if context.follows_ue1() && is_permanent(context, this)? {
        return Ok(false);
    }
    // A client's copy goes when the server says so, unless the server has let go of it.
    if !context.has_authority(this)? && !context.is_removed(this)? && !read::<bool>(context, this, "bNetTemporary")? {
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
    } else if context.has_variable::<bool>(this, "bPendingDelete")? && context.has_own_core() {
        context.set(this, "bPendingDelete", true)?;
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
    Ok(read(context, actor, "bStatic")? || read(context, actor, "bNoDelete")?)
}

fn remove(context: &mut Context, actor: Object) -> Result<()> {
    if context.remove_actor(actor)? { write(context, actor, "bDeleteMe", true) } else { Ok(()) }
}

fn last_events(context: &mut Context, actor: Object, hook: Hook) -> Result<()> {
    let was_removed = context.is_removed(actor)?;
    if context.follows_ue1() || current_state(context)? != Name::NONE {
        context.notify(actor, "EndState", (Name::NONE,))?;
    }
    hook(context, Ending::BeforeDestroyed)?;
    context.notify(actor, "Destroyed", ())?;
    hook(context, Ending::AfterDestroyed)?;
    let children = context.children(actor)?;
    if !children.is_empty() {
        // Or each would have to be looked for in that list.
        write(context, actor, "Children", Vec::<Object>::new())?;
    }
    for child in children {
        let owner = read(context, child, "Owner")?;
        if context.same(owner, actor)? {
            set_owner(context, child, Object::NONE)?;
        }
    }
    // A call inside one of those events has done the rest.
    if context.is_removed(actor)? && !was_removed {
        return Ok(());
    }
    let owner = read(context, actor, "Owner")?;
    leave_owner(context, actor, owner)
}
