class Weapon extends Actor
	abstract;

enum EWeaponClientState { WS_None, WS_Hidden, WS_BringUp, WS_PutDown, WS_ReadyToFire };

var EWeaponClientState ClientState;
var class<WeaponFire> FireModeClass[2];
var WeaponFire FireMode[2];
var int Ammo;

event PostBeginPlay()
{
	local int Mode;

	for (Mode = 0; Mode < 2; Mode++)
	{
		FireMode[Mode] = new(Self) FireModeClass[Mode];
		FireMode[Mode].Weapon = Self;
	}
}

event ClientStartFire(int Mode)
{
	FireMode[Mode].bIsFiring = Ammo > 0;
}

event ClientStopFire(int Mode)
{
	FireMode[Mode].bIsFiring = false;
}

defaultproperties
{
	ClientState=WS_ReadyToFire
}
