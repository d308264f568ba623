//! Turns a package into a file, making its tables on the way.

use crate::archive::Archive;
use crate::code::{Code, Token};
use crate::engine::Version;
use crate::error::{Error, Result};
use crate::file::SIGNATURE;
use crate::limits::MAX_PACKAGE_BYTES;
use crate::objects::{Body, Datum, Export, Package};
use crate::reference::{Name, Reference};
use crate::values::Tag;
use byteorder::{ByteOrder, LittleEndian};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::mem::take;
use std::ops::Range;

/// A name without these bits is `None` to a client, a server or the editor.
const NAME_FLAGS: u64 = 0x7_0010;

pub struct Writer {
    version: Version,
    pub out: Vec<u8>,
    names: IndexSet<Name, FxBuildHasher>,
    imports: IndexSet<Reference, FxBuildHasher>,
    exports: IndexSet<Reference, FxBuildHasher>,
    /// Of the export being written.
    current: usize,
    /// The words that hold an offset among the bodies, which must become one in the file.
    offsets: Vec<usize>,
}

impl Package {
    /// The same package always gives the same bytes.
    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut writer = Writer {
            version: self.version,
            out: Vec::new(),
            names: IndexSet::from_iter([Name::default()]),
            imports: IndexSet::default(),
            exports: IndexSet::default(),
            current: 0,
            offsets: Vec::new(),
        };
        for export in &self.exports {
            if !writer.exports.insert(export.object.clone()) {
                return Err(Error::new(format!("there are two objects {:?}", export.object)));
            }
        }
        let mut places = Vec::new();
        for (index, export) in self.exports.iter_mut().enumerate() {
            let start = writer.out.len();
            writer.current = index;
            writer.body(export).map_err(|error| error.inside(&export.object))?;
            places.push(start..writer.out.len());
        }
        writer.file(&self, &places)
    }
}

impl Writer {
    fn body(&mut self, export: &mut Export) -> Result<()> {
        let archive: &mut dyn Archive = self;
        match &mut export.body {
            Body::Field(field) => archive.field(field, &export.object),
            Body::Text(text) => archive.text_buffer(text),
            Body::Instance(instance) => {
                archive.instance(instance, &Reference::NONE)?;
                instance.data.iter().try_for_each(|datum| self.datum(datum))
            }
        }
    }

    fn datum(&mut self, datum: &Datum) -> Result<()> {
        match datum {
            Datum::Bytes(bytes) => self.out.extend(bytes),
            Datum::Count(count) => self.put_count(*count),
            Datum::Name(name) => self.put_name(name),
            Datum::Object(object) => self.put_reference(object),
            Datum::Lazy(bytes) => {
                let at = self.out.len();
                self.put_int(0);
                self.put_count(bytes.len());
                self.out.extend(bytes);
                let end = self.out.len() as u32;
                LittleEndian::write_u32(&mut self.out[at..], end);
                self.offsets.push(at);
            }
            Datum::Unread(_) => return Err(Error::new("usc does not know how the engine saves this kind of object")),
        }
        Ok(())
    }

    /// The bodies are written, and go after the names. UE3 has its other tables before them too.
    fn file(mut self, package: &Package, places: &[Range<usize>]) -> Result<Vec<u8>> {
        let mut bodies = take(&mut self.out);
        // This first table of exports completes the imports, which in turn complete the names.
        let export_bytes = self.export_table(package, places, 0).len();
        let imports = self.import_table();
        let names = self.name_table();
        let header_bytes = self.header(package, [0; 5], 0).len();
        let depends = vec![0; if self.version.is_ue3() { 4 * places.len() } else { 0 }];

        let after_names = header_bytes + names.len();
        let (imports_at, bodies_at) = match self.version.is_ue3() {
            true => (after_names, after_names + imports.len() + export_bytes + depends.len()),
            false => (after_names + bodies.len(), after_names),
        };
        if bodies_at + bodies.len() > MAX_PACKAGE_BYTES {
            return Err(Error::new(format!("the package would be larger than {} MiB", MAX_PACKAGE_BYTES >> 20)));
        }
        for &at in &self.offsets {
            let offset = LittleEndian::read_u32(&bodies[at..]) + bodies_at as u32;
            LittleEndian::write_u32(&mut bodies[at..], offset);
        }
        let exports = self.export_table(package, places, bodies_at);
        let rest = match self.version.is_ue3() {
            true => [&names[..], &imports, &exports, &depends, &bodies].concat(),
            false => [&names[..], &bodies, &imports, &exports].concat(),
        };
        let exports_at = imports_at + imports.len();
        let offsets = [header_bytes, exports_at, imports_at, exports_at + exports.len(), bodies_at];
        Ok([self.header(package, offsets, guid_of(&rest)), rest].concat())
    }

