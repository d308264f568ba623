//! One player's way through a story.

use super::history::{self, Entry};
use super::prompt::Prompt;
use super::script::{self, enter};
use super::undo::Steps;
use crate::Result;
use std::fmt;
use std::time::Duration;
use usc_runtime::{Fit, LoadError, Program, Restored, ScriptError, Vm};

/// The prompt, the history and the undo steps of the stories in one VM, which every call must be given.
///
/// Let it [`tick`](Self::tick) that VM in place of [`Vm::tick`]. A story goes on, and is worded anew, only in a tick.
#[derive(Debug, Default)]
pub struct Player {
    prompt: Option<Prompt>,
    history: Vec<Entry>,
    steps: Steps,
}

/// Why a load, an undo or a reload failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum RestoreError {
    /// The save is damaged, or does not fit the program. Nothing has changed.
    Refused(LoadError),
    /// The program has no story, or a script failed.
    Script(ScriptError),
}

type Restoring<T> = std::result::Result<T, RestoreError>;

impl Player {
    /// Sets how many steps can be undone, which is otherwise 1,000. Each costs a snapshot of the VM, so 0 is faster.
    pub fn with_undo_steps(mut self, steps: usize) -> Player {
        self.steps.limit = steps;
        self
    }

    /// Spawns an actor of this class, and sends it to its first sheet unless its own state code has begun.
    pub fn start(&mut self, vm: &mut Vm, class: &str) -> Result<()> {
        enter(vm, |context, story| script::start(context, story, class))
    }

    /// Ticks the VM, and finds what waits for the player then.
    pub fn tick(&mut self, vm: &mut Vm, elapsed: Duration) -> Result<()> {
        // Waiting code would not wake in a tick of no length, as when the game is paused.
        let ticked = vm.tick(elapsed.max(Duration::from_nanos(1)));
        // The error may be another actor's, and the story has then had its turn.
        let polled = enter(vm, |context, story| script::prompt(context, story, "Poll"));
        ticked.and(polled.map(|prompt| self.prompt = prompt))
    }

    /// The line or menu to draw. There is none while the story waits on something else, such as `Sleep`.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    /// Whether nothing waits for the player, and no story has code left to run.
    pub fn has_ended(&self, vm: &mut Vm) -> Result<bool> {
        Ok(self.prompt.is_none() && !enter(vm, script::is_running)?)
    }

    /// Goes on from the line. It fails if none is waiting.
    pub fn advance(&mut self, vm: &mut Vm) -> Result<()> {
        match &self.prompt {
            Some(Prompt::Line(line)) => self.answer(vm, 0, Entry::Line(line.clone())),
            _ => Err(ScriptError::new("no line is waiting")),
        }
    }

    /// Picks a choice of the menu, counted from 0. It fails if there is no such choice.
    pub fn choose(&mut self, vm: &mut Vm, index: usize) -> Result<()> {
        match &self.prompt {
            Some(Prompt::Menu(choices)) if index < choices.len() => {
                self.answer(vm, index as i32, Entry::Choice(choices[index].clone()))
            }
            _ => Err(ScriptError::new(format!("no menu with a choice {index} is waiting"))),
        }
    }

    fn answer(&mut self, vm: &mut Vm, index: i32, entry: Entry) -> Result<()> {
        let snapshot = (self.steps.limit > 0).then(|| vm.save().ok()).flatten();
        if !enter(vm, |context, story| context.call::<bool, _>(story, "Reply", (index,)))? {
            return Err(ScriptError::new("the story is no longer waiting there"));
        }
        match snapshot {
            Some(snapshot) => self.steps.push(snapshot),
            // A world that cannot be saved can still be played, but not stepped back through.
            None => self.steps.clear(),
        }
        self.history.push(entry);
        self.prompt = None;
        Ok(())
    }

    /// The lines that were read and the choices that were picked, up to the waiting one.
    pub fn history(&self) -> &[Entry] {
        &self.history
    }

    /// Whether there is a step to [`undo`](Self::undo).
    pub fn can_undo(&self) -> bool {
        self.steps.last().is_some()
    }

    /// Takes the whole VM back to the last line or menu, as [`Vm::load`] would. It gives `None` if there is none.
    pub fn undo(&mut self, vm: &mut Vm) -> Restoring<Option<Restored>> {
        let (Some(snapshot), language) = (self.steps.last(), language_of(vm)?) else { return Ok(None) };
        let restored = vm.load(snapshot)?;
        self.steps.pop();
        self.history.pop();
        self.resume(vm, restored, language).map(Some)
    }

    /// A snapshot of the VM, with the history in its note.
    pub fn save(&self, vm: &Vm) -> Result<Vec<u8>> {
        vm.save_with(&history::to_note(&self.history))
    }

    /// Loads a save, which may be from another build. The language stays as it is now, and earlier steps cannot be undone.
    pub fn load(&mut self, vm: &mut Vm, save: &[u8]) -> Restoring<Restored> {
        let language = language_of(vm)?;
        let restored = vm.load(save)?;
        self.history = history::from_note(restored.note()).unwrap_or_default();
        self.steps.clear();
        self.resume(vm, restored, language)
    }

    /// Goes on in another build, as [`Vm::reload`] does. The history and the undo steps stay.
    pub fn reload(&mut self, vm: &mut Vm, program: &Program) -> Restoring<Restored> {
        let language = language_of(vm)?;
        let restored = vm.reload(program)?;
        self.resume(vm, restored, language)
    }

    fn resume(&mut self, vm: &mut Vm, restored: Restored, language: String) -> Restoring<Restored> {
        self.reword(vm, language, restored.fit() != Fit::Exact)?;
        Ok(restored)
    }

    /// The codes of the translations, in lower case.
    pub fn languages(&self, vm: &mut Vm) -> Result<Vec<String>> {
        vm.enter(script::languages)
    }

    /// Sets the language, and gives whether there is a translation into it. If not, the story is in the original.
    ///
    /// A code such as `fr-CA` falls back to `fr`. What is waiting comes back in the next tick, in the new words.
    pub fn set_language(&mut self, vm: &mut Vm, code: &str) -> Result<bool> {
        let code = code.trim().to_lowercase().replace('_', "-");
        let languages = self.languages(vm)?;
        let mut wider = std::iter::successors(Some(code.as_str()), |code| Some(code.rsplit_once('-')?.0));
        let found = wider.find(|code| languages.iter().any(|known| known == code));
        self.reword(vm, found.unwrap_or_default().to_owned(), false)?;
        Ok(found.is_some())
    }

    /// Unless something has changed, the words stay as they were shown, even if a `{...}` in them is random.
    fn reword(&mut self, vm: &mut Vm, language: String, is_patched: bool) -> Result<()> {
        self.prompt = None;
        self.prompt = enter(vm, |context, story| {
            if is_patched || context.get::<String>(story, "Language")? != language {
                context.set(story, "Language", language)?;
                context.call::<(), _>(story, "Revise", (!is_patched,))?;
            }
            script::prompt(context, story, "Unanswered")
        })?;
        Ok(())
    }
}

fn language_of(vm: &mut Vm) -> Result<String> {
    enter(vm, |context, story| context.get(story, "Language"))
}

impl From<LoadError> for RestoreError {
    fn from(cause: LoadError) -> RestoreError {
        RestoreError::Refused(cause)
    }
}

impl From<ScriptError> for RestoreError {
    fn from(cause: ScriptError) -> RestoreError {
        RestoreError::Script(cause)
    }
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RestoreError::Refused(cause) => cause.fmt(f),
            RestoreError::Script(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for RestoreError {}
