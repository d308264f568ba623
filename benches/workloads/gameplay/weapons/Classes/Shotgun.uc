class Shotgun extends Weapon;

function int Fire(bool bArmoured)
{
	if (!HasAmmo(2))
	{
		return Super.Fire(bArmoured);
	}
	ConsumeAmmo(2);
	return GetDamage(1.75, bArmoured);
}

defaultproperties
{
	Ammo=7
	BaseDamage=30
}
