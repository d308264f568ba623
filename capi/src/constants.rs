//! Constant kinds whose steps are C functions.

use crate::Result;
use crate::callback::{Callback, UscCall, UscCallback, UscReply};
use crate::declaration::components;
use crate::error::{UscError, guard, plain};
use crate::growing::{HostStruct, growing};
use crate::pointers::{HostPointer, optional_text, required, text};
use crate::registry::UscRegistry;
use crate::value::{Loans, scalars};
use std::ffi::{c_char, c_void};
use usc_format::constant::with_fallible_handler;
use usc_runtime::dynamic::Dynamic;
use usc_runtime::{ConstantKind, Pattern, Scalar, Value};

/// A kind of literal, written `keyword(components)`. All after `opcode` may be zero.
#[repr(C)]
pub struct UscConstantKind {
    /// Set it to `sizeof(UscConstantKind)`.
    pub size: usize,
    pub keyword: *const c_char,
    /// The literal's type as a script names it, such as `int` or `Color`.
    pub script_type: *const c_char,
    /// What goes between the parentheses, such as `float X, float Y`.
    pub components: *const c_char,
    /// The byte that starts the literal in bytecode. Those from 0xC0 are for games.
    pub opcode: u8,
    /// Whether `handler` runs at each evaluation, with the VM's `game`, and not at load.
    pub asks_host: bool,
    /// Whether a host that lacks the kind can load packages that use it. A kind with a handler never is.
    pub is_portable: bool,
    /// Runs in the compiler, on any thread. It returns the payload as a `USC_STRUCT` of `layout`, or a compile error.
    /// Without it, the components are the payload.
    pub parse: UscCallback,
    /// The parts of the payload, such as `byte R, byte G`. A part may be `bytes`. It goes with `parse`.
    pub layout: *const c_char,
    /// Takes the payload and returns the value, once for each distinct payload when a package loads. A struct must be
    /// known from `usc_add_type`. Without it, each part goes into the member of its name.
    pub handler: UscCallback,
    /// The name in dumps.
    pub mnemonic: *const c_char,
    /// Passed to `parse` and `handler`.
    pub user: *mut c_void,
}
growing!(UscConstantKind, first ends with user: *mut c_void);

/// Adds a constant kind. It fails if the keyword or the opcode is taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_add_constant_kind(
    registry: Option<&mut UscRegistry>,
    kind: *const UscConstantKind,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let kind = unsafe { required(HostStruct::at(kind)?, "kind")?.read().kind(registry) }?;
        registry.natives.constants_mut().register(kind).map_err(plain)
    })
}

impl UscConstantKind {
    unsafe fn kind(&self, registry: &UscRegistry) -> Result<ConstantKind> {
        let (keyword, ty) = unsafe { (text(self.keyword, "keyword")?, text(self.script_type, "script_type")?) };
        let mut kind =
            ConstantKind::new(keyword, self.opcode, ty, &components(unsafe { text(self.components, "components") }?)?);
        if let Some(mnemonic) = unsafe { optional_text(self.mnemonic, "mnemonic") }? {
            kind = kind.with_mnemonic(mnemonic);
        }
        if self.is_portable {
            kind = kind.portable();
        }
        let (parse, handler) =
            unsafe { (Callback::new(self.parse, self.user), Callback::new(self.handler, self.user)) };
        if parse.is_some() || !self.layout.is_null() {
            let parse = required(parse, "parse")?;
            let layout = components(unsafe { text(self.layout, "layout") }?)?;
            kind = kind.with_parse_step(&layout, move |parts| run(parse, HostPointer::default(), parts, payload_of));
        }
        if handler.is_none() && !self.asks_host {
            return Ok(kind);
        }
        let handler = required(handler, "handler")?;
        let pattern = registry.types.pattern(ty)?;
        let evaluate = move |game, payload: &[Scalar]| run(handler, game, payload, |result| value_of(result, &pattern));
        Ok(if self.asks_host {
            kind.with_host_handler(move |game: &mut HostPointer, payload| evaluate(*game, payload))
        } else {
            with_fallible_handler(kind, move |payload| evaluate(HostPointer::default(), payload))
        })
    }
}

fn run<T>(
    step: Callback,
    game: HostPointer,
    parts: &[Scalar],
    convert: impl FnOnce(Dynamic) -> Result<T>,
) -> Result<T, String> {
    let (mut loans, reply) = (Loans::default(), UscReply::default());
    let arguments = loans.lend_scalars(parts);
    let call = UscCall { arguments, count: parts.len(), game: game.get(), reply: Some(&reply), ..UscCall::default() };
    step.run(&call).and_then(|answer| convert(answer.result)).map_err(|error| error.message().to_owned())
}

fn payload_of(result: Dynamic) -> Result<Vec<Scalar>> {
    match result {
        Dynamic::Struct(parts) => scalars(parts),
        other => Err(plain(format!("the parse step gave {}, and must give a USC_STRUCT", other.describe()))),
    }
}

/// Gives a struct's members their names. The runtime checks the types.
fn value_of(result: Dynamic, pattern: &Pattern) -> Result<Value> {
    match (result, pattern) {
        (Dynamic::Scalar(scalar), _) => Ok(scalar.into()),
        (Dynamic::Struct(values), Pattern::Struct(_, members)) if values.len() == members.len() => {
            let mut named = Vec::new();
            for (value, (name, pattern)) in values.into_iter().zip(members.iter()) {
                named.push((name.to_string(), value_of(value, pattern)?));
            }
            Ok(Value::Struct(named))
        }
        (Dynamic::Struct(_), Pattern::Object) => {
            Err(plain("the handler gave a struct that usc_add_type has not added"))
        }
        (other, _) => Err(plain(format!("the handler gave {}, which is no {pattern}", other.describe()))),
    }
}
