//! The state of a VM, with its names and its messages.

use super::host::{Handles, HostValues};
use super::options::{Engine, Message, Setup, Sink};
use super::program::{Loaded, Program};
use super::stack::Stack;
use super::statics::Statics;
use super::world::World;
use crate::code::{Flavor, Image, Shared};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::Heap;
use crate::names::Names;
use crate::package::NameId;
use crate::schema::Schema;
use crate::settings::Settings;
use std::sync::atomic::Ordering::Relaxed;

/// What the table spends on a name, beside its text.
const NAME_OVERHEAD_BYTES: u64 = 48;

pub(crate) struct Machine {
    pub(super) stack: Stack,
    pub(super) heap: Heap,
    pub(super) world: World,
    pub(super) statics: Statics,
    pub(super) handles: Handles,
    pub(super) host: HostValues,
    pub(super) settings: Settings,
    pub(super) fuel: u64,
    pub(super) random_state: u64,
    pub(super) setup: Setup,
    pub(super) sink: Sink,
    #[cfg(feature = "jit")]
    pub(super) jit: super::tiering::JitState,
    names: Names,
    // These three are copied out before use, so that reading the program does not borrow the machine.
    pub(super) program: Shared<Loaded>,
    pub(super) schema: Shared<Schema>,
    pub(super) image: Shared<Image>,
    pub(super) keeps_program_alive: Program,
}

impl Machine {
    /// It has no game state yet, and drops its messages.
    pub(super) fn new(program: &Program, setup: Setup) -> Result<Machine> {
        let (loaded, tiered) = (&*program.0, cfg!(feature = "jit") && setup.engine != Engine::Interpreter);
        let flavor = Flavor { metered: setup.fuel.is_some(), tiered, sampled: setup.sample_flag.is_some() };
        Ok(Machine {
            stack: Stack::new(setup.call_depth)?,
            heap: Heap::new(setup.memory, setup.stresses_collector),
            world: World::default(),
            statics: Statics::new(&loaded.schema),
            handles: Handles::new(),
            host: HostValues::default(),
            settings: setup.settings.clone(),
            fuel: setup.fuel.unwrap_or_default(),
            random_state: setup.seed,
            names: Names::after(&loaded.names),
            #[cfg(feature = "jit")]
            jit: super::tiering::JitState::new(&setup),
            sink: Box::new(|_| Ok(())),
            program: Shared::new(loaded),
            schema: Shared::new(&loaded.schema),
            image: Shared::new(loaded.image(flavor)),
            keeps_program_alive: program.clone(),
            setup,
        })
    }

    /// An empty machine to load a save into. With the same program, the host's names stay good in it.
    pub(super) fn successor(&self, program: &Program) -> Result<Machine> {
        let mut machine = Machine::new(program, self.setup.clone())?;
        machine.fuel = self.fuel;
        if machine.program == self.program {
            self.names.texts().for_each(|text| _ = machine.intern(text));
        }
        Ok(machine)
    }

    pub(super) fn find_name(&self, text: &str) -> Option<NameId> {
        self.program.names.find(text).or_else(|| self.names.find(text))
    }

    pub(super) fn intern(&mut self, text: &str) -> NameId {
        self.find_name(text).unwrap_or_else(|| {
            self.heap.charge_permanently(text.len() as u64 + NAME_OVERHEAD_BYTES);
            self.names.intern(text)
        })
    }

    /// A name that the host brought from another VM may be unknown here.
    pub(super) fn name_text(&self, name: NameId) -> &str {
        self.program.names.text(name).or_else(|| self.names.text(name)).unwrap_or("None")
    }

    pub(super) fn log(&mut self, text: &str, tag: NameId) -> Result<()> {
        let tag = (tag != NameId::NONE).then(|| self.name_text(tag).to_owned());
        (self.sink)(Message::Log { text, tag: tag.as_deref() })
    }

    #[cold]
    pub(super) fn warn(&mut self, cause: Cause, message: impl Into<String>) -> Result<()> {
        let warning = self.with_stack(ScriptError::of(cause, message));
        (self.sink)(Message::Warning(&warning))
    }

    #[inline]
    pub(super) fn probe(&mut self) -> Result<()> {
        match &self.setup.sample_flag {
            Some(flag) if flag.load(Relaxed) => {
                flag.store(false, Relaxed);
                let stack = self.stack_trace();
                (self.sink)(Message::Sample(&stack))
            }
            _ => Ok(()),
        }
    }

    /// ` 'Name'`, or nothing where the value has no name.
    pub(super) fn quoted(&self, name: NameId) -> String {
        if name == NameId::NONE { String::new() } else { format!(" '{}'", self.name_text(name)) }
    }

    #[cold]
    pub(super) fn accessed_none(&mut self) -> Result<()> {
        let message = format!("Accessed None{}", self.quoted(self.site().object_name));
        self.warn(Cause::AccessedNone, message)
    }

    #[cold]
    pub(super) fn divided_by_zero(&mut self) -> Result<()> {
        self.warn(Cause::DivideByZero, "Divide by zero")
    }

    /// SplitMix64, whose whole state is one number.
    pub(super) fn random(&mut self) -> u32 {
        self.random_state = self.random_state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.random_state ^ self.random_state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) >> 32) as u32
    }
}
