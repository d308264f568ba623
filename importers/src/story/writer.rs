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

use super::cell::Cell;
use super::code::{self, Mistake};
use super::jumps::{Jumps, Target};
use super::names::identifier;
use super::sheet::{Row, Sheet, Translated};
use super::wording::{Wording, copy};
use std::collections::BTreeSet;
use usc_compiler::import::{Excerpt, Generated, Output};

/// In full, since a game may have a `Story` of its own.
const STORY: &str = "class'Storytelling.Story'.static.";

/// A spreadsheet may replace a hyphen with a dash.
const NARRATION: [&str; 4] = ["-", "–", "—", "－"];

struct Writer<'w, 'a, 'o> {
    sheets: &'w [Sheet<'a>],
    jumps: &'w Jumps<'a>,
    output: &'w mut Output<'o>,
    code: Generated,
    declarations: Vec<Cell<'a>>,
    sheet: usize,
    /// The one last named above.
    speaker: Translated<'a>,
}

pub fn write<'a>(sheets: &[Sheet<'a>], jumps: &Jumps<'a>, output: &mut Output<'_>) -> Generated {
    let (code, declarations, speaker) = Default::default();
    let mut writer = Writer { sheets, jumps, output, code, declarations, sheet: 0, speaker };
    for (index, _) in sheets.iter().enumerate().filter(|(index, it)| jumps.is_named(*index, it)) {
        writer.state(index);
    }
    let mut code = writer.code;
    for declaration in writer.declarations {
        copy(declaration, &mut code).write(";\n", declaration.excerpt());
    }
    if let Some(first) = sheets.first() {
        let languages =
            Vec::from_iter(BTreeSet::from_iter(sheets.iter().flat_map(|it| &it.languages).map(String::as_str)));
        let start = identifier(first.name);
        let languages = languages.join(" ");
        code.write(&format!("static function name FirstStorySheet() {{ return '{start}'; }}\n"), first.header);
        code.write(&format!("static function string StoryLanguages() {{ return \"{languages}\"; }}\n"), first.header);
    }
    code
}

impl<'a> Writer<'_, 'a, '_> {
    fn state(&mut self, index: usize) {
        let sheet = &self.sheets[index];
        (self.sheet, self.speaker) = (index, Translated::default());
        self.code.write(&format!("state {}\n{{\nBegin:\n", identifier(sheet.name)), sheet.header);
        for rows in sheet.steps() {
            for label in rows.iter().filter_map(|row| row.label).filter(|&it| self.jumps.is_declared_by(index, it)) {
                self.code.write(&format!("{}:\n", identifier(label.text)), label.excerpt());
            }
            if rows[0].is_choice() { self.menu(rows) } else { self.row(&rows[0]) }
        }
        self.code.write("}\n", sheet.header);
    }

    fn row(&mut self, row: &Row<'a>) {
        let Some(condition) = row.condition else { return self.effects(row) };
        self.code.write("if (", condition.excerpt());
        self.condition(condition);
        self.code.write(")\n{\n", condition.excerpt());
        self.effects(row);
        self.code.write("}\n", condition.excerpt());
    }

    fn condition(&mut self, cell: Cell<'a>) {
        match self.checked(code::expression(cell)) {
            Some(expression) => copy(expression, &mut self.code),
            None => self.code.write("true", cell.excerpt()),
        };
    }

    /// `Do`, `Text` and `Goto`.
    fn effects(&mut self, row: &Row<'a>) {
        let action = row.action.and_then(|cell| self.checked(code::declarations_and_statements(cell)));
        let (declarations, statements) = action.unwrap_or_default();
        self.declarations.extend(declarations);
        if let Some(statements) = statements {
            copy(statements, &mut self.code).write(";\n", statements.excerpt());
        }
        if row.speaker.original.is_some() {
            self.speaker = row.speaker.clone();
        } else {
            self.speaker.translations.retain(|&(language, _)| row.speaker.translation(language).is_none());
            self.speaker.translations.extend(&row.speaker.translations);
        }
        if let Some(text) = row.text.original {
            self.line(text, row);
        }
        if let Some(goto) = row.goto {
            self.goto(goto);
        }
    }

    fn line(&mut self, text: Cell<'a>, row: &Row<'a>) {
        let at = text.excerpt();
        self.code.write("do { ", at);
        let original = self.wordings("Word", Some(&self.speaker.clone()), &row.text, "", at);
        self.code.write(&format!("; }} until ({STORY}Line("), at);
        self.arguments(original.iter().chain([&id(row.id, at)]), at);
        self.code.write("));\n", at);
    }

