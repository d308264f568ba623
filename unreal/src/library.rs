//! Packages that refer to one another, as those of a game do.

use crate::archive::Archive;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::file::{PackageFile, Properties, Row};
use crate::flags;
use crate::limits::MAX_ANCESTORS;
use crate::objects::{Body, Datum, Export, Field, Instance, Package, Property, Template};
use crate::reader::Reader;
use crate::reference::{Name, Reference};
use crate::values::{Tag, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Library {
    files: IndexMap<Name, Arc<PackageFile>, FxBuildHasher>,
}

impl Library {
    /// It replaces any of the same name.
    pub fn add(&mut self, file: impl Into<Arc<PackageFile>>) {
        let file = file.into();
        self.files.insert(file.name.clone(), file);
    }

    /// In the order in which they were added.
    pub fn files(&self) -> impl Iterator<Item = &Arc<PackageFile>> {
        self.files.values()
    }

    pub fn file(&self, name: &Name) -> Option<&Arc<PackageFile>> {
        self.files.get(name)
    }

    pub fn find(&self, object: &Reference) -> Option<(&PackageFile, &Row)> {
        let file = self.files.get(object.package_name())?;
        Some((file, file.row(object)?))
    }

    /// As [`PackageFile::field`]. It is also `None` if no package here has the object.
    pub fn field(&self, object: &Reference) -> Result<Option<&Field>> {
        self.find(object).map_or(Ok(None), |(file, row)| file.field(row))
    }

    /// A class or a struct and then its ancestors, up to the first that cannot be read.
    pub fn lineage<'a>(&'a self, object: &'a Reference) -> impl Iterator<Item = &'a Reference> {
        let parent = |&object: &&'a Reference| Some(&self.field(object).ok()??.parent);
        std::iter::successors(Some(object), parent).take_while(|object| !object.is_none()).take(MAX_ANCESTORS)
    }

    pub(crate) fn properties_by_ancestor<'a>(
        &'a self,
        owner: &Reference,
    ) -> impl Iterator<Item = Result<&'a Properties>> {
        let lineage = self.find(owner).into_iter().flat_map(|(_, row)| self.lineage(&row.object));
        lineage.filter_map(|ancestor| self.find(ancestor)).map(|(file, row)| file.properties(row))
    }

    /// A variable that a class or a struct declares or inherits.
    pub fn property(&self, owner: &Reference, name: &Name) -> Result<Option<&Property>> {
        self.properties_by_ancestor(owner)
            .find_map(|properties| properties.map(|it| it.get(name)).transpose())
            .transpose()
    }

    /// All of an export. The file need not be one of the library's.
    pub fn read(&self, file: &PackageFile, row: &Row) -> Result<Export> {
        let reader = Reader { library: Some(self), ..file.open(row) };
        let body = if let Some(field) = file.read_field(row, reader.clone())? {
            Body::Field(field)
        } else if row.object.is_core("TextBuffer") {
            Body::Text(file.text(row)?)
        } else {
            Body::Instance(self.instance(row, reader).map_err(|error| error.inside(&row.object))?)
        };
        Ok(Export { object: row.object.clone(), flags: row.flags, archetype: row.archetype.clone(), body })
    }

    pub fn read_package(&self, name: &str) -> Result<Package> {
        let file = self.file(&name.into()).ok_or_else(|| Error::new(format!("there is no package `{name}`")))?;
        let exports = file.rows().map(|row| self.read(file, row)).collect::<Result<_>>()?;
        Ok(Package { name: file.name.clone(), version: file.version, flags: file.flags, exports })
    }

    fn instance(&self, row: &Row, mut reader: Reader<'_>) -> Result<Instance> {
        let class = row.object.its_class();
        let mut instance = Instance::default();
        if reader.rest.is_empty() {
            return Ok(instance);
        }
        if reader.file.version.is_ue3() {
            if row.flags & flags::object::CLASS_DEFAULTS == 0 && self.is_component(&class) {
                let is_in_defaults = row.object.and_outers().any(|outer| outer.name().starts_with("Default__"));
                let lineage = Vec::from_iter(self.lineage(&class).map(|class| class.name().clone()));
                instance.template = Some(Template::new(is_in_defaults.then(Name::default), &lineage));
            }
        } else if row.flags & flags::object::HAS_STACK != 0 {
            // Only an actor in a level has one, and its tags come after it.
            return Ok(Instance { data: vec![Datum::Unread(reader.rest.len())], ..instance });
        }
        let archive: &mut dyn Archive = &mut reader;
        archive.instance(&mut instance, &class)?;
        let size = reader.rest.len();
        if size > 0 {
            let data = self.data_of(&class, &instance.tags, &mut reader).ok().filter(|_| reader.rest.is_empty());
            instance.data = data.unwrap_or_else(|| vec![Datum::Unread(size)]);
        }
        Ok(instance)
    }

    /// Where the class's package is not at hand, its name must tell.
    fn is_component(&self, class: &Reference) -> bool {
        self.lineage(class).any(|class| {
            let is_named_so = class.name().ends_with("Component") || class.name().starts_with("Distribution");
            is_named_so && (class.name().is("Component") || self.find(class).is_none())
        })
    }

    /// What follows the tags of a texture, a palette or a sound.
    fn data_of(&self, class: &Reference, tags: &[Tag], reader: &mut Reader<'_>) -> Result<Vec<Datum>> {
        let version = reader.file.version;
        let is = |name: &str| version.engine != Engine::Ue3 && self.lineage(class).any(|class| class.name().is(name));
        let lazy = |reader: &mut Reader<'_>| {
            reader.take(if version.has_lazy_offsets() { 4 } else { 0 })?;
            let size = reader.length()?;
            Ok::<_, Error>(Datum::Lazy(reader.take(size)?.to_vec()))
        };
        let mut data = Vec::new();
        if is("Texture") {
            /// The width and the height, and their logarithms.
            const MIP_SIZE_BYTES: usize = 10;
            const SPARK_BYTES: usize = 8;
            let has_compressed_copy = tags.contains(&Tag::new("bHasComp", Value::Bool(true)));
            for _ in 0..=u8::from(has_compressed_copy && version.engine == Engine::Ue1) {
                let mips = reader.byte()?;
                data.push(Datum::Count(mips.into()));
                for _ in 0..mips {
                    data.extend([lazy(reader)?, Datum::Bytes(reader.take(MIP_SIZE_BYTES)?.to_vec())]);
                }
            }
            if is("FireTexture") {
                let sparks = reader.length()?;
                data.extend([
                    Datum::Count(sparks),
                    Datum::Bytes(reader.take(sparks.saturating_mul(SPARK_BYTES))?.to_vec()),
                ]);
            }
        } else if is("Palette") {
            let colours = reader.length()?;
            data.extend([Datum::Count(colours), Datum::Bytes(reader.take(colours.saturating_mul(4))?.to_vec())]);
        } else if class.name().is("Sound") && is("Sound") {
            data.push(Datum::Name(reader.take_name()?));
            if version.has_sound_likelihood() {
                data.push(Datum::Bytes(reader.take(4)?.to_vec()));
            }
            data.push(lazy(reader)?);
        }
        Ok(data)
    }
}
