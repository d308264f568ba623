//! A native's access to the VM, in the engine's terms.

use crate::Result;
use crate::schema::{Generation, LEVEL, Schema, Var};
use crate::state::{Body, State};
use std::ops::{Deref, DerefMut};
use usc_runtime::{Arguments, Class, Context, Object, ScriptValue};

/// An actor's number in the world. Unlike an `Object`, it can be kept from one call to the next.
pub(crate) type Id = u32;

/// The modules of this crate each add their methods to it.
pub(crate) struct Engine<'e, 'a> {
    context: &'e mut Context<'a>,
    pub schema: &'a Schema,
    pub level: Object,
}

impl<'e, 'a> Engine<'e, 'a> {
    pub fn new(context: &'e mut Context<'a>) -> Result<Engine<'e, 'a>> {
        let schema = context.per_program(Schema::new);
        let mut engine = Engine { context, schema, level: Object::NONE };
        let defaults = engine.defaults(schema.classes.level)?;
        engine.level = engine.get(defaults, LEVEL);
        if engine.level.is_none() {
            engine.level = usc_stdlib::steps::default_level(engine.context)?;
        }
        if engine.context.attached::<State>(engine.level)?.last_enrolled == 0 {
            engine.enrol_newcomers()?;
        }
        Ok(engine)
    }

    pub fn generation(&self) -> Generation {
        self.schema.generation
    }

    pub fn is_ue1(&self) -> bool {
        self.generation() == Generation::Ue1
    }

    pub fn state(&mut self) -> &mut State {
        self.context.attached(self.level).expect("`new` has made it")
    }

    /// What the engine keeps of an actor, while that is in the world.
    pub fn body(&mut self, actor: Object) -> Option<&mut Body> {
        let id = self.id(actor)?;
        self.state().bodies.get_mut(&id)
    }

    /// Zero if the object is `None` or lacks the variable, as it may in any one game.
    pub fn get<T: ScriptValue>(&mut self, object: Object, variable: Var<T>) -> T {
        self.get_or(object, variable, T::default())
    }

    pub fn get_or<T: ScriptValue>(&mut self, object: Object, variable: Var<T>, otherwise: T) -> T {
        let Some(variable) = variable(&self.schema.variables) else { return otherwise };
        variable.get(self.context, object).ok().flatten().unwrap_or(otherwise)
    }

    /// Does nothing if the object is `None` or lacks the variable.
    pub fn set<T: ScriptValue>(&mut self, object: Object, variable: Var<T>, value: T) -> Result<()> {
        let Some(variable) = variable(&self.schema.variables) else { return Ok(()) };
        variable.set(self.context, object, value).map(drop)
    }

    /// As `set`, for a variable that is written too seldom to be worth a place in the schema.
    pub fn set_named<T: ScriptValue>(&mut self, object: Object, name: &str, value: T) -> Result<()> {
        let has_it = !object.is_none() && self.has_variable::<T>(object, name)?;
        if has_it { self.context.set(object, name, value) } else { Ok(()) }
    }

    /// As `get`, for a variable that is seldom read.
    pub fn get_named<T: ScriptValue>(&mut self, object: Object, name: &str) -> T {
        self.context.get(object, name).unwrap_or_default()
    }

    pub fn id(&self, actor: Object) -> Option<Id> {
        self.actor_id(actor).ok().flatten()
    }

    pub fn is_same(&self, one: Object, other: Object) -> bool {
        self.same(one, other) == Ok(true)
    }

    pub fn is_level(&self, actor: Object) -> bool {
        self.is_same(actor, self.level)
    }

    /// False for `None`, and for a class that the game lacks.
    pub fn is_a(&self, object: Object, class: Class) -> bool {
        self.class_of(object).is_ok_and(|own| self.is_child_of(own, class))
    }

    /// Whether it is `None` or destroyed. Any event may have destroyed any actor.
    pub fn is_gone(&self, actor: Object) -> bool {
        actor.is_none() || self.is_removed(actor) != Ok(false)
    }

    /// Calls an event, unless the actor is gone.
    pub fn send<A: Arguments>(&mut self, actor: Object, event: &str, arguments: A) -> Result<()> {
        if self.is_gone(actor) { Ok(()) } else { self.notify(actor, event, arguments) }
    }

    /// As `send`, for an event that says yes or no.
    pub fn agrees<A: Arguments>(&mut self, actor: Object, event: &str, arguments: A) -> Result<bool> {
        if self.is_gone(actor) { Ok(false) } else { self.ask(actor, event, arguments) }
    }

    /// Every actor of a class, in the order of spawning.
    pub fn actors_of(&mut self, class: Class) -> Vec<Object> {
        let mut cursor = 0;
        Vec::from_iter(std::iter::from_fn(|| Some(self.next_actor_of(class, &mut cursor)).filter(|it| !it.is_none())))
    }
}

impl<'a> Deref for Engine<'_, 'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        self.context
    }
}

impl<'a> DerefMut for Engine<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Context<'a> {
        self.context
    }
}
