//! A program as it is run: verified, bound to its natives, and lowered as it is needed.

use super::BoundNative;
use super::constants::Constants;
use super::memo::Memo;
use crate::code::{CallLayout, Code, Counters, Entry, Events, Flavor, FunctionCounts, Image, Listing, WorldRules};
use crate::constant::ConstantTable;
use crate::error::{LoadError, Result, ScriptError, invalid_package};
use crate::intrinsic::Intrinsic;
use crate::lower::{Binding, Inputs, lower, try_lowering};
use crate::names::Names;
use crate::package::{ClassId, FunctionFlags, FunctionId, NameId, Type};
use crate::schema::Schema;
use crate::verify::{verify_function, verify_statements};
use crate::vm::frames::WaitingCode;
use crate::vm::parts::Term;
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// What each `native` declaration runs.
#[derive(Default)]
pub(super) struct Bindings {
    by_function: FxHashMap<FunctionId, Binding>,
    pub natives: Vec<(BoundNative, CallLayout)>,
}

impl Bindings {
    pub fn of(&self, function: FunctionId) -> Option<&Binding> {
        self.by_function.get(&function)
    }
}

/// Fills in the bindings. Lowered code relies on them, so whatever it is given, they are sound.
pub(in crate::vm) struct Binder<'a> {
    schema: &'a Schema,
    names: &'a Names,
    bindings: Bindings,
}

impl<'a> Binder<'a> {
    pub fn schema(&self) -> &'a Schema {
        self.schema
    }

    pub fn names(&self) -> &'a Names {
        self.names
    }

    /// Does nothing unless the intrinsic fits the declaration. Of several, a call takes the first that serves it.
    pub fn offer_intrinsic(&mut self, function: FunctionId, intrinsic: Intrinsic) {
        if let Some(form) = intrinsic.form_for(self.schema, &self.schema.package[function]) {
            self.bindings.by_function.entry(function).or_default().intrinsics.push((intrinsic, form));
        }
    }

    pub fn bind(&mut self, function: FunctionId, native: BoundNative) {
        let binding = self.bindings.by_function.entry(function).or_default();
        binding.native = Some(self.bindings.natives.len() as u32);
        binding.keeps_to_itself = !native.has_context;
        self.bindings.natives.push((native, CallLayout::new(self.schema, function)));
    }

    /// Gives a native that is bound the one that takes its place under a debugger.
    pub fn bind_recorder(&mut self, function: FunctionId, recorder: BoundNative) {
        let binding = self.bindings.by_function.entry(function).or_default();
        binding.recorded = Some(self.bindings.natives.len() as u32);
        self.bindings.natives.push((recorder, CallLayout::new(self.schema, function)));
    }

    /// Binds the function to the instruction `Sleep`, if it is declared so. Gives whether it is.
    pub fn offer_sleep(&mut self, id: FunctionId) -> bool {
        let function = &self.schema.package[id];
        let takes_seconds =
            matches!(&function.parameters[..], [seconds] if seconds.ty == Type::FLOAT && !seconds.is_out());
        let fits = takes_seconds && function.is(FunctionFlags::LATENT) && function.result.is_none();
        if fits {
            self.bindings.by_function.entry(id).or_default().sleeps = true;
        }
        fits
    }

    pub fn is_bound(&self, function: FunctionId) -> bool {
        self.bindings.by_function.contains_key(&function)
    }
}

pub(in crate::vm) struct Executable {
    schema: Arc<Schema>,
    names: Arc<Names>,
    events: Events,
    rules: Arc<WorldRules>,
    pub(super) bindings: Bindings,
    pub(super) constants: Constants,
    pub memo: Memo,
    /// For the functions whose coverage is measured. Lowered code points to them.
    counters: FxHashMap<FunctionId, Counters>,
    images: [OnceLock<Arc<Image>>; Flavor::COUNT],
    #[cfg(feature = "jit")]
    pub(super) jit: crate::jit::Compiler,
}

impl Executable {
    /// Verifies every function and evaluates the literals, and only then binds the natives.
    pub fn new(
        schema: Schema,
        table: &ConstantTable,
        bind: impl FnOnce(&mut Binder) -> Result<(), LoadError>,
    ) -> Result<Executable, LoadError> {
        let mut names = Names::default();
        for (id, name) in (0..).zip(&schema.package.names) {
            if names.intern(name).0 != id {
                return Err(invalid_package(format!("the name '{name}' is listed twice")));
            }
        }
        let mut constants = Constants::new(&schema, table);
        for id in schema.package.function_ids() {
            for statement in verify_statements(&schema, id) {
                constants.add(&schema, &mut names, id, &statement?)?;
            }
        }
        constants.require_kinds()?;
        let mut binder = Binder { schema: &schema, names: &names, bindings: Bindings::default() };
        bind(&mut binder)?;
        Ok(Executable {
            bindings: binder.bindings,
            events: Events::new(&mut names),
            rules: Arc::new(WorldRules::new(&schema, &names)),
            schema: Arc::new(schema),
            names: Arc::new(names),
            constants,
            memo: Memo::default(),
            counters: FxHashMap::default(),
            images: Default::default(),
            #[cfg(feature = "jit")]
            jit: Default::default(),
        })
    }

