//! Follows the blocks and items of a file, and gives each piece of code its role and its level.
//!
//! Each branch of an `` `if `` starts from the same point, so both can open the same block.

use super::items::{Block, BlockKind, Bracket, Head, Item, ItemKind};
use super::pieces::{BLANKS, Piece, code_after};
use super::roles::{self, Role};
use super::style::Braces;
use crate::dialect::{Dialect, Feature};
use crate::lexer::RawKind;
use crate::limits::MAX_SYNTAX_DEPTH;
use crate::preprocess::notation::{Keyword, macro_name};

/// A file whose braces do not pair up, because macros hide some, keeps its lines and their indentation.
pub fn lay_out(pieces: &mut [Piece], dialect: Dialect, braces: Braces) {
    let typed_breaks = Vec::from_iter(pieces.iter().map(|piece| piece.breaks));
    let mut walker = Walker {
        pieces,
        has_braced_values: dialect.has(Feature::StructLiterals) || dialect.has(Feature::Extensions),
        moves_braces: braces == Braces::OwnLine,
        point: Point { block: Block::new(BlockKind::Members, 0, 0), outer: Vec::new(), last: None, ends_line: false },
        conditions: Vec::new(),
        starts_line: true,
        line_level: 0,
        is_lost: false,
    };
    if !walker.walk() {
        for (piece, breaks) in pieces.iter_mut().zip(typed_breaks) {
            piece.breaks = breaks;
            piece.keeps_indent = true;
        }
    }
}

pub fn condition_of(piece: &Piece) -> Option<Keyword> {
    let text = Some(piece.text.as_bytes()).filter(|_| piece.kind == RawKind::MacroCondition)?;
    Keyword::of(&text[macro_name(text)?.0])
}

/// All that the code so far means for the code after it.
#[derive(Clone)]
struct Point {
    block: Block,
    outer: Vec<Block>,
    /// The index of the last piece of code.
    last: Option<usize>,
    /// Whether that is a brace which wants its line to itself.
    ends_line: bool,
}

struct Walker<'p, 't> {
    pieces: &'p mut [Piece<'t>],
    has_braced_values: bool,
    moves_braces: bool,
    point: Point,
    /// The point at each open `` `if ``.
    conditions: Vec<Point>,
    /// Whether the current line has no code yet.
    starts_line: bool,
    line_level: u16,
    is_lost: bool,
}

impl Walker<'_, '_> {
    /// Gives whether it could follow the file.
    fn walk(&mut self) -> bool {
        let mut at = 0;
        while !self.pieces[at].is_end() && !self.is_too_deep() {
            self.starts_line |= self.pieces[at].breaks > 0;
            if self.pieces[at].is_code() {
                at = self.code(at);
                self.point.last = Some(at);
                self.starts_line = false;
            } else {
                self.aside(at);
            }
            at += 1;
        }
        // The last brace of the defaults may be missing.
        let open_blocks = usize::from(self.point.block.kind == BlockKind::Defaults);
        self.pieces[at].is_end() && !self.is_lost && self.point.outer.len() == open_blocks
    }

    /// The parser has not seen the code that a condition leaves out, nor the marks in a macro's text.
    fn is_too_deep(&self) -> bool {
        let Point { block, outer, .. } = &self.point;
        let brackets = block.item.as_ref().map_or(0, |item| item.brackets.len());
        outer.len() + block.heads.len() + brackets + self.conditions.len() > MAX_SYNTAX_DEPTH as usize
    }

    fn aside(&mut self, at: usize) {
        let piece = &mut self.pieces[at];
        if matches!(piece.kind, RawKind::Directive | RawKind::MacroDefinition) {
            piece.role = Role::Verbatim;
            piece.keeps_indent = true;
        }
        match (condition_of(piece), self.conditions.last()) {
            (Some(Keyword::If), _) => self.conditions.push(self.point.clone()),
            (Some(Keyword::Else), Some(start)) => self.point = start.clone(),
            (Some(Keyword::EndIf), _) => _ = self.conditions.pop(),
            _ => {}
        }
    }

    /// Gives the index of the last piece that it has taken.
    fn code(&mut self, at: usize) -> usize {
        let piece = &self.pieces[at];
        if piece.is_of_defaults {
            self.defaults(at);
            return at;
        }
        let is_bracket = |item: &Item| item.brackets.last().is_some_and(|bracket| bracket.is_brace);
        if piece.is("}") && !self.point.block.item.as_ref().is_some_and(is_bracket) {
            self.close_block(at);
            return at;
        }
        if self.has_ended_unseen(at) {
            self.point.block.end_item();
        }
        self.adjust_break(at);
        let mut item = self.point.block.item.take().unwrap_or_else(|| self.begin_item(at));
        if let Some(kind) = self.block_opened_by(&item, at) {
            self.open_block(kind, item, at);
            return at;
        }
        let last = self.part_of_item(&mut item, at);
        let has_ended = self.ends(&item, last);
        if has_ended && matches!(item.kind, ItemKind::Head(_)) {
            self.set_off_from_body(item.start, last);
        }
        self.point.block.item = Some(item);
        if has_ended {
            self.point.block.end_item();
            if self.pieces[last].role == Role::Close {
                self.pieces[last].role = Role::EndOfHead;
            }
        }
        last
    }

