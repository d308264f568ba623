//! What a host offers to scripts.

use super::native::{NativeFunction, NativeMethod};
use super::signature::Native;
use super::{Context, Object, ScriptValue};
use crate::constant::ConstantTable;
use crate::error::Result;
use crate::intrinsic::Intrinsic;
use crate::package::Conventions;
use crate::shape::Pattern;
use crate::vm::parts::{Backing, Factory, SaveHook};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::any::{Any, TypeId};
use std::sync::Arc;

pub(in crate::vm) type TickHook = Arc<dyn Fn(&mut Context, f32) -> Result<()> + Send + Sync>;
pub(in crate::vm) type TurnHook = Arc<dyn Fn(&mut Context, Object, f32) -> Result<()> + Send + Sync>;

/// Says whether a native is for packages of these conventions.
type Condition = fn(Conventions) -> bool;

#[derive(Clone)]
pub(super) enum Implementation {
    Function(Native),
    Intrinsic(Intrinsic),
    Sleep,
}

/// How a native is declared, where its Rust signature does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A function, or a prefix operator if its name is a symbol.
    Function,
    /// One step of a `foreach`.
    Iterator,
    /// A binary operator with this precedence.
    Operator(u8),
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub class: String,
    pub name: String,
    pub implementation: Implementation,
    pub style: Style,
    /// What the path lists: each a name, or a type and a name.
    pub parameters: Vec<String>,
    /// A narrower spelling of the result's type.
    pub result_type: Option<String>,
    /// Whether it binds only where it matches, and is no error elsewhere.
    pub is_library: bool,
    pub keeps_names: bool,
    pub condition: Option<Condition>,
    /// The `Class.Variable` that a program must have.
    pub needs: Option<Arc<str>>,
    /// Whether the path's list ends in `..`.
    pub is_open: bool,
}

/// The parts of a registry that each VM needs.
#[derive(Clone, Default)]
pub(in crate::vm) struct Hooks {
    pub before_tick: Vec<TickHook>,
    pub after_turn: Option<TurnHook>,
    pub state: Option<Factory>,
    pub backing: Backing,
    pub saved: Vec<Arc<SaveHook>>,
    /// Which of them belong to a library. A debugger's replay uses only those.
    pub before_tick_of_library: usize,
    pub is_after_turn_of_library: bool,
    pub saved_of_library: usize,
}

/// The natives and constant kinds of a host.
///
/// A native is registered under a path: `Class.Name`, in any case, where an operator's name is its symbol. The path may
/// go on with the parameters' names, and with narrower types for objects, as in `Turret.Aim(Pawn Target, Speed)`. These
/// go into [`declarations`](Self::declarations), and a script's declaration must then have the same names.
///
/// If the list ends in `..`, the native is open: a declaration may have more parameters, and a result that the native
/// lacks. It also serves any native override that has none of its own. Its name may be `*`, for all of a class's natives
/// that are left. So `function("Canvas.*(..)", || ())` makes a whole class do nothing and give zero.
///
/// Loading checks each `native` declaration against what is registered under its path. Of two that match, the later wins.
///
/// ```
/// let mut registry = usc_runtime::Registry::new();
/// registry.function("Dice.Describe(Sides, Bonus)", |sides: i32, bonus: Option<i32>| format!("d{sides}+{}", bonus.unwrap_or(0)));
/// assert_eq!(registry.declarations("Dice"), "native static final function string Describe(int Sides, optional int Bonus);\n");
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    constants: ConstantTable,
    /// By path in lower case, without parameters. Clones share them, since few add any.
    pub(super) candidates: Arc<IndexMap<String, Vec<Candidate>, FxBuildHasher>>,
    /// Structs and enums, with the class that declares each.
    pub(super) types: Vec<(String, Pattern)>,
    pub(super) tolerates_unregistered: bool,
    pub(super) hooks: Hooks,
    /// That of the natives which are being registered.
    condition: Option<Condition>,
    needs: Option<Arc<str>>,
}

impl Registry {
    /// A registry with no natives, and only the constant kinds that every script has.
    pub fn new() -> Registry {
        Registry::default()
    }

    /// The constant kinds, for a compiler.
    pub fn constants(&self) -> &ConstantTable {
        &self.constants
    }

    /// The constant kinds, to add to.
    pub fn constants_mut(&mut self) -> &mut ConstantTable {
        &mut self.constants
    }

    /// Registers a function or closure. One that returns a [`Latent`](crate::Latent) is a `latent` function.
    pub fn function<Marker>(&mut self, path: &str, function: impl NativeFunction<Marker>) -> &mut Registry {
        self.add(path, Style::Function, erased(function))
    }

