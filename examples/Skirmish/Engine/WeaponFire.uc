/** One way in which a weapon fires. The engine says when. */
class WeaponFire extends Object
	abstract;

var Weapon Weapon;
var bool bIsFiring, bFireOnRelease;
var float FireRate, NextFireTime, HoldTime, MaxHoldTime;

function Launch(vector Start, rotator Aim);

event ModeDoFire()
{
	local Pawn Holder;

	Holder = Weapon.Instigator;
	NextFireTime = Weapon.Level.TimeSeconds + FireRate;
	if (Weapon.Ammo > 0)
	{
		Weapon.Ammo--;
		Weapon.PlaySound(Sound'Skirmish.Bang');
		Launch(Holder.Location + Holder.EyePosition(), Holder.Controller.Rotation);
	}
	HoldTime = 0;
}
