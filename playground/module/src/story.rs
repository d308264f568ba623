//! What the page shows of a story: its cells, and where a reader stands in it.

use crate::log::Place;
use crate::project::File;
use serde::{Deserialize, Serialize};
use usc_driver::Failure;
use usc_driver::layout::has_extension;
use usc_runtime::{ScriptError, Vm};
use usc_stdlib::story::{Entry, InputKind, Line, Player, Prompt};

#[derive(Serialize)]
pub struct Sheet {
    name: Option<String>,
    cells: Vec<(u32, u32, String)>,
}

pub fn sheets_of(file: &File) -> Result<Vec<Sheet>, Failure> {
    let sheets = usc_importers::story::shown_sheets(file.bytes(), has_extension(&file.path, "tsv"));
    let sheets = sheets.map_err(|cause| Failure::in_file(&file.path, cause))?;
    Ok(sheets.into_iter().map(|sheet| Sheet { name: sheet.name, cells: sheet.cells }).collect())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Advance,
    Undo,
    Choose(usize),
    Type(String),
    Language(String),
}

pub fn answer(player: &mut Player, vm: &mut Vm, answer: &Answer) -> Result<(), Failure> {
    match answer {
        Answer::Advance => player.advance(vm)?,
        Answer::Undo => _ = player.undo(vm).map_err(|cause| Failure::Input(format!("cannot undo: {cause}")))?,
        Answer::Choose(index) => player.choose(vm, *index)?,
        Answer::Type(text) => player.type_text(vm, text)?,
        Answer::Language(code) => _ = player.set_language(vm, code)?,
    }
    Ok(())
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Said {
    Line { speaker: Option<String>, text: String },
    Answer { text: String },
}

impl Said {
    fn line(line: &Line) -> Said {
        Said::Line { speaker: line.speaker.clone(), text: line.text.clone() }
    }

    fn of(entry: &Entry) -> Option<Said> {
        match entry {
            Entry::Line(line) => Some(Said::line(line)),
            Entry::Choice(choice) => Some(Said::Answer { text: choice.text.clone() }),
            Entry::Typed(text) => Some(Said::Answer { text: text.clone() }),
            _ => None,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    text: String,
    is_disabled: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Waiting {
    Line,
    Menu { choices: Vec<Choice> },
    Input { value: String, is_number: bool },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// It ends with the line that is waiting, if any.
    transcript: Vec<Said>,
    waiting: Option<Waiting>,
    /// The rows of that line, or of the choices.
    rows: Vec<Place>,
    can_undo: bool,
    languages: Vec<String>,
    /// The variables, and then the staging.
    facts: Vec<(String, String)>,
}

impl Scene {
    pub fn of(player: &Player, vm: &mut Vm) -> Result<Scene, ScriptError> {
        let (line, waiting) = match player.prompt() {
            Some(Prompt::Line(line)) => (Some(line), Some(Waiting::Line)),
            Some(Prompt::Menu(choices)) => {
                let choices = choices.iter().map(|it| Choice { text: it.text.clone(), is_disabled: it.is_disabled });
                (None, Some(Waiting::Menu { choices: choices.collect() }))
            }
            Some(Prompt::Input(input)) => {
                let is_number = input.kind != InputKind::Text;
                (Some(&input.line), Some(Waiting::Input { value: input.value.clone(), is_number }))
            }
            _ => (None, None),
        };
        // A story that has ended may have no teller to ask.
        let variables = player.variables(vm).unwrap_or_default().into_iter().map(|it| (it.name, it.value));
        // The counters behind `only once` and `visits to` are named by those words.
        let variables = variables.filter(|(name, _)| !name.contains(' '));
        let row = |place: &str| {
            let (path, row) = place.rsplit_once(':')?;
            Some(Place { path: path.to_owned(), line: row.parse().ok()? })
        };
        let staging = player.stage().iter().map(|(heading, cell)| (heading.to_owned(), cell.to_owned()));
        Ok(Scene {
            transcript: player.history().iter().filter_map(Said::of).chain(line.map(Said::line)).collect(),
            waiting,
            rows: player.places().filter_map(row).collect(),
            can_undo: player.can_undo(),
            languages: player.languages(vm)?,
            facts: variables.chain(staging).collect(),
        })
    }
}
