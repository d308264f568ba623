//! A package's file with its header and tables read. Its objects are read when they are asked for.

use crate::archive::{Archive, empty_field};
use crate::compression;
use crate::engine::{Engine, Version};
use crate::error::{Error, Result};
use crate::flags;
use crate::library::Library;
use crate::limits::{MAX_NESTING, MAX_PACKAGE_BYTES, MAX_ROWS};
use crate::objects::{Field, FieldKind, Property};
use crate::opcodes::AddedOpcode;
use crate::reader::Reader;
use crate::reference::{Name, Reference};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

pub const SIGNATURE: [u8; 4] = [0xC1, 0x83, 0x2A, 0x9E];

pub struct PackageFile {
    pub name: Name,
    pub version: Version,
    pub flags: u32,
    pub imports: Vec<Reference>,
    pub(crate) names: Vec<Name>,
    /// Set these before any object is read.
    pub added_opcodes: Vec<AddedOpcode>,
    rows: Vec<Row>,
    by_object: FxHashMap<Reference, usize>,
    bytes: Vec<u8>,
}

pub(crate) type Properties = IndexMap<Name, Property, FxBuildHasher>;

/// An export, as the table has it.
pub struct Row {
    pub object: Reference,
    pub flags: u64,
    pub archetype: Reference,
    place: Range<usize>,
    field: OnceLock<Box<Result<Option<Field>>>>,
    properties: OnceLock<Box<Result<Properties>>>,
}

/// A row of either table, while its references are still indices.
struct Entry {
    name: Name,
    outer: i32,
    class: ClassOfEntry,
}

enum ClassOfEntry {
    Named { package: Name, name: Name },
    Index(i32),
}

/// The count and the offset of a table.
type Table = (usize, usize);

impl PackageFile {
    /// A package is named by its file: `name` is that without its extension.
    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<PackageFile> {
        if bytes.len() > MAX_PACKAGE_BYTES {
            return Err(Error::new(format!("this package is larger than {} MiB", MAX_PACKAGE_BYTES >> 20)));
        }
        let bytes = compression::expand_whole_file(bytes)?;
        let mut file = PackageFile {
            name: name.into(),
            version: version_of(&bytes)?,
            flags: 0,
            imports: Vec::new(),
            names: Vec::new(),
            added_opcodes: Vec::new(),
            rows: Vec::new(),
            by_object: FxHashMap::default(),
            bytes,
        };
        let [names, exports, imports] = file.header()?;
        file.names = file.table(names, Reader::name_entry)?;
        file.objects(exports, imports)?;
        Ok(file)
    }

    fn header(&mut self) -> Result<[Table; 3]> {
        let version = self.version;
        let mut reader = Reader::new(self, &self.bytes[8..]);
        if version.is_ue3() {
            reader.int()?;
            reader.take_text()?;
        }
        let flags = reader.int()?.cast_unsigned();
        let mut table = || Ok::<_, Error>((reader.size()?, reader.size()?));
        let tables = [table()?, table()?, table()?];
        if version.is_ue3() {
            const GUID_BYTES: usize = 16;
            const GENERATION_BYTES: usize = 12;
            reader.take(4 * version.further_table_words() + GUID_BYTES)?;
            let generations = reader.size()?;
            reader.take(generations.saturating_mul(GENERATION_BYTES))?;
            let (build, _cooker) = (reader.int()?, reader.int()?);
            if flags & flags::package::COMPRESSED != 0 {
                self.bytes = compression::expand_chunks(reader.rest, &self.bytes)?;
            }
            self.version.build = build.cast_unsigned();
        }
        self.flags = flags & !(u32::from(version.is_ue3()) * flags::package::COMPRESSED);
        Ok(tables)
    }

    fn table<'a, T>(&'a self, (count, at): Table, mut row: impl FnMut(&mut Reader<'a>) -> Result<T>) -> Result<Vec<T>> {
        if count > MAX_ROWS {
            return Err(Error::damaged(format!("a table has {count} rows")));
        }
        let mut reader = Reader::new(self, self.bytes.get(at..).unwrap_or_default());
        (0..count).map(|_| row(&mut reader)).collect()
    }

