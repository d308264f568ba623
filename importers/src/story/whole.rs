//! What holds for a whole story, in whichever row it is said: its variables, its commands, its cast and its counted labels.

use super::action::{Action, Declaration};
use super::cell::Cell;
use super::condition::visited;
use super::jumps::{Jumps, Place, Target};
use super::row::Row;
use super::sheet::Sheet;
use super::tokens::{Kind, spelling, tokens};
use super::variables::{Variable, declared_by};
use std::collections::{BTreeMap, HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;
use usc_compiler::Code;
use usc_compiler::import::Output;

pub struct Story<'s, 'a> {
    pub sheets: &'s [Sheet<'a>],
    /// The codes that a row's translations count by.
    pub languages: &'s [String],
    pub jumps: Jumps<'s, 'a>,
    pub declarations: Vec<(Declaration<'a>, Vec<Variable<'a>>)>,
    pub commands: Vec<Cell<'a>>,
    /// Each word that is declared and is not in ASCII, by its spelling in the code.
    pub foreign_words: HashMap<String, &'a str>,
    /// The row that describes each speaker, by the key of the name.
    cast: HashMap<String, &'s Row<'a>>,
    /// The places whose visits the story asks for, by the variables that count them.
    pub counted: BTreeMap<String, Place<'a>>,
    pub has_calls: bool,
}

impl<'s, 'a> Story<'s, 'a> {
    pub fn gather(sheets: &'s [Sheet<'a>], languages: &'s [String], output: &mut Output<'_>) -> Story<'s, 'a> {
        let jumps = Jumps::resolve(sheets, output);
        let (declarations, commands, foreign_words, cast, counted) = Default::default();
        let mut story =
            Story { sheets, languages, jumps, declarations, commands, foreign_words, cast, counted, has_calls: false };
        for (index, sheet) in sheets.iter().enumerate() {
            // A merged cell is in several rows.
            let mut seen = HashSet::new();
            for row in &sheet.rows {
                if let Some(cell) = row.action.filter(|cell| seen.insert(cell.start)) {
                    story.add_action(row, cell, output);
                }
                story.add_visits(index, row);
                story.has_calls |=
                    row.goto.is_some_and(|it| matches!(story.jumps.target(index, it), Some(Target::Call(_))));
            }
        }
        story
    }

    fn add_action(&mut self, row: &'s Row<'a>, cell: Cell<'a>, output: &mut Output<'_>) {
        let Ok(action) = Action::read(cell) else { return };
        for code in action.declarations.iter().map(|it| it.code).chain(action.commands.iter().copied()) {
            let foreign = tokens(code).filter(|token| token.kind == Kind::Word && !token.cell.text.is_ascii());
            for word in foreign.map(|token| token.cell.text) {
                self.foreign_words.entry(spelling(word).to_ascii_lowercase()).or_insert(word);
            }
        }
        self.commands.extend(action.commands);
        self.declarations.extend(action.declarations.into_iter().map(|it| {
            let variables = declared_by(&it);
            (it, variables)
        }));
        if action.is_cast {
            self.add_to_cast(row, cell, output);
        }
    }

    fn add_to_cast(&mut self, row: &'s Row<'a>, cell: Cell<'a>, output: &mut Output<'_>) {
        let has_more = [row.text.original, row.choice.original, row.condition, row.goto].iter().any(Option::is_some);
        let Some(speaker) = row.speaker.original.filter(|_| !has_more) else {
            let help = "give it a `Speaker`, and no `Text`, `Choice`, `If` or `Goto`";
            output.error(cell.excerpt(), "a `cast` row describes a speaker, and does nothing else").help(help);
            return;
        };
        if let Some(first) = self.cast.insert(cast_key(speaker), row).and_then(|first| first.speaker.original) {
            let message = format!("`{}` is in the cast twice", speaker.text);
            output.report(Code::Duplicate, speaker.excerpt(), message).note(first.excerpt(), "the first");
        }
    }

    fn add_visits(&mut self, sheet: usize, row: &Row<'a>) {
        for code in row.code() {
            let all = Vec::from_iter(tokens(code));
            let names = (0..all.len()).filter_map(|at| visited(code, &all[at..]));
            for place in names.filter_map(|(name, _)| self.jumps.place(sheet, name.text)) {
                self.counted.insert(self.jumps.counter(place), place);
            }
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &Variable<'a>> {
        self.declarations.iter().flat_map(|(_, variables)| variables)
    }

    pub fn cast_row(&self, speaker: Cell<'_>) -> Option<&'s Row<'a>> {
        if self.cast.is_empty() { None } else { self.cast.get(&cast_key(speaker)).copied() }
    }

    /// The first sheet, apart from those that only declare things.
    pub fn start(&self) -> usize {
        self.sheets.iter().position(|sheet| sheet.rows.iter().any(Row::does_anything)).unwrap_or(0)
    }
}

/// A name that is pasted from elsewhere can have its accents as characters of their own.
fn cast_key(speaker: Cell<'_>) -> String {
    speaker.key().nfc().collect()
}