    /// Makes these functions count what runs of them, and drops any code that was lowered without that.
    pub fn with_counters(mut self, functions: &[FunctionId]) -> Result<Executable, LoadError> {
        let is_not = |id| {
            let binding = self.bindings.by_function.get(&id);
            binding.is_some_and(|binding| binding.intrinsics.iter().any(|it| it.0 == Intrinsic::Not))
        };
        self.images = Default::default();
        for &id in functions {
            let statements = verify_function(&self.schema, id)?;
            self.counters.insert(id, Counters::new(&self.schema.package[id], &statements, &is_not));
        }
        Ok(self)
    }

    pub fn counts(&self) -> Vec<FunctionCounts> {
        self.counters.iter().map(|(&id, counters)| counters.read(id, &self.schema.package[id])).collect()
    }

    /// Replaces the literals that are no plain words, and drops the code that was lowered with the old ones.
    pub(super) fn with_literals(mut self, terms: Vec<Term>) -> Executable {
        self.images = Default::default();
        self.constants.replace(&self.schema, Arc::make_mut(&mut self.names), terms);
        self
    }

    #[inline]
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    pub fn names(&self) -> &Arc<Names> {
        &self.names
    }

    #[inline]
    pub fn events(&self) -> &Events {
        &self.events
    }

    #[inline]
    pub fn rules(&self) -> &Arc<WorldRules> {
        &self.rules
    }

    /// The function of this name that the class declares or inherits, outside any state.
    pub fn function(&self, class: ClassId, name: NameId) -> Option<FunctionId> {
        Some(self.image(Flavor::default()).stateless(class).function(name)?.function)
    }

    pub fn lower_all(&self) -> Result<(), LoadError> {
        let image = self.image(Flavor::default());
        for id in self.schema.package.function_ids() {
            self.code(image, image.entry(id))?;
        }
        Ok(())
    }

    /// As `lower_all`, but keeps no code.
    pub fn try_lowering_all(&self) -> Result<(), LoadError> {
        let image = self.image(Flavor::default());
        self.schema.package.function_ids().try_for_each(|id| try_lowering(self.inputs(image), image.entry(id)))
    }

    /// A function's lowered code, as text.
    pub fn listing(&self, function: FunctionId, flavor: Flavor) -> Result<String, LoadError> {
        let image = self.image(flavor);
        Ok(Listing { image, code: self.code(image, image.entry(function))? }.to_string())
    }

    fn image(&self, flavor: Flavor) -> &Arc<Image> {
        let stub = cfg_select! {
            feature = "jit" => super::tiering::stub(),
            _ => 0,
        };
        self.images[flavor.index()]
            .get_or_init(|| Arc::new(Image::new(Arc::clone(&self.schema), Arc::clone(&self.rules), flavor, stub)))
    }

    /// The code of an entry of the image, which is lowered now if this is its first use.
    #[inline]
    fn code<'a>(&self, image: &Image, entry: &'a Entry) -> Result<&'a Code, LoadError> {
        if let Some(code) = entry.code() {
            return Ok(code);
        }
        self.install(image, entry)
    }

    #[cfg_attr(not(usc_threaded), expect(unused_mut))]
    fn install<'a>(&self, image: &Image, entry: &'a Entry) -> Result<&'a Code, LoadError> {
        let mut code = lower(self.inputs(image), entry)?;
        #[cfg(usc_threaded)]
        super::chains::mark_chains(&mut code.instructions);
        Ok(entry.install(code))
    }

    pub(super) fn inputs<'a>(&'a self, image: &'a Image) -> Inputs<'a> {
        let Executable { schema, constants, bindings, counters, .. } = self;
        Inputs { schema, image, pool: &constants.pool, bindings: &bindings.by_function, counters }
    }
}

/// A program in the flavor that one VM runs.
#[derive(Clone)]
pub(super) struct Runnable {
    pub executable: Arc<Executable>,
    pub image: Arc<Image>,
}

impl Runnable {
    pub fn new(executable: &Arc<Executable>, flavor: Flavor) -> Runnable {
        Runnable { image: Arc::clone(executable.image(flavor)), executable: Arc::clone(executable) }
    }

    /// The code of one of its entries, which is lowered now if this is its first use.
    #[inline]
    pub fn code_of<'a>(&self, entry: &'a Entry) -> Result<&'a Code> {
        self.executable.code(&self.image, entry).map_err(|error| ScriptError::new(error.to_string()))
    }
}

/// Lowers the functions that a save waits in, as one VM runs them.
#[derive(Clone, Copy)]
pub(in crate::vm) struct Lowerer<'p>(pub(super) &'p Runnable);

impl<'p> Lowerer<'p> {
    /// The function must be one that can wait.
    pub fn waiting_code(self, function: FunctionId) -> Result<WaitingCode<'p>> {
        let entry = self.0.image.entry(function);
        self.0.code_of(entry)?;
        Ok(WaitingCode::of(entry))
    }
}
