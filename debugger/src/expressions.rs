//! Evaluating expressions, and setting variables.
//!
//! Only the debug console may change anything. What it does is an *edit*, which each replay makes again at its moment.

use crate::Outcome;
use crate::control::Goal;
use crate::session::{Owner, Session};
use crate::sources::Target;
use serde_json::{Value, json};
use std::sync::Arc;
use usc_compiler::editor::{CompiledWatch, WatchScope};
use usc_format::package::Type;
use usc_runtime::debug::{Call, CodePlace, Evaluation, Halt, Moment, Place, Watch, named_variables};

/// A user who hovers over a large file would otherwise fill the memory.
const MAX_KNOWN_WATCHES: usize = 1000;

/// Where a watch runs, its text, and the type that its value must have.
pub type WatchKey = (Option<CodePlace>, String, Option<Type>);

pub struct Edit {
    pub moment: Moment,
    watch: Arc<Watch>,
    call: Option<Call>,
    /// The variable that gets the watch's value.
    place: Option<Place>,
}

impl Edit {
    fn make(&self, halt: &mut Halt) -> Evaluation {
        let mut evaluation = halt.evaluate(&self.watch, self.call.as_ref());
        if let (Ok(Some(value)), Some(place)) = (&evaluation.outcome, &self.place) {
            evaluation.outcome = halt.assign(place, value).map(|()| Some(place.clone()));
        }
        evaluation
    }
}

pub fn compile(target: &Target, place: Option<CodePlace>, text: &str, wanted: Option<Type>) -> Outcome<CompiledWatch> {
    let package = target.package();
    let variables = &place.map(|place| named_variables(package, place)).unwrap_or_default();
    let scope = WatchScope { package, function: place.map(|(function, _)| function), variables, wanted };
    target.analysis.as_ref()?.compile_watch(scope, text)
}

impl Session {
    fn watch(&mut self, halt: &Halt, call: Option<&Call>, text: &str, wanted: Option<Type>) -> Outcome<Arc<Watch>> {
        let target = self.target.as_ref().ok_or("notStopped")?;
        if self.watches.len() == MAX_KNOWN_WATCHES {
            self.watches.clear();
        }
        let place = call.map(|call| (call.function, call.offset));
        let prepare = || {
            let CompiledWatch { body, result, kinds } = compile(target, place, text, wanted)?;
            let watch = halt.prepare_watch(call.map(|call| call.function), (body, result), &kinds);
            watch.map(Arc::new).map_err(|error| error.message().to_owned())
        };
        self.watches.entry((place, text.to_owned(), wanted)).or_insert_with(prepare).clone()
    }

    fn watch_with_no_effect(
        &mut self,
        halt: &Halt,
        call: Option<&Call>,
        text: &str,
        wanted: Option<Type>,
    ) -> Outcome<Arc<Watch>> {
        let watch = self.watch(halt, call, text, wanted)?;
        match watch.effect() {
            Some(effect) => Err(format!("only the debug console can evaluate this, since it {effect}")),
            None => Ok(watch),
        }
    }

    /// Evaluates an expression that must change nothing. It gives what the script would, also after a warning.
    pub fn look_at(
        &mut self,
        halt: &mut Halt,
        call: Option<&Call>,
        text: &str,
        wanted: Option<Type>,
    ) -> Outcome<Option<Place>> {
        let watch = self.watch_with_no_effect(halt, call, text, wanted)?;
        halt.evaluate(&watch, call).outcome.map_err(|error| error.message().to_owned())
    }

    pub fn evaluate(&mut self, halt: &mut Halt, arguments: &Value) -> Outcome {
        let text =
            arguments["expression"].as_str().filter(|it| !it.trim().is_empty()).ok_or("there is no expression")?;
        let is_console = matches!(arguments["context"].as_str(), None | Some("repl"));
        if let Some(answer) = is_console.then(|| self.pick_choice(halt, text)).flatten() {
            return answer;
        }
        let call = self.call_of(&arguments["frameId"])?;
        let watch = match is_console {
            true => self.watch(halt, call.as_ref(), text, None)?,
            false => self.watch_with_no_effect(halt, call.as_ref(), text, None)?,
        };
        let Evaluation { outcome, log, warning } = match watch.effect() {
            Some(_) => self.edit(halt, watch, call, None)?,
            None => halt.evaluate(&watch, call.as_ref()),
        };
        for line in log.iter().filter(|_| is_console) {
            self.client.print("stdout", line);
        }
        let (text, value) = match outcome.map_err(|error| error.message().to_owned())? {
            None if warning.is_none() => self.assigned(halt, call.as_ref(), text).unwrap_or((text, None)),
            value => (text, value),
        };
        let Some(mut value) = value.and_then(|place| halt.show("", &place)) else {
            return Ok(json!({ "result": warning.as_ref().map_or("", |it| it.message()), "variablesReference": 0 }));
        };
        if let Some(warning) = warning {
            value.text += &format!(" ({})", warning.message());
        }
        let is_operand = !text.trim().contains([' ', '+', '-', '*', '/']);
        self.value_json(
            "result",
            value,
            Some(if is_operand { text.trim().to_owned() } else { format!("({text})") }),
            call,
        )
    }