    fn objects(&mut self, exports: Table, imports: Table) -> Result<()> {
        let imports = self.table(imports, |reader| {
            let class = ClassOfEntry::Named { package: reader.take_name()?, name: reader.take_name()? };
            Ok(Entry { class, outer: reader.int()?, name: reader.take_name()? })
        })?;
        let (exports, details): (Vec<_>, Vec<_>) = self.table(exports, export_row)?.into_iter().unzip();
        // Objects that overlapped could make a small file take any time to read.
        let places = || details.iter().map(|(_, _, place)| place);
        if places().any(|place| place.end > self.bytes.len())
            || places().map(Range::len).sum::<usize>() > self.bytes.len()
        {
            return Err(Error::damaged("its objects do not fit in it"));
        }
        let known = vec![Reference::NONE; imports.len() + exports.len()];
        let mut paths = Paths { package: Reference::package(self.name.clone()), imports, exports, known };
        self.imports = (1..=paths.imports.len() as i32).map(|index| paths.of(-index, 0)).collect::<Result<_>>()?;
        for (index, (archetype, flags, place)) in (1..).zip(details) {
            let (object, archetype) = (paths.of(index, 0)?, paths.of(archetype, 0)?);
            // A package that is conformed to an older one keeps the places of deleted exports, as blank rows.
            if !(place.is_empty() && object.name().is_none()) {
                self.by_object.entry(object.clone()).or_insert(self.rows.len());
            }
            self.rows.push(Row {
                object,
                flags,
                archetype,
                place,
                field: OnceLock::new(),
                properties: OnceLock::new(),
            });
        }
        Ok(())
    }

    /// Its exports, in order.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        let rows = self.rows.iter().enumerate();
        rows.filter(|(index, row)| self.by_object.get(&row.object) == Some(index)).map(|(_, row)| row)
    }

    pub fn classes(&self) -> impl Iterator<Item = &Row> {
        self.rows().filter(|row| row.object.is_core("Class"))
    }

    pub fn row(&self, object: &Reference) -> Option<&Row> {
        self.by_object.get(object).map(|&index| &self.rows[index])
    }

    pub(crate) fn reference(&self, index: i32) -> Result<Reference> {
        let found = match index {
            0 => Some(&Reference::NONE),
            1.. => self.rows.get(index as usize - 1).map(|row| &row.object),
            _ => self.imports.get(!index as usize),
        };
        found.cloned().ok_or_else(|| no_object(index))
    }

    pub(crate) fn open(&self, row: &Row) -> Reader<'_> {
        Reader::new(self, &self.bytes[row.place.clone()])
    }

    /// The export as a declaration, if it is one. It lacks its defaults, and in UE3 its code.
    pub fn field<'a>(&self, row: &'a Row) -> Result<Option<&'a Field>> {
        let field = row.field.get_or_init(|| Box::new(self.read_field(row, self.open(row))));
        field.as_ref().as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    /// As [`field`](Self::field), but with its code. Its defaults are as far as a package can be read alone.
    pub(crate) fn field_with_code(&self, row: &Row) -> Result<Option<Field>> {
        self.read_field(row, Reader { library: Some(&Library::default()), ..self.open(row) })
    }

    pub(crate) fn read_field(&self, row: &Row, mut reader: Reader<'_>) -> Result<Option<Field>> {
        let Some(mut field) = empty_field(&row.object) else { return Ok(None) };
        if !self.version.has_known_scripts() {
            return Err(Error::new(format!("usc cannot read the classes of a package of version {}", self.version)));
        }
        let archive: &mut dyn Archive = &mut reader;
        archive.field(&mut field, &row.object).map_err(|error| error.inside(&row.object))?;
        Ok(Some(field))
    }

    /// The text of a `TextBuffer`. Some tools that strip a package's source leave an empty one.
    pub fn text(&self, row: &Row) -> Result<String> {
        let mut text = String::new();
        if !row.place.is_empty() {
            let archive: &mut dyn Archive = &mut self.open(row);
            archive.text_buffer(&mut text).map_err(|error| error.inside(&row.object))?;
        }
        Ok(text)
    }

    /// What a class, a struct, a state or a function declares.
    pub fn children(&self, row: &Row) -> Result<Vec<(&Row, &Field)>> {
        let mut children = Vec::new();
        let mut next = self.field(row)?.and_then(Field::scope).map_or(&Reference::NONE, |scope| &scope.first_child);
        while !next.is_none() {
            let child = self.row(next).filter(|_| *next.outer() == row.object && children.len() < self.rows.len());
            let Some((child, Some(field))) = child.map(|child| self.field(child).map(|it| (child, it))).transpose()?
            else {
                return Err(Error::damaged("a list of declarations is broken").inside(&row.object));
            };
            children.push((child, field));
            next = &field.next;
        }
        Ok(children)
    }

    /// The variables that a class or a struct itself declares, in order.
    pub(crate) fn properties<'a>(&self, row: &'a Row) -> Result<&'a Properties> {
        let property = |(child, field): (&Row, &Field)| match &field.kind {
            FieldKind::Property(property) => Some((child.object.name().clone(), property.clone())),
            _ => None,
        };
        let read = || Ok(self.children(row)?.into_iter().filter_map(property).collect());
        row.properties.get_or_init(|| Box::new(read())).as_ref().as_ref().map_err(Error::clone)
    }
}