    fn header(&mut self, package: &Package, offsets: [usize; 5], guid: u128) -> Vec<u8> {
        let [names, exports, imports, depends, bodies] = offsets;
        let version = self.version;
        self.out.extend(SIGNATURE);
        self.out.extend([version.file, version.licensee].map(u16::to_le_bytes).as_flattened());
        if version.is_ue3() {
            self.put_sizes(&[bodies]);
            self.put_text("None");
        }
        self.out.extend(package.flags.to_le_bytes());
        self.put_sizes(&[self.names.len(), names, self.exports.len(), exports, self.imports.len(), imports]);
        if version.is_ue3() {
            // The GUIDs of imports and exports, and the thumbnails, of which there are none.
            self.put_sizes(&[depends, bodies, 0, 0, 0]);
        }
        self.out.extend(guid.to_le_bytes());
        // One generation.
        self.put_sizes(&[1, self.exports.len(), self.names.len()]);
        if version.is_ue3() {
            // Not cooked or compressed, with no source's checksum, further packages or texture allocations.
            self.put_sizes(&[self.exports.len(), version.build as usize, 0, 0, 0, 0, 0, 0]);
        }
        take(&mut self.out)
    }

    fn name_table(&mut self) -> Vec<u8> {
        for name in self.names.clone() {
            self.put_text(&name);
            self.put_object_flags(NAME_FLAGS);
        }
        take(&mut self.out)
    }

    fn import_table(&mut self) -> Vec<u8> {
        for import in self.imports.clone() {
            self.put_name(import.class_package());
            self.put_name(import.class_name());
            let outer = self.index_of(import.outer());
            self.put_int(outer);
            self.put_name(import.name());
        }
        take(&mut self.out)
    }

    fn export_table(&mut self, package: &Package, places: &[Range<usize>], bodies_at: usize) -> Vec<u8> {
        for (Export { object, flags, archetype, body }, place) in package.exports.iter().zip(places) {
            // The class of classes is written as none, but is imported all the same.
            let class = self.index_of(&object.its_class());
            self.put_index(if object.is_core("Class") { 0 } else { class });
            let parent = match body {
                Body::Field(field) => field.parent.clone(),
                _ => Reference::NONE,
            };
            self.put_reference(&parent);
            let outer = if object.outer().outer().is_none() { 0 } else { self.index_of(object.outer()) };
            self.put_int(outer);
            self.put_name(object.name());
            if self.version.is_ue3() {
                self.put_reference(archetype);
            }
            self.put_object_flags(*flags);
            self.put_count(place.len());
            self.put_count(bodies_at + place.start);
            if self.version.is_ue3() {
                // Its own flags, and the generations, GUID and flags that only a package would have.
                self.out.extend([0; 28]);
            }
        }
        take(&mut self.out)
    }

    fn put_object_flags(&mut self, flags: u64) {
        match self.version.is_ue3() {
            true => self.out.extend(flags.rotate_left(32).to_le_bytes()),
            false => self.out.extend((flags as u32).to_le_bytes()),
        }
    }

    pub fn put_int(&mut self, int: i32) {
        self.out.extend(int.to_le_bytes());
    }

    fn put_sizes(&mut self, sizes: &[usize]) {
        for &size in sizes {
            self.put_int(size as i32);
        }
    }

    /// Before UE3, a sign and six bits, and then seven at a time.
    fn put_index(&mut self, index: i32) {
        if self.version.is_ue3() {
            return self.put_int(index);
        }
        let mut rest = index.unsigned_abs() >> 6;
        self.out.push(u8::from(index < 0) << 7 | u8::from(rest > 0) << 6 | (index.unsigned_abs() & 0x3F) as u8);
        while rest > 0 {
            self.out.push(u8::from(rest > 0x7F) << 7 | (rest & 0x7F) as u8);
            rest >>= 7;
        }
    }

