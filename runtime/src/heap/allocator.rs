//! Hands out cells. Small ones come from blocks of one size each, and large ones from the system.
//!
//! There is no sweep: after a collection the allocator walks the blocks again and takes the cells that were not marked.

use super::cell::{Header, Home, Kind};
use super::{Address, Words};
use crate::error::{Cause, Result, ScriptError};

/// Blocks are aligned to their size, so a cell finds its block's count of marked cells, which is the first word.
pub(super) const BLOCK_BYTES: u64 = 16 << 10;
/// A little short, to leave room for the system allocator's own header. Otherwise it skips a whole block each time.
const BLOCK_WORDS: u32 = (BLOCK_BYTES / 4) as u32 - 4;
const BLOCK_HEADER_WORDS: u32 = 2;

/// Sizes go up by two words to `FINE_WORDS`, and by sixteen from there to `MAX_SMALL_WORDS`.
const FINE_WORDS: u64 = 64;
const MAX_SMALL_WORDS: u64 = 256;
const SIZE_CLASSES: usize = size_class(MAX_SMALL_WORDS) + 1;

/// The least that is allocated between collections. It is small enough for the young cells to stay in cache.
const MIN_GROWTH: u64 = 1 << 20;

const fn size_class(words: u64) -> usize {
    (if words <= FINE_WORDS { words.div_ceil(2) } else { FINE_WORDS / 2 + (words - FINE_WORDS).div_ceil(16) }) as usize
}

/// The size of the cell that a request gets, so that a buffer can use all of it.
pub(super) fn rounded(words: u64) -> u64 {
    if words <= FINE_WORDS || words > MAX_SMALL_WORDS { words.next_multiple_of(2) } else { words.next_multiple_of(16) }
}

#[derive(Debug, Default)]
struct SizeClass {
    cursor: Address,
    end: Address,
    cell_words: u32,
    blocks: Vec<Words>,
    /// The blocks before this one have been walked since the last collection.
    next_block: usize,
}

impl SizeClass {
    fn cells_per_block(&self) -> u32 {
        (BLOCK_WORDS - BLOCK_HEADER_WORDS) / self.cell_words
    }
}

#[derive(Debug)]
pub(crate) struct Heap {
    classes: [SizeClass; SIZE_CLASSES],
    large: Vec<Words>,
    pub(super) epoch: u8,
    /// The bytes that survived the last collection, and those allocated since.
    used: u64,
    /// Memory outside the cells that counts towards the limit and is never freed, such as names.
    permanent: u64,
    next_collection: u64,
    limit: u64,
    /// Collects at every chance, to expose a missing root.
    stressed: bool,
}

impl Heap {
    pub fn new(limit: Option<u64>, stressed: bool) -> Heap {
        let classes = std::array::from_fn(|_| SizeClass::default());
        let limit = limit.unwrap_or(u64::MAX);
        let mut heap =
            Heap { classes, large: Vec::new(), epoch: 1, used: 0, permanent: 0, next_collection: 0, limit, stressed };
        heap.schedule_collection();
        heap
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.used >= self.next_collection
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
        loop {
            let class = &mut self.classes[size_class(words)];
            while class.cursor < class.end {
                let cell = class.cursor;
                class.cursor = cell.add(class.cell_words);
                if cell.get::<Header>().mark != self.epoch {
                    self.used += u64::from(class.cell_words) * 4;
                    cell.set(Header::new(Home::Block, kind));
                    return Ok(cell);
                }
            }
            self.open_block(words)?;
        }
    }

    #[inline(never)]
    fn open_block(&mut self, words: u64) -> Result<()> {
        self.check_room(0)?;
        let class = &mut self.classes[size_class(words)];
        class.cell_words = rounded(words) as u32;
        let is_full = |block: &Words| block.start().get::<u32>() == class.cells_per_block();
        class.next_block += class.blocks[class.next_block..].iter().take_while(|block| is_full(block)).count();
        if class.next_block == class.blocks.len() {
            let block = Words::aligned(BLOCK_WORDS.into(), BLOCK_BYTES as usize);
            class.blocks.push(block.ok_or_else(|| refused(BLOCK_BYTES))?);
        }
        class.cursor = class.blocks[class.next_block].start().add(BLOCK_HEADER_WORDS);
        class.end = class.cursor.add(class.cells_per_block() * class.cell_words);
        class.next_block += 1;
        Ok(())
    }

    #[inline(never)]
    fn allocate_large(&mut self, words: u64, kind: Kind) -> Result<Address> {
        let bytes = words.saturating_mul(4);
        self.check_room(bytes)?;
        let memory = Words::new(words).ok_or_else(|| refused(bytes))?;
        let cell = memory.start();
        cell.set(Header::new(Home::Alone, kind));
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

    pub(super) fn begin_collection(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or(1);
        self.classes.iter().flat_map(|class| &class.blocks).for_each(|block| block.start().set(0u32));
    }

    pub(super) fn finish_collection(&mut self, outside_bytes: u64) -> Result<()> {
        let epoch = self.epoch;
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
                let marked = block.start().get::<u32>();
                self.used += u64::from(marked * class.cell_words) * 4;
                marked > 0 || spare_bytes.checked_sub(BLOCK_BYTES).map(|left| spare_bytes = left).is_some()
            });
            (class.cursor, class.end, class.next_block) = (Address::NULL, Address::NULL, 0);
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
