//! Finds each of a mod's imports in the game, and says which are gone or have changed.

use super::lookup::{Lookup, is_operator};
use super::numbering::{Id, Numbering, Refers, imports, own};
use crate::names::Names;
use crate::package::*;
use crate::schema::Schema;
use rustc_hash::FxHashMap;
use std::mem::discriminant;

/// The flags that change how a function is called.
const CALLING_FLAGS: [(FunctionFlags, &str); 3] =
    [(FunctionFlags::STATIC, "static "), (FunctionFlags::LATENT, "latent "), (FunctionFlags::ITERATOR, "iterator ")];

pub(super) struct Imports<'a> {
    pub game: &'a Schema,
    /// The mod.
    pub unit: &'a Schema,
    /// Of the mod's names, and of the imports that were found.
    pub numbering: Numbering,
    /// The game's names, and then those that only the mod has.
    pub names: Names,
}

impl<'a> Imports<'a> {
    /// What belongs to something that is gone, or to a package that is not loaded, is no further problem.
    pub fn resolve(
        game: &'a Schema,
        unit: &'a Schema,
        is_loaded: impl Fn(&str) -> bool,
        problems: &mut Vec<String>,
    ) -> Imports<'a> {
        let mut this = Imports { game, unit, numbering: Numbering::blank(&unit.package), names: Names::default() };
        for (id, name) in (0..).zip(&game.package.names) {
            if this.names.intern(name).0 != id {
                problems.push(format!("the game lists the name '{name}' twice"));
                return this;
            }
        }
        for (id, name) in (0..).zip(&unit.package.names) {
            this.numbering.set(NameId(id), Some(this.names.intern(name)));
        }
        let mut resolver = Resolver { imports: &mut this, old: &unit.package, new: &game.package, problems };
        resolver.classes(is_loaded);
        resolver.types();
        resolver.states();
        resolver.functions();
        resolver.fields();
        resolver.overrides();
        this
    }

    /// In the game's numbers.
    pub fn found<T: Refers>(&self, old: T) -> Option<T> {
        self.numbering.apply(&old)
    }

    /// Whether a call that was made for the import can go to this function of the game.
    pub fn fits(&self, import: FunctionId, candidate: FunctionId) -> bool {
        let old = &self.unit.package[import];
        let new = &self.game.package[candidate];
        let parameter_fits = |(old, new): (&Parameter, &Parameter)| {
            self.found(old.ty) == Some(new.ty)
                && old.is_out() == new.is_out()
                && (new.is_optional() || !old.is_optional())
        };
        discriminant(&old.kind) == discriminant(&new.kind)
            && CALLING_FLAGS.iter().all(|&(flag, _)| old.is(flag) == new.is(flag))
            && self.found(old.result) == Some(new.result)
            && old.parameters.len() == new.parameters.len()
            && old.parameters.iter().zip(&new.parameters).all(parameter_fits)
    }

    /// The number that a value of an imported enum now has.
    pub fn enum_value(&self, id: EnumId, name: NameId) -> Option<u8> {
        let (id, name) = (self.found(id)?, self.found(name)?);
        self.game.package[id].values.iter().position(|&value| value == name)?.try_into().ok()
    }
}

struct Resolver<'r, 'a> {
    imports: &'r mut Imports<'a>,
    /// The mod, whose imports show the game as it was.
    old: &'a PackageTables,
    new: &'a PackageTables,
    problems: &'r mut Vec<String>,
}

impl Resolver<'_, '_> {
    fn found<T: Refers>(&self, old: T) -> Option<T> {
        self.imports.found(old)
    }

    fn path(&self, class: ClassId, name: NameId) -> String {
        format!("{}.{}", &self.old[self.old[class].name], &self.old[name])
    }

    fn record<I: Id>(&mut self, import: I, found: Option<I>, describe: impl FnOnce(&Self) -> String) {
        if found.is_none() {
            self.problems.push(format!("{} is gone", describe(self)));
        }
        self.imports.numbering.set(import, found);
    }

