//! How the interpreter gets from one instruction to the next.
//!
//! An optimised build has a function for each instruction, which ends in a call of the next one's. The compiler makes
//! that call a jump, so each instruction has a jump of its own, which processors predict well. One `match` in a loop
//! would need LLVM flags for that, which a game's build does not get. Other builds run such a loop, from the same rows.
//!
//! Rust does not promise that a last call is a jump. So the handlers return after a number of *hops*, which frees what
//! they have left on the host's stack. In a build that makes those jumps, the hops are the script's jumps, calls and
//! returns. In any other, each instruction is one.

use super::Machine;
use super::core::Core;
use super::interpreter::first_handler;
use crate::code::{Inst, Shared};
use crate::error::Result;
use crate::vm::frames::{Frame, Position};

pub(super) const MAKES_JUMPS: bool = cfg!(all(usc_fully_optimised, not(debug_assertions), not(usc_asan)));
const HOPS: u32 = if MAKES_JUMPS { 256 } else { 32 };

#[cfg(usc_threaded)]
pub(super) type Handler = unsafe fn(Shared<Inst>, Frame, &mut Core, u32) -> Result<()>;

/// The length of the table of handlers, in which `Step::handler_of` is an index.
#[cfg(usc_threaded)]
pub(super) const HANDLER_COUNT: usize = 256 * 32;

/// Why the handlers have returned without an error.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Returned,
    Suspended,
    #[cfg_attr(not(usc_threaded), expect(dead_code))]
    OutOfHops,
}

/// A handler's result is one word, or its last call could not be a jump. So the rest goes through the core.
#[inline(always)]
pub(super) fn stop(next: Shared<Inst>, frame: Frame, core: &mut Core, why: Stop) -> Result<()> {
    core.stack.position = Some(Position { next, frame });
    core.stop = why;
    Ok(())
}

impl Machine<'_> {
    /// # Safety
    ///
    /// Without the JIT, no code has a gate, so this is never called.
    #[cfg(not(feature = "jit"))]
    pub(super) unsafe fn pass_gate(self, _: &crate::code::Gate, _: Frame) -> Result<()> {
        Ok(())
    }

    /// Runs until the outermost frame returns, or until the code suspends at the position that this gives.
    ///
    /// # Safety
    ///
    /// As for `run`, which has entered the stack.
    #[inline(always)]
    pub(super) unsafe fn interpret(self, mut position: Position) -> Result<Option<Position>> {
        self.core.program = Shared::new(self.program);
        loop {
            // SAFETY: the caller's promise, and the program is borrowed for as long as the handlers run.
            unsafe { first_handler(position.next, position.frame, self.core, HOPS)? };
            match self.core.stop {
                Stop::Returned => return Ok(None),
                Stop::Suspended => return Ok(self.core.stack.position),
                Stop::OutOfHops => position = self.core.stack.here(),
            }
        }
    }
}

