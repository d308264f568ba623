//! Loading: a package is verified, and its natives and constants are bound to the host's.

use super::host::{Bindings, Hooks, Registry};
use crate::asset::Assets;
use crate::code::{Code, Entry, Events, Flavor, Image};
use crate::error::{LoadError, invalid_package};
use crate::lower::{Inputs, Pool, lower};
use crate::names::Names;
use crate::package::{ClassId, FunctionId, Package, PackageTables};
use crate::save::Outline;
use crate::schema::Schema;
use crate::verify::verify_function;
use std::sync::{Arc, OnceLock};

/// A verified package that is ready to run. Clones are cheap, and any number of VMs on any threads can share one.
#[derive(Clone)]
pub struct Program(pub(super) Arc<Loaded>);

pub(super) struct Loaded {
    pub schema: Schema,
    pub names: Names,
    pub bindings: Bindings,
    pub hooks: Hooks,
    pub pool: Pool,
    events: Events,
    outlines: Vec<OnceLock<Box<Outline>>>,
    images: [OnceLock<Image>; Flavor::COUNT],
    #[cfg(feature = "jit")]
    pub jit: crate::jit::Compiler,
}

impl Program {
    /// Verifies a package, and binds it to the natives and constant kinds in `registry`.
    ///
    /// After this, nothing in the package can break memory safety. The error lists every native that does not match.
    pub fn load(package: Package, registry: &Registry) -> Result<Program, LoadError> {
        let schema = Schema::new(PackageTables::from_package(package))?;
        let package = &schema.package;
        let mut names = Names::default();
        for (id, name) in (0..).zip(&package.names) {
            if names.intern(name).0 != id {
                return Err(invalid_package(format!("the name '{name}' is listed twice")));
            }
        }
        let mut pool = Pool::new(&schema, registry.constants())?;
        for id in package.function_ids() {
            for statement in verify_function(&schema, id)? {
                pool.add(&schema, &mut names, &statement)?;
            }
        }
        let (bindings, hooks, events) = (registry.bind(&schema)?, registry.hooks.clone(), Events::new(&mut names));
        let outlines = package.function_ids().map(|_| OnceLock::new()).collect();
        Ok(Program(Arc::new(Loaded {
            schema,
            names,
            bindings,
            hooks,
            pool,
            events,
            outlines,
            images: Default::default(),
            #[cfg(feature = "jit")]
            jit: Default::default(),
        })))
    }

    /// Prepares every function now, and not at its first call. It fails if one's frame is too large.
    pub fn prepare_all(&self) -> Result<(), LoadError> {
        let image = self.0.image(Flavor::default());
        self.0.schema.package.function_ids().try_for_each(|id| self.0.code(image, &image.entry(id)).map(drop))
    }

    /// What was imported at compile time, by the game and by its mods.
    pub fn assets(&self) -> &Assets {
        &self.package().assets
    }

    /// The package that was loaded.
    #[doc(hidden)]
    pub fn package(&self) -> &PackageTables {
        &self.0.schema.package
    }
}

impl Loaded {
    /// `Package.Class` or `Class`. Of two with one bare name, the later wins, but an importer's class yields.
    pub fn find_class(&self, path: &str) -> Option<ClassId> {
        let (package, name) = match path.rsplit_once('.') {
            Some((package, name)) => (Some(self.names.find(package)?), name),
            None => (None, path),
        };
        let (all, classes) = (&self.schema.package, self.schema.members.classes_named(self.names.find(name)?));
        let fitting = classes.iter().copied().filter(|&class| package.is_none_or(|it| all[class].package == it));
        fitting.max_by_key(|&class| !all.is_of_importers(&all[class]))
    }

    pub fn outline(&self, function: FunctionId) -> &Outline {
        self.outlines[function.index()].get_or_init(|| Box::new(Outline::new(&self.schema.package, function)))
    }

    pub fn image(&self, flavor: Flavor) -> &Image {
        let stub = cfg_select! {
            feature = "jit" => super::tiering::stub(),
            _ => 0,
        };
        self.images[flavor.index()].get_or_init(|| Image::new(&self.schema, self.events, flavor, stub))
    }

    /// The entry's code, which is lowered now if this is its first use.
    pub fn code<'a>(&self, image: &Image, entry: &'a Entry) -> Result<&'a Code, LoadError> {
        let inputs = Inputs { schema: &self.schema, image, pool: &self.pool, bindings: &self.bindings.by_function };
        entry.code().map_or_else(|| Ok(entry.install(lower(inputs, entry)?)), Ok)
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}
