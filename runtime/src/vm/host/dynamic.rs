//! Calls and variables whose types are known only at run time, for a host that passes values on without knowing them.
//!
//! ```
//! # use usc_runtime::{Context, Object, ScriptError, dynamic};
//! fn copy(context: &mut Context, from: Object, to: Object, variable: &str) -> Result<(), ScriptError> {
//!     let value = dynamic::get(context, from, variable)?;
//!     dynamic::set(context, to, variable, &value)
//! }
//! ```

use super::registry::Implementation;
use super::result::DeliverResult;
use super::signature::{Native, Signature};
use super::{Context, Delegate, Latent, Name, Object, Registry, ScriptValue, Slot};
use crate::code::Callee;
use crate::error::{Result, ScriptError};
use crate::heap::ValueRef;
use crate::package::Type;
use crate::scalar::Scalar;
use crate::schema::Schema;
use crate::shape::{Nested, Pattern, Plan};
use crate::vm::exec::{FinishedCall, NativeCall};
use crate::vm::parts::Parts;

// The hidden items are the C API's.
#[doc(hidden)]
pub use {
    super::{constants::register_constant, registry::Style, signature::Mode},
    crate::vm::parts::{object_from_bits, object_to_bits},
};

/// A value of any type. Writing one where it does not fit is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Dynamic {
    /// No result, or an argument that is left out.
    #[default]
    Void,
    /// An enum is a byte.
    Scalar(Scalar),
    /// A class is an object.
    Object(Object),
    /// A function with its object.
    Delegate(Delegate),
    /// A dynamic or a static one.
    Array(Vec<Dynamic>),
    /// The keys and values, in order of insertion.
    Map(Vec<(Dynamic, Dynamic)>),
    /// The members, in the order of the script, with those of a parent struct first. A C host can ask for another order.
    Struct(Vec<Dynamic>),
}

impl Dynamic {
    fn zero(pattern: &Pattern) -> Dynamic {
        Dynamic::Scalar(match pattern {
            Pattern::Bool => Scalar::Bool(false),
            Pattern::Byte | Pattern::Enum(..) => Scalar::Byte(0),
            Pattern::Int => Scalar::Int(0),
            Pattern::Float => Scalar::Float(0.0),
            Pattern::Int64 => Scalar::Int64(0),
            Pattern::Double => Scalar::Double(0.0),
            Pattern::String => Scalar::String(String::new()),
            Pattern::Name => Scalar::Name("None".to_owned()),
            Pattern::Object | Pattern::Class | Pattern::Named(_) => return Dynamic::Object(Object::NONE),
            Pattern::Delegate => return Dynamic::Delegate(Delegate::default()),
            Pattern::Fixed(element, length) => return Dynamic::Array(vec![Dynamic::zero(element); *length as usize]),
            Pattern::Array(_) => return Dynamic::Array(Vec::new()),
            Pattern::Map(_) => return Dynamic::Map(Vec::new()),
            Pattern::Struct(_, members) => {
                return Dynamic::Struct(members.iter().map(|(_, member)| Dynamic::zero(member)).collect());
            }
        })
    }

    fn as_pair(&self) -> Option<(&Dynamic, &Dynamic)> {
        let Dynamic::Struct(members) = self else { return None };
        if let [key, value] = &members[..] { Some((key, value)) } else { None }
    }

    /// What sort of value this is, for an error message.
    #[doc(hidden)]
    pub fn describe(&self) -> String {
        match self {
            Dynamic::Void => "nothing".to_owned(),
            Dynamic::Scalar(scalar) => scalar.ty().to_string(),
            Dynamic::Object(_) => "object".to_owned(),
            Dynamic::Delegate(_) => "delegate".to_owned(),
            Dynamic::Array(_) => "array".to_owned(),
            Dynamic::Map(_) => "map".to_owned(),
            Dynamic::Struct(members) => format!("struct of {}", members.len()),
        }
    }
}

