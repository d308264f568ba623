class Soldier extends Pawn;

defaultproperties
{
	WeaponClass=class'Rifle'
}
