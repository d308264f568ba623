// As much of an Engine of UE1 as the tests need. The defaults are Unreal Tournament's.
class Actor extends Object
	abstract
	native;

enum EPhysics { PHYS_None, PHYS_Walking, PHYS_Falling, PHYS_Flying, PHYS_Rotating, PHYS_Projectile, PHYS_Trailer };
enum ENetRole { ROLE_None, ROLE_DumbProxy, ROLE_SimulatedProxy, ROLE_AutonomousProxy, ROLE_Authority };

struct PointRegion
{
	var ZoneInfo Zone;
	var int iLeaf;
	var byte ZoneNumber;
};

var const LevelInfo Level;
var const PointRegion Region;
var const Actor Owner, Base, Touching[4];
var Actor PendingTouch;
var Pawn Instigator;
var name Tag;
var ENetRole Role, RemoteRole;
var bool bAlwaysRelevant;
var const bool bStatic, bNoDelete, bDeleteMe;
var bool bHidden, bGameRelevant, bMovable;
var float LifeSpan;

var const vector Location;
var const rotator Rotation;
var vector Velocity, Acceleration;
var rotator RotationRate, DesiredRotation;
var const EPhysics Physics;
var bool bBounce, bFixedRotationDir, bRotateToDesired;
var const byte StandingCount;

var const float CollisionRadius, CollisionHeight;
var const bool bCollideActors;
var bool bCollideWorld, bBlockActors, bBlockPlayers, bProjTarget;

var Mesh Mesh;
var name AnimSequence;
var float AnimFrame, AnimRate, AnimLast, TweenRate;
var bool bAnimLoop, bAnimFinished;

native final function Actor Spawn(class<Actor> Kind, optional Actor Holder, optional name NewTag, optional vector Where, optional rotator Facing);
native final function bool Destroy();
native final function SetOwner(Actor Holder);
native final latent function Sleep(float Seconds);
native function string ConsoleCommand(string Command);

native final function bool Move(vector Delta);
native final function bool MoveSmooth(vector Delta);
native final function bool SetLocation(vector Where);
native final function bool SetRotation(rotator Facing);
native final function SetBase(Actor NewBase);
native final function SetPhysics(EPhysics Mode);
native final function SetCollision(optional bool bCollides, optional bool bBlocks, optional bool bBlocksPlayers);
native final function bool SetCollisionSize(float Radius, float Height);
native final function Actor Trace(out vector At, out vector Facing, vector End, optional vector Start, optional bool bActors, optional vector Extent);
native final function bool FastTrace(vector End, optional vector Start);
native final function MakeNoise(float Loudness);

native final function PlayAnim(name Sequence, optional float Rate, optional float Tween);
native final function LoopAnim(name Sequence, optional float Rate, optional float Tween, optional float LeastRate);
native final function TweenAnim(name Sequence, float Seconds);
native final function bool IsAnimating();
native final latent function FinishAnim();

native final iterator function AllActors(class<Actor> Kind, out Actor Found, optional name WithTag);
native final iterator function TouchingActors(class<Actor> Kind, out Actor Found);
native final iterator function TraceActors(class<Actor> Kind, out Actor Found, out vector At, out vector Facing, vector End, optional vector Start, optional vector Extent);
native final iterator function VisibleCollidingActors(class<Actor> Kind, out Actor Found, optional float Radius, optional vector Center, optional bool bSkipsHidden);

event PreBeginPlay();
event BeginPlay();
event PostBeginPlay();
event PostNetBeginPlay();
event Tick(float Seconds);
event Destroyed();

event SetInitialState()
{
	GotoState('Auto');
}

defaultproperties
{
	Role=ROLE_Authority
	bMovable=True
	CollisionRadius=22
	CollisionHeight=22
}
