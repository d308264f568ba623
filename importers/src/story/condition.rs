//! What an `If` cell holds. Beside UnrealScript, that can be `only once`, `visits to` a label, and `else disabled`.

use super::cell::Cell;
use super::code::{Mistake, expression};
use super::tokens::{Kind, Token, tokens};

pub struct Condition<'a> {
    pub code: Cell<'a>,
    pub is_only_once: bool,
    /// The words `else disabled`.
    pub disables: Option<Cell<'a>>,
}

impl<'a> Condition<'a> {
    pub fn read(cell: Cell<'a>) -> Result<Condition<'a>, Mistake<'a>> {
        let mut code = expression(cell)?;
        let all = Vec::from_iter(tokens(code));
        let mut disables = None;
        if let [.., otherwise, last] = all[..]
            && otherwise.is("else")
            && last.is("disabled")
        {
            let at = otherwise.cell.start - code.start;
            disables = Some(code.after(at));
            let help = "write `false else disabled` for one that is never enabled";
            let missing = || Mistake::new(otherwise.cell, "a condition must come before `else disabled`").help(help);
            code = code.part(0..at).trimmed().ok_or_else(missing)?;
        }
        Ok(Condition { code, is_only_once: (0..all.len()).any(|at| starts_only_once(&all[at..])), disables })
    }
}

pub fn starts_only_once(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [only, once, ..] if only.is("only") && once.is("once"))
}

/// The label in the `visits to Quay.Ask` or `visits to "the way"` that starts the tokens, and how many they are.
pub fn visited<'a>(code: Cell<'a>, tokens: &[Token<'a>]) -> Option<(Cell<'a>, usize)> {
    let [visits, to, first, rest @ ..] = tokens else { return None };
    if !visits.is("visits") || !to.is("to") {
        return None;
    }
    match first.kind {
        Kind::String | Kind::Name => Some((first.cell.part(1..1 + first.inside().len()), 3)),
        Kind::Word => {
            let parts = rest.chunks_exact(2).take_while(|pair| pair[0].is(".") && pair[1].kind == Kind::Word).count();
            let last = tokens[2 + 2 * parts].cell;
            let name = code.part(first.cell.start - code.start..last.start + last.text.len() - code.start);
            Some((name, 3 + 2 * parts))
        }
        _ => None,
    }
}
