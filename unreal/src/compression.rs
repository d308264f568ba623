//! Decompresses the cooked packages of UE3.

use crate::error::{Error, Result};
use crate::file::SIGNATURE;
use crate::limits::MAX_PACKAGE_BYTES;
use byteorder::{LittleEndian, ReadBytesExt};
use flate2::{Decompress, FlushDecompress, Status};

/// What the engine cuts its data into, unless a chunk says otherwise.
const USUAL_BLOCK_BYTES: usize = 128 << 10;

/// Room for a block is made before it is known to be sound.
const MAX_BLOCK_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
enum Method {
    Zlib,
    Lzo,
}

fn broken() -> Error {
    Error::damaged("it does not decompress")
}

fn word(bytes: &mut &[u8]) -> Result<usize> {
    bytes.read_u32::<LittleEndian>().map(|word| word as usize).map_err(|_| broken())
}

/// A file can be one chunk from its first byte, and then has a block's size in place of its version.
pub fn expand_whole_file(file: Vec<u8>) -> Result<Vec<u8>> {
    let Some(mut rest) = file.strip_prefix(&SIGNATURE) else { return Ok(file) };
    if word(&mut rest) != Ok(USUAL_BLOCK_BYTES) {
        return Ok(file);
    }
    // Nothing says which method it has.
    let expand = |method| {
        let mut expanded = Vec::new();
        append_chunk(&file, method, &mut expanded).map(|()| expanded)
    };
    expand(Method::Zlib).or_else(|_| expand(Method::Lzo))
}

/// `header` starts at the method of compression. In the result, all that followed the header is at its offset.
pub fn expand_chunks(mut header: &[u8], file: &[u8]) -> Result<Vec<u8>> {
    let method = match word(&mut header)? & 0xF {
        1 => Method::Zlib,
        2 => Method::Lzo,
        other => {
            return Err(Error::new(format!("this package is compressed by method {other}; usc reads zlib and LZO")));
        }
    };
    let mut expanded = Vec::new();
    let mut unread = 0;
    for _ in 0..word(&mut header)? {
        let mut next = || word(&mut header);
        let (at, _size, compressed_at, compressed_size) = (next()?, next()?, next()?, next()?);
        // Chunks come in order, so no byte of the file is expanded twice.
        if at < expanded.len() || at > expanded.len() + file.len() || at > MAX_PACKAGE_BYTES || compressed_at < unread {
            return Err(broken());
        }
        unread = compressed_at.saturating_add(compressed_size);
        expanded.resize(at, 0);
        append_chunk(file.get(compressed_at..unread).ok_or_else(broken)?, method, &mut expanded)?;
    }
    Ok(expanded)
}

fn append_chunk(chunk: &[u8], method: Method, expanded: &mut Vec<u8>) -> Result<()> {
    let mut sizes = chunk.strip_prefix(&SIGNATURE).ok_or_else(broken)?;
    let block_bytes =
        if sizes.starts_with(&SIGNATURE) { word(&mut sizes).map(|_| USUAL_BLOCK_BYTES) } else { word(&mut sizes) }?;
    let (_compressed, total) = (word(&mut sizes)?, word(&mut sizes)?);
    if expanded.len().saturating_add(total) > MAX_PACKAGE_BYTES {
        return Err(Error::new(format!("this package decompresses to more than {} MiB", MAX_PACKAGE_BYTES >> 20)));
    }
    if !(1..=MAX_BLOCK_BYTES).contains(&block_bytes) {
        return Err(broken());
    }
    let blocks = total.div_ceil(block_bytes);
    let mut data = sizes.get(blocks.saturating_mul(8)..).ok_or_else(broken)?;
    let end = expanded.len() + total;
    for _ in 0..blocks {
        let (compressed, size) = (word(&mut sizes)?, word(&mut sizes)?);
        let block = data.split_off(..compressed).filter(|_| size <= block_bytes.min(end - expanded.len()));
        let block = block.ok_or_else(broken)?;
        let start = expanded.len();
        expanded.resize(start + size, 0);
        if expand_block(block, method, &mut expanded[start..]) != Some(size) {
            return Err(broken());
        }
    }
    Ok(())
}

/// Gives the count of bytes that it wrote.
fn expand_block(block: &[u8], method: Method, room: &mut [u8]) -> Option<usize> {
    match method {
        Method::Lzo => lzo::decompress_into(block, room).ok(),
        Method::Zlib => {
            let mut stream = Decompress::new(true);
            let status = stream.decompress(block, room, FlushDecompress::Finish).ok()?;
            (status == Status::StreamEnd).then(|| stream.total_out() as usize)
        }
    }
}
