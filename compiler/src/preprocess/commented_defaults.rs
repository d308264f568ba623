//! UE1 looks for `defaultproperties` line by line, before it knows of comments. So no block comment can hide a block.

use super::mapped::{Mapped, Origin};
use crate::diagnostic::{Code, Problem};
use crate::source::{FileSpan, Span, scan};
use std::ops::Range;
use std::sync::Arc;

const KEYWORD: &str = "defaultproperties";

/// The text of a file, with a copy of each such block before its comment.
pub fn uncover(file: usize, text: &Arc<str>, problems: &mut Vec<Problem>) -> Mapped {
    let first = scan::find_in_any_case(text, KEYWORD);
    if first.is_none_or(|at| !text[at..].contains("*/")) {
        return Mapped::unchanged(file, text);
    }
    let from = |offset: usize| Origin::Typed { file, offset: offset as u32 };
    let mut out = Mapped::default();
    let (mut at, mut copied) = (0, 0);
    let mut depth = 0i32;
    while let Some(rest @ [byte, ..]) = text.as_bytes().get(at..) {
        let comment = scan::comment(rest);
        if let Some(block) = comment.and_then(|length| block_in(text, at..at + length)).filter(|_| depth == 0) {
            let place = FileSpan { file, span: Span::new(block.start..block.start + KEYWORD.len()) };
            let problem =
                Problem::new(Code::EngineTrap, place, "UE1 reads these defaults, though they are in a comment");
            problems.push(problem.help("put `//` before each line"));
            out.push(&text[copied..at], from(copied));
            out.push("\n", from(at));
            out.push(&text[block.clone()], from(block.start));
            out.push("\n", from(at));
            copied = at;
        }
        depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
        at += comment.or_else(|| (*byte == b'"').then(|| scan::string(rest)).flatten()).unwrap_or(1);
    }
    out.push(&text[copied..], from(copied));
    out
}

/// From the keyword at the start of a line of the comment, to the closing brace.
fn block_in(text: &str, comment: Range<usize>) -> Option<Range<usize>> {
    let inside = &text[comment.clone()];
    let (start, _) = scan::words(inside).find(|&(at, word)| {
        word.eq_ignore_ascii_case(KEYWORD) && inside[..at].trim_end_matches([' ', '\t']).ends_with('\n')
    })?;
    let braces = inside[start + KEYWORD.len()..].trim_start();
    let end = inside.len() - braces.len() + scan::group(braces.as_bytes(), *b"{}")?;
    Some(comment.start + start..comment.start + end)
}
