//! Saving a VM, loading one into the same build or a patched one, and hot reload, which is both.
//!
//! A load builds a second VM, and that replaces the first only once all of the save is read.
#![forbid(unsafe_code)]

mod after_load;
mod frame_values;
mod progress_tag;
mod read;
mod restored;
mod write;

pub use restored::{Fit, Restored};

use super::debug::report_replaced;
use super::exec::Machine;
use super::host::{Program, Vm};
use super::options::Setup;
use super::parts::Parts;
use crate::error::{LoadError, Result};
use crate::heap::Heap;
use read::{Contents, failed};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use write::HostValuesIn;

impl Vm {
    /// The whole running state, as bytes that hold no code. Equal states give equal bytes.
    ///
    /// It fails if an object has a Rust value behind it that has no [`saved`](crate::Registry::saved) hook.
    ///
    /// ```
    /// # fn quick_save(vm: &mut usc_runtime::Vm) -> Result<(), Box<dyn std::error::Error>> {
    /// let bytes = vm.save()?;
    /// let restored = vm.load(&bytes)?;
    /// assert_eq!(restored.fit(), usc_runtime::Fit::Exact);
    /// # Ok(()) }
    /// ```
    pub fn save(&self) -> Result<Vec<u8>> {
        self.save_with(&[])
    }

    /// As [`save`](Self::save), with bytes of the host's own, which [`Restored::note`] gives back.
    pub fn save_with(&self, note: &[u8]) -> Result<Vec<u8>> {
        Ok(write::write(self.instance.heap(), self.instance.parts(), note, HostValuesIn::Save)?.file)
    }

    /// Replaces the running state with a save from this build or another one. After an error nothing has changed.
    ///
    /// Last, each object that has the event `PostLoadSavedGame` gets it. An error there is a remark.
    ///
    /// The options and the fuel stay. Every [`Object`](crate::Object) that the host holds goes stale: see [`Restored::kept`].
    pub fn load(&mut self, save: &[u8]) -> Result<Restored, LoadError> {
        let (mut successor, contents) = self.restore(&self.program.clone(), save)?;
        let Contents { mut restored, objects, kept, instances } = contents;
        let mut machine = successor.instance.machine();
        let (heap, parts) = machine.split();
        for index in kept {
            let object = index.and_then(|index| objects[index].as_ref());
            restored.kept.push(parts.handles.keep(object.map(|object| object.get(heap))));
        }
        self.give_way_to(successor);
        self.announce_load(instances.into_iter().filter_map(|index| objects[index].as_ref()), &mut restored);
        Ok(restored)
    }

    /// Goes on in another build, as if it were saved and loaded there. After an error nothing has changed.
    ///
    /// Kept objects, the game's state and the Rust values behind objects carry over, and need no hooks. A
    /// [`Class`](crate::Class), a [`Name`](crate::Name) or a [`Function`](crate::Function) must be looked up again.
    pub fn reload(&mut self, program: &Program) -> Result<Restored, LoadError> {
        let written =
            write::write(self.instance.heap(), self.instance.parts(), &[], HostValuesIn::Memory).map_err(failed)?;
        let (mut successor, Contents { mut restored, objects, instances, .. }) =
            self.restore(program, &written.file)?;
        let mut machine = successor.instance.machine();
        let (heap, parts) = machine.split();
        let pairs = written.objects.into_iter().zip(&objects);
        let moved: FxHashMap<_, _> = pairs.filter_map(|(old, new)| Some((old, new.as_ref()?.get(heap)))).collect();
        let old_parts = self.instance.parts_mut();
        for (object, value) in old_parts.host.take_all() {
            if let Some(&object) = moved.get(&object) {
                parts.host.attach(object, value);
            }
        }
        std::mem::swap(&mut parts.handles, &mut old_parts.handles);
        restored.kept = parts.handles.move_kept(|object| moved.get(&object).copied());
        // What the new code warns of is news. The reload stands, whatever the sink says.
        _ = parts.output.flush();
        self.give_way_to(successor);
        self.announce_load(instances.into_iter().filter_map(|index| objects[index].as_ref()), &mut restored);
        Ok(restored)
    }

    fn give_way_to(&mut self, mut successor: Vm) {
        report_replaced(self, &mut successor);
        *self = successor;
    }

    /// A VM with the saved state. On success it has taken over this one's sink and game state.
    fn restore(&mut self, program: &Program, save: &[u8]) -> Result<(Vm, Contents), LoadError> {
        let mut successor = Vm::empty(program, self.instance.setup().clone()).map_err(failed)?;
        successor.instance.set_fuel(self.instance.fuel());
        successor.budgets.carry_over(&self.budgets);
        let old_parts = self.instance.parts_mut();
        let mut machine = successor.instance.machine();
        let (heap, parts) = machine.split();
        // With the same program, the host's names stay good.
        if Arc::ptr_eq(&program.0, &self.program.0) {
            parts.names.made = old_parts.names.made.clone();
            heap.budget().charge(parts.names.made.bytes());
        }
        // Defaults can have literals that ask the host.
        parts.host.state = old_parts.host.state.take();
        std::mem::swap(&mut parts.host.borrower, &mut old_parts.host.borrower);
        let outcome = read::read(&mut machine, &program.0, save);
        let parts = machine.parts_mut();
        match outcome {
            Ok(_) => std::mem::swap(&mut parts.output, &mut old_parts.output),
            Err(_) => {
                old_parts.host.state = parts.host.state.take();
                std::mem::swap(&mut parts.host.borrower, &mut old_parts.host.borrower);
            }
        }
        Ok((successor, outcome?))
    }
}

/// A save that only [`load_replica`] reads.
pub(super) fn write_for_replica(heap: &Heap, parts: &Parts) -> Result<Vec<u8>> {
    Ok(write::write(heap, parts, &[], HostValuesIn::Replica)?.file)
}

/// A VM that goes on from an earlier state of another. It has no sink, and no script hears of the load.
pub(super) fn load_replica(original: &Machine, save: &[u8]) -> Result<Vm, LoadError> {
    let program = Program::of(original.parts()).expect("a VM that can be saved has a game");
    // Its garbage would be collected at other times, and must not end it.
    let mut replica = Vm::empty(&program, Setup { memory: None, ..original.setup().clone() }).map_err(failed)?;
    let mut machine = replica.instance.machine();
    let Contents { objects, kept, .. } = read::read(&mut machine, &program.0, save)?;
    let (heap, parts) = machine.split();
    for object in kept.into_iter().filter_map(|index| objects[index?].as_ref()) {
        parts.handles.keep(Some(object.get(heap)));
    }
    Ok(replica)
}
