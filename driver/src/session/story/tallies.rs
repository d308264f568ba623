//! Finds the variables that only count up and are only compared with numbers, as `visits to Ask > 2` is.
//!
//! Above the highest of those numbers, all their values are alike. Without that, a loop through one would never repeat itself.

use super::code::{StoryCode, Tree};
use super::liveness::only_shown;
use super::outline::COMPARISONS;
use std::collections::{HashMap, HashSet};
use usc_format::Scalar;
use usc_format::bytecode::{Op, Operation};
use usc_format::package::FieldId;

/// Each with the least value from which on all are alike, as far as the sheets go.
pub fn ceilings(code: &StoryCode<'_>) -> HashMap<FieldId, i32> {
    let mut ceilings = HashMap::<FieldId, i32>::new();
    let mut others = HashSet::new();
    for (_, statement) in code.statements() {
        let mut harmless = only_shown(code, statement);
        harmless.extend(counted(code, statement));
        for call in statement.calls().filter(|&call| COMPARISONS.contains(&name_of(code, call))) {
            let [Some(one), Some(other)] = [0, 1].map(|index| call.arguments().nth(index)) else { continue };
            for (variable, constant) in [(one, other), (other, one)] {
                if let (Some(Op::Field(field)), Some(&Scalar::Int(number))) = (variable.op(), constant.constant()) {
                    let ceiling = ceilings.entry(field).or_insert(i32::MIN);
                    *ceiling = number.saturating_add(1).max(*ceiling);
                    harmless.insert(variable.0[0].offset);
                }
            }
        }
        for instruction in statement.0.iter().filter(|it| !harmless.contains(&it.offset)) {
            if let Operation::Op(Op::Field(field)) = instruction.operation {
                others.insert(field);
            }
        }
    }
    ceilings.retain(|field, _| !others.contains(field));
    ceilings
}

/// The offset of the variable that the statement raises by a fixed amount, or sets anew.
fn counted(code: &StoryCode<'_>, statement: Tree<'_>) -> Option<u32> {
    let mut inputs = statement.inputs();
    let target = inputs.next().filter(|it| matches!(it.op(), Some(Op::Field(_))))?;
    let counts_up = match name_of(code, statement) {
        "++" => true,
        "+=" => matches!(inputs.next()?.constant(), Some(Scalar::Int(0..))),
        _ => matches!(statement.op(), Some(Op::Let)),
    };
    counts_up.then_some(target.0[0].offset)
}

fn name_of<'p>(code: &StoryCode<'p>, call: Tree<'_>) -> &'p str {
    call.callee().map_or("", |id| &code.package[code.package[id].name])
}
