//! The loop of ticking, showing and asking.

use super::answers::{Answer, Answers, HELP, Heard};
use super::memory::MemoryFile;
use super::screen::Screen;
use super::script::Script;
use crate::load::Loader;
use crate::report::Reporter;
use crate::running::saves;
use crate::watch::Watcher;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;
use usc_compiler::Severity;
use usc_driver::{Failure, TICK, change_luck};
use usc_runtime::{Cause, Fit, ScriptError, Vm};
use usc_stdlib::story::{InputKind, Player, Prompt};

/// Far more than a tick of any game. Rows that go round without waiting are a writer's most common hang.
pub const MAX_STEPS_PER_TICK: u64 = 50_000_000;

pub struct Watch<'a> {
    pub watcher: Watcher,
    pub loader: &'a Loader<'a>,
    pub paths: &'a [PathBuf],
}

pub struct Game<'a> {
    pub(super) vm: Vm,
    pub(super) player: Player,
    pub(super) screen: Screen,
    pub(super) reporter: &'a Reporter,
    /// Unless `--fuel` limits the whole run.
    refuels: bool,
    /// What the screen has last, if it still waits.
    shown: Option<Prompt>,
    is_at_end: bool,
    is_skipping: bool,
    script: Script,
    memory: Option<MemoryFile>,
    /// The story's class, if that is known, and the VM before anything has started.
    beginning: Option<(String, Vec<u8>)>,
}

