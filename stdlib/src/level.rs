//! The least level that an engine's actors need: a `WorldInfo` or `LevelInfo` with the time, and a game that finds
//! every actor relevant. None of these is spawned, so no iterator lists them and none of their events runs.

use crate::Result;
use crate::variables::{Actors, Var, actor_classes};
use std::time::Duration;
use usc_runtime::{Class, Context, Object, Registry, ScriptValue};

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
    registry.function("WorldInfo.GetWorldInfo", default_level).before_tick(start_tick);
}

/// The program's class of levels, with the variables that each tick or each spawning uses.
struct Levels {
    class: Class,
    /// Whether it is that of UE1 and UE2.
    is_older: bool,
    of_actor: Var<Object>,
    time: Var<f32>,
    real_time: Var<f32>,
    tick_length: Var<f32>,
    dilation: Var<f32>,
}

impl Levels {
    #[inline]
    fn of<'a>(context: &Context<'a>) -> &'a Levels {
        context.per_program(|context| {
            let mut found = LEVELS.iter().map(|&(class, variable)| (context.find_class(class), variable));
            let (class, variable) = found.find(|it| !it.0.is_none()).unwrap_or_default();
            let mut holders = actor_classes(context);
            if !holders.iter().any(|&actor| context.is_child_of(class, actor)) {
                holders.push(class);
            }
            let number = |name| Var::find(context, &[class], name);
            Levels {
                class,
                is_older: variable == "Level",
                of_actor: Var::find(context, &holders, variable),
                time: number("TimeSeconds"),
                real_time: number("RealTimeSeconds"),
                tick_length: number("DeltaSeconds"),
                dilation: number("TimeDilation"),
            }
        })
    }
}

fn start_tick(context: &mut Context, real_seconds: f32) -> Result<()> {
    let (levels, level) = (Levels::of(context), default_level(context)?);
    let mut seconds = real_seconds;
    let dilation = levels.dilation.try_get(context, level)?;
    if let Some(length) = dilation.and_then(|dilation| dilated(context, real_seconds, dilation)) {
        context.set_tick_length(length);
        seconds = length.as_secs_f32();
    }
    levels.time.set(context, level, context.time() as f32)?;
    levels.real_time.set(context, level, context.real_time() as f32)?;
    levels.tick_length.set(context, level, seconds)
}

/// The length of a tick by the level's `TimeDilation`, unless that leaves it as it is.
fn dilated(context: &Context, seconds: f32, dilation: f32) -> Option<Duration> {
    let mut length = seconds * dilation;
    if context.follows_ue1() {
        length = length.clamp(UE1_SHORTEST_TICK, UE1_LONGEST_TICK.max(seconds));
    }
    (dilation != 1.0 && length > 0.0).then(|| Duration::try_from_secs_f32(length).ok())?
}

pub(crate) fn join_level(context: &mut Context, actor: Object) -> Result<()> {
    let level = default_level(context)?;
    Levels::of(context).of_actor.set(context, actor, level)
}

/// The level that new actors join. Its class's defaults hold it, so that it is part of the VM's state like any object.
pub fn default_level(context: &mut Context) -> Result<Object> {
    let levels = Levels::of(context);
    let defaults = context.defaults(levels.class)?;
    let mut level = levels.of_actor.get(context, defaults)?;
    if level.is_none() && !levels.class.is_none() {
        level = make(context, levels.class)?;
        levels.of_actor.set(context, defaults, level)?;
        let game = make(context, context.find_class("Engine.GameInfo"))?;
        set_named(context, level, "Game", game)?;
        // The older engines ask the first mutator about every actor, with no check that there is one.
        let mutator = if levels.is_older { make(context, context.find_class("Engine.Mutator"))? } else { Object::NONE };
        set_named(context, game, "BaseMutator", mutator)?;
        [level, game, mutator].into_iter().try_for_each(|actor| levels.of_actor.set(context, actor, level))?;
        set_named(context, level, "bBegunPlay", true)?;
        if context.follows_ue1() {
            Actors::of(context).tag.set(context, level, context.class_name(levels.class))?;
        }
    }
    Ok(level)
}

fn set_named<T: ScriptValue + Clone>(context: &mut Context, object: Object, name: &str, value: T) -> Result<()> {
    Var::find(context, &[context.class_of(object)?], name).set(context, object, value)
}

fn make(context: &mut Context, class: Class) -> Result<Object> {
    if context.is_abstract(class) { Ok(Object::NONE) } else { context.new_object(class, Object::NONE, Object::NONE) }
}
