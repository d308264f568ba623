//! One player's way through a story.

use super::history::{self, Entry};
use super::memory::Memory;
use super::prompt::Prompt;
use super::screen::Screen;
use super::script::{self, enter};
use super::staging::Staging;
use super::undo::Steps;
use super::variables::Keeper;
use crate::Result;
use std::fmt;
use std::time::Duration;
use usc_runtime::{Context, Fit, LoadError, Object, Program, Restored, ScriptError, Vm};

/// The prompt, the history, the memory and the undo steps of the stories in one VM, which every call must be given.
///
/// Let it [`tick`](Self::tick) that VM in place of [`Vm::tick`]. A story goes on, and is worded anew, only in a tick.
#[derive(Debug, Default)]
pub struct Player {
    pub(super) screen: Screen,
    history: Vec<Entry>,
    steps: Steps,
    memory: Memory,
    keeper: Keeper,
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
        enter(vm, |context, story| {
            self.keeper.sync(context, &mut self.memory, true)?;
            script::start(context, story, class)
        })
    }

    /// Ticks the VM, and finds what waits for the player then.
    pub fn tick(&mut self, vm: &mut Vm, elapsed: Duration) -> Result<()> {
        // Waiting code would not wake in a tick of no length, as when the game is paused.
        let ticked = vm.tick(elapsed.max(Duration::from_nanos(1)));
        // The error may be another actor's, and the story has then had its turn.
        let polled = enter(vm, |context, story| {
            self.keeper.sync(context, &mut self.memory, false)?;
            Screen::read(context, story, "Poll")
        });
        ticked.and(polled.map(|screen| self.screen = screen))
    }

    /// The line or menu to draw. There is none while the story waits on something else, such as `Sleep`.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.screen.prompt.as_ref()
    }

    /// The last cell that has been played in each column that is for the game, such as the `Background` so far.
    pub fn stage(&self) -> &Staging {
        &self.screen.stage
    }

    /// Whether nothing waits for the player, and no story has code left to run.
    pub fn has_ended(&self, vm: &mut Vm) -> Result<bool> {
        Ok(self.prompt().is_none() && !enter(vm, script::is_running)?)
    }

    /// Goes on from the line, or leaves an input as it is. It fails if neither is waiting.
    pub fn advance(&mut self, vm: &mut Vm) -> Result<()> {
        match self.prompt() {
            Some(Prompt::Line(line)) => self.answer(vm, 0, None, Entry::Line(line.clone())),
            Some(Prompt::Input(_)) => self.type_text(vm, ""),
            _ => Err(ScriptError::new("no line is waiting")),
        }
    }

    /// Picks a choice of the menu, counted from 0. It fails if there is no such choice, or if that is disabled.
    pub fn choose(&mut self, vm: &mut Vm, index: usize) -> Result<()> {
        match self.prompt() {
            Some(Prompt::Menu(choices)) if let Some(choice) = choices.get(index) => match choice.is_disabled {
                true => Err(ScriptError::new(format!("the choice {index} is disabled"))),
                false => self.answer(vm, index, None, Entry::Choice(choice.clone())),
            },
            _ => Err(ScriptError::new(format!("no menu with a choice {index} is waiting"))),
        }
    }

    /// Answers the input. It fails if none is waiting, or if that needs a number and this is none.
    pub fn type_text(&mut self, vm: &mut Vm, typed: &str) -> Result<()> {
        let Some(Prompt::Input(input)) = self.prompt() else { return Err(ScriptError::new("no input is waiting")) };
        let value = input.value_for(typed).ok_or_else(|| ScriptError::new(format!("`{typed}` is no such number")))?;
        self.answer(vm, 0, Some(&value), Entry::Line(input.line.clone()))?;
        self.history.push(Entry::Typed(value));
        Ok(())
    }

    fn answer(&mut self, vm: &mut Vm, index: usize, typed: Option<&str>, entry: Entry) -> Result<()> {
        let sights = self.screen.rows[index].0;
        self.step(vm, |context, story| {
            let is_taken = match typed {
                Some(text) => context.call(story, "ReplyWith", (text.to_owned(),))?,
                None => context.call(story, "Reply", (index as i32,))?,
            };
            if is_taken { Ok(()) } else { Err(ScriptError::new("the story is no longer waiting there")) }
        })?;
        self.history.push(entry);
        self.memory.seen.extend(sights);
        Ok(())
    }

    /// Does something that ends the prompt, and can be undone.
    pub(super) fn step(&mut self, vm: &mut Vm, act: impl FnOnce(&mut Context, Object) -> Result<()>) -> Result<()> {
        let snapshot = (self.steps.limit > 0).then(|| vm.save().ok()).flatten();
        enter(vm, act)?;
        match snapshot {
            Some(snapshot) => self.steps.push(snapshot, self.history.len()),
            // A world that cannot be saved can still be played, but not stepped back through.
            None => self.steps.clear(),
        }
        self.screen.prompt = None;
        self.screen.rows.clear();
        Ok(())
    }

    /// Whether the waiting line has been read before, in any playthrough. For a menu, whether this choice has been picked.
    pub fn has_seen(&self, index: usize) -> bool {
        self.screen.rows.get(index).is_some_and(|(sights, _)| self.memory.has_seen(sights))
    }

    /// What is to be remembered when the game starts again. Neither a load nor an undo takes anything from it.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Takes the memory of earlier playthroughs in place of its own. Call it before the story starts.
    pub fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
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
        let language = self.prepare(vm)?;
        let Some((snapshot, entries)) = self.steps.last() else { return Ok(None) };
        let restored = vm.load(snapshot)?;
        self.history.truncate(*entries);
        self.steps.pop();
        self.resume(vm, restored, language).map(Some)
    }

    /// A snapshot of the VM, with the history in its note.
    pub fn save(&self, vm: &Vm) -> Result<Vec<u8>> {
        vm.save_with(&history::to_note(&self.history))
    }

    /// Loads a save, which may be from another build. The language stays as it is now, and earlier steps cannot be undone.
    pub fn load(&mut self, vm: &mut Vm, save: &[u8]) -> Restoring<Restored> {
        let language = self.prepare(vm)?;
        let restored = vm.load(save)?;
        self.history = history::from_note(restored.note()).unwrap_or_default();
        self.steps.clear();
        self.resume(vm, restored, language)
    }

    /// Goes on in another build, as [`Vm::reload`] does. The history and the undo steps stay.
    pub fn reload(&mut self, vm: &mut Vm, program: &Program) -> Restoring<Restored> {
        let language = self.prepare(vm)?;
        let restored = vm.reload(program)?;
        self.keeper = Keeper::default();
        self.resume(vm, restored, language)
    }

    /// Takes from the VM what must outlast its state: the `persistent` variables, and the language, which it gives.
    fn prepare(&mut self, vm: &mut Vm) -> Result<String> {
        enter(vm, |context, story| {
            self.keeper.sync(context, &mut self.memory, false)?;
            context.get(story, "Language")
        })
    }

    fn resume(&mut self, vm: &mut Vm, restored: Restored, language: String) -> Restoring<Restored> {
        enter(vm, |context, story| match self.keeper.sync(context, &mut self.memory, true)? {
            true => context.call(story, "Revise", (true,)),
            false => Ok(()),
        })?;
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
        self.screen = Screen::default();
        self.screen = enter(vm, |context, story| {
            if is_patched || context.get::<String>(story, "Language")? != language {
                context.set(story, "Language", language)?;
                context.call::<(), _>(story, "Revise", (!is_patched,))?;
            }
            Screen::read(context, story, "Unanswered")
        })?;
        Ok(())
    }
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