impl<'a> Game<'a> {
    pub fn new(vm: Vm, screen: Screen, reporter: &'a Reporter, refuels: bool, memory: Option<MemoryFile>) -> Game<'a> {
        let mut player = Player::default();
        player.set_memory(memory.as_ref().map(|file| file.memory().clone()).unwrap_or_default());
        let (shown, is_at_end, is_skipping, script, beginning) = Default::default();
        Game { vm, player, screen, reporter, refuels, shown, is_at_end, is_skipping, script, memory, beginning }
    }

    pub fn prepare_restart(&mut self, class: String) {
        self.beginning = self.vm.save().ok().map(|blank| (class, blank));
    }

    pub fn follow(&mut self, answers: &str) {
        self.script = Script::read(answers);
    }

    pub fn start(&mut self, class: &str) -> Result<(), Failure> {
        self.script(|player, vm| player.start(vm, class))
    }

    /// The memory is written however the game ends.
    pub fn run(&mut self, answers: &Answers, watch: Option<Watch<'_>>) -> Result<(), Failure> {
        let outcome = self.play(answers, watch);
        let written = self.memory.as_mut().map_or(Ok(()), |file| file.write(self.player.memory()));
        outcome.and(written)
    }

    /// While files are watched, neither the end nor an error stops the game: the writer can go back and try again.
    fn play(&mut self, answers: &Answers, mut watch: Option<Watch<'_>>) -> Result<(), Failure> {
        self.screen.remark("Enter goes on, a number picks a choice, and :help lists the commands.\n")?;
        loop {
            if let Some(Watch { watcher, loader, paths }) = &mut watch
                && watcher.changes_within(Duration::ZERO)
            {
                self.screen.print("")?;
                saves::reload(paths, loader, |program| self.player.reload(&mut self.vm, program));
            }
            match self.turn(answers, watch.is_some()) {
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(Failure::Reported) if watch.is_some() => std::thread::sleep(TICK),
                outcome => drop(outcome?),
            }
        }
    }

    fn turn(&mut self, answers: &Answers, stays_at_end: bool) -> Result<ControlFlow<()>, Failure> {
        if self.player.prompt().is_none() && !self.is_at_end {
            if let Some(draws) = self.script.take_luck() {
                self.script(|_, vm| change_luck(vm, draws.into()))?;
            }
            self.tick()?;
        }
        if self.player.prompt() != self.shown.as_ref() {
            self.shown = self.player.prompt().cloned();
            self.shown.iter().try_for_each(|prompt| self.screen.prompt(prompt))?;
        }
        let has_ended = self.script(|player, vm| player.has_ended(vm))?;
        if !std::mem::replace(&mut self.is_at_end, has_ended) && has_ended {
            self.screen.remark("\nThe end.")?;
        }
        if let Some(file) = &mut self.memory {
            file.keep_up(self.player.memory())?;
        }
        if (has_ended || self.shown.is_some()) && self.answer_by_itself(has_ended)? {
            return Ok(ControlFlow::Continue(()));
        } else if has_ended && !stays_at_end {
            return Ok(ControlFlow::Break(()));
        } else if !has_ended && self.shown.is_none() {
            if answers.is_live && !self.is_skipping && !self.script.has_more() {
                std::thread::sleep(TICK);
            }
            return Ok(ControlFlow::Continue(()));
        }
        self.screen.ask(self.shown.as_ref())?;
        match answers.next(TICK) {
            Heard::End => return self.screen.print("").map(ControlFlow::Break),
            Heard::NothingYet if answers.is_live => self.tick()?,
            Heard::NothingYet => {}
            Heard::Line(line) => {
                let line = line?;
                self.screen.heard()?;
                match self.read(&line) {
                    Ok(Answer::Quit) => return Ok(ControlFlow::Break(())),
                    Ok(answer) => self.obey(answer)?,
                    Err(mistake) => self.reporter.note(&mistake),
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn read<'l>(&self, line: &'l str) -> Result<Answer<'l>, String> {
        Answer::read(line, matches!(self.shown, Some(Prompt::Input(_))))
    }

    /// Skips a line, or gives the next of `--answers`, and says whether it did.
    fn answer_by_itself(&mut self, has_ended: bool) -> Result<bool, Failure> {
        self.is_skipping &= matches!(self.shown, Some(Prompt::Line(_))) && self.player.has_seen(0);
        let typed = if self.is_skipping { Some(String::new()) } else { self.script.next(self.shown.as_ref()) };
        let answer = typed.as_deref().and_then(|typed| self.read(typed).ok());
        let is_answered = answer.is_some();
        answer.map(|answer| self.obey(answer)).transpose()?;
        let is_refused = self.shown.is_some() || has_ended && !is_answered;
        if is_refused && (self.script.abandon() || typed.is_some()) {
            self.reporter.note("the rest of `--answers` does not fit the story");
        }
        Ok(is_answered)
    }

    fn tick(&mut self) -> Result<(), Failure> {
        self.script(|player, vm| player.tick(vm, TICK))
    }

    /// A save or a load that fails does not end the game.
    fn obey(&mut self, answer: Answer<'_>) -> Result<(), Failure> {
        let reporter = self.reporter;
        let report = |failure| reporter.failure(&failure);
        match (answer, &self.shown) {
            (Answer::GoOn, Some(Prompt::Line(_))) => {
                self.shown = None;
                self.script(|player, vm| player.advance(vm))?;
            }
            (Answer::Pick(number), Some(Prompt::Menu(choices))) if (1..=choices.len()).contains(&number) => {
                if choices[number - 1].is_disabled {
                    reporter.note("that choice is disabled");
                    return Ok(());
                }
                self.screen.remark(&format!("  > {}\n", choices[number - 1].text))?;
                self.shown = None;
                self.script(|player, vm| player.choose(vm, number - 1))?;
            }
            (Answer::Type(text), Some(Prompt::Input(input))) => match input.value_for(text) {
                Some(value) => {
                    self.screen.remark(&format!("  > {value}\n"))?;
                    self.shown = None;
                    self.script(|player, vm| player.type_text(vm, text))?;
                }
                None if input.kind == InputKind::Int => reporter.note("type a whole number"),
                None => reporter.note("type a number, such as 2.5"),
            },
            (Answer::Skip, Some(Prompt::Line(_))) => {
                self.is_skipping = true;
                self.obey(Answer::GoOn)?;
            }
            (Answer::Restart, _) => self.restart()?,
            (Answer::Variables(name), _) => self.show_variables(name)?,
            (Answer::Set(name, value), _) => self.set_variable(name, value),
            (Answer::Goto(label), _) => self.jump(label),
            (Answer::Where, _) => self.show_place()?,
            (Answer::Back, _) => self.undo()?,
            (Answer::Save(file), _) => match saves::write(file, self.player.save(&self.vm)) {
                Ok(()) => self.screen.remark(&format!("(saved to {})", file.display()))?,
                Err(failure) => report(failure),
            },
            (Answer::Load(file), _) => self.load(file).unwrap_or_else(report),
            (Answer::Language(code), _) => self.set_language(code)?,
            (Answer::History(all), _) => self.screen.history(self.player.history(), self.shown.as_ref(), all)?,
            (Answer::Help, _) => reporter.stream.print(HELP),
            (_, Some(Prompt::Menu(choices))) => reporter.note(&format!("pick a choice, from 1 to {}", choices.len())),
            (_, Some(_)) => reporter.note("there is no menu here; an empty line goes on"),
            (_, None) => reporter.note("the story has ended; `:back` goes back, and `:quit` stops"),
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Failure> {
        let Some((class, blank)) = self.beginning.clone() else {
            self.reporter.note("there are several stories, so restarting needs `--story CLASS`");
            return Ok(());
        };
        self.player.load(&mut self.vm, &blank).map_err(|cause| Failure::Input(format!("cannot restart: {cause}")))?;
        self.show_again();
        self.start(&class)
    }

    /// The story has moved, even if it had ended, or comes to the same line.
    pub(super) fn show_again(&mut self) {
        (self.shown, self.is_at_end) = (None, false);
    }

    fn undo(&mut self) -> Result<(), Failure> {
        match self.player.undo(&mut self.vm) {
            Ok(None) => self.reporter.note("there is no step to undo"),
            Ok(Some(restored)) => {
                self.shown = None;
                self.screen.remark("(back)")?;
                if restored.fit() == Fit::Restarted {
                    self.reporter.note("restarted, since that line is gone");
                }
            }
            Err(cause) => self.reporter.failure(&Failure::Input(format!("cannot undo: {cause}"))),
        }
        Ok(())
    }

    pub fn load(&mut self, file: &Path) -> Result<(), Failure> {
        saves::load(file, self.reporter, |bytes| self.player.load(&mut self.vm, bytes))?;
        self.shown = None;
        Ok(())
    }

    pub fn set_language(&mut self, code: &str) -> Result<(), Failure> {
        if !self.script(|player, vm| player.set_language(vm, code))? && !code.is_empty() {
            let known = self.script(|player, vm| player.languages(vm))?.join(", ");
            let others = if known.is_empty() { String::new() } else { format!("; it has {known}") };
            self.reporter.note(&format!("the story has no `{code}` translation, so this is the original{others}"));
        }
        Ok(())
    }

    fn script<T>(&mut self, work: impl FnOnce(&mut Player, &mut Vm) -> Result<T, ScriptError>) -> Result<T, Failure> {
        let refuelled = if self.refuels { self.vm.set_fuel(MAX_STEPS_PER_TICK) } else { Ok(()) };
        refuelled.and_then(|()| work(&mut self.player, &mut self.vm)).map_err(|error| self.failed(&error))
    }

    /// For a command that may be refused, which is only worth a note.
    pub(super) fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Player, &mut Vm) -> Result<T, ScriptError>,
    ) -> Option<T> {
        work(&mut self.player, &mut self.vm).map_err(|error| self.reporter.note(error.message())).ok()
    }

    fn failed(&self, error: &ScriptError) -> Failure {
        self.reporter.script(Severity::Error, error);
        if self.refuels && error.cause() == Cause::OutOfFuel {
            self.reporter.note("the story goes round without showing anything; are all the choices of a menu hidden?");
        }
        Failure::Reported
    }
}
