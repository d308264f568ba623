//! A game's compiled packages, and the sources that stand for their classes.

use crate::dialect::Dialect;
use crate::source::{Provenance, Role, Source, scan};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;
use std::sync::Arc;
use usc_unreal::script::{self, Bodies};
use usc_unreal::{Engine, Library, Name, PackageFile, Reference, Row};

/// Finds a game's packages of textures, sounds and the like.
pub trait AssetFiles: fmt::Debug + Send + Sync {
    /// The package of this name if the game has one, or why it cannot be read.
    fn find(&self, package: &str) -> Result<Option<Arc<PackageFile>>, String>;
}

/// What a program has of a game, beyond any sources.
#[derive(Debug, Default)]
pub struct Game {
    /// The script packages whose classes are in the program.
    pub library: Library,
    pub asset_files: Option<Box<dyn AssetFiles>>,
    /// Code holds the sizes of structs, and those depend on the size of a pointer.
    pub is_64_bit: bool,
}

/// How much of a compiled class is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Enough to check and compile other classes.
    Declarations,
    /// Enough to run it.
    Bodies,
}

/// Where the sources name a package or one of its classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// The program may load it as it runs, or the word may be any other.
    InString,
    InCode,
}

pub fn dialect_of(engine: Engine) -> Dialect {
    match engine {
        Engine::Ue1 => Dialect::Ue1,
        Engine::Ue2 => Dialect::Ue2,
        Engine::Ue3 => Dialect::Ue3,
    }
}

impl Game {
    /// Of a folder's packages, those that the sources may use: any whose name, or one of whose classes, is a word there.
    ///
    /// A game's folder also holds mods that have nothing to do with this one, and that need not even be whole.
    pub fn mentioned<'f>(files: impl Iterator<Item = &'f PackageFile>, sources: &[Source]) -> Vec<(Name, Mention)> {
        let texts = Vec::from_iter(sources.iter().map(|source| source.text.to_ascii_lowercase()));
        let mut words = FxHashMap::default();
        for (word, mention) in texts.iter().flat_map(|text| mentions_in(text)) {
            words.entry(word).and_modify(|firmest: &mut Mention| *firmest = mention.max(*firmest)).or_insert(mention);
        }
        for class in sources.iter().filter_map(Source::class_name) {
            words.remove(class.to_ascii_lowercase().as_str());
        }
        let mention_of = |file: &PackageFile| {
            let names = file.classes().map(|class| class.object.name()).chain([&file.name]);
            names.filter_map(|name| words.get(name.to_ascii_lowercase().as_str()).copied()).max()
        };
        files.filter_map(|file| Some((file.name.clone(), mention_of(file)?))).collect()
    }

    /// A source for each class of one of its packages. `path` is what messages call the package's file.
    pub fn sources(file: &PackageFile, path: &str, detail: Detail) -> usc_unreal::Result<Vec<Source>> {
        let classes = Vec::from_iter(file.classes());
        let embedded = classes.par_iter().map(|class| match detail {
            Detail::Declarations => Ok(None),
            Detail::Bodies => script::source(file, class),
        });
        let embedded = Vec::from_par_iter(embedded);
        let (bodies, otherwise) = match detail {
            Detail::Declarations => (Bodies::Empty, Provenance::Declarations),
            Detail::Bodies => (Bodies::Failing, Provenance::Stripped),
        };
        let subobjects = subobjects(file);
        let mut all = String::new();
        let mut sources = Vec::new();
        for (class, embedded) in classes.into_iter().zip(embedded) {
            let start = all.len();
            let embedded = embedded?;
            match &embedded {
                Some(text) => all += text,
                None => script::write_declarations(file, class, bodies, &mut all)?,
            }
            script::write_subobjects(subobjects.get(&class.object).map_or(&[], Vec::as_slice), &mut all)?;
            let name = format!("{}.uc", class.object.name());
            let mut source = Source::new(&file.name, &format!("Classes/{name}"), &all[start..]);
            source.provenance = if embedded.is_some() { Provenance::Embedded } else { otherwise };
            sources.push(source.with_role(Role::Dependency).shown_as(&format!("{path}/{name}")));
        }
        Ok(sources)
    }

    /// The classes that its packages name, and that the engine defines with no script.
    pub fn sourceless_classes(&self) -> impl Iterator<Item = &Reference> {
        let imports = self.library.files().flat_map(|file| &file.imports).filter(|import| import.is_core("Class"));
        let mut seen = FxHashSet::default();
        imports.filter(move |&class| {
            self.library.file(class.package_name()).is_some_and(|file| file.row(class).is_none()) && seen.insert(class)
        })
    }
}

/// The words outside comments.
fn mentions_in(text: &str) -> impl Iterator<Item = (&str, Mention)> {
    let mut rest = text;
    let parts = std::iter::from_fn(move || {
        let bytes = rest.as_bytes();
        let (length, mention) = match bytes.first()? {
            b'"' => (scan::string(bytes).unwrap_or(1), Some(Mention::InString)),
            b'/' => (scan::comment(bytes).unwrap_or(1), None),
            _ => (scan::run(bytes, |byte| !matches!(byte, b'"' | b'/')), Some(Mention::InCode)),
        };
        let part;
        (part, rest) = rest.split_at(length);
        Some(mention.map(|mention| (part, mention)))
    });
    parts.flatten().flat_map(|(part, mention)| scan::words(part).map(move |(_, word)| (word, mention)))
}

/// The objects that each class's defaults make.
fn subobjects(file: &PackageFile) -> FxHashMap<Reference, Vec<&Row>> {
    let mut by_class = FxHashMap::<_, Vec<_>>::default();
    for row in file.rows().filter(|row| file.version.engine > Engine::Ue1 && !row.object.class_package().is("Core")) {
        if let Some(class) = super::paths::class_with_subobject(&row.object) {
            by_class.entry(class).or_default().push(row);
        }
    }
    by_class
}
