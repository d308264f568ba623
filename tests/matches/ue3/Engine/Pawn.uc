class Pawn extends Actor
	native;

var const Pawn NextPawn;
var Controller Controller;
var int Health;
var float BaseEyeHeight;

native function vector GetPawnViewLocation();
native final function bool IsHumanControlled(optional Controller Other);
native final function bool IsLocallyControlled(optional Controller Other);

function FaceRotation(rotator Facing, float Seconds)
{
	SetRotation(Facing);
}

defaultproperties
{
	Begin Object Class=CylinderComponent Name=Cylinder
		CollisionRadius=20
		CollisionHeight=40
		CollideActors=true
		BlockActors=true
	End Object
	CollisionComponent=Cylinder
	Components.Add(Cylinder)
	Health=100
	bCollideActors=true
	bCollideWorld=true
	bBlockActors=true
}
