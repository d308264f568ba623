//! Plays a story along every path. It takes a snapshot at each menu, and comes back to that for each choice.

use super::code::StoryCode;
use super::frontier::Frontier;
use super::graph::Graph;
use super::guesses::Guesses;
use super::liveness::Liveness;
use super::outline::{self, Shown};
use super::report::{Exploration, Finding, Kind, Shortfall};
use super::situation::Situations;
use super::trail::{Given, Trail};
use crate::commands::{self, COMMAND_TAG};
use crate::failure::Failure;
use crate::session::{Session, TICK};
use indexmap::IndexMap;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use usc_runtime::{Cause, Message, Options, ScriptError, Vm};
use usc_stdlib::story::{Memory, Player, Prompt};

/// A story that shows nothing for an hour of its own time is taken to wait for ever.
const MOST_IDLE_TICKS: u64 = 60 * 60 * 60;
/// What counts as one step of the budget, besides a line or a menu.
const TICKS_FOR_A_STEP: u64 = 100;
const FUEL_FOR_A_STEP: u64 = 10_000;
/// How often a step that draws a random number is taken. Each has other luck.
const TRIES_WITH_CHANCE: u32 = 64;
/// A `persistent` counter makes each playthrough a new one.
const MOST_PLAYTHROUGHS: usize = 8;
/// Of the snapshots that wait.
const MAX_BYTES: usize = 1 << 30;

/// How [`Session::explore`] starts, and how far it goes. Start from the default and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplorePlan {
    /// The lines and menus to play in all. Long waits and long-running code count as several.
    pub steps: u64,
    /// The fuel of one tick. A story that uses it up is taken to go round for ever.
    pub fuel: u64,
    /// That of the first playthrough.
    pub memory: Memory,
    /// The code of a translation, or empty for the original.
    pub language: String,
}

impl Default for ExplorePlan {
    fn default() -> ExplorePlan {
        ExplorePlan { steps: 250_000, fuel: 50_000_000, memory: Memory::default(), language: String::new() }
    }
}

#[derive(Clone)]
enum Answer {
    GoOn,
    Pick(usize),
    Type(String),
    /// Another playthrough, with these values of the `persistent` variables.
    Start(Vec<(String, String)>),
}

#[derive(Clone)]
struct Task {
    snapshot: Rc<Vec<u8>>,
    answer: Answer,
    /// How many random numbers to drop after the answer.
    luck: u32,
    path: Path,
}

/// How far a path has come.
#[derive(Clone, Default)]
struct Path {
    trail: Trail,
    /// Those that have passed since the end of the trail.
    lines: u32,
    /// Its last situation.
    node: Option<usize>,
    playthroughs: usize,
    /// The last line or the picked choice.
    last: Option<Shown>,
}

/// What the VM has logged.
enum Heard {
    Warning(ScriptError),
    /// A stand-in has given a command's result.
    StandIn,
}

struct Explorer<'p> {
    vm: Vm,
    player: Player,
    class: &'p str,
    plan: &'p ExplorePlan,
    heard: Receiver<Heard>,
    /// The VM before the story starts.
    blank: Rc<Vec<u8>>,
    lines: IndexMap<Shown, String>,
    guesses: Guesses,
    situations: Situations<'p>,
    frontier: Frontier<Task>,
    waiting_bytes: usize,
    graph: Graph<Path>,
    starts: HashSet<Vec<(String, String)>>,
    shown: HashSet<Shown>,
    found: Exploration,
}

