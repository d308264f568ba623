//! The cooked packages of UE3.

use super::{assert_has, game, make};
use std::io::Write;

const SIGNATURE: u32 = 0x9E2A_83C1;
const BLOCK_BYTES: usize = 128 << 10;
const FLAGS_AT: usize = 21;
const METHOD_AT: usize = 109;
const HEADER_BYTES: usize = 129;

fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// One run of literal bytes, and the mark of the end.
fn lzo(bytes: &[u8]) -> Vec<u8> {
    let extra = bytes.len() - 19;
    [&vec![0; 1 + extra / 255][..], &[(extra % 255 + 1) as u8], bytes, &[0x11, 0, 0]].concat()
}

fn chunk(bytes: &[u8], compress: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let block = compress(bytes);
    [words(&[SIGNATURE as usize, BLOCK_BYTES, block.len(), bytes.len(), block.len(), bytes.len()]), block].concat()
}

/// All after the header, in two chunks.
fn cooked(plain: &[u8], method: usize, compress: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let (first, second) = plain[HEADER_BYTES..].split_at(1000);
    let chunks = [first, second].map(|part| chunk(part, compress));
    let start = HEADER_BYTES + 32;
    let mut file = plain[..METHOD_AT].to_vec();
    file[FLAGS_AT + 3] |= 2;
    file.extend(words(&[method, 2, HEADER_BYTES, first.len(), start, chunks[0].len()]));
    file.extend(words(&[HEADER_BYTES + first.len(), second.len(), start + chunks[0].len(), chunks[1].len(), 0, 0, 0]));
    [file, chunks.concat()].concat()
}

#[test]
fn a_compressed_package_reads_as_the_plain_one() {
    let folder = game("ue3");
    make(&folder, "Demo");
    let (plain, dump) = (folder.read("System/Demo.u"), folder.output("dump @/System/Demo.u"));
    for file in [cooked(&plain, 1, zlib), cooked(&plain, 2, lzo), chunk(&plain, zlib), chunk(&plain, lzo)] {
        folder.write("System/Demo.u", &file);
        assert_eq!(folder.output("dump @/System/Demo.u"), dump);
        folder.write("System/Demo.u", &file[..file.len() - 9]);
        assert_has(&folder.usc("dump @/System/Demo.u").err, "it does not decompress");
    }
    folder.write("System/Demo.u", &cooked(&plain, 4, zlib));
    assert_has(&folder.usc("dump @/System/Demo.u").err, "compressed by method 4");
    folder.write("System/Demo.u", &words(&[SIGNATURE as usize, BLOCK_BYTES, 1, 1 << 31]));
    assert_has(&folder.usc("dump @/System/Demo.u").err, "decompresses to more than 512 MiB");
}
