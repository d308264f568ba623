//! Cuts a mod's imports down to those that it depends on, so that a patch of anything else cannot stop it loading.

use super::lookup::Lookup;
use super::numbering::{Id, Numbering, Refers, Table, imports, own};
use crate::bytecode::{Op, Operation, decode};
use crate::package::*;
use crate::schema::Members;
use rustc_hash::FxHashSet;

impl PackageTables {
    /// For a package that the compiler has just made, and whose imports are all of the game's declarations.
    pub fn without_unused_imports(mut self) -> PackageTables {
        let mut kept = Kept::new(&self);
        let values = keep_what_names_tie(&self, &mut kept);
        for id in Vec::from_iter(imports::<EnumId>(&self)) {
            let numbered = (0..=u8::MAX).zip(&mut self.enums[id.index()].values);
            for (_, name) in numbered.filter(|(value, _)| !values.contains(&(id, *value))) {
                *name = NameId::NONE;
            }
        }
        for id in Vec::from_iter(imports::<StateId>(&self)) {
            let state = &mut self.states[id.index()];
            (state.extends, state.ignores) = (NameId::NONE, Vec::new());
        }
        kept.follow_references(&self);
        for id in Vec::from_iter(imports::<ClassId>(&self).filter(|&id| kept.has(id))) {
            let class = among_kept(&self, id, &kept);
            self.classes[id.index()] = class;
        }
        kept.extract(self)
    }
}

/// Keeps the imports that the mod's classes depend on with no index to show it, and gives the enum values that it uses.
fn keep_what_names_tie(package: &PackageTables, kept: &mut Kept) -> FxHashSet<(EnumId, u8)> {
    let members = Members::new(package);
    let lookup = Lookup { package, members: &members };
    let mut values = FxHashSet::default();
    for id in own::<FunctionId>(package) {
        kept.add(&lookup.overridden(id));
        for instruction in decode(&package[id].body, &package.kinds).unwrap_or_default() {
            match instruction.operation {
                Operation::Op(Op::EnumValue(id, value)) => _ = values.insert((id, value)),
                // Its ancestors tell linking that the asset must exist.
                Operation::Op(Op::Asset(class, _)) if package.extends_importers_class(class, "Asset") => {
                    for ancestor in package.lineage(class) {
                        kept.add(&ancestor);
                    }
                }
                // Linking tells `Super` from `Super(Ancestor)` by whether this is the function that is called.
                Operation::Op(Op::Call(callee, _)) if !package[callee].is(FunctionFlags::FINAL) => {
                    kept.add(&lookup.inherited(id, package[callee].name));
                }
                _ => {}
            }
        }
    }
    for state in own::<StateId>(package).map(|id| &package[id]) {
        kept.add(&package[state.class].parent.and_then(|parent| lookup.state(parent, state.name)));
        kept.add(&lookup.state(state.class, state.extends));
    }
    let implemented = own::<ClassId>(package).flat_map(|class| &package[class].interfaces);
    for interface in implemented.flat_map(|&named| package.lineage(named)).filter(|&it| package.is_interface(it)) {
        let wanted = members.functions(interface).iter().filter(|&&id| package[id].kind == FunctionKind::Plain);
        for id in wanted {
            kept.add(id);
        }
    }
    values
}

/// An imported class with those of its ancestors and interfaces that are kept.
fn among_kept(package: &PackageTables, id: ClassId, kept: &Kept) -> Class {
    let dropped = package.lineage(id).skip(1).take_while(|&ancestor| !kept.has(ancestor));
    let named = std::iter::once(id).chain(dropped).flat_map(|class| &package[class].interfaces);
    let nearest = named.filter_map(|&interface| package.lineage(interface).find(|&it| kept.has(it)));
    Class {
        parent: package.lineage(id).skip(1).find(|&ancestor| kept.has(ancestor)),
        interfaces: nearest.filter(|&it| package.is_interface(it)).collect(),
        config: NameId::NONE,
        ..package[id].clone()
    }
}

struct Kept {
    tables: [Vec<bool>; Table::ALL.len()],
    /// Those whose own references are not yet kept.
    fresh: Vec<(Table, u32)>,
}

impl Kept {
    /// Starts with all that is the mod's own.
    fn new(package: &PackageTables) -> Kept {
        let mut kept =
            Kept { tables: Table::ALL.map(|table| vec![false; table.len(package) as usize]), fresh: Vec::new() };
        for table in Table::ALL.into_iter().filter(|&table| table != Table::Names) {
            for it in (0..table.len(package)).filter(|&it| !table.is_import(package, it)) {
                kept.mark(table, it);
            }
        }
        kept.add(&NameId::NONE);
        kept.add(&package.class_ids().find(|&class| package[class].parent.is_none()));
        kept.add(&package.kinds);
        kept.add(&package.replication);
        kept
    }

    fn has<I: Id>(&self, id: I) -> bool {
        self.tables[I::TABLE as usize][id.number() as usize]
    }

    fn mark(&mut self, table: Table, index: u32) {
        if !std::mem::replace(&mut self.tables[table as usize][index as usize], true) {
            self.fresh.push((table, index));
        }
    }

    fn add(&mut self, referrer: &impl Refers) {
        referrer.clone().each_index(&mut |table, index| self.mark(table, *index));
    }

    fn follow_references(&mut self, package: &PackageTables) {
        while let Some((table, index)) = self.fresh.pop() {
            match table {
                Table::Names | Table::Files => {}
                Table::Classes => match &package[ClassId(index)] {
                    class if table.is_import(package, index) => self.add(&vec![class.name, class.package]),
                    class => self.add(class),
                },
                Table::Structs => self.add(&package[StructId(index)]),
                Table::Enums => self.add(&package[EnumId(index)]),
                Table::Fields => self.add(&package[FieldId(index)]),
                Table::States => self.add(&package[StateId(index)]),
                Table::Functions => self.add(&package[FunctionId(index)]),
            }
        }
    }

    fn extract(&self, package: PackageTables) -> PackageTables {
        let mut numbering = Numbering::blank(&package);
        for table in Table::ALL {
            numbering.count_off(table, 0, |index| self.tables[table as usize][index as usize]);
        }
        PackageTables {
            names: self.entries(Table::Names, package.names),
            kinds: renumbered(&numbering, package.kinds),
            classes: renumbered(&numbering, self.entries(Table::Classes, package.classes)),
            structs: renumbered(&numbering, self.entries(Table::Structs, package.structs)),
            enums: renumbered(&numbering, self.entries(Table::Enums, package.enums)),
            fields: renumbered(&numbering, self.entries(Table::Fields, package.fields)),
            states: renumbered(&numbering, self.entries(Table::States, package.states)),
            functions: renumbered(&numbering, self.entries(Table::Functions, package.functions)),
            replication: renumbered(&numbering, package.replication),
            ..package
        }
    }

    fn entries<T>(&self, table: Table, all: Vec<T>) -> Vec<T> {
        all.into_iter()
            .zip(&self.tables[table as usize])
            .filter_map(|(entry, is_kept)| is_kept.then_some(entry))
            .collect()
    }
}

fn renumbered<T: Refers>(numbering: &Numbering, entries: Vec<T>) -> Vec<T> {
    numbering.apply(&entries).expect("all that a kept entry refers to is kept")
}
