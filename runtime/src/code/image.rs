//! All of a program's lowered code and dispatch tables. Each is made when it is first needed.

use super::{CallLayout, Callee, Dispatch, Entry, Shared, WorldRules};
use crate::names::Names;
use crate::package::{ClassId, FunctionId, NameId, StateFlags, StateId};
use crate::schema::{Schema, Selector};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// The names of the functions and labels that the VM itself calls on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Events {
    pub begin: NameId,
    pub auto: NameId,
    pub begin_state: NameId,
    pub end_state: NameId,
    pub pushed_state: NameId,
    pub popped_state: NameId,
    pub paused_state: NameId,
    pub continued_state: NameId,
}

impl Events {
    pub fn new(names: &mut Names) -> Events {
        // A host can disable it in a program that never mentions it.
        names.intern("Tick");
        Events {
            begin: names.intern("Begin"),
            auto: names.intern("Auto"),
            begin_state: names.intern("BeginState"),
            end_state: names.intern("EndState"),
            pushed_state: names.intern("PushedState"),
            popped_state: names.intern("PoppedState"),
            paused_state: names.intern("PausedState"),
            continued_state: names.intern("ContinuedState"),
        }
    }
}

#[derive(Debug)]
struct ClassTables {
    stateless: Dispatch,
    states: FxHashMap<NameId, StateTable>,
    auto_state: NameId,
}

#[derive(Debug)]
struct StateTable {
    /// The state, and the class from which it is seen.
    view: (NameId, ClassId),
    /// Its declarations, from the class's own up through those of its ancestors.
    parts: Vec<StateId>,
    dispatch: OnceLock<Box<Dispatch>>,
}

/// What the code does beside running. Each combination is lowered separately, so none pays for another's features.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flavor {
    /// It counts fuel.
    pub metered: bool,
    /// It has gates to machine code.
    pub tiered: bool,
    /// It lets a profiler take samples.
    pub sampled: bool,
    /// It has points, at which a debugger can stop it and set any variable.
    pub debugged: bool,
}

impl Flavor {
    pub(crate) const COUNT: usize = 16;

    pub(crate) fn index(self) -> usize {
        usize::from(self.metered)
            | usize::from(self.tiered) << 1
            | usize::from(self.sampled) << 2
            | usize::from(self.debugged) << 3
    }
}

#[derive(Debug)]
pub(crate) struct Image {
    pub flavor: Flavor,
    schema: Arc<Schema>,
    pub rules: Arc<WorldRules>,
    entries: Vec<[Entry; 2]>,
    classes: Vec<OnceLock<Box<ClassTables>>>,
    /// The functions that a virtual call can reach, by name and signature.
    #[cfg_attr(not(feature = "jit"), expect(dead_code))]
    namesakes: OnceLock<FxHashMap<Selector, Vec<FunctionId>>>,
}

impl Image {
    /// `stub` is what machine code calls in place of a function that has none yet.
    pub fn new(schema: Arc<Schema>, rules: Arc<WorldRules>, flavor: Flavor, stub: u64) -> Image {
        let slot = |id| schema.selectors.slot(id).filter(|_| schema.selectors.is_overridden(id));
        let entries_of = |id| [false, true].map(|muted| Entry::new(id, slot(id), muted, stub));
        let entries = schema.package.function_ids().map(entries_of).collect();
        let classes = schema.package.class_ids().map(|_| OnceLock::new()).collect();
        Image { flavor, schema, rules, entries, classes, namesakes: OnceLock::new() }
    }

    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    /// Each function's entry and its muted one.
    pub fn entries(&self) -> &[Entry] {
        self.entries.as_flattened()
    }

    #[inline]
    pub fn entry(&self, callee: impl Into<Callee>) -> &Entry {
        let Callee { function, muted } = callee.into();
        &self.entries[function.index()][usize::from(muted)]
    }

    /// The functions with code that a virtual call of this one may reach, itself among them.
    #[cfg(feature = "jit")]
    pub fn overrides(&self, declared: FunctionId) -> impl Iterator<Item = FunctionId> {
        let Schema { package, selectors, .. } = &*self.schema;
        let namesakes = self.namesakes.get_or_init(|| {
            let mut namesakes = FxHashMap::<_, Vec<_>>::default();
            for function in package.function_ids().filter(|&it| selectors.slot(it).is_some()) {
                namesakes.entry(selectors.of(function)).or_default().push(function);
            }
            namesakes
        });
        let is_reached = move |&it: &FunctionId| {
            !package.is_interface(package[it].class) && self.schema.is_a(package[it].class, package[declared].class)
        };
        namesakes.get(&selectors.of(declared)).into_iter().flatten().copied().filter(is_reached)
    }

    /// For one of its entries.
    #[inline(always)]
    pub fn call_layout<'a>(&self, entry: &'a Entry) -> &'a CallLayout {
        entry.call_layout.get_or_init(|| {
            let layout = CallLayout::new(&self.schema, entry.function);
            Box::new(CallLayout { takes_detour: layout.takes_detour || self.flavor.debugged, ..layout })
        })
    }

    #[inline]
    pub fn stateless(&self, class: ClassId) -> &Dispatch {
        &self.tables(class).stateless
    }

    /// `None` if the class has no such state.
    #[inline]
    pub fn in_state(&self, class: ClassId, state: NameId) -> Option<&Dispatch> {
        let tables = self.tables(class);
        if state == NameId::NONE {
            return Some(&tables.stateless);
        }
        let table = tables.states.get(&state)?;
        Some(table.dispatch.get_or_init(|| {
            let parts_of = |name| tables.states.get(&name).map_or(&[][..], |table| &table.parts);
            let entries = |callee: Callee| Shared::new(self.entry(callee));
            let dispatch = tables.stateless.in_state(&self.schema, &self.rules, table.view, parts_of, &entries);
            Box::new(dispatch.with_handlers(&self.schema.package, &self.rules))
        }))
    }

    /// What to ask `in_state` for. That is `Auto` itself where no other name leads to the same table.
    pub fn auto_state(&self, class: ClassId) -> NameId {
        self.tables(class).auto_state
    }

    #[inline]
    fn tables(&self, class: ClassId) -> &ClassTables {
        self.classes[class.index()].get_or_init(|| {
            let package = &self.schema.package;
            let parts = || package.lineage(class).flat_map(|it| self.schema.members.states(it));
            let mut states = FxHashMap::<_, StateTable>::default();
            let table = |view| StateTable { view, parts: Vec::new(), dispatch: OnceLock::new() };
            for &part in parts() {
                let name = package[part].name;
                states.entry(name).or_insert_with(|| table((name, class))).parts.push(part);
            }
            let stateless = Dispatch::stateless(&self.schema, class, &|it| Shared::new(self.entry(it)));
            let auto = parts().map(|&part| &package[part]).find(|state| state.flags.contains(StateFlags::AUTO));
            let mut auto_state = auto.map_or(NameId::NONE, |state| state.name);
            // UE1 enters the very declaration that says `auto`, and passes over the overrides that do not.
            if let Some(auto) = auto.filter(|_| self.rules.follows_ue1) {
                let is_overridden = package[states[&auto.name].parts[0]].class != auto.class;
                states.insert(self.rules.auto, table((auto.name, auto.class)));
                if is_overridden {
                    auto_state = self.rules.auto;
                }
            }
            Box::new(ClassTables { stateless: stateless.with_handlers(package, &self.rules), states, auto_state })
        })
    }
}
