//! The calls into the script class `Story`, and into the classes that have sheets.

use crate::Result;
use crate::actors::spawn;
use usc_runtime::{Context, Name, Object, ScriptError, StateChange, Vm};

/// Every class with a story sheet has a static function of this name, which gives the state of its first sheet.
pub const FIRST_SHEET: &str = "FirstStorySheet";
const LANGUAGES: &str = "StoryLanguages";

/// Gives `visit` the defaults of `Story`, which hold all that is shared.
pub(super) fn enter<T>(vm: &mut Vm, visit: impl FnOnce(&mut Context, Object) -> Result<T>) -> Result<T> {
    vm.enter(|context| match context.defaults(context.find_class("Storytelling.Story"))? {
        story if story.is_none() => Err(ScriptError::new("this program has no story")),
        story => visit(context, story),
    })
}

/// An actor whose own state code has begun is left to that.
pub(super) fn start(context: &mut Context, story: Object, name: &str) -> Result<()> {
    let class = context.find_class(name);
    if !context.is_child_of(class, context.find_class("Engine.Actor")) || context.is_abstract(class) {
        return Err(ScriptError::new(format!("a story runs as an actor, and `{name}` is none that can be spawned")));
    }
    let teller = spawn(context, class)?;
    if !teller.is_none() && !context.has_unfinished_code(teller)? && context.has_function(class, FIRST_SHEET) {
        let sheet = context.call(teller, FIRST_SHEET, ())?;
        context.goto_state(teller, sheet, Name::NONE, StateChange::default())?;
    }
    context.set(story, "Teller", teller)
}

/// Whether the actor that was started has code to run, or any other with a sheet, to which it may have handed over.
pub(super) fn is_running(context: &mut Context, story: Object) -> Result<bool> {
    let is_busy = |context: &Context, actor| Ok(!context.is_removed(actor)? && context.has_unfinished_code(actor)?);
    let teller: Object = context.get(story, "Teller")?;
    let mut is_running = !teller.is_none() && is_busy(context, teller)?;
    let mut cursor = 0;
    while !is_running && let Some(actor) = Some(context.next_actor(&mut cursor)).filter(|actor| !actor.is_none()) {
        is_running = is_busy(context, actor)? && context.has_function(context.class_of(actor)?, FIRST_SHEET);
    }
    Ok(is_running)
}

pub(super) fn teller(context: &mut Context, story: Object) -> Result<Object> {
    let teller: Object = context.get(story, "Teller")?;
    if teller.is_none() { Err(ScriptError::new("no story has been started")) } else { Ok(teller) }
}

pub(super) fn actors(context: &mut Context) -> Vec<Object> {
    let mut cursor = 0;
    std::iter::from_fn(|| Some(context.next_actor(&mut cursor)).filter(|actor| !actor.is_none())).collect()
}

/// Those of every class that has sheets.
pub(super) fn languages(context: &mut Context) -> Result<Vec<String>> {
    let mut languages = Vec::new();
    for class in context.classes() {
        if context.has_function(class, LANGUAGES) {
            let defaults = context.defaults(class)?;
            let listed: String = context.call(defaults, LANGUAGES, ())?;
            languages.extend(listed.split_whitespace().map(str::to_owned));
        }
    }
    languages.sort();
    languages.dedup();
    Ok(languages)
}
