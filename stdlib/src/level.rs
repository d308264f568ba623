//! The least level that an engine's actors need: a `WorldInfo` or `LevelInfo` with the time, and a game that finds
//! every actor relevant. None of these is spawned, so no iterator lists them and none of their events runs.

use crate::Result;
use crate::variables::{read, write};
use std::time::Duration;
use usc_runtime::{Class, Context, Object, Registry};

/// Each generation's class, and the variable of `Actor` that refers to it.
const LEVELS: [(&str, &str); 2] = [("Engine.LevelInfo", "Level"), ("Engine.WorldInfo", "WorldInfo")];

/// The seconds beyond which Unreal Tournament does not stretch or shrink a tick.
const UE1_SHORTEST_TICK: f32 = 0.00005;
const UE1_LONGEST_TICK: f32 = 0.4;

/// What an engine asks about the build that it is, none of which this is.
const NEVER_TRUE: [&str; 7] = [
    "WorldInfo.IsDemoBuild",
    "WorldInfo.IsConsoleBuild",
    "WorldInfo.IsPlayInEditor",
    "LevelInfo.IsDemoBuild",
    "LevelInfo.IsEntry",
    "Object.IsOnConsole",
    "Object.IsSoaking",
];

pub(crate) fn register(registry: &mut Registry) {
    for path in NEVER_TRUE {
        registry.function(path, || false).function(path, |_console: u8| false);
    }
    registry.function("WorldInfo.GetWorldInfo", |context: &mut Context| Ok(level(context)?.0)).before_tick(start_tick);
}

fn start_tick(context: &mut Context, real_seconds: f32) -> Result<()> {
    let level = level(context)?.0;
    let mut seconds = real_seconds;
    if let Some(length) = dilated(context, level, real_seconds)? {
        context.set_tick_length(length);
        seconds = length.as_secs_f32();
    }
    write(context, level, "TimeSeconds", context.time() as f32)?;
    write(context, level, "RealTimeSeconds", context.real_time() as f32)?;
    write(context, level, "DeltaSeconds", seconds)
}

/// The length of a tick by the level's `TimeDilation`, unless that leaves it as it is.
fn dilated(context: &mut Context, level: Object, seconds: f32) -> Result<Option<Duration>> {
    if level.is_none() || !context.has_variable::<f32>(level, "TimeDilation")? {
        return Ok(None);
    }
    let dilation: f32 = context.get(level, "TimeDilation")?;
    let mut length = seconds * dilation;
    if context.follows_ue1() {
        length = length.clamp(UE1_SHORTEST_TICK, UE1_LONGEST_TICK.max(seconds));
    }
    Ok(Duration::try_from_secs_f32(length).ok().filter(|_| dilation != 1.0 && length > 0.0))
}

pub(crate) fn join_level(context: &mut Context, actor: Object) -> Result<()> {
    let (level, variable) = level(context)?;
    write(context, actor, variable, level)
}

/// The level that new actors join.
pub fn default_level(context: &mut Context) -> Result<Object> {
    Ok(level(context)?.0)
}

/// The one level object. Its class's defaults hold it, so that it is part of the VM's state like any object.
fn level(context: &mut Context) -> Result<(Object, &'static str)> {
    let found =
        LEVELS.iter().map(|&(class, variable)| (context.find_class(class), variable)).find(|it| !it.0.is_none());
    let (class, variable) = found.unwrap_or_default();
    let defaults = context.defaults(class)?;
    let mut level = read::<Object>(context, defaults, variable)?;
    if level.is_none() && !class.is_none() {
        level = make(context, class)?;
        write(context, defaults, variable, level)?;
        let game = make(context, context.find_class("Engine.GameInfo"))?;
        write(context, level, "Game", game)?;
        // The older engines ask the first mutator about every actor, with no check that there is one.
        let mutator =
            if variable == "Level" { make(context, context.find_class("Engine.Mutator"))? } else { Object::NONE };
        write(context, game, "BaseMutator", mutator)?;
        [level, game, mutator].into_iter().try_for_each(|actor| write(context, actor, variable, level))?;
        write(context, level, "bBegunPlay", true)?;
        if context.follows_ue1() {
            write(context, level, "Tag", context.class_name(class))?;
        }
    }
    Ok((level, variable))
}

fn make(context: &mut Context, class: Class) -> Result<Object> {
    if context.is_abstract(class) { Ok(Object::NONE) } else { context.new_object(class, Object::NONE, Object::NONE) }
}
