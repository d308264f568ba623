//! The part of usc that ships in a game: it loads, verifies and runs packages.
//!
//! Read a [`Package`], bind it to a [`Registry`] of natives with [`Program::load`], and run it in a [`Vm`].
//!
//! ```no_run
//! use std::time::Duration;
//! use usc_runtime::{Object, Options, Package, Program, Registry, Vm};
//!
//! let mut registry = Registry::new();
//! registry.function("Guard.Armor(Level)", |level: i32| 5 * level);
//! let program = Program::load(Package::from_bytes(&std::fs::read("game.usp")?)?, &registry)?;
//! let hurt = program.function::<(i32,), bool>("Guard.Hurt")?;
//!
//! let mut vm = Vm::new(&program, Options::default().memory(64 << 20))?;
//! let guard = vm.enter(|context| {
//!     let guard = context.new_object(context.find_class("Guard"), Object::NONE, Object::NONE)?;
//!     context.set(guard, "Health", 40)?;
//!     context.keep(guard)
//! })?;
//! let is_dead = hurt.call(&mut vm, guard, (25,))?;
//! vm.tick(Duration::from_secs_f32(1.0 / 60.0))?;
//! vm.release(guard)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(clippy::undocumented_unsafe_blocks)]

mod code;
mod error;
mod geometry;
mod heap;
mod intrinsic;
#[cfg(feature = "jit")]
mod jit;
mod lower;
mod numbers;
pub mod reflect;
mod save;
mod settings;
mod shape;
#[doc(hidden)]
pub mod ue1;
mod vm;

use usc_format::{asset, bytecode, constant, container, names, package, scalar, schema, verify, wire};

pub use error::{Cause, ScriptError, StackFrame};
pub use geometry::{Rotator, Vector};
pub use intrinsic::Intrinsic;
#[doc(hidden)]
pub use settings::Layer;
pub use settings::Settings;
pub use shape::{Nested, Pattern};
#[doc(inline)]
pub use usc_format::{
    Asset, AssetBuilder, Assets, Component, ConstantKind, ConstantTable, Evaluator, FormatError, LoadError, Node,
    Package, RegisterError, Scalar, ScalarType, Value,
};
pub use vm::{
    Arguments, Class, ConstantFunction, Context, Delegate, Engine, Fit, Function, Latent, Message, Name,
    NativeFunction, NativeMethod, NativeParameter, NativeResult, Object, Options, Program, Registry, Restored,
    Returned, ScriptAs, ScriptValue, Slot, StateChange, TimerStatus, Variable, Vm,
};
#[doc(hidden)]
pub use vm::{debug, inspect, text};
pub use vm::{dynamic, network};
