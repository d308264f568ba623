//! The methods of maps, and the steps of a loop over one.

use super::Lowering;
use super::builder::at_offset;
use super::places::{Place, Use};
use crate::code::{Indirect, Inst, Jump, Lookup, Reg};
use crate::package::{MapType, Type};
use crate::schema::{ENTRY_KEY, POINTER_WORDS};
use crate::verify::Node;

impl Lowering<'_> {
    /// The instruction that gives the address of a key's entry.
    pub(super) fn find_entry(&self, ty: MapType, to: Reg, key: Reg, lookup: Lookup, map: Indirect) -> Inst {
        match self.words(ty.key()) {
            1 => Inst::FindEntry1 { to, key, lookup, map },
            2 => Inst::FindEntry2 { to, key, lookup, map },
            _ => Inst::FindEntry { to, key, lookup, map },
        }
    }

    pub(super) fn remove_key(&mut self, node: &Node, to: Reg) {
        let (place, operands) = self.array_operands(node);
        self.on_array(node, &place, Use::Write, |this, pointer, offset| {
            this.code.emit(Inst::RemoveKey { to, key: operands[0], map: Indirect { pointer, offset } })
        });
    }

    pub(super) fn branch_on_key(&mut self, node: &Node, outcome: bool, jump: Jump) {
        let (place, operands) = self.array_operands(node);
        let a = self.code.reserve(POINTER_WORDS);
        self.on_array(node, &place, Use::Read, |this, pointer, offset| {
            let instruction = this.find_entry(map_of(node), a, operands[0], Lookup::Test, Indirect { pointer, offset });
            this.code.emit(instruction)
        });
        self.code.emit(if outcome { Inst::JumpIfNotNull { a, jump } } else { Inst::JumpIfNull { a, jump } });
    }

    pub(super) fn branch_on_next_entry(&mut self, node: &Node, outcome: bool, jump: Jump) {
        let [map, cursor, key, value] = &node.inputs[..] else { unreachable!("the opcode has four inputs") };
        let place = self.place(map, [key, value].iter().any(|it| it.writes_locals));
        let key_place = self.place(key, true);
        let value_place = (!value.is_omitted()).then(|| self.place(value, true));
        let cursor_place = self.place(cursor, false);
        let cursor = self.value(cursor);

        let entry = self.code.reserve(POINTER_WORDS + self.words(Type::INT64));
        self.on_array(node, &place, Use::Read, |this, pointer, offset| {
            this.code.emit(Inst::NextEntry { to: entry, cursor, map: Indirect { pointer, offset } })
        });
        let end = if outcome { self.code.label() } else { jump };
        self.code.emit(Inst::JumpIfNull { a: entry, jump: end });
        let value_offset = self.schema.layouts.value_offset(map_of(node));
        let parts = [(Some(key_place), ENTRY_KEY), (value_place, value_offset)];
        // A store outside the frame can move the entry, so both parts are read before any such store.
        let mut stores = vec![(cursor_place, at_offset(entry, POINTER_WORDS))];
        for (place, offset) in parts.into_iter().filter_map(|(place, offset)| Some((place?, offset))) {
            stores.extend(self.load_part(entry, offset, place));
        }
        for (place, register) in stores {
            self.store_in(&place, register);
        }
        if outcome {
            self.code.emit(Inst::Jump { jump });
            self.code.bind(end);
        }
    }

    /// Reads a part of an entry into a place in the frame, or else into a temporary that is still to be stored.
    fn load_part(&mut self, entry: Reg, offset: u32, place: Place) -> Option<(Place, Reg)> {
        let register = place.register().unwrap_or_else(|| self.code.temporary(place.ty));
        self.load_behind(entry, offset, register, place.ty);
        if place.register().is_some() {
            return None;
        }
        self.code.hold(register, place.ty);
        Some((place, register))
    }
}

fn map_of(node: &Node) -> MapType {
    node.inputs[0].value_type().map().expect("the verifier requires a map")
}
