//! Finds the annotation of a declaration.

use super::Schema;
use crate::package::*;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// A package and a class are a folder and a file, whose names have at most 255 bytes.
const MAX_PREFIX_BYTES: usize = 512;

/// Anything that can have an annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Declared {
    Class(ClassId),
    Struct(StructId),
    Enum(EnumId),
    EnumValue(EnumId, u8),
    Field(FieldId),
    State(StateId),
    Function(FunctionId),
}

/// The position of each entry, by `Package.Class.Path` in lower case. Most programs never need it.
#[derive(Debug, Default)]
pub(super) struct AnnotationIndex(OnceLock<FxHashMap<(Subject, String), (usize, usize)>>);

impl Declared {
    /// Its own name.
    pub fn name(self, package: &PackageTables) -> &str {
        &package[match self {
            Declared::Class(id) => package[id].name,
            Declared::Struct(id) => package[id].name,
            Declared::Enum(id) => package[id].name,
            Declared::EnumValue(id, number) => package[id].values[usize::from(number)],
            Declared::Field(id) => package[id].name,
            Declared::State(id) => package[id].name,
            Declared::Function(id) => package[id].name,
        }]
    }

    /// What it is declared in. A class is in nothing.
    pub fn owner(self, package: &PackageTables) -> Option<Declared> {
        Some(match self {
            Declared::Class(_) => return None,
            Declared::Struct(id) => Declared::Class(package[id].class),
            Declared::Enum(id) => Declared::Class(package[id].class),
            Declared::EnumValue(id, _) => Declared::Enum(id),
            Declared::Field(id) => package[id].owner.into(),
            Declared::State(id) => Declared::Class(package[id].class),
            Declared::Function(id) => package[id].state.map_or(Declared::Class(package[id].class), Declared::State),
        })
    }

    /// Its name, after those of its package and its owners.
    pub fn path(self, package: &PackageTables) -> String {
        let start = match (self, self.owner(package)) {
            (Declared::Class(id), _) => package[package[id].package].to_owned(),
            (_, owner) => owner.map(|owner| owner.path(package)).unwrap_or_default(),
        };
        format!("{start}.{}", self.name(package))
    }

    fn subject(self) -> Subject {
        match self {
            Declared::Class(_) => Subject::Class,
            Declared::Struct(_) => Subject::Struct,
            Declared::Enum(_) => Subject::Enum,
            Declared::EnumValue(..) => Subject::EnumValue,
            Declared::Field(_) => Subject::Field,
            Declared::State(_) => Subject::State,
            Declared::Function(_) => Subject::Function,
        }
    }
}

impl From<Owner> for Declared {
    fn from(owner: Owner) -> Declared {
        match owner {
            Owner::Class(id) => Declared::Class(id),
            Owner::Struct(id) => Declared::Struct(id),
        }
    }
}

impl Schema {
    /// What the sources say of it, if anything.
    pub fn annotation(&self, declared: Declared) -> Option<&Annotation> {
        let positions = self.annotation_index.0.get_or_init(|| positions(&self.package.annotations));
        let &(class, entry) =
            positions.get(&(declared.subject(), declared.path(&self.package).to_ascii_lowercase()))?;
        Some(&self.package.annotations[class].entries[entry])
    }

    /// The names that it says it once had.
    pub fn former_names(&self, declared: Declared) -> impl Iterator<Item = &str> {
        let metadata = self.annotation(declared).into_iter().flat_map(|annotation| &annotation.metadata);
        metadata.filter(|it| it.key.eq_ignore_ascii_case(FORMERLY)).flat_map(|it| it.value.split(',')).map(str::trim)
    }

    /// Whether it once had this name.
    pub fn was_named(&self, declared: Declared, name: &str) -> bool {
        self.former_names(declared).any(|former| former.eq_ignore_ascii_case(name))
    }

    /// Whether it has this name, or once had.
    pub fn answers_to(&self, declared: Declared, name: &str) -> bool {
        declared.name(&self.package).eq_ignore_ascii_case(name) || self.was_named(declared, name)
    }
}

fn positions(classes: &[ClassAnnotations]) -> FxHashMap<(Subject, String), (usize, usize)> {
    let mut positions = FxHashMap::default();
    for (class_index, ClassAnnotations { package, class, entries }) in classes.iter().enumerate() {
        // Each key repeats these, so a forged package could ask for the square of its size.
        if package.len() + class.len() > MAX_PREFIX_BYTES {
            continue;
        }
        for (index, Annotation { subject, path, .. }) in entries.iter().enumerate() {
            let dot = if path.is_empty() { "" } else { "." };
            let key = (*subject, format!("{package}.{class}{dot}{path}").to_ascii_lowercase());
            positions.entry(key).or_insert((class_index, index));
        }
    }
    positions
}
