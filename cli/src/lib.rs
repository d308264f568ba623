//! The `usc` command as a library, so that a game can have its own, with its natives and constant kinds.

mod args;
mod build_script;
mod completions;
mod dap;
mod explain;
mod fmt;
mod import;
mod init;
mod load;
mod lsp;
mod output;
mod progress;
mod report;
mod running;
mod streams;
mod threads;
mod toolchain;
mod watch;

pub use build_script::build_script;
pub use streams::{Stream, Streams};
pub use toolchain::Toolchain;

use args::{Command, CommandLine, Input, MessageFormat, Saves};
use clap::Parser;
use load::Loader;
use report::Reporter;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use usc_driver::layout::has_extension;
use usc_driver::{Disk, Driver, Failure, ImportedPaths};
use usc_runtime::Registry;
use watch::repeat;

/// The whole of a `usc` command, with the natives and constant kinds of a `&Registry`, or with a [`Toolchain`].
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let mut registry = usc_stdlib::registry();
///     registry.function("Dice.Twice(N)", |n: i32| 2 * n);
///     usc_cli::main(&registry)
/// }
/// ```
pub fn main<'a>(toolchain: impl Into<Toolchain<'a>>) -> ExitCode {
    output::survive_size_limit();
    // The shells of Windows leave `*.uc` for the program to expand.
    #[cfg(windows)]
    let words = wild::args_os();
    #[cfg(not(windows))]
    let words = std::env::args_os();
    ExitCode::from(run_and_list_imports(toolchain.into(), words, &Streams::standard(), &ImportedPaths::default(), true))
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run<'a>(
    toolchain: impl Into<Toolchain<'a>>,
    words: impl IntoIterator<Item = impl Into<OsString>>,
    streams: &Streams,
) -> u8 {
    run_and_list_imports(toolchain.into(), words, streams, &ImportedPaths::default(), false)
}

fn run_and_list_imports(
    Toolchain { registry, importers, match_sources }: Toolchain,
    words: impl IntoIterator<Item = impl Into<OsString>>,
    streams: &Streams,
    imported: &ImportedPaths,
    owns_process: bool,
) -> u8 {
    let words = Vec::from_iter(words.into_iter().map(Into::<OsString>::into));
    let program = words.first().and_then(|word| Path::new(word).file_stem()?.to_str()).unwrap_or("usc");
    let line = match CommandLine::try_parse_from(&words) {
        Ok(line) => line,
        Err(outcome) => {
            let (stream, status) = if outcome.use_stderr() { (&streams.err, 2) } else { (&streams.out, 0) };
            let text = outcome.render();
            let text = if stream.has_colour() { text.ansi().to_string() } else { text.to_string() };
            let Err(failure) = stream.deliver(&text) else { return status };
            Reporter { stream: streams.err.clone(), format: MessageFormat::Human }.failure(&failure);
            return status.max(exit_status(&failure));
        }
    };
    let reporter = Reporter { stream: streams.err.clone(), format: line.global.message_format };
    let mut driver = Driver::new(Arc::new(Disk), registry);
    driver.importers = importers;
    driver.match_sources = match_sources;
    driver.overrides = line.global.overrides();
    driver.imported = imported.clone();
    let loader = Loader { driver: &driver, reporter: &reporter, is_repeated: false, owns_process };
    let denies_notes = line.global.deny.contains(&args::Denied::Notes);
    execute(program, line.command, denies_notes, &loader, streams).unwrap_or_else(|failure| {
        reporter.failure(&failure);
        exit_status(&failure)
    })
}

fn exit_status(failure: &Failure) -> u8 {
    if matches!(failure, Failure::Usage(_)) { 2 } else { 1 }
}

fn execute(
    program: &str,
    command: Command,
    denies_notes: bool,
    loader: &Loader,
    streams: &Streams,
) -> Result<u8, Failure> {
    if denies_notes && !matches!(command, Command::Saves(_)) {
        return Err(Failure::Usage("`--deny notes` is only for `saves check`".to_owned()));
    }
    let out = &streams.out;
    match command {
        Command::Run { input: Input { paths }, watch, options } => {
            return repeat(&paths, loader, watch.watch, |loader, watcher| {
                running::run(loader, &paths, &options, out, watcher)
            });
        }
        Command::Test { input: Input { paths }, watch, options } => {
            return repeat(&paths, loader, watch.watch, |loader, _| {
                running::test(loader.load_mod(&paths, &options.own)?, &options, out, loader.reporter)
            });
        }
        Command::Play { input, watch, options } => running::play(loader, &input.paths, &options, watch.watch, streams)?,
        Command::Graph { input, output, story } => running::graph(loader, &input.paths, story.as_deref(), &output)?,
        Command::Check { input: Input { paths }, game, watch, syntax_only } => {
            return repeat(&[&paths[..], &game.against].concat(), loader, watch.watch, |loader, _| {
                loader.check(&paths, &game.against, syntax_only).map(|()| 0)
            });
        }
        Command::Saves(Saves::Check { path, saves, options }) => {
            return running::check_saves(path, saves, &options, denies_notes, loader, out);
        }
        #[cfg(feature = "unreal")]
        Command::Make { input, game, output, bits } => {
            let package = loader.make(&input.paths, &game.against, &output, bits.map(|bits| bits == "64"))?;
            output::write_atomically(&output, &package)?;
        }
        #[cfg(feature = "unreal")]
        Command::Dump { input: Input { paths }, .. } if load::are_engine_packages(&paths) => {
            out.deliver(&loader.driver.dump_engine_packages(&paths)?)?;
        }
        Command::Build { output, .. } if has_extension(&output, "u") => {
            let message = "`usc build` writes a .usp, which no game loads; for a .u file, use `usc make`";
            return Err(Failure::Usage(message.to_owned()));
        }
        Command::Build { input, game, output } => {
            output::write_atomically(&output, &loader.build(&input.paths, &game.against)?)?;
        }
        Command::Dump { input, all } => out.deliver(&loader.load(&input.paths)?.dump(all)?)?,
        Command::Fmt { paths, check } => return fmt::fmt(&paths, check, loader, out),
        Command::Lsp { game, .. } => return Ok(lsp::serve(loader, &game.against)),
        Command::Dap => dap::serve(loader)?,
        Command::Explain { code } => out.deliver(&code.map_or_else(explain::summary, explain::explanation))?,
        Command::Import(options) => import::show(&options, loader, out)?,
        Command::Natives { class } => out.deliver(&natives(loader.driver.registry, class.as_deref())?)?,
        Command::Completions { shell } => out.deliver(&completions::script(shell, program))?,
        Command::Init { folder } => init::init(&folder, loader.driver.overrides.dialect, &streams.err)?,
    }
    Ok(0)
}

/// The declarations of the natives that a game has added, to one class or to all.
fn natives(registry: &Registry, class: Option<&str>) -> Result<String, Failure> {
    let classes = class.map_or_else(|| registry.classes(), |class| vec![class]);
    let texts: Vec<_> = classes.iter().map(|&class| (class, registry.declarations(class))).collect();
    if texts.iter().all(|(_, text)| text.is_empty()) {
        return Err(Failure::Input("this usc has no such natives, beyond those of the standard library".to_owned()));
    }
    Ok(Vec::from_iter(texts.iter().map(|(class, text)| format!("// {class}\n{text}"))).join("\n"))
}