    pub fn put_count(&mut self, count: usize) {
        self.put_index(count as i32);
    }

    pub fn put_name(&mut self, name: &Name) {
        let numbered = split_number(name).filter(|_| self.version.is_ue3());
        let index = self.names.insert_full(numbered.map_or_else(|| name.clone(), |(stem, _)| stem.into())).0;
        self.put_count(index);
        if self.version.is_ue3() {
            self.put_int(numbered.map_or(0, |(_, number)| number + 1));
        }
    }

    fn index_of(&mut self, object: &Reference) -> i32 {
        if object.is_none() {
            0
        } else if let Some(index) = self.exports.get_index_of(object) {
            index as i32 + 1
        } else if let Some(index) = self.imports.get_index_of(object) {
            -1 - index as i32
        } else {
            self.index_of(object.outer());
            -1 - self.imports.insert_full(object.clone()).0 as i32
        }
    }

    pub fn put_reference(&mut self, object: &Reference) {
        let index = self.index_of(object);
        self.put_index(index);
    }

    /// A negative length means UTF-16.
    pub fn put_text(&mut self, text: &str) {
        if text.is_empty() {
            self.put_count(0);
        } else if text.chars().all(|character| u8::try_from(character).is_ok()) {
            self.put_count(text.chars().count() + 1);
            self.put_narrow(text);
        } else {
            self.put_index(-1 - text.encode_utf16().count() as i32);
            self.put_wide(text);
        }
    }

    fn put_narrow(&mut self, text: &str) {
        self.out.extend(text.chars().map(|character| character as u8).chain([0]));
    }

    fn put_wide(&mut self, text: &str) {
        self.out.extend(text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
    }
}

impl Archive for Writer {
    fn version(&self) -> Version {
        self.version
    }

    fn bytes(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.out.extend_from_slice(bytes);
        Ok(())
    }

    fn count(&mut self, count: &mut usize) -> Result<()> {
        self.put_count(*count);
        Ok(())
    }

    fn name(&mut self, name: &mut Name) -> Result<()> {
        self.put_name(name);
        Ok(())
    }

    fn reference(&mut self, reference: &mut Reference) -> Result<()> {
        self.put_reference(reference);
        Ok(())
    }

    fn text(&mut self, text: &mut String) -> Result<()> {
        self.put_text(text);
        Ok(())
    }

    fn code(&mut self, code: &mut Code) -> Result<()> {
        self.out.extend(code.size.to_le_bytes());
        let before = take(&mut self.out);
        for token in &code.tokens {
            match token {
                Token::Byte(byte) => self.out.push(*byte),
                Token::Word(word) => self.out.extend(word.to_le_bytes()),
                Token::Int(int) => self.put_int(*int),
                Token::Float(float) => self.out.extend(float.to_le_bytes()),
                Token::Text(text) => self.put_narrow(text),
                Token::WideText(text) => self.put_wide(text),
                Token::Object(object) => self.put_reference(object),
                Token::Name(name) => self.put_name(name),
            }
        }
        let bytes = std::mem::replace(&mut self.out, before);
        if self.version.is_ue3() {
            self.put_count(bytes.len());
        }
        self.out.extend(bytes);
        Ok(())
    }

    fn tags(&mut self, tags: &mut Vec<Tag>, _: &Reference) -> Result<()> {
        self.put_tags(tags)
    }

    fn net_index(&mut self) -> Result<()> {
        if self.version.is_ue3() {
            self.put_count(self.current);
        }
        Ok(())
    }
}

/// UE3 keeps the `3` of `Door_3` apart from the name, unless it has a leading zero.
fn split_number(name: &str) -> Option<(&str, i32)> {
    let (stem, digits) = name.rsplit_once('_')?;
    let number = digits.parse::<i32>().ok().filter(|number| (0..i32::MAX).contains(number))?;
    (number.to_string() == digits && !stem.is_empty()).then_some((stem, number))
}

/// Clients tell the builds of a package apart by its GUID, so it is a hash (FNV-1a) of the contents.
fn guid_of(bytes: &[u8]) -> u128 {
    const BASIS: u128 = 0x6C62_272E_07BB_0142_62B8_2175_6295_C58D;
    const PRIME: u128 = 1 << 88 | 0x13B;
    bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}
