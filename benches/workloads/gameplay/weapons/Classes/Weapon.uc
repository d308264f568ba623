class Weapon extends Object;

var int Ammo, BaseDamage;
var class<DamageKind> Kind;

function bool HasAmmo(optional int Amount = 1)
{
	return Ammo >= Amount;
}

function ConsumeAmmo(optional int Amount = 1)
{
	Ammo -= Amount;
}

function Reload()
{
	Ammo = default.Ammo;
}

function int GetDamage(optional float Bonus = 1.0, optional bool bArmoured)
{
	return int(default.BaseDamage * Bonus * Kind.static.ScaleAgainst(bArmoured));
}

function int Fire(bool bArmoured)
{
	ConsumeAmmo();
	return GetDamage(, bArmoured);
}

defaultproperties
{
	Ammo=12
	BaseDamage=14
	Kind=class'DamageKind'
}
