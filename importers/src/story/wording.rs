//! The text of a line, a speaker or a choice. Only what is in `{...}` is code.

use super::cell::Cell;
use super::code::{Mistake, expression, find_outside};
use super::tokens::{Kind, all_tokens, tokens};

pub enum Part<'a> {
    Text(String),
    /// An expression, and the style after its colon.
    Value(Cell<'a>, Option<Cell<'a>>),
}

/// It starts and ends with a text, which may be empty.
pub struct Wording<'a>(pub Vec<Part<'a>>);

impl<'a> Wording<'a> {
    /// Text with no code in it, whatever characters it has.
    pub fn plain(text: &str) -> Wording<'a> {
        Wording(vec![Part::Text(text.to_owned())])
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
            let (code, style) = split_style(after.part(0..end))?;
            parts.push(Part::Text(std::mem::take(&mut text)));
            parts.push(Part::Value(expression(code.trimmed().ok_or_else(empty)?)?, style));
            rest = after.after(end + 1);
        }
        parts.push(Part::Text(text + rest.text));
        Ok(Wording(parts))
    }

    pub fn is_constant(&self) -> bool {
        self.0.len() == 1
    }

    pub fn values(self) -> impl Iterator<Item = Cell<'a>> {
        self.0.into_iter().filter_map(|part| match part {
            Part::Value(code, _) => Some(code),
            Part::Text(_) => None,
        })
    }
}

/// The style follows the first colon that belongs to no `?`.
fn split_style(value: Cell<'_>) -> Result<(Cell<'_>, Option<Cell<'_>>), Mistake<'_>> {
    let mut questions = 0;
    let mut depth = 0;
    let colon = tokens(value).find(|token| {
        match token.cell.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "?" if depth == 0 => questions += 1,
            ":" if depth == 0 => questions -= 1,
            _ => {}
        }
        questions < 0
    });
    let Some(at) = colon.map(|colon| colon.cell.start - value.start) else { return Ok((value, None)) };
    let (code, style) = (value.part(0..at), value.after(at + 1));
    if style.text.is_empty() || style.text.contains(['"', '`', '\\', '\n', '{', '}', '/']) {
        return Err(Mistake::new(value.after(at), "this is no style").help("try `{Price:.2}` or `{Floor:03}`"));
    }
    match all_tokens(code).find(|token| token.kind == Kind::Comment || token.cell.text.contains('\n')) {
        Some(token) => Err(Mistake::new(token.cell, "a value with a style has no comments and no line breaks")),
        None => Ok((code, Some(style))),
    }
}
