class Rifle extends Weapon;

var bool bZoomed;

function ToggleZoom()
{
	bZoomed = !bZoomed;
}

function int GetDamage(optional float Bonus = 1.0, optional bool bArmoured)
{
	return Super.GetDamage(bZoomed ? Bonus * 1.5 : Bonus, bArmoured);
}

defaultproperties
{
	Ammo=5
	BaseDamage=45
	Kind=class'Piercing'
}
