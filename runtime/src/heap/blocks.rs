//! The blocks that small cells lie in, and the chunks of memory that those are cut from.

use super::{Address, Words, sanitizer};
use std::sync::Arc;

/// Blocks are aligned to their size, so a cell finds its block's counts of marked cells, which are its first two words.
pub(super) const BLOCK_BYTES: u64 = 16 << 10;
const BLOCK_WORDS: u32 = (BLOCK_BYTES / 4) as u32;
const BLOCK_HEADER_WORDS: u32 = 2;
/// An allocator can waste a block's size on each aligned request, so one request is for several.
const BLOCKS_IN_A_CHUNK: u32 = 8;

/// Collections take turns with a block's two counts, so the last one's is still there while the next is under way.
#[inline(always)]
fn marked_count(cell: Address, epoch: u8) -> Address {
    Address::from_bits(cell.bits() & !(BLOCK_BYTES - 1)).add(epoch & 1)
}

/// # Safety
///
/// `cell` lies in a block.
#[inline(always)]
pub(super) unsafe fn count_as_marked(cell: Address, epoch: u8, cells: u32) {
    let count = marked_count(cell, epoch);
    // SAFETY: every block starts with its counts.
    unsafe { count.set(count.get::<u32>() + cells) }
}

pub(super) fn cells_per_block(cell_words: u32) -> u32 {
    (BLOCK_WORDS - BLOCK_HEADER_WORDS) / cell_words
}

/// Two counts, and then cells of one size. Each starts with a header, whether it is in use or not.
#[derive(Debug)]
pub(super) struct Block {
    start: Address,
    chunk: Arc<Words>,
}

impl Block {
    pub fn first_cell(&self) -> Address {
        self.start.add(BLOCK_HEADER_WORDS)
    }

    pub fn marked_cells(&self, epoch: u8) -> u32 {
        // SAFETY: the counts are the block's own first words.
        unsafe { marked_count(self.start, epoch).get() }
    }

    pub fn reset_count(&mut self, epoch: u8) {
        // SAFETY: as for `marked_cells`.
        unsafe { marked_count(self.start, epoch).set(0u32) }
    }
}

/// Blocks of zeros, for cells of any size.
#[derive(Debug, Default)]
pub(super) struct SpareBlocks(Vec<Block>);

impl SpareBlocks {
    /// `None` if the system refuses more memory.
    pub fn take(&mut self) -> Option<Block> {
        if self.0.is_empty() {
            let chunk = Arc::new(Words::aligned((BLOCKS_IN_A_CHUNK * BLOCK_WORDS).into(), BLOCK_BYTES as usize)?);
            let block = |index| Block { start: chunk.start().index(index, BLOCK_WORDS), chunk: Arc::clone(&chunk) };
            self.0.extend((0..BLOCKS_IN_A_CHUNK).rev().map(block));
        }
        self.0.pop()
    }

    /// Frees each chunk whose blocks are then all spare.
    ///
    /// # Safety
    ///
    /// No cell of these blocks is alive.
    pub unsafe fn put_back(&mut self, blocks: Vec<Block>) {
        if blocks.is_empty() {
            return;
        }
        for block in blocks {
            sanitizer::allow(block.start, BLOCK_WORDS);
            // SAFETY: the caller's promise.
            unsafe { block.start.zero(BLOCK_WORDS) };
            self.0.push(block);
        }
        self.0.sort_unstable_by_key(|block| block.start);
        let chunks = self.0.chunk_by(|one, other| Arc::ptr_eq(&one.chunk, &other.chunk));
        let whole = Vec::from_iter(chunks.filter(|it| it.len() == BLOCKS_IN_A_CHUNK as usize).map(|it| it[0].start));
        self.0.retain(|block| whole.binary_search(&block.chunk.start()).is_err());
    }
}
