//! Which functions override which, as slots in virtual-call tables.
//!
//! Functions share a slot only if their name and whole signature agree, so a virtual call cannot reach code that
//! reads its arguments as other types.

use super::hierarchy::Hierarchy;
use super::members::Members;
use crate::package::*;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// A name with a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selector(u32);

#[derive(PartialEq, Eq, Hash)]
struct Signature {
    parameters: Vec<(Type, bool)>,
    result: Option<Type>,
    latent: bool,
}

impl Signature {
    fn of(function: &Function) -> Signature {
        Signature {
            parameters: function.parameters.iter().map(|it| (it.ty.erased(), it.is_out())).collect(),
            result: function.result.map(Type::erased),
            latent: function.is(FunctionFlags::LATENT),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Uses {
    has_optional: bool,
    in_interface: bool,
    in_state: bool,
}

/// Which functions override each other, and their slots in the tables of virtual calls.
#[derive(Debug)]
pub struct Selectors {
    signatures: Vec<u32>,
    selectors: Vec<Selector>,
    uses: Vec<Uses>,
    slots: Vec<Option<u32>>,
    is_overridden: Vec<bool>,
    /// A function for each of the first slots. They are the same in every class, so an interface's call is a virtual call.
    pub interface_functions: Vec<FunctionId>,
}

impl Selectors {
    pub(super) fn new(package: &PackageTables, hierarchy: &Hierarchy, members: &Members) -> Selectors {
        let mut signatures = IndexSet::<_, FxBuildHasher>::default();
        let mut selectors = IndexSet::<_, FxBuildHasher>::default();
        let mut table = Selectors {
            signatures: Vec::new(),
            selectors: Vec::new(),
            uses: Vec::new(),
            slots: vec![None; package.functions.len()],
            is_overridden: Vec::new(),
            interface_functions: Vec::new(),
        };
        for function in &package.functions {
            let signature = signatures.insert_full(Signature::of(function)).0;
            let selector = selectors.insert_full((function.name, signature)).0;
            table.signatures.push(signature as u32);
            table.selectors.push(Selector(selector as u32));
            table.uses.resize(selectors.len(), Uses::default());
            table.uses[selector].has_optional |= function.parameters.iter().any(Parameter::is_optional);
            table.uses[selector].in_interface |= package.is_interface(function.class);
            table.uses[selector].in_state |= function.state.is_some();
        }
        table.find_overrides(package, hierarchy);
        table.assign_slots(package, hierarchy, members);
        table
    }

    fn find_overrides(&mut self, package: &PackageTables, hierarchy: &Hierarchy) {
        let ignored = FxHashSet::from_iter(package.states.iter().flat_map(|state| &state.ignores));
        let varies = |id: FunctionId| {
            ignored.contains(&package[id].name) || self.uses(id).in_state || package.is_interface(package[id].class)
        };
        self.is_overridden = package.function_ids().map(varies).collect();
        let family = |id: FunctionId| hierarchy.family(package[id].class);
        let mut sorted = Vec::from_iter(package.function_ids().map(|id| (self.of(id).0, family(id).start, id)));
        sorted.sort_unstable();
        for &[(selector, order, id), (next_selector, next_order, next)] in sorted.array_windows() {
            self.is_overridden[id.index()] |= selector == next_selector && family(id).contains(&next_order);
            self.is_overridden[next.index()] |= (selector, order) == (next_selector, next_order);
        }
    }

    fn assign_slots(&mut self, package: &PackageTables, hierarchy: &Hierarchy, members: &Members) {
        // In preorder, the slots of a class are those of its parent and then its own, so one list serves all.
        let mut slots = IndexSet::<Selector, FxBuildHasher>::default();
        let of_interfaces = package.function_ids().filter(|&id| package.is_interface(package[id].class));
        self.interface_functions = of_interfaces.filter(|&id| slots.insert(self.of(id))).collect();
        let mut slot_counts = vec![0; package.classes.len()];
        for &class in &hierarchy.preorder {
            let inherited =
                package[class].parent.map_or(self.interface_functions.len(), |parent| slot_counts[parent.index()]);
            while slots.len() > inherited {
                slots.pop();
            }
            for &function in members.functions(class) {
                if !package[function].is(FunctionFlags::FINAL) || self.uses(function).in_interface {
                    slots.insert(self.of(function));
                }
            }
            for &function in members.functions(class) {
                self.slots[function.index()] = slots.get_index_of(&self.of(function)).map(|slot| slot as u32);
            }
            slot_counts[class.index()] = slots.len();
        }
    }

    #[inline]
    fn uses(&self, function: FunctionId) -> Uses {
        self.uses[self.of(function).0 as usize]
    }

    /// Functions with one selector override each other.
    #[inline]
    pub fn of(&self, function: FunctionId) -> Selector {
        self.selectors[function.index()]
    }

    /// A final function that overrides nothing has no slot.
    #[inline]
    pub fn slot(&self, function: FunctionId) -> Option<u32> {
        self.slots[function.index()]
    }

    /// Whether a virtual call of it can reach anything else, in any class or state.
    #[inline]
    pub fn is_overridden(&self, function: FunctionId) -> bool {
        self.slot(function).is_some() && self.is_overridden[function.index()]
    }

    /// Whether the two take and give the same types, whatever their names.
    #[inline]
    pub fn same_signature(&self, one: FunctionId, other: FunctionId) -> bool {
        self.signatures[one.index()] == self.signatures[other.index()]
    }

    /// Whether the function or an override may ask which arguments were left out.
    #[inline]
    pub fn may_have_optional(&self, function: FunctionId) -> bool {
        self.uses(function).has_optional
    }
}
