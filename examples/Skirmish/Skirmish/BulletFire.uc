class BulletFire extends WeaponFire;

function Launch(vector Start, rotator Aim)
{
	local Actor Hit;
	local vector At, Facing;

	Hit = Weapon.Trace(At, Facing, Start + 10000 * vector(Aim), Start, true);
	if (Hit != None)
		Hit.TakeDamage(40, Weapon.Instigator);
}

defaultproperties
{
	FireRate=0.5
}
