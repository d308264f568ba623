// Small functions that are not final, with `default.` variables, casts and optional parameters. Every float is a small
// multiple of 1/16, so the arithmetic is exact in 32 bits and in 64.
class WeaponsBench extends Commandlet;

const NumWeapons = 400;
const NumRounds = 2500;

var array< class<Weapon> > Catalogue;
var array<Weapon> Weapons;
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

event int Main(string Params)
{
	local Weapon Held;
	local int I, Turn, Dealt, Reloads, Checksum;

	Seed = 42;
	for (I = 0; I < NumWeapons; I++)
	{
		Weapons.AddItem(new Catalogue[NextRandom(Catalogue.Length)]);
	}
	for (Turn = 0; Turn < NumRounds; Turn++)
	{
		Dealt = 0;
		for (I = 0; I < Weapons.Length; I++)
		{
			Held = Weapons[I];
			if (Held.HasAmmo())
			{
				Dealt += Held.Fire((I + Turn) % 3 == 0);
				continue;
			}
			Held.Reload();
			Reloads++;
			if (Rifle(Held) != None)
			{
				Rifle(Held).ToggleZoom();
			}
		}
		Checksum = (Checksum * 31 + Dealt) % 1000003;
	}
	`log(Reloads);
	`log(Checksum);
	return 0;
}

defaultproperties
{
	Catalogue=(class'Weapon',class'Shotgun',class'Rifle')
}
