//! Watch expressions: bytecode from the compiler, which is verified and lowered like any other and runs in a halt.

use super::places::{Place, Root};
use super::purity::{effect_of, writes_local};
use super::{Call, Halt};
use crate::bytecode::{Op, Operation, Variable};
use crate::code::is_writable;
use crate::error::{Result, ScriptError};
use crate::package::*;
use crate::verify::{Node, verify_loose};
use crate::vm::exec::{WatchCode, term_of_literal};
use crate::vm::options::Message;
use crate::vm::parts::Term;
use std::sync::{Arc, Mutex, PoisonError};

/// An endless loop in a watch must not hang the editor.
const MAX_POINTS: u64 = 10_000_000;

/// A watch that is ready to run in any call of one function, in one VM and its replicas.
pub struct Watch {
    code: WatchCode,
    effect: Option<String>,
}

impl Watch {
    /// What it may change, if anything, as the rest of a sentence that starts with "it".
    pub fn effect(&self) -> Option<&str> {
        self.effect.as_deref()
    }
}

/// What running a watch gave.
#[derive(Debug)]
pub struct Evaluation {
    /// Where its value is, if it has one.
    pub outcome: Result<Option<Place>>,
    /// What it has written to the log.
    pub log: Vec<String>,
    /// The last of its warnings.
    pub warning: Option<ScriptError>,
}

impl Halt<'_> {
    /// Verifies and lowers a body. Its variables start with those of `host`, and `kinds` are those of its literals.
    pub fn prepare_watch(
        &self,
        host: Option<FunctionId>,
        (body, result): (Body, Option<Type>),
        kinds: &[KindUse],
    ) -> Result<Watch> {
        let schema = self.machine.schema();
        let package = &schema.package;
        let of_host = host.map(|host| &package[host]);
        let variables = (0..).map_while(|index| of_host?.variable(index));
        let references = variables.map(|(name, ty)| Parameter { name, ty, flags: ParameterFlags::OUT });
        let mut function = Function {
            name: NameId::NONE,
            class: of_host.map_or(schema.hierarchy.root, |host| host.class),
            state: None,
            kind: FunctionKind::Plain,
            flags: FunctionFlags::FINAL,
            parameters: references.collect(),
            result,
            body: Body { lines: Vec::new(), ..body },
        };
        let mut statements = verify_loose(schema, &function, kinds).map_err(ScriptError::new)?;
        // The variable behind such an argument may share its buffer with others.
        let is_const = |index: usize| {
            of_host.and_then(|it| it.parameters.get(index)).is_some_and(|it| it.is_out() && !is_writable(it))
        };
        let effect = effect_of(&self.machine, &function, &statements);
        if effect.is_some() && statements.iter().any(|it| writes_local(package, it, &is_const)) {
            return Err(ScriptError::new("a `const out` argument cannot be set"));
        }
        let mut literals = Literals { package, kinds, first: function.parameters.len(), found: Vec::new() };
        let count = statements.iter().map(count_literals).sum();
        statements.iter_mut().try_for_each(|statement| literals.take_from(statement, count))?;
        let (terms, types): (Vec<_>, Vec<_>) = literals.found.into_iter().unzip();
        let by_value = types.into_iter().map(|ty| Parameter { name: NameId::NONE, ty, flags: ParameterFlags::empty() });
        function.parameters.extend(by_value);
        Ok(Watch { code: self.machine.lower_watch(host, function, &statements, terms)?, effect })
    }

    /// Runs a watch in a call of its host. The clock and the fuel stay as they are, and so do the random numbers unless
    /// it has an effect.
    pub fn evaluate(&mut self, watch: &Watch, call: Option<&Call>) -> Evaluation {
        if let Some(Err(error)) = watch.effect.as_ref().map(|_| self.prepare_change(None)) {
            return Evaluation { outcome: Err(error), log: Vec::new(), warning: None };
        }
        let limits = self.machine.replace_limits([u64::MAX, 0, u64::MAX]);
        let parts = self.machine.parts_mut();
        let (held, random_state) = (parts.handles.count(), parts.random.state);
        let countdown = std::mem::replace(&mut parts.debugging.countdown, MAX_POINTS);
        let is_in_host = std::mem::take(&mut parts.debugging.tracer_mut().is_in_host);
        let is_changed = parts.debugging.is_changed;
        parts.debugging.tracer_mut().held_warning = None;
        let log = Arc::new(Mutex::new(Vec::new()));
        let lines = Arc::clone(&log);
        let collect = move |message: Message| {
            if let Message::Log { text, .. } = message {
                lines.lock().unwrap_or_else(PoisonError::into_inner).push(text.to_owned());
            }
            Ok(())
        };
        let sink = std::mem::replace(&mut parts.output.sink, Box::new(collect));

        let outcome = self.machine.run_watch(&watch.code, call.map(|call| call.depth));

        self.machine.replace_limits(limits);
        let parts = self.machine.parts_mut();
        parts.output.sink = sink;
        parts.handles.release_from(held);
        (parts.debugging.countdown, parts.debugging.is_changed) = (countdown, is_changed);
        parts.debugging.tracer_mut().is_in_host = is_in_host;
        if watch.effect.is_none() {
            parts.random.state = random_state;
        }
        let warning = parts.debugging.tracer_mut().held_warning.take();
        let place = |value| {
            self.results.push(value);
            Root::Result(self.results.len() - 1).into()
        };
        let log = std::mem::take(&mut *log.lock().unwrap_or_else(PoisonError::into_inner));
        Evaluation { outcome: outcome.map(|value| value.map(place)), log, warning }
    }
}