    /// The later lines of a head go one level further, if no brace parts them from the body.
    fn set_off_from_body(&mut self, first: usize, last: usize) {
        let body = code_after(self.pieces, last);
        if body.breaks > 0 && !body.is("{") {
            let later = self.pieces[first + 1..=last].iter_mut().skip_while(|piece| piece.breaks == 0);
            for piece in later {
                piece.level = piece.level.saturating_add(1);
                piece.inner_level = piece.inner_level.saturating_add(1);
            }
        }
    }

    fn last(&self) -> Option<&Piece<'_>> {
        self.point.last.map(|last| &self.pieces[last])
    }

    /// A macro can have the `;` in it.
    fn has_ended_unseen(&self, at: usize) -> bool {
        let (Some(item), Some(last)) = (&self.point.block.item, self.last()) else { return false };
        let piece = &self.pieces[at];
        let may_start = || piece.is_word() || piece.is_macro() || matches!(piece.text, "++" | "--" | "(");
        self.starts_line && last.is_macro() && item.kind != ItemKind::Header && item.brackets.is_empty() && may_start()
    }

    /// Ends the line after a brace, and joins `else` with its `if`.
    fn adjust_break(&mut self, at: usize) {
        let piece = &self.pieces[at];
        let follows_brace = std::mem::take(&mut self.point.ends_line);
        if self.point.block.item.is_some() {
            return;
        }
        let belongs_to_block = piece.is(";") || piece.is_any(&["until"]);
        let follows_else = self.point.last == at.checked_sub(1) && self.last().is_some_and(|it| it.is_any(&["else"]));
        if follows_brace && !belongs_to_block {
            self.start_line(at);
        } else if self.moves_braces && follows_else && piece.is_any(&["if"]) && !piece.is_frozen {
            self.pieces[at].breaks = 0;
            self.starts_line = false;
        }
    }

    fn start_line(&mut self, at: usize) {
        let is_fixed = |before: &Piece| before.is_of_defaults || before.kind == RawKind::MacroCondition;
        if !self.starts_line && !self.pieces[at].is_frozen && !self.pieces[..at].last().is_some_and(is_fixed) {
            self.pieces[at].breaks = 1;
            self.starts_line = true;
        }
    }

    fn place(&mut self, at: usize, level: u16) {
        let piece = &mut self.pieces[at];
        piece.level = level;
        piece.inner_level = piece.inner_level.max(level);
        if self.starts_line {
            self.line_level = level;
        }
    }

    fn begin_item(&mut self, at: usize) -> Item {
        let inner_level = self.point.block.inner_level;
        let mut item = self.point.block.begin(self.pieces, at, self.starts_line);
        if item.kind == ItemKind::Label {
            self.pieces[at].inner_level = inner_level;
        }
        // The block of a `case` has its braces where the `case` is.
        let follows_colon = self.last().is_some_and(|last| last.role == Role::Colon);
        if self.pieces[at].is("{") && follows_colon && self.point.block.kind == BlockKind::Switch {
            item.level = self.point.block.level + 1;
        }
        item
    }

    /// A brace can also start a value, or a hint for C++ as in `pointer P{FThing}`.
    fn block_opened_by(&self, item: &Item, at: usize) -> Option<BlockKind> {
        if !self.pieces[at].is("{") || !item.brackets.is_empty() {
            return None;
        }
        let Some(last) = self.last().filter(|_| item.last_role.is_some()) else { return Some(BlockKind::Code) };
        let follows_head = last.is(")") || last.is_macro() || last.is_any(&["const"]);
        match item.kind {
            _ if last.is_any(&["struct"]) => None,
            _ if item.body.is_some() => item.body,
            ItemKind::Data | ItemKind::Header | ItemKind::EnumValue => None,
            ItemKind::Declaration => follows_head.then_some(BlockKind::Code),
            _ => (follows_head || !self.has_braced_values).then_some(BlockKind::Code),
        }
    }

    fn open_block(&mut self, kind: BlockKind, mut item: Item, at: usize) {
        self.give_line_to_brace(at);
        self.place(at, item.level);
        self.pieces[at].role = Role::OpenBlock;
        let block = Block::new(kind, item.level, item.level + 1);
        item.body = None;
        item.last_role = Some(Role::CloseBlock);
        self.point.block.item = matches!(kind, BlockKind::Members | BlockKind::Enum).then_some(item);
        self.point.outer.push(std::mem::replace(&mut self.point.block, block));
    }

    fn close_block(&mut self, at: usize) {
        self.give_line_to_brace(at);
        self.pieces[at].role = Role::CloseBlock;
        self.pieces[at].inner_level = self.point.block.inner_level;
        self.place(at, self.point.block.level);
        match self.point.outer.pop() {
            Some(outer) => self.point.block = outer,
            None => self.is_lost = true,
        }
    }

    fn give_line_to_brace(&mut self, at: usize) {
        let piece = &self.pieces[at];
        self.point.ends_line = self.moves_braces && !piece.is_inline && !piece.is_of_defaults;
        if self.point.ends_line {
            self.start_line(at);
        }
    }

    /// Gives the index of the last piece that it has taken, since an annotation is taken whole.
    fn part_of_item(&mut self, item: &mut Item, at: usize) -> usize {
        let mut level = if item.last_role.is_some() { item.next_level() } else { item.level };
        let role = roles::of(self.pieces, at, item, self.has_braced_values);
        let piece = &mut self.pieces[at];
        piece.role = role;
        piece.keeps_indent |= piece.kind == RawKind::CppBlock && piece.has_several_lines();
        if role == Role::Close
            && let Some(bracket) = item.brackets.pop()
        {
            piece.inner_level = std::mem::replace(&mut level, bracket.level);
        }
        self.place(at, level);
        let mut last = at;
        let piece = &self.pieces[at];
        match role {
            Role::Open => {
                item.brackets.push(Bracket { is_brace: piece.is("{"), level: self.line_level.max(item.level) })
            }
            Role::Word if item.brackets.is_empty() => item.note_word(piece, code_after(self.pieces, at)),
            Role::Annotation => last = self.freeze_annotation(at),
            _ => {}
        }
        item.last_role = Some(self.pieces[last].role);
        last
    }

    fn freeze_annotation(&mut self, at: usize) -> usize {
        let (open, close) = match self.pieces[at].text {
            "{" => ("{", "}"),
            "<" => ("<", ">"),
            _ => return at,
        };
        let mut depth = 1;
        let mut last = at;
        while depth > 0 && !self.pieces[last + 1].is_end() && !self.pieces[last + 1].is(";") {
            last += 1;
            let piece = &mut self.pieces[last];
            piece.is_frozen = true;
            piece.role = Role::Value;
            depth += i32::from(piece.is(open)) - i32::from(piece.is(close));
        }
        last
    }

    /// Whether the piece at this index is the item's last.
    fn ends(&self, item: &Item, at: usize) -> bool {
        let piece = &self.pieces[at];
        let next = || code_after(self.pieces, at);
        if piece.is(";") {
            return item.kind != ItemKind::Head(Head::For) || item.brackets.is_empty();
        }
        let ends_call = piece.is(")") || piece.is_macro() && piece.text.ends_with(')');
        match item.kind {
            _ if piece.kind == RawKind::CppBlock => true,
            _ if !item.brackets.is_empty() => false,
            ItemKind::Head(Head::Else | Head::Do) => true,
            ItemKind::Head(Head::ForEach) => {
                let goes_on = |next: &Piece| next.is(".") || next.is("[") || next.is("(") && next.breaks == 0;
                ends_call && !goes_on(next())
            }
            ItemKind::Head(_) => ends_call,
            ItemKind::Until => ends_call && !next().is(";"),
            ItemKind::Label => piece.role == Role::Colon,
            ItemKind::EnumValue => piece.is(","),
            _ => false,
        }
    }

    /// The engines read defaults line by line, so only the indentation changes.
    fn defaults(&mut self, at: usize) {
        let is_inside = self.point.block.kind == BlockKind::Defaults;
        self.point.ends_line = false;
        let piece = &mut self.pieces[at];
        piece.role = Role::Verbatim;
        if piece.kind == RawKind::Punctuation && piece.text.starts_with('}') {
            return self.close_block(at);
        }
        let block = &mut self.point.block;
        piece.inner_level = block.inner_level;
        piece.keeps_indent = piece.text.starts_with('#');
        if is_inside && starts_with_words(piece.text, "end") {
            block.inner_level = (block.inner_level - 1).max(block.level + 1);
        }
        let level = block.inner_level;
        if is_inside && starts_with_words(piece.text, "begin") {
            block.inner_level += 1;
        } else if !is_inside && piece.is("{") {
            piece.role = Role::OpenBlock;
            block.end_item();
            self.point.outer.push(std::mem::replace(block, Block::new(BlockKind::Defaults, level, level + 1)));
        }
        self.place(at, level);
    }
}

/// As in `Begin Object` and `End Object`.
fn starts_with_words(entry: &str, first: &str) -> bool {
    let Some((_, rest)) = entry.split_at_checked(first.len()).filter(|it| it.0.eq_ignore_ascii_case(first)) else {
        return false;
    };
    let second = rest.split(BLANKS).find(|word| !word.is_empty());
    rest.starts_with(BLANKS) && second.is_some_and(|word| word.eq_ignore_ascii_case("object"))
}
