//! A running program or story. The page decides when time passes.

use crate::log::Log;
use crate::project::{Bytes, Project};
use crate::story::{self, Answer, Scene};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use usc_driver::{Failure, Session, TICK, tick_until_idle};
use usc_runtime::{Fit, Restored, Vm};
use usc_stdlib::story::Player;

/// As in `usc play`. Rows that go round without waiting get an error that names one of them.
const STORY_STEPS_PER_TICK: u64 = 50_000_000;

#[derive(Deserialize)]
pub struct Launch {
    project: Project,
    start: Start,
    /// A save to go on from, in place of the first call.
    save: Option<Bytes>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Start {
    Main,
    /// As `--exec`.
    Exec(String),
    /// If it `remembers`, it has the `persistent` variables of the last playthrough.
    Story {
        language: String,
        remembers: bool,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    seconds: f64,
    is_over: bool,
    /// The result of `Main`.
    status: u8,
    scene: Option<Scene>,
}

pub struct Game {
    vm: Vm,
    /// Only a story has one.
    player: Option<Player>,
    status: u8,
}

impl Game {
    pub fn launch(launch: &Launch, last: Option<Game>, log: Log) -> Result<Game, Failure> {
        let memory = last.and_then(|game| game.player).map(|player| player.memory().clone());
        let session = Session::new(launch.project.compile(log)?, &[])?;
        let save = launch.save.as_ref().map(|save| &save.0[..]);
        let Start::Story { language, remembers } = &launch.start else {
            let mut game = Game { vm: session.vm(log.vm_options())?, player: None, status: 0 };
            match save {
                Some(save) => report(game.vm.load(save), "loaded", log)?,
                None => game.call(&session, &launch.start, log)?,
            }
            return Ok(game);
        };

        let mut vm = session.vm(log.vm_options().fuel(STORY_STEPS_PER_TICK))?;
        let mut player = Player::default();
        player.set_memory(memory.filter(|_| *remembers).unwrap_or_default());
        player.set_language(&mut vm, language)?;
        match save {
            Some(save) => report(player.load(&mut vm, save), "loaded", log)?,
            None => player.start(&mut vm, &session.story(None)?)?,
        }
        Ok(Game { vm, player: Some(player), status: 0 })
    }

    fn call(&mut self, session: &Session, start: &Start, log: Log) -> Result<(), Failure> {
        let start = match start {
            Start::Exec(command) => session.exec(command)?,
            _ => session.main(None, "")?,
        };
        let returned = start.call(&mut self.vm);
        self.vm.flush_warnings()?;
        let returned = returned?;
        if let Some(text) = returned.text {
            log.note(format!("{} returned {text}", start.function()));
        }
        self.status = returned.status;
        Ok(())
    }

    /// Goes on in the edited code.
    pub fn reload(&mut self, project: &Project, log: Log) -> Result<Progress, Failure> {
        let program = project.compile(log)?.bind()?;
        self.refuel()?;
        match &mut self.player {
            Some(player) => report(player.reload(&mut self.vm, &program), "reloaded", log)?,
            None => report(self.vm.reload(&program), "reloaded", log)?,
        }
        self.progress()
    }

    /// It stops early once the world is idle, or a story waits for its reader.
    pub fn tick(&mut self, count: u32) -> Result<Progress, Failure> {
        if self.player.is_none() {
            let outcome = tick_until_idle(&mut self.vm, Some(count.into()), |_| Ok(()));
            if outcome.is_err() || self.vm.is_idle() {
                self.vm.flush_warnings()?;
            }
            return outcome.and_then(|()| self.progress());
        }
        for _ in 0..count {
            self.refuel()?;
            let (player, vm) = self.story()?;
            player.tick(vm, TICK)?;
            if player.prompt().is_some() || player.has_ended(vm)? {
                break;
            }
        }
        self.progress()
    }

    pub fn answer(&mut self, answer: &Answer) -> Result<Progress, Failure> {
        self.refuel()?;
        let (player, vm) = self.story()?;
        story::answer(player, vm, answer)?;
        self.tick(1)
    }

    pub fn save(&self) -> Result<Vec<u8>, Failure> {
        Ok(self.player.as_ref().map_or_else(|| self.vm.save(), |player| player.save(&self.vm))?)
    }

    pub fn progress(&mut self) -> Result<Progress, Failure> {
        let vm = &mut self.vm;
        let (is_over, scene) = match &self.player {
            Some(player) => (player.has_ended(vm)?, Some(Scene::of(player, vm)?)),
            None => (vm.is_idle(), None),
        };
        Ok(Progress { seconds: vm.enter(|context| Ok(context.time()))?, is_over, status: self.status, scene })
    }

    fn refuel(&mut self) -> Result<(), Failure> {
        if self.player.is_some() {
            self.vm.set_fuel(STORY_STEPS_PER_TICK)?;
        }
        Ok(())
    }

    fn story(&mut self) -> Result<(&mut Player, &mut Vm), Failure> {
        Ok((self.player.as_mut().ok_or_else(|| Failure::Usage("no story is playing".to_owned()))?, &mut self.vm))
    }
}

/// Says what was lost on the way into other code, if anything.
fn report(restored: Result<Restored, impl Display>, done: &str, log: Log) -> Result<(), Failure> {
    let restored = restored.map_err(|cause| Failure::Input(format!("refused: {cause}")))?;
    if restored.fit() != Fit::Exact {
        log.note(format!("{done}: {}", restored.fit()));
    }
    for remark in restored.remarks() {
        log.note(remark);
    }
    Ok(())
}
