class Pawn extends Actor;

var Controller Controller;
var Weapon Weapon;
var class<Weapon> WeaponClass;
var int Health;
var name HeadBone;
var float BaseEyeHeight, GroundSpeed, AccelRate, SightRadius, PeripheralVision;

event PostBeginPlay()
{
	Instigator = Self;
	Weapon = Spawn(WeaponClass, Self);
	SetPhysics(PHYS_Walking);
}

function vector EyePosition()
{
	return BaseEyeHeight * vect(0, 0, 1);
}

event bool EncroachingOn(Actor Other)
{
	return true;
}

function TakeDamage(int Damage, Pawn Attacker)
{
	Health -= Level.Game.BaseMutator.ModifyDamage(Damage, Self, Attacker);
	if (Health > 0)
		return;
	if (Attacker != None && Attacker != Self)
		Level.Game.Killed(Attacker.Controller, Controller);
	Destroy();
}

exec function Hurt(int Damage)
{
	TakeDamage(Damage, None);
}

event Destroyed()
{
	Weapon.Destroy();
	if (Controller != None)
	{
		Controller.Pawn = None;
		Controller.SetTimer(1, false);
	}
}

defaultproperties
{
	Health=100
	HeadBone=Head
	BaseEyeHeight=30
	GroundSpeed=400
	AccelRate=2000
	SightRadius=5000
	RotationRate=(Yaw=60000)
	CollisionRadius=25
	CollisionHeight=44
	bCollideActors=True
	bCollideWorld=True
	bBlockActors=True
}
