//! The classes and variables of `Engine` that this crate uses, found once for each program.
//!
//! The generations differ in which they have, and so do their games. What is missing reads as zero.

use crate::physics::Physics;
use usc_derive::ScriptValue;
use usc_runtime::{Class, Context, Name, Object, Rotator, ScriptValue, Variable, Vector};

/// The variable that tells a real game's `Actor` from the built-in one.
pub(crate) const MARK: &str = "Engine.Actor.bCollideActors";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generation {
    Ue1,
    Ue2,
    Ue3,
}

pub(crate) struct Schema {
    /// Whether the program has the [`MARK`].
    pub is_of_a_game: bool,
    pub generation: Generation,
    pub classes: Classes,
    pub variables: Variables,
    /// For each value of `EPhysics`.
    pub physics: Vec<Physics>,
}

impl Schema {
    pub fn new(context: &Context) -> Schema {
        let classes = Classes::new(context);
        let variables = Variables::new(context, &classes);
        let generation = match () {
            () if !classes.world.is_none() => Generation::Ue3,
            () if classes.controller != classes.pawn => Generation::Ue2,
            () => Generation::Ue1,
        };
        let is_of_a_game = variables.COLLIDE_ACTORS.is_some();
        let types = context.declaration(classes.actor).filter(|_| is_of_a_game).into_iter().flat_map(|it| it.types());
        let modes = types.filter(|it| it.name().eq_ignore_ascii_case("EPhysics")).flat_map(|it| it.values());
        let physics = modes.map(|mode| Physics::named(mode.name())).collect();
        Schema { is_of_a_game, generation, classes, variables, physics }
    }
}

