// Static arrays, as fields, members and locals: threat spreads over a tile map, and scouts walk away from it.
class InfluenceBench extends Commandlet;

const Size = 48;
const NumTiles = 2304;
const NumScouts = 32;
const NumTurns = 400;

struct Scout
{
	var int X, Y;
	var int Trail[4];
};

var byte Roughness[NumTiles];
var int Threat[NumTiles], NextThreat[NumTiles];
var int StepX[8], StepY[8];
var Scout Scouts[NumScouts];
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

function Spread()
{
	local int X, Y, D, Tile, Highest;

	for (Y = 1; Y < Size - 1; Y++)
	{
		for (X = 1; X < Size - 1; X++)
		{
			Tile = Y * Size + X;
			Highest = 0;
			for (D = 0; D < ArrayCount(StepX); D++)
			{
				Highest = Max(Highest, Threat[Tile + StepY[D] * Size + StepX[D]]);
			}
			NextThreat[Tile] = Max(Highest - Roughness[Tile], 0);
		}
	}
	for (Tile = 0; Tile < NumTiles; Tile++)
	{
		Threat[Tile] = NextThreat[Tile];
	}
}

function MoveScout(int S, int Turn)
{
	local int Danger[8];
	local int D, T, Tile, Best;

	for (D = 0; D < ArrayCount(Danger); D++)
	{
		Tile = (Scouts[S].Y + StepY[D]) * Size + Scouts[S].X + StepX[D];
		Danger[D] = Threat[Tile];
		for (T = 0; T < 4; T++)
		{
			if (Scouts[S].Trail[T] == Tile)
			{
				Danger[D] += 50;
			}
		}
		if (Danger[D] < Danger[Best])
		{
			Best = D;
		}
	}
	Scouts[S].Trail[Turn % 4] = Scouts[S].Y * Size + Scouts[S].X;
	Scouts[S].X = Clamp(Scouts[S].X + StepX[Best], 1, Size - 2);
	Scouts[S].Y = Clamp(Scouts[S].Y + StepY[Best], 1, Size - 2);
}

event int Main(string Params)
{
	local int I, Turn, Checksum;

	Seed = 42;
	for (I = 0; I < NumTiles; I++)
	{
		Roughness[I] = NextRandom(23) + 4;
	}
	for (I = 0; I < NumScouts; I++)
	{
		Scouts[I].X = NextRandom(Size - 2) + 1;
		Scouts[I].Y = NextRandom(Size - 2) + 1;
	}
	for (Turn = 0; Turn < NumTurns; Turn++)
	{
		Threat[NextRandom(NumTiles)] = 400;
		Spread();
		for (I = 0; I < NumScouts; I++)
		{
			MoveScout(I, Turn);
			Checksum = (Checksum * 31 + Threat[Scouts[I].Y * Size + Scouts[I].X]) % 1000003;
		}
	}
	`log(Checksum);
	return 0;
}

defaultproperties
{
	StepX(0)=-1
	StepX(1)=0
	StepX(2)=1
	StepX(3)=-1
	StepX(4)=1
	StepX(5)=-1
	StepX(6)=0
	StepX(7)=1
	StepY(0)=-1
	StepY(1)=-1
	StepY(2)=-1
	StepY(3)=0
	StepY(4)=0
	StepY(5)=1
	StepY(6)=1
	StepY(7)=1
}
