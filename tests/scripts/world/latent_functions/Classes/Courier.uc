// Suspended frames keep their locals, pending values and out arguments, also across a collection.
class Courier extends Actor;

var array<int> Trips;

latent function int Walk(int Steps, out int Count)
{
	local array<string> Notes;

	while (Notes.Length < Steps)
	{
		Notes.AddItem("step" $ Notes.Length);
		Sleep(0.1);
		Count++;
	}
	`log(Notes[0] @ Notes[Steps - 1]);
	return Steps * 10;
}

latent function Deliver(string Street)
{
	local int Own;

	`log(Street $ "!" @ 5 + Walk(2, Own) + Walk(3, Trips[1]) @ Own @ Trips[1]);
}

event Tick(float DeltaTime)
{
	Trips.AddItem(Len(string(DeltaTime)));
}

auto state Working
{
Begin:
	Trips.Length = 2;
	Trips[1] = 0;
	Deliver("Elm" $ 1);
	`log(Round(WorldInfo.TimeSeconds * 60));
}
