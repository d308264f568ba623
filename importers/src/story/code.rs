//! The UnrealScript in cells. The compiler checks what it means; this makes sure that none of it reaches beyond its cell.

use super::cell::Cell;
use usc_compiler::Code;
use usc_compiler::import::Output;

/// A mistake in a cell.
pub struct Mistake<'a> {
    pub at: Cell<'a>,
    pub message: String,
    pub help: Option<&'static str>,
}

impl<'a> Mistake<'a> {
    pub fn new(at: Cell<'a>, message: impl Into<String>) -> Mistake<'a> {
        Mistake { at, message: message.into(), help: None }
    }

    pub fn help(self, help: &'static str) -> Mistake<'a> {
        Mistake { help: Some(help), ..self }
    }

    pub fn report(self, output: &mut Output<'_>) {
        let report = output.report(Code::Syntax, self.at.excerpt(), self.message);
        if let Some(help) = self.help {
            report.help(help);
        }
    }
}

/// The offset of the first `wanted` that is outside all strings, comments and brackets, which must be whole up to there.
pub fn find_outside(code: Cell<'_>, wanted: Option<char>) -> Result<Option<usize>, Mistake<'_>> {
    let mut at = 0;
    let mut open = Vec::<(usize, char)>::new();
    while let Some(character) = code.text[at..].chars().next() {
        let rest = &code.text[at..];
        let here = code.part(at..at + character.len_utf8());
        let unclosed = |what: &str| Mistake::new(here, format!("this {what} does not end in its cell"));
        match character {
            _ if open.is_empty() && Some(character) == wanted => return Ok(Some(at)),
            '(' => open.push((at, ')')),
            '[' => open.push((at, ']')),
            '{' => open.push((at, '}')),
            ')' | ']' | '}' if open.pop().is_none_or(|(_, closing)| closing != character) => {
                return Err(Mistake::new(here, format!("this `{character}` closes nothing")));
            }
            '“' | '”' | '„' | '‘' | '’' => {
                let help = "the spreadsheet may have replaced a straight one as you typed";
                return Err(Mistake::new(here, "code cannot have a curly quote").help(help));
            }
            '≤' | '≥' | '≠' => {
                return Err(
                    Mistake::new(here, format!("code cannot have `{character}`")).help("write `<=`, `>=` or `!=`")
                );
            }
            _ => {}
        }
        at += match rest.as_bytes() {
            [b'"', ..] => quoted(rest).ok_or_else(|| unclosed("string"))?,
            [b'\'', ..] => quoted(rest).ok_or_else(|| unclosed("name"))?,
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment(rest).ok_or_else(|| unclosed("comment"))?,
            _ => here.text.len(),
        };
    }
    open.pop().map_or(Ok(None), |(at, closing)| {
        Err(Mistake::new(code.part(at..at + 1), format!("this has no closing `{closing}` in its cell")))
    })
}

/// The length of the string or name that starts `text`, unless its line ends first.
pub fn quoted(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        at += match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' if bytes[0] == b'"' && bytes.get(at + 1) != Some(&b'\n') => 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => 1,
        };
    }
}

/// Block comments nest.
pub fn block_comment(text: &str) -> Option<usize> {
    let mut at = 2;
    let mut depth = 1;
    while depth > 0 {
        (at, depth) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

/// The cell as one expression. A `;` after it is forgiven.
pub fn expression(cell: Cell<'_>) -> Result<Cell<'_>, Mistake<'_>> {
    match find_outside(cell, Some(';'))? {
        Some(end) if end + 1 < cell.text.len() => {
            Err(Mistake::new(cell.part(end..end + 1), "this must be one expression, so it cannot have a `;`"))
        }
        end => Ok(cell.part(0..end.unwrap_or(cell.text.len()))),
    }
}
