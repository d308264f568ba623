// Delegates and interfaces: targets of unrelated classes take damage, and tell listeners on an event bus.
class EventsBench extends Commandlet;

const NumTargets = 500;
const NumVolleys = 1500;

var array<Damageable> Targets;
var int Seed, Armour, Repairs, Wrecks;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

function int Armoured(int Amount)
{
	return Amount > Armour ? Amount - Armour : 1;
}

function AddTarget(EventBus Bus)
{
	local Crate NewCrate;
	local Turret NewTurret;
	local int Kind;

	Kind = NextRandom(3);
	if (Kind == 0)
	{
		NewCrate = new class'Crate';
		NewCrate.Bus = Bus;
		Targets.AddItem(NewCrate);
		return;
	}
	NewTurret = new class'Turret';
	NewTurret.Bus = Bus;
	if (Kind == 2)
	{
		NewTurret.Absorb = Armoured;
	}
	Targets.AddItem(NewTurret);
}

function Volley()
{
	local Damageable Target;
	local Repairable Wreck;

	foreach Targets(Target)
	{
		Target.TakeDamage(NextRandom(29) + 1);
		if (Target.IsBroken())
		{
			Wreck = Repairable(Target);
			if (Wreck != None)
			{
				Wreck.Repair(100);
				Repairs++;
			}
			else
			{
				Wrecks++;
			}
		}
	}
}

event int Main(string Params)
{
	local EventBus Bus;
	local Scoreboard Match, Career;
	local int I;

	Seed = 42;
	Armour = 6;
	Bus = new class'EventBus';
	Match = new class'Scoreboard';
	Career = new class'Scoreboard';
	Career.Total = 5000;
	Bus.Subscribe(Match.CountDamage);
	Bus.Subscribe(Match.CountStreak);
	Bus.Subscribe(Career.CountDamage);
	for (I = 0; I < NumTargets; I++)
	{
		AddTarget(Bus);
	}
	for (I = 0; I < NumVolleys; I++)
	{
		Volley();
	}
	`log(Repairs @ Wrecks);
	`log(Match.Total @ Match.Streak @ Career.Total);
	return 0;
}
