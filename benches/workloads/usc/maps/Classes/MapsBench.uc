// Maps with four kinds of key: units that come and go by id, a sparse grid, stats by name, and a count of words.
class MapsBench extends Commandlet;

const NumFrames = 400;
const NumSteps = 1500;

struct Cell
{
	var int X, Y;
};

struct Unit
{
	var int Health, Hits;
};

var array<name> StatNames;
var array<string> Words;
var map<int, Unit> Units;
var map<Cell, int> Heat;
var map<name, int> Stats;
var map<string, int> Uses;
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

final function Hit(int Id, int Damage)
{
	if (!Units.Contains(Id))
	{
		Units[Id].Health = 100;
	}
	else if (Units[Id].Health <= Damage)
	{
		Units.Remove(Id);
	}
	else
	{
		Units[Id].Health -= Damage;
		Units[Id].Hits++;
	}
}

// The sum does not depend on the order, which Lua's tables do not keep.
final function int Census()
{
	local int Id, Sum;
	local Unit Each;

	foreach Units(Id, Each)
	{
		Sum += Id % 7 + Each.Health + Each.Hits;
	}
	return Sum;
}

event int Main(string Params)
{
	local int Frame, I, Checksum;
	local Cell At;

	Seed = 42;
	for (I = 0; I < 997; I++)
	{
		Words.AddItem("Castle.Textures.Wall_" $ I);
	}
	for (Frame = 0; Frame < NumFrames; Frame++)
	{
		for (I = 0; I < NumSteps; I++)
		{
			Hit(NextRandom(4001) * 7919, NextRandom(61));
			At.X = NextRandom(127) - 63;
			At.Y = NextRandom(131) - 65;
			Heat[At] += 1;
			Stats[StatNames[NextRandom(StatNames.Length)]] += Heat[At] % 5;
			Uses[Words[NextRandom(Words.Length)]]++;
		}
		Checksum = (Checksum * 31 + Census() + Stats['Luck'] + Uses[Words[0]]) % 1000003;
	}
	`log(Units.Length @ Heat.Length @ Stats.Length @ Uses.Length);
	`log(Checksum);
	return 0;
}

defaultproperties
{
	StatNames=(Strength,Speed,Luck,Armour,Stealth,Mana,Charm,Wits,Grit)
	Uses["Castle.Textures.Wall_0"]=0
}
