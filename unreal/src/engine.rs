//! What differs between the engines and their versions, other than opcodes and flags.

use std::fmt;
use std::ops::RangeInclusive;

/// A generation of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    Ue1,
    Ue2,
    Ue3,
}

struct Facts {
    /// The versions whose tables can be read, which is all that an asset package needs.
    table_versions: RangeInclusive<u16>,
    /// The versions whose classes can be read and written.
    script_versions: RangeInclusive<u16>,
    /// Those of the best-known game: the file's version, the licensee's, and the engine's build.
    usual_version: (u16, u16, u32),
    /// Of a name or a reference in loaded code.
    reference_size: u32,
    /// The events that have a bit in a state's masks, from the lowest. A `-` is a bit with no known event.
    probes: &'static str,
}

const UT99: Facts = Facts {
    table_versions: 61..=69,
    script_versions: 68..=69,
    usual_version: (69, 0, 0),
    reference_size: 4,
    probes: "Spawned Destroyed GainedChild LostChild Probe4 Probe5 Trigger UnTrigger Timer HitWall Falling Landed
        ZoneChange Touch UnTouch Bump BeginState EndState BaseChange Attach Detach ActorEntered ActorLeaving KillCredit
        AnimEnd EndedRotation InterpolateEnd EncroachingOn EncroachedBy FootZoneChange HeadZoneChange PainTimer
        SpeechTimer MayFall Probe34 Die Tick PlayerTick Expired Probe39 SeePlayer EnemyNotVisible HearNoise
        UpdateEyeHeight SeeMonster SeeFriend SpecialHandling BotDesireability Probe48 Probe49 Probe50 Probe51 Probe52
        Probe53 Probe54 Probe55 Probe56 Probe57 Probe58 Probe59 Probe60 Probe61 Probe62 All",
};

const UT2004: Facts = Facts {
    table_versions: 70..=129,
    script_versions: 127..=128,
    usual_version: (128, 29, 0),
    reference_size: 4,
    probes: "Spawned Destroyed GainedChild LostChild Created - Trigger UnTrigger Timer HitWall Falling Landed
        PhysicsVolumeChange Touch UnTouch Bump BeginState EndState BaseChange Attach Detach ActorEntered ActorLeaving
        - AnimEnd EndedRotation InterpolateEnd EncroachingOn EncroachedBy - HeadVolumeChange PostTouch PawnEnteredVolume
        MayFall - PawnLeavingVolume Tick PlayerTick - ModifyVelocity SeePlayer EnemyNotVisible HearNoise
        UpdateEyeHeight SeeMonster - SpecialHandling BotDesireability NotifyBump NotifyPhysicsVolumeChange -
        NotifyHeadVolumeChange NotifyLanded NotifyHitWall PostNetReceive PreBeginPlay BeginPlay PostBeginPlay -
        PhysicsChangedFor",
};

const UDK: Facts = Facts {
    table_versions: 543..=871,
    script_versions: 813..=871,
    usual_version: (868, 0, 12791),
    reference_size: 8,
    probes: "Destroyed GainedChild LostChild HitWall Falling Landed Touch UnTouch Bump BeginState EndState BaseChange
        Attach Detach EncroachingOn EncroachedBy MayFall Tick SeePlayer EnemyNotVisible HearNoise UpdateEyeHeight
        SeeMonster SpecialHandling BotDesireability NotifyBump NotifyLanded NotifyHitWall PreBeginPlay PostBeginPlay",
};

impl Engine {
    pub const ALL: [Engine; 3] = [Engine::Ue1, Engine::Ue2, Engine::Ue3];

    fn facts(self) -> &'static Facts {
        [&UT99, &UT2004, &UDK][self as usize]
    }

    /// That of UT99, of UT2004 or of the last UDK.
    pub fn usual_version(self) -> Version {
        let (file, licensee, build) = self.facts().usual_version;
        Version { engine: self, file, licensee, build }
    }

    pub(crate) fn of_file_version(file: u16) -> Option<Engine> {
        Engine::ALL.into_iter().find(|engine| engine.facts().table_versions.contains(&file))
    }

    pub(crate) fn reference_size(self) -> u32 {
        self.facts().reference_size
    }

    /// Each event that the engine sends only to a state that wants it, with its bit in the state's masks.
    pub fn probes(self) -> impl Iterator<Item = (&'static str, u64)> {
        let names = self.facts().probes.split_whitespace().enumerate();
        names.filter(|&(_, name)| name != "-").map(|(bit, name)| (name, 1 << bit))
    }

    /// Whether a struct's value is saved as tagged properties, and not as its bare members.
    pub fn tags_struct(self, name: &str, flags: u32) -> bool {
        match self {
            Engine::Ue1 => false,
            Engine::Ue2 => !["Vector", "Rotator", "Color"].iter().any(|bare| bare.eq_ignore_ascii_case(name)),
            Engine::Ue3 => flags & crate::flags::structure::IMMUTABLE == 0,
        }
    }
}

/// The numbers in a package's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub engine: Engine,
    pub file: u16,
    pub licensee: u16,
    /// Only UE3 saves it.
    pub build: u32,
}

impl Version {
    pub(crate) fn is_ue3(self) -> bool {
        self.engine == Engine::Ue3
    }

    /// Whether the layout of its classes is known.
    pub fn has_known_scripts(self) -> bool {
        self.engine.facts().script_versions.contains(&self.file)
    }

    pub(crate) fn counts_names_lengths(self) -> bool {
        self.file >= 64
    }

    pub(crate) fn has_lazy_offsets(self) -> bool {
        self.file >= 63
    }

    pub(crate) fn has_sound_likelihood(self) -> bool {
        self.engine == Engine::Ue2 && self.licensee >= 2
    }

    pub(crate) fn has_flags_on_every_struct(self) -> bool {
        self.engine == Engine::Ue2 && self.licensee >= 26
    }

    /// The words of a UE3 header between the offset of the imports and the GUID.
    pub(crate) fn further_table_words(self) -> usize {
        1 + usize::from(self.file >= 584) + 3 * usize::from(self.file >= 623)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.file, self.licensee)
    }
}
