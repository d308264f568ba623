//! `usc dap`: compiles what the editor launches, and runs it as the command line would.

mod configuration;
mod story;

pub use configuration::Configuration;

use crate::Outcome;
use crate::client::Client;
use crate::control::Goal;
use crate::session::{Owner, Session};
use crate::sources::Target;
use crate::stepping::Step;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use story::Story;
use usc_compiler::editor::Analysis;
use usc_compiler::{Diagnostic, Severity};
use usc_driver::{Driver, Failure, MAX_BUILT_BYTES, Start, Test, tick_until_idle};
use usc_runtime::debug::{Event, attach, take_observer};
use usc_runtime::{Message, ScriptError, Vm};

/// Serves one editor until it disconnects. The programs that it launches are compiled and run with this driver.
///
/// It reads on a thread of its own, which ends with the input.
pub fn serve(driver: &Driver, input: impl Read + Send + 'static, output: impl Write + Send + 'static) {
    let mut session = Session::new(Owner::Debugger, input, output);
    let (request, mut launch) = loop {
        session.serve_until(|session| session.start.is_some());
        let Some(request) = session.start.take() else { return };
        match Launch::new(driver, &Configuration(&request.arguments), &mut session) {
            Ok((launch, target)) => {
                session.begin(&request, target);
                break (request, launch);
            }
            Err(message) => session.client.outbox.respond(&request, Err(message)),
        }
    };
    session.serve_until(|session| session.is_configured || matches!(session.goal, Goal::End));
    let mut status = None;
    while status.is_none() && !matches!(session.goal, Goal::End) {
        (session, status) = launch.run(session, &Configuration(&request.arguments));
    }
    if !session.has_left {
        if let Some(status) = status {
            session.client.outbox.event("exited", json!({ "exitCode": status }));
        }
        session.client.outbox.event("terminated", Value::Null);
        session.serve_until(|_| false);
    }
}

/// What to run.
enum Plan {
    Call(Start),
    Load(Vec<u8>),
    Test(Test),
    Story(Story),
}

struct Launch {
    loaded: usc_driver::Session,
    plan: Plan,
    most_ticks: Option<u64>,
}

impl Launch {
    fn new(driver: &Driver, configuration: &Configuration, session: &mut Session) -> Outcome<(Launch, Target)> {
        let mut driver = driver.clone();
        configuration.apply_to(&mut driver.overrides)?;
        configuration.vm_options()?;
        let paths = configuration.paths("paths")?;
        if paths.is_empty() {
            return Err("`launch` needs `paths`: a list of the scripts, folders or packages to run".to_owned());
        }
        let program = compile(&driver, &paths, &session.client)?;
        let load =
            if configuration.0["test"].is_null() { usc_driver::Session::new } else { usc_driver::Session::for_tests };
        let loaded = load(program, &configuration.paths("settings")?).map_err(|failure| failure.to_string())?;
        let plan = plan(&driver, &loaded, configuration)?;
        let sources = configuration.paths("sources")?;
        let analysis = analyse(&driver, if sources.is_empty() { &paths } else { &sources });
        let analysis = if sources.is_empty() { analysis.ok() } else { Some(analysis?) };
        let target = Target::new(loaded.program().clone(), analysis, &driver);
        let launch = Launch { loaded, plan, most_ticks: configuration.get("ticks")? };
        session.is_plain_run = configuration.is_on("noDebug")?;
        session.history_bytes = if session.is_plain_run { 0 } else { configuration.history_bytes()? };
        if configuration.is_on("stopOnEntry")? {
            session.goal = Goal::Step(Step::to_first_line("entry"));
        }
        Ok((launch, target))
    }

