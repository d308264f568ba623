/** It fires when the button is let go, or has been held for two seconds. */
class RocketFire extends WeaponFire;

function Launch(vector Start, rotator Aim)
{
	Weapon.Spawn(class'Rocket',,, Start + 40 * vector(Aim)).Velocity = 1000 * vector(Aim);
}

defaultproperties
{
	FireRate=1
	bFireOnRelease=True
	MaxHoldTime=2
}
