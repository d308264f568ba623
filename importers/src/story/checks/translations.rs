//! Finds what is not translated, and translations that leave a value out.

use crate::story::cell::Cell;
use crate::story::row::Translated;
use crate::story::sheet::Sheet;
use crate::story::speakers::Speaker;
use crate::story::tokens::{Kind, spelling, tokens};
use crate::story::whole::Story;
use crate::story::wording::{Part, Wording};
use std::collections::HashSet;
use usc_compiler::Code;
use usc_compiler::import::Output;

/// For one language of one sheet. A translation that has only begun would otherwise bury every other warning.
const MOST_LISTED: usize = 50;

pub fn check(story: &Story<'_, '_>, output: &mut Output<'_>) {
    let rows = || story.sheets.iter().flat_map(|sheet| &sheet.rows);
    for part in rows().flat_map(|row| [&row.speaker, &row.text, &row.choice]) {
        check_values(part, output);
    }
    for (language, code) in story.languages.iter().enumerate() {
        let translated = rows().filter(|row| row.speaker.translation(language).is_some());
        let translated = HashSet::from_iter(translated.filter_map(|row| row.speaker.original).map(Cell::key));
        for sheet in story.sheets {
            check_words(sheet, (language, code), output);
            check_speakers(story, sheet, (language, code), &translated, output);
        }
    }
}

fn check_words(sheet: &Sheet<'_>, (language, code): (usize, &str), output: &mut Output<'_>) {
    let parts = sheet.rows.iter().flat_map(|row| [("choice", &row.choice), ("line", &row.text)]);
    let missing = parts.filter(|(_, part)| part.translation(language).is_none());
    let missing = missing.filter_map(|(what, part)| Some((what, part.original.filter(|&cell| has_words(cell))?)));
    let missing = Vec::from_iter(missing);
    for (index, (what, cell)) in missing.iter().enumerate().take(MOST_LISTED) {
        let message = match missing.len() - MOST_LISTED.min(missing.len()) {
            more @ 1.. if index + 1 == MOST_LISTED => {
                format!("this {what} and {more} more below have no `{code}` translation")
            }
            _ => format!("this {what} has no `{code}` translation"),
        };
        output.report(Code::MissingTranslation, cell.excerpt(), message);
    }
}

/// `...` and `{Coins}` are the same in every language.
fn has_words(cell: Cell<'_>) -> bool {
    let is_wordy = |part: &Part<'_>| matches!(part, Part::Text(text) if text.contains(char::is_alphabetic));
    Wording::read(cell).is_ok_and(|wording| wording.0.iter().any(is_wordy))
}

/// Many names need no translation, so only a speaker who has one elsewhere lacks it.
fn check_speakers<'a>(
    story: &Story<'_, 'a>,
    sheet: &Sheet<'a>,
    (language, code): (usize, &str),
    translated: &HashSet<String>,
    output: &mut Output<'_>,
) {
    let mut speaker = Speaker::default();
    let mut reported = HashSet::new();
    for row in &sheet.rows {
        speaker.pass(row, story);
        let is_missing = row.text.original.is_some() && speaker.name.translation(language).is_none();
        let name = speaker.name_in(None).filter(|name| is_missing && translated.contains(&name.key()));
        if let Some(name) = name.filter(|name| reported.insert(name.key())) {
            let message = format!("`{}` has a `{code}` translation elsewhere, but not here", name.text);
            let help = "translate a speaker for the whole story in a row of its own, whose `Do` is `cast`";
            output.report(Code::MissingTranslation, name.excerpt(), message).help(help);
        }
    }
}

fn check_values(part: &Translated<'_>, output: &mut Output<'_>) {
    let Some(original) = part.original.filter(|_| !part.translations.is_empty()) else { return };
    let Ok(values) = Wording::read(original).map(|wording| Vec::from_iter(wording.values())) else { return };
    for &(_, translation) in &part.translations {
        let Ok(wording) = Wording::read(translation) else { continue };
        let shown = HashSet::<String>::from_iter(wording.values().flat_map(names));
        // Grammar differs, so a translation may use the same variables in another way, or need no `Coins == 1 ? ...`.
        let is_grammar = |value: &Cell<'_>| tokens(*value).any(|token| token.is("?"));
        let is_dropped = |value: &&Cell<'_>| !is_grammar(value) && names(**value).any(|name| !shown.contains(&name));
        if let Some(value) = values.iter().find(is_dropped) {
            let message = format!("this translation leaves out `{{{}}}`", value.text);
            output
                .report(Code::TranslationMismatch, translation.excerpt(), message)
                .note(value.excerpt(), "the original");
        }
    }
}

/// The words of an expression other than numbers.
fn names(code: Cell<'_>) -> impl Iterator<Item = String> {
    let words = tokens(code).filter(|token| token.kind == Kind::Word).map(|token| spelling(token.cell.text));
    words.filter(|word| !word.starts_with(|it: char| it.is_ascii_digit())).map(|word| word.to_ascii_lowercase())
}
