class Ferry extends Actor;

// `usc_declarations` writes these lines, and loading checks them.
native static final function int Fare(int Passengers, optional bool bAtNight);
native final latent function float SailTo(float Distance);

var int Passengers;

function int Board(int Count)
{
	Passengers += Count;
	return Fare(Passengers);
}

function int Refund()
{
	return Fare(-Passengers);
}

auto state Crossing
{
Begin:
	Hoist(hex("#ff8000"));
	`log("arrived after" @ SailTo(25) @ "metres");
}

function Hoist(Color Flag)
{
	`log("the flag is" @ Flag.R @ Flag.G @ Flag.B);
}
