//! The set of constant kinds that a compiler or a host knows.

use super::component::is_identifier;
use super::{ConstantKind, Handler, component_texts, handler_of, has_parse_step, is_packed};
use crate::bytecode::Op;
use crate::scalar::ScalarType;
use std::fmt;
use std::ops::RangeInclusive;

/// Those of the kinds that games add.
pub const GAME_OPCODES: RangeInclusive<u8> = 0xC0..=0xFF;
pub(crate) const LIBRARY_OPCODES: RangeInclusive<u8> = 0x1D..=0x3F;

/// The literals that have their own syntax. They are the first rows of every table.
const PRIMITIVES: [(ScalarType, u8); 8] = [
    (ScalarType::Int, 0x1D),
    (ScalarType::Float, 0x1E),
    (ScalarType::String, 0x1F),
    (ScalarType::Name, 0x21),
    (ScalarType::Byte, 0x24),
    (ScalarType::Bool, 0x27),
    (ScalarType::Int64, 0x3E),
    (ScalarType::Double, 0x3F),
];

/// Why a constant kind could not be added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterError(String);

impl fmt::Display for RegisterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RegisterError {}

/// The error for the kind with this keyword.
pub fn register_error(keyword: &str, problem: &str) -> RegisterError {
    RegisterError(format!("cannot add the constant kind `{keyword}`: {problem}"))
}

/// Every kind of literal, from `int` to a game's own.
#[derive(Clone, Debug)]
pub struct ConstantTable {
    kinds: Vec<ConstantKind>,
}

impl Default for ConstantTable {
    fn default() -> Self {
        ConstantTable::new()
    }
}

impl ConstantTable {
    /// A table with the kinds that every script has: int, float, string, name, byte, bool, int64 and double.
    pub fn new() -> ConstantTable {
        let row = |(ty, opcode): (ScalarType, u8)| {
            let word = ty.to_string();
            ConstantKind::new(&word, opcode, &word, &[("Value", ty)]).portable()
        };
        ConstantTable { kinds: PRIMITIVES.map(row).to_vec() }
    }

    /// Adds a kind. Opcodes `0xC0` to `0xFF` belong to games.
    pub fn register(&mut self, kind: ConstantKind) -> Result<(), RegisterError> {
        let problem = self.keyword_problem(&kind).or_else(|| self.opcode_problem(&kind));
        match problem.or_else(|| component_problem(&kind)) {
            Some(problem) => Err(register_error(kind.keyword(), &problem)),
            None => {
                self.kinds.push(kind);
                Ok(())
            }
        }
    }

    /// All kinds, in the order of registration.
    pub fn kinds(&self) -> &[ConstantKind] {
        &self.kinds
    }

    /// The kind with this opcode.
    pub fn by_opcode(&self, opcode: u8) -> Option<&ConstantKind> {
        self.kinds.iter().find(|kind| kind.opcode() == opcode)
    }

    /// The kind that is written `word(...)`, in any case. `int(...)` and its like are casts, so they have none.
    pub fn by_keyword(&self, word: &str) -> Option<&ConstantKind> {
        self.kinds[PRIMITIVES.len()..].iter().find(|kind| kind.keyword().eq_ignore_ascii_case(word))
    }

    fn keyword_problem(&self, kind: &ConstantKind) -> Option<String> {
        let word = kind.keyword();
        if !is_identifier(word) {
            return Some("a keyword must be an identifier".to_owned());
        }
        // Games could have kinds called `int64` and `double` before those were types.
        let is_wide = |other: &ConstantKind| {
            [ScalarType::Int64, ScalarType::Double]
                .iter()
                .any(|&ty| primitive_kind(self, ty).is_some_and(|it| std::ptr::eq(it, other)))
        };
        let owner = self.kinds.iter().find(|other| other.keyword().eq_ignore_ascii_case(word) && !is_wide(other))?;
        Some(format!("the keyword belongs to `{}`, opcode 0x{:02X}; {}", owner.keyword(), owner.opcode(), self.free()))
    }

    fn opcode_problem(&self, kind: &ConstantKind) -> Option<String> {
        let opcode = kind.opcode();
        let owner = if let Some(other) = self.by_opcode(opcode) {
            format!("`{}`", other.keyword())
        } else if let Some((_, mnemonic)) = Op::ALL.iter().find(|op| op.0 == opcode) {
            format!("the instruction `{mnemonic}`")
        } else if GAME_OPCODES.contains(&opcode) || LIBRARY_OPCODES.contains(&opcode) {
            return None;
        } else {
            "the instruction set".to_owned()
        };
        Some(format!("opcode 0x{opcode:02X} belongs to {owner}; {}", self.free()))
    }

    fn free(&self) -> String {
        match GAME_OPCODES.into_iter().find(|&opcode| self.by_opcode(opcode).is_none()) {
            Some(opcode) => format!("opcode 0x{opcode:02X} is free"),
            None => "all opcodes from 0xC0 to 0xFF are taken".to_owned(),
        }
    }
}

/// The kind of a bare literal, such as `1`, `"text"` or `true`.
pub fn primitive_kind(table: &ConstantTable, ty: ScalarType) -> Option<&ConstantKind> {
    PRIMITIVES.iter().position(|row| row.0 == ty).map(|row| &table.kinds[row])
}

fn component_problem(kind: &ConstantKind) -> Option<String> {
    if let Some(part) = kind.components().iter().find(|part| part.ty() == ScalarType::Bytes) {
        return Some(format!("component `{}` is bytes, which a script cannot write", part.name()));
    }
    let takes_scalars = has_parse_step(kind) || matches!(handler_of(kind), Some(Handler::Pure(_) | Handler::Host(_)));
    if takes_scalars && !is_packed(kind) {
        return Some("a parse step or a handler of scalars needs components that are scalars".to_owned());
    }
    let components = component_texts(kind);
    if let Some(early) = components.iter().rev().skip(1).find(|it| it.repeats) {
        return Some(format!("only the last component can repeat, and `{}` is not the last", early.name));
    }
    let names = match is_packed(kind) {
        true => Vec::from_iter(kind.layout().iter().map(|part| part.name())),
        false => Vec::from_iter(components.iter().map(|part| part.name.as_str())),
    };
    let is_repeated = |&at: &usize| names[..at].iter().any(|earlier| earlier.eq_ignore_ascii_case(names[at]));
    (0..names.len()).find(is_repeated).map(|at| format!("`{}` is listed twice", names[at]))
}
