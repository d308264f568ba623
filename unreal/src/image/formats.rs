//! Decodes PCX and BMP files.

use super::{Image, PALETTE_COLOURS};
use crate::error::{Error, Result};
use byteorder::{ByteOrder, LittleEndian};

/// Along each side. No renderer of the game takes more.
const MAX_PIXELS: usize = 8192;

const BMP_FILE_HEADER_BYTES: usize = 14;

// How a BMP's rows are stored.
const PLAIN: usize = 0;
const RUNS_OF_BYTES: usize = 1;
const BIT_FIELDS: usize = 3;

fn cut_short() -> Error {
    Error::new("this picture is cut short")
}

fn has_other_depth() -> Error {
    Error::new("usc cannot read this kind of picture; save it with 256 indexed colours, or with 24 bits")
}

fn check_size(width: i64, height: i64) -> Result<(usize, usize)> {
    let side = |pixels: i64| usize::try_from(pixels).ok().filter(|&it| it.is_power_of_two() && it <= MAX_PIXELS);
    let message =
        || format!("this picture is {width} by {height}, and a texture's sides are powers of two up to {MAX_PIXELS}");
    side(width).zip(side(height)).ok_or_else(|| Error::new(message()))
}

pub fn pcx(bytes: &[u8]) -> Result<Image> {
    let (header, rest) = bytes.split_at_checked(128).ok_or_else(cut_short)?;
    let word = |at: usize| i64::from(LittleEndian::read_u16(&header[at..]));
    let (is_packed, bits, planes) = (header[2] == 1, header[3], usize::from(header[65]));
    if bits != 8 || !matches!(planes, 1 | 3) {
        return Err(has_other_depth());
    }
    let (width, height) = check_size(word(8) - word(4) + 1, word(10) - word(6) + 1)?;
    let plane_bytes = (word(66) as usize).clamp(width, width + 3);
    let palette_bytes = if planes == 1 { 3 * PALETTE_COLOURS } else { 0 };
    let (packed, palette) = rest.split_at(rest.len().checked_sub(palette_bytes).ok_or_else(cut_short)?);
    let (mut packed, mut unpacked) = (packed.iter().copied(), Vec::new());
    while unpacked.len() < planes * plane_bytes * height {
        match packed.next().ok_or_else(cut_short)? {
            run @ 0xC0.. if is_packed => {
                unpacked.resize(unpacked.len() + usize::from(run & 0x3F), packed.next().ok_or_else(cut_short)?);
            }
            byte => unpacked.push(byte),
        }
    }
    let rows = unpacked.chunks(planes * plane_bytes).take(height);
    Ok(if planes == 1 {
        Image::indexed(width, rows.flat_map(|row| &row[..width]).copied().collect(), palette.as_chunks().0.to_vec())
    } else {
        let colour = |row: &[u8], x: usize| [0, 1, 2].map(|plane| row[plane * plane_bytes + x]);
        Image::true_colour(width, rows.flat_map(|row| (0..width).map(move |x| colour(row, x))).collect())
    })
}

pub fn bmp(bytes: &[u8]) -> Result<Image> {
    let header = bytes.get(..54).ok_or_else(cut_short)?;
    let size = |at: usize| LittleEndian::read_u32(&header[at..]) as usize;
    let signed = |at: usize| i64::from(LittleEndian::read_i32(&header[at..]));
    let part = |start: usize, length: usize| bytes.get(start..).and_then(|rest| rest.get(..length));
    let (width, height) = check_size(signed(18), signed(22).abs())?;
    let bits = usize::from(LittleEndian::read_u16(&header[28..]));
    let row_bytes = (width * bits).div_ceil(32) * 4;
    let unpacked;
    let data = match (size(30), bits) {
        (PLAIN | BIT_FIELDS, 1 | 4 | 8 | 16 | 24 | 32) => part(size(10), row_bytes * height),
        (RUNS_OF_BYTES, 8) => {
            unpacked = bytes.get(size(10)..).and_then(|runs| unpack_runs(runs, row_bytes, height));
            unpacked.as_deref()
        }
        _ => return Err(has_other_depth()),
    };
    let mut rows = Vec::from_iter(data.ok_or_else(cut_short)?.chunks(row_bytes));
    if signed(22) > 0 {
        rows.reverse();
    }
    if bits > 8 {
        let mut masks = if bits == 16 { [0x7C00, 0x3E0, 0x1F] } else { [0xFF_0000, 0xFF00, 0xFF] };
        if size(30) == BIT_FIELDS {
            LittleEndian::read_u32_into(part(header.len(), 12).ok_or_else(cut_short)?, &mut masks);
        }
        let colour = |pixel| masks.map(|mask| channel(LittleEndian::read_uint(pixel, bits / 8), mask.into()));
        let pixels = rows.iter().flat_map(|row| row.chunks_exact(bits / 8).take(width));
        return Ok(Image::true_colour(width, pixels.map(colour).collect()));
    }
    let colours = if (1..1 << bits).contains(&size(46)) { size(46) } else { 1 << bits };
    let entries = part(size(14).saturating_add(BMP_FILE_HEADER_BYTES), 4 * colours).ok_or_else(cut_short)?;
    let index = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
    let pixels = rows.iter().flat_map(|row| (0..width).map(move |x| index(row, x))).collect();
    Ok(Image::indexed(
        width,
        pixels,
        entries.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect(),
    ))
}

/// The bits under the mask, scaled to a byte.
fn channel(pixel: u64, mask: u64) -> u8 {
    ((pixel & mask) * 255).checked_div(mask).unwrap_or(0) as u8
}

/// The pixels that the runs pass over are zero.
fn unpack_runs(mut runs: &[u8], row_bytes: usize, height: usize) -> Option<Vec<u8>> {
    let mut rows = Vec::new();
    let mut row = 0;
    while rows.len() < row_bytes * height {
        match *runs.split_off(..2)? {
            [0, 0] => {
                row += 1;
                rows.resize(row * row_bytes, 0);
            }
            [0, 1] => break,
            [0, 2] => {
                let (right, up) = (usize::from(*runs.split_off_first()?), usize::from(*runs.split_off_first()?));
                row += up;
                rows.resize(rows.len() + up * row_bytes + right, 0);
            }
            [0, count] => rows.extend(&runs.split_off(..usize::from(count).next_multiple_of(2))?[..count.into()]),
            [count, pixel] => rows.resize(rows.len() + usize::from(count), pixel),
            _ => return None,
        }
    }
    rows.resize(row_bytes * height, 0);
    Some(rows)
}
