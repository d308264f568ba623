//! `usc play`: a story in the terminal, or its plain transcript through a pipe.

mod answers;
mod game;
mod memory;
mod playtest;
mod screen;
mod script;

use super::run::sink;
use crate::args::PlayOptions;
use crate::load::Loader;
use crate::streams::Streams;
use crate::watch::Watcher;
use answers::Answers;
use game::{Game, MAX_STEPS_PER_TICK, Watch};
use memory::MemoryFile;
use screen::Screen;
use std::path::PathBuf;
use usc_driver::{COMMAND_TAG, ExplorePlan, Failure, Program, Session};
use usc_runtime::Message;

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
    let memory = options.remember.as_deref().map(MemoryFile::open).transpose()?;
    if options.explore {
        return explore(&session, options, memory, streams);
    }
    let class = match session.story(options.story.as_deref()) {
        Err(_) if options.load.is_some() => None,
        class => Some(class?),
    };
    let fuel = options.vm.fuel.unwrap_or(MAX_STEPS_PER_TICK);
    let (mut log, reporter) = (sink(&streams.out, loader.reporter), loader.reporter.clone());
    let vm = session.vm(options.vm.for_runtime().fuel(fuel).sink(move |message: Message| match message {
        Message::Log { text, tag: Some(COMMAND_TAG), .. } => {
            reporter.note(&format!("command {text}"));
            Ok(())
        }
        _ => log(message),
    }));
    let vm = vm.map_err(|error| Failure::Input(error.to_string()))?;

    let answers = Answers::new(&streams.input, is_watching);
    let screen = Screen::new(&streams.out, answers.is_live);
    let mut game = Game::new(vm, screen, loader.reporter, options.vm.fuel.is_none(), memory);
    if let Some(class) = &class {
        game.prepare_restart(class.clone());
    }
    if let Some(list) = &options.answers {
        game.follow(list);
    }
    if let Some(code) = &options.lang {
        game.set_language(code)?;
    }
    if let Some(class) = class.filter(|_| options.load.is_none()) {
        game.start(&class)?;
    }
    if let Some(file) = &options.load {
        game.load(file)?;
    }
    game.run(&answers, watcher.map(|watcher| Watch { watcher, loader, paths }))
}

fn explore(
    session: &Session,
    options: &PlayOptions,
    memory: Option<MemoryFile>,
    streams: &Streams,
) -> Result<(), Failure> {
    let class = session.story(options.story.as_deref())?;
    let mut plan = ExplorePlan::default();
    plan.steps = options.budget.unwrap_or(plan.steps);
    plan.fuel = options.vm.fuel.unwrap_or(MAX_STEPS_PER_TICK);
    plan.memory = memory.map(|file| file.memory().clone()).unwrap_or_default();
    plan.language = options.lang.clone().unwrap_or_default();
    let found = session.explore(&class, options.vm.for_runtime(), &plan)?;
    streams.out.deliver(&found.to_string())?;
    if found.has_faults() { Err(Failure::Reported) } else { Ok(()) }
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
