//! The natives of states.

use crate::Result;
use crate::objects::is_a;
use usc_runtime::{Context, Name, Registry, StateChange};

pub(crate) fn register(registry: &mut Registry) {
    let set_enabled = |enabled| {
        move |context: &mut Context, event: Name| {
            let this = context.this();
            context.set_event_enabled(this, event, enabled)
        }
    };
    registry
        .function("Object.GotoState", goto_state)
        .function("Object.PushState", |context: &mut Context, state: Name, label: Name| {
            let this = context.this();
            context.push_state(this, state, label)
        })
        .function("Object.PopState", pop_state)
        .function("Object.GetStateName", state_name)
        .function("Object.IsInState", is_in_state)
        .function("Object.IsChildState", |context: &mut Context, state: Name, ancestor: Name| {
            let this = context.this();
            context.is_child_state(this, state, ancestor)
        })
        .function("Object.DumpStateStack", |context: &mut Context| {
            let this = context.this();
            let names: Vec<_> = context.state_stack(this)?.map(|state| context.text(state)).collect();
            context.log(&format!("State stack: {}", names.join(", ")), Name::NONE)
        })
        .function("Object.Enable", set_enabled(true))
        .function("Object.Disable", set_enabled(false))
        .function("Actor.Sleep", |context: &mut Context, seconds: f32| context.sleep(seconds))
        .sleep("Actor.Sleep");
}

pub(crate) fn current_state(context: &mut Context) -> Result<Name> {
    let this = context.this();
    Ok(context.state_stack(this)?.next().unwrap_or_default())
}

/// UE1 counts an object in no state as being in its class, and so in that class's ancestors.
fn is_in_class(context: &mut Context) -> Result<bool> {
    let this = context.this();
    Ok(context.follows_ue1() && current_state(context)? == Name::NONE && context.has_states(this)?)
}

fn state_name(context: &mut Context) -> Result<Name> {
    let this = context.this();
    if is_in_class(context)? { Ok(context.class_name(context.class_of(this)?)) } else { current_state(context) }
}

fn goto_state(
    context: &mut Context,
    state: Option<Name>,
    label: Name,
    force: Option<bool>,
    keep: Option<bool>,
) -> Result<()> {
    let this = context.this();
    let state = state.map_or_else(|| current_state(context), Ok)?;
    let mut how = StateChange::default();
    (how.force_events, how.keep_stack) = (force == Some(true), keep == Some(true));
    context.goto_state(this, state, label, how)
}

/// The count is taken first, so that events that push again cannot keep this going.
fn pop_state(context: &mut Context, pops_all: bool) -> Result<()> {
    let this = context.this();
    let count = if pops_all { context.state_stack(this)?.count() - 1 } else { 1 };
    (0..count).try_for_each(|_| context.pop_state(this))
}

fn is_in_state(context: &mut Context, wanted: Name, searches_stack: Option<bool>) -> Result<bool> {
    if context.follows_ue1() && current_state(context)? == Name::NONE {
        return Ok(is_in_class(context)? && is_a(context, wanted)?);
    }
    let this = context.this();
    for state in context.state_stack(this)?.take(if searches_stack == Some(true) { usize::MAX } else { 1 }) {
        if state == wanted || context.is_child_state(this, state, wanted)? {
            return Ok(true);
        }
    }
    Ok(false)
}
