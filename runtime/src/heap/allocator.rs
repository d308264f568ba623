//! Hands out cells. Small ones come from blocks of one size each, and large ones from the system.
//!
//! There is no sweep: after a collection the allocator walks the blocks again, and bumps a cursor through each run of
//! cells that were not marked.

use super::cell::{Header, Home, Kind};
use super::{Address, Words};
use crate::error::{Cause, Result, ScriptError};

/// Blocks are aligned to their size, so a cell finds its block's counts of marked cells, which are its first two words.
const BLOCK_BYTES: u64 = 16 << 10;
/// A little short, to leave room for the system allocator's own header. Otherwise it skips a whole block each time.
const BLOCK_WORDS: u32 = (BLOCK_BYTES / 4) as u32 - 4;
const BLOCK_HEADER_WORDS: u32 = 2;

/// Sizes go up by two words to `FINE_WORDS`, and by sixteen from there to `MAX_SMALL_WORDS`.
const FINE_WORDS: u64 = 64;
pub(super) const MAX_SMALL_WORDS: u64 = 256;
const SIZE_CLASSES: usize = size_class(MAX_SMALL_WORDS) + 1;

/// The least that is allocated between collections. It is small enough for the young cells to stay in cache.
const MIN_GROWTH: u64 = 1 << 20;

/// A whole run counts as used once it is opened, so it is a small part of any limit.
const MAX_RUN_BYTES: u64 = 4 << 10;
const RUNS_IN_LIMIT: u64 = 256;

/// Collections take turns with a block's two counts, so the last one's is still there while the next is under way.
#[inline(always)]
pub(super) fn marked_count(cell: Address, epoch: u8) -> Address {
    Address::from_bits(cell.bits() & !(BLOCK_BYTES - 1)).add(epoch & 1)
}

pub(super) const fn size_class(words: u64) -> usize {
    (if words <= FINE_WORDS { words.div_ceil(2) } else { FINE_WORDS / 2 + (words - FINE_WORDS).div_ceil(16) }) as usize
}

/// The size of the cell that a request gets, so that a buffer can use all of it.
pub(super) fn rounded(words: u64) -> u64 {
    if words <= FINE_WORDS || words > MAX_SMALL_WORDS { words.next_multiple_of(2) } else { words.next_multiple_of(16) }
}

#[derive(Debug, Default)]
pub(super) struct SizeClass {
    /// A run of free cells. The rest of its block has not been looked at.
    pub cursor: Address,
    pub end: Address,
    block_end: Address,
    cell_words: u32,
    blocks: Vec<Words>,
    /// The blocks before this one have been walked since the last collection.
    next_block: usize,
}

impl SizeClass {
    fn cells_per_block(&self) -> u32 {
        (BLOCK_WORDS - BLOCK_HEADER_WORDS) / self.cell_words
    }

