//! The order in which rows run: labels, conditions and jumps.

use super::{STORY, Writer, once};
use crate::story::action::Action;
use crate::story::cell::Cell;
use crate::story::condition::Condition;
use crate::story::jumps::{Place, Target};
use crate::story::names::identifier;
use crate::story::row::Row;
use crate::story::speakers::Speaker;
use usc_compiler::Code;
use usc_compiler::import::Excerpt;

impl<'a> Writer<'_, 'a, '_> {
    pub(super) fn state(&mut self, index: usize) {
        let story = self.story;
        let sheet = &story.sheets[index];
        (self.sheet, self.speaker) = (index, Speaker::default());
        self.flags_of_sheet = once::flags_of(sheet, self.output);
        self.code.write(&format!("state {}\n{{\n", identifier(sheet.name)), sheet.header);
        self.label(Place { sheet: index, label: None }, sheet.header);
        self.pass_label();
        self.steps(&Vec::from_iter(sheet.steps()));
        if story.has_calls {
            self.code.write(&format!("{STORY}Leave(self);\n"), sheet.header);
        }
        self.code.write("}\n", sheet.header);
    }

    fn label(&mut self, place: Place<'a>, at: Excerpt) {
        let jumps = &self.story.jumps;
        self.pass_label();
        self.code.write(&format!("{}:\n", place.label_in_code()), at);
        self.unpassed = Some((jumps.title(place), at));
        let counter = jumps.counter(place);
        if self.story.counted.contains_key(&counter) {
            self.code.write(&format!("{counter}++;\n"), at);
        }
    }

    /// Tells the player of the label that was written last, unless that is done.
    pub(super) fn pass_label(&mut self) {
        if let Some((title, at)) = self.unpassed.take() {
            self.call("Pass", &[&title], at);
            self.code.write(";\n", at);
        }
    }

    /// Each step is a menu or one other row. Those under one merged `If` make a block.
    pub(super) fn steps(&mut self, steps: &[&[Row<'a>]]) {
        for block in steps.chunk_by(|_, next| next[0].shares_condition) {
            let first = &block[0][0];
            // The labels of the rows that follow a choice have gone to its menu.
            let labels = block[0].iter().filter_map(|row| row.label).filter(|_| !first.follows_choice);
            for cell in labels {
                if let Some(place) = self.story.jumps.declared_by(self.sheet, cell) {
                    self.label(place, cell.excerpt());
                }
            }
            // A plain line does this in its own loop, so that a debugger stops at its row only once.
            let is_plain_line = first.text.original.is_some()
                && [first.choice.original, first.condition, first.action].iter().all(Option::is_none);
            if !is_plain_line {
                self.pass_label();
            }
            let guard = first.condition.filter(|_| !first.is_choice());
            if let Some(cell) = guard {
                self.open_block(first, cell);
            }
            for step in block {
                if step[0].is_choice() { self.menu(step) } else { self.effects(&step[0]) }
            }
            if let Some(cell) = guard {
                self.code.write("}\n", cell.excerpt());
            }
            let last = &block[block.len() - 1][0];
            if let Some(goto) = last.goto.filter(|_| last.always_jumps && guard.is_some()) {
                self.goto(goto, last);
            }
        }
    }

    fn open_block(&mut self, row: &Row<'a>, cell: Cell<'a>) {
        let condition = self.checked(Condition::read(cell));
        if let Some(words) = condition.as_ref().and_then(|it| it.disables) {
            self.output.report(Code::Misplaced, words.excerpt(), "only a choice can be disabled");
        }
        let flag = self.once_flag(row);
        self.code.write("if ", cell.excerpt());
        self.test(cell, condition.as_ref(), flag.as_deref());
        self.code.write("\n{\n", cell.excerpt());
        self.raise(flag.as_deref(), cell.excerpt());
    }

    /// Appends a condition in parentheses. There is none if its cell has a mistake.
    pub(super) fn test(&mut self, cell: Cell<'a>, condition: Option<&Condition<'a>>, once_flag: Option<&str>) {
        self.code.write("(", cell.excerpt());
        match condition {
            Some(condition) => self.copy(condition.code, once_flag),
            None => _ = self.code.write("true", cell.excerpt()),
        }
        self.code.write(")", cell.excerpt());
    }

    pub(super) fn raise(&mut self, once_flag: Option<&str>, at: Excerpt) {
        if let Some(flag) = once_flag {
            self.code.write(&format!("{flag} = true;\n"), at);
        }
    }

    /// `Do`, `Text` and `Goto`.
    pub(super) fn effects(&mut self, row: &Row<'a>) {
        let action = row.action.and_then(|cell| self.checked(Action::read(cell))).unwrap_or_default();
        if let Some(statements) = action.statements {
            self.copy(statements, None);
            self.code.write(";\n", statements.excerpt());
        }
        self.speaker.pass(row, self.story);
        match (row.text.original, action.input) {
            (Some(text), input) => self.line(text, row, input),
            (None, Some(input)) => {
                self.output.error(input.excerpt(), "a row with `input` needs a `Text`, which asks for it");
            }
            (None, None) if action.is_cast => {}
            (None, None) => self.stage("SetStage", &row.staging, ";\n"),
        }
        let is_after_block = row.always_jumps && row.condition.is_some();
        if let Some(goto) = row.goto.filter(|_| !is_after_block) {
            self.goto(goto, row);
        }
    }

    fn goto(&mut self, goto: Cell<'a>, row: &Row<'a>) {
        let story = self.story;
        let at = goto.excerpt();
        let names =
            |place: Place<'_>| format!("'{}', '{}'", identifier(story.sheets[place.sheet].name), place.label_in_code());
        let statement = match story.jumps.target(self.sheet, goto) {
            None => return,
            Some(Target::End) if story.has_calls => format!("{STORY}Finish(self); Stop;\n"),
            Some(Target::End) => "Stop;\n".to_owned(),
            Some(Target::Return) => format!("{STORY}Leave(self); Stop;\n"),
            Some(Target::Place(place)) if place.sheet == self.sheet => format!("Goto('{}');\n", place.label_in_code()),
            Some(Target::Place(place)) if story.has_calls => format!("{STORY}Jump(self, {});\n", names(place)),
            Some(Target::Place(place)) => format!("GotoState({});\n", names(place)),
            Some(Target::Call(place)) => {
                self.code.write(&format!("{STORY}Call(self, {}, ", names(place)), at);
                // The row's words tell this call from others of the same label.
                let words = row.choice.original.or(row.text.original).map_or("", |cell| cell.text);
                self.text(words, at);
                self.code.write(", ", at);
                self.text(row.id.map_or("", |id| id.text), at);
                ");\n".to_owned()
            }
        };
        self.code.write(&statement, at);
    }
}