impl ScriptValue for Dynamic {
    /// It has no one type, so this module brings a plan for each use.
    const PATTERN: Pattern = Pattern::Struct(Nested::Constant("Dynamic"), Nested::Constant(&[]));

    fn read(slot: Slot) -> Dynamic {
        Dynamic::Scalar(match slot.plan {
            Plan::Bool => Scalar::Bool(bool::read(slot)),
            Plan::Byte => Scalar::Byte(u8::read(slot)),
            Plan::Enum(_) => Scalar::Byte(slot.variant().unwrap_or_default() as u8),
            Plan::Int => Scalar::Int(i32::read(slot)),
            Plan::Float => Scalar::Float(f32::read(slot)),
            Plan::Int64 => Scalar::Int64(i64::read(slot)),
            Plan::Double => Scalar::Double(f64::read(slot)),
            Plan::String => Scalar::String(String::read(slot)),
            Plan::Name => Scalar::Name(slot.parts.names.text(slot.value().name()).to_owned()),
            Plan::Object => return Dynamic::Object(Object::read(slot)),
            Plan::Delegate => return Dynamic::Delegate(Delegate::read(slot)),
            Plan::Array(_) | Plan::Fixed(_) => return Dynamic::Array(Vec::read(slot)),
            Plan::Map(_) => return Dynamic::Map(slot.read_entries()),
            Plan::Struct(members) => {
                let mut slots = slot.members();
                return Dynamic::Struct((0..members.len()).map(|at| Dynamic::read(slots.at(at))).collect());
            }
        })
    }

    fn write(&self, slot: Slot) -> Result<()> {
        match (self, slot.plan) {
            (Dynamic::Scalar(Scalar::Bool(value)), Plan::Bool) => value.write(slot),
            (Dynamic::Scalar(Scalar::Byte(value)), Plan::Byte) => value.write(slot),
            (&Dynamic::Scalar(Scalar::Byte(value)), Plan::Enum(values)) if usize::from(value) < values.len() => {
                slot.set_variant(value.into());
                Ok(())
            }
            (Dynamic::Scalar(Scalar::Int(value)), Plan::Int) => value.write(slot),
            (Dynamic::Scalar(Scalar::Float(value)), Plan::Float) => value.write(slot),
            (Dynamic::Scalar(Scalar::Int64(value)), Plan::Int64) => value.write(slot),
            (Dynamic::Scalar(Scalar::Double(value)), Plan::Double) => value.write(slot),
            (Dynamic::Scalar(Scalar::String(text)), Plan::String) => text.write(slot),
            (Dynamic::Scalar(Scalar::Name(text)), Plan::Name) => {
                Name(slot.parts.names.intern_for_script(slot.value().heap(), text)).write(slot)
            }
            (Dynamic::Object(object), Plan::Object) => object.write(slot),
            (Dynamic::Delegate(delegate), Plan::Delegate) => delegate.write(slot),
            (Dynamic::Array(items), Plan::Array(_) | Plan::Fixed(_)) => items.write(slot),
            (Dynamic::Map(entries), Plan::Map(_)) => {
                slot.write_entries(entries.iter().map(|(key, value)| (key, value)))
            }
            // C has a map as an array of pairs.
            (Dynamic::Array(pairs), Plan::Map(_))
                if let Some(entries) = pairs.iter().map(Dynamic::as_pair).collect::<Option<Vec<_>>>() =>
            {
                slot.write_entries(entries)
            }
            (Dynamic::Struct(members), Plan::Struct(plans)) if members.len() == plans.len() => {
                let mut slots = slot.members();
                members.iter().enumerate().try_for_each(|(at, member)| member.write(slots.at(at)))
            }
            (_, plan) => Err(ScriptError::new(format!(
                "the host gave {}, and the script needs {}",
                self.describe(),
                plan.describe()
            ))),
        }
    }
}

impl Plan {
    pub(super) fn of(schema: &Schema, ty: Type) -> Result<Plan> {
        let refuse =
            || ScriptError::new(format!("the type {} cannot pass to or from the host", schema.package.type_name(ty)));
        Plan::whole(schema, ty).ok_or_else(refuse)
    }

