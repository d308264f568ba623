/** An object in the world. It ticks, runs state code and timers, and lives until it is destroyed. */
class Actor extends Object
	abstract
	native;

var const Vector Location;
var const Rotator Rotation;
/** For a game's own movement: nothing here moves an actor. */
var Vector Velocity, Acceleration;

var const Actor Owner;
var const array<Actor> Children;
/** The name of the class, unless Spawn or the defaults give another. In UE1, Spawn ends by setting it to SpawnTag. */
var name Tag;

var const float CreationTime;
/** Seconds until the actor destroys itself, or 0 for never. It counts down, and can be set at any time. */
var float LifeSpan;

/** The state to start in, in place of the auto state. */
var name InitialState;

/** Set by Destroy. References to a destroyed actor stay valid. */
var const bool bDeleteMe;

/**
 * Makes an actor, and calls its PreBeginPlay, PostBeginPlay and SetInitialState. The place and facing are this
 * actor's unless given. It gives None for an abstract class, and for an actor that destroys itself at once.
 */
native final function coerce Actor Spawn(
	class<Actor> SpawnClass,
	optional Actor SpawnOwner,
	optional name SpawnTag,
	optional Vector SpawnLocation,
	optional Rotator SpawnRotation,
	optional Actor ActorTemplate,
	optional bool bNoCollisionFail
);

/** Calls EndState and Destroyed, and takes the actor out of the world. The calling function runs on. */
native final function bool Destroy();

native final function bool SetLocation(Vector NewLocation);
native final function bool SetRotation(Rotator NewRotation);
native final function SetOwner(Actor NewOwner);
/** Whether TestActor is this actor, its owner, its owner's owner, and so on. */
native final function bool IsOwnedBy(Actor TestActor);

/** Resumes on the first later tick at which the time has passed, or in UE1 on the nearest. */
native final latent function Sleep(float Seconds);

// Iterators. They go in the order of spawning. With no geometry, an actor is a point that nothing blocks.

/** The actors that this one owns, directly or not. UE1 also gives this one. */
native final iterator function ChildActors(class<Actor> BaseClass, out Actor Actor);
/** The actors that are not hidden, within Radius of Loc or of this actor. A radius of 0 has no limit. */
native final iterator function VisibleActors(class<Actor> BaseClass, out Actor Actor, optional float Radius, optional Vector Loc);

event PreBeginPlay();
event PostBeginPlay();
event Destroyed();
event Tick(float DeltaTime);
event Timer();
event GainedChild(Actor Other);
event LostChild(Actor Other);

`include(ActorLibrary.uci)

event SetInitialState()
{
	GotoState(InitialState != '' ? InitialState : 'Auto');
}
