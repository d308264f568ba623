//! Turns the text of a line, a speaker or a choice into a string expression. Only what is in `{...}` becomes code.

use super::cell::Cell;
use super::code::{Mistake, expression, find_outside};
use usc_compiler::Dialect;
use usc_compiler::import::{Excerpt, Generated};

enum Part<'a> {
    Text(String),
    Code(Cell<'a>),
}

pub struct Wording<'a> {
    at: Excerpt,
    parts: Vec<Part<'a>>,
}

impl<'a> Wording<'a> {
    /// Text with no code in it, whatever characters it has.
    pub fn plain(text: &str, at: Excerpt) -> Wording<'a> {
        Wording { at, parts: vec![Part::Text(text.to_owned())] }
    }

    pub fn read(cell: Cell<'a>) -> Result<Wording<'a>, Mistake<'a>> {
        let mut parts = Vec::new();
        let mut text = String::new();
        let mut rest = cell;
        while let Some(at) = rest.text.find(['{', '}']) {
            text.push_str(&rest.text[..at]);
            let brace = rest.part(at..at + 1);
            let after = rest.after(at + 1);
            if after.text.starts_with(brace.text) {
                text.push_str(brace.text);
                rest = after.after(1);
                continue;
            } else if brace.text == "}" {
                return Err(Mistake::new(brace, "this `}` closes nothing").help("write `}}` for a brace in the text"));
            }
            let unclosed =
                || Mistake::new(brace, "this `{` has no closing `}`").help("write `{{` for a brace in the text");
            let end = if after.text.contains('}') { find_outside(after, Some('}'))? } else { None };
            let end = end.ok_or_else(unclosed)?;
            let empty =
                || Mistake::new(brace, "there is no expression in these braces").help("write `{{}}` to show them");
            let code = expression(after.part(0..end).trimmed().ok_or_else(empty)?)?;
            parts.extend([Part::Text(std::mem::take(&mut text)), Part::Code(code)]);
            rest = after.after(end + 1);
        }
        parts.push(Part::Text(text + rest.text));
        Ok(Wording { at: cell.excerpt(), parts })
    }

    pub fn is_constant(&self) -> bool {
        self.parts.len() == 1
    }

    pub fn write(&self, dialect: Dialect, code: &mut Generated) {
        for (index, part) in self.parts.iter().enumerate() {
            match part {
                // The first part makes the whole a string, even if it is empty.
                Part::Text(text) if index == 0 => code.write(&literal(text, dialect), self.at),
                Part::Text(text) if text.is_empty() => code,
                Part::Text(text) => code.write(" $ ", self.at).write(&literal(text, dialect), self.at),
                Part::Code(cell) => copy(*cell, code.write(" $ (", cell.excerpt())).write(")", cell.excerpt()),
            };
        }
    }
}

/// Appends a cell's code, so that a comment at its end stops there.
pub fn copy<'g>(cell: Cell<'_>, code: &'g mut Generated) -> &'g mut Generated {
    code.copy(cell.text, cell.excerpt()).write(if cell.text.contains("//") { "\n" } else { "" }, cell.excerpt())
}

fn literal(text: &str, dialect: Dialect) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '`' => literal.extend(['\\', character]),
            '\n' if matches!(dialect, Dialect::Ue3 | Dialect::Usc) => literal.push_str("\\n"),
            '\n' => literal.push_str("\" $ Chr(10) $ \""),
            _ => literal.push(character),
        }
    }
    literal + "\""
}
