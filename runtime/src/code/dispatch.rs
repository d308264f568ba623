//! Which function each call reaches, for one class in one state.

use super::{Callee, Entry, Labels, Shared, WorldRules};
use crate::bytecode::{Op, Operation, decode};
use crate::package::*;
use crate::schema::{Layout, Schema};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Finds an entry in the image.
pub(super) type Entries<'a> = &'a dyn Fn(Callee) -> Shared<Entry>;

/// The events that the world sends most, unless they do nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Handlers {
    pub tick: Option<Callee>,
    pub timer: Option<Callee>,
    pub begin_state: Option<Callee>,
    pub end_state: Option<Callee>,
}

/// Every object points to one of these, and changes state by pointing to another.
#[derive(Clone, Debug)]
pub(crate) struct Dispatch {
    slots: Vec<Shared<Entry>>,
    /// Where `slots` starts, and where those of the class in no state do.
    pub first_slot: Shared<Shared<Entry>>,
    pub first_global_slot: Shared<Shared<Entry>>,
    pub class: ClassId,
    /// The class's position in the hierarchy's preorder.
    pub order: u32,
    pub layout: Shared<Layout>,
    /// The state, then those that it extends. Empty for no state.
    pub states: Vec<NameId>,
    /// Whether the state's last declaration is `simulated`. No state inherits that.
    pub is_simulated: bool,
    pub handlers: Handlers,
    /// In UE1, the probe functions that the state ignores. Not even `Super` or `Global` reaches them.
    pub ignored_probes: Vec<NameId>,
    /// The functions outside any state, which all of a class's tables share, and those of the state.
    global_by_name: Arc<FxHashMap<NameId, Callee>>,
    by_name: FxHashMap<NameId, Callee>,
    labels: Labels<FunctionId>,
}

impl Dispatch {
    pub(super) fn stateless(schema: &Schema, class: ClassId, entries: Entries) -> Dispatch {
        let mut dispatch = Dispatch {
            slots: schema.selectors.interface_functions.iter().map(|&function| entries(muted(function))).collect(),
            first_slot: Shared::default(),
            first_global_slot: Shared::default(),
            class,
            order: schema.hierarchy.family(class).start,
            layout: Shared::new(schema.class_layout(class)),
            states: Vec::new(),
            is_simulated: false,
            handlers: Handlers::default(),
            ignored_probes: Vec::new(),
            global_by_name: Arc::default(),
            by_name: FxHashMap::default(),
            labels: Labels::default(),
        };
        let lineage = Vec::from_iter(schema.package.lineage(class));
        let mut declared = FxHashSet::default();
        for &function in lineage.iter().rev().flat_map(|&class| schema.members.functions(class)) {
            // A function that only a state declares does nothing outside that state.
            if let Some(slot) = schema.selectors.slot(function) {
                dispatch.slots.resize(dispatch.slots.len().max(slot as usize + 1), entries(muted(function)));
                if declared.insert(slot) {
                    dispatch.slots[slot as usize] = entries(muted(function));
                }
            }
            if schema.package[function].state.is_none() {
                dispatch.install(schema, function.into(), entries);
            }
        }
        dispatch.first_slot = Shared::first_of(&dispatch.slots);
        dispatch.global_by_name = Arc::new(std::mem::take(&mut dispatch.by_name));
        Dispatch { first_global_slot: dispatch.first_slot, ..dispatch }
    }

