//! Plays a story along every path. It takes a snapshot at each menu, and comes back to that for each choice.

use super::code::StoryCode;
use super::frontier::Frontier;
use super::liveness::Liveness;
use super::outline::{self, Shown};
use super::report::{Exploration, Finding, Shortfall};
use super::situation::Situations;
use crate::failure::Failure;
use crate::session::{Session, TICK};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use usc_runtime::{Cause, Message, Options, ScriptError, Vm};
use usc_stdlib::story::{Memory, Player, Prompt};

/// A story that shows nothing for an hour of its own time is taken to wait for ever.
const MOST_IDLE_TICKS: u64 = 60 * 60 * 60;
/// What counts as one step of the budget, besides a line or a menu.
const TICKS_FOR_A_STEP: u64 = 100;
const FUEL_FOR_A_STEP: u64 = 10_000;
/// How often paths go on from one point in a story that uses chance. Each has other luck.
const TRIES_WITH_CHANCE: u8 = 16;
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
    Pick(usize),
    Type(String),
    /// Another playthrough, with these values of the `persistent` variables.
    Start(Vec<(String, String)>),
}

struct Task {
    snapshot: Rc<Vec<u8>>,
    answer: Answer,
    path: Path,
}

/// How far a path has come.
#[derive(Clone, Default)]
struct Path {
    /// Its last answer among the explorer's, and its last situation.
    answer: Option<usize>,
    node: Option<usize>,
    playthroughs: usize,
    /// The last line or the picked choice.
    last: Option<Shown>,
}

/// A situation that some path has reached.
struct Node {
    /// The first such path, with this prompt as its last.
    path: Path,
    /// Whether a path goes from here straight to an ending or an error, or has not been followed.
    is_way_out: bool,
    predecessors: Vec<usize>,
    tries: u8,
}

struct Explorer<'p> {
    vm: Vm,
    player: Player,
    class: &'p str,
    plan: &'p ExplorePlan,
    warnings: Receiver<ScriptError>,
    /// The VM before the story starts.
    blank: Rc<Vec<u8>>,
    lines: IndexMap<Shown, String>,
    guesses: HashMap<String, Vec<String>>,
    situations: Situations<'p>,
    frontier: Frontier<Task>,
    waiting_bytes: usize,
    nodes: Vec<Node>,
    node_indexes: HashMap<u64, usize>,
    /// Each as it is typed, with the one before it.
    answers: Vec<(Option<usize>, String)>,
    starts: HashSet<Vec<(String, String)>>,
    shown: HashSet<Shown>,
    found: Exploration,
}

