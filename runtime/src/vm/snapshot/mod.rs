//! Saving a VM, loading one into the same build or a patched one, and hot reload, which is both.
//!
//! A load builds a second machine, and that replaces the first only once all of the save is read.

mod declarations;
mod plan;
mod read_frames;
mod read_values;
mod reader;
mod write_frames;
mod write_values;
mod writer;

pub(super) use reader::{Outcome, Reader, damaged};
pub(super) use writer::Writer;

use super::{Machine, Object, Program, Vm};
use crate::error::{LoadError, Result, load_error};
use crate::heap::ObjectPtr;
use rustc_hash::FxHashMap;
use std::fmt;

/// How well the code that was waiting fits the build that it was loaded into. For a whole save it is the worst of all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    /// It goes on in functions that have not changed.
    #[default]
    Exact,
    /// It goes on at the same place, in a function that has changed.
    Relocated,
    /// Its place is gone, so it starts again from the label above, or from the start of its function.
    Restarted,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fit::Exact => "exact",
            Fit::Relocated => "relocated",
            Fit::Restarted => "restarted",
        })
    }
}

/// What a load has to say.
#[derive(Clone, Debug, Default)]
pub struct Restored {
    fit: Fit,
    remarks: Vec<String>,
    note: Vec<u8>,
    kept: Vec<Object>,
}

impl Restored {
    /// Where the waiting code goes on.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// A sentence for each place that moved or is gone, and for each thing that the save had and this build lacks.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// What was given to [`Vm::save_with`].
    pub fn note(&self) -> &[u8] {
        &self.note
    }

    /// New handles for the objects that were [kept](crate::Context::keep), in the order in which they were kept.
    /// One whose class is gone is `None`.
    pub fn kept(&self) -> &[Object] {
        &self.kept
    }
}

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
        Writer::new(&self.0, true).write(note).map(|(bytes, _)| bytes)
    }

    /// Replaces the running state with a save from this build or another one. After an error nothing has changed.
    ///
    /// The options and the fuel stay. Every [`Object`] that the host holds goes stale: see [`Restored::kept`].
    pub fn load(&mut self, save: &[u8]) -> Result<Restored, LoadError> {
        let program = self.0.keeps_program_alive.clone();
        let (mut machine, mut restored, kept) = self.0.restore(&program, save, |reader| reader.kept())?;
        let handle = |object: Option<ObjectPtr>| object.map_or(Object::NONE, |object| machine.handles.keep(object));
        restored.kept = kept.into_iter().map(handle).collect();
        self.0 = machine;
        Ok(restored)
    }

    /// Goes on in another build, as if it were saved and loaded there. After an error nothing has changed.
    ///
    /// Kept objects, the game's state and the Rust values behind objects carry over, and need no hooks. A
    /// [`Class`](crate::Class), a [`Name`](crate::Name) or a [`Function`](crate::Function) must be looked up again.
    pub fn reload(&mut self, program: &Program) -> Result<Restored, LoadError> {
        let (save, old) = Writer::new(&self.0, false).write(&[]).map_err(|error| load_error(error.message()))?;
        let (mut machine, mut restored, new) = self.0.restore(program, &save, |reader| Ok(reader.objects.clone()))?;
        let moved: FxHashMap<_, _> = old.into_iter().zip(new).filter_map(|(old, new)| Some((old, new?))).collect();
        let attached = self.0.host.attached.drain().filter_map(|(object, value)| Some((*moved.get(&object)?, value)));
        machine.host.attached = attached.collect();
        std::mem::swap(&mut machine.handles, &mut self.0.handles);
        restored.kept = machine.handles.move_kept(|object| moved.get(&object).copied());
        self.0 = machine;
        Ok(restored)
    }
}

impl Machine {
    /// A machine with the saved state. On success it has taken over this one's sink and game state.
    fn restore<T>(
        &mut self,
        program: &Program,
        save: &[u8],
        inspect: impl FnOnce(&Reader) -> Result<T, LoadError>,
    ) -> Result<(Box<Machine>, Restored, T), LoadError> {
        let mut machine = Box::new(self.successor(program).map_err(|error| load_error(error.message()))?);
        // Defaults can have literals that ask the host.
        machine.host.state = self.host.state.take();
        let outcome = Reader::read(&mut machine, save, inspect);
        match outcome {
            Ok((restored, found)) => {
                std::mem::swap(&mut machine.sink, &mut self.sink);
                Ok((machine, restored, found))
            }
            Err(error) => {
                self.host.state = machine.host.state.take();
                Err(error)
            }
        }
    }
}
