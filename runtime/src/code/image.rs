//! All of a program's lowered code and dispatch tables. Each is made when it is first needed.

use super::{Dispatch, Entry, Shared};
use crate::names::Names;
use crate::package::{ClassId, FunctionId, NameId, StateId};
use crate::schema::Schema;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// The names of the functions and labels that the VM itself calls on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Events {
    pub tick: NameId,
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
        Events {
            tick: names.intern("Tick"),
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

#[derive(Debug, Default)]
struct StateTable {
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
}

impl Flavor {
    pub(crate) const COUNT: usize = 8;

    pub(crate) fn index(self) -> usize {
        usize::from(self.metered) | usize::from(self.tiered) << 1 | usize::from(self.sampled) << 2
    }
}

#[derive(Debug)]
pub(crate) struct Image {
    pub flavor: Flavor,
    pub events: Events,
    entries: Vec<[Entry; 2]>,
    classes: Vec<OnceLock<Box<ClassTables>>>,
}

impl Image {
    /// `stub` is what machine code calls in place of a function that has none yet.
    pub fn new(schema: &Schema, events: Events, flavor: Flavor, stub: u64) -> Image {
        let slot = |id| schema.selectors.slot(id).filter(|_| schema.selectors.is_overridden(id));
        let entries =
            schema.package.function_ids().map(|id| [false, true].map(|muted| Entry::new(id, slot(id), muted, stub)));
        let classes = schema.package.class_ids().map(|_| OnceLock::new());
        Image { flavor, events, entries: entries.collect(), classes: classes.collect() }
    }

    /// Each function's entry and its muted one.
    #[cfg(feature = "jit")]
    pub fn entries(&self) -> Shared<[Entry; 2]> {
        Shared::first_of(&self.entries)
    }

    #[inline]
    pub fn entry(&self, function: FunctionId) -> Shared<Entry> {
        self.entry_or_muted(function, false)
    }

    #[inline]
    fn entry_or_muted(&self, function: FunctionId, muted: bool) -> Shared<Entry> {
        Shared::new(&self.entries[function.index()][usize::from(muted)])
    }

    pub fn stateless(&self, schema: &Schema, class: ClassId) -> Shared<Dispatch> {
        Shared::new(&self.tables(schema, class).stateless)
    }

    /// `None` if the class has no such state.
    pub fn in_state(&self, schema: &Schema, class: ClassId, state: NameId) -> Option<Shared<Dispatch>> {
        let tables = self.tables(schema, class);
        if state == NameId::NONE {
            return Some(Shared::new(&tables.stateless));
        }
        let dispatch = tables.states.get(&state)?.dispatch.get_or_init(|| {
            let parts_of = |name| tables.states.get(&name).map_or(&[][..], |table| &table.parts);
            let dispatch =
                tables.stateless.in_state(schema, state, parts_of, &|id, muted| self.entry_or_muted(id, muted));
            Box::new(self.with_tick(schema, dispatch))
        });
        Some(Shared::new(dispatch))
    }

    pub fn auto_state(&self, schema: &Schema, class: ClassId) -> NameId {
        self.tables(schema, class).auto_state
    }

    fn tables(&self, schema: &Schema, class: ClassId) -> &ClassTables {
        self.classes[class.index()].get_or_init(|| {
            let package = &schema.package;
            let parts = || package.lineage(class).flat_map(|it| schema.members.states(it));
            let mut states = FxHashMap::<_, StateTable>::default();
            parts().for_each(|&part| states.entry(package[part].name).or_default().parts.push(part));
            let stateless = Dispatch::stateless(schema, class, &|id, muted| self.entry_or_muted(id, muted));
            Box::new(ClassTables {
                stateless: self.with_tick(schema, stateless),
                states,
                auto_state: parts()
                    .map(|&part| &package[part])
                    .find(|state| state.auto)
                    .map_or(NameId::NONE, |state| state.name),
            })
        })
    }

    fn with_tick(&self, schema: &Schema, mut dispatch: Dispatch) -> Dispatch {
        dispatch.tick = dispatch.handler(&schema.package, self.events.tick);
        dispatch
    }
}
