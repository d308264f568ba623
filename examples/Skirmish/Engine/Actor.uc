/** A small Engine in the manner of UE2. A real game's has much more, and binds in the same way. */
class Actor extends Object
	abstract
	native;

enum EPhysics { PHYS_None, PHYS_Walking, PHYS_Falling, PHYS_Flying, PHYS_Projectile, PHYS_MovingBrush, PHYS_Karma };
enum ENetRole { ROLE_None, ROLE_DumbProxy, ROLE_SimulatedProxy, ROLE_AutonomousProxy, ROLE_Authority };

struct Coords
{
	var vector Origin, XAxis, YAxis, ZAxis;
};

var const LevelInfo Level;
var const PhysicsVolume PhysicsVolume;
var const Actor Owner, Base;
var const array<Actor> Touching, Attached;
var Pawn Instigator;
var name Tag;
var const bool bStatic, bNoDelete, bDeleteMe;
var bool bHidden, bGameRelevant;
var float LifeSpan;
var const Mesh Mesh;

var const vector Location;
var const rotator Rotation;
var vector Velocity, Acceleration;
var rotator RotationRate, DesiredRotation;
var const EPhysics Physics;

var const float CollisionRadius, CollisionHeight;
var const bool bCollideActors;
var bool bCollideWorld, bBlockActors, bProjTarget, bWorldGeometry;

var ENetRole Role, RemoteRole;
var bool bAlwaysRelevant, bOnlyRelevantToOwner, bNetNotify, bTearOff;
var const bool bNetInitial, bNetOwner, bNetDirty, bNetTemporary;

replication
{
	reliable if (Role == ROLE_Authority && bNetOwner)
		Owner;
	reliable if (Role == ROLE_Authority)
		Location, bHidden;
}

native final function coerce Actor Spawn(class<Actor> Kind, optional Actor Holder, optional name NewTag, optional vector Where, optional rotator Facing);
native final function bool Destroy();
native final function SetOwner(Actor Holder);
native final function SetTimer(float Seconds, bool bLoops);
native final latent function Sleep(float Seconds);
native function string ConsoleCommand(string Command, optional bool bLogs);

native final function bool Move(vector Delta);
native final function bool SetLocation(vector Where);
native final function bool SetRotation(rotator Facing);
native final function SetBase(Actor NewBase, optional vector Floor);
native final function bool AttachToBone(Actor Rider, name Bone);
native final function Coords GetBoneCoords(name Bone);
native final function SetPhysics(EPhysics Mode);
native final function SetCollision(optional bool bCollides, optional bool bBlocks);
native final function Actor Trace(out vector At, out vector Facing, vector End, optional vector Start, optional bool bActors, optional vector Extent);
native final function bool FastTrace(vector End, optional vector Start);
native final function KAddImpulse(vector Impulse, vector At);
native final latent function FinishInterpolation();

native final function PlaySound(Sound Noise, optional float Volume);
native final function LinkMesh(Mesh NewMesh);
native final function bool PlayAnim(name Sequence, optional float Rate, optional float Tween, optional int Channel);
native final function bool LoopAnim(name Sequence, optional float Rate, optional float Tween, optional int Channel);
native final function bool IsAnimating(optional int Channel);
native final function GetAnimParams(int Channel, out name Sequence, out float Frame, out float Rate);

native final iterator function AllActors(class<Actor> Kind, out Actor Found, optional name WithTag);
native final iterator function BasedActors(class<Actor> Kind, out Actor Found);
native final iterator function TouchingActors(class<Actor> Kind, out Actor Found);
native final iterator function CollidingActors(class<Actor> Kind, out Actor Found, float Radius, optional vector Center);
native final iterator function VisibleCollidingActors(class<Actor> Kind, out Actor Found, float Radius, optional vector Center);

event PreBeginPlay();
event BeginPlay();
event PostBeginPlay();
event PostNetBeginPlay();
event PostNetReceive();
event TornOff();
event Destroyed();
event Tick(float Seconds);
event Timer();
event Touch(Actor Other);
event UnTouch(Actor Other);
event HitWall(vector Facing, Actor Wall);
event AnimEnd(int Channel);

simulated event SetInitialState()
{
	GotoState('Auto');
}

function TakeDamage(int Damage, Pawn Attacker);

defaultproperties
{
	Role=ROLE_Authority
	CollisionRadius=22
	CollisionHeight=22
}