    fn classes(&mut self, is_loaded: impl Fn(&str) -> bool) {
        let old = self.old;
        let new = self.new;
        let game = self.imports.game;
        for id in imports::<ClassId>(old).filter(|&id| is_loaded(&old[old[id].package])) {
            let (name, package) = (old[id].name, old[id].package);
            let namesakes = self.found(name).map_or(&[][..], |name| game.members.classes_named(name));
            let found = namesakes.iter().copied().find(|&class| Some(new[class].package) == self.found(package));
            self.record(id, found, |_| format!("the class {}.{}", &old[package], &old[name]));
        }
        for id in imports::<ClassId>(old) {
            let Some(now) = self.found(id) else { continue };
            let name = &old[old[id].name];
            if old.is_interface(id) != new.is_interface(now) {
                let kind = if new.is_interface(now) { "an interface" } else { "a class" };
                self.problems.push(format!("{name} is now {kind}"));
            }
            let parent = old[id].parent.map(|parent| (parent, "extends"));
            for (base, verb) in parent.into_iter().chain(old[id].interfaces.iter().map(|&it| (it, "implements"))) {
                if self.found(base).is_some_and(|base| !game.is_a(now, base)) {
                    self.problems.push(format!("{name} no longer {verb} {}", &old[old[base].name]));
                }
            }
        }
    }

    fn types(&mut self) {
        let (old, new) = (self.old, self.new);
        let structs = by_name((0..).map(StructId).zip(new.structs.iter().map(|it| (it.name, it.class))));
        for id in imports::<StructId>(old) {
            self.declared_type(id, "struct", old[id].class, old[id].name, &structs);
        }
        for id in imports::<StructId>(old) {
            if let Some(parent) = old[id].parent
                && let (Some(now), Some(base)) = (self.found(id), self.found(parent))
                && !self.imports.game.extends_struct(now, base)
            {
                let path = self.path(old[id].class, old[id].name);
                self.problems.push(format!("the struct {path} no longer extends {}", &old[old[parent].name]));
            }
        }
        let enums = by_name((0..).map(EnumId).zip(new.enums.iter().map(|it| (it.name, it.class))));
        for id in imports::<EnumId>(old) {
            self.declared_type(id, "enum", old[id].class, old[id].name, &enums);
            for &value in old[id].values.iter().filter(|&&value| value != NameId::NONE) {
                if self.found(id).is_some() && self.imports.enum_value(id, value).is_none() {
                    let path = self.path(old[id].class, old[id].name);
                    self.problems.push(format!("the value {} of the enum {path} is gone", &old[value]));
                }
            }
        }
    }

    /// Scripts name a type without its class, so the only one of a name is found wherever it has moved.
    fn declared_type<I: Id>(&mut self, import: I, what: &str, class: ClassId, name: NameId, all: &ByName<I>) {
        let namesakes = self.found(name).and_then(|name| all.get(&name)).map_or(&[][..], Vec::as_slice);
        let mut lineage = self.found(class).into_iter().flat_map(|class| self.new.lineage(class));
        let inherited = lineage.find_map(|class| namesakes.iter().find(|it| it.1 == class));
        let found = inherited.or(namesakes.first().filter(|_| namesakes.len() == 1)).map(|it| it.0);
        if self.found(class).is_some() {
            self.record(import, found, |this| format!("the {what} {}", this.path(class, name)));
        }
    }

    fn states(&mut self) {
        for id in imports::<StateId>(self.old) {
            let State { class, name, .. } = self.old[id];
            if let Some((now, wanted)) = self.found(class).zip(self.found(name)) {
                let found = Lookup::of(self.imports.game).state(now, wanted);
                self.record(id, found, |this| format!("the state {}", this.path(class, name)));
            }
        }
    }

    /// The game's functions that the import may mean, unless its class is gone.
    fn namesakes(&self, id: FunctionId) -> Option<Vec<FunctionId>> {
        let (class, name) = (self.found(self.old[id].class)?, self.found(self.old[id].name)?);
        let state = self.found(Lookup::of(self.imports.unit).state_of(id))?;
        Some(Lookup::of(self.imports.game).functions(class, state, name).collect())
    }

