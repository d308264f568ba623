//! What takes the place of a class or a function, and which functions call which.

use super::answers::{Calls, Cursor, Symbol};
use super::program::Program;
use super::references::replaces;
use crate::check::{self, Probe};
use crate::diagnostic::Location;
use crate::model::{Definition, Fixity, Model};
use crate::source::{Span, scan};
use crate::typed::BodyOwner;
use rayon::prelude::*;
use usc_format::package::{ClassId, FunctionFlags, FunctionId};

impl Program {
    /// The overrides of a function or a state, or the classes that extend or implement a class.
    ///
    /// Away from its declaration, the definition itself comes first, unless it belongs to an interface.
    pub fn implementations(&self, cursor: Cursor<'_>) -> Vec<Location> {
        let (Some(model), Some((typed, definition))) = (self.model(), self.named_at(cursor)) else { return Vec::new() };
        let mut found = match definition {
            Definition::Class(base) => {
                let others = model.class_ids().filter(|&class| class != base && model.is_a(class, base));
                std::iter::once(base).chain(others).map(Definition::Class).collect()
            }
            Definition::Function(_) | Definition::State(_) => self.family(definition),
            _ => return Vec::new(),
        };
        found.retain(|&it| {
            let is_abstract = model.declaration_of(it).is_some_and(|(_, class)| model[class].is_interface());
            let takes_place =
                matches!(it, Definition::Class(_)) || it == definition || overrides(model, it, definition);
            takes_place && !is_abstract && self.place_of(it) != typed
        });
        found.into_iter().map(|it| self.locate(self.place_of(it))).collect()
    }

    /// The function or the state at the cursor. A state stands for its code.
    pub fn callable_at(&self, cursor: Cursor<'_>) -> Option<Symbol> {
        self.callable(self.body_named_at(cursor)?)
    }

    /// The code whose calls can reach the function at the cursor, which includes calls of what it overrides.
    ///
    /// To make a delegate of a function, or to name it to a timer, counts as a call. So does going to a state.
    pub fn incoming_calls(&self, cursor: Cursor<'_>) -> Vec<Calls> {
        let (Some(model), Some(callee)) = (self.model(), self.body_named_at(cursor)) else { return Vec::new() };
        let (Some(target), Some(home)) = (definition_of(callee), class_of(model, callee)) else { return Vec::new() };
        let mut bases = self.family(target);
        bases.retain(|&base| base != target && overrides(model, target, base));
        let name = self.name_of(target);
        let in_class = |class: ClassId| {
            let text = model.source(class).map_or("", |source| source.unit().text.text());
            let has_name = |span: Span| scan::find_in_any_case(&text[span.range()], name).is_some();
            let reaches = |&(span, named): &(Span, Definition)| {
                named == target
                    || bases.contains(&named) && may_dispatch(model, class, &text[..span.range().start], home)
            };
            let callers = check::bodies(model, class).filter(|&body| span_of(model, body).is_some_and(has_name));
            Vec::from_iter(callers.filter_map(|caller| {
                let places = self.named_in(model, class, caller).into_iter().filter(reaches).map(|(span, _)| span);
                self.calls(caller, class, places)
            }))
        };
        Vec::from_iter(model.class_ids()).into_par_iter().flat_map_iter(in_class).collect()
    }

    /// What the code at the cursor calls, in order. Native operators are left out.
    pub fn outgoing_calls(&self, cursor: Cursor<'_>) -> Vec<Calls> {
        let (Some(model), Some(caller)) = (self.model(), self.body_named_at(cursor)) else { return Vec::new() };
        let Some(class) = class_of(model, caller) else { return Vec::new() };
        let is_built_in = |id: FunctionId| Fixity::of(model[id].kind).is_some() && model[id].is(FunctionFlags::NATIVE);
        let mut named = self.named_in(model, class, caller);
        named.retain(|&(_, it)| !matches!(it, Definition::Function(id) if is_built_in(id)));
        let mut all = Vec::new();
        while let Some(&(_, callee)) = named.first() {
            let places = Vec::from_iter(named.extract_if(.., |it| it.1 == callee).map(|(span, _)| span));
            all.extend(body_of(callee).and_then(|callee| self.calls(callee, class, places.into_iter())));
        }
        all
    }

