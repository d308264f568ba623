//! What a debugger needs of the stack: the variables of its frames, and a watch expression that runs above them.

use super::Machine;
use super::access::Reference;
use super::calls::Outcome;
use super::core::Core;
use super::kinds::Maker;
use crate::code::{CallLayout, Callee, Entry, Image, OMITTED, Reg, is_writable};
use crate::error::{Result, ScriptError};
use crate::heap::{Address, Heap, ObjectRef, Stamp, StoredObject, ValueMut, ValueRef, View, Words};
use crate::lower::{Inputs, Pool, lower_watch};
use crate::package::{Function, FunctionId, Type};
use crate::verify::Node;
use crate::vm::debug;
use crate::vm::frames::{Frame, Position};
use crate::vm::parts::{Parts, Term};
use crate::vm::values::store_term;
use std::mem::replace;
use std::sync::Arc;

/// One of the calls that are open.
#[derive(Clone, Copy)]
pub(in crate::vm) struct OpenCall {
    pub function: FunctionId,
    /// In the bytecode.
    pub offset: u32,
    /// Where on the stack its frame starts. It is greater for a deeper call, and the same in every VM of one flavor.
    pub depth: u32,
}

/// A value that lies in no variable. It goes stale with the next collection.
pub(in crate::vm) struct Loose {
    words: Words,
    ty: Type,
    stamp: Stamp,
}

impl Loose {
    pub fn view<'h>(&'h self, heap: &'h Heap) -> ValueRef<'h> {
        assert!(self.stamp == heap.stamp(), "a watch's value is stale, or of another VM");
        // SAFETY: by the stamp, nothing has been freed since the value was made.
        unsafe { View::new(heap, self.words.start(), self.ty) }
    }
}

/// A lowered watch. Its first parameters are references to the variables of its host, and the others are its literals.
pub(in crate::vm) struct WatchCode {
    entry: Box<Entry>,
    function: Function,
    host: Option<FunctionId>,
    literals: Vec<Term>,
    /// The code points into this.
    image: Arc<Image>,
}

impl Core {
    /// A function that failed as it was lowered has a frame but no code, and is left out.
    fn lowered_positions(&self) -> impl Iterator<Item = Position> {
        // SAFETY: the stack's frames are live.
        self.stack.positions().filter(|position| unsafe { position.frame.entry() }.code().is_some())
    }

    fn frame_at(&self, depth: u32) -> Option<Frame> {
        let frame = Frame(self.stack.bottom().add(depth));
        self.lowered_positions().any(|position| position.frame == frame).then_some(frame)
    }
}