pub fn explore(session: &Session, class: &str, options: Options, plan: &ExplorePlan) -> Result<Exploration, Failure> {
    let code = StoryCode::of(session.package());
    let liveness = Liveness::of(&code);
    let (sender, heard) = mpsc::channel();
    let commands = commands::with_results(session.package());
    let has_result = move |call: &str| call.split_once('(').is_some_and(|(name, _)| commands.contains(name));
    let mut vm = session.vm(options.fuel(plan.fuel).sink(move |message: Message| {
        match message {
            Message::Warning(warning) => _ = sender.send(Heard::Warning(warning.clone())),
            Message::Log { text, tag: Some(COMMAND_TAG), .. } if has_result(text) => _ = sender.send(Heard::StandIn),
            _ => {}
        }
        Ok(())
    }))?;
    Player::default().set_language(&mut vm, &plan.language)?;
    let mut explorer = Explorer {
        blank: Rc::new(vm.save()?),
        vm,
        player: Player::default(),
        class,
        plan,
        heard,
        lines: outline::lines(&code),
        guesses: Guesses::of(&code),
        situations: Situations::new(session.package(), &liveness),
        frontier: Frontier::new(),
        waiting_bytes: 0,
        graph: Graph::new(),
        starts: HashSet::new(),
        shown: HashSet::new(),
        found: Exploration::new(plan.steps, liveness.uses_chance),
    };
    let remembered = plan.memory.variables().map(|(name, value)| (name.to_owned(), value.to_owned()));
    explorer.add_start(remembered.collect(), Path::default());
    explorer.run()?;
    Ok(explorer.finish())
}