    /// Registers a binary operator. The precedence is for its declaration, and lower binds tighter.
    ///
    /// A prefix operator is a [`function`](Self::function) whose name is a symbol.
    pub fn operator<Marker>(
        &mut self,
        path: &str,
        precedence: u8,
        function: impl NativeFunction<Marker>,
    ) -> &mut Registry {
        self.add(path, Style::Operator(precedence), erased(function))
    }

    /// Registers one step of a `foreach`. It takes a `&mut i32` cursor first, which starts at zero, puts an item in its
    /// `out` parameters, and returns whether there was one.
    ///
    /// ```
    /// usc_runtime::Registry::new().iterator("Dice.Faces(Sides, Face)", |cursor: &mut i32, sides: i32, face: &mut i32| {
    ///     *cursor += 1;
    ///     *face = *cursor;
    ///     *face <= sides
    /// });
    /// ```
    pub fn iterator<Marker>(&mut self, path: &str, step: impl NativeFunction<Marker>) -> &mut Registry {
        self.add(path, Style::Iterator, erased(step))
    }

    /// Registers a function whose first parameter is the Rust value behind the object that it is called on.
    ///
    /// That value is the one from [`Context::attach`], or else a new one from [`backing`](Self::backing).
    ///
    /// ```
    /// struct Counter(i32);
    ///
    /// usc_runtime::Registry::new().backing(|| Counter(0)).method("Counter.Add(Amount)", |counter: &mut Counter, amount: i32| {
    ///     counter.0 += amount;
    ///     counter.0
    /// });
    /// ```
    pub fn method<Marker, F: NativeMethod<Marker>>(&mut self, path: &str, method: F) -> &mut Registry {
        self.add(
            path,
            Style::Function,
            Implementation::Function(Native::new(F::SIGNATURE, move |call| method.run(call))),
        )
    }

    /// Says how to make the `T` behind an object, when a method first needs one. It is dropped with the object.
    pub fn backing<T: Any + Send>(&mut self, make: impl Fn() -> T + Send + Sync + 'static) -> &mut Registry {
        self.hooks.backing.push((TypeId::of::<T>(), Arc::new(move || Box::new(make()))));
        self
    }

    /// Says how to make the game's state for each VM. Natives reach it with [`Context::state`].
    pub fn state<T: Any + Send>(&mut self, make: impl Fn() -> T + Send + Sync + 'static) -> &mut Registry {
        self.hooks.state = Some(Arc::new(move || Box::new(make())));
        self
    }

    /// Says how to save and load a `T`: one behind an object, or the game's state. A save finds the hook by its `name`.
    ///
    /// A value behind an object needs a hook. A game's state that has none is left out of saves, and untouched by loads.
    ///
    /// ```
    /// use usc_runtime::{Registry, ScriptError};
    ///
    /// struct Counter(i32);
    ///
    /// Registry::new().saved(
    ///     "Counter",
    ///     |counter: &Counter| Ok(counter.0.to_le_bytes().to_vec()),
    ///     |bytes| Ok(Counter(i32::from_le_bytes(bytes.try_into().map_err(|_| ScriptError::new("not four bytes"))?))),
    /// );
    /// ```
    pub fn saved<T: Any + Send>(
        &mut self,
        name: &str,
        save: impl Fn(&T) -> Result<Vec<u8>> + Send + Sync + 'static,
        load: impl Fn(&[u8]) -> Result<T> + Send + Sync + 'static,
    ) -> &mut Registry {
        self.hooks.saved.push(Arc::new(SaveHook {
            name: name.to_owned(),
            ty: TypeId::of::<T>(),
            save: Box::new(move |value| save(value.downcast_ref().expect("a hook is picked by its type"))),
            load: Box::new(move |bytes| Ok(Box::new(load(bytes)?))),
        }));
        self
    }

    /// Makes a struct or an enum part of a class's [`declarations`](Self::declarations).
    pub fn declare<T: ScriptValue>(&mut self, class: &str) -> &mut Registry {
        self.types.push((class.to_owned(), T::PATTERN));
        self
    }

    /// Registers an instruction of the VM.
    ///
    /// It also serves an operator whose first operand is `out`: `IntAdd` makes `+=` and `++`, for bytes too. Further
    /// `optional` parameters are allowed, and calls that give them go to a function that was registered earlier.
    #[doc(hidden)]
    pub fn intrinsic(&mut self, path: &str, intrinsic: Intrinsic) -> &mut Registry {
        self.add(path, Style::Function, Implementation::Intrinsic(intrinsic))
    }

