//! The state of reading one block, and its subobjects.

use crate::check::checker::{Checker, Value};
use crate::diagnostic::Code;
use crate::model::Definition;
use crate::source::Span;
use crate::syntax::{Entry, Subobject};
use rustc_hash::FxHashMap;
use usc_format::bytecode::Op;
use usc_format::package::{Base, ClassId};

pub struct Filler<'c, 'a> {
    pub(super) checker: &'c mut Checker<'a>,
    /// The class's default object, or the struct.
    pub(super) owner: Value,
    /// The subobjects that are open. One that could not be made is unknown.
    open: Vec<Value>,
    /// By name, in lower case.
    subobjects: FxHashMap<String, Value>,
}

impl<'c, 'a> Filler<'c, 'a> {
    pub fn fill(checker: &'c mut Checker<'a>, owner: Value, entries: &[&'a Entry]) {
        let mut filler = Filler { checker, owner, open: Vec::new(), subobjects: FxHashMap::default() };
        // A value can name a subobject that comes later, so all are made first.
        let mut made = filler.make_subobjects(entries).into_iter();
        for entry in entries {
            match entry {
                Entry::Assign(path, datum) => {
                    filler.place(path).into_iter().for_each(|place| filler.assign(place, datum))
                }
                Entry::Edit(path, operation, items) => {
                    _ = filler.place(path).and_then(|array| filler.edit(array, *operation, items))
                }
                Entry::Begin(_) => filler.open.extend(made.next()),
                Entry::End(span) if filler.open.is_empty() => {
                    filler.warn(*span, "this `End Object` has no `Begin Object`")
                }
                Entry::End(_) => _ = filler.open.pop(),
                Entry::Junk(span) => filler.warn(*span, "expected `Name=Value` here"),
            }
        }
    }

    /// What the current entry sets a part of.
    pub(super) fn target(&self) -> Value {
        self.open.last().copied().unwrap_or(self.owner)
    }

    pub(super) fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.checker.report(Code::BadDefault, span, message);
    }

    pub(super) fn refuse<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.warn(span, message);
        None
    }

    fn is_in_class(&self) -> bool {
        matches!(self.owner.ty.single(), Some(Base::Object(_)))
    }

    fn make_subobjects(&mut self, entries: &[&'a Entry]) -> Vec<Value> {
        let mut made = Vec::new();
        for entry in entries {
            match entry {
                Entry::Begin(subobject) => {
                    let object = self.make_subobject(subobject).unwrap_or_else(|| self.checker.unknown(subobject.span));
                    self.subobjects
                        .extend(subobject.name.map(|name| (self.checker.text(name).to_ascii_lowercase(), object)));
                    made.push(object);
                    self.open.push(object);
                }
                Entry::End(_) => _ = self.open.pop(),
                _ => {}
            }
        }
        if let Some(unclosed) = std::mem::take(&mut self.open).last() {
            self.warn(unclosed.span, "this `Begin Object` has no `End Object`");
        }
        made
    }

    fn make_subobject(&mut self, subobject: &Subobject) -> Option<Value> {
        let (model, from, span) = (self.checker.model, self.checker.class, subobject.span);
        let name = subobject.name.map_or("", |name| self.checker.text(name));
        let class = match subobject.class {
            Some(class) => model.find_class_by_text(from, self.checker.text(class)),
            None => model.scopes.subobjects.get(from, name.to_ascii_lowercase()),
        };
        self.checker.mention(subobject.class.unwrap_or_default(), |_| class.map(Definition::Class));
        self.checker.mention(subobject.name.unwrap_or_default(), |checker| checker.subobject_named(name));
        let refusal = match (class, subobject.class) {
            _ if self.target().is_unknown() => return None,
            _ if !self.is_in_class() => "a struct's defaults cannot have subobjects".to_owned(),
            _ if name.is_empty() => "this subobject needs a `Name=`".to_owned(),
            (Some(class), _) => return Some(self.subobject(class, name, self.target(), span)),
            _ if model[from].is_incomplete => return None,
            (None, Some(class)) => format!("there is no class `{}`", self.checker.text(class)),
            (None, None) => format!("no ancestor has a subobject `{name}`, so this one needs a `Class=`"),
        };
        self.refuse(span, refusal)
    }

    fn subobject(&mut self, class: ClassId, name: &'a str, outer: Value, span: Span) -> Value {
        let id = self.checker.name_id(name, span);
        let object = self.checker.value(Op::Subobject(class, id), [outer.node], Base::Object(class), span);
        self.checker.held(object)
    }

    /// A subobject of this block or of an ancestor's.
    pub(super) fn subobject_named(&mut self, name: &'a str, span: Span) -> Option<Value> {
        self.checker.mention(span, |checker| checker.subobject_named(name));
        let key = name.to_ascii_lowercase();
        if let Some(&own) = self.subobjects.get(&key) {
            return Some(own);
        }
        let inherited =
            self.checker.model.scopes.subobjects.get(self.checker.class, key).filter(|_| self.is_in_class())?;
        Some(self.subobject(inherited, name, self.owner, span))
    }
}
