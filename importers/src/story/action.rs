//! What a `Do` cell holds: declarations, then statements, and perhaps a request for input.
//!
//! Each form of the sheet's own is one that UnrealScript refuses, so no variable or function can be mistaken for one.

use super::cell::Cell;
use super::code::{Mistake, find_outside};
use super::tokens::{Kind, Token, tokens};

#[derive(Default)]
pub struct Action<'a> {
    pub declarations: Vec<Declaration<'a>>,
    /// What follows each `command`.
    pub commands: Vec<Cell<'a>>,
    /// Whether the row describes its speaker for the whole story.
    pub is_cast: bool,
    /// The variable after `input`.
    pub input: Option<Cell<'a>>,
    pub statements: Option<Cell<'a>>,
}

pub struct Declaration<'a> {
    /// From `var` on.
    pub code: Cell<'a>,
    pub is_persistent: bool,
}

impl<'a> Action<'a> {
    pub fn read(cell: Cell<'a>) -> Result<Action<'a>, Mistake<'a>> {
        find_outside(cell, None)?;
        let mut action = Action::default();
        let mut rest = cell;
        // Where the statements start, once one has come.
        let mut statements = None;
        let mut end = cell.text.len();
        while tokens(rest).next().is_some() {
            let length = find_outside(rest, Some(';'))?;
            let part = rest.part(0..length.unwrap_or(rest.text.len()));
            rest = rest.after(length.map_or(rest.text.len(), |length| length + 1));
            let offset = part.start - cell.start;
            if let Some(variable) = input_in(part) {
                if tokens(rest).next().is_some() {
                    let help = "the answer comes after the row's text, so move the rest to the next row";
                    return Err(Mistake::new(part, "`input` must be the last thing in its cell").help(help));
                }
                (action.input, end) = (Some(variable), offset);
            } else if statements.is_none() && !action.declare(part) {
                statements = Some(offset);
            }
        }
        action.statements = statements.and_then(|start| cell.part(start..end).trimmed());
        Ok(action)
    }

    /// Takes the part if it declares something.
    fn declare(&mut self, part: Cell<'a>) -> bool {
        let from = |token: &Token<'a>| part.after(token.cell.start - part.start);
        match &Vec::from_iter(tokens(part).take(2))[..] {
            [var, ..] if var.is("var") => self.declarations.push(Declaration { code: from(var), is_persistent: false }),
            [first, var] if first.is("persistent") && var.is("var") => {
                self.declarations.push(Declaration { code: from(var), is_persistent: true });
            }
            [first, word] if first.is("command") && word.kind == Kind::Word => self.commands.push(from(word)),
            [only] if only.is("cast") => self.is_cast = true,
            _ => return false,
        }
        true
    }
}

fn input_in(part: Cell<'_>) -> Option<Cell<'_>> {
    match Vec::from_iter(tokens(part).take(3))[..] {
        [first, variable] if first.is("input") && variable.kind == Kind::Word => Some(variable.cell),
        _ => None,
    }
}
