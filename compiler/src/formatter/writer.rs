//! Writes the pieces with their new gaps, and lines up the comments at the ends of lines.

use super::pieces::{BLANKS, LINE_ENDS, Piece};
use super::roles::Role;
use super::spacing;
use super::style::{Indent, width};
use crate::lexer::RawKind;

/// One long line does not push its neighbours' comments further right than this.
const MOST_PADDING: usize = 40;
/// A comment that goes on in the next line may start this far to the left there.
const RAGGED_COLUMNS: usize = 8;

/// `size` is that of the file as it was typed.
pub fn write(pieces: &[Piece], size: usize, indent: Indent) -> String {
    let line_end = pieces.iter().find_map(|piece| line_ends(piece.gap).next()).unwrap_or("\n");
    let out = String::with_capacity(size + size / 8);
    let mut writer = Writer { pieces, indent, line_end, out, line: 0, line_start: 0, first: 0, remarks: Vec::new() };
    for at in 0..pieces.len() {
        writer.piece(at);
    }
    writer.aligned()
}

/// Those in a gap, as the lexer counts them.
fn line_ends(mut gap: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = &gap[gap.bytes().position(|byte| byte == b'\r' || byte == b'\n')?..];
        let length = match rest.as_bytes() {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        gap = &rest[length..];
        Some(&rest[..length])
    })
}

/// A comment at the end of a line, or a line that goes on with one.
struct Remark {
    /// Where its padding goes.
    offset: usize,
    line: usize,
    level: u16,
    /// Of the code before it, without the indentation.
    width: usize,
    /// Where it was typed, and where the code before it started. A line that goes on with it starts near the first.
    typed_columns: (usize, usize),
    is_continuation: bool,
}

struct Writer<'p, 't> {
    pieces: &'p [Piece<'t>],
    indent: Indent,
    /// For a line that is new.
    line_end: &'t str,
    out: String,
    /// Of the current line: its number, where its indentation ends, and its first piece.
    line: usize,
    line_start: usize,
    first: usize,
    remarks: Vec<Remark>,
}

impl Writer<'_, '_> {
    fn piece(&mut self, at: usize) {
        let piece = &self.pieces[at];
        if piece.is_frozen {
            self.out += piece.gap;
            if piece.breaks > 0 {
                self.begin_line(at);
            }
            self.out += piece.text;
        } else if piece.is_end() {
            // A line end after a backslash would join the macro's text.
            let is_open = |last: &Piece| last.kind == RawKind::MacroDefinition && piece.breaks == 0;
            if self.pieces[..at].last().is_some_and(|last| !is_open(last)) {
                self.out += line_ends(piece.gap).next().unwrap_or(self.line_end);
            }
        } else if piece.breaks > 0 {
            self.end_line(at);
            self.start_line(at);
        } else {
            self.gap(at);
            self.text(piece);
        }
    }

    fn text(&mut self, piece: &Piece) {
        self.out += if piece.kind == RawKind::LineComment { piece.text.trim_end_matches(BLANKS) } else { piece.text };
    }

    fn gap(&mut self, at: usize) {
        let [before, piece, after] = &self.pieces[at - 1..=at + 1] else { return };
        let is_remark = piece.kind.is_comment() && (after.breaks > 0 || after.is_end()) && before.is_code();
        if !is_remark || before.role == Role::Verbatim || before.is_of_defaults {
            self.out += spacing::between(before, piece);
        } else if piece.has_several_lines() {
            self.out += piece.gap;
        } else if self.out[self.line_start..].contains(['\t', '\r', '\n']) || !self.has_own_indent(self.first) {
            self.out.push(' ');
        } else {
            let typed = String::from_iter(self.pieces[self.first..=at].iter().flat_map(|it| [it.gap, it.text]));
            let typed = typed[..typed.len() - piece.text.len()].rsplit(LINE_ENDS).next().unwrap_or_default();
            self.remarks.push(Remark {
                offset: self.out.len(),
                line: self.line,
                level: self.pieces[self.first].level,
                width: self.out[self.line_start..].chars().count(),
                typed_columns: (width(typed), width(&typed[..typed.len() - typed.trim_start().len()])),
                is_continuation: false,
            });
        }
    }

    /// Whether the formatter has indented the line of this piece as code.
    fn has_own_indent(&self, first: usize) -> bool {
        let piece = &self.pieces[first];
        piece.is_code() && !piece.keeps_indent && !piece.is_frozen
    }

