//! Writes values by their types. Arrays can nest to any depth, so a work list takes the place of recursion.

use super::output::Output;
use super::texts::TextWriter;
use crate::error::Result;
use crate::heap::{ArrayId, Elements, Entries, Members, Read, ValueRef};
use crate::package::{Base, Shape};
use crate::save::array_tag;
use crate::wire::put_fixed;
use rustc_hash::FxHashMap;

/// What is written as a row of structs, and how far that has come.
enum Structs<'h> {
    Plain { elements: Elements<'h, Read>, started: u32, members: Option<Members<'h, Read>>, member: usize },
    Nested { elements: Elements<'h, Read>, started: u32 },
    Entries { entries: Entries<'h, Read>, value: Option<ValueRef<'h>> },
}

impl<'h> Structs<'h> {
    /// The next member. With a byte before each struct, however empty, a reader's work is bounded by its input.
    #[inline(always)]
    fn next(&mut self, body: &mut Vec<u8>) -> Option<ValueRef<'h>> {
        match self {
            Structs::Plain { elements, started, members, member } => loop {
                if let Some(members) = members.filter(|members| *member < members.len()) {
                    *member += 1;
                    return Some(members.at(*member - 1));
                }
                *members = Some(elements.get(*started)?.members());
                *started += 1;
                *member = 0;
                body.push(0);
            },
            Structs::Nested { elements, started } => {
                let element = elements.get(*started)?;
                *started += 1;
                body.push(0);
                Some(element)
            }
            Structs::Entries { entries, value } => value.take().or_else(|| {
                let (key, own) = entries.next()?;
                *value = Some(own);
                body.push(0);
                Some(key)
            }),
        }
    }
}

#[inline(always)]
fn is_leaf(value: ValueRef) -> bool {
    value.ty().single().is_some_and(|base| !matches!(base, Base::Struct(_) | Base::Array(_) | Base::Map(_)))
}

pub(super) struct ValueWriter<'h> {
    pub out: Output<'h>,
    /// The positions of the arrays that may turn up again.
    shared_arrays: FxHashMap<ArrayId, u32>,
    pub texts: TextWriter<'h>,
    /// The structs that wait for one of their members.
    unfinished: Vec<Structs<'h>>,
}

impl<'h> ValueWriter<'h> {
    pub fn new(out: Output<'h>) -> ValueWriter<'h> {
        ValueWriter { out, shared_arrays: FxHashMap::default(), texts: TextWriter::default(), unfinished: Vec::new() }
    }

    #[inline(always)]
    pub fn value(&mut self, value: ValueRef<'h>) -> Result<()> {
        if is_leaf(value) {
            self.leaf(value);
            return Ok(());
        }
        self.compound(value)
    }

    fn compound(&mut self, value: ValueRef<'h>) -> Result<()> {
        // Most structs, such as vectors, need no work list.
        if matches!(value.ty().single(), Some(Base::Struct(_))) && value.members().iter().all(is_leaf) {
            self.out.body.push(0);
            for member in value.members().iter() {
                self.leaf(member);
            }
            return Ok(());
        }
        self.all_but_structs(value)?.map_or(Ok(()), |structs| self.structs(structs))
    }

    fn structs(&mut self, mut current: Structs<'h>) -> Result<()> {
        loop {
            while let Some(member) = current.next(&mut self.out.body) {
                if let Some(inner) = self.all_but_structs(member)? {
                    self.unfinished.push(std::mem::replace(&mut current, inner));
                }
            }
            let Some(outer) = self.unfinished.pop() else { return Ok(()) };
            current = outer;
        }
    }

    /// Gives the structs that are still to be written.
    #[inline(always)]
    fn all_but_structs(&mut self, value: ValueRef<'h>) -> Result<Option<Structs<'h>>> {
        let ty = value.ty();
        if ty.is_container() {
            // Copies of an array that were then shortened are written one by one, so they can add up to any size.
            self.out.check_size(value.heap())?;
            if !self.array_header(value) {
                return Ok(None);
            }
        }
        match (ty.base, ty.shape) {
            (Base::Struct(_), _) => {
                return Ok(Some(Structs::Plain { elements: value.elements(), started: 0, members: None, member: 0 }));
            }
            (Base::Map(_), Shape::Single) => {
                return Ok(Some(Structs::Entries { entries: value.entries(), value: None }));
            }
            (Base::Array(_) | Base::Map(_), _) => {
                return Ok(Some(Structs::Nested { elements: value.elements(), started: 0 }));
            }
            (_, Shape::Single) => self.leaf(value),
            _ => {
                for element in value.elements().iter() {
                    self.leaf(element);
                }
            }
        }
        Ok(None)
    }

    /// Gives whether the elements have to follow. Copies that share a buffer stay shared, or a small heap could make a
    /// save of any size.
    fn array_header(&mut self, array: ValueRef) -> bool {
        let mut tag = array_tag::OWN;
        if let Some(id) = array.shared_id() {
            if let Some(&earlier) = self.shared_arrays.get(&id) {
                self.out.body.push(array_tag::AGAIN);
                self.out.put(earlier);
                return false;
            }
            self.shared_arrays.insert(id, self.out.body.len() as u32);
            tag = array_tag::SHARED;
        }
        self.out.body.push(tag);
        self.out.put(array.length());
        true
    }

    #[inline(always)]
    fn leaf(&mut self, value: ValueRef<'h>) {
        let out = &mut self.out;
        match value.ty().base {
            Base::Bool => out.put(value.bool()),
            Base::Byte | Base::Enum(_) => out.body.push(value.byte()),
            Base::Int => put_fixed(value.int().cast_unsigned(), &mut out.body),
            Base::Float => put_fixed(value.float().to_bits(), &mut out.body),
            Base::Int64 => out.put(value.int64().cast_unsigned()),
            Base::Double => out.put(value.double().to_bits()),
            Base::Name => out.name(value.name()),
            Base::String => self.texts.text(value.text(), &mut out.body),
            Base::Object(_) | Base::Class(_) => out.object(value.object()),
            Base::Delegate(_) => {
                let delegate = value.delegate();
                out.object(delegate.map(|delegate| delegate.object));
                if let Some(delegate) = delegate {
                    out.function(delegate.function);
                }
            }
            Base::Struct(_) | Base::Array(_) | Base::Map(_) => unreachable!("this is no leaf"),
        }
    }
}
