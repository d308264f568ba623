//! `usc play`: a story in the terminal, or its plain transcript through a pipe.

mod answers;
mod game;
mod screen;

use super::run::sink;
use crate::args::PlayOptions;
use crate::load::Loader;
use crate::streams::Streams;
use crate::watch::Watcher;
use answers::Answers;
use game::{Game, MAX_STEPS_PER_TICK, Watch};
use screen::Screen;
use std::path::PathBuf;
use usc_driver::{Failure, Program, Session};

pub fn play(
    loader: &Loader,
    paths: &[PathBuf],
    options: &PlayOptions,
    is_watching: bool,
    streams: &Streams,
) -> Result<(), Failure> {
    let loader = &Loader { is_repeated: is_watching, ..*loader };
    let mut watcher = is_watching.then(|| Watcher::new(paths, &loader.driver.imported)).transpose()?;
    let session = Session::new(first_build(loader, paths, watcher.as_mut())?, &options.vm.settings)?;
    let class = options.load.is_none().then(|| session.story(options.story.as_deref())).transpose()?;
    let fuel = options.vm.fuel.unwrap_or(MAX_STEPS_PER_TICK);
    let vm = session.vm(options.vm.for_runtime().fuel(fuel).sink(sink(&streams.out, loader.reporter)));
    let vm = vm.map_err(|error| Failure::Input(error.to_string()))?;

    let answers = Answers::new(&streams.input, is_watching);
    let mut game =
        Game::new(vm, Screen::new(&streams.out, answers.is_live), loader.reporter, options.vm.fuel.is_none());
    if let Some(code) = &options.lang {
        game.set_language(code)?;
    }
    if let Some(class) = class {
        game.start(&class)?;
    }
    if let Some(file) = &options.load {
        game.load(file)?;
    }
    game.run(&answers, watcher.map(|watcher| Watch { watcher, loader, paths }))
}

/// With a watcher, it waits until the mistakes are mended.
fn first_build(loader: &Loader, paths: &[PathBuf], mut watcher: Option<&mut Watcher>) -> Result<Program, Failure> {
    loop {
        match (loader.load(paths), &mut watcher) {
            (Err(Failure::Reported), Some(watcher)) => watcher.wait(loader.reporter),
            (outcome, _) => return outcome,
        }
    }
}
