//! Runs the handlers of constant kinds in a VM, for code and for the text of a value.

use super::Machine;
use super::kinds::{Kind, KindCall, Maker, scalars};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Temporary, ValueRef};
use crate::package::{FunctionKind, ScriptHandler};
use crate::vm::options::Message;
use crate::vm::parts::{Output, Term, TextLiterals, catch_panic};
use crate::vm::values::{store_term, term_of};

pub(super) enum LiteralValue<'h> {
    Kept(ValueRef<'h>),
    Fresh(Temporary<'h>),
}

impl LiteralValue<'_> {
    pub fn get(&self) -> ValueRef<'_> {
        match self {
            LiteralValue::Kept(value) => *value,
            LiteralValue::Fresh(value) => value.view().read_only(),
        }
    }
}

impl Machine<'_> {
    /// The value of a literal that is no plain words. Unless it runs a handler, it is made at its first use and kept.
    pub(super) fn literal_value(&mut self, index: u32) -> Result<LiteralValue<'_>> {
        let made = &self.executable().constants.made[index as usize];
        if made.term.is_evaluated() {
            let (heap, parts) = self.split();
            if heap.literal(index).is_none() {
                let value = Temporary::new(heap, made.ty)?;
                store_term(parts, value.view(), &made.term)?;
                value.keep_as_literal(index);
            }
            return Ok(LiteralValue::Kept(heap.literal(index).expect("it has just been kept")));
        }
        let held = self.parts().handles.count();
        let term = made.term.evaluate(&mut |kind, arguments| self.apply(kind, arguments).map(Some));
        let (heap, parts) = self.split();
        let value = term.and_then(|term| {
            let value = Temporary::new(heap, made.ty)?;
            store_term(parts, value.view(), &term).map(|()| LiteralValue::Fresh(value))
        });
        parts.handles.release_from(held);
        value
    }

    /// The value of one literal, whose objects are held for the caller. An error starts with the keyword.
    pub(super) fn apply(&mut self, kind: usize, arguments: &[Term]) -> Result<Term> {
        let kind = self.executable().constants.kind(kind)?;
        let outcome = match kind.asks_host() {
            true => crate::vm::debug::ask_host(self, |machine| machine.run_handler(kind, arguments)),
            false => self.run_handler(kind, arguments),
        };
        outcome.map_err(|error| error.about(&kind.keyword))
    }

    fn run_handler(&mut self, kind: &Kind, arguments: &[Term]) -> Result<Term> {
        let schema = self.schema();
        if kind.asks_host() && self.core.setup.is_workshop {
            // A class must be able to have its defaults, though a handler that it declares reads none of them.
            let in_defaults =
                self.running_function().is_some_and(|it| schema.package[it].kind == FunctionKind::Defaults);
            return if in_defaults { Ok(Term::Zero) } else { Err(ScriptError::of(Cause::UnboundNative, "no host")) };
        }
        match &kind.maker {
            Maker::Members | Maker::Pure(_) => {
                catch_panic(|| kind.apply_alone(schema, arguments)).map(|value| value.expect("these need no VM"))
            }
            Maker::Host(handler) => catch_panic(|| {
                kind.term_of(schema, handler(self.parts_mut().host.state.as_deref_mut(), &scalars(arguments)?))
            }),
            Maker::Function(function, plan) => {
                let arguments = &kind.gather(arguments);
                let mut call = KindCall { machine: self.reborrow(), kind, plan, arguments, value: Term::Zero };
                catch_panic(|| (function.body)(&mut call)).map(|()| call.value)
            }
            Maker::Script(handler) => {
                // A warning about the settings of its class is not the handler's.
                self.defaults_of(handler.class)?;
                let output = std::mem::replace(&mut self.parts_mut().output, refusing_output());
                let value = self.call_handler(*handler, &kind.gather(arguments));
                self.parts_mut().output = output;
                value
            }
        }
    }

    fn call_handler(&mut self, ScriptHandler { class, function }: ScriptHandler, arguments: &[Term]) -> Result<Term> {
        let declared = self.schema().package[function].parameters.len();
        let this = self.defaults_of(class)?.store();
        let mut call = self.prepare_call(this, function.into())?;
        for (index, argument) in (0..declared).zip(arguments) {
            let (value, parts) = call.argument(index);
            store_term(parts, value, argument)?;
        }
        let (result, parts) = call.run()?;
        term_of(parts, result.expect("loading has checked that a handler has a result"))
    }

    /// Runs a reader of text until it has the values of the literals in that text. Each run must overwrite what the
    /// earlier ones did. Between two of them, scripts may run and objects may be collected.
    pub fn reading_text<T>(&mut self, mut read: impl FnMut(&mut Machine) -> Result<T>) -> Result<T> {
        let held = self.parts().handles.count();
        // Those of a call from text, which may be running, are not for this one.
        self.parts_mut().text_literals = TextLiterals::default();
        let outcome = loop {
            let outcome = read(self);
            let literals = std::mem::take(&mut self.parts_mut().text_literals);
            if literals.wanted.is_empty() || outcome.is_err() {
                break outcome;
            }
            // Settings are read at a class's first use, which is at another time in a replay.
            let before = crate::vm::debug::hide_calls(self.parts_mut());
            let literals = self.evaluate_wanted(literals);
            crate::vm::debug::leave_call(self.parts_mut(), before);
            match literals {
                Ok(literals) => self.parts_mut().text_literals = literals,
                Err(error) => break Err(error),
            }
        };
        self.parts_mut().handles.release_from(held);
        outcome
    }

    /// A handler's failure is a flaw of the text. Only the VM's own limits are errors.
    fn evaluate_wanted(&mut self, mut literals: TextLiterals) -> Result<TextLiterals> {
        for (text, kind, components) in std::mem::take(&mut literals.wanted) {
            if literals.known.contains_key(&text) {
                continue;
            }
            let value = self.executable().constants.kind(kind).and_then(|kind| {
                let arguments = catch_panic(|| kind.parse(components))?;
                self.run_handler(kind, &arguments)
            });
            match value {
                Err(error) if matches!(error.cause(), Cause::OutOfFuel | Cause::OutOfMemory) => return Err(error),
                value => literals.known.insert(text, value.map_err(|error| error.message().to_owned())),
            };
        }
        Ok(literals)
    }
}

/// A script handler means the same in any VM: its log goes nowhere, and a warning refuses the literal.
fn refusing_output() -> Output {
    let mut output = Output::new(false);
    output.sink = Box::new(|message| match message {
        Message::Warning(warning) => Err(warning.clone()),
        _ => Ok(()),
    });
    output
}
