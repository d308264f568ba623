//! Turns a PCX or BMP file into the data of a texture, as UT99's compiler does.

mod formats;

use crate::error::{Error, Result};
use crate::objects::Datum;
use color_quant::NeuQuant;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use texpresso::{Format, Params};

type Colour = [u8; 3];

const BLACK: Colour = [0; 3];
const PALETTE_COLOURS: usize = 256;

/// The side of a compressed block.
const BLOCK_PIXELS: usize = 4;

/// A picture, from its top row.
#[derive(Clone, Debug)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    colours: Vec<Colour>,
    /// Each pixel's index, and the palette. A picture of true colours has neither.
    indexed: Option<(Vec<u8>, Vec<Colour>)>,
}

/// The settings of `TEXTURE IMPORT` that change the data.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextureOptions {
    pub has_mips: bool,
    /// Whether the first index, or in true colours black, is transparent.
    pub is_masked: bool,
    /// Whether each colour of the palette has its blue for its alpha.
    pub has_alpha_trick: bool,
    /// A picture of true colours has a compressed copy even with none stated.
    pub compression: Option<Compression>,
}

/// With its number in the engine's `ETextureFormat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Dxt1 = 3,
    Dxt3 = 6,
    Dxt5 = 7,
}

#[derive(Debug)]
pub struct Texture {
    /// The mips of 256 colours, and then any compressed ones.
    pub data: Vec<Datum>,
    /// The data of its `Palette`.
    pub palette: Vec<Datum>,
    pub compression: Option<Compression>,
    pub average_colour: Colour,
    /// The most of each channel in any of the mips.
    pub brightest_colour: Colour,
}

/// A level of detail. A transparent pixel is `None`.
struct Mip {
    width: usize,
    height: usize,
    pixels: Vec<Option<Colour>>,
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Image> {
        match bytes {
            [b'B', b'M', ..] => formats::bmp(bytes),
            [0x0A, ..] => formats::pcx(bytes),
            _ => Err(Error::new("this is no PCX or BMP picture")),
        }
    }

    fn indexed(width: usize, indices: Vec<u8>, mut palette: Vec<Colour>) -> Image {
        palette.resize(PALETTE_COLOURS, BLACK);
        let colours = indices.iter().map(|&index| palette[usize::from(index)]).collect();
        Image { width, height: indices.len() / width, colours, indexed: Some((indices, palette)) }
    }

    fn true_colour(width: usize, colours: Vec<Colour>) -> Image {
        Image { width, height: colours.len() / width, colours, indexed: None }
    }

    pub fn has_palette(&self) -> bool {
        self.indexed.is_some()
    }

    pub fn texture(&self, options: TextureOptions) -> Texture {
        let TextureOptions { is_masked, .. } = options;
        let palette = self.indexed.as_ref().map_or_else(|| self.new_palette(), |(_, palette)| palette.clone());
        let is_black = |at: usize| self.colours[at] == BLACK;
        let mips = self.mips(options, |at| self.indexed.as_ref().map_or(is_black(at), |(indices, _)| indices[at] == 0));
        let mut known = FxHashMap::default();
        let mut index_of = |colour| *known.entry(colour).or_insert_with(|| nearest(&palette, colour, is_masked));
        let mut levels = Vec::from_iter(self.indexed.iter().map(|(indices, _)| indices.clone()));
        for mip in &mips[levels.len()..] {
            levels.push(mip.pixels.iter().map(|pixel| pixel.map_or(0, &mut index_of)).collect());
        }
        let shown = levels.iter().flatten().map(|&index| palette[usize::from(index)]);
        let brightest_colour = shown.fold(BLACK, |most, colour| [0, 1, 2].map(|at| most[at].max(colour[at])));
        let mut data = mip_data(&mips, levels);

        let has_holes = is_masked && self.colours.contains(&BLACK);
        let usual = if has_holes { Compression::Dxt5 } else { Compression::Dxt1 };
        let compression = options.compression.or((!self.has_palette()).then_some(usual));
        if let Some(compression) = compression {
            let mut mips = self.mips(options, is_black);
            mips.truncate(mips.iter().filter(|mip| mip.width.min(mip.height) >= BLOCK_PIXELS).count().max(1));
            data.extend(mip_data(&mips, mips.iter().map(|mip| mip.compressed(compression)).collect()));
        }
        let entry =
            |&[red, green, blue]: &Colour| [red, green, blue, if options.has_alpha_trick { blue } else { u8::MAX }];
        Texture {
            data,
            palette: vec![Datum::Count(PALETTE_COLOURS), Datum::Bytes(palette.iter().flat_map(entry).collect())],
            compression,
            average_colour: average(self.colours.iter().copied()),
            brightest_colour,
        }
    }

