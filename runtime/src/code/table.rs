//! What the table in `instruction.rs` expands to, and the effects that its rows can have.

bitflags::bitflags! {
    /// What an instruction can do besides reading and writing its operands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Effects: u8 {
        /// It can warn, or fail with a script error.
        const FAULTS = 1 << 0;
        /// It can allocate, so a collection can start at it.
        const ALLOCATES = 1 << 1;
        /// It opens a frame and goes on in a script function.
        const CALLS = 1 << 2;
        /// It can stop the interpreter, to be resumed at a later tick.
        const SUSPENDS = 1 << 3;
        /// It never goes on with the next instruction.
        const ENDS = 1 << 4;
    }
}

/// Defines `Inst`, an enum for each family of its rows, and all that can be asked of any instruction.
///
/// The interpreter matches `Inst` itself, so that dispatch is one jump. Everything else matches `Inst::family`, and hands
/// each family to a function that matches all of it.
macro_rules! instructions {
    ($(
        $(#[$family_doc:meta])*
        $family:ident($family_enum:ident) {$(
            $(#[$doc:meta])*
            $name:ident $({ $($operand:ident: $kind:ident),+ })? [$($effect:ident),*];
        )*}
    )*) => {
        /// One instruction. Its operands lie in the order of the table, so that order decides whether they fit.
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)]
        pub(crate) enum Inst {$($(
            $(#[$doc])*
            $name $({ $($operand: kind::$kind),+ })?,
        )*)*}

        // The byte after the opcode is for `Step`.
        const _: () = {$($($(assert!([$(align_of::<kind::$kind>()),+][0] > 1);)?)*)*};

        /// An instruction without its operands.
        #[cfg(usc_threaded)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(u8)]
        pub(crate) enum Opcode {
            $($($name,)*)*
        }

        #[cfg(usc_threaded)]
        impl Opcode {
            pub const COUNT: usize = [$($(Opcode::$name,)*)*].len();
        }

        /// An instruction, sorted by the kind of work that it does.
        #[derive(Clone, Copy, Debug)]
        #[cfg_attr(not(feature = "jit"), expect(dead_code, reason = "the interpreter needs only one family"))]
        pub(crate) enum Family {
            $($family($family_enum),)*
        }

        $(
            $(#[$family_doc])*
            #[derive(Clone, Copy, Debug)]
            #[allow(dead_code, reason = "only the interpreter needs every operand")]
            #[allow(clippy::enum_variant_names, reason = "they are the names in `Inst`")]
            pub(crate) enum $family_enum {
                $($name $({ $($operand: kind::$kind),+ })?,)*
            }
        )*

        impl Inst {
            /// The same instruction as a member of its family.
            #[inline(always)]
            pub fn family(&self) -> Family {
                match *self {$($(
                    Inst::$name $({ $($operand),+ })? => Family::$family($family_enum::$name $({ $($operand),+ })?),
                )*)*}
            }

            #[cfg(usc_threaded)]
            pub fn opcode(&self) -> Opcode {
                match self {
                    $($(Inst::$name { .. } => Opcode::$name,)*)*
                }
            }

            pub fn mnemonic(&self) -> &'static str {
                match self {
                    $($(Inst::$name { .. } => stringify!($name),)*)*
                }
            }

            /// Each operand with its name.
            pub fn operands(&self) -> Vec<(&'static str, Operand)> {
                match *self {$($(
                    Inst::$name $({ $($operand),+ })? => vec![$($((stringify!($operand), Operand::$kind($operand))),+)?],
                )*)*}
            }

            /// Whether it has any of these effects.
            pub fn has(&self, effects: Effects) -> bool {
                let own = match self {
                    $($(Inst::$name { .. } => const { Effects::empty()$(.union(Effects::$effect))* },)*)*
                };
                own.intersects(effects)
            }

            /// The same instruction for a frame that starts this many registers further down.
            #[cfg(feature = "jit")]
            pub fn moved_up(self, words: Reg) -> Inst {
                match self {$($(
                    Inst::$name $({ $($operand),+ })? => Inst::$name $({ $($operand: instructions!(@moved $operand: $kind, words)),+ })?,
                )*)*}
            }

            /// Its operand of the kind `Jump`, if it has one.
            #[expect(unused_variables, reason = "each arm binds all operands, and uses one at most")]
            pub fn jump_mut(&mut self) -> Option<&mut Jump> {
                match self {$($(
                    Inst::$name $({ $($operand),+ })? => instructions!(@jump $($($operand: $kind,)+)?),
                )*)*}
            }
        }
    };
    (@moved $operand:ident: In, $words:ident) => { $operand + $words };
    (@moved $operand:ident: Out, $words:ident) => { $operand + $words };
    (@moved $operand:ident: InOut, $words:ident) => { $operand + $words };
    (@moved $operand:ident: Spare, $words:ident) => { $operand + $words };
    (@moved $operand:ident: Indirect, $words:ident) => { $operand.moved_up($words) };
    (@moved $operand:ident: DynamicElement, $words:ident) => { $operand.moved_up($words) };
    (@moved $operand:ident: FixedElement, $words:ident) => { $operand.moved_up($words) };
    (@moved $operand:ident: Link, $words:ident) => { $operand.moved_up($words) };
    (@moved $operand:ident: $kind:ident, $words:ident) => { $operand };
    (@jump) => { None };
    (@jump $operand:ident: Jump, $($rest:tt)*) => { Some($operand) };
    (@jump $operand:ident: $kind:ident, $($rest:tt)*) => { instructions!(@jump $($rest)*) };
}

pub(super) use instructions;
