//! Builds the tree of classes.

use super::{lineages, modifiers};
use crate::diagnostic::{Among, Code, Problem};
use crate::dialect::{Feature, is_class_modifier};
use crate::model::{Anchor, ClassInfo, ClassOrigin, ClassSource, Model, Name, ROOT, reported};
use crate::source::Span;
use crate::syntax::{ClassModifier, Header, Path, Symbol, Symbols, sym};
use crate::unit::Unit;
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use usc_format::package::{ClassFlags, ClassId};

/// A class before it has its number.
struct Candidate<'a> {
    unit: &'a Arc<Unit>,
    symbol: Symbol,
    name: &'a str,
    /// Of the name.
    span: Span,
    header: Option<&'a Header>,
}

impl<'a> Candidate<'a> {
    /// A file with a broken header still stands for its class, so that uses of the class give no errors.
    fn new(unit: &'a Arc<Unit>, symbols: &Symbols) -> Option<Candidate<'a>> {
        let header = unit.tree.header.as_ref();
        let (symbol, name, span) = match header {
            Some(Header { name, .. }) => (name.symbol, unit.spelling(name.span), name.span),
            None => {
                let promised = unit.source.class_name()?;
                (symbols.get(promised)?, promised, Span::default())
            }
        };
        Some(Candidate { unit, symbol, name, span, header })
    }

    fn problem(&self, code: Code, message: String) -> Problem {
        self.unit.problem(code, self.span, message)
    }

    fn package(&self) -> &str {
        &self.unit.source.package
    }

    fn is_interface(&self) -> bool {
        self.header.is_some_and(|header| header.keyword.symbol == sym::INTERFACE)
    }

    fn parent_path(&self) -> Option<&Path> {
        self.header?.parent.as_ref().map(|(_, path)| path)
    }
}

#[derive(Default)]
struct Candidates<'a> {
    list: Vec<Candidate<'a>>,
    by_name: FxHashMap<Symbol, Vec<usize>>,
    packages: IndexSet<&'a str>,
}

