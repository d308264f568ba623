//! Describes the name or the literal under the cursor.

use super::answers::{Cursor, Hover, Signature};
use super::descriptions::container_of;
use super::program::Program;
use crate::lexer::TokenKind;
use usc_format::bytecode::Assembler;

/// A long string would fill the screen.
const MOST_BYTES_SHOWN: usize = 64;

impl Program {
    pub fn hover(&self, cursor: Cursor<'_>) -> Option<Hover> {
        let Some((typed, definition)) = self.named_at(cursor) else { return self.literal_at(cursor) };
        let model = self.model()?;
        let container = container_of(model, definition).map(|container| format!("In `{container}`."));
        let notes = self.comment_on(model, definition).into_iter().chain(container).collect();
        Some(Hover { location: self.locate(typed), code: self.declaration_text(model, definition), notes })
    }

    fn literal_at(&self, cursor: Cursor<'_>) -> Option<Hover> {
        let site = self.site(cursor)?;
        let token = site.tokens_through()?.last()?;
        let probe = site.probe();
        let emitted = probe.constant_at(site.offset);
        let (span, constant) = match token.kind {
            TokenKind::Constant(id) => emitted.unwrap_or_else(|| (token.span, site.unit.constant(id).clone())),
            TokenKind::Defaults(_) => emitted?,
            _ => return None,
        };
        let kind = site.model.table.by_opcode(constant.opcode)?;
        let mut assembler = Assembler::default();
        assembler.constant(constant.opcode, &constant.payload);
        let bytes = assembler.finish(Vec::new()).code;
        let shown = Vec::from_iter(bytes.iter().take(MOST_BYTES_SHOWN).map(|byte| format!("{byte:02X}"))).join(" ");
        let code = match site.model.table.by_keyword(kind.keyword()) {
            Some(kind) => Signature::of_kind(kind).text,
            None => kind.script_type().to_owned(),
        };
        let notes = vec![
            format!("Opcode `0x{:02X}`, `{}`.", kind.opcode(), kind.mnemonic()),
            format!("Bytes `{shown}{}`.", if bytes.len() > MOST_BYTES_SHOWN { " ..." } else { "" }),
        ];
        Some(Hover { location: self.locate(site.unit.text.place(span)), code, notes })
    }
}
