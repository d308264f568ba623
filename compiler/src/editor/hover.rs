//! Describes the name or the literal under the cursor.

use super::answers::{Cursor, Hover, Signature};
use super::descriptions::container_of;
use super::program::Program;
use super::site::Site;
use crate::lexer::TokenKind;
use crate::model::{Definition, Model};
use crate::source::Span;
use usc_format::ConstantKind;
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
        if token.is_word() {
            return self.keyword_at(site, token.span);
        }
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
            Some(kind) => Signature::of_kind(site.model, kind).text,
            None => kind.script_type().to_owned(),
        };
        let mut notes = self.notes_on(site.model, kind);
        notes.push(format!("Bytes `{shown}{}`.", if bytes.len() > MOST_BYTES_SHOWN { " ..." } else { "" }));
        Some(Hover { location: self.locate(site.unit.text.place(span)), code, notes })
    }

    /// The first word of a literal that is more than one token.
    fn keyword_at(&self, site: Site<'_>, span: Span) -> Option<Hover> {
        let kind = site.model.table.by_keyword(site.unit.spelling(span))?;
        let code = Signature::of_kind(site.model, kind).text;
        let is_literal = site.unit.text.text()[span.end as usize..].trim_start().starts_with('(');
        let location = self.locate(site.unit.text.place(span));
        is_literal.then(|| Hover { location, code, notes: self.notes_on(site.model, kind) })
    }

    fn notes_on(&self, model: &Model, kind: &ConstantKind) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(handler) = model.kind_info(kind.opcode()).and_then(|info| info.signature.handler) {
            notes.extend(self.comment_on(model, Definition::Function(handler.function)));
            notes.push(format!("Handled by `{}.{}`.", model[handler.class].name, model[handler.function].name));
        }
        notes.push(format!("Opcode `0x{:02X}`, `{}`.", kind.opcode(), kind.mnemonic()));
        notes
    }
}
