//! The loop of ticking, showing and asking.

use super::answers::{Answer, Answers, HELP, Heard};
use super::screen::Screen;
use crate::load::Loader;
use crate::report::Reporter;
use crate::running::saves;
use crate::watch::Watcher;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;
use usc_compiler::Severity;
use usc_driver::{Failure, TICK};
use usc_runtime::{Cause, Fit, ScriptError, Vm};
use usc_stdlib::story::{Player, Prompt};

/// Far more than a tick of any game. Rows that go round without waiting are a writer's most common hang.
pub const MAX_STEPS_PER_TICK: u64 = 50_000_000;

pub struct Watch<'a> {
    pub watcher: Watcher,
    pub loader: &'a Loader<'a>,
    pub paths: &'a [PathBuf],
}

pub struct Game<'a> {
    vm: Vm,
    player: Player,
    screen: Screen,
    reporter: &'a Reporter,
    /// Unless `--fuel` limits the whole run.
    refuels: bool,
    /// What the screen has last, if it still waits.
    shown: Option<Prompt>,
    is_at_end: bool,
}

impl<'a> Game<'a> {
    pub fn new(vm: Vm, screen: Screen, reporter: &'a Reporter, refuels: bool) -> Game<'a> {
        Game { vm, player: Player::default(), screen, reporter, refuels, shown: None, is_at_end: false }
    }

    pub fn start(&mut self, class: &str) -> Result<(), Failure> {
        self.script(|player, vm| player.start(vm, class))
    }

    /// While files are watched, neither the end nor an error stops the game: the writer can go back and try again.
    pub fn run(&mut self, answers: &Answers, mut watch: Option<Watch<'_>>) -> Result<(), Failure> {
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
        if has_ended && !stays_at_end {
            return Ok(ControlFlow::Break(()));
        } else if !has_ended && self.shown.is_none() {
            if answers.is_live {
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
                match Answer::read(&line) {
                    Ok(Answer::Quit) => return Ok(ControlFlow::Break(())),
                    Ok(answer) => self.obey(answer)?,
                    Err(mistake) => self.reporter.note(&mistake),
                }
            }
        }
        Ok(ControlFlow::Continue(()))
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
                self.screen.remark(&format!("  > {}\n", choices[number - 1].text))?;
                self.shown = None;
                self.script(|player, vm| player.choose(vm, number - 1))?;
            }
            (Answer::Back, _) => self.undo()?,
            (Answer::Save(file), _) => match saves::write(file, self.player.save(&self.vm)) {
                Ok(()) => self.screen.remark(&format!("(saved to {})", file.display()))?,
                Err(failure) => report(failure),
            },
            (Answer::Load(file), _) => self.load(file).unwrap_or_else(report),
            (Answer::Language(code), _) => self.set_language(code)?,
            (Answer::History, _) => self.screen.history(self.player.history(), self.shown.as_ref())?,
            (Answer::Help, _) => reporter.stream.print(HELP),
            (_, Some(Prompt::Menu(choices))) => reporter.note(&format!("pick a choice, from 1 to {}", choices.len())),
            (_, Some(_)) => reporter.note("there is no menu here; an empty line goes on"),
            (_, None) => reporter.note("the story has ended; `:back` goes back, and `:quit` stops"),
        }
        Ok(())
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

    fn failed(&self, error: &ScriptError) -> Failure {
        self.reporter.script(Severity::Error, error);
        if self.refuels && error.cause() == Cause::OutOfFuel {
            self.reporter.note("the story goes round without showing anything; are all the choices of a menu hidden?");
        }
        Failure::Reported
    }
}