    /// Gives the exit status, unless the user has ended the run or has changed its past.
    fn run(&mut self, mut session: Box<Session>, configuration: &Configuration) -> (Box<Session>, Option<u8>) {
        let (client, is_muted) = (session.client.clone(), session.is_muted.clone());
        if let Goal::Rerun { until, has_started, .. } = &mut session.goal {
            *has_started = true;
            is_muted.store(true, Relaxed);
            if let Plan::Story(story) = &mut self.plan {
                story.picked.retain(|(moment, _)| moment < until);
            }
        }
        session.has_sent_points = false;
        let console = Console { client, paths: session.target.as_ref().map(Target::paths).unwrap_or_default() };
        let echo = console.clone();
        let sink = move |message: Message| {
            if !is_muted.load(Relaxed) {
                echo.show(message);
            }
            Ok(())
        };
        let options = configuration.vm_options().unwrap_or_default().debugged().sink(sink);
        let mut vm = match self.loaded.vm(options) {
            Ok(vm) => vm,
            Err(error) => return (session, Some(console.fail(&error.into()))),
        };
        let history = Some(session.history_bytes).filter(|&bytes| bytes > 0);
        let outcome =
            attach(&mut vm, session, history).map_err(Failure::from).and_then(|()| self.drive(&mut vm, &console));
        let session: Box<Session> = take_observer(&mut vm).expect("the VM keeps its observer");
        if matches!(session.goal, Goal::End | Goal::Rerun { has_started: false, .. }) {
            return (session, None);
        }
        session.is_muted.store(false, Relaxed);
        _ = vm.flush_warnings();
        let status = outcome.unwrap_or_else(|failure| console.fail(&failure));
        if let Plan::Test(test) = &self.plan {
            console.client.print("stdout", &format!("{} {}", if status == 0 { "pass" } else { "FAIL" }, test.title()));
        }
        (session, Some(status))
    }

    fn drive(&mut self, vm: &mut Vm, console: &Console) -> Result<u8, Failure> {
        let status = match &mut self.plan {
            Plan::Test(test) => return Ok(test.run(vm).map(|()| 0)?),
            Plan::Story(story) => return Ok(story.play(vm, &console.client).map(|()| 0)?),
            Plan::Load(save) => vm.load(save).map(|_| 0)?,
            Plan::Call(start) => {
                let returned = start.call(vm)?;
                if let Some(text) = returned.text {
                    console.client.say(&format!("{} returned {text}", start.function()));
                }
                returned.status
            }
        };
        tick_until_idle(vm, self.most_ticks, |_| Ok(()))?;
        Ok(status)
    }
}

/// Shows the diagnostics. The error has the first of them, for an editor that hides its console.
fn compile(driver: &Driver, paths: &[PathBuf], client: &Client) -> Outcome<usc_driver::Program> {
    let mut diagnostics = Vec::new();
    let compiled = driver.open(paths, &[]).and_then(|project| project.compile(&mut diagnostics));
    let is_error = |diagnostic: &&Diagnostic| diagnostic.severity() == Severity::Error;
    // A game's own scripts can have thousands of warnings.
    for diagnostic in diagnostics.iter().filter(is_error) {
        let place = diagnostic.location().map(|it| (driver.files.absolute(it.path().as_ref()), it.start().0));
        client.report(&diagnostic.to_string(), place);
    }
    compiled
        .map_err(|failure| diagnostics.iter().find(is_error).map_or_else(|| failure.to_string(), ToString::to_string))
}

pub fn analyse(driver: &Driver, paths: &[PathBuf]) -> Outcome<Analysis> {
    let analysed = driver.open(paths, &[]).and_then(|project| project.analyse(|_| None));
    analysed.map(|(analysis, _)| analysis).map_err(|failure| failure.to_string())
}