    fn describe(&self) -> String {
        let word = match self {
            Plan::Bool => "bool",
            Plan::Byte => "byte",
            Plan::Int => "int",
            Plan::Float => "float",
            Plan::Int64 => "int64",
            Plan::Double => "double",
            Plan::String => "string",
            Plan::Name => "name",
            Plan::Object => "object",
            Plan::Delegate => "delegate",
            Plan::Array(_) | Plan::Fixed(_) => "array",
            Plan::Map(_) => "map",
            Plan::Enum(values) => return format!("byte below {}", values.len()),
            Plan::Struct(members) => return format!("struct of {}", members.len()),
        };
        word.to_owned()
    }
}

/// What the type of a Rust function would say about a native.
#[derive(Debug)]
#[doc(hidden)]
pub struct Form {
    pub style: Style,
    /// An iterator's cursor comes first.
    pub parameters: Vec<(Pattern, Mode)>,
    /// The pattern, and the type as declarations spell it.
    pub result: Option<(Pattern, String)>,
    pub is_latent: bool,
    pub is_static: bool,
}

/// Registers a native that changes its `out` arguments in place. A `Void` result is zero.
#[doc(hidden)]
pub fn register(
    registry: &mut Registry,
    path: &str,
    form: Form,
    body: impl Fn(&mut Context, &mut [Dynamic]) -> Result<Latent<Dynamic>> + Send + Sync + 'static,
) {
    let Form { style, parameters, result, is_latent, is_static } = form;
    let (result, result_type) = result.unzip();
    let parameters = Nested::Owned(parameters.into());
    let signature = Signature { parameters, result, is_latent, uses_object: !is_static, has_context: true };
    let native = Native::new(signature.clone(), move |call| run_native(call, &signature, &body));
    registry.add_candidate(path, style, Implementation::Function(native)).result_type = result_type;
}

/// As [`Registry::declare`].
#[doc(hidden)]
pub fn declare(registry: &mut Registry, class: &str, pattern: Pattern) {
    registry.types.push((class.to_owned(), pattern));
}

fn run_native(
    call: &mut NativeCall,
    signature: &Signature,
    body: impl Fn(&mut Context, &mut [Dynamic]) -> Result<Latent<Dynamic>>,
) -> Result<()> {
    let mut arguments = Vec::with_capacity(signature.parameters.len());
    for (index, &(ref pattern, mode)) in signature.parameters.iter().enumerate() {
        let absent = || if mode == Mode::Optional { Dynamic::Void } else { Dynamic::zero(pattern) };
        arguments.push(Slot::of_argument(call, index, (pattern, mode))?.map_or_else(absent, Dynamic::read));
    }
    let Latent(outcome) = body(&mut Context { machine: call.machine() }, &mut arguments)?;
    for (index, (&(ref pattern, mode), argument)) in signature.parameters.iter().zip(&arguments).enumerate() {
        if mode == Mode::Out
            && let Some(slot) = Slot::of_argument(call, index, (pattern, mode))?
        {
            argument.write(slot)?;
        }
    }
    let result = match outcome {
        Ok(Dynamic::Void) => None,
        Ok(_) if signature.result.is_none() => {
            return Err(ScriptError::new("the native has no result, and the host gave one"));
        }
        Ok(result) => Some(result),
        Err(_) if !signature.is_latent => {
            return Err(ScriptError::new("only a native that is declared latent can wait"));
        }
        waiting @ Err(_) => return Latent(waiting).deliver(call),
    };
    if signature.is_latent { Latent::done(result).deliver(call) } else { result.deliver(call) }
}

/// As [`Context::get`].
pub fn get(context: &mut Context, object: Object, name: &str) -> Result<Dynamic> {
    let (variable, parts) = context.read_variable(object, name)?;
    let plan = Plan::of(variable.heap().schema(), variable.ty())?;
    Ok(Dynamic::read(Slot::reading(variable, parts, &plan)))
}