pub fn explore(session: &Session, class: &str, options: Options, plan: &ExplorePlan) -> Result<Exploration, Failure> {
    let code = StoryCode::of(session.package());
    let liveness = Liveness::of(&code);
    let (sender, warnings) = mpsc::channel();
    let mut vm = session.vm(options.fuel(plan.fuel).sink(move |message: Message| {
        if let Message::Warning(warning) = message {
            _ = sender.send(warning.clone());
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
        warnings,
        lines: outline::lines(&code),
        guesses: outline::guesses(&code),
        situations: Situations::new(session.package(), &liveness),
        frontier: Frontier::new(),
        waiting_bytes: 0,
        nodes: Vec::new(),
        node_indexes: HashMap::new(),
        answers: Vec::new(),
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
            let Some(Task { snapshot, answer, mut path }) = self.frontier.pop() else { break };
            self.waiting_bytes -= if Rc::strong_count(&snapshot) == 1 { snapshot.len() } else { 0 };
            // A new player, so that one path's `persistent` variables do not reach another's.
            self.player = Player::default().with_undo_steps(0);
            match answer {
                Answer::Start(_) => drop(self.vm.load(&snapshot)?),
                _ => drop(self.player.load(&mut self.vm, &snapshot).map_err(|it| Failure::Input(it.to_string()))?),
            }
            if let Err(error) = self.give(answer, &mut path).and_then(|()| self.follow(&mut path)) {
                self.report_error(&error, &path);
                self.mark_way_out(&path);
            }
        }
        Ok(())
    }

    fn has_budget(&self) -> bool {
        self.found.steps < self.plan.steps && self.waiting_bytes < MAX_BYTES
    }

    fn give(&mut self, answer: Answer, path: &mut Path) -> Result<(), ScriptError> {
        self.vm.set_fuel(self.plan.fuel)?;
        let typed = match &answer {
            Answer::Pick(index) => Some((index + 1).to_string()),
            Answer::Type(text) => Some(text.clone()),
            Answer::Start(_) => (path.playthroughs > 0).then(|| "/".to_owned()),
        };
        if let Some(typed) = typed {
            self.answers.push((path.answer, typed));
            path.answer = Some(self.answers.len() - 1);
        }
        match answer {
            Answer::Pick(index) => {
                path.last = self.player.places().nth(index).map(|it| Shown { place: it.to_owned(), is_choice: true });
                self.player.choose(&mut self.vm, index)
            }
            Answer::Type(text) => self.player.type_text(&mut self.vm, &text),
            Answer::Start(values) => {
                (path.playthroughs, path.node, path.last) = (path.playthroughs + 1, None, None);
                self.start(&values)
            }
        }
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
        let task = Task { snapshot: Rc::clone(&self.blank), answer: Answer::Start(values), path };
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
            } else if !matches!(self.player.prompt(), Some(Prompt::Line(_))) {
                return self.fork(path);
            } else if !self.has_budget() {
                self.found.shortfall = Some(Shortfall::Steps);
                self.mark_way_out(path);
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
            while let Ok(warning) = self.warnings.try_recv() {
                self.report_error(&warning, path);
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
        self.mark_way_out(path);
        Ok(false)
    }

    /// Records the situation, and gives whether the path is to go on from it.
    fn arrive(&mut self, path: &mut Path) -> Result<bool, ScriptError> {
        // A function that asks has locals, which a situation lacks. So only the prompts of sheets can be compared.
        let is_of_sheet = path.last.as_ref().is_some_and(|last| self.lines.contains_key(last));
        let situation = is_of_sheet.then(|| self.situations.now(&self.player, &mut self.vm)).transpose()?;
        let next = self.nodes.len();
        let index = situation.map_or(next, |situation| *self.node_indexes.entry(situation).or_insert(next));
        if index == next {
            self.nodes.push(Node { path: path.clone(), is_way_out: false, predecessors: Vec::new(), tries: 0 });
        }
        let node = &mut self.nodes[index];
        node.predecessors.extend(path.node.replace(index));
        node.tries = node.tries.saturating_add(1);
        Ok(node.tries <= if self.found.uses_chance { TRIES_WITH_CHANCE } else { 1 })
    }

    fn fork(&mut self, path: &Path) -> Result<(), ScriptError> {
        let places = Vec::from_iter(self.player.places());
        let answers = match self.player.prompt() {
            Some(Prompt::Menu(choices)) => {
                let enabled = (0..choices.len()).filter(|&index| !choices[index].is_disabled);
                Vec::from_iter(enabled.map(|index| (places[index].to_owned(), Answer::Pick(index))))
            }
            Some(Prompt::Input(input)) => {
                let guesses = self.guesses.get(&input.variable.to_lowercase()).into_iter().flatten().cloned();
                let texts = [String::new()].into_iter().chain(guesses).filter(|it| input.value_for(it).is_some());
                Vec::from_iter(texts.map(|text| (format!("{} {text}", places[0]), Answer::Type(text))))
            }
            _ => Vec::new(),
        };
        let snapshot = Rc::new(self.vm.save()?);
        self.waiting_bytes += snapshot.len();
        for (name, answer) in answers {
            self.frontier.push(name, Task { snapshot: Rc::clone(&snapshot), answer, path: path.clone() });
        }
        Ok(())
    }

    fn end(&mut self, path: &Path) -> Result<(), ScriptError> {
        self.mark_way_out(path);
        if let Some(place) = self.passed_over_menu() {
            let finding =
                Finding::new(&place, "no choice of this menu can be picked, and the story ends", self.typed(path));
            self.found.add_dead_end(finding);
            return Ok(());
        }
        let (place, words) = self.describe(path);
        let text =
            if words.is_empty() { self.player.label().to_owned() } else { format!("{}, {words}", self.player.label()) };
        self.found.add_ending(Finding::new(&place, &text, self.typed(path)));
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

    fn mark_way_out(&mut self, path: &Path) {
        if let Some(node) = path.node {
            self.nodes[node].is_way_out = true;
        }
    }

    fn report_error(&mut self, error: &ScriptError, path: &Path) {
        if error.cause() == Cause::OutOfFuel {
            // Where the fuel ran out is chance.
            match self.passed_over_menu() {
                Some(place) => {
                    let text = "no choice of this menu can be picked, and the story goes round for ever";
                    self.found.add_dead_end(Finding::new(&place, text, self.typed(path)));
                }
                None => self.report_dead_end(path, "after this, the story goes round without showing anything"),
            }
            return;
        }
        let mut sources = error.stack().iter().filter_map(|frame| frame.source.as_ref());
        let source = sources.find(|(file, _)| !file.starts_with("Storytelling/"));
        let place = source.map_or_else(|| self.describe(path).0, |(file, row)| format!("{file}:{row}"));
        self.found.add_error(Finding::new(&place, error.message(), self.typed(path)));
    }

    fn report_dead_end(&mut self, path: &Path, why: &str) {
        self.found.add_dead_end(Finding::new(&self.describe(path).0, why, self.typed(path)));
    }

    /// The place and the quoted words of the path's last line or choice.
    fn describe(&self, path: &Path) -> (String, String) {
        let Some(last) = &path.last else { return ("the start".to_owned(), String::new()) };
        (last.place.clone(), self.lines.get(last).map_or_else(String::new, |words| super::report::quoted(words)))
    }

    fn typed(&self, path: &Path) -> Vec<String> {
        let indexes = std::iter::successors(path.answer, |&index| self.answers[index].0);
        let mut typed = Vec::from_iter(indexes.map(|index| self.answers[index].1.clone()));
        typed.reverse();
        typed
    }

    fn finish(mut self) -> Exploration {
        let untried = Vec::from_iter(self.frontier.tasks().map(|task| task.path.clone()));
        if !untried.is_empty() {
            self.found.shortfall =
                Some(if self.waiting_bytes < MAX_BYTES { Shortfall::Steps } else { Shortfall::Memory });
        }
        for path in &untried {
            self.mark_way_out(path);
        }
        self.report_traps();
        self.found.lines = self.lines.len();
        let unseen = self.lines.iter().filter(|(line, _)| !self.shown.contains(line));
        self.found.never_shown = unseen.map(|(line, words)| Finding::of_line(line, words)).collect();
        self.found
    }

    /// Reports where paths enter a part of the story from which no answer leads to an ending.
    fn report_traps(&mut self) {
        let mut has_way_out = Vec::from_iter(self.nodes.iter().map(|node| node.is_way_out));
        let mut pending = Vec::from_iter((0..self.nodes.len()).filter(|&index| has_way_out[index]));
        while let Some(index) = pending.pop() {
            let predecessors = self.nodes[index].predecessors.iter().copied();
            pending.extend(predecessors.filter(|&it| !std::mem::replace(&mut has_way_out[it], true)));
        }
        let entrances = self.nodes.iter().zip(&has_way_out).filter(|(_, has_way_out)| !**has_way_out);
        let entrances = entrances.map(|(node, _)| &node.path).filter(|path| path.node.is_none_or(|it| has_way_out[it]));
        for path in Vec::from_iter(entrances.cloned()) {
            self.report_dead_end(&path, "from here, no answer leads to an ending");
        }
    }
}
