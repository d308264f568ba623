class Pawn extends Actor
	native;

var const Pawn NextPawn;
var int Health;
var bool bIsPlayer, bCanJump, bCanWalk;
var byte bFire, bAltFire;
var rotator ViewRotation;
var float BaseEyeHeight, GroundSpeed, AccelRate, DesiredSpeed, MoveTimer, PainTime, SightRadius, SightCounter, PeripheralVision;
var vector Destination, Focus;

native final function AddPawn();
native final function RemovePawn();
native final latent function MoveTo(vector Goal, optional float Speed);
native final latent function TurnTo(vector Goal);
native final latent function WaitForLanding();
native final function StopWaiting();

event PreBeginPlay()
{
	AddPawn();
	Instigator = Self;
}

event Destroyed()
{
	RemovePawn();
}

defaultproperties
{
	Health=100
	DesiredSpeed=1
	GroundSpeed=320
	AccelRate=500
	bCollideActors=True
	bCollideWorld=True
	bBlockActors=True
	bBlockPlayers=True
	bProjTarget=True
}
