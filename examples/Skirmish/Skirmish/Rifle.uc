class Rifle extends Weapon;

defaultproperties
{
	FireModeClass(0)=class'BulletFire'
	FireModeClass(1)=class'RocketFire'
	Ammo=50
}
