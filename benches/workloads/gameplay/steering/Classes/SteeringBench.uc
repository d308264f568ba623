// Objects with vector fields: drones steer to waypoints, or keep formation behind a leader. Steering damps
// rounding errors, and positions are reported in whole cells, so 32 bits and 64 print the same.
class SteeringBench extends Commandlet;

const NumDrones = 200;
const WingSize = 5;
const NumFrames = 3000;
const CellSize = 64.0;

var array<Drone> Drones;
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

function Vector RandomVector(int Reach)
{
	local Vector V;

	V.X = NextRandom(2 * Reach + 1) - Reach;
	V.Y = NextRandom(2 * Reach + 1) - Reach;
	V.Z = NextRandom(2 * Reach + 1) - Reach;
	return V;
}

event int Main(string Params)
{
	local Drone D;
	local int I, Frame, Checksum, Travelled;

	Seed = 42;
	for (I = 0; I < NumDrones; I++)
	{
		D = new class'Drone';
		D.Position = RandomVector(500);
		D.Offset = RandomVector(30);
		if (I % WingSize != 0)
		{
			D.Leader = Drones[I - I % WingSize];
		}
		Drones.AddItem(D);
	}
	for (Frame = 0; Frame < NumFrames; Frame++)
	{
		foreach Drones(D)
		{
			if (D.Leader == None && Frame % 100 == 0)
			{
				D.Waypoint = RandomVector(500);
			}
			D.Steer(0.03125);
		}
	}
	foreach Drones(D)
	{
		Checksum = (Checksum * 31 + int(VSize(D.Position) / CellSize)) % 1000003;
		Travelled += int(D.Odometer / (CellSize * 16.0));
	}
	`log(Travelled);
	`log(Checksum);
	return 0;
}
