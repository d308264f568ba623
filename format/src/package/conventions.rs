//! What a package says of the rules that it runs by.

use crate::error::FormatError;
use crate::value_text::{Escapes, Forms};
use crate::wire::{Wire, unknown_tag, wire_struct};

/// The engine whose results a program gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generation {
    /// Unreal and Unreal Tournament.
    Ue1 = 1,
    /// UT2004 and its kin.
    Ue2 = 2,
    /// UDK and its kin.
    #[default]
    Ue3 = 3,
}

/// The functions that Unreal Tournament's `Disable` accepts.
const UE1_PROBES: &str = "ActorEntered ActorLeaving AnimEnd Attach BaseChange BeginState BotDesireability Bump \
    Destroyed Detach Die EncroachedBy EncroachingOn EndState EndedRotation EnemyNotVisible Expired Falling \
    FootZoneChange GainedChild HeadZoneChange HearNoise HitWall InterpolateEnd KillCredit Landed LostChild MayFall \
    PainTimer PlayerTick SeeFriend SeeMonster SeePlayer Spawned SpecialHandling SpeechTimer Tick Timer Touch Trigger \
    UnTouch UnTrigger UpdateEyeHeight ZoneChange";

/// Those that the scripts of UT2004 disable.
const UE2_PROBES: &str = "AnimEnd Attach Bump EnemyNotVisible HearNoise NotifyBump SeeMonster SeePlayer Tick Timer \
    Touch Trigger UnTouch UnTrigger";

impl Generation {
    /// The events that `Disable` and `ignores` switch off by name, even for a script's call. UE3 is taken to have none.
    pub fn probes(self) -> impl Iterator<Item = &'static str> {
        let names = match self {
            Generation::Ue1 => UE1_PROBES,
            Generation::Ue2 => UE2_PROBES,
            Generation::Ue3 => "",
        };
        names.split_whitespace()
    }
}

impl Wire for Generation {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(*self as u8);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        match u8::get(input)? {
            1 => Ok(Generation::Ue1),
            2 => Ok(Generation::Ue2),
            3 => Ok(Generation::Ue3),
            other => Err(unknown_tag("generation", other)),
        }
    }
}

/// Picks among the run-time rules on which the engines differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// That of the dialect which it was compiled in.
    pub generation: Generation,
    /// Whether its `Core` is a game's, and not the built-in one.
    pub has_own_core: bool,
    /// Whether it was written in format 1, before any rule was measured. It keeps the results that it had then.
    pub is_unmeasured: bool,
    /// Whether its dialect extends the generation's, as Unreal 227 does UE1 and the usc dialect does UE3.
    pub is_extended: bool,
}
wire_struct!(Conventions { generation, has_own_core, is_unmeasured, is_extended });

impl Conventions {
    /// Whether it gives the results that were measured on Unreal Tournament.
    pub fn follows_ue1(self) -> bool {
        self.generation == Generation::Ue1 && !self.is_unmeasured
    }

    /// As `follows_ue1`, for what that game's patches brought, and so says nothing about the rest of UE1.
    fn follows_ut_469(self) -> bool {
        self.follows_ue1() && !self.is_extended
    }

    /// Whether it is in the usc dialect.
    pub fn is_usc(self) -> bool {
        self.generation == Generation::Ue3 && self.is_extended
    }

    /// Those of the quoted strings in settings and `SetPropertyText`.
    pub fn escapes(self) -> Escapes {
        match self.generation {
            _ if self.is_usc() => Escapes::Known,
            Generation::Ue3 => Escapes::LineBreaks,
            Generation::Ue1 | Generation::Ue2 => Escapes::Plain,
        }
    }

    /// How settings and `SetPropertyText` can write a value.
    pub fn forms(self) -> Forms {
        if self.is_usc() { Forms::Usc } else { Forms::Engine }
    }

    /// Digits after the point when a float becomes a string.
    pub fn float_decimals(self) -> usize {
        match self.generation {
            Generation::Ue1 => 6,
            Generation::Ue2 => 2,
            Generation::Ue3 => 4,
        }
    }

    /// Whether a script function gets a copy of an `out` argument, which is stored back when it returns.
    pub fn copies_out_arguments(self) -> bool {
        self.generation < Generation::Ue3 && !self.is_unmeasured
    }

    /// Whether `I` is evaluated before `A` in `A[I]`.
    pub fn evaluates_indexes_first(self) -> bool {
        !self.is_unmeasured
    }

    /// Whether a write past the end of a dynamic array lengthens it.
    pub fn grows_arrays(self) -> bool {
        !self.follows_ut_469()
    }

    /// Whether a value that is assigned to itself loses the elements of its dynamic arrays.
    pub fn empties_self_assigned_arrays(self) -> bool {
        self.follows_ut_469()
    }

    /// Whether a running `singular` function holds back only calls of itself, and not of every singular function.
    pub fn has_singular_per_function(self) -> bool {
        self.follows_ut_469()
    }

    /// Whether an object prints as `Package.Name`, and not as `Name`.
    pub fn objects_print_paths(self) -> bool {
        self.generation < Generation::Ue3
    }

    /// Whether `int *= float` and `int /= float` keep all of the int's bits, as engines built for the x87 do.
    pub fn scales_ints_exactly(self) -> bool {
        self.generation < Generation::Ue3 && !self.follows_ue1()
    }
}
