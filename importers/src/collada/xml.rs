//! A tree of XML elements that borrows from the text. Namespaces are ignored, and no DTD is read.

use super::fault::{Fault, Result, quoted};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesRef, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;
use std::ops::Range;

/// It bounds every walk towards the root, and leaves room for the deepest hierarchy that a package can hold.
const MAX_DEPTH: usize = 1024;

/// It bounds the search for an attribute. COLLADA's own elements have at most nine.
const MAX_ATTRIBUTES: usize = 256;

/// For a whole file. In memory, a short one takes twenty times the room of its text.
const MAX_ELEMENTS: usize = 4_000_000;
const MAX_ATTRIBUTES_IN_ALL: usize = 8_000_000;

pub struct Xml<'t> {
    text: &'t str,
    /// In document order, so an element's descendants follow it.
    records: Vec<Record<'t>>,
    attributes: Vec<(&'t str, Cow<'t, str>)>,
}

struct Record<'t> {
    tag: &'t str,
    /// The text before its first child.
    content: Cow<'t, str>,
    /// From the start of its start tag to the end of its end tag.
    bytes: Range<usize>,
    attributes: Range<usize>,
    parent: Option<usize>,
    /// One past its last descendant.
    end: usize,
}

impl<'t> Xml<'t> {
    pub fn parse(text: &'t str) -> Result<Xml<'t>> {
        let mut xml = Xml { text, records: Vec::new(), attributes: Vec::new() };
        let mut open = Vec::new();
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| malformed(reader.error_position() as usize, error))?;
            let bytes = start..reader.buffer_position() as usize;
            match event {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err(Fault::new(bytes, format!("elements are nested more than {MAX_DEPTH} deep")));
                }
                Event::Start(_)
                    if xml.records.len() == MAX_ELEMENTS || xml.attributes.len() > MAX_ATTRIBUTES_IN_ALL =>
                {
                    let message =
                        format!("a file has at most {MAX_ELEMENTS} elements and {MAX_ATTRIBUTES_IN_ALL} attributes");
                    return Err(Fault::new(bytes, message));
                }
                Event::Start(tag) => {
                    let index = xml.records.len();
                    xml.start(bytes, tag.name().into_inner().len(), open.last().copied())?;
                    open.push(index);
                }
                Event::End(_) => {
                    let end = xml.records.len();
                    let record = open.pop().unwrap_or_default();
                    (xml.records[record].end, xml.records[record].bytes.end) = (end, bytes.end);
                    if open.is_empty() {
                        return Ok(xml);
                    }
                }
                Event::Text(text) => xml.add_text(&open, text.into_inner()),
                Event::CData(text) => xml.add_text(&open, text.into_inner()),
                Event::GeneralRef(name) => xml.add_text(&open, expand(&name, bytes)?),
                Event::Eof => return Err(xml.cut_short(open.pop())),
                _ => {}
            }
        }
    }

    fn start(&mut self, bytes: Range<usize>, name_length: usize, parent: Option<usize>) -> Result<()> {
        let inside = self.text.get(bytes.start + 1..bytes.end - 1).unwrap_or_default();
        let inside = inside.strip_suffix('/').unwrap_or(inside);
        let first = self.attributes.len();
        for attribute in Attributes::new(inside, name_length).with_checks(false) {
            let attribute = attribute.map_err(|error| malformed(bytes.start, error))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|_| {
                Fault::new(bytes.clone(), format!("{} has an unknown entity", quoted(&attribute.value))).help(ENTITIES)
            })?;
            self.attributes.push((attribute.key.into_inner(), value));
            if self.attributes.len() - first > MAX_ATTRIBUTES {
                return Err(Fault::new(bytes, format!("this element has more than {MAX_ATTRIBUTES} attributes")));
            }
        }
        let name = inside.get(..name_length).unwrap_or_default();
        let tag = name.split_once(':').map_or(name, |it| it.1);
        let attributes = first..self.attributes.len();
        self.records.push(Record { tag, content: Cow::Borrowed(""), bytes, attributes, parent, end: 0 });
        Ok(())
    }

    fn add_text(&mut self, open: &[usize], text: Cow<'t, str>) {
        if let Some(&innermost) = open.last()
            && let [childless] = &mut self.records[innermost..]
        {
            childless.content += text;
        }
    }

    fn cut_short(&self, open: Option<usize>) -> Fault {
        match open.map(|index| Element { xml: self, index }) {
            Some(element) => element.fault(format!("the file ends before this <{}> does", element.tag())),
            None => Fault::new(0..0, "this is not a COLLADA file, since it has no XML element"),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { xml: self, index: 0 }
    }
}