    fn menu(&mut self, rows: &[Row<'a>]) {
        let choices = Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.choice.original?))));
        let first = choices[0].1.excerpt();
        self.code.write("do\n{\n", first);
        for &(row, choice) in &choices {
            let at = choice.excerpt();
            self.code.write(&format!("{STORY}Offer("), at);
            match row.condition {
                Some(condition) => {
                    self.code.write("(", condition.excerpt());
                    self.condition(condition);
                    self.code.write("), ", condition.excerpt())
                }
                None => self.code.write("true, ", at),
            };
            let original = Wording::read(choice).ok().filter(Wording::is_constant);
            self.arguments([&original.unwrap_or_else(|| Wording::plain(choice.text, at)), &id(row.id, at)], at);
            self.code.write(")", at);
            self.wordings("WordChoice", None, &row.choice, " && ", at);
            self.code.write(";\n", at);
        }
        let outline = Vec::from_iter(choices.iter().map(|(_, choice)| choice.text)).join(" | ");
        self.code.write(&format!("}} until ({STORY}Menu("), first);
        self.arguments([&Wording::plain(&outline, first)], first);
        self.code.write("));\n", first);
        for (index, (row, choice)) in choices.into_iter().enumerate() {
            let word = if index == 0 { "if" } else { "else if" };
            self.code.write(&format!("{word} ({STORY}IsNextPicked())\n{{\n"), choice.excerpt());
            self.effects(row);
            self.code.write("}\n", choice.excerpt());
        }
    }

    /// Writes `opening` and one expression that gives `function` the words in the player's language, unless they are
    /// always the same. Gives the original words, as constants.
    fn wordings(
        &mut self,
        function: &str,
        speaker: Option<&Translated<'a>>,
        text: &Translated<'a>,
        opening: &str,
        at: Excerpt,
    ) -> Vec<Wording<'a>> {
        let cells_in = |language: Option<usize>| {
            let pick = move |part: &Translated<'a>| language.and_then(|it| part.translation(it)).or(part.original);
            let speaker = speaker.map(|speaker| pick(speaker).filter(|cell| !NARRATION.contains(&cell.text)));
            speaker.into_iter().chain([pick(text)])
        };
        let translations = speaker.into_iter().chain([text]).flat_map(|part| &part.translations);
        let codes = &self.sheets[self.sheet].languages;
        // In the order of their codes, so that moving a column changes nothing.
        let languages = BTreeSet::from_iter(translations.map(|&(language, _)| (&codes[language], language)));
        let original = Vec::from_iter(cells_in(None).map(|cell| self.wording(cell, at)));
        if languages.is_empty() && original.iter().all(Wording::is_constant) {
            return original;
        }
        self.code.write(opening, at).write("(", at);
        for (code, language) in languages {
            self.code.write(&format!("({STORY}Speaks(\"{code}\") && {STORY}{function}("), at);
            let translated = Vec::from_iter(cells_in(Some(language)).map(|cell| self.wording(cell, at)));
            self.arguments(&translated, at);
            self.code.write(")) || ", at);
        }
        self.code.write(&format!("{STORY}{function}("), at);
        self.arguments(&original, at);
        self.code.write("))", at);
        cells_in(None).map(|cell| Wording::plain(cell.map_or("", |cell| cell.text), at)).collect()
    }

    fn wording(&mut self, cell: Option<Cell<'a>>, at: Excerpt) -> Wording<'a> {
        cell.and_then(|cell| self.checked(Wording::read(cell))).unwrap_or_else(|| Wording::plain("", at))
    }

    fn arguments<'i>(&mut self, wordings: impl IntoIterator<Item = &'i Wording<'a>>, at: Excerpt)
    where
        'a: 'i,
    {
        for (index, wording) in wordings.into_iter().enumerate() {
            wording.write(self.output.dialect(), self.code.write(if index == 0 { "" } else { ", " }, at));
        }
    }

    fn goto(&mut self, goto: Cell<'a>) {
        let statement = match self.jumps.target(self.sheet, goto.text) {
            None => return,
            Some(Target::End) => "Stop;\n".to_owned(),
            Some(Target::Place { sheet, label }) => {
                let label = label.map_or("Begin".to_owned(), |label| identifier(label.cell.text));
                match sheet == self.sheet {
                    true => format!("Goto('{label}');\n"),
                    false => format!("GotoState('{}', '{label}');\n", identifier(self.sheets[sheet].name)),
                }
            }
        };
        self.code.write(&statement, goto.excerpt());
    }

    fn checked<T>(&mut self, outcome: Result<T, Mistake<'_>>) -> Option<T> {
        outcome.map_err(|mistake| mistake.report(self.output)).ok()
    }
}

fn id<'a>(cell: Option<Cell<'a>>, at: Excerpt) -> Wording<'a> {
    Wording::plain(cell.map_or("", |cell| cell.text), at)
}