/// Defines `first_handler` from a row for each instruction. A row can set `next` and `frame`, and has four macros:
///
/// - `outside!(call)` leaves those where warnings, natives and the collector can find them, and then makes the call.
/// - `rarely!(call)` does the same, in a case that is rare. The row must not have changed anything yet, since its own
///   handler hands the instruction to the general one. That keeps calls, and the saving of registers, out of the former.
/// - `slowly!()` is `rarely!` for the slow path of a memory instruction.
/// - `hop!()` ends a jump, a call or a return.
///
/// Each handler's `unsafe` rests on the module's invariant. Lowered code ends in a return or a jump, and its jumps stay
/// within it. A call checks the stack's limit before it opens a frame.
macro_rules! handlers {
    (|$next:ident, $frame:ident, $core:ident| $($name:ident $({ $($operands:tt)* })? => $row:expr,)*) => {
        /// # Safety
        ///
        /// `current` is the next instruction of the innermost frame, and the core has its program.
        #[inline(never)]
        unsafe fn general(current: Shared<Inst>, mut $frame: Frame, $core: &mut Core) -> Result<()> {
            let mut $next = current;
            macro_rules! hop {
                () => {
                    ()
                };
            }
            handlers!(@macros $next, $frame, $core);
            macro_rules! rarely {
                ($call:expr) => {
                    outside!($call)
                };
            }
            macro_rules! slowly {
                () => {
                    outside!($core.access_slowly()?)
                };
            }
            loop {
                let current = $next;
                $next = $next.element(1);
                // SAFETY: see `handlers`.
                unsafe {
                    match *current.get() {
                        $(Inst::$name $({ $($operands)* })? => $row,)*
                    }
                }
                // This function is too large for its last call to be a jump.
                #[cfg(usc_threaded)]
                return stop($next, $frame, $core, Stop::OutOfHops);
            }
        }

        /// An `out` argument that is an element of an array comes here at each use, so this is kept short.
        ///
        /// # Safety
        ///
        /// As for `general`, and `current` is a memory instruction that has left its fast path.
        #[cfg(usc_threaded)]
        #[inline(never)]
        unsafe fn by_path(current: Shared<Inst>, frame: Frame, core: &mut Core, hops: u32) -> Result<()> {
            // SAFETY: the caller's promise.
            unsafe {
                match core.access_by_path(frame, current) {
                    Some(()) if hops > 1 => first_handler(current.element(1), frame, core, hops - 1),
                    Some(()) => stop(current.element(1), frame, core, Stop::OutOfHops),
                    None => general(current, frame, core),
                }
            }
        }

        /// # Safety
        ///
        /// As for `general`.
        #[inline(always)]
        #[cfg_attr(not(usc_threaded), expect(unused_variables))]
        pub(super) unsafe fn first_handler(next: Shared<Inst>, frame: Frame, core: &mut Core, hops: u32) -> Result<()> {
            // SAFETY: the caller's promise. The table has a handler for each instruction and each chain.
            unsafe {
                cfg_select! {
                    usc_threaded => {
                        let hops = hops - u32::from(!super::dispatch::MAKES_JUMPS);
                        if !super::dispatch::MAKES_JUMPS && hops == 0 {
                            return stop(next, frame, core, Stop::OutOfHops);
                        }
                        HANDLERS.get_unchecked(Step::handler_of(next)).unwrap_unchecked()(next, frame, core, hops)
                    }
                    _ => general(next, frame, core),
                }
            }
        }

        #[cfg(usc_threaded)]
        static HANDLERS: [Option<super::dispatch::Handler>; super::dispatch::HANDLER_COUNT] = {
            let mut table = [None; _];
            $(table[Opcode::$name as usize] = {
                #[expect(non_snake_case, reason = "a profile then names the instruction")]
                unsafe fn $name(at: Shared<Inst>, frame: Frame, core: &mut Core, hops: u32) -> Result<()> {
                    // SAFETY: the table leads here only for this instruction.
                    unsafe {
                        rows::$name(at, frame, core, hops, #[inline(always)] |at, frame, core, hops| {
                            first_handler(at, frame, core, hops)
                        })
                    }
                }
                Some($name as super::dispatch::Handler)
            };)*
            let mut chains = super::chains::CHAINS;
            while let [chain, others @ ..] = chains {
                table[chain.first as usize + 256 * chain.number as usize] = Some(chain.handler);
                chains = others;
            }
            table
        };

        /// Each of these runs its instruction, and calls `then` if the next to run is the one after it.
        #[cfg(usc_threaded)]
        #[allow(non_snake_case, unreachable_code, unused, reason = "each row uses a part of what all have")]
        #[allow(clippy::diverging_sub_expression, reason = "`rarely!` and `hop!` return")]
        pub(super) mod rows {
            use super::*;

            $(
                /// # Safety
                ///
                /// As for `general`, and `current` is this instruction.
                #[inline(always)]
                pub(in super::super) unsafe fn $name(
                    current: Shared<Inst>,
                    mut $frame: Frame,
                    $core: &mut Core,
                    mut hops: u32,
                    then: impl FnOnce(Shared<Inst>, Frame, &mut Core, u32) -> Result<()>,
                ) -> Result<()> {
                    let mut $next = current.element(1);
                    macro_rules! hop {
                        () => {{
                            hops -= u32::from(super::super::dispatch::MAKES_JUMPS);
                            if hops == 0 {
                                std::hint::cold_path();
                                return stop($next, $frame, $core, Stop::OutOfHops);
                            }
                            return first_handler($next, $frame, $core, hops);
                        }};
                    }
                    handlers!(@macros $next, $frame, $core);
                    macro_rules! rarely {
                        ($call:expr) => {{
                            std::hint::cold_path();
                            return general(current, $frame, $core);
                        }};
                    }
                    macro_rules! slowly {
                        () => {{
                            std::hint::cold_path();
                            return by_path(current, $frame, $core, hops);
                        }};
                    }
                    // SAFETY: see `handlers`.
                    unsafe {
                        let Inst::$name $({ $($operands)* })? = *current.get() else { std::hint::unreachable_unchecked() };
                        $row;
                        if $next != current.element(1) {
                            return first_handler($next, $frame, $core, hops);
                        }
                        then($next, $frame, $core, hops)
                    }
                }
            )*
        }
    };
    (@macros $next:ident, $frame:ident, $core:ident) => {
        macro_rules! outside {
            ($call:expr) => {{
                $core.stack.position = Some(Position { next: $next, frame: $frame });
                $call
            }};
        }
        shorthands!($next, $frame, $core);
    };
}

pub(super) use handlers;
