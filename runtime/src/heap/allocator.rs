//! Hands out cells. Small ones come from blocks of one size each, and large ones from the system.
//!
//! There is no sweep: after a collection the allocator walks the blocks again, and bumps a cursor through each run of
//! cells that were not marked.

use super::blocks::{BLOCK_BYTES, Block, SpareBlocks, cells_per_block, count_as_marked};
use super::cell::{Header, Home, Kind};
use super::{Address, Budget, Words, sanitizer};
use crate::error::{Cause, Result, ScriptError};
use std::cell::{Cell, RefCell};

/// Sizes go up by two words to `FINE_WORDS`, and by sixteen from there to `MAX_SMALL_WORDS`.
const FINE_WORDS: u64 = 64;
pub(super) const MAX_SMALL_WORDS: u64 = 256;
const SIZE_CLASSES: usize = size_class(MAX_SMALL_WORDS) + 1;

/// A whole run counts as used once it is opened, so it is a small part of any limit.
const MAX_RUN_BYTES: u64 = 4 << 10;
const RUNS_IN_LIMIT: u64 = 256;

/// The number of the collection that a new heap counts as having had.
pub(super) const FIRST_EPOCH: u8 = 1;

pub(super) const fn size_class(words: u64) -> usize {
    (if words <= FINE_WORDS { words.div_ceil(2) } else { FINE_WORDS / 2 + (words - FINE_WORDS).div_ceil(16) }) as usize
}

/// The size of the cell that a request gets, so that a buffer can use all of it.
pub(super) fn rounded(words: u64) -> u64 {
    if words <= FINE_WORDS || words > MAX_SMALL_WORDS { words.next_multiple_of(2) } else { words.next_multiple_of(16) }
}

#[derive(Debug, Default)]
struct Blocks {
    list: Vec<Block>,
    /// The blocks before this one have been walked since the last collection.
    next: usize,
    /// The end of the cells of the block that is being walked.
    end: Address,
}

impl Blocks {
    /// Goes on to the next block that has a free cell, or to a new one, and gives its first cell.
    fn open_next(&mut self, cell_words: u32, settled: u8, spare: &mut SpareBlocks) -> Result<Address> {
        let cells = cells_per_block(cell_words);
        self.next += self.list[self.next..].iter().take_while(|block| block.marked_cells(settled) == cells).count();
        if self.next == self.list.len() {
            self.list.push(spare.take().ok_or_else(|| refused(BLOCK_BYTES))?);
        }
        let first = self.list[self.next].first_cell();
        self.end = first.index(cells, cell_words);
        self.next += 1;
        Ok(first)
    }
}

#[derive(Debug, Default)]
pub(super) struct SizeClass {
    /// A run of free cells. The rest of its block has not been looked at.
    pub cursor: Cell<Address>,
    pub end: Cell<Address>,
    cell_words: Cell<u32>,
    blocks: RefCell<Blocks>,
}

impl SizeClass {
    /// Makes a use of a freed cell show, in the builds that look for one.
    fn poison_unmarked(&mut self, epoch: u8) {
        let cell_words = self.cell_words.get();
        for block in &self.blocks.get_mut().list {
            for cell in (0..cells_per_block(cell_words)).map(|index| block.first_cell().index(index, cell_words)) {
                // SAFETY: every cell of a block has a header, and nothing uses the ones that were not marked.
                unsafe {
                    if cell.get::<Header>().mark != epoch {
                        cell.set(Header::new(Home::Block, Kind::Free));
                        // The allocator still reads the header, and the sanitizer's unit is two words.
                        sanitizer::forbid(cell.add(2u32), cell_words - 2);
                    }
                }
            }
        }
    }

    /// Starts the walk afresh, and gives the bytes that are marked.
    fn free_unmarked(&mut self, epoch: u8, freed: &mut Vec<Block>) -> u64 {
        let blocks = self.blocks.get_mut();
        // The next round will probably need as many blocks as this one, so that many empty ones are kept.
        let mut spares = blocks.next;
        let mut marked_cells = 0;
        freed.extend(blocks.list.extract_if(.., |block| {
            let marked = block.marked_cells(epoch);
            marked_cells += u64::from(marked);
            let is_spare = marked == 0 && spares > 0;
            spares -= usize::from(is_spare);
            marked == 0 && !is_spare
        }));
        blocks.next = 0;
        blocks.end = Address::NULL;
        self.cursor.set(Address::NULL);
        self.end.set(Address::NULL);
        marked_cells * u64::from(self.cell_words.get()) * 4
    }
}

#[derive(Debug)]
pub(super) struct Allocator {
    pub classes: [SizeClass; SIZE_CLASSES],
    spare: RefCell<SpareBlocks>,
    large: RefCell<Vec<Words>>,
    /// The number of the last collection that has ended.
    settled: u8,
    /// The mark of a new cell: the number of the collection under way, so that it survives it, or else zero.
    pub birth_mark: u8,
    pub budget: Budget,
}

