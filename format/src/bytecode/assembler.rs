//! Writes the code of one function.

use super::opcodes::COMPOSED;
use super::{Op, Operand, Target};
use crate::package::{Body, FileId, Line, Local, Reference};
use crate::scalar::{Scalar, put_payload};
use crate::wire::{Wire, put_fixed};
use byteorder::{ByteOrder, LittleEndian};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Takes opcodes in prefix order, and builds the reference list, the line table and the jump offsets.
#[derive(Debug, Default)]
pub struct Assembler {
    code: Vec<u8>,
    references: IndexSet<Reference, FxBuildHasher>,
    lines: Vec<Line>,
    label_offsets: Vec<u32>,
    jumps: Vec<(usize, Target)>,
}

impl Assembler {
    /// A label that jumps can name before it is placed. One that is never placed fails verification.
    pub fn new_label(&mut self) -> Target {
        self.label_offsets.push(u32::MAX);
        Target(self.label_offsets.len() as u32 - 1)
    }

    /// Puts the label at the next statement.
    pub fn place(&mut self, label: Target) {
        self.label_offsets[label.0 as usize] = self.code.len() as u32;
    }

    /// Sets the source line of the opcodes that follow.
    pub fn line(&mut self, file: FileId, number: u32) {
        let offset = self.code.len() as u32;
        self.lines.pop_if(|last| last.offset == offset);
        if self.lines.last().is_none_or(|last| (last.file, last.number) != (file, number)) {
            self.lines.push(Line { offset, file, number });
        }
    }

    /// Writes an opcode and its operands. Its inputs come next.
    pub fn op(&mut self, op: Op) {
        self.code.push(op.byte());
        op.for_each_operand(|operand| match operand {
            Operand::Byte(byte) => self.code.push(byte),
            Operand::Count(count) => self.code.push(count.0),
            Operand::Items(items) => items.0.put(&mut self.code),
            Operand::Variable(variable) => variable.0.put(&mut self.code),
            Operand::Reference(reference) => (self.references.insert_full(reference).0 as u32).put(&mut self.code),
            Operand::Target(label) => {
                self.jumps.push((self.code.len(), label));
                put_fixed(0, &mut self.code);
            }
        });
    }

    /// Writes a literal of any kind in the constant table.
    pub fn constant(&mut self, opcode: u8, payload: &[Scalar]) {
        self.code.push(opcode);
        put_payload(payload, &mut self.code);
    }

    /// Starts a literal with so many components, which come next.
    pub fn composed(&mut self, opcode: u8, count: u32) {
        self.code.extend([COMPOSED, opcode]);
        count.put(&mut self.code);
    }

    /// Gives each jump the offset of its label, and returns the body.
    pub fn finish(mut self, locals: Vec<Local>) -> Body {
        for (at, label) in self.jumps {
            LittleEndian::write_u32(&mut self.code[at..], self.label_offsets[label.0 as usize]);
        }
        Body { locals, references: self.references.into_iter().collect(), code: self.code, lines: self.lines }
    }
}
