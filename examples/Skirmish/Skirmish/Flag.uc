class Flag extends Actor;

var int Team;
var vector Home;

event PostBeginPlay()
{
	Home = Location;
}

event Touch(Actor Other)
{
	local Pawn Runner;
	local Flag Theirs;

	Runner = Pawn(Other);
	if (Runner == None || Runner.Controller == None)
		return;
	Theirs = FlagGame(Level.Game).Flags[1 - Team];
	if (Runner.Controller.Team != Team)
	{
		SetCollision(false);
		Runner.AttachToBone(Self, 'Back');
	}
	else if (Theirs.Base == Runner)
	{
		Level.Game.AddScore(Runner.Controller);
		Theirs.SetBase(None);
	}
}

event BaseChange()
{
	if (Base != None)
		return;
	SetLocation(Home);
	SetCollision(true);
}

defaultproperties
{
	bCollideActors=True
	bNoDelete=True
}
