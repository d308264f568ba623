//! Turns a PCX or BMP file into the data of a texture, as UT99's compiler does.

use crate::error::{Error, Result};
use crate::objects::Datum;
use byteorder::{ByteOrder, LittleEndian};
use rustc_hash::FxHashMap;

type Colour = [u8; 3];

const PALETTE_COLOURS: usize = 256;

/// Along each side. No renderer of the game takes more.
const MAX_PIXELS: usize = 8192;

/// A picture of 256 colours, from its top row.
#[derive(Clone, Debug)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u8>,
    palette: Vec<Colour>,
}

fn cut_short() -> Error {
    Error::new("this picture is cut short")
}

fn has_no_palette() -> Error {
    Error::new("this picture must have a palette and 8 bits for each pixel; save it with 256 indexed colours")
}

fn check_size(width: i64, height: i64) -> Result<(usize, usize)> {
    let side = |pixels: i64| usize::try_from(pixels).ok().filter(|&it| it.is_power_of_two() && it <= MAX_PIXELS);
    let message =
        || format!("this picture is {width} by {height}, and a texture's sides are powers of two up to {MAX_PIXELS}");
    side(width).zip(side(height)).ok_or_else(|| Error::new(message()))
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Image> {
        match bytes {
            [b'B', b'M', ..] => Image::from_bmp(bytes),
            [0x0A, ..] => Image::from_pcx(bytes),
            _ => Err(Error::new("this is no PCX or BMP picture")),
        }
    }

    fn from_pcx(bytes: &[u8]) -> Result<Image> {
        let (header, rest) = bytes.split_at_checked(128).ok_or_else(cut_short)?;
        let word = |at: usize| i64::from(LittleEndian::read_u16(&header[at..]));
        let (is_packed, bits, planes) = (header[2] == 1, header[3], header[65]);
        if (bits, planes) != (8, 1) {
            return Err(has_no_palette());
        }
        let (width, height) = check_size(word(8) - word(4) + 1, word(10) - word(6) + 1)?;
        let row_bytes = (word(66) as usize).clamp(width, width + 3);
        let (packed, palette) = rest.split_at(rest.len().checked_sub(3 * PALETTE_COLOURS).ok_or_else(cut_short)?);
        let (mut packed, mut rows) = (packed.iter().copied(), Vec::new());
        while rows.len() < row_bytes * height {
            match packed.next().ok_or_else(cut_short)? {
                run @ 0xC0.. if is_packed => {
                    rows.resize(rows.len() + usize::from(run & 0x3F), packed.next().ok_or_else(cut_short)?);
                }
                pixel => rows.push(pixel),
            }
        }
        let pixels = rows.chunks(row_bytes).take(height).flat_map(|row| &row[..width]).copied().collect();
        Ok(Image { width, height, pixels, palette: palette.as_chunks().0.to_vec() })
    }

    fn from_bmp(bytes: &[u8]) -> Result<Image> {
        const FILE_HEADER_BYTES: usize = 14;
        let header = bytes.get(..54).ok_or_else(cut_short)?;
        let size = |at: usize| LittleEndian::read_u32(&header[at..]) as usize;
        let signed = |at: usize| i64::from(LittleEndian::read_i32(&header[at..]));
        if LittleEndian::read_u16(&header[28..]) != 8 {
            return Err(has_no_palette());
        }
        if size(30) != 0 {
            return Err(Error::new("this BMP is compressed; save it with no RLE"));
        }
        let (width, height) = check_size(signed(18), signed(22).abs())?;
        let part = |start: usize, length: usize| bytes.get(start..)?.get(..length);
        let colours = if (1..PALETTE_COLOURS).contains(&size(46)) { size(46) } else { PALETTE_COLOURS };
        let entries = part(size(14).saturating_add(FILE_HEADER_BYTES), 4 * colours).ok_or_else(cut_short)?;
        let mut palette = Vec::from_iter(entries.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]));
        palette.resize(PALETTE_COLOURS, [0; 3]);
        let row_bytes = width.next_multiple_of(4);
        let mut rows = Vec::from_iter(part(size(10), row_bytes * height).ok_or_else(cut_short)?.chunks(row_bytes));
        if signed(22) > 0 {
            rows.reverse();
        }
        Ok(Image { width, height, pixels: rows.iter().flat_map(|row| &row[..width]).copied().collect(), palette })
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        self.pixels.iter().map(|&pixel| self.palette[usize::from(pixel)])
    }

    pub fn average_colour(&self) -> Colour {
        average(self.colours())
    }

    /// The most of each channel in any of the mips.
    pub fn brightest_colour(&self, mips: &[Image]) -> Colour {
        mips.iter().flat_map(Image::colours).fold([0; 3], |most, colour| [0, 1, 2].map(|at| most[at].max(colour[at])))
    }

    /// The picture, and if `is_chain` each half of the one before. In a masked one, the first colour is transparent.
    pub fn mips(&self, is_chain: bool, is_masked: bool) -> Vec<Image> {
        let mut mips = vec![self.clone()];
        // Each level comes from the true colours of the one before, and not from those of its palette.
        let opaque = |(&pixel, colour)| Some(colour).filter(|_| pixel != 0 || !is_masked);
        let mut colours = Vec::from_iter(self.pixels.iter().zip(self.colours()).map(opaque));
        let (mut width, mut height) = (self.width, self.height);
        let mut nearest = FxHashMap::default();
        while is_chain && width * height > 1 {
            colours = halved(&colours, width, height);
            (width, height) = (width.div_ceil(2), height.div_ceil(2));
            let mut index = |colour| *nearest.entry(colour).or_insert_with(|| self.nearest(colour, is_masked));
            let pixels = colours.iter().map(|colour| colour.map_or(0, &mut index)).collect();
            mips.push(Image { width, height, pixels, palette: self.palette.clone() });
        }
        mips
    }

    fn nearest(&self, colour: Colour, is_masked: bool) -> u8 {
        const WEIGHTS: [u32; 3] = [4, 8, 1];
        let distance = |other: Colour| {
            (0..3).map(|at| WEIGHTS[at] * u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>()
        };
        (u8::from(is_masked)..=u8::MAX).min_by_key(|&index| distance(self.palette[usize::from(index)])).unwrap_or(0)
    }

    pub fn palette_data(&self) -> Vec<Datum> {
        let bytes = self.palette.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        vec![Datum::Count(PALETTE_COLOURS), Datum::Bytes(bytes.collect())]
    }

    pub fn texture_data(mips: Vec<Image>) -> Vec<Datum> {
        let mut data = vec![Datum::Count(mips.len())];
        for Image { width, height, pixels, .. } in mips {
            let sizes = [width, height].into_iter().flat_map(|side| (side as u32).to_le_bytes());
            let logarithms = [width, height].map(|side| side.ilog2() as u8);
            data.extend([Datum::Lazy(pixels), Datum::Bytes(sizes.chain(logarithms).collect())]);
        }
        data
    }
}

/// A pixel is transparent unless at least two of its four are opaque.
fn halved(colours: &[Option<Colour>], width: usize, height: usize) -> Vec<Option<Colour>> {
    let at = |x: usize, y: usize| colours[y.min(height - 1) * width + x.min(width - 1)];
    let pixel = |x: usize, y: usize| {
        let opaque = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)].into_iter().flatten();
        (opaque.clone().count() >= 2).then(|| average(opaque))
    };
    (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| pixel(x, y))).collect()
}

/// The engine takes a byte for 255ths, and the mean back for 256ths.
fn average(colours: impl Iterator<Item = Colour>) -> Colour {
    let add = |(sums, count): ([u64; 3], u64), colour: Colour| {
        ([0, 1, 2].map(|at| sums[at] + u64::from(colour[at])), count + 1)
    };
    let (sums, count) = colours.fold(([0; 3], 0), add);
    sums.map(|sum| (sum * 256 / (255 * count.max(1))).min(255) as u8)
}
