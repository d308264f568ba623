//! Names, and the paths of objects. Both ignore letter case.

use rustc_hash::FxHasher;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

/// The default is `None`.
#[derive(Clone)]
pub struct Name(Arc<str>);

static NONE: LazyLock<Name> = LazyLock::new(|| "None".into());

impl Name {
    pub fn is(&self, text: &str) -> bool {
        self.0.eq_ignore_ascii_case(text)
    }

    pub fn is_none(&self) -> bool {
        self.is("None")
    }
}

impl Default for Name {
    fn default() -> Name {
        NONE.clone()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name(text.into())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.is(other)
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for byte in self.bytes() {
            state.write_u8(byte.to_ascii_lowercase());
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{self}'")
    }
}

/// An object of any package, or by default none. A texture and a mesh can share a path, so the class counts too.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Reference(Option<Arc<Target>>);

#[derive(PartialEq, Eq)]
struct Target {
    hash: u64,
    name: Name,
    class: Name,
    class_package: Name,
    outer: Reference,
}

impl Reference {
    pub const NONE: Reference = Reference(None);

    pub fn package(name: impl Into<Name>) -> Reference {
        Reference::NONE.child(name, "Core", "Package")
    }

    pub fn class(package: impl Into<Name>, name: impl Into<Name>) -> Reference {
        Reference::package(package).child(name, "Core", "Class")
    }

    /// The package inside this one that a path such as `Walls.Old` leads to.
    pub fn group(&self, path: &str) -> Reference {
        path.split('.').fold(self.clone(), |outer, name| outer.child(name, "Core", "Package"))
    }

    /// An object inside this one.
    pub fn child(&self, name: impl Into<Name>, class_package: impl Into<Name>, class: impl Into<Name>) -> Reference {
        let name = name.into();
        let mut hasher = FxHasher::default();
        (self, &name).hash(&mut hasher);
        let (class, class_package) = (class.into(), class_package.into());
        Reference(Some(Arc::new(Target { hash: hasher.finish(), name, class, class_package, outer: self.clone() })))
    }

    /// An object inside this one, whose class is `class`.
    pub fn child_of_class(&self, name: impl Into<Name>, class: &Reference) -> Reference {
        self.child(name, class.outer().name().clone(), class.name().clone())
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    pub fn name(&self) -> &Name {
        self.0.as_ref().map_or(&NONE, |target| &target.name)
    }

    pub fn outer(&self) -> &Reference {
        self.0.as_ref().map_or(self, |target| &target.outer)
    }

    pub fn class_name(&self) -> &Name {
        self.0.as_ref().map_or(&NONE, |target| &target.class)
    }

    pub fn class_package(&self) -> &Name {
        self.0.as_ref().map_or(&NONE, |target| &target.class_package)
    }

    pub fn its_class(&self) -> Reference {
        Reference::class(self.class_package().clone(), self.class_name().clone())
    }

    /// Whether its class is exactly this one of the package `Core`.
    pub fn is_core(&self, class: &str) -> bool {
        self.class_name().is(class) && self.class_package().is("Core")
    }

    /// The object, the one that it is inside, and so on up to the package.
    pub fn and_outers(&self) -> impl Iterator<Item = &Reference> {
        std::iter::successors(Some(self), |object| Some(object.outer())).take_while(|object| !object.is_none())
    }

    pub fn package_name(&self) -> &Name {
        self.and_outers().last().unwrap_or(self).name()
    }

    /// The same object, if `from` were `to`. It stays as it is unless it is `from` or lies inside that.
    pub fn moved(&self, from: &Reference, to: &Reference) -> Reference {
        if self == from {
            to.clone()
        } else if self.and_outers().any(|outer| outer == from) {
            self.outer().moved(from, to).child_of_class(self.name().clone(), &self.its_class())
        } else {
            self.clone()
        }
    }
}

impl Hash for Reference {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.as_ref().map_or(0, |target| target.hash));
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.outer().is_none() {
            write!(f, "{}.", self.outer())?;
        }
        f.write_str(self.name())
    }
}

impl fmt::Debug for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_none() { f.write_str("None") } else { write!(f, "{}'{self}'", self.class_name()) }
    }
}
