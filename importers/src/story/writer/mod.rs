//! Writes the sheets of a story as members of a class.
//!
//! A save finds its place by the statement that waits and by its neighbours. So each line waits in one statement that
//! has only its original text, no statement has a row's number or a choice's, and the only labels are the writer's.
//! That statement is a loop, which comes round again when the words have to be worked out anew:
//!
//! ```text
//! do { Story.Speaks("fr") && Story.Word("Mara", "Il reste " $ (Coins)) || Story.Word("Mara", "You have " $ (Coins)); }
//! until (Story.Line("Mara", "You have {Coins}", ""));
//! ```
//!
//! Released saves know the calls of `Line` and `Menu`, so those must stay as they are.

mod expressions;
mod members;
mod once;
mod prompts;
mod rows;

use super::code::Mistake;
use super::speakers::Speaker;
use super::whole::Story;
use std::collections::{BTreeMap, HashMap};
use usc_compiler::import::{Excerpt, Generated, Output};

/// In full, since a game may have a `Story` of its own.
const STORY: &str = "class'Storytelling.Story'.static.";

struct Writer<'w, 'a, 'o> {
    story: &'w Story<'w, 'a>,
    output: &'w mut Output<'o>,
    code: Generated,
    sheet: usize,
    /// The title of a label that has been written, and of which the player is yet to be told.
    unpassed: Option<(String, Excerpt)>,
    speaker: Speaker<'a>,
    /// The variable for each `only once`, with what it is for.
    once_flags: BTreeMap<String, once::OnceFlag>,
    /// Those of the sheet's rows that are still to be written.
    flags_of_sheet: HashMap<usize, once::OnceFlag>,
}

/// Gives the variables and the rest, which is their order before UE3. `is_alone` says that the class has nothing but these sheets.
pub fn write<'a>(story: &Story<'_, 'a>, is_alone: bool, output: &mut Output<'_>) -> [Generated; 2] {
    let (code, speaker, once_flags, flags_of_sheet) = Default::default();
    let mut writer = Writer { story, output, code, sheet: 0, unpassed: None, speaker, once_flags, flags_of_sheet };
    for index in (0..story.sheets.len()).filter(|&index| story.jumps.is_named(index)) {
        writer.state(index);
    }
    writer.functions(is_alone);
    writer.initial_values();
    let rest = std::mem::take(&mut writer.code);
    writer.variables();
    [writer.code, rest]
}

impl Writer<'_, '_, '_> {
    fn checked<T>(&mut self, outcome: Result<T, Mistake<'_>>) -> Option<T> {
        outcome.map_err(|mistake| mistake.report(self.output)).ok()
    }
}
