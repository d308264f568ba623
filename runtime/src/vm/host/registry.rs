//! What a host offers to scripts.

use super::Context;
use super::native::{BoundNative, Native, NativeFunction};
use crate::constant::ConstantTable;
use crate::error::Result;
use crate::intrinsic::Intrinsic;
use crate::lower::Binding;
use crate::package::FunctionId;
use crate::schema::Schema;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(in crate::vm) type TickHook = Arc<dyn Fn(&mut Context, f32) -> Result<()> + Send + Sync>;

#[derive(Clone)]
enum Implementation {
    Function(Native),
    Intrinsic(Intrinsic),
}

#[derive(Clone)]
struct Candidate {
    implementation: Implementation,
    first_parameter: Option<String>,
}

/// The natives and constant kinds of a host.
///
/// A `native` declaration binds to what is registered under its `Class.Name`, in any case, with a matching signature.
/// An operator's name is its symbol, as in `Object.+`. Of two that match, the later wins. Where only the
/// order of the parameters tells two versions apart, the path can name the first: `Object.Lerp(Alpha)`.
///
/// ```
/// let mut registry = usc_runtime::Registry::new();
/// registry.function("Dice.Describe", |sides: i32, bonus: Option<i32>| format!("d{sides}+{}", bonus.unwrap_or(0)));
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    constants: ConstantTable,
    implementations: FxHashMap<String, Vec<Candidate>>,
    tick_hooks: Vec<TickHook>,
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

    /// Registers a Rust function.
    ///
    /// An `iterator` function is called for each step. It takes a `&mut i32` cursor first, which starts at zero, and
    /// returns whether it found an item.
    pub fn function<Marker>(&mut self, path: &str, function: impl NativeFunction<Marker>) -> &mut Registry {
        self.add(path, Implementation::Function(Native::new(function)))
    }

    /// Registers an instruction of the VM.
    ///
    /// It also serves an operator whose first operand is `out`: `IntAdd` makes `+=` and `++`, for bytes too. Further
    /// `optional` parameters are allowed, and calls that give them go to a function that was registered earlier.
    pub fn intrinsic(&mut self, path: &str, intrinsic: Intrinsic) -> &mut Registry {
        self.add(path, Implementation::Intrinsic(intrinsic))
    }

    /// Runs `hook` at the start of each tick, with the tick's length in seconds.
    pub fn before_tick(
        &mut self,
        hook: impl Fn(&mut Context, f32) -> Result<()> + Send + Sync + 'static,
    ) -> &mut Registry {
        self.tick_hooks.push(Arc::new(hook));
        self
    }

    fn add(&mut self, path: &str, implementation: Implementation) -> &mut Registry {
        let qualified = path.strip_suffix(')').and_then(|path| path.split_once('('));
        let (path, first_parameter) = qualified.map_or((path, None), |(path, first)| (path, Some(first.to_owned())));
        self.implementations
            .entry(path.to_ascii_lowercase())
            .or_default()
            .push(Candidate { implementation, first_parameter });
        self
    }

    pub(in crate::vm) fn tick_hooks(&self) -> &[TickHook] {
        &self.tick_hooks
    }

    pub(in crate::vm) fn bind(&self, schema: &Schema, id: FunctionId, natives: &mut Vec<BoundNative>) -> Binding {
        let (package, function) = (&schema.package, &schema.package[id]);
        let mut path = [&package[package[function.class].name], &package[function.name]].join(".");
        path.make_ascii_lowercase();
        let mut binding = Binding::default();
        let starts_with =
            |name: &str| function.parameters.first().is_some_and(|it| package[it.name].eq_ignore_ascii_case(name));
        let candidates = self.implementations.get(&path).into_iter().flatten().rev();
        for candidate in candidates.filter(|it| it.first_parameter.as_deref().is_none_or(starts_with)) {
            match &candidate.implementation {
                Implementation::Intrinsic(intrinsic) => {
                    binding.intrinsics.extend(intrinsic.form_for(schema, function).map(|form| (*intrinsic, form)));
                }
                Implementation::Function(native) => {
                    if let Some(bound) = native.bind(schema, function) {
                        binding.native = Some(natives.len() as u32);
                        natives.push(bound);
                        break;
                    }
                }
            }
        }
        binding
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Registry").field("constants", &self.constants).finish_non_exhaustive()
    }
}