fn plan(driver: &Driver, loaded: &usc_driver::Session, configuration: &Configuration) -> Outcome<Plan> {
    let given = Vec::from_iter(
        ["commandlet", "exec", "test", "story", "load"].into_iter().filter(|&it| !configuration.0[it].is_null()),
    );
    let text = |key| Ok::<_, String>(configuration.get::<String>(key)?.unwrap_or_default());
    let story = |class| {
        let (language, planned) = (configuration.get("language")?, configuration.get("choices")?.unwrap_or_default());
        Ok(Plan::Story(Story { class, language, planned, picked: Vec::new() }))
    };
    let params = configuration.list("args")?.join(" ");
    let plan = match given[..] {
        [] => match (loaded.main(None, &params), loaded.story(None)) {
            (Err(Failure::Input(_)), Err(Failure::Input(_))) => return Err(nothing_to_start(loaded)),
            (Err(Failure::Input(_)), class) => return story(class.map_err(in_keys)?),
            (main, _) => main.map(Plan::Call),
        },
        ["commandlet"] => loaded.main(Some(&text("commandlet")?), &params).map(Plan::Call),
        ["exec"] => loaded.exec(&text("exec")?).map(Plan::Call),
        ["test"] => one_test(loaded, &text("test")?).map(Plan::Test),
        ["story"] => return story(loaded.story(configuration.0["story"].as_str()).map_err(in_keys)?),
        ["load"] => {
            let path = configuration.paths("load")?.pop().unwrap_or_default();
            driver.files.read(&path, MAX_BUILT_BYTES).map(Plan::Load).map_err(|cause| Failure::in_file(&path, cause))
        }
        _ => return Err(format!("give only one of `{}`", given.join("` and `"))),
    };
    plan.map_err(in_keys)
}

fn nothing_to_start(loaded: &usc_driver::Session) -> String {
    let example = loaded.tests("").ok().and_then(|tests| Some(format!(", such as `{}`", tests.first()?.title())));
    let example = example.unwrap_or_default();
    format!("there is no commandlet or story to run; give the key `test` a test{example}, or the key `exec` a call")
}

/// The driver's messages name flags, for which a launch configuration has keys.
fn in_keys(failure: Failure) -> String {
    failure
        .to_string()
        .replace("`--commandlet CLASS`", "the key `commandlet`")
        .replace("`--story CLASS`", "the key `story`")
}

/// The name is `Class.Function`, or any part of that which no other test has.
fn one_test(loaded: &usc_driver::Session, name: &str) -> Result<Test, Failure> {
    let is_named = |test: &Test| {
        test.title().eq_ignore_ascii_case(name)
            || format!("{}.{}", test.class(), test.function()).eq_ignore_ascii_case(name)
    };
    if let Some(test) = loaded.tests("")?.into_iter().find(is_named) {
        return Ok(test);
    }
    match &loaded.tests(name)?[..] {
        [only] => Ok(only.clone()),
        several => {
            let titles = Vec::from_iter(several.iter().map(Test::title)).join(", ");
            Err(Failure::Usage(format!("`test` must name one test, and `{name}` fits several: {titles}")))
        }
    }
}

/// Shows a VM's log and its problems in the editor.
#[derive(Clone)]
pub struct Console {
    pub client: Client,
    pub paths: HashMap<String, PathBuf>,
}

impl Console {
    pub fn show(&self, message: Message) {
        match message {
            Message::Log { text, .. } => self.client.print("stdout", text),
            Message::Warning(warning) => self.report("warning", warning),
            _ => {}
        }
    }

    /// Shows the problem at which the VM has stopped, if it has stopped at one.
    pub fn show_at_stop(&self, event: &Event) {
        let (text, place) = match *event {
            Event::Warning(warning) => self.describe("warning", warning),
            Event::Error(error) => self.describe("error", error),
            _ => return,
        };
        self.client.report_early(&text, place);
    }

    fn report(&self, severity: &str, problem: &ScriptError) {
        let (text, place) = self.describe(severity, problem);
        self.client.report(&text, place);
    }

    fn describe(&self, severity: &str, problem: &ScriptError) -> (String, Option<(PathBuf, u32)>) {
        let prefix = problem.location().map_or(String::new(), |(file, line)| format!("{file}:{line}: "));
        let mut places = problem.stack().iter().filter_map(|frame| frame.source.as_ref());
        let place = places.find_map(|(file, line)| Some((self.paths.get(file)?.clone(), *line)));
        (format!("{prefix}{severity}: {problem}"), place)
    }

    /// Gives the exit status.
    fn fail(&self, failure: &Failure) -> u8 {
        match failure {
            Failure::Script(error) => self.report("error", error),
            other => self.client.report(&format!("error: {other}"), None),
        }
        1
    }
}
