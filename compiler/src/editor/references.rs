//! From a name to its definition, and from a definition to all its names.

use super::answers::{Cursor, Reference};
use super::program::Program;
use super::site::Site;
use crate::diagnostic::Location;
use crate::model::{Definition, Fixity, Model, Visibility};
use crate::source::{FileSpan, Span, scan};
use crate::syntax::sym;
use rayon::prelude::*;
use usc_format::package::{ClassId, FunctionId, StateId};

impl Program {
    /// From the name of an override, this leads to what it overrides.
    pub fn definition(&self, cursor: Cursor<'_>) -> Option<Location> {
        let (typed, definition) = self.named_at(cursor)?;
        let original = self.overridden(definition).filter(|_| typed == self.place_of(definition));
        Some(self.locate(self.place_of(original.unwrap_or(definition))))
    }

    /// With those of its overrides and of what it overrides. `only_here` keeps to the cursor's file.
    pub fn references(&self, cursor: Cursor<'_>, only_here: bool) -> Vec<Reference> {
        let Some((typed, definition)) = self.named_at(cursor) else { return Vec::new() };
        let family = self.family(definition);
        let declared = Vec::from_iter(family.iter().map(|&member| self.place_of(member)));
        let describe = |place| Reference { location: self.locate(place), is_declaration: declared.contains(&place) };
        self.uses(&family, only_here.then_some(typed.file)).into_iter().map(describe).collect()
    }

    /// The name at the cursor, and what it stands for.
    pub(super) fn named_at(&self, cursor: Cursor<'_>) -> Option<(FileSpan, Definition)> {
        self.macro_at(cursor).or_else(|| {
            let site = self.site(cursor)?;
            // Between a word and an operator, the word is meant.
            let is_word = |span: &Span| site.unit.spelling(*span).bytes().all(scan::is_word_part);
            let mentions = self.mentions(site.class, Some(site.offset)).into_iter();
            let found = mentions.filter(|(span, _)| span.touches(site.offset)).max_by_key(|(span, _)| is_word(span));
            let (span, definition) = found.or_else(|| named_in_broken_code(site))?;
            (!site.unit.text.is_from_macro(span)).then(|| (site.unit.text.place(span), definition))
        })
    }

    fn macro_at(&self, cursor: Cursor<'_>) -> Option<(FileSpan, Definition)> {
        let file = *self.files.get(cursor.path)?;
        self.sources[file].text.get(..cursor.offset)?.rsplit('\n').next().filter(|line| line.contains('`'))?;
        let (uses, _) = self.preprocessor()?.survey(file);
        let found = uses.iter().find(|it| it.typed.file == file && it.typed.span.touches(cursor.offset as u32))?;
        let is_file = found.target.span == Span::default();
        Some((found.typed, if is_file { Definition::File(found.target) } else { Definition::Macro(found.target) }))
    }

    /// The function or state that this one takes the place of.
    pub(super) fn overridden(&self, definition: Definition) -> Option<Definition> {
        let model = self.model()?;
        let (name, class) = model.declaration_of(definition)?;
        let parent = model[class].parent;
        match definition {
            Definition::Function(id) => {
                let state = model[id].state.map(|state| model[state].name.symbol);
                let inherited = parent.and_then(|parent| model.find_function(parent, state, name.symbol));
                let mut others = [class].into_iter().chain(model[class].all_interfaces.iter().copied());
                let other = || others.find_map(|it| model.find_function(it, None, name.symbol).filter(|&it| it != id));
                inherited.or_else(other).map(Definition::Function)
            }
            Definition::State(_) => model.scopes.states.get(parent?, name.symbol).map(Definition::State),
            _ => None,
        }
    }

