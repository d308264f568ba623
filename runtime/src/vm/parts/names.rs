//! A VM's names, and what its objects are called.

use super::made_names::MadeNames;
use crate::heap::{Heap, Identity, ObjectRef};
use crate::names::Names;
use crate::package::NameId;
use std::borrow::Cow;
use std::sync::Arc;

/// The program's names, continued with those that were made at run time.
pub(in crate::vm) struct NameTable {
    declared: Arc<Names>,
    pub made: MadeNames,
}

impl NameTable {
    pub fn after(declared: Arc<Names>) -> NameTable {
        NameTable { made: MadeNames::after(&declared), declared }
    }

    /// The program's.
    pub fn declared(&self) -> &Names {
        &self.declared
    }

    pub fn find(&self, text: &str) -> Option<NameId> {
        self.declared.find(text).or_else(|| self.made.find(text))
    }

    /// The name stays for as long as the VM.
    pub fn intern(&mut self, heap: &Heap, text: &str) -> NameId {
        let name = self.intern_for_script(heap, text);
        self.made.pin(name);
        name
    }

    /// The name may be forgotten, unless it is in a variable, or is held, by the next collection.
    pub fn intern_for_script(&mut self, heap: &Heap, text: &str) -> NameId {
        self.find(text).unwrap_or_else(|| self.made.add(heap.budget(), text))
    }

    /// A name that the host brought from another VM may be unknown here.
    pub fn text(&self, name: NameId) -> &str {
        self.declared.text(name).or_else(|| self.made.text(name)).unwrap_or("None")
    }

    /// ` 'Name'`, or nothing where the value has no name.
    pub fn quoted(&self, name: NameId) -> String {
        if name == NameId::NONE { String::new() } else { format!(" '{}'", self.text(name)) }
    }

    pub fn of_object(&self, object: ObjectRef) -> Cow<'_, str> {
        let package = &object.heap().schema().package;
        let class_name = &package[package[object.class()].name];
        match object.identity() {
            Identity::Numbered(number) if package.conventions.follows_ue1() => format!("{class_name}{number}").into(),
            Identity::Numbered(number) => format!("{class_name}_{number}").into(),
            Identity::Defaults => format!("Default__{class_name}").into(),
            Identity::Named(name) => self.text(name).into(),
            Identity::Class(class) => self.text(package[class].name).into(),
            Identity::Enum(id) => self.text(package[id].name).into(),
        }
    }

    /// As `of_object`, as a name for a script.
    pub fn intern_object(&mut self, object: ObjectRef) -> NameId {
        match object.identity() {
            Identity::Named(name) => name,
            Identity::Class(class) => object.heap().schema().package[class].name,
            Identity::Defaults if object.heap().schema().package.conventions.follows_ue1() => NameId::NONE,
            _ => {
                let text = self.of_object(object).into_owned();
                self.intern_for_script(object.heap(), &text)
            }
        }
    }

    /// The names of the object's outers and its own. An outer is always older than its object, so the chain ends.
    pub fn path_of(&self, object: ObjectRef) -> String {
        let outers = std::iter::successors(Some(object), |it| it.outer());
        let mut names = Vec::from_iter(outers.map(|it| self.of_object(it)));
        names.reverse();
        names.join(".")
    }
}
