//! Writes values by their types. Arrays can nest to any depth, so a work list takes the place of recursion.

use super::declarations::number;
use super::writer::{Task, Writer};
use crate::error::Result;
use crate::heap::{Address, Array, Chars, Delegate, Text};
use crate::package::{Base, Owner, Shape, Type};
use crate::save::{SHARED_TEXT_LENGTH, array_tag, text_tag};
use crate::wire::{Wire, put_bytes, put_fixed};
use std::collections::hash_map::Entry;
use std::ops::Range;

impl Writer<'_> {
    /// Writes a run of the declarations' parts, whose offsets count from `start`.
    pub(super) fn values(&mut self, start: Address, parts: Range<u32>) -> Result<()> {
        let schema = &*self.machine.schema;
        let mut next = Some(Task::Parts(start, parts));
        while let Some(task) = next.take().or_else(|| self.tasks.pop()) {
            match task {
                Task::Parts(start, mut parts) => {
                    while let Some(part) = parts.next() {
                        let (offset, ty) = self.declarations.parts[part as usize];
                        next = self.value(start.add(offset), ty)?;
                        if next.is_some() {
                            self.tasks.push(Task::Parts(start, parts));
                            break;
                        }
                    }
                }
                Task::Structs(_, _, 0) => {}
                Task::Structs(at, id, count) => {
                    self.tasks.push(Task::Structs(at.add(schema.layouts.of(Base::Struct(id)).words), id, count - 1));
                    // With a byte for each struct, however empty, a reader's work is bounded by its input.
                    self.out.push(0);
                    next = Some(Task::Parts(at, self.declarations.fields(schema, Owner::Struct(id))));
                }
            }
        }
        Ok(())
    }

    /// Gives the structs that are still to be written.
    #[inline]
    fn value(&mut self, at: Address, ty: Type) -> Result<Option<Task>> {
        let (start, count) = match ty.shape {
            Shape::Single => (at, 1),
            Shape::Fixed(count) => (at, count),
            Shape::Dynamic => self.array_header(at.get(), ty.base),
        };
        if let Base::Struct(id) = ty.base {
            return Ok(Some(Task::Structs(start, id, count)));
        }
        let stride = u64::from(self.machine.schema.layouts.of(ty.base).words);
        (0..u64::from(count)).try_for_each(|index| self.leaf(start.add(index * stride), ty.base)).map(|()| None)
    }

    /// Copies that share a buffer stay shared, or a small heap could make a save of any size.
    fn array_header(&mut self, array: Array, element: Base) -> (Address, u32) {
        let (start, mut tag) = (array.element(0, 0), array_tag::OWN);
        if array.writable != array.length {
            match self.shared_arrays.entry((start, array.length, element)) {
                Entry::Occupied(earlier) => {
                    self.out.push(array_tag::AGAIN);
                    earlier.get().put(&mut self.out);
                    return (start, 0);
                }
                Entry::Vacant(first) => first.insert(self.out.len() as u32),
            };
            tag = array_tag::SHARED;
        }
        self.out.push(tag);
        self.put(array.length);
        (start, array.length)
    }

    #[inline]
    fn leaf(&mut self, at: Address, base: Base) -> Result<()> {
        match base {
            Base::Bool => self.put(at.get::<u32>() != 0),
            Base::Byte | Base::Enum(_) => self.out.push(at.get::<u32>() as u8),
            Base::Int | Base::Float => put_fixed(at.get(), &mut self.out),
            Base::Name => self.name(at.get()),
            Base::String => return self.text(at),
            Base::Object(_) | Base::Class(_) => self.object(at.get()),
            Base::Delegate(_) => {
                let Delegate { object, function } = at.get();
                self.object(object);
                object.inspect(|_| number(&mut self.declarations.functions, function).put(&mut self.out));
            }
            Base::Struct(_) => unreachable!("a struct is a task of its own"),
        }
        Ok(())
    }

    fn text(&mut self, at: Address) -> Result<()> {
        let text = at.get::<Text>();
        if text.length >= SHARED_TEXT_LENGTH {
            if let (earlier, false) = self.shared_texts.insert_full(at.get()) {
                self.out.push(text_tag::AGAIN);
                self.put(earlier as u32);
                return Ok(());
            }
            // Parts of one buffer are written one by one, so they can add up to more than the heap.
            self.machine.heap.check_size(self.out.len() as u64 / 2)?;
        }
        match text.chars() {
            Chars::Ascii(bytes) => {
                self.out.push(text_tag::ASCII);
                put_bytes(bytes, &mut self.out);
            }
            Chars::Wide(codes) => {
                self.out.push(text_tag::WIDE);
                self.put(text.length);
                codes.iter().for_each(|code| code.put(&mut self.out));
            }
        }
        Ok(())
    }
}
