//! Finds the call whose arguments are being written.

use super::answers::{Cursor, Signature};
use super::program::Program;
use super::site::{Site, opening_of};
use crate::lexer::{Token, TokenKind};
use crate::model::Definition;
use crate::source::scan;
use crate::syntax::{Call, sym};

/// `T` is the type of the elements.
const ARRAY_METHODS: [(&str, &[&str]); 8] = [
    ("int Add", &["int Count"]),
    ("int AddItem", &["T Item"]),
    ("Insert", &["int Index", "int Count"]),
    ("int InsertItem", &["int Index", "T Item"]),
    ("Remove", &["int Index", "int Count"]),
    ("int RemoveItem", &["T Item"]),
    ("int Find", &["T Item"]),
    ("Sort", &["delegate<int (T, T)> Compare"]),
];

impl Program {
    pub fn signature(&self, cursor: Cursor<'_>) -> Option<Signature> {
        let site = self.site(cursor)?;
        let mut tokens = site.tokens_before();
        if let Some(signature) = tokens.last().and_then(|last| in_literal(site, last)) {
            return Some(signature);
        }
        // Brackets that are no call, such as those of a cast, may be inside one.
        loop {
            let (opening, argument) = opening_of(tokens)?;
            let call = site.call_ending(&tokens[..opening]).filter(|_| tokens[opening].is(sym::OPEN_PAREN));
            if let Some(signature) = call.and_then(|call| of_call(site, &call)) {
                // A component that repeats takes all the rest.
                let repeats =
                    signature.parameters.last().is_some_and(|last| signature.text[last.clone()].contains("... "));
                let argument = if repeats { argument.min(signature.parameters.len() - 1) } else { argument };
                return Some(Signature { argument, ..signature });
            }
            tokens = &tokens[..opening];
        }
    }
}

/// A whole literal such as `vect(1, 2, 3)` is one token.
fn in_literal(site: Site<'_>, token: &Token) -> Option<Signature> {
    let TokenKind::Constant(_) = token.kind else { return None };
    let typed = site.unit.spelling(token.span).get(..(site.offset - token.span.start) as usize)?;
    let (keyword, mut rest) = typed.split_once('(').filter(|_| site.offset < token.span.end)?;
    let mut signature = Signature::of_kind(site.model, site.model.table.by_keyword(keyword.trim())?);
    while let Some(comma) = scan::find_outside(rest.as_bytes(), &[*b"()"], b',') {
        (rest, signature.argument) = (&rest[comma + 1..], signature.argument + 1);
    }
    Some(signature)
}

fn of_call(site: Site<'_>, call: &Call) -> Option<Signature> {
    let model = site.model;
    let mut probe = site.probe();
    if let Some(id) = probe.callee(call) {
        let comment = site.program.comment_on(model, Definition::Function(id));
        return Some(Signature { comment, ..Signature::of_function(model, id) });
    }
    let typed = site.unit.spelling(call.name.span);
    let Some(receiver) = &call.receiver else {
        return model.table.by_keyword(typed).map(|kind| Signature::of_kind(model, kind));
    };
    let ty = probe.type_of(receiver);
    if let Some(map) = ty.map() {
        let method = ["Contains", "Remove"].into_iter().find(|method| method.eq_ignore_ascii_case(typed))?;
        return Some(Signature::new(&format!("bool {method}"), [format!("{} Key", model.describe(map.key()))]));
    }
    let element = model.describe(ty.item()?);
    let is_meant = |head: &str| head.trim_start_matches("int ").eq_ignore_ascii_case(typed);
    let (head, parameters) = ARRAY_METHODS.iter().find(|(head, _)| is_meant(head))?;
    Some(Signature::new(head, parameters.iter().map(|parameter| parameter.replace('T', &element))))
}