    /// A state's parts in this class and its ancestors come first, then the state that it extends, then no state.
    ///
    /// Only the parts that `viewer` declares or inherits count. In UE1, `extends` is likewise seen from its own class.
    pub(super) fn in_state<'a>(
        &self,
        schema: &Schema,
        rules: &WorldRules,
        (state, mut viewer): (NameId, ClassId),
        parts_of: impl Fn(NameId) -> &'a [StateId],
        entries: Entries,
    ) -> Dispatch {
        let package = &schema.package;
        let mut dispatch = self.clone();
        dispatch.first_slot = Shared::first_of(&dispatch.slots);
        let mut parts = Vec::<StateId>::new();
        let mut next = Some(state);
        while let Some(name) = next.filter(|name| !dispatch.states.contains(name)) {
            let first = parts.len();
            parts.extend(parts_of(name).iter().filter(|&&part| schema.hierarchy.descends(viewer, package[part].class)));
            let extending = parts[first..].iter().map(|&part| &package[part]).find(|it| it.extends != NameId::NONE);
            next = extending.map(|part| part.extends);
            if let Some(part) = extending.filter(|_| rules.follows_ue1) {
                viewer = part.class;
            }
            dispatch.states.push(name);
        }
        dispatch.is_simulated = parts.first().is_some_and(|&part| package[part].flags.contains(StateFlags::SIMULATED));
        for (index, &part) in parts.iter().enumerate().rev() {
            for ignored in &package[part].ignores {
                if rules.follows_ue1 && rules.probes.contains(ignored) {
                    // There a state inherits the ignoring of other functions only.
                    if index > 0 {
                        continue;
                    }
                    dispatch.ignored_probes.push(*ignored);
                }
                if let Some(callee) = dispatch.function(*ignored) {
                    dispatch.install(schema, muted(callee.function), entries);
                }
            }
            for &function in schema.members.functions_in(part) {
                dispatch.install(schema, function.into(), entries);
            }
        }
        let codes = parts.iter().filter_map(|&part| package[part].code);
        dispatch.labels = codes.flat_map(|code| labels_in(package, code).map(move |label| (label, code))).collect();
        dispatch
    }

    fn install(&mut self, schema: &Schema, callee: Callee, entries: Entries) {
        let function = &schema.package[callee.function];
        if matches!(function.kind, FunctionKind::Plain | FunctionKind::Delegate) {
            self.by_name.insert(function.name, callee);
        }
        if let Some(slot) = schema.selectors.slot(callee.function) {
            self.slots[slot as usize] = entries(callee);
        }
    }

    pub(super) fn with_handlers(mut self, package: &PackageTables, rules: &WorldRules) -> Dispatch {
        let [tick, timer, begin_state, end_state] =
            [rules.tick_event, rules.timer_event, rules.begin_state_event, rules.end_state_event]
                .map(|event| self.handler(package, event));
        self.handlers = Handlers { tick, timer, begin_state, end_state };
        self
    }

    /// Whether the two are of one class in one image, whatever their states.
    #[inline]
    pub fn is_sibling_of(&self, other: &Dispatch) -> bool {
        Arc::ptr_eq(&self.global_by_name, &other.global_by_name)
    }

    #[inline]
    pub fn state(&self) -> NameId {
        self.states.first().copied().unwrap_or(NameId::NONE)
    }

    #[inline]
    pub fn function(&self, name: NameId) -> Option<Callee> {
        self.by_name.get(&name).or_else(|| self.global_by_name.get(&name)).copied()
    }

    /// The function with this name, unless calling it would do nothing.
    pub fn handler(&self, package: &PackageTables, name: NameId) -> Option<Callee> {
        self.function(name).filter(|callee| {
            let function = &package[callee.function];
            let acts = function.body.code.first().is_some_and(|&first| first != Op::Return.byte());
            !callee.muted && (acts || function.is(FunctionFlags::NATIVE))
        })
    }

    /// Where the table has the entry for a slot, which is that of a function that this class has.
    #[inline(always)]
    pub fn slot(&self, slot: u32) -> Shared<Shared<Entry>> {
        debug_assert!((slot as usize) < self.slots.len());
        self.first_slot.element(slot)
    }

    /// As `slot`, whatever the state.
    #[inline(always)]
    pub fn global_slot(&self, slot: u32) -> Shared<Shared<Entry>> {
        debug_assert!((slot as usize) < self.slots.len());
        self.first_global_slot.element(slot)
    }

    /// What a virtual call of a function which this class has reaches.
    #[inline(always)]
    pub fn override_of(&self, declared: &Entry) -> Shared<Entry> {
        if declared.slot == Entry::NO_SLOT { Shared::new(declared) } else { self.slots[declared.slot as usize] }
    }

    /// The state code that has this label.
    #[inline]
    pub fn code_with(&self, label: NameId) -> Option<FunctionId> {
        self.labels.get(label)
    }
}

fn muted(function: FunctionId) -> Callee {
    Callee { function, muted: true }
}

fn labels_in(package: &PackageTables, code: FunctionId) -> impl Iterator<Item = NameId> {
    let instructions = decode(&package[code].body, &package.kinds).expect("loading decoded it");
    instructions.into_iter().filter_map(|instruction| match instruction.operation {
        Operation::Op(Op::Label(name)) => Some(name),
        _ => None,
    })
}