    /// All that must keep the same name as the definition, which comes first.
    pub(super) fn family(&self, definition: Definition) -> Vec<Definition> {
        let Some(model) = self.model() else { return vec![definition] };
        let mut strangers: Vec<_> = match definition {
            Definition::Function(id) if Fixity::of(model[id].kind).is_none() => {
                let all = (0..model.declared.functions.len() as u32).map(FunctionId);
                all.filter(|&it| model[it].name.symbol == model[id].name.symbol).map(Definition::Function).collect()
            }
            Definition::State(id) => {
                let all = (0..model.declared.states.len() as u32).map(StateId);
                all.filter(|&it| model[it].name.symbol == model[id].name.symbol).map(Definition::State).collect()
            }
            _ => Vec::new(),
        };
        strangers.retain(|&other| other != definition);
        let mut family = vec![definition];
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            family.extend(strangers.extract_if(.., |it| replaces(model, member, *it) || replaces(model, *it, member)));
            next += 1;
        }
        family
    }

    /// Where the members of a family are named, in order. A name in a macro's text counts at the macro's use.
    pub(super) fn uses(&self, family: &[Definition], file: Option<usize>) -> Vec<FileSpan> {
        let mut places = match family[0] {
            Definition::Macro(target) | Definition::File(target) => self.uses_of_macro(target, file),
            Definition::Local(place, _) | Definition::Label(place) => self.uses_in_code(family, Some(place.file)),
            _ => self.uses_in_code(family, file),
        };
        places.retain(|place| file.is_none_or(|file| file == place.file));
        places.sort();
        places.dedup();
        places
    }

    fn uses_of_macro(&self, target: FileSpan, file: Option<usize>) -> Vec<FileSpan> {
        let Some(preprocessor) = self.preprocessor() else { return Vec::new() };
        let may_use = |&it: &usize| file.is_none_or(|file| file == it) && self.sources[it].text.contains('`');
        let uses =
            (0..self.sources.len()).into_par_iter().filter(may_use).flat_map_iter(|it| preprocessor.survey(it).0);
        uses.filter(|it| it.target == target).map(|it| it.typed).collect()
    }

    fn uses_in_code(&self, family: &[Definition], file: Option<usize>) -> Vec<FileSpan> {
        let Some(model) = self.model() else { return Vec::new() };
        let classes: Vec<_> =
            file.map_or_else(|| model.class_ids().collect(), |file| self.classes_with(file).collect());
        // An asset may be written otherwise in its own file than in a literal.
        let name = if matches!(family[0], Definition::Asset(_)) { "" } else { self.name_of(family[0]) };
        let in_class = |class: ClassId| {
            let Some(source) = model.source(class) else { return Vec::new() };
            let text = &source.unit().text;
            if scan::find_in_any_case(text.text(), name).is_none() {
                return Vec::new();
            }
            let uses = self.mentions(class, None).into_iter().filter(|(_, it)| family.contains(it));
            uses.map(|(span, _)| text.place(span)).collect()
        };
        classes.into_par_iter().flat_map_iter(in_class).collect()
    }
}

/// Whether some object uses one function or state in the place of another of the same name.
pub(super) fn replaces(model: &Model, one: Definition, other: Definition) -> bool {
    let Some(((name, class), (_, base))) = model.declaration_of(one).zip(model.declaration_of(other)) else {
        return false;
    };
    let (Definition::Function(one), Definition::Function(other)) = (one, other) else {
        return model.descends(class, base);
    };
    if model[base].is_interface() && !model[class].is_interface() {
        let stands_for_it = |it| model.is_a(it, base) && model.find_function(it, None, name.symbol) == Some(one);
        return model[class].family.clone().map(ClassId).any(stands_for_it);
    }
    class == base || (model.descends(class, base) && model[other].visibility() != Visibility::Private)
}

/// Resolves the path that ends in the cursor's word, in a statement that the parser gave up on.
fn named_in_broken_code(site: Site<'_>) -> Option<(Span, Definition)> {
    let tokens = site.tokens_through().filter(|_| site.body().is_some())?;
    let is_called = site.tokens().get(tokens.len()).is_some_and(|next| next.is(sym::OPEN_PAREN));
    let call = site.call_ending(tokens).filter(|_| is_called);
    let operand = site.operand_ending(tokens)?;
    let mut probe = site.probe();
    if let Some((call, function)) = call.as_ref().and_then(|call| Some((call, probe.callee(call)?))) {
        return Some((call.name.span, Definition::Function(function)));
    }
    probe.take_mentions();
    probe.type_of(&operand);
    let mut mentions = site.program.narrowed(site.class, probe.take_mentions()).into_iter();
    mentions.find(|(span, _)| span.touches(site.offset)).or_else(|| {
        let name = operand.as_name()?;
        Some((name.span, Definition::of_type(site.model.find_type(site.class, name.symbol)?)?))
    })
}