    /// At most one empty line stays, and none at either end of a block.
    fn end_line(&mut self, at: usize) {
        let Some(before) = self.pieces[..at].last() else { return };
        let piece = &self.pieces[at];
        let mut typed = line_ends(piece.gap);
        self.out += typed.next().unwrap_or(self.line_end);
        let is_at_edge = before.role == Role::OpenBlock || piece.role == Role::CloseBlock;
        let is_after_head = piece.role == Role::OpenBlock && before.is_code() && !matches!(before.text, ";" | "}");
        if let Some(empty_line) = typed.next().filter(|_| !is_at_edge && !is_after_head) {
            self.out += empty_line;
            self.line += 1;
        }
    }

    fn begin_line(&mut self, at: usize) {
        self.line += 1;
        self.line_start = self.out.len();
        self.first = at;
    }

    fn start_line(&mut self, at: usize) {
        let piece = &self.pieces[at];
        let start = self.out.len();
        let continued = self.continued_remark(piece).map(|remark| (remark.level, remark.width, remark.typed_columns));
        if piece.keeps_indent {
            self.out += piece.indentation();
        } else {
            let level = continued.map_or(piece.level, |(level, ..)| level);
            self.indent.write(usize::from(level) * self.indent.width(), &mut self.out);
        }
        self.begin_line(at);
        if let Some((level, width, typed_columns)) = continued {
            let (offset, line) = (self.out.len(), self.line);
            self.remarks.push(Remark { offset, line, level, width, typed_columns, is_continuation: true });
        }
        if piece.indentation() != &self.out[start..] && can_shift(piece) {
            self.shifted(piece, width(&self.out[start..]));
        } else {
            self.text(piece);
        }
    }

    /// The comment at the end of the last line, if this piece stands under it.
    fn continued_remark(&self, piece: &Piece) -> Option<&Remark> {
        let remark = self.remarks.last().filter(|it| it.line == self.line && piece.kind == RawKind::LineComment)?;
        // No comment is indented further than this below a line, so a formatted file reads the same again.
        let least = 3 * self.indent.width() + 1;
        let (column, (typed, code)) = (width(piece.indentation()), remark.typed_columns);
        let is_under = column >= code + least && column + RAGGED_COLUMNS >= typed;
        (is_under && remark.width >= least && !piece.keeps_indent).then_some(remark)
    }

    /// Moves the later lines of a piece as far as its first has moved, to the column `new`.
    fn shifted(&mut self, piece: &Piece, new: usize) {
        let old = width(piece.indentation());
        let mut lines = piece.text.split_inclusive(LINE_ENDS);
        self.out += lines.next().unwrap_or_default();
        for line in lines {
            let text = line.trim_start_matches(BLANKS);
            let own = &line[..line.len() - text.len()];
            if text.starts_with(LINE_ENDS) {
                self.out += own;
            } else {
                self.indent.write((width(own) + new).saturating_sub(old), &mut self.out);
            }
            self.out += text;
        }
    }

    /// Remarks in neighbouring lines of one level start in one column.
    fn aligned(self) -> String {
        if self.remarks.is_empty() {
            return self.out;
        }
        let mut out = String::with_capacity(self.out.len() + 8 * self.remarks.len());
        let mut copied = 0;
        for mut run in self.remarks.chunk_by(|one, next| one.line + 1 == next.line && one.level == next.level) {
            while !run.is_empty() {
                let (group, widest) = leading_group(run);
                for remark in group {
                    out += &self.out[copied..remark.offset];
                    copied = remark.offset;
                    let written = if remark.is_continuation { 0 } else { remark.width };
                    out.extend(std::iter::repeat_n(' ', widest + 1 - written));
                }
                run = &run[group.len()..];
            }
        }
        out + &self.out[copied..]
    }
}

/// The first remarks, as long as none needs too much padding, and the width of the widest.
fn leading_group(run: &[Remark]) -> (&[Remark], usize) {
    let (mut narrowest, mut widest) = (run[0].width, run[0].width);
    for (at, remark) in run.iter().enumerate() {
        if widest.max(remark.width) - narrowest.min(remark.width) > MOST_PADDING {
            return (&run[..at], widest);
        }
        narrowest = narrowest.min(remark.width);
        widest = widest.max(remark.width);
    }
    (run, widest)
}

/// A value in the defaults can, if its lines end only between its parts.
fn can_shift(piece: &Piece) -> bool {
    let are_apart = || {
        let lines = piece.text.split(LINE_ENDS).map(|line| line.split("//").next().unwrap_or_default().trim());
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
        let is_between_parts =
            |pair: &[&str]| pair[0].ends_with([',', '(', '{', '[']) || pair[1].starts_with([',', '(', ')', '}', ']']);
        lines.iter().all(|line| line.matches('"').count() % 2 == 0) && lines.windows(2).all(is_between_parts)
    };
    match piece.kind {
        RawKind::BlockComment | RawKind::DocComment => true,
        RawKind::DefaultsEntry => piece.has_several_lines() && !piece.text.contains(['`', '\\']) && are_apart(),
        _ => false,
    }
}
