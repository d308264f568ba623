//! The part of usc that ships in a game: it loads, verifies and runs packages.
//!
//! Read a [`Package`], bind it to a [`Registry`] of natives with [`Program::load`], and run it in a [`Vm`].

#[doc(hidden)]
pub mod bytecode;
mod code;
mod constant;
mod constant_value;
mod dump;
mod error;
mod geometry;
mod heap;
mod intrinsic;
mod lower;
mod names;
mod numbers;
#[doc(hidden)]
pub mod package;
mod scalar;
mod schema;
mod settings;
mod shape;
mod verify;
mod vm;
mod wire;

pub use constant::{ConstantKind, ConstantTable, RegisterError, Value};
pub use dump::dump;
pub use error::{Cause, LoadError, ScriptError, StackFrame};
pub use geometry::{Rotator, Vector};
pub use intrinsic::Intrinsic;
pub use package::Package;
pub use scalar::{Component, Scalar, ScalarType};
pub use settings::Settings;
pub use shape::Pattern;
pub use vm::{
    Arguments, Class, Context, Function, Latent, Message, Name, NativeFunction, NativeMethod, NativeParameter,
    NativeResult, Object, Options, Program, Registry, Returned, ScriptValue, Slot, StateChange, TimerStatus, Vm,
};
pub use wire::FormatError;
