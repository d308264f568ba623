//! The story's VM and its player, and the two files that they keep.

use crate::natives;
use std::error::Error;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;
use usc_runtime::{Message, Options, Package, Program, Vm};
use usc_stdlib::story::{Entry, Line, Memory, Player, Prompt};

const SCRIPTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/scripts.usp"));
const SAVE: &str = "quick.sav";
const MEMORY: &str = "ferry.memory";

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub struct Game {
    pub player: Player,
    vm: Vm,
    /// The VM before the story starts, for the next playthrough.
    blank: Vec<u8>,
    /// Where the files are, unless nothing is to be kept.
    folder: Option<PathBuf>,
    is_french: bool,
    pub has_ended: bool,
    /// The answer to an input, so far.
    pub typed: String,
    pub notice: String,
}

impl Game {
    pub fn new(folder: Option<PathBuf>) -> Outcome<Game> {
        let program = Program::load(Package::from_bytes(SCRIPTS)?, &natives::registry())?;
        let options = Options::default().sink(|message: Message| {
            if let Message::Log { text, .. } = message {
                println!("{text}");
            }
            Ok(())
        });
        let mut vm = Vm::new(&program, options)?;
        let blank = vm.save()?;
        let mut player = Player::default();
        match folder.as_ref().map(|folder| fs::read(folder.join(MEMORY))) {
            Some(Ok(bytes)) => player.set_memory(Memory::from_bytes(&bytes)?),
            Some(Err(cause)) if cause.kind() != ErrorKind::NotFound => return Err(cause.into()),
            _ => {}
        }
        player.start(&mut vm, "Ferry")?;
        let (is_french, has_ended, typed, notice) = Default::default();
        Ok(Game { player, vm, blank, folder, is_french, has_ended, typed, notice })
    }

    pub fn tick(&mut self, elapsed: Duration) -> Outcome {
        self.player.tick(&mut self.vm, elapsed)?;
        let had_ended = std::mem::replace(&mut self.has_ended, self.player.has_ended(&mut self.vm)?);
        if self.has_ended && !had_ended { self.remember() } else { Ok(()) }
    }

    /// The waiting line, or else the last one, which stays under a menu.
    pub fn line(&self) -> Option<&Line> {
        match self.player.prompt() {
            Some(Prompt::Line(line)) => Some(line),
            Some(Prompt::Input(input)) => Some(&input.line),
            _ => self.player.history().iter().rev().find_map(|entry| match entry {
                Entry::Line(line) => Some(line),
                _ => None,
            }),
        }
    }

    /// Goes on from a line or an input, or starts again after the end.
    pub fn go_on(&mut self) -> Outcome {
        self.notice.clear();
        match self.player.prompt() {
            Some(Prompt::Line(_)) => self.player.advance(&mut self.vm)?,
            Some(Prompt::Input(_)) => self.player.type_text(&mut self.vm, &std::mem::take(&mut self.typed))?,
            _ if self.has_ended => {
                self.player.load(&mut self.vm, &self.blank)?;
                self.player.start(&mut self.vm, "Ferry")?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn choose(&mut self, index: usize) -> Outcome {
        Ok(self.player.choose(&mut self.vm, index)?)
    }

    pub fn undo(&mut self) -> Outcome {
        self.player.undo(&mut self.vm)?;
        Ok(())
    }

    pub fn switch_language(&mut self) -> Outcome {
        self.is_french = self.player.set_language(&mut self.vm, if self.is_french { "" } else { "fr" })?;
        Ok(())
    }

    pub fn save(&mut self) -> Outcome {
        self.write(SAVE, &self.player.save(&self.vm)?)?;
        self.notice = format!("Saved at {}", self.player.label());
        self.remember()
    }

    pub fn load(&mut self) -> Outcome {
        let Some(folder) = &self.folder else { return Ok(()) };
        let restored = self.player.load(&mut self.vm, &fs::read(folder.join(SAVE))?)?;
        self.notice = format!("Loaded: {}", restored.fit());
        Ok(())
    }

    pub fn remember(&self) -> Outcome {
        self.write(MEMORY, &self.player.memory().to_bytes())
    }

    /// The file is replaced in one step, so that a crash leaves the earlier one whole.
    fn write(&self, name: &str, bytes: &[u8]) -> Outcome {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder)?;
        let unfinished = folder.join(format!("{name}.new"));
        let mut file = File::create(&unfinished)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        Ok(fs::rename(unfinished, folder.join(name))?)
    }
}
