//! The trees of variables: a call's locals, its object, and the world with its actors.

use crate::Outcome;
use crate::session::Session;
use serde_json::{Value, json};
use std::ops::Range;
use usc_format::package::FunctionFlags;
use usc_runtime::debug::{ActorStatus, Call, Halt, ObjectKey, Shown, TimerLine};

/// Something that the editor can expand.
#[derive(Clone)]
pub enum Node {
    Locals(Option<Call>),
    Object(ObjectKey, Option<Call>),
    /// With the expression that gives it in the call, if there is one.
    Value(Shown, Option<String>, Option<Call>),
    World,
    Actors,
    Actor(ActorStatus),
    Timers(Vec<TimerLine>),
    /// One of the calls that the actor waits in.
    Waiting(ActorStatus, usize),
}

impl Node {
    /// The call in whose scope a new value for one of its variables is meant.
    pub fn call(&self) -> Option<Call> {
        if let Node::Locals(call) | Node::Object(_, call) | Node::Value(_, _, call) = self { *call } else { None }
    }
}

/// A count of zero means all.
pub fn page(start: &Value, count: &Value) -> Range<usize> {
    let start = start.as_u64().unwrap_or(0) as usize;
    start..count.as_u64().filter(|&count| count > 0).map_or(usize::MAX, |count| start.saturating_add(count as usize))
}

/// The script's variables under a node. It has none if it is one of the debugger's own lists.
fn variables_under(halt: &mut Halt, node: &Node, range: Range<usize>) -> Vec<Shown> {
    let all = match node {
        Node::Value(value, ..) => return halt.parts_of(&value.place, range),
        Node::Locals(Some(call)) => halt.locals(call),
        Node::Object(object, _) => halt.variables_of(object),
        Node::Waiting(actor, call) => halt.waiting_locals(actor, *call),
        Node::Locals(None) | Node::World | Node::Actors | Node::Actor(_) | Node::Timers(_) => Vec::new(),
    };
    all.into_iter().skip(range.start).take(range.len()).collect()
}

fn seconds(time: impl Into<f64>) -> String {
    format!("{} s", (time.into() * 1000.0).round() / 1000.0)
}

fn timer_text(timer: &TimerLine) -> String {
    let repeats = if timer.loops { format!(", every {}", seconds(timer.rate)) } else { String::new() };
    format!("in {}{repeats}{}", seconds(timer.left), if timer.is_paused { ", paused" } else { "" })
}

impl Session {
    fn add_node(&mut self, node: Node) -> Outcome<usize> {
        let nodes = &mut self.stopped()?.nodes;
        nodes.push(node);
        Ok(nodes.len())
    }

    pub fn node(&mut self, reference: u64) -> Outcome<Node> {
        let node = (reference as usize).checked_sub(1).and_then(|index| self.stopped.as_ref()?.nodes.get(index));
        node.cloned().ok_or_else(|| "there is no such `variablesReference` in this stop".to_owned())
    }

    pub fn scopes(&mut self, halt: &mut Halt, arguments: &Value) -> Outcome {
        let call = self.call_of(&arguments["frameId"])?;
        let mut scopes = vec![("Locals", Node::Locals(call))];
        let has_self = |call: &Call| !halt.program().package()[call.function].is(FunctionFlags::STATIC);
        if let Some(object) = call.filter(has_self).and_then(|call| halt.object_of(&call)) {
            scopes.push(("self", Node::Object(object, call)));
        }
        scopes.push(("World", Node::World));
        let scope = |(name, node)| {
            let hint = (name == "Locals").then_some("locals");
            Ok(
                json!({ "name": name, "presentationHint": hint, "variablesReference": self.add_node(node)?, "expensive": false }),
            )
        };
        Ok(json!({ "scopes": scopes.into_iter().map(scope).collect::<Outcome>()? }))
    }

