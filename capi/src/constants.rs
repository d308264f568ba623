//! Constant kinds whose steps are C functions.

use crate::Result;
use crate::callback::{Callback, UscCall, UscCallback, UscReply};
use crate::declaration::components;
use crate::error::{UscError, guard, plain};
use crate::growing::{HostStruct, growing};
use crate::pointers::{HostPointer, optional_text, required, text};
use crate::registry::UscRegistry;
use crate::value::{Loans, scalars};
use crate::vm::UscVm;
use std::ffi::{c_char, c_void};
use usc_format::constant::{ComponentText, component_texts, has_parse_step, is_packed, with_fallible_handler};
use usc_runtime::dynamic::{self, Dynamic};
use usc_runtime::{ConstantKind, Context, Pattern, Scalar, Value};

/// A kind of literal, written `keyword(components)`. All after `opcode` may be zero.
#[repr(C)]
pub struct UscConstantKind {
    /// Set it to `sizeof(UscConstantKind)`.
    pub size: usize,
    pub keyword: *const c_char,
    /// The literal's type as a script names it, such as `int` or `Color`.
    pub script_type: *const c_char,
    /// What goes between the parentheses, such as `EElement Element, Vector... Points`, where the last one repeats.
    /// With `parse`, each is a bool, a number, a string or a name.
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
    /// Takes the payload and returns the value, once for each distinct payload when a package loads. A component that
    /// repeats is one `USC_ARRAY`. Without it, each part goes into the member of its name.
    pub handler: UscCallback,
    /// The name in dumps.
    pub mnemonic: *const c_char,
    /// Passed to `parse` and `handler`.
    pub user: *mut c_void,
    /// A static script function, such as `Clock.Millis`, whose declaration takes the place of `script_type` and
    /// `components`. It is the handler, and any runtime loads the kind.
    pub script_handler: *const c_char,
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
        unsafe { required(HostStruct::at(kind)?, "kind")?.read().register(registry) }
    })
}

impl UscConstantKind {
    unsafe fn register(&self, registry: &mut UscRegistry) -> Result<()> {
        let kind = unsafe { self.row() }?;
        let handler = unsafe { Callback::new(self.handler, self.user) };
        if handler.is_none() && !self.asks_host {
            return registry.natives.constants_mut().register(kind).map_err(plain);
        }
        let handler = required(handler, "handler")?;
        let pattern = registry.types.pattern(kind.script_type())?;
        if !has_parse_step(&kind) && (!is_packed(&kind) || needs_vm(&pattern)) {
            return self.register_function(registry, kind, handler, pattern);
        }
        let evaluate = move |game, payload: &[Scalar]| run(handler, game, payload, |result| value_of(result, &pattern));
        let kind = if self.asks_host {
            kind.with_host_handler(move |game: &mut HostPointer, payload| evaluate(*game, payload))
        } else {
            with_fallible_handler(kind, move |payload| evaluate(HostPointer::default(), payload))
        };
        registry.natives.constants_mut().register(kind).map_err(plain)
    }

    /// A handler that takes or gives more than plain data runs in a VM.
    fn register_function(
        &self,
        registry: &mut UscRegistry,
        kind: ConstantKind,
        handler: Callback,
        result: Pattern,
    ) -> Result<()> {
        let parameter = |it: &ComponentText| match it.repeats {
            true => registry.types.pattern(&format!("array<{}>", it.ty)),
            false => registry.types.pattern(&it.ty),
        };
        let parameters = component_texts(&kind).iter().map(parameter).collect::<Result<_>>()?;
        let asks_host = self.asks_host;
        let body = move |context: &mut Context, arguments: &[Dynamic]| {
            let (mut loans, reply) = (Loans::default(), UscReply::default());
            let game = if asks_host { *context.state::<HostPointer>()? } else { HostPointer::default() };
            let vm = UscVm::of_native(context);
            let call = UscCall {
                arguments: loans.lend_all(arguments),
                count: arguments.len(),
                game: game.get(),
                vm: &raw const vm,
                reply: Some(&reply),
                ..UscCall::default()
            };
            Ok(handler.run(&call)?.result)
        };
        dynamic::register_constant(&mut registry.natives, kind, (parameters, result), asks_host, body).map_err(plain)
    }

    /// All but the host's handler.
    unsafe fn row(&self) -> Result<ConstantKind> {
        let keyword = unsafe { text(self.keyword, "keyword") }?;
        let parse = unsafe { Callback::new(self.parse, self.user) };
        let mut kind = if let Some(function) = unsafe { optional_text(self.script_handler, "script_handler") }? {
            if parse.is_some() || self.handler.is_some() {
                return Err(plain("a kind with a `script_handler` has no `parse` or `handler`"));
            }
            ConstantKind::scripted(keyword, self.opcode, function)
        } else {
            let (ty, list) = unsafe { (text(self.script_type, "script_type")?, text(self.components, "components")?) };
            if parse.is_some() || !self.layout.is_null() {
                let kind = ConstantKind::new(keyword, self.opcode, ty, &components(list)?);
                let parse = required(parse, "parse")?;
                let layout = components(unsafe { text(self.layout, "layout") }?)?;
                kind.with_parse_step(&layout, move |parts| run(parse, HostPointer::default(), parts, payload_of))
            } else {
                ConstantKind::composed(keyword, self.opcode, ty, list).map_err(plain)?
            }
        };
        if let Some(mnemonic) = unsafe { optional_text(self.mnemonic, "mnemonic") }? {
            kind = kind.with_mnemonic(mnemonic);
        }
        Ok(if self.is_portable { kind.portable() } else { kind })
    }
}

/// Whether a value of the type is more than `value_of` can make.
fn needs_vm(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Named(_) | Pattern::Class | Pattern::Delegate | Pattern::Map(_) | Pattern::Fixed(..) => true,
        Pattern::Array(element) => needs_vm(element),
        Pattern::Struct(_, members) => members.iter().any(|(_, member)| needs_vm(member)),
        _ => false,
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
        (Dynamic::Array(values), Pattern::Array(element)) => {
            values.into_iter().map(|value| value_of(value, element)).collect::<Result<_>>().map(Value::Array)
        }
        (Dynamic::Struct(_), Pattern::Named(_)) => {
            Err(plain("the handler gave a struct that usc_add_type has not added"))
        }
        (other, _) => Err(plain(format!("the handler gave {}, which is no {pattern}", other.describe()))),
    }
}