    /// Registers the instruction that [sleeps](Context::sleep) for as long as its argument says.
    #[doc(hidden)]
    pub fn sleep(&mut self, path: &str) -> &mut Registry {
        self.add(path, Style::Function, Implementation::Sleep)
    }

    /// Lets `register` add natives that bind only in some packages, such as those of one engine.
    #[doc(hidden)]
    pub fn only_where(&mut self, condition: fn(Conventions) -> bool, register: impl FnOnce(&mut Registry)) {
        let outer = self.condition.replace(condition);
        register(self);
        self.condition = outer;
    }

    /// Lets `register` add natives that bind only in a program which declares this `Class.Variable`.
    pub fn only_with(&mut self, variable: &str, register: impl FnOnce(&mut Registry)) -> &mut Registry {
        let outer = self.needs.replace(variable.into());
        register(self);
        self.needs = outer;
        self
    }

    /// Runs `hook` at the end of each turn of an actor that is [driven](Context::set_driven), with the tick's length in
    /// seconds. That is the place for physics. It replaces any earlier one.
    pub fn after_turn(
        &mut self,
        hook: impl Fn(&mut Context, Object, f32) -> Result<()> + Send + Sync + 'static,
    ) -> &mut Registry {
        self.hooks.after_turn = Some(Arc::new(hook));
        self.hooks.is_after_turn_of_library = false;
        self
    }

    /// Runs `hook` at the start of each tick, with the tick's length in seconds.
    pub fn before_tick(
        &mut self,
        hook: impl Fn(&mut Context, f32) -> Result<()> + Send + Sync + 'static,
    ) -> &mut Registry {
        self.hooks.before_tick.push(Arc::new(hook));
        self
    }

    /// Marks all that is registered so far as a library, which serves several versions of its classes.
    ///
    /// A declaration that matches none of a library's natives counts as unregistered, and not as a mismatch. It may
    /// also lack a native's result or its last optional parameters. A library has no [`declarations`](Self::declarations).
    pub fn mark_as_library(&mut self) -> &mut Registry {
        for candidate in Arc::make_mut(&mut self.candidates).values_mut().flatten() {
            candidate.is_library = true;
        }
        let hooks = &mut self.hooks;
        (hooks.before_tick_of_library, hooks.saved_of_library) = (hooks.before_tick.len(), hooks.saved.len());
        hooks.is_after_turn_of_library = true;
        self
    }

    /// Promises that no native so far keeps a [`Name`](crate::Name) beyond its call. The VM can then forget the names
    /// that scripts make and pass to them.
    pub fn mark_as_keeping_no_names(&mut self) -> &mut Registry {
        for candidate in Arc::make_mut(&mut self.candidates).values_mut().flatten() {
            candidate.keeps_names = false;
        }
        self
    }

    /// Lets a package load although it declares natives that are not registered. Calling one is then the error.
    pub fn tolerate_unregistered(&mut self) -> &mut Registry {
        self.tolerates_unregistered = true;
        self
    }

    pub(super) fn add(&mut self, path: &str, style: Style, implementation: Implementation) -> &mut Registry {
        self.add_candidate(path, style, implementation);
        self
    }

    pub(super) fn add_candidate(&mut self, path: &str, style: Style, implementation: Implementation) -> &mut Candidate {
        let (path, list) =
            path.trim_end().strip_suffix(')').and_then(|path| path.split_once('(')).unwrap_or((path, ""));
        let mut depth = 0i32;
        let is_between_parameters = move |character| {
            depth += i32::from(character == '<') - i32::from(character == '>');
            character == ',' && depth == 0
        };
        let mut parameters: Vec<String> =
            list.split(is_between_parameters).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        let is_open = parameters.pop_if(|last| last == "..").is_some();
        let (class, name) = path.split_once('.').unwrap_or(("", path));
        let (class, name) = (class.to_owned(), name.to_owned());
        let candidate = Candidate {
            class,
            name,
            implementation,
            style,
            parameters,
            result_type: None,
            is_library: false,
            keeps_names: true,
            condition: self.condition,
            needs: self.needs.clone(),
            is_open,
        };
        let namesakes = Arc::make_mut(&mut self.candidates).entry(path.to_ascii_lowercase());
        namesakes.or_insert_with(|| Vec::with_capacity(1)).push_mut(candidate)
    }
}

fn erased<Marker, F: NativeFunction<Marker>>(function: F) -> Implementation {
    Implementation::Function(Native::new(F::SIGNATURE, move |call| function.run(call)))
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Registry").field("constants", &self.constants).finish_non_exhaustive()
    }
}
