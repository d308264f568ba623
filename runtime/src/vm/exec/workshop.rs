//! A VM with no game in it, in which handlers run once: when a package loads, and for a compiler.

use super::constants::term_of_literal;
use super::{Executable, Instance};
use crate::constant::Refusal;
use crate::error::{Cause, LoadError, Result, ScriptError, load_error};
use crate::lower::LiteralKey;
use crate::package::FunctionId;
use crate::verify::verify_function;
use crate::vm::options::{Engine, Options, Setup};
use crate::vm::parts::{Backing, Term};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A package is untrusted, and an editor must answer soon.
const STEPS_FOR_A_LITERAL: u64 = 10_000_000;
const STEPS_FOR_ALL: u64 = 1_000_000_000;

/// The heap that handlers have, and the room for all the values that they give.
const MAX_BYTES: usize = 64 << 20;

pub(in crate::vm) struct Workshop {
    instance: Instance,
    steps_left: u64,
    bytes_left: usize,
}

impl Workshop {
    pub fn new(executable: &Arc<Executable>, backing: &Backing) -> Result<Workshop> {
        let options = Options::default().fuel(STEPS_FOR_A_LITERAL).memory(MAX_BYTES as u64).engine(Engine::Interpreter);
        let mut instance = Instance::new(executable, Setup { is_workshop: true, ..options.setup })?;
        instance.parts_mut().host.backing = backing.clone();
        // A literal that fails there is refused on its own, and any other failure is that of each real VM.
        let _ = instance.machine().make_struct_templates();
        Ok(Workshop { instance, steps_left: STEPS_FOR_ALL, bytes_left: MAX_BYTES })
    }

    /// Evaluates what does not depend on the VM, and leaves the rest of the term for each evaluation.
    fn evaluate(&mut self, term: &Term) -> Result<Term> {
        let steps = self.steps_left.min(STEPS_FOR_A_LITERAL);
        self.instance.set_fuel(steps);
        let mut machine = self.instance.machine();
        let outcome = term.evaluate(&mut |kind, arguments| match machine.apply(kind, arguments) {
            Ok(value) => Ok((!value.has_object()).then_some(value)),
            // It takes the game, or a native that only the game has.
            Err(error) if error.cause() == Cause::UnboundNative => Ok(None),
            Err(error) => Err(error),
        });
        machine.parts_mut().handles.release_from(0);
        self.steps_left -= steps.saturating_sub(self.instance.fuel());
        let value = outcome?;
        let too_large = || ScriptError::new(format!("the literals' values take more than {} MiB", MAX_BYTES >> 20));
        self.bytes_left = self.bytes_left.checked_sub(value.bytes()).ok_or_else(too_large)?;
        Ok(value)
    }

    /// For each statement of the package's last function, which must be a literal.
    pub fn refusals(mut self) -> Option<Vec<Option<Refusal>>> {
        let schema = self.instance.machine().schema();
        let statements = verify_function(schema, schema.package.function_ids().last()?).ok()?;
        let refusal = |error: ScriptError| Refusal {
            message: error.message().to_owned(),
            place: error.stack().iter().find(|frame| frame.source.is_some()).map(ToString::to_string),
        };
        let mut known = FxHashMap::default();
        let outcome = |literal| {
            let evaluate = || self.evaluate(&term_of_literal(literal)).err().map(refusal);
            known.entry(LiteralKey::of(literal)).or_insert_with(evaluate).clone()
        };
        Some(statements.iter().map(outcome).collect())
    }
}

impl Executable {
    /// Runs each pure handler that needs a VM, so that its literals cost no more than others.
    pub fn with_handlers_run(self, backing: &Backing) -> Result<Executable, LoadError> {
        if !self.constants.needs_workshop() {
            return Ok(self);
        }
        let shared = Arc::new(self);
        let mut workshop = Workshop::new(&shared, backing).map_err(|error| load_error(error.message()))?;
        let evaluated = shared.constants.made.iter().map(|made| {
            workshop.evaluate(&made.term).map_err(|error| load_error(format!("{}: {error}", shared.place(made.place))))
        });
        let terms = evaluated.collect::<Result<_, _>>()?;
        drop(workshop);
        Ok(Arc::into_inner(shared).expect("only the workshop shared it").with_literals(terms))
    }

    fn place(&self, (function, offset): (FunctionId, u32)) -> String {
        let package = &self.schema().package;
        match package[function].body.line_at(offset) {
            Some(line) => format!("{}:{}", &package[line.file], line.number),
            None => package.function_path(function),
        }
    }
}
