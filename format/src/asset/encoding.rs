//! Assets as bytes. Reading goes through the builder, so a tree that loads is sound.

use super::builder::AssetBuilder;
use super::node::{Asset, Node};
use super::table::{Assets, add_asset};
use super::tree::{Buffer, Form};
use crate::error::{FormatError, format_error};
use crate::wire::{Wire, get_str, put_bytes, take, unknown_tag};
use byteorder::{ByteOrder, LittleEndian};

const NUMBER_BYTES: usize = 4;

const BLOCK: u8 = 0;
const PROPERTY: u8 = 1;
const FLOATS: u8 = 2;
const INDICES: u8 = 3;

impl Wire for Assets {
    fn put(&self, out: &mut Vec<u8>) {
        (self.iter().len() as u32).put(out);
        for (package, asset) in self.with_packages() {
            put_bytes(package.as_bytes(), out);
            asset.put(out);
        }
    }

    fn get(input: &mut &[u8]) -> Result<Assets, FormatError> {
        let mut assets = Assets::default();
        for _ in 0..u32::get(input)? {
            if !add_asset(&mut assets, get_str(input)?, Asset::get(input)?) {
                return Err(format_error("two assets have the same class and name"));
            }
        }
        Ok(assets)
    }
}

impl Wire for Asset {
    fn put(&self, out: &mut Vec<u8>) {
        for text in &[self.class(), self.name()] {
            put_bytes(text.as_bytes(), out);
        }
        (self.0.records.len() as u32).put(out);
        for (depth, node) in self.levels() {
            (depth as u32).put(out);
            put_node(node, out);
        }
    }

    fn get(input: &mut &[u8]) -> Result<Asset, FormatError> {
        let mut builder = AssetBuilder::new(get_str(input)?, get_str(input)?);
        for _ in 0..u32::get(input)? {
            let depth = u32::get(input)? as usize;
            let ended = builder.depth().checked_sub(depth).ok_or_else(|| format_error("a node is in no block"))?;
            for _ in 0..ended {
                builder.close();
            }
            get_node(input, &mut builder)?;
        }
        builder.finish()
    }
}

fn put_node(node: Node<'_>, out: &mut Vec<u8>) {
    for word in &[node.kind(), node.name(), node.id()] {
        put_bytes(word.as_bytes(), out);
    }
    match node.buffer() {
        Some(Buffer::Floats(floats)) => put_buffer(FLOATS, floats, LittleEndian::write_f32_into, out),
        Some(Buffer::Indices(indices)) => put_buffer(INDICES, indices, LittleEndian::write_u32_into, out),
        None => out.push(if node.is_property() { PROPERTY } else { BLOCK }),
    }
    (node.values().len() as u32).put(out);
    for value in node.values() {
        put_bytes(value.as_bytes(), out);
    }
}

fn get_node(input: &mut &[u8], builder: &mut AssetBuilder) -> Result<(), FormatError> {
    let header = [get_str(input)?, get_str(input)?, get_str(input)?];
    match u8::get(input)? {
        BLOCK => builder.add(header, Form::Block),
        PROPERTY => builder.add(header, Form::Property),
        FLOATS => builder.add_buffer(header, Buffer::Floats(get_buffer(input, LittleEndian::read_f32_into)?)),
        INDICES => builder.add_buffer(header, Buffer::Indices(get_buffer(input, LittleEndian::read_u32_into)?)),
        other => return Err(unknown_tag("form of node", other)),
    };
    (0..u32::get(input)?).try_for_each(|_| get_str(input).map(|value| _ = builder.value(value)))
}

fn put_buffer<T>(tag: u8, numbers: &[T], write: fn(&[T], &mut [u8]), out: &mut Vec<u8>) {
    out.push(tag);
    (numbers.len() as u32).put(out);
    let start = out.len();
    out.resize(start + numbers.len() * NUMBER_BYTES, 0);
    write(numbers, &mut out[start..]);
}

/// On a little-endian machine this is one copy.
fn get_buffer<T: Clone + Default>(input: &mut &[u8], read: fn(&[u8], &mut [T])) -> Result<Box<[T]>, FormatError> {
    let count = u32::get(input)? as usize;
    let bytes = take(input, count.saturating_mul(NUMBER_BYTES))?;
    let mut numbers = vec![T::default(); count];
    read(bytes, &mut numbers);
    Ok(numbers.into())
}