impl Machine<'_> {
    /// Innermost first.
    pub fn open_calls(&self) -> impl Iterator<Item = OpenCall> {
        // SAFETY: the stack's frames are live, and these are lowered.
        self.core.lowered_positions().map(|Position { next, frame }| unsafe {
            OpenCall {
                function: frame.entry().function,
                offset: frame.code().site_before(next).offset,
                depth: frame.0.words_since(self.core.stack.bottom()),
            }
        })
    }

    pub fn object_of_call(&self, depth: u32) -> Option<ObjectRef<'_>> {
        // SAFETY: the frame is live.
        self.core.frame_at(depth).map(|frame| unsafe { ObjectRef::new(&self.core.heap, frame.this()) })
    }

    /// The objects of the open calls, and every value in their frames that can lead to one.
    pub fn stack_roots(&self) -> (Vec<ObjectRef<'_>>, Vec<ValueRef<'_>>) {
        let Core { heap, stack, .. } = &*self.core;
        let (mut objects, mut values) = (Vec::new(), Vec::new());
        // SAFETY: the frames are live, and their roots and the pinned values are valid.
        unsafe {
            for Position { next, frame } in self.core.lowered_positions() {
                objects.push(ObjectRef::new(heap, frame.this()));
                let roots = frame.code().roots_at(frame.code().site_before(next));
                values.extend(roots.map(|root| ValueRef::new(heap, frame.at(root.register), root.ty)));
            }
            values.extend(stack.pinned.iter().map(|&(value, ty)| ValueRef::new(heap, value, ty)));
        }
        (objects, values)
    }

    /// A parameter or local of an open call. `None` for an `out` argument that leads to nothing.
    pub fn variable_of_call(&mut self, depth: u32, index: usize) -> Option<(ValueRef<'_>, &mut Parts)> {
        let (address, ty) = self.find_variable(depth, index, false)?;
        // SAFETY: a frame's variables are valid throughout its function.
        Some((unsafe { View::new(&self.core.heap, address, ty) }, &mut self.core.parts))
    }

    /// As `variable_of_call`, and also `None` for a `const out` argument.
    pub fn variable_of_call_mut(&mut self, depth: u32, index: usize) -> Option<(ValueMut<'_>, &mut Parts)> {
        let (address, ty) = self.find_variable(depth, index, true)?;
        // SAFETY: as above, and code in the debugger's flavor allows for any change of them.
        Some((unsafe { View::new(&self.core.heap, address, ty) }, &mut self.core.parts))
    }

    fn find_variable(&mut self, depth: u32, index: usize, writes: bool) -> Option<(Address, Type)> {
        assert!(self.program.image.flavor.debugged, "the VM has no debugger");
        let frame = self.core.frame_at(depth)?;
        // SAFETY: the frame is live, and the register of an `out` parameter holds a reference that its caller made.
        unsafe {
            let function = &self.schema().package[frame.entry().function];
            let register = frame.at(*frame.code().variables.get(index)?);
            let address = match function.parameters.get(index).filter(|it| it.is_out()) {
                Some(parameter) if writes && !is_writable(parameter) => None,
                Some(_) => self.core.resolve(register.get(), writes).ok()?,
                None => Some(register),
            };
            Some((address?, function.variable(index)?.1))
        }
    }

    /// The statements are verified for `function`. They have no literals, which are its last parameters.
    pub fn lower_watch(
        &self,
        host: Option<FunctionId>,
        function: Function,
        statements: &[Node],
        literals: Vec<Term>,
    ) -> Result<WatchCode> {
        // With no call to run in, any function serves for stack traces.
        let id = host.unwrap_or_default();
        let pool = Pool::default();
        let inputs = Inputs { pool: &pool, ..self.executable().inputs(&self.program.image) };
        let code = lower_watch(inputs, id, &function, statements);
        let entry = Box::new(Entry::new(id, None, false, 0));
        entry.install(code.ok_or_else(|| ScriptError::new("the expression needs too much room"))?);
        Ok(WatchCode { entry, function, host, literals, image: Arc::clone(&self.program.image) })
    }

    /// Runs it in the open call at this depth, which must be of its host, and gives its result. The VM must be halted,
    /// so that nothing is collected.
    pub fn run_watch(&mut self, watch: &WatchCode, depth: Option<u32>) -> Result<Option<Loose>> {
        assert!(self.parts().debugging.is_halted && Arc::ptr_eq(&watch.image, &self.program.image));
        let schema = self.schema();
        let host = depth.and_then(|depth| self.core.frame_at(depth));
        // SAFETY: the frame is live.
        if host.map(|frame| unsafe { frame.entry() }.function) != watch.host {
            return Err(ScriptError::new("the call has returned"));
        }
        let mut apply = |kind, arguments: &[Term]| self.apply(kind, arguments).map(Some);
        let literals = watch.literals.iter().map(|it| it.evaluate(&mut apply)).collect::<Result<Vec<_>>>()?;
        let this = match host {
            // SAFETY: the frame is live.
            Some(host) => unsafe { host.this() },
            None => self.class_object(schema.hierarchy.root)?.pointer(),
        };
        let window = watch.function.result.map_or(0, |ty| schema.layouts.words(ty));
        let frame = self.core.stack.next_frame(window as Reg)?;
        let registers = &watch.entry.code().expect("it is lowered").variables;
        let (references, values) = watch.function.parameters.split_at(watch.function.parameters.len() - literals.len());
        // SAFETY: the stack has room for a frame there. The watch was verified for the host's class and variables, and
        // each of its parameters is filled before it runs. Nothing is collected, so none of this needs a root.
        unsafe {
            frame.open_outermost(window as Reg, &watch.entry, this);
            frame.set(OMITTED, 0u32);
            if let Some(host) = host {
                let parameters = &schema.package[host.entry().function].parameters;
                for (index, (&to, &from)) in registers.iter().zip(&host.code().variables).enumerate() {
                    if parameters.get(index).is_some_and(|it| it.is_out()) {
                        frame.set(to, host.get::<Reference>(from));
                    } else {
                        frame.set(to, [host.at(from), Address::NULL]);
                    }
                }
            }
            for ((parameter, &register), term) in values.iter().zip(&registers[references.len()..]).zip(&literals) {
                frame.at(register).zero(schema.layouts.words(parameter.ty));
                store_term(&mut self.core.parts, View::new(&self.core.heap, frame.at(register), parameter.ty), term)?;
            }
            self.run(Position { next: watch.entry.first(), frame }, 1)?;
            let Some(ty) = watch.function.result else { return Ok(None) };
            let words = Words::new(window.into()).ok_or_else(|| ScriptError::new("out of memory"))?;
            words.start().copy_from(frame.0.sub(window), window);
            Ok(Some(Loose { words, ty, stamp: self.core.heap.stamp() }))
        }
    }

    /// Swaps the fuel, the fuel at which state code pauses, and the jumps that are left.
    pub fn replace_limits(&mut self, [fuel, pause_below, jumps]: [u64; 3]) -> [u64; 3] {
        let core = &mut *self.core;
        [
            replace(&mut core.fuel, fuel),
            replace(&mut core.pause_below, pause_below),
            replace(&mut core.stack.jumps_left, jumps),
        ]
    }

    /// Runs a call from Rust under a debugger, which may record it.
    ///
    /// # Safety
    ///
    /// The frame is open for this entry and layout, and has its arguments but for the references.
    pub(super) unsafe fn run_observed(mut self, frame: Frame, entry: &Entry, layout: &CallLayout) -> Result<Outcome> {
        let start = frame.0.sub(layout.window);
        // SAFETY: the caller's promise. Nothing runs or collects while the views are used.
        unsafe {
            let given = Given { frame, start, layout, callee: entry.callee() };
            let before = debug::enter_call(&mut self, &given);
            let outcome = self.reborrow().run_with_references(frame, entry, layout);
            debug::leave_call(self.parts_mut(), before);
            outcome
        }
    }

    /// Whether the function is a native of the game, which a replay cannot run again.
    pub fn is_game_native(&self, function: FunctionId) -> bool {
        self.executable().bindings.of(function).is_some_and(|binding| binding.recorded.is_some())
    }

    /// Whether it is a native that can reach more of the VM than its arguments.
    pub fn has_context(&self, function: FunctionId) -> bool {
        self.executable().bindings.of(function).is_some_and(|it| it.native.is_some() && !it.keeps_to_itself)
    }

    /// The keyword and the components' names of each constant kind that only fills the members of this type.
    pub fn plain_kinds(&self) -> Vec<(Type, String, Vec<String>)> {
        let kinds = (0..self.schema().package.kinds.len()).filter_map(|at| self.executable().constants.kind(at).ok());
        let plain = kinds.filter(|kind| matches!(kind.maker, Maker::Members));
        plain.map(|it| (it.ty, it.keyword.clone(), it.parameters.iter().map(|it| it.0.clone()).collect())).collect()
    }
}

/// A call from Rust that is about to run.
pub(in crate::vm) struct Given<'a> {
    pub callee: Callee,
    frame: Frame,
    start: Address,
    layout: &'a CallLayout,
}

impl Given<'_> {
    /// The heap is that of the call, and nothing has run since it was prepared.
    pub fn this(&self, heap: &Heap) -> StoredObject {
        // SAFETY: only `run_observed` makes one, and lends it for no longer than that holds.
        unsafe { ObjectRef::new(heap, self.frame.this()) }.store()
    }

    /// As for `this`. Each is `None` if it is left out.
    pub fn arguments<'h>(&self, heap: &'h Heap) -> impl Iterator<Item = Option<ValueRef<'h>>> {
        // SAFETY: as in `this`.
        self.layout.parameters.iter().enumerate().map(move |(index, parameter)| unsafe {
            let is_given = self.frame.get::<u32>(OMITTED) >> index & 1 == 0;
            is_given.then(|| View::new(heap, self.start.add(parameter.value_offset), parameter.ty))
        })
    }
}
