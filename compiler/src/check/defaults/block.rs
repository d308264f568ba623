//! The state of reading one block, and its subobjects.

use crate::check::checker::Checker;
use crate::diagnostic::Code;
use crate::model::Definition;
use crate::source::Span;
use crate::syntax::{self, Entry, Expr, Member};
use crate::typed::{Defaults, Holder, ObjectRef, Subobject};
use rustc_hash::FxHashMap;
use usc_format::package::{Base, ClassId};

pub struct Block<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    pub defaults: Defaults,
    /// The type of the class's default object, or the struct.
    owner: Base,
    /// The subobjects that are open, each with its `Begin Object`. One that could not be made is `None`.
    open: Vec<(Option<Holder>, Span)>,
    /// By name, in lower case.
    by_name: FxHashMap<String, Option<Holder>>,
    /// The values that are expressions, by where they start.
    pub expressions: FxHashMap<u32, (Span, &'a Expr)>,
}

/// What the name of a subobject stands for.
pub enum Named {
    Object(ObjectRef, ClassId),
    /// One that could not be made, which is already reported.
    Broken,
}

impl<'a> Checker<'a> {
    pub fn defaults(&mut self, owner: Base, members: &'a [Member]) -> Defaults {
        let entries = members.iter().flat_map(Member::entries);
        let expressions = members.iter().flat_map(|member| match member {
            Member::Defaults(defaults) => &defaults.expressions[..],
            _ => &[],
        });
        let mut block = Block {
            checker: self,
            defaults: Defaults::default(),
            owner,
            open: Vec::new(),
            by_name: FxHashMap::default(),
            expressions: expressions.map(|(span, expression)| (span.start, (*span, expression))).collect(),
        };
        // A value can name a subobject that comes later, so all are declared first.
        let mut declared = block.declare_subobjects(entries.clone()).into_iter();
        for entry in entries {
            match entry {
                Entry::Assign(path, datum) => block.assignment(path, datum),
                Entry::Edit(path, operation, items) => block.edit(path, *operation, items),
                Entry::Begin(_) => block.open.extend(declared.next()),
                Entry::End(span) => {
                    if block.open.pop().is_none() {
                        block.warn(*span, "this `End Object` has no `Begin Object`");
                    }
                }
                Entry::Line(span) => block.line(*span),
                Entry::Junk(span) if block.reports_literal_of_usc(*span) => {}
                Entry::Junk(span) => block.warn(*span, "expected `Name=Value` here"),
            }
        }
        block.defaults
    }
}

impl<'a> Block<'_, 'a> {
    /// What the current entry sets a part of, unless that is a subobject that could not be made.
    pub fn holder(&self) -> Option<Holder> {
        self.open.last().map_or(Some(Holder::Owner), |&(holder, _)| holder)
    }

    pub fn type_of(&self, holder: Holder) -> Base {
        match holder {
            Holder::Owner => self.owner,
            Holder::Subobject(index) => Base::Object(self.defaults.subobjects[index].class),
        }
    }

    /// `None` for a struct.
    pub fn class_of(&self, holder: Holder) -> Option<ClassId> {
        self.checker.model.class_of(self.type_of(holder).into())
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.checker.report(Code::BadDefault, span, message);
    }

    pub fn refuse<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.checker.refuse(Code::BadDefault, span, message)
    }

    fn is_in_class(&self) -> bool {
        matches!(self.owner, Base::Object(_))
    }

    /// Gives what each `Begin Object` opens.
    fn declare_subobjects(&mut self, entries: impl Iterator<Item = &'a Entry>) -> Vec<(Option<Holder>, Span)> {
        let mut declared = Vec::new();
        for entry in entries {
            match entry {
                Entry::Begin(subobject) => {
                    let holder = self.declare_subobject(subobject);
                    if let Some(name) = subobject.name {
                        self.by_name.insert(self.checker.text(name).to_ascii_lowercase(), holder);
                    }
                    declared.push((holder, subobject.span));
                    self.open.push((holder, subobject.span));
                }
                Entry::End(_) => _ = self.open.pop(),
                _ => {}
            }
        }
        if let Some(&(_, unclosed)) = std::mem::take(&mut self.open).last() {
            self.warn(unclosed, "this `Begin Object` has no `End Object`");
        }
        declared
    }

    fn declare_subobject(&mut self, subobject: &syntax::Subobject) -> Option<Holder> {
        let model = self.checker.model;
        let from = self.checker.class;
        let name = subobject.name.map_or("", |name| self.checker.text(name));
        let class = match subobject.class {
            Some(class) => model.find_class_by_text(from, self.checker.text(class)),
            None => model.scopes.subobjects.get(from, name.to_ascii_lowercase()),
        };
        self.checker.mention(subobject.class.unwrap_or_default(), |_| class.map(Definition::Class));
        self.checker.mention(subobject.name.unwrap_or_default(), |checker| checker.subobject_named(name));
        let outer = self.holder()?;
        let refusal = match (class, subobject.class) {
            _ if !self.is_in_class() => "a struct's defaults cannot have subobjects".to_owned(),
            _ if name.is_empty() => "this subobject needs a `Name=`".to_owned(),
            (Some(class), _) => {
                self.defaults.subobjects.push(Subobject { name: name.to_owned(), class, outer, span: subobject.span });
                return Some(Holder::Subobject(self.defaults.subobjects.len() - 1));
            }
            _ if model[from].is_incomplete => return None,
            (None, Some(class)) => format!("there is no class `{}`", self.checker.text(class)),
            (None, None) => format!("no ancestor has a subobject `{name}`, so this one needs a `Class=`"),
        };
        self.refuse(subobject.span, refusal)
    }

    /// A subobject of this block or of an ancestor's.
    pub fn subobject_named(&mut self, name: &str, span: Span) -> Option<Named> {
        self.checker.mention(span, |checker| checker.subobject_named(name));
        let key = name.to_ascii_lowercase();
        match self.by_name.get(&key) {
            Some(&Some(own)) => Some(Named::Object(ObjectRef::Own(own), self.class_of(own)?)),
            Some(None) => Some(Named::Broken),
            None if self.is_in_class() => {
                let class = self.checker.model.scopes.subobjects.get(self.checker.class, key)?;
                Some(Named::Object(ObjectRef::Inherited { name: name.to_owned(), class }, class))
            }
            None => None,
        }
    }
}
