//! Names the variable that says whether a row with `only once` has run. Saves hold that name, so an edit of another row
//! must never give it to a different row.

use crate::story::cell::key;
use crate::story::condition::Condition;
use crate::story::row::Row;
use crate::story::sheet::Sheet;
use std::collections::HashMap;
use usc_compiler::import::{Excerpt, Output};

/// Enough to recognise a row by, in the note of a save that has lost it.
const LETTERS_IN_A_FLAG: usize = 24;

pub struct OnceFlag {
    pub name: String,
    /// What it was called before the row got an `Id`, or lost its twin.
    pub former_names: Vec<String>,
    pub words: String,
    pub at: Excerpt,
}

/// What a row can go by.
struct Names<'a> {
    words: &'a str,
    by_label: String,
    /// For where its label has another row with the same words.
    by_line_above: String,
    by_id: Option<String>,
    at: Excerpt,
}

/// By the index of each row.
pub fn flags_of(sheet: &Sheet<'_>, output: &mut Output<'_>) -> HashMap<usize, OnceFlag> {
    let (mut label, mut line_above) = ("", "");
    let mut rows = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        label = row.label.map_or(label, |cell| cell.text);
        rows.extend(names_of(row, [sheet.name, label, line_above]).map(|names| (index, names)));
        line_above = row.text.original.filter(|_| !row.is_in_menu()).map_or(line_above, |cell| cell.text);
    }
    let mut uses = HashMap::<&str, usize>::new();
    for name in rows.iter().flat_map(|(_, names)| [&names.by_label, &names.by_line_above]) {
        *uses.entry(name).or_default() += 1;
    }
    let mut copies = HashMap::<&str, (usize, Excerpt)>::new();
    let mut flags = HashMap::new();
    for (index, Names { words, by_label, by_line_above, by_id, at }) in &rows {
        let own = [by_label, by_line_above].into_iter().filter(|name| uses[name.as_str()] == 1);
        let mut names = by_id.iter().chain(own).cloned();
        let name = names.next().unwrap_or_else(|| {
            let (count, first) = copies.entry(by_line_above).or_insert((0, *at));
            *count += 1;
            if *count > 1 {
                let message = "a save can tell this `only once` row from an equal one only by their order";
                output.warning(*at, message).note(*first, "the other").help("give each an `Id`");
            }
            format!("{by_line_above}_{count}")
        });
        flags.insert(*index, OnceFlag { name, former_names: names.collect(), words: (*words).to_owned(), at: *at });
    }
    flags
}

/// `None` if the row has no `only once` of its own.
fn names_of<'a>(row: &Row<'a>, [sheet, label, line_above]: [&str; 3]) -> Option<Names<'a>> {
    let cell = row.condition.filter(|_| !row.shares_condition)?;
    let condition = Condition::read(cell).ok().filter(|it| it.is_only_once)?;
    let words = [row.choice.original, row.text.original, row.action, row.goto].into_iter().flatten().next();
    let words = words.map_or("", |cell| cell.text);
    let name = |known_by: &str, identity: &[&str]| {
        let letters =
            key(known_by).chars().filter(char::is_ascii_alphanumeric).take(LETTERS_IN_A_FLAG).collect::<String>();
        format!("Once_{letters}_{:08X}", crc32fast::hash(key(&identity.join("\n")).as_bytes()))
    };
    Some(Names {
        words,
        by_label: name(words, &[sheet, label, words]),
        by_line_above: name(words, &[sheet, label, words, line_above, "above"]),
        by_id: row.id.map(|id| name(id.text, &[id.text])),
        at: condition.code.excerpt(),
    })
}
