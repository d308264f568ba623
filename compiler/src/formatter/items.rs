//! The blocks and items that are open at some point of a file. An item is a declaration, a statement, or the head of one.

use super::pieces::{Piece, code_after};
use super::roles::Role;

pub const FUNCTION_WORDS: &[&str] = &["function", "event", "delegate", "operator", "preoperator", "postoperator"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// A class or a struct.
    Members,
    Enum,
    State,
    Replication,
    Code,
    Switch,
    Defaults,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// That of its braces.
    pub level: u16,
    /// That of its items. It grows by one at the first `case`, and inside each subobject.
    pub inner_level: u16,
    /// The `if`s, `else`s and loops around the current statement, or around the last one if that has ended.
    pub heads: Vec<(Head, u16)>,
    /// Whether the last of them has yet to get its statement.
    pub awaits_body: bool,
    pub item: Option<Item>,
}

/// What has a statement as its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    If,
    Else,
    Do,
    For,
    ForEach,
    While,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Head(Head),
    Until,
    /// A `case`, a `default` or a label, with its colon.
    Label,
    Statement,
    /// The first declaration of a class.
    Header,
    /// A `var`, a `local` or a `const`.
    Data,
    /// Any other member.
    Declaration,
    EnumValue,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// The index of its first piece.
    pub start: usize,
    pub level: u16,
    /// Whether its later lines are indented. Those of modifiers before `function` are not, and nor is a list of names.
    pub hangs: bool,
    pub brackets: Vec<Bracket>,
    /// The block that a keyword in it has announced.
    pub body: Option<BlockKind>,
    /// How many of the `<` of types, and of the `?`, have yet to be matched.
    pub angles: u32,
    pub questions: u32,
    pub has_equals: bool,
    /// That of its last piece.
    pub last_role: Option<Role>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    pub is_brace: bool,
    /// That of the line on which it opens.
    pub level: u16,
}

impl Block {
    pub fn new(kind: BlockKind, level: u16, inner_level: u16) -> Block {
        Block { kind, level, inner_level, heads: Vec::new(), awaits_body: false, item: None }
    }

    /// Starts an item with the piece at this index.
    pub fn begin(&mut self, pieces: &[Piece], at: usize, starts_line: bool) -> Item {
        let first = &pieces[at];
        let kind = self.kind_of_item(first, code_after(pieces, at));
        let is_case = kind == ItemKind::Label && first.is_any(&["case", "default"]);
        let level = match kind {
            ItemKind::Head(Head::Else) => self.resume(Head::If),
            ItemKind::Until => self.resume(Head::Do),
            _ if let Some(&(head, level)) = self.heads.last().filter(|_| self.awaits_body) => {
                let is_chained = head == Head::Else && kind == ItemKind::Head(Head::If);
                level + u16::from(starts_line && !first.is("{") && !is_chained)
            }
            _ => {
                self.heads.clear();
                match kind {
                    ItemKind::Label if is_case && self.kind == BlockKind::Switch => self.level + 1,
                    ItemKind::Label => self.inner_level.saturating_sub(1),
                    _ => self.inner_level,
                }
            }
        };
        if is_case && self.kind == BlockKind::Switch {
            self.inner_level = self.level + 2;
        }
        let is_list = self.kind == BlockKind::Replication && self.awaits_body && starts_line;
        self.awaits_body = false;
        Item {
            kind,
            start: at,
            level,
            hangs: kind != ItemKind::Declaration && !is_list,
            brackets: Vec::new(),
            body: (kind == ItemKind::Statement && first.is_any(&["switch"])).then_some(BlockKind::Switch),
            angles: 0,
            questions: 0,
            has_equals: false,
            last_role: None,
        }
    }

    /// The level of the nearest such head, which has had its body and now goes on with `else` or `until`.
    fn resume(&mut self, wanted: Head) -> u16 {
        std::iter::from_fn(|| self.heads.pop()).find(|it| it.0 == wanted).map_or(self.inner_level, |it| it.1)
    }

    /// Few words are reserved, so the second piece often decides.
    fn kind_of_item(&self, first: &Piece, second: &Piece) -> ItemKind {
        let is_before_name = second.is_word() || second.is_macro();
        if self.kind == BlockKind::Enum {
            return ItemKind::EnumValue;
        } else if first.is_any(&["var", "local", "const"]) && (is_before_name || first.is_any(&["var"])) {
            return ItemKind::Data;
        } else if self.kind == BlockKind::Members {
            let is_header = first.is_any(&["class", "interface"]) && is_before_name;
            return if is_header { ItemKind::Header } else { ItemKind::Declaration };
        } else if !first.is_word() {
            return ItemKind::Statement;
        }
        let is_name = second.is("=") || second.is(".");
        let is = |word| first.text.eq_ignore_ascii_case(word);
        match () {
            _ if is_name => ItemKind::Statement,
            _ if is("if") => ItemKind::Head(Head::If),
            _ if is("else") => ItemKind::Head(Head::Else),
            _ if is("while") => ItemKind::Head(Head::While),
            _ if is("foreach") => ItemKind::Head(Head::ForEach),
            _ if is("for") && second.is("(") => ItemKind::Head(Head::For),
            _ if is("do") && (is_before_name || second.is("{")) => ItemKind::Head(Head::Do),
            _ if is("until") && second.is("(") => ItemKind::Until,
            _ if is("case") || second.is(":") => ItemKind::Label,
            _ if self.kind == BlockKind::State && is_before_name && !starts_statement(first) => ItemKind::Declaration,
            _ => ItemKind::Statement,
        }
    }

    pub fn end_item(&mut self) {
        if let Some(Item { kind: ItemKind::Head(head), level, .. }) = self.item.take() {
            self.heads.push((head, level));
            self.awaits_body = true;
        }
    }
}

fn starts_statement(word: &Piece) -> bool {
    word.is_any(&["return", "goto", "assert", "new", "switch", "ignores"])
}

impl Item {
    /// The level of a line that goes on with it.
    pub fn next_level(&self) -> u16 {
        self.brackets.last().map_or(self.level + u16::from(self.hangs), |bracket| bracket.level + 1)
    }

    /// Whether its pieces are an expression here, and not a part of a declaration.
    pub fn is_in_expression(&self) -> bool {
        self.has_equals
            || matches!(self.kind, ItemKind::Head(_) | ItemKind::Until | ItemKind::Label | ItemKind::Statement)
    }

    /// Takes note of a word outside brackets.
    pub fn note_word(&mut self, word: &Piece, next: &Piece) {
        if !matches!(self.kind, ItemKind::Declaration | ItemKind::Data) || self.has_equals {
            return;
        }
        let is_bare = self.kind == ItemKind::Declaration && !self.hangs;
        let may_be_type =
            (is_bare || self.kind == ItemKind::Data) && (next.is_word() || next.is_macro() || next.is("{"));
        let body = match () {
            _ if may_be_type && word.is_any(&["struct"]) => Some(BlockKind::Members),
            _ if may_be_type && word.is_any(&["enum"]) => Some(BlockKind::Enum),
            _ if is_bare && word.is_any(&["state"]) => Some(BlockKind::State),
            _ if is_bare && word.is_any(&["replication"]) => Some(BlockKind::Replication),
            _ => None,
        };
        self.body = self.body.or(body);
        self.hangs |= body.is_some() || word.is_any(FUNCTION_WORDS);
    }
}
