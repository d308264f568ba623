//! Names, classes and enums, as a `Context` shows them, and the ways in to their declarations.

use super::{Class, Context, Name, Object, Program};
use crate::error::Result;
use crate::heap::{Identity, ObjectRef};
use crate::package::{ClassFlags, FunctionKind};
use crate::reflect::Declaration;
use crate::schema::Declared;
use crate::vm::parts::lookup::find_class;

impl Program {
    /// Every class and interface, with those of the standard library.
    pub fn classes(&self) -> impl Iterator<Item = Declaration<'_>> {
        self.package().class_ids().map(|class| Declaration::new(self.0.schema(), Declared::Class(class)))
    }

    /// Finds `Package.Class` or `Class`, or something in it, such as `Tower.Range` or `Game.Tower.Upgrade.Cost`.
    pub fn declaration(&self, path: &str) -> Option<Declaration<'_>> {
        let words = Vec::from_iter(path.split('.'));
        [2, 1].into_iter().find_map(|length| {
            let (class, members) = words.split_at_checked(length)?;
            let class = find_class(self.0.schema(), self.0.executable.names(), &class.join("."))?;
            let class = Declaration::new(self.0.schema(), Declared::Class(class));
            members.iter().try_fold(class, |owner, name| owner.member(name))
        })
    }
}

impl<'a> Context<'a> {
    /// What the class declares. It does not borrow the context, which can read and write the variables meanwhile.
    pub fn declaration(&self, class: Class) -> Option<Declaration<'a>> {
        let schema = self.machine.schema();
        class
            .0
            .filter(|id| id.index() < schema.package.classes.len())
            .map(|id| Declaration::new(schema, Declared::Class(id)))
    }

    /// The name with this text. It keeps the spelling that it first had.
    pub fn name(&mut self, text: &str) -> Name {
        let (heap, parts) = self.machine.split();
        let name = parts.names.intern_for_script(heap, text);
        Name(parts.names.made.hold(name))
    }

    /// A name's text.
    pub fn text(&self, name: Name) -> &str {
        self.machine.parts().names.text(name.0)
    }

    /// The name of the function that called this native, or of the state whose code did.
    pub fn caller_name(&self) -> Name {
        let package = &self.machine.schema().package;
        let Some(caller) = self.machine.open_functions().nth(1).map(|id| &package[id]) else { return Name::NONE };
        Name(match caller.state {
            Some(state) if caller.kind == FunctionKind::StateCode => package[state].name,
            _ => caller.name,
        })
    }

    /// The object's `Name`.
    pub fn name_of(&mut self, object: Object) -> Result<Name> {
        let (heap, parts) = self.machine.split();
        let object = parts.handles.get(heap, object)?;
        let name = object.map(|object| parts.names.intern_object(object)).unwrap_or_default();
        Ok(Name(parts.names.made.hold(name)))
    }

    /// The names of the object's outers and its own, joined by dots.
    pub fn path_of(&self, object: Object) -> Result<String> {
        Ok(self.object(object)?.map_or_else(|| "None".to_owned(), |object| self.machine.parts().names.path_of(object)))
    }

    /// The object's `Outer`.
    pub fn outer_of(&mut self, object: Object) -> Result<Object> {
        self.hold(|heap, parts| Ok(parts.handles.get(heap, object)?.and_then(ObjectRef::outer)))
    }

    /// The object's class, or `None` for `None`.
    #[inline]
    pub fn class_of(&self, object: Object) -> Result<Class> {
        Ok(Class(self.object(object)?.map(|object| object.class())))
    }

    /// Finds `Package.Class` or `Class`.
    pub fn find_class(&self, path: &str) -> Class {
        Class(find_class(self.machine.schema(), self.machine.parts().names.declared(), path))
    }

    /// Finds a class as [`find_class`](Self::find_class) does, or an enum as `Package.Class.Enum` or `Class.Enum`.
    pub fn find_object(&mut self, path: &str) -> Result<Object> {
        self.hold(|heap, parts| parts.statics.find_declared(heap, parts.names.declared(), path))
    }

    /// Every class of the program.
    pub fn classes(&self) -> impl Iterator<Item = Class> + use<> {
        self.machine.schema().package.class_ids().map(|class| Class(Some(class)))
    }

    /// The class's name, without its package.
    pub fn class_name(&self, class: Class) -> Name {
        Name(class.0.map(|class| self.machine.schema().package[class].name).unwrap_or_default())
    }

    /// The name of the class's package.
    pub fn package_name(&self, class: Class) -> Name {
        Name(class.0.map(|class| self.machine.schema().package[class].package).unwrap_or_default())
    }

    /// The class that this one extends.
    pub fn parent_of(&self, class: Class) -> Class {
        Class(class.0.and_then(|class| self.machine.schema().package[class].parent))
    }

    /// Whether no object of the class can be made, as for `None`, an abstract class and an interface.
    pub fn is_abstract(&self, class: Class) -> bool {
        class.0.is_none_or(|it| {
            self.machine.schema().package[it].flags.intersects(ClassFlags::ABSTRACT | ClassFlags::INTERFACE)
        })
    }

    /// Whether the class declares or inherits a function of this name, outside any state.
    pub fn has_function(&self, class: Class, name: &str) -> bool {
        let name = self.machine.parts().names.find(name);
        class.0.zip(name).is_some_and(|(class, name)| self.machine.executable().function(class, name).is_some())
    }

    /// Whether `class` is `ancestor`, extends it or implements it. False if either is `None`.
    #[inline]
    pub fn is_child_of(&self, class: Class, ancestor: Class) -> bool {
        class.0.zip(ancestor.0).is_some_and(|(class, ancestor)| self.machine.schema().is_a(class, ancestor))
    }

    /// The values of the enum that this object stands for. Any other object has none.
    pub fn enum_values(&self, object: Object) -> Result<impl Iterator<Item = Name>> {
        let values = match self.object(object)?.map(|object| object.identity()) {
            Some(Identity::Enum(id)) => &self.machine.schema().package[id].values[..],
            _ => &[],
        };
        Ok(values.iter().copied().map(Name))
    }
}