    /// The picture, and then each half of the one before. `is_hole` takes the number of a pixel.
    fn mips(&self, options: TextureOptions, is_hole: impl Fn(usize) -> bool) -> Vec<Mip> {
        let pixel = |(at, &colour)| Some(colour).filter(|_| !(options.is_masked && is_hole(at)));
        let pixels = self.colours.iter().enumerate().map(pixel).collect();
        let first = Mip { width: self.width, height: self.height, pixels };
        std::iter::successors(Some(first), |mip| (options.has_mips && mip.pixels.len() > 1).then(|| mip.halved()))
            .collect()
    }

    /// Black comes first, since that is the transparent index.
    fn new_palette(&self) -> Vec<Colour> {
        /// The quantiser learns from about this many pixels.
        const SAMPLES: usize = 1 << 16;
        let mut distinct = IndexSet::<_, FxBuildHasher>::from_iter([BLACK]);
        let mut palette = if self.colours.iter().all(|&colour| distinct.insert_full(colour).0 < PALETTE_COLOURS) {
            Vec::from_iter(distinct)
        } else {
            let pixels = self.colours.iter().cycle().take(self.colours.len().max(SAMPLES));
            let bytes = Vec::from_iter(pixels.flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
            let step = (self.colours.len() / SAMPLES).clamp(1, 30) as i32;
            [&[BLACK], NeuQuant::new(step, PALETTE_COLOURS - 1, &bytes).color_map_rgb().as_chunks().0].concat()
        };
        palette.resize(PALETTE_COLOURS, BLACK);
        palette
    }
}

impl Mip {
    /// A pixel is transparent unless at least two of its four are opaque.
    fn halved(&self) -> Mip {
        let Mip { width, height, .. } = *self;
        let at = |x: usize, y: usize| self.pixels[y.min(height - 1) * width + x.min(width - 1)];
        let pixel = |x: usize, y: usize| {
            let opaque = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)].into_iter().flatten();
            (opaque.clone().count() >= 2).then(|| average(opaque))
        };
        let pixels = (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| pixel(x, y))).collect();
        Mip { width: width.div_ceil(2), height: height.div_ceil(2), pixels }
    }

    fn compressed(&self, compression: Compression) -> Vec<u8> {
        let format = match compression {
            Compression::Dxt1 => Format::Bc1,
            Compression::Dxt3 => Format::Bc2,
            Compression::Dxt5 => Format::Bc3,
        };
        let with_alpha =
            |pixel: &Option<Colour>| pixel.map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX]);
        let pixels = Vec::from_iter(self.pixels.iter().flat_map(with_alpha));
        let mut blocks = vec![0; format.compressed_size(self.width, self.height)];
        format.compress(&pixels, self.width, self.height, Params::default(), &mut blocks);
        blocks
    }
}

/// `levels` has the bytes of each mip.
fn mip_data(mips: &[Mip], levels: Vec<Vec<u8>>) -> Vec<Datum> {
    let mut data = vec![Datum::Count(mips.len())];
    for (&Mip { width, height, .. }, bytes) in mips.iter().zip(levels) {
        let sizes = [width, height].into_iter().flat_map(|side| (side as u32).to_le_bytes());
        let logarithms = [width, height].map(|side| side.ilog2() as u8);
        data.extend([Datum::Lazy(bytes), Datum::Bytes(sizes.chain(logarithms).collect())]);
    }
    data
}

fn nearest(palette: &[Colour], colour: Colour, is_masked: bool) -> u8 {
    const WEIGHTS: [u32; 3] = [4, 8, 1];
    let distance =
        |other: Colour| (0..3).map(|at| WEIGHTS[at] * u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
    (u8::from(is_masked)..=u8::MAX).min_by_key(|&index| distance(palette[usize::from(index)])).unwrap_or(0)
}

/// The engine takes a byte for 255ths, and the mean back for 256ths.
fn average(colours: impl Iterator<Item = Colour>) -> Colour {
    let add = |(sums, count): ([u64; 3], u64), colour: Colour| {
        ([0, 1, 2].map(|at| sums[at] + u64::from(colour[at])), count + 1)
    };
    let (sums, count) = colours.fold(([0; 3], 0), add);
    sums.map(|sum| (sum * 256 / (255 * count.max(1))).min(255) as u8)
}
