//! Reads tagged properties. A tag names neither an array's elements nor a struct's layout, so those need declarations.

use super::{TAG_SIZES, TAG_TYPES, Tag, Value};
use crate::error::{Error, Result};
use crate::flags;
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::objects::{Field, FieldKind, Property, PropertyKind};
use crate::reader::Reader;
use crate::reference::{Name, Reference};

#[derive(Default)]
struct Header {
    kind: Option<PropertyKind>,
    /// The name of its struct or its enum.
    detail: Name,
    size: usize,
    index: u32,
    truth: bool,
}

impl<'a> Reader<'a> {
    /// `owner` is the class or the struct that declares their variables.
    pub fn take_tags(&mut self, owner: &Reference, depth: usize) -> Result<Vec<Tag>> {
        let mut tags = Vec::new();
        loop {
            let name = self.take_name()?;
            if name.is_none() {
                return Ok(tags);
            }
            self.spend(depth)?;
            let header = if self.file.version.is_ue3() { self.tag_of_ue3()? } else { self.older_tag()? };
            let mut part = Reader { rest: self.take(header.size)?, ..*self };
            let value = part.tagged_value(&header, owner, &name, depth)?;
            self.values_left = part.values_left;
            let value = value.filter(|_| part.rest.is_empty()).unwrap_or(Value::Unread(header.size));
            tags.push(Tag { name, index: header.index, value });
        }
    }

    fn spend(&mut self, depth: usize) -> Result<()> {
        if depth > MAX_NESTING || self.values_left == 0 {
            return Err(Error::new(format!("an object has over {MAX_VALUES} values, or {MAX_NESTING} levels of them")));
        }
        self.values_left -= 1;
        Ok(())
    }

    fn tag_of_ue3(&mut self) -> Result<Header> {
        let kind = PropertyKind::named(&self.take_name()?);
        let mut header = Header { kind, size: self.size()?, index: self.size()? as u32, ..Header::default() };
        match kind {
            Some(PropertyKind::Struct | PropertyKind::Byte) => header.detail = self.take_name()?,
            Some(PropertyKind::Bool) => header.truth = self.byte()? != 0,
            _ => {}
        }
        Ok(header)
    }

    fn older_tag(&mut self) -> Result<Header> {
        let info = self.byte()?;
        let kind = TAG_TYPES.iter().find(|&&(number, _)| number == info & 0xF).map(|&(_, kind)| kind);
        let detail = if kind == Some(PropertyKind::Struct) { self.take_name()? } else { Name::default() };
        let size = match info >> 4 & 7 {
            5 => self.byte()?.into(),
            6 => self.word()?.into(),
            7 => self.size()?,
            usual => TAG_SIZES[usize::from(usual)],
        };
        let truth = info & 0x80 != 0;
        let mut index = 0;
        if truth && kind != Some(PropertyKind::Bool) {
            let (first, more) = match self.byte()? {
                first @ ..0x80 => (first, 0),
                first @ ..0xC0 => (first & 0x3F, 1),
                first => (first & 0x3F, 3),
            };
            index = self.take(more)?.iter().fold(first.into(), |index, &byte| index << 8 | u32::from(byte));
        }
        Ok(Header { kind, detail, size, index, truth })
    }

    /// This and the next give `None` where a declaration is missing.
    fn tagged_value(&mut self, header: &Header, owner: &Reference, name: &Name, depth: usize) -> Result<Option<Value>> {
        match header.kind {
            Some(PropertyKind::Bool) => Ok(Some(Value::Bool(header.truth))),
            Some(PropertyKind::Byte) if !header.detail.is_none() => {
                Ok(Some(Value::Enum { enumeration: header.detail.clone(), value: self.take_name()? }))
            }
            Some(kind @ (PropertyKind::Struct | PropertyKind::Array)) => {
                let declared = self.library.map(|library| library.property(owner, name)).transpose()?.flatten();
                declared
                    .filter(|property| property.kind == kind)
                    .map_or(Ok(None), |property| self.value(property, depth))
            }
            Some(kind) => self.value(&Property { kind, ..Property::default() }, depth),
            None => Ok(None),
        }
    }

    fn value(&mut self, property: &Property, depth: usize) -> Result<Option<Value>> {
        self.spend(depth)?;
        Ok(Some(match property.kind {
            PropertyKind::Byte if self.file.version.is_ue3() && !property.target.is_none() => {
                Value::Enum { enumeration: property.target.name().clone(), value: self.take_name()? }
            }
            PropertyKind::Byte => Value::Byte(self.byte()?),
            PropertyKind::Bool => Value::Bool(self.byte()? != 0),
            PropertyKind::Int => Value::Int(self.int()?),
            PropertyKind::Float => Value::Float(self.float()?),
            PropertyKind::Name => Value::Name(self.take_name()?),
            PropertyKind::Str => Value::String(self.take_text()?),
            PropertyKind::Object | PropertyKind::Class | PropertyKind::Component => {
                Value::Object(self.take_reference()?)
            }
            PropertyKind::Interface => Value::Interface(self.take_reference()?),
            PropertyKind::Delegate => Value::Delegate(self.take_reference()?, self.take_name()?),
            PropertyKind::Array => return self.array(&property.target, depth + 1),
            PropertyKind::Struct => return self.structure(&property.target, depth + 1),
            PropertyKind::Map | PropertyKind::Pointer => return Ok(None),
        }))
    }

    fn declaration(&self, object: &Reference) -> Result<Option<&'a Field>> {
        self.library.map_or(Ok(None), |library| library.field(object))
    }

    fn array(&mut self, element: &Reference, depth: usize) -> Result<Option<Value>> {
        let Some(Field { kind: FieldKind::Property(element), .. }) = self.declaration(element)? else {
            return Ok(None);
        };
        let items = (0..self.length()?).map(|_| self.value(element, depth).transpose());
        items.collect::<Option<Result<_>>>().transpose().map(|items| items.map(Value::Array))
    }

    fn structure(&mut self, structure: &Reference, depth: usize) -> Result<Option<Value>> {
        let (Some(library), Some(scope)) = (self.library, self.declaration(structure)?.and_then(Field::scope)) else {
            return Ok(None);
        };
        let name = structure.name().clone();
        let is_cooked = self.file.flags & flags::package::COOKED != 0;
        let is_bare_here = is_cooked && scope.flags & flags::structure::IMMUTABLE_WHEN_COOKED != 0;
        if self.file.version.engine.tags_struct(&name, scope.flags) && !is_bare_here {
            return Ok(Some(Value::Struct { name, is_tagged: true, members: self.take_tags(structure, depth)? }));
        }
        let (mut members, unsaved) = (Vec::new(), flags::property::unsaved(self.file.version.engine));
        for properties in library.properties_by_ancestor(structure) {
            for (name, property) in properties?.iter().filter(|(_, it)| it.flags & unsaved == 0) {
                for index in 0..property.length.max(1) {
                    let Some(value) = self.value(property, depth)? else { return Ok(None) };
                    members.push(Tag { name: name.clone(), index, value });
                }
            }
        }
        Ok(Some(Value::Struct { name, is_tagged: false, members }))
    }
}