/// Adds the classes to the model. Without a root class there can be none.
pub fn declare(model: &mut Model, units: &[Arc<Unit>], problems: &mut Vec<Problem>) -> Option<()> {
    let candidates = Candidates::collect(units, &model.symbols, problems);
    let Some(root) = candidates.find(sym::OBJECT, None).find(|&index| candidates.list[index].parent_path().is_none())
    else {
        let problem = Problem::new(Code::UnknownParent, None, "there is no class `Object`, which all others extend");
        problems.push(problem.help("a package called `Core` replaces the built-in one, so it must be complete"));
        return None;
    };
    let mut parents: Vec<_> =
        (0..candidates.list.len()).map(|index| candidates.parent(index, root, problems)).collect();
    for (index, fault) in lineages::cut(&mut parents) {
        let class = &candidates.list[index];
        let (code, message) = fault.describe(class.name);
        problems.push(class.problem(code, message));
    }
    let ids = number(model, &candidates.list, &parents, root);
    for (name, indexes) in &candidates.by_name {
        model.scopes.all_classes.insert(*name, indexes.iter().map(|&index| ids[index]).collect());
    }
    model.scopes.packages = candidates.packages.iter().map(|package| package.to_ascii_lowercase()).collect();
    model.class_of_classes = model.find_class(ROOT, None, sym::CLASS).unwrap_or(ROOT);
    let mut numbered = Vec::from_iter(ids.into_iter().zip(&candidates.list));
    numbered.sort_by_key(|&(class, _)| class);
    let source_of = |(_, candidate): &(_, &Candidate<'_>)| Some(Arc::new(ClassSource::new(Arc::clone(candidate.unit))));
    model.sources = numbered.par_iter().map(source_of).collect();
    for (class, candidate) in numbered {
        apply_header(model, class, candidate.unit, problems);
    }
    Some(())
}

impl<'a> Candidates<'a> {
    fn collect(units: &'a [Arc<Unit>], symbols: &Symbols, problems: &mut Vec<Problem>) -> Candidates<'a> {
        let mut all = Candidates::default();
        for candidate in units.iter().filter_map(|unit| Candidate::new(unit, symbols)) {
            let Candidate { unit, symbol, name, span, header } = candidate;
            if unit.source.is_generated && !all.is_needed(&candidate) {
                continue;
            }
            if let Some(earlier) = all.find(symbol, Some(candidate.package())).next() {
                if header.is_some() {
                    let earlier = &all.list[earlier];
                    problems.push(unit.duplicate(span, earlier.unit.text.place(earlier.span)));
                }
                continue;
            }
            let promised = unit.source.class_name().unwrap_or_default();
            if !name.eq_ignore_ascii_case(promised) {
                let message = format!("the engine looks for `{name}` in `{name}.uc`, not in `{promised}.uc`");
                problems.push(candidate.problem(Code::FileName, message));
            }
            all.by_name.entry(symbol).or_default().push(all.list.len());
            all.packages.insert(&unit.source.package);
            all.list.push(candidate);
        }
        all
    }

    /// A source-less class yields to one with a source, and is left out if the game lacks its parent.
    fn is_needed(&self, generated: &Candidate<'_>) -> bool {
        let has_parent = generated.parent_path().is_some_and(|parent| self.by_name.contains_key(&parent.name.symbol));
        let rivals = Some(generated.package()).filter(|package| package.eq_ignore_ascii_case("Core"));
        has_parent && self.find(generated.symbol, rivals).next().is_none()
    }

    fn find(&self, name: Symbol, package: Option<&str>) -> impl Iterator<Item = usize> {
        let namesakes = self.by_name.get(&name).into_iter().flatten().copied();
        namesakes.filter(move |&index| {
            package.is_none_or(|package| self.list[index].package().eq_ignore_ascii_case(package))
        })
    }

    /// `None` for the root, and for a class whose parent is missing.
    fn parent(&self, index: usize, root: usize, problems: &mut Vec<Problem>) -> Option<usize> {
        let class = &self.list[index];
        let unit = class.unit;
        let Some(path) = class.parent_path() else {
            if class.is_interface() {
                let base =
                    self.find(sym::INTERFACE, None).find(|&base| base != index && self.list[base].is_interface());
                return Some(base.unwrap_or(root));
            }
            if index != root && class.header.is_some() {
                let problem = class.problem(Code::BadDeclaration, format!("`{}` needs a parent", class.name));
                problems.push(problem.help("add `extends Object`"));
            }
            return None;
        };
        let package = path.qualifiers.first().map(|package| unit.spelling(package.span));
        // The code's own package wins, but a class can extend another package's class of its own name.
        let rank = |&other: &usize| {
            let source = &self.list[other].unit.source;
            (other == index, source.package != class.package(), source.is_of_importers())
        };
        let Some(parent) = self.find(path.name.symbol, package).min_by_key(rank) else {
            problems.push(self.missing_parent(unit, path));
            return None;
        };
        if parent != root
            && self.list[parent].header.is_some()
            && self.list[parent].is_interface() != class.is_interface()
        {
            problems.push(unit.problem(
                Code::BadDeclaration,
                path.span(),
                "a class extends a class, and an interface an interface",
            ));
            return None;
        }
        Some(parent)
    }

    fn missing_parent(&self, unit: &Unit, path: &Path) -> Problem {
        const MOST_LISTED: usize = 64;
        let others = (self.packages.len() > MOST_LISTED).then_some("and others");
        let packages = Vec::from_iter(self.packages.iter().copied().take(MOST_LISTED).chain(others)).join(", ");
        let help = format!("looked in the packages {packages}; if it belongs to a game, give the game's sources too");
        let message = format!("there is no class `{}` to extend", unit.spelling(path.span()));
        unit.problem(Code::UnknownParent, path.span(), message)
            .help(help)
            .misspelt(unit.spelling(path.name.span), Among::Classes)
    }
}

/// Adds the classes in preorder, and gives the number of each. Those with no parent go under the root.
fn number(model: &mut Model, candidates: &[Candidate<'_>], parents: &[Option<usize>], root: usize) -> Vec<ClassId> {
    let mut children = vec![Vec::new(); candidates.len()];
    for index in (0..candidates.len()).filter(|&index| index != root) {
        children[parents[index].unwrap_or(root)].push(index);
    }
    let mut ids = vec![ROOT; candidates.len()];
    let mut waiting = vec![(root, None::<ClassId>)];
    while let Some((index, parent)) = waiting.pop() {
        let id = ClassId(model.declared.classes.len() as u32);
        let Candidate { unit, symbol, name, .. } = candidates[index];
        let lacks_parent = parent.is_some_and(|parent| parents[index].is_none() || model[parent].is_incomplete);
        let class = ClassInfo {
            name: Name { symbol, text: name.into(), anchor: Some(Anchor::of_class(id)) },
            package: unit.source.package.clone(),
            dialect: unit.dialect,
            origin: ClassOrigin {
                role: unit.source.role,
                imported_from: unit.source.imported_from,
                is_generated: unit.source.is_generated,
                is_of_importers: unit.source.is_of_importers(),
            },
            parent,
            family: id.0..id.0 + 1,
            depth: parent.map_or(0, |parent| model[parent].depth + 1),
            interfaces: Vec::new(),
            all_interfaces: Vec::new(),
            within: None,
            flags: if candidates[index].is_interface() && index != root {
                ClassFlags::INTERFACE
            } else {
                ClassFlags::empty()
            },
            config: None,
            is_incomplete: lacks_parent || unit.has_holes,
            fields: 0..0,
            functions: 0..0,
            states: 0..0,
            structs: 0..0,
        };
        model.declared.classes.push(class);
        ids[index] = id;
        waiting.extend(children[index].iter().rev().map(|&child| (child, Some(id))));
    }
    for class in (0..candidates.len() as u32).rev().map(ClassId) {
        if let Some(parent) = model[class].parent {
            model[parent].family.end = model[parent].family.end.max(model[class].family.end);
        }
    }
    ids
}

fn apply_header(model: &mut Model, class: ClassId, unit: &Unit, problems: &mut Vec<Problem>) {
    if let Some(parent) = model[class].parent {
        model[class].within = model[parent].within;
        model[class].all_interfaces = model[parent].all_interfaces.clone();
        let inherited = model[parent].flags & ClassFlags::PER_OBJECT_CONFIG;
        model[class].flags |= inherited;
    }
    let Some(header) = &unit.tree.header else { return };
    if model[class].is_interface() {
        problems.extend(unit.lacks(Feature::Interfaces, header.keyword.span));
    }
    if let Some((keyword, _)) = header.parent.as_ref().filter(|(keyword, _)| keyword.symbol == sym::EXPANDS) {
        problems.extend(unit.lacks(Feature::Expands, keyword.span));
    }
    for modifier in &header.modifiers {
        apply_modifier(model, class, unit, modifier, problems);
    }
}

fn apply_modifier(
    model: &mut Model,
    class: ClassId,
    unit: &Unit,
    modifier: &ClassModifier,
    problems: &mut Vec<Problem>,
) {
    let word = modifier.word;
    match word.symbol {
        sym::ABSTRACT => model[class].flags |= ClassFlags::ABSTRACT,
        sym::NATIVE | sym::INTRINSIC => model[class].flags |= ClassFlags::NATIVE,
        sym::PEROBJECTCONFIG => model[class].flags |= ClassFlags::PER_OBJECT_CONFIG,
        sym::CONFIG => {
            let inherits =
                |file: &&str| file.eq_ignore_ascii_case("inherit") && unit.dialect.has(Feature::InheritedConfig);
            let file = modifier.arguments.first().map(|file| unit.spelling(file.name.span));
            model[class].config = file.filter(|file| !inherits(file)).map(str::to_owned);
        }
        sym::WITHIN => {
            let outer =
                modifier.arguments.first().and_then(|outer| reported(model.resolve_class(class, outer), problems));
            model[class].is_incomplete |= outer.is_none();
            model[class].within = outer.filter(|&outer| outer != ROOT);
        }
        sym::IMPLEMENTS => {
            problems.extend(unit.lacks(Feature::Interfaces, word.span));
            for path in &modifier.arguments {
                let Some(interface) = reported(model.resolve_class(class, path), problems) else { continue };
                if model[interface].is_interface() {
                    model[class].interfaces.push(interface);
                    if !model[class].parent.is_some_and(|parent| model[parent].all_interfaces.contains(&interface)) {
                        model[class].all_interfaces.push(interface);
                    }
                } else if !model[interface].is_incomplete {
                    let message = format!("`{}` is a class, not an interface", model[interface].name);
                    problems.push(unit.problem(Code::BadDeclaration, path.span(), message));
                }
            }
        }
        _ if is_class_modifier(unit.spelling(word.span)) => {}
        _ => problems.push(modifiers::unknown(unit, word, "class")),
    }
}