impl Explorer<'_> {
    fn run(&mut self) -> Result<(), Failure> {
        while self.has_budget() {
            let Some(task) = self.frontier.pop() else { break };
            // A new player, so that one path's `persistent` variables do not reach another's.
            self.player = Player::default().with_undo_steps(0);
            let Task { snapshot, answer, luck, mut path } = task.clone();
            match answer {
                Answer::Start(_) => drop(self.vm.load(&snapshot)?),
                _ => drop(self.player.load(&mut self.vm, &snapshot).map_err(|it| Failure::Input(it.to_string()))?),
            }
            let random_state = self.vm.random_state();
            if let Err(error) = self.give(answer, luck, &mut path).and_then(|()| self.follow(&mut path)) {
                self.report_error(&error, &path);
                self.graph.mark_way_out(path.node);
            }
            let has_drawn = self.found.uses_chance && self.vm.random_state() != random_state;
            if has_drawn && luck + 1 < TRIES_WITH_CHANCE {
                self.graph.mark_open(task.path.node.filter(|_| !matches!(task.answer, Answer::Start(_))));
                let place = task.path.last.as_ref().map_or("", |last| &last.place);
                self.frontier.push(format!("luck {place}"), Task { luck: luck + 1, ..task });
            } else {
                drop(task);
            }
            self.waiting_bytes -= if Rc::strong_count(&snapshot) == 1 { snapshot.len() } else { 0 };
        }
        Ok(())
    }

    fn has_budget(&self) -> bool {
        self.found.steps < self.plan.steps && self.waiting_bytes < MAX_BYTES
    }

    fn give(&mut self, answer: Answer, luck: u32, path: &mut Path) -> Result<(), ScriptError> {
        self.vm.set_fuel(self.plan.fuel)?;
        match answer {
            Answer::GoOn => {
                path.lines += 1;
                self.player.advance(&mut self.vm)?;
            }
            Answer::Pick(index) => {
                self.extend(path, Given::Typed((index + 1).to_string()));
                path.last = self.player.places().nth(index).map(|it| Shown { place: it.to_owned(), is_choice: true });
                self.player.choose(&mut self.vm, index)?;
            }
            Answer::Type(text) => {
                self.extend(path, Given::Typed(text.clone()));
                self.player.type_text(&mut self.vm, &text)?;
            }
            Answer::Start(values) => {
                if path.playthroughs > 0 {
                    self.extend(path, Given::Restart);
                }
                (path.playthroughs, path.node, path.last) = (path.playthroughs + 1, None, None);
                self.start(&values)?;
            }
        }
        if luck > 0 {
            self.extend(path, Given::Luck { draws: luck, lines: path.lines });
            change_luck(&mut self.vm, luck)?;
        }
        Ok(())
    }

    fn extend(&mut self, path: &mut Path, given: Given) {
        (path.trail, path.lines) = (self.found.trails.extend(path.trail, given), 0);
    }

    fn start(&mut self, values: &[(String, String)]) -> Result<(), ScriptError> {
        self.vm.enter(|context| {
            let defaults = context.defaults(context.find_class(self.class))?;
            values.iter().try_for_each(|(name, value)| context.set_variable_text(defaults, name, value).map(drop))
        })?;
        self.player.start(&mut self.vm, self.class)?;
        let values = self.persistent()?;
        self.situations.persistent = values.iter().map(|(name, _)| name.clone()).collect();
        self.starts.insert(values);
        Ok(())
    }

    fn persistent(&mut self) -> Result<Vec<(String, String)>, ScriptError> {
        let variables = self.player.variables(&mut self.vm)?.into_iter().filter(|it| it.is_persistent);
        Ok(variables.map(|it| (it.identifier.to_lowercase(), it.value)).collect())
    }

    fn add_start(&mut self, values: Vec<(String, String)>, path: Path) {
        let task = Task { snapshot: Rc::clone(&self.blank), answer: Answer::Start(values), luck: 0, path };
        self.frontier.push(String::new(), task);
    }

    /// Goes on through lines, until the path forks, ends, or joins another.
    fn follow(&mut self, path: &mut Path) -> Result<(), ScriptError> {
        while self.wait_for_prompt(path)? {
            self.found.steps += 1;
            let is_choice = matches!(self.player.prompt(), Some(Prompt::Menu(_)));
            let rows = Vec::from_iter(self.player.places().map(|it| Shown { place: it.to_owned(), is_choice }));
            path.last = rows.first().cloned();
            self.shown.extend(rows);
            if !self.arrive(path)? {
                break;
            } else if self.found.uses_chance || !matches!(self.player.prompt(), Some(Prompt::Line(_))) {
                return self.fork(path);
            } else if !self.has_budget() {
                self.found.shortfall = Some(Shortfall::Steps);
                self.graph.mark_way_out(path.node);
                break;
            }
            self.player.advance(&mut self.vm)?;
        }
        Ok(())
    }

    /// Gives false if none comes.
    fn wait_for_prompt(&mut self, path: &Path) -> Result<bool, ScriptError> {
        for tick in 1..=MOST_IDLE_TICKS {
            self.vm.set_fuel(self.plan.fuel)?;
            let outcome = self.player.tick(&mut self.vm, TICK);
            let used = self.plan.fuel.saturating_sub(self.vm.fuel().unwrap_or(0));
            self.found.steps += used / FUEL_FOR_A_STEP + u64::from(tick % TICKS_FOR_A_STEP == 0);
            while let Ok(heard) = self.heard.try_recv() {
                match heard {
                    Heard::Warning(warning) => self.report_error(&warning, path),
                    Heard::StandIn => {
                        self.found.has_stood_in = true;
                        self.graph.mark_open(path.node);
                    }
                }
            }
            outcome?;
            if self.player.prompt().is_some() {
                return Ok(true);
            } else if self.player.has_ended(&mut self.vm)? {
                self.end(path)?;
                return Ok(false);
            }
        }
        self.report_dead_end(path, "after this, the story shows nothing for an hour");
        self.graph.mark_way_out(path.node);
        Ok(false)
    }

    /// Records the situation, and gives whether the path is to go on from it.
    fn arrive(&mut self, path: &mut Path) -> Result<bool, ScriptError> {
        // A function that asks has locals, which a situation lacks. So only the prompts of sheets can be compared.
        let is_of_sheet = path.last.as_ref().is_some_and(|last| self.lines.contains_key(last));
        let situation = is_of_sheet.then(|| self.situations.now(&self.player, &mut self.vm)).transpose()?;
        let (node, is_new) = self.graph.arrive(situation, path.node, || path.clone());
        path.node = Some(node);
        Ok(is_new)
    }

    /// In a story that uses chance, a line forks too, so that the step after it can be taken again.
    fn fork(&mut self, path: &Path) -> Result<(), ScriptError> {
        let places = Vec::from_iter(self.player.places());
        let answers = match self.player.prompt() {
            Some(Prompt::Menu(choices)) => {
                let enabled = (0..choices.len()).filter(|&index| !choices[index].is_disabled);
                Vec::from_iter(enabled.map(|index| (places[index].to_owned(), Answer::Pick(index))))
            }
            Some(Prompt::Input(input)) => {
                self.graph.mark_open(path.node);
                let texts = self.guesses.for_input(input, &self.player.variables(&mut self.vm)?).into_iter();
                Vec::from_iter(texts.map(|text| (format!("{} {text}", places[0]), Answer::Type(text))))
            }
            _ => vec![(places.concat(), Answer::GoOn)],
        };
        let snapshot = Rc::new(self.vm.save()?);
        self.waiting_bytes += snapshot.len();
        for (name, answer) in answers {
            self.frontier.push(name, Task { snapshot: Rc::clone(&snapshot), answer, luck: 0, path: path.clone() });
        }
        Ok(())
    }

    fn end(&mut self, path: &Path) -> Result<(), ScriptError> {
        self.graph.mark_way_out(path.node);
        if let Some(place) = self.passed_over_menu() {
            let text = "no choice of this menu can be picked, and the story ends";
            self.found.add(Kind::DeadEnd, Finding::new(&place, text, path.trail));
            return Ok(());
        }
        let (place, words) = self.describe(path);
        let text =
            if words.is_empty() { self.player.label().to_owned() } else { format!("{}, {words}", self.player.label()) };
        self.found.add(Kind::Ending, Finding::new(&place, &text, path.trail));
        if !self.situations.persistent.is_empty() {
            let values = self.persistent()?;
            match self.starts.insert(values.clone()) {
                true if path.playthroughs == MOST_PLAYTHROUGHS => {
                    self.found.playthrough_limit = Some(MOST_PLAYTHROUGHS)
                }
                true => self.add_start(values, path.clone()),
                false => {}
            }
        }
        Ok(())
    }

    /// The menu that had nothing to pick, if nothing has been shown since.
    fn passed_over_menu(&mut self) -> Option<String> {
        let place = self.vm.enter(|context| {
            let story = context.defaults(context.find_class("Storytelling.Story"))?;
            context.get::<String>(story, "PassedOver")
        });
        place.ok().filter(|place| !place.is_empty())
    }

    fn report_error(&mut self, error: &ScriptError, path: &Path) {
        if error.cause() == Cause::OutOfFuel {
            // Where the fuel ran out is chance.
            match self.passed_over_menu() {
                Some(place) => {
                    let text = "no choice of this menu can be picked, and the story goes round for ever";
                    self.found.add(Kind::DeadEnd, Finding::new(&place, text, path.trail));
                }
                None => self.report_dead_end(path, "after this, the story goes round without showing anything"),
            }
            return;
        }
        let mut sources = error.stack().iter().filter_map(|frame| frame.source.as_ref());
        let source = sources.find(|(file, _)| !file.starts_with("Storytelling/"));
        let place = source.map_or_else(|| self.describe(path).0, |(file, row)| format!("{file}:{row}"));
        self.found.add(Kind::Error, Finding::new(&place, error.message(), path.trail));
    }

    fn report_dead_end(&mut self, path: &Path, why: &str) {
        self.found.add(Kind::DeadEnd, Finding::new(&self.describe(path).0, why, path.trail));
    }

    /// The place and the quoted words of the path's last line or choice.
    fn describe(&self, path: &Path) -> (String, String) {
        let Some(last) = &path.last else { return ("the start".to_owned(), String::new()) };
        (last.place.clone(), self.lines.get(last).map_or_else(String::new, |words| super::report::quoted(words)))
    }

    fn finish(mut self) -> Exploration {
        let untried = Vec::from_iter(self.frontier.tasks().map(|task| task.path.clone()));
        if !untried.is_empty() {
            self.found.shortfall =
                Some(if self.waiting_bytes < MAX_BYTES { Shortfall::Steps } else { Shortfall::Memory });
        }
        for path in &untried {
            self.graph.mark_way_out(path.node);
        }
        for (path, is_sure) in self.graph.traps() {
            let (kind, text) = match is_sure {
                true => (Kind::DeadEnd, "from here, no answer leads to an ending"),
                false => {
                    (Kind::PossibleDeadEnd, "from here, only other luck, input or commands could lead to an ending")
                }
            };
            self.found.add(kind, Finding::new(&self.describe(path).0, text, path.trail));
        }
        self.found.lines = self.lines.len();
        let unseen = self.lines.iter().filter(|(line, _)| !self.shown.contains(line));
        self.found.never_shown = unseen.map(|(line, words)| Finding::of_line(line, words)).collect();
        self.found
    }
}

/// Drops this many random numbers, as `:luck` does in a list of answers.
pub fn change_luck(vm: &mut Vm, draws: u32) -> Result<(), ScriptError> {
    vm.enter(|context| {
        for _ in 0..draws {
            context.random();
        }
        Ok(())
    })
}