    pub fn variables(&mut self, halt: &mut Halt, arguments: &Value) -> Outcome {
        let node = self.node(arguments["variablesReference"].as_u64().unwrap_or(0))?;
        let range = page(&arguments["start"], &arguments["count"]);
        let is_indexed = matches!(&node, Node::Actors | Node::Value(Shown { elements: 1.., .. }, ..));
        if arguments["filter"] == if is_indexed { "named" } else { "indexed" } {
            return Ok(json!({ "variables": [] }));
        }
        let rows = match &node {
            Node::World => self.world(halt)?,
            Node::Actors => halt.actors(range).into_iter().map(|actor| self.actor(actor)).collect::<Outcome<_>>()?,
            Node::Actor(actor) => self.parts_of_actor(actor)?,
            Node::Timers(timers) => {
                timers.iter().map(|timer| self.row(&timer.function, timer_text(timer), None)).collect::<Outcome<_>>()?
            }
            _ => {
                let variable = |value: Shown| {
                    let expression = match &node {
                        Node::Locals(_) => Some(value.name.clone()),
                        Node::Object(_, Some(_)) => Some(format!("self.{}", value.name)),
                        Node::Value(_, Some(whole), _) if is_indexed => Some(format!("{whole}{}", value.name)),
                        Node::Value(_, Some(whole), _) => Some(format!("{whole}.{}", value.name)),
                        _ => None,
                    };
                    let mut row = self.value_json("value", value.clone(), expression.clone(), node.call())?;
                    (row["name"], row["evaluateName"]) = (value.name.into(), expression.into());
                    Ok(row)
                };
                variables_under(halt, &node, range).into_iter().map(variable).collect::<Outcome<_>>()?
            }
        };
        Ok(json!({ "variables": rows }))
    }

    /// What the answers that have a value share. `key` is for its text.
    pub fn value_json(&mut self, key: &str, value: Shown, expression: Option<String>, call: Option<Call>) -> Outcome {
        let count = |count: usize| (count > 0).then_some(count);
        let mut answer = json!({
            key: value.text,
            "type": value.type_name,
            "namedVariables": count(value.members),
            "indexedVariables": count(value.elements),
            "variablesReference": 0,
        });
        if value.members + value.elements > 0 {
            answer["variablesReference"] = self.add_node(Node::Value(value, expression, call))?.into();
        }
        Ok(answer)
    }

    /// A line that stands for no variable of a script.
    fn row(&mut self, name: &str, text: String, node: Option<Node>) -> Outcome {
        let reference = node.map_or(Ok(0), |node| self.add_node(node))?;
        let hint = json!({ "kind": "virtual", "attributes": ["readOnly"] });
        Ok(json!({ "name": name, "value": text, "variablesReference": reference, "presentationHint": hint }))
    }

    fn world(&mut self, halt: &mut Halt) -> Outcome<Vec<Value>> {
        let count = halt.actor_count();
        let mut actors = self.row("Actors", count.to_string(), (count > 0).then_some(Node::Actors))?;
        actors["indexedVariables"] = count.into();
        let behind = self.present.clock - self.moment.clock;
        Ok(vec![
            self.row("Time", seconds(halt.time()), None)?,
            self.row("Step", self.moment.clock.to_string(), None)?,
            self.row("Steps from the present", behind.to_string(), None)?,
            self.row("History", self.history_text(halt), None)?,
            actors,
        ])
    }

    fn history_text(&self, halt: &Halt) -> String {
        let oldest = halt.oldest_time();
        let size = format!("{:.1} of {:.1} MiB", mebibytes(halt.journal_bytes()), mebibytes(self.history_bytes));
        let gap = halt.gap().map_or(String::new(), |gap| format!("; the newest lines are not recorded, since {gap}"));
        oldest.map_or(format!("none{gap}"), |time| format!("back to {}, in {size}{gap}", seconds(time)))
    }