    /// A signature can name a delegate, so all that go by name alone are found before any signature is compared.
    fn functions(&mut self) {
        let (old, new) = (self.old, self.new);
        let (operators, named): (Vec<_>, Vec<_>) = imports::<FunctionId>(old).partition(|&id| is_operator(&old[id]));
        for &id in &named {
            let Some(namesakes) = self.namesakes(id) else { continue };
            let found = namesakes.into_iter().find(|&other| !is_operator(&new[other]));
            self.record(id, found, |_| format!("the function {}", old.function_path(id)));
        }
        for id in operators {
            let Some(namesakes) = self.namesakes(id) else { continue };
            let found = namesakes.into_iter().find(|&other| self.imports.fits(id, other));
            self.record(id, found, |_| {
                format!("the operator `{}` of {}", signature(old, id), &old[old[old[id].class].name])
            });
        }
        for id in named {
            if let Some(now) = self.found(id).filter(|&now| !self.imports.fits(id, now)) {
                let path = old.function_path(id);
                let was = signature(old, id);
                let is = signature(new, now);
                self.report_change(&format!("the function {path}"), &was, &is);
            }
        }
    }

    fn fields(&mut self) {
        let (old, new) = (self.old, self.new);
        for id in imports::<FieldId>(old) {
            let Field { name, owner, ty, .. } = old[id];
            let Some((holder, wanted)) = self.found(owner).zip(self.found(name)) else { continue };
            let subject = match owner {
                Owner::Class(class) => format!("the variable {}", self.path(class, name)),
                Owner::Struct(id) => format!("the member {}.{}", self.path(old[id].class, old[id].name), &old[name]),
            };
            let found = Lookup::of(self.imports.game).field(holder, wanted);
            if let Some(now) = found.filter(|&now| self.found(ty) != Some(new[now].ty)) {
                self.report_change(&subject, &old.type_name(ty), &new.type_name(new[now].ty));
            }
            self.record(id, found, |_| subject);
        }
    }

    fn report_change(&mut self, subject: &str, was: &str, is: &str) {
        self.problems.push(if was.eq_ignore_ascii_case(is) {
            format!("{subject} is still written `{is}`, but a name in that now means another type")
        } else {
            format!("{subject} was `{was}`, and is now `{is}`")
        });
    }

    /// The game's calls of a final function would pass by the mod's override.
    fn overrides(&mut self) {
        let (old, new) = (self.old, self.new);
        for id in own::<FunctionId>(old) {
            if let Some(base) = Lookup::of(self.imports.unit).overridden(id)
                && !old[base].is(FunctionFlags::FINAL)
                && self.found(base).is_some_and(|now| new[now].is(FunctionFlags::FINAL))
            {
                let (base, own) = (old.function_path(base), old.function_path(id));
                self.problems.push(format!("the function {base} is now final or private, so {own} cannot override it"));
            }
        }
    }
}

/// Structs or enums, each with its class.
type ByName<I> = FxHashMap<NameId, Vec<(I, ClassId)>>;

fn by_name<I>(all: impl Iterator<Item = (I, (NameId, ClassId))>) -> ByName<I> {
    let mut table = ByName::default();
    for (id, (name, class)) in all {
        table.entry(name).or_default().push((id, class));
    }
    table
}

/// All of a declaration that [`Imports::fits`] compares.
fn signature(package: &PackageTables, id: FunctionId) -> String {
    let function = &package[id];
    let mut words = String::from_iter(CALLING_FLAGS.iter().filter(|it| function.is(it.0)).map(|it| it.1));
    if function.kind == FunctionKind::Delegate {
        words.push_str("delegate ");
    }
    // An iterator's cursor and result are not written.
    let is_iterator = function.is(FunctionFlags::ITERATOR);
    words.extend(function.result.filter(|_| !is_iterator).map(|result| package.type_name(result) + " "));
    let parameters = function.parameters.iter().skip(usize::from(is_iterator)).map(|parameter| {
        let optional = if parameter.is_optional() { "optional " } else { "" };
        format!("{optional}{}{}", if parameter.is_out() { "out " } else { "" }, package.type_name(parameter.ty))
    });
    format!("{words}{}({})", &package[function.name], Vec::from_iter(parameters).join(", "))
}