/// As [`Context::set`]. After an error, a struct or an array may be partly written.
pub fn set(context: &mut Context, object: Object, name: &str, value: &Dynamic) -> Result<()> {
    let (variable, parts) = context.require_variable(object, name)?;
    let plan = Plan::of(variable.heap().schema(), variable.ty())?;
    value.write(Slot::writing(variable, parts, &plan)).map_err(|error| error.about(name))
}

/// As [`Context::call`]. A `Void` argument is one that is left out. Without `wants_result` it gives `Void`.
pub fn call(
    context: &mut Context,
    object: Object,
    name: &str,
    arguments: &[Dynamic],
    wants_result: bool,
) -> Result<Dynamic> {
    let callee = callee_for(context, object, name, arguments)?;
    let plan = result_plan(context.machine.schema(), callee, wants_result)?;
    let (finished, parts) = run(context, object, callee, arguments)?;
    Ok(read(finished.result().zip(plan), parts))
}

/// As `call`. It also gives the new value of each argument that is `out`, and `Void` for the others.
#[doc(hidden)]
pub fn call_out(
    context: &mut Context,
    object: Object,
    name: &str,
    arguments: &[Dynamic],
    wants_result: bool,
) -> Result<(Dynamic, Vec<Dynamic>)> {
    let schema = context.machine.schema();
    let callee = callee_for(context, object, name, arguments)?;
    let plan = result_plan(schema, callee, wants_result)?;
    let (finished, parts) = run(context, object, callee, arguments)?;
    let mut outs = Vec::new();
    for index in 0..arguments.len() {
        let value = finished.out_argument(index);
        outs.push(read(value.zip(value.map(|it| Plan::of(schema, it.ty())).transpose()?), parts));
    }
    Ok((read(finished.result().zip(plan), parts), outs))
}

fn result_plan(schema: &Schema, callee: Callee, is_wanted: bool) -> Result<Option<Plan>> {
    schema.package[callee.function].result.filter(|_| is_wanted).map(|ty| Plan::of(schema, ty)).transpose()
}

fn read(value: Option<(ValueRef, Plan)>, parts: &mut Parts) -> Dynamic {
    value.map_or(Dynamic::Void, |(value, plan)| Dynamic::read(Slot::reading(value, parts, &plan)))
}

/// The function of this name, if it can take so many arguments.
fn callee_for(context: &Context, object: Object, name: &str, arguments: &[Dynamic]) -> Result<Callee> {
    let callee = context.require_function(object, name)?;
    let schema = context.machine.schema();
    let function = &schema.package[callee.function];
    let declared = function.parameters.len();
    let given = arguments.len();
    if !function.parameters.get(given..).is_some_and(|rest| rest.iter().all(|it| it.is_optional())) {
        let path = schema.package.function_path(callee.function);
        return Err(ScriptError::new(format!("{path} takes {declared} arguments, and the host gives {given}")));
    }
    Ok(callee)
}

/// As [`Context::notify`].
pub fn notify(context: &mut Context, object: Object, event: &str, arguments: &[Dynamic]) -> Result<()> {
    if let Some(callee) = context.find_event(object, event)? {
        run(context, object, callee, arguments)?;
    }
    Ok(())
}

fn run<'a>(
    context: &'a mut Context,
    object: Object,
    callee: Callee,
    arguments: &[Dynamic],
) -> Result<(FinishedCall<'a>, &'a mut Parts)> {
    let schema = context.machine.schema();
    let package = &schema.package;
    let mut call = context.prepare_call(object, callee)?;
    for (index, (parameter, argument)) in package[callee.function].parameters.iter().zip(arguments).enumerate() {
        if matches!(argument, Dynamic::Void) && (parameter.is_optional() || parameter.is_out()) {
            continue;
        }
        let (value, parts) = call.argument(index);
        let written = Plan::of(schema, value.ty()).and_then(|plan| argument.write(Slot::writing(value, parts, &plan)));
        written.map_err(|error| {
            error.about(&format!("{} of {}", &package[parameter.name], package.function_path(callee.function)))
        })?;
    }
    call.finish()
}
