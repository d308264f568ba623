class Medkit extends Pickup;

function GiveTo(Pawn Taker)
{
	Taker.Health += 25;
}

defaultproperties
{
	RespawnTime=20
}
