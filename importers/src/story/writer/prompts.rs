//! Lines and menus.

use super::{STORY, Writer};
use crate::story::cell::{Cell, key};
use crate::story::condition::Condition;
use crate::story::row::{Row, Translated};
use crate::story::tokens::spelling;
use crate::story::wording::Wording;
use std::collections::BTreeSet;
use usc_compiler::import::Excerpt;
use usc_stdlib::story::SEPARATOR;

/// The cells that a line or a choice shows in one language. Narration has none for its speaker.
type Cells<'a> = Vec<Option<Cell<'a>>>;

impl<'a> Writer<'_, 'a, '_> {
    pub(super) fn line(&mut self, text: Cell<'a>, row: &Row<'a>, input: Option<Cell<'a>>) {
        let at = text.excerpt();
        let cells_in = |language| vec![self.speaker.name_in(language), row.text.in_language(language)];
        let original = cells_in(None);
        let languages = self.languages_of([&self.speaker.name, &row.text]);
        let translations = Vec::from_iter(languages.into_iter().map(|it| (it, cells_in(Some(it)))));
        self.code.write("do { ", at);
        self.pass_label();
        if self.reword("Word", &original, &translations, input.is_some(), "", at) {
            self.code.write("; ", at);
        }
        let is_default = |(heading, _): &&(&str, Cell<'a>)| row.staging.iter().all(|(own, _)| key(own) != key(heading));
        let staging = Vec::from_iter(row.staging.iter().chain(self.speaker.staging.iter().filter(is_default)).copied());
        self.stage("StageLine", &staging, "; ");
        let assignment = input.map(|variable| self.ask_for(variable));
        self.code.write("} until (", at);
        let [speaker, words] = if self.is_constant(&original) && translations.is_empty() {
            [original[0], original[1]].map(constant_text)
        } else {
            [original[0], original[1]].map(|cell| cell.map_or("", |cell| cell.text).to_owned())
        };
        self.call("Line", &[&speaker, &words, row.id.map_or("", |id| id.text)], at);
        self.code.write(");\n", at);
        if let Some((assignment, variable)) = assignment.zip(input) {
            self.code.write(&assignment, variable.excerpt());
        }
    }

    /// Has the next line ask for a variable, and gives the statement that stores the answer.
    fn ask_for(&mut self, variable: Cell<'a>) -> String {
        let name = self.foreign_word(variable);
        let declared = self.story.variables().find(|it| spelling(it.name.text).eq_ignore_ascii_case(&name));
        let ty = declared.map_or(Some("string"), |it| it.ty.as_deref());
        let Some(ty @ ("string" | "int" | "float")) = ty else {
            self.output.error(variable.excerpt(), "`input` needs a `string`, an `int` or a `float`");
            return String::new();
        };
        let value = if ty == "float" { format!("f\"{{{name}}}\"") } else { name.clone() };
        self.code.write(&format!("{STORY}AskFor(\"{name}\", \"{ty}\", {value}); "), variable.excerpt());
        let cast = if ty == "string" { "" } else { ty };
        format!("{name} = {cast}(class'Storytelling.Story'.default.Typed);\n")
    }

    pub(super) fn menu(&mut self, rows: &[Row<'a>]) {
        let branches = rows.chunk_by(|_, next| next.follows_choice);
        let branches = Vec::from_iter(branches.filter_map(|rows| Some((rows, rows[0].choice.original?))));
        let first = branches[0].1.excerpt();
        self.code.write("do\n{\n", first);
        let flags = Vec::from_iter(branches.iter().map(|&(rows, choice)| self.offer(&rows[0], choice)));
        let outline = Vec::from_iter(branches.iter().map(|(_, choice)| choice.text)).join(" | ");
        self.code.write("} until (", first);
        self.call("Menu", &[&outline], first);
        self.code.write(");\n", first);
        for (index, ((rows, choice), flag)) in branches.into_iter().zip(flags).enumerate() {
            let word = if index == 0 { "if" } else { "else if" };
            self.code.write(&format!("{word} ({STORY}IsNextPicked())\n{{\n"), choice.excerpt());
            self.raise(flag.as_deref(), choice.excerpt());
            self.effects(&rows[0]);
            self.steps(&Vec::from_iter(rows[1..].chunks(1)));
            self.code.write("}\n", choice.excerpt());
        }
    }

    /// Gives the variable of its `only once`.
    fn offer(&mut self, row: &Row<'a>, choice: Cell<'a>) -> Option<String> {
        let at = choice.excerpt();
        let cell = row.condition.filter(|_| !row.shares_condition);
        let condition = cell.and_then(|cell| self.checked(Condition::read(cell)));
        let flag = self.once_flag(row);
        let disables = condition.as_ref().is_some_and(|it| it.disables.is_some());
        self.code.write(&format!("{STORY}Offer("), at);
        match cell.filter(|_| !disables) {
            Some(cell) => self.test(cell, condition.as_ref(), flag.as_deref()),
            None => _ = self.code.write("true", at),
        }
        for text in [constant_text(Some(choice)).as_str(), row.id.map_or("", |id| id.text)] {
            self.code.write(", ", at);
            self.text(text, at);
        }
        self.code.write(")", at);
        if let Some(cell) = cell.filter(|_| disables) {
            self.code.write(&format!(" && {STORY}EnableChoice"), cell.excerpt());
            self.test(cell, condition.as_ref(), flag.as_deref());
        }
        if !row.staging.is_empty() {
            self.code.write(" && ", at);
            self.stage("StageChoice", &row.staging, "");
        }
        let languages = self.languages_of([&row.choice]).into_iter();
        let translations = Vec::from_iter(languages.map(|it| (it, vec![row.choice.translation(it)])));
        self.reword("WordChoice", &vec![Some(choice)], &translations, false, " && ", at);
        self.code.write(";\n", at);
        flag
    }

    /// In the order of their codes, so that moving a column changes nothing.
    fn languages_of<const N: usize>(&self, parts: [&Translated<'a>; N]) -> Vec<usize> {
        let all = parts.iter().flat_map(|part| &part.translations);
        let sorted = BTreeSet::from_iter(all.map(|&(language, _)| (&self.story.languages[language], language)));
        sorted.into_iter().map(|(_, language)| language).collect()
    }

    fn is_constant(&self, cells: &Cells<'a>) -> bool {
        cells.iter().flatten().all(|&cell| Wording::read(cell).is_ok_and(|wording| wording.is_constant()))
    }

    /// Writes `opening` and one expression that gives `function` the words in the player's language. It writes nothing,
    /// and gives false, if they are always those that name the prompt.
    fn reword(
        &mut self,
        function: &str,
        original: &Cells<'a>,
        translations: &[(usize, Cells<'a>)],
        is_needed: bool,
        opening: &str,
        at: Excerpt,
    ) -> bool {
        let has_braces = original.iter().flatten().any(|cell| cell.text.contains(['{', '}']));
        let needs_original = is_needed || has_braces && (!translations.is_empty() || !self.is_constant(original));
        if translations.is_empty() && !needs_original {
            return false;
        }
        self.code.write(opening, at).write("(", at);
        for (index, (language, cells)) in translations.iter().enumerate() {
            let code = &self.story.languages[*language];
            // A value is worked out only in its own language.
            let (before, after) = match self.is_constant(cells) {
                true => (format!("{STORY}{function}In(\"{code}\", "), ")"),
                false => (format!("({STORY}Speaks(\"{code}\") && {STORY}{function}("), "))"),
            };
            self.code.write(if index == 0 { "" } else { " || " }, at).write(&before, at);
            self.arguments(cells, at);
            self.code.write(after, at);
        }
        if needs_original {
            self.code.write(if translations.is_empty() { "" } else { " || " }, at);
            self.code.write(&format!("{STORY}{function}("), at);
            self.arguments(original, at);
            self.code.write(")", at);
        }
        self.code.write(")", at);
        true
    }

    fn arguments(&mut self, cells: &Cells<'a>, at: Excerpt) {
        for (index, cell) in cells.iter().enumerate() {
            self.code.write(if index == 0 { "" } else { ", " }, at);
            let wording = cell.and_then(|cell| self.checked(Wording::read(cell)));
            self.wording(&wording.unwrap_or_else(|| Wording::plain("")), cell.map_or(at, Cell::excerpt));
        }
    }

    /// Appends a call that takes the staging, and `ending`, unless there is none.
    pub(super) fn stage(&mut self, function: &str, staging: &[(&str, Cell<'a>)], ending: &str) {
        let Some((_, first)) = staging.first() else { return };
        let mut packed = String::new();
        for &(heading, cell) in staging {
            let translated = heading.split_once([':', '：']).map(|(name, code)| (name, key(code).replace('_', "-")));
            let translated = translated.filter(|(_, code)| self.story.languages.contains(code));
            let (name, code) = translated.unwrap_or((heading, String::new()));
            for part in [name, &code, cell.text] {
                packed.extend([&part.trim().replace(SEPARATOR, " "), &*SEPARATOR.to_string()]);
            }
        }
        self.call(function, &[&packed], first.excerpt());
        self.code.write(ending, first.excerpt());
    }
}

/// What a cell shows if it has no value in it, and otherwise the cell as it is.
fn constant_text(cell: Option<Cell<'_>>) -> String {
    let text = cell.map_or("", |cell| cell.text);
    match cell.map(Wording::read) {
        Some(Ok(wording)) if wording.is_constant() => text.replace("{{", "{").replace("}}", "}"),
        _ => text.to_owned(),
    }
}
