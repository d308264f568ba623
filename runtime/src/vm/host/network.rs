//! What an engine needs to replicate actors: more VMs, the scripts' replication rules, and the calls to send.
//!
//! Nothing here opens a socket, or decides when a value is sent. `usc-headless` builds its clients on it.

use super::dynamic::Dynamic;
use super::{Class, Context, Object, Program, ScriptValue, Slot, Vm};
use crate::code::{KnownField, Route};
use crate::error::{Result, ScriptError};
use crate::heap::{Identity, ValueMut};
use crate::package::{FieldFlags, FunctionId};
use crate::reflect::Declaration;
use crate::schema::Declared;
use crate::shape::Plan;
use crate::vm::exec::NativeCall;
use crate::vm::options::{Message, Options, Setup};
use crate::vm::parts::{Parts, Symbol};
use std::sync::{Arc, Mutex, PoisonError};

/// Another VM of the same program, with the same options, and a seed that is higher by `number`. It shares the sink,
/// to which it gives its messages under this title.
pub fn new_peer(context: &mut Context, title: &str, number: u64) -> Result<Vm> {
    let seed = context.machine.setup().seed.wrapping_add(number);
    let setup = Setup { seed, is_debugged: false, ..context.machine.setup().clone() };
    let parts = context.machine.parts_mut();
    let program = Program::of(parts).ok_or_else(|| ScriptError::new("this VM has no game"))?;
    let sink = Arc::new(Mutex::new(std::mem::replace(&mut parts.output.sink, Box::new(|_| Ok(())))));
    let send = move |message: Message| sink.lock().unwrap_or_else(PoisonError::into_inner)(message);
    parts.output.sink = Box::new(send.clone());
    let title = title.to_owned();
    let send_titled = move |message: Message| match message {
        Message::Log { text, tag, package } => send(Message::Log { text: &format!("{title}: {text}"), tag, package }),
        Message::Warning(warning) => send(Message::Warning(&titled(warning.clone(), &title))),
        Message::Skipped(note) => send(Message::Skipped(&titled(note.clone(), &title))),
        Message::Sample(_) => send(message),
    };
    Vm::new(&program, Options { setup, sink: Box::new(send_titled), state: None })
}

/// Says of which peer an error is, unless it says so already.
pub fn titled(error: ScriptError, title: &str) -> ScriptError {
    if error.message().starts_with(title) { error } else { error.about(title) }
}

/// An object that every VM of a program has, or can make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fixture {
    /// A class or an enum, by its path.
    Declared(String),
    /// An asset, by its class and its path.
    Asset(Class, String),
}

/// How another VM can find this object. `None` if it is only in this one.
pub fn fixture(context: &Context, object: Object) -> Result<Option<Fixture>> {
    let Some(object) = context.object(object)? else { return Ok(None) };
    let Parts { names, statics, .. } = context.machine.parts();
    Ok(match object.identity() {
        Identity::Class(_) | Identity::Enum(_) => Some(Fixture::Declared(names.path_of(object))),
        Identity::Named(_) => {
            let path = names.path_of(object);
            let asset =
                names.find(&path).and_then(|path| statics.get(object.heap(), Symbol::Asset(object.class(), path)));
            (asset == Some(object)).then(|| Fixture::Asset(Class(Some(object.class())), path))
        }
        Identity::Numbered(_) | Identity::Defaults => None,
    })
}

/// The condition of a rule in a `replication` block. It is good for every VM of its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(FunctionId);

impl Condition {
    /// Evaluates it. It is an error if the actor's class does not have the rule.
    pub fn holds(self, context: &mut Context, actor: Object) -> Result<bool> {
        let schema = context.machine.schema();
        let class = context.require(actor)?.class();
        if !schema.package.functions.get(self.0.index()).is_some_and(|it| schema.hierarchy.descends(class, it.class)) {
            return Err(context.missing(actor, "such", "replication rule"));
        }
        let (result, _) = context.prepare_call(actor, self.0.into())?.run()?;
        Ok(result.is_some_and(|result| result.bool()))
    }
}

/// A replicated variable. It is good for every VM of its program.
#[derive(Clone, Debug)]
pub struct Field {
    place: KnownField,
    plan: Plan,
}

