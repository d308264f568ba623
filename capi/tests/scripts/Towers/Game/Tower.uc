/** Shoots at creeps. */
class Tower extends Actor placeable;

enum EShot { Stone, Flame = 4 };

struct Upgrade
{
	var int Costs[2];
	var EShot Shot;
};

/** In metres. */
var(Combat) float Range<ClampMin=0>;
var() Upgrade Next;
var map<name, array<int> > Kills;
var int Stage, Ticks, Seen;

delegate int OnWave(int Number);

`include(Natives/Tower.uci)

function int Count(int Number)
{
	Seen += Number;
	return Seen;
}

function string Show()
{
	local int Slots[3];
	local map<string, int> Prices;

	Slots[0] = 7;
	Turn(Slots);
	Prices["gold"] = 2;
	Listen(Count);
	return Slots[2] @ Halve(int64(1) << 40) @ Total(Prices, 0.5) @ int(Flip(vec2D(1, 2), Flame).X) @ int(Flip(vec2D(1, 2), Stone).X);
}

function bool Aim(int Level, out Vector Spot, out string Label)
{
	Spot.Z += Level;
	Label = "level" @ Level;
	return true;
}

latent function Build()
{
	Stage = 1;
	Sleep(0.5);
	Stage = 2;
}

event Tick(float DeltaTime)
{
	Ticks++;
}

event Destroyed()
{
	Forget();
}
