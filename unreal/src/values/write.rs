//! Writes tagged properties.

use super::{TAG_SIZES, TAG_TYPES, Tag, Value};
use crate::archive::Archive;
use crate::error::{Error, Result};
use crate::objects::PropertyKind;
use crate::reference::Name;
use crate::writer::Writer;

impl Writer {
    pub fn put_tags(&mut self, tags: &[Tag]) -> Result<()> {
        for tag in tags {
            let before = std::mem::take(&mut self.out);
            // A bool's value is in its tag.
            if !matches!(tag.value, Value::Bool(_)) {
                self.put_value(&tag.value)?;
            }
            let value = std::mem::replace(&mut self.out, before);
            self.put_name(&tag.name);
            if self.version().is_ue3() {
                self.put_tag_of_ue3(tag, value.len());
            } else {
                self.put_older_tag(tag, value.len())?;
            }
            self.out.extend(value);
        }
        self.put_name(&Name::default());
        Ok(())
    }

    fn put_tag_of_ue3(&mut self, tag: &Tag, size: usize) {
        self.put_name(&kind_of(&tag.value).class_name().into());
        self.put_count(size);
        self.put_count(tag.index as usize);
        match &tag.value {
            Value::Struct { name, .. } | Value::Enum { enumeration: name, .. } => self.put_name(name),
            Value::Byte(_) => self.put_name(&Name::default()),
            Value::Bool(truth) => self.out.push(u8::from(*truth)),
            _ => {}
        }
    }

    fn put_older_tag(&mut self, tag: &Tag, size: usize) -> Result<()> {
        let kind = kind_of(&tag.value);
        let number = TAG_TYPES.iter().find(|&&(_, own)| own == kind);
        let (number, _) = number.ok_or_else(|| Error::new(format!("this engine has no {}", kind.class_name())))?;
        let (sizing, size_bytes) = match (TAG_SIZES.iter().position(|&usual| usual == size), size) {
            (Some(usual), _) => (usual as u8, 0),
            (None, 0..=0xFF) => (5, 1),
            (None, 0x100..=0xFFFF) => (6, 2),
            (None, _) => (7, 4),
        };
        let has_index = tag.index > 0 && kind != PropertyKind::Bool;
        self.out.push(u8::from(has_index || tag.value == Value::Bool(true)) << 7 | sizing << 4 | number);
        if let Value::Struct { name, .. } = &tag.value {
            self.put_name(name);
        }
        self.out.extend(&size.to_le_bytes()[..size_bytes]);
        match tag.index {
            _ if !has_index => {}
            index @ ..0x80 => self.out.push(index as u8),
            index @ ..0x4000 => self.out.extend((index as u16 | 0x8000).to_be_bytes()),
            index => self.out.extend((index | 0xC000_0000).to_be_bytes()),
        }
        Ok(())
    }

    fn put_value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Byte(byte) => self.out.push(*byte),
            Value::Bool(truth) => self.out.push(u8::from(*truth)),
            Value::Int(int) => self.put_int(*int),
            Value::Float(float) => self.out.extend(float.to_le_bytes()),
            Value::Name(name) | Value::Enum { value: name, .. } => self.put_name(name),
            Value::String(text) => self.put_text(text),
            Value::Object(object) | Value::Interface(object) => self.put_reference(object),
            Value::Delegate(object, function) => {
                self.put_reference(object);
                self.put_name(function);
            }
            Value::Array(items) => {
                self.put_count(items.len());
                items.iter().try_for_each(|item| self.put_value(item))?;
            }
            Value::Struct { is_tagged: true, members, .. } => self.put_tags(members)?,
            Value::Struct { members, .. } => members.iter().try_for_each(|member| self.put_value(&member.value))?,
            Value::Unread(_) => return Err(Error::new("a value's type is declared in a package that is not given")),
        }
        Ok(())
    }
}

fn kind_of(value: &Value) -> PropertyKind {
    match value {
        Value::Byte(_) | Value::Enum { .. } => PropertyKind::Byte,
        Value::Bool(_) => PropertyKind::Bool,
        Value::Int(_) => PropertyKind::Int,
        Value::Float(_) => PropertyKind::Float,
        Value::Name(_) => PropertyKind::Name,
        Value::String(_) => PropertyKind::Str,
        Value::Object(_) => PropertyKind::Object,
        Value::Interface(_) => PropertyKind::Interface,
        Value::Delegate(..) => PropertyKind::Delegate,
        Value::Array(_) => PropertyKind::Array,
        Value::Struct { .. } | Value::Unread(_) => PropertyKind::Struct,
    }
}
