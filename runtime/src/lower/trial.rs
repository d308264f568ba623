//! Finds out whether a function can be lowered, for a build, which has no use for the code.

use super::{Inputs, Lowering, MAX_FRAME_WORDS, lower};
use crate::code::Entry;
use crate::error::LoadError;
use crate::package::FunctionId;
use crate::verify::{Node, verify_statements};

/// Lowered code is many times the size of its bytecode, so a longer function is tried in parts.
const MAX_WHOLE_BYTES: usize = 64 << 10;
const STATEMENTS_IN_A_PART: usize = 4096;

/// Each statement frees its temporaries, so a part needs the whole function's frame, less the pointers to the locals that
/// only other parts index. Those cannot take a frame of this size over the limit.
const SAFE_FRAME_WORDS: u32 = MAX_FRAME_WORDS / 4;

/// Fails where [`lower`] would, and keeps nothing.
pub(crate) fn try_lowering(inputs: Inputs, entry: &Entry) -> Result<(), LoadError> {
    let id = entry.function;
    let is_long = inputs.schema.package[id].body.code.len() > MAX_WHOLE_BYTES;
    if is_long && fits_in_parts(inputs, id)? { Ok(()) } else { lower(inputs, entry).map(drop) }
}

fn fits_in_parts(inputs: Inputs, id: FunctionId) -> Result<bool, LoadError> {
    let mut statements = verify_statements(inputs.schema, id).peekable();
    while statements.peek().is_some() {
        let part = statements.by_ref().take(STATEMENTS_IN_A_PART).collect::<Result<Vec<_>, _>>()?;
        if !has_room_to_spare(inputs, id, &part) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A jump out of the part lands at its start or its end. That does no harm, since this code never runs.
fn has_room_to_spare(inputs: Inputs, id: FunctionId, part: &[Node]) -> bool {
    let mut lowering = Lowering::new(inputs, id, &inputs.schema.package[id]);
    lowering.declare_parameters();
    let labels = lowering.script(id, part);
    lowering.finish_code(labels).is_some_and(|code| code.frame_words <= SAFE_FRAME_WORDS)
}
