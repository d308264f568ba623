//! What a piece does in its item, as far as that decides the spaces around it.

use super::items::{BlockKind, Item, ItemKind};
use super::pieces::{Piece, code_after};
use crate::lexer::RawKind;

/// The types that take others between `<` and `>`.
const GENERIC_WORDS: &[&str] = &["array", "class", "delegate", "map", "lazyarray", "pointer", "button", "construct"];
/// How far the `>` of such a type is looked for.
const LONGEST_TYPE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    /// A word that a space always follows, such as `return`.
    Keyword,
    /// A word after an operand. It is an operator that some class declares, or the class in `new(Outer) Kind`.
    SecondWord,
    /// A literal.
    Value,
    Macro,
    /// Metadata, or the start of a hint for C++.
    Annotation,
    Open,
    Close,
    /// The `)` before the body of an `if` or a loop.
    EndOfHead,
    OpenAngle,
    CloseAngle,
    OpenBlock,
    CloseBlock,
    Infix,
    Prefix,
    /// A `+` or `-` before a number. The engines read `-1` as one literal, and `- 1` as two tokens.
    Sign,
    Postfix,
    /// A `.`, or the `=` in `Purse{Coins=3}`.
    Joiner,
    /// A `,` or a `;`.
    Separator,
    /// That of a label or a `case`.
    Colon,
    /// It keeps touching the neighbours that it touches, and one space stays between it and the others.
    AsTyped,
    /// The gaps on both sides stay as they are within a line.
    Verbatim,
}

impl Role {
    fn ends_operand(self) -> bool {
        use Role::*;
        matches!(self, Word | Value | Macro | Close | CloseAngle | Postfix)
    }
}

/// The role of the piece at this index. The item learns of the marks that later ones must match.
pub fn of(pieces: &[Piece], at: usize, item: &mut Item, has_braced_values: bool) -> Role {
    match pieces[at].kind {
        RawKind::Word => of_word(&pieces[at], code_after(pieces, at), item),
        RawKind::Punctuation => of_mark(pieces, at, item, has_braced_values),
        RawKind::Number | RawKind::String | RawKind::Name => Role::Value,
        RawKind::MacroUse => Role::Macro,
        RawKind::Metadata => Role::Annotation,
        _ => Role::Verbatim,
    }
}

fn of_word(word: &Piece, next: &Piece, item: &Item) -> Role {
    let is_keyword = match item.kind {
        _ if !item.is_in_expression() => return Role::Word,
        // As in `reliable if`, or after a macro.
        _ if item.last_role.is_some() => word.is_any(&["if", "return"]),
        ItemKind::Head(_) | ItemKind::Until => true,
        ItemKind::Label => word.is_any(&["case"]),
        _ if item.body == Some(BlockKind::Switch) => !matches!(next.text, "." | "["),
        _ => word.is_any(&["return"]) || word.is_any(&["goto", "assert"]) && next.kind == RawKind::Name,
    };
    let follows_operand = item.last_role.is_some_and(Role::ends_operand);
    if is_keyword || follows_operand && word.is_any(&["dot", "cross", "clockwisefrom"]) {
        Role::Keyword
    } else if follows_operand {
        Role::SecondWord
    } else {
        Role::Word
    }
}

fn of_mark(pieces: &[Piece], at: usize, item: &mut Item, has_braced_values: bool) -> Role {
    let is_outermost = item.brackets.is_empty();
    let may_be_annotated = matches!(item.kind, ItemKind::Data | ItemKind::EnumValue) && !item.has_equals;
    match pieces[at].text {
        "," | ";" => Role::Separator,
        "." => Role::Joiner,
        "(" | "[" => Role::Open,
        "{" if has_braced_values && item.is_in_expression() => Role::Open,
        "{" => Role::Annotation,
        ")" | "]" | "}" => Role::Close,
        "<" if opens_type(pieces, at) => {
            item.angles += 1;
            Role::OpenAngle
        }
        mark @ (">" | ">>" | ">>>") if item.angles > 0 => {
            item.angles = item.angles.saturating_sub(mark.len() as u32);
            Role::CloseAngle
        }
        "<" if may_be_annotated && is_outermost => Role::Annotation,
        // These are in a type of C++ or in the name of a category.
        _ if item.angles > 0 || item.kind == ItemKind::Header => Role::AsTyped,
        _ if may_be_annotated && !is_outermost && is_in_categories(&pieces[..at]) => Role::AsTyped,
        ":" if item.kind == ItemKind::Label && item.questions == 0 && is_outermost => Role::Colon,
        "=" if item.brackets.last().is_some_and(|bracket| bracket.is_brace) => Role::Joiner,
        // The name of an operator that is being declared.
        _ if item.kind == ItemKind::Declaration && is_outermost => Role::Infix,
        mark => {
            item.has_equals |= mark == "=";
            item.questions = (item.questions + u32::from(mark == "?")).saturating_sub(u32::from(mark == ":"));
            of_operator(pieces, at, item)
        }
    }
}

fn of_operator(pieces: &[Piece], at: usize, item: &Item) -> Role {
    let (before, mark, after) = (&pieces[at.saturating_sub(1)], &pieces[at], &pieces[at + 1]);
    let follows_operand = item.last_role.is_some_and(Role::ends_operand);
    let is_sign = matches!(mark.text, "+" | "-") && after.kind == RawKind::Number;
    // In UE1, `1.0e-3` is three tokens.
    let is_in_exponent = before.kind == RawKind::Number && before.text.ends_with(['e', 'E']);
    // The text of a macro may join with a mark that touches it, or end in anything before a sign.
    let touches_macro = before.is_macro() && mark.gap.is_empty() || after.is_macro() && after.gap.is_empty();
    let joins_nothing = matches!(mark.text, "==" | "!=" | "&&" | "||" | "$" | "@" | "?" | ":")
        || mark.text.ends_with('=') && !before.is_macro();
    match mark.text {
        _ if is_sign && (is_in_exponent || item.last_role == Some(Role::Macro)) => Role::AsTyped,
        "++" | "--" if follows_operand => Role::Postfix,
        "+" | "-" if !follows_operand && is_sign => Role::Sign,
        "+" | "-" if !follows_operand => Role::Prefix,
        "++" | "--" | "!" | "~" => Role::Prefix,
        _ if touches_macro && !joins_nothing => Role::AsTyped,
        _ => Role::Infix,
    }
}

/// Whether the `<` at this index is that of a type. A variable may be called `Map` too.
fn opens_type(pieces: &[Piece], at: usize) -> bool {
    if !pieces[..at].iter().rfind(|piece| piece.is_code()).is_some_and(|word| word.is_any(GENERIC_WORDS)) {
        return false;
    }
    let is_inside = |piece: &&Piece| piece.kind != RawKind::Punctuation || matches!(piece.text, "." | "," | "<" | "*");
    let end = pieces[at + 1..].iter().take(LONGEST_TYPE).find(|piece| !is_inside(piece));
    end.is_some_and(|end| matches!(end.text, ">" | ">>" | ">>>"))
}

/// Whether the last bracket among these pieces is that of `var(`.
fn is_in_categories(before: &[Piece]) -> bool {
    before.iter().rev().take(LONGEST_TYPE).find(|piece| piece.role == Role::Open).is_some_and(|open| open.is("("))
}
