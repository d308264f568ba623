//! The variables that a story's `var` cells declare.

use super::action::Declaration;
use super::cell::Cell;
use super::code::Mistake;
use super::tokens::{Kind, Token, spelling, tokens};

pub struct Variable<'a> {
    pub name: Cell<'a>,
    /// In lower case, if it is one word and this is no array.
    pub ty: Option<String>,
    pub is_persistent: bool,
    /// From the `=` on.
    pub assignment: Option<Cell<'a>>,
}

/// Those of one declaration, such as `var int Coins = 3, Keys`.
pub fn declared_by<'a>(declaration: &Declaration<'a>) -> Vec<Variable<'a>> {
    let code = declaration.code;
    let mut variables = Vec::<Variable<'a>>::new();
    let mut ty = None;
    for (head, assignment) in declarators(code) {
        let Some(at) = head.iter().rposition(|token| token.kind == Kind::Word) else { continue };
        if variables.is_empty() {
            ty = head[..at].last().filter(|token| token.kind == Kind::Word).map(|it| it.cell.text.to_lowercase());
        }
        let ty = ty.clone().filter(|_| at + 1 == head.len());
        variables.push(Variable { name: head[at].cell, ty, is_persistent: declaration.is_persistent, assignment });
    }
    variables
}

/// What lies between the commas: the tokens that are outside all brackets, up to any `=`, and the rest.
fn declarators(code: Cell<'_>) -> Vec<(Vec<Token<'_>>, Option<Cell<'_>>)> {
    let mut declarators = Vec::new();
    let (mut head, mut equals) = (Vec::new(), None);
    let mut depth = 0usize;
    for token in tokens(code) {
        let offset = token.cell.start - code.start;
        match token.cell.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "<" if equals.is_none() => depth += 1,
            ">" if equals.is_none() => depth = depth.saturating_sub(1),
            "=" if depth == 0 => _ = equals.get_or_insert(offset),
            "," if depth == 0 => {
                declarators.push((std::mem::take(&mut head), equals.take().map(|at| code.part(at..offset))));
                continue;
            }
            _ => {}
        }
        if depth == 0 && equals.is_none() {
            head.push(token);
        }
    }
    declarators.push((head, equals.map(|at| code.after(at))));
    declarators
}

impl<'a> Variable<'a> {
    /// Its initial value, without comments. That becomes a default, so it must be a literal.
    pub fn value(&self) -> Result<Option<Cell<'a>>, Mistake<'a>> {
        let Some(assignment) = self.assignment else { return Ok(None) };
        let all = Vec::from_iter(tokens(assignment).skip(1));
        let (Some(first), Some(last)) = (all.first(), all.last()) else {
            return Err(Mistake::new(assignment, "a value must follow this `=`"));
        };
        let end = last.cell.start + last.cell.text.len();
        let value = assignment.part(first.cell.start - assignment.start..end - assignment.start);
        let text = String::from_iter(all.iter().map(|token| spelling_of(token)));
        let is_hex = || text.strip_prefix("0x").is_some_and(|digits| u32::from_str_radix(digits, 16).is_ok());
        let is_number = |text: &str| !text.contains(['n', 'N']) && text.trim_end_matches('f').parse::<f64>().is_ok();
        let needed = match self.ty.as_deref() {
            Some("int") if text.parse::<i32>().is_err() && !is_hex() => "a whole number",
            Some("byte") if text.parse::<u8>().is_err() && !is_hex() => "a whole number from 0 to 255",
            Some("float") if !is_number(&text) => "a number",
            Some("bool") if !["true", "false"].contains(&text.to_lowercase().as_str()) => "`true` or `false`",
            Some("string") if all.len() > 1 || first.kind != Kind::String => "a text in double quotes",
            _ => return Ok(Some(value)),
        };
        let help = "to work a value out, assign it afterwards, as in `var int Coins; Coins = Rand(6)`";
        Err(Mistake::new(value, format!("the initial value of `{}` must be {needed}", self.name.text)).help(help))
    }
}

fn spelling_of(token: &Token<'_>) -> String {
    if token.kind == Kind::Word { spelling(token.cell.text) } else { token.cell.text.to_owned() }
}