    fn body_named_at(&self, cursor: Cursor<'_>) -> Option<BodyOwner> {
        body_of(self.named_at(cursor)?.1)
    }

    /// The names in a function's or a state's code.
    fn named_in(&self, model: &Model, class: ClassId, body: BodyOwner) -> Vec<(Span, Definition)> {
        let start = match body {
            BodyOwner::State(id) => model.state_syntax(id).and_then(|it| it.code.first()).map(|it| it.span.start),
            _ => span_of(model, body).map(|span| span.start),
        };
        let Some(start) = start else { return Vec::new() };
        let mentions = self.narrowed(class, Probe::new(model, class, Some(body)).take_mentions());
        mentions.into_iter().filter(|(span, _)| span.start >= start).collect()
    }

    fn callable(&self, body: BodyOwner) -> Option<Symbol> {
        let model = self.model()?;
        let definition = definition_of(body)?;
        let (name, class) = model.declaration_of(definition)?;
        Some(self.declared_symbol(model, class, definition, model.syntax_of(name)?))
    }

    /// `places` are spans of the calling class.
    fn calls(&self, other: BodyOwner, class: ClassId, places: impl Iterator<Item = Span>) -> Option<Calls> {
        let text = &self.model()?.unit(class).text;
        let mut places = Vec::from_iter(places.map(|span| text.place(span)));
        places.dedup();
        let places = Vec::from_iter(places.into_iter().map(|place| self.locate(place)));
        Some(Calls { other: self.callable(other).filter(|_| !places.is_empty())?, places })
    }
}

fn body_of(definition: Definition) -> Option<BodyOwner> {
    match definition {
        Definition::Function(id) => Some(BodyOwner::Function(id)),
        Definition::State(id) => Some(BodyOwner::State(id)),
        _ => None,
    }
}

fn definition_of(body: BodyOwner) -> Option<Definition> {
    match body {
        BodyOwner::Function(id) => Some(Definition::Function(id)),
        BodyOwner::State(id) => Some(Definition::State(id)),
        BodyOwner::Class | BodyOwner::Struct(_) => None,
    }
}

fn class_of(model: &Model, body: BodyOwner) -> Option<ClassId> {
    Some(model.declaration_of(definition_of(body)?)?.1)
}

fn span_of(model: &Model, body: BodyOwner) -> Option<Span> {
    Some(model.syntax_of(model.declaration_of(definition_of(body)?)?.0)?.span())
}

/// A function in a state is overridden only in that state, or in one that extends it.
fn overrides(model: &Model, one: Definition, base: Definition) -> bool {
    let is_in_its_state = match (one, base) {
        (Definition::Function(one), Definition::Function(base)) if let Some(state) = model[base].state => {
            let states = model[one].state.into_iter();
            let mut lineage = states.flat_map(|own| model.state_lineage(model[one].class, model[own].name.symbol));
            lineage.any(|it| model[it].name.symbol == model[state].name.symbol)
        }
        _ => true,
    };
    is_in_its_state && replaces(model, one, base)
}

/// Whether a call in the class `caller`, after the text `before`, can lead to an override in the class `home`.
fn may_dispatch(model: &Model, caller: ClassId, before: &str, home: ClassId) -> bool {
    let Some(receiver) = before.trim_end().strip_suffix('.').map(str::trim_end) else {
        // A name in quotes may be for any object.
        return before.ends_with('\'') || model.outers(caller).any(|class| model.descends(home, class));
    };
    let head = receiver.strip_suffix(')').and_then(|it| it.rsplit_once('(')).map_or(receiver, |it| it.0.trim_end());
    let word = head.rsplit(|it: char| !it.is_ascii_alphanumeric() && it != '_').next();
    !word.is_some_and(|word| word.eq_ignore_ascii_case("Super"))
}
