//! Values that are built from parts: the literals of structs and arrays, and formatted text.
//!
//! Each is built in a temporary, since a part may read the variable that gets the whole.

use super::Lowering;
use super::builder::at_offset;
use super::places::Place;
use crate::bytecode::Op;
use crate::code::{Reg, Routine};
use crate::package::{Shape, Type};
use crate::verify::Node;

impl Lowering<'_> {
    pub(super) fn fresh(&mut self, to: Reg, ty: Type) {
        self.code.zero(to, self.words(ty));
        self.initialize(to, ty);
    }

    /// A run of `WithMember`s sets its members in one copy.
    pub(super) fn structure(&mut self, node: &Node, to: Reg) {
        let mut members = Vec::new();
        let mut start = node;
        while let Some(Op::WithMember(member)) = start.op() {
            members.push((member, &start.inputs[1]));
            start = &start.inputs[0];
        }
        let made = self.copy_of(start);
        for (member, value) in members.into_iter().rev() {
            self.evaluate(value, Some(at_offset(made, self.schema.layouts.offset(member))));
        }
        self.code.copy(to, made, node.value_type());
    }

    pub(super) fn array_of(&mut self, node: &Node, to: Reg) {
        let ty = node.value_type();
        let made = self.code.temporary(ty);
        self.fresh(made, ty);
        self.code.hold_pending(made, ty, node.offset);
        for (index, item) in (0u32..).zip(&node.inputs) {
            if ty.shape == Shape::Dynamic {
                let scope = self.code.scope();
                let value = self.owned(item);
                self.emit_append(node, &Place::of_temporary(made, ty), value);
                self.code.restore(scope);
            } else {
                self.evaluate(item, Some(at_offset(made, index.wrapping_mul(self.words(item.value_type())))));
            }
        }
        self.code.copy(to, made, ty);
    }

    pub(super) fn format(&mut self, node: &Node, to: Reg) {
        let [value, style] = [&node.inputs[0], &node.inputs[1]];
        let from = self.stable(value, style.writes_locals);
        let style = self.value(style);
        self.code.routine(Routine::Format { to, from, ty: value.value_type(), style });
    }
}