impl fmt::Debug for PackageFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackageFile({})", self.name)
    }
}

fn version_of(bytes: &[u8]) -> Result<Version> {
    let Some(&[a, b, c, d]) = bytes.strip_prefix(&SIGNATURE).and_then(|rest| rest.first_chunk()) else {
        let is_swapped = bytes.iter().take(4).eq(SIGNATURE.iter().rev());
        return Err(Error::new(match is_swapped {
            true => "this package was cooked for a console, and usc reads only those for PCs",
            false => "this is not an Unreal package",
        }));
    };
    let (file, licensee) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
    let engine = Engine::of_file_version(file).ok_or_else(|| {
        Error::new(format!("this package has version {file}/{licensee}, which is not that of UT99, UT2004 or UDK"))
    })?;
    Ok(Version { engine, file, licensee, build: 0 })
}

/// The archetype, the flags and the place of an export.
type Details = (i32, u64, Range<usize>);

fn export_row(reader: &mut Reader<'_>) -> Result<(Entry, Details)> {
    let is_ue3 = reader.file.version.is_ue3();
    let (class, _parent) = (ClassOfEntry::Index(reader.index()?), reader.index()?);
    let entry = Entry { class, outer: reader.int()?, name: reader.take_name()? };
    let archetype = if is_ue3 { reader.index()? } else { 0 };
    let (flags, size) = (reader.object_flags()?, reader.length()?);
    let start = if size > 0 || is_ue3 { reader.length()? } else { 0 };
    if is_ue3 {
        // Its own flags, and the generations, GUID and flags that only a package would have.
        reader.int()?;
        let generations = reader.size()?;
        reader.take(generations.saturating_mul(4).saturating_add(20))?;
    }
    Ok((entry, (archetype, flags, start..start.saturating_add(size))))
}

fn no_object(index: i32) -> Error {
    Error::damaged(format!("it has no object {index}"))
}

/// Turns the indices of both tables into references.
struct Paths {
    package: Reference,
    imports: Vec<Entry>,
    exports: Vec<Entry>,
    /// Those of the imports, and then those of the exports.
    known: Vec<Reference>,
}

impl Paths {
    fn entry(&self, index: i32) -> Result<(usize, &Entry)> {
        let found = match index {
            1.. => self.exports.get(index as usize - 1).map(|entry| (self.imports.len() + index as usize - 1, entry)),
            _ => self.imports.get(!index as usize).map(|entry| (!index as usize, entry)),
        };
        found.ok_or_else(|| no_object(index))
    }

    fn of(&mut self, index: i32, depth: usize) -> Result<Reference> {
        if index == 0 {
            return Ok(Reference::NONE);
        }
        let (slot, entry) = self.entry(index)?;
        if self.known[slot].is_none() {
            let (name, outer) = (entry.name.clone(), entry.outer);
            let (class_package, class) = self.class_of(entry)?;
            let too_deep = || Error::damaged(format!("`{name}` is inside itself"));
            let outer = match outer {
                _ if depth > MAX_NESTING => return Err(too_deep()),
                0 if index > 0 => self.package.clone(),
                _ => self.of(outer, depth + 1)?,
            };
            if outer.and_outers().count() > MAX_NESTING {
                return Err(too_deep());
            }
            self.known[slot] = outer.child(name, class_package, class);
        }
        Ok(self.known[slot].clone())
    }

    fn class_of(&self, entry: &Entry) -> Result<(Name, Name)> {
        Ok(match entry.class {
            ClassOfEntry::Named { ref package, ref name } => (package.clone(), name.clone()),
            ClassOfEntry::Index(0) => ("Core".into(), "Class".into()),
            ClassOfEntry::Index(index) => {
                let (_, class) = self.entry(index)?;
                let package = if class.outer == 0 { self.package.name() } else { &self.entry(class.outer)?.1.name };
                (package.clone(), class.name.clone())
            }
        })
    }
}