/// Each class is the first of its names that the program has.
macro_rules! classes {
    ($($(#[$doc:meta])* $field:ident = $($path:literal)|+,)*) => {
        pub(crate) struct Classes {
            $($(#[$doc])* pub $field: Class,)*
        }

        impl Classes {
            fn new(context: &Context) -> Classes {
                let first = |paths: &[&str]| paths.iter().map(|path| context.find_class(path)).find(|it| !it.is_none());
                Classes { $($field: first(&[$($path),+]).unwrap_or_default(),)* }
            }
        }
    };
}

classes! {
    actor = "Engine.Actor",
    level = "Engine.LevelInfo" | "Engine.WorldInfo",
    world = "Engine.WorldInfo",
    zone = "Engine.ZoneInfo",
    volume = "Engine.PhysicsVolume",
    pawn = "Engine.Pawn",
    /// In UE1 a pawn controls itself.
    controller = "Engine.Controller" | "Engine.Pawn",
    player = "Engine.PlayerController" | "Engine.PlayerPawn",
    local_player = "Engine.LocalPlayer" | "Engine.Viewport",
    player_info = "Engine.PlayerReplicationInfo",
    team = "Engine.TeamInfo",
    navigation_point = "Engine.NavigationPoint",
    player_start = "Engine.PlayerStart",
    projectile = "Engine.Projectile",
    hud = "Engine.HUD",
    decoration = "Engine.Decoration",
    inventory = "Engine.Inventory",
    /// What lies on the floor to be taken. UE1 has a `Pickup` too, but that is only one kind of it.
    pickup = "Engine.PickupFactory" | "Engine.Pickup",
    weapon = "Engine.Weapon",
    fire_mode = "Engine.WeaponFire",
    component = "Engine.ActorComponent",
    cylinder = "Engine.CylinderComponent",
    test = "MatchTesting.MatchTest",
    connection = "MatchTesting.MatchConnection",
}

/// One of the constants below.
pub(crate) type Var<T> = fn(&Variables) -> &Option<Variable<T>>;

macro_rules! variables {
    ($($class:ident { $($constant:ident: $ty:ty = $($name:literal)|+,)* })*) => {
        #[expect(non_snake_case, reason = "each field has the name of its constant")]
        pub(crate) struct Variables {
            $($($constant: Option<Variable<$ty>>,)*)*
        }

        impl Variables {
            fn new(context: &Context, classes: &Classes) -> Variables {
                Variables { $($($constant: first(context, classes.$class, &[$($name),+]),)*)* }
            }
        }

        $($(pub(crate) const $constant: Var<$ty> = |variables| &variables.$constant;)*)*
    };
}

fn first<T: ScriptValue>(context: &Context, class: Class, names: &[&str]) -> Option<Variable<T>> {
    names.iter().find_map(|name| Variable::find(context, class, name))
}

/// The zone that a point is in.
#[derive(Default, ScriptValue)]
pub(crate) struct Region {
    pub zone: Object,
    #[script(name = "iLeaf")]
    pub leaf: i32,
    #[script(name = "ZoneNumber")]
    pub number: u8,
}

/// UE3's point on a base.
#[derive(Default, ScriptValue)]
pub(crate) struct BasedPosition {
    base: Object,
    pub position: Vector,
    #[script(name = "CachedBaseLocation")]
    base_location: Vector,
    #[script(name = "CachedBaseRotation")]
    base_rotation: Rotator,
    #[script(name = "CachedTransPosition")]
    cached: Vector,
}

impl BasedPosition {
    pub fn at(position: Vector) -> BasedPosition {
        BasedPosition { position, ..BasedPosition::default() }
    }
}

variables! {
    actor {
        LEVEL: Object = "Level" | "WorldInfo",
        LOCATION: Vector = "Location",
        ROTATION: Rotator = "Rotation",
        VELOCITY: Vector = "Velocity",
        ACCELERATION: Vector = "Acceleration",
        PHYSICS: u8 = "Physics",
        OWNER: Object = "Owner",
        INSTIGATOR: Object = "Instigator",
        BASE: Object = "Base",
        REGION: Region = "Region",
        PHYSICS_VOLUME: Object = "PhysicsVolume",
        HIDDEN: bool = "bHidden",
        STATIC: bool = "bStatic",
        MOVABLE: bool = "bMovable",
        JUST_TELEPORTED: bool = "bJustTeleported",
        WORLD_GEOMETRY: bool = "bWorldGeometry",
        COLLIDE_ACTORS: bool = "bCollideActors",
        COLLIDE_WORLD: bool = "bCollideWorld",
        COLLIDE_WHEN_PLACING: bool = "bCollideWhenPlacing",
        BLOCK_ACTORS: bool = "bBlockActors",
        BLOCK_PLAYERS: bool = "bBlockPlayers",
        PROJ_TARGET: bool = "bProjTarget",
        BLOCKS_LINES: bool = "bBlockZeroExtentTraces",
        BLOCKS_BOXES: bool = "bBlockNonZeroExtentTraces",
        COLLISION_RADIUS: f32 = "CollisionRadius",
        COLLISION_HEIGHT: f32 = "CollisionHeight",
        COLLISION_COMPONENT: Object = "CollisionComponent",
        COMPONENTS: Vec<Object> = "Components",
        TOUCHING_SLOTS: [Object; 4] = "Touching",
        TOUCHING: Vec<Object> = "Touching",
        ATTACHED: Vec<Object> = "Attached",
        STANDING_COUNT: u8 = "StandingCount",
        RELATIVE_LOCATION: Vector = "RelativeLocation",
        RELATIVE_ROTATION: Rotator = "RelativeRotation",
        PENDING_TOUCH: Object = "PendingTouch",
        BOUNCE: bool = "bBounce",
        FIXED_ROTATION_DIR: bool = "bFixedRotationDir",
        ROTATE_TO_DESIRED: bool = "bRotateToDesired",
        ROTATION_RATE: Rotator = "RotationRate",
        DESIRED_ROTATION: Rotator = "DesiredRotation",
        PRE_PIVOT: Vector = "PrePivot",
        TRAILER_SAME_ROTATION: bool = "bTrailerSameRotation",
        TRAILER_PRE_PIVOT: bool = "bTrailerPrePivot",
        MESH: Object = "Mesh",
        ANIM_SEQUENCE: Name = "AnimSequence",
        ANIM_FRAME: f32 = "AnimFrame",
        ANIM_RATE: f32 = "AnimRate",
        ANIM_LAST: f32 = "AnimLast",
        TWEEN_RATE: f32 = "TweenRate",
        ANIM_LOOP: bool = "bAnimLoop",
        ANIM_FINISHED: bool = "bAnimFinished",
    }
    level {
        TIME_SECONDS: f32 = "TimeSeconds",
        NET_MODE: u8 = "NetMode",
        GAME: Object = "Game",
        PAWN_LIST: Object = "PawnList",
        CONTROLLER_LIST: Object = "ControllerList",
        NAVIGATION_POINT_LIST: Object = "NavigationPointList",
        SPAWN_NOTIFY: Object = "SpawnNotify",
    }
    zone {
        ZONE_GRAVITY: Vector = "ZoneGravity",
        ZONE_GROUND_FRICTION: f32 = "ZoneGroundFriction",
        ZONE_FLUID_FRICTION: f32 = "ZoneFluidFriction",
        ZONE_TERMINAL_VELOCITY: f32 = "ZoneTerminalVelocity",
        KILL_Z: f32 = "KillZ",
    }
    volume {
        GRAVITY: Vector = "Gravity",
        GROUND_FRICTION: f32 = "GroundFriction",
        FLUID_FRICTION: f32 = "FluidFriction",
        TERMINAL_VELOCITY: f32 = "TerminalVelocity",
    }
    world {
        WORLD_GRAVITY_Z: f32 = "WorldGravityZ",
        GLOBAL_GRAVITY_Z: f32 = "GlobalGravityZ",
        DEFAULT_GRAVITY_Z: f32 = "DefaultGravityZ",
    }
    pawn {
        CONTROLLER: Object = "Controller",
        NEXT_PAWN: Object = "NextPawn",
        WEAPON: Object = "Weapon",
        HEALTH: i32 = "Health",
        PAWN_INFO: Object = "PlayerReplicationInfo",
        HEAD_VOLUME: Object = "HeadVolume",
        FOOT_REGION: Region = "FootRegion",
        HEAD_REGION: Region = "HeadRegion",
        BASE_EYE_HEIGHT: f32 = "BaseEyeHeight",
        GROUND_SPEED: f32 = "GroundSpeed",
        AIR_SPEED: f32 = "AirSpeed",
        WATER_SPEED: f32 = "WaterSpeed",
        ACCEL_RATE: f32 = "AccelRate",
        AIR_CONTROL: f32 = "AirControl",
        DESIRED_SPEED: f32 = "DesiredSpeed",
        MAX_DESIRED_SPEED: f32 = "MaxDesiredSpeed",
        IS_WALKING: bool = "bIsWalking",
        WALKING_PCT: f32 = "WalkingPct",
        FLOOR: Vector = "Floor",
        SIGHT_RADIUS: f32 = "SightRadius",
        PERIPHERAL_VISION: f32 = "PeripheralVision",
        HEARING_THRESHOLD: f32 = "HearingThreshold",
        VISIBILITY: u8 = "Visibility",
        PAIN_TIME: f32 = "PainTime",
        SPEECH_TIME: f32 = "SpeechTime",
        BREATH_TIME: f32 = "BreathTime",
        PAWN_TURNING: Rotator = "DesiredRotation",
    }
    controller {
        PAWN: Object = "Pawn",
        NEXT_CONTROLLER: Object = "NextController",
        CONTROLLER_INFO: Object = "PlayerReplicationInfo",
        IS_PLAYER: bool = "bIsPlayer",
        ENEMY: Object = "Enemy",
        MOVE_TARGET: Object = "MoveTarget",
        MOVE_TIMER: f32 = "MoveTimer",
        DESTINATION: Vector = "Destination",
        FOCUS: Object = "Focus",
        FOCAL_POINT: Vector = "FocalPoint" | "Focus",
        FOCAL_POSITION: BasedPosition = "FocalPosition",
        DESTINATION_POSITION: BasedPosition = "DestinationPosition",
        ADJUST_POSITION: BasedPosition = "AdjustPosition",
        FACE_TARGET: Object = "FaceTarget",
        SIGHT_COUNTER: f32 = "SightCounter",
        LAST_SEEN_POS: Vector = "LastSeenPos",
        LAST_SEEING_POS: Vector = "LastSeeingPos",
        LAST_SEEN_TIME: f32 = "LastSeenTime",
        WARNING_DELAY: f32 = "WarningDelay",
        NOTIFY_APEX: bool = "bNotifyApex",
        NOTIFY_POST_LANDED: bool = "bNotifyPostLanded",
        FIRE: u8 = "bFire",
        ALT_FIRE: u8 = "bAltFire",
    }
    player {
        PLAYER: Object = "Player",
        ACKNOWLEDGED_PAWN: Object = "AcknowledgedPawn",
        VIEW_TARGET: Object = "ViewTarget",
        PLAYER_CAMERA: Object = "PlayerCamera",
        PRESSED_JUMP: bool = "bPressedJump",
        DOUBLE_JUMP: bool = "bDoubleJump",
    }
    player_info {
        TEAM: Object = "Team",
    }
    team {
        TEAM_INDEX: i32 = "TeamIndex",
    }
    connection {
        NUMBER: i32 = "Number",
        HEADING: Vector = "Heading",
        JUMPS: bool = "bJumps",
        HAS_INPUT: bool = "bHasInput",
        WAS_FIRING: bool = "bWasFiring",
        WAS_ALT_FIRING: bool = "bWasAltFiring",
    }
    inventory {
        NEXT_ITEM: Object = "Inventory",
    }
    navigation_point {
        NEXT_NAVIGATION_POINT: Object = "NextNavigationPoint",
    }
    projectile {
        INSTIGATOR_CONTROLLER: Object = "InstigatorController",
        MAX_SPEED: f32 = "MaxSpeed",
        ROTATION_FOLLOWS_VELOCITY: bool = "bRotationFollowsVelocity",
    }
    component {
        COMPONENT_OWNER: Object = "Owner",
        IS_ATTACHED: bool = "bAttached",
    }
    cylinder {
        CYLINDER_RADIUS: f32 = "CollisionRadius",
        CYLINDER_HEIGHT: f32 = "CollisionHeight",
        CYLINDER_COLLIDES: bool = "CollideActors",
        CYLINDER_BLOCKS: bool = "BlockActors",
    }
    weapon {
        FIRE_MODES: Vec<Object> = "FireMode",
        CLIENT_STATE: u8 = "ClientState",
    }
    fire_mode {
        IS_FIRING: bool = "bIsFiring",
        FIRE_ON_RELEASE: bool = "bFireOnRelease",
        WAIT_FOR_RELEASE: bool = "bWaitForRelease",
        NOW_WAITING: bool = "bNowWaiting",
        INSTANT_STOP: bool = "bInstantStop",
        SERVER_DELAY_START_FIRE: bool = "bServerDelayStartFire",
        SERVER_DELAY_STOP_FIRE: bool = "bServerDelayStopFire",
        NEXT_FIRE_TIME: f32 = "NextFireTime",
        PRE_FIRE_TIME: f32 = "PreFireTime",
        HOLD_TIME: f32 = "HoldTime",
        MAX_HOLD_TIME: f32 = "MaxHoldTime",
        TIMER_INTERVAL: f32 = "TimerInterval",
        NEXT_TIMER_POP: f32 = "NextTimerPop",
        TIMER_LOOP: bool = "bTimerLoop",
    }
}
