// As much of an Engine of UE3 as the tests need.
class Actor extends Object
	abstract
	native;

enum EPhysics { PHYS_None, PHYS_Walking, PHYS_Falling, PHYS_Projectile };
enum ENetRole { ROLE_None, ROLE_SimulatedProxy, ROLE_AutonomousProxy, ROLE_Authority };

var const WorldInfo WorldInfo;
var const PhysicsVolume PhysicsVolume;
var const array<ActorComponent> Components;
var PrimitiveComponent CollisionComponent;
var const Actor Owner, Base;
var Pawn Instigator;
var ENetRole Role, RemoteRole;
var bool bAlwaysRelevant, bNetDirty;
var const bool bDeleteMe, bHidden, bCollideActors;
var bool bCanTeleport;
var bool bGameRelevant, bCollideWorld, bBlockActors;
var const vector Location;
var const rotator Rotation;
var vector Velocity, Acceleration;
var const EPhysics Physics;

native final function coerce Actor Spawn(class<Actor> Kind, optional Actor Holder, optional name NewTag, optional vector Where, optional rotator Facing, optional Actor Template, optional bool bNeverFails);
native final function bool Destroy();
native final latent function Sleep(float Seconds);
native final function bool SetLocation(vector Where);
native final function bool Move(vector Delta);
native final function bool SetRotation(rotator Facing);
native final function SetPhysics(EPhysics Mode);
native final function AttachComponent(ActorComponent Part);
native final function DetachComponent(ActorComponent Part);
native final function Actor Trace(out vector At, out vector Facing, vector End, optional vector Start, optional bool bActors, optional vector Extent, optional out int Info, optional int Flags);
native final iterator function ComponentList(class<ActorComponent> Kind, out ActorComponent Found);
native function GetBoundingCylinder(out float Radius, out float Height);
native function byte GetTeamNum();
native function float GetGravityZ();

event PreBeginPlay();
event PostBeginPlay();
simulated event ReplicatedEvent(name VarName);
event Touch(Actor Other, PrimitiveComponent Part, vector At, vector Facing);

event SetInitialState()
{
	GotoState('Auto');
}

defaultproperties
{
	Role=ROLE_Authority
}
