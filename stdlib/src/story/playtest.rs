//! What a playtester does besides playing, and what a tool asks.

use super::natives::depth;
use super::player::Player;
use super::script::{enter, teller};
use super::staging::is_same;
use super::variables::{self, Variable};
use crate::Result;
use usc_runtime::{ScriptError, StateChange, Vm};

impl Player {
    /// The last label that the story has passed, as `Sheet.Label`, or the sheet's name above its first label.
    pub fn label(&self) -> &str {
        &self.screen.label
    }

    /// The file and the row of the waiting line, or of each choice, as in `Game/Quay.csv:12`.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.screen.rows.iter().map(|(_, place)| place.as_str())
    }

    /// The places of the calls that have not returned, the oldest first.
    pub fn calls(&self, vm: &mut Vm) -> Result<Vec<String>> {
        enter(vm, |context, story| {
            let mut calls: Vec<String> = context.get(story, "Calls").unwrap_or_default();
            let depth = teller(context, story).and_then(|teller| depth(context, teller));
            calls.truncate(depth.unwrap_or(0));
            Ok(calls)
        })
    }

    /// The variables of the actor that was started, in the order of their declarations.
    pub fn variables(&self, vm: &mut Vm) -> Result<Vec<Variable>> {
        enter(vm, |context, story| {
            let teller = teller(context, story)?;
            variables::of(context, teller)
        })
    }

    /// Sets one of those from text, as a step that can be undone. What is waiting comes back in the next tick.
    pub fn set_variable(&mut self, vm: &mut Vm, name: &str, value: &str) -> Result<()> {
        let variable = self.variables(vm)?.into_iter().find(|it| is_same(&it.name, name));
        let variable = variable.ok_or_else(|| ScriptError::new(format!("the story has no variable `{name}`")))?;
        self.step(vm, |context, story| {
            let teller = teller(context, story)?;
            if !context.set_variable_text(teller, &variable.identifier, value)? {
                return Err(ScriptError::new(format!("`{value}` is no value for `{}`", variable.name)));
            }
            context.call(story, "Revise", (true,))
        })
    }

    /// Goes to a label of a sheet, as a step that can be undone. Both are named as in the code, where the top is `Begin`.
    pub fn jump(&mut self, vm: &mut Vm, sheet: &str, label: &str) -> Result<()> {
        self.step(vm, |context, story| {
            let teller = teller(context, story)?;
            let (sheet, label) = (context.name(sheet), context.name(label));
            context.goto_state(teller, sheet, label, StateChange::default())?;
            context.call(story, "Revise", (false,))
        })
    }
}
