//! Literals whose kind asks the host at each evaluation.

use super::Machine;
use crate::constant_value::{Texts, encode, mismatch};
use crate::error::{Result, ScriptError};
use crate::heap::{Address, Text};
use crate::package::NameId;

impl Texts for Machine {
    fn text(&mut self, text: &str) -> Option<Text> {
        self.heap.new_text(text).ok()
    }

    fn name(&mut self, text: &str) -> NameId {
        self.intern(text)
    }
}

impl Machine {
    pub(super) fn host_constant(&mut self, to: Address, index: u32) -> Result<()> {
        self.collect_if_due()?;
        let (program, schema) = (self.program, self.schema);
        let literal = program.pool.host_literal(index);
        let used = &schema.package.kinds[literal.kind];
        let state = self.host.state.as_deref_mut();
        let value = super::host::catch_panic(|| {
            (literal.handler)(state, &literal.payload)
                .map_err(|cause| ScriptError::new(format!("{}: {cause}", used.keyword)))
        })?;
        to.zero(schema.layouts.words(used.ty));
        encode(&schema, self, &value, used.ty, to)
            .ok_or_else(|| ScriptError::new(mismatch(&schema, literal.kind, &value)))
    }
}
