//! The natives of the script class `Story`.

use super::staging::restage;
use crate::Result;
use usc_runtime::{Context, Name, Object, Registry, ScriptError, StateChange};

/// Far more than a story needs. It stops one that calls again and again, and never returns.
const MAX_CALLS: usize = 200;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Story.NextTick", |context: &mut Context| context.sleep(0.0))
        .function("Story.CallerPlace", caller_place)
        .function("Story.Restage", |stage: &str, cells: &str| restage(stage, cells))
        .function("Story.OpenCalls", open_calls)
        .function("Story.Enter", |context: &mut Context, teller: Object, sheet: Name, label: Name| {
            context.push_state_again(teller, sheet, label)
        })
        .function("Story.Jump", jump)
        .function("Story.Leave", leave)
        .function("Story.Finish", finish);
}

/// The file and the row from which the library was called.
fn caller_place(context: &mut Context) -> String {
    let mut sources = context.stack().into_iter().filter_map(|frame| frame.source);
    let found = sources.find(|(file, _)| !file.starts_with("Storytelling/"));
    found.map_or_else(String::new, |(file, row)| format!("{file}:{row}"))
}

pub(super) fn depth(context: &Context, teller: Object) -> Result<usize> {
    Ok(context.state_stack(teller)?.count().saturating_sub(1))
}

fn open_calls(context: &mut Context, teller: Object) -> Result<i32> {
    match depth(context, teller)? {
        MAX_CALLS.. => Err(ScriptError::new(format!("{MAX_CALLS} calls have not returned; is a `Return` missing?"))),
        calls => Ok(calls as i32),
    }
}

fn jump(context: &mut Context, teller: Object, sheet: Name, label: Name) -> Result<()> {
    let mut how = StateChange::default();
    how.keep_stack = true;
    context.goto_state(teller, sheet, label, how)
}

fn leave(context: &mut Context, teller: Object) -> Result<()> {
    if depth(context, teller)? > 0 { context.pop_state(teller) } else { Ok(()) }
}

fn finish(context: &mut Context, teller: Object) -> Result<()> {
    if depth(context, teller)? == 0 {
        return Ok(());
    }
    context.goto_state(teller, Name::NONE, Name::NONE, StateChange::default())
}