fn count_literals(node: &Node) -> u32 {
    if node.op().is_none() { 1 } else { node.inputs.iter().map(count_literals).sum() }
}

/// The program has a pool of its own literals only, so those of a watch become its last parameters.
struct Literals<'a> {
    package: &'a PackageTables,
    kinds: &'a [KindUse],
    /// The index of the first of those parameters.
    first: usize,
    found: Vec<(Term, Type)>,
}

impl Literals<'_> {
    /// The watch's own locals move up by `count`, which is how many literals it has in all.
    fn take_from(&mut self, node: &mut Node, count: u32) -> Result<()> {
        match &mut node.operation {
            Operation::Op(Op::Local(variable)) if variable.0 as usize >= self.first => variable.0 += count,
            Operation::Op(_) => node.inputs.iter_mut().try_for_each(|input| self.take_from(input, count))?,
            Operation::Constant { .. } | Operation::Composed { .. } => {
                let variable = Variable((self.first + self.found.len()) as u32);
                self.found.push((self.in_program(term_of_literal(node))?, node.value_type()));
                (node.operation, node.inputs) = (Operation::Op(Op::Local(variable)), Vec::new());
            }
        }
        Ok(())
    }

    /// The same literal, with the program's numbers for its kinds.
    fn in_program(&self, term: Term) -> Result<Term> {
        let Term::Literal(kind, arguments) = term else { return Ok(term) };
        let mut arguments = arguments.into_iter().map(|it| self.in_program(it)).collect::<Result<Vec<_>>>()?;
        let kind = &self.kinds[kind];
        let is_same =
            |other: &KindUse| other.keyword.eq_ignore_ascii_case(&kind.keyword) && other.layout == kind.layout;
        match self.package.kinds.iter().position(is_same) {
            Some(index) => Ok(Term::Literal(index, arguments)),
            // A package lists a kind such as `double` only if its code has one.
            None if kind.signature.is_none() && arguments.len() <= 1 => Ok(arguments.pop().unwrap_or(Term::Zero)),
            None => Err(ScriptError::new(format!("the program has no constant kind `{}`", kind.keyword))),
        }
    }
}
