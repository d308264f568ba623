//! Finds the ways out at a function's start, such as `if (!bActive) return;`.
//!
//! A caller can try those itself where the function is too large or too deep to inline. They change nothing, so if none
//! is taken, the real call runs them again.

use super::body::exits_often;
use crate::code::{Code, Family, Inst, Operand, Reg, ScalarInst};

/// They lie among so many first instructions.
const MAX_INSTRUCTIONS: usize = 12;
/// A larger frame would take the processor's registers from its caller.
const MAX_FRAME_WORDS: u32 = 96;

/// Whether it can run twice for one call. The call's arguments end at the register `top`.
fn is_repeatable(instruction: Inst, top: Reg) -> bool {
    use Inst::*;
    let only_writes_its_result = match instruction.family() {
        Family::Scalar(scalar) => !matches!(scalar, ScalarInst::Math { .. }),
        Family::Branch(_) | Family::Vector(_) => true,
        Family::Move(_) => !matches!(instruction, FrameAddress { .. } | ReferToLocal { .. }),
        Family::Memory(_) => {
            matches!(instruction, Load1 { .. } | Load2 { .. } | Load3 { .. } | GetElement1 { .. } | GetElement2 { .. })
        }
        Family::Object(_) => matches!(instruction, Cast { .. } | UnlessDestroyed { .. }),
        Family::Control(_) => matches!(instruction, Gate { .. } | Jump { .. }),
        Family::Call(_) => instruction.is_return(),
        Family::Wide(_) | Family::Text(_) | Family::Interpreted(_) => false,
    };
    let changes_argument = |(_, it): &(&str, Operand)| matches!(*it, Operand::Out(to) | Operand::InOut(to) if to < top);
    only_writes_its_result && !instruction.operands().iter().any(changes_argument)
}

/// For each of the first instructions, whether repeatable ones lead from it to a return. `None` if none do from the start.
pub(super) fn early_returns(code: &Code, top: Reg) -> Option<Vec<bool>> {
    let mut leads_out = vec![false; code.instructions.len().min(MAX_INSTRUCTIONS)];
    for at in (0..leads_out.len()).rev() {
        let instruction = *code.instructions[at];
        leads_out[at] = is_repeatable(instruction, top)
            && !exits_often(code, at)
            && instruction.targets(at).all(|target| target > at)
            && (instruction.is_return() || instruction.successors(at).any(|next| leads_out.get(next) == Some(&true)));
    }
    (leads_out[0] && code.frame_words <= MAX_FRAME_WORDS).then_some(leads_out)
}
