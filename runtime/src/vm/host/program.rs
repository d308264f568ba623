//! Loading: a package is verified, and its natives and constants are bound to the host's.

use super::registry::{Hooks, Registry};
use crate::asset::Assets;
use crate::error::LoadError;
use crate::package::{FunctionId, FunctionKind, Package, PackageTables};
use crate::save::Outline;
use crate::schema::Schema;
use crate::vm::exec::Executable;
use crate::vm::parts::Parts;
use std::sync::{Arc, OnceLock};

/// A verified package that is ready to run. Clones are cheap, and any number of VMs on any threads can share one.
#[derive(Clone)]
pub struct Program(pub(in crate::vm) Arc<Loaded>);

pub(in crate::vm) struct Loaded {
    pub executable: Arc<Executable>,
    pub hooks: Hooks,
    outlines: Vec<OnceLock<Box<Outline>>>,
}

impl Program {
    /// Verifies a package, and binds it to the natives and constant kinds in `registry`.
    ///
    /// After this, nothing in the package can break memory safety. The error lists every native that does not match.
    pub fn load(package: Package, registry: &Registry) -> Result<Program, LoadError> {
        Program::load_measured(package, registry, &[])
    }

    /// As `load`, and counts what runs of the code in these script packages, for `inspect::counts`.
    #[doc(hidden)]
    pub fn load_measured(package: Package, registry: &Registry, measured: &[String]) -> Result<Program, LoadError> {
        let mut package = PackageTables::from_package(package);
        super::old_kinds::describe(&mut package, registry.constants());
        let schema = Schema::new(package)?;
        let outlines = schema.package.function_ids().map(|_| OnceLock::new()).collect();
        let counted = code_of(&schema.package, measured);
        let executable = Executable::new(schema, registry.constants(), |binder| registry.bind(binder))?;
        let executable = executable.with_counters(&counted)?.with_handlers_run(&registry.hooks.backing)?;
        Ok(Program(Arc::new(Loaded { executable: Arc::new(executable), hooks: registry.hooks.clone(), outlines })))
    }

    /// Prepares every function now, and not at its first call. It fails if one's frame is too large.
    pub fn prepare_all(&self) -> Result<(), LoadError> {
        self.0.executable.lower_all()
    }

    /// Fails where `prepare_all` would, in little memory, for a program that will not run.
    #[doc(hidden)]
    pub fn check_all(&self) -> Result<(), LoadError> {
        self.0.executable.try_lowering_all()
    }

    /// What was imported at compile time, by the game and by its mods.
    pub fn assets(&self) -> &Assets {
        &self.package().assets
    }

    /// That of the VM with these parts, unless it only runs the handlers of literals.
    pub(in crate::vm) fn of(parts: &Parts) -> Option<Program> {
        parts.host.program.clone()?.downcast().ok().map(Program)
    }

    /// The package that was loaded.
    #[doc(hidden)]
    pub fn package(&self) -> &PackageTables {
        &self.0.schema().package
    }
}

/// The functions that have lines of code. Defaults and the conditions of replication count as declarations.
fn code_of(package: &PackageTables, script_packages: &[String]) -> Vec<FunctionId> {
    let is_code = |&id: &FunctionId| {
        let function = &package[id];
        script_packages.iter().any(|name| name.eq_ignore_ascii_case(&package[package[function.class].package]))
            && !function.body.lines.is_empty()
            && !matches!(function.kind, FunctionKind::Defaults | FunctionKind::Replication)
    };
    package.function_ids().filter(is_code).collect()
}

impl Loaded {
    pub fn schema(&self) -> &Schema {
        self.executable.schema()
    }

    pub fn outline(&self, function: FunctionId) -> &Outline {
        self.outlines[function.index()].get_or_init(|| Box::new(Outline::new(&self.schema().package, function)))
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}