impl Field {
    /// Its name and type.
    pub fn declaration<'a>(&self, context: &Context<'a>) -> Declaration<'a> {
        Declaration::new(context.machine.schema(), Declared::Field(self.place.id()))
    }

    /// Whether it is `repnotify`.
    pub fn notifies(&self, context: &Context) -> bool {
        context.machine.schema().package[self.place.id()].flags.contains(FieldFlags::REPNOTIFY)
    }

    /// Reads it. It is an error if the object does not have it.
    pub fn get(&self, context: &mut Context, object: Object) -> Result<Dynamic> {
        let (variable, parts) = self.reach(context, object, false)?;
        Ok(Dynamic::read(Slot::reading(variable.read_only(), parts, &self.plan)))
    }

    /// Writes it. It is an error if the object does not have it.
    pub fn set(&self, context: &mut Context, object: Object, value: &Dynamic) -> Result<()> {
        let (variable, parts) = self.reach(context, object, true)?;
        value.write(Slot::writing(variable, parts, &self.plan))
    }

    fn reach<'c>(
        &self,
        context: &'c mut Context,
        object: Object,
        writes: bool,
    ) -> Result<(ValueMut<'c>, &'c mut Parts)> {
        let watched = context.machine.executable().rules().watched(self.place.id());
        let (object, parts) = context.require_with_parts(object)?;
        let variable = self.place.is_of(object.heap().schema()).then(|| object.try_known(&self.place)).flatten();
        let variable = variable.ok_or_else(|| ScriptError::new("the object does not have that replicated variable"))?;
        if let Some(watched) = watched {
            parts.world.note_use(object, watched, writes)?;
        }
        Ok((variable, parts))
    }
}

/// The rules of a class and its ancestors that list variables, each with those variables.
pub fn rules(context: &Context, class: Class) -> Vec<(Condition, Vec<Field>)> {
    let schema = context.machine.schema();
    let package = &schema.package;
    let mut rules = Vec::new();
    for rule in &package.replication {
        let owner = package[rule.condition].class;
        if class.0.is_some_and(|class| schema.hierarchy.descends(class, owner)) {
            let find = |&name| {
                let id = package.lineage(owner).find_map(|class| schema.members.variable(class, name))?;
                Some(Field { place: KnownField::new(schema, owner, id), plan: Plan::whole(schema, package[id].ty)? })
            };
            rules.push((Condition(rule.condition), Vec::from_iter(rule.members.iter().filter_map(find))));
        }
    }
    rules.retain(|(_, fields)| !fields.is_empty());
    rules
}

/// When a function's calls go to another machine.
#[derive(Clone, Copy, Debug)]
pub enum Sending {
    /// It is listed in a `replication` block.
    If(Condition),
    /// It is `server`.
    ToServer,
    /// It is `client`.
    ToClient,
}

/// A call of a replicated function, before any of its code has run.
#[derive(Debug)]
#[non_exhaustive]
pub struct RemoteCall<'a> {
    /// What it is called on.
    pub actor: Object,
    /// The version that the call has reached.
    pub function: Declaration<'a>,
    /// What its first declaration says.
    pub sending: Sending,
    /// Each is `Void` if it is left out.
    pub arguments: Vec<Dynamic>,
}

/// From now on, `route` sees each call of a replicated function. If it gives true, the call does not run here.
pub fn route_calls(
    context: &mut Context,
    route: impl Fn(&mut Context, RemoteCall) -> Result<bool> + Send + Sync + 'static,
) {
    context.machine.set_router(Box::new(move |call, function, how| {
        let arguments = arguments_of(call, function)?;
        let mut context = Context { machine: call.machine() };
        let sending = match how {
            Route::If(condition) => Sending::If(Condition(condition)),
            Route::ToServer => Sending::ToServer,
            Route::ToClient => Sending::ToClient,
        };
        let function = Declaration::new(context.machine.schema(), Declared::Function(function));
        let call = RemoteCall { actor: context.this(), function, sending, arguments };
        route(&mut context, call)
    }));
}

fn arguments_of(call: &mut NativeCall, function: FunctionId) -> Result<Vec<Dynamic>> {
    let count = call.machine().schema().package[function].parameters.len();
    let mut arguments = vec![Dynamic::Void; count];
    for (index, argument) in arguments.iter_mut().enumerate() {
        if !call.is_omitted(index)
            && let Some((value, parts)) = call.argument(index)?
        {
            *argument = Dynamic::read(Slot::reading(value, parts, &Plan::of(value.heap().schema(), value.ty())?));
        }
    }
    Ok(arguments)
}

impl Context<'_> {
    /// False only for an actor whose `Role` is less than `ROLE_Authority`, in a program that has roles.
    pub fn has_authority(&self, object: Object) -> Result<bool> {
        Ok(self.machine.parts().world.has_authority(self.require(object)?))
    }
}
