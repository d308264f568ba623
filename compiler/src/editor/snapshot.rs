//! The trees of a program together with the model that borrows from them.

use crate::declare::declare;
use crate::diagnostic::Problem;
use crate::import::KnownAssets;
use crate::model::{Model, Name};
use crate::pipeline::Options;
use crate::syntax::{Declaration, Symbols};
use crate::unit::Unit;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Trees {
    /// In the order of their files.
    pub units: Vec<Arc<Unit>>,
    pub symbols: Symbols,
    pub assets: Arc<KnownAssets>,
    pub options: Arc<Options>,
}

struct Owner {
    trees: Trees,
    /// The snapshot whose model this one's is a revision of. It is itself no revision.
    original: Option<Arc<Snapshot>>,
}

/// There is no model without a root class.
type AnyModel<'a> = Option<Model<'a>>;

self_cell::self_cell! {
    struct Cell {
        owner: Owner,
        #[covariant]
        dependent: AnyModel,
    }
}

pub struct Snapshot(Cell);

impl Snapshot {
    pub fn declare(trees: Trees, problems: &mut Vec<Problem>) -> Snapshot {
        Snapshot(Cell::new(Owner { trees, original: None }, |Owner { trees, .. }| {
            let units = trees.units.iter().map(|unit| &**unit);
            declare(units, &trees.symbols, &trees.options.constants, &trees.assets, problems)
        }))
    }

    /// For trees that differ from this one's only inside functions. It resolves nothing again: a copy of the tables is
    /// pointed at the new trees.
    pub fn revise(self: &Arc<Snapshot>, trees: Trees) -> Snapshot {
        let original = Some(Arc::clone(self.0.borrow_owner().original.as_ref().unwrap_or(self)));
        Snapshot(Cell::new(Owner { trees, original }, |Owner { trees, original }| {
            let original = original.as_ref()?;
            let mut model = Model { symbols: &trees.symbols, ..original.model()?.clone() };
            let pairs = original.trees().units.iter().zip(&trees.units).filter(|(old, new)| !Arc::ptr_eq(old, new));
            Moves::between(pairs.map(|(old, new)| (&**old, &**new))).apply(&mut model);
            Some(model)
        }))
    }

    pub fn trees(&self) -> &Trees {
        &self.0.borrow_owner().trees
    }

    pub fn model(&self) -> Option<&Model<'_>> {
        self.0.borrow_dependent().as_ref()
    }
}

/// For each tree that was replaced, by its address: the new one, and its declarations by the offsets of the old names.
struct Moves<'a>(FxHashMap<*const Unit, (&'a Unit, FxHashMap<u32, Declaration<'a>>)>);

impl<'a> Moves<'a> {
    fn between(pairs: impl Iterator<Item = (&'a Unit, &'a Unit)>) -> Moves<'a> {
        let moves = pairs.map(|(old, new)| {
            let offsets = Declaration::all(&old.tree.members).into_iter().map(|it| it.name().span.start);
            (std::ptr::from_ref(old), (new, offsets.zip(Declaration::all(&new.tree.members)).collect()))
        });
        Moves(moves.collect())
    }

    /// Points a name at its new tree, and gives its declaration there.
    fn follow(&self, name: &mut Name<'a>) -> Option<Declaration<'a>> {
        let (unit, declarations) = self.0.get(&std::ptr::from_ref(name.unit))?;
        let declaration = declarations.get(&name.span.start).copied();
        // The name of the class has no declaration, but comes before every function and so stays where it is.
        *name = declaration.map_or(Name { unit, ..*name }, |declaration| Name::new(unit, declaration.name()));
        declaration
    }

    fn apply(&self, model: &mut Model<'a>) {
        let declared = &mut model.declared;
        let enum_names = declared.enums.iter_mut().flat_map(|it| it.values.iter_mut().chain([&mut it.name]));
        for name in declared.classes.iter_mut().map(|class| &mut class.name).chain(enum_names) {
            self.follow(name);
        }
        for info in &mut declared.structs {
            if let Some(Declaration::Struct(syntax, _)) = self.follow(&mut info.name) {
                info.syntax = syntax;
            }
        }
        for info in &mut declared.fields {
            if let Some(Declaration::Variable(variables, declarator)) = self.follow(&mut info.name) {
                info.syntax = Some((&variables.ty, declarator.length.as_deref()));
            }
        }
        for info in &mut declared.consts {
            if let Some(Declaration::Const(syntax)) = self.follow(&mut info.name) {
                info.value = &syntax.value;
            }
        }
        for info in &mut declared.states {
            if let Some(Declaration::State(syntax)) = self.follow(&mut info.name) {
                info.syntax = syntax;
            }
        }
        for info in &mut declared.functions {
            if let Some(Declaration::Function(syntax)) = self.follow(&mut info.name) {
                info.syntax = syntax;
                for (parameter, written) in info.parameters.iter_mut().zip(&syntax.parameters) {
                    parameter.name = Name::new(info.name.unit, written.declarator.name);
                }
            }
        }
    }
}