impl Allocator {
    pub fn new(budget: Budget) -> Allocator {
        let classes = std::array::from_fn(|_| SizeClass::default());
        Allocator {
            classes,
            spare: RefCell::default(),
            large: RefCell::default(),
            settled: FIRST_EPOCH,
            birth_mark: 0,
            budget,
        }
    }

    /// Only the header of the new cell is set. `words` counts it, so it is not zero.
    #[inline(always)]
    pub fn allocate(&self, words: u64, kind: Kind) -> Result<Address> {
        if words > MAX_SMALL_WORDS {
            return self.allocate_large(words, kind);
        }
        let class = &self.classes[size_class(words)];
        if class.cursor == class.end {
            self.open_run(words)?;
        }
        let cell = class.cursor.get();
        class.cursor.set(cell.add(class.cell_words.get()));
        // SAFETY: the run is not empty, so this is a free cell.
        unsafe { cell.set(Header { mark: self.birth_mark, ..Header::new(Home::Block, kind) }) };
        Ok(cell)
    }

    #[inline(never)]
    fn open_run(&self, words: u64) -> Result<()> {
        self.budget.check_room(0)?;
        let class = &self.classes[size_class(words)];
        let cell_words = rounded(words) as u32;
        class.cell_words.set(cell_words);
        let mut blocks = class.blocks.borrow_mut();
        let newest = if self.birth_mark == 0 { self.settled } else { self.birth_mark };
        // SAFETY: it is only given cells of the block that is being walked.
        let is_live = |cell: Address| [self.settled, newest].contains(&unsafe { cell.get::<Header>() }.mark);

        let mut start = class.end.get();
        loop {
            if start == blocks.end {
                // If the system refuses a block, the next attempt goes on from here.
                class.cursor.set(start);
                class.end.set(start);
                start = blocks.open_next(cell_words, self.settled, &mut self.spare.borrow_mut())?;
            } else if is_live(start) {
                start = start.add(cell_words);
            } else {
                break;
            }
        }
        let most_bytes = MAX_RUN_BYTES.min(self.budget.limit / RUNS_IN_LIMIT) as u32;
        let furthest = blocks.end.min(start.index((most_bytes / 4 / cell_words).max(1), cell_words));
        let is_block_empty = blocks.list[blocks.next - 1].marked_cells(self.settled) == 0;
        let mut end = if is_block_empty { furthest } else { start };
        while end < furthest && !is_live(end) {
            end = end.add(cell_words);
        }
        class.cursor.set(start);
        class.end.set(end);

        let run_words = end.words_since(start);
        sanitizer::allow(start, run_words);
        self.budget.charge(4 * u64::from(run_words));
        if self.birth_mark != 0 {
            // SAFETY: the run lies in a block.
            unsafe { count_as_marked(start, self.birth_mark, run_words / cell_words) };
        }
        Ok(())
    }

    #[inline(never)]
    fn allocate_large(&self, words: u64, kind: Kind) -> Result<Address> {
        let bytes = words.saturating_mul(4);
        self.budget.check_room(bytes)?;
        let memory = Words::new(words).ok_or_else(|| refused(bytes))?;
        let cell = memory.start();
        // SAFETY: the memory is new.
        unsafe { cell.set(Header { mark: self.birth_mark, ..Header::new(Home::Alone, kind) }) };
        self.budget.charge(bytes);
        self.large.borrow_mut().push(memory);
        Ok(cell)
    }

    /// Gives the collection's number. From here, new cells count as reached.
    pub fn start_collection(&mut self) -> u8 {
        // An even number of epochs, so that they keep taking turns when they wrap.
        let epoch = self.settled % 254 + 1;
        self.birth_mark = epoch;
        for class in &mut self.classes {
            class.cursor.set(class.end.get());
            for block in &mut class.blocks.get_mut().list {
                block.reset_count(epoch);
            }
        }
        self.budget.schedule_collection();
        epoch
    }

    /// Frees the cells that the collection under way did not mark, and gives the bytes of the others.
    pub fn end_collection(&mut self) -> u64 {
        let epoch = std::mem::take(&mut self.birth_mark);
        self.settled = epoch;
        let large = self.large.get_mut();
        // SAFETY: each of these is one cell.
        large.retain(|cell| unsafe { cell.start().get::<Header>() }.mark == epoch);
        let mut bytes = large.iter().map(Words::bytes).sum();
        let mut freed = Vec::new();
        for class in &mut self.classes {
            if cfg!(debug_assertions) || sanitizer::IS_ON {
                class.poison_unmarked(epoch);
            }
            bytes += class.free_unmarked(epoch, &mut freed);
        }
        // SAFETY: none of their cells is marked.
        unsafe { self.spare.get_mut().put_back(freed) };
        bytes
    }
}

fn refused(bytes: u64) -> ScriptError {
    ScriptError::of(Cause::OutOfMemory, format!("out of memory: the system refused {bytes} bytes"))
}
