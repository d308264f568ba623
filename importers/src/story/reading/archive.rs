//! The XML parts of a workbook, read as they unpack. A small archive can unpack to any size.

use super::limits::{MAX_BYTES, too_many_bytes};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};
use std::str::FromStr;
use zip::ZipArchive;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The bytes that may still be unpacked, and one more. The sizes that the archive declares need not be true.
    budget: u64,
}

/// A step through a part. Elements and attributes go by their names without a prefix.
pub enum Xml<'e> {
    Start(&'e str, Attributes<'e>),
    End(&'e str),
    Text(&'e str),
}

#[derive(Clone, Copy)]
pub struct Attributes<'e>(&'e BytesStart<'e>);

pub fn unreadable(cause: impl Display) -> String {
    format!("this is not an .xlsx or .ods workbook that can be read: {cause}")
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Archive<'a>, String> {
        Ok(Archive { zip: ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, budget: MAX_BYTES as u64 + 1 })
    }

    pub fn has(&self, path: &str) -> bool {
        self.index_of(path).is_some()
    }

    /// Some programs write the paths in another letter case, or with `\`.
    fn index_of(&self, path: &str) -> Option<usize> {
        let is_wanted = |name: &str| name.replace('\\', "/").trim_start_matches('/').eq_ignore_ascii_case(path);
        self.zip
            .index_for_name(path)
            .or_else(|| self.zip.file_names().position(|name| name.is_ok_and(|name| is_wanted(&name))))
    }

    pub fn read(&mut self, path: &str, mut visit: impl FnMut(Xml<'_>) -> Result<(), String>) -> Result<(), String> {
        let index = self.index_of(path).ok_or_else(|| unreadable(format!("it has no part `{path}`")))?;
        let mut part = self.zip.by_index(index).map_err(unreadable)?.take(self.budget);
        let outcome = walk(&mut part, &mut visit);
        self.budget = part.limit();
        if self.budget == 0 { Err(too_many_bytes()) } else { outcome }
    }
}

fn walk(part: &mut dyn Read, visit: &mut dyn FnMut(Xml<'_>) -> Result<(), String>) -> Result<(), String> {
    let mut reader = Reader::from_reader(BufReader::new(part));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut depth = 0usize;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) => {
                depth += 1;
                visit(Xml::Start(tag.local_name().into_inner(), Attributes(&tag)))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Xml::End(tag.local_name().into_inner()))?;
            }
            Event::Text(text) => visit(Xml::Text(&text.into_inner()))?,
            Event::CData(text) => visit(Xml::Text(&text.into_inner()))?,
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(unreadable)? {
                Some(character) => visit(Xml::Text(character.encode_utf8(&mut [0; 4])))?,
                None => visit(Xml::Text(resolve_xml_entity(&name).ok_or_else(|| unreadable("an entity is unknown"))?))?,
            },
            Event::Eof if depth > 0 => return Err(unreadable("a part of it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl<'e> Attributes<'e> {
    /// There can be several, with different prefixes.
    pub fn all(self, name: &str) -> impl Iterator<Item = Cow<'e, str>> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        let named = attributes.flatten().filter(move |it| it.key.local_name().into_inner() == name);
        named.filter_map(|it| it.normalized_value(XmlVersion::Implicit1_0).ok())
    }

    pub fn get(self, name: &str) -> Option<Cow<'e, str>> {
        self.all(name).next()
    }

    pub fn number<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn is_true(self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value == "1" || value == "true")
    }
}