    fn actor(&mut self, actor: ActorStatus) -> Outcome {
        let state = actor.states.first().map(|state| format!("in {state}"));
        let code = actor.is_running.then(|| "running".to_owned()).or_else(|| self.wait_text(&actor));
        let timers = actor.timers.iter().map(|timer| format!("{} {}", timer.function, timer_text(timer)));
        let text = Vec::from_iter(state.into_iter().chain(code).chain(timers.take(2))).join("; ");
        self.row(&actor.name.clone(), text, Some(Node::Actor(actor)))
    }

    fn wait_text(&self, actor: &ActorStatus) -> Option<String> {
        let target = self.target.as_ref()?;
        let own = actor.calls.iter().find(|&&(function, _)| target.is_own(function));
        let place = own.and_then(|&call| target.place_text(call)).map_or(String::new(), |it| format!(" at {it}"));
        actor.wakes_in.map(|time| format!("waits {}{place}", seconds(time)))
    }

    fn parts_of_actor(&mut self, actor: &ActorStatus) -> Outcome<Vec<Value>> {
        let mut rows = vec![
            self.row("self", actor.name.clone(), Some(Node::Object(actor.key.clone(), None)))?,
            self.row("State", actor.states.first().map_or("None", String::as_str).to_owned(), None)?,
        ];
        if actor.states.len() > 1 {
            rows.push(self.row("Paused states", actor.states[1..].join(", "), None)?);
        }
        if let Some(time) = actor.wakes_in {
            rows.push(self.row("Wakes in", seconds(time), None)?);
        }
        for (index, &call) in actor.calls.iter().enumerate() {
            let target = self.target.as_ref().ok_or("notStopped")?;
            let place = target.place_text(call).unwrap_or_else(|| "native".to_owned());
            let name = target.package().function_path(call.0);
            let has_locals = target.package()[call.0].variable(0).is_some();
            rows.push(self.row(&name, place, has_locals.then(|| Node::Waiting(actor.clone(), index)))?);
        }
        if !actor.timers.is_empty() {
            rows.push(self.row("Timers", actor.timers.len().to_string(), Some(Node::Timers(actor.timers.clone())))?);
        }
        Ok(rows)
    }

    /// The variable of this name under a node.
    pub fn variable_in(&mut self, halt: &mut Halt, reference: u64, name: &str) -> Outcome<Shown> {
        find(halt, &self.node(reference)?, name)
    }

    /// The variable that a path such as `Enemy.Items[2].Count` leads to in a frame.
    pub fn variable_by_path(&mut self, halt: &mut Halt, frame: &Value, path: &str) -> Outcome<Shown> {
        let call = self.call_of(frame)?.ok_or("no script is running")?;
        let this = Node::Object(halt.object_of(&call).ok_or("no script is running")?, None);
        let path = path.replace('[', ".[");
        let mut names = path.split('.').map(str::trim);
        let mut variable = match names.next().unwrap_or_default() {
            first if first.eq_ignore_ascii_case("self") => find(halt, &this, names.next().unwrap_or_default())?,
            first => find(halt, &Node::Locals(Some(call)), first).or_else(|_| find(halt, &this, first))?,
        };
        for name in names {
            variable = find(halt, &Node::Value(variable, None, None), name)?;
        }
        Ok(variable)
    }
}

fn mebibytes(bytes: usize) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

fn find(halt: &mut Halt, node: &Node, name: &str) -> Outcome<Shown> {
    let is_array = matches!(node, Node::Value(value, ..) if value.ty.element().is_some());
    let index = name.trim_matches(['[', ']']).parse::<usize>().ok().filter(|_| is_array);
    let mut found = variables_under(halt, node, index.map_or(0..usize::MAX, |it| it..it.saturating_add(1))).into_iter();
    let variable = found.find(|it| index.is_some() || it.name.eq_ignore_ascii_case(name));
    variable.ok_or_else(|| format!("there is no variable `{name}` here"))
}
