//! Reads what the script class `Story` has for the player.
//!
//! A package has its own copy of that class, so one from an earlier release lacks some variables. They count as empty.

use super::memory::{Sight, Sights};
use super::prompt::{Choice, Input, InputKind, Line, Prompt};
use super::staging::Staging;
use crate::Result;
use usc_runtime::{Context, Object, ScriptValue};

#[derive(Debug, Default)]
pub(super) struct Screen {
    pub prompt: Option<Prompt>,
    /// For the line, or for each choice: what the memory knows it by, and its file and row.
    pub rows: Vec<(Sights, String)>,
    pub stage: Staging,
    pub label: String,
}

fn newer<T: ScriptValue + Default>(context: &mut Context, object: Object, name: &str) -> T {
    context.get(object, name).unwrap_or_default()
}

impl Screen {
    /// `function` is one of those that give a prompt.
    pub fn read(context: &mut Context, story: Object, function: &str) -> Result<Screen> {
        let shown: Object = context.call(story, function, ())?;
        let language: String = context.get(story, "Language")?;
        let stage = Staging::unpack(&newer::<String>(context, story, "Stage"), &language);
        let mut screen = Screen { stage, label: newer(context, story, "Label"), ..Screen::default() };
        if !shown.is_none() {
            let texts: Vec<String> = context.get(shown, "Choices")?;
            screen.prompt = Some(match texts.is_empty() {
                true => screen.line(context, shown, &language)?,
                false => screen.menu(context, shown, texts, &language)?,
            });
        }
        Ok(screen)
    }

    fn line(&mut self, context: &mut Context, shown: Object, language: &str) -> Result<Prompt> {
        let mut get = |name| context.get::<String>(shown, name);
        let (speaker, text, id) = (get("Speaker")?, get("Text")?, get("Id")?);
        let [original, place, staging, variable] =
            ["Original", "Place", "Staging", "Variable"].map(|name| newer::<String>(context, shown, name));
        let original = if original.is_empty() { format!("{speaker}\t{text}") } else { original };
        self.rows.push((Sight::of("line", &id, &self.label, &original), place));
        let line = Line::new(speaker, text, id, Staging::unpack(&staging, language));
        if variable.is_empty() {
            return Ok(Prompt::Line(line));
        }
        let kind = match context.get::<String>(shown, "VariableType")?.as_str() {
            "int" => InputKind::Int,
            "float" => InputKind::Float,
            _ => InputKind::Text,
        };
        Ok(Prompt::Input(Input { line, variable, value: context.get(shown, "Value")?, kind }))
    }

    fn menu(&mut self, context: &mut Context, shown: Object, texts: Vec<String>, language: &str) -> Result<Prompt> {
        let ids: Vec<String> = context.get(shown, "ChoiceIds")?;
        let disabled: Vec<i32> = newer(context, shown, "Disabled");
        let [mut originals, mut places, mut stagings] = ["ChoiceOriginals", "ChoicePlaces", "ChoiceStaging"]
            .map(|name| newer::<Vec<String>>(context, shown, name).into_iter());
        let mut choices = Vec::new();
        for (index, (text, id)) in (0..).zip(texts.into_iter().zip(ids)) {
            let sights = Sight::of("choice", &id, &self.label, originals.next().as_ref().unwrap_or(&text));
            self.rows.push((sights, places.next().unwrap_or_default()));
            let staging = Staging::unpack(&stagings.next().unwrap_or_default(), language);
            choices.push(Choice { is_disabled: disabled.contains(&index), ..Choice::new(text, id, staging) });
        }
        Ok(Prompt::Menu(choices))
    }
}
