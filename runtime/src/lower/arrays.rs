//! The methods of dynamic arrays.

use super::Lowering;
use super::places::{Place, Use, describe};
use crate::bytecode::Op;
use crate::code::{ArrayOp, Indirect, Inst, Miss, Reg, Routine, Site};
use crate::package::{Shape, Type};
use crate::schema::Traits;
use crate::verify::Node;
use std::mem::replace;

impl Lowering<'_> {
    /// Evaluates the array's place and then the operands.
    pub(super) fn array_operands(&mut self, node: &Node) -> (Place, Vec<Reg>) {
        let array = &node.inputs[0];
        let operands = &node.inputs[1..];
        let locals_change = operands.iter().any(|operand| operand.writes_locals);
        let place = self.place(array, locals_change);
        let registers = operands.iter().map(|it| if locals_change { self.copy_of(it) } else { self.owned(it) });
        (place, registers.collect())
    }

    pub(super) fn change_array(&mut self, op: Op, node: &Node, to: Option<Reg>) {
        let (place, operands) = self.array_operands(node);
        let op = match (op, &operands[..], to) {
            (Op::Sort, &[comparer], _) => return self.sort(&place, comparer),
            (Op::AddItem, &[value], None) => return self.emit_append(node, &place, value),
            (Op::AddItem, &[item], _) => ArrayOp::AddItem { item },
            (Op::SetLength, &[length], None) if !self.has(Type::of(place.ty.base), Traits::POINTERS) => {
                return self.on_array(node, &place, Use::Write, |this, pointer, offset| {
                    this.code.emit(Inst::SetLength { length, array: Indirect { pointer, offset } })
                });
            }
            (Op::SetLength, &[length], _) => ArrayOp::SetLength { length },
            (Op::Add, &[count], _) => ArrayOp::Add { count },
            (Op::RemoveItem, &[item], _) => ArrayOp::RemoveItem { item },
            (Op::Insert, &[index, count], _) => ArrayOp::Insert { index, count },
            (Op::InsertItem, &[index, item], _) => ArrayOp::InsertItem { index, item },
            (Op::Remove, &[index, count], _) => ArrayOp::Remove { index, count },
            _ => unreachable!("{op:?} does not change an array"),
        };
        let to = to.unwrap_or_else(|| self.code.reserve(1));
        self.on_array(node, &place, Use::Write, |this, pointer, offset| {
            this.code.routine(Routine::Array { to, pointer, offset, op })
        });
    }

    /// Whether this is `List[List.Length] = Value`, which is how scripts from before `AddItem` append.
    pub(super) fn appends(&self, target: &Node, value: &Node) -> bool {
        let (Some(Op::Element), [array, index]) = (target.op(), &target.inputs[..]) else { return false };
        let mut can_resize = |node: &Node| {
            node.writes_locals || self.runs_script(node) || matches!(node.op(), Some(Op::New | Op::DefaultsOf))
        };
        self.package.conventions.grows_arrays()
            && array.value_type().shape == Shape::Dynamic
            && index.op() == Some(Op::Length)
            && is_same_variable(array, &index.inputs[0])
            && !value.any(&mut can_resize)
    }

    pub(super) fn append(&mut self, target: &Node, value: &Node) {
        let place = self.place(&target.inputs[0], false);
        let value = self.owned(value);
        self.emit_append(target, &place, value);
    }

    pub(super) fn emit_append(&mut self, node: &Node, place: &Place, value: Reg) {
        let ty = Type::of(place.ty.base);
        let words = self.words(ty) as u16;
        self.on_array(node, place, Use::Write, |this, pointer, offset| {
            let site = this.code.emit(Inst::Append { item: value, array: Indirect { pointer, offset }, words });
            site.ty = Some(ty);
            site
        });
    }

    pub(super) fn find(&mut self, op: Op, node: &Node, to: Reg) {
        let (place, operands) = self.array_operands(node);
        let (member, ty) = match op {
            Op::FindMember(field) => (self.schema.layouts.offset(field), self.package[field].ty),
            _ => (0, Type::of(place.ty.base)),
        };
        let op = ArrayOp::Find { item: operands[0], member, ty };
        self.on_array(node, &place, Use::Read, |this, pointer, offset| {
            this.code.routine(Routine::Array { to, pointer, offset, op })
        });
    }

    pub(super) fn on_array(
        &mut self,
        node: &Node,
        place: &Place,
        usage: Use,
        emit: impl FnOnce(&mut Self, Reg, u32) -> &mut Site,
    ) {
        let name = self.name_of(&node.inputs[0]);
        let (pointer, offset) = self.address(place, usage);
        let site = emit(self, pointer.register, offset);
        describe(site, pointer, None, usage);
        (site.element, site.array_name) = (place.ty.base, name);
    }

    /// The comparer is script code, and can do anything to the array. So a copy is sorted and then stored.
    fn sort(&mut self, place: &Place, comparer: Reg) {
        let array = self.code.temporary(place.ty);
        let [source, _] = self.locate_twice(place);
        self.load(source, array, place.ty);
        self.code.hold(array, place.ty);
        self.code.routine(Routine::Sort { array, comparer, element: place.ty.base });
        self.store_in(place, array);
    }

    /// Whether the assignment can be one of a variable to itself, which then loses its dynamic arrays.
    pub(super) fn may_empty_itself(&self, target: &Node, value: &Node) -> bool {
        let is_same_kind = match (target.op(), value.op()) {
            (Some(Op::Field(one) | Op::FieldOf(one)), Some(Op::Field(other) | Op::FieldOf(other))) => one == other,
            (one @ Some(Op::Local(_) | Op::Member(_) | Op::Element), other) => one == other,
            _ => false,
        };
        is_same_kind
            && self.package.conventions.empties_self_assigned_arrays()
            && self.has(target.value_type(), Traits::ARRAYS)
    }

    pub(super) fn assign_as_ue1(&mut self, target: &Place, value: &Node) {
        let ty = target.ty;
        let source = self.place(value, false);
        // The target goes first and stops sharing its buffers, so only the same variable has the same address.
        let miss = replace(&mut self.code.miss, Miss::Quiet);
        let [to, from] = [(target, Use::Write), (&source, Use::Read)].map(|(place, usage)| {
            let (pointer, offset) = self.address(place, usage);
            Indirect { pointer: pointer.register, offset }
        });
        self.code.miss = miss;
        self.code.routine(Routine::EmptyIfSame { target: to, source: from, ty });

        let copy = self.code.temporary(ty);
        let location = self.locate(&source, Use::Read);
        self.load(location, copy, ty);
        self.code.hold(copy, ty);
        self.store_in(target, copy);
    }
}

/// Only for variables that can be reached with no warning.
fn is_same_variable(one: &Node, other: &Node) -> bool {
    one.op() == other.op()
        && match one.op() {
            Some(Op::Member(_)) => is_same_variable(&one.inputs[0], &other.inputs[0]),
            op => matches!(op, Some(Op::Local(_) | Op::Field(_))),
        }
}
