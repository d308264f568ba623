// Status effects: `out` parameters that are array elements, `foreach`, and `switch` on names and enums.
class BuffsBench extends Commandlet;

const NumFighters = 300;
const NumRounds = 1200;

enum EStance
{
	STANCE_Neutral,
	STANCE_Guarded,
	STANCE_Reckless,
};

struct Buff
{
	var name Kind;
	var int Power;
};

struct Fighter
{
	var name Faction;
	var EStance Stance;
	var int Health, Mana, Shield;
};

var array<Fighter> Fighters;
var array<Buff> Auras;
var array<name> Kinds, Factions;
var array<int> Deaths;
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

function Drain(out int Pool, out int Amount)
{
	local int Taken;

	Taken = Min(Pool, Amount);
	Pool -= Taken;
	Amount -= Taken;
}

function Hurt(out Fighter Victim, int Amount)
{
	switch (Victim.Stance)
	{
		case STANCE_Guarded:
			Amount -= 1;
			break;
		case STANCE_Reckless:
			Amount *= 2;
			break;
	}
	Drain(Victim.Shield, Amount);
	Drain(Victim.Health, Amount);
}

function Apply(out Fighter Target, const out Buff Aura)
{
	switch (Aura.Kind)
	{
		case 'Poison':
			if (Target.Faction != 'Undead')
			{
				Hurt(Target, Aura.Power);
			}
			break;
		case 'Burn':
		case 'Bleed':
			Hurt(Target, Aura.Power + 2);
			break;
		case 'Regenerate':
			Target.Health = Min(Target.Health + Aura.Power, 200);
			break;
		case 'Ward':
			Target.Shield += Aura.Power;
			break;
		default:
			Target.Mana = (Target.Mana + Aura.Power) % 100;
	}
}

function Revive(out Fighter Fallen, out int Toll)
{
	Fallen.Health = 100 + Fallen.Mana;
	Fallen.Stance = EStance(NextRandom(3));
	Toll++;
}

event int Main(string Params)
{
	local Buff Aura;
	local Fighter Each;
	local int I, Turn, Checksum;

	Seed = 42;
	Fighters.Length = NumFighters;
	Deaths.Length = Factions.Length;
	for (I = 0; I < NumFighters; I++)
	{
		Fighters[I].Faction = Factions[NextRandom(Factions.Length)];
	}
	for (Turn = 0; Turn < NumRounds; Turn++)
	{
		Aura.Kind = Kinds[NextRandom(Kinds.Length)];
		Aura.Power = NextRandom(11) + 1;
		Auras.AddItem(Aura);
		if (Auras.Length > 6)
		{
			Auras.Remove(0, 1);
		}
		for (I = 0; I < Fighters.Length; I++)
		{
			foreach Auras(Aura)
			{
				Apply(Fighters[I], Aura);
			}
			if (Fighters[I].Health == 0)
			{
				Revive(Fighters[I], Deaths[Factions.Find(Fighters[I].Faction)]);
			}
		}
	}
	foreach Fighters(Each)
	{
		Checksum = (Checksum * 31 + Each.Health + Each.Mana + Each.Shield) % 1000003;
	}
	`log(Deaths[0] @ Deaths[1] @ Deaths[2]);
	`log(Checksum);
	return 0;
}

defaultproperties
{
	Kinds=(Poison,Burn,Bleed,Regenerate,Ward,Focus)
	Factions=(Human,Orc,Undead)
}
