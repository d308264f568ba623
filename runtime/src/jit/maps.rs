//! Machine code for maps. A look-up by a small key is inline, and a step does whatever needs a new buffer.

use super::flow::{View, words_of};
use super::machine_code::{entry_in_place, find_entry, remove_in_place};
use super::registers::Displaced;
use super::translator::Translator;
use crate::code::{Indirect, Lookup, Reg};
use crate::heap::offsets::*;
use crate::package::{Base, MapType};
use crate::schema::ENTRY_KEY;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value};

impl Translator<'_> {
    fn map_type(&self) -> MapType {
        let Base::Map(map) = self.site().element else { unreachable!("the site of a look-up has its map's type") };
        map
    }

    /// Growing and removing are no faults, so the slow path is a step.
    fn map_at(&mut self, map: Indirect) -> Displaced {
        self.steps_when_slow = true;
        self.behind(map.pointer, map.offset)
    }

    fn word_of(&mut self, (map, bytes): Displaced, ty: Type, field: usize) -> Value {
        self.load(ty, map, bytes as usize + field)
    }

    /// The helper takes the heap, the map's variable and the key in the frame.
    fn call_with_key(&mut self, helper: *const (), (map, bytes): Displaced, key: Reg, result: Type) -> Value {
        self.keep_stored(words_of(key, self.setting.schema.layouts.words(self.map_type().key())));
        let heap = self.b.ins().iadd_imm_u(self.machine, self.setting.linkage.heap as i64);
        let arguments = [heap, self.b.ins().iadd_imm_u(map, i64::from(bytes)), self.address_of(key)];
        self.call_helper(helper as u64, &arguments, Some(result)).expect("the helper has a result")
    }

    pub fn find_entry(&mut self, to: Reg, key: Reg, lookup: Lookup, map: Indirect) {
        let map = self.map_at(map);
        let helper = if lookup == Lookup::Write { entry_in_place as *const () } else { find_entry as *const () };
        let entry = self.call_with_key(helper, map, key, I64);
        if lookup != Lookup::Test {
            self.slow_if_null(entry);
        }
        self.write(to, &[entry]);
    }

    pub fn remove_key(&mut self, to: Reg, key: Reg, map: Indirect) {
        let map = self.map_at(map);
        let had_it = self.call_with_key(remove_in_place as *const (), map, key, I32);
        self.slow_if_compares(IntCC::SignedLessThan, had_it, 0);
        self.write(to, &[had_it]);
    }

    /// The steps of `Seed::hash_of_bits`.
    fn hash(&mut self, key: Value) -> Value {
        let bits = if self.b.func.dfg.value_type(key) == I64 { key } else { self.b.ins().uextend(I64, key) };
        let [start, factor, last] =
            [0, 8, 16].map(|part| self.field(I64, self.setting.linkage.heap + HEAP_SEED + part));
        let mut state = self.b.ins().bxor(start, bits);
        for factor in [factor, last] {
            let low = self.b.ins().imul(state, factor);
            let high = self.b.ins().umulhi(state, factor);
            state = self.b.ins().bxor(low, high);
        }
        self.b.ins().ireduce(I32, state)
    }

    pub fn find_small(&mut self, to: Reg, (key, view): (Reg, View), lookup: Lookup, map: Indirect) {
        let map = self.map_at(map);
        let wanted = self.read(key, view);
        let length = self.word_of(map, I32, ARRAY_LENGTH);
        if lookup == Lookup::Write {
            let writable = self.word_of(map, I32, ARRAY_WRITABLE);
            let is_shared = self.b.ins().icmp(IntCC::NotEqual, length, writable);
            self.slow_if(is_shared);
        }
        let [chain, missing, done] = [(); 3].map(|()| self.b.create_block());
        let link = self.b.append_block_param(chain, I32);
        let found = self.b.append_block_param(done, I64);
        self.branch_to(missing, length, false);

        let buffer = self.word_of(map, I64, ARRAY_BUFFER);
        let hash = self.hash(wanted);
        let mask = self.load(I32, buffer, MAP_MASK);
        let index = self.b.ins().band(hash, mask);
        let bucket = self.indexed(buffer, index, 4);
        let first = self.load(I32, bucket, MAP_BUCKETS);
        self.b.ins().jump(chain, &[first.into()]);

        self.b.switch_to_block(chain);
        self.branch_to(missing, link, false);
        let entry = self.indexed(buffer, link, 4);
        let own = self.load(view.ty(), entry, 4 * ENTRY_KEY as usize);
        let is_it = self.b.ins().icmp(IntCC::Equal, own, wanted);
        self.leave_if(is_it, done, &[entry]);
        let next = self.load(I32, entry, 0);
        self.b.ins().jump(chain, &[next.into()]);
        self.b.seal_block(chain);

        self.enter(missing);
        let entry = match lookup {
            Lookup::Write => self.call_with_key(entry_in_place as *const (), map, key, I64),
            Lookup::Read | Lookup::Test => self.constant(0),
        };
        if lookup != Lookup::Test {
            self.b.set_cold_block(missing);
            self.slow_if_null(entry);
        }
        self.b.ins().jump(done, &[entry.into()]);
        self.enter(done);
        self.write(to, &[found]);
    }

    /// As `Map::next`.
    pub fn next_entry(&mut self, to: Reg, cursor: Reg, map: Indirect) {
        let map = self.map_at(map);
        let cursor = self.int64(cursor);
        let [scan, ended, done] = [(); 3].map(|()| self.b.create_block());
        let position = self.b.append_block_param(scan, I32);
        let results = [(); 2].map(|()| self.b.append_block_param(done, I64));
        let length = self.word_of(map, I32, ARRAY_LENGTH);
        self.branch_to(ended, length, false);

        let buffer = self.word_of(map, I64, ARRAY_BUFFER);
        let [used, first, offset] = [MAP_USED, MAP_FIRST, MAP_ENTRIES].map(|field| self.load(I32, buffer, field));
        let entries = self.indexed(buffer, offset, 4);
        let count = self.b.ins().ireduce(I32, cursor);
        let high = self.b.ins().ushr_imm_u(cursor, 32);
        let after_last = self.b.ins().ireduce(I32, high);
        let among_holes = self.b.ins().umax(after_last, first);
        let is_dense = self.b.ins().icmp(IntCC::Equal, used, length);
        let start = self.b.ins().select(is_dense, count, among_holes);
        self.b.ins().jump(scan, &[start.into()]);

        self.b.switch_to_block(scan);
        let is_used = self.b.ins().icmp(IntCC::UnsignedLessThan, position, used);
        self.branch_to(ended, is_used, false);
        let stride = self.setting.schema.layouts.entry(self.map_type()).words;
        let entry = self.indexed(entries, position, 4 * u64::from(stride));
        let next = self.b.ins().iadd_imm_u(position, 1);
        let link = self.load(I32, entry, 0);
        let hole = self.int_constant(MAP_HOLE.cast_signed());
        let is_hole = self.b.ins().icmp(IntCC::Equal, link, hole);
        self.leave_if(is_hole, scan, &[next]);
        self.b.seal_block(scan);
        let count = self.b.ins().iadd_imm_u(count, 1);
        let [low, high] = [count, next].map(|half| self.b.ins().uextend(I64, half));
        let high = self.b.ins().ishl_imm_u(high, 32);
        let cursor = self.b.ins().bor(low, high);
        self.b.ins().jump(done, &[entry.into(), cursor.into()]);

        self.enter(ended);
        let zero = self.constant(0);
        self.b.ins().jump(done, &[zero.into(), zero.into()]);
        self.enter(done);
        self.write(to, &results);
    }

    /// Goes to `block` with these values if the condition holds, and otherwise on.
    fn leave_if(&mut self, condition: Value, block: Block, values: &[Value]) {
        let otherwise = self.b.create_block();
        let arguments = Vec::from_iter(values.iter().map(|&value| value.into()));
        self.b.ins().brif(condition, block, &arguments, otherwise, &[]);
        self.enter(otherwise);
    }
}
