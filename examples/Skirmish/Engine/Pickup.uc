/** Lies on the floor, and comes back some time after it was taken. */
class Pickup extends Actor
	abstract;

var float RespawnTime;

function GiveTo(Pawn Taker);

auto state Waiting
{
	event Touch(Actor Other)
	{
		if (Pawn(Other) == None)
			return;
		GiveTo(Pawn(Other));
		GotoState('Taken');
	}
}

state Taken
{
Begin:
	bHidden = true;
	Sleep(RespawnTime);
	bHidden = false;
	GotoState('Waiting');
}

defaultproperties
{
	bCollideActors=True
}
