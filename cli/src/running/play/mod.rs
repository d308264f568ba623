//! `usc play`: a story in the terminal, or its plain transcript through a pipe.

mod answers;
mod game;
mod screen;

use super::run::{class_named, only, sink};
use super::session::Session;
use crate::args::PlayOptions;
use crate::failure::Failure;
use crate::load::{Loader, Program};
use crate::project::SHEETS_PACKAGE;
use crate::streams::Streams;
use crate::watch::Watcher;
use answers::Answers;
use game::{Game, MAX_STEPS_PER_TICK, Watch};
use screen::Screen;
use std::path::PathBuf;
use usc_format::package::{ClassFlags, ClassId};
use usc_stdlib::story::FIRST_SHEET;

pub fn play(
    loader: &Loader,
    paths: &[PathBuf],
    options: &PlayOptions,
    is_watching: bool,
    streams: &Streams,
) -> Result<(), Failure> {
    let loader = &Loader { is_repeated: is_watching, ..*loader };
    let mut watcher = is_watching.then(|| Watcher::new(paths, loader.imported)).transpose()?;
    let mut limits = options.vm.clone();
    limits.fuel.get_or_insert(MAX_STEPS_PER_TICK);
    let session = Session::new(first_build(loader, paths, watcher.as_mut())?, paths, &limits)?;
    let class = options.load.is_none().then(|| story(&session, options.story.as_deref())).transpose()?;
    let vm = session.vm(sink(&streams.out, loader.reporter)).map_err(|error| Failure::Input(error.to_string()))?;

    let answers = Answers::new(&streams.input, is_watching);
    let mut game =
        Game::new(vm, Screen::new(&streams.out, answers.is_live), loader.reporter, options.vm.fuel.is_none());
    options.lang.iter().try_for_each(|code| game.set_language(code))?;
    class.into_iter().try_for_each(|class| game.start(&session.path_of(class)))?;
    options.load.iter().try_for_each(|file| game.load(file))?;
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

fn story(session: &Session, name: Option<&str>) -> Result<ClassId, Failure> {
    if let Some(name) = name {
        return class_named(session, name);
    }
    let package = session.package();
    let markers = package.functions.iter().filter(|function| package[function.name].eq_ignore_ascii_case(FIRST_SHEET));
    let importers = Vec::from_iter(markers.map(|function| function.class));
    let mut classes = session.starting_classes(|&class| {
        package.lineage(class).any(|it| importers.contains(&it)) && !package[class].flags.contains(ClassFlags::ABSTRACT)
    });
    // Sheets that are named on the command line are the ones to play.
    if let Some(&class) = classes.iter().find(|&&class| &package[package[class].package] == SHEETS_PACKAGE) {
        classes = vec![class];
    }
    let none =
        "there is no story: give a .csv, .tsv, .xlsx or .ods sheet, or an actor with `#exec STORY IMPORT FILE=...`";
    only(session, &classes, none.to_owned(), "there are several stories, so pick one with `--story CLASS`")
}
