//! Copies the code of cells, and turns texts into string expressions.

use super::Writer;
use crate::story::cell::Cell;
use crate::story::condition::{starts_only_once, visited};
use crate::story::tokens::{Kind, Token, all_tokens, spelling, tokens};
use crate::story::wording::{Part, Wording};
use usc_compiler::import::Excerpt;
use usc_compiler::{Code, Dialect};

impl<'a> Writer<'_, 'a, '_> {
    /// Appends a cell's code as UnrealScript. `once_flag` is the variable that an `only once` in it tests.
    pub(super) fn copy(&mut self, cell: Cell<'a>, once_flag: Option<&str>) {
        let all = Vec::from_iter(tokens(cell));
        let mut done = 0;
        let mut index = 0;
        while let Some(first) = all.get(index) {
            let Some((code, count)) = self.replacement(cell, &all[index..], once_flag) else {
                index += 1;
                continue;
            };
            index += count;
            let last = all[index - 1].cell;
            let (start, end) = (first.cell.start - cell.start, last.start + last.text.len() - cell.start);
            self.copy_plain(cell.part(done..start));
            self.code.write(&code, cell.part(start..end).excerpt());
            done = end;
        }
        self.copy_plain(cell.after(done));
        // A comment at its end must stop there.
        if all_tokens(cell).last().is_some_and(|token| token.cell.text.starts_with("//")) {
            self.code.write("\n", cell.excerpt());
        }
    }

    /// Any space becomes as many plain ones as it has bytes, so that offsets stay the same.
    fn copy_plain(&mut self, cell: Cell<'a>) {
        if cell.text.is_ascii() {
            self.code.copy(cell.text, cell.excerpt());
            return;
        }
        let mut plain = String::new();
        for Token { kind, cell } in all_tokens(cell) {
            match kind {
                Kind::Space => plain.extend(cell.text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
                _ => plain.push_str(cell.text),
            }
        }
        self.code.copy(&plain, cell.excerpt());
    }

    /// The code for the first of the tokens, and for how many it stands, unless it is UnrealScript already.
    fn replacement(
        &mut self,
        cell: Cell<'a>,
        tokens: &[Token<'a>],
        once_flag: Option<&str>,
    ) -> Option<(String, usize)> {
        let first = tokens[0];
        if let Some((name, count)) = visited(cell, tokens) {
            let counter = self.story.jumps.place(self.sheet, name.text).map(|place| self.story.jumps.counter(place));
            if counter.is_none() {
                self.story.jumps.report_unknown(self.sheet, name, true, self.output);
            }
            Some((counter.unwrap_or("0".to_owned()), count))
        } else if starts_only_once(tokens) {
            if once_flag.is_none() {
                self.output.report(Code::Misplaced, first.cell.excerpt(), "`only once` belongs in an `If`");
            }
            Some((format!("(!{})", once_flag.unwrap_or("true")), 2))
        } else if first.kind == Kind::Word && !first.cell.text.is_ascii() {
            Some((self.foreign_word(first.cell), 1))
        } else {
            None
        }
    }

    /// Only a sheet can declare a word that is not in ASCII. The compiler's message would have its spelling in the code.
    pub(super) fn foreign_word(&mut self, word: Cell<'a>) -> String {
        let spelt = spelling(word.text);
        let known = &self.story.foreign_words;
        let is_escaped =
            spelt.contains('_') && !word.text.chars().all(|it| it.is_ascii() || ('！'..='～').contains(&it));
        if is_escaped && !known.contains_key(&spelt.to_ascii_lowercase()) {
            let message = format!("there is no variable `{}`", word.text);
            self.output.report(Code::UnknownName, word.excerpt(), message).suggest(word.text, known.values().copied());
        }
        spelt
    }

    pub(super) fn wording(&mut self, wording: &Wording<'a>, at: Excerpt) {
        for (index, part) in wording.0.iter().enumerate() {
            match part {
                // The first part makes the whole a string, even if it is empty.
                Part::Text(text) if index == 0 => self.text(text, at),
                Part::Text(text) if text.is_empty() => {}
                Part::Text(text) => {
                    self.code.write(" $ ", at);
                    self.text(text, at);
                }
                &Part::Value(code, None) => {
                    self.code.write(" $ (", code.excerpt());
                    self.copy(code, None);
                    self.code.write(")", code.excerpt());
                }
                &Part::Value(code, Some(style)) => {
                    self.code.write(" $ f\"{(", code.excerpt());
                    self.copy(code, None);
                    self.code.write("):", code.excerpt()).copy(style.text, style.excerpt()).write("}\"", at);
                }
            }
        }
    }

    /// Appends a string that has these very characters.
    pub(super) fn text(&mut self, text: &str, at: Excerpt) {
        let mut literal = String::from('"');
        for character in text.chars() {
            match character {
                '"' | '\\' | '`' => literal.extend(['\\', character]),
                '\n' if matches!(self.output.dialect(), Dialect::Ue3 | Dialect::Usc) => literal.push_str("\\n"),
                '\n' => literal.push_str("\" $ Chr(10) $ \""),
                _ => literal.push(character),
            }
        }
        self.code.write(&(literal + "\""), at);
    }

    /// Appends a call of one of the functions of `Story` with these texts.
    pub(super) fn call(&mut self, function: &str, texts: &[&str], at: Excerpt) {
        self.code.write(super::STORY, at).write(function, at).write("(", at);
        for (index, text) in texts.iter().enumerate() {
            self.code.write(if index == 0 { "" } else { ", " }, at);
            self.text(text, at);
        }
        self.code.write(")", at);
    }
}