    /// The left side of an assignment that has just run, with its value. The language gives `=` itself none.
    fn assigned<'a>(
        &mut self,
        halt: &mut Halt,
        call: Option<&Call>,
        text: &'a str,
    ) -> Option<(&'a str, Option<Place>)> {
        text.match_indices('=').find_map(|(end, _)| {
            let left = self.watch_with_no_effect(halt, call, &text[..end], None).ok()?;
            let Evaluation { outcome, warning, .. } = halt.evaluate(&left, call);
            Some((&text[..end], outcome.ok()?.filter(|_| warning.is_none())))
        })
    }

    /// `None` unless a story's menu waits, and the text is a number.
    fn pick_choice(&mut self, halt: &Halt, text: &str) -> Option<Outcome> {
        let menu = self.menu.as_mut().filter(|_| !halt.is_replica())?;
        let number: usize = text.trim().parse().ok()?;
        if !(1..=menu.choices).contains(&number) {
            return Some(Err(format!("pick a choice, from 1 to {}", menu.choices)));
        }
        menu.picked = Some(number - 1);
        let goal = self.stopped.as_mut()?.interrupted.take();
        self.resume(goal.unwrap_or(Goal::Run));
        Some(Ok(json!({ "result": "", "variablesReference": 0 })))
    }

    pub fn set_variable(&mut self, halt: &mut Halt, arguments: &Value) -> Outcome {
        let reference = arguments["variablesReference"].as_u64().unwrap_or(0);
        let name = arguments["name"].as_str().ok_or("the request has no `name`")?;
        let text = arguments["value"].as_str().ok_or("the request has no `value`")?;
        let variable = self.variable_in(halt, reference, name)?;
        let call = self.node(reference)?.call().or(self.call_of(&Value::Null)?);
        let watch = self.watch(halt, call.as_ref(), text, Some(variable.ty))?;
        let outcome = self.edit(halt, watch, call, Some(variable.place))?.outcome;
        let value = outcome.map_err(|error| error.message().to_owned())?.and_then(|place| halt.show(name, &place));
        self.value_json("value", value.ok_or("that variable is gone")?, None, call)
    }

    pub fn set_expression(&mut self, halt: &mut Halt, arguments: &Value) -> Outcome {
        let variable = arguments["expression"].as_str().ok_or("the request has no `expression`")?;
        let text = arguments["value"].as_str().ok_or("the request has no `value`")?;
        let call = self.call_of(&arguments["frameId"])?;
        let read = self.watch_with_no_effect(halt, call.as_ref(), variable, None)?;
        let assignment = self.watch(halt, call.as_ref(), &format!("{variable} = {text}"), None)?;
        let Evaluation { outcome, warning, .. } = self.edit(halt, assignment, call, None)?;
        if let Some(problem) = outcome.err().or(warning) {
            return Err(problem.message().to_owned());
        }
        let value = halt.evaluate(&read, call.as_ref()).outcome.map_err(|error| error.message().to_owned())?;
        let value = value.and_then(|place| halt.show("", &place)).ok_or("that variable is gone")?;
        self.value_json("value", value, Some(variable.to_owned()), call)
    }

    fn edit(
        &mut self,
        halt: &mut Halt,
        watch: Arc<Watch>,
        call: Option<Call>,
        place: Option<Place>,
    ) -> Outcome<Evaluation> {
        if halt.is_replica() && self.owner == Owner::Game {
            return Err("a game's past cannot be changed; continue to the present first".to_owned());
        }
        halt.check_change(place.as_ref()).map_err(|error| error.message().to_owned())?;
        let edit = Edit { moment: self.moment, watch, call, place };
        let evaluation = edit.make(halt);
        if halt.is_replica() && self.fork.replace(self.moment).is_none() {
            self.client.say("This changes the past, so all that came after it will run again.");
            self.edits.retain(|earlier| earlier.moment <= edit.moment);
            self.breakpoints.forget_after(edit.moment);
        }
        self.edits.push(edit);
        Ok(evaluation)
    }

    /// Makes the edits of this moment in a VM that has come to it afresh, and says whether there were any.
    pub fn repeat_edits(&mut self, halt: &mut Halt) -> bool {
        let first = self.edits.partition_point(|edit| edit.moment < self.moment);
        let due = self.edits[first..].iter().take_while(|edit| edit.moment == self.moment);
        due.map(|edit| edit.make(halt)).count() > 0
    }
}