const ENTITIES: &str = "only character codes, &amp; &lt; &gt; &quot; and &apos; are expanded, and no DTD is read";

fn malformed(at: usize, error: impl std::error::Error) -> Fault {
    Fault::new(at..at + 1, format!("this is not well-formed XML: {}", error.source().unwrap_or(&error)))
}

fn expand(reference: &BytesRef<'_>, bytes: Range<usize>) -> Result<Cow<'static, str>> {
    let character = reference.resolve_char_ref().ok().flatten().map(|character| character.to_string().into());
    let unknown = || Fault::new(bytes, format!("the entity {} is unknown", quoted(reference))).help(ENTITIES);
    character.or_else(|| resolve_xml_entity(reference).map(Cow::Borrowed)).ok_or_else(unknown)
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    xml: &'a Xml<'a>,
    /// Its place in document order.
    pub index: usize,
}

impl<'a> Element<'a> {
    fn record(self) -> &'a Record<'a> {
        &self.xml.records[self.index]
    }

    fn at(self, index: usize) -> Element<'a> {
        Element { index, ..self }
    }

    pub fn tag(self) -> &'a str {
        self.record().tag
    }

    pub fn text(self) -> &'a str {
        self.record().content.trim_ascii()
    }

    /// An empty attribute counts as a missing one.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let found = self.xml.attributes[self.record().attributes.clone()].iter().find(|(key, _)| *key == name);
        found.map(|(_, value)| &**value).filter(|value| !value.is_empty())
    }

    pub fn id(self) -> &'a str {
        self.attribute("id").unwrap_or_default()
    }

    /// Its name, or else its id, which may be empty.
    pub fn name(self) -> &'a str {
        self.attribute("name").unwrap_or(self.id())
    }

    /// The bytes that it takes in the file.
    pub fn size(self) -> usize {
        self.record().bytes.len()
    }

    /// Its own index, and those of its descendants.
    pub fn family(self) -> Range<usize> {
        self.index..self.record().end
    }

    pub fn parent(self) -> Option<Element<'a>> {
        self.record().parent.map(|parent| self.at(parent))
    }

    /// Itself, and then those around it.
    pub fn lineage(self) -> impl Iterator<Item = Element<'a>> {
        std::iter::successors(Some(self), |element| element.parent())
    }

    pub fn descendants(self) -> impl Iterator<Item = Element<'a>> {
        self.family().skip(1).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl Iterator<Item = Element<'a>> {
        let within = move |index| (index < self.record().end).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.record().end))
    }

    pub fn all(self, tag: &'a str) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'a str) -> Option<Element<'a>> {
        self.all(tag).next()
    }

    /// The first descendant that has this tag.
    pub fn find(self, tag: &str) -> Option<Element<'a>> {
        self.descendants().find(|element| element.tag() == tag)
    }

    pub fn require(self, tag: &'a str) -> Result<Element<'a>> {
        self.child(tag).ok_or_else(|| self.fault(format!("this <{}> has no <{tag}>", self.tag())))
    }

    pub fn fault(self, message: impl Into<String>) -> Fault {
        self.fault_at(self.tag(), message)
    }

    /// A fault in a part of its text or of an attribute. Text that had to be copied has no place, so the tag stands in.
    pub fn fault_at(self, part: &str, message: impl Into<String>) -> Fault {
        let place = |part: &str| {
            let start = part.as_ptr().addr().checked_sub(self.xml.text.as_ptr().addr())?;
            Some(start..start + part.len()).filter(|place| place.end <= self.xml.text.len())
        };
        Fault::new(place(part).or_else(|| place(self.tag())).unwrap_or_default(), message)
    }
}