    /// Goes on to the next block that has a free cell, or to a new one.
    fn open_block(&mut self, settled: u8) -> Result<()> {
        let is_full = |block: &&Words| marked_count(block.start(), settled).get::<u32>() == self.cells_per_block();
        self.next_block += self.blocks[self.next_block..].iter().take_while(is_full).count();
        if self.next_block == self.blocks.len() {
            let block = Words::aligned(BLOCK_WORDS.into(), BLOCK_BYTES as usize);
            self.blocks.push(block.ok_or_else(|| refused(BLOCK_BYTES))?);
        }
        self.end = self.blocks[self.next_block].start().add(BLOCK_HEADER_WORDS);
        (self.cursor, self.block_end) = (self.end, self.end.add(self.cells_per_block() * self.cell_words));
        self.next_block += 1;
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Heap {
    pub(super) classes: [SizeClass; SIZE_CLASSES],
    large: Vec<Words>,
    pub tracer: Tracer,
    /// The number of the last collection that has ended.
    settled: u8,
    /// The mark of a new cell: that of the collection under way, so that it survives it, or else zero.
    pub(super) birth_mark: u8,
    /// The bytes that survived the last collection, and those allocated since.
    pub(super) used: u64,
    /// Memory outside the cells that counts towards the limit and is never freed, such as names.
    permanent: u64,
    pub(super) next_collection: u64,
    limit: u64,
    /// Collects at every chance, to expose a missing root.
    stressed: bool,
}

impl Heap {
    pub fn new(limit: Option<u64>, stressed: bool) -> Heap {
        let classes = std::array::from_fn(|_| SizeClass::default());
        let limit = limit.unwrap_or(u64::MAX);
        let mut heap = Heap {
            classes,
            large: Vec::new(),
            tracer: Tracer { epoch: 1, unscanned: Vec::new(), begun: Vec::new() },
            settled: 1,
            birth_mark: 0,
            used: 0,
            permanent: 0,
            next_collection: 0,
            limit,
            stressed,
        };
        heap.schedule_collection();
        heap
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.used >= self.next_collection
    }

    /// Whether a collection is under way, in steps. Then no pointer may be overwritten until it is released.
    #[inline(always)]
    pub fn is_marking(&self) -> bool {
        self.birth_mark != 0
    }

    /// Whether the heap can go on growing while a collection takes its time.
    pub fn has_room_to_wait(&self) -> bool {
        self.used < self.limit / 2
    }

    #[inline]
    pub fn is_limited(&self) -> bool {
        self.limit != u64::MAX
    }

    /// Fails if one value of this size is more than the whole heap may be.
    pub fn check_size(&self, bytes: u64) -> Result<()> {
        if bytes > self.limit { Err(self.over_limit()) } else { Ok(()) }
    }

    /// For a load, whose objects are no roots until it ends.
    pub fn postpone_collection(&mut self) {
        self.next_collection = u64::MAX;
    }

    /// Ends a postponement.
    pub fn allow_collection(&mut self) {
        self.schedule_collection();
    }

    /// Fails if the heap is over its limit, garbage included.
    pub fn check_growth(&self) -> Result<()> {
        self.check_size(self.used)
    }

    /// Counts memory outside the cells until the next collection, which is told how much of it is left.
    #[inline]
    pub fn charge(&mut self, bytes: u64) {
        self.used += bytes;
    }

    pub fn charge_permanently(&mut self, bytes: u64) {
        self.permanent += bytes;
        self.used += bytes;
    }

    /// Only the header of the new cell is set.
    #[inline(always)]
    pub(super) fn allocate(&mut self, words: u64, kind: Kind) -> Result<Address> {
        if words > MAX_SMALL_WORDS {
            return self.allocate_large(words, kind);
        }
        if self.classes[size_class(words)].cursor == self.classes[size_class(words)].end {
            self.open_run(words)?;
        }
        let class = &mut self.classes[size_class(words)];
        let cell = class.cursor;
        class.cursor = cell.add(class.cell_words);
        cell.set(Header { mark: self.birth_mark, ..Header::new(Home::Block, kind) });
        Ok(cell)
    }

    #[inline(never)]
    fn open_run(&mut self, words: u64) -> Result<()> {
        self.check_room(0)?;
        let (settled, epoch, class) = (self.settled, self.tracer.epoch, &mut self.classes[size_class(words)]);
        let cell_words = rounded(words) as u32;
        class.cell_words = cell_words;
        let is_live = |cell: Address| [settled, epoch].contains(&cell.get::<Header>().mark);
        while class.end == class.block_end || is_live(class.end) {
            if class.end == class.block_end {
                class.open_block(settled)?;
            } else {
                class.end = class.end.add(cell_words);
                class.cursor = class.end;
            }
        }
        let most_cells = (MAX_RUN_BYTES.min(self.limit / RUNS_IN_LIMIT) / 4 / u64::from(cell_words)).max(1);
        let furthest = class.block_end.min(class.cursor.add(most_cells * u64::from(cell_words)));
        if marked_count(class.cursor, settled).get::<u32>() == 0 {
            class.end = furthest;
        }
        while class.end < furthest && !is_live(class.end) {
            class.end = class.end.add(cell_words);
        }
        let run_words = class.end.words_since(class.cursor);
        self.used += 4 * u64::from(run_words);
        if self.birth_mark != 0 {
            let count = marked_count(class.cursor, epoch);
            count.set(count.get::<u32>() + run_words / cell_words);
        }
        Ok(())
    }

    #[inline(never)]
    fn allocate_large(&mut self, words: u64, kind: Kind) -> Result<Address> {
        let bytes = words.saturating_mul(4);
        self.check_room(bytes)?;
        let memory = Words::new(words).ok_or_else(|| refused(bytes))?;
        let cell = memory.start();
        cell.set(Header { mark: self.birth_mark, ..Header::new(Home::Alone, kind) });
        self.used += bytes;
        self.large.push(memory);
        Ok(cell)
    }

    /// Garbage counts until it is collected, so one operation may go up to twice the limit. The next collection decides.
    fn check_room(&self, bytes: u64) -> Result<()> {
        if bytes > self.limit || self.used.saturating_add(bytes) > self.limit.saturating_mul(2) {
            return Err(self.over_limit());
        }
        Ok(())
    }

    fn over_limit(&self) -> ScriptError {
        ScriptError::of(Cause::OutOfMemory, format!("out of memory: the heap is limited to {} bytes", self.limit))
    }

    /// The roots come next. From here, new cells count as reached.
    pub fn start_collection(&mut self) {
        // An even number of epochs, so that they keep taking turns when they wrap.
        let epoch = self.settled % 254 + 1;
        (self.tracer.epoch, self.birth_mark) = (epoch, epoch);
        for class in &mut self.classes {
            class.cursor = class.end;
            class.blocks.iter().for_each(|block| marked_count(block.start(), epoch).set(0u32));
        }
        self.schedule_collection();
    }

    /// Frees all that the roots did not lead to. It fails if the rest, with the memory that the VM holds outside the
    /// heap, is over the limit.
    pub fn end_collection(&mut self, outside_bytes: u64) -> Result<()> {
        self.tracer.follow();
        let epoch = self.tracer.epoch;
        (self.settled, self.birth_mark) = (epoch, 0);
        let walked_bytes = |class: &SizeClass| class.next_block as u64 * BLOCK_BYTES;
        self.large.retain(|cell| cell.start().get::<Header>().mark == epoch);
        self.used = self.permanent + outside_bytes + self.large.iter().map(Words::bytes).sum::<u64>();
        for class in self.classes.iter_mut().filter(|class| !class.blocks.is_empty()) {
            if cfg!(debug_assertions) {
                poison_unmarked(class, epoch);
            }
            // The next round will probably need as many blocks as this one, so that many empty ones are kept.
            let mut spare_bytes = walked_bytes(class);
            class.blocks.retain(|block| {
                let marked = marked_count(block.start(), epoch).get::<u32>();
                self.used += u64::from(marked * class.cell_words) * 4;
                marked > 0 || spare_bytes.checked_sub(BLOCK_BYTES).map(|left| spare_bytes = left).is_some()
            });
            (class.cursor, class.end, class.block_end, class.next_block) = Default::default();
        }
        self.schedule_collection();
        if self.used > self.limit { Err(self.over_limit()) } else { Ok(()) }
    }

    fn schedule_collection(&mut self) {
        // Near the limit, a little growth is still allowed, or each allocation would cost a collection.
        let near_limit = self.limit.max(self.used + self.limit / 16);
        self.next_collection = if self.stressed { 0 } else { near_limit.min(self.used + self.used.max(MIN_GROWTH)) };
    }
}

fn poison_unmarked(class: &SizeClass, epoch: u8) {
    for block in &class.blocks {
        let cells =
            (0..class.cells_per_block()).map(|at| block.start().add(BLOCK_HEADER_WORDS + at * class.cell_words));
        cells
            .filter(|cell| cell.get::<Header>().mark != epoch)
            .for_each(|cell| cell.set(Header::new(Home::Block, Kind::Free)));
    }
}

fn refused(bytes: u64) -> ScriptError {
    ScriptError::of(Cause::OutOfMemory, format!("out of memory: the system refused {bytes} bytes"))
}

/// What the collector has still to look at.
#[derive(Debug)]
pub(crate) struct Tracer {
    pub(super) epoch: u8,
    pub(super) unscanned: Vec<Address>,
    /// Arrays, each with the first element that is still to be scanned.
    pub(super) begun: Vec<(Address, u32)>,
}
