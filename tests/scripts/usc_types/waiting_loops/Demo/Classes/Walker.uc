class Walker extends Actor;

var map<string, array<int64>> Stops;
var map<Actor, double> Seen;
var string Place;
var array<int64> Times;

latent function AddSlowly(out double Total)
{
	Total += 0.5;
	Sleep(0.02);
	Seen.Length = 0;
	Seen[None] = 1;
	Total += 0.25;
}

// The map has holes, and the loops use it in place.
latent function Pairs()
{
	local map<int, int> Left;
	local int I, A, B;

	for (I = 0; I < 6; I++)
		Left[I] = I;
	Left.Remove(0);
	Left.Remove(2);
	Left.Remove(3);
	foreach Left(A)
		foreach Left(B)
		{
			Sleep(0.02);
			if (A < B)
				`log(A @ B);
		}
}

auto state Walking
{
Begin:
	Stops["Gone"].AddItem(0);
	Stops["Mill"].AddItem(1L << 40);
	Stops["Lost"].AddItem(0);
	Stops["Ford"].AddItem(2);
	Stops["Inn"].AddItem(3);
	Stops.Remove("Gone");
	Stops.Remove("Lost");
	foreach Stops(Place, Times)
	{
		Sleep(0.02);
		Stops.Remove("Ford");
		Stops[Place $ "s"] = Times;
		`log(Place @ Times[0] @ Stops.Length);
	}
	// expect: Mill 1099511627776 3
	// expect: Ford 2 4
	// expect: Inn 3 5
	AddSlowly(Seen[self]);
	`log(Seen[self] @ Seen.Length); // expect: 0.25 2
	Pairs();
	// expect: 1 4
	// expect: 1 5
	// expect: 4 5
}
